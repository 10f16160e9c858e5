//! Each file in `round_trip/` is assembled, read, written and disassembled. The result follows `; expect:` in the file,
//! and `BLESS=1` rewrites it.

use std::fs;
use std::path::PathBuf;

use shaderc_rs_ir::spv::Version;
use shaderc_rs_ir::{assemble, disassemble, read, write};

const MARK: &str = "; expect:\n";

fn cases() -> Vec<(PathBuf, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/round_trip")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace('\r', ""))).collect();
    assert!(!cases.is_empty());
    cases
}

fn words_of(text: &str) -> Vec<u32> {
    assemble(text, if text.contains("; SPIR-V 1.0") { Version::V1_0 } else { Version::V1_6 }).unwrap()
}

#[test]
fn files_give_what_they_expect() {
    for (path, text) in cases() {
        let (input, expected) = text.split_once(MARK).unwrap_or((&text, ""));
        let written = write(&read(&words_of(input)).unwrap()).unwrap();
        let listing = disassemble(&written).unwrap();
        let actual: String = listing.lines().skip(5).map(|line| format!(";   {}\n", line.trim_start())).collect();
        if std::env::var_os("BLESS").is_some() {
            fs::write(&path, [input, MARK, &actual].concat()).unwrap();
        } else {
            assert_eq!(actual, expected, "{}", path.display());
        }
    }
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
    let mut modules: Vec<_> = cases().iter().map(|case| words_of(&case.1)).collect();
    modules.sort();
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
