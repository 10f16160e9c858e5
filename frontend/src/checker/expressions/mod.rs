//! The rules for expressions. They keep no state.

pub(crate) mod access;
pub(crate) mod calls;
pub(crate) mod constructors;
pub(crate) mod initializers;
pub(crate) mod literals;
pub(crate) mod operators;
pub(crate) mod places;
pub(crate) mod references;
