//! Operations on values that are already evaluated. They keep no state, and need only the emitter.

pub mod aggregates;
pub mod bits;
pub mod composites;
pub mod constructors;
pub mod conversions;
pub mod operators;
pub mod scopes;
