//! What a module runs on, and what it leaves behind.
//!
//! | Binding in set 0 | Holds |
//! |---|---|
//! | 0, 1, 2 | storage buffers |
//! | 3 | a uniform buffer, whose first 128 bytes are also the push constants |
//! | 4 | a `sampler2D` of 64 by 64 texels, with linear filtering; texel (x, y) is (x, y, x ^ y, 255) / 255 |
//!
//! A fragment shader gets a `vec2` from 0 to 1 at location 0, and writes a `vec4` to location 0.

use serde::{Deserialize, Serialize};

/// The words of the buffers at bindings 0 to 3.
pub type Buffers = [Vec<u32>; 4];

/// What a pixel holds unless a fragment is written to it.
pub const CLEAR_COLOR: [f32; 4] = [-1.0; 4];

/// How many invocations run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Launch {
    /// A compute shader, over this many workgroups in x.
    Workgroups(u32),
    /// A fragment shader, over a square with this many pixels a side.
    Pixels(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub launch: Launch,
    pub buffers: Buffers,
    /// `SpecId`s, each with a 32-bit value.
    pub specializations: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub buffers: Buffers,
    /// Row by row. A compute shader has none.
    pub pixels: Vec<[f32; 4]>,
}
