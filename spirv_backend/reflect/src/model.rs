//! The interface of a module as plain data, which outlives the module. A name is empty where the module has none.

use ir::interface::{BaseType, Count, DescriptorType, Dimension, Qualifiers, ScalarType, Slot};

/// Declares plain data that serialises under the `serde` feature.
macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[non_exhaustive]
        $item
    )*};
}

data! {
    /// The interface of a module.
    pub struct Reflection {
        /// Such as `1.3`.
        pub spirv_version: String,
        /// In the module's order.
        pub entry_points: Vec<EntryPoint>,
        /// By set and binding. Several may share one binding.
        pub descriptors: Vec<Descriptor>,
        /// An entry point uses one at most.
        pub push_constants: Vec<PushConstants>,
        /// By id. Several may share one id.
        pub specialization_constants: Vec<SpecializationConstant>,
        /// The blocks and structs that [`Type::structure`] indexes.
        pub structs: Vec<Struct>,
        /// In MSL, the buffer that the text reads the lengths of unsized arrays from.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub buffer_sizes: Option<BufferSizes>,
        /// For a shader in one of OpenGL's dialects, the loose uniforms that are now in `gl_DefaultUniformBlock`.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        pub uniforms: Vec<Uniform>,
        /// For such a shader, what a subroutine uniform can be set to.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
        pub subroutines: Vec<Subroutine>,
    }

    /// A scalar, vector or matrix in the default uniform block, or an array of them.
    pub struct Uniform {
        /// As `glGetUniformLocation` takes it, such as `lamps[1].color`.
        pub name: String,
        /// Its type, with at most one array dimension.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The index of the block in [`Reflection::descriptors`].
        pub descriptor: usize,
        /// Bytes from the start of the block.
        pub offset: u64,
        /// The bytes from one column of a matrix to the next.
        pub matrix_stride: Option<u32>,
        /// The scalars of its initializer as text, column by column. Without one there are none, and OpenGL has zeros.
        pub initial: Vec<String>,
    }

    /// A function that a subroutine uniform can select.
    pub struct Subroutine {
        /// The function's name.
        pub name: String,
        /// The `uint` that selects it.
        pub index: u32,
    }

    /// One shader of the module.
    pub struct EntryPoint {
        /// The name that a pipeline selects it by.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// Such as `Vertex` or `GLCompute`.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::enumerant"))]
        pub stage: spirv::ExecutionModel,
        /// For a compute, task or mesh shader.
        pub workgroup_size: Option<[Count; 3]>,
        /// By location, then the built-ins. A block is listed member by member.
        pub inputs: Vec<StageVariable>,
        /// In the same order.
        pub outputs: Vec<StageVariable>,
    }

    /// An input or output.
    pub struct StageVariable {
        /// `Block.member` for a member of a block.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// A built-in has none.
        pub location: Option<u32>,
        /// The first component within the location.
        pub component: u32,
        /// The index of a dual-source blending output.
        pub index: u32,
        /// Which built-in it is.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::optional_enumerant"))]
        pub built_in: Option<spirv::BuiltIn>,
        /// Without the array over vertices or primitives.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// Whether there is one for each vertex or primitive.
        pub arrayed: bool,
        /// Such as `flat`, `centroid` and `patch`.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::qualifiers"))]
        pub qualifiers: Qualifiers,
        /// Whether the entry point's code names the variable.
        pub used: bool,
    }

    /// A resource that is bound through a descriptor set.
    pub struct Descriptor {
        /// The variable's name, or the block's if the variable has none.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// Where a translation binds it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub slot: Option<Slot>,
        /// Why a translation has it, unless the source declares it as it is.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub origin: Option<Origin>,
        /// The descriptor set.
        pub set: u32,
        /// The binding within the set.
        pub binding: u32,
        /// Its `VkDescriptorType`.
        pub descriptor_type: DescriptorType,
        /// The number of descriptors, or `None` for an array whose length is known only at run time.
        pub count: Option<u64>,
        /// With the array of descriptors, if there is one.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The format of a storage image that declares one.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::optional_enumerant"))]
        pub image_format: Option<spirv::ImageFormat>,
        /// For an input attachment.
        pub input_attachment_index: Option<u32>,
        /// Such as `readonly` and `coherent`; for a buffer, those that all its members have.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::qualifiers"))]
        pub qualifiers: Qualifiers,
        /// The indices of the entry points whose code names it.
        pub used_by: Vec<usize>,
    }

    /// Why a translation has a descriptor, and so what to bind there.
    #[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
    pub enum Origin {
        /// The sampler of a combined sampler.
        SplitSampler {
            /// The combined sampler, which is now a texture.
            texture: SourceBinding,
        },
        /// A texture with the sampler that it is used with.
        CombinedSampler {
            /// The texture.
            texture: SourceBinding,
            /// `None` if the texture is only fetched from or measured.
            sampler: Option<SourceBinding>,
        },
        /// A uniform buffer that holds the push constants, at their offsets.
        PushConstants,
        /// A uniform buffer that holds the parameters of the draw or the dispatch.
        BuiltIns,
        /// A texture that holds a subpass input's attachment.
        SubpassInput,
        /// One element of an array of textures, images or samplers.
        ArrayElement {
            /// The array. That of a combined sampler's samplers is `NAME_sampler`.
            array: SourceBinding,
            /// Which element it is.
            index: u32,
        },
    }

    /// A resource as the source declares it.
    pub struct SourceBinding {
        /// The variable's name.
        pub name: String,
        /// The descriptor set.
        pub set: u32,
        /// The binding within the set.
        pub binding: u32,
    }

    /// A buffer of sizes in bytes, a `uint` each.
    pub struct BufferSizes {
        /// Where it is bound.
        pub slot: Slot,
        /// For each size, the index of its buffer in [`Reflection::descriptors`]; `None` for one that is not read.
        pub descriptors: Vec<Option<usize>>,
    }

    /// A block of push constants.
    pub struct PushConstants {
        /// The variable's name, or the block's if the variable has none.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// Where a translation binds it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub slot: Option<Slot>,
        /// The block.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The start of its `VkPushConstantRange`: the offset of the first member.
        pub offset: u64,
        /// The bytes from there to the end of the last member, rounded up to a multiple of 4.
        pub size: u64,
        /// The indices of the entry points whose code names it.
        pub used_by: Vec<usize>,
    }

    /// A constant that a pipeline can set.
    pub struct SpecializationConstant {
        /// Its `constant_id`.
        pub id: u32,
        /// Its name in the source.
        pub name: String,
        /// Its type.
        #[cfg_attr(feature = "serde", serde(rename = "type", serialize_with = "crate::json::text"))]
        pub ty: ScalarType,
        /// The bytes that a `VkSpecializationMapEntry` gives it.
        pub size: u32,
        /// The default as text, such as `true`, `-3` or `0.5`.
        pub default: String,
        /// The bits of the default.
        pub default_bits: u64,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// Whether a translation has it at its default for good.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
        pub fixed: bool,
    }

    /// A type, as GLSL would declare it.
    pub struct Type {
        /// Without array dimensions: `vec4`, `sampler2DShadow`, or the name of a struct.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::text"))]
        pub name: BaseType,
        /// Outermost first.
        pub array: Vec<Dimension>,
        /// For a struct, block or buffer reference: the index in [`Reflection::structs`].
        #[cfg_attr(feature = "serde", serde(rename = "struct"))]
        pub structure: Option<usize>,
        /// Whether the value is the 8-byte address of what is named.
        pub is_reference: bool,
    }

    /// A struct or block.
    #[derive(Default)]
    pub struct Struct {
        /// The type's name.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// The end of its last member, if it has a layout. An array of run-time length counts as empty.
        pub size: Option<u64>,
        /// The same with the padding after that member: the stride of an array of the struct.
        pub padded_size: Option<u64>,
        /// In the order of their declaration.
        pub members: Vec<Member>,
        /// Equal for structs with the same types in the same places, whatever their names.
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(crate) shape: u64,
    }

    /// A member of a struct or block.
    pub struct Member {
        /// Its name in the source.
        pub name: String,
        /// What the text of a translation calls it.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub text_name: Option<String>,
        /// Its type.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// Bytes from the start of the struct, if that has a layout.
        pub offset: Option<u32>,
        /// The bytes that it spans, with the padding that strides put after each element.
        pub size: Option<u64>,
        /// The bytes from one column of a matrix to the next, or from one row if it is `row_major`.
        pub matrix_stride: Option<u32>,
        /// Such as `row_major` and `readonly`.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::qualifiers"))]
        pub qualifiers: Qualifiers,
        /// Whether the source declares a `bool` for each `uint` that it holds. Only GLSL input can tell.
        pub declared_bool: bool,
    }
}
