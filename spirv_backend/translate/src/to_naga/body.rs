//! One function: its signature, its names, and the statements that hold no others.

use ir::spv::{Op, StorageClass};
use ir::view::{Form, ScopeId, Stmt, StmtKind, View};
use ir::{Function, FunctionId, Line, Module, Type, Value};
use naga::{AddressSpace, Block, Expression, FunctionArgument, FunctionResult, Span, Statement, TypeInner};
use rustc_hash::FxHashMap;

use super::constants::Holder;
use super::nesting::Nesting;
use super::resources::Variable;
use super::types::{Shape, not_empty};
use super::usage::{Root, is_handle, origin};
use super::{Expr, Ty, Unit};
use crate::{Error, Result};

/// Pointers and handles are in place however long their chain is.
const MAX_CHAIN: usize = 64;
const MAX_PARAMETERS: usize = 255;

pub(super) struct Body<'a, 'u> {
    pub unit: &'u mut Unit<'a>,
    pub ir: &'a Module,
    pub id: FunctionId,
    pub function: &'a Function,
    pub view: &'u View,
    pub out: naga::Function,
    /// The statements of the current scope so far.
    pub block: Block,
    pub line: Line,
    /// For each expression, whether WGSL works it out before the shader runs.
    pub is_constant: Vec<bool>,
    /// The argument that each input is, with its type.
    pub inputs: FxHashMap<Value, (Expr, Ty)>,
    /// A pointer to the struct of outputs.
    pub outputs: Option<Expr>,
    /// The address of the variable that holds each override.
    pub overrides: FxHashMap<naga::Handle<naga::Override>, Expr>,
    pub nesting: Nesting,
    names: Vec<Name>,
    is_entry: bool,
    chain: usize,
}

/// What stands for a local value that is not in place.
#[derive(Clone, Copy)]
enum Name {
    Undeclared,
    /// The value itself. For a `Variable` that is its address.
    Value(Expr),
    /// The address of a variable that holds it.
    Content(Expr),
}

impl<'a, 'u> Body<'a, 'u> {
    pub fn new(unit: &'u mut Unit<'a>, id: FunctionId, view: &'u View) -> Self {
        let (ir, function) = (unit.ir, unit.ir.function(id));
        Body {
            unit,
            ir,
            id,
            function,
            view,
            out: Default::default(),
            block: Block::new(),
            line: Line::NONE,
            is_constant: Vec::with_capacity(function.len()),
            inputs: FxHashMap::default(),
            outputs: None,
            overrides: FxHashMap::default(),
            nesting: Nesting::of(view),
            names: vec![Name::Undeclared; function.len()],
            is_entry: false,
            chain: 0,
        }
    }

    pub fn build(mut self, is_entry: bool) -> Result<naga::Function> {
        self.is_entry = is_entry;
        self.outputs = self.unit.io.shared_result.map(|outputs| self.add(Expression::GlobalVariable(outputs)));
        if is_entry {
            self.begin_entry_point()?
        } else {
            self.begin_function()?
        }
        self.unit.at_most(self.out.arguments.len(), MAX_PARAMETERS, "parameters")?;
        self.statements(&self.view[ScopeId::BODY], false)?;
        if is_entry && self.outputs.is_some() {
            self.leave(None)?;
        }
        self.out.body = self.block;
        Ok(self.out)
    }

    fn begin_function(&mut self) -> Result {
        let (ir, function) = (self.ir, self.function);
        // Other compilers put the parameters' types after the name.
        let name = ir.name(function.value).and_then(|name| not_empty(name.split('(').next()?.into()));
        self.out.name = name;
        let result = ir[function.value].ty;
        if ir[result].op != Op::TypeVoid {
            self.out.result = Some(FunctionResult { ty: self.unit.ty(result)?, binding: None });
        }
        for &parameter in function.params() {
            let ty = self.parameter_type(self.id, parameter)?;
            let argument = self.argument(FunctionArgument { name: self.source_name(parameter), ty, binding: None });
            self.names[parameter.index()] = Name::Value(argument);
        }
        for variable in self.uniform_inputs(self.id) {
            let ty = self.unit.ty(self.pointee(variable)?)?;
            let argument = self.argument(FunctionArgument { name: ir.name(variable), ty, binding: None });
            self.inputs.insert(variable, (argument, ty));
        }
        Ok(())
    }

    fn uniform_inputs(&self, id: FunctionId) -> Vec<Value> {
        self.unit.usage.uniform_inputs.get(&id).cloned().unwrap_or_default()
    }

