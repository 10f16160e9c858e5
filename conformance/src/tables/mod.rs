//! Tests that are generated from the front end's tables, so that no row goes untested.
//!
//! A *probe* is one use of one row in one [`Context`], which must compile or must be refused. Each row is used in all
//! its forms in its *home* context, and in its simplest form at the *edges* of its availability.

mod batch;
mod context;
mod functions;
mod instructions;
mod layouts;
mod recipes;
mod types;
mod variables;
mod words;

use std::collections::HashSet;

use frontend::catalogue::Availability;
use frontend::extensions::Extension;
use hir::Client;

pub use batch::{Compiled, compile_all, ours};
pub use context::Context;

/// A part of a shader. `$` in it stands for a number that no other probe in the shader has.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// Declarations that several probes may share.
    shared: Vec<String>,
    /// A use of the row outside functions, which may qualify the first of `globals`.
    global_usage: String,
    globals: String,
    locals: String,
    /// The statement that uses the row.
    usage: String,
    /// It ends the invocation or the parse, or excludes other uses.
    stands_alone: bool,
}

#[derive(Clone, Debug)]
pub struct Probe {
    /// The row's name.
    pub name: &'static str,
    /// The use in short, such as a signature.
    pub form: String,
    pub context: Context,
    pub code: Code,
    pub is_available: bool,
}

impl Probe {
    /// The same, in a shader of its own.
    pub fn alone(&self) -> Probe {
        Probe { code: Code { stands_alone: true, ..self.code.clone() }, ..self.clone() }
    }

    /// The same declarations, without the use.
    fn scaffold(&self) -> Probe {
        let code = Code { usage: String::new(), global_usage: String::new(), ..self.code.clone() };
        Probe { code, is_available: true, ..self.clone() }
    }
}

impl std::fmt::Display for Probe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} in {}", self.form, self.context)
    }
}

/// The probes of one table.
#[derive(Default)]
pub struct Table {
    pub rows: usize,
    pub probes: Vec<Probe>,
}

impl Table {
    pub fn functions() -> Table {
        functions::table()
    }

    pub fn variables() -> Table {
        variables::table()
    }

    pub fn extensions() -> Table {
        words::extensions()
    }

    pub fn keywords() -> Table {
        words::keywords()
    }

    pub fn layout_qualifiers() -> Table {
        layouts::table()
    }

    /// Adds probes whose own declarations can be written in their context. The others would say nothing of the row.
    fn add_those_in_reach(&mut self, probes: Vec<Probe>) {
        let mut seen = HashSet::new();
        let contexts = probes.iter().map(|probe| &probe.context).filter(|context| context.states_layout);
        for context in contexts.filter(|&context| seen.insert(context)) {
            let empty = ours(&[context.shader("void main() {}\n")]).remove(0);
            empty.unwrap_or_else(|errors| panic!("an empty shader is refused in {context}: {errors}"));
        }
        let scaffolds: Vec<Probe> = probes.iter().map(Probe::scaffold).collect();
        let verdicts = compile_all(&scaffolds, ours).verdicts;
        let mut seen = HashSet::new();
        for (probe, verdict) in probes.into_iter().zip(verdicts) {
            // Two edges are one if the probe needs the extension that sets them apart.
            if verdict.is_ok() && seen.insert(probe.to_string()) {
                self.probes.push(probe);
            }
        }
    }
}

/// Panics for a row that no shader can use.
fn home_of(name: &str, conditions: &[Availability]) -> Context {
    let home = context::home(conditions, Client::Vulkan).or_else(|| context::home(conditions, Client::OpenGl));
    home.unwrap_or_else(|| panic!("no version, stage and API has this row of `{name}`: {conditions:?}"))
}

/// The extensions in each row of `table` whose words are all in `text`.
fn extensions_for(text: &str, table: &[(&[&str], &[Extension])]) -> Vec<Extension> {
    let fitting = table.iter().filter(|(words, _)| words.iter().all(|word| text.contains(word)));
    fitting.flat_map(|(_, extensions)| extensions.iter().copied()).collect()
}
