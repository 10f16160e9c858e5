//! Shows that all of a workgroup reaches each barrier together, by WGSL's rules, or refuses the barrier.
//!
//! This is the analysis of the WGSL specification, 15.2, but a variable is one node however often it is assigned, and
//! a call's result depends on all its arguments. Each function is a graph, in which a node is uniform unless it leads to
//! [`VARYING`]. A load of shared memory that a barrier depends on becomes a `workgroupUniformLoad`.
//!
//! MSL proves nothing. There it concerns only memory barriers, which wait although the source's do not.

use naga::{
    AddressSpace, Barrier, Binding, Block, BuiltIn, Expression, Function, ImageClass, Span, Statement, StorageAccess,
    TypeInner,
};

use super::expressions::visit_pure;
use super::places::fixed_space;
use super::{Expr, Unit};
use crate::{Error, Result};

/// Each expression is a node, after these two. Those of control flow follow.
type Node = usize;
const VARYING: Node = 0;
const START: Node = 1;

fn node(expression: Expr) -> Node {
    expression.index() + 2
}

/// A barrier that needs something to be uniform.
#[derive(Clone, Copy)]
struct Cause {
    span: Span,
    is_memory_barrier: bool,
}

/// What a function needs of its callers, and gives them.
struct Summary {
    call: Option<Cause>,
    arguments: Vec<Option<Cause>>,
    /// Whether its result, or what it stores through a parameter, varies even if its arguments do not.
    result_varies: bool,
    stores_vary: bool,
}

/// The ways out of a statement other than its end.
#[derive(Clone, Copy, Default)]
struct Jumps {
    breaks: bool,
    continues: bool,
    returns: bool,
}

impl Jumps {
    fn or(self, other: Jumps) -> Jumps {
        Jumps {
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
            returns: self.returns || other.returns,
        }
    }

    fn any(self) -> bool {
        self.breaks || self.continues || self.returns
    }
}

pub(super) fn check(unit: &mut Unit<'_>) -> Result {
    if !unit.barriers.any_waits {
        return Ok(());
    }
    let mut summaries = Vec::new();
    let handles: Vec<_> = unit.out.functions.iter().map(|(handle, _)| Some(handle)).chain([None]).collect();
    for handle in handles {
        let function = handle.map_or(&unit.out.entry_points[0].function, |handle| &unit.out.functions[handle]);
        let graph = Graph::new(&unit.out, function, &summaries, unit.is_msl());
        let (summary, loads) = graph.solve().map_err(|cause| refusal(unit, cause))?;
        summaries.push(summary);
        if !loads.is_empty() {
            make_loads_uniform(&mut unit.out, handle, &loads)?;
        }
    }
    Ok(())
}

fn refusal(unit: &Unit<'_>, cause: Cause) -> Error {
    let message = match cause.is_memory_barrier {
        true => "every barrier waits there, and part of the workgroup may not reach this memory barrier",
        false => {
            "WGSL must see that the whole workgroup reaches a barrier, and here that depends on the invocation, a global variable, or memory that the shader can write"
        }
    };
    let line = cause.span.to_range().map_or(ir::Line::NONE, |range| unit.lines[range.start]);
    Error::new(message).at(unit.ir, line)
}

/// Replaces the `Emit` of each of `loads`, which are in order.
fn make_loads_uniform(module: &mut naga::Module, handle: Option<naga::Handle<Function>>, loads: &[Expr]) -> Result {
    let function = handle.map_or(&module.entry_points[0].function, |handle| &module.functions[handle]);
    let mut types = Vec::new();
    let mut typifier = naga::front::Typifier::new();
    let context = naga::proc::ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
    for &load in loads {
        typifier
            .grow(load, &function.expressions, &context)
            .map_err(|_| Error::new("a load of shared memory has no type"))?;
        types.push(typifier[load].clone());
    }
    let function = match handle {
        Some(handle) => &mut module.functions[handle],
        None => &mut module.entry_points[0].function,
    };
    let mut pending = vec![&mut function.body];
    while let Some(block) = pending.pop() {
        for statement in block.iter_mut() {
            if let Statement::Emit(range) = statement
                && let Some((result, _)) = range.first_and_last()
                && let Ok(index) = loads.binary_search(&result)
                && let Expression::Load { pointer } = function.expressions[result]
            {
                let ty = types[index].handle().unwrap_or_else(|| {
                    let inner = types[index].inner_with(&module.types).clone();
                    module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
                });
                function.expressions[result] = Expression::WorkGroupUniformLoadResult { ty };
                *statement = Statement::WorkGroupUniformLoad { pointer, result };
            }
            match statement {
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => pending.extend([first, second]),
                Statement::Switch { cases, .. } => pending.extend(cases.iter_mut().map(|case| &mut case.body)),
                _ => {}
            }
        }
    }
    Ok(())
}

