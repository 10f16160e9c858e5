//! The shader's own functions: their overloads, their bodies and their calls to each other.

pub(crate) mod body;
pub(crate) mod prototypes;
pub(crate) mod ranking;
pub(crate) mod recursion;
pub(crate) mod table;
