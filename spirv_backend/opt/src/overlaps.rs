//! Finds arrays that have outgrown their place.
//!
//! Offsets, strides and locations are numbers, fixed when the shader is compiled. They do not follow an array whose
//! length is a specialization constant.

use std::collections::BTreeSet;

use ir::interface::{Interface, Measures, StageVariable};
use ir::spv::{Decoration, Op};
use ir::{Globals, Module, Type, Value};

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

/// The overlaps in `module` if its globals were `globals`. An array whose length is not known counts as one element.
pub(crate) fn find(module: &Module, globals: &Globals) -> BTreeSet<Overlap> {
    let mut finder = Finder { globals, bytes: vec![None; globals.len()], found: BTreeSet::new() };
    for global in globals.all().filter(|&global| globals[global].op == Op::TypeStruct) {
        finder.bytes(global.as_type(), MAX_DEPTH);
    }
    let mut measures = Measures::new(module, globals);
    for stage in Interface::new(module, &mut measures).stages {
        finder.check_locations(&stage.inputs, &mut measures);
        finder.check_locations(&stage.outputs, &mut measures);
    }
    finder.found
}

struct Finder<'a> {
    globals: &'a Globals,
    /// For each type, once it is known.
    bytes: Vec<Option<u64>>,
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
            Op::TypeInt | Op::TypeFloat => u64::from(globals.literals(ty)[0] / u8::BITS),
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

    /// Compares the variables that start at the same component.
    fn check_locations(&mut self, variables: &[StageVariable], measures: &mut Measures<'_>) {
        let mut placed: Vec<_> = variables.iter().filter_map(|it| Some((it.location?, it))).collect();
        placed.sort_by_key(|(location, it)| (it.component, it.index, *location));
        for &[(location, variable), (next_location, next)] in placed.array_windows() {
            let is_same_lane = (variable.component, variable.index) == (next.component, next.index);
            if is_same_lane && location.saturating_add(measures.locations(variable.ty)) > next_location {
                self.found.insert(Overlap::Location(variable.variable));
            }
        }
    }
}
