//! Places: a variable or buffer reference, and the members, elements and swizzles that follow it.

use hir::{ExprFlags, ExprId, ExprKind, Layout, Qualifier, Storage, Swizzle, TypeKind, VariableId};
use ir::spv::{BuiltIn, Decoration, Op, StorageClass};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::variables::Binding;

/// Where a value lies. Nothing is emitted for the path until the place is loaded, stored or pointed to.
#[derive(Clone)]
pub(crate) struct Place {
    /// A pointer, or without a storage class the value itself.
    pub base: Value,
    pub class: Option<StorageClass>,
    /// If `base` is an untyped pointer, the type that the indices start from.
    pub viewed_as: Option<Type>,
    /// The steps of an access chain from `base`.
    pub indices: SmallVec<[Value; 4]>,
    /// If the path has come to a row of a [flattened](crate::descriptor_arrays) array, the row's number.
    pub row: Option<Value>,
    /// What the indices lead to.
    pub pointee: Type,
    /// Applied last; it may be empty.
    pub swizzle: Swizzle,
    /// The type of the whole path in the source.
    pub ty: hir::Type,
    /// The memory qualifiers met on the way, and `NON_UNIFORM`.
    pub qualifiers: Qualifier,
    /// Under a buffer reference, the union of the bits that the address may have; otherwise 0.
    pub address_bits: u32,
    /// With `invert_y`, what a part of `gl_Position` is multiplied by on its way to memory and back.
    pub sign: Option<Value>,
}

impl Place {
    #[inline]
    pub fn new(base: Value, class: Option<StorageClass>, pointee: Type, ty: hir::Type) -> Place {
        let (indices, swizzle) = Default::default();
        Place {
            base,
            class,
            viewed_as: None,
            indices,
            row: None,
            pointee,
            swizzle,
            ty,
            qualifiers: Qualifier::empty(),
            address_bits: 0,
            sign: None,
        }
    }
}

const INHERITED: Qualifier = Qualifier::MEMORY.union(Qualifier::NON_UNIFORM);
const DEFAULT_REFERENCE_ALIGNMENT: u32 = 16;

