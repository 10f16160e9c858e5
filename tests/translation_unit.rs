//! A glsl-lang tree means what its source meant.

use glsl_lang::{ast::TranslationUnit, parse::DefaultParse};
use shaderc_rs::{Compiler, ShaderKind};

#[test]
fn comma_expressions_keep_their_parentheses() {
    let source = "#version 450\nvoid main() { float a = 1.0, b = (a++, a); gl_Position = vec2((a, b)).xyxy; }";
    let compiler = Compiler::new().unwrap();
    let from_text = compiler.compile_into_spirv(source, ShaderKind::Vertex, "a.vert", "main", None).unwrap();
    let unit = TranslationUnit::parse(source).unwrap();
    let from_tree = compiler.compile_translation_unit(&unit, ShaderKind::Vertex, "a.vert", None).unwrap();
    assert_eq!(from_tree.as_binary(), from_text.as_binary());
}
