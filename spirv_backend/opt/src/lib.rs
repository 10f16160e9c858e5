//! The SPIR-V optimiser of shaderc-rs.
