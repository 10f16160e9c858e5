//! Carries `NonSemantic.Shader.DebugInfo.100` through the passes, which never see it and so make the same code.
//!
//! [`detach`] takes the debug instructions out of the functions. It gives each other instruction a [`Line`] that stands
//! for its [`Point`], and notes what each store and load says about a source variable. Lines go wherever their
//! instructions go, and a replaced value resolves to its replacement, so [`attach`] can say the same of the new code.
//! Only a pass that copies code, or makes it unconditional, has to tell the [`Notes`].

mod attach;
mod detach;

use std::collections::HashMap;

pub use attach::attach;
pub(crate) use detach::detach;
use ir::spv::{Op, ShaderDebug};
use ir::{BlockId, Copier, Function, Globals, Line, Location, Type, Value};
use smallvec::SmallVec;

use crate::context::prepend;

/// Facts are in no budget of the passes, so past this many, copied code has scopes and lines only.
const MAX_COPIED_FACTS: usize = 1 << 20;

/// What the debug instructions of a module said.
#[derive(Clone)]
pub struct Notes {
    set: Value,
    void: Type,
    /// The file of every line that stands for a point. The line's number is the point's index.
    marker: Value,
    points: Vec<Point>,
    runs: Vec<Run>,
    copied_facts: usize,
    /// For each function's value, its `DebugFunction` and where that was said.
    definitions: HashMap<Value, (Value, Place)>,
}

/// What a debugger shows for an instruction. A value that is not known is `NONE`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    scope: Value,
    inlined_at: Value,
    /// The operands of `DebugLine`.
    line: Option<[Value; 5]>,
}

impl Place {
    const NOWHERE: Place = Place { scope: Value::NONE, inlined_at: Value::NONE, line: None };
}

/// Where an instruction stood.
#[derive(Clone, Copy)]
struct Point {
    run: usize,
    position: usize,
    place: Place,
    /// Its own `OpLine`.
    line: Line,
}

/// Instructions that ran one after another: a block, or its part up to or after a call.
#[derive(Clone)]
struct Run {
    function: Value,
    /// By position.
    facts: Vec<Fact>,
    /// Whether its instructions now run even where the source would not have run them.
    is_speculated: bool,
}

/// What is known of a source variable from a position in a run on.
#[derive(Clone)]
struct Fact {
    kind: FactKind,
    position: usize,
    place: Place,
    /// The `DebugLocalVariable`, the `DebugExpression`, and the indices of the part that is meant.
    subject: SmallVec<[Value; 4]>,
    /// The variable's memory, if it had any.
    memory: Value,
    value: Value,
    ty: Type,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FactKind {
    /// It lies in `memory`.
    Declared,
    /// It becomes `value`.
    Assigned,
    /// It was `value` already.
    Read,
}

/// Instructions and blocks that a [`Copier`] has just made.
pub(crate) struct Copies<'a> {
    pub copier: &'a Copier,
    pub insts: &'a [Value],
    pub blocks: &'a [BlockId],
    /// The function that they come from and the call that they replace, if they were inlined.
    pub inlined: Option<(&'a Function, Value)>,
}

/// What stands for each run and each `DebugInlinedAt` in one copy.
struct Renewal {
    runs: HashMap<usize, usize>,
    calls: HashMap<Value, Value>,
}

impl Notes {
    fn point(&self, globals: &Globals, line: Line) -> Option<Point> {
        let location = globals.location(line)?;
        if location.file == self.marker { self.points.get(location.line as usize).copied() } else { None }
    }

    fn add_point(&mut self, globals: &mut Globals, point: Point) -> Line {
        self.points.push(point);
        globals.line_at(Location { file: self.marker, line: self.points.len() as u32 - 1, column: 0 })
    }

    fn add_run(&mut self, function: &Function) -> usize {
        self.runs.push(Run { function: function.value, facts: Vec::new(), is_speculated: false });
        self.runs.len() - 1
    }

    /// Which debug instruction a global is, if it is one.
    fn kind_of_global(&self, globals: &Globals, value: Value) -> Option<ShaderDebug> {
        let is_debug = value != Value::NONE && globals[value].op.is_ext_inst() && globals.values(value)[0] == self.set;
        is_debug.then(|| ShaderDebug(globals.literals(value)[0]))
    }

