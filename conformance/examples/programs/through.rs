//! Tries generated programs through another language.

use conformance::generator::Program;
use conformance::round_trip::{Language, Verdict};

use crate::BATCH;

/// Prints each program that is not right, and returns the number of findings.
pub fn run(language: Language, seeds: &[u64]) -> usize {
    let (mut right, mut untried, mut findings) = (0, 0, 0);
    for batch in seeds.chunks(BATCH) {
        let programs: Vec<Program> = batch.iter().map(|&seed| language.program(seed)).collect();
        for (program, verdict) in programs.iter().zip(language.try_programs(&programs)) {
            match verdict {
                Verdict::Right => right += 1,
                Verdict::Untried(..) => untried += 1,
                Verdict::Unreadable(..) | Verdict::Wrong(..) => findings += 1,
            }
            if verdict != Verdict::Right {
                println!("{}: {verdict}", program.shader.name);
            }
        }
        println!("up to seed {}: {right} right, {untried} untried, {findings} findings", batch[batch.len() - 1]);
    }
    findings
}

/// Prints a program and its translation. One that is not right is made as small as possible first.
pub fn show(language: Language, seed: u64) {
    let judge = |program: &Program| language.try_programs(std::slice::from_ref(program)).remove(0);
    let mut program = language.program(seed);
    let first = judge(&program);
    if first != Verdict::Right {
        program = program.reduce(|smaller| judge(smaller).resembles(&first));
    }
    let verdict = judge(&program);
    print!("{}", program.shader.text);
    println!("// {}, specialized {:?}", program.shader.target.name, program.job.specializations);
    language.translate(&program, verdict.build()).iter().for_each(|text| print!("{text}"));
    println!("{verdict}");
}
