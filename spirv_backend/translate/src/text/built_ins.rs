//! The built-in variables of both dialects.

use ir::interface::{Numeric, ScalarType};
use ir::spv::BuiltIn;

use super::features::Feature;
use super::types::vector;

/// Where HLSL has a built-in variable.
#[derive(Clone, Copy)]
pub(super) enum Hlsl {
    /// A system value: its type and semantic.
    Value(&'static str, &'static str),
    /// An input that an expression gives.
    Computed(&'static str),
    /// The code around the entry point has a way of its own for it.
    Special,
    Lacks,
}

pub(super) struct Row {
    built_in: BuiltIn,
    pub name: &'static str,
    /// In GLSL, under any array.
    pub shape: Numeric,
    pub feature: Option<Feature>,
    pub hlsl: Hlsl,
}

macro_rules! rows {
    ($($built_in:ident: $name:literal, $scalar:ident $rows:literal, $hlsl:expr $(, $feature:ident)?;)*) => {
        &[$(Row {
            built_in: BuiltIn::$built_in,
            name: $name,
            shape: vector(ScalarType::$scalar, $rows),
            feature: [$(Some(Feature::$feature),)? None][0],
            hlsl: $hlsl,
        },)*]
    };
}

use Hlsl::{Computed, Lacks, Special, Value};

const ROWS: &[Row] = rows! {
    Position: "gl_Position", F32 4, Special;
    PointSize: "gl_PointSize", F32 1, Special;
    ClipDistance: "gl_ClipDistance", F32 1, Special, ClipDistance;
    CullDistance: "gl_CullDistance", F32 1, Special, CullDistance;
    VertexIndex: "gl_VertexID", I32 1, Value("uint", "SV_VertexID");
    VertexId: "gl_VertexID", I32 1, Value("uint", "SV_VertexID");
    InstanceIndex: "gl_InstanceID", I32 1, Value("uint", "SV_InstanceID");
    InstanceId: "gl_InstanceID", I32 1, Value("uint", "SV_InstanceID");
    BaseInstance: "gl_BaseInstance", I32 1, Lacks, DrawParameters;
    DrawIndex: "gl_DrawID", I32 1, Lacks, DrawParameters;
    ViewIndex: "gl_ViewID_OVR", U32 1, Value("uint", "SV_ViewID"), Multiview;
    PrimitiveId: "gl_PrimitiveID", I32 1, Value("uint", "SV_PrimitiveID"), Geometry;
    InvocationId: "gl_InvocationID", I32 1, Special, Invocations;
    Layer: "gl_Layer", I32 1, Value("uint", "SV_RenderTargetArrayIndex");
    ViewportIndex: "gl_ViewportIndex", I32 1, Value("uint", "SV_ViewportArrayIndex"), Viewports;
    TessLevelOuter: "gl_TessLevelOuter", F32 1, Special;
    TessLevelInner: "gl_TessLevelInner", F32 1, Special;
    TessCoord: "gl_TessCoord", F32 3, Special;
    PatchVertices: "gl_PatchVerticesIn", I32 1, Computed("TESS_INPUT_POINTS");
    FragCoord: "gl_FragCoord", F32 4, Computed("float4(input.gl_Position.xyz, 1.0 / input.gl_Position.w)");
    PointCoord: "gl_PointCoord", F32 2, Lacks;
    FrontFacing: "gl_FrontFacing", Bool 1, Value("bool", "SV_IsFrontFace");
    SampleId: "gl_SampleID", I32 1, Value("uint", "SV_SampleIndex"), SampleVariables;
    SamplePosition: "gl_SamplePosition", F32 2, Lacks, SampleVariables;
    SampleMask: "gl_SampleMask", I32 1, Value("uint", "SV_Coverage"), SampleVariables;
    FragDepth: "gl_FragDepth", F32 1, Value("float", "SV_Depth");
    FragStencilRefEXT: "gl_FragStencilRefARB", I32 1, Value("uint", "SV_StencilRef"), StencilExport;
    HelperInvocation: "gl_HelperInvocation", Bool 1, Computed("IsHelperLane()"), HelperInvocation;
    BaryCoordKHR: "gl_BaryCoordEXT", F32 3, Value("float3", "SV_Barycentrics"), Barycentrics;
    NumWorkgroups: "gl_NumWorkGroups", U32 3, Lacks;
    WorkgroupId: "gl_WorkGroupID", U32 3, Value("uint3", "SV_GroupID");
    LocalInvocationId: "gl_LocalInvocationID", U32 3, Value("uint3", "SV_GroupThreadID");
    GlobalInvocationId: "gl_GlobalInvocationID", U32 3, Value("uint3", "SV_DispatchThreadID");
    LocalInvocationIndex: "gl_LocalInvocationIndex", U32 1, Value("uint", "SV_GroupIndex");
    SubgroupSize: "gl_SubgroupSize", U32 1, Computed("WaveGetLaneCount()"), Subgroups;
    SubgroupLocalInvocationId: "gl_SubgroupInvocationID", U32 1, Computed("WaveGetLaneIndex()"), Subgroups;
    NumSubgroups: "gl_NumSubgroups", U32 1, Lacks, Subgroups;
    SubgroupId: "gl_SubgroupID", U32 1, Lacks, Subgroups;
    SubgroupEqMask: "gl_SubgroupEqMask", U32 4, Lacks, SubgroupBallot;
    SubgroupGeMask: "gl_SubgroupGeMask", U32 4, Lacks, SubgroupBallot;
    SubgroupGtMask: "gl_SubgroupGtMask", U32 4, Lacks, SubgroupBallot;
    SubgroupLeMask: "gl_SubgroupLeMask", U32 4, Lacks, SubgroupBallot;
    SubgroupLtMask: "gl_SubgroupLtMask", U32 4, Lacks, SubgroupBallot;
};

impl super::Printer<'_> {
    /// Refuses a variable that the dialect lacks.
    pub(super) fn built_in_row(&mut self, built_in: BuiltIn) -> Option<&'static Row> {
        let Some(row) = ROWS.iter().find(|row| row.built_in == built_in) else {
            self.lacks(format_args!("built-in variable like `{built_in:?}`"));
            return None;
        };
        if self.dialect.is_hlsl() && matches!(row.hlsl, Lacks) {
            self.lacks(format_args!("`{}`", row.name));
        }
        row.feature.into_iter().for_each(|feature| self.need(feature));
        Some(row)
    }
}