    fn parameter_type(&mut self, id: FunctionId, parameter: Value) -> Result<Ty> {
        let ty = self.ir.function(id)[parameter].ty;
        if is_handle(self.ir, ty) {
            if self.ir.is_array(self.ir.pointee(ty).unwrap_or(ty)) {
                return self.unit.lacks("parameter that is an array of textures or samplers");
            }
            return self.handle_type_in(id, parameter);
        }
        let Some((class, pointee)) = self.ir.storage_class(ty).zip(self.ir.pointee(ty)) else {
            return self.unit.ty(ty);
        };
        let space = match class {
            StorageClass::Function => AddressSpace::Function,
            StorageClass::Private => AddressSpace::Private,
            StorageClass::PhysicalStorageBuffer => return self.unit.lacks("buffer reference"),
            _ => return self.unit.lacks(format_args!("parameter that points to {class:?} memory")),
        };
        let base = self.unit.ty(pointee)?;
        Ok(self.unit.unnamed_type(TypeInner::Pointer { base, space }))
    }

    /// The type of a texture or sampler of the function `id`.
    pub fn handle_type_in(&self, id: FunctionId, handle: Value) -> Result<Ty> {
        let root = origin(self.ir.function(id), handle);
        let variable = self.unit.usage.examples.get(&Root::new(id, root)).copied().unwrap_or(root);
        let Some(&Variable::Handle(global)) = self.unit.variables.get(&variable) else {
            return self.unit.lacks("way to choose between textures or samplers");
        };
        let ty = self.unit.out.global_variables[global].ty;
        Ok(if let TypeInner::BindingArray { base, .. } = self.unit.out.types[ty].inner { base } else { ty })
    }

    pub fn argument(&mut self, argument: FunctionArgument) -> Expr {
        self.out.arguments.push(argument);
        self.add(Expression::FunctionArgument(self.out.arguments.len() as u32 - 1))
    }

    fn source_name(&self, value: Value) -> Option<String> {
        self.function.name(value).and_then(not_empty)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(self.ir, value)
    }

    pub fn shape_of(&self, value: Value) -> Result<Shape> {
        self.unit.shape(self.type_of(value))
    }

    pub fn pointee(&self, pointer: Value) -> Result<Type> {
        self.ir.pointee(self.type_of(pointer)).map_or_else(|| self.unit.lacks("untyped pointer"), Ok)
    }

    pub fn push(&mut self, statement: Statement) {
        self.block.push(statement, Span::UNDEFINED);
    }

    /// Runs `build` one link further along a chain of operands.
    pub fn deeper<T>(&mut self, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.chain == MAX_CHAIN {
            return Err(Error::unsupported(format_args!("a chain of over {MAX_CHAIN} pointers")));
        }
        self.chain += 1;
        let built = build(self);
        self.chain -= 1;
        built
    }

    /// The expression for an operand.
    pub fn value(&mut self, value: Value) -> Result<Expr> {
        if value.is_global() {
            return self.constant(value);
        }
        match self.names[value.index()] {
            Name::Value(expression) => Ok(expression),
            Name::Content(pointer) => Ok(self.load(pointer)),
            Name::Undeclared if self.view.form(value) == Form::InPlace => self.deeper(|body| body.result(value)),
            Name::Undeclared => Err(Error::new("a value is used where it is not defined")),
        }
    }

    fn result(&mut self, inst: Value) -> Result<Expr> {
        self.run(inst)?.ok_or_else(|| Error::new("an instruction without a result is used as a value"))
    }

    fn run(&mut self, inst: Value) -> Result<Option<Expr>> {
        self.instruction(inst).map_err(|error| error.at_value(self.ir, self.function, inst))
    }

    /// With `outlives_block`, the names that they declare can be used after the current block.
    pub fn statements(&mut self, stmts: &'u [Stmt], outlives_block: bool) -> Result {
        if self.block.is_empty() {
            self.block = Block::with_capacity(stmts.len());
        }
        for stmt in stmts {
            self.line = stmt.line;
            self.statement(&stmt.kind, outlives_block).map_err(|error| error.at(self.ir, stmt.line))?;
        }
        Ok(())
    }

