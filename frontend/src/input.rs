//! The shader that the front end is asked to read.

use hir::Stage;

/// The main file of a compile.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a [u8],
    pub stage: StageChoice,
}

/// How the stage is chosen, given that the source may have a `#pragma shader_stage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageChoice {
    /// The pragma is ignored.
    Forced(Stage),
    /// The pragma wins.
    Default(Stage),
    /// The pragma is needed.
    FromSource,
}
