//! Pointers, loads and stores.

use std::rc::Rc;

use ir::interface::{Numeric, ScalarType};
use ir::spv::{Capability, Op, StorageClass};
use ir::{Flags, Function, Type, Value};

use super::features::Feature;
use super::layout::Spelling;
use super::names::Name;
use super::operations::{ANY, POSTFIX, Precedence};
use super::templates::integer_like;
use super::{COMPONENTS, Printer, is_aggregate, push_number};

/// One index into a composite.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Fixed(u32),
    Dynamic(Value),
}

#[derive(Clone)]
pub(super) enum Root {
    /// A block, which is not a struct in the text. Without a name of its own, its members are global names.
    Block(Rc<[Name]>),
    /// A buffer that is read as [words](super::words).
    Raw,
    /// An array over vertices, whose length GLSL does not state.
    Vertices,
    /// One of GLSL's variables: the array over vertices that holds it, and its sign if the module has the other.
    BuiltIn { vertices: Option<&'static str>, is_signed: Option<bool> },
}

pub(super) struct Place {
    pub root: Value,
    pub steps: Vec<Step>,
    pub ty: Type,
    is_non_uniform: bool,
    is_stored: bool,
}

/// What a store stores: the part of a value, or of what it points to, that some steps lead to.
#[derive(Clone, Copy)]
pub(super) struct Source {
    value: Value,
    is_pointer: bool,
    /// How many steps of the target lead to the whole of it.
    depth: usize,
}

fn is_chain(op: Op) -> bool {
    matches!(op, Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject)
}

pub(super) fn root_of(function: &Function, mut pointer: Value) -> Value {
    while pointer.is_local() && is_chain(function[pointer].op) {
        pointer = function.values(pointer)[0];
    }
    pointer
}

impl Printer<'_> {
    pub(super) fn step(&self, index: Value) -> Step {
        match self.module.scalar_bits(index) {
            Some(bits) => Step::Fixed(bits.try_into().unwrap_or(u32::MAX)),
            None => Step::Dynamic(index),
        }
    }

    pub(super) fn place(&mut self, pointer: Value) -> Place {
        let (module, function) = (self.module, self.function);
        let ty = self.type_of(pointer);
        let mut place = Place {
            root: pointer,
            steps: Vec::new(),
            ty: module.pointee(ty).unwrap_or(ty),
            is_non_uniform: false,
            is_stored: false,
        };
        while place.root.is_local() && is_chain(function[place.root].op) {
            let operands = function.values(place.root);
            let is_marked = |value: &Value| value.is_local() && function[*value].flags.contains(Flags::NON_UNIFORM);
            place.is_non_uniform |= is_marked(&place.root) || operands.iter().any(is_marked);
            place.steps.extend(operands[1..].iter().rev().map(|&index| self.step(index)));
            place.root = operands[0];
        }
        place.steps.reverse();
        let is_variable = matches!(function.inst(module, place.root).op, Op::Variable | Op::FunctionParameter);
        if !is_variable || module.storage_class(ty) == Some(StorageClass::PhysicalStorageBuffer) {
            self.lacks("pointers or buffer references");
            place.steps.clear();
        }
        place
    }

    pub(super) fn root(&self, place: &Place) -> Option<&Root> {
        if place.root.is_global() { self.roots.get(&place.root) } else { None }
    }

    pub(super) fn pointer(&mut self, pointer: Value) {
        let place = self.place(pointer);
        if matches!(self.root(&place), Some(Root::Raw)) {
            self.lacks("such operation on a member of this buffer");
        }
        self.write_place(&place);
    }

    pub(super) fn part_type(&self, ty: Type, step: Step) -> Type {
        let index = if let Step::Fixed(index) = step { index } else { 0 };
        self.module.member_type(ty, index).unwrap_or(ty)
    }

    /// A constant index that is out of range is an error in text, even where it never runs.
    pub(super) fn steps(&mut self, mut ty: Type, steps: impl IntoIterator<Item = Step>) {
        for step in steps {
            match (step, self.module[ty].op) {
                (Step::Fixed(index), Op::TypeStruct) => self.member(ty, index),
                (Step::Fixed(index), op) => {
                    let is_in_range = index < self.module.member_count(ty).unwrap_or(i32::MAX as u32);
                    let index = if is_in_range { index } else { 0 };
                    if op == Op::TypeVector {
                        self.out.extend(['.', COMPONENTS[index as usize % COMPONENTS.len()]]);
                    } else {
                        self.push("[");
                        push_number(&mut self.out, index.into());
                        self.push("]");
                    }
                }
                (Step::Dynamic(index), _) => {
                    self.push("[");
                    self.index(index);
                    self.push("]");
                }
            }
            ty = self.part_type(ty, step);
        }
    }

