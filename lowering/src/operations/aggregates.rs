//! Whole arrays and structs: copies from one memory layout to another, and loops over elements.

use ir::spv::{Decoration, Op, StorageClass, since};
use ir::{Type, Value};

use crate::emitter::Emitter;
use crate::handles::Values;
use crate::operations::composites;
use crate::shapes;

/// An array with more elements, counted at all depths, is copied and compared by a loop.
const LONGEST_UNROLLED_ARRAY: u32 = 256;

/// Changes a value from one [form](crate::declarations::form::Form) of its type to another.
#[inline]
pub fn reshape(out: &mut Emitter, value: Value, to: Type) -> Value {
    if out.type_of(value) == to { value } else { reshape_differing(out, value, to) }
}

fn reshape_differing(out: &mut Emitter, value: Value, to: Type) -> Value {
    let from = out.type_of(value);
    if !out.module[to].op.is_aggregate_type() {
        return match out.module[shapes::component_type(&out.module, to)].op {
            Op::TypeBool => {
                let zero = composites::filled(out, from, 0);
                out.emit(Op::INotEqual, to, &[value, zero])
            }
            _ => {
                let one = composites::filled(out, to, 1);
                let zero = composites::filled(out, to, 0);
                out.emit(Op::Select, to, &[value, one, zero])
            }
        };
    }
    let can_fold = out.module.is_constant(value) && !takes_a_loop(&out.module, to);
    if out.module.version >= since::COPY_LOGICAL && !can_fold && match_logically(&out.module, from, to) {
        return out.emit(Op::CopyLogical, to, &[value]);
    }
    if takes_a_loop(&out.module, to) {
        return reshape_in_loop(out, value, to);
    }
    composites::build(out, to, |out, position, part| {
        let old = composites::extract(out, value, position);
        reshape(out, old, part)
    })
}

/// Whether two forms of a type differ only in their decorations.
fn match_logically(module: &ir::Module, first: Type, second: Type) -> bool {
    let parts = module.values(first).iter().zip(module.values(second));
    first == second
        || module[first].op.is_aggregate_type()
            && parts.into_iter().all(|(first, second)| match_logically(module, first.as_type(), second.as_type()))
}

/// Whether the type is an array that is too long to handle element by element, or may be.
pub fn takes_a_loop(module: &ir::Module, ty: Type) -> bool {
    module[ty].op == Op::TypeArray && element_count(module, ty) > LONGEST_UNROLLED_ARRAY
}

fn element_count(module: &ir::Module, ty: Type) -> u32 {
    let mut parts = module.values(ty).iter().map(|part| element_count(module, part.as_type()));
    match module[ty].op {
        Op::TypeArray => shapes::part_count(module, ty).unwrap_or(u32::MAX).saturating_mul(parts.next().unwrap_or(1)),
        Op::TypeStruct => parts.fold(0, u32::saturating_add),
        _ => 1,
    }
}

/// A form of the type that a local variable can have: from SPIR-V 1.4, one with no offsets or strides.
fn local_form(module: &mut ir::Module, ty: Type) -> Type {
    let parts = Values::from_slice(module.values(ty));
    match module[ty].op {
        _ if module.version < since::LOCALS_WITHOUT_LAYOUT => ty,
        Op::TypeArray => {
            let element = local_form(module, parts[0].as_type());
            module.type_array(element, parts[1], None)
        }
        Op::TypeStruct if module.member_decoration(ty, 0, Decoration::Offset).is_some() => {
            let members: Vec<Type> = parts.iter().map(|part| local_form(module, part.as_type())).collect();
            module.type_struct(&members)
        }
        _ => ty,
    }
}

fn reshape_in_loop(out: &mut Emitter, array: Value, to: Type) -> Value {
    let [local_from, local_to] = [out.type_of(array), to].map(|ty| local_form(&mut out.module, ty));
    let array = reshape(out, array, local_from);
    let target = out.temporary(local_to);
    let element_type = out.module.element_type(local_to).unwrap_or(local_to);
    for_each_element(out, [array], |out, index, [old]| {
        let new = reshape(out, old, element_type);
        composites::store_element(out, target, index, new);
    });
    let result = out.body.load(local_to, target);
    reshape(out, result, to)
}

/// Emits a loop over arrays of one type, whose body gets the index and the elements at it.
pub fn for_each_element<const N: usize>(
    out: &mut Emitter,
    arrays: [Value; N],
    body: impl FnOnce(&mut Emitter, Value, [Value; N]),
) {
    let array_type = out.type_of(arrays[0]);
    let element_type = out.module.values(array_type)[0].as_type();
    let length = out.module.values(array_type)[1];
    let copies = arrays.map(|array| {
        let copy = out.temporary(array_type);
        out.body.store(copy, array);
        copy
    });
    let pointer_type = out.module.type_pointer(StorageClass::Function, element_type);
    out.counted_loop(length, |out, index| {
        let elements = copies.map(|copy| {
            let pointer = out.body.access_chain(pointer_type, copy, &[index]);
            out.body.load(element_type, pointer)
        });
        body(out, index, elements);
    });
}
