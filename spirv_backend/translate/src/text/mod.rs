//! Prints a module as GLSL or HLSL.
//!
//! The two are dialects of one printer, which walks each function's [`View`] and appends to one string. Types,
//! constants and helper functions are defined when the text first uses them. A refusal does not unwind: the printer
//! keeps the first, and stops at the next statement.

/// Appends formatted text.
macro_rules! put {
    ($printer:expr, $($arguments:tt)*) => {{
        // Writing to a string cannot fail.
        let _ = std::fmt::Write::write_fmt(&mut $printer.out, format_args!($($arguments)*));
    }};
}

mod built_ins;
mod constants;
mod expressions;
mod features;
mod glsl;
mod helpers;
mod hlsl;
mod images;
mod layout;
mod names;
mod operations;
mod places;
mod reserved;
mod small_numbers;
mod statements;
mod synchronization;
mod syntax;
mod templates;
mod types;
mod words;

pub(crate) use images::compares_depth;

use std::fmt;
use std::rc::Rc;

use ir::interface::{Declaration, Interface, Live, Measures, Qualifiers, Translated};
use ir::push_number;
use ir::spv::{Op, StorageClass};
use ir::view::{Callees, View};
use ir::{EntryPoint, Function, FunctionId, Globals, Line, Module, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::instructions;
use crate::job::Job;
use crate::{Error, GlslVersion, Options, Result, Target};
use names::{Name, Names};
use syntax::Needs;

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

/// How deep statements, expressions and types may nest together. Compilers of both languages stop near here.
const MAX_NESTING: u32 = 250;

/// How many parts of whole arrays and structs may be written out one by one, so that a small shader has a small text.
const MAX_SPELLED_PARTS: u32 = 1 << 20;

/// About what an instruction takes.
const BYTES_PER_INSTRUCTION: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Glsl(GlslVersion),
    Hlsl,
}

impl Dialect {
    fn is_hlsl(self) -> bool {
        self == Dialect::Hlsl
    }

    fn is_es(self) -> bool {
        matches!(self, Dialect::Glsl(GlslVersion { is_es: true, .. }))
    }

    fn choose<T>(self, glsl: T, hlsl: T) -> T {
        if self.is_hlsl() { hlsl } else { glsl }
    }
}

struct Printer<'a> {
    module: &'a Module,
    entry: &'a EntryPoint,
    options: &'a Options,
    dialect: Dialect,
    needs: Needs<'a>,
    translated: &'a mut Translated,

    out: String,
    /// The macros, structs and constants, each before its uses.
    definitions: String,
    helpers: Vec<String>,
    used_helpers: FxHashSet<(&'static str, Type)>,
    extensions: Vec<&'static str>,

    names: Names,
    global_names: Vec<Name>,
    macros: FxHashMap<Value, Name>,
    structs: FxHashMap<Type, Rc<types::Struct>>,
    /// By the source's name and the text of the members.
    struct_texts: FxHashMap<(String, String), Rc<types::Struct>>,
    members: FxHashMap<Type, Rc<[Declaration]>>,
    /// The global variables that are not written as a name and then their indices.
    roots: FxHashMap<Value, places::Root>,
    initialized_outputs: Vec<Value>,
    read_only: FxHashSet<Value>,
    calls: hlsl::CallFacts,
    /// Of the inputs, the outputs and the patch.
    signatures: [hlsl::Signature; 3],

    function: &'a Function,
    view: &'a View,
    local_names: Vec<Name>,
    indent: usize,
    loop_depth: u32,
    nesting: u32,
    spelled_parts: u32,
    /// Where a refusal would stand.
    line: Line,
    /// The file and line that the text last named.
    marked: Option<(Value, u32)>,
    refusal: Option<Error>,
}

