//! Evaluates an expression as far as the [`Place`] that it names.

use hir::{
    ExprFlags, ExprId, ExprKind, Layout, Qualifier, ScalarType, Storage, Swizzle, TypeKind, Variable, VariableId,
};
use ir::spv::{BuiltIn, ExecutionMode, Op, StorageClass};
use ir::{Type, Value};

use crate::access::place::{INHERITED, Place};
use crate::access::{memory, place};
use crate::declarations::form::Form;
use crate::declarations::tables::instances::BufferedCounter;
use crate::declarations::{Declarations, decorations};
use crate::emitter::Emitter;
use crate::expressions::{Expressions, descriptor_arrays};
use crate::handles::{Binding, Values};
use crate::operations::{composites, conversions};
use crate::requirements::built_ins::required_type;
use crate::shader::is_in_heap;
use crate::{shader, shapes};

/// In bytes, for a block without `buffer_reference_align`.
const DEFAULT_REFERENCE_ALIGNMENT: u32 = 16;

impl Expressions<'_, '_> {
    /// Evaluates an expression as far as its place. One that is no place becomes a place that holds its value.
    pub fn place(&mut self, expr: ExprId) -> Place {
        let outer = self.decls.out.node;
        let depth = self.chain.len();
        let mut root = expr;
        while let Some(base) = base_of(self.hir, root) {
            self.chain.push(root);
            root = base;
        }
        self.decls.out.enter(root);
        let mut place = match self.hir.exprs[root].kind {
            ExprKind::Variable(variable) => self.variable_place(variable),
            _ => {
                let value = self.value(root);
                place::value_place(&self.decls.out, value, self.hir.exprs[root].ty)
            }
        };
        while self.chain.len() > depth
            && let Some(step) = self.chain.pop()
        {
            self.step(&mut place, step);
        }
        self.decls.out.node = outer;
        place
    }

    pub fn variable_place(&mut self, id: VariableId) -> Place {
        let variable = &self.hir.variables[id];
        let mut place = match self.decls.binding(id) {
            Binding::Value(value) => place::value_place(&self.decls.out, value, variable.ty),
            Binding::Memory { pointer, pointee, class } => Place::new(pointer, Some(class), pointee, variable.ty),
        };
        let implied = decorations::implied_qualifiers(self.hir, &self.decls.out.module, variable);
        place.qualifiers = (variable.qualifiers.flags | implied) & INHERITED;
        if is_in_heap(variable) {
            self.enter_heap(&mut place, variable);
        }
        place::invert_position(&mut self.decls.out, &mut place, &variable.qualifiers);
        match variable.storage {
            Storage::Parameter(_) => self.follow_passed_indices(&mut place, id),
            Storage::Output if self.hir.stage == hir::Stage::TessControl => {
                check_control_output(&mut self.decls.out, variable)
            }
            Storage::Input => {
                if let Some(adapted) = adapted_input(self.decls, &mut place, variable) {
                    return place::value_place(&self.decls.out, adapted, variable.ty);
                }
            }
            _ => {}
        }
        place
    }

    fn step(&mut self, place: &mut Place, step: ExprId) {
        let hir::Expr { kind, ty, flags, .. } = self.hir.exprs[step];
        self.decls.out.enter(step);
        match kind {
            ExprKind::Member(_, index) => place::select_member(&mut self.decls.out, place, index),
            ExprKind::Index(_, index) if descriptor_arrays::is_flattened(self.hir, &self.decls.out.module, place) => {
                self.select_flattened(place, index)
            }
            ExprKind::Index(_, index) => self.select_element(place, index),
            ExprKind::Swizzle(_, swizzle) => select_lanes(self.decls, place, swizzle, ty),
            ExprKind::Dereference(_) => dereference(self.decls, place, ty),
            _ if place.class.is_none() && place.base.is_local() => self.decls.out.mark_non_uniform(place.base),
            _ => {}
        }
        if flags.contains(ExprFlags::NON_UNIFORM) {
            place.qualifiers |= Qualifier::NON_UNIFORM;
        }
        place.ty = ty;
        if place.viewed_as.is_some() {
            follow_buffer_descriptor(self.decls, place);
        }
    }

    fn select_element(&mut self, place: &mut Place, index_expr: ExprId) {
        let known = self.hir.constant(index_expr).and_then(|scalars| i32::try_from(scalars[0].as_i64()).ok());
        let is_in_range =
            |position: &u32| self.decls.out.module.member_count(place.pointee).is_none_or(|count| *position < count);
        match known.and_then(|position| u32::try_from(position).ok()).filter(is_in_range) {
            Some(position) if !place.swizzle.lanes().is_empty() => {
                place.swizzle = place.swizzle.lanes().get(position as usize).copied().into_iter().collect();
            }
            Some(position) => place::select_part(&mut self.decls.out, place, position),
            None => {
                let index = self.index(place, index_expr);
                select_dynamic_element(self.decls, place, index);
            }
        }
    }

