//! The questions that other crates ask about an instruction.

use super::{Class, Effects, Properties, Signature, Traits, glsl, opcodes};
use crate::{Glsl, Op};

/// The queries that opcodes and the instructions of GLSL.std.450 share.
macro_rules! shared_queries {
    ($kind:ident, $table:expr) => {
        impl $kind {
            #[inline(always)]
            const fn properties(self) -> Properties {
                let index = self.0 as usize;
                if index < $table.len() { $table[index] } else { Properties::UNKNOWN }
            }

            #[inline(always)]
            const fn has(self, wanted: Traits) -> bool {
                self.properties().traits.contains(wanted)
            }

            #[inline(always)]
            pub const fn class(self) -> Class {
                self.properties().class
            }

            /// An instruction that is not known has every effect.
            #[inline(always)]
            pub const fn effects(self) -> Effects {
                self.properties().effects
            }

            /// Whether it may be worked out on any choice of lanes (a vector's components): each lane of the result
            /// depends on that lane of each vector operand alone, and a lane that nothing reads may hold anything.
            #[inline]
            pub const fn is_lanewise(self) -> bool {
                self.has(Traits::LANEWISE)
            }

            /// Whether a float result is the same on every device, since nothing is rounded.
            #[inline]
            pub const fn is_exact(self) -> bool {
                self.has(Traits::EXACT)
            }
        }
    };
}

shared_queries!(Op, opcodes::TABLE);
shared_queries!(Glsl, glsl::TABLE);

impl Glsl {
    /// Whether GLSL ES gives the result `highp`, whatever the arguments have.
    #[inline]
    pub const fn has_high_precision(self) -> bool {
        self.has(Traits::HIGH_PRECISION)
    }

    /// Whether it evaluates the input that comes first at another point of the primitive.
    #[inline]
    pub const fn interpolates(self) -> bool {
        matches!(self.class(), Class::Interpolation)
    }
}

/// Algebra and operands.
impl Op {
    /// Whether a shader may have it in an `OpSpecConstantOp`.
    #[inline]
    pub const fn can_specialize(self) -> bool {
        self.has(Traits::SPECIALIZES)
    }

    /// Whether its two operands may change places.
    #[inline]
    pub const fn is_commutative(self) -> bool {
        self.has(Traits::COMMUTES)
    }

    /// Whether the integer operands may have either signedness, whatever the result's is.
    #[inline]
    pub const fn ignores_signedness(self) -> bool {
        self.has(Traits::ANY_SIGN)
    }

    /// Whether it only takes composites apart or puts them together, at places that are literals.
    #[inline]
    pub const fn moves_data(self) -> bool {
        self.has(Traits::MOVES_DATA)
    }

    /// Whether it is known that no operand can be a pointer to a variable.
    #[inline]
    pub const fn takes_only_values(self) -> bool {
        self.has(Traits::VALUES_ONLY)
    }

    /// Whether the operands start with an image and a coordinate, and the result says nothing of residency.
    #[inline]
    pub const fn takes_coordinate(self) -> bool {
        matches!(self.class(), Class::ImageSample | Class::ImageGather | Class::ImageTexel)
    }

    /// If operands and result all have as many components: the opcodes that declare the operands' and the result's scalars.
    #[inline]
    pub const fn scalar_types(self) -> Option<(Op, Op)> {
        let Some(signature) = self.properties().signature else { return None };
        Some(match signature {
            Signature::BoolToBool => (Op::TypeBool, Op::TypeBool),
            Signature::IntToBool => (Op::TypeInt, Op::TypeBool),
            Signature::IntToInt => (Op::TypeInt, Op::TypeInt),
            Signature::IntToFloat => (Op::TypeInt, Op::TypeFloat),
            Signature::FloatToBool => (Op::TypeFloat, Op::TypeBool),
            Signature::FloatToInt => (Op::TypeFloat, Op::TypeInt),
            Signature::FloatToFloat => (Op::TypeFloat, Op::TypeFloat),
        })
    }
}

