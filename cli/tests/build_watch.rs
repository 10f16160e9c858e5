//! What `build --watch` notices, and what it passes over.

mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

const INCLUDING: &str = "#version 450\n#include <value.h>\nvoid main() { gl_Position = vec4(VALUE); }\n";

struct Watch {
    process: Child,
    summaries: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut process = sandbox.command(PROGRAM, &format!("build --watch {options}")).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap()).lines().map(Result::unwrap);
        let (sender, summaries) = mpsc::channel();
        std::thread::spawn(move || {
            log.filter(|line| line.contains("up to date")).try_for_each(|line| sender.send(line))
        });
        Self { process, summaries }
    }

    #[track_caller]
    fn comes_to(&self, summary: &str) {
        let mut lines = std::iter::from_fn(|| self.summaries.recv_timeout(Duration::from_secs(120)).ok());
        assert!(lines.any(|line| line.ends_with(summary)), "no build ended with `{summary}`");
    }

    /// One edit can come as a few events, but not as ever more.
    #[track_caller]
    fn rests(&self) {
        let further = std::iter::from_fn(|| self.summaries.recv_timeout(Duration::from_millis(400)).ok());
        assert!(further.take(5).count() < 5, "the builds do not end");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn its_own_files_cause_no_build() {
    let warning = "#version 450\n#extension GL_NONE_such : warn\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("warns.vert", warning)]);
    let watch = Watch::start(&sandbox, "-o . --index index.json --stamp stamp --depfile deps");
    watch.comes_to("2 compiled, 0 up to date, 0 failed");
    sandbox.write("a.vert", format!("{EMPTY_SHADER}// edited\n"));
    watch.comes_to("2 compiled, 0 up to date, 0 failed");
    watch.rests();
}

#[test]
fn a_deleted_output_comes_back() {
    let sandbox = Sandbox::new(&[("in/a.vert", EMPTY_SHADER), ("in/b.vert", EMPTY_SHADER)]);
    let watch = Watch::start(&sandbox, "in -o out");
    watch.comes_to("2 compiled, 0 up to date, 0 failed");
    for round in 0..2 {
        watch.rests();
        fs::remove_file(sandbox.path("out/a.vert.spv")).unwrap();
        watch.comes_to("1 compiled, 1 up to date, 0 failed");
        watch.rests();
        fs::rename(sandbox.path("out"), sandbox.path(&format!("old-{round}"))).unwrap();
        watch.comes_to("2 compiled, 0 up to date, 0 failed");
    }
}

#[test]
fn a_missing_include_is_awaited() {
    let sandbox = Sandbox::new(&[("in/a.vert", INCLUDING)]);
    let watch = Watch::start(&sandbox, "in -I made/later");
    watch.comes_to("0 compiled, 0 up to date, 1 failed");
    watch.rests();
    sandbox.write("made/later/value.h", "#define VALUE 1\n");
    watch.comes_to("1 compiled, 0 up to date, 0 failed");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_its_new_target() {
    let files = [("in/a.vert", INCLUDING), ("one/value.h", "#define VALUE 1\n"), ("two/value.h", "#error two\n")];
    let sandbox = Sandbox::new(&files);
    let link_to = |target| {
        std::os::unix::fs::symlink(target, sandbox.path("new")).unwrap();
        fs::rename(sandbox.path("new"), sandbox.path("current")).unwrap();
    };
    link_to("one");
    let watch = Watch::start(&sandbox, "in -I current");
    watch.comes_to("1 compiled, 0 up to date, 0 failed");
    watch.rests();
    link_to("two");
    watch.comes_to("0 compiled, 0 up to date, 1 failed");
    watch.rests();
    sandbox.write("two/value.h", "#define VALUE 2\n");
    watch.comes_to("1 compiled, 0 up to date, 0 failed");
}
