//! Holds the server against a folder of real shaders. Their options come from its `shaders.toml`, if it has one.
//!
//! `typing` retypes lines and times the answers. `names` tries definition and rename on each declared name.

#[path = "../../tests/client/mod.rs"]
mod client;
mod names;
mod shader;
mod typing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    check: Check,
    folder: PathBuf,
    /// Take only the shaders whose path has this text
    #[arg(long, default_value = "")]
    only: String,
    /// Take only so many shaders, the largest with their includes
    #[arg(long)]
    largest: Option<usize>,
    /// Take every Nth line or name
    #[arg(long, default_value = "1")]
    every: std::num::NonZero<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    Typing,
    Names,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let folder = arguments.folder.canonicalize().expect("the folder exists");
    let all = shader::compile_folder(&folder);
    let mut chosen: Vec<_> = all.iter().filter(|it| it.path().to_string_lossy().contains(&arguments.only)).collect();
    // The server reads a file by its first entry.
    let mut seen = std::collections::HashSet::new();
    chosen.retain(|shader| seen.insert(shader.path()));
    chosen.sort_by_key(|shader| std::cmp::Reverse(shader.size()));
    chosen.truncate(arguments.largest.unwrap_or(usize::MAX));
    assert!(!chosen.is_empty(), "no shader there compiles");
    println!("{} shaders, the largest of {} KB with its includes", chosen.len(), chosen[0].size() / 1000);
    let mut client = client::Client::start(&folder, serde_json::json!({}));
    let faults = match arguments.check {
        Check::Typing => typing::replay(&mut client, &chosen, arguments.every.get()),
        Check::Names => names::check(&mut client, &chosen, &all, arguments.every.get()),
    };
    for complaint in &client.complaints {
        println!("the server said {complaint}");
    }
    let faults = faults + client.complaints.len();
    println!("{faults} faults");
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
