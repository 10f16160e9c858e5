//! The `build` subcommand.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use shaderc_rs::build::{Report, Watcher};
use shaderc_rs::{Builder, EnvVersion, OptimizationLevel, TargetEnv};

use crate::console::{self, Console, counted};
use crate::{Result, build_files};

#[derive(Args)]
pub struct Arguments {
    /// A manifest, or a folder of shaders, with or without a shaders.toml
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Write the outputs here [default: the manifest's `output`, or `compiled` beside it]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Optimise every shader for speed
    #[arg(short = 'O', long)]
    optimize: bool,
    /// Optimise every shader for size; also -Os
    #[arg(long, conflicts_with = "optimize")]
    optimize_size: bool,
    /// Keep names, source text and line numbers in every shader
    #[arg(short = 'g', long)]
    debug: bool,
    /// Compile every shader for this: vulkan1.0 to vulkan1.4, or opengl
    #[arg(long, value_name = "ENV", value_parser = |name: &str| TargetEnv::from_name(name).ok_or("unknown environment"))]
    target_env: Option<(TargetEnv, EnvVersion)>,
    /// Define a macro in every shader
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Look for includes here too
    #[arg(short = 'I', long, value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Write a JSON index under this name in the output directory
    #[arg(long, value_name = "NAME")]
    index: Option<String>,
    /// How many shaders to compile at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Keep running, and build again after each change
    #[arg(short, long)]
    watch: bool,
    /// Write a Make rule that names every file and folder that the build read
    #[arg(long, value_name = "FILE")]
    depfile: Option<String>,
    /// Write this empty file after a build that succeeds, and make it the rule's target in place of the outputs
    #[arg(long, value_name = "FILE")]
    stamp: Option<String>,
    /// When to colour messages
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = ["auto", "always", "never"])]
    color: String,
    /// How to print messages; json implies --quiet
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = ["text", "json"])]
    message_format: String,
    /// Print only errors and warnings
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(mut arguments: Arguments, console: &mut Console) -> Result {
    console.color = (arguments.color != "auto").then_some(arguments.color == "always");
    console.json = arguments.message_format == "json";
    arguments.quiet |= console.json;
    let arguments = &arguments;
    if arguments.watch {
        return watch(arguments, console);
    }
    let started = Instant::now();
    conclude(arguments, &build(arguments), started, console)
}

fn configure(arguments: &Arguments, mut builder: Builder) -> Builder {
    for define in &arguments.define {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        builder = builder.define(name, value);
    }
    for directory in &arguments.include {
        // The builder would take a relative path to start from the manifest.
        builder = builder.include_directory(std::path::absolute(directory).as_ref().unwrap_or(directory));
    }
    builder = arguments.output.iter().fold(builder, Builder::output_directory);
    builder = arguments.index.iter().fold(builder, |builder, name| builder.index(name));
    builder = arguments.jobs.into_iter().fold(builder, Builder::threads);
    builder.configure(|options| {
        if arguments.optimize {
            options.set_optimization_level(OptimizationLevel::Performance);
        } else if arguments.optimize_size {
            options.set_optimization_level(OptimizationLevel::Size);
        }
        if arguments.debug {
            options.set_generate_debug_info();
        }
        if let Some((env, version)) = arguments.target_env {
            options.set_target_env(env, version as u32);
        }
    })
}

fn build(arguments: &Arguments) -> Report {
    let builder = match Builder::from_manifest(&arguments.path) {
        Ok(builder) => configure(arguments, builder),
        Err(error) => return error.into(),
    };
    let bar = (!arguments.quiet && std::io::stderr().is_terminal()).then(|| {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}").expect("the template is valid");
        ProgressBar::no_length().with_style(style)
    });
    let report = builder.build_with_progress(|progress| match &bar {
        Some(bar) => {
            bar.set_length(progress.total as u64);
            bar.set_message(progress.name.to_owned());
            bar.inc(1);
        }
        None if arguments.quiet || progress.cached => {}
        None => console::log(&format!("compiling {}\n", progress.name)),
    });
    bar.inspect(ProgressBar::finish_and_clear);
    report
}

/// Prints what a build did, and writes the files that an outer build system reads.
fn conclude(arguments: &Arguments, report: &Report, started: Instant, console: &mut Console) -> Result {
    report.messages.iter().for_each(|message| console.message(message));
    console.summarize();
    if !arguments.quiet && report.outputs.len() + report.failed > 0 {
        let (total, unchanged) = (report.outputs.len() + report.failed, report.outputs.len() - report.compiled);
        let counts = format!("{} compiled, {unchanged} up to date, {} failed", report.compiled, report.failed);
        console::log(&format!("{} in {:.2} s: {counts}\n", counted(total, "output"), started.elapsed().as_secs_f32()));
    }
    if !report.succeeded() {
        return Ok(());
    }
    build_files::write(arguments.depfile.as_deref(), arguments.stamp.as_deref(), report)
}

fn watch(arguments: &Arguments, console: &mut Console) -> Result {
    let describe = |error| format!("cannot watch for changes: {error}");
    let mut watcher = Watcher::new().map_err(describe)?;
    arguments.depfile.iter().chain(&arguments.stamp).for_each(|file| watcher.ignore(file));
    loop {
        let mut started = Instant::now();
        let report = watcher.next_report(|| {
            started = Instant::now();
            build(arguments)
        });
        conclude(arguments, &report.map_err(describe)?, started, console)?;
    }
}
