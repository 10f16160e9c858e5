//! Any bytes, through the assembler and back through the disassembler.

#![no_main]

use shaderc_rs::{CompileOptions, Compiler, Format, ShaderKind, Source};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let source = Source { name: "input", text, kind: ShaderKind::SpirvAssembly };
    drop(Compiler::default().compile(source, Format::Assembly, &CompileOptions::default()).into_result());
});
