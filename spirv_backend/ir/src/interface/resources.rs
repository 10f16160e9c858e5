//! Descriptors and push constants, and what part each global plays.

use std::fmt;

use spv::{Decoration, ImageFormat, Op, StorageClass};

use super::{Declaration, Dim, Dimension, ImageClass, Measures, Qualifiers};
use crate::{Globals, Type, Value};

/// What a global is to the world outside the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    /// A buffer, image, sampler or the like that the application binds.
    Resource,
    /// An image that is bound like a resource, and whose mere presence matters to the render pass.
    TileAttachment,
    PushConstants,
    SpecializationConstant,
    /// A variable that other shaders reach in another way, such as a ray's payload.
    Shared,
    /// A private or workgroup variable, or a global that is no variable.
    Internal,
}

impl Role {
    #[inline(always)]
    pub fn of(globals: &Globals, global: Value) -> Role {
        match globals[global].op {
            op if op.is_variable() => Role::of_variable(globals, global),
            op if op.is_spec_constant() && globals.has_decoration(global, Decoration::SpecId) => {
                Role::SpecializationConstant
            }
            _ => Role::Internal,
        }
    }

    #[inline]
    fn of_variable(globals: &Globals, global: Value) -> Role {
        match StorageClass(globals.literals(global)[0]) {
            StorageClass::Input => Role::Input,
            StorageClass::Output => Role::Output,
            StorageClass::PushConstant => Role::PushConstants,
            StorageClass::Private | StorageClass::Workgroup => Role::Internal,
            StorageClass::UniformConstant
            | StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::AtomicCounter => Role::Resource,
            StorageClass::TileAttachmentQCOM => Role::TileAttachment,
            _ => Role::Shared,
        }
    }
}

/// A resource that is bound through a descriptor set.
#[derive(Clone, Debug)]
pub struct Descriptor {
    pub variable: Value,
    /// The variable's name, or the block's if the variable has none.
    pub name: String,
    pub set: u32,
    pub binding: u32,
    pub descriptor_type: DescriptorType,
    /// With the array of descriptors, if there is one.
    pub ty: Type,
    /// The dimensions of that array.
    pub array: Vec<Dimension>,
    /// The type of one descriptor.
    pub element: Type,
    pub image_format: Option<ImageFormat>,
    pub input_attachment_index: Option<u32>,
    /// For a buffer, also those that all its members have.
    pub qualifiers: Qualifiers,
    /// The indices of the entry points whose code names it.
    pub used_by: Vec<usize>,
}

impl Descriptor {
    /// `None` for a variable that has no binding, such as a loose uniform of OpenGL.
    pub fn of(measures: &Measures<'_>, variable: Value, used_by: Vec<usize>) -> Option<Descriptor> {
        let globals = measures.globals;
        let declaration = Declaration::of_variable(globals, variable)?;
        let (array, element) = measures.dimensions(declaration.ty);
        let class = StorageClass(globals.literals(variable)[0]);
        let mut qualifiers = declaration.qualifiers;
        if globals[element].op == Op::TypeStruct {
            qualifiers |= Qualifiers::of_all_members(globals, element) - Qualifiers::ROW_MAJOR;
        }
        Some(Descriptor {
            variable,
            set: declaration.set.unwrap_or(0),
            binding: declaration.binding?,
            descriptor_type: DescriptorType::of(globals, class, element)?,
            ty: declaration.ty,
            array,
            element,
            image_format: globals.image_format(element),
            input_attachment_index: declaration.input_attachment_index,
            qualifiers,
            used_by,
            name: variable_or_block_name(globals, declaration),
        })
    }

    /// The number of descriptors, or `None` for an array whose length is known only at run time.
    pub fn count(&self) -> Option<u64> {
        self.array.iter().try_fold(1u64, |count, dimension| Some(count.saturating_mul(dimension.length.value?)))
    }
}

