//! What has been declared so far. A table only remembers: it evaluates nothing, and knows no other table.

pub mod constants;
pub mod heaps;
pub mod instances;
pub mod types;
pub mod variables;
