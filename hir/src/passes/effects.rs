//! What a statement does that could still matter once its invocation has been discarded.

use crate::{
    ExprId, ExprKind, Flow, FunctionId, IntrinsicEffects, Module, Qualifier, StmtId, StmtKind, Storage, Visitor,
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effect: u8 {
        /// Something outside the invocation may notice.
        const EXTERNAL = 1 << 0;
        /// It exchanges values with neighbouring invocations.
        const NEIGHBOURS = 1 << 1;
        /// It may leave by `return`, `break` or `continue`.
        const JUMPS = 1 << 2;
    }
}

/// The effects of calling the functions that one function reaches, worked out when they are first needed.
pub struct Effects {
    caller: FunctionId,
    of_calls: Vec<Effect>,
}

impl Effects {
    pub fn within(caller: FunctionId) -> Self {
        Effects { caller, of_calls: Vec::new() }
    }

    pub fn of_stmt(&mut self, module: &Module, stmt: StmtId) -> Effect {
        self.search(module, |search| search.walk_stmt(stmt))
    }

    pub fn of_expr(&mut self, module: &Module, expr: ExprId) -> Effect {
        self.search(module, |search| search.walk_expr(expr))
    }

    fn search(&mut self, module: &Module, walk: impl FnOnce(&mut Search) -> Flow) -> Effect {
        let mut search = Search { module, effects: self, found: Effect::empty(), loops: 0, switches: 0 };
        walk(&mut search);
        search.found
    }

    fn of_call(&mut self, module: &Module, callee: FunctionId) -> Effect {
        if self.of_calls.is_empty() {
            self.of_calls = vec![Effect::EXTERNAL | Effect::NEIGHBOURS; module.functions.len()];
            for function in module.functions_reached_from(self.caller) {
                if function != self.caller && module.functions[function].body.is_some() {
                    let found = self.search(module, |search| search.walk_function(function));
                    self.of_calls[function.index()] = found - Effect::JUMPS;
                }
            }
        }
        self.of_calls[callee.index()]
    }
}

struct Search<'a> {
    module: &'a Module,
    effects: &'a mut Effects,
    found: Effect,
    /// How many of each enclose the current node, within what is searched.
    loops: u32,
    switches: u32,
}

impl Search<'_> {
    fn is_own_memory(&self, place: ExprId) -> bool {
        let ExprKind::Variable(variable) = self.module.exprs[self.module.root(place)].kind else { return false };
        use Storage::*;
        matches!(self.module.variables[variable].storage, Local | Parameter(_) | Private | Output)
    }

    fn note(&mut self, effect: Effect, is_present: bool) {
        if is_present {
            self.found |= effect;
        }
    }
}

impl Visitor for Search<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        match self.module.stmts[stmt].kind {
            StmtKind::Loop(_) => self.loops += 1,
            StmtKind::Switch { .. } => self.switches += 1,
            StmtKind::Return(_) => self.note(Effect::JUMPS, true),
            StmtKind::Break => self.note(Effect::JUMPS, self.loops + self.switches == 0),
            StmtKind::Continue => self.note(Effect::JUMPS, self.loops == 0),
            _ => {}
        }
        Flow::Continue
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        match self.module.stmts[stmt].kind {
            StmtKind::Loop(_) => self.loops -= 1,
            StmtKind::Switch { .. } => self.switches -= 1,
            _ => {}
        }
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let module = self.module;
        self.note(Effect::EXTERNAL, !module.written_places(expr).all(|place| self.is_own_memory(place)));
        match module.exprs[expr].kind {
            ExprKind::Variable(id) => {
                self.note(Effect::EXTERNAL, module.variables[id].qualifiers.has(Qualifier::VOLATILE))
            }
            ExprKind::Member(base, index) => {
                let member = &module.types.members(module.exprs[base].ty)[index as usize];
                self.note(Effect::EXTERNAL, member.qualifiers.has(Qualifier::VOLATILE));
            }
            ExprKind::Call(callee, _) | ExprKind::Function(callee) => {
                self.found |= self.effects.of_call(module, callee)
            }
            ExprKind::Intrinsic(intrinsic, _) => {
                self.note(Effect::EXTERNAL, intrinsic.effects().contains(IntrinsicEffects::EXTERNAL));
                self.note(Effect::NEIGHBOURS, intrinsic.effects().contains(IntrinsicEffects::NEIGHBOURS));
            }
            _ => {}
        }
        Flow::Continue
    }
}
