//! A GLSL to SPIR-V compiler with its own optimiser.
