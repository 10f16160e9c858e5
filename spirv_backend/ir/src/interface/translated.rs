//! What a translation to another language adds to a module's interface: slots, names, and resources of its own.

use std::fmt;

use rustc_hash::FxHashMap;

use super::SpecializationConstant;
use crate::{Type, Value};

/// The part of a translated interface that the module cannot hold. Passes fill it in, and the writer adds the names.
#[derive(Clone, Debug, Default)]
pub struct Translated {
    /// Of each descriptor's variable, and in MSL of the push constants.
    pub slots: FxHashMap<Value, Slot>,
    /// Of each resource that the source does not declare as it now is.
    pub origins: FxHashMap<Value, Origin>,
    /// What the text calls each global variable, struct or block, and specialization constant.
    pub names: FxHashMap<Value, String>,
    /// What the text calls the members of structs and blocks.
    pub member_names: FxHashMap<(Type, u32), String>,
    /// What the text calls the entry point.
    pub entry_point_name: String,
    /// The specialization constants that the text cannot keep. They are ordinary constants in the module.
    pub fixed_constants: Vec<SpecializationConstant>,
    /// In MSL, the slot that is kept for the sizes of buffers.
    pub sizes_slot: Option<Slot>,
    /// The buffers whose sizes in bytes that slot holds, a `uint` each. It is empty if the text does not read it.
    pub sized_buffers: Vec<Value>,
}

/// Why a translation has a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The sampler half of a combined sampler.
    SplitSampler { texture: Value },
    /// A texture and a sampler that are used together. It has the texture's set and binding.
    CombinedSampler { texture: Value, sampler: Option<Value> },
    /// A uniform buffer in place of the push constants.
    PushConstants,
    /// A uniform buffer in place of built-in variables.
    BuiltIns,
    /// A texture in place of a subpass input.
    SubpassInput,
    /// One element of an array that the language lacks.
    ArrayElement { array: Value, index: u32 },
}

/// Where an application binds a resource. An array takes a run of indices, except in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Slot {
    /// Each kind is numbered apart.
    pub kind: SlotKind,
    /// WGSL's group or HLSL's register space. It is 0 in GLSL and MSL.
    pub space: u32,
    /// The binding, register or index.
    pub index: u32,
}

impl Slot {
    pub fn new(kind: SlotKind, space: u32, index: u32) -> Self {
        Slot { kind, space, index }
    }
}

/// One of an API's ranges of slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SlotKind {
    /// WGSL's `@binding`, for every resource.
    Binding,
    /// HLSL's `b` registers.
    ConstantBufferView,
    /// HLSL's `t` registers.
    ShaderResourceView,
    /// HLSL's `u` registers.
    UnorderedAccessView,
    /// HLSL's `s` registers.
    SamplerState,
    /// MSL's `[[buffer]]`.
    Buffer,
    /// MSL's `[[texture]]`.
    Texture,
    /// MSL's `[[sampler]]`.
    Sampler,
    /// OpenGL's `GL_UNIFORM_BUFFER` bindings.
    UniformBuffer,
    /// OpenGL's `GL_SHADER_STORAGE_BUFFER` bindings.
    StorageBuffer,
    /// OpenGL's texture units.
    TextureUnit,
    /// OpenGL's image units.
    ImageUnit,
}

impl SlotKind {
    /// The letter of an HLSL register.
    pub fn register_letter(self) -> Option<char> {
        match self {
            SlotKind::ConstantBufferView => Some('b'),
            SlotKind::ShaderResourceView => Some('t'),
            SlotKind::UnorderedAccessView => Some('u'),
            SlotKind::SamplerState => Some('s'),
            _ => None,
        }
    }
}

/// For people. An HLSL register prints as it stands inside `register(…)`.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Slot { kind, space, index } = *self;
        match (kind, kind.register_letter()) {
            (_, Some(letter)) if space == 0 => write!(f, "{letter}{index}"),
            (_, Some(letter)) => write!(f, "{letter}{index}, space{space}"),
            (SlotKind::Buffer, _) => write!(f, "buffer {index}"),
            (SlotKind::Texture, _) => write!(f, "texture {index}"),
            (SlotKind::Sampler, _) => write!(f, "sampler {index}"),
            (SlotKind::UniformBuffer, _) => write!(f, "uniform buffer {index}"),
            (SlotKind::StorageBuffer, _) => write!(f, "storage buffer {index}"),
            (SlotKind::TextureUnit, _) => write!(f, "texture unit {index}"),
            (SlotKind::ImageUnit, _) => write!(f, "image unit {index}"),
            _ => write!(f, "group {space}, binding {index}"),
        }
    }
}
