//! The `build` subcommand.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use shaderc_rs::Builder;
use shaderc_rs::build::{Event, Report, Shard, Watcher};
use shaderc_rs::files::with_slashes;

use super::{Invocation, Subcommand};
use crate::clap_flags::Word;
use crate::console::{self, Console, counted};
use crate::flags::{self, Effect, FlagSet, Options};
use crate::{Result, build_files};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "build",
    summary: "Compile a tree of shaders and their permutations, in parallel and with a cache",
    flags: FlagSet { own: &[flags::MESSAGES], options: Options::All },
    arguments: add_arguments,
    run,
};

/// The long names that some flags have in this subcommand alone.
const LONG_NAMES: [(&str, &str); 5] =
    [("-O", "optimize"), ("-Os", "optimize-size"), ("-g", "debug"), ("-D", "define"), ("-I", "include")];

fn add_arguments(mut command: clap::Command) -> clap::Command {
    // `-w` is short for `--watch` here.
    command = command.mut_arg("-w", |flag| flag.short(None).long("suppress-warnings"));
    for (name, long) in LONG_NAMES {
        command = command
            .mut_arg(name, |flag| if flag.get_long().is_some() { flag.visible_alias(long) } else { flag.long(long) });
    }
    Arguments::augment_args(command)
}

#[derive(Args)]
struct Arguments {
    /// A manifest, or a folder of shaders, with or without a shaders.toml
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Write the outputs here [default: the manifest's `output`, or `compiled` beside it]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write a JSON index under this name in the output directory
    #[arg(long, value_name = "NAME")]
    index: Option<String>,
    /// How many shaders to compile at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Build only the I-th of N parts of the outputs, counting from 1
    #[arg(long, value_name = "I/N", conflicts_with_all = ["merge", "watch"])]
    shard: Option<Shard>,
    /// Take the outputs from the folders of all N shards, in place of compiling them
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with = "watch")]
    merge: Vec<PathBuf>,
    /// Keep running, and build again after each change
    #[arg(short, long)]
    watch: bool,
    /// Write a Make rule that names every file and folder that the build read
    #[arg(long, value_name = "FILE")]
    depfile: Option<String>,
    /// Write this empty file after a build that succeeds, and make it the rule's target in place of the outputs
    #[arg(long, value_name = "FILE")]
    stamp: Option<String>,
    /// Print only errors and warnings, as --message-format=json also does
    #[arg(short, long)]
    quiet: bool,
}

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    // This checks every flag's value, and sets the console up.
    invocation.request(console)?;
    let mut arguments: Arguments = invocation.arguments()?;
    arguments.quiet |= console.json;
    if arguments.watch {
        return watch(&arguments, &invocation.words, console);
    }
    let started = Instant::now();
    conclude(&arguments, &build(&arguments, &invocation.words), started, console)
}

/// Applies the command line over what the manifest says.
fn configure(arguments: &Arguments, words: &[Word<'_>], mut builder: Builder) -> Builder {
    for word in words {
        let &Word::Flag { flag, effect: Effect::Option(row), value } = word else { continue };
        if row.name == "include" {
            let directory = builder.path_from_manifest(value);
            builder = builder.include_directory(directory);
        } else {
            builder = builder.configure(|options| {
                flag.apply(row, options.settings_mut(), value).expect("the value has been checked");
            });
        }
    }
    if let Some(directory) = &arguments.output {
        builder = builder.output_directory(directory);
    }
    if let Some(name) = &arguments.index {
        builder = builder.index(name);
    }
    if let Some(threads) = arguments.jobs {
        builder = builder.threads(threads);
    }
    if let Some(shard) = arguments.shard {
        builder = builder.shard(shard);
    }
    if !arguments.merge.is_empty() {
        builder = builder.merge(&arguments.merge);
    }
    let names_outputs = arguments.depfile.is_some() && arguments.stamp.is_none();
    builder.list_outputs(arguments.watch || names_outputs)
}

fn build(arguments: &Arguments, words: &[Word<'_>]) -> Report {
    let builder = match Builder::from_manifest(&arguments.path) {
        Ok(builder) => configure(arguments, words, builder),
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
        None if arguments.quiet || progress.cached || !arguments.merge.is_empty() => {}
        None => console::log(&format!("compiling {}\n", progress.name)),
    });
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    report
}

/// Prints what a build did, and writes the files that an outer build system reads.
fn conclude(arguments: &Arguments, report: &Report, started: Instant, console: &mut Console) -> Result {
    for message in &report.messages {
        console.message(message);
    }
    console.summarize();
    let total = report.compiled + report.up_to_date + report.failed;
    if !arguments.quiet && total > 0 {
        let made = if arguments.merge.is_empty() { "compiled" } else { "merged" };
        let counts = format!("{} {made}, {} up to date, {} failed", report.compiled, report.up_to_date, report.failed);
        console::log(&format!("{} in {:.2} s: {counts}\n", counted(total, "output"), started.elapsed().as_secs_f32()));
    }
    if !report.succeeded() {
        return Ok(());
    }
    build_files::write(arguments.depfile.as_deref(), arguments.stamp.as_deref(), &arguments.path, report)
}

fn watch(arguments: &Arguments, words: &[Word<'_>], console: &mut Console) -> Result {
    let describe = |error| format!("cannot watch for changes: {error}");
    let mut watcher = Watcher::new().map_err(describe)?;
    for file in arguments.depfile.iter().chain(&arguments.stamp) {
        watcher.ignore(file);
    }
    loop {
        let mut started = Instant::now();
        let report = watcher.next_report(|| {
            started = Instant::now();
            build(arguments, words)
        });
        let report = report.map_err(describe)?;
        conclude(arguments, &report, started, console)?;
        if console.json {
            console::write_output("-", events(&report).as_bytes())?;
        }
    }
}

/// A line of JSON for each event, and one that ends the build.
fn events(report: &Report) -> String {
    let events = report.events.iter().filter_map(|event| match event {
        Event::Written { name, path } => {
            Some(json!({ "event": "written", "name": name, "path": with_slashes(&path.to_string_lossy()) }))
        }
        Event::Failed { name } => Some(json!({ "event": "failed", "name": name })),
        Event::Removed { name } => Some(json!({ "event": "removed", "name": name })),
        _ => None,
    });
    let end = json!({ "event": "finished", "succeeded": report.succeeded() });
    events.chain([end]).map(|event| format!("{event}\n")).collect()
}