pub(crate) fn write(job: &mut Job<'_>) -> Result<String> {
    let dialect = match job.target {
        Target::Glsl(version) => Dialect::Glsl(version),
        _ => Dialect::Hlsl,
    };
    let module = &mut job.module;
    let interface = Interface::new(module, &mut Measures::new(module, module));
    let widening = small_numbers::Widening::of(module);
    let layouts = layout::choose(module, &interface, dialect, widening);
    let needs = Needs { dialect, widening, layouts: &layouts };
    let views = views(module, needs)?;
    let (module, no_view) = (&job.module, View::default());
    let entry = &module.entry_points[0];
    let size: usize = module.functions.iter().map(|function| function.len()).sum();
    let read_only = interface.descriptors.iter().filter(|it| it.qualifiers.contains(Qualifiers::READ_ONLY));
    let mut printer = Printer {
        module,
        entry,
        options: job.options,
        dialect,
        needs,
        translated: &mut job.translated,
        out: String::with_capacity((size + module.len()) * BYTES_PER_INSTRUCTION),
        definitions: String::new(),
        helpers: Vec::new(),
        used_helpers: FxHashSet::default(),
        extensions: Vec::new(),
        names: Names::new(dialect),
        global_names: vec![Name::default(); module.len()],
        macros: FxHashMap::default(),
        structs: FxHashMap::default(),
        struct_texts: FxHashMap::default(),
        members: FxHashMap::default(),
        roots: FxHashMap::default(),
        initialized_outputs: Vec::new(),
        read_only: read_only.map(|descriptor| descriptor.variable).collect(),
        calls: hlsl::CallFacts::default(),
        signatures: Default::default(),
        function: module.function(entry.function),
        view: &no_view,
        local_names: Vec::new(),
        indent: 0,
        loop_depth: 0,
        nesting: 0,
        spelled_parts: 0,
        line: Line::NONE,
        marked: None,
        refusal: None,
    };
    let text = printer.shader(&interface, &views);
    printer.refusal.map_or(Ok(text), Err)
}

/// The functions that the entry point reaches, each after those that it calls.
fn views(module: &mut Module, needs: Needs<'_>) -> Result<Vec<(FunctionId, View)>> {
    let callees = Callees::of(module);
    let mut is_seen = vec![false; module.functions.len()];
    let (mut pending, mut views) = (vec![(module.entry_points[0].function, false)], Vec::new());
    while let Some((id, has_callees)) = pending.pop() {
        let function = &mut module.functions[id.index()];
        if has_callees {
            let Ok(view) = View::new(&mut module.globals, function, &callees, &needs) else {
                let refusal = Error::new("this function's control flow is not structured");
                return Err(refusal.at_value(&module.globals, function, function.value));
            };
            views.push((id, view));
        } else if !std::mem::replace(&mut is_seen[id.index()], true) {
            pending.push((id, true));
            let first = pending.len();
            let calls = instructions(function).filter(|&inst| function[inst].op == Op::FunctionCall);
            let called = calls.filter_map(|call| module.globals.as_function(function.values(call)[0]));
            pending.extend(called.map(|callee| (callee, false)));
            pending[first..].reverse();
        }
    }
    Ok(views)
}

