//! The runner of every crate's file tests.
//!
//! A test is one file: its input, with settings in comments such as `// run: …`, then a comment `expect:` and what the
//! input gives, as comments. `BLESS=1 cargo test` rewrites those expectations, for a person to review.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Case {
    pub path: PathBuf,
    /// The file up to its expectation.
    pub input: String,
    comment: &'static str,
}

impl Case {
    pub fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).expect("test files have plain names")
    }

    /// The value of a comment line `key: value`.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.input
            .lines()
            .find_map(|line| Some(line.strip_prefix(self.comment)?.trim().strip_prefix(key)?.strip_prefix(':')?.trim()))
    }
}

/// The files directly in a folder, by name. An empty folder is a mistake.
pub fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(&folder).expect("the folder of tests exists");
    let mut files: Vec<_> =
        entries.map(|entry| entry.expect("it can be listed").path()).filter(|it| it.is_file()).collect();
    assert!(!files.is_empty(), "no tests in {}", folder.as_ref().display());
    files.sort();
    files
}

/// Holds what `run` gives for each file against its expectation. `comment` starts a comment line: `//` or `;`.
pub fn check_folder(folder: impl AsRef<Path>, comment: &'static str, run: impl Fn(&Case) -> String) {
    let marker = format!("{comment} expect:\n");
    let mut failures = Vec::new();
    for path in files(folder) {
        let text = fs::read_to_string(&path).expect("test files are UTF-8").replace("\r\n", "\n");
        let (input, expected) = text.split_once(&marker).unwrap_or((&text, "no expectation\n"));
        let case = Case { path, input: input.to_owned(), comment };
        let actual: String =
            run(&case).lines().map(|line| format!("{comment}   {line}").trim_end().to_owned() + "\n").collect();
        if actual == expected {
            continue;
        }
        if std::env::var_os("BLESS").is_some() {
            fs::write(&case.path, format!("{input}{marker}{actual}")).expect("test files are writable");
        } else {
            failures.push(format!("{}\nexpected:\n{expected}found:\n{actual}", case.path.display()));
        }
    }
    assert!(failures.is_empty(), "{}\nIf that is right, run again with BLESS=1.", failures.join("\n"));
}
