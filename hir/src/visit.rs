//! The hierarchical visitor: one walk, with hooks on the way into and out of every node.
//!
//! A visitor holds the module, by shared or unique reference, and may rewrite any node in place. A node's children
//! are read after its `enter` hook has run, so the walk follows what the hook wrote.

use smallvec::SmallVec;

use crate::{
    Block, Direction, ExprId, ExprKind, FunctionId, List, Loop, Module, Passing, Qualifier, StmtId, StmtKind, Storage,
};

/// Where the walk goes after a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// From an `enter` hook: passes over the node's children and its `leave` hook.
    SkipChildren,
    /// Passes over the rest of the node and its later siblings, and goes on with the parent's `leave` hook.
    ContinueWithParent,
    Stop,
}

/// Returns if the flow leads out of the current node.
macro_rules! descend {
    ($flow:expr) => {
        match $flow {
            Flow::Continue | Flow::SkipChildren => {}
            out => return out,
        }
    };
}

/// Children are visited in the order of their first evaluation.
pub trait Visitor: Sized {
    /// `false` spares the walk all expressions.
    const VISITS_EXPRS: bool = true;

    fn module(&self) -> &Module;

    fn enter_block(&mut self, _: Block) -> Flow {
        Flow::Continue
    }

    fn leave_block(&mut self, _: Block) -> Flow {
        Flow::Continue
    }

    fn enter_stmt(&mut self, _: StmtId) -> Flow {
        Flow::Continue
    }

    fn leave_stmt(&mut self, _: StmtId) -> Flow {
        Flow::Continue
    }

    fn enter_expr(&mut self, _: ExprId) -> Flow {
        Flow::Continue
    }

    fn leave_expr(&mut self, _: ExprId) -> Flow {
        Flow::Continue
    }

    /// Walks a function's body, which for `main` follows the prologue.
    fn walk_function(&mut self, function: FunctionId) -> Flow {
        if self.module().entry == Some(function) {
            descend!(self.walk_block(self.module().prologue));
        }
        self.module().functions[function].body.map_or(Flow::Continue, |body| self.walk_block(body))
    }

    fn walk_block(&mut self, block: Block) -> Flow {
        walk(self, Node::Block(block))
    }

    fn walk_stmt(&mut self, stmt: StmtId) -> Flow {
        walk(self, Node::Stmt(stmt))
    }

    fn walk_expr(&mut self, root: ExprId) -> Flow {
        if !Self::VISITS_EXPRS {
            return Flow::Continue;
        }
        let mut ancestors = SmallVec::<[ExprId; 8]>::new();
        let mut next = Some(root);
        let mut flow = Flow::Continue;
        while let Some(expr) = next {
            flow = self.enter_expr(expr);
            if flow != Flow::Continue {
                break;
            }
            ancestors.push(expr);
            next = self.module().operand(expr, 0);
        }
        while let Some(expr) = ancestors.pop() {
            if matches!(flow, Flow::Continue | Flow::SkipChildren) {
                flow = walk_later_operands(self, expr);
            }
            if flow == Flow::Stop {
                break;
            }
            flow = self.leave_expr(expr);
        }
        flow
    }
}

fn walk_later_operands(visitor: &mut impl Visitor, expr: ExprId) -> Flow {
    let mut position = 1;
    while let Some(operand) = visitor.module().operand(expr, position) {
        descend!(visitor.walk_expr(operand));
        position += 1;
    }
    Flow::Continue
}

#[derive(Clone, Copy)]
enum Node {
    Block(Block),
    Stmt(StmtId),
}

/// Follows last children in a loop, since an `else if` chain is one long line of them.
fn walk(visitor: &mut impl Visitor, root: Node) -> Flow {
    let mut ancestors = SmallVec::<[Node; 8]>::new();
    let mut next = Some(root);
    let mut flow = Flow::Continue;
    while let Some(node) = next.take() {
        flow = match node {
            Node::Block(block) => visitor.enter_block(block),
            Node::Stmt(stmt) => visitor.enter_stmt(stmt),
        };
        if flow == Flow::Continue {
            ancestors.push(node);
            flow = walk_earlier_children(visitor, node, &mut next);
        }
    }
    while flow != Flow::Stop {
        flow = match ancestors.pop() {
            Some(Node::Block(block)) => visitor.leave_block(block),
            Some(Node::Stmt(stmt)) => visitor.leave_stmt(stmt),
            None => break,
        };
    }
    flow
}

