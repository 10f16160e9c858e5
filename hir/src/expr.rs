//! Expressions.
//!
//! A *place* is a variable, a [`ExprKind::Dereference`], or a member, element or swizzle of a place.
//! Used as an operand it is loaded, unless its parent says that it takes a place.

use const_eval::{Binary, Scalar, Unary};

use crate::{FunctionId, Id, Intrinsic, List, Precision, Span, Type, VariableId};

pub type ExprId = Id<Expr>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
    pub precision: Precision,
    pub flags: ExprFlags,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ExprFlags: u8 {
        /// A specialization constant expression: it belongs outside functions, and only uses operations
        /// that `OpSpecConstantOp` and `OpSpecConstantComposite` have.
        const SPECIALIZED = 1 << 0;
        /// Evaluating it may write memory or call a function. Set on every ancestor too.
        const SIDE_EFFECTS = 1 << 1;
        /// Derived from something `nonuniformEXT`. Set on every ancestor that inherits it.
        const NON_UNIFORM = 1 << 2;
        /// Feeds a `precise` variable, so it must not be contracted or reassociated.
        const PRECISE = 1 << 3;
        /// A `float` literal, perhaps signed, whose digits the checker keeps if it becomes a `double`.
        const LITERAL = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Stands for a mistake that was reported.
    Invalid,
    /// All the scalars of a value, in declaration order and column by column. Uses of one `const` variable,
    /// and of its parts, share their scalars.
    Constant(List<Scalar>),
    /// The null value of any type: `= {}`.
    Zero,
    /// An index into [`crate::Module::strings`].
    String(u32),
    Variable(VariableId),
    /// A function passed by name to a built-in that calls it.
    Function(FunctionId),
    /// The block that a buffer reference points to.
    Dereference(ExprId),
    Member(ExprId, u32),
    /// An element of an array, matrix or vector. The index is any integer scalar.
    Index(ExprId, ExprId),
    /// Of a vector or scalar.
    Swizzle(ExprId, Swizzle),
    /// `.length()` of a place that is a run-time array, or of a cooperative matrix, which is not evaluated.
    Length(ExprId),
    Unary(Unary, ExprId),
    /// Both operands have one component type, but for shifts. One may be a scalar and the other not.
    /// `Mul` is linear algebra when a matrix meets a vector or matrix. `Equal` and `NotEqual` compare whole
    /// values of any type. `And` and `Or` evaluate the right operand only if it is needed.
    Binary(Binary, ExprId, ExprId),
    /// `condition ? then : otherwise`, which evaluates one of the two.
    Conditional(ExprId, ExprId, ExprId),
    /// `first, second`
    Sequence(ExprId, ExprId),
    /// Stores a value of the place's type in the place, and yields it.
    Assign(ExprId, ExprId),
    /// `+=`, `++` and their kin: stores `value`, which holds one [`ExprKind::Previous`], in `place`.
    Update {
        place: ExprId,
        value: ExprId,
        yields_previous: bool,
    },
    /// The content of the nearest enclosing [`ExprKind::Update`]'s place. As the left operand of a binary
    /// operation it is read after the right one has been evaluated.
    Previous,
    /// The same shape over another component type; a reference from or to another reference, a `uint64_t` or a
    /// `uvec2`; an acceleration structure from either integer; a cooperative matrix for another use; a
    /// cooperative vector from or to a vector. Within one type it only applies the node's flags and precision.
    Convert(ExprId),
    /// A struct or array from one operand for each part, or a combined sampler from a texture and a sampler.
    /// Otherwise the operands have the result's component type: a lone scalar fills a vector, a cooperative
    /// matrix or a matrix's diagonal, a lone matrix is resized to a matrix, and in any other case components are
    /// taken in order until the result, which may be a scalar, is full.
    Construct(List<ExprId>),
    /// An argument for `out` or `inout` is a place, whose component type may differ from the parameter's.
    Call(FunctionId, List<ExprId>),
    Intrinsic(Intrinsic, List<ExprId>),
}

/// One to four lanes: the numbers of a vector's components.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swizzle {
    lanes: [u8; 4],
    len: u8,
}

impl Swizzle {
    #[inline]
    pub fn lanes(&self) -> &[u8] {
        &self.lanes[..self.len as usize]
    }

    /// The one swizzle that does this and then `outer`.
    pub fn then(self, outer: Swizzle) -> Swizzle {
        outer.lanes().iter().map(|&lane| self.lanes[lane as usize]).collect()
    }

    pub fn repeats_a_lane(self) -> bool {
        self.mask().count_ones() != self.len.into()
    }

    /// One bit for each lane that is named.
    #[inline]
    pub fn mask(self) -> u8 {
        self.lanes().iter().fold(0, |mask, lane| mask | (1 << lane))
    }
}

impl FromIterator<u8> for Swizzle {
    fn from_iter<I: IntoIterator<Item = u8>>(lanes: I) -> Self {
        let mut swizzle = Swizzle::default();
        for (slot, lane) in swizzle.lanes.iter_mut().zip(lanes) {
            *slot = lane;
            swizzle.len += 1;
        }
        swizzle
    }
}
