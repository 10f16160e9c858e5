//! The types that instructions must have, as far as any pass looks into them. Other instructions are taken on trust.

use spv::{Class, Enumerant, Glsl, Op, StorageClass};

use crate::{Globals, Type, Value};

/// How deeply the two sides of a `CopyLogical` are compared.
const MAX_MATCHED_DEPTH: u32 = 2;
const MAX_COMPONENTS: u32 = 65_535;

/// An instruction, with the type of each of its values.
pub(crate) struct Typed<'a> {
    pub globals: &'a Globals,
    pub op: Op,
    pub ty: Type,
    pub values: &'a [Value],
    pub types: &'a [Type],
    pub literals: &'a [u32],
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy)]
struct Shape {
    scalar: Type,
    rows: u32,
    columns: u32,
}

impl Typed<'_> {
    pub fn is_well_typed(&self) -> bool {
        let Typed { globals, op, ty, .. } = *self;
        let verdict = match (op, self.literals) {
            _ if op.is_type() => return self.is_sound_type(),
            (Op::SpecConstantOp, &[inner, ref literals @ ..]) => {
                let op = Op(inner as u16);
                return op != self.op && self.is_data(ty) && Typed { op, literals, ..*self }.is_well_typed();
            }
            (Op::ExtInst, &[number, ..]) if globals.is_glsl_set(self.values[0]) => Some(self.glsl(Glsl(number))),
            _ => {
                self.declaration().or_else(|| self.memory()).or_else(|| self.composite()).or_else(|| self.arithmetic())
            }
        };
        // The checks of one opcode may take it that what they are given are values.
        let operands = match self.types {
            [_set, arguments @ ..] if op == Op::ExtInst => arguments,
            all => all,
        };
        verdict.is_none_or(|holds| {
            holds && (op == Op::Store || self.is_data(ty)) && operands.iter().all(|&it| self.is_data(it))
        })
    }

    fn kind(&self, ty: Type) -> Op {
        if ty == Type::NONE { Op::Nop } else { self.globals[ty].op }
    }

    fn is_data(&self, ty: Type) -> bool {
        !matches!(self.kind(ty), Op::Nop | Op::TypeVoid | Op::TypeFunction)
    }

    /// Whether the type has components whose number is not a literal.
    fn is_generic(&self, ty: Type) -> bool {
        self.kind(ty).is_type_sized_by_id()
    }

    fn shape(&self, ty: Type) -> Option<Shape> {
        let globals = self.globals;
        match self.kind(ty) {
            op if op.is_scalar_type() => Some(Shape { scalar: ty, rows: 1, columns: 1 }),
            Op::TypeVector => {
                Some(Shape { scalar: globals.element_type(ty)?, rows: globals.member_count(ty)?, columns: 1 })
            }
            Op::TypeMatrix => {
                Some(Shape { columns: globals.member_count(ty)?, ..self.shape(globals.element_type(ty)?)? })
            }
            _ => None,
        }
    }

    /// The kind of scalar in a scalar or vector, and how many there are.
    fn lanes(&self, ty: Type) -> Option<(Op, u32)> {
        self.shape(ty).filter(|shape| shape.columns == 1).map(|shape| (self.kind(shape.scalar), shape.rows))
    }

    fn width(&self, ty: Type) -> Option<u32> {
        self.globals.width(self.shape(ty)?.scalar)
    }

    fn is_index(&self, ty: Type) -> bool {
        self.kind(ty) == Op::TypeInt
    }

    /// The type of a part, if the composite has it.
    fn part(&self, whole: Type, index: u32) -> Option<Type> {
        let is_there = self.is_data(whole) && self.globals.member_count(whole).is_none_or(|count| index < count);
        if is_there { self.globals.member_type(whole, index) } else { None }
    }

    fn part_at_literals(&self, whole: Type) -> Option<Type> {
        if self.literals.is_empty() {
            return None;
        }
        self.literals.iter().try_fold(whole, |ty, &index| self.part(ty, index))
    }

    fn is_sound_type(&self) -> bool {
        let part = self.values.first().map_or(Type::NONE, |part| part.as_type());
        match (self.op, self.literals) {
            (Op::TypeInt | Op::TypeFloat, &[width, ..]) => (2..=64).contains(&width),
            (Op::TypeVector, &[count]) => (1..=MAX_COMPONENTS).contains(&count) && self.globals.is_scalar(part),
            (Op::TypeMatrix, &[count]) => {
                (2..=4).contains(&count) && matches!(self.lanes(part), Some((Op::TypeFloat, 2..)))
            }
            (Op::TypeArray, _) => {
                self.is_data(part)
                    && self.is_index(self.types[1])
                    && self.globals.scalar_bits(self.values[1]) != Some(0)
            }
            (Op::TypeRuntimeArray | Op::TypeStruct, _) => self.values.iter().all(|part| self.is_data(part.as_type())),
            _ => true,
        }
    }

    fn declaration(&self) -> Option<bool> {
        let (globals, ty) = (self.globals, self.ty);
        let is_fixed = |&part: &Value| globals.is_constant(part) || globals.is_undef(part);
        Some(match self.op {
            Op::Undef | Op::ConstantNull | Op::Phi | Op::FunctionParameter => true,
            Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                self.kind(ty) == Op::TypeBool
            }
            Op::Constant | Op::SpecConstant => matches!(self.kind(ty), Op::TypeInt | Op::TypeFloat),
            Op::ConstantComposite => self.values.iter().all(is_fixed) && self.lists_each_part(),
            Op::SpecConstantComposite => self.lists_each_part(),
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                self.part(ty, 0) == self.types.first().copied()
            }
            Op::Variable => {
                self.kind(ty) == Op::TypePointer
                    && globals.storage_class(ty) == self.literals.first().map(|&class| StorageClass(class))
                    && globals
                        .pointee(ty)
                        .is_some_and(|held| self.is_data(held) && self.types.iter().all(|&it| it == held))
            }
            _ => return None,
        })
    }

    fn lists_each_part(&self) -> bool {
        self.is_data(self.ty)
            && !self.globals.is_scalar(self.ty)
            && self.globals.member_count(self.ty).is_none_or(|count| count as usize == self.types.len())
            && (0..).zip(self.types).all(|(index, &given)| self.part(self.ty, index) == Some(given))
    }

    fn points_to(&self, pointer: Type, ty: Type) -> bool {
        match self.kind(pointer) {
            Op::TypePointer => self.globals.pointee(pointer) == Some(ty),
            kind => kind == Op::TypeUntypedPointerKHR,
        }
    }

    fn memory(&self) -> Option<bool> {
        let (globals, ty) = (self.globals, self.ty);
        Some(match (self.op, self.types) {
            (Op::Load, &[pointer, ..]) => self.points_to(pointer, ty),
            (Op::Store, &[pointer, value, ..]) => self.points_to(pointer, value),
            (Op::AccessChain | Op::InBoundsAccessChain, &[base, ref indices @ ..]) => {
                let step = |whole: Type, &index: &Value| match self.kind(whole) {
                    Op::TypeStruct => self.part(whole, globals.scalar_bits(index)?.try_into().ok()?),
                    _ => globals.element_type(whole),
                };
                let end = || globals.pointee(base).and_then(|whole| self.values[1..].iter().try_fold(whole, step));
                [base, ty].iter().all(|&pointer| self.kind(pointer) == Op::TypePointer)
                    && indices.iter().all(|&index| self.is_index(index))
                    && globals.storage_class(base) == globals.storage_class(ty)
                    && end() == globals.pointee(ty)
            }
            _ => return None,
        })
    }

    fn composite(&self) -> Option<bool> {
        let ty = self.ty;
        let is_vector = |ty| self.kind(ty) == Op::TypeVector;
        let lanes_in = |parts: &[Type]| {
            let scalar = self.shape(ty)?.scalar;
            let rows = |&part| {
                self.shape(part).filter(|shape| shape.scalar == scalar && shape.columns == 1).map(|shape| shape.rows)
            };
            parts.iter().map(rows).sum::<Option<u32>>()
        };
        Some(match (self.op, self.types) {
            (Op::CopyObject, &[source]) => source == ty,
            (Op::CopyLogical, &[source]) => self.match_logically(source, ty, MAX_MATCHED_DEPTH),
            (Op::CompositeExtract, &[whole]) => self.part_at_literals(whole) == Some(ty),
            (Op::CompositeInsert, &[part, whole]) => whole == ty && self.part_at_literals(whole) == Some(part),
            (Op::CompositeConstruct, _) if self.is_generic(ty) => true,
            (Op::CompositeConstruct, parts) if is_vector(ty) => lanes_in(parts) == self.globals.member_count(ty),
            (Op::CompositeConstruct, _) => self.lists_each_part(),
            (Op::VectorShuffle, parts) if parts.iter().chain([&ty]).any(|&it| self.is_generic(it)) => true,
            (Op::VectorShuffle, parts) => {
                let is_chosen = |count| self.literals.iter().all(|&lane| lane < count || lane == u32::MAX);
                parts.iter().chain([&ty]).all(|&it| is_vector(it))
                    && self.globals.member_count(ty) == Some(self.literals.len() as u32)
                    && lanes_in(parts).is_some_and(is_chosen)
            }
            (Op::VectorExtractDynamic, &[vector, index]) => self.has_lane(vector, ty) && self.is_index(index),
            (Op::VectorInsertDynamic, &[vector, lane, index]) => {
                vector == ty && self.has_lane(vector, lane) && self.is_index(index)
            }
            _ => return None,
        })
    }

    fn has_lane(&self, vector: Type, lane: Type) -> bool {
        matches!(self.kind(vector), Op::TypeVector | Op::TypeVectorIdEXT) && self.part(vector, 0) == Some(lane)
    }

    fn match_logically(&self, a: Type, b: Type, depth: u32) -> bool {
        let parts_match = || {
            let count = if self.kind(a) == Op::TypeStruct { self.globals.values(a).len() } else { 1 };
            let mut pairs = self.globals.values(a).iter().zip(self.globals.values(b)).take(count);
            depth == 0 || pairs.all(|(a, b)| self.match_logically(a.as_type(), b.as_type(), depth - 1))
        };
        a == b
            || (self.kind(a).is_aggregate_type()
                && self.kind(a) == self.kind(b)
                && self.globals.member_count(a) == self.globals.member_count(b)
                && parts_match())
    }

    fn arithmetic(&self) -> Option<bool> {
        let ty = self.ty;
        if self.types.iter().chain([&ty]).any(|&it| self.is_generic(it)) {
            return (self.op == Op::Select).then(|| self.types[1..] == [ty, ty]);
        }
        let count = self.lanes(ty).map_or(0, |lanes| lanes.1);
        if let Some((operand, result)) = self.op.scalar_types() {
            let is_shift = self.op.class() == Class::Shift;
            let may_change_width = matches!(self.op, Op::UConvert | Op::SConvert | Op::FConvert | Op::BitCount);
            let keeps_width = operand == result && !may_change_width;
            let width = self.width(if keeps_width { ty } else { *self.types.first()? });
            return Some(
                self.lanes(ty) == Some((result, count))
                    && self.types.iter().all(|&it| self.lanes(it) == Some((operand, count)))
                    && self.types.iter().take(if is_shift { 1 } else { 2 }).all(|&it| self.width(it) == width),
            );
        }
        let bits = |ty| Some(self.width(ty)? * self.lanes(ty)?.1);
        let is_pointer = |ty| self.kind(ty).is_pointer_type();
        Some(match (self.op, self.types) {
            (Op::Select, &[condition, a, b]) => {
                a == ty
                    && b == ty
                    && [1, count].iter().any(|&count| self.lanes(condition) == Some((Op::TypeBool, count)))
            }
            (Op::Bitcast, &[from]) => {
                is_pointer(from) || is_pointer(ty) || (bits(ty).is_some() && bits(from) == bits(ty))
            }
            (Op::Any | Op::All, &[vector]) => self.kind(ty) == Op::TypeBool && self.has_lane(vector, ty),
            _ => return self.linear_algebra(),
        })
    }

    fn linear_algebra(&self) -> Option<bool> {
        if self.op.class() != Class::LinearAlgebra && self.op != Op::Transpose {
            return None;
        }
        let shapes =
            || Some([self.shape(*self.types.first()?)?, self.shape(*self.types.last()?)?, self.shape(self.ty)?]);
        let holds = |[Shape { scalar, rows, columns }, right, result]: [Shape; 3]| {
            let expected = match (self.op, columns, right.rows, right.columns) {
                (Op::VectorTimesScalar, 1, 1, 1) | (Op::MatrixTimesScalar, 2.., 1, 1) => Some((rows, columns)),
                (Op::VectorTimesMatrix, 1, inner, count @ 2..) if inner == rows => Some((count, 1)),
                (Op::MatrixTimesVector, 2.., inner, count @ 1) | (Op::MatrixTimesMatrix, 2.., inner, count @ 2..) => {
                    (inner == columns).then_some((rows, count))
                }
                (Op::OuterProduct, 1, count @ 2.., 1) => Some((rows, count)),
                (Op::Dot, 1, count, 1) if count == rows => Some((1, 1)),
                (Op::Transpose, 2.., ..) => Some((columns, rows)),
                _ => None,
            };
            !self.globals.is_scalar(self.types[0])
                && right.scalar == scalar
                && result.scalar == scalar
                && expected == Some((result.rows, result.columns))
        };
        Some(shapes().is_some_and(holds))
    }

    fn glsl(&self, instruction: Glsl) -> bool {
        let (operands, lanes) = (&self.types[1..], self.lanes(self.ty));
        let is_alike = |&operand: &Type| (self.lanes(operand), self.width(operand)) == (lanes, self.width(self.ty));
        match instruction.row() {
            Some(row) if instruction.is_lanewise() => {
                operands.len() == row.operands().len()
                    && (self.is_generic(self.ty) || (lanes.is_some() && operands.iter().all(is_alike)))
            }
            _ => !operands.is_empty(),
        }
    }
}
