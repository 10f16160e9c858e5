//! A program for OpenGL, and what it is drawn with.
//!
//! Every input's value follows from its name. OpenGL's side has the names from its driver, and Vulkan's from our
//! reflection, so a name or offset that the reflection gets wrong changes the picture.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// The picture is this many pixels a side.
pub const SIDE: u32 = 32;
/// Not a square, so that the axes cannot be mixed up.
pub const TEXTURE_SIZE: [u32; 2] = [8, 4];
/// The first is not 0, which `gl_InstanceID` must not show.
pub const INSTANCES: Range<u32> = 5..7;
/// How many words each block and counter buffer has.
pub const BLOCK_WORDS: usize = 64;
/// The function that subroutine uniforms are set to, but for the later elements of an array.
pub const SUBROUTINES: [&str; 2] = ["chosen", "second"];

/// A triangle with perspective, whose depths lie on both sides of 0. No edge passes through a pixel's centre.
const CORNERS: [f32; 12] = [-0.913, -0.837, -0.6, 1.0, 1.371, -0.509, 0.9, 1.5, -0.253, 1.117, 0.1, 1.25];
const MODEL_VIEW: [f32; 16] = [0.9, 0.1, 0.0, 0.0, -0.13, 0.8, 0.05, 0.0, 0.0, 0.03, 0.7, 0.0, 0.04, -0.06, 0.0, 1.0];
/// The first two of `gl_ClipPlane`. The others are off.
pub const CLIP_PLANES: [f32; 8] = [1.0, 0.21, 0.0, 0.43, -0.11, -1.0, 0.0, 0.52];

pub struct Scene {
    /// Each stage's file extension and text.
    pub stages: Vec<(String, String)>,
    pub draws_points: bool,
}

impl Scene {
    /// A line such as `//--- vert` starts each stage. `// draw: points` may come before the first.
    pub fn parse(text: &str) -> Scene {
        let sections = text.split("//--- ").skip(1).filter_map(|section| section.split_once('\n'));
        let stages = sections.map(|(stage, text)| (stage.trim().to_owned(), text.to_owned())).collect();
        Scene { stages, draws_points: text.contains("// draw: points") }
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.stages.iter().any(|(_, text)| text.contains(word))
    }
}

/// The first scalars of the input of this name. Three `vec4` make an attribute.
pub fn values(name: &str, count: usize) -> Vec<f32> {
    let name = name.strip_suffix("[0]").unwrap_or(name);
    let given: &[f32] = match name {
        "position" | "gl_Vertex" => &CORNERS,
        "gl_ModelViewMatrix" | "gl_ModelViewProjectionMatrix" => &MODEL_VIEW,
        "gl_ClipPlane" => &CLIP_PLANES,
        "gl_FramebufferHeight" | "iResolution" => &[SIDE as f32; 2],
        "gl_DepthRange.near" => &[0.0],
        "gl_DepthRange.far" | "gl_DepthRange.diff" => &[1.0],
        _ => return (0..count).map(|position| fraction(name, position)).collect(),
    };
    given.iter().copied().chain(std::iter::repeat(0.0)).take(count).collect()
}

/// One of 1/64, 2/64, … 1.
fn fraction(name: &str, position: usize) -> f32 {
    let mut hasher = DefaultHasher::new();
    (name, position).hash(&mut hasher);
    (hasher.finish() % 64 + 1) as f32 / 64.0
}

/// What an integer or Boolean input gets in place of a fraction: 0 to 4.
pub fn whole(fraction: f32) -> i32 {
    (fraction * 4.0) as i32
}

/// Whether both sides leave the uniform at its initializer.
pub fn is_left_alone(name: &str) -> bool {
    name.starts_with("preset")
}
