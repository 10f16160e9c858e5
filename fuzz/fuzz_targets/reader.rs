//! Any bytes as a module, through `opt -O` and the disassembler.

#![no_main]

use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel};

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    let mut options = CompileOptions::default();
    options.set_optimization_level(OptimizationLevel::Performance);
    drop(Compiler::default().optimize("input", module, Format::Assembly, &options).into_result());
});
