//! Draws programs linked and unlinked on lavapipe, and counts what linking saves. It fails on any difference.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use conformance::oracles::validate;
use conformance::pairs::{self, Cost, Generated, Modules, Verdict};
use conformance::shader::{Build, Shader, Target};

#[derive(Parser)]
struct Arguments {
    /// How many programs to generate
    #[arg(long, default_value_t = 0)]
    count: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Shaders, of which each vertex shader is tried with each fragment shader that fits it
    files: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    verdicts: BTreeMap<String, usize>,
    unlinked: Cost,
    linked: Cost,
    modules: Vec<(String, Target, Vec<u32>)>,
    has_failed: bool,
}

impl Tally {
    fn add(&mut self, stages: &[Shader], declared: &Modules, unlinked: &Modules, linked: Modules) {
        let name = stages.iter().map(|stage| &*stage.name).collect::<Vec<_>>().join(" ");
        let verdict = match pairs::compare(declared, unlinked, &linked) {
            Verdict::Same => "the same".to_owned(),
            Verdict::Blank => "blank in both".to_owned(),
            Verdict::CannotRun(reason) => format!("not drawn, for {reason}"),
            Verdict::Differs(how) => {
                println!("{name}: {how}");
                self.has_failed = true;
                "different".to_owned()
            }
        };
        *self.verdicts.entry(verdict).or_default() += 1;
        self.unlinked.add(unlinked);
        self.linked.add(&linked);
        self.modules.extend(linked.into_iter().map(|words| (name.clone(), stages[0].target, words)));
    }

    fn add_generated(&mut self, seed: u64) -> Result<(), String> {
        let Generated { placed, to_link } = Generated::new(seed);
        let (declared, unlinked) =
            (pairs::compile_each(&placed, Build::Plain)?, pairs::compile_each(&placed, Build::Fast)?);
        self.add(&placed, &declared, &unlinked, pairs::link(&to_link, Build::Fast)?);
        Ok(())
    }

    fn add_files(&mut self, files: &[PathBuf]) {
        let compiled = |extension: &str| {
            let paths = files.iter().filter(|path| path.extension().is_some_and(|it| it == extension));
            let shaders = paths.map(|path| Shader::read(path, Target::ALL[0]));
            let built = shaders.filter_map(|it| Some((it.build(Build::Plain).ok()?, it.build(Build::Fast).ok()?, it)));
            built.collect::<Vec<_>>()
        };
        let fragments = compiled("frag");
        for vertex in compiled("vert") {
            for fragment in &fragments {
                let stages = [vertex.2.clone(), fragment.2.clone()];
                if let Ok(linked) = pairs::link(&stages, Build::Fast) {
                    let declared = vec![vertex.0.clone(), fragment.0.clone()];
                    self.add(&stages, &declared, &vec![vertex.1.clone(), fragment.1.clone()], linked);
                }
            }
        }
    }
}

fn main() -> Result<ExitCode, String> {
    let (arguments, mut tally) = (Arguments::parse(), Tally::default());
    for seed in arguments.first..arguments.first + arguments.count {
        tally.add_generated(seed)?;
    }
    tally.add_files(&arguments.files);
    let modules: Vec<_> = tally.modules.iter().map(|(_, target, words)| (*target, &words[..])).collect();
    for (index, reason) in validate(&modules) {
        println!("{}: {reason}", tally.modules[index].0);
        tally.has_failed = true;
    }
    println!("{:?}\nunlinked: {:?}\nlinked:   {:?}", tally.verdicts, tally.unlinked, tally.linked);
    Ok(if tally.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
