//! Functions and their statements.

use ir::spv::{LoopControl, Op, SelectionControl, StorageClass};
use ir::view::{Case, Condition, Form, Loop, ScopeId, Stmt, StmtKind};
use ir::{FunctionId, Line, Type, Value};

use super::features::Feature;
use super::names::Name;
use super::operations::{self, ANY, Template};
use super::places::{Step, root_of};
use super::{Printer, is_aggregate};

/// A longer statement goes on a line of its own after `if (…)`, in braces.
const SHORT_LINE: usize = 110;

impl<'a> Printer<'a> {
    /// Writes the function that `self.function` and `self.view` are.
    pub(super) fn function_definition(&mut self, id: FunctionId) {
        let (module, function) = (self.module, self.function);
        self.local_names.clear();
        self.local_names.resize(function.len(), Name::default());
        self.note_line(module.line(function.value));
        let scope = self.names.enter_scope();
        self.push("\n");
        self.result_type(module[function.value].ty);
        self.push(" ");
        self.name(function.value);
        self.push("(");
        let written = self.written_parameters();
        for (position, &param) in function.params().iter().enumerate() {
            self.separate(position);
            self.parameter(id, param, written.contains(&param));
        }
        if self.takes_stream(id) {
            self.separate(function.params().len());
            self.stream_parameter();
        }
        self.push(") {\n");
        self.indent = 1;
        if id == self.entry.function {
            self.initialize_outputs();
        }
        self.statements(ScopeId::BODY);
        self.indent = 0;
        self.push("}\n");
        self.names.leave_scope(scope);
    }

    fn result_type(&mut self, ty: Type) {
        if !(self.dialect.is_hlsl() && self.module.is_array(ty)) {
            return self.type_name(ty);
        }
        let name = self.names.global("Array", "");
        let declarator = self.capture(|printer| printer.declarator(ty, name));
        self.definitions.extend(["typedef ", &declarator, ";\n"]);
        self.push_name(name);
    }

    fn written_parameters(&self) -> rustc_hash::FxHashSet<Value> {
        let function = self.function;
        let is_pointer = |value: &Value| self.module.pointee(self.type_of(*value)).is_some();
        if !function.params().iter().any(is_pointer) {
            return Default::default();
        }
        let insts = function.order.iter().flat_map(|&block| function.insts(block));
        let may_write = insts.filter(|&&inst| !matches!(function[inst].op, Op::Load | Op::AccessChain));
        may_write.flat_map(|&inst| function.values(inst)).map(|&operand| root_of(function, operand)).collect()
    }

    fn parameter(&mut self, id: FunctionId, param: Value, is_written: bool) {
        let ty = self.type_of(param);
        match self.module.storage_class(ty) {
            Some(StorageClass::Function) if is_written => self.push("inout "),
            None | Some(StorageClass::Function | StorageClass::UniformConstant) => {}
            Some(_) => self.lacks("pointers or buffer references"),
        }
        let ty = self.module.pointee(ty).unwrap_or(ty);
        if self.dialect.is_hlsl() && self.module[self.module.innermost_element(ty)].op == Op::TypeSampler {
            self.sampler_type(Some(id), param);
        } else {
            self.element_name(ty);
        }
        self.new_name(self.variable_for(param).unwrap_or(param), ty);
    }

    /// The named variable that a parameter without a name is copied to at once, if it has no other use.
    fn variable_for(&self, param: Value) -> Option<Value> {
        let function = self.function;
        if function.annotations(param).next().is_some() {
            return None;
        }
        let mut copies = self.view[ScopeId::BODY].iter().take(function.params().len());
        let variable = copies.find_map(|stmt| match stmt.kind {
            StmtKind::Declare(variable, Some(content)) if content == param => Some(variable),
            _ => None,
        })?;
        let is_named =
            function[variable].op == Op::Variable && function.annotations(variable).any(|it| it.decoration.is_none());
        (is_named && self.view.is_used_once(param)).then_some(variable)
    }

    fn initialize_outputs(&mut self) {
        for variable in std::mem::take(&mut self.initialized_outputs) {
            self.start_line();
            self.store(variable, self.module.values(variable)[0]);
            self.push(";\n");
        }
    }

