//! Finds arrays that have outgrown their place.
//!
//! Offsets, strides and locations are numbers, fixed when the shader is compiled. They do not follow an array whose
//! length is a specialization constant.

use std::collections::BTreeSet;

use ir::spv::{Decoration, ExecutionModel, Op, StorageClass};
use ir::{EntryPoint, Globals, Type, Value};

/// Types that are nested more deeply count as empty, which bounds the recursion.
const MAX_DEPTH: u32 = 512;

/// Something that runs into what follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overlap {
    /// A struct, and the index of its member.
    Member(Value, u32),
    /// The elements of an array type.
    Element(Value),
    /// An input or output variable.
    Location(Value),
}

impl Overlap {
    pub fn describe(self, globals: &Globals) -> String {
        let named = |global, kind: &str| match globals.name(global) {
            Some(name) if !name.is_empty() => format!("`{name}`"),
            _ => kind.into(),
        };
        match self {
            Overlap::Member(ty, index) => format!("member {index} of {} overlaps the next", named(ty, "a block")),
            Overlap::Element(ty) => {
                let element = named(globals.values(ty)[0], "an element");
                format!("{element} is larger than the stride of its array")
            }
            Overlap::Location(variable) => {
                format!("{} overlaps the location of another", named(variable, "an input or output"))
            }
        }
    }
}

/// An array whose length is not an ordinary constant counts as one element.
pub(crate) fn find(globals: &Globals, entry_points: &[EntryPoint]) -> BTreeSet<Overlap> {
    let unknown = vec![None; globals.len()];
    let mut finder = Finder { globals, bytes: unknown.clone(), locations: unknown, found: BTreeSet::new() };
    for global in globals.all().filter(|&global| globals[global].op == Op::TypeStruct) {
        finder.bytes(global.as_type(), MAX_DEPTH);
    }
    // With several entry points, two variables at one location need not meet.
    if let [entry] = entry_points {
        finder.check_locations(entry.model, StorageClass::Input);
        finder.check_locations(entry.model, StorageClass::Output);
    }
    finder.found
}

struct Finder<'a> {
    globals: &'a Globals,
    /// For each type, once it is known.
    bytes: Vec<Option<u64>>,
    locations: Vec<Option<u64>>,
    found: BTreeSet<Overlap>,
}

impl Finder<'_> {
    fn length(&self, array: Type) -> u64 {
        self.globals.member_count(array).unwrap_or(1).into()
    }

    /// How far a value of `ty` reaches at least.
    fn bytes(&mut self, ty: Type, depth: u32) -> u64 {
        if let Some(known) = self.bytes[ty.value().index()] {
            return known;
        }
        let globals = self.globals;
        let bytes = match globals[ty].op {
            _ if depth == 0 => 0,
            Op::TypeStruct => self.struct_bytes(ty, depth - 1),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeVector | Op::TypeMatrix => {
                let element = self.bytes(globals.values(ty)[0].as_type(), depth - 1);
                let stride = globals.decoration_word(ty, Decoration::ArrayStride).map_or(element, u64::from);
                if element > stride {
                    self.found.insert(Overlap::Element(ty.value()));
                }
                self.length(ty).saturating_sub(1).saturating_mul(stride).saturating_add(element)
            }
            Op::TypeInt | Op::TypeFloat => u64::from(globals.literals(ty)[0] / 8),
            _ => 1,
        };
        self.bytes[ty.value().index()] = Some(bytes);
        bytes
    }

    fn struct_bytes(&mut self, ty: Type, depth: u32) -> u64 {
        let globals = self.globals;
        let offsets = globals.annotations(ty).filter(|it| it.decoration == Some(Decoration::Offset));
        let mut members: Vec<(u32, u32)> =
            offsets.filter_map(|it| Some((*it.arguments.words().first()?, it.member?))).collect();
        members.sort_unstable();
        let mut end = 0;
        for (position, &(offset, index)) in members.iter().enumerate() {
            let Some(member) = globals.member_type(ty, index) else { continue };
            end = self.bytes(member, depth).saturating_add(offset.into());
            if members.get(position + 1).is_some_and(|&(next, _)| end > next.into()) {
                self.found.insert(Overlap::Member(ty.value(), index));
            }
        }
        end
    }

    /// How many locations a value of `ty` takes.
    fn locations(&mut self, ty: Type, depth: u32) -> u64 {
        if let Some(known) = self.locations[ty.value().index()] {
            return known;
        }
        let (globals, length) = (self.globals, self.length(ty));
        let mut of_part = |part: &Value| self.locations(part.as_type(), depth - 1);
        let count = match globals[ty].op {
            _ if depth == 0 => 0,
            Op::TypeStruct => globals.values(ty).iter().map(of_part).fold(0, u64::saturating_add),
            Op::TypeArray | Op::TypeMatrix => of_part(&globals.values(ty)[0]).saturating_mul(length),
            Op::TypeVector if length > 2 && globals.width(globals.scalar_type(ty)) == Some(64) => 2,
            _ => 1,
        };
        self.locations[ty.value().index()] = Some(count);
        count
    }

    /// Compares the variables of `class` that start at the same component.
    fn check_locations(&mut self, model: ExecutionModel, class: StorageClass) {
        let globals = self.globals;
        let mut places = Vec::new();
        for variable in globals.all().filter(|&it| globals[it].op == Op::Variable && globals.literals(it) == [class.0])
        {
            let word = |decoration| globals.decoration_word(variable, decoration);
            let mut ty = globals.pointee(globals[variable].ty);
            if is_per_vertex(globals, variable, model, class) {
                ty = ty.and_then(|array| globals.element_type(array));
            }
            if let (Some(location), Some(ty)) = (word(Decoration::Location), ty) {
                let lane = [Decoration::Component, Decoration::Index].map(|it| word(it).unwrap_or(0));
                places.push((lane, u64::from(location), variable, ty));
            }
        }
        places.sort_unstable_by_key(|&(lane, location, variable, _)| (lane, location, variable));
        for (&(lane, location, variable, ty), &(next_lane, next, ..)) in places.iter().zip(places.iter().skip(1)) {
            if lane == next_lane && location.saturating_add(self.locations(ty, MAX_DEPTH)) > next {
                self.found.insert(Overlap::Location(variable));
            }
        }
    }
}

/// Whether the outermost array of `variable` counts vertices or primitives, which share its locations.
fn is_per_vertex(globals: &Globals, variable: Value, model: ExecutionModel, class: StorageClass) -> bool {
    let has =
        |decoration| crate::facts::annotations_within(globals, variable).any(|it| it.decoration == Some(decoration));
    match (model, class) {
        (ExecutionModel::TessellationControl, _) | (ExecutionModel::TessellationEvaluation, StorageClass::Input) => {
            !has(Decoration::Patch)
        }
        (ExecutionModel::Geometry, StorageClass::Input) => true,
        (ExecutionModel::MeshEXT | ExecutionModel::MeshNV, StorageClass::Output) => true,
        _ => has(Decoration::PerVertexKHR),
    }
}
