//! Expanding `*.vert` on Windows, whose shells leave that to each program.

use glob::{MatchOptions, Pattern};
use shaderc_rs::files::with_slashes;

/// No file on Windows has one of these in its name. Brackets can be in one, and so stand for themselves.
const WILDCARDS: [char; 2] = ['*', '?'];

/// Flags stay as they are, as does a pattern that matches nothing and the other program's command after `--`.
pub fn expand(arguments: Vec<String>) -> Vec<String> {
    let (mut expanded, mut is_own) = (Vec::new(), true);
    for argument in arguments {
        is_own &= argument != "--";
        let files = if is_own && !argument.starts_with('-') { matches(&with_slashes(&argument)) } else { Vec::new() };
        if files.is_empty() {
            expanded.push(argument);
        }
        expanded.extend(files);
    }
    expanded
}

fn matches(argument: &str) -> Vec<String> {
    if !argument.contains(WILDCARDS) {
        return Vec::new();
    }
    let pattern = Pattern::escape(argument).replace("[*]", "*").replace("[?]", "?");
    let options = MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..MatchOptions::new() };
    let paths = glob::glob_with(&pattern, options).into_iter().flatten().flatten();
    paths.map(|path| with_slashes(&path.to_string_lossy()).into_owned()).collect()
}
