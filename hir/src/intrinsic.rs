//! The operations behind built-in functions.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// A SPIR-V opcode over the arguments' values.
    Core(u16),
    /// A GLSL.std.450 instruction over the arguments' values.
    Glsl(u16),
}
