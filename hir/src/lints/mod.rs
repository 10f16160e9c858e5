//! Passes that change nothing, and report code that compiles but is probably wrong.
//!
//! A lint is a file here, a row of [`LINTS`] and a row in `docs/lints.md`. It takes a module that has no errors, before
//! any other pass, and its time is linear in the shader.

mod binding_conflict;
mod conditionally_initialized;
mod divergence;
mod divergent_barrier;
mod divergent_derivative;
mod divergent_index;
mod integer_division;
mod maybe_uninitialized;
mod maybe_unwritten_output;
mod missing_return;
mod reversed_bounds;
mod undefined_argument;
mod uninitialized;
mod unwritten_output;
mod unwritten_reads;
mod usage;

use std::cell::OnceCell;
use std::fmt;

use self::divergence::Hazard;
use self::usage::Usage;
use crate::passes::zero_unwritten::flow::{self, Suspects};
use crate::{ExprId, ExprKind, Module, Span, VariableId};

pub struct Lint {
    pub name: &'static str,
    pub is_default: bool,
    pub description: &'static str,
    find: fn(&Subject) -> Vec<Finding>,
}

const ON: bool = true;
const OFF: bool = false;

macro_rules! lints {
    ($($file:ident $name:literal $is_default:ident $description:literal,)*) => {
        pub const LINTS: &[Lint] =
            &[$(Lint { name: $name, is_default: $is_default, description: $description, find: $file::find },)*];
    };
}

lints! {
    uninitialized "uninitialized" ON "a local is read before anything can have been stored in it",
    maybe_uninitialized "maybe-uninitialized" ON "some path reads a scalar or vector before it writes it",
    conditionally_initialized "conditionally-initialized" OFF "the same, on a path that the conditions may rule out",
    missing_return "missing-return" ON "some path reaches the end of a function that returns a value",
    unwritten_output "unwritten-output" ON "an output, or a vertex shader's `gl_Position`, is never written",
    maybe_unwritten_output "maybe-unwritten-output" OFF "some path leaves an output, or a component of it, unwritten",
    binding_conflict "binding-conflict" ON "two resources in use share a binding, and no descriptor fits both",
    divergent_barrier "divergent-barrier" ON "only some invocations of a workgroup reach a `barrier()`",
    divergent_derivative "divergent-derivative" ON "only some fragments reach a derivative or an implicit-level sample",
    divergent_index "divergent-index" ON "an index into descriptors differs between invocations, without `nonuniformEXT`",
    undefined_argument "undefined-argument" ON "a constant operand makes the result undefined",
    reversed_bounds "reversed-bounds" ON "the constant bounds of `clamp` or `smoothstep` are in the wrong order",
    integer_division "integer-division" ON "an integer division of a constant loses its fraction, then becomes a float",
}

impl Lint {
    pub fn run(&self, subject: &Subject) -> Vec<Finding> {
        (self.find)(subject)
    }
}

/// Some of [`LINTS`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LintSet(u32);

const _: () = assert!(LINTS.len() <= u32::BITS as usize);

impl LintSet {
    fn of(is_member: impl Fn(&Lint) -> bool) -> Self {
        Self(LINTS.iter().enumerate().map(|(row, lint)| u32::from(is_member(lint)) << row).sum())
    }

    pub fn defaults() -> Self {
        Self::of(|lint| lint.is_default)
    }

    /// One lint, or with `all` every one.
    pub fn named(name: &str) -> Option<Self> {
        let set = Self::of(|lint| name == "all" || name == lint.name);
        (!set.is_empty()).then_some(set)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Lint> {
        LINTS.iter().enumerate().filter(move |(row, _)| self.0 & (1 << row) != 0).map(|(_, lint)| lint)
    }
}

impl fmt::Debug for LintSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(|lint| lint.name)).finish()
    }
}

/// A shader, with the analyses that several lints share. Each is made when it is first needed.
pub struct Subject<'a> {
    module: &'a Module,
    /// The constants that were operations in the source, each with what it was, in the order of the arena.
    folded: &'a [(ExprId, ExprKind)],
    /// Whether bindings are those of Vulkan's descriptor sets, and stay as they are written.
    has_final_bindings: bool,
    usage: OnceCell<Usage>,
    suspects: OnceCell<Suspects>,
    hazards: OnceCell<Vec<Hazard>>,
}

impl<'a> Subject<'a> {
    pub fn new(module: &'a Module, folded: &'a [(ExprId, ExprKind)], has_final_bindings: bool) -> Self {
        let (usage, suspects, hazards) = Default::default();
        Subject { module, folded, has_final_bindings, usage, suspects, hazards }
    }

    fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(self.module))
    }

    fn suspects(&self) -> &Suspects {
        self.suspects.get_or_init(|| flow::suspects(self.module))
    }

    fn hazards(&self, kind: divergence::Kind) -> impl Iterator<Item = &Hazard> {
        self.hazards.get_or_init(|| divergence::hazards(self.module)).iter().filter(move |it| it.kind == kind)
    }

    /// Every expression, and every operation that was folded.
    fn operations(&self) -> impl Iterator<Item = (ExprId, ExprKind)> {
        self.module.exprs.iter().map(|(id, expr)| (id, expr.kind)).chain(self.folded.iter().copied())
    }

    /// A variable's name, or for a block without one, the block's.
    fn name(&self, variable: VariableId) -> &str {
        let variable = &self.module.variables[variable];
        match (self.module.names.text(variable.name), self.module.types.kind(variable.ty)) {
            ("", crate::TypeKind::Struct(id)) => self.module.names.text(self.module.types.structs[id].name),
            (name, _) => name,
        }
    }
}

/// What a lint has to say about one place.
pub struct Finding {
    pub text: String,
    pub span: Span,
    pub related: Vec<(Span, &'static str)>,
    pub help: Option<&'static str>,
}

impl Finding {
    fn new(span: Span, text: impl Into<String>) -> Self {
        Finding { text: text.into(), span, related: Vec::new(), help: None }
    }

    fn related(mut self, span: Span, label: &'static str) -> Self {
        self.related.push((span, label));
        self
    }

    fn help(self, help: &'static str) -> Self {
        Finding { help: Some(help), ..self }
    }
}

/// The variable that a place is part of.
fn root_variable(module: &Module, place: ExprId) -> Option<VariableId> {
    if let ExprKind::Variable(variable) = module.exprs[module.root(place)].kind { Some(variable) } else { None }
}
