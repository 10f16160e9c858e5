//! The types of values. Their layout is WGSL's own; [`stored`](super::stored) has those of buffers.

use std::num::NonZeroU32;

use ir::Type;
use ir::interface::Declaration;
use ir::spv::Op;

use naga::{ArraySize, Binding, Scalar, ScalarKind, Span, StructMember, TypeInner, VectorSize};
use rustc_hash::FxHashMap;

use super::{Ty, Unit, stored};
use crate::{Error, Result};

/// Whatever walks a type does so by recursion.
pub(super) const MAX_TYPE_DEPTH: usize = 64;
const MAX_LENGTH: usize = 65535;
const MAX_MEMBERS: usize = 16383;

#[derive(Default)]
pub(super) struct Types {
    /// Each with how deep it nests.
    known: FxHashMap<Type, (Ty, usize)>,
    pub stored: stored::Known,
    pub members: FxHashMap<Type, std::rc::Rc<[Declaration]>>,
    struct_alignments: FxHashMap<Ty, u64>,
}

/// A scalar or a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub scalar: Scalar,
    pub count: u32,
}

impl Shape {
    pub const U32: Shape = Shape { scalar: Scalar::U32, count: 1 };

    pub fn of(self, scalar: Scalar) -> Shape {
        Shape { scalar, ..self }
    }

    pub fn times(self, count: u32) -> Shape {
        Shape { count, ..self }
    }

    pub fn is_integer(self) -> bool {
        matches!(self.scalar.kind, ScalarKind::Sint | ScalarKind::Uint)
    }

    /// Changes an integer's signedness. Any other shape stays.
    pub fn with_sign(self, kind: ScalarKind) -> Shape {
        if self.is_integer() { self.of(Scalar { kind, ..self.scalar }) } else { self }
    }
}

