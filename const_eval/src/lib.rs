//! Arithmetic on shader constants, for shaderc-rs.
