//! The built-in inputs and outputs. Of the rows with one name, the first that is available applies.

use hir::{Client, Precision::*, Stages};
use spv::BuiltIn as B;

use super::row::Meaning::{Block, Color, Hint, Input, Output, WorkgroupSize};
use super::row::{Block as Which, *};
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const VERTEX: Stages = Stages::VERTEX;
const TESS_CONTROL: Stages = Stages::TESS_CONTROL;
const TESS_EVALUATION: Stages = Stages::TESS_EVALUATION;
const TESSELLATION: Stages = Stages::TESSELLATION;
const GEOMETRY: Stages = Stages::GEOMETRY;
const FRAGMENT: Stages = Stages::FRAGMENT;
const TASK: Stages = Stages::TASK;
const MESH: Stages = Stages::MESH;
const DRAWN: Stages = VERTEX.union(TASK).union(MESH);
const LAST_BEFORE_RASTER: Stages = VERTEX.union(TESS_EVALUATION).union(GEOMETRY);
const ON_A_RAY: Stages = Stages::HIT.union(Stages::MISS);
const AT_A_HIT: Stages = Stages::ANY_HIT.union(Stages::CLOSEST_HIT);

variables! {
    ALWAYS.only(VERTEX).client(Client::Vulkan) => {
        gl_VertexIndex = Input(INT, B::VertexIndex);
        gl_InstanceIndex = Input(INT, B::InstanceIndex);
    }
    SINCE_130.or(&[EXT_gpu_shader4]).only(VERTEX).client(Client::OpenGl) => {
        gl_VertexID = Input(INT, B::VertexId);
    }
    since(140, 300).or(&[EXT_gpu_shader4, ARB_draw_instanced]).only(VERTEX).client(Client::OpenGl) => {
        gl_InstanceID = Input(INT, B::InstanceId);
    }
    since(460, NEVER).only(VERTEX) => {
        gl_BaseVertex = Input(INT, B::BaseVertex);
        gl_BaseInstance = Input(INT, B::BaseInstance);
    }
    since(460, NEVER).only(DRAWN) => {
        gl_DrawID = Input(INT, B::DrawIndex);
    }
    needs(&[ARB_shader_draw_parameters]).from(440, NEVER).only(VERTEX) => {
        gl_BaseVertexARB = Input(INT, B::BaseVertex);
        gl_BaseInstanceARB = Input(INT, B::BaseInstance);
    }
    needs(&[ARB_shader_draw_parameters]).from(440, NEVER).only(DRAWN) => {
        gl_DrawIDARB = Input(INT, B::DrawIndex);
    }
    ALWAYS.before(150).only(VERTEX) => {
        gl_Position = Output(VEC4, B::Position);
        gl_PointSize = Output(FLOAT, B::PointSize);
    }
    since(130, NEVER).before(150).only(VERTEX) => {
        gl_ClipDistance = Output(FLOAT.unsized_array(), B::ClipDistance);
    }
    ALWAYS.only(LAST_BEFORE_RASTER) => {
        gl_Position = Block(Which::VERTEX);
        gl_PointSize = Block(Which::VERTEX);
    }
    since(130, NEVER).only(LAST_BEFORE_RASTER) => {
        gl_ClipDistance = Block(Which::VERTEX);
    }
    CULL_DISTANCES.only(LAST_BEFORE_RASTER) => {
        gl_CullDistance = Block(Which::VERTEX);
    }
    ALWAYS.only(TESSELLATION.union(GEOMETRY)) => {
        gl_in = Block(Which::IN);
    }
    ALWAYS.only(TESS_CONTROL) => {
        gl_out = Block(Which::OUT);
        gl_InvocationID = Input(INT, B::InvocationId);
        gl_TessLevelOuter = Output(FLOAT.array(4), B::TessLevelOuter);
        gl_TessLevelInner = Output(FLOAT.array(2), B::TessLevelInner);
    }
    ALWAYS.only(TESSELLATION) => {
        gl_PatchVerticesIn = Input(INT, B::PatchVertices);
        gl_PrimitiveID = Input(INT, B::PrimitiveId);
    }
    ALWAYS.only(TESS_EVALUATION) => {
        gl_TessCoord = Input(VEC3, B::TessCoord);
        gl_TessLevelOuter = Input(FLOAT.array(4), B::TessLevelOuter);
        gl_TessLevelInner = Input(FLOAT.array(2), B::TessLevelInner);
    }
    since(NEVER, 320).only(TESS_CONTROL) => {
        gl_BoundingBox = Hint(VEC4.array(2));
    }
    needs(&[EXT_primitive_bounding_box]).only(TESS_CONTROL) => {
        gl_BoundingBoxEXT = Hint(VEC4.array(2));
    }
    needs(&[OES_primitive_bounding_box]).only(TESS_CONTROL) => {
        gl_BoundingBoxOES = Hint(VEC4.array(2));
    }
    ALWAYS.only(GEOMETRY) => {
        gl_PrimitiveIDIn = Input(INT, B::PrimitiveId);
        gl_PrimitiveID = Output(INT, B::PrimitiveId);
        gl_Layer = Output(INT, B::Layer);
    }
    since(400, 0).or(&[ARB_gpu_shader5, NV_gpu_shader5]).only(GEOMETRY) => {
        gl_InvocationID = Input(INT, B::InvocationId);
    }
    since(410, NEVER).or(&[ARB_viewport_array]).from(0, NEVER).only(GEOMETRY) => {
        gl_ViewportIndex = Output(INT, B::ViewportIndex);
    }
    needs(&[ARB_shader_viewport_layer_array, NV_viewport_array2]).from(410, NEVER).only(VERTEX.union(TESSELLATION)) => {
        gl_Layer = Output(INT, B::Layer);
        gl_ViewportIndex = Output(INT, B::ViewportIndex);
    }
    needs(&[NV_viewport_array2]).from(430, NEVER).only(LAST_BEFORE_RASTER) => {
        gl_ViewportMask = Output(INT.unsized_array(), B::ViewportMaskNV);
    }
    needs(&[NV_stereo_view_rendering]).from(450, NEVER).only(LAST_BEFORE_RASTER) => {
        gl_SecondaryPositionNV = Output(VEC4, B::SecondaryPositionNV);
        gl_SecondaryViewportMaskNV = Output(INT.unsized_array(), B::SecondaryViewportMaskNV);
    }
    needs(&[NVX_multiview_per_view_attributes]).from(450, NEVER).only(LAST_BEFORE_RASTER) => {
        gl_PositionPerViewNV = Output(VEC4.unsized_array(), B::PositionPerViewNV);
        gl_ViewportMaskPerViewNV = Output(INT.unsized_array(), B::ViewportMaskPerViewNV);
    }
    SHADING_RATE.only(VERTEX.union(GEOMETRY)) => {
        gl_PrimitiveShadingRateEXT = Output(INT, B::PrimitiveShadingRateKHR);
    }

    ALWAYS.only(FRAGMENT) => {
        gl_FragCoord = Input(VEC4, B::FragCoord);
        gl_FrontFacing = Input(BOOL, B::FrontFacing);
        gl_PointCoord = Input(VEC2.in_es(Medium), B::PointCoord);
    }
    since(0, 300).only(FRAGMENT) => {
        gl_FragDepth = Output(FLOAT, B::FragDepth);
    }
    ALWAYS.before(420).only(FRAGMENT) => {
        gl_FragColor = Color(VEC4, 0);
        gl_FragData = Color(VEC4.unsized_array(), 0);
    }
    since(130, NEVER).only(FRAGMENT) => {
        gl_ClipDistance = Input(FLOAT.unsized_array(), B::ClipDistance);
    }
    CULL_DISTANCES.only(FRAGMENT) => {
        gl_CullDistance = Input(FLOAT.unsized_array(), B::CullDistance);
    }
    since(450, 310).only(FRAGMENT) => {
        gl_HelperInvocation = Input(BOOL, B::HelperInvocation);
    }
    since(150, 320).or(&[EXT_geometry_shader, OES_geometry_shader, EXT_gpu_shader4]).only(FRAGMENT) => {
        gl_PrimitiveID = Input(INT, B::PrimitiveId);
    }
    since(430, 320).or(&[EXT_geometry_shader, OES_geometry_shader]).only(FRAGMENT) => {
        gl_Layer = Input(INT, B::Layer);
    }
    since(430, NEVER).only(FRAGMENT) => {
        gl_ViewportIndex = Input(INT, B::ViewportIndex);
    }
    since(400, 320).or(&[ARB_sample_shading, OES_sample_variables]).only(FRAGMENT) => {
        gl_SampleID = Input(INT.in_es(Low), B::SampleId);
        gl_SamplePosition = Input(VEC2.in_es(Medium), B::SamplePosition);
        gl_SampleMask = Output(SAMPLE_MASK, B::SampleMask);
    }
    since(400, 320).or(&[ARB_gpu_shader5, NV_gpu_shader5, OES_sample_variables]).from(150, 0).only(FRAGMENT) => {
        gl_SampleMaskIn = Input(SAMPLE_MASK, B::SampleMask);
    }
    needs(&[EXT_frag_depth]).from(NEVER, 0).only(FRAGMENT) => {
        gl_FragDepthEXT = Output(FLOAT, B::FragDepth);
    }
    needs(&[EXT_blend_func_extended]).from(NEVER, 0).only(FRAGMENT) => {
        gl_SecondaryFragColorEXT = Color(VEC4.mediump(), 1);
        gl_SecondaryFragDataEXT = Color(VEC4.mediump().unsized_array(), 1);
    }
    needs(&[ARB_shader_stencil_export]).from(0, NEVER).only(FRAGMENT) => {
        gl_FragStencilRefARB = Output(INT, B::FragStencilRefEXT);
    }
    SHADING_RATE.only(FRAGMENT) => {
        gl_ShadingRateEXT = Input(INT, B::ShadingRateKHR);
    }
    needs(&[EXT_fragment_invocation_density]).from(450, 0).only(FRAGMENT) => {
        gl_FragSizeEXT = Input(IVEC2, B::FragSizeEXT);
        gl_FragInvocationCountEXT = Input(INT, B::FragInvocationCountEXT);
    }
    needs(&[NV_shading_rate_image]).from(450, 320).only(FRAGMENT) => {
        gl_FragmentSizeNV = Input(IVEC2, B::FragmentSizeNV);
        gl_InvocationsPerPixelNV = Input(INT, B::InvocationsPerPixelNV);
    }
    needs(&[NV_conservative_raster_underestimation]).from(430, NEVER).only(FRAGMENT) => {
        gl_FragFullyCoveredNV = Input(BOOL, B::FullyCoveredEXT);
    }
    needs(&[EXT_fragment_shader_barycentric]).from(450, 320).only(FRAGMENT) => {
        gl_BaryCoordEXT = Input(VEC3, B::BaryCoordKHR);
        gl_BaryCoordNoPerspEXT = Input(VEC3, B::BaryCoordNoPerspKHR);
    }
    needs(&[NV_fragment_shader_barycentric]).from(450, 320).only(FRAGMENT) => {
        gl_BaryCoordNV = Input(VEC3, B::BaryCoordKHR);
        gl_BaryCoordNoPerspNV = Input(VEC3, B::BaryCoordNoPerspKHR);
    }
    needs(&[AMD_shader_explicit_vertex_parameter]).from(450, NEVER).only(FRAGMENT) => {
        gl_BaryCoordNoPerspAMD = Input(VEC2, B::BaryCoordNoPerspAMD);
        gl_BaryCoordNoPerspCentroidAMD = Input(VEC2, B::BaryCoordNoPerspCentroidAMD);
        gl_BaryCoordNoPerspSampleAMD = Input(VEC2, B::BaryCoordNoPerspSampleAMD);
        gl_BaryCoordSmoothAMD = Input(VEC2, B::BaryCoordSmoothAMD);
        gl_BaryCoordSmoothCentroidAMD = Input(VEC2, B::BaryCoordSmoothCentroidAMD);
        gl_BaryCoordSmoothSampleAMD = Input(VEC2, B::BaryCoordSmoothSampleAMD);
        gl_BaryCoordPullModelAMD = Input(VEC3, B::BaryCoordPullModelAMD);
    }

    ALWAYS.only(Stages::WORKGROUP) => {
        gl_WorkGroupSize = WorkgroupSize;
        gl_NumWorkGroups = Input(UVEC3, B::NumWorkgroups);
        gl_WorkGroupID = Input(UVEC3, B::WorkgroupId);
        gl_LocalInvocationID = Input(UVEC3, B::LocalInvocationId);
        gl_GlobalInvocationID = Input(UVEC3, B::GlobalInvocationId);
        gl_LocalInvocationIndex = Input(UINT, B::LocalInvocationIndex);
    }
    needs(&[EXT_mesh_shader]).only(MESH) => {
        gl_MeshVerticesEXT = Block(Which::MESH_VERTICES);
        gl_MeshPrimitivesEXT = Block(Which::MESH_PRIMITIVES);
        gl_PrimitivePointIndicesEXT = Output(UINT.unsized_array(), B::PrimitivePointIndicesEXT);
        gl_PrimitiveLineIndicesEXT = Output(UVEC2.unsized_array(), B::PrimitiveLineIndicesEXT);
        gl_PrimitiveTriangleIndicesEXT = Output(UVEC3.unsized_array(), B::PrimitiveTriangleIndicesEXT);
    }
    needs(&[NV_mesh_shader]).only(MESH) => {
        gl_MeshVerticesNV = Block(Which::MESH_VERTICES_NV);
        gl_MeshPrimitivesNV = Block(Which::MESH_PRIMITIVES_NV);
        gl_PrimitiveCountNV = Output(UINT, B::PrimitiveCountNV);
        gl_PrimitiveIndicesNV = Output(UINT.unsized_array(), B::PrimitiveIndicesNV);
    }
    needs(&[NV_mesh_shader]).only(TASK) => {
        gl_TaskCountNV = Output(UINT, B::TaskCountNV);
    }
    needs(&[NV_mesh_shader]).only(TASK.union(MESH)) => {
        gl_MeshViewCountNV = Input(UINT, B::MeshViewCountNV);
        gl_MeshViewIndicesNV = Input(UINT.array(4), B::MeshViewIndicesNV);
    }

    needs(&[KHR_shader_subgroup_basic]) => {
        gl_SubgroupSize = Input(UINT.mediump(), B::SubgroupSize);
        gl_SubgroupInvocationID = Input(UINT.mediump(), B::SubgroupLocalInvocationId);
    }
    needs(&[KHR_shader_subgroup_basic]).only(Stages::WORKGROUP) => {
        gl_NumSubgroups = Input(UINT, B::NumSubgroups);
        gl_SubgroupID = Input(UINT, B::SubgroupId);
    }
    needs(&[KHR_shader_subgroup_ballot]) => {
        gl_SubgroupEqMask = Input(UVEC4, B::SubgroupEqMask);
        gl_SubgroupGeMask = Input(UVEC4, B::SubgroupGeMask);
        gl_SubgroupGtMask = Input(UVEC4, B::SubgroupGtMask);
        gl_SubgroupLeMask = Input(UVEC4, B::SubgroupLeMask);
        gl_SubgroupLtMask = Input(UVEC4, B::SubgroupLtMask);
    }
    needs(&[ARB_shader_ballot]).from(450, NEVER) => {
        gl_SubGroupSizeARB = Input(UINT, B::SubgroupSize);
        gl_SubGroupInvocationARB = Input(UINT, B::SubgroupLocalInvocationId);
        gl_SubGroupEqMaskARB = Input(UINT64, B::SubgroupEqMask);
        gl_SubGroupGeMaskARB = Input(UINT64, B::SubgroupGeMask);
        gl_SubGroupGtMaskARB = Input(UINT64, B::SubgroupGtMask);
        gl_SubGroupLeMaskARB = Input(UINT64, B::SubgroupLeMask);
        gl_SubGroupLtMaskARB = Input(UINT64, B::SubgroupLtMask);
    }
    needs(&[AMD_gcn_shader]).from(440, NEVER) => {
        gl_SIMDGroupSizeAMD = Input(INT, B::SubgroupSize);
    }
    needs(&[NV_shader_sm_builtins]) => {
        gl_WarpsPerSMNV = Input(UINT, B::WarpsPerSMNV);
        gl_SMCountNV = Input(UINT, B::SMCountNV);
        gl_WarpIDNV = Input(UINT, B::WarpIDNV);
        gl_SMIDNV = Input(UINT, B::SMIDNV);
    }
    needs(&[ARM_shader_core_builtins]) => {
        gl_CoreCountARM = Input(UINT, B::CoreCountARM);
        gl_CoreIDARM = Input(UINT, B::CoreIDARM);
        gl_CoreMaxIDARM = Input(UINT, B::CoreMaxIDARM);
        gl_WarpIDARM = Input(UINT, B::WarpIDARM);
        gl_WarpMaxIDARM = Input(UINT, B::WarpMaxIDARM);
    }
    needs(&[EXT_device_group]) => {
        gl_DeviceIndex = Input(INT, B::DeviceIndex);
    }
    needs(&[EXT_multiview]).only(Stages::VERTEX_PROCESSING.union(FRAGMENT).union(MESH)) => {
        gl_ViewIndex = Input(INT, B::ViewIndex);
    }
    needs(&[OVR_multiview, OVR_multiview2]).from(330, 0).only(VERTEX.union(FRAGMENT)) => {
        gl_ViewID_OVR = Input(UINT, B::ViewIndex);
    }
    needs(&[QCOM_tile_shading]).from(460, 0).only(FRAGMENT.union(Stages::COMPUTE)) => {
        gl_TileOffsetQCOM = Input(UVEC2, B::TileOffsetQCOM);
        gl_TileDimensionQCOM = Input(UVEC3, B::TileDimensionQCOM);
        gl_TileApronSizeQCOM = Input(UVEC2, B::TileApronSizeQCOM);
    }

    ray_tracing(&[EXT_ray_tracing]).only(Stages::RAY_TRACING) => {
        gl_LaunchIDEXT = Input(UVEC3, B::LaunchIdKHR);
        gl_LaunchSizeEXT = Input(UVEC3, B::LaunchSizeKHR);
    }
    ray_tracing(&[EXT_ray_tracing]).only(ON_A_RAY) => {
        gl_WorldRayOriginEXT = Input(VEC3, B::WorldRayOriginKHR);
        gl_WorldRayDirectionEXT = Input(VEC3, B::WorldRayDirectionKHR);
        gl_RayTminEXT = Input(FLOAT, B::RayTminKHR);
        gl_RayTmaxEXT = Input(FLOAT, B::RayTmaxKHR);
        gl_IncomingRayFlagsEXT = Input(UINT, B::IncomingRayFlagsKHR);
    }
    ray_tracing(&[EXT_ray_tracing]).only(Stages::HIT) => {
        gl_InstanceCustomIndexEXT = Input(INT, B::InstanceCustomIndexKHR);
        gl_ObjectToWorldEXT = Input(MAT4X3, B::ObjectToWorldKHR);
        gl_WorldToObjectEXT = Input(MAT4X3, B::WorldToObjectKHR);
        gl_ObjectRayOriginEXT = Input(VEC3, B::ObjectRayOriginKHR);
        gl_ObjectRayDirectionEXT = Input(VEC3, B::ObjectRayDirectionKHR);
        gl_ObjectToWorld3x4EXT = Input(MAT3X4, B::ObjectToWorldKHR);
        gl_WorldToObject3x4EXT = Input(MAT3X4, B::WorldToObjectKHR);
        gl_GeometryIndexEXT = Input(INT, B::RayGeometryIndexKHR);
    }
    ray_tracing(&[EXT_ray_tracing]).only(AT_A_HIT) => {
        gl_HitTEXT = Input(FLOAT, B::RayTmaxKHR);
        gl_HitKindEXT = Input(UINT, B::HitKindKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(Stages::RAY_TRACING) => {
        gl_LaunchIDNV = Input(UVEC3, B::LaunchIdKHR);
        gl_LaunchSizeNV = Input(UVEC3, B::LaunchSizeKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(ON_A_RAY) => {
        gl_WorldRayOriginNV = Input(VEC3, B::WorldRayOriginKHR);
        gl_WorldRayDirectionNV = Input(VEC3, B::WorldRayDirectionKHR);
        gl_RayTminNV = Input(FLOAT, B::RayTminKHR);
        gl_RayTmaxNV = Input(FLOAT, B::RayTmaxKHR);
        gl_IncomingRayFlagsNV = Input(UINT, B::IncomingRayFlagsKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(Stages::HIT) => {
        gl_InstanceCustomIndexNV = Input(INT, B::InstanceCustomIndexKHR);
        gl_ObjectRayOriginNV = Input(VEC3, B::ObjectRayOriginKHR);
        gl_ObjectRayDirectionNV = Input(VEC3, B::ObjectRayDirectionKHR);
        gl_ObjectToWorldNV = Input(MAT4X3, B::ObjectToWorldKHR);
        gl_WorldToObjectNV = Input(MAT4X3, B::WorldToObjectKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(AT_A_HIT) => {
        gl_HitTNV = Input(FLOAT, B::RayTmaxKHR);
        gl_HitKindNV = Input(UINT, B::HitKindKHR);
    }
    ray_tracing(&[EXT_ray_tracing, NV_ray_tracing]).only(Stages::HIT) => {
        gl_PrimitiveID = Input(INT, B::PrimitiveId);
        gl_InstanceID = Input(INT, B::InstanceId);
    }
    ray_tracing(&[EXT_ray_cull_mask]).only(ON_A_RAY) => {
        gl_CullMaskEXT = Input(UINT, B::CullMaskKHR);
    }
    ray_tracing(&[NV_ray_tracing_motion_blur]).only(ON_A_RAY) => {
        gl_CurrentRayTimeNV = Input(FLOAT, B::CurrentRayTimeNV);
    }
    ray_tracing(&[EXT_ray_tracing_position_fetch]).only(AT_A_HIT) => {
        gl_HitTriangleVertexPositionsEXT = Input(VEC3.array(3), B::HitTriangleVertexPositionsKHR);
    }
    ray_tracing(&[NV_cluster_acceleration_structure]).only(AT_A_HIT) => {
        gl_ClusterIDNV = Input(INT, B::ClusterIDNV);
    }
    ray_tracing(&[NV_displacement_micromap]).only(AT_A_HIT) => {
        gl_HitMicroTriangleVertexPositionsNV = Input(VEC3.array(3), B::HitMicroTriangleVertexPositionsNV);
        gl_HitMicroTriangleVertexBarycentricsNV = Input(VEC2.array(3), B::HitMicroTriangleVertexBarycentricsNV);
    }
    ray_tracing(&[NV_displacement_micromap]) => {
        gl_HitKindFrontFacingMicroTriangleNV = Input(UINT, B::HitKindFrontFacingMicroTriangleNV);
        gl_HitKindBackFacingMicroTriangleNV = Input(UINT, B::HitKindBackFacingMicroTriangleNV);
    }
    ray_tracing(&[NV_linear_swept_spheres]).only(AT_A_HIT) => {
        gl_HitIsSphereNV = Input(BOOL, B::HitIsSphereNV);
        gl_HitIsLSSNV = Input(BOOL, B::HitIsLSSNV);
        gl_HitSpherePositionNV = Input(VEC3, B::HitSpherePositionNV);
        gl_HitSphereRadiusNV = Input(FLOAT, B::HitSphereRadiusNV);
        gl_HitLSSPositionsNV = Input(VEC3.array(2), B::HitLSSPositionsNV);
        gl_HitLSSRadiiNV = Input(FLOAT.array(2), B::HitLSSRadiiNV);
    }
}
