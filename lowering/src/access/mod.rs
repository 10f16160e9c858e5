//! Where values lie in memory, and how they are read and written.

pub mod memory;
pub mod place;
