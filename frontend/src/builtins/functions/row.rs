//! What a row of the function table says: a generic signature, where it exists, and what it becomes.

use hir::{Dim, Family, ImageArguments, ImageClass, Intrinsic, Opaque, ScalarType, ScalarType::*};
use spv::{Glsl, GroupOperation, Kind, Op};

use crate::builtins::availability::Availability;

/// Rows, in groups that share an [`Availability`]. A row is `name(parameters) -> result where domain => intrinsic;`,
/// where the domain is the set of types that [`T`] stands for.
macro_rules! functions {
    ($($availability:expr => {$(
        $name:ident($($parameter:expr),*) $(-> $result:tt)? $(where $domain:expr)? => $intrinsic:expr;
    )*})*) => {
        pub(crate) const ROWS: &[(&str, Row)] = &[$($((
            stringify!($name),
            Row::new(&[$($parameter),*], [$($result,)? VOID][0], [$($domain,)? NOT_GENERIC][0], $intrinsic, $availability),
        ),)*)*];
    };
}
pub(crate) use functions;

const MAX_PARAMETERS: usize = 15;

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub intrinsic: Intrinsic,
    pub domain: Domain,
    pub result: Pattern,
    /// One bit for each number of arguments that a call may have; the last bit stands for all larger numbers too.
    pub arities: u16,
    /// The parameter whose argument tells what [`T`] is.
    pub key: Option<u8>,
    /// A `uint` that is passed after the arguments.
    pub implied: Option<u8>,
    pub availability: Availability,
    count: u8,
    parameters: [Parameter; MAX_PARAMETERS],
}

impl Row {
    pub const fn new(
        mut parameters: &[Parameter],
        result: Parameter,
        domain: Domain,
        intrinsic: Intrinsic,
        availability: Availability,
    ) -> Row {
        let mut implied = None;
        if let [written @ .., Parameter { pattern: Pattern::Implied(value), .. }] = parameters {
            (parameters, implied) = (written, Some(*value));
        }
        let mut row = Row {
            intrinsic,
            domain,
            result: result.pattern,
            arities: 1 << parameters.len(),
            key: None,
            implied,
            availability,
            count: parameters.len() as u8,
            parameters: [VOID; MAX_PARAMETERS],
        };
        while let [earlier @ .., parameter] = parameters {
            row.add(earlier.len(), *parameter);
            parameters = earlier;
        }
        row
    }

    const fn add(&mut self, position: usize, parameter: Parameter) {
        self.parameters[position] = parameter;
        if matches!(parameter.pattern, Pattern::Generic) {
            self.key = Some(position as u8);
        }
        if parameter.is(Mode::OPTIONAL) {
            self.arities |= 1 << position;
        }
        if parameter.is(Mode::REPEATED) {
            self.arities |= u16::MAX << position;
        }
        if let Intrinsic::Instruction { pointers, outputs, .. } = &mut self.intrinsic {
            *pointers |= (parameter.is(Mode::POINTER) as u16) << position;
            *outputs |= ((parameter.is(Mode::OUT) as u16) << position) as u8;
        }
    }

