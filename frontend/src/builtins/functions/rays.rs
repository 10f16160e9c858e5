//! The functions of ray-tracing pipelines, ray queries and hit objects.

use hir::{Opaque, ScalarType::*, Stages};
use spv::Op;

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const SCENE: Parameter = plain(Pattern::Opaque(Opaque::AccelerationStructure));
const QUERY: Parameter = pointer(plain(Pattern::Opaque(Opaque::RayQuery)));
const HIT: Parameter = pointer(plain(Pattern::Opaque(Opaque::HitObjectExt)));
const HIT_NV: Parameter = pointer(plain(Pattern::Opaque(Opaque::HitObjectNv)));
const WHICH: Parameter = literal(plain(Pattern::Committed));
const PAYLOAD: Parameter = location(Exchanged::Payload);
const CALLABLE_DATA: Parameter = location(Exchanged::CallableData);
const ATTRIBUTE: Parameter = location(Exchanged::HitObjectAttribute);
const MAT4X3: Parameter = plain(Pattern::Fixed(F32, 4, 3));
const TRIANGLE: Parameter = plain(Pattern::Array(F32, 3, 3));
const END_POINTS: Parameter = plain(Pattern::Array(F32, 3, 2));
const RADII: Parameter = plain(Pattern::Array(F32, 1, 2));

const fn location(of: Exchanged) -> Parameter {
    pointer(literal(plain(Pattern::Location(of))))
}

const TRACERS: Stages = Stages::RAY_GENERATION.union(Stages::CLOSEST_HIT).union(Stages::MISS);
const CALLERS: Stages = TRACERS.union(Stages::CALLABLE);
const MICROMAP_READERS: Stages = Stages::RAY_GENERATION.union(Stages::COMPUTE).union(Stages::MESH);

