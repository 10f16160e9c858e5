//! A compile tells where it looked for an include, so that a program can wait for the file.

mod sandbox;

use sandbox::Sandbox;
use shaderc_rs::{CompileOptions, Compiler, Format, ShaderKind, Source};

#[test]
fn each_place_without_the_file_is_listed() {
    let sandbox = Sandbox::new(&[]);
    let name = sandbox.path("a.vert").display().to_string();
    let text = b"#version 450\n#include \"x.h\"\nvoid main() {}\n";
    let source = Source { name: &name, text, kind: ShaderKind::Vertex };
    let mut options = CompileOptions::default();
    options.set_include_directories([sandbox.path("include")]);
    let places = ["include/x.h", "x.h"].map(|name| sandbox.path(name).display().to_string().replace('\\', "/"));

    let failed = Compiler::default().compile(source, Format::Spirv, &options);
    assert!(failed.output.is_err());
    assert_eq!(failed.missing_files, places);
    assert!(places.iter().all(|place| failed.messages[0].text.contains(place)));

    sandbox.write("include/x.h", "");
    let mended = &Compiler::default().compile_each(&[source], Format::Spirv, &options)[0];
    assert_eq!((&mended.included_files[..], &mended.missing_files[..]), places.split_at(1));
}
