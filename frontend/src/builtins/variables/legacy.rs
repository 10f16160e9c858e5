//! The variables that only OpenGL's dialects have: mostly those of the fixed-function pipeline (GLSL 1.20 §7).

use hir::Stages;
use spv::BuiltIn as B;

use self::StateStruct::*;
use super::row::Meaning::{Block, Color, FixedInput, FixedOutput, Input, Limit, State};
use super::row::State::{Plain, Struct};
use super::row::{Block as Which, FLOAT, INT, MAT3, MAT4, Row, Shape, VEC3, VEC4, variables};
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;
use crate::tables::limits::Limit as L;

macro_rules! state_structs {
    ($($name:ident { $($shape:ident $($member:ident)+;)+ })*) => {
        /// The type of a uniform that holds several parts of the state, less its `gl_`.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum StateStruct { $($name,)* }

        impl StateStruct {
            pub const ALL: &[StateStruct] = &[$($name,)*];

            pub fn name(self) -> &'static str {
                match self { $($name => concat!("gl_", stringify!($name)),)* }
            }

            pub fn members(self) -> &'static [(&'static str, Shape)] {
                match self { $($name => &[$($((stringify!($member), $shape),)+)+],)* }
            }
        }
    };
}

state_structs! {
    DepthRangeParameters { FLOAT near far diff; }
    PointParameters {
        FLOAT size sizeMin sizeMax fadeThresholdSize;
        FLOAT distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation;
    }
    MaterialParameters { VEC4 emission ambient diffuse specular; FLOAT shininess; }
    LightSourceParameters {
        VEC4 ambient diffuse specular position halfVector;
        VEC3 spotDirection;
        FLOAT spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation;
    }
    LightModelParameters { VEC4 ambient; }
    LightModelProducts { VEC4 sceneColor; }
    LightProducts { VEC4 ambient diffuse specular; }
    FogParameters { VEC4 color; FLOAT density start end scale; }
}

const VERTEX: Stages = Stages::VERTEX;
const FRAGMENT: Stages = Stages::FRAGMENT;
const LAST_BEFORE_RASTER: Stages = VERTEX.union(Stages::TESS_EVALUATION).union(Stages::GEOMETRY);

