//! What is in scope: names and default precisions.

pub(crate) mod precision;
pub(crate) mod reserved;
pub(crate) mod scopes;
