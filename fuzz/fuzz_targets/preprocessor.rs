//! Any bytes, through `-E`. The text after the first form feed is what every `#include` finds.

#![no_main]

use shaderc_rs::{CompileOptions, Compiler, Format, ResolvedInclude, ShaderKind, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c');
    let (text, included) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let mut options = CompileOptions::default();
    options.set_include_callback(|name, _, _, _| {
        Ok(ResolvedInclude { resolved_name: name.into(), content: String::from_utf8_lossy(included).into() })
    });
    let source = Source { name: "input", text, kind: ShaderKind::InferFromSource };
    let compilation = Compiler::default().compile(source, Format::Preprocessed, &options);
    assert!(compilation.output.is_ok() || !compilation.messages.is_empty());
    drop(compilation.into_result());
});
