//! The names of HLSL, and of OpenGL's older GLSL, with what stands for each here.

use self::Instead::{Rename, Write};
use crate::builtins::functions::Function;
use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
enum Instead {
    /// A name that can take the other's place.
    Rename(&'static str),
    /// Words that follow "write".
    Write(&'static str),
}

const HLSL: &[(&str, Instead)] = &[
    ("lerp", Rename("mix")),
    ("frac", Rename("fract")),
    ("rsqrt", Rename("inversesqrt")),
    ("atan2", Rename("atan")),
    ("mad", Rename("fma")),
    ("ddx", Rename("dFdx")),
    ("ddy", Rename("dFdy")),
    ("ddx_fine", Rename("dFdxFine")),
    ("ddy_fine", Rename("dFdyFine")),
    ("ddx_coarse", Rename("dFdxCoarse")),
    ("ddy_coarse", Rename("dFdyCoarse")),
    ("countbits", Rename("bitCount")),
    ("reversebits", Rename("bitfieldReverse")),
    ("firstbithigh", Rename("findMSB")),
    ("firstbitlow", Rename("findLSB")),
    ("asint", Rename("floatBitsToInt")),
    ("asuint", Rename("floatBitsToUint")),
    ("tex2D", Rename("texture")),
    ("tex3D", Rename("texture")),
    ("texCUBE", Rename("texture")),
    ("GroupMemoryBarrierWithGroupSync", Rename("barrier")),
    ("InterlockedAdd", Rename("atomicAdd")),
    ("groupshared", Rename("shared")),
    ("nointerpolation", Rename("flat")),
    ("SamplerState", Rename("sampler")),
    ("Texture2D", Rename("texture2D")),
    ("Texture3D", Rename("texture3D")),
    ("TextureCube", Rename("textureCube")),
    ("RWTexture2D", Write("`image2D`, with its format in `layout(…)`")),
    ("saturate", Write("`clamp(x, 0.0, 1.0)`")),
    ("mul", Write("`a * b`")),
    ("rcp", Write("`1.0 / x`")),
    ("fmod", Write("`x - y * trunc(x / y)`, or `mod(x, y)` if neither is negative")),
    ("log10", Write("`log2(x) / log2(10.0)`")),
    ("sincos", Write("`sin(x)` and `cos(x)`")),
    ("clip", Write("`if (x < 0.0) discard;`")),
    ("asfloat", Write("`intBitsToFloat` or `uintBitsToFloat`")),
    ("tex2Dlod", Write("`textureLod(image, uv, level)`")),
    ("cbuffer", Write("`layout(binding = …) uniform Name { … };`")),
    ("StructuredBuffer", Write("`layout(binding = …) readonly buffer Name { T items[]; };`")),
    ("RWStructuredBuffer", Write("`layout(binding = …) buffer Name { T items[]; };`")),
];

const OWN_OUTPUT: Instead = Write("to an output of your own: `layout(location = 0) out vec4 color;`");

const OPENGL: &[(&str, Instead)] = &[
    ("gl_VertexID", Rename("gl_VertexIndex")),
    ("gl_InstanceID", Rename("gl_InstanceIndex")),
    ("gl_FragColor", OWN_OUTPUT),
    ("gl_FragData", OWN_OUTPUT),
];

/// Each scalar type of HLSL, with the one here and the prefix of its vectors.
const HLSL_SCALARS: [(&str, &str, &str); 7] = [
    ("float", "float", ""),
    ("half", "float", ""),
    ("min16float", "float", ""),
    ("double", "double", "d"),
    ("int", "int", "i"),
    ("uint", "uint", "u"),
    ("bool", "bool", "b"),
];

/// What the old sampling functions have after `texture`. A name comes before its own beginning.
const OLD_SHAPES: [&str; 7] = ["1DArray", "2DArray", "2DRect", "1D", "2D", "3D", "Cube"];

/// The first version with `texture`, and with outputs of the shader's own.
const FIRST_MODERN_VERSION: u16 = 130;

/// The error with what to write, if it is about a name of another language.
#[cold]
pub(crate) fn advise(cx: &Context, error: &Diagnostic, name: &str) -> Option<Diagnostic> {
    let error = error.clone();
    let find = |rows: &[(&str, Instead)]| rows.iter().find(|row| row.0 == name).map(|row| row.1);
    let rename =
        |error: Diagnostic, whose: &str, new: &str| error.help(format!("{whose}: write `{new}`")).replacement(new);
    let apply = |error: Diagnostic, whose: &str, instead| match instead {
        Rename(new) => rename(error, whose, new),
        Write(words) => error.help(format!("{whose}: write {words}")),
    };
    let (of_hlsl, of_opengl) = ("this is HLSL's name", "this is an older name");
    let is_modern = cx.module.version.number >= FIRST_MODERN_VERSION;
    if let Some(instead) = find(HLSL) {
        Some(apply(error, of_hlsl, instead))
    } else if let Some(new) = hlsl_type(name).filter(|new| new != name) {
        Some(rename(error, of_hlsl, &new))
    } else if let Some(instead) = find(OPENGL).filter(|it| cx.is_for_vulkan() || is_modern && matches!(it, Write(_))) {
        let error = apply(error, of_opengl, instead);
        Some(if name == "gl_InstanceID" {
            error.note("it counts from the draw's first instance, not from 0")
        } else {
            error
        })
    } else if is_modern {
        modern_sampling(name).map(|new| rename(error, of_opengl, &new))
    } else {
        None
    }
}

/// `float3` is `vec3`. `float4x3` is `mat4x3`, which has the same constructor and the same `m[i]`.
fn hlsl_type(name: &str) -> Option<String> {
    HLSL_SCALARS.iter().find_map(|&(theirs, scalar, prefix)| {
        let shape = name.strip_prefix(theirs)?;
        let has_matrices = matches!(prefix, "" | "d");
        match *shape.as_bytes() {
            [] | [b'1'] => Some(scalar.to_owned()),
            [b'2'..=b'4'] => Some(format!("{prefix}vec{shape}")),
            [rows @ b'2'..=b'4', b'x', columns @ b'2'..=b'4'] if has_matrices => {
                Some(format!("{prefix}mat{}", if rows == columns { &shape[..1] } else { shape }))
            }
            _ => None,
        }
    })
}

/// `texture2DProjLodEXT` is `textureProjLod`.
fn modern_sampling(name: &str) -> Option<String> {
    let rest = name.strip_prefix("texture").or(name.strip_prefix("shadow"))?;
    let variant = OLD_SHAPES.iter().find_map(|shape| rest.strip_prefix(shape))?;
    let modern = format!("texture{}", variant.trim_end_matches("EXT").trim_end_matches("ARB"));
    Function::find(modern.as_bytes()).map(|_| modern)
}
