//! Checks the invariants that the passes and lowering rely on, in all that `main` reaches:
//!
//! - No node is invalid, and none but a constant has two parents.
//! - Operands have the types that their parent asks for, and a constant has its type's number of scalars.
//! - What is written is a place, and [`ExprFlags::SIDE_EFFECTS`] is on assignments, calls and their ancestors.
//! - [`ExprKind::Previous`] is inside an update, and a local is declared before it is used.
//! - Jumps and labels have a loop or switch to belong to, and a callee is defined and listed by its caller.

use crate::{
    Binary, Block, Direction, Expr, ExprFlags, ExprId, ExprKind, Flow, FunctionId, Module, StmtId, StmtKind, Storage,
    Type, TypeKind, Visitor,
};

impl Module {
    /// Describes the first broken invariant, if there is one.
    pub fn verify(&self) -> Result<(), String> {
        let mut is_visited = vec![false; self.exprs.len()];
        let mut is_declared = vec![false; self.variables.len()];
        for function in self.reached_functions() {
            for parameter in self.functions[function].parameters.ids() {
                is_declared[parameter.index()] = true;
            }
            let (is_visited, is_declared) = (&mut is_visited[..], &mut is_declared[..]);
            let mut verifier =
                Verifier { module: self, function, is_visited, is_declared, open: Vec::new(), updates: 0, fault: None };
            verifier.walk_function(function);
            if let Some(fault) = verifier.fault {
                return Err(format!("in `{}`: {fault}", self.names.text(self.functions[function].name)));
            }
        }
        Ok(())
    }

    /// An array whose size came later than its declaration has a handle of its own.
    fn are_equal_types(&self, first: Type, second: Type) -> bool {
        match (self.types.kind(first), self.types.kind(second)) {
            (TypeKind::Array(first, length), TypeKind::Array(second, other)) => {
                length == other && self.are_equal_types(first, second)
            }
            (first, second) => first == second,
        }
    }
}

struct Verifier<'a> {
    module: &'a Module,
    function: FunctionId,
    is_visited: &'a mut [bool],
    is_declared: &'a mut [bool],
    /// The enclosing statements.
    open: Vec<StmtKind>,
    updates: u32,
    fault: Option<String>,
}

