//! What it takes to name a type, and to hold an expression to exactly that type.

use frontend::extensions::Extension::{self, *};

use super::{Code, extensions_for};

/// Scalars, with the prefix of their vectors and matrices. Each converts only to some of those after it.
const SCALARS: [(&str, &str); 11] = [
    ("int8_t", "i8"),
    ("uint8_t", "u8"),
    ("int16_t", "i16"),
    ("uint16_t", "u16"),
    ("float16_t", "f16"),
    ("int", "i"),
    ("uint", "u"),
    ("float", ""),
    ("int64_t", "i64"),
    ("uint64_t", "u64"),
    ("double", "d"),
];
const FLOAT_PREFIXES: [&str; 3] = ["f16", "", "d"];

/// The extensions for the types that have these words in their names.
const EXTENSIONS: &[(&[&str], &[Extension])] = &[
    (&["8"], &[EXT_shader_explicit_arithmetic_types]),
    (&["16"], &[EXT_shader_explicit_arithmetic_types]),
    (&["64"], &[EXT_shader_explicit_arithmetic_types]),
    (&["bf", "16"], &[EXT_bfloat16]),
    (&["e5m2"], &[EXT_float_e5m2]),
    (&["e4m3"], &[EXT_float_e4m3]),
    (&["e2m1"], &[EXT_float_e2m1]),
    (&["e2m3"], &[EXT_float_e2m3]),
    (&["e3m2"], &[EXT_float_e3m2]),
    (&["ue8m0"], &[EXT_float_ue8m0]),
    (&["mxint8"], &[EXT_float_mxint8]),
    (&["vector<"], &[EXT_long_vector]),
    (&["coopvecNV<"], &[NV_cooperative_vector]),
    (&["64image"], &[EXT_shader_image_int64]),
    (&["f16sampler"], &[AMD_gpu_shader_half_float_fetch]),
    (&["f16texture"], &[AMD_gpu_shader_half_float_fetch]),
    (&["f16image"], &[AMD_gpu_shader_half_float_fetch]),
    (&["f16subpass"], &[AMD_gpu_shader_half_float_fetch]),
    (&["f16attachment"], &[AMD_gpu_shader_half_float_fetch]),
    (&["rayQueryEXT"], &[EXT_ray_query]),
    (&["hitObjectNV"], &[NV_shader_invocation_reorder]),
];

pub fn extensions(ty: &str) -> Vec<Extension> {
    extensions_for(ty, EXTENSIONS)
}

/// The types of the same shape, `ty` among them, if it has such kin.
fn kin(ty: &str) -> Option<Vec<String>> {
    if SCALARS.iter().any(|&(name, _)| name == ty) {
        return Some(SCALARS.map(|(name, _)| name.to_owned()).into());
    }
    if let Some((element, length)) = ty.strip_prefix("vector<").and_then(|rest| rest.split_once(',')) {
        return Some(kin(element)?.iter().map(|element| format!("vector<{element},{length}")).collect());
    }
    let is_shape = |rest: &&str| (rest.starts_with("vec") || rest.starts_with("mat")) && !rest.contains(['[', '<']);
    let shape = SCALARS.iter().find_map(|(_, prefix)| ty.strip_prefix(prefix).filter(is_shape))?;
    let has_shape = |prefix: &&str| shape.starts_with("vec") || FLOAT_PREFIXES.contains(prefix);
    Some(SCALARS.iter().map(|row| row.1).filter(has_shape).map(|prefix| format!("{prefix}{shape}")).collect())
}

impl Code {
    /// Uses `value` as a `ty`, to which it may be converted.
    pub(super) fn use_as(&mut self, ty: &str, value: &str) {
        self.usage += &if ty == "void" { format!("{value};") } else { format!("{ty} r$ = {value};") };
    }

    /// Uses `value` in a way that compiles only if it is a `ty`: a type that converts to it picks an overload with no result.
    /// It takes GL_EXT_shader_explicit_arithmetic_types.
    pub(super) fn use_exactly_as(&mut self, ty: &str, value: &str) {
        let Some(kin) = kin(ty) else { return self.use_as(ty, value) };
        let function = format!("is_{}", ty.replace(|c: char| !c.is_alphanumeric(), ""));
        let others = kin.iter().take_while(|&it| it != ty);
        let others: String = others.map(|it| format!(" void {function}({it} v);")).collect();
        self.shared.push(format!("int {function}({ty} v) {{ return 1; }}{others}"));
        self.usage += &format!("int r$ = {function}({value});");
    }

    /// Compiles only if the constant expression is true.
    pub(super) fn assert(&mut self, condition: &str) {
        self.usage += &format!("int holds$[{condition} ? 1 : -1];");
    }
}
