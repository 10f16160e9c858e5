//! Turns the rows of the grammar into types, constants and the input of [`crate::table`].

/// A row is `Name | Alias = value (operands) since VERSION needs [capabilities] from [extensions];`.
macro_rules! grammar {
    ($($class:ident $kind:ident($repr:ty) {$(
        $name:ident $(| $alias:ident)* = $value:literal
        $(($($($operand:ident)+),*))?
        $(since $version:ident)?
        $(needs [$($capability:ident),*])?
        $(from [$($extension:ident),*])?;
    )*})*) => {
        use crate::table::{Definition, Enumerant, Operand, Quantifier};
        use crate::Version;

        /// What an operand is: an enumeration, an id, a literal or a pair.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind {
            $($kind,)*
            IdResultType,
            IdResult,
            IdRef,
            IdScope,
            IdMemorySemantics,
            LiteralInteger,
            LiteralString,
            LiteralFloat,
            LiteralContextDependentNumber,
            LiteralExtInstInteger,
            LiteralSpecConstantOpInteger,
            PairLiteralIntegerIdRef,
            PairIdRefLiteralInteger,
            PairIdRefIdRef,
        }

        impl Kind {
            /// Whether the values of this enumeration are bits that combine.
            pub const fn is_mask(self) -> bool {
                match self {
                    $(Kind::$kind => is_mask!($class),)*
                    _ => false,
                }
            }
        }

        $(
            #[doc = concat!("The `", stringify!($kind), "` enumeration.")]
            #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $kind(pub $repr);

            impl $kind {$(
                pub const $name: Self = Self($value);
                $(pub const $alias: Self = Self::$name;)*
            )*}

            impl Enumerant for $kind {
                const KIND: Kind = Kind::$kind;

                #[inline]
                fn word(self) -> u32 {
                    self.0.into()
                }
            }

            impl std::fmt::Debug for $kind {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    Kind::$kind.write_value(self.word(), f)
                }
            }

            operators!($class $kind);
        )*

        /// The rows of each enumeration, in the order of [`Kind`].
        pub(crate) const DEFINITIONS: &[&[Definition]] = &[$(&[$(
            Definition {
                value: $value,
                names: concat!(stringify!($name) $(, " ", stringify!($alias))*).len(),
                name: stringify!($name).len(),
                extensions: concat!($($(stringify!($extension), " "),*)?).len(),
                operands: &[$($(operand!($($operand)+)),*)?],
                capabilities: &[$($(Capability::$capability),*)?],
                version: version!($($version)?),
            },
        )*],)*];

        /// Each row's name, aliases and extensions, end to end.
        pub(crate) static TEXT: &str = concat!($($(
            stringify!($name), $(" ", stringify!($alias),)* $($(stringify!($extension), " ",)*)?
        )*)*);
    };
}

macro_rules! operand {
    ($kind:ident) => {
        operand!(One $kind)
    };
    ($quantifier:ident $kind:ident) => {
        Operand { kind: Kind::$kind, quantifier: Quantifier::$quantifier }
    };
}

macro_rules! version {
    () => {
        Version::V1_0
    };
    ($version:ident) => {
        Version::$version
    };
}

macro_rules! is_mask {
    (choice) => {
        false
    };
    (mask) => {
        true
    };
}

macro_rules! operators {
    (choice $kind:ident) => {};
    (mask $kind:ident) => {
        impl $kind {
            /// Whether every bit of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $kind {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOrAssign for $kind {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}
