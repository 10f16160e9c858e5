//! The emitter owns the SPIR-V module and the function being defined. It adds one instruction at a time, with the
//! decorations and the line of the source that it stands for, and keeps the first error.

mod control;
mod interning;
mod notes;

use hir::{ExprFlags, ExprId, Precision, Qualifier, ScalarType, Span};
use ir::spv::{Capability, Decoration, Op, StorageClass, Version};
use ir::{Annotation, Arguments, Builder, Flags, Type, Value};

use crate::debug::DebugInfo;
use crate::emitter::interning::Interned;
use crate::error::Error;
use crate::options::Options;
use crate::requirements::narrow;
use crate::requirements::versions::{self, VersionCheck};
use crate::shapes;

pub struct Emitter<'a> {
    pub hir: &'a hir::Module,
    pub options: &'a Options,
    /// Whether the source declares a `buffer_reference` block.
    pub has_references: bool,
    pub module: ir::Module,
    /// The function being defined.
    pub body: Builder,
    pub node: Node,
    interned: Interned,
    /// How many selections and loops are open.
    depth: usize,
    /// Whether a loop's step or trailing test is being emitted.
    is_continuing: bool,
    version_check: VersionCheck,
    debug: Option<Box<DebugInfo<'a>>>,
    error: Option<Error>,
}

/// What new instructions take from the expression or statement that they stand for.
#[derive(Clone, Copy)]
pub struct Node {
    pub span: Span,
    pub precision: Precision,
    pub flags: ExprFlags,
}

impl Node {
    pub fn at(span: Span) -> Node {
        Node { span, precision: Precision::None, flags: ExprFlags::empty() }
    }

    /// Whether its instructions go in the function, with no decoration.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        const MARKS: ExprFlags = ExprFlags::SPECIALIZED.union(ExprFlags::PRECISE).union(ExprFlags::NON_UNIFORM);
        !self.flags.intersects(MARKS) && !self.precision.is_relaxed()
    }
}

/// A global, a value of the current function, or one member of a struct.
#[derive(Clone, Copy)]
pub struct Target {
    pub value: Value,
    pub member: Option<u32>,
}

impl From<Value> for Target {
    fn from(value: Value) -> Self {
        Target { value, member: None }
    }
}

impl<'a> Emitter<'a> {
    /// Starts a module, with `main` as the function being defined.
    #[inline]
    pub fn new(hir: &'a hir::Module, options: &'a Options, debug: Option<Box<DebugInfo<'a>>>) -> Self {
        let mut module = ir::Module::new(Version::new(hir.target.spirv.0, hir.target.spirv.1));
        let void = module.type_void();
        let main = module.declare_function(void, &[]);
        Emitter {
            hir,
            options,
            has_references: hir.types.has_references(),
            body: Builder::new(&mut module, main),
            module,
            node: Node::at(Span::NONE),
            interned: Interned::default(),
            depth: 0,
            is_continuing: false,
            version_check: VersionCheck::default(),
            debug,
            error: None,
        }
    }