/// Each row defines a query that holds for some classes.
macro_rules! class_queries {
    ($($(#[$doc:meta])* $query:ident: $($class:ident)+;)*) => {
        impl Op {$(
            $(#[$doc])*
            #[inline]
            pub const fn $query(self) -> bool {
                matches!(self.class(), $(Class::$class)|+)
            }
        )*}
    };
}

class_queries! {
    /// Whether it declares a type.
    is_type: Type;
    /// Whether it declares a constant that specialization cannot change. `Undef` does not.
    is_constant: Constant;
    is_spec_constant: SpecConstant;
    /// Whether it declares something that can only stand outside functions.
    is_global_declaration: Type Constant SpecConstant Declaration;
    /// Whether it ends a block by ending the invocation or leaving the shader.
    is_exit: Exit;
    is_atomic: Atomic;
    is_barrier: Barrier;
    /// Whether it is one of `dFdx`, `dFdy` and `fwidth`, of any fineness.
    is_derivative: Derivative;
    /// Whether it adds, subtracts, multiplies or divides, with a result that is not a struct.
    is_arithmetic: Arithmetic LinearAlgebra;
    is_image_query: ImageQuery;
    /// Whether an operand may be a function that it calls.
    may_call: Other;
}

/// Each row defines a query that holds for a few opcodes, which are quicker to compare than to look up.
macro_rules! opcode_queries {
    ($($(#[$doc:meta])* $query:ident: $($name:ident)+;)*) => {
        impl Op {$(
            $(#[$doc])*
            #[inline]
            pub const fn $query(self) -> bool {
                matches!(self, $(Op::$name)|+)
            }
        )*}
    };
}

opcode_queries! {
    /// Whether it comes from an extended set.
    is_ext_inst: ExtInst ExtInstWithForwardRefsKHR;
    /// Whether it declares a variable.
    is_variable: Variable UntypedVariableKHR;
    /// Whether its operands are a typed pointer and the indices of a part.
    is_access_chain: AccessChain InBoundsAccessChain;
    is_untyped_access_chain: UntypedAccessChainKHR UntypedInBoundsAccessChainKHR;
    /// Whether, inside a function, an operand of it may be a type, a string or another id that is no value.
    may_name_non_values: ExtInst ExtInstWithForwardRefsKHR Intrinsic AbortKHR CooperativeMatrixLengthKHR
        CooperativeMatrixLengthNV UntypedVariableKHR UntypedAccessChainKHR UntypedInBoundsAccessChainKHR
        UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR UntypedArrayLengthKHR UntypedImageTexelPointerEXT
        UntypedVariableLengthArrayINTEL;
    /// Whether it gives the quotient or the remainder of two integers.
    is_integer_division: UDiv SDiv UMod SRem SMod;
    is_scalar_type: TypeBool TypeInt TypeFloat;
    /// Whether it declares an array type, sized or not.
    is_array_type: TypeArray TypeRuntimeArray;
    /// Whether it declares a struct or a sized array.
    is_aggregate_type: TypeStruct TypeArray;
    /// Whether it declares a composite whose parts all have the type that is its first operand.
    is_homogeneous_type: TypeVector TypeMatrix TypeArray TypeRuntimeArray TypeVectorIdEXT TypeCooperativeMatrixKHR
        TypeCooperativeMatrixNV;
    is_pointer_type: TypePointer TypeUntypedPointerKHR;
    /// Whether it declares an image, a sampler, or the two combined.
    is_handle_type: TypeImage TypeSampler TypeSampledImage;
    is_cooperative_matrix_type: TypeCooperativeMatrixKHR TypeCooperativeMatrixNV;
    /// Whether it declares a vector or matrix whose number of components is an id, and so may be specialized.
    is_type_sized_by_id: TypeCooperativeMatrixKHR TypeCooperativeMatrixNV TypeVectorIdEXT;
}
