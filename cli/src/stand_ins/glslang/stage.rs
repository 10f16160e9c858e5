//! The stages, by glslang's names for them.

use shaderc_rs::ShaderKind;

use crate::Result;

/// A stage's extension, which also names its output.
#[derive(PartialEq, Eq)]
pub struct Stage(pub &'static str);

/// In the order in which glslang writes them.
pub static ALL: [Stage; 14] = [
    Stage("vert"),
    Stage("tesc"),
    Stage("tese"),
    Stage("geom"),
    Stage("frag"),
    Stage("comp"),
    Stage("rgen"),
    Stage("rint"),
    Stage("rahit"),
    Stage("rchit"),
    Stage("rmiss"),
    Stage("rcall"),
    Stage("task"),
    Stage("mesh"),
];

impl Stage {
    pub fn kind(&self) -> ShaderKind {
        ShaderKind::from_name(self.0).expect("the library knows every stage by its extension")
    }
}

pub fn named(name: &str) -> Option<&'static Stage> {
    ALL.iter().find(|stage| stage.0 == name)
}

/// The stage that was `given`, or else that of a name such as `a.frag` or `a.frag.glsl`.
pub fn of_file(path: &str, given: Option<&'static Stage>) -> Result<&'static Stage> {
    if path.ends_with(".hlsl") {
        return Err(format!("'{path}': HLSL is not supported; only GLSL compiles"));
    }
    let by_name = || named(path.strip_suffix(".glsl").unwrap_or(path).rsplit_once('.')?.1);
    given.or_else(by_name).ok_or_else(|| format!("the name '{path}' does not tell its stage; give that with -S"))
}
