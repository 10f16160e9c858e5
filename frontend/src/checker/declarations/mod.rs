//! What all declarations have in common: qualifiers, and the members of structs.

pub(crate) mod declared;
pub(crate) mod qualifiers;
pub(crate) mod structs;