impl<'a> Printer<'a> {
    fn shader(&mut self, interface: &Interface, views: &'a [(FunctionId, View)]) -> String {
        let module = self.module;
        self.translated.entry_point_name = "main".into();
        self.define_macros(&interface.specialization_constants);
        if self.dialect.is_hlsl() {
            self.calls = hlsl::CallFacts::of(module, views.iter().map(|it| it.0));
            self.hlsl_interface(interface);
        } else {
            self.glsl_interface(interface);
        }
        self.internal_globals();
        let declarations_end = self.out.len();
        for (id, _) in views {
            let value = module.function(*id).value;
            self.global_names[value.index()] = match (*id == self.entry.function, self.dialect) {
                (true, Dialect::Hlsl) => self.names.global("shader_main", ""),
                (true, Dialect::Glsl(_)) => self.names.verbatim("main"),
                (false, _) => self.names.global(&module.name(value).unwrap_or_default(), "function"),
            };
        }
        for (id, view) in views {
            (self.function, self.view) = (module.function(*id), view);
            self.function_definition(*id);
        }
        if self.dialect.is_hlsl() {
            self.hlsl_entry_point(&interface.stages[0]);
        }
        self.record_names(interface);

        let mut text = String::with_capacity(self.out.capacity() + self.definitions.len());
        if let Dialect::Glsl(version) = self.dialect {
            self.glsl_header(version, &mut text);
        }
        text.push_str(&self.definitions);
        text.push_str(if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" });
        text.push_str(self.out[..declarations_end].trim_end());
        text.push_str(if declarations_end > 0 { "\n" } else { "" });
        self.helpers.iter().for_each(|helper| text.extend(["\n", helper, "\n"]));
        text.push_str(&self.out[declarations_end..]);
        text
    }

    /// The specialization constants in order, so that none waits for another, and the private and shared variables.
    fn internal_globals(&mut self) {
        let module = self.module;
        let class_of =
            |global: Value| module.storage_class(module[global].ty).filter(|_| module[global].op.is_variable());
        let is_declared_here = |global: Value| match module[global].op {
            op if op.is_variable() => !matches!(
                class_of(global),
                Some(StorageClass::Input | StorageClass::Output | StorageClass::UniformConstant)
                    | Some(StorageClass::Uniform | StorageClass::StorageBuffer)
            ),
            _ => module.is_spec_constant(global),
        };
        let mut live = None;
        for global in module.all().filter(|&global| is_declared_here(global)) {
            if !live.get_or_insert_with(|| Live::of(module)).has(global) || !self.global_names[global.index()].is_none()
            {
                continue;
            }
            self.note_line(module.line(global));
            match class_of(global) {
                None => self.define_constant(global),
                Some(class) => self.internal_variable(global, class),
            }
        }
    }

    fn internal_variable(&mut self, variable: Value, class: StorageClass) {
        let module = self.module;
        let (Some(ty), initializer) = (module.pointee(module[variable].ty), module.values(variable).first()) else {
            return self.lacks("untyped pointers");
        };
        match class {
            StorageClass::Private => self.push(self.dialect.choose("", "static ")),
            StorageClass::Workgroup if initializer.is_some() => self.lacks("initializers for shared variables"),
            StorageClass::Workgroup if module.has_decoration(ty, ir::spv::Decoration::Block) => {
                self.lacks("shared blocks")
            }
            StorageClass::Workgroup => self.push(self.dialect.choose("shared ", "groupshared ")),
            _ => self.lacks(format_args!("variables of the kind `{class:?}`")),
        }
        let name = self.name_global(variable, &module.name(variable).unwrap_or_default(), "global");
        self.declarator(ty, name);
        if let Some(&initializer) = initializer.filter(|&&it| !module.is_undef(it)) {
            self.wrapped(" = ", initializer, "");
        }
        self.push(";\n");
    }

    fn name_global(&mut self, global: Value, wanted: &str, fallback: &str) -> Name {
        self.global_names[global.index()] = self.names.global(wanted, fallback);
        self.global_names[global.index()]
    }

    /// Reflection takes the source's name where it finds none here.
    fn record_names(&mut self, interface: &Interface) {
        let stage = &interface.stages[0];
        let variables = stage.inputs.iter().chain(&stage.outputs).map(|it| (it.variable, &it.name));
        for (variable, source_name) in variables.chain(interface.descriptors.iter().map(|it| (it.variable, &it.name))) {
            self.record_name(variable, source_name, self.global_names[variable.index()]);
        }
        for constant in &interface.specialization_constants {
            self.translated.names.insert(constant.constant, format!("SPEC_CONSTANT_{}", constant.id));
        }
    }

    fn record_name(&mut self, global: Value, source_name: &str, name: Name) {
        if !name.is_none() && self.names.get(name) != source_name {
            self.translated.names.insert(global, self.names.get(name).into());
        }
    }

    fn record_member_names(&mut self, structure: Type, members: &[Declaration], names: &[Name]) {
        for ((index, member), &name) in (0..).zip(members).zip(names) {
            if self.names.get(name) != member.name {
                self.translated.member_names.insert((structure, index), self.names.get(name).into());
            }
        }
    }

    fn type_of(&self, value: Value) -> Type {
        self.function.type_of(self.module, value)
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn push_name(&mut self, name: Name) {
        self.out.push_str(self.names.get(name));
    }

    /// The comma before every item of a list but the first.
    fn separate(&mut self, position: usize) {
        if position > 0 {
            self.push(", ");
        }
    }

    fn open(&mut self, needs_parentheses: bool) -> bool {
        if needs_parentheses {
            self.out.push('(');
        }
        needs_parentheses
    }

    fn close(&mut self, is_open: bool) {
        if is_open {
            self.out.push(')');
        }
    }

    /// What `write` writes, as a string of its own.
    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        self.nested(write);
        self.out.split_off(start)
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if self.nesting == MAX_NESTING {
            return self.refuse(format_args!("this nests more than {MAX_NESTING} levels deep"));
        }
        self.nesting += 1;
        write(self);
        self.nesting -= 1;
    }

    /// How many parts a composite has, for text that names each.
    fn count_parts(&mut self, ty: Type) -> u32 {
        let Some(count) = self.module.member_count(ty) else {
            self.lacks("way to use as one value an array whose length can change");
            return 0;
        };
        self.spelled_parts = self.spelled_parts.saturating_add(count);
        if self.spelled_parts > MAX_SPELLED_PARTS {
            self.refuse("this array is too large to be written element by element");
        }
        if self.refusal.is_some() { 0 } else { count }
    }

    fn note_line(&mut self, line: Line) {
        if line != Line::NONE {
            self.line = line;
        }
    }

    #[cold]
    fn refuse(&mut self, why: impl fmt::Display) {
        if self.refusal.is_none() {
            self.refusal = Some(Error::new(why).at(self.module, self.line));
        }
    }

    #[cold]
    fn lacks(&mut self, what: impl fmt::Display) {
        self.refuse(format_args!("it has no {what}"));
    }
}

fn is_aggregate(globals: &Globals, ty: Type) -> bool {
    matches!(globals[ty].op, Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray)
}
