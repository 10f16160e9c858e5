//! A whole shader: its variables, its functions and the facts about its entry point.

use const_eval::Scalar;
use smallvec::SmallVec;

use crate::{
    Arena, Block, BlockInfo, Expr, ExprId, ExprKind, Id, Layout, List, LoopControl, Names, Qualifiers, Span, Stage,
    Stmt, Symbol, Target, Type, TypeKind, Types, Version,
};

#[derive(Clone, Debug)]
pub struct Module {
    pub stage: Stage,
    pub version: Version,
    pub target: Target,
    pub names: Names,
    pub types: Types,
    pub variables: Arena<Variable>,
    /// The variables outside functions, in declaration order. A built-in is here only once it is named.
    pub globals: Vec<VariableId>,
    pub functions: Arena<Function>,
    /// `main`; absent only after an error.
    pub entry: Option<FunctionId>,
    /// Runs before `main`'s body, and assigns the globals whose initial values are not constant.
    pub prologue: Block,
    pub stmts: Arena<Stmt>,
    pub exprs: Arena<Expr>,
    pub operands: Arena<ExprId>,
    pub scalars: Arena<Scalar>,
    pub strings: Vec<String>,
    pub loop_controls: Arena<LoopControl>,
    /// The modes that layout qualifiers and attributes ask for, and each stage's defaults for them. Lowering adds
    /// the workgroup size, the fragment origin, and modes that follow from the use of a built-in.
    pub modes: Vec<ExecutionMode>,
    pub workgroup: Workgroup,
    pub features: Features,
    /// The first place that asks for [`Features::VULKAN_MEMORY_MODEL`].
    pub memory_model_cause: Span,
    /// The GLSL extensions that the source turned on.
    pub extensions: Vec<&'static str>,
    /// From `spirv_type`, `spirv_instruction` and `spirv_execution_mode`.
    pub raw_instructions: Arena<RawInstruction>,
    /// From `spirv_decorate` and its kin; `number` is the decoration.
    pub raw_decorations: Vec<RawInstruction>,
    /// What GL_EXT_spirv_intrinsics' `extensions` and `capabilities` lists ask for.
    pub raw_extensions: Vec<String>,
    pub raw_capabilities: Vec<u32>,
    /// Lowering empties it.
    pub subroutines: Subroutines,
    /// Present once a shader for OpenGL has been ported.
    pub ported: Option<Box<Ported>>,
    /// For the structs whose constants have been taken apart: where each member's scalars start, and the last one's end.
    pub(crate) member_starts: rustc_hash::FxHashMap<Type, Vec<u64>>,
}

impl Module {
    pub fn new(stage: Stage, version: Version, target: Target, names: Names) -> Module {
        Module {
            stage,
            version,
            target,
            names,
            types: Types::default(),
            variables: Arena::default(),
            globals: Vec::new(),
            functions: Arena::default(),
            entry: None,
            prologue: Block::EMPTY,
            stmts: Arena::default(),
            exprs: Arena::default(),
            operands: Arena::default(),
            scalars: Arena::default(),
            strings: Vec::new(),
            loop_controls: Arena::default(),
            modes: Vec::new(),
            workgroup: Workgroup::default(),
            features: Features::empty(),
            memory_model_cause: Span::NONE,
            extensions: Vec::new(),
            raw_instructions: Arena::default(),
            raw_decorations: Vec::new(),
            raw_extensions: Vec::new(),
            raw_capabilities: Vec::new(),
            subroutines: Subroutines::default(),
            ported: None,
            member_starts: Default::default(),
        }
    }

    /// Chooses the Vulkan memory model, because of what stands at `cause`.
    pub fn use_memory_model(&mut self, cause: Span) {
        if !self.has_memory_model() {
            self.features |= Features::VULKAN_MEMORY_MODEL;
            self.memory_model_cause = cause;
        }
    }

    #[inline]
    pub fn has_memory_model(&self) -> bool {
        self.features.contains(Features::VULKAN_MEMORY_MODEL)
    }

    /// The scalars of an expression that is a constant.
    #[inline]
    pub fn constant(&self, expr: ExprId) -> Option<&[Scalar]> {
        if let ExprKind::Constant(scalars) = self.exprs[expr].kind { Some(&self.scalars[scalars]) } else { None }
    }

    /// The value of a condition that is a constant.
    #[inline]
    pub fn truth(&self, condition: ExprId) -> Option<bool> {
        self.constant(condition).map(|scalars| scalars[0].as_bool())
    }

    /// The interface block that a variable is, or is an array of.
    pub fn block_of(&self, variable: &Variable) -> Option<&BlockInfo> {
        let TypeKind::Struct(id) = self.types.kind(self.types.innermost(variable.ty)) else { return None };
        self.types.structs[id].block.as_ref()
    }