/// Walks a node's children, but leaves a last one that may continue a chain in `last`.
fn walk_earlier_children<V: Visitor>(visitor: &mut V, node: Node, last: &mut Option<Node>) -> Flow {
    let stmt = match node {
        Node::Stmt(stmt) => stmt,
        Node::Block(block) => {
            let mut stmts = block.ids();
            let final_stmt = stmts.next_back();
            for stmt in stmts {
                descend!(visitor.walk_stmt(stmt));
            }
            *last = final_stmt.map(Node::Stmt);
            return Flow::Continue;
        }
    };
    let optional = |visitor: &mut V, expr: Option<ExprId>| expr.map_or(Flow::Continue, |it| visitor.walk_expr(it));
    match visitor.module().stmts[stmt].kind {
        StmtKind::Expr(expr) => return visitor.walk_expr(expr),
        StmtKind::Declare(_, value) | StmtKind::Return(value) => return optional(visitor, value),
        StmtKind::Block(block) => *last = Some(Node::Block(block)),
        StmtKind::If { condition, then, otherwise, .. } => {
            descend!(visitor.walk_expr(condition));
            descend!(visitor.walk_block(then));
            *last = Some(Node::Block(otherwise));
        }
        StmtKind::Loop(Loop { condition, body, step, test_first, .. }) => {
            if test_first {
                descend!(optional(visitor, condition));
            }
            descend!(visitor.walk_block(body));
            descend!(optional(visitor, step));
            if !test_first {
                return optional(visitor, condition);
            }
        }
        StmtKind::Switch { selector, body, .. } => {
            descend!(visitor.walk_expr(selector));
            *last = Some(Node::Block(body));
        }
        _ => {}
    }
    Flow::Continue
}

impl Module {
    /// An expression's operand at a position, counting from the left.
    #[inline]
    pub fn operand(&self, expr: ExprId, position: usize) -> Option<ExprId> {
        use ExprKind::*;
        match self.exprs[expr].kind {
            Invalid | Constant(_) | Zero | String(_) | Variable(_) | Function(_) | Previous => None,
            Dereference(only) | Member(only, _) | Swizzle(only, _) | Length(only) | Unary(_, only) | Convert(only) => {
                (position == 0).then_some(only)
            }
            Index(first, second)
            | Binary(_, first, second)
            | Sequence(first, second)
            | Assign(first, second)
            | Update { place: first, value: second, .. } => [first, second].get(position).copied(),
            Conditional(condition, then, otherwise) => [condition, then, otherwise].get(position).copied(),
            Construct(list) | Call(_, list) | Intrinsic(_, list) => self.operands[list].get(position).copied(),
        }
    }

    /// An expression's operands, from left to right.
    pub fn operands_of(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        (0..).map_while(move |position| self.operand(expr, position))
    }

    /// The operands that an expression itself may write to.
    #[inline]
    pub fn written_places(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        let kind = self.exprs[expr].kind;
        let (target, arguments) = match kind {
            ExprKind::Assign(place, _) | ExprKind::Update { place, .. } => (Some(place), List::EMPTY),
            ExprKind::Call(_, arguments) | ExprKind::Intrinsic(_, arguments) => (None, arguments),
            _ => (None, List::EMPTY),
        };
        let is_written = move |&position: &usize| match kind {
            ExprKind::Call(function, _) => {
                let parameter = &self.variables[self.functions[function].parameters.at(position)];
                parameter.storage != Storage::Parameter(Direction::In)
                    || parameter.qualifiers.has(Qualifier::SPIRV_BY_REFERENCE)
            }
            ExprKind::Intrinsic(intrinsic, _) => intrinsic.passing(position) != Passing::Value,
            _ => false,
        };
        let written =
            (0..arguments.len()).filter(is_written).map(move |position| self.operands[arguments.at(position)]);
        target.into_iter().chain(written)
    }

    /// The functions that `main` reaches, each after all that it calls.
    pub fn reached_functions(&self) -> Vec<FunctionId> {
        self.entry.map(|main| self.functions_reached_from(main)).unwrap_or_default()
    }

    /// `root` and the functions that it reaches, each after all that it calls.
    pub fn functions_reached_from(&self, root: FunctionId) -> Vec<FunctionId> {
        let mut order = Vec::new();
        let mut seen = SmallVec::<[bool; 128]>::from_elem(false, self.functions.len());
        let mut path = SmallVec::<[_; 16]>::from_elem((root, 0), 1);
        while let Some((function, next)) = path.pop() {
            let Some(&callee) = self.functions[function].callees.get(next) else {
                order.push(function);
                continue;
            };
            path.push((function, next + 1));
            if !seen[callee.index()] {
                seen[callee.index()] = true;
                path.push((callee, 0));
            }
        }
        order
    }
}
