//! Taking composite values apart and putting them together. Constants stay constants.

use hir::{ExprId, Features, Swizzle, TypeKind};
use ir::spv::{Capability, Decoration, Op, StorageClass, Version};
use ir::{Type, Value};
use smallvec::{SmallVec, smallvec};

use crate::context::{Lowering, Values};

/// An array with more elements, counted at all depths, is copied and compared by a loop.
const LONGEST_UNROLLED_ARRAY: u32 = 256;

impl Lowering<'_> {
    pub fn extract(&mut self, composite: Value, position: u32) -> Value {
        let whole = self.type_of(composite);
        let ty = self.module.member_type(whole, position).unwrap_or(whole);
        if composite.is_global() {
            match (self.module[composite].op, self.module.values(composite)) {
                (Op::ConstantNull, _) => return self.module.const_null(ty),
                (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, &[part])
                | (Op::ConstantComposite | Op::SpecConstantComposite, &[part]) => return part,
                (Op::ConstantComposite | Op::SpecConstantComposite, parts) => return parts[position as usize],
                _ => {}
            }
        }
        self.emit_with(Op::CompositeExtract, ty, &[composite], &[position])
    }

    /// A composite from one value for each of its parts.
    pub fn composite(&mut self, ty: Type, parts: &[Value]) -> Value {
        match parts.iter().all(|&part| self.is_any_constant(part)) {
            true => self.module.const_composite(ty, parts),
            false => self.emit(Op::CompositeConstruct, ty, parts),
        }
    }

    /// Whether a value is a constant, specialized or not.
    #[inline]
    pub fn is_any_constant(&self, value: Value) -> bool {
        self.module.is_constant(value) || self.module.is_spec_constant(value)
    }

    /// A composite whose every part `make` gives from its position and type.
    pub fn build(&mut self, ty: Type, mut make: impl FnMut(&mut Self, u32, Type) -> Value) -> Value {
        let Some(count) = self.part_count(ty) else {
            return self.fail(ty, "a value whose length is a specialization constant cannot be made from its parts");
        };
        let part = |position| {
            let part_type = self.module.member_type(ty, position).unwrap_or(ty);
            make(self, position, part_type)
        };
        let parts: Values = (0..count).map(part).collect();
        self.composite(ty, &parts)
    }

    /// The number of parts of a composite, if it is known before specialization.
    pub fn part_count(&self, ty: Type) -> Option<u32> {
        match self.module[ty].op {
            Op::TypeVectorIdEXT => self.module.scalar_bits(self.module.values(ty)[1]).map(|count| count as u32),
            _ => self.module.member_count(ty),
        }
    }

    /// The vector or cooperative matrix with `scalar` in every component, or `scalar` itself if `ty` is its type.
    pub fn splat(&mut self, ty: Type, scalar: Value) -> Value {
        let may_replicate = self.hir.features.contains(Features::REPLICATED_COMPOSITES);
        let count = match (self.module[ty].op, self.part_count(ty)) {
            (Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV, _) => 1,
            (Op::TypeVector | Op::TypeVectorIdEXT, Some(count)) if !may_replicate => count,
            (Op::TypeVectorIdEXT, None)
                if !may_replicate
                    && !self.is_specializing()
                    && !self.module.has_capability(Capability::CooperativeVectorNV) =>
            {
                return self.fill_in_loop(ty, scalar);
            }
            (Op::TypeVector | Op::TypeVectorIdEXT, _) => return self.replicate(ty, scalar),
            _ => return scalar,
        };
        let parts: Values = smallvec![scalar; count as usize];
        self.composite(ty, &parts)
    }

    /// Spares a long vector of unknown length the device feature of replicated composites.
    fn fill_in_loop(&mut self, ty: Type, scalar: Value) -> Value {
        let (vector, length) = (self.temporary(ty), self.module.values(ty)[1]);
        self.counted_loop(length, |this, index| this.store_element(vector, index, scalar));
        self.body.load(ty, vector)
    }

    fn store_element(&mut self, temporary: Value, index: Value, element: Value) {
        let element_type = self.type_of(element);
        let ty = self.module.type_pointer(StorageClass::Function, element_type);
        let pointer = self.body.access_chain(ty, temporary, &[index]);
        self.body.store(pointer, element);
    }

    fn replicate(&mut self, ty: Type, part: Value) -> Value {
        self.module.require(Op::CompositeConstructReplicateEXT);
        if self.module.is_constant(part) {
            self.module.intern(Op::ConstantCompositeReplicateEXT, ty, &[part], &[])
        } else if self.module.is_spec_constant(part) {
            self.module.intern(Op::SpecConstantCompositeReplicateEXT, ty, &[part], &[])
        } else {
            self.emit(Op::CompositeConstructReplicateEXT, ty, &[part])
        }
    }

    pub fn swizzle(&mut self, vector: Value, swizzle: Swizzle) -> Value {
        let lanes: SmallVec<[u32; 4]> = swizzle.lanes().iter().map(|&lane| lane.into()).collect();
        self.shuffle(vector, &lanes)
    }

    /// The given components of a vector: a scalar if there is one.
    pub fn shuffle(&mut self, vector: Value, lanes: &[u32]) -> Value {
        let source = self.type_of(vector);
        if let &[lane] = lanes {
            return self.extract(vector, lane);
        }
        let component = self.component_type(source);
        let ty = self.module.type_vector(component, lanes.len() as u32);
        if ty == source && lanes.iter().copied().eq(0..lanes.len() as u32) {
            return vector;
        }
        if self.module.is_constant(vector) || self.module[source].op != Op::TypeVector {
            return self.build(ty, |this, position, _| this.extract(vector, lanes[position as usize]));
        }
        self.emit_with(Op::VectorShuffle, ty, &[vector, vector], lanes)
    }

    /// [`hir::ExprKind::Construct`]
    pub fn construct(&mut self, result: hir::Type, operands: &[ExprId]) -> Value {
        let values: Values = operands.iter().map(|&operand| self.value(operand)).collect();
        let ty = self.ty(result);
        let lone = if let &[only] = operands { self.hir.exprs[only].ty.numeric() } else { None };
        match (self.hir.types.kind(result), lone) {
            (TypeKind::Struct(_) | TypeKind::Array(..), _) => self.composite(ty, &values),
            (TypeKind::Image(_), _) if self.module[ty].op == Op::TypeImage => values[0],
            (TypeKind::Image(_), _) if self.options.auto_combined_image_sampler => values[0],
            (TypeKind::Image(_), _) => self.combine_sampler(ty, values[0], values[1]),
            (TypeKind::Matrix { scalar, .. }, Some(source)) if source.is_matrix() => {
                let one = self.filled(self.component_type(ty), hir::Scalar::one(scalar).bits);
                self.resize_matrix(ty, values[0], source, one)
            }
            (TypeKind::Matrix { .. }, Some(source)) if source.rows == 1 => {
                self.build(ty, |this, column, ty| this.unit_column(ty, column, values[0], &[]))
            }
            (TypeKind::Matrix { rows, .. }, _) => {
                let mut pieces = self.pieces(&values);
                self.build(ty, |this, _, column| this.take_vector(column, rows, &mut pieces))
            }
            (_, Some(source)) if source.components() == 1 => self.splat(ty, values[0]),
            (kind, _) => {
                let count = if let TypeKind::Scalar(_) = kind { Some(1) } else { self.part_count(ty) };
                let Some(count) = count else { return self.emit(Op::CompositeConstruct, ty, &values) };
                let mut pieces = self.pieces(&values);
                self.take_vector(ty, count, &mut pieces)
            }
        }
    }

    fn combine_sampler(&mut self, ty: Type, texture: Value, sampler: Value) -> Value {
        let combined = self.emit(Op::SampledImage, ty, &[texture, sampler]);
        if [texture, sampler].iter().any(|&it| self.body.inst(&self.module, it).flags.contains(ir::Flags::NON_UNIFORM))
        {
            self.mark_non_uniform(combined);
        }
        combined
    }

    /// A column that starts with `known`, and goes on as the matrix with `diagonal` on its diagonal.
    fn unit_column(&mut self, ty: Type, column: u32, diagonal: Value, known: &[Value]) -> Value {
        self.build(ty, |this, row, scalar| match known.get(row as usize) {
            Some(&component) => component,
            None if row == column => diagonal,
            None => this.module.const_null(scalar),
        })
    }

    fn resize_matrix(&mut self, ty: Type, matrix: Value, source: hir::Numeric, one: Value) -> Value {
        if self.type_of(matrix) == ty {
            return matrix;
        }
        self.build(ty, |this, column, column_type| {
            if column >= source.columns {
                return this.unit_column(column_type, column, one, &[]);
            }
            let (old, rows) = (this.extract(matrix, column), this.module.component_count(column_type));
            if rows <= source.rows {
                return this.shuffle(old, &[0, 1, 2, 3][..rows as usize]);
            }
            let known: Values = (0..source.rows).map(|row| this.extract(old, row)).collect();
            this.unit_column(column_type, column, one, &known)
        })
    }

    /// The scalars and vectors in `values`, last first.
    fn pieces(&mut self, values: &[Value]) -> Pieces {
        let mut pieces = Pieces::new();
        for &value in values.iter().rev() {
            let ty = self.type_of(value);
            match (self.module[ty].op, self.part_count(ty)) {
                (Op::TypeMatrix, Some(columns)) => {
                    let rows = self.module.element_type(ty).map_or(1, |it| self.module.component_count(it));
                    pieces.extend((0..columns).rev().map(|column| Piece {
                        value,
                        column: Some(column),
                        lanes: 0..rows,
                    }));
                }
                (_, count) => pieces.push(Piece { value, column: None, lanes: 0..count.unwrap_or(1) }),
            }
        }
        pieces
    }

    /// The scalar or vector of the next `count` components.
    fn take_vector(&mut self, ty: Type, count: u32, pieces: &mut Pieces) -> Value {
        let (mut parts, mut missing) = (Values::new(), count);
        while let (true, Some(piece)) = (missing > 0, pieces.last_mut()) {
            if let Some(column) = piece.column.take() {
                piece.value = self.extract(piece.value, column);
            }
            let lanes: SmallVec<[u32; 4]> = piece.lanes.by_ref().take(missing as usize).collect();
            let (value, source) = (piece.value, self.type_of(piece.value));
            pieces.truncate(pieces.len() - usize::from(pieces[pieces.len() - 1].lanes.is_empty()));
            missing -= lanes.len() as u32;
            let are_vectors = self.module[source].op == Op::TypeVector && self.module[ty].op == Op::TypeVector;
            if self.module.is_scalar(source) {
                parts.push(value);
            } else if are_vectors && lanes.len() > 1 && (value.is_local() || lanes.len() == count as usize) {
                parts.push(self.shuffle(value, &lanes));
            } else {
                parts.extend(lanes.into_iter().map(|lane| self.extract(value, lane)));
            }
        }
        match parts[..] {
            [whole] if self.type_of(whole) == ty => whole,
            _ => self.composite(ty, &parts),
        }
    }

    /// Changes a value from one [form](crate::types::Form) of its type to another.
    #[inline]
    pub fn reshape(&mut self, value: Value, to: Type) -> Value {
        if self.type_of(value) == to { value } else { self.reshape_differing(value, to) }
    }

    fn reshape_differing(&mut self, value: Value, to: Type) -> Value {
        let from = self.type_of(value);
        if !matches!(self.module[to].op, Op::TypeStruct | Op::TypeArray) {
            return match self.module[self.component_type(to)].op {
                Op::TypeBool => {
                    let zero = self.filled(from, 0);
                    self.emit(Op::INotEqual, to, &[value, zero])
                }
                _ => {
                    let (one, zero) = (self.filled(to, 1), self.filled(to, 0));
                    self.emit(Op::Select, to, &[value, one, zero])
                }
            };
        }
        let can_fold = self.module.is_constant(value) && !self.takes_a_loop(to);
        if self.module.version >= Version::V1_4 && !can_fold && self.match_logically(from, to) {
            return self.emit(Op::CopyLogical, to, &[value]);
        }
        if self.takes_a_loop(to) {
            return self.reshape_in_loop(value, to);
        }
        self.build(to, |this, position, part| {
            let old = this.extract(value, position);
            this.reshape(old, part)
        })
    }

    /// Whether two forms of a type differ only in their decorations.
    fn match_logically(&self, first: Type, second: Type) -> bool {
        let parts = self.module.values(first).iter().zip(self.module.values(second));
        first == second
            || matches!(self.module[first].op, Op::TypeStruct | Op::TypeArray)
                && parts.into_iter().all(|(first, second)| self.match_logically(first.as_type(), second.as_type()))
    }

    /// Whether the type is an array that is too long to handle element by element, or may be.
    pub fn takes_a_loop(&self, ty: Type) -> bool {
        self.module[ty].op == Op::TypeArray && self.element_count(ty) > LONGEST_UNROLLED_ARRAY
    }

    fn element_count(&self, ty: Type) -> u32 {
        let mut parts = self.module.values(ty).iter().map(|part| self.element_count(part.as_type()));
        match self.module[ty].op {
            Op::TypeArray => self.part_count(ty).unwrap_or(u32::MAX).saturating_mul(parts.next().unwrap_or(1)),
            Op::TypeStruct => parts.fold(0, u32::saturating_add),
            _ => 1,
        }
    }

    /// A form of the type that a local variable can have: from SPIR-V 1.4, one with no offsets or strides.
    fn local_form(&mut self, ty: Type) -> Type {
        let parts = Values::from_slice(self.module.values(ty));
        match self.module[ty].op {
            _ if self.module.version < Version::V1_4 => ty,
            Op::TypeArray => {
                let element = self.local_form(parts[0].as_type());
                self.module.type_array(element, parts[1], None)
            }
            Op::TypeStruct if self.module.member_decoration(ty, 0, Decoration::Offset).is_some() => {
                let members: Vec<Type> = parts.iter().map(|part| self.local_form(part.as_type())).collect();
                self.module.type_struct(&members)
            }
            _ => ty,
        }
    }

    fn reshape_in_loop(&mut self, array: Value, to: Type) -> Value {
        let [local_from, local_to] = [self.type_of(array), to].map(|ty| self.local_form(ty));
        let array = self.reshape(array, local_from);
        let target = self.temporary(local_to);
        let element_type = self.module.element_type(local_to).unwrap_or(local_to);
        self.for_each_element([array], |this, index, [old]| {
            let new = this.reshape(old, element_type);
            this.store_element(target, index, new);
        });
        let result = self.body.load(local_to, target);
        self.reshape(result, to)
    }

    /// Emits a loop over arrays of one type, whose body gets the index and the elements at it.
    pub fn for_each_element<const N: usize>(
        &mut self,
        arrays: [Value; N],
        body: impl FnOnce(&mut Self, Value, [Value; N]),
    ) {
        let array_type = self.type_of(arrays[0]);
        let (element_type, length) = (self.module.values(array_type)[0].as_type(), self.module.values(array_type)[1]);
        let copies = arrays.map(|array| {
            let copy = self.temporary(array_type);
            self.body.store(copy, array);
            copy
        });
        let pointer_type = self.module.type_pointer(StorageClass::Function, element_type);
        self.counted_loop(length, |this, index| {
            let elements = copies.map(|copy| {
                let pointer = this.body.access_chain(pointer_type, copy, &[index]);
                this.body.load(element_type, pointer)
            });
            body(this, index, elements);
        });
    }
}

/// The components of a constructor's operand that are still to be taken.
struct Piece {
    value: Value,
    /// If `value` is still a whole matrix, the column to take from.
    column: Option<u32>,
    lanes: std::ops::Range<u32>,
}

type Pieces = SmallVec<[Piece; 4]>;
