//! Builds a `naga::Module` from the [`View`] of each function, and has naga print it as WGSL or MSL.
//!
//! A [`Unit`] holds what the module declares, and a [`Body`] one function while it is built. Whatever the language
//! lacks is refused here, where its line is known, so naga's validator only supplies the types that its writers need.
//!
//! For MSL the module is valid naga IR. For WGSL only the expressions that have a name are in an `Emit` statement: the
//! writer prints any other where it is used, which the view has shown to be right, and not as a `let` for each load.

mod atomics;
mod barriers;
mod body;
mod composites;
mod constant_rules;
mod constants;
mod control_flow;
mod expressions;
mod images;
mod instructions;
mod math;
mod matrices;
mod narrow;
mod nesting;
mod places;
mod print;
mod resources;
mod stage;
mod stored;
mod subgroups;
mod textures;
mod types;
mod uniformity;
mod usage;
mod words;

use std::fmt::Display;

use ir::interface::{Interface, Measures, Translated};
use ir::view::{Callees, Syntax, View};
use ir::{Function, Globals, Line, Module, Value};
use naga::{Handle, ShaderStage, Span};
use rustc_hash::FxHashMap;

use crate::job::Job;
use crate::{Error, Result, Target};
use body::Body;

type Expr = Handle<naga::Expression>;
type Ty = Handle<naga::Type>;

/// The module that is being built.
struct Unit<'a> {
    ir: &'a Module,
    target: Target,
    stage: ShaderStage,
    usage: usage::Usage,
    out: naga::Module,
    types: types::Types,
    constants: constants::Constants,
    variables: FxHashMap<Value, resources::Variable>,
    io: stage::Io,
    functions: FxHashMap<Value, Handle<naga::Function>>,
    barriers: barriers::Barriers,
    /// The line of each [`Span`].
    lines: Vec<Line>,
    needs: Needs,
}

/// What the text needs that naga does not see for itself.
#[derive(Default)]
struct Needs {
    derivatives: bool,
    subgroups: bool,
    point_size: bool,
    zeroed_workgroup: bool,
    largest_float: bool,
    /// The id of the override that each of the workgroup's sizes is, if any.
    size_overrides: [Option<u32>; 3],
    /// How deep the statements nest.
    depth: usize,
}

/// Any instruction may put statements before the one that uses it, and may name its operands.
struct Anywhere;

impl Syntax for Anywhere {
    fn needs_statement(&self, _: &Globals, _: &Function, _: Value) -> bool {
        false
    }

    fn repeats_operands(&self, _: &Globals, _: &Function, _: Value) -> bool {
        false
    }
}

/// What the language lacks may stand only in code that never runs, or that folds. Inlining also lets WGSL see that
/// more is uniform. So a shader is optimised before it is refused.
pub(crate) fn write(job: &mut Job<'_>) -> Result<String> {
    let refusal = match write_as_it_is(job) {
        Ok(text) => return Ok(text),
        Err(refusal) => refusal,
    };
    let options =
        opt::Options { keep_debug_info: true, preserve_bindings: true, preserve_inputs: true, ..Default::default() };
    if opt::optimize(&mut job.module, &options).is_err() {
        return Err(refusal);
    }
    write_as_it_is(job).map_err(|last| if last.place().is_some() { last } else { refusal })
}

fn write_as_it_is(job: &mut Job<'_>) -> Result<String> {
    crate::lower::computed_constants::compute(job)?;
    let Some(entry) = job.module.entry_points.first() else { return Err(Error::new("the module has no entry point")) };
    let stage = stage::stage_of(entry)?;
    let entry = entry.function;
    let order = usage::callees_first(&mut job.module, entry)?;
    let callees = Callees::of(&job.module);
    let mut views = Vec::with_capacity(order.len());
    for id in &order {
        composites::shorten_splats(&job.module.globals, &mut job.module.functions[id.index()]);
        let view = View::new(&mut job.module.globals, &mut job.module.functions[id.index()], &callees, &Anywhere);
        views.push(view.map_err(|_| Error::new("the control flow is not structured"))?);
    }

    let module = &job.module;
    let interface = Interface::new(module, &mut Measures::new(module, module));
    let mut unit = Unit::new(module, job.target, stage, usage::Usage::of(module, &order));
    unit.declare(&interface, &job.translated)?;
    for (&id, view) in order.iter().zip(&views) {
        let function = module.function(id);
        let built = Body::new(&mut unit, id, view).build(id == entry);
        let built = built.map_err(|error| error.at_value(module, function, function.value))?;
        if id == entry {
            unit.add_entry_point(&interface.stages[0], built)?;
        } else {
            let handle = unit.out.functions.append(built, Span::UNDEFINED);
            unit.functions.insert(function.value, handle);
        }
    }
    uniformity::check(&mut unit)?;
    print::print(&unit, job.options, &mut job.translated)
}

impl<'a> Unit<'a> {
    fn new(ir: &'a Module, target: Target, stage: ShaderStage, usage: usage::Usage) -> Self {
        Unit {
            ir,
            target,
            stage,
            usage,
            out: Default::default(),
            types: Default::default(),
            constants: Default::default(),
            variables: Default::default(),
            io: Default::default(),
            functions: Default::default(),
            barriers: Default::default(),
            lines: Vec::new(),
            needs: Needs::default(),
        }
    }

    fn declare(&mut self, interface: &Interface, translated: &Translated) -> Result {
        self.declare_overrides(interface)?;
        self.declare_resources(interface, translated)?;
        self.declare_stage_variables(&interface.stages[0])?;
        self.declare_internal_variables()
    }

    fn is_msl(&self) -> bool {
        self.target == Target::Msl
    }

    /// Gives an error the line of a global.
    fn at<T>(&self, global: Value, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.ir, self.ir.line(global)))
    }

    /// A refusal of something that the language does not have.
    #[cold]
    fn lacks<T>(&self, what: impl Display) -> Result<T> {
        Err(Error::new(match self.target {
            Target::Msl => format!("the MSL of shaderc-rs has no {what}"),
            _ => format!("it has no {what}"),
        }))
    }

    /// Refuses more of something than WGSL allows.
    fn at_most(&self, count: usize, limit: usize, what: &str) -> Result {
        if count <= limit || self.is_msl() { Ok(()) } else { self.lacks(format_args!("room for over {limit} {what}")) }
    }

    /// Refuses something that only wgpu adds to WGSL, if the text is for browsers.
    fn beyond_browsers(&self, what: impl Display) -> Result {
        match self.target {
            Target::WebGpu => {
                Err(Error::new(format_args!("browsers have no {what}; --emit=wgsl is for wgpu, which does")))
            }
            _ => Ok(()),
        }
    }
}