struct Graph<'a> {
    module: &'a naga::Module,
    function: &'a Function,
    summaries: &'a [Summary],
    is_msl: bool,
    /// What each node depends on.
    edges: Vec<Vec<Node>>,
    /// The loads that can be made uniform. Until they are, they vary.
    shared_loads: Vec<Expr>,
    required: Vec<(Node, Cause)>,
    returned: Node,
    stored: Node,
}

impl<'a> Graph<'a> {
    fn new(module: &'a naga::Module, function: &'a Function, summaries: &'a [Summary], is_msl: bool) -> Self {
        let edges = vec![Vec::new(); function.expressions.len() + 2];
        let (shared_loads, required) = Default::default();
        let mut graph =
            Graph { module, function, summaries, is_msl, edges, shared_loads, required, returned: 0, stored: 0 };
        (graph.returned, graph.stored) = (graph.join(&[]), graph.join(&[]));
        for (handle, expression) in function.expressions.iter() {
            graph.edges[node(handle)] = graph.sources(expression);
        }
        graph.block(&function.body, START);
        graph
    }

    fn join(&mut self, sources: &[Node]) -> Node {
        self.edges.push(sources.to_vec());
        self.edges.len() - 1
    }

    fn sources(&self, expression: &Expression) -> Vec<Node> {
        let mut sources = Vec::new();
        let varies = match *expression {
            Expression::LocalVariable(_) | Expression::CallResult(_) | Expression::ArrayLength(_) => false,
            Expression::FunctionArgument(index) => !matches!(
                self.function.arguments[index as usize].binding,
                None | Some(Binding::BuiltIn(
                    BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups | BuiltIn::NumSubgroups | BuiltIn::SubgroupSize
                ))
            ),
            Expression::GlobalVariable(global) => self.can_be_written(&self.module.global_variables[global]),
            Expression::Load { pointer } => return vec![node(pointer)],
            Expression::ImageQuery { query: naga::ImageQuery::Size { level }, .. } => {
                return level.map(node).into_iter().collect();
            }
            Expression::ImageQuery { .. } => false,
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                return [Some(image), Some(coordinate), array_index, sample, level]
                    .into_iter()
                    .flatten()
                    .map(node)
                    .collect();
            }
            _ => !visit_pure(&mut expression.clone(), |operand| sources.push(node(*operand))),
        };
        if varies { vec![VARYING] } else { sources }
    }

    fn can_be_written(&self, variable: &naga::GlobalVariable) -> bool {
        match (variable.space, &self.module.types[variable.ty].inner) {
            (AddressSpace::Storage { access }, _)
            | (_, &TypeInner::Image { class: ImageClass::Storage { access, .. }, .. }) => {
                access.contains(StorageAccess::STORE)
            }
            (space, _) => matches!(space, AddressSpace::Private | AddressSpace::WorkGroup),
        }
    }

    /// Gives the control flow at the end of `block`.
    fn block(&mut self, block: &Block, mut flow: Node) -> (Node, Jumps) {
        let mut jumps = Jumps::default();
        for (statement, &span) in block.span_iter() {
            let (end, inner) = self.statement(statement, span, flow);
            // Control comes together again after a statement that nothing jumps out of.
            if inner.any() {
                flow = end;
            }
            jumps = jumps.or(inner);
        }
        (flow, jumps)
    }

    fn branches<'b>(&mut self, selector: Expr, arms: impl Iterator<Item = &'b Block>, flow: Node) -> (Node, Jumps) {
        let (inside, end) = (self.join(&[node(selector), flow]), self.join(&[]));
        let mut jumps = Jumps::default();
        for arm in arms {
            let (arm_end, arm_jumps) = self.block(arm, inside);
            self.edges[end].push(arm_end);
            jumps = jumps.or(arm_jumps);
        }
        (end, jumps)
    }

    fn statement(&mut self, statement: &Statement, span: Span, flow: Node) -> (Node, Jumps) {
        let mut jumps = Jumps::default();
        match *statement {
            Statement::If { condition, ref accept, ref reject } => {
                return self.branches(condition, [accept, reject].into_iter(), flow);
            }
            Statement::Switch { selector, ref cases } => {
                let (end, jumps) = self.branches(selector, cases.iter().map(|case| &case.body), flow);
                return (end, Jumps { breaks: false, ..jumps });
            }
            Statement::Loop { ref body, ref continuing, break_if } => {
                let trip = self.join(&[flow]);
                let (middle, inner) = self.block(body, trip);
                let (end, _) = self.block(continuing, middle);
                self.edges[trip].extend([end].into_iter().chain(break_if.map(node)));
                return (trip, Jumps { returns: inner.returns, ..jumps });
            }
            Statement::Break => jumps.breaks = true,
            Statement::Continue => jumps.continues = true,
            Statement::Return { value } => {
                jumps.returns = true;
                self.edges[self.returned].extend([flow].into_iter().chain(value.map(node)));
            }
            Statement::Store { pointer, value } => self.store(pointer, &[node(value), node(pointer), flow]),
            Statement::Call { function, ref arguments, result } => {
                self.call(&self.summaries[function.index()], arguments, result, flow)
            }
            Statement::ControlBarrier(flags) if !self.is_msl && flags != Barrier::SUB_GROUP => {
                self.required.push((flow, Cause { span, is_memory_barrier: false }))
            }
            Statement::MemoryBarrier(_) => self.required.push((flow, Cause { span, is_memory_barrier: true })),
            Statement::Emit(ref range) if !self.is_msl => range.clone().for_each(|named| self.note_load(named, flow)),
            _ => {}
        }
        (flow, jumps)
    }

    fn note_load(&mut self, load: Expr, flow: Node) {
        if let Expression::Load { pointer } = self.function.expressions[load]
            && fixed_space(self.module, self.function, pointer) == Some(AddressSpace::WorkGroup)
        {
            self.edges[node(load)] = vec![flow];
            self.shared_loads.push(load);
        }
    }

    fn store(&mut self, mut pointer: Expr, sources: &[Node]) {
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            self.function.expressions[pointer]
        {
            pointer = base;
        }
        self.edges[node(pointer)].extend(sources);
        if let Expression::FunctionArgument(_) = self.function.expressions[pointer] {
            self.edges[self.stored].push(node(pointer));
        }
    }

    fn call(&mut self, callee: &Summary, arguments: &[Expr], result: Option<Expr>, flow: Node) {
        self.required.extend(callee.call.map(|cause| (flow, cause)));
        let given = self.join(&[flow]);
        self.edges[given].extend(arguments.iter().copied().map(node));
        for (&argument, cause) in arguments.iter().zip(&callee.arguments) {
            self.required.extend(cause.map(|cause| (node(argument), cause)));
            if self.is_pointer(argument) {
                self.store(argument, &[if callee.stores_vary { VARYING } else { given }]);
            }
        }
        if let Some(result) = result {
            self.edges[node(result)].push(if callee.result_varies { VARYING } else { given });
        }
    }

    fn is_pointer(&self, mut argument: Expr) -> bool {
        loop {
            match self.function.expressions[argument] {
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => argument = base,
                Expression::FunctionArgument(index) => {
                    let ty = self.function.arguments[index as usize].ty;
                    return matches!(self.module.types[ty].inner, TypeInner::Pointer { .. });
                }
                ref other => return matches!(other, Expression::LocalVariable(_)),
            }
        }
    }

    /// Marks with `mark` all that `from` leads to and that has none yet.
    fn spread<T: Copy>(&self, marks: &mut [Option<T>], from: Node, mark: T) {
        let mut pending = vec![from];
        while let Some(next) = pending.pop() {
            if marks[next].is_none() {
                marks[next] = Some(mark);
                pending.extend(&self.edges[next]);
            }
        }
    }

    /// Gives the function's summary and the loads to make uniform, or a barrier that cannot stand.
    fn solve(mut self) -> std::result::Result<(Summary, Vec<Expr>), Cause> {
        let mut causes = vec![None; self.edges.len()];
        for &(required, cause) in &self.required {
            self.spread(&mut causes, required, cause);
        }
        if let Some(cause) = causes[VARYING] {
            return Err(cause);
        }
        let (mut uniform, varying): (Vec<Expr>, Vec<Expr>) =
            self.shared_loads.iter().partition(|&&load| causes[node(load)].is_some());
        uniform.sort_unstable();
        varying.into_iter().for_each(|load| self.edges[node(load)].push(VARYING));
        let [result_varies, stores_vary] = [self.returned, self.stored].map(|from| {
            let mut reached = vec![None; self.edges.len()];
            self.spread(&mut reached, from, ());
            reached[VARYING].is_some()
        });
        let mut arguments = vec![None; self.function.arguments.len()];
        for (handle, expression) in self.function.expressions.iter() {
            if let Expression::FunctionArgument(index) = *expression {
                arguments[index as usize] = causes[node(handle)];
            }
        }
        Ok((Summary { call: causes[START], arguments, result_varies, stores_vary }, uniform))
    }
}
