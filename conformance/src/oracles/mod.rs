//! The outside programs that judge our output. Each panics if it is missing, so that no test is skipped in silence.

mod device;
mod draw;
mod llvmpipe;
mod made_up;
mod pipeline;
mod ported;
mod resources;
mod scene;
mod tools;

pub use device::Lavapipe;
pub use llvmpipe::Llvmpipe;
pub use tools::{glslc, validate};
