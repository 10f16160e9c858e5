//! Arguments for the rows whose parameters stand for many types, or must agree in ways that the table does not state.

use frontend::extensions::Extension::{self, *};

pub struct Recipe {
    pub arguments: &'static str,
    /// The type of the result, if the table leaves it open.
    pub result: Option<&'static str>,
}

const MATRIX: &[Extension] = &[KHR_cooperative_matrix];
const MATRIX_2: &[Extension] = &[NV_cooperative_matrix2];
const HALF: &[Extension] = &[EXT_shader_explicit_arithmetic_types];

/// What arguments may name: the name, its declaration, and the extensions for that. 3 is the subgroup scope.
const DECLARATIONS: &[(&str, &str, &[Extension])] = &[
    ("ma$", "coopmat<float, 3, 16, 16, gl_MatrixUseA> ma$;", MATRIX),
    ("mb$", "coopmat<float, 3, 16, 16, gl_MatrixUseB> mb$;", MATRIX),
    ("mc$", "coopmat<float, 3, 16, 16, gl_MatrixUseAccumulator> mc$;", MATRIX),
    ("mq$", "coopmat<float, 3, 16, 8, gl_MatrixUseA> mq$;", MATRIX),
    ("nv$", "fcoopmatNV<32, 3, 16, 16> nv$;", &[NV_cooperative_matrix]),
    ("vector$", "coopvecNV<float16_t, 8> vector$;", &[NV_cooperative_vector, EXT_shader_explicit_arithmetic_types]),
    ("tiles$", "tensorLayoutNV<1> tiles$;", MATRIX_2),
    ("view$", "tensorViewNV<1> view$;", MATRIX_2),
    ("tensor$", "uniform tensorARM<int, 1> tensor$;", &[ARM_tensors]),
    ("data$", "buffer Data$ { float data$[]; };", &[]),
    ("halves$", "buffer Halves$ { float16_t halves$[]; };", HALF),
    ("floats$", "float floats$[8];", &[]),
    ("words$", "uint words$[8];", &[]),
    ("at$", "uint at$[1];", &[]),
    ("number$", "int number$;", &[]),
    ("small$", "floate5m2_t small$;", &[EXT_float_e5m2]),
    ("add$", "float add$(const in float a, const in float b) { return a + b; }", &[]),
    ("each$", "float each$(const in uint row, const in uint column, const in float a) { return a; }", &[]),
    (
        "scaled$",
        "float scaled$(const in uint i, const in uint j, const in float a, const in float by) { return a * by; }",
        &[],
    ),
    (
        "scene$",
        "uniform accelerationStructureNV scene$; layout(location = $) rayPayloadNV vec4 load$;",
        &[NV_ray_tracing],
    ),
    ("0u, $", "layout(location = $) callableDataNV vec4 called$;", &[NV_ray_tracing]),
];

const ACCUMULATOR: &str = "coopmat<float, 3, 16, 16, gl_MatrixUseAccumulator>";
const LAYOUT: &str = "tensorLayoutNV<1>";
const VIEW: &str = "tensorViewNV<1>";

