//! Checks that shaderc-rs's output is valid and computes the right values. `docs/testing.md` describes the checks.

pub mod case;
pub mod generator;
pub mod interpreter;
pub mod job;
pub mod mutation;
#[cfg(feature = "oracles")]
pub mod oracles;
pub mod pairs;
pub mod round_trip;
pub mod scene;
pub mod shader;
pub mod tables;
pub mod trial;
