//! The first versions of SPIR-V that have a feature. Those of opcodes and enumerants are in [`Row::version`](crate::Row::version).

use crate::Version;

pub const MODULE_PROCESSED: Version = Version::V1_1;
/// `OpDecorateId` and `OpExecutionModeId`.
pub const ID_OPERANDS: Version = Version::V1_2;
/// The `StorageBuffer` storage class, without an extension.
pub const STORAGE_BUFFER: Version = Version::V1_3;
/// The `GroupNonUniform` instructions.
pub const SUBGROUPS: Version = Version::V1_3;
/// The `VariablePointers` capability, without an extension.
pub const VARIABLE_POINTERS: Version = Version::V1_3;
/// Blocks in the `Workgroup` storage class.
pub const WORKGROUP_BLOCKS: Version = Version::V1_4;
/// A broadcast from an invocation that is not a constant.
pub const DYNAMIC_BROADCAST: Version = Version::V1_5;
/// `OpDemoteToHelperInvocation` without an extension, and `OpKill` as deprecated.
pub const DEMOTE: Version = Version::V1_6;
pub const COPY_LOGICAL: Version = Version::V1_4;
/// `OpSelect` of any composite, by one condition.
pub const SELECT_OF_COMPOSITES: Version = Version::V1_4;
/// An entry point lists every global variable that it uses, and not only inputs and outputs.
pub const WHOLE_INTERFACE: Version = Version::V1_4;
/// Instruction sets that are not semantic, without an extension.
pub const NON_SEMANTIC_SETS: Version = Version::V1_6;
/// The two targets of an `OpBranchConditional` must differ.
pub const DISTINCT_BRANCH_TARGETS: Version = Version::V1_6;
/// The Vulkan memory model, with its extension.
pub const VULKAN_MEMORY_MODEL: Version = Version::V1_3;
/// `OpUConvert` in an `OpSpecConstantOp`.
pub const SPECIALIZED_UCONVERT: Version = Version::V1_4;
/// The type of a local variable has no offsets or strides.
pub const LOCALS_WITHOUT_LAYOUT: Version = Version::V1_4;
/// The image operands `SignExtend` and `ZeroExtend`.
pub const TEXEL_EXTENSION: Version = Version::V1_4;
/// The capabilities `ShaderLayer` and `ShaderViewportIndex`.
pub const LAYER_AND_VIEWPORT: Version = Version::V1_5;
/// The image operand `Nontemporal`.
pub const NONTEMPORAL_TEXELS: Version = Version::V1_6;
/// A sampled image cannot be a buffer.
pub const NO_SAMPLED_BUFFERS: Version = Version::V1_6;
/// The `WorkgroupSize` built-in is deprecated, for `LocalSizeId`.
pub const NO_WORKGROUP_SIZE_BUILT_IN: Version = Version::V1_6;
/// The `HelperInvocation` built-in can change while the invocation runs.
pub const VOLATILE_HELPER_INVOCATION: Version = Version::V1_6;

/// The first version that can take the extension `name`, if some cannot.
pub fn extension(name: &str) -> Option<Version> {
    match name {
        "SPV_QCOM_cooperative_matrix_conversion" => Some(Version::V1_3),
        "SPV_EXT_mesh_shader"
        | "SPV_EXT_shader_invocation_reorder"
        | "SPV_KHR_opacity_micromap"
        | "SPV_NV_cluster_acceleration_structure"
        | "SPV_NV_linear_swept_spheres"
        | "SPV_NV_shader_invocation_reorder"
        | "SPV_QCOM_image_processing"
        | "SPV_QCOM_image_processing2" => Some(Version::V1_4),
        _ => None,
    }
}
