//! Makes one shader of several units of a stage.
//!
//! Each unit is preprocessed alone. The texts are then joined, without the declarations that an earlier unit made in
//! the same words. Two things could reach from one unit into the next and change its meaning: the defaults that a
//! statement sets, which are set back, and overloads that the later unit does not declare, which are refused.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::{Compilation, CompileOptions, Failure, Format, Message, Output, Severity, Source};

/// The words of a parameter that are not its type.
const QUALIFIERS: [&str; 13] = [
    "const",
    "in",
    "out",
    "inout",
    "highp",
    "mediump",
    "lowp",
    "precise",
    "coherent",
    "volatile",
    "restrict",
    "readonly",
    "writeonly",
];

/// The text of one shader that holds all the units, or the compile that failed.
pub(super) fn join(
    units: &[Source<'_>],
    options: &CompileOptions<'_>,
    included_files: &mut Vec<String>,
) -> Result<String, Box<Compilation>> {
    let (mut joined, mut seen) = (Joined::default(), HashSet::new());
    for &unit in units {
        let mut preprocessed = super::compile(&[unit], Format::Preprocessed, options);
        included_files.extend(preprocessed.included_files.drain(..).filter(|file| seen.insert(file.clone())));
        let Ok(Output::Text(text)) = &preprocessed.output else { return Err(Box::new(preprocessed)) };
        if let Err(problem) = joined.add(unit.name, text) {
            let text = format!("{problem}, so the units cannot be joined");
            let messages =
                vec![Message { is_link_error: true, ..Message::new(Severity::Error, unit.name, None, text) }];
            return Err(Box::new(Compilation { output: Err(Failure::Errors), messages, ..preprocessed }));
        }
    }
    Ok(format!("{}\n{}", joined.version.1, joined.text))
}

/// For each function's name, the types of the parameters of each overload.
type Overloads = HashMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Joined {
    /// The highest version, and its directive.
    version: (u32, String),
    text: String,
    declarations: HashSet<String>,
    overloads: Overloads,
}

impl Joined {
    fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        let (mut dropped, mut resets) = (Vec::new(), String::new());
        dropped.extend(self.read_version(text)?);
        let tokens = tokens(text);
        let words: Vec<_> = tokens.iter().map(|range| &text[range.clone()]).collect();
        let (mut declared, mut overloads) = (Vec::new(), Overloads::new());
        for range in declarations(&words) {
            let declaration = &words[range.clone()];
            if let Some((function, parameters)) = signature(declaration) {
                overloads.entry(function.to_owned()).or_default().insert(parameters);
            } else if let Some(reset) = undo_default(declaration) {
                resets += &reset;
            } else if self.declarations.contains(&declaration.join(" ")) {
                dropped.extend_from_slice(&tokens[range]);
            } else {
                declared.push(declaration.join(" "));
            }
        }
        self.check_calls(name, &words, &overloads)?;
        self.declarations.extend(declared);
        for (function, own) in overloads {
            self.overloads.entry(function).or_default().extend(own);
        }

        let mut kept = text.to_owned().into_bytes();
        for range in dropped {
            kept[range].fill(b' ');
        }
        // The name in a `#line` has no escapes.
        let name = name.replace(['"', '\n', '\r'], "'");
        self.text += &format!("#line 1 \"{name}\"\n{}\n{resets}\n", String::from_utf8_lossy(&kept));
        Ok(())
    }

    /// Notes the unit's `#version`, and returns where that is.
    fn read_version(&mut self, text: &str) -> Result<Option<Range<usize>>, String> {
        let start = text.len() - text.trim_start().len();
        let Some(line) = text[start..].lines().next().filter(|line| line.starts_with("#version")) else {
            return Ok(None);
        };
        let mut words = line.split_whitespace().skip(1);
        let number = words.next().and_then(|number| number.parse().ok()).unwrap_or(0);
        if number == 100 || words.next() == Some("es") {
            return Err("GLSL ES has one unit for each stage".to_owned());
        }
        if number > self.version.0 {
            self.version = (number, line.to_owned());
        }
        Ok(Some(start..start + line.len()))
    }

    fn check_calls(&self, unit: &str, words: &[&str], own: &Overloads) -> Result<(), String> {
        let called: BTreeSet<_> = words.windows(2).filter(|pair| pair[1] == "(").map(|pair| pair[0]).collect();
        for function in called {
            let is_declared = |parameters: &&String| own.get(function).is_some_and(|own| own.contains(*parameters));
            if let Some(unseen) = self.overloads.get(function).into_iter().flatten().find(|it| !is_declared(it)) {
                return Err(format!("'{unit}' uses `{function}` and does not declare `{function}({unseen})`"));
            }
        }
        Ok(())
    }
}

