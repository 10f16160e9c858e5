//! What is in scope: names and default precisions.

pub(crate) mod binding;
pub(crate) mod precision;
pub(crate) mod recording;
pub(crate) mod reserved;
pub(crate) mod scopes;