impl Lowering<'_> {
    /// Evaluates an expression as far as its place. One that is no place becomes a place that holds its value.
    pub fn place(&mut self, expr: ExprId) -> Place {
        let (outer, depth) = (self.node, self.chain.len());
        let mut root = expr;
        while let Some(base) = self.base_of(root) {
            self.chain.push(root);
            root = base;
        }
        self.enter(root);
        let mut place = match self.hir.exprs[root].kind {
            ExprKind::Variable(variable) => self.variable_place(variable),
            _ => {
                let value = self.value(root);
                self.value_place(value, self.hir.exprs[root].ty)
            }
        };
        while self.chain.len() > depth
            && let Some(step) = self.chain.pop()
        {
            self.step(&mut place, step);
        }
        self.node = outer;
        place
    }

    #[inline]
    fn base_of(&self, expr: ExprId) -> Option<ExprId> {
        match self.hir.exprs[expr].kind {
            ExprKind::Member(base, _)
            | ExprKind::Index(base, _)
            | ExprKind::Swizzle(base, _)
            | ExprKind::Dereference(base) => Some(base),
            ExprKind::Convert(base) if self.marks_handle(expr, base) => Some(base),
            _ => None,
        }
    }

    /// Whether a conversion is `nonuniformEXT` around an opaque handle or a block, which stays a place.
    pub fn marks_handle(&self, conversion: ExprId, operand: ExprId) -> bool {
        let (types, ty) = (&self.hir.types, self.hir.exprs[conversion].ty);
        ty.numeric().is_none()
            && ty == self.hir.exprs[operand].ty
            && match types.kind(types.innermost(ty)) {
                TypeKind::Struct(id) => types.structs[id].block.is_some(),
                kind => types.is_opaque(kind),
            }
    }

    pub fn value_place(&self, value: Value, ty: hir::Type) -> Place {
        Place::new(value, None, self.type_of(value), ty)
    }

    pub fn variable_place(&mut self, id: VariableId) -> Place {
        let variable = &self.hir.variables[id];
        let mut place = match self.binding(id) {
            Binding::Value(value) => self.value_place(value, variable.ty),
            Binding::Memory { pointer, pointee, class } => Place::new(pointer, Some(class), pointee, variable.ty),
        };
        place.qualifiers = (variable.qualifiers.flags | self.implied_qualifiers(variable)) & INHERITED;
        if crate::heaps::is_in_heap(variable) {
            self.enter_heap(&mut place, variable);
        }
        self.invert_position(&mut place, &variable.qualifiers);
        match variable.storage {
            Storage::Parameter(_) => self.follow_passed_indices(&mut place, id),
            Storage::Output if self.hir.stage == hir::Stage::TessControl => self.check_control_output(variable),
            Storage::Input => {
                if let Some(adapted) = self.adapted_input(&mut place, variable) {
                    return self.value_place(adapted, variable.ty);
                }
            }
            _ => {}
        }
        place
    }

    fn step(&mut self, place: &mut Place, step: ExprId) {
        let hir::Expr { kind, ty, flags, .. } = self.hir.exprs[step];
        self.enter(step);
        match kind {
            ExprKind::Member(_, index) => self.select_member(place, index),
            ExprKind::Index(_, index) if self.is_flattened(place) => self.select_flattened(place, index),
            ExprKind::Index(_, index) => self.select_element(place, index),
            ExprKind::Swizzle(_, swizzle) => self.select_lanes(place, swizzle, ty),
            ExprKind::Dereference(_) => self.dereference(place, ty),
            _ if place.class.is_none() && place.base.is_local() => self.mark_non_uniform(place.base),
            _ => {}
        }
        if flags.contains(ExprFlags::NON_UNIFORM) {
            place.qualifiers |= Qualifier::NON_UNIFORM;
        }
        place.ty = ty;
        if place.viewed_as.is_some() {
            self.follow_buffer_descriptor(place);
        }
    }

    fn dereference(&mut self, place: &mut Place, block: hir::Type) {
        let pointer = self.load_stored(place);
        let pointee = self.module.pointee(self.type_of(pointer)).unwrap_or(Type::NONE);
        // The qualifiers of a variable that holds a reference apply to what it refers to.
        let is_variable = matches!(place.class, None | Some(StorageClass::Function | StorageClass::Private));
        let qualifiers = if is_variable { place.qualifiers } else { Qualifier::empty() };
        let alignment = match self.hir.types.kind(block) {
            TypeKind::Struct(id) => self.hir.types.structs[id].block.as_ref(),
            _ => None,
        }
        .and_then(|block| block.qualifiers.get(Layout::BufferReferenceAlign));
        *place = Place {
            qualifiers,
            address_bits: alignment.unwrap_or(DEFAULT_REFERENCE_ALIGNMENT),
            ..Place::new(pointer, Some(StorageClass::PhysicalStorageBuffer), pointee, block)
        };
    }

    pub fn select_member(&mut self, place: &mut Place, index: u32) {
        let member = &self.hir.types.members(place.ty)[index as usize];
        place.qualifiers |= member.qualifiers.flags & INHERITED;
        if let Some(built_in) = member.qualifiers.get(Layout::BuiltIn) {
            self.use_built_in_member(BuiltIn(built_in));
        }
        if place.address_bits != 0 {
            let word = |decoration| self.module.member_decoration(place.pointee, index, decoration)?.first().copied();
            place.address_bits |= word(Decoration::Offset).unwrap_or(0) | word(Decoration::MatrixStride).unwrap_or(0);
            if self.module.member_decoration(place.pointee, index, Decoration::RowMajor).is_some() {
                place.address_bits |= 1;
            }
        }
        self.select_part(place, index);
        self.invert_position(place, &member.qualifiers);
    }

    #[inline]
    fn invert_position(&mut self, place: &mut Place, qualifiers: &hir::Qualifiers) {
        if self.options.invert_y
            && (place.class, qualifiers.get(Layout::BuiltIn)) == (Some(StorageClass::Output), Some(BuiltIn::Position.0))
            && self.hir.stage != hir::Stage::TessControl
        {
            let signs = [1.0, -1.0, 1.0, 1.0].map(|sign| self.module.const_f32(sign));
            place.sign = Some(self.module.const_composite(place.pointee, &signs));
        }
    }

    /// Steps to a part whose position is known.
    pub fn select_part(&mut self, place: &mut Place, position: u32) {
        if place.class.is_none() {
            place.base = self.extract(place.base, position);
            place.pointee = self.type_of(place.base);
        } else {
            let index = self.index_constant(position);
            self.push_index(place, index, Some(position));
        }
    }

    pub fn push_index(&mut self, place: &mut Place, index: Value, position: Option<u32>) {
        let part = self.module.member_type(place.pointee, position.unwrap_or(0)).unwrap_or(place.pointee);
        if place.address_bits != 0 {
            let component_bytes = self.module.width(part).filter(|_| self.module[place.pointee].op != Op::TypeStruct);
            let stride = self.module.decoration_word(place.pointee, Decoration::ArrayStride);
            let stride = stride.or(component_bytes.map(|bits| bits.div_ceil(8))).unwrap_or(0);
            place.address_bits |= stride.wrapping_mul(position.unwrap_or(1));
        }
        place.sign = place.sign.map(|signs| match position {
            Some(position) => self.extract(signs, position),
            None => self.body.emit(Op::VectorExtractDynamic, part, &[signs, index]),
        });
        place.indices.push(index);
        place.pointee = part;
    }

    fn select_element(&mut self, place: &mut Place, index_expr: ExprId) {
        let known = self.hir.constant(index_expr).and_then(|scalars| i32::try_from(scalars[0].as_i64()).ok());
        let is_in_range =
            |position: &u32| self.module.member_count(place.pointee).is_none_or(|count| *position < count);
        match known.and_then(|position| u32::try_from(position).ok()).filter(is_in_range) {
            Some(position) if !place.swizzle.lanes().is_empty() => {
                place.swizzle = place.swizzle.lanes().get(position as usize).copied().into_iter().collect();
            }
            Some(position) => self.select_part(place, position),
            None => {
                let index = self.index(place, index_expr);
                self.select_dynamic_element(place, index);
            }
        }
    }

    /// SPIR-V reads every index as signed, so a narrow unsigned one is widened.
    pub fn index(&mut self, array: &mut Place, expr: ExprId) -> Value {
        if self.hir.exprs[expr].flags.contains(ExprFlags::NON_UNIFORM) {
            array.qualifiers |= Qualifier::NON_UNIFORM;
        }
        let (index, ty) = (self.value(expr), self.hir.exprs[expr].ty);
        match ty.numeric().map(|numeric| numeric.scalar) {
            Some(hir::ScalarType::U8 | hir::ScalarType::U16) => {
                let word = self.ty(hir::Type::UINT);
                self.body.emit(Op::UConvert, word, &[index])
            }
            _ => index,
        }
    }

    fn select_dynamic_element(&mut self, place: &mut Place, mut index: Value) {
        match place.class {
            None if matches!(self.module[place.pointee].op, Op::TypeVector | Op::TypeVectorIdEXT) => {
                place.pointee = self.component_type(place.pointee);
                place.base = self.emit(Op::VectorExtractDynamic, place.pointee, &[place.base, index]);
                return;
            }
            None => self.move_to_memory(place),
            Some(class) if place.ty.numeric().is_none() && place.viewed_as.is_none() => {
                self.require_descriptor_indexing(place, class)
            }
            Some(_) => {}
        }
        let swizzle = std::mem::take(&mut place.swizzle);
        if swizzle.lanes().len() == 1 {
            return self.select_part(place, swizzle.lanes()[0].into());
        }
        if !swizzle.lanes().is_empty() {
            let lanes: Values = swizzle.lanes().iter().map(|&lane| self.index_constant(lane.into())).collect();
            let int = self.type_of(lanes[0]);
            let vector = self.module.type_vector(int, lanes.len() as u32);
            let table = self.module.const_composite(vector, &lanes);
            index = self.body.emit(Op::VectorExtractDynamic, int, &[table, index]);
        }
        self.push_index(place, index, None);
    }

    /// Makes a value addressable.
    pub fn move_to_memory(&mut self, place: &mut Place) {
        if self.module.is_constant(place.base) || self.module.is_spec_constant(place.base) {
            (place.base, place.class) = (self.table(place.base), Some(StorageClass::Private));
        } else {
            let copy = self.temporary(place.pointee);
            self.body.store(copy, place.base);
            (place.base, place.class) = (copy, Some(StorageClass::Function));
        }
    }

    fn select_lanes(&mut self, place: &mut Place, swizzle: Swizzle, result: hir::Type) {
        if place.ty.is_scalar() {
            if !result.is_scalar() {
                let (scalar, vector) = (self.load(place), self.ty(result));
                let splat = self.splat(vector, scalar);
                *place = self.value_place(splat, result);
            }
        } else if place.class.is_none() {
            let selected = self.swizzle(place.base, swizzle);
            *place = self.value_place(selected, result);
        } else {
            place.swizzle = if place.swizzle.lanes().is_empty() { swizzle } else { place.swizzle.then(swizzle) };
            let is_identity = place
                .swizzle
                .lanes()
                .iter()
                .map(|&lane| u32::from(lane))
                .eq(0..self.module.member_count(place.pointee).unwrap_or(0));
            if is_identity {
                place.swizzle = Swizzle::default();
            }
        }
    }
}