    fn statement(&mut self, stmt: &'u StmtKind, outlives_block: bool) -> Result {
        match *stmt {
            StmtKind::Run(inst) => self.run(inst).map(drop)?,
            StmtKind::Let(inst) if !outlives_block => {
                let value = self.result(inst)?;
                self.names[inst.index()] = Name::Value(self.name_as(value, self.source_name(inst)));
            }
            StmtKind::Let(inst) | StmtKind::Compute(inst) => {
                let value = self.result(inst)?;
                self.assign(inst, value)?;
            }
            StmtKind::Declare(variable, None) => self.address(variable).map(drop)?,
            StmtKind::Declare(variable, Some(value)) | StmtKind::Assign { variable, value } => {
                let value = self.value(value)?;
                self.assign(variable, value)?;
            }
            StmtKind::If { condition, then, otherwise, .. } => self.selection(condition, [then, otherwise])?,
            StmtKind::Loop(repetition) => self.repetition(repetition)?,
            StmtKind::Switch { selector, ref cases, .. } => self.switch(selector, cases)?,
            StmtKind::Break => {
                self.nesting.can_break = true;
                self.push(Statement::Break);
            }
            StmtKind::Continue => self.push(Statement::Continue),
            StmtKind::Return(value) => {
                let value = value.map(|value| self.value(value)).transpose()?;
                self.leave(value)?;
            }
            StmtKind::Exit(inst) => self.exit(inst)?,
        }
        Ok(())
    }

    fn assign(&mut self, variable: Value, value: Expr) -> Result {
        let pointer = self.address(variable)?;
        self.store(pointer, value);
        Ok(())
    }

    /// The address of the variable for `value`, which is declared if it is new.
    fn address(&mut self, value: Value) -> Result<Expr> {
        if let Name::Value(pointer) | Name::Content(pointer) = self.names[value.index()] {
            return Ok(pointer);
        }
        let is_memory = self.function[value].op == Op::Variable;
        let ty = self.unit.ty(if is_memory { self.pointee(value)? } else { self.type_of(value) })?;
        let pointer = self.local(self.source_name(value), ty);
        self.names[value.index()] = if is_memory { Name::Value(pointer) } else { Name::Content(pointer) };
        Ok(pointer)
    }

    fn leave(&mut self, value: Option<Expr>) -> Result {
        let value = if self.is_entry { self.stage_result()? } else { value };
        self.nesting.can_return = true;
        self.push(Statement::Return { value });
        Ok(())
    }

    /// After `discard` the invocation runs on, to no effect. It must not stay in a loop that this was to end.
    fn exit(&mut self, inst: Value) -> Result {
        let op = self.function[inst].op;
        if !matches!(op, Op::Kill | Op::TerminateInvocation) {
            return self.unit.lacks(format_args!("instruction like Op{op:?}"));
        }
        self.discard()?;
        if self.nesting.is_in_loop_or_switch {
            let result = self.out.result.as_ref().map(|result| result.ty);
            let value = result.map(|ty| self.add(Expression::ZeroValue(ty)));
            self.leave(value)?;
        }
        Ok(())
    }

    pub fn discard(&mut self) -> Result {
        self.need_fragment("discard")?;
        self.push(Statement::Kill);
        Ok(())
    }

    pub fn need_fragment(&self, what: &str) -> Result {
        if self.unit.stage == naga::ShaderStage::Fragment {
            return Ok(());
        }
        self.unit.lacks(format_args!("{what} outside a fragment shader"))
    }

    pub fn call(&mut self, operands: &[Value]) -> Result<Option<Expr>> {
        let (Some(callee), Some(&function)) = (self.ir.as_function(operands[0]), self.unit.functions.get(&operands[0]))
        else {
            return self.unit.lacks("pointer to a function");
        };
        let mut arguments = Vec::with_capacity(operands.len());
        for (&parameter, &argument) in self.ir.function(callee).params().iter().zip(&operands[1..]) {
            let ty = self.type_of(argument);
            arguments.push(if is_handle(self.ir, ty) {
                if self.handle_type_in(self.id, argument)? != self.handle_type_in(callee, parameter)? {
                    return self.unit.lacks("parameter that takes textures or samplers of different kinds");
                }
                self.handle(argument)?
            } else if self.ir.pointee(ty).is_some() {
                self.plain_pointer(argument)?
            } else {
                self.value(argument)?
            });
        }
        for variable in self.uniform_inputs(callee) {
            arguments.push(self.load_from(variable)?);
        }
        let has_result = self.unit.out.functions[function].result.is_some();
        let result = has_result.then(|| self.add(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        Ok(result)
    }
}
