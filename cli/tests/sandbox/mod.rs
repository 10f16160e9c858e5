//! A temporary folder to run commands in.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shaderc-rs");
pub const EMPTY_SHADER: &str = "#version 450\nvoid main() {}\n";

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        assert!(self.status == Some(1) && self.stderr.contains(text), "expected {text:?} in {self:?}");
        self
    }
}

/// The words of a command line, in which `~` stands for a space.
pub fn words(line: &str) -> impl Iterator<Item = String> {
    line.split_whitespace().map(|word| word.replace('~', " "))
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The contents of each file under a folder, but for hidden ones.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn collect(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                match entry.file_name().into_string().unwrap() {
                    name if name.starts_with('.') => {}
                    name if entry.path().is_dir() => collect(&entry.path(), &format!("{prefix}{name}/"), files),
                    name => _ = files.insert(format!("{prefix}{name}"), fs::read(entry.path()).unwrap()),
                }
            }
        }
        let mut files = BTreeMap::new();
        collect(&self.path(folder), "", &mut files);
        files
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    pub fn command(&self, program: impl AsRef<OsStr>, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words(line)).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.run_program(PROGRAM, line, "")
    }

    pub fn run_program(&self, program: impl AsRef<OsStr>, line: &str, stdin: &str) -> Run {
        let child = self.command(&program, line).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot run {}: {error}", program.as_ref().display()));
        // A command that does not read its input may have ended already.
        _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        Run { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }
}

/// File tests in a folder of `tests/`: each file's `// run:` line, then its name, is the command, and all that the
/// command prints is the result.
pub fn check_folder(folder: &str) {
    file_tests::check_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder), "//", |case| {
        let line = format!("{} {}", case.setting("run").expect("a `run:` line"), case.name());
        let run = Sandbox::new(&[(case.name(), &case.input)]).run(&line);
        run.text().to_owned() + &run.stderr
    });
}
