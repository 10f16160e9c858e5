//! The SPIR-V IR of shaderc-rs, with its reader and writer.
