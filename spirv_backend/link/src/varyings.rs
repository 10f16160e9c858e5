//! The varyings on one side of a boundary, and which of them belong together.

use std::ops::Range;

use ir::interface::{Measures, Numeric, Qualifiers, Role, ScalarType, StageVariable};
use ir::spv::{Decoration, ExecutionModel, Op, StorageClass};
use ir::{Flags, Module, Type, Value};

use crate::uses::{self, Uses};

pub const LANES_IN_LOCATION: u32 = 4;

/// Far above any device's limits. Each varying is compared with each, so a larger interface is left alone.
const MAX_VARYINGS: usize = 256;

/// The decorations that only say where a varying is and how it is interpolated. Any other, such as `Sample`,
/// `PerVertexKHR`, `Invariant` or the `Offset` of transform feedback, means something even if nothing reads the value.
const PLAIN_DECORATIONS: [Decoration; 9] = [
    Decoration::Location,
    Decoration::Component,
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Patch,
    Decoration::PerPrimitiveEXT,
    Decoration::RelaxedPrecision,
    Decoration::Block,
];

/// A producer's outputs or a consumer's inputs, as the module was when they were listed.
pub struct Side {
    role: Role,
    pub model: ExecutionModel,
    pub varyings: Vec<Varying>,
}

pub struct Varying {
    pub variable: Value,
    /// The variable, or each member of its block.
    pub parts: Vec<StageVariable>,
    /// What each part takes, counted in lanes from the start of location 0.
    pub places: Vec<Range<u64>>,
    /// Whether it has only [`PLAIN_DECORATIONS`].
    pub is_plain: bool,
    /// If it is one scalar or vector of 32-bit lanes.
    pub shape: Option<Numeric>,
    pub uses: Uses,
}

/// An output and an input of one scalar or vector, which nothing else overlaps. The output may be the longer.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub output: &'a Varying,
    pub input: &'a Varying,
    pub scalar: ScalarType,
    pub output_lanes: u32,
    pub input_lanes: u32,
}

/// Equal for pairs whose lanes reach the consumer in the same way.
pub type Treatment = (ScalarType, [(Qualifiers, bool); 2]);

impl Side {
    /// `None` if specialization can change what a varying takes, or if other modules or debug instructions name one.
    pub fn of(module: &mut Module, role: Role) -> Option<Side> {
        let is_exported = |function: &ir::Function| module[function.value].flags.contains(Flags::PINNED);
        let describes_variable = |global: Value| {
            module[global].op.is_ext_inst()
                && module[global].is_kept()
                && module.values(global).iter().any(|&operand| Role::of(module, operand) == role)
        };
        if module.functions.iter().any(is_exported) || module.all().any(describes_variable) {
            return None;
        }
        let mut side = Side { role, model: module.entry_points[0].model, varyings: Vec::new() };
        side.refresh(module);
        let mut parts = side.varyings.iter().flat_map(|varying| &varying.parts);
        let is_known = parts.clone().count() <= MAX_VARYINGS
            && parts.all(|part| part.location.is_some() && has_fixed_size(module, part.ty));
        is_known.then_some(side)
    }

    pub fn refresh(&mut self, module: &mut Module) {
        let is_candidate = |&global: &Value| {
            module[global].op.is_variable() && Role::of(module, global) == self.role && !is_built_in(module, global)
        };
        let variables: Vec<_> = module.all().filter(is_candidate).collect();
        let uses = uses::find(module, &variables);
        let mut measures = Measures::new(module, module);
        self.varyings.clear();
        self.varyings.reserve(variables.len());
        for (variable, uses) in variables.into_iter().zip(uses) {
            let mut parts = Vec::with_capacity(1);
            if uses.has_any() || module[variable].is_kept() {
                StageVariable::list(&mut measures, self.model, variable, uses.has_any(), &mut parts);
            }
            if parts.iter().any(|part| part.built_in.is_none()) {
                self.varyings.push(Varying::new(module, &mut measures, parts, uses));
            }
        }
        self.varyings.sort_by_key(|varying| varying.places[0].start);
    }

    /// Whether these are inputs that can be changed lane by lane: the others are arrays over vertices.
    pub fn has_lanes(&self) -> bool {
        self.model == ExecutionModel::Fragment
    }

    pub fn overlapping<'a>(&'a self, other: &Varying) -> impl Iterator<Item = &'a Varying> {
        self.varyings.iter().filter(|varying| varying.overlaps(other))
    }
}

impl Varying {
    fn new(module: &Module, measures: &mut Measures<'_>, parts: Vec<StageVariable>, uses: Uses) -> Self {
        let variable = parts[0].variable;
        let is_plain = |global: Value| {
            module.annotations(global).all(|it| it.decoration.is_none_or(|it| PLAIN_DECORATIONS.contains(&it)))
        };
        let contents = module.pointee(module[variable].ty).map(|ty| module.innermost_element(ty));
        let is_single = parts[0].member.is_none() && !parts[0].arrayed;
        Varying {
            variable,
            places: parts.iter().map(|part| place(measures, part)).collect(),
            is_plain: is_plain(variable) && contents.is_some_and(|ty| is_plain(ty.value())),
            shape: word_vector(module, parts[0].ty).filter(|_| is_single),
            parts,
            uses,
        }
    }

