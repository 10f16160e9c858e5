//! Statements.

use crate::{ExprId, Id, List, Module, Span, VariableId};

/// Statements in sequence, and the scope of those that declare.
pub type Block = List<Stmt>;

pub type StmtId = Id<Stmt>;

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StmtKind {
    Expr(ExprId),
    /// Brings a local into scope, and stores its initial value each time control comes by.
    Declare(VariableId, Option<ExprId>),
    Block(Block),
    If {
        condition: ExprId,
        then: Block,
        otherwise: Block,
        hint: Hint,
    },
    Loop(Loop),
    /// The body begins with a label, unless it is empty, and holds its labels at its top level.
    Switch {
        selector: ExprId,
        body: Block,
        hint: Hint,
    },
    /// A label: the bits of a value of the selector's type, zero-extended.
    Case(u64),
    Default,
    Break,
    Continue,
    Return(Option<ExprId>),
    /// Ends the invocation.
    Exit(Exit),
    /// `demote`, and `discard` from SPIR-V 1.6: the invocation goes on as a helper.
    Demote,
}

impl StmtKind {
    /// What a pass leaves in place of a statement that it removes.
    pub const NOTHING: StmtKind = StmtKind::Block(Block::EMPTY);

    pub fn is_nothing(self) -> bool {
        matches!(self, StmtKind::Block(block) if block.is_empty())
    }

    pub fn is_label(self) -> bool {
        matches!(self, StmtKind::Case(_) | StmtKind::Default)
    }
}

impl Module {
    /// The statements of a block but for [`StmtKind::NOTHING`].
    pub fn live_stmts(&self, block: Block) -> impl DoubleEndedIterator<Item = StmtId> {
        block.ids().filter(|&stmt| !self.stmts[stmt].kind.is_nothing())
    }

    /// Removes a statement of `block`, and says whether that changed anything. In a switch, a declaration only loses
    /// its initializer, since its scope reaches past later labels.
    pub fn remove_stmt(&mut self, stmt: StmtId, block: Block) -> bool {
        let rest = match self.stmts[stmt].kind {
            StmtKind::Declare(variable, _) if self.stmts[block.at(0)].kind.is_label() => {
                StmtKind::Declare(variable, None)
            }
            _ => StmtKind::NOTHING,
        };
        let is_changed = self.stmts[stmt].kind != rest;
        self.stmts[stmt].kind = rest;
        is_changed
    }

    pub fn is_vacant(&self, block: Block) -> bool {
        self.live_stmts(block).next().is_none()
    }

    /// The `if` that is all that a block holds, as in an `else if`.
    pub fn sole_if(&self, block: Block) -> Option<StmtId> {
        let mut stmts = self.live_stmts(block);
        let first = stmts.next()?;
        let is_if = matches!(self.stmts[first].kind, StmtKind::If { .. });
        if is_if && stmts.next().is_none() { Some(first) } else { None }
    }
}

/// ```text
/// test_first:  ─▶ condition ─▶ body ─▶ step ─▶ condition …
/// otherwise:   ─▶ body ─▶ condition ─▶ body …
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub condition: Option<ExprId>,
    pub body: Block,
    /// Where `continue` leads.
    pub step: Option<ExprId>,
    pub test_first: bool,
    pub control: Option<Id<LoopControl>>,
}

/// A loop's attributes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoopControl {
    /// A SPIR-V `LoopControl` mask.
    pub mask: u32,
    /// The values of the bits that take one, lowest bit first.
    pub operands: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    Flatten,
    DontFlatten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// `discard` before SPIR-V 1.6.
    Kill,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
}
