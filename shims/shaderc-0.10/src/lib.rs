//! The `shaderc` crate 0.10, implemented by shaderc-rs.

pub use shaderc_rs::*;