    /// Writes the variable and, in an array of resources, which one it is. Gives that one's type and the other steps.
    pub(super) fn resource<'p>(&mut self, place: &'p Place) -> (Type, &'p [Step]) {
        let module = self.module;
        let pointer = self.type_of(place.root);
        let (mut ty, mut steps) = (module.pointee(pointer).unwrap_or(pointer), &place.steps[..]);
        let class = module.storage_class(pointer);
        self.name(place.root);
        if !matches!(class, Some(StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer)) {
            return (ty, steps);
        }
        while let ([step, rest @ ..], true) = (steps, module.is_array(ty)) {
            match *step {
                // Only some instruction on the way to the resource has to carry the mark.
                Step::Dynamic(index)
                    if self.dialect.is_hlsl() && module.has_capability(Capability::ShaderNonUniform) =>
                {
                    self.wrapped("[NonUniformResourceIndex(", index, ")]");
                }
                Step::Dynamic(_) if place.is_non_uniform => self.lacks("`nonuniformEXT`"),
                Step::Dynamic(index) if index.is_local() => {
                    self.need(Feature::ResourceIndexing);
                    let is_texture = module
                        .image(module.innermost_element(ty))
                        .is_some_and(|it| it.class != ir::interface::ImageClass::Storage);
                    let is_uniform_block = matches!(self.needs.layouts.get(&place.root), Some(Spelling::Vectors))
                        || module.has_decoration(module.innermost_element(ty), ir::spv::Decoration::Block)
                            && class == Some(StorageClass::Uniform);
                    if self.dialect.is_es() && !is_texture && !is_uniform_block {
                        self.lacks("arrays of images or storage buffers with an index that is not constant");
                    }
                    self.steps(ty, [*step]);
                }
                _ => self.steps(ty, [*step]),
            }
            (ty, steps) = (self.part_type(ty, *step), rest);
        }
        (ty, steps)
    }

    pub(super) fn write_place(&mut self, place: &Place) {
        let variable = self.type_of(place.root);
        let held = self.module.pointee(variable).unwrap_or(variable);
        if self.dialect.is_es()
            && self.entry.model == ir::spv::ExecutionModel::Fragment
            && self.module.storage_class(variable) == Some(StorageClass::Output)
            && matches!(place.steps[..], [Step::Dynamic(_), ..])
        {
            self.lacks("fragment outputs with an index that is not constant");
        }
        let (ty, steps) = match (self.root(place).cloned(), &place.steps[..]) {
            (Some(Root::BuiltIn { vertices: Some(array), .. }), [vertex, rest @ ..]) => {
                self.push(array);
                self.vertex_index(place, held, *vertex);
                self.push(".");
                self.name(place.root);
                (self.part_type(held, *vertex), rest)
            }
            (Some(Root::Vertices), [vertex, rest @ ..]) => {
                self.name(place.root);
                self.vertex_index(place, held, *vertex);
                (self.part_type(held, *vertex), rest)
            }
            (Some(Root::Block(members)), steps) => {
                let is_named = !self.global_names[place.root.index()].is_none();
                let (block, steps) = if is_named { self.resource(place) } else { (held, steps) };
                let [step @ Step::Fixed(index), rest @ ..] = steps else { return self.lacks("blocks as values") };
                self.push(if is_named { "." } else { "" });
                self.push_name(members.get(*index as usize).copied().unwrap_or_default());
                (self.part_type(block, *step), rest)
            }
            _ => self.resource(place),
        };
        self.steps(ty, steps.iter().copied());
    }

    /// A control shader can only write its own vertex, and GLSL wants that said in just this way.
    fn vertex_index(&mut self, place: &Place, array: Type, vertex: Step) {
        if place.is_stored { self.push("[gl_InvocationID]") } else { self.steps(array, [vertex]) }
    }

    /// Whether the text has no name for the whole of a place, but has for its parts.
    fn is_in_parts(&self, place: &Place) -> bool {
        let module = self.module;
        match self.root(place) {
            None => false,
            Some(Root::Raw) => is_aggregate(module, place.ty) || module[place.ty].op == Op::TypeMatrix,
            Some(Root::BuiltIn { .. } | Root::Vertices) => is_aggregate(module, place.ty),
            Some(Root::Block(_)) => {
                let held = module.pointee(module[place.root].ty).map(|ty| module.innermost_element(ty));
                held == Some(module.innermost_element(place.ty))
            }
        }
    }

    fn with_part(&mut self, place: &mut Place, index: u32, write: impl FnOnce(&mut Self, &mut Place)) {
        let whole = place.ty;
        place.ty = self.part_type(whole, Step::Fixed(index));
        place.steps.push(Step::Fixed(index));
        self.nested(|printer| write(printer, place));
        place.steps.pop();
        place.ty = whole;
    }

    pub(super) fn load(&mut self, pointer: Value) {
        let mut place = self.place(pointer);
        self.load_place(&mut place);
    }

    fn load_place(&mut self, place: &mut Place) {
        if self.is_in_parts(place) {
            return self
                .construct_all(place.ty, &mut |printer, index| printer.with_part(place, index, Self::load_place));
        }
        match self.root(place) {
            Some(Root::Raw) => self.load_words(place),
            Some(Root::BuiltIn { is_signed: Some(_), .. }) => {
                self.type_name(place.ty);
                self.push("(");
                self.write_place(place);
                self.push(")");
            }
            _ => self.write_place(place),
        }
    }

    /// Whether a store through `pointer` is one assignment.
    pub(super) fn is_one_store(&self, pointer: Value) -> bool {
        let is_scalar =
            self.module.pointee(self.type_of(pointer)).is_some_and(|ty| self.module.width(ty) == Some(u32::BITS));
        is_scalar || !matches!(self.roots.get(&root_of(self.function, pointer)), Some(Root::Raw))
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        let mut place = self.place(pointer);
        if matches!(self.root(&place), None | Some(Root::Block(_))) && !self.is_in_parts(&place) {
            self.write_place(&place);
            return self.assigned(value, |printer, operand| printer.is_content_of(operand, pointer));
        }
        let source = Source { value, is_pointer: false, depth: place.steps.len() };
        self.store_place(&mut place, source);
    }

    pub(super) fn copy_memory(&mut self, target: Value, source: Value) {
        let mut place = self.place(target);
        let source = Source { value: source, is_pointer: true, depth: place.steps.len() };
        self.store_place(&mut place, source);
    }

    fn store_place(&mut self, place: &mut Place, source: Source) {
        place.is_stored = true;
        if self.is_in_parts(place) || (source.is_pointer && is_aggregate(self.module, place.ty)) {
            for index in 0..self.count_parts(place.ty) {
                if index > 0 {
                    self.next_statement();
                }
                self.with_part(place, index, |printer, part| printer.store_place(part, source));
            }
            return;
        }
        let is_signed = match self.root(place) {
            Some(Root::Raw) => return self.store_words(place, source),
            Some(&Root::BuiltIn { is_signed, .. }) => is_signed,
            _ => None,
        };
        self.write_place(place);
        self.push(" = ");
        if let Some(is_signed) = is_signed {
            self.numeric(Numeric { scalar: integer_like(ScalarType::U32, is_signed), ..self.shape(place.ty) });
        }
        let is_open = self.open(is_signed.is_some());
        self.source(place, source, ANY);
        self.close(is_open);
    }

    /// The part of `source` that belongs in `target`.
    pub(super) fn source(&mut self, target: &Place, source: Source, least: Precedence) {
        let path = &target.steps[source.depth..];
        if source.is_pointer {
            let mut place = self.place(source.value);
            place.steps.extend(path);
            place.ty = target.ty;
            return self.load_place(&mut place);
        }
        self.value(source.value, if path.is_empty() { least } else { POSTFIX });
        self.steps(self.type_of(source.value), path.iter().copied());
    }

    pub(super) fn array_length(&mut self, ty: Type, block: Value, member: u32) {
        let mut place = self.place(block);
        self.type_name(ty);
        self.push("(");
        self.with_part(&mut place, member, |printer, array| {
            if matches!(printer.root(array), Some(Root::Raw)) {
                return printer.length_in_words(array);
            }
            printer.write_place(array);
            printer.push(".length()");
        });
        self.push(")");
    }
}
