//! What a row of the variable table says.

use hir::{Precision, ScalarType, ScalarType::*};

use super::legacy::StateStruct;
use crate::builtins::availability::Availability;
use crate::tables::limits::Limit;

/// Rows of `name = meaning;`, in groups that share an [`Availability`].
macro_rules! variables {
    ($($availability:expr => {$($name:ident = $meaning:expr;)*})*) => {
        pub(crate) const ROWS: &[(&str, Row)] =
            &[$($((stringify!($name), Row { meaning: $meaning, availability: $availability }),)*)*];
    };
}
pub(crate) use variables;

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub meaning: Meaning,
    pub availability: Availability,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Input(Shape, spv::BuiltIn),
    Output(Shape, spv::BuiltIn),
    /// A fragment output at location 0, with its `index`.
    Color(Shape, u8),
    /// An output that only helps an implementation to be faster, and that SPIR-V lacks.
    Hint(Shape),
    /// An input or output of the fixed-function pipeline, which lowering gives a location.
    FixedInput(Shape),
    FixedOutput(Shape),
    /// A uniform that OpenGL's state fills, and the limit that is its length if it is an array.
    State(State, Option<Limit>),
    /// A block, by its instance name, or by a member's if it has none.
    Block(Block),
    Constant(ScalarType, i32),
    Limit(Limit),
    /// An `ivec3` of this limit and the two after it.
    Limits(Limit),
    WorkgroupSize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    Plain(Shape),
    Struct(StateStruct),
}

/// A type, with its precision.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub scalar: ScalarType,
    pub columns: u8,
    pub rows: u8,
    pub length: Length,
    pub precision: Precision,
    /// Desktop GLSL has it at full precision.
    pub is_relaxed_only_in_es: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Length {
    NoArray,
    Fixed(u8),
    Implicit,
    /// One bit for each of `gl_MaxSamples`.
    SampleWords,
}

impl Shape {
    pub const fn array(self, length: u8) -> Shape {
        Shape { length: Length::Fixed(length), ..self }
    }

    pub const fn unsized_array(self) -> Shape {
        Shape { length: Length::Implicit, ..self }
    }

    pub const fn mediump(self) -> Shape {
        Shape { precision: Precision::Medium, ..self }
    }

    pub const fn in_es(self, precision: Precision) -> Shape {
        Shape { precision, is_relaxed_only_in_es: true, ..self }
    }
}

pub(crate) const fn matrix(scalar: ScalarType, columns: u8, rows: u8) -> Shape {
    let precision = if matches!(scalar, Bool | U64) { Precision::None } else { Precision::High };
    Shape { scalar, columns, rows, length: Length::NoArray, precision, is_relaxed_only_in_es: false }
}

pub(crate) const BOOL: Shape = matrix(Bool, 1, 1);
pub(crate) const INT: Shape = matrix(I32, 1, 1);
pub(crate) const SAMPLE_MASK: Shape = Shape { length: Length::SampleWords, ..INT };
pub(crate) const IVEC2: Shape = matrix(I32, 1, 2);
pub(crate) const UINT: Shape = matrix(U32, 1, 1);
pub(crate) const UVEC2: Shape = matrix(U32, 1, 2);
pub(crate) const UVEC3: Shape = matrix(U32, 1, 3);
pub(crate) const UVEC4: Shape = matrix(U32, 1, 4);
pub(crate) const UINT64: Shape = matrix(U64, 1, 1);
pub(crate) const FLOAT: Shape = matrix(F32, 1, 1);
pub(crate) const VEC2: Shape = matrix(F32, 1, 2);
pub(crate) const VEC3: Shape = matrix(F32, 1, 3);
pub(crate) const VEC4: Shape = matrix(F32, 1, 4);
pub(crate) const MAT3: Shape = matrix(F32, 3, 3);
pub(crate) const MAT4: Shape = matrix(F32, 4, 4);
pub(crate) const MAT4X3: Shape = matrix(F32, 4, 3);
pub(crate) const MAT3X4: Shape = matrix(F32, 3, 4);

bitflags::bitflags! {
    /// One of the built-in blocks, or for a member those that have it.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Block: u8 {
        /// The `gl_PerVertex` output that has no instance name.
        const VERTEX = 1 << 0;
        const IN = 1 << 1;
        const OUT = 1 << 2;
        const MESH_VERTICES = 1 << 3;
        const MESH_PRIMITIVES = 1 << 4;
        const MESH_VERTICES_NV = 1 << 5;
        const MESH_PRIMITIVES_NV = 1 << 6;
    }
}
