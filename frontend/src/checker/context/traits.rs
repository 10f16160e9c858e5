//! What a type holds at any depth, worked out once for each struct.

use hir::{Extent, Family, Image, ImageClass, Opaque, ScalarType, Span, Storage, StructId, Type, TypeKind, Variable};

use super::Context;
use crate::tables::features::Feature;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        const BOOL = 1 << 0;
        const INTEGER = 1 << 1;
        const DOUBLE = 1 << 2;
        const FLOAT16 = 1 << 3;
        const INT16 = 1 << 4;
        const INT8 = 1 << 5;
        const INT64 = 1 << 6;
        /// bfloat16 and smaller, which only convert.
        const NARROW_FLOAT = 1 << 7;
        /// A sampler, image, tensor or acceleration structure: what a descriptor holds.
        const DESCRIPTOR = 1 << 8;
        const ATOMIC_COUNTER = 1 << 9;
        /// A ray query or hit object.
        const TRAVERSAL = 1 << 10;
        const ATTACHMENT = 1 << 11;
        const REFERENCE = 1 << 12;
        const COOPERATIVE = 1 << 13;
        const ARRAY = 1 << 14;
        const UNSIZED = 1 << 15;
        const SPECIALIZED_SIZE = 1 << 16;
        const STRUCT = 1 << 17;
        /// Anything that is not opaque.
        const DATA = 1 << 18;
        /// Void or a string.
        const NO_VALUE = 1 << 19;
        /// A type whose values `==` cannot take apart.
        const INCOMPARABLE = 1 << 20;
        const BLOCK = 1 << 21;

        const OPAQUE = Self::DESCRIPTOR.bits() | Self::ATOMIC_COUNTER.bits() | Self::TRAVERSAL.bits() | Self::ATTACHMENT.bits();
        const SMALL = Self::FLOAT16.bits() | Self::INT16.bits() | Self::INT8.bits();
    }
}

impl Traits {
    #[inline]
    const fn of_scalar(scalar: ScalarType) -> Traits {
        use ScalarType::*;
        Traits::DATA.union(match scalar {
            Bool => Traits::BOOL,
            I8 | U8 => Traits::INTEGER.union(Traits::INT8),
            I16 | U16 => Traits::INTEGER.union(Traits::INT16),
            I32 | U32 => Traits::INTEGER,
            I64 | U64 => Traits::INTEGER.union(Traits::INT64),
            F16 => Traits::FLOAT16,
            F32 => Traits::empty(),
            F64 => Traits::DOUBLE,
            BF16 | E5M2 | E4M3 | E2M1 | E3M2 | E2M3 | UE8M0 | MxInt8 => Traits::NARROW_FLOAT,
        })
    }
}

impl Context<'_> {
    #[inline(always)]
    pub fn traits(&self, ty: Type) -> Traits {
        match ty.numeric() {
            Some(numeric) => Traits::of_scalar(numeric.scalar),
            None => compound_traits(self, ty),
        }
    }

    /// The storage extensions allow 8- and 16-bit values in buffers, to be copied and converted and nothing more.
    #[inline]
    pub fn require_arithmetic(&mut self, traits: Traits, what: &str, span: Span) -> bool {
        !traits.intersects(Traits::SMALL) || require_small_arithmetic(self, traits, what, span)
    }

    #[inline]
    pub fn as_image(&self, ty: Type) -> Option<Image> {
        if let TypeKind::Image(image) = self.module.types.kind(ty) { Some(image) } else { None }
    }

    pub fn dimensions(&self, ty: Type) -> u32 {
        let inner = |ty: &Type| {
            if let TypeKind::Array(element, _) = self.module.types.kind(*ty) { Some(element) } else { None }
        };
        std::iter::successors(inner(&ty), inner).count() as u32
    }

    pub fn has_unsized_dimension(&self, ty: Type) -> bool {
        match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => length == Extent::Unsized || self.has_unsized_dimension(element),
            _ => false,
        }
    }

    pub fn is_descriptor(&self, variable: &Variable) -> bool {
        let element = self.module.types.innermost(variable.ty);
        matches!(variable.storage, Storage::Uniform | Storage::Buffer)
            && (self.is_block(element) || self.traits(element).intersects(Traits::OPAQUE))
    }

    pub fn is_block(&self, ty: Type) -> bool {
        matches!(self.module.types.kind(ty), TypeKind::Struct(id) if self.module.types.structs[id].block.is_some())
    }

    pub fn takes_precision(&self, ty: Type) -> bool {
        precision_class(self, ty).is_some()
    }

    pub fn referent(&self, ty: Type) -> Option<StructId> {
        if let TypeKind::Reference(block) = self.module.types.kind(ty) { Some(block) } else { None }
    }
}