    #[inline]
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters[..self.count.into()]
    }

    /// Whether a call can have this many arguments, as far as can be told without knowing its image.
    #[inline]
    pub fn takes_about(&self, arguments: usize) -> bool {
        self.takes(arguments) || matches!(self.intrinsic, Intrinsic::Image(..))
    }

    /// Whether a call can have this many arguments for the listed parameters.
    #[inline]
    pub fn takes(&self, arguments: usize) -> bool {
        (self.arities >> arguments.min(MAX_PARAMETERS)) & 1 != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Parameter {
    pub pattern: Pattern,
    pub mode: Mode,
}

impl Parameter {
    #[inline]
    pub const fn is(self, mode: Mode) -> bool {
        self.mode.intersects(mode)
    }

    const fn with(self, mode: Mode) -> Parameter {
        Parameter { mode: self.mode.union(mode), ..self }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Mode: u8 {
        const OUT = 1 << 0;
        /// A place, which is passed by address and so is never converted.
        const POINTER = 1 << 1;
        /// A constant expression, which may be specialized.
        const CONSTANT = 1 << 2;
        /// A constant expression whose value is known now.
        const LITERAL = 1 << 3;
        /// A scalar that stands for a [`T`].
        const SPLAT = 1 << 4;
        /// A call may end before it.
        const OPTIONAL = 1 << 5;
        /// The last parameter takes any number of arguments.
        const REPEATED = 1 << 6;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pattern {
    Void,
    /// A scalar, vector or matrix, by its columns and rows.
    Fixed(ScalarType, u8, u8),
    LongVector(ScalarType, u8),
    /// An array of vectors, by their size and its length.
    Array(ScalarType, u8, u8),
    Opaque(Opaque),
    /// A combined sampler of floats, by its dimension and whether it is arrayed.
    Sampler(Dim, bool),
    /// As [`Pattern::Sampler`], and whether it is a shadow sampler. With GL_EXT_gpu_shader4 it may hold integers.
    NamedSampler(Dim, bool, bool),
    String,

    /// [`T`] itself.
    Generic,
    Component,
    SignedComponent,
    /// The shape of `T` over another component type.
    Like(ScalarType),
    Signed,
    Unsigned,
    /// `T`'s component type, widened to 32 bits.
    Accumulator,
    /// Two of `T`'s components.
    Pair,
    Transposed,
    /// A vector of `T`'s components, of any size.
    OtherVector,
    /// A matrix with `T` for a column, and a column for each component of the second argument.
    OuterProduct,

    /// The type of the argument at this position.
    SameAs(u8),
    Any,
    AnyArray,
    /// An array of scalars or vectors, of any length.
    NumberArray,
    AnyOf(Family),
    /// An image of one of two classes. `T` is its texel type.
    Image(ImageClass, ImageClass),
    /// The size of the image that comes first.
    ImageSize,
    /// A `uint`, or a `uint64_t` under GL_EXT_shader_64bit_indexing.
    Offset,
    /// The `location` of a variable, which is passed in its place.
    Location(Exchanged),
    /// Whether the committed or the candidate intersection is meant; a `bool` that SPIR-V has as an integer.
    Committed,
    /// No argument: see [`Row::implied`].
    Implied(u8),
}

/// The kinds of variable that ray-tracing shaders pass to each other.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exchanged {
    Payload,
    CallableData,
    HitObjectAttribute,
}

/// The types that [`T`] may be.
#[derive(Clone, Copy)]
pub(crate) struct Domain {
    /// One bit for each [`ScalarType`].
    scalars: u32,
    pub shapes: Shapes,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Shapes: u8 {
        const SCALAR = 1 << 0;
        const VEC2 = 1 << 1;
        const VEC3 = 1 << 2;
        const VEC4 = 1 << 3;
        const LONG = 1 << 4;
        const COOPERATIVE = 1 << 5;
        const SQUARE = 1 << 6;
        const OBLONG = 1 << 7;

        const SHORT = Self::VEC2.bits() | Self::VEC3.bits() | Self::VEC4.bits();
    }
}

impl Domain {
    #[inline]
    pub fn has(self, scalar: ScalarType) -> bool {
        (self.scalars >> scalar as u32) & 1 != 0
    }

    pub fn scalars(self) -> impl Iterator<Item = ScalarType> {
        ScalarType::ALL.into_iter().filter(move |&scalar| self.has(scalar))
    }

    pub const fn or(self, other: Domain) -> Domain {
        Domain { scalars: self.scalars | other.scalars, ..self }
    }

    pub const fn only(self, shapes: Shapes) -> Domain {
        Domain { shapes, ..self }
    }

    pub const fn scalar(self) -> Domain {
        self.only(Shapes::SCALAR)
    }

    pub const fn vectors(self) -> Domain {
        self.only(Shapes::SHORT.union(Shapes::LONG))
    }

    pub const fn no_long_vectors(self) -> Domain {
        self.only(self.shapes.difference(Shapes::LONG))
    }

    pub const fn and_cooperative(self) -> Domain {
        self.only(self.shapes.union(Shapes::COOPERATIVE))
    }

    pub const fn matrices(self) -> Domain {
        self.only(Shapes::SQUARE.union(Shapes::OBLONG))
    }
}

/// The scalars and vectors of these component types.
pub(crate) const fn of(mut scalars: &[ScalarType]) -> Domain {
    let mut domain = Domain { scalars: 0, shapes: Shapes::SCALAR.union(Shapes::SHORT).union(Shapes::LONG) };
    while let [scalar, rest @ ..] = scalars {
        domain.scalars |= 1 << *scalar as u32;
        scalars = rest;
    }
    domain
}

pub(crate) const NOT_GENERIC: Domain = of(&ScalarType::ALL);
pub(crate) const BOOLS: Domain = of(&[Bool]);
pub(crate) const FLOATS: Domain = of(&[F16, F32, F64]);
pub(crate) const SIGNED_INTEGERS: Domain = of(&[I8, I16, I32, I64]);
pub(crate) const UNSIGNED_INTEGERS: Domain = of(&[U8, U16, U32, U64]);
pub(crate) const INTEGERS: Domain = SIGNED_INTEGERS.or(UNSIGNED_INTEGERS);
pub(crate) const NUMBERS: Domain = FLOATS.or(INTEGERS);

pub(crate) const fn plain(pattern: Pattern) -> Parameter {
    Parameter { pattern, mode: Mode::empty() }
}

pub(crate) const fn vector(scalar: ScalarType, size: u8) -> Parameter {
    plain(if size > 4 { Pattern::LongVector(scalar, size) } else { Pattern::Fixed(scalar, 1, size) })
}

pub(crate) const fn scalar(scalar: ScalarType) -> Parameter {
    vector(scalar, 1)
}

pub(crate) const fn like(scalar: ScalarType) -> Parameter {
    plain(Pattern::Like(scalar))
}

pub(crate) const fn implied(value: u32) -> Parameter {
    plain(Pattern::Implied(value as u8))
}

macro_rules! modes {
    ($($name:ident: $mode:ident,)*) => {$(
        pub(crate) const fn $name(parameter: Parameter) -> Parameter {
            parameter.with(Mode::$mode)
        }
    )*};
}

modes! { out: OUT, pointer: POINTER, constant: CONSTANT, literal: LITERAL, optional: OPTIONAL, repeated: REPEATED, }

/// The row's generic type.
pub(crate) const T: Parameter = plain(Pattern::Generic);
/// The component type of [`T`].
pub(crate) const S: Parameter = plain(Pattern::Component);
pub(crate) const SPLAT: Parameter = S.with(Mode::SPLAT);
pub(crate) const SIGNED: Parameter = plain(Pattern::Signed);
pub(crate) const UNSIGNED: Parameter = plain(Pattern::Unsigned);
pub(crate) const ANY: Parameter = plain(Pattern::Any);
pub(crate) const VOID: Parameter = plain(Pattern::Void);
pub(crate) const BOOL: Parameter = scalar(Bool);
pub(crate) const INT: Parameter = scalar(I32);
pub(crate) const UINT: Parameter = scalar(U32);
pub(crate) const UINT64: Parameter = scalar(U64);
pub(crate) const FLOAT: Parameter = scalar(F32);
pub(crate) const VEC2: Parameter = vector(F32, 2);
pub(crate) const VEC3: Parameter = vector(F32, 3);
pub(crate) const VEC4: Parameter = vector(F32, 4);
pub(crate) const UVEC2: Parameter = vector(U32, 2);
pub(crate) const UVEC4: Parameter = vector(U32, 4);
pub(crate) const SCOPE: Parameter = constant(INT);
/// Storage classes or ordering, in GL_KHR_memory_scope_semantics.
pub(crate) const SEMANTICS: Parameter = literal(INT);

pub(crate) const fn core(op: Op) -> Intrinsic {
    Intrinsic::Core(op)
}

pub(crate) const fn glsl(instruction: Glsl) -> Intrinsic {
    Intrinsic::glsl(instruction)
}

pub(crate) const fn extended(set: Kind, number: u32) -> Intrinsic {
    Intrinsic::Extended(set, number as u8)
}

/// The row's parameters say which arguments are pointers and outputs.
pub(crate) const fn instruction(op: Op) -> Intrinsic {
    Intrinsic::Instruction { op, pointers: 0, outputs: 0 }
}

pub(crate) const fn subgroup(op: Op) -> Intrinsic {
    Intrinsic::Subgroup(op, None)
}

pub(crate) const fn group(op: Op, operation: GroupOperation) -> Intrinsic {
    Intrinsic::Subgroup(op, Some(operation.0 as u8))
}

/// The arguments that depend on the image's type, and the optional ones, are added when a call is resolved.
pub(crate) const fn image(op: Op, mut arguments: &[ImageArguments]) -> Intrinsic {
    let mut all = ImageArguments::empty();
    while let [argument, rest @ ..] = arguments {
        all = all.union(*argument);
        arguments = rest;
    }
    Intrinsic::Image(op, all)
}