/// `count` is 2, 3 or 4.
pub(super) fn vector_size(count: u32) -> VectorSize {
    match count {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

pub(super) struct Member {
    pub name: String,
    pub ty: Ty,
    pub binding: Option<Binding>,
}

impl Member {
    pub fn new(name: impl Into<String>, ty: Ty) -> Member {
        Member { name: name.into(), ty, binding: None }
    }
}

pub(super) fn too_deep() -> Error {
    Error::unsupported(format_args!("a type nested over {MAX_TYPE_DEPTH} deep"))
}

pub(super) fn too_large() -> Error {
    Error::unsupported("a type of 2 GiB or more")
}

impl Unit<'_> {
    pub fn ty(&mut self, ty: Type) -> Result<Ty> {
        Ok(self.nested_type(ty, 0)?.0)
    }

    fn nested_type(&mut self, ty: Type, depth: usize) -> Result<(Ty, usize)> {
        let known = self.types.known.get(&ty).copied();
        if depth + known.map_or(0, |known| known.1) > MAX_TYPE_DEPTH {
            return Err(too_deep());
        }
        if let Some(known) = known {
            return Ok(known);
        }
        let ir = self.ir;
        let made = match ir[ty].op {
            Op::TypeMatrix => {
                let Shape { scalar, count: rows } = self.shape(ir.values(ty)[0].as_type())?;
                let (columns, rows) = (vector_size(self.count(ty)?), vector_size(rows));
                (self.unnamed_type(TypeInner::Matrix { columns, rows, scalar }), 0)
            }
            Op::TypeArray | Op::TypeRuntimeArray => {
                let (element, height) = self.nested_type(ir.values(ty)[0].as_type(), depth + 1)?;
                self.check_length(ty)?;
                (self.array_of(element, self.length(ty)?)?, height + 1)
            }
            Op::TypeStruct => {
                let (mut members, mut height) = (Vec::new(), 0);
                for member in Declaration::of_members(ir, ty) {
                    let (member_type, member_height) = self.nested_type(member.ty, depth + 1)?;
                    height = height.max(member_height);
                    members.push(Member::new(member.name, member_type));
                }
                (self.struct_of(ir.name(ty), members)?, height + 1)
            }
            _ => {
                let shape = self.shape(ty)?;
                (self.shape_type(shape), 0)
            }
        };
        self.types.known.insert(ty, made);
        Ok(made)
    }

    /// How many members, elements, columns or components `ty` has.
    pub fn count(&self, ty: Type) -> Result<u32> {
        match self.ir.member_count(ty) {
            Some(count) if count <= 4 || !matches!(self.ir[ty].op, Op::TypeVector | Op::TypeMatrix) => Ok(count),
            _ => self.lacks("type of this size"),
        }
    }

    /// The same, or `None` for an array that takes the rest of its buffer.
    pub fn length(&self, ty: Type) -> Result<Option<u32>> {
        if self.ir[ty].op == Op::TypeRuntimeArray { Ok(None) } else { self.count(ty).map(Some) }
    }

    /// Only an array in a storage buffer may have any length.
    pub fn check_length(&self, array: Type) -> Result {
        self.at_most(self.length(array)?.unwrap_or(0) as usize, MAX_LENGTH, "elements in an array")
    }

    pub fn shape(&self, ty: Type) -> Result<Shape> {
        let ir = self.ir;
        let (component, count) = match ir[ty].op {
            Op::TypeVector => (ir.values(ty)[0].as_type(), self.count(ty)?),
            _ => (ty, 1),
        };
        let scalar = match (ir[component].op, ir.literals(component)) {
            (Op::TypeBool, _) => Scalar::BOOL,
            (Op::TypeInt, &[8 | 16 | 32, 0]) => Scalar::U32,
            (Op::TypeInt, &[8 | 16 | 32, _]) => Scalar::I32,
            (Op::TypeFloat, &[32]) => Scalar::F32,
            (Op::TypeFloat, &[16]) => Scalar::F16,
            (Op::TypeInt, &[64, is_signed]) => {
                self.beyond_browsers("64-bit integer")?;
                if is_signed == 0 { Scalar::U64 } else { Scalar::I64 }
            }
            (Op::TypeFloat, &[64]) if self.is_msl() => return self.lacks("double"),
            (Op::TypeFloat, &[64]) => self.beyond_browsers("double").map(|()| Scalar::F64)?,
            (Op::TypeInt, &[width, _]) => return self.lacks(format_args!("{width}-bit integer")),
            (Op::TypeFloat, _) => return self.lacks("bfloat16 or 8-bit float"),
            (Op::TypePointer | Op::TypeUntypedPointerKHR, _) => {
                return self.lacks("buffer reference or stored pointer");
            }
            (Op::TypeRayQueryKHR | Op::TypeAccelerationStructureKHR, _) => return self.lacks("ray query"),
            (Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV, _) => return self.lacks("cooperative matrix"),
            (Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, _) => {
                return self.lacks("variable that holds a texture or sampler");
            }
            (op, _) => return self.lacks(format_args!("type like Op{op:?}")),
        };
        Ok(Shape { scalar, count })
    }

    pub fn shape_type(&mut self, Shape { scalar, count }: Shape) -> Ty {
        self.unnamed_type(match count {
            1 => TypeInner::Scalar(scalar),
            _ => TypeInner::Vector { size: vector_size(count), scalar },
        })
    }

    pub fn unnamed_type(&mut self, inner: TypeInner) -> Ty {
        self.out.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }

    /// The size and the alignment.
    pub fn layout(&self, ty: Ty) -> (u64, u64) {
        let vector = |size: VectorSize, scalar: Scalar| (size as u64).next_power_of_two() * u64::from(scalar.width);
        let inner = &self.out.types[ty].inner;
        let alignment = match *inner {
            TypeInner::Vector { size, scalar } | TypeInner::Matrix { rows: size, scalar, .. } => vector(size, scalar),
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => scalar.width.into(),
            TypeInner::Array { base, .. } => self.layout(base).1,
            _ => self.types.struct_alignments.get(&ty).copied().unwrap_or(1),
        };
        (inner.size(self.out.to_ctx()).into(), alignment)
    }

    pub fn stride(&self, element: Ty) -> u64 {
        let (size, alignment) = self.layout(element);
        size.next_multiple_of(alignment)
    }

    pub fn array_of(&mut self, base: Ty, length: Option<u32>) -> Result<Ty> {
        let stride = self.stride(base);
        i32::try_from(stride * u64::from(length.unwrap_or(1))).map_err(|_| too_large())?;
        Ok(self.unnamed_type(TypeInner::Array { base, size: array_size(length), stride: stride as u32 }))
    }

    pub fn struct_of(&mut self, name: Option<String>, parts: Vec<Member>) -> Result<Ty> {
        if parts.is_empty() {
            return self.lacks("empty struct");
        }
        self.at_most(parts.len(), MAX_MEMBERS, "members in a struct")?;
        let (mut members, mut end, mut widest) = (Vec::with_capacity(parts.len()), 0u64, 1);
        for Member { name, ty, binding } in parts {
            let (size, alignment) = self.layout(ty);
            let offset = end.next_multiple_of(alignment);
            members.push(StructMember { name: not_empty(name), ty, binding, offset: offset as u32 });
            end = offset + size;
            widest = widest.max(alignment);
        }
        let span = i32::try_from(end.next_multiple_of(widest)).map_err(|_| too_large())? as u32;
        let name = name.and_then(not_empty).unwrap_or_else(|| "Struct".into());
        let ty = self
            .out
            .types
            .insert(naga::Type { name: Some(name), inner: TypeInner::Struct { members, span } }, Span::UNDEFINED);
        self.types.struct_alignments.insert(ty, widest);
        Ok(ty)
    }
}

pub(super) fn array_size(length: Option<u32>) -> ArraySize {
    length.and_then(NonZeroU32::new).map_or(ArraySize::Dynamic, ArraySize::Constant)
}

pub(super) fn not_empty(name: String) -> Option<String> {
    (!name.is_empty()).then_some(name)
}