#[inline(never)]
fn compound_traits(cx: &Context, ty: Type) -> Traits {
    match cx.module.types.kind(ty) {
        TypeKind::Void | TypeKind::String => Traits::NO_VALUE,
        TypeKind::Array(element, length) => {
            let size = match length {
                Extent::Literal(_) => Traits::empty(),
                Extent::Specialized { .. } => Traits::SPECIALIZED_SIZE,
                Extent::Unsized => Traits::UNSIZED,
            };
            Traits::ARRAY | size | cx.traits(element)
        }
        TypeKind::Struct(id) => Traits::STRUCT | cx.struct_traits(id),
        TypeKind::Reference(_) => Traits::REFERENCE | Traits::DATA | Traits::INCOMPARABLE,
        TypeKind::Image(image) if image.class == ImageClass::Attachment => Traits::ATTACHMENT,
        TypeKind::Image(_) | TypeKind::Sampler { .. } | TypeKind::Opaque(Opaque::AccelerationStructure) => {
            Traits::DESCRIPTOR
        }
        TypeKind::Opaque(Opaque::AtomicCounter) => Traits::ATOMIC_COUNTER,
        TypeKind::Opaque(_) => Traits::TRAVERSAL,
        TypeKind::Generic(id) => {
            let generic = &cx.module.types.generics[id];
            let components = generic.scalar.map_or(Traits::DATA, Traits::of_scalar);
            match generic.family {
                Family::Tensor => Traits::DESCRIPTOR,
                Family::LongVector => components,
                Family::TensorLayout | Family::TensorView => components | Traits::INCOMPARABLE,
                _ => components | Traits::COOPERATIVE | Traits::INCOMPARABLE,
            }
        }
        TypeKind::Raw(_) => Traits::DATA | Traits::INCOMPARABLE,
        _ => Traits::empty(),
    }
}

/// The 32-bit type that stands in for one which the shader may only store.
pub(crate) fn computed_as(cx: &Context, scalar: ScalarType) -> Option<ScalarType> {
    use ScalarType::*;
    let (feature, wide) = match scalar {
        F16 => (Feature::Float16, F32),
        I16 => (Feature::Int16, I32),
        U16 => (Feature::Int16, U32),
        I8 => (Feature::Int8, I32),
        U8 => (Feature::Int8, U32),
        _ => return None,
    };
    (!cx.allows(feature)).then_some(wide)
}

fn require_small_arithmetic(cx: &mut Context, traits: Traits, what: &str, span: Span) -> bool {
    // The component may be a `spirv_type`, which needs no other extension.
    if traits.contains(Traits::COOPERATIVE) && cx.allows(Feature::SpirvIntrinsics) {
        return true;
    }
    let kinds = [
        (Traits::FLOAT16, Feature::Float16, "16-bit floats"),
        (Traits::INT16, Feature::Int16, "16-bit integers"),
        (Traits::INT8, Feature::Int8, "8-bit integers"),
    ];
    match kinds.into_iter().find(|&(kind, feature, _)| traits.contains(kind) && !cx.allows(feature)) {
        Some((_, feature, kind)) => cx.require(feature, &format!("{what} {kind}"), span),
        None => true,
    }
}

/// The type whose `precision` statement covers this one.
#[inline]
pub(crate) fn precision_class(cx: &Context, ty: Type) -> Option<Type> {
    let types = &cx.module.types;
    let ty = types.innermost(ty);
    match types.scalar_of(ty) {
        Some(ScalarType::F32) => Some(Type::FLOAT),
        Some(ScalarType::I32 | ScalarType::U32) => Some(Type::INT),
        Some(_) => None,
        None => matches!(
            types.kind(ty),
            TypeKind::Image(_) | TypeKind::Sampler { .. } | TypeKind::Opaque(Opaque::AtomicCounter)
        )
        .then_some(ty),
    }
}