    /// Notes that the instructions of `block` are about to run whether or not it would have.
    pub(crate) fn speculate(&mut self, function: &Function, globals: &Globals, block: BlockId) {
        for &inst in function.insts(block) {
            if let Some(point) = self.point(globals, function.line(inst)) {
                self.runs[point.run].is_speculated = true;
            }
        }
    }

    /// Gives copied code runs of its own, whose facts are about the copied values.
    pub(crate) fn renew(&mut self, function: &mut Function, globals: &mut Globals, copies: &Copies) {
        let mut renewal = Renewal { runs: HashMap::new(), calls: HashMap::new() };
        if let Some((_, call)) = copies.inlined
            && let Some(Point { place, .. }) = self.point(globals, function.line(call))
            && place.scope != Value::NONE
        {
            let line = place.line.map_or_else(|| globals.const_u32(0), |[_, first_line, ..]| first_line);
            renewal.calls.insert(Value::NONE, self.add_call(globals, line, place.scope, place.inlined_at));
        }
        let in_blocks = copies.blocks.iter().flat_map(|&block| function.insts(block));
        for inst in copies.insts.iter().chain(in_blocks).copied().collect::<Vec<_>>() {
            let line = self.renew_line(function.line(inst), function, globals, copies, &mut renewal);
            function.set_line(inst, line);
        }
        for &block in copies.blocks {
            let line = self.renew_line(function.block(block).line, function, globals, copies, &mut renewal);
            function.block_mut(block).line = line;
        }
    }

    fn renew_line(
        &mut self,
        line: Line,
        function: &Function,
        globals: &mut Globals,
        copies: &Copies,
        renewal: &mut Renewal,
    ) -> Line {
        let Some(mut point) = self.point(globals, line) else { return line };
        if !renewal.runs.contains_key(&point.run) {
            let run = self.copy_run(point.run, function, globals, copies, renewal);
            renewal.runs.insert(point.run, run);
        }
        point.run = renewal.runs[&point.run];
        point.place.inlined_at = self.renew_call(point.place.inlined_at, globals, renewal);
        self.add_point(globals, point)
    }

    fn copy_run(
        &mut self,
        original: usize,
        function: &Function,
        globals: &mut Globals,
        copies: &Copies,
        renewal: &mut Renewal,
    ) -> usize {
        let copy_of = |value: Value| match copies.inlined {
            _ if !value.is_local() => value,
            Some((source, _)) => match source.resolve(value) {
                value if value.is_local() => copies.copier.copy_of(value).unwrap_or(Value::NONE),
                global => global,
            },
            None => copies.copier.value(function.resolve(value)),
        };
        self.copied_facts += self.runs[original].facts.len();
        let mut facts =
            if self.copied_facts > MAX_COPIED_FACTS { Vec::new() } else { self.runs[original].facts.clone() };
        for fact in &mut facts {
            fact.value = copy_of(fact.value);
            fact.memory = copy_of(fact.memory);
            fact.place.inlined_at = self.renew_call(fact.place.inlined_at, globals, renewal);
        }
        self.runs.push(Run { function: function.value, facts, is_speculated: self.runs[original].is_speculated });
        self.runs.len() - 1
    }

    /// The chain of calls `innermost`, with the call that was just inlined as its outermost.
    fn renew_call(&self, innermost: Value, globals: &mut Globals, renewal: &mut Renewal) -> Value {
        if renewal.calls.is_empty() {
            return innermost;
        }
        let (mut chain, mut call) = (Vec::new(), innermost);
        while !renewal.calls.contains_key(&call) {
            if self.kind_of_global(globals, call) != Some(ShaderDebug::DebugInlinedAt) {
                return innermost;
            }
            chain.push(call);
            // A call names an earlier one, so the chain ends.
            call = globals.values(call).get(3).copied().filter(|&outer| outer < call).unwrap_or(Value::NONE);
        }
        let mut renewed = renewal.calls[&call];
        for call in chain.into_iter().rev() {
            let (line, scope) = (globals.values(call)[1], globals.values(call)[2]);
            renewed = self.add_call(globals, line, scope, renewed);
            renewal.calls.insert(call, renewed);
        }
        renewed
    }

    fn add_call(&self, globals: &mut Globals, line: Value, scope: Value, outer: Value) -> Value {
        let mut operands = prepend(self.set, &[line, scope]);
        if outer != Value::NONE {
            operands.push(outer);
        }
        globals.add(Op::ExtInst, self.void, &operands, &[ShaderDebug::DebugInlinedAt.0])
    }
}
