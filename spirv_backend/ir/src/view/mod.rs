//! A function as a tree of ifs, loops and switches over named variables and expression trees, for writers of text.
//!
//! The statements name the function's instructions, and each local value has a [`Form`]. A writer prints a statement's
//! instruction, and for each operand either its name or, if it is [`Form::InPlace`], its instruction in turn. The view
//! guarantees that this computes what the function does, in whatever order the language evaluates operands:
//!
//! - An instruction is in place only if nothing that it reads can change before it is used.
//! - Pointers, images and samplers are always in place, since few languages can name them.
//! - Nothing with an effect, and no derivative or subgroup operation, is in place where `&&`, `||` or `?:` may skip it.
//! - Expressions nest at most [`MAX_EXPRESSION_DEPTH`] deep, and every name is declared in a scope around its uses.
//! - `break` leaves the nearest loop or switch. Other ways out that SPIR-V has go through flags, which are variables.

mod choices;
mod control_flow;
mod declarations;
mod forms;
mod loops;
mod memory;
mod sites;

pub use forms::MAX_EXPRESSION_DEPTH;
pub use memory::Callees;

use std::ops::{Index, IndexMut};

use spv::{LoopControl, Op, SelectionControl};

use crate::{Function, Globals, Line, Structure, Value};

/// What a language needs of the instructions that it prints.
pub trait Syntax {
    /// Whether `inst` takes statements of its own, so that its result needs a name.
    fn needs_statement(&self, globals: &Globals, function: &Function, inst: Value) -> bool;

    /// Whether the text of `inst` may hold an operand more than once.
    fn repeats_operands(&self, globals: &Globals, function: &Function, inst: Value) -> bool;

    /// Whether the view makes `LogicalAnd`, `LogicalOr` and `Select` of `if`s. They add to the depth of expressions.
    fn has_choices(&self) -> bool {
        false
    }

    /// Whether an instruction that must not run unless its arm is chosen can be in an operand of those.
    fn can_skip(&self, _: Op) -> bool {
        false
    }

    /// Whether the text of `inst` holds its operand once if all its operands are the same, as a swizzle does.
    fn writes_equal_operands_once(&self, _: &Globals, _: &Function, _: Value) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default)]
pub struct View {
    scopes: Vec<Vec<Stmt>>,
    forms: Vec<Form>,
    uses: Vec<forms::Uses>,
    depth: usize,
}

/// The function has edges that SPIR-V forbids, and that the verifier does not look for.
#[derive(Clone, Copy, Debug)]
pub struct Unstructured;

/// How a use of a local value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As its instruction.
    InPlace,
    /// By a name that keeps one value: a function's parameter, or the result of a [`StmtKind::Let`].
    Named,
    /// By the name of a variable from a [`StmtKind::Declare`]. If the instruction is `Variable`, the value is its
    /// address, and loads and stores are instructions. Otherwise the value is its content.
    Variable,
}

/// A list of statements, and the scope of the names that they declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl ScopeId {
    /// The function's own statements.
    pub const BODY: ScopeId = ScopeId(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub line: Line,
    /// Whether it came from a loop's continue construct, and so may be the step of a `for`.
    is_step: bool,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Runs an instruction for its effects. Nothing uses its result.
    Run(Value),
    /// Runs an instruction and names its result.
    Let(Value),
    /// Declares a [`Form::Variable`], with its first content if it has one.
    Declare(Value, Option<Value>),
    /// Runs an instruction whose result outlives this scope, and assigns the variable that was declared for it.
    Compute(Value),
    /// Assigns a variable that stands for a block's parameter, or a flag.
    Assign {
        variable: Value,
        value: Value,
    },
    /// `then` is empty only if `otherwise` is.
    If {
        condition: Condition,
        then: ScopeId,
        otherwise: ScopeId,
        control: SelectionControl,
    },
    Loop(Loop),
    /// Exactly one case is the default.
    Switch {
        selector: Value,
        cases: Vec<Case>,
        control: SelectionControl,
    },
    Break,
    Continue,
    Return(Option<Value>),
    /// Runs an instruction that ends the invocation, such as `Kill`.
    Exit(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub value: Value,
    pub is_negated: bool,
}

impl Condition {
    pub fn negated(self) -> Condition {
        Condition { is_negated: !self.is_negated, ..self }
    }
}

/// `for (start; condition; continuing) body`, which also ends if `break_if` holds after `continuing`.
///
/// `continue` leads to `continuing`. That holds no jump out of itself, and sees no name that `body` declares.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// At most one [`StmtKind::Declare`], whose variable only the loop uses.
    pub start: ScopeId,
    pub condition: Option<Condition>,
    pub body: ScopeId,
    pub continuing: ScopeId,
    /// It sees the names that `continuing` declares.
    pub break_if: Option<Condition>,
    pub control: LoopControl,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// The selector's bits, zero-extended.
    pub values: Vec<u64>,
    pub is_default: bool,
    /// Its end leaves the switch, unless it falls through.
    pub body: ScopeId,
    pub falls_through: bool,
}

