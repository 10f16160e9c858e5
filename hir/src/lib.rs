//! The hierarchical IR: a checked GLSL shader as a tree of typed statements and expressions.
//!
//! A [`Module`] keeps every node in a flat [`Arena`], and nodes name each other by 32-bit handles.
//!
//! - An expression has one parent. Operands are evaluated once each, left to right, unless their
//!   [`ExprKind`] says otherwise.
//! - Nothing is implicit: conversions are nodes, overloads are resolved, default qualifiers are applied,
//!   and constant expressions are already folded.
//! - A module that came with errors may hold [`ExprKind::Invalid`] and [`Type::ERROR`], and goes no further.
//! - Left operands (`a + b + c + …`, `a, b, c`, `a.b[c].d`) and `else if` chains can be arbitrarily deep, so
//!   walks follow them in a loop. The front end limits all other nesting to [`MAX_NESTING`].
//!
//! Built-ins, image formats, execution modes and the like are named by their SPIR-V enumerant's number.

mod arena;
mod expr;
mod fold;
mod fold_intrinsic;
mod intrinsic;
pub mod layout;
pub mod lints;
mod module;
mod names;
pub mod passes;
mod print;
mod qualifiers;
mod span;
mod speculation;
mod spelling;
mod stmt;
mod target;
mod types;
mod verify;
mod visit;

pub use arena::{Arena, Id, List};
pub use const_eval::{Binary, Dim, Image, ImageClass, Numeric, Scalar, ScalarType, Unary};
pub use expr::{Expr, ExprFlags, ExprId, ExprKind, Swizzle};
pub use intrinsic::*;
pub use module::*;
pub use names::{FIBONACCI_MULTIPLIER, Names, Symbol};
pub use qualifiers::{Layout, Packing, Precision, Qualifier, Qualifiers};
pub use span::Span;
pub use spelling::{binary_symbol, unary_symbol};
pub use stmt::{Block, Exit, Hint, Loop, LoopControl, Stmt, StmtId, StmtKind};
pub use target::{Client, Stage, Stages, Target, Version};
pub use types::*;
pub use visit::{Flow, Visitor};

/// How deep statements and expressions may nest, counted together.
pub const MAX_NESTING: u32 = 256;
