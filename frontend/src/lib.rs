//! The GLSL preprocessor, parser and checker of shaderc-rs.