impl Verifier<'_> {
    fn has_type(&self, expr: ExprId, ty: Type) -> bool {
        self.module.are_equal_types(self.module.exprs[expr].ty, ty)
    }

    fn stmt_fault(&self, stmt: StmtKind) -> Option<&'static str> {
        let module = self.module;
        let is_in_loop = || self.open.iter().rev().any(|it| matches!(it, StmtKind::Loop(_)));
        let is_in_switch = || self.open.iter().rev().any(|it| matches!(it, StmtKind::Switch { .. }));
        let starts_with_label = |body: Block| module.stmts[body].first().is_none_or(|first| first.kind.is_label());
        let result = module.functions[self.function].result;
        let (holds, fault) = match stmt {
            StmtKind::Declare(id, Some(value)) => {
                (self.has_type(value, module.variables[id].ty), "an initializer of the wrong type")
            }
            StmtKind::If { condition, .. } => (self.has_type(condition, Type::BOOL), "a condition of the wrong type"),
            StmtKind::Loop(it) => {
                (it.condition.is_none_or(|test| self.has_type(test, Type::BOOL)), "a condition of the wrong type")
            }
            StmtKind::Switch { body, .. } => (starts_with_label(body), "code before the first label"),
            StmtKind::Case(_) | StmtKind::Default => {
                (matches!(self.open.last(), Some(StmtKind::Switch { .. })), "a label outside a switch")
            }
            StmtKind::Break => (is_in_loop() || is_in_switch(), "`break` outside a loop or switch"),
            StmtKind::Continue => (is_in_loop(), "`continue` outside a loop"),
            StmtKind::Return(value) => (
                value.map_or(result == Type::VOID, |value| self.has_type(value, result)),
                "a returned value of the wrong type",
            ),
            _ => return None,
        };
        (!holds).then_some(fault)
    }

    fn is_well_typed(&self, expr: ExprId) -> bool {
        let (module, types) = (self.module, &self.module.types);
        let Expr { kind, ty, .. } = module.exprs[expr];
        let type_of = |operand: ExprId| module.exprs[operand].ty;
        match kind {
            ExprKind::Invalid => false,
            ExprKind::Constant(scalars) => scalars.len() as u64 == types.scalar_count(ty),
            ExprKind::Variable(id) => self.has_type(expr, module.variables[id].ty),
            ExprKind::Member(base, index) => {
                types.members(type_of(base)).get(index as usize).is_some_and(|member| self.has_type(expr, member.ty))
            }
            ExprKind::Index(base, index) => {
                type_of(index).is_scalar() && types.element(type_of(base)).is_some_and(|it| self.has_type(expr, it))
            }
            ExprKind::Swizzle(_, swizzle) => types.scalar_count(ty) == swizzle.lanes().len() as u64,
            ExprKind::Unary(_, value) | ExprKind::Sequence(_, value) => self.has_type(value, ty),
            ExprKind::Binary(Binary::ShiftLeft | Binary::ShiftRight, left, _) => self.has_type(left, ty),
            ExprKind::Binary(_, left, right) => types.scalar_of(type_of(left)) == types.scalar_of(type_of(right)),
            ExprKind::Conditional(condition, then, otherwise) => {
                self.has_type(condition, Type::BOOL) && self.has_type(then, ty) && self.has_type(otherwise, ty)
            }
            ExprKind::Assign(place, value) | ExprKind::Update { place, value, .. } => {
                self.has_type(value, type_of(place))
            }
            ExprKind::Call(callee, arguments) => {
                let parameters = &module.variables[module.functions[callee].parameters];
                parameters.len() == arguments.len()
                    && parameters.iter().zip(&module.operands[arguments]).all(|(parameter, &argument)| {
                        parameter.storage != Storage::Parameter(Direction::In) || self.has_type(argument, parameter.ty)
                    })
            }
            _ => ty != Type::ERROR,
        }
    }

    fn expr_fault(&self, expr: ExprId) -> Option<&'static str> {
        let module = self.module;
        let Expr { kind, flags, .. } = module.exprs[expr];
        let has_effects = |expr: ExprId| module.exprs[expr].flags.contains(ExprFlags::SIDE_EFFECTS);
        let is_place = |place| {
            matches!(
                module.exprs[module.root(place)].kind,
                ExprKind::Variable(_) | ExprKind::Dereference(_) | ExprKind::Convert(_)
            )
        };
        let is_shared = matches!(kind, ExprKind::Constant(_)) || flags.contains(ExprFlags::SPECIALIZED);
        let acts =
            matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Call(..) | ExprKind::Function(_));
        Some(match kind {
            _ if self.is_visited[expr.index()] && !is_shared => "two parents",
            _ if !self.is_well_typed(expr) => "a wrong type",
            _ if !module.written_places(expr).all(is_place) => "a write to what is no place",
            ExprKind::Length(_) => return None,
            _ if !has_effects(expr) && (acts || module.operands_of(expr).any(has_effects)) => "unmarked effects",
            ExprKind::Previous if self.updates == 0 => "no enclosing update",
            ExprKind::Variable(id)
                if module.variables[id].storage == Storage::Local && !self.is_declared[id.index()] =>
            {
                "no declaration"
            }
            ExprKind::Call(callee, _) | ExprKind::Function(callee) => match &module.functions[callee] {
                function if function.body.is_none() && function.instruction.is_none() => "an undefined callee",
                _ if !module.functions[self.function].callees.contains(&callee) => "an unlisted callee",
                _ => return None,
            },
            _ => return None,
        })
    }
}

impl Visitor for Verifier<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        let kind = self.module.stmts[stmt].kind;
        if let StmtKind::Declare(variable, _) = kind {
            self.is_declared[variable.index()] = true;
        }
        self.fault = self.stmt_fault(kind).map(str::to_owned);
        self.open.push(kind);
        if self.fault.is_some() { Flow::Stop } else { Flow::Continue }
    }

    fn leave_stmt(&mut self, _: StmtId) -> Flow {
        self.open.pop();
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        self.fault = self.expr_fault(expr).map(|fault| format!("`{}` has {fault}", self.module.expr_text(expr)));
        self.is_visited[expr.index()] = true;
        if let ExprKind::Update { .. } = self.module.exprs[expr].kind {
            self.updates += 1;
        }
        if self.fault.is_some() { Flow::Stop } else { Flow::Continue }
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        if let ExprKind::Update { .. } = self.module.exprs[expr].kind {
            self.updates -= 1;
        }
        Flow::Continue
    }
}
