//! The state of one translation, and the emitting of instructions.

use hir::{ExprFlags, ExprId, Precision, Span};
use ir::spv::{Capability, Op, Version};
use ir::{Builder, Flags, Type, Value};
use smallvec::SmallVec;

use crate::constants::ConstantCache;
use crate::functions::Instances;
use crate::places::Place;
use crate::recent::Recent;
use crate::stmts::Nesting;
use crate::types::TypeCache;
use crate::variables::Variables;
use crate::{DebugInfo, Error, Options};

pub(crate) type Values = SmallVec<[Value; 8]>;

/// `main` is declared first.
pub(crate) const MAIN: ir::FunctionId = ir::FunctionId(0);

pub(crate) struct Lowering<'a> {
    pub hir: &'a hir::Module,
    pub options: &'a Options,
    pub module: ir::Module,
    /// The function being defined.
    pub body: Builder,
    pub node: Node,
    pub types: TypeCache,
    pub constants: ConstantCache,
    pub recent: Recent,
    pub variables: Variables,
    pub instances: Instances,
    pub nesting: Nesting,
    /// The expressions whose first operand is being translated, innermost last.
    pub chain: Vec<ExprId>,
    /// The places of the enclosing updates, each with its content once that has been read.
    pub updates: Vec<(Place, Value)>,
    pub debug: Option<Box<DebugInfo<'a>>>,
    /// How many capabilities and extensions are known to fit the version.
    pub checked_requirements: [usize; 2],
    error: Option<Error>,
}

/// What new instructions take from the expression or statement that they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub span: Span,
    pub precision: Precision,
    pub flags: ExprFlags,
}

impl Node {
    pub fn at(span: Span) -> Node {
        Node { span, precision: Precision::None, flags: ExprFlags::empty() }
    }
}

impl<'a> Lowering<'a> {
    pub fn new(hir: &'a hir::Module, options: &'a Options) -> Self {
        let mut module = ir::Module::new(Version::new(hir.target.spirv.0, hir.target.spirv.1));
        let void = module.type_void();
        let main = module.declare_function(void, &[]);
        Lowering {
            hir,
            options,
            body: Builder::new(&mut module, main),
            module,
            node: Node::at(Span::NONE),
            types: TypeCache::new(hir),
            constants: ConstantCache::default(),
            recent: Recent::default(),
            variables: Variables::new(hir),
            instances: Instances::default(),
            nesting: Nesting::default(),
            chain: Vec::with_capacity(32),
            updates: Vec::new(),
            debug: None,
            checked_requirements: [0; 2],
            error: None,
        }
    }

    pub fn translate(&mut self) {
        let Some(main) = self.hir.entry else {
            self.fail(Type::NONE, "the shader has no `main` function");
            return;
        };
        self.declare_entry_point();
        self.declare_interface();
        self.define_functions(main);
    }

    #[inline]
    pub fn finish(mut self) -> Result<ir::Module, Error> {
        self.check_requirements();
        self.complete_header();
        self.body.finish(&mut self.module);
        if self.types.has_narrow {
            crate::narrow::require_arithmetic(&mut self.module);
        }
        self.error.map_or(Ok(self.module), Err)
    }

    /// Records an error at the current node, unless there is one already. The result stands in for a `ty`, so that
    /// translation can run to its end.
    #[cold]
    pub fn fail(&mut self, ty: Type, message: impl Into<String>) -> Value {
        self.error.get_or_insert(Error { message: message.into(), span: self.node.span });
        self.module.undef(ty)
    }

    /// Whether the source turned on the GLSL extension called `name`.
    pub fn has_extension(&self, name: &str) -> bool {
        self.hir.extensions.contains(&name)
    }

    #[inline]
    pub fn enter(&mut self, expr: ExprId) {
        let hir::Expr { span, precision, flags, .. } = self.hir.exprs[expr];
        self.node = Node { span, precision, flags };
    }

    /// Emits what serves an operand. The precision of a call is that of its result, and says nothing of its arguments.
    #[inline]
    pub fn at_full_precision<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let precision = std::mem::take(&mut self.node.precision);
        let result = emit(self);
        self.node.precision = precision;
        result
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.body.type_of(&self.module, value)
    }

    /// Emits an instruction whose operands are all values.
    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        self.emit_with(op, ty, values, &[])
    }

    /// Emits an instruction with the current node's decorations. `ty` is [`Type::NONE`] if it has no result. Within a
    /// specialization constant expression it becomes a global.
    pub fn emit_with(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        if self.is_specializing() && can_specialize(op) && values.iter().all(|value| value.is_global()) {
            return self.module.spec_constant_op(op, ty, values, literals);
        }
        self.note_line();
        let inst = self.body.emit_with(op, ty, values, literals);
        if ty != Type::NONE {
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

    #[inline]
    pub fn is_specializing(&self) -> bool {
        self.node.flags.contains(ExprFlags::SPECIALIZED)
    }

    #[inline]
    pub fn apply_node(&mut self, inst: Value) {
        if self.node.precision.is_relaxed() {
            self.body[inst].flags |= Flags::RELAXED_PRECISION;
        }
        if self.node.flags.contains(ExprFlags::PRECISE) && is_arithmetic(self.body[inst].op) {
            self.body[inst].flags |= Flags::NO_CONTRACTION;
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
            arena.set_name(value, self.hir.names.text(name));
        }
    }
}

fn is_arithmetic(op: Op) -> bool {
    (Op::SNegate..=Op::Dot).contains(&op) || op == Op::ExtInst
}

/// The operations of `OpSpecConstantOp` in a shader.
fn can_specialize(op: Op) -> bool {
    (Op::LogicalEqual..=Op::SLessThanEqual).contains(&op)
        || (Op::ShiftRightLogical..=Op::Not).contains(&op)
        || (Op::UConvert..=Op::QuantizeToF16).contains(&op)
        || matches!(op, Op::SNegate | Op::IAdd | Op::ISub | Op::IMul | Op::UDiv | Op::SDiv | Op::UMod | Op::SRem)
        || matches!(op, Op::SMod | Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert)
        || matches!(op, Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV)
}
