//! Questions about SPIR-V types, and types made from other types.

use hir::ScalarType;
use ir::spv::{Op, StorageClass};
use ir::{Scalar, Type, Value};
use smallvec::SmallVec;

use crate::handles::Values;

/// The scalar type of a vector or matrix, long and cooperative ones included; any other type itself.
pub fn component_type(module: &ir::Module, mut ty: Type) -> Type {
    while let Some(element) = module.element_type(ty) {
        ty = element;
    }
    ty
}

/// The same scalar, vector or cooperative shape over another component type.
pub fn with_component(module: &mut ir::Module, shape: Type, component: Type) -> Type {
    if module.is_scalar(shape) {
        return component;
    }
    let mut values = Values::from_slice(module.values(shape));
    values[0] = component.value();
    let literals = SmallVec::<[u32; 1]>::from_slice(module.literals(shape));
    let op = module[shape].op;
    module.intern_type(op, &values, &literals)
}

/// In bytes; a pointer has 64 bits. Vulkan aligns every access at least this far.
pub fn largest_scalar(module: &ir::Module, ty: Type) -> u32 {
    let ty = component_type(module, ty);
    match module[ty].op {
        Op::TypeStruct => module.values(ty).iter().map(|it| largest_scalar(module, it.as_type())).fold(1, u32::max),
        _ => module.width(ty).map_or(ScalarType::U64.stored_bytes(), |bits| bits.div_ceil(8)),
    }
}

/// Whether a value is a constant, specialized or not.
#[inline]
pub fn is_any_constant(module: &ir::Module, value: Value) -> bool {
    module.is_constant(value) || module.is_spec_constant(value)
}

/// The number of parts of a composite, if it is known before specialization.
pub fn part_count(module: &ir::Module, ty: Type) -> Option<u32> {
    match module[ty].op {
        Op::TypeVectorIdEXT => module.scalar_bits(module.values(ty)[1]).map(|count| count as u32),
        _ => module.member_count(ty),
    }
}

pub fn untyped_pointer(module: &mut ir::Module, class: StorageClass) -> Type {
    module.intern_type(Op::TypeUntypedPointerKHR, &[], &[class.0])
}

/// The struct in which an instruction returns several values.
pub fn tuple(module: &mut ir::Module, members: &[Type]) -> Type {
    let members: Values = members.iter().map(|member| member.value()).collect();
    module.intern_type(Op::TypeStruct, &members, &[])
}

/// The shape of `ty` over another component type.
pub fn reshaped(module: &mut ir::Module, ty: Type, scalar: Scalar) -> Type {
    let component = module.type_scalar(scalar);
    with_component(module, ty, component)
}

pub fn component_width(module: &ir::Module, ty: Type) -> u32 {
    module.width(component_type(module, ty)).unwrap_or(32)
}
