//! The capabilities and extensions that a module needs, and whether its version of SPIR-V has them.

pub mod built_ins;
pub mod narrow;
pub mod versions;
