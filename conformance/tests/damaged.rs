//! A module with one word changed is translated, or gets an error.

use std::panic::catch_unwind;
use std::path::Path;

use conformance::shader::{Build, Shader, Target, shaders_under};
use fastrand::Rng;
use shaderc_rs::{CompileOptions, Compiler, Format};

const HEADER_WORDS: usize = 5;
const BOUND_WORD: usize = 3;
const FORMATS: [Format; 6] =
    [Format::Wgsl, Format::WebGpu, Format::Msl, Format::Hlsl, Format::Glsl460, Format::Glsl300Es];

/// Most changes put one id in the place of another, which gets past the reader.
fn damage(words: &mut [u32], rng: &mut Rng) {
    let position = rng.usize(HEADER_WORDS..words.len());
    words[position] = match rng.u8(..4) {
        0 => words[position] ^ 1 << rng.u32(..u32::BITS),
        1 => words[position].wrapping_add_signed(rng.i32(-3..=3)),
        _ => rng.u32(..words[BOUND_WORD]),
    };
}

/// `DAMAGED_MODULES` asks for more than the quick number.
#[test]
fn no_damaged_module_makes_a_translation_panic() {
    let count: u64 = std::env::var("DAMAGED_MODULES").map_or(3000, |text| text.parse().unwrap());
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = ["cases", "../cli/tests", "../tests/lowering"].into_iter().flat_map(|it| shaders_under(&root.join(it)));
    let build = |path: std::path::PathBuf| Some((Shader::read(&path, Target::ALL[1]).build(Build::Plain).ok()?, path));
    let modules: Vec<_> = paths.filter_map(build).collect();
    let (mut panics, mut translated) = (Vec::new(), 0);
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let (words, path) = &modules[rng.usize(..modules.len())];
        let (mut words, format) = (words.clone(), FORMATS[rng.usize(..FORMATS.len())]);
        damage(&mut words, &mut rng);
        let translate = || {
            let mut options = CompileOptions::default();
            options.set_reflect(true);
            Compiler::default().optimize("damaged.spv", bytemuck::cast_slice(&words), format, &options).output.is_ok()
        };
        match catch_unwind(translate) {
            Ok(works) => translated += u64::from(works),
            Err(_) => panics.push(format!("seed {seed}: {} to {format:?}", path.display())),
        }
    }
    assert!(panics.is_empty(), "{}", panics.join("\n"));
    assert!(translated > count / 20, "only {translated} of {count} get as far as a writer's end");
}