    fn new_name(&mut self, value: Value, ty: Type) {
        self.local_names[value.index()] = self.names.local(self.function, value);
        self.push(" ");
        self.name(value);
        self.dimensions(ty);
    }

    fn declare(&mut self, value: Value) {
        let ty = self.type_of(value);
        let ty = if self.function[value].op == Op::Variable { self.module.pointee(ty).unwrap_or(ty) } else { ty };
        if self.is_precise(value) {
            self.need(Feature::Precise);
            self.push("precise ");
        }
        if self.module.image(ty).is_some() {
            self.lacks("variables that hold a texture");
        }
        self.element_name(ty);
        self.new_name(value, ty);
    }

    pub(super) fn start_line(&mut self) {
        for _ in 0..self.indent {
            self.push("    ");
        }
    }

    /// Ends a statement, and starts another.
    pub(super) fn next_statement(&mut self) {
        self.push(";\n");
        self.start_line();
    }

    /// What follows an arm that jumps away is written after the `if`, so that early exits do not nest.
    fn statements(&mut self, scope: ScopeId) {
        let view = self.view;
        let (mut current, mut outer) = (view[scope].iter(), Vec::new());
        while self.refusal.is_none() {
            let Some(stmt) = current.next() else {
                let Some(rest) = outer.pop() else { break };
                current = rest;
                continue;
            };
            self.note_line(stmt.line);
            if self.is_silent(stmt) {
                continue;
            }
            self.mark_line(stmt.line);
            self.start_line();
            if let Some(rest) = self.statement(stmt) {
                outer.push(std::mem::replace(&mut current, view[rest].iter()));
            }
            self.push("\n");
        }
    }

    /// Hints and debug information. A print is no hint.
    fn is_silent(&self, stmt: &Stmt) -> bool {
        let inst = match stmt.kind {
            StmtKind::Run(inst) => inst,
            // A parameter has taken its place.
            StmtKind::Declare(variable, _) => return !self.local_names[variable.index()].is_none(),
            _ => return false,
        };
        match self.function[inst].op {
            Op::AssumeTrueKHR | Op::Nop => true,
            // The patch constant function comes after every control point.
            Op::ControlBarrier => {
                self.dialect.is_hlsl() && self.entry.model == ir::spv::ExecutionModel::TessellationControl
            }
            Op::ExtInst => {
                let set = self.function.values(inst)[0];
                self.module.is_non_semantic_set(set) && !self.module.text(set).ends_with("DebugPrintf")
            }
            _ => false,
        }
    }

    fn mark_line(&mut self, line: Line) {
        let location = self.module.location(line).filter(|it| self.options.writes_lines && it.line > 0);
        let Some(location) = location.filter(|it| self.marked != Some((it.file, it.line))) else { return };
        self.marked = Some((location.file, location.line));
        let is_plain =
            |letter: char| !letter.is_control() && letter != '"' && (letter.is_ascii() || self.dialect.is_hlsl());
        let file: String =
            self.module.text(location.file).replace('\\', "/").chars().filter(|&it| is_plain(it)).collect();
        // GLSL's directive takes no file name.
        if self.dialect.is_hlsl() {
            put!(self, "#line {} \"{file}\"\n", location.line);
        } else {
            self.start_line();
            put!(self, "// {file}:{}\n", location.line);
        }
    }

