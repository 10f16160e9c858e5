//! SPIR-V's universal limits (section 2.17).

use std::fmt;

/// The most that every consumer of SPIR-V must accept. It prints as the error for going past it.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub max: usize,
    what: &'static str,
}

pub const INSTRUCTION_WORDS: Limit = Limit { max: 65_535, what: "words in an instruction" };
pub const ID_BOUND: Limit = Limit { max: 4_194_303, what: "ids in a module" };
pub const CONTROL_FLOW_DEPTH: Limit = Limit { max: 1_023, what: "levels of nested control flow" };
pub const GLOBAL_VARIABLES: Limit = Limit { max: 65_535, what: "global variables" };
pub const LOCAL_VARIABLES: Limit = Limit { max: 524_287, what: "variables in a function" };
pub const INDICES: Limit = Limit { max: 255, what: "indices in an access" };
pub const PARAMETERS: Limit = Limit { max: 255, what: "parameters of a function" };
pub const SWITCH_CASES: Limit = Limit { max: 16_383, what: "cases in a switch" };
pub const STRUCT_MEMBERS: Limit = Limit { max: 16_383, what: "members in a struct" };
pub const STRUCT_DEPTH: Limit = Limit { max: 255, what: "levels of nested structs" };

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SPIR-V allows at most {} {}", self.max, self.what)
    }
}