/// A block of push constants.
#[derive(Clone, Debug)]
pub struct PushConstants {
    pub variable: Value,
    /// The variable's name, or the block's if the variable has none.
    pub name: String,
    pub ty: Type,
    /// The indices of the entry points whose code names it.
    pub used_by: Vec<usize>,
}

impl PushConstants {
    pub fn of(globals: &Globals, variable: Value, used_by: Vec<usize>) -> Option<PushConstants> {
        let declaration = Declaration::of_variable(globals, variable)?;
        Some(PushConstants {
            variable,
            ty: declaration.ty,
            name: variable_or_block_name(globals, declaration),
            used_by,
        })
    }
}

fn variable_or_block_name(globals: &Globals, variable: Declaration) -> String {
    let element = globals.innermost_element(variable.ty);
    if variable.name.is_empty() && globals[element].op == Op::TypeStruct {
        return globals.name(element).unwrap_or_default();
    }
    variable.name
}

/// The kind of a descriptor. The values are Vulkan's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "SCREAMING_SNAKE_CASE"))]
#[non_exhaustive]
pub enum DescriptorType {
    /// `sampler`
    Sampler = 0,
    /// `sampler2D` and its kin.
    CombinedImageSampler = 1,
    /// `texture2D` and its kin.
    SampledImage = 2,
    /// `image2D` and its kin.
    StorageImage = 3,
    /// `samplerBuffer` or `textureBuffer`
    UniformTexelBuffer = 4,
    /// `imageBuffer`
    StorageTexelBuffer = 5,
    /// A `uniform` block, which an application may also bind with a dynamic offset.
    UniformBuffer = 6,
    /// A `buffer` block, which an application may also bind with a dynamic offset.
    StorageBuffer = 7,
    /// `subpassInput`
    InputAttachment = 10,
    /// `accelerationStructureEXT`
    AccelerationStructure = 1_000_150_000,
    /// `tensorARM`
    Tensor = 1_000_460_000,
}

impl DescriptorType {
    /// Vulkan's table "Shader Resource and Descriptor Type Correspondence".
    pub fn of(globals: &Globals, class: StorageClass, element: Type) -> Option<DescriptorType> {
        Some(match (class, globals[element].op) {
            (StorageClass::StorageBuffer, _) => DescriptorType::StorageBuffer,
            (StorageClass::Uniform, _) if globals.has_decoration(element, Decoration::BufferBlock) => {
                DescriptorType::StorageBuffer
            }
            (StorageClass::Uniform, _) => DescriptorType::UniformBuffer,
            (_, Op::TypeSampler) => DescriptorType::Sampler,
            (_, Op::TypeAccelerationStructureKHR) => DescriptorType::AccelerationStructure,
            (_, Op::TypeTensorARM) => DescriptorType::Tensor,
            _ => {
                let image = globals.image(element)?;
                match (image.class, image.dim) {
                    (ImageClass::Subpass, _) => DescriptorType::InputAttachment,
                    (ImageClass::Storage, Dim::Buffer) => DescriptorType::StorageTexelBuffer,
                    (_, Dim::Buffer) => DescriptorType::UniformTexelBuffer,
                    (ImageClass::Storage | ImageClass::Attachment, _) => DescriptorType::StorageImage,
                    (ImageClass::Combined, _) => DescriptorType::CombinedImageSampler,
                    (ImageClass::Texture, _) => DescriptorType::SampledImage,
                }
            }
        })
    }
}

impl fmt::Display for DescriptorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            DescriptorType::Sampler => "sampler",
            DescriptorType::CombinedImageSampler => "combined image sampler",
            DescriptorType::SampledImage => "sampled image",
            DescriptorType::StorageImage => "storage image",
            DescriptorType::UniformTexelBuffer => "uniform texel buffer",
            DescriptorType::StorageTexelBuffer => "storage texel buffer",
            DescriptorType::UniformBuffer => "uniform buffer",
            DescriptorType::StorageBuffer => "storage buffer",
            DescriptorType::InputAttachment => "input attachment",
            DescriptorType::AccelerationStructure => "acceleration structure",
            DescriptorType::Tensor => "tensor",
        })
    }
}