variables! {
    ALWAYS.legacy(Legacy::OpenGl) => {
        gl_DepthRange = State(Struct(DepthRangeParameters), None);
    }
    since(400, 320).or(&[ARB_sample_shading, OES_sample_variables]).only(FRAGMENT).legacy(Legacy::OpenGl) => {
        gl_NumSamples = State(Plain(INT), None);
    }
    needs(&[ARB_draw_instanced]).from(0, NEVER).only(VERTEX).legacy(Legacy::OpenGl) => {
        gl_InstanceIDARB = Input(INT, B::InstanceId);
    }
    needs(&[EXT_draw_instanced]).only(VERTEX).legacy(Legacy::OpenGl) => {
        gl_InstanceIDEXT = Input(INT, B::InstanceId);
    }
    since(130, NEVER).legacy(Legacy::OpenGl) => {
        gl_MaxProgramTexelOffset = Limit(L::MaxProgramTexelOffset);
        gl_MinProgramTexelOffset = Limit(L::MinProgramTexelOffset);
    }
    since(NEVER, 0).legacy(Legacy::OpenGl) => {
        gl_MaxVaryingVectors = Limit(L::MaxVaryingVectors);
    }
    ALWAYS.only(FRAGMENT).legacy(Legacy::Deprecated) => {
        gl_FragColor = Color(VEC4, 0);
        gl_FragData = Color(VEC4.unsized_array(), 0);
    }
    COMPATIBILITY.only(VERTEX) => {
        gl_Vertex = FixedInput(VEC4);
        gl_Normal = FixedInput(VEC3);
        gl_FogCoord = FixedInput(FLOAT);
        gl_MultiTexCoord0 = FixedInput(VEC4);
        gl_MultiTexCoord1 = FixedInput(VEC4);
        gl_MultiTexCoord2 = FixedInput(VEC4);
        gl_MultiTexCoord3 = FixedInput(VEC4);
        gl_MultiTexCoord4 = FixedInput(VEC4);
        gl_MultiTexCoord5 = FixedInput(VEC4);
        gl_MultiTexCoord6 = FixedInput(VEC4);
        gl_MultiTexCoord7 = FixedInput(VEC4);
    }
    COMPATIBILITY.only(VERTEX.union(FRAGMENT)) => {
        gl_Color = FixedInput(VEC4);
        gl_SecondaryColor = FixedInput(VEC4);
    }
    COMPATIBILITY.only(FRAGMENT) => {
        gl_TexCoord = FixedInput(VEC4.unsized_array());
        gl_FogFragCoord = FixedInput(FLOAT);
    }
    COMPATIBILITY.before(150).only(VERTEX) => {
        gl_ClipVertex = FixedOutput(VEC4);
        gl_FrontColor = FixedOutput(VEC4);
        gl_BackColor = FixedOutput(VEC4);
        gl_FrontSecondaryColor = FixedOutput(VEC4);
        gl_BackSecondaryColor = FixedOutput(VEC4);
        gl_TexCoord = FixedOutput(VEC4.unsized_array());
        gl_FogFragCoord = FixedOutput(FLOAT);
    }
    COMPATIBILITY.from(150, NEVER).only(LAST_BEFORE_RASTER) => {
        gl_ClipVertex = Block(Which::VERTEX);
        gl_FrontColor = Block(Which::VERTEX);
        gl_BackColor = Block(Which::VERTEX);
        gl_FrontSecondaryColor = Block(Which::VERTEX);
        gl_BackSecondaryColor = Block(Which::VERTEX);
        gl_TexCoord = Block(Which::VERTEX);
        gl_FogFragCoord = Block(Which::VERTEX);
    }
    COMPATIBILITY => {
        gl_MaxVaryingFloats = Limit(L::MaxVaryingFloats);

        gl_ModelViewMatrix = State(Plain(MAT4), None);
        gl_ModelViewMatrixInverse = State(Plain(MAT4), None);
        gl_ModelViewMatrixTranspose = State(Plain(MAT4), None);
        gl_ModelViewMatrixInverseTranspose = State(Plain(MAT4), None);
        gl_ProjectionMatrix = State(Plain(MAT4), None);
        gl_ProjectionMatrixInverse = State(Plain(MAT4), None);
        gl_ProjectionMatrixTranspose = State(Plain(MAT4), None);
        gl_ProjectionMatrixInverseTranspose = State(Plain(MAT4), None);
        gl_ModelViewProjectionMatrix = State(Plain(MAT4), None);
        gl_ModelViewProjectionMatrixInverse = State(Plain(MAT4), None);
        gl_ModelViewProjectionMatrixTranspose = State(Plain(MAT4), None);
        gl_ModelViewProjectionMatrixInverseTranspose = State(Plain(MAT4), None);
        gl_TextureMatrix = State(Plain(MAT4), Some(L::MaxTextureCoords));
        gl_TextureMatrixInverse = State(Plain(MAT4), Some(L::MaxTextureCoords));
        gl_TextureMatrixTranspose = State(Plain(MAT4), Some(L::MaxTextureCoords));
        gl_TextureMatrixInverseTranspose = State(Plain(MAT4), Some(L::MaxTextureCoords));
        gl_NormalMatrix = State(Plain(MAT3), None);
        gl_NormalScale = State(Plain(FLOAT), None);
        gl_ClipPlane = State(Plain(VEC4), Some(L::MaxClipPlanes));
        gl_Point = State(Struct(PointParameters), None);
        gl_FrontMaterial = State(Struct(MaterialParameters), None);
        gl_BackMaterial = State(Struct(MaterialParameters), None);
        gl_LightSource = State(Struct(LightSourceParameters), Some(L::MaxLights));
        gl_LightModel = State(Struct(LightModelParameters), None);
        gl_FrontLightModelProduct = State(Struct(LightModelProducts), None);
        gl_BackLightModelProduct = State(Struct(LightModelProducts), None);
        gl_FrontLightProduct = State(Struct(LightProducts), Some(L::MaxLights));
        gl_BackLightProduct = State(Struct(LightProducts), Some(L::MaxLights));
        gl_TextureEnvColor = State(Plain(VEC4), Some(L::MaxTextureUnits));
        gl_EyePlaneS = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_EyePlaneT = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_EyePlaneR = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_EyePlaneQ = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_ObjectPlaneS = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_ObjectPlaneT = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_ObjectPlaneR = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_ObjectPlaneQ = State(Plain(VEC4), Some(L::MaxTextureCoords));
        gl_Fog = State(Struct(FogParameters), None);
    }
}