    pub fn overlaps(&self, other: &Varying) -> bool {
        self.places
            .iter()
            .any(|ours| other.places.iter().any(|theirs| ours.start < theirs.end && theirs.start < ours.end))
    }

    /// Whether an input must get its value.
    pub fn is_needed(&self) -> bool {
        self.parts[0].used || !self.is_plain
    }
}

fn word_vector(globals: &ir::Globals, ty: Type) -> Option<Numeric> {
    let is_word = |scalar| matches!(scalar, ScalarType::F32 | ScalarType::I32 | ScalarType::U32);
    globals.numeric(ty).filter(|shape| shape.columns == 1 && shape.rows <= LANES_IN_LOCATION && is_word(shape.scalar))
}

/// Anything but a scalar or vector of words counts as taking its locations whole.
fn place(measures: &mut Measures<'_>, part: &StageVariable) -> Range<u64> {
    let start = u64::from(part.location.unwrap_or(0)) * u64::from(LANES_IN_LOCATION);
    match word_vector(measures.globals, part.ty) {
        Some(shape) => {
            let start = start + u64::from(part.component);
            start..start + u64::from(shape.rows)
        }
        None => start..start + u64::from(measures.locations(part.ty)) * u64::from(LANES_IN_LOCATION),
    }
}

fn has_fixed_size(module: &Module, ty: Type) -> bool {
    if module.numeric(ty).is_some() {
        return true;
    }
    let (mut pending, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match (module[ty].op, module.values(ty)) {
            (Op::TypeArray, &[element, length]) if module.is_constant(length) => pending.push(element.as_type()),
            (Op::TypeStruct, members) if seen.insert(ty) => pending.extend(members.iter().map(|it| it.as_type())),
            (Op::TypeStruct, _) => {}
            _ if module.numeric(ty).is_some() => {}
            _ => return false,
        }
    }
    true
}

/// The one varying on the other side that a plain one meets, if that is plain too and meets no other.
pub fn partner<'a>(input: &Varying, inputs: &Side, outputs: &'a Side) -> Option<&'a Varying> {
    let mut candidates = outputs.overlapping(input);
    let (Some(output), None) = (candidates.next(), candidates.next()) else { return None };
    let is_alone = inputs.overlapping(output).count() == 1 && outputs.overlapping(output).count() == 1;
    (is_alone && input.is_plain && output.is_plain).then_some(output)
}

pub fn pairs<'a>(outputs: &'a Side, inputs: &'a Side) -> Vec<Pair<'a>> {
    let pair = |input: &'a Varying| {
        let output = partner(input, inputs, outputs)?;
        let (written, read) = (output.shape?, input.shape?);
        let fits = output.places[0].start == input.places[0].start
            && written.scalar == read.scalar
            && written.rows >= read.rows;
        fits.then_some(Pair { output, input, scalar: read.scalar, output_lanes: written.rows, input_lanes: read.rows })
    };
    inputs.varyings.iter().filter_map(pair).collect()
}

impl Pair<'_> {
    pub fn treatment(&self) -> Treatment {
        let of = |varying: &Varying| (varying.parts[0].qualifiers, varying.parts[0].is_relaxed_precision);
        (self.scalar, [of(self.output), of(self.input)])
    }
}

/// Declares a varying of the same storage class as `like`, with no decoration.
pub fn declare(module: &mut Module, like: Value, ty: Type) -> Value {
    let class = StorageClass(module.literals(like)[0]);
    let variable = module.variable(class, ty, None);
    module[variable].flags = module[like].flags;
    module.entry_points[0].interface.push(variable);
    variable
}

/// Replaces a varying by one of another type, with the same name and decorations.
pub fn redeclare(module: &mut Module, old: Value, ty: Type) -> Value {
    let new = declare(module, old, ty);
    module.duplicate_annotations(old, new);
    retire(module, old);
    new
}

/// Takes a varying out of the interface. It is written for as long as code names it.
pub fn retire(module: &mut Module, variable: Value) {
    module[variable].flags.remove(Flags::KEEP);
    module.entry_points[0].interface.retain(|&listed| listed != variable);
}

pub fn set_place(module: &mut Module, variable: Value, location: u32, component: u32) {
    module.retain_annotations(variable, |it| {
        !matches!(it.decoration, Some(Decoration::Location | Decoration::Component))
    });
    module.decorate(variable, Decoration::Location, &[location]);
    if component != 0 {
        module.decorate(variable, Decoration::Component, &[component]);
    }
}

/// If one member of a block is a built-in, all are.
fn is_built_in(module: &Module, variable: Value) -> bool {
    let held = module.pointee(module[variable].ty).map(|ty| module.innermost_element(ty));
    module.has_decoration(variable, Decoration::BuiltIn)
        || held.is_some_and(|ty| module.member_decoration(ty, 0, Decoration::BuiltIn).is_some())
}
