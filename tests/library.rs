//! The library as users of the `shaderc` crate call it.

use std::cell::RefCell;

use shaderc_rs::*;

const EMPTY: &str = "#version 450\nvoid main() {}\n";

fn assembly(source: &str, kind: ShaderKind, options: &CompileOptions<'_>) -> Result<String> {
    Ok(Compiler::new()?.compile_into_spirv_assembly(source, kind, "test.glsl", "main", Some(options))?.as_text())
}

#[test]
fn the_pragma_decides_the_stage_unless_the_kind_is_forced() {
    let options = CompileOptions::new().unwrap();
    let with_pragma = "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n";
    for (source, kind, model) in [
        (with_pragma, ShaderKind::Vertex, "Vertex"),
        (with_pragma, ShaderKind::DefaultVertex, "GLCompute"),
        (with_pragma, ShaderKind::InferFromSource, "GLCompute"),
        (EMPTY, ShaderKind::DefaultFragment, "Fragment"),
    ] {
        assert!(assembly(source, kind, &options).unwrap().contains(&format!("OpEntryPoint {model}")), "{kind:?}");
    }
    assert!(matches!(assembly(EMPTY, ShaderKind::InferFromSource, &options), Err(Error::InvalidStage(_))));
}

#[test]
fn the_callback_may_borrow_and_is_asked_as_libshaderc_asks() {
    let calls = RefCell::new(Vec::new());
    let mut options = CompileOptions::new().unwrap();
    options.set_include_callback(|name, kind, from, depth| {
        calls.borrow_mut().push(format!("{name} {kind:?} {from} {depth}"));
        let content = match (name, kind) {
            ("outer", _) => "#include \"inner\"",
            (_, IncludeType::Standard) => "",
            _ => return Err("not here".to_owned()),
        };
        Ok(ResolvedInclude { resolved_name: format!("lib/{name}"), content: content.to_owned() })
    });
    let source = format!("{EMPTY}#include \"outer\"");
    let result =
        Compiler::new().unwrap().compile_into_spirv(&source, ShaderKind::Vertex, "a", "main", Some(&options.clone()));
    assert_eq!(result.unwrap().included_files(), ["lib/outer", "lib/inner"]);
    assert_eq!(*calls.borrow(), ["outer Relative a 1", "inner Relative lib/outer 2", "inner Standard lib/outer 2"]);
}

#[test]
fn errors_and_warnings_are_counted() {
    let compiler = Compiler::new().unwrap();
    let compile =
        |source: &str, options| compiler.compile_into_spirv(source, ShaderKind::Vertex, "a.vert", "main", options);
    let error = compile("#version 450\nvoid main() { a = 1; b = 2; }", None).unwrap_err();
    assert!(error.to_string().starts_with("2 compilation errors:\na.vert:2: error: "), "{error}");

    let warns = format!("{EMPTY}#extension GL_EXT_made_up : warn");
    let result = compile(&warns, None).unwrap();
    assert_eq!((result.get_num_warnings(), result.len()), (1, 4 * result.as_binary().len()));
    assert!(result.get_warning_messages().starts_with("a.vert:3: warning: "));
    let mut strict = CompileOptions::new().unwrap();
    strict.set_warnings_as_errors();
    assert!(matches!(compile(&warns, Some(&strict)), Err(Error::CompilationError(1, _))));
    assert!(matches!(compiler.assemble("OpUnknown", None), Err(Error::InvalidAssembly(_))));
}

#[test]
fn the_environment_chooses_the_spirv_version_unless_that_is_set() {
    let mut options = CompileOptions::new().unwrap();
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
    assert!(assembly(EMPTY, ShaderKind::Vertex, &options).unwrap().contains("Version: 1.5"));
    options.set_target_spirv(SpirvVersion::V1_4);
    options.set_target_env(TargetEnv::Vulkan, 0);
    assert!(assembly(EMPTY, ShaderKind::Vertex, &options).unwrap().contains("Version: 1.4"));
}

#[test]
fn what_is_not_supported_is_refused() {
    let settings: [fn(&mut CompileOptions<'_>); 3] = [
        |options| options.set_source_language(SourceLanguage::HLSL),
        |options| options.set_target_env(TargetEnv::OpenGLCompat, 450),
        |options| options.set_target_env(TargetEnv::Vulkan, EnvVersion::WebGPU as u32),
    ];
    for set in settings {
        let mut options = CompileOptions::new().unwrap();
        set(&mut options);
        assert!(matches!(assembly(EMPTY, ShaderKind::Vertex, &options), Err(Error::CompilationError(1, _))));
    }
}

#[test]
fn constants_are_specialized_from_bytes() {
    let source = "#version 450\nlayout(constant_id = 7) const float GAIN = 1.0;\n\
                  layout(location = 0) out float level;\nvoid main() { level = GAIN; }";
    let mut options = CompileOptions::new().unwrap();
    options.specialize_bytes(7, &2.5f32.to_le_bytes());
    options.set_freeze(Freeze::All);
    assert!(assembly(source, ShaderKind::Fragment, &options).unwrap().contains("OpConstant %float 2.5"));
}
