//! Turns a module into words.
//!
//! Functions are written first, from the entry points down the calls, and a value gets the next id when it is first
//! named. The globals that have an id by then are the used ones, so no separate pass looks for them. Each section of
//! the binary grows in its own buffer, and they are joined at the end.

mod encode;
mod function;
mod globals;
mod handles;
mod ids;
mod preamble;

use smallvec::SmallVec;

use crate::error::Result;
use crate::limits::{self, Limit};
use crate::{Location, Module, Value};
use function::Incoming;
use globals::Progress;
use handles::Repeat;
use ids::Ids;
pub(crate) use preamble::GENERATOR;

/// Writes `module` as a SPIR-V binary. It fails only if the module is past one of the [`limits`].
pub fn write(module: &Module) -> Result<Vec<u32>> {
    let mut writer = Writer::new(module);
    writer.name_roots();
    loop {
        writer.write_functions();
        writer.write_globals();
        // A global can name a function, as a function pointer or in debug information.
        if writer.written.len() == writer.ids.functions.len() {
            break;
        }
    }
    let words = writer.join_sections();
    writer.check(limits::ID_BOUND, writer.ids.next as usize);
    match writer.exceeded {
        Some(limit) => Err(crate::Error::past(limit)),
        None => Ok(words),
    }
}

// The sections start at these sizes, so that they seldom grow.
const USUAL_ANNOTATION_WORDS: usize = 160;
const USUAL_WORDS_PER_INST: usize = 5;
/// For the start and end of a function.
const USUAL_OUTLINE_WORDS: usize = 16;

struct Writer<'a> {
    module: &'a Module,
    ids: Ids<'a>,
    /// One for each global.
    states: Vec<State>,
    /// For each written function, where its [`Ids::uses`] are.
    written: SmallVec<[std::ops::Range<usize>; 8]>,
    incoming: Incoming,
    /// Which handles the current function repeats, once it has met one.
    handles: Option<Repeat>,
    /// The location of the last `OpLine` that still holds.
    location: Option<Location>,
    variable_count: usize,
    exceeded: Option<Limit>,
    /// The section that is being written.
    out: Vec<u32>,
    sections: Sections,
}

#[derive(Default)]
struct Sections {
    imports: Vec<u32>,
    strings: Vec<u32>,
    names: Vec<u32>,
    decorations: Vec<u32>,
    globals: Vec<u32>,
    declarations: Vec<u32>,
    definitions: Vec<u32>,
    /// Non-semantic instructions that name a function, which must therefore come before them.
    trailer: Vec<u32>,
}

/// How far the writer is with a global.
#[derive(Clone, Copy, Default)]
struct State {
    /// A function's place in [`Writer::written`], or how many levels of structs a struct has.
    rank: u32,
    /// The last entry point, from 1, whose interface has met it.
    entry_point: u32,
    progress: Progress,
    /// Whether its `OpTypeForwardPointer` is written.
    is_announced: bool,
}

impl<'a> Writer<'a> {
    fn new(module: &'a Module) -> Self {
        let globals = module.globals.len();
        let insts: usize = module.functions.iter().map(|function| function.len() + function.order.len()).sum();
        Writer {
            module,
            ids: Ids::new(module),
            states: vec![State::default(); globals],
            written: SmallVec::new(),
            incoming: Incoming::default(),
            handles: None,
            location: None,
            variable_count: 0,
            exceeded: None,
            out: Vec::new(),
            sections: Sections {
                names: Vec::with_capacity(USUAL_ANNOTATION_WORDS + globals + insts),
                decorations: Vec::with_capacity(USUAL_ANNOTATION_WORDS + globals),
                globals: Vec::with_capacity(globals * USUAL_WORDS_PER_INST),
                definitions: Vec::with_capacity(insts * USUAL_WORDS_PER_INST + USUAL_OUTLINE_WORDS),
                ..Sections::default()
            },
        }
    }

    /// Gives ids to what is written whether or not code uses it. Kept globals get theirs as they are written.
    fn name_roots(&mut self) {
        let module = self.module;
        for entry in &module.entry_points {
            self.ids.of(module.function(entry.function).value);
            for &value in entry.modes.iter().flat_map(|mode| &mode.values) {
                self.ids.of(value);
            }
        }
        for function in module.functions.iter().filter(|function| function.value != Value::NONE) {
            if module[function.value].is_kept() {
                self.ids.of(function.value);
            }
        }
        for file in module.sources.iter().filter_map(|source| source.file) {
            self.ids.of(file);
        }
    }

    #[inline]
    fn check(&mut self, limit: Limit, count: usize) {
        if count > limit.max {
            self.exceeded.get_or_insert(limit);
        }
    }

    /// Runs `write` with `section` as [`Writer::out`].
    #[inline]
    fn in_section(&mut self, section: impl Fn(&mut Sections) -> &mut Vec<u32>, write: impl FnOnce(&mut Self)) {
        std::mem::swap(&mut self.out, section(&mut self.sections));
        write(self);
        std::mem::swap(&mut self.out, section(&mut self.sections));
    }
}
