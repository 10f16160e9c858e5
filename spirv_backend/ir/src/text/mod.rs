//! SPIR-V's assembly language, as SPIRV-Tools spells it.

mod assemble;
mod disassemble;
mod names;
mod number;

pub use assemble::assemble;
pub use disassemble::disassemble;