/// The function, its number of listed parameters, the arguments, and the result if the table leaves it open.
#[rustfmt::skip]
const RECIPES: &[(&str, usize, &str, &str)] = &[
    // Scopes, a storage class and an order.
    ("controlBarrier", 4, "3, 1, 0x40, 0x8", ""),
    ("controlBarrierArrive", 4, "2, 2, 0x100, 0x4", ""),
    ("controlBarrierWait", 4, "2, 2, 0x100, 0x2", ""),
    ("memoryBarrier", 3, "1, 0x40, 0x8", ""),
    ("debugPrintfEXT", 2, "\"%d\", number$", ""),
    ("abortEXT", 2, "\"%d\", number$", ""),
    ("saturatedConvertEXT", 2, "small$, floats$[0]", ""),
    ("traceNV", 11, "scene$, 0u, 1u, 2u, 3u, 4u, vec3(0), 0.0, vec3(1), 1.0, $", ""),
    ("executeCallableNV", 2, "0u, $", ""),

    ("coopMatLoad", 5, "mc$, data$, 0u, 16u, 0", ""),
    ("coopMatStore", 5, "mc$, data$, 0u, 16u, 0", ""),
    ("coopMatMulAdd", 3, "ma$, mb$, mc$", ACCUMULATOR),
    ("coopMatMulAdd", 4, "ma$, mb$, mc$, 0", ACCUMULATOR),
    ("coopMatGetCoordinateEXT", 2, "mc$, 0u", ""),
    ("coopMatReduceEXT", 4, "mc$, mc$, 1, add$", ""),
    ("coopMatReduceNV", 4, "mc$, mc$, 1, add$", ""),
    ("coopMatPerElementEXT", 3, "mc$, mc$, each$", ""),
    ("coopMatPerElementNV", 3, "mc$, mc$, each$", ""),
    ("coopMatPerElementEXT", 4, "mc$, mc$, scaled$, 2.0", ""),
    ("coopMatPerElementNV", 4, "mc$, mc$, scaled$, 2.0", ""),
    ("coopMatTransposeEXT", 2, "mb$, mc$", ""),
    ("coopMatTransposeNV", 2, "mb$, mc$", ""),
    ("coopMatLoadTensorNV", 4, "mc$, data$, 0u, tiles$", ""),
    ("coopMatLoadTensorNV", 5, "mc$, data$, 0u, tiles$, view$", ""),
    ("coopMatStoreTensorNV", 4, "mc$, data$, 0u, tiles$", ""),
    ("coopMatStoreTensorNV", 5, "mc$, data$, 0u, tiles$, view$", ""),
    ("coopMatLoadNV", 5, "nv$, data$, 0u, 16u, false", ""),
    ("coopMatStoreNV", 5, "nv$, data$, 0u, 16u, false", ""),
    ("coopMatMulAddNV", 3, "nv$, nv$, nv$", "fcoopmatNV<32, 3, 16, 16>"),

    ("createTensorLayoutNV", 1, "1u", LAYOUT),
    ("createTensorLayoutNV", 2, "1u, 1u", "tensorLayoutNV<1, 1>"),
    ("setTensorLayoutBlockSizeNV", 2, "tiles$, 1u", LAYOUT),
    ("setTensorLayoutDimensionNV", 2, "tiles$, 1u", LAYOUT),
    ("setTensorLayoutStrideNV", 2, "tiles$, 1u", LAYOUT),
    ("sliceTensorLayoutNV", 2, "tiles$, 0u, 1u", LAYOUT),
    ("setTensorLayoutClampValueNV", 2, "tiles$, 1u", LAYOUT),
    ("createTensorViewNV", 1, "1u", VIEW),
    ("createTensorViewNV", 2, "1u, false", VIEW),
    ("createTensorViewNV", 3, "1u, false, 0u", VIEW),
    ("setTensorViewDimensionsNV", 2, "view$, 1u", VIEW),
    ("setTensorViewStrideNV", 2, "view$, 1u", VIEW),
    ("setTensorViewClipNV", 5, "view$, 0u, 1u, 0u, 1u", VIEW),

    ("bitcastQCOM", 2, "floats$, words$", ""),
    ("extractSubArrayQCOM", 3, "floats$, 0u, floats$", ""),
    ("vectorToCoopmatQCOM", 2, "floats$, mq$", ""),
    ("coopmatToVectorQCOM", 2, "mq$, floats$", ""),

    ("coopVecLoadNV", 3, "vector$, halves$, 0u", ""),
    ("coopVecStoreNV", 3, "vector$, halves$, 0u", ""),
    ("coopVecMatMulNV", 11, "vector$, vector$, 0, halves$, 0u, 0, 8u, 8u, 0, false, 16u", ""),
    ("coopVecMatMulAddNV", 14, "vector$, vector$, 0, halves$, 0u, 0, halves$, 0u, 0, 8u, 8u, 0, false, 16u", ""),
    ("coopVecOuterProductAccumulateNV", 7, "vector$, vector$, halves$, 0u, 16u, 3, 0", ""),
    ("coopVecReduceSumAccumulateNV", 3, "vector$, halves$, 0u", ""),

    ("tensorSizeARM", 2, "tensor$, 0u", ""),
    ("tensorReadARM", 3, "tensor$, at$, number$", ""),
    ("tensorReadARM", 4, "tensor$, at$, number$, 1u", ""),
    ("tensorReadARM", 5, "tensor$, at$, number$, 2u, 7", ""),
    ("tensorWriteARM", 3, "tensor$, at$, number$", ""),
    ("tensorWriteARM", 4, "tensor$, at$, number$, 1u", ""),
];

/// A recipe for more parameters also serves a form that leaves a repeated one out, unless that has its own.
pub fn find(function: &str, parameters: usize) -> Option<Recipe> {
    let fits = |row: &&(&str, usize, &str, &str)| {
        row.0 == function && (row.1 == parameters || row.1 == parameters + 1 && !row.3.is_empty())
    };
    let &(_, _, arguments, result) = RECIPES.iter().find(fits)?;
    Some(Recipe { arguments, result: Some(result).filter(|result| !result.is_empty()) })
}

impl Recipe {
    fn declarations(&self) -> impl Iterator<Item = &(&'static str, &'static str, &'static [Extension])> {
        DECLARATIONS.iter().filter(|row| self.arguments.contains(row.0))
    }

    pub fn globals(&self) -> String {
        self.declarations().map(|row| row.1).collect()
    }

    pub fn extensions(&self) -> Vec<Extension> {
        self.declarations().flat_map(|row| row.2.iter().copied()).collect()
    }
}
