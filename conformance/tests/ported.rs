//! Each program in `scenes/` is written for OpenGL. Ported, it must be valid, translate to every language, and draw
//! on lavapipe what its source draws on llvmpipe.

use conformance::scene::Scene;
use shaderc_rs::{Compilation, CompileOptions, Compiler, Dialect, Format, ShaderKind, Source};

fn scenes() -> impl Iterator<Item = (String, Scene)> {
    let read =
        |path: std::path::PathBuf| (path.display().to_string(), Scene::parse(&std::fs::read_to_string(&path).unwrap()));
    file_tests::files("tests/scenes").into_iter().map(read)
}

/// Links the scene's stages under these options.
fn port(name: &str, scene: &Scene, format: Format, settings: &[(&str, &str)]) -> Vec<Compilation> {
    let parse = |(stage, text): &(String, String)| {
        let mut options = CompileOptions::default();
        options.set_reflect(true);
        options.set_dialect(if stage == "shadertoy" { Dialect::Shadertoy } else { Dialect::OpenGl });
        for (option, value) in settings {
            options.set(option, value).unwrap();
        }
        let kind = ShaderKind::from_name(stage).unwrap_or(ShaderKind::InferFromSource);
        Compiler::default().parse(Source { name, text: text.as_bytes(), kind }, &options)
    };
    let program = Compiler::default().link_parsed(scene.stages.iter().map(parse).collect(), format);
    assert!(
        program.succeeded(),
        "{name} as {format:?}: {}",
        program.messages().map(|it| it.render(false)).collect::<String>()
    );
    program.stages
}

/// What a scene may use that only desktop GLSL has words for.
const ONLY_IN_GLSL: [&str; 4] = ["EmitVertex", "gl_PointCoord", "gl_ClipVertex", "interpolateAtOffset"];

#[test]
fn every_language_takes_a_ported_program() {
    for (name, scene) in scenes() {
        let is_portable = !ONLY_IN_GLSL.iter().any(|word| scene.mentions(word));
        for format in [Format::Glsl430, Format::Hlsl, Format::Wgsl, Format::Msl] {
            if is_portable || format == Format::Glsl430 {
                for stage in port(&name, &scene, format, &[]) {
                    assert!(!stage.output.unwrap().as_bytes().is_empty());
                }
            }
        }
    }
}

#[cfg(feature = "oracles")]
mod with_oracles {
    use conformance::job::CLEAR_COLOR;
    use conformance::oracles::{Lavapipe, Llvmpipe, validate};
    use conformance::scene::SIDE;
    use conformance::shader::Target;
    use shaderc_rs::Output;

    use super::*;

    /// Two versions of Mesa interpolate and filter a little differently.
    const TOLERANCE: f32 = 0.004;

    /// What Shadertoy's page puts around a shader, as far as the scenes need it.
    fn as_a_browser_has_it(scene: &Scene) -> Scene {
        let wrap = |(stage, text): &(String, String)| match stage.as_str() {
            "shadertoy" => {
                let head = "#version 300 es\nprecision highp float; uniform vec3 iResolution; uniform float iTime; \
                    uniform vec4 iMouse; uniform highp sampler2D iChannel2; out vec4 shown;";
                ("frag".to_owned(), format!("{head}\n{text}\nvoid main() {{ mainImage(shown, gl_FragCoord.xy); }}"))
            }
            _ => (stage.clone(), text.clone()),
        };
        Scene { stages: scene.stages.iter().map(wrap).collect(), ..*scene }
    }

    fn module_of(stage: Compilation) -> (Vec<u32>, shaderc_rs::reflect::Reflection) {
        let Ok(Output::Binary(words)) = stage.output else { panic!("SPIR-V is words") };
        (words, stage.reflection.unwrap().unwrap())
    }

    #[test]
    fn both_drivers_draw_the_same() {
        let (mut lavapipe, llvmpipe, mut faults) = (Lavapipe::lock(), Llvmpipe::open(), Vec::new());
        for (name, scene) in scenes() {
            let expected = llvmpipe.draw(&as_a_browser_has_it(&scene));
            let drawn: Vec<_> = expected.iter().filter(|&&pixel| pixel != CLEAR_COLOR).collect();
            assert!(
                drawn.len() > SIDE as usize && drawn.iter().any(|pixel| pixel != &drawn[0]),
                "{name} shows too little"
            );
            for (level, flips_y) in [("none", false), ("performance", false), ("performance", true)] {
                let stages =
                    port(&name, &scene, Format::Spirv, &[("optimize", level), ("flip-y", &flips_y.to_string())]);
                let stages: Vec<_> = stages.into_iter().map(module_of).collect();
                let invalid =
                    validate(&stages.iter().map(|(words, _)| (Target::ALL[0], &words[..])).collect::<Vec<_>>());
                assert!(invalid.is_empty(), "{name}: {invalid:?}");
                let mut pixels = lavapipe.draw_ported(&scene, &stages);
                // Vulkan shows row 0 at the top, so an upright picture has its rows in the other order.
                if flips_y != scene.mentions("mainImage") {
                    pixels = pixels.chunks(SIDE as usize).rev().flatten().copied().collect();
                }
                let is_near = |a: &[f32; 4], b: &[f32; 4]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= TOLERANCE);
                if let Some(at) = (0..pixels.len()).find(|&at| !is_near(&pixels[at], &expected[at])) {
                    faults.push(format!(
                        "{name}, {level}, flip {flips_y}: pixel {at} is {:?}, not {:?}",
                        pixels[at], expected[at]
                    ));
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
