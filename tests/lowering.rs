//! What GLSL becomes in SPIR-V before any optimisation.
//!
//! In `lowering/`, `// options:` lists settings, and the expectation is the functions' code, after those lines outside
//! functions that hold one of the words in `// show:`. With `// code: no` the code is left out. A file whose name
//! starts with `error-` expects a message.

use shaderc_rs::{
    CompileOptions, Compiler, EnvVersion, Format, OptimizationLevel, ResourceKind, ShaderKind, Source, TargetEnv,
};

fn options_from(words: &str) -> CompileOptions<'static> {
    let mut options = CompileOptions::default();
    for word in words.split_whitespace() {
        match word {
            "vulkan1.2" => options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32),
            "vulkan1.3" => options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32),
            "opengl" => options.set_target_env(TargetEnv::OpenGL, EnvVersion::OpenGL4_5 as u32),
            "auto-bind" => options.set_auto_bind_uniforms(true),
            "auto-locate" => options.set_auto_map_locations(true),
            "buffers-from-10" => options.set_binding_base(ResourceKind::Buffer, 10),
            "combine-samplers" => options.set_auto_combined_image_sampler(true),
            "hlsl-offsets" => options.set_hlsl_offsets(true),
            "-Werror" => options.set_warnings_as_errors(),
            "invert-y" => options.set_invert_y(true),
            "relaxed" => options.set_vulkan_rules_relaxed(true),
            "-g" => options.set_generate_debug_info(),
            "-gVS" => options.set_generate_nonsemantic_debug_info(),
            "-O" => options.set_optimization_level(OptimizationLevel::Performance),
            other => panic!("there is no option `{other}`"),
        }
    }
    options
}

/// The module, checked by the IR's verifier, or the first error.
fn compile(name: &str, text: &str, options: &str) -> Result<Vec<u32>, String> {
    let kind = ShaderKind::from_extension(name.rsplit('.').next().unwrap());
    let source = Source { name, text: text.as_bytes(), kind };
    let compilation = Compiler::default().compile(source, Format::Spirv, &options_from(options));
    let first_message = compilation.messages.first().map(|it| format!("line {}: {}", it.line.unwrap_or(0), it.text));
    let words = compilation.into_result().map_err(|_| first_message.unwrap())?.as_binary().to_vec();
    ir::verify(&ir::read(&words).unwrap()).unwrap_or_else(|violation| panic!("{name}: {violation:?}"));
    Ok(words)
}

#[test]
fn shaders_give_what_is_expected() {
    file_tests::check_folder("tests/lowering", "//", |case| {
        let text = match compile(case.name(), &case.input, case.setting("options").unwrap_or_default()) {
            Ok(words) => ir::disassemble(&words).unwrap(),
            Err(message) if case.name().starts_with("error-") => return message,
            Err(message) => panic!("{}: {message}", case.name()),
        };
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let (globals, code) = lines.split_at(lines.iter().position(|line| line.contains("= OpFunction ")).unwrap());
        let wanted: Vec<_> = case.setting("show").unwrap_or_default().split_whitespace().collect();
        let is_wanted =
            |line: &&&str| line.split_whitespace().any(|word| wanted.contains(&word)) && !line.starts_with("//");
        let code = code.iter().filter(|_| case.setting("code") != Some("no"));
        globals.iter().filter(is_wanted).chain(code).map(|line| format!("{line}\n")).collect()
    });
}

/// The opcodes in the module's functions, without lines and non-semantic instructions.
fn opcodes(words: &[u32]) -> Vec<String> {
    let text = ir::disassemble(words).unwrap();
    let code = text.lines().skip_while(|line| !line.contains("= OpFunction ") || line.trim().starts_with("//"));
    let code = code.filter(|line| !line.contains(" Debug") && !line.contains("OpLine") && !line.contains("OpNoLine"));
    code.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("Op"))).map(str::to_owned).collect()
}

#[test]
fn debug_information_never_changes_the_code() {
    file_tests::files("tests/lowering").into_iter().for_each(|path| {
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let text = text.split("// expect:").next().unwrap();
        let own = text.lines().find_map(|line| line.strip_prefix("// options:")).unwrap_or_default();
        let own = own.replace("-gVS", "").replace("-g", "").replace("-O", "");
        for level in ["", "-O"] {
            let code = |debug| compile(name, text, &format!("{own} {level} {debug}")).map(|words| opcodes(&words));
            assert!(code("").is_ok() || name.starts_with("error-"), "{name} {level}: {:?}", code(""));
            assert_eq!(code(""), code("-g"), "{name} {level} -g");
            assert_eq!(code(""), code("-gVS"), "{name} {level} -gVS");
        }
    });
}

fn compile_on_a_small_stack(body: String) -> Result<Vec<u32>, String> {
    let head = "#version 450\nlayout(binding = 0) buffer B { int x; };\n";
    let compile = move || ["-O", ""].map(|level| compile("long.comp", &format!("{head}{body}"), level));
    let [optimized, plain] = std::thread::Builder::new().stack_size(2 << 20).spawn(compile).unwrap().join().unwrap();
    optimized.and(plain)
}

#[test]
fn long_chains_are_not_nesting() {
    let in_main = |body: String| compile_on_a_small_stack(format!("void main() {{ {body} }}"));
    in_main(format!("x = x{};", " + x".repeat(20_000))).unwrap();
    in_main(format!("x = 1{};", ", x++".repeat(20_000))).unwrap();
    in_main(format!("{} x = 0;", "if (x == 3) x++; else ".repeat(1000))).unwrap();
    let calls: String = (1..3000).map(|n| format!("void f{n}() {{ f{}(); }}\n", n - 1)).collect();
    compile_on_a_small_stack(format!("void f0() {{ x++; }}\n{calls}void main() {{ f2999(); }}")).unwrap();
    let constants: String = (1..5000).map(|n| format!("const int c{n} = c{} + 1;\n", n - 1)).collect();
    let first = "layout(constant_id = 0) const int c0 = 1;";
    compile_on_a_small_stack(format!("{first}\n{constants}void main() {{ x = c4999; }}")).unwrap();
    compile_on_a_small_stack(format!("{first}\nvoid main() {{\n{constants} x = c4999; }}")).unwrap();
}

#[test]
fn control_flow_past_the_limit_is_an_error() {
    let (chain, nest) = ("if (x == 3) x++; else ".repeat(1000), "while (x > 0) ".repeat(30));
    let error = compile_on_a_small_stack(format!("void main() {{ {chain}{nest} x--; }}"));
    assert!(error.unwrap_err().contains("at most 1023"));
}