impl View {
    /// `function` is a verified function of a shader with a body, and with its operands resolved. It gains
    /// instructions for flags and copies, which are in no block.
    pub fn new(
        globals: &mut Globals,
        function: &mut Function,
        callees: &Callees,
        syntax: &dyn Syntax,
    ) -> Result<View, Unstructured> {
        let mut structure = Structure::default();
        structure.update(function);
        let mut view = View::default();
        control_flow::build(&mut view, globals, function, &structure)?;
        let sites = sites::Sites::of(&view);
        view.depth = sites.depth();
        let accesses = memory::Accesses::of(&view, &sites, globals, function, callees);
        let uses = forms::choose(&mut view, &sites, &accesses, globals, function, syntax);
        let declared_at = declarations::place(&mut view, &sites, &uses, function);
        if syntax.has_choices() {
            choices::recognize(&mut view, &uses, globals, function, syntax);
        }
        loops::recognize(&mut view, &sites, &uses, &declared_at, function);
        view.uses = uses;
        Ok(view)
    }

    /// A global is [`Form::Named`].
    pub fn form(&self, value: Value) -> Form {
        if value.is_global() { Form::Named } else { self.forms[value.index()] }
    }

    /// Whether the text holds a local value exactly once.
    pub fn is_used_once(&self, value: Value) -> bool {
        self.uses[value.index()].count == 1
    }

    /// How deep the scopes nest, where each `else if` is a level. A writer that recurses checks this first.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether control cannot reach the end of `scope`, because its last statement is a jump.
    pub fn ends_in_jump(&self, scope: ScopeId) -> bool {
        let last = self[scope].last().map(|stmt| &stmt.kind);
        matches!(last, Some(StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::Exit(_)))
    }

    fn add_scope(&mut self) -> ScopeId {
        self.scopes.push(Vec::new());
        ScopeId(self.scopes.len() as u32 - 1)
    }
}

impl StmtKind {
    /// The scopes directly inside, in the order in which they first run.
    pub fn scopes(&self) -> impl DoubleEndedIterator<Item = ScopeId> {
        let (fixed, cases) = match self {
            StmtKind::If { then, otherwise, .. } => ([Some(*then), Some(*otherwise), None], &[][..]),
            StmtKind::Loop(it) => ([Some(it.start), Some(it.body), Some(it.continuing)], &[][..]),
            StmtKind::Switch { cases, .. } => ([None; 3], &cases[..]),
            _ => ([None; 3], &[][..]),
        };
        fixed.into_iter().flatten().chain(cases.iter().map(|case| case.body))
    }
}

impl Index<ScopeId> for View {
    type Output = Vec<Stmt>;

    fn index(&self, scope: ScopeId) -> &Vec<Stmt> {
        &self.scopes[scope.index()]
    }
}

impl IndexMut<ScopeId> for View {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Vec<Stmt> {
        &mut self.scopes[scope.index()]
    }
}
