//! Marks the operations that feed a `precise` variable or an `invariant` output, so that nothing contracts or
//! reassociates them.
//!
//! In `float t = a * b; precise float r = t + c;` both operations are marked. `precise` stops at a call (GLSL 4.60
//! §4.9). An `invariant` output must come out the same in every shader that computes it alike (§4.8), so its mark
//! also enters callees and conditions. A variable is marked as a whole, whichever part of it was asked for.

use crate::{
    ExprFlags, ExprId, ExprKind, Features, Flow, FunctionId, Member, Module, Qualifier, StmtId, StmtKind, Storage,
    TypeKind, Variable, Visitor,
};

pub fn run(module: &mut Module) {
    let members = module.types.structs.iter().flat_map(|(_, it)| &it.members).map(|member| &member.qualifiers);
    let variables = module.variables.iter().map(|(_, variable)| &variable.qualifiers);
    let results = module.functions.iter().map(|(_, function)| &function.qualifiers);
    let mut present = members.chain(variables).chain(results).fold(Qualifier::empty(), |all, it| all | it.flags);
    if module.features.contains(Features::INVARIANT_ALL) {
        present |= Qualifier::INVARIANT;
    }
    let is_only_invariant = present.contains(Qualifier::INVARIANT) && !present.contains(Qualifier::PRECISE);
    module.features.set(Features::ONLY_INVARIANT, is_only_invariant);
    // The wider mark goes first, since a walk stops at what is marked already.
    for qualifier in [Qualifier::INVARIANT, Qualifier::PRECISE].into_iter().filter(|&it| present.contains(it)) {
        propagate(module, qualifier);
    }
}

/// What can hold a value: the variables, then the functions' results, then all memory behind references, then
/// control flow.
type Holder = usize;

fn result_of(module: &Module, function: FunctionId) -> Holder {
    module.variables.len() + function.index()
}

fn referenced_memory(module: &Module) -> Holder {
    module.variables.len() + module.functions.len()
}

fn control_flow(module: &Module) -> Holder {
    referenced_memory(module) + 1
}

/// The holder that a place lies in, and that a variable or a dereference reads.
fn holder_at(module: &Module, root: ExprId) -> Option<Holder> {
    match module.exprs[root].kind {
        ExprKind::Variable(variable) => Some(variable.index()),
        ExprKind::Dereference(_) => Some(referenced_memory(module)),
        _ => None,
    }
}

fn asks_for(module: &Module, variable: &Variable, qualifier: Qualifier) -> bool {
    let types = &module.types;
    let is_qualified = |member: &Member| member.qualifiers.has(qualifier);
    let has_such_member =
        |kind| matches!(kind, TypeKind::Struct(id) if types.structs[id].members.iter().any(is_qualified));
    match qualifier {
        Qualifier::INVARIANT if variable.storage != Storage::Output => false,
        Qualifier::INVARIANT if module.features.contains(Features::INVARIANT_ALL) => true,
        _ => variable.qualifiers.has(qualifier) || types.contains(variable.ty, &has_such_member),
    }
}

fn propagate(module: &mut Module, qualifier: Qualifier) {
    let enters_calls = qualifier == Qualifier::INVARIANT;
    let variables = module.variables.iter().filter(|(_, variable)| asks_for(module, variable, qualifier));
    let mut pending: Vec<Holder> = variables.map(|(id, _)| id.index()).collect();
    let results = module.functions.iter().filter(|(_, function)| function.qualifiers.has(qualifier));
    pending.extend(results.map(|(id, _)| result_of(module, id)));
    let is_referenced = |id| module.types.find(TypeKind::Reference(id)).is_some();
    let is_qualified = |member: &Member| member.qualifiers.has(qualifier);
    if module.types.structs.iter().any(|(id, it)| it.members.iter().any(is_qualified) && is_referenced(id)) {
        pending.push(referenced_memory(module));
    }
    if enters_calls && !pending.is_empty() {
        pending.push(control_flow(module));
    }

    let mut found = Sources { module, result: 0, enters_calls, sources: Vec::new() };
    for function in module.reached_functions() {
        found.result = result_of(module, function);
        found.walk_function(function);
    }
    let mut sources = found.sources;
    sources.sort_by_key(|source| source.0);

    let mut is_marked = vec![false; control_flow(module) + 1];
    let mut marker = Marker { module, enters_calls, pending };
    while let Some(holder) = marker.pending.pop() {
        if !is_marked[holder] {
            is_marked[holder] = true;
            let first = sources.partition_point(|source| source.0 < holder);
            for &(_, expr) in sources[first..].iter().take_while(|source| source.0 == holder) {
                marker.walk_expr(expr);
            }
        }
    }
}

/// Finds the expressions that give each holder its values.
struct Sources<'a> {
    module: &'a Module,
    result: Holder,
    enters_calls: bool,
    sources: Vec<(Holder, ExprId)>,
}

impl Visitor for Sources<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        self.sources.extend(match self.module.stmts[stmt].kind {
            StmtKind::Declare(variable, value) => value.map(|value| (variable.index(), value)),
            StmtKind::Return(value) => value.map(|value| (self.result, value)),
            StmtKind::If { condition, .. } | StmtKind::Switch { selector: condition, .. } => {
                Some((control_flow(self.module), condition))
            }
            StmtKind::Loop(repetition) => repetition.condition.map(|it| (control_flow(self.module), it)),
            _ => None,
        });
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let module = self.module;
        let source = match module.exprs[expr].kind {
            ExprKind::Assign(_, value) | ExprKind::Update { value, .. } => value,
            _ => expr,
        };
        let holders = module.written_places(expr).filter_map(|place| holder_at(module, module.root(place)));
        self.sources.extend(holders.map(|holder| (holder, source)));
        if self.enters_calls
            && let ExprKind::Call(callee, arguments) = module.exprs[expr].kind
        {
            let parameters = module.functions[callee].parameters.ids().map(|parameter| parameter.index());
            self.sources.extend(parameters.zip(module.operands[arguments].iter().copied()));
        }
        Flow::Continue
    }
}

/// Marks an expression, and notes the holders that it reads.
struct Marker<'a> {
    module: &'a mut Module,
    enters_calls: bool,
    pending: Vec<Holder>,
}

impl Visitor for Marker<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        if self.module.exprs[expr].flags.contains(ExprFlags::PRECISE) {
            return Flow::SkipChildren;
        }
        self.module.exprs[expr].flags |= ExprFlags::PRECISE;
        self.pending.extend(holder_at(self.module, expr));
        if self.enters_calls
            && let ExprKind::Call(callee, _) = self.module.exprs[expr].kind
        {
            self.pending.push(result_of(self.module, callee));
            self.pending.extend(self.module.functions[callee].parameters.ids().map(|parameter| parameter.index()));
        }
        Flow::Continue
    }
}
