//! Shrinks a valid SPIR-V module for as long as a test finds it interesting, such as while it crashes a driver.
//!
//! `steps` finds and applies changes that keep a module valid, and knows nothing of tests. `search` decides which of
//! them to try, and knows nothing of SPIR-V.

#![warn(missing_docs)]

mod candidate;
mod repair;
mod search;
mod steps;

use std::fmt;
use std::num::NonZero;

/// How to reduce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The most times that the test runs.
    pub step_limit: usize,
    /// How many candidates are tested at once. It changes the number of tests, but not a result within the limit.
    pub jobs: NonZero<usize>,
    /// The id in the input of the only function whose code may change.
    pub target_function: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Options { step_limit: 2500, jobs: NonZero::<usize>::MIN, target_function: None }
    }
}

/// What the test says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It still shows the behaviour.
    Interesting,
    /// It does not.
    Boring,
    /// The reduction is to end with what it has.
    Stop,
}

impl From<bool> for Verdict {
    fn from(is_interesting: bool) -> Self {
        if is_interesting { Verdict::Interesting } else { Verdict::Boring }
    }
}

/// How far a reduction has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reduction {
    /// The smallest interesting module so far.
    pub words: Vec<u32>,
    /// How many times the test has run.
    pub tests: usize,
    /// The kind of change that is being tried.
    pub step: &'static str,
    /// Whether no step is left that helps. If not, the limit or the test ended the search.
    pub is_complete: bool,
}

/// Why a reduction could not start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The module is not valid SPIR-V, or uses something unknown.
    Unreadable(String),
    /// [`Options::target_function`] is not the id of a function.
    NoSuchFunction(u32),
    /// The test does not find the input interesting.
    NotInteresting,
    /// The test finds the input interesting, but not once its ids are renumbered and its blocks sorted.
    LostOnRewriting,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Unreadable(problem) => f.write_str(problem),
            Error::NoSuchFunction(id) => write!(f, "id {id} is not a function"),
            Error::NotInteresting => f.write_str("the test does not find the input interesting"),
            Error::LostOnRewriting => {
                f.write_str("the test finds the input interesting, but not once its ids are renumbered")
            }
        }
    }
}

impl std::error::Error for Error {}

/// Shrinks `words`. `test` is given only valid modules, and `progress` is called after each round of tests.
///
/// ```
/// use shaderc_rs_reduce::{Options, reduce};
///
/// let text = "OpCapability Shader OpMemoryModel Logical GLSL450
///     OpEntryPoint Vertex %main \"main\"
///     %void = OpTypeVoid  %signature = OpTypeFunction %void  %int = OpTypeInt 32 1  %one = OpConstant %int 1
///     %main = OpFunction %void None %signature  %entry = OpLabel
///     %sum = OpIAdd %int %one %one  %product = OpIMul %int %sum %sum
///     OpReturn OpFunctionEnd";
/// let words = ir::assemble(text, ir::spv::Version::V1_0)?;
/// let has = |words: &[u32], opcode| ir::disassemble(words).is_ok_and(|text| text.contains(opcode));
/// let reduction = reduce(&words, &Options::default(), |words| has(words, "OpIMul").into(), |_| {})?;
/// assert!(has(&reduction.words, "OpIMul") && !has(&reduction.words, "OpIAdd"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reduce(
    words: &[u32],
    options: &Options,
    test: impl Fn(&[u32]) -> Verdict + Sync,
    mut progress: impl FnMut(&Reduction),
) -> Result<Reduction, Error> {
    let start = candidate::Candidate::read(words, options.target_function)?;
    let mut reduction = Reduction { words: words.to_vec(), tests: 1, step: "check the input", is_complete: false };
    match test(&start.words) {
        Verdict::Interesting => {}
        Verdict::Stop => return Ok(reduction),
        Verdict::Boring if test(words) == Verdict::Interesting => return Err(Error::LostOnRewriting),
        Verdict::Boring => return Err(Error::NotInteresting),
    }
    progress(&reduction);
    reduction.is_complete = search::Search::new(start, &mut reduction, options, &test, &mut progress).run();
    Ok(reduction)
}