    /// SPIR-V reads every index as signed, so a narrow unsigned one is widened.
    pub fn index(&mut self, array: &mut Place, expr: ExprId) -> Value {
        if self.hir.exprs[expr].flags.contains(ExprFlags::NON_UNIFORM) {
            array.qualifiers |= Qualifier::NON_UNIFORM;
        }
        let index = self.value(expr);
        let ty = self.hir.exprs[expr].ty;
        match ty.numeric().map(|numeric| numeric.scalar) {
            Some(ScalarType::U8 | ScalarType::U16) => {
                let word = self.decls.out.scalar_type(ScalarType::U32);
                self.decls.out.body.emit(Op::UConvert, word, &[index])
            }
            _ => index,
        }
    }

    /// Takes the place of a parameter from the array that was passed to the part that is meant.
    #[inline]
    fn follow_passed_indices(&mut self, place: &mut Place, parameter: VariableId) {
        if let Some(counter) = self.passed_counter(parameter) {
            self.enter_counter_buffer(place, counter);
        }
        let count = self.signature.indexed.len();
        for position in 0..count {
            if self.signature.indexed[position] == parameter {
                let params = self.decls.out.body.params();
                let index = params[params.len() - count + position];
                match place.class {
                    Some(StorageClass::UniformConstant) => place.row = Some(index),
                    _ => place::push_index(&mut self.decls.out, place, index, None),
                }
            }
        }
    }

    #[inline]
    pub fn passed_counter(&self, parameter: VariableId) -> Option<BufferedCounter> {
        self.signature.counters.iter().find(|counter| counter.parameter == parameter).copied()
    }

    #[cold]
    fn enter_counter_buffer(&mut self, place: &mut Place, counter: BufferedCounter) {
        let mut buffer = self.variable_place(counter.buffer);
        place::select_member(&mut self.decls.out, &mut buffer, counter.member);
        *place = Place { ty: place.ty, ..buffer };
    }

    /// Turns the place of a heap variable into the start of its view, which is `heap_offset` bytes into the heap.
    fn enter_heap(&mut self, place: &mut Place, variable: &Variable) {
        place.viewed_as = Some(place.pointee);
        let is_zero = |offset| self.hir.constant(offset).is_some_and(|scalars| scalars[0].bits == 0);
        if let Some(offset) = variable.initializer.filter(|&offset| !is_zero(offset)) {
            let offset = self.value(offset);
            let byte = self.decls.out.scalar_type(ScalarType::U8);
            let bytes = self.decls.out.module.type_runtime_array(byte, Some(1));
            let pointer = self.decls.out.type_of(place.base);
            place.base =
                self.decls.out.body.emit(Op::UntypedAccessChainKHR, pointer, &[bytes.value(), place.base, offset]);
        }
    }
}

#[inline]
fn base_of(hir: &hir::Module, expr: ExprId) -> Option<ExprId> {
    match hir.exprs[expr].kind {
        ExprKind::Member(base, _)
        | ExprKind::Index(base, _)
        | ExprKind::Swizzle(base, _)
        | ExprKind::Dereference(base) => Some(base),
        ExprKind::Convert(base) if shader::marks_handle(hir, expr, base) => Some(base),
        _ => None,
    }
}

fn dereference(decls: &mut Declarations, place: &mut Place, block: hir::Type) {
    let pointer = memory::load_stored(decls, place);
    let pointee = decls.out.module.pointee(decls.out.type_of(pointer)).unwrap_or(Type::NONE);
    // The qualifiers of a variable that holds a reference apply to what it refers to.
    let is_variable = matches!(place.class, None | Some(StorageClass::Function | StorageClass::Private));
    let qualifiers = if is_variable { place.qualifiers } else { Qualifier::empty() };
    let info = match decls.hir.types.kind(block) {
        TypeKind::Struct(id) => decls.hir.types.structs[id].block.as_ref(),
        _ => None,
    };
    let alignment = info.and_then(|info| info.qualifiers.get(Layout::BufferReferenceAlign));
    *place = Place {
        qualifiers,
        address_bits: alignment.unwrap_or(DEFAULT_REFERENCE_ALIGNMENT),
        ..Place::new(pointer, Some(StorageClass::PhysicalStorageBuffer), pointee, block)
    };
}