    /// Hands back the debug notes.
    pub fn take_debug_info(&mut self) -> Option<Box<DebugInfo<'a>>> {
        self.debug.take()
    }

    /// Finishes the function being defined, and opens another.
    pub fn begin_function(&mut self, id: ir::FunctionId) {
        let next = Builder::new(&mut self.module, id);
        let finished = std::mem::replace(&mut self.body, next);
        finished.finish(&mut self.module);
    }

    #[inline]
    pub fn finish(mut self) -> Result<ir::Module, Error> {
        let has_narrow = self.has_narrow();
        self.body.finish(&mut self.module);
        if has_narrow {
            narrow::require_arithmetic(&mut self.module);
        }
        match self.error {
            Some(error) => Err(error),
            None => Ok(self.module),
        }
    }

    /// Fails at the current node if the module's version is before `first`.
    #[inline]
    pub fn require_version(&mut self, first: Version, what: &str) {
        if self.module.version < first {
            self.fail(Type::NONE, versions::too_old(self.hir.target, first, what));
        }
    }

    /// Checks the capabilities and extensions that are new since the last call, and blames the current node.
    #[inline]
    pub fn check_requirements(&mut self) {
        if self.version_check.is_behind(&self.module)
            && let Some(message) = self.version_check.catch_up(&self.module, self.hir.target)
        {
            self.fail(Type::NONE, message);
        }
    }

    /// Exempts the capabilities and extensions that the module has so far from [`Self::check_requirements`].
    pub fn accept_requirements(&mut self) {
        self.version_check = VersionCheck::after(&self.module);
    }

    /// As [`narrow::require_storage`], at no cost to a shader without 8-bit or 16-bit types.
    #[inline]
    pub fn require_narrow_storage(&mut self, ty: Type, class: StorageClass, is_buffer: bool) {
        if self.has_narrow() {
            narrow::require_storage(&mut self.module, ty, class, is_buffer);
        }
    }

    /// Whether there is a type of fewer than 32 bits.
    #[inline]
    pub fn has_narrow(&self) -> bool {
        self.interned.has_narrow()
    }

    /// Whether a value holds an 8-bit or 16-bit scalar.
    pub fn is_narrow(&self, value: Value) -> bool {
        self.has_narrow() && narrow::holds_narrow(&self.module, self.type_of(value))
    }

    /// Records an error at the current node, unless there is one already. The result stands in for a `ty`, so that
    /// translation can run to its end.
    #[cold]
    pub fn fail(&mut self, ty: Type, message: impl Into<String>) -> Value {
        self.error.get_or_insert(Error { message: message.into(), span: self.node.span });
        self.module.undef(ty)
    }

    /// Makes an expression the current node.
    #[inline]
    pub fn enter(&mut self, expr: ExprId) {
        let hir::Expr { span, precision, flags, .. } = self.hir.exprs[expr];
        self.node = Node { span, precision, flags };
    }

    /// Has what follows emitted at full precision, and returns the node's own for the caller to put back. The precision
    /// of a call is that of its result, and says nothing of the instructions that serve its arguments.
    #[inline]
    pub fn suspend_precision(&mut self) -> Precision {
        std::mem::take(&mut self.node.precision)
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.body.type_of(&self.module, value)
    }

    #[inline]
    pub fn scalar_type(&mut self, scalar: ScalarType) -> Type {
        self.interned.scalar_type(&mut self.module, scalar)
    }

    #[inline]
    pub fn pointer_type(&mut self, class: StorageClass, pointee: Type) -> Type {
        self.interned.pointer_type(&mut self.module, class, pointee)
    }

    #[inline]
    pub fn scalar_constant(&mut self, ty: Type, bits: u64) -> Value {
        self.interned.scalar_constant(&mut self.module, ty, bits)
    }

    /// An `int` constant.
    #[inline]
    pub fn index_constant(&mut self, index: u32) -> Value {
        let int = self.scalar_type(ScalarType::I32);
        self.scalar_constant(int, index.into())
    }

    /// Emits an instruction whose operands are all values.
    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        self.emit_with(op, ty, values, &[])
    }

    /// Emits an instruction with the current node's decorations. `ty` is [`Type::NONE`] if it has no result. Within a
    /// specialization constant expression it becomes a global.
    #[inline]
    pub fn emit_with(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let draft = self.body.draft(op, ty, values, literals);
        if self.node.is_plain() && self.debug.is_none() {
            return self.body.emit_draft(&draft);
        }
        self.emit_marked(&draft)
    }

    #[inline(never)]
    fn emit_marked(&mut self, draft: &ir::Inst) -> Value {
        let (values, literals) = (self.body.values_of(draft), self.body.literals_of(draft));
        if self.is_specializing() && draft.op.can_specialize() && values.iter().all(|value| value.is_global()) {
            return self.module.spec_constant_op(draft.op, draft.ty, values, literals);
        }
        self.note_line();
        let inst = self.body.emit_draft(draft);
        if draft.ty != Type::NONE {
            self.apply_node(inst);
        }
        inst
    }

    /// Emits instruction `number` of an imported set.
    pub fn ext_inst(&mut self, ty: Type, set: Value, number: u32, arguments: &[Value]) -> Value {
        self.note_line();
        let inst = self.body.ext_inst(ty, set, number, arguments);
        self.apply_node(inst);
        inst
    }

    /// Whether the current node is a specialization constant expression.
    #[inline]
    pub fn is_specializing(&self) -> bool {
        self.node.flags.contains(ExprFlags::SPECIALIZED)
    }

    /// Gives an instruction the current node's decorations.
    #[inline]
    pub fn apply_node(&mut self, inst: Value) {
        if self.node.precision.is_relaxed() {
            self.body[inst].flags |= Flags::RELAXED_PRECISION;
        }
        if self.node.flags.contains(ExprFlags::PRECISE) {
            let op = self.body[inst].op;
            if op.is_arithmetic() || op == Op::ExtInst {
                self.body[inst].flags |= Flags::NO_CONTRACTION;
            }
        }
        if self.node.flags.contains(ExprFlags::NON_UNIFORM) {
            self.mark_non_uniform(inst);
        }
    }

    /// Decorates an instruction of the current function `NonUniform`.
    pub fn mark_non_uniform(&mut self, inst: Value) {
        self.module.require_capability(Capability::ShaderNonUniform);
        self.body[inst].flags |= Flags::NON_UNIFORM;
    }

    /// Names a global, or a value of the current function, if names are wanted.
    #[inline]
    pub fn name(&mut self, value: Value, name: hir::Symbol) {
        if self.options.names {
            let arena: &mut ir::Arena = if value.is_global() { &mut self.module } else { &mut self.body };
            arena.set_name(value, self.hir.names.bytes(name));
        }
    }

    pub fn annotate(&mut self, target: Target, decoration: Decoration, arguments: Arguments) {
        let arena: &mut ir::Arena = if target.value.is_global() { &mut self.module } else { &mut self.body };
        arena.annotate(target.value, Annotation { member: target.member, decoration: Some(decoration), arguments });
    }

    pub fn decorate(&mut self, target: Target, decoration: Decoration, literals: &[u32]) {
        self.annotate(target, decoration, Arguments::Literals(literals));
    }

    /// Says of a variable that holds buffer references whether they may alias.
    pub fn decorate_reference_holder(&mut self, pointer: Value, flags: Qualifier) {
        let is_restricted = flags.contains(Qualifier::RESTRICT);
        let decoration = if is_restricted { Decoration::RestrictPointer } else { Decoration::AliasedPointer };
        self.decorate(pointer.into(), decoration, &[]);
    }

    /// Whether the type is a buffer reference or an array of them.
    pub fn holds_references(&self, ty: Type) -> bool {
        self.has_references && self.module[shapes::component_type(&self.module, ty)].op == Op::TypePointer
    }

    /// A variable of the current function that the source does not name.
    pub fn temporary(&mut self, pointee: Type) -> Value {
        self.function_variable(pointee, Qualifier::empty())
    }

    pub fn function_variable(&mut self, pointee: Type, flags: Qualifier) -> Value {
        let pointer_type = self.pointer_type(StorageClass::Function, pointee);
        let pointer = self.body.add_variable(pointer_type, None);
        if self.holds_references(pointee) {
            self.decorate_reference_holder(pointer, flags);
        }
        pointer
    }
}
