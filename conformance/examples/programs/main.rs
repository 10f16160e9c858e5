//! Tries any number of generated programs, and prints each finding.

mod driver;
mod through;

use std::process::ExitCode;

use clap::Parser;
use conformance::generator::Program;
use conformance::round_trip::Language;
use conformance::trial::Trial;

use crate::driver::Driver;

const BATCH: usize = 200;

/// Builds each program in every way, and interprets each module.
#[derive(Parser)]
struct Arguments {
    /// The first seed.
    #[arg(default_value_t = 0)]
    first: u64,
    /// How many seeds.
    #[arg(default_value_t = 1)]
    count: u64,
    /// Also run spirv-val.
    #[arg(long)]
    validate: bool,
    /// Also try glslc's module and what our optimiser makes of it, and say where glslc or lavapipe is wrong.
    #[arg(long)]
    glslc: bool,
    /// Also run the modules on lavapipe.
    #[arg(long, requires = "validate")]
    lavapipe: bool,
    /// Instead, translate each program to this language, such as hlsl, and interpret what its compiler makes of that.
    #[arg(long, value_parser = language, conflicts_with_all = ["validate", "glslc"])]
    through: Option<Language>,
    /// Print each program; one with a finding is made as small as possible first.
    #[arg(long)]
    show: bool,
    #[arg(long, hide = true)]
    serve: bool,
}

fn language(name: &str) -> Result<Language, String> {
    Language::named(name).ok_or_else(|| format!("expected {}", Language::ALL.map(|language| language.name).join(", ")))
}

impl Arguments {
    /// The trials, and where an oracle is wrong.
    fn run<'a>(&self, programs: &'a [Program], driver: &mut Driver) -> (Vec<Trial<'a>>, Vec<String>) {
        let mut trials: Vec<Trial<'_>> = programs.iter().map(Trial::new).collect();
        let glslc_faults = if self.glslc { Trial::add_glslc(&mut trials) } else { Vec::new() };
        let mut faults: Vec<_> = glslc_faults.iter().map(|fault| format!("glslc is wrong on {fault}")).collect();
        if self.validate {
            Trial::validate(&mut trials);
        }
        if self.lavapipe {
            let driver_faults =
                trials.iter_mut().filter_map(|trial| trial.execute(|module, job| driver.run(module, job)));
            faults.extend(driver_faults.map(|fault| format!("lavapipe is wrong on {fault}")));
        }
        (trials, faults)
    }

    fn show(&self, mut program: Program) {
        let mut driver = Driver::default();
        let mut find = |program: &Program| self.run(std::slice::from_ref(program), &mut driver).0.remove(0).finding;
        if let Some(finding) = find(&program) {
            program = program.reduce(|smaller| find(smaller).is_some_and(|other| other.resembles(&finding)));
        }
        print!("{}", program.shader.text);
        println!("// {}, specialized {:?}", program.shader.target.name, program.job.specializations);
        find(&program).iter().for_each(|finding| println!("{finding}"));
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.serve {
        driver::serve();
        return ExitCode::SUCCESS;
    }
    let seeds: Vec<u64> = (arguments.first..arguments.first + arguments.count).collect();
    if arguments.show {
        seeds.into_iter().for_each(|seed| match arguments.through {
            Some(language) => through::show(language, seed),
            None => arguments.show(Program::new(seed)),
        });
        return ExitCode::SUCCESS;
    }
    if let Some(language) = arguments.through {
        return ExitCode::from(u8::from(through::run(language, &seeds) > 0));
    }
    let mut finding_count = 0;
    for batch in seeds.chunks(BATCH) {
        let programs: Vec<Program> = batch.iter().map(|&seed| Program::new(seed)).collect();
        let (trials, faults) = arguments.run(&programs, &mut Driver::default());
        faults.iter().for_each(|fault| println!("{}", fault.lines().next().unwrap_or("")));
        for finding in trials.iter().filter_map(|trial| trial.finding.as_ref()) {
            println!("{finding}");
            finding_count += 1;
        }
        println!("up to seed {}: {finding_count} findings", batch[batch.len() - 1]);
    }
    ExitCode::from(u8::from(finding_count > 0))
}
