//! What an application sees of a module: its stages' variables, its resources and its specialization constants.
//!
//! An [`Interface`] lists what the written module would hold, with the handles and names that the module has now. It
//! is a snapshot: a pass that changes a declaration asks for a new one.

mod declaration;
mod live;
mod resources;
mod stages;
mod translated;
mod types;

pub use const_eval::{Dim, Image, ImageClass, Numeric, ScalarType};
pub use declaration::{Declaration, Qualifiers};
pub use live::Live;
pub use resources::{Descriptor, DescriptorType, PushConstants, Role};
pub use stages::{Stage, StageVariable, is_arrayed};
pub use translated::{Origin, Slot, SlotKind, Translated};
pub use types::{BaseType, Count, Dimension, Measures};

use std::cell::LazyCell;

use spv::Decoration;

use crate::{Globals, Module, Type, Value};

#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// One for each entry point, in the module's order.
    pub stages: Vec<Stage>,
    /// By set and binding. Several may share one binding.
    pub descriptors: Vec<Descriptor>,
    /// An entry point uses one at most.
    pub push_constants: Vec<PushConstants>,
    /// By id. Several may share one id.
    pub specialization_constants: Vec<SpecializationConstant>,
}

/// A scalar that a pipeline can set.
#[derive(Clone, Debug)]
pub struct SpecializationConstant {
    pub constant: Value,
    pub id: u32,
    pub name: String,
    pub ty: ScalarType,
    pub default_bits: u64,
}

/// What the source declared and SPIR-V cannot say. It is never written, and a module that was read has none.
#[derive(Clone, Debug, Default)]
pub struct SourceFacts {
    /// The members of structs in buffers that hold a `bool` in each `uint`.
    pub bool_members: Vec<(Type, u32)>,
    /// The alignment of each struct that has a layout.
    pub alignments: Vec<(Type, u32)>,
    /// Whether `NoContraction` only stands for `invariant`, as nothing is `precise`.
    pub is_only_invariant: bool,
    /// Present if the source was written for OpenGL. Its clip space is then the target's already.
    pub opengl: Option<OpenGlFacts>,
}

/// What a shader that was written for OpenGL says, and SPIR-V cannot.
#[derive(Clone, Debug, Default)]
pub struct OpenGlFacts {
    /// Each loose uniform that has an initializer, with that one's scalars as text.
    pub initializers: Vec<(String, Vec<String>)>,
    /// Each subroutine's name and index.
    pub subroutines: Vec<(String, u32)>,
}

impl Interface {
    /// `measures` are those of `module`.
    pub fn new(module: &Module, measures: &mut Measures<'_>) -> Interface {
        let uses: Vec<_> = module.entry_points.iter().map(|entry| Live::used_by(module, entry)).collect();
        // Most of an interface is kept or used, which spares the search for all that is live.
        let live = LazyCell::new(|| Live::of(module));
        let is_live =
            |global: Value| module[global].is_kept() || uses.iter().any(|it| it.has(global)) || live.has(global);
        let mut interface = Interface::default();
        for (entry, used) in module.entry_points.iter().zip(&uses) {
            interface.stages.push(stages::describe(module, measures, entry, used, &is_live));
        }
        for global in module.all() {
            let used_by = || (0..uses.len()).filter(|&entry| uses[entry].has(global)).collect();
            match Role::of(module, global) {
                Role::Input | Role::Output | Role::Shared | Role::Internal => {}
                _ if !is_live(global) => {}
                Role::Resource | Role::TileAttachment => {
                    interface.descriptors.extend(Descriptor::of(measures, global, used_by()))
                }
                Role::PushConstants => interface.push_constants.extend(PushConstants::of(module, global, used_by())),
                Role::SpecializationConstant => {
                    interface.specialization_constants.extend(SpecializationConstant::of(module, global));
                }
            }
        }
        interface.descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
        interface.specialization_constants.sort_by_key(|constant| constant.id);
        interface
    }
}

impl SpecializationConstant {
    /// `None` for a global that no pipeline can set.
    pub fn of(globals: &Globals, constant: Value) -> Option<Self> {
        Some(SpecializationConstant {
            constant,
            id: globals.decoration_word(constant, Decoration::SpecId)?,
            name: globals.name(constant).unwrap_or_default(),
            ty: globals.numeric(globals[constant].ty)?.scalar,
            default_bits: globals.default_bits(constant)?,
        })
    }
}
