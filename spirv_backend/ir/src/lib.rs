//! The SPIR-V IR of shaderc-rs: flat SSA with block parameters, kept in structured order.
//!
//! # Instructions and values
//!
//! Everything that SPIR-V gives an id is a [`Value`]: the index of a 32-byte [`Inst`] in an [`Arena`]. The module has
//! one arena, [`Globals`], for types, constants, variables, functions, strings and imported sets. Each [`Function`] has
//! another for its parameters, variables and instructions. Ids exist only in binaries. A [`Type`] is a global value,
//! so a type can be an operand. Nothing is removed from an arena: what nothing reaches is not written.
//!
//! An instruction keeps SPIR-V's opcode and operands. The id operands are its *values* and all other words are its
//! *literals*, each in SPIR-V's order; the writer interleaves them by the grammar.
//!
//! | Instruction | Values | Literals |
//! |---|---|---|
//! | `CompositeExtract` | composite | indices |
//! | `Load` | pointer, scopes | memory access mask, alignment |
//! | `ImageSampleExplicitLod` | image, coordinate, image operands | mask |
//! | `ExtInst` | set, arguments | number in the set |
//! | `FunctionCall` | function, arguments | |
//! | `Variable` | initializer, if any | storage class |
//! | `SpecConstantOp` | operands | opcode, indices |
//! | `Function` | function type | its [`FunctionId`] |
//! | `Intrinsic` | id operands | opcode, then for each literal word: the number of values before it, and the word |
//!
//! [`Inst::ty`] is [`Type::NONE`] where SPIR-V has no result type.
//!
//! # Globals
//!
//! Types and constants are interned, so equal ones are the same value. An array's or pointer's stride is part of its
//! identity. Structs, variables and specialization constants with a default are *nominal*: each is distinct from
//! every other, however alike. A scalar zero is a
//! `ConstantNull` only as the initializer of a `Workgroup` variable, and `Undef` is always global. Globals may refer to
//! each other in any order, but a cycle must pass through a [forward pointer](Globals::forward_pointer).
//!
//! A global is written if an entry point reaches it, or if it has [`Flags::KEEP`] or [`Flags::PINNED`].
//!
//! # Control flow
//!
//! A [`Block`] has parameters in place of phis, instructions, a [`Merge`] and a [`Terminator`]. Each [`Edge`] passes one
//! argument for each parameter of its target, and parallel edges to one block pass the same arguments.
//! [`Function::order`] lists the blocks that exist, the entry first, in *structured order*: every construct is one
//! contiguous range that starts with its header and is followed by its merge block, a loop's continue construct comes
//! last in the loop, and only back edges go backwards. Merge blocks and continue targets are listed even when no edge
//! reaches them. A function's variables are in no block: they are [`Function::variables`].
//!
//! There are no use lists. [`Function::replace`] records that one value stands for another, and whoever reads an
//! operand next calls [`Function::resolve`]. The writer does so too.
//!
//! An image or sampler from `SampledImage`, `Image`, `CopyObject` or a `Load` of `UniformConstant` memory may be used in
//! any block that it dominates: the writer puts it in each block that uses it, and nowhere else.
//!
//! # Side tables
//!
//! `NonUniform`, `RelaxedPrecision` and `NoContraction` are [`Flags`] of the instruction. Other decorations, and names,
//! are [`Annotation`]s in the value's arena. Each instruction may have a [`Line`]. A table that is never used is never
//! allocated.
//!
//! # Example
//!
//! ```
//! use shaderc_rs_ir::spv::{Capability, Decoration, ExecutionModel, Op, StorageClass, Version};
//! use shaderc_rs_ir::{Builder, EntryPoint, Module, Scalar, Terminator};
//!
//! let mut module = Module::new(Version::V1_0);
//! module.require_capability(Capability::Shader);
//! let (void, float) = (module.type_void(), module.type_scalar(Scalar::F32));
//! let output = module.variable(StorageClass::Output, float, None);
//! module.decorate(output, Decoration::Location, &[0]);
//!
//! let main = module.declare_function(void, &[]);
//! let mut builder = Builder::new(&mut module, main);
//! let one = module.const_f32(1.0);
//! let sum = builder.emit(Op::FAdd, float, &[one, one]);
//! builder.store(output, sum);
//! builder.terminate(Terminator::Return(None));
//! builder.finish(&mut module);
//! module.entry_points.push(EntryPoint::new(ExecutionModel::Vertex, main, "main"));
//!
//! let words = shaderc_rs_ir::write(&module)?;
//! assert!(shaderc_rs_ir::disassemble(&words)?.contains("OpFAdd %float %float_1 %float_1"));
//! # Ok::<(), shaderc_rs_ir::Error>(())
//! ```

mod annotation;
mod arena;
mod binary;
mod builder;
mod canonical_ids;
mod constants;
mod copy;
pub mod edit;
mod effects;
mod error;
mod function;
mod globals;
pub mod interface;
mod intrinsic;
mod list;
mod module;
mod order;
mod read;
mod string;
mod structure;
mod text;
mod types;
mod typing;
mod verify;
pub mod view;
mod write;

pub use annotation::{Annotation, Arguments};
pub use arena::{Arena, Flags, Inst, Line, Literals, Operand, Type, Value};
pub use binary::words_from_bytes;
pub use builder::Builder;
pub use canonical_ids::canonicalize_ids;
pub use copy::Copier;
pub use effects::Effects;
pub use error::{Error, ErrorKind};
pub use function::{Block, BlockId, Cases, Edge, Function, FunctionId, Merge, Terminator};
pub use globals::{Globals, Location};
pub use list::{List, Lists};
pub use module::{EntryPoint, Mode, Module, Source};
pub use read::{read, read_with_function_ids};
pub use spv::{self, limits};
pub use string::{decode_string, encode_string, push_number};
pub use structure::{Incoming, Structure};
pub use text::{assemble, disassemble};
pub use types::Scalar;
pub use verify::{Violation, is_sound, verify};
pub use write::write;