    /// Gives a scope whose statements are to follow.
    fn statement(&mut self, stmt: &'a Stmt) -> Option<ScopeId> {
        match stmt.kind {
            StmtKind::If { condition, then, otherwise, control } => {
                return self.choice(condition, [then, otherwise], control);
            }
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, ref cases, .. } => self.switch(selector, cases),
            _ => {
                self.simple_statement(stmt);
                if !self.out.ends_with(';') {
                    self.push(";");
                }
            }
        }
        None
    }

    fn simple_statement(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Run(inst) => self.run(inst),
            StmtKind::Let(inst) => {
                self.declare(inst);
                if self.needs.assigns_result(self.module, self.function, inst) {
                    self.next_statement();
                    return self.assign_result(inst);
                }
                self.push(" = ");
                self.instruction(inst, ANY);
            }
            StmtKind::Compute(inst) => self.compute(inst),
            StmtKind::Declare(variable, content) => {
                self.declare(variable);
                if let Some(content) = content.filter(|&content| !self.module.is_undef(content)) {
                    self.wrapped(" = ", content, "");
                }
            }
            StmtKind::Assign { variable, value } => {
                self.name(variable);
                self.assigned(value, |_, operand| operand == variable);
            }
            StmtKind::Break => self.push("break"),
            StmtKind::Continue => self.push("continue"),
            StmtKind::Return(None) => self.push("return"),
            StmtKind::Return(Some(value)) => self.wrapped("return ", value, ""),
            StmtKind::Exit(inst) => self.exit(inst),
            StmtKind::If { .. } | StmtKind::Loop(_) | StmtKind::Switch { .. } => {}
        }
    }

    /// HLSL goes on after `discard`, so a loop that only ends that way needs another way out.
    fn exit(&mut self, inst: Value) {
        self.instruction(inst, ANY);
        if self.dialect.is_hlsl() && self.loop_depth > 0 {
            let result = self.module[self.function.value].ty;
            self.next_statement();
            if self.module[result].op == Op::TypeVoid {
                return self.push("return");
            }
            let name = self.names.local_from("discarded".bytes());
            self.declarator(result, name);
            self.next_statement();
            self.push("return ");
            self.push_name(name);
        }
    }

    fn run(&mut self, inst: Value) {
        match (self.function[inst].op, self.function.values(inst)) {
            (Op::Store, &[pointer, value, ..]) => self.store(pointer, value),
            (Op::CopyMemory, &[target, source, ..]) => self.copy_memory(target, source),
            (Op::ControlBarrier | Op::MemoryBarrier, _) => self.barrier(inst),
            _ if self.needs.assigns_result(self.module, self.function, inst) => {
                if self.type_of(inst) != Type::NONE {
                    self.declare(inst);
                    self.next_statement();
                }
                self.assign_result(inst);
            }
            _ => self.instruction(inst, ANY),
        }
    }

    fn compute(&mut self, inst: Value) {
        if self.needs.assigns_result(self.module, self.function, inst) {
            return self.assign_result(inst);
        }
        if !self.needs.is_initializer(self.module, self.function, inst) {
            self.name(inst);
            self.push(" = ");
            return self.instruction(inst, ANY);
        }
        let parts = self.names.local_from("parts".bytes());
        self.declarator(self.type_of(inst), parts);
        self.push(" = ");
        self.instruction(inst, ANY);
        self.next_statement();
        self.name(inst);
        self.push(" = ");
        self.push_name(parts);
    }

    fn assign_result(&mut self, inst: Value) {
        let (function, ty) = (self.function, self.type_of(inst));
        let (part, whole, index) = match (function[inst].op, function.values(inst)) {
            (Op::CompositeInsert, &[part, whole]) => (part, whole, None),
            (Op::VectorInsertDynamic, &[whole, part, index]) => (part, whole, Some(self.step(index))),
            (Op::Select, operands) => {
                let template = const { Template::new("if ($0) $R = $1; else $R = $2;") };
                return self.template(template, self.call_of(inst, operands), ANY);
            }
            _ => return self.instruction(inst, ANY),
        };
        if !self.module.is_undef(whole) {
            self.name(inst);
            self.wrapped(" = ", whole, "");
            self.next_statement();
        }
        self.name(inst);
        self.steps(ty, function.literals(inst).iter().map(|&index| Step::Fixed(index)).chain(index));
        self.wrapped(" = ", part, "");
    }

    /// ` = value`, or ` += …` and its kin if the value's first operand is the target's content.
    pub(super) fn assigned(&mut self, value: Value, is_target: impl Fn(&Self, Value) -> bool) {
        let (ty, sign) = (self.type_of(value), self.sign_of(self.type_of(value)));
        if let Some((op, &[first, second])) = self.in_place(value)
            && let Some(operator) = operations::compound(op, sign == Some(true))
            && self.type_of(first) == ty
            && is_target(self, first)
        {
            match (op, self.module.scalar_bits(second)) {
                (Op::IAdd, Some(1)) => return self.push("++"),
                (Op::ISub, Some(1)) => return self.push("--"),
                _ => self.push(operator),
            }
            return self.integer(self.without_splat(second), sign == Some(true), ANY);
        }
        self.wrapped(" = ", value, "");
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        let scope = self.names.enter_scope();
        self.push(" {\n");
        self.indent += 1;
        self.nested(write);
        self.indent -= 1;
        self.start_line();
        self.push("}");
        self.names.leave_scope(scope);
    }

    fn block(&mut self, scope: ScopeId) {
        self.indented(|printer| printer.statements(scope));
    }

    /// The body of an `if` with no `else` or of a loop. One short statement stays on the same line.
    fn body(&mut self, scope: ScopeId) {
        let start = self.out.len();
        self.block(scope);
        let is_simple = match self.view[scope][..] {
            [ref only] => self.is_expression(only) || self.view.ends_in_jump(scope),
            _ => false,
        };
        if !is_simple {
            return;
        }
        let inner = self.out[start + " {".len()..self.out.len() - "}".len()].trim();
        let line_start = self.out[..start].rfind('\n').map_or(0, |end| end + 1);
        if !inner.is_empty() && !inner.contains('\n') && start - line_start + inner.len() < SHORT_LINE {
            let inner_start = inner.as_ptr().addr() - self.out.as_ptr().addr();
            self.out.truncate(inner_start + inner.len());
            self.out.replace_range(start..inner_start, " ");
        }
    }

    /// Whether a statement is written as one expression.
    fn is_expression(&self, stmt: &Stmt) -> bool {
        let (module, function) = (self.module, self.function);
        match stmt.kind {
            StmtKind::Assign { .. } => true,
            StmtKind::Run(inst) if function[inst].op == Op::Store => {
                let operands = function.values(inst);
                !is_aggregate(module, self.type_of(operands[1])) && self.is_one_store(operands[0])
            }
            StmtKind::Run(inst) => function[inst].op == Op::FunctionCall,
            StmtKind::Compute(inst) => !ir::view::Syntax::needs_statement(&self.needs, module, function, inst),
            _ => false,
        }
    }

    /// WebGL takes no other expression beside a comma.
    fn gives_number(&self, stmt: &Stmt) -> bool {
        let value = match stmt.kind {
            StmtKind::Run(inst) if self.function[inst].op == Op::Store => self.function.values(inst)[1],
            StmtKind::Run(value) | StmtKind::Compute(value) | StmtKind::Assign { value, .. } => value,
            _ => return false,
        };
        self.module.numeric(self.type_of(value)).is_some()
    }

    fn choice(
        &mut self,
        mut condition: Condition,
        mut arms: [ScopeId; 2],
        control: SelectionControl,
    ) -> Option<ScopeId> {
        let view = self.view;
        let jumps = |scope: ScopeId| view.ends_in_jump(scope);
        let is_flat = |scope: ScopeId| view[scope].iter().all(|stmt| stmt.kind.scopes().next().is_none());
        if jumps(arms[1]) && !(jumps(arms[0]) && (is_flat(arms[0]) || !is_flat(arms[1]))) && !is_flat(arms[0]) {
            (condition, arms) = (condition.negated(), [arms[1], arms[0]]);
        }
        match control {
            SelectionControl::Flatten if self.dialect.is_hlsl() => self.push("[flatten] "),
            SelectionControl::DontFlatten if self.dialect.is_hlsl() => self.push("[branch] "),
            _ => {}
        }
        self.test(condition);
        if view[arms[1]].is_empty() || jumps(arms[0]) {
            self.body(arms[0]);
            return Some(arms[1]).filter(|&rest| !view[rest].is_empty());
        }
        self.block(arms[0]);
        let mut rest = arms[1];
        while let [Stmt { kind: StmtKind::If { condition, then, otherwise, .. }, line, .. }] = view[rest][..] {
            self.note_line(line);
            self.push(" else ");
            self.test(condition);
            self.block(then);
            rest = otherwise;
        }
        if !view[rest].is_empty() {
            self.push(" else");
            self.block(rest);
        }
        None
    }

    fn test(&mut self, condition: Condition) {
        self.push("if (");
        self.condition(condition);
        self.push(")");
    }

    fn break_if(&mut self, condition: Option<Condition>) {
        if let Some(condition) = condition {
            self.start_line();
            self.test(condition);
            self.push(" break;\n");
        }
    }

    fn repetition(&mut self, repetition: Loop) {
        let Loop { start, condition, body, continuing, break_if, control } = repetition;
        let (view, scope) = (self.view, self.names.enter_scope());
        let has_steps = !view[continuing].is_empty();
        let is_step = |stmt| self.is_expression(stmt) && (view[continuing].len() == 1 || self.gives_number(stmt));
        let is_for = break_if.is_none() && view[continuing].iter().all(is_step);
        if let [declaration] = &view[start][..]
            && !is_for
        {
            self.simple_statement(declaration);
            self.next_statement();
        }
        // `[unroll]` is left out: it is an error where the compiler cannot count the trips.
        if self.dialect.is_hlsl() && control.0 & LoopControl::DontUnroll.0 != 0 {
            self.push("[loop] ");
        }
        self.loop_depth += 1;
        if is_for {
            let is_while = !has_steps && view[start].is_empty();
            self.push(if is_while { "while (" } else { "for (" });
            view[start].iter().for_each(|declaration| self.simple_statement(declaration));
            self.push(if is_while { "" } else { "; " });
            match condition {
                Some(condition) => self.condition(condition),
                None => self.push("true"),
            }
            self.push(if is_while { "" } else { "; " });
            for (position, step) in view[continuing].iter().enumerate() {
                self.separate(position);
                self.simple_statement(step);
            }
            self.push(")");
            self.body(body);
            self.names.leave_scope(scope);
        } else if let (Some(end), None, false) = (break_if, condition, has_steps) {
            self.push("do");
            self.block(body);
            self.push(" while (");
            self.condition(end.negated());
            self.push(");");
        } else {
            self.loop_with_flag(repetition);
        }
        self.loop_depth -= 1;
    }

    /// Steps that no `for` can hold run at the start of every trip but the first, where `continue` leads.
    fn loop_with_flag(&mut self, repetition: Loop) {
        let flag = self.names.local_from("is_repeat".bytes());
        let flag = self.names.get(flag).to_owned();
        put!(self, "for (bool {flag} = false; true; {flag} = true)");
        self.indented(|printer| {
            printer.start_line();
            put!(printer, "if ({flag})");
            printer.indented(|printer| {
                printer.statements(repetition.continuing);
                printer.break_if(repetition.break_if);
            });
            printer.push("\n");
            printer.break_if(repetition.condition.map(Condition::negated));
            printer.statements(repetition.body);
        });
    }

    fn switch(&mut self, selector: Value, cases: &[Case]) {
        let scalar = self.shape(self.type_of(selector)).scalar;
        let is_narrow = scalar.bits() < 32;
        if scalar.bits() > 32 {
            self.lacks("`switch` on 64 bits");
        }
        self.push(if is_narrow { "switch (uint(" } else { "switch (" });
        self.integer(selector, !is_narrow && self.sign_of(self.type_of(selector)) == Some(true), ANY);
        self.push(if is_narrow { "))" } else { ")" });
        self.indented(|printer| {
            for case in cases {
                let labels = case.values.iter().copied().map(Some).chain(case.is_default.then_some(None));
                for (position, label) in labels.enumerate() {
                    printer.push(if position > 0 { "\n" } else { "" });
                    printer.start_line();
                    printer.push(if label.is_some() { "case " } else { "default" });
                    if let Some(bits) = label {
                        printer.literal(if is_narrow { ir::interface::ScalarType::U32 } else { scalar }, bits, ANY);
                    }
                    printer.push(":");
                }
                printer.case_body(case);
            }
        });
    }

    fn case_body(&mut self, case: &Case) {
        self.indented(|printer| {
            printer.statements(case.body);
            let ends_in_discard = matches!(printer.view[case.body].last(), Some(Stmt { kind: StmtKind::Exit(_), .. }));
            if !case.falls_through && (ends_in_discard || !printer.view.ends_in_jump(case.body)) {
                printer.start_line();
                printer.push("break;\n");
            }
        });
        self.push("\n");
    }

    /// Whether `operand` is a load of `pointer` that is written in place.
    pub(super) fn is_content_of(&self, operand: Value, pointer: Value) -> bool {
        self.view.form(operand) == Form::InPlace
            && self.function[operand].op == Op::Load
            && self.function.values(operand)[0] == pointer
    }
}
