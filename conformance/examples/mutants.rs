//! Mutates valid shaders, and prints each mutant on which we disagree with glslc or spirv-val.

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use conformance::mutation::{Tokens, disputes};
use conformance::shader::{Build, Shader, Target, shaders_under};

const BATCH: u64 = 1000;
/// glslc spends most of its time on the lines of a long shader that were not changed.
const MAX_BYTES: usize = 4000;

#[derive(Parser)]
struct Arguments {
    /// The first seed.
    first: u64,
    /// How many mutants.
    count: u64,
    /// Where to find shaders to mutate.
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Where to save each disputed mutant.
    #[arg(long)]
    save: Option<PathBuf>,
}

/// The short shaders that compile and are not disputed as they stand.
fn originals(folders: &[PathBuf]) -> Vec<Tokens> {
    let paths = folders.iter().flat_map(|folder| shaders_under(folder));
    let mut all: Vec<Tokens> = paths.filter_map(|path| Tokens::of(&Shader::read(&path, Target::ALL[2]))).collect();
    all.retain(|tokens| tokens.original().text.len() <= MAX_BYTES && tokens.original().build(Build::Plain).is_ok());
    let disputed = disputes(&all.iter().map(Tokens::original).collect::<Vec<_>>());
    let is_undisputed = |(index, _): &(usize, Tokens)| disputed.iter().all(|dispute| dispute.0 != *index);
    all.into_iter().enumerate().filter(is_undisputed).map(|(_, tokens)| tokens).collect()
}

fn main() -> std::io::Result<()> {
    let Arguments { first, count, folders, save } = Arguments::parse();
    let originals = originals(&folders);
    println!("{} shaders to mutate", originals.len());
    for start in (first..first + count).step_by(BATCH as usize) {
        let end = (start + BATCH).min(first + count);
        let mutate = |seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            rng.choice(&originals).expect("a shader to mutate").mutate(&mut rng)
        };
        let (shaders, lines): (Vec<Shader>, Vec<String>) = (start..end).map(mutate).unzip();
        for (index, dispute, message) in disputes(&shaders) {
            let stage = PathBuf::from(&shaders[index].name).extension().unwrap_or_default().to_owned();
            let name = PathBuf::from((start + index as u64).to_string()).with_extension(stage);
            let reason = message.lines().find_map(|line| line.split_once("error: ")).map_or("", |(_, text)| text);
            println!("{dispute:?}\t{}\t{reason}\t{}", name.display(), lines[index]);
            if let Some(folder) = &save {
                fs::write(folder.join(name), &shaders[index].text)?;
            }
        }
        println!("up to seed {}", end - 1);
    }
    Ok(())
}
