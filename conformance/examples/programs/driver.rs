//! Runs lavapipe in a child process, so that a crash is a finding about one module and not the end of the run.
//!
//! A request and its answer are each a line of JSON.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use conformance::job::{Job, Outcome};
use conformance::oracles::Lavapipe;

#[derive(Default)]
pub struct Driver(Option<(Child, BufReader<ChildStdout>)>);

impl Driver {
    pub fn run(&mut self, module: &[u32], job: &Job) -> Result<Outcome, String> {
        let (child, answers) = self.0.get_or_insert_with(start);
        let request = serde_json::to_string(&(module, job)).expect("plain data") + "\n";
        child.stdin.as_ref().expect("a pipe").write_all(request.as_bytes()).expect("the child is waiting");
        if let Some(Ok(answer)) = answers.lines().next() {
            return serde_json::from_str(&answer).map_err(|error| format!("{error} in {answer}"))?;
        }
        let status = child.wait().expect("a child to wait for");
        self.0 = None;
        Err(format!("error: lavapipe ended with {status}"))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Waiting closes the child's input, which ends it.
        _ = self.0.as_mut().map(|(child, _)| child.wait());
    }
}

fn start() -> (Child, BufReader<ChildStdout>) {
    let mut command = Command::new(std::env::current_exe().expect("the example has a path"));
    let mut child = command.arg("--serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a child");
    let answers = BufReader::new(child.stdout.take().expect("a pipe"));
    (child, answers)
}

/// The child's side, until its input ends.
pub fn serve() {
    for request in io::stdin().lines().map_while(Result::ok) {
        let (module, job): (Vec<u32>, Job) = serde_json::from_str(&request).expect("a request");
        println!("{}", serde_json::to_string(&Lavapipe::lock().run(&module, &job)).expect("plain data"));
    }
}