    /// Whether a variable is a built-in, or a block of them.
    pub fn is_built_in(&self, variable: &Variable) -> bool {
        let first_member = self.types.members(self.types.innermost(variable.ty)).first();
        first_member.map_or(&variable.qualifiers, |member| &member.qualifiers).get(Layout::BuiltIn).is_some()
    }

    /// The expression that a chain of members, elements and swizzles starts from.
    #[inline]
    pub fn root(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) =
            self.exprs[expr].kind
        {
            expr = base;
        }
        expr
    }
}

pub type VariableId = Id<Variable>;

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for a block without an instance name, and for an unnamed parameter.
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub storage: Storage,
    pub qualifiers: Qualifiers,
    /// A global's initial value: a constant, a specialization constant expression or [`ExprKind::Zero`].
    pub initializer: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Local,
    Parameter(Direction),
    /// A global with no storage qualifier.
    Private,
    /// With a `ConstantId`, a specialization constant whose default is the initializer. Otherwise a name, in any
    /// scope, for the initializer's specialization constant expression.
    Specialized,
    Input,
    Output,
    /// A uniform block, an opaque handle, or under OpenGL a loose uniform.
    Uniform,
    Buffer,
    PushConstant,
    ShaderRecord,
    Shared,
    TaskPayload,
    RayPayload,
    IncomingRayPayload,
    HitAttribute,
    CallableData,
    IncomingCallableData,
    HitObjectAttributeNv,
    HitObjectAttributeExt,
    TileImage,
    /// A block that views a descriptor heap. Its initializer is its `heap_offset`, which each access evaluates.
    ResourceHeap,
    SamplerHeap,
    /// `spirv_storage_class`: a SPIR-V `StorageClass`.
    Raw(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

pub type FunctionId = Id<Function>;

/// No function calls itself, directly or through others, and all that `main` reaches have a body or an instruction.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub span: Span,
    pub result: Type,
    /// The result's precision, and whether it is `precise` or `nonuniformEXT`.
    pub qualifiers: Qualifiers,
    pub parameters: List<Variable>,
    pub body: Option<Block>,
    /// The functions that the body, as written, calls or passes to a built-in. `main`'s include the prologue's.
    pub callees: SmallVec<[FunctionId; 4]>,
    /// A SPIR-V `FunctionControl` mask.
    pub control: u32,
    /// `spirv_instruction`: a call is this instruction over the arguments.
    pub instruction: Option<Id<RawInstruction>>,
}

/// What porting takes out of a shader for OpenGL, and its application still has to know.
#[derive(Clone, Debug, Default)]
pub struct Ported {
    /// Each loose uniform that has an initializer, with that one's scalars as text.
    pub initializers: Vec<(String, Vec<String>)>,
    /// Each subroutine's name and index.
    pub subroutines: Vec<(String, u32)>,
}

/// OpenGL's subroutines. A subroutine uniform is a `uint`, and a call through it is a call of its type.
#[derive(Clone, Debug, Default)]
pub struct Subroutines {
    /// A type is a function with an empty body. Its first parameter is an index, and its callees are its subroutines.
    pub types: Vec<FunctionId>,
    /// Each subroutine, with the index that selects it.
    pub functions: Vec<(FunctionId, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutionMode {
    /// A SPIR-V `ExecutionMode`.
    pub mode: u32,
    pub operands: SmallVec<[RawOperand; 1]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workgroup {
    pub size: [u32; 3],
    /// From `local_size_x_id` and its kin: [`Storage::Specialized`] variables, whose defaults are `size`.
    pub specialized: [Option<VariableId>; 3],
}

impl Default for Workgroup {
    fn default() -> Self {
        Workgroup { size: [1; 3], specialized: [None; 3] }
    }
}

bitflags::bitflags! {
    /// Choices of the source that change how all of it is translated.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u16 {
        const VULKAN_MEMORY_MODEL = 1 << 0;
        const STORAGE_BUFFER_CLASS = 1 << 1;
        const VARIABLE_POINTERS = 1 << 2;
        const REPLICATED_COMPOSITES = 1 << 3;
        const INVARIANT_ALL = 1 << 4;
        /// GL_NV_ray_tracing rather than GL_EXT_ray_tracing.
        const NV_RAY_TRACING = 1 << 5;
        /// GL_NV_mesh_shader rather than GL_EXT_mesh_shader.
        const NV_MESH = 1 << 6;
        const HLSL_OFFSETS = 1 << 7;
        /// Operations are marked precise, but only because an output is `invariant`.
        const ONLY_INVARIANT = 1 << 8;
    }
}

/// A piece of SPIR-V that the source spells out through GL_EXT_spirv_intrinsics.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RawInstruction {
    /// The extended instruction set, if any.
    pub set: Option<String>,
    pub number: u32,
    pub operands: Vec<RawOperand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawOperand {
    Literal(Scalar),
    /// An index into [`Module::strings`].
    String(u32),
    /// The id of a constant or specialization constant expression.
    Id(ExprId),
    Type(Type),
}
