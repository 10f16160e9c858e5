//! The rules for built-in functions and variables, whose rows are in [`crate::builtins`]. They keep no state.

pub(crate) mod arguments;
pub(crate) mod call_rules;
pub(crate) mod candidates;
pub(crate) mod cooperative_rules;
pub(crate) mod image_signature;
pub(crate) mod memory_rules;
pub(crate) mod on_demand;
pub(crate) mod patterns;
pub(crate) mod per_vertex;
pub(crate) mod redeclarations;
pub(crate) mod resolve;
pub(crate) mod shapes;
