//! Changes to a shader, or to how it is compiled, that must leave the output as it was.

use conformance::case::Case;
use conformance::generator::Program;
use conformance::shader::{Build, Shader, Target};
use glsl_lang::ast::TranslationUnit;
use glsl_lang::parse::DefaultParse;
use glsl_lang::transpiler::glsl::{FormattingState, show_translation_unit};
use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel, Output, Source};

fn generated() -> impl Iterator<Item = Shader> {
    (1000..1060).map(|seed| Program::new(seed).shader)
}

fn shaders() -> Vec<Shader> {
    let cases = Case::all().into_iter().map(|case| case.shader).filter(|shader| shader.target == Target::ALL[3]);
    cases.chain(generated()).collect()
}

fn preprocessed(shader: &Shader) -> Shader {
    match shader.compile(Format::Preprocessed, Build::Plain).output {
        Ok(Output::Text(text)) => shader.with_text(text),
        other => panic!("{}: {other:?}", shader.name),
    }
}

fn assert_same_code(original: &Shader, changed: &Shader) {
    let words = |shader: &Shader| shader.build(Build::Fast).unwrap_or_else(|error| panic!("{error}"));
    assert!(words(original) == words(changed), "{}:\n{}", original.name, changed.text);
}

#[test]
fn preprocessing_first_changes_nothing() {
    shaders().iter().for_each(|shader| assert_same_code(shader, &preprocessed(shader)));
}

#[test]
fn another_parser_reads_the_same_program() {
    let mut reprinted = 0;
    for shader in shaders() {
        // glsl-lang has no attributes, and no literals of 16 or 64 bits.
        let text = preprocessed(&shader).text;
        let text = ["unroll", "dont_unroll", "flatten", "branch"]
            .iter()
            .fold(text, |text, hint| text.replace(&format!("[[{hint}]]"), ""));
        let code: Vec<&str> = text.lines().filter(|line| !line.starts_with("#line")).collect();
        let Ok(unit) = TranslationUnit::parse(code.join("\n").as_str()) else { continue };
        let mut printed = String::new();
        show_translation_unit(&mut printed, &unit, FormattingState::default()).unwrap();
        // Its printer drops the parentheses around some comma expressions.
        if TranslationUnit::parse(printed.as_str()).ok() != Some(unit) {
            continue;
        }
        assert_same_code(&shader.with_text(text), &shader.with_text(printed));
        reprinted += 1;
    }
    assert!(reprinted >= 40, "{reprinted}");
}

#[test]
fn optimizing_again_never_grows_a_module() {
    for shader in shaders() {
        let once = shader.build(Build::Fast).unwrap();
        let twice = shader.optimize(&once).unwrap();
        assert!(twice.len() <= once.len(), "{}: {} words, then {}", shader.name, once.len(), twice.len());
    }
}

#[test]
fn threads_and_earlier_compiles_leave_no_trace() {
    let shaders: Vec<Shader> = generated().collect();
    let source =
        |shader: &'static Shader| Source { name: &shader.name, text: shader.text.as_bytes(), kind: shader.kind() };
    let sources: Vec<Source<'_>> = shaders.leak().iter().map(source).collect();
    let mut options = CompileOptions::default();
    options.set_optimization_level(OptimizationLevel::Performance);
    let compiler = Compiler::default();
    let together = compiler.compile_each(&sources, Format::Spirv, &options);
    for (&source, compilation) in sources.iter().zip(together).rev() {
        let alone = compiler.compile(source, Format::Spirv, &options);
        assert!(alone.output.is_ok() && alone.output == compilation.output, "{}", source.name);
    }
}
