//! What instructions mean, which the grammar does not say: the class, effects and algebraic traits of each.
//!
//! The rows are in `opcodes.rs` and `glsl.rs`. An instruction without a row is of [`Class::Other`] and has every effect,
//! so nothing moves or removes it.

/// Lays rows out as an array that an instruction's number indexes, while this crate compiles.
///
/// A row is `Class (Signature) [effects] {traits}: instructions;`.
macro_rules! properties {
    ($kind:ident; $(
        $class:ident $(($signature:ident))? [$($effect:ident),*] $({$($trait:ident),*})?: $($name:ident)+;
    )*) => {
        pub(super) static TABLE: [Properties; crate::table::value_count(crate::Kind::$kind)] = {
            let mut table = [Properties::UNKNOWN; _];
            $(
                let row = Properties {
                    class: Class::$class,
                    effects: Effects::empty()$(.union(Effects::$effect))*,
                    traits: Traits::empty()$($(.union(Traits::$trait))*)?,
                    signature: None,
                };
                $(let row = Properties { signature: Some(Signature::$signature), ..row };)?
                $(
                    let entry = &mut table[crate::$kind::$name.0 as usize];
                    assert!(entry.is_unknown(), concat!(stringify!($name), " has two rows"));
                    *entry = row;
                )+
            )*
            table
        };
    };
}

mod glsl;
mod opcodes;
mod queries;

/// The family that an instruction belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// None of the others.
    Other,
    /// Capabilities, entry points, names, decorations and whatever else comes before the types.
    Preamble,
    /// The start and end of a function, its parameters and its labels.
    Outline,
    /// Declares a type.
    Type,
    /// A constant that specialization cannot change.
    Constant,
    SpecConstant,
    /// Any other declaration that stands among the types and constants.
    Declaration,
    /// An instruction of an extended set, which has properties of its own.
    Extended,
    /// Declares, addresses, reads or writes memory, but not atomically.
    Memory,
    Atomic,
    Barrier,
    /// Takes a composite apart, puts one together, or copies one.
    Composite,
    /// Joins an image with a sampler, or takes it out again.
    ImageHandle,
    ImageSample,
    ImageGather,
    /// Fetches, reads or writes one texel.
    ImageTexel,
    ImageQuery,
    /// An image access that also says whether the texels were resident.
    SparseImage,
    Conversion,
    /// Negation, addition, subtraction, multiplication, division and remainders.
    Arithmetic,
    /// A product of a vector or matrix, other than component by component.
    LinearAlgebra,
    /// Arithmetic whose result is a struct: the low part, and the carry or the high part.
    ExtendedArithmetic,
    IntegerDot,
    /// Takes Booleans, or tells what kind of number a float is.
    Logical,
    Comparison,
    Shift,
    /// And, or, exclusive or, and complement.
    Bitwise,
    /// Inserts, extracts, reverses, counts or finds bits.
    BitField,
    Derivative,
    /// A subgroup instruction of SPIR-V 1.3 or later, other than [`Class::SubgroupArithmetic`].
    Subgroup,
    /// A reduction or scan of SPIR-V 1.3.
    SubgroupArithmetic,
    /// A subgroup instruction that is older than SPIR-V 1.3, other than [`Class::GroupArithmetic`].
    EarlySubgroup,
    /// A reduction or scan of SPIR-V 1.0, which Vulkan has only through `SPV_AMD_shader_ballot`.
    GroupArithmetic,
    /// Ends a block by a branch or a return, or as unreachable.
    Terminator,
    /// Ends a block by ending the invocation or leaving the shader.
    Exit,
    /// GLSL.std.450: rounding, signs, minima, blends and the like, each about as dear as an addition.
    Common,
    /// GLSL.std.450: trigonometry, powers, logarithms and roots.
    Transcendental,
    /// GLSL.std.450: the determinant and the inverse.
    Matrix,
    /// GLSL.std.450: splits a float into mantissa and exponent, or joins them.
    Exponent,
    /// GLSL.std.450: packs a vector into a scalar, or unpacks it.
    Packing,
    /// GLSL.std.450: lengths, normals and reflections.
    Geometric,
    /// GLSL.std.450: evaluates an input at another point of the primitive.
    Interpolation,
}

bitflags::bitflags! {
    /// What an instruction does besides computing a value from its operands.
    ///
    /// One with none of these may be removed, shared with an equal one, and run anywhere that its operands are available.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        /// It may only run where the program runs it, since some operands make its behaviour undefined.
        const GUARDED = 1;
        /// It takes a derivative, so it must not move into control flow.
        const DERIVATIVE = 1 << 1;
        /// The set of active invocations is a hidden operand, so it is never moved or shared.
        const CONVERGENT = 1 << 2;
        /// It reads what its pointer operands point to, or state outside the invocation.
        const READS = 1 << 3;
        /// It changes what its pointer operands point to, or state outside the invocation.
        const WRITES = 1 << 4;
        /// It may also reach the invocation's own variables that it does not name.
        const UNKNOWN = 1 << 5;
    }
}

impl Effects {
    /// For rows whose effects nobody has looked into.
    const ALL: Effects = Effects::all();
}

bitflags::bitflags! {
    /// Each is described at its query.
    #[derive(Clone, Copy)]
    struct Traits: u8 {
        const SPECIALIZES = 1;
        const COMMUTES = 1 << 1;
        const LANEWISE = 1 << 2;
        const ANY_SIGN = 1 << 3;
        const EXACT = 1 << 4;
        const MOVES_DATA = 1 << 5;
        const VALUES_ONLY = 1 << 6;
        const HIGH_PRECISION = 1 << 7;
    }
}

/// The scalars that an instruction takes and gives.
#[derive(Clone, Copy)]
enum Signature {
    BoolToBool,
    IntToBool,
    IntToInt,
    IntToFloat,
    FloatToBool,
    FloatToInt,
    FloatToFloat,
}

#[derive(Clone, Copy)]
struct Properties {
    class: Class,
    effects: Effects,
    traits: Traits,
    signature: Option<Signature>,
}

impl Properties {
    const UNKNOWN: Properties =
        Properties { class: Class::Other, effects: Effects::ALL, traits: Traits::empty(), signature: None };

    const fn is_unknown(&self) -> bool {
        matches!(self.class, Class::Other) && self.effects.is_all()
    }
}
