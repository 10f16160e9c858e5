//! The `reduce` subcommand.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use shaderc_rs::files::describe;
use shaderc_rs::reduce::{Options, Reduction, Verdict, reduce};
use shaderc_rs::{Output, words_from_bytes};

use super::Subcommand;
use crate::Result;
use crate::console::{self, counted};
use crate::flags::FlagSet;

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "reduce",
    summary: "Shrink a SPIR-V module for as long as a test finds it interesting",
    flags: FlagSet::NONE,
    arguments: Arguments::augment_args,
    run: |invocation, _| run(&invocation.arguments()?),
};

#[derive(Args)]
struct Arguments {
    /// A valid SPIR-V binary that the test finds interesting
    input: String,
    /// Where the smallest module so far is kept
    #[arg(short, value_name = "FILE")]
    output: String,
    /// The most times that the test runs
    #[arg(long, value_name = "N", default_value_t = Options::default().step_limit)]
    step_limit: usize,
    /// End a test after this long, and count its candidate as not interesting
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many candidates to test at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZero<usize>,
    /// Change only the code of the function with this id in the input
    #[arg(long, value_name = "ID")]
    target_function: Option<u32>,
    /// Keep each candidate, as PREFIX0001.spv and so on
    #[arg(long, value_name = "PREFIX")]
    temp_file_prefix: Option<String>,
    /// Accepted for spirv-reduce's sake: no candidate is invalid
    #[arg(long = "fail-on-validation-error")]
    _fail_on_validation_error: bool,
    /// Print no progress
    #[arg(short, long)]
    quiet: bool,
    /// The test and its arguments. It gets a candidate's path as one more, and exits with 0 if that is interesting
    #[arg(last = true, required = true, value_name = "TEST")]
    test: Vec<String>,
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or_else(|| "it is not a positive number".to_owned())
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn run(arguments: &Arguments) -> Result {
    let in_input = |error: &dyn std::error::Error| format!("'{}': {error}", arguments.input);
    let words = words_from_bytes(&console::read_input(&arguments.input)?).map_err(|error| in_input(&error))?;
    let folder =
        tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {}", describe(&error)))?;
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).map_err(|error| error.to_string())?;
    let mut options = Options::default();
    options.step_limit = arguments.step_limit;
    options.jobs = arguments.jobs;
    options.target_function = arguments.target_function;

    let tester =
        Tester { arguments, folder: folder.path().to_owned(), runs: AtomicUsize::new(0), failure: OnceLock::new() };
    let bar = (!arguments.quiet && io::stderr().is_terminal()).then(ProgressBar::new_spinner);
    let mut saved_length = None;
    let progress = |reduction: &Reduction| {
        let line = format!(
            "{} bytes after {}: {}",
            size_of_val(&*reduction.words),
            counted(reduction.tests, "test"),
            reduction.step
        );
        if saved_length != Some(reduction.words.len()) {
            saved_length = Some(reduction.words.len());
            // A file that is always current also outlives a signal that cannot be caught.
            if arguments.output != "-" {
                save(arguments, reduction).unwrap_or_else(|problem| tester.fail(problem));
            }
            if bar.is_none() && !arguments.quiet {
                console::log(&format!("{line}\n"));
            }
        }
        if let Some(bar) = &bar {
            bar.set_message(line);
        }
    };
    let reduction = reduce(&words, &options, |candidate| tester.test(candidate), progress);
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    if let Some(problem) = tester.failure.into_inner() {
        return Err(problem);
    }
    conclude(arguments, &words, &reduction.map_err(|error| in_input(&error))?)
}

fn save(arguments: &Arguments, reduction: &Reduction) -> Result {
    console::write_output(&arguments.output, Output::Binary(reduction.words.clone()).as_bytes())
}

fn conclude(arguments: &Arguments, input: &[u32], reduction: &Reduction) -> Result {
    save(arguments, reduction)?;
    let (before, after) = (size_of_val(input), size_of_val(&*reduction.words));
    let summary = format!("reduced from {before} to {after} bytes in {}", counted(reduction.tests, "test"));
    if INTERRUPTED.load(Ordering::Relaxed) {
        return Err(format!("interrupted; '{}' is {summary}", arguments.output));
    } else if !arguments.quiet {
        console::log(&format!("{summary}{}\n", if reduction.is_complete { "" } else { ", which is the step limit" }));
    }
    Ok(())
}

struct Tester<'a> {
    arguments: &'a Arguments,
    folder: PathBuf,
    runs: AtomicUsize,
    /// The first thing that went wrong, which ends the reduction.
    failure: OnceLock<String>,
}

impl Tester<'_> {
    fn fail(&self, problem: String) {
        self.failure.get_or_init(|| problem);
    }

    fn test(&self, words: &[u32]) -> Verdict {
        let is_interesting = self.run(words).unwrap_or_else(|problem| {
            self.fail(problem);
            false
        });
        if INTERRUPTED.load(Ordering::Relaxed) || self.failure.get().is_some() {
            Verdict::Stop
        } else {
            is_interesting.into()
        }
    }

    fn run(&self, words: &[u32]) -> Result<bool> {
        let arguments = self.arguments;
        let name = format!("{:04}.spv", self.runs.fetch_add(1, Ordering::Relaxed) + 1);
        let path = match &arguments.temp_file_prefix {
            Some(prefix) => PathBuf::from(format!("{prefix}{name}")),
            None => self.folder.join(name),
        };
        let written = std::fs::write(&path, Output::Binary(words.to_vec()).as_bytes());
        written.map_err(|error| format!("cannot write '{}': {}", path.display(), describe(&error)))?;

        let mut command = Command::new(&arguments.test[0]);
        command.args(&arguments.test[1..]).arg(&path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let outcome = command.spawn().and_then(|child| wait(child, arguments.timeout));
        if arguments.temp_file_prefix.is_none() {
            _ = std::fs::remove_file(&path);
        }
        outcome.map_err(|error| format!("cannot run the test '{}': {}", arguments.test[0], describe(&error)))
    }
}

/// The pause between looks at a test grows with its time so far, so that the delay is a small part of that.
const PAUSES_IN_ELAPSED_TIME: u32 = 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Whether the test succeeds before the timeout or an interruption.
fn wait(mut child: Child, timeout: Option<Duration>) -> io::Result<bool> {
    let started = Instant::now();
    while !INTERRUPTED.load(Ordering::Relaxed) && timeout.is_none_or(|timeout| started.elapsed() < timeout) {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep((started.elapsed() / PAUSES_IN_ELAPSED_TIME).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
    // A test is usually a script, and what hangs is a program that it started.
    #[cfg(unix)]
    rustix::process::kill_process_group(rustix::process::Pid::from_child(&child), rustix::process::Signal::KILL).ok();
    child.kill()?;
    child.wait()?;
    Ok(false)
}
