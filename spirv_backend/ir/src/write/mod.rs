//! Turns a module into words.
//!
//! Functions are written first, from the entry points down the calls, and a value gets the next id when it is first
//! named. The globals that have an id by then are the used ones, so no separate pass looks for them. Each section of
//! the binary grows in its own buffer, and they are joined at the end.

mod encode;
mod function;
mod globals;
mod handles;
mod preamble;

use spv::Op;

use crate::error::Result;
use crate::limits::{self, Limit};
use crate::{Flags, FunctionId, Location, Module, Value};
use function::Incoming;
use globals::Progress;
use handles::Repeat;
pub(crate) use preamble::GENERATOR;

/// Writes `module` as a SPIR-V binary. It fails only if the module is past one of the [`limits`].
pub fn write(module: &Module) -> Result<Vec<u32>> {
    let mut writer = Writer::new(module);
    writer.name_roots();
    loop {
        writer.write_functions();
        writer.write_globals();
        // A global can name a function, as a function pointer or in debug information.
        if writer.written.len() == writer.functions.len() {
            break;
        }
    }
    let words = writer.join_sections();
    writer.check(limits::ID_BOUND, writer.next_id as usize);
    writer.exceeded.map_or(Ok(words), |limit| Err(limit.error()))
}

struct Writer<'a> {
    module: &'a Module,
    next_id: u32,
    globals: Vec<Slot>,
    /// The ids of the current function's values, then of its blocks; 0 where there is none yet.
    locals: Vec<u32>,
    /// Who is naming globals now: a function, by one more than its place in `functions`, or `THE_MODULE`.
    user: u32,
    /// The variables and functions that each written function names, function after function.
    uses: Vec<Value>,
    /// The functions that have an id, in the order in which they are written.
    functions: Vec<FunctionId>,
    /// For each written function, where its `uses` are.
    written: Vec<std::ops::Range<usize>>,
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

/// What the writer knows about a global.
#[derive(Clone, Copy, Default)]
struct Slot {
    id: u32,
    /// The last [`Writer::user`] to name it.
    user: u32,
    /// A function's place in [`Writer::functions`], or how many levels of structs a struct has.
    rank: u32,
    progress: Progress,
    /// Whether its `OpTypeForwardPointer` is written.
    is_announced: bool,
}

const THE_MODULE: u32 = u32::MAX;

impl<'a> Writer<'a> {
    fn new(module: &'a Module) -> Self {
        let globals = module.globals.len();
        let insts: usize = module.functions.iter().map(|function| function.len() + function.order.len()).sum();
        Writer {
            module,
            next_id: 1,
            globals: vec![Slot::default(); globals],
            locals: Vec::new(),
            user: THE_MODULE,
            uses: Vec::with_capacity(32),
            functions: Vec::new(),
            written: Vec::new(),
            incoming: Incoming::default(),
            handles: None,
            location: None,
            variable_count: 0,
            exceeded: None,
            out: Vec::new(),
            sections: Sections {
                names: Vec::with_capacity(250),
                decorations: Vec::with_capacity(250),
                globals: Vec::with_capacity(globals * 5),
                definitions: Vec::with_capacity(insts * 5 + 16),
                ..Sections::default()
            },
        }
    }

    /// Gives ids to what is written whether or not code uses it. Kept globals get theirs as they are written.
    fn name_roots(&mut self) {
        let module = self.module;
        for entry in &module.entry_points {
            self.id(module.function(entry.function).value);
            for &value in entry.modes.iter().flat_map(|mode| &mode.values) {
                self.id(value);
            }
        }
        for function in module.functions.iter().filter(|function| function.value != Value::NONE) {
            if module[function.value].flags.intersects(Flags::KEEP | Flags::PINNED) {
                self.id(function.value);
            }
        }
        for file in module.sources.iter().filter_map(|source| source.file) {
            self.id(file);
        }
    }

    #[inline]
    fn fresh_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    /// The id of a global or of a resolved local value.
    #[inline]
    fn id(&mut self, value: Value) -> u32 {
        if value.is_local() {
            return self.local_id(value.index());
        }
        let slot = self.globals[value.index()];
        if slot.user == self.user { slot.id } else { self.first_use(value) }
    }

    #[inline]
    fn local_id(&mut self, index: usize) -> u32 {
        let id = &mut self.locals[index];
        if *id == 0 {
            *id = self.next_id;
            self.next_id += 1;
        }
        *id
    }

    /// Notes that the current user names `global`.
    #[inline(never)]
    fn first_use(&mut self, global: Value) -> u32 {
        let op = self.module[global].op;
        if op.is_variable() || op == Op::Function {
            self.uses.push(global);
        }
        let slot = &mut self.globals[global.index()];
        slot.user = self.user;
        if slot.id == 0 {
            slot.id = self.next_id;
            self.next_id += 1;
            if op == Op::Function {
                slot.rank = self.functions.len() as u32;
                self.functions.extend(self.module.as_function(global));
            }
        }
        slot.id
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
