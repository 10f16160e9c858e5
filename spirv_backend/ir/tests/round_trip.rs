//! Each file in `round_trip/` is assembled, read, written and disassembled.

use std::path::PathBuf;

use shaderc_rs_ir::spv::Version;
use shaderc_rs_ir::{assemble, disassemble, read, write};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/round_trip");

fn cases() -> Vec<(PathBuf, String)> {
    file_tests::files(FOLDER).into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn words_of(text: &str) -> Vec<u32> {
    assemble(text, if text.contains("; SPIR-V 1.0") { Version::V1_0 } else { Version::V1_6 }).unwrap()
}

#[test]
fn files_give_what_they_expect() {
    file_tests::check_folder(FOLDER, ";", |case| {
        let listing = disassemble(&write(&read(&words_of(&case.input)).unwrap()).unwrap()).unwrap();
        listing.lines().skip(5).flat_map(|line| [line.trim_start(), "\n"]).collect()
    });
}

#[test]
fn disassembly_assembles_to_the_same_words() {
    for (path, text) in cases() {
        let words = words_of(&text);
        assert_eq!(assemble(&disassemble(&words).unwrap(), Version(words[1])).unwrap(), words, "{}", path.display());
    }
}

/// Changes a few words of each module, many times over. Any outcome but a panic or a hang will do, and what is read
/// can be written.
#[test]
fn damaged_modules_give_errors() {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    };
    let modules: Vec<_> = cases().iter().map(|case| words_of(&case.1)).collect();
    let mut refused = 0;
    for round in 0..6000 {
        let mut words = modules[round % modules.len()].clone();
        for _ in 0..=random(2) {
            let (at, other) = (5 + random(words.len() - 5), random(words.len()));
            match random(4) {
                0 => words[at] = words[other],
                1 => words[at] ^= 1 << random(32),
                2 => words[at] = words[at] & 0xffff_0000 | random(400) as u32,
                _ => words[at] = random(words[3] as usize + 1) as u32,
            }
        }
        _ = disassemble(&words);
        match read(&words) {
            Ok(module) => drop(disassemble(&write(&module).unwrap())),
            Err(_) => refused += 1,
        }
    }
    assert!((1000..5900).contains(&refused), "{refused}");
}