fn select_dynamic_element(decls: &mut Declarations, place: &mut Place, mut index: Value) {
    match place.class {
        None if matches!(decls.out.module[place.pointee].op, Op::TypeVector | Op::TypeVectorIdEXT) => {
            place.pointee = shapes::component_type(&decls.out.module, place.pointee);
            place.base = decls.out.emit(Op::VectorExtractDynamic, place.pointee, &[place.base, index]);
            return;
        }
        None => place::move_to_memory(decls, place),
        Some(class) if place.ty.numeric().is_none() && place.viewed_as.is_none() => {
            descriptor_arrays::require_descriptor_indexing(decls.hir, &mut decls.out.module, place, class)
        }
        Some(_) => {}
    }
    let swizzle = std::mem::take(&mut place.swizzle);
    if swizzle.lanes().len() == 1 {
        return place::select_part(&mut decls.out, place, swizzle.lanes()[0].into());
    }
    if !swizzle.lanes().is_empty() {
        let lanes: Values = swizzle.lanes().iter().map(|&lane| decls.out.index_constant(lane.into())).collect();
        let int = decls.out.type_of(lanes[0]);
        let vector = decls.out.module.type_vector(int, lanes.len() as u32);
        let table = decls.out.module.const_composite(vector, &lanes);
        index = decls.out.body.emit(Op::VectorExtractDynamic, int, &[table, index]);
    }
    place::push_index(&mut decls.out, place, index, None);
}

fn select_lanes(decls: &mut Declarations, place: &mut Place, swizzle: Swizzle, result: hir::Type) {
    if place.ty.is_scalar() {
        if !result.is_scalar() {
            let scalar = memory::load(decls, place);
            let vector = decls.ty(result);
            let splat = composites::splat(&mut decls.out, vector, scalar);
            *place = place::value_place(&decls.out, splat, result);
        }
    } else if place.class.is_none() {
        let selected = composites::swizzle(&mut decls.out, place.base, swizzle);
        *place = place::value_place(&decls.out, selected, result);
    } else {
        place.swizzle = if place.swizzle.lanes().is_empty() { swizzle } else { place.swizzle.then(swizzle) };
        let size = decls.out.module.member_count(place.pointee).unwrap_or(0);
        let is_identity = place.swizzle.lanes().iter().map(|&lane| u32::from(lane)).eq(0..size);
        if is_identity {
            place.swizzle = Swizzle::default();
        }
    }
}

/// Refuses the use of an output that Vulkan only lets a tessellation control shader declare.
fn check_control_output(out: &mut Emitter, variable: &Variable) {
    let built_in = variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn);
    if matches!(built_in, Some(BuiltIn::Layer | BuiltIn::ViewportIndex)) && out.hir.target.is_vulkan() {
        let rule = "under Vulkan a control shader has no layer or viewport: set it in the evaluation shader";
        out.fail(Type::NONE, rule);
    }
}

/// The value of an input that SPIR-V does not give as the source expects it.
#[inline]
fn adapted_input(decls: &mut Declarations, place: &mut Place, variable: &Variable) -> Option<Value> {
    let built_in = BuiltIn(variable.qualifiers.get(Layout::BuiltIn)?);
    if built_in == BuiltIn::FragCoord
        && decls.hir.target.is_vulkan()
        && shader::states_mode(decls.hir, ExecutionMode::PixelCenterInteger)
    {
        // Vulkan's pixels always have their centres at halves.
        let content = memory::load_stored(decls, place);
        let shift = [0.5, 0.5, 0.0, 0.0].map(|it| decls.out.module.const_f32(it));
        let shift = decls.out.module.const_composite(place.pointee, &shift);
        return Some(decls.out.emit(Op::FSub, place.pointee, &[content, shift]));
    }
    if required_type(built_in).is_none_or(|required| required == variable.ty) {
        return None;
    }
    let content = memory::load_stored(decls, place);
    let expected = decls.ty(variable.ty);
    Some(conversions::adapt_built_in(&mut decls.out, content, expected))
}

/// If a place in a heap has come to a buffer's descriptor, goes on in the buffer.
fn follow_buffer_descriptor(decls: &mut Declarations, place: &mut Place) {
    if decls.out.module[place.pointee].op != Op::TypeBufferEXT {
        return;
    }
    let class = StorageClass(decls.out.module.literals(place.pointee)[0]);
    let is_buffer = class == StorageClass::StorageBuffer;
    let storage = if is_buffer { Storage::ResourceHeap } else { Storage::Uniform };
    let block = decls.type_in(place.ty, Form { block: Some(storage), ..Form::default() });
    decls.out.require_narrow_storage(block, class, is_buffer);
    let descriptor = memory::pointer(decls, place);
    let ty = decls.out.module.type_pointer(class, block);
    let buffer = decls.out.body.emit(Op::BufferPointerEXT, ty, &[descriptor]);
    *place = Place { qualifiers: place.qualifiers, ..Place::new(buffer, Some(class), block, place.ty) };
}