/// The words, strings and single marks of preprocessed text, without its directives.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let (mut tokens, mut position) = (Vec::new(), 0);
    while let [first, rest @ ..] = &text.as_bytes()[position..] {
        let len = 1 + match first {
            b'#' => rest.iter().take_while(|&&byte| byte != b'\n').count(),
            b'"' => rest_of_string(rest),
            _ if is_word(first) => rest.iter().take_while(|byte| is_word(byte)).count(),
            _ => 0,
        };
        if *first != b'#' && !first.is_ascii_whitespace() {
            tokens.push(position..position + len);
        }
        position += len;
    }
    tokens
}

fn rest_of_string(rest: &[u8]) -> usize {
    let mut len = 0;
    while let Some(&byte) = rest.get(len) {
        len += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            break;
        }
    }
    len.min(rest.len())
}

/// The words of each declaration, which ends with a `;` or with the body of a function.
fn declarations(words: &[&str]) -> Vec<Range<usize>> {
    let (mut found, mut start, mut depth, mut is_body) = (Vec::new(), 0, 0, false);
    for (index, &word) in words.iter().enumerate() {
        match word {
            "{" if depth == 0 => {
                is_body = matches!(words[start..index].last(), Some(&(")" | "]")));
                depth = 1;
            }
            "{" => depth += 1,
            "}" if depth > 0 => depth -= 1,
            _ => {}
        }
        if depth == 0 && (word == ";" || (word == "}" && is_body)) {
            found.push(start..index + 1);
            start = index + 1;
        }
    }
    found
}

/// The name and the parameters' types, if this declares or defines a function.
fn signature<'a>(declaration: &[&'a str]) -> Option<(&'a str, String)> {
    let head = declaration.split(|&word| word == "{").next()?;
    let close = head.iter().rposition(|&word| word == ")")?;
    let open = head[..close].iter().rposition(|&word| word == "(")?;
    let has_more = head[close + 1..].iter().find(|&&word| word != ")").is_some_and(|&word| word != ";" && word != "[");
    if has_more || head[..open].contains(&"=") || open < 2 {
        return None;
    }
    let types: Vec<_> = head[open + 1..close].split(|&word| word == ",").map(parameter_type).collect();
    Some((head[open - 1], types.join(", ")))
}

fn parameter_type(parameter: &[&str]) -> String {
    let mut words = parameter.iter().copied().filter(|word| !QUALIFIERS.contains(word) && *word != "void");
    let mut ty = words.next().unwrap_or_default().to_owned();
    let mut depth = 0;
    for word in words {
        depth += i32::from(word == "[");
        if depth > 0 {
            ty += word;
        }
        depth -= i32::from(word == "]");
    }
    ty
}

/// If this sets a default for later declarations, the statements that set it back.
fn undo_default(declaration: &[&str]) -> Option<String> {
    match declaration {
        ["precision", _, ty, ";"] => Some(format!("precision highp {ty};")),
        [.., "uniform", ";"] => Some("layout(std140, column_major) uniform;".to_owned()),
        [.., "buffer", ";"] => Some("layout(std430, column_major) buffer;".to_owned()),
        [.., "out", ";"] => {
            let defaults = ["xfb_buffer", "stream"].into_iter().filter(|name| declaration.contains(name));
            Some(defaults.map(|name| format!("layout({name} = 0) out;")).collect())
        }
        _ => None,
    }
}