functions! {
    ray_tracing(&[EXT_ray_tracing]).only(TRACERS) => {
        traceRayEXT(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, PAYLOAD)
            => instruction(Op::TraceRayKHR);
    }
    ray_tracing(&[EXT_ray_tracing]).only(CALLERS) => {
        executeCallableEXT(UINT, CALLABLE_DATA)                 => instruction(Op::ExecuteCallableKHR);
    }
    ray_tracing(&[EXT_ray_tracing]).only(Stages::INTERSECTION) => {
        reportIntersectionEXT(FLOAT, UINT) -> BOOL              => instruction(Op::ReportIntersectionKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(TRACERS) => {
        traceNV(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, literal(INT))
            => instruction(Op::TraceNV);
    }
    ray_tracing(&[NV_ray_tracing]).only(CALLERS) => {
        executeCallableNV(UINT, literal(INT))                   => instruction(Op::ExecuteCallableNV);
    }
    ray_tracing(&[NV_ray_tracing]).only(Stages::INTERSECTION) => {
        reportIntersectionNV(FLOAT, UINT) -> BOOL               => instruction(Op::ReportIntersectionKHR);
    }
    ray_tracing(&[NV_ray_tracing]).only(Stages::ANY_HIT) => {
        ignoreIntersectionNV()                                  => instruction(Op::IgnoreIntersectionNV);
        terminateRayNV()                                        => instruction(Op::TerminateRayNV);
    }
    ray_tracing(&[NV_ray_tracing_motion_blur]).only(TRACERS) => {
        traceRayMotionNV(SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, PAYLOAD)
            => instruction(Op::TraceRayMotionNV);
    }

    ray_tracing(&[EXT_ray_query]) => {
        rayQueryInitializeEXT(QUERY, SCENE, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT)
            => instruction(Op::RayQueryInitializeKHR);
        rayQueryProceedEXT(QUERY) -> BOOL                       => instruction(Op::RayQueryProceedKHR);
        rayQueryTerminateEXT(QUERY)                             => instruction(Op::RayQueryTerminateKHR);
        rayQueryGenerateIntersectionEXT(QUERY, FLOAT)           => instruction(Op::RayQueryGenerateIntersectionKHR);
        rayQueryConfirmIntersectionEXT(QUERY)                   => instruction(Op::RayQueryConfirmIntersectionKHR);
        rayQueryGetRayTMinEXT(QUERY) -> FLOAT                   => instruction(Op::RayQueryGetRayTMinKHR);
        rayQueryGetRayFlagsEXT(QUERY) -> UINT                   => instruction(Op::RayQueryGetRayFlagsKHR);
        rayQueryGetWorldRayOriginEXT(QUERY) -> VEC3             => instruction(Op::RayQueryGetWorldRayOriginKHR);
        rayQueryGetWorldRayDirectionEXT(QUERY) -> VEC3          => instruction(Op::RayQueryGetWorldRayDirectionKHR);
        rayQueryGetIntersectionCandidateAABBOpaqueEXT(QUERY) -> BOOL
            => instruction(Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR);
        rayQueryGetIntersectionTypeEXT(QUERY, WHICH) -> UINT    => instruction(Op::RayQueryGetIntersectionTypeKHR);
        rayQueryGetIntersectionTEXT(QUERY, WHICH) -> FLOAT      => instruction(Op::RayQueryGetIntersectionTKHR);
        rayQueryGetIntersectionInstanceCustomIndexEXT(QUERY, WHICH) -> INT
            => instruction(Op::RayQueryGetIntersectionInstanceCustomIndexKHR);
        rayQueryGetIntersectionInstanceIdEXT(QUERY, WHICH) -> INT
            => instruction(Op::RayQueryGetIntersectionInstanceIdKHR);
        rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(QUERY, WHICH) -> UINT
            => instruction(Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR);
        rayQueryGetIntersectionGeometryIndexEXT(QUERY, WHICH) -> INT
            => instruction(Op::RayQueryGetIntersectionGeometryIndexKHR);
        rayQueryGetIntersectionPrimitiveIndexEXT(QUERY, WHICH) -> INT
            => instruction(Op::RayQueryGetIntersectionPrimitiveIndexKHR);
        rayQueryGetIntersectionBarycentricsEXT(QUERY, WHICH) -> VEC2
            => instruction(Op::RayQueryGetIntersectionBarycentricsKHR);
        rayQueryGetIntersectionFrontFaceEXT(QUERY, WHICH) -> BOOL
            => instruction(Op::RayQueryGetIntersectionFrontFaceKHR);
        rayQueryGetIntersectionObjectRayDirectionEXT(QUERY, WHICH) -> VEC3
            => instruction(Op::RayQueryGetIntersectionObjectRayDirectionKHR);
        rayQueryGetIntersectionObjectRayOriginEXT(QUERY, WHICH) -> VEC3
            => instruction(Op::RayQueryGetIntersectionObjectRayOriginKHR);
        rayQueryGetIntersectionObjectToWorldEXT(QUERY, WHICH) -> MAT4X3
            => instruction(Op::RayQueryGetIntersectionObjectToWorldKHR);
        rayQueryGetIntersectionWorldToObjectEXT(QUERY, WHICH) -> MAT4X3
            => instruction(Op::RayQueryGetIntersectionWorldToObjectKHR);
    }
    ray_tracing(&[EXT_ray_tracing_position_fetch]) => {
        rayQueryGetIntersectionTriangleVertexPositionsEXT(QUERY, WHICH, out(TRIANGLE))
            => instruction(Op::RayQueryGetIntersectionTriangleVertexPositionsKHR);
    }

    ray_tracing(&[EXT_shader_invocation_reorder]).only(TRACERS) => {
        hitObjectTraceRayEXT(HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, PAYLOAD)
            => instruction(Op::HitObjectTraceRayEXT);
        hitObjectTraceRayMotionEXT(HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, PAYLOAD)
            => instruction(Op::HitObjectTraceRayMotionEXT);
        hitObjectRecordMissEXT(HIT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT) => instruction(Op::HitObjectRecordMissEXT);
        hitObjectRecordMissMotionEXT(HIT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT)
            => instruction(Op::HitObjectRecordMissMotionEXT);
        hitObjectRecordEmptyEXT(HIT)                            => instruction(Op::HitObjectRecordEmptyEXT);
        hitObjectExecuteShaderEXT(HIT, PAYLOAD)                 => instruction(Op::HitObjectExecuteShaderEXT);
        hitObjectGetAttributesEXT(HIT, ATTRIBUTE)               => instruction(Op::HitObjectGetAttributesEXT);
        hitObjectRecordFromQueryEXT(HIT, QUERY, UINT, ATTRIBUTE, optional(UINT))
            => instruction(Op::HitObjectRecordFromQueryEXT);
        hitObjectSetShaderBindingTableRecordIndexEXT(HIT, UINT)
            => instruction(Op::HitObjectSetShaderBindingTableRecordIndexEXT);
        hitObjectGetIntersectionTriangleVertexPositionsEXT(HIT, out(TRIANGLE))
            => instruction(Op::HitObjectGetIntersectionTriangleVertexPositionsEXT);
        hitObjectGetRayFlagsEXT(HIT) -> UINT                    => instruction(Op::HitObjectGetRayFlagsEXT);
        hitObjectIsEmptyEXT(HIT) -> BOOL                        => instruction(Op::HitObjectIsEmptyEXT);
        hitObjectIsMissEXT(HIT) -> BOOL                         => instruction(Op::HitObjectIsMissEXT);
        hitObjectIsHitEXT(HIT) -> BOOL                          => instruction(Op::HitObjectIsHitEXT);
        hitObjectGetRayTMinEXT(HIT) -> FLOAT                    => instruction(Op::HitObjectGetRayTMinEXT);
        hitObjectGetRayTMaxEXT(HIT) -> FLOAT                    => instruction(Op::HitObjectGetRayTMaxEXT);
        hitObjectGetCurrentTimeEXT(HIT) -> FLOAT                => instruction(Op::HitObjectGetCurrentTimeEXT);
        hitObjectGetWorldRayOriginEXT(HIT) -> VEC3              => instruction(Op::HitObjectGetWorldRayOriginEXT);
        hitObjectGetWorldRayDirectionEXT(HIT) -> VEC3           => instruction(Op::HitObjectGetWorldRayDirectionEXT);
        hitObjectGetObjectRayOriginEXT(HIT) -> VEC3             => instruction(Op::HitObjectGetObjectRayOriginEXT);
        hitObjectGetObjectRayDirectionEXT(HIT) -> VEC3          => instruction(Op::HitObjectGetObjectRayDirectionEXT);
        hitObjectGetObjectToWorldEXT(HIT) -> MAT4X3             => instruction(Op::HitObjectGetObjectToWorldEXT);
        hitObjectGetWorldToObjectEXT(HIT) -> MAT4X3             => instruction(Op::HitObjectGetWorldToObjectEXT);
        hitObjectGetInstanceCustomIndexEXT(HIT) -> INT          => instruction(Op::HitObjectGetInstanceCustomIndexEXT);
        hitObjectGetInstanceIdEXT(HIT) -> INT                   => instruction(Op::HitObjectGetInstanceIdEXT);
        hitObjectGetGeometryIndexEXT(HIT) -> INT                => instruction(Op::HitObjectGetGeometryIndexEXT);
        hitObjectGetPrimitiveIndexEXT(HIT) -> INT               => instruction(Op::HitObjectGetPrimitiveIndexEXT);
        hitObjectGetHitKindEXT(HIT) -> UINT                     => instruction(Op::HitObjectGetHitKindEXT);
        hitObjectGetShaderBindingTableRecordIndexEXT(HIT) -> UINT
            => instruction(Op::HitObjectGetShaderBindingTableRecordIndexEXT);
        hitObjectGetShaderRecordBufferHandleEXT(HIT) -> UVEC2
            => instruction(Op::HitObjectGetShaderRecordBufferHandleEXT);
    }
    ray_tracing(&[EXT_shader_invocation_reorder]).only(Stages::RAY_GENERATION) => {
        reorderThreadEXT(UINT, UINT)                            => instruction(Op::ReorderThreadWithHintEXT);
        reorderThreadEXT(HIT, optional(UINT), UINT)             => instruction(Op::ReorderThreadWithHitObjectEXT);
        hitObjectReorderExecuteEXT(HIT, PAYLOAD)                => instruction(Op::HitObjectReorderExecuteShaderEXT);
        hitObjectTraceReorderExecuteEXT(HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, PAYLOAD)
            => instruction(Op::HitObjectTraceReorderExecuteEXT);
        hitObjectTraceMotionReorderExecuteEXT(
            HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, PAYLOAD
        ) => instruction(Op::HitObjectTraceMotionReorderExecuteEXT);
        hitObjectReorderExecuteEXT(HIT, UINT, UINT, PAYLOAD)    => instruction(Op::HitObjectReorderExecuteShaderEXT);
        hitObjectTraceReorderExecuteEXT(
            HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, UINT, UINT, PAYLOAD
        ) => instruction(Op::HitObjectTraceReorderExecuteEXT);
        hitObjectTraceMotionReorderExecuteEXT(
            HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, UINT, UINT, PAYLOAD
        ) => instruction(Op::HitObjectTraceMotionReorderExecuteEXT);
    }
    ray_tracing(&[NV_shader_invocation_reorder]).only(TRACERS) => {
        hitObjectTraceRayNV(HIT_NV, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, PAYLOAD)
            => instruction(Op::HitObjectTraceRayNV);
        hitObjectTraceRayMotionNV(HIT_NV, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, PAYLOAD)
            => instruction(Op::HitObjectTraceRayMotionNV);
        hitObjectRecordMissNV(HIT_NV, UINT, VEC3, FLOAT, VEC3, FLOAT) => instruction(Op::HitObjectRecordMissNV);
        hitObjectRecordMissMotionNV(HIT_NV, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT)
            => instruction(Op::HitObjectRecordMissMotionNV);
        hitObjectRecordEmptyNV(HIT_NV)                          => instruction(Op::HitObjectRecordEmptyNV);
        hitObjectExecuteShaderNV(HIT_NV, PAYLOAD)               => instruction(Op::HitObjectExecuteShaderNV);
        hitObjectGetAttributesNV(HIT_NV, ATTRIBUTE)             => instruction(Op::HitObjectGetAttributesNV);
        hitObjectRecordHitNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, ATTRIBUTE)
            => instruction(Op::HitObjectRecordHitNV);
        hitObjectRecordHitMotionNV(
            HIT_NV, SCENE, INT, INT, INT, UINT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, ATTRIBUTE
        ) => instruction(Op::HitObjectRecordHitMotionNV);
        hitObjectRecordHitWithIndexNV(HIT_NV, SCENE, INT, INT, INT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, ATTRIBUTE)
            => instruction(Op::HitObjectRecordHitWithIndexNV);
        hitObjectRecordHitWithIndexMotionNV(
            HIT_NV, SCENE, INT, INT, INT, UINT, UINT, VEC3, FLOAT, VEC3, FLOAT, FLOAT, ATTRIBUTE
        ) => instruction(Op::HitObjectRecordHitWithIndexMotionNV);
        hitObjectIsEmptyNV(HIT_NV) -> BOOL                      => instruction(Op::HitObjectIsEmptyNV);
        hitObjectIsMissNV(HIT_NV) -> BOOL                       => instruction(Op::HitObjectIsMissNV);
        hitObjectIsHitNV(HIT_NV) -> BOOL                        => instruction(Op::HitObjectIsHitNV);
        hitObjectGetRayTMinNV(HIT_NV) -> FLOAT                  => instruction(Op::HitObjectGetRayTMinNV);
        hitObjectGetRayTMaxNV(HIT_NV) -> FLOAT                  => instruction(Op::HitObjectGetRayTMaxNV);
        hitObjectGetCurrentTimeNV(HIT_NV) -> FLOAT              => instruction(Op::HitObjectGetCurrentTimeNV);
        hitObjectGetWorldRayOriginNV(HIT_NV) -> VEC3            => instruction(Op::HitObjectGetWorldRayOriginNV);
        hitObjectGetWorldRayDirectionNV(HIT_NV) -> VEC3         => instruction(Op::HitObjectGetWorldRayDirectionNV);
        hitObjectGetObjectRayOriginNV(HIT_NV) -> VEC3           => instruction(Op::HitObjectGetObjectRayOriginNV);
        hitObjectGetObjectRayDirectionNV(HIT_NV) -> VEC3        => instruction(Op::HitObjectGetObjectRayDirectionNV);
        hitObjectGetObjectToWorldNV(HIT_NV) -> MAT4X3           => instruction(Op::HitObjectGetObjectToWorldNV);
        hitObjectGetWorldToObjectNV(HIT_NV) -> MAT4X3           => instruction(Op::HitObjectGetWorldToObjectNV);
        hitObjectGetInstanceCustomIndexNV(HIT_NV) -> INT        => instruction(Op::HitObjectGetInstanceCustomIndexNV);
        hitObjectGetInstanceIdNV(HIT_NV) -> INT                 => instruction(Op::HitObjectGetInstanceIdNV);
        hitObjectGetGeometryIndexNV(HIT_NV) -> INT              => instruction(Op::HitObjectGetGeometryIndexNV);
        hitObjectGetPrimitiveIndexNV(HIT_NV) -> INT             => instruction(Op::HitObjectGetPrimitiveIndexNV);
        hitObjectGetHitKindNV(HIT_NV) -> UINT                   => instruction(Op::HitObjectGetHitKindNV);
        hitObjectGetShaderBindingTableRecordIndexNV(HIT_NV) -> UINT
            => instruction(Op::HitObjectGetShaderBindingTableRecordIndexNV);
        hitObjectGetShaderRecordBufferHandleNV(HIT_NV) -> UVEC2
            => instruction(Op::HitObjectGetShaderRecordBufferHandleNV);
    }
    ray_tracing(&[NV_shader_invocation_reorder]).only(Stages::RAY_GENERATION) => {
        reorderThreadNV(UINT, UINT)                             => instruction(Op::ReorderThreadWithHintNV);
        reorderThreadNV(HIT_NV, optional(UINT), UINT)           => instruction(Op::ReorderThreadWithHitObjectNV);
    }

    ray_tracing(&[NV_cluster_acceleration_structure]) => {
        rayQueryGetIntersectionClusterIdNV(QUERY, WHICH) -> INT => instruction(Op::RayQueryGetIntersectionClusterIdNV);
    }
    ray_tracing(&[NV_cluster_acceleration_structure]).only(TRACERS) => {
        hitObjectGetClusterIdNV(HIT_NV) -> INT                  => instruction(Op::HitObjectGetClusterIdNV);
    }
    ray_tracing(&[NV_linear_swept_spheres]) => {
        rayQueryGetIntersectionSpherePositionNV(QUERY, WHICH) -> VEC3
            => instruction(Op::RayQueryGetIntersectionSpherePositionNV);
        rayQueryGetIntersectionSphereRadiusNV(QUERY, WHICH) -> FLOAT
            => instruction(Op::RayQueryGetIntersectionSphereRadiusNV);
        rayQueryGetIntersectionLSSPositionsNV(QUERY, WHICH, out(END_POINTS))
            => instruction(Op::RayQueryGetIntersectionLSSPositionsNV);
        rayQueryGetIntersectionLSSRadiiNV(QUERY, WHICH, out(RADII))
            => instruction(Op::RayQueryGetIntersectionLSSRadiiNV);
        rayQueryIsSphereHitNV(QUERY, WHICH) -> BOOL             => instruction(Op::RayQueryIsSphereHitNV);
        rayQueryIsLSSHitNV(QUERY, WHICH) -> BOOL                => instruction(Op::RayQueryIsLSSHitNV);
        rayQueryGetIntersectionLSSHitValueNV(QUERY, WHICH) -> FLOAT
            => instruction(Op::RayQueryGetIntersectionLSSHitValueNV);
    }
    ray_tracing(&[NV_linear_swept_spheres]).only(TRACERS) => {
        hitObjectGetSpherePositionNV(HIT_NV) -> VEC3            => instruction(Op::HitObjectGetSpherePositionNV);
        hitObjectGetSphereRadiusNV(HIT_NV) -> FLOAT             => instruction(Op::HitObjectGetSphereRadiusNV);
        hitObjectGetLSSPositionsNV(HIT_NV, out(END_POINTS))     => instruction(Op::HitObjectGetLSSPositionsNV);
        hitObjectGetLSSRadiiNV(HIT_NV, out(RADII))              => instruction(Op::HitObjectGetLSSRadiiNV);
        hitObjectIsSphereHitNV(HIT_NV) -> BOOL                  => instruction(Op::HitObjectIsSphereHitNV);
        hitObjectIsLSSHitNV(HIT_NV) -> BOOL                     => instruction(Op::HitObjectIsLSSHitNV);
    }
    needs(&[NV_displacement_micromap]).from(460, 320).only(MICROMAP_READERS) => {
        fetchMicroTriangleVertexPositionNV(SCENE, INT, INT, INT, vector(I32, 2)) -> VEC3
            => instruction(Op::FetchMicroTriangleVertexPositionNV);
        fetchMicroTriangleVertexBarycentricNV(SCENE, INT, INT, INT, vector(I32, 2)) -> VEC2
            => instruction(Op::FetchMicroTriangleVertexBarycentricNV);
    }
}
