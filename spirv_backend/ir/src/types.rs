//! Making types and asking about them.
//!
//! A type with no function here, such as an image or a cooperative matrix, comes from [`Globals::intern_type`].

use smallvec::SmallVec;
use spv::{Op, StorageClass};

use crate::{Flags, Globals, Type, Value};

/// The scalar types that have a fast look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

/// Each [`Scalar`] with its opcode, width and signedness.
const SCALARS: [(Scalar, Op, [u32; 2]); 12] = [
    (Scalar::Bool, Op::TypeBool, [0, 0]),
    (Scalar::I8, Op::TypeInt, [8, 1]),
    (Scalar::U8, Op::TypeInt, [8, 0]),
    (Scalar::I16, Op::TypeInt, [16, 1]),
    (Scalar::U16, Op::TypeInt, [16, 0]),
    (Scalar::I32, Op::TypeInt, [32, 1]),
    (Scalar::U32, Op::TypeInt, [32, 0]),
    (Scalar::I64, Op::TypeInt, [64, 1]),
    (Scalar::U64, Op::TypeInt, [64, 0]),
    (Scalar::F16, Op::TypeFloat, [16, 0]),
    (Scalar::F32, Op::TypeFloat, [32, 0]),
    (Scalar::F64, Op::TypeFloat, [64, 0]),
];

/// For each [`Scalar`], the types with one to four components that have been asked for.
pub(crate) type NumericTypes = [[Type; 4]; SCALARS.len()];

impl Globals {
    /// The one type with this opcode and operands.
    #[inline]
    pub fn intern_type(&mut self, op: Op, values: &[Value], literals: &[u32]) -> Type {
        self.intern(op, Type::NONE, values, literals).as_type()
    }

    pub fn type_void(&mut self) -> Type {
        self.intern_type(Op::TypeVoid, &[], &[])
    }

    #[inline]
    pub fn type_bool(&mut self) -> Type {
        self.type_scalar(Scalar::Bool)
    }

    #[inline]
    pub fn type_scalar(&mut self, scalar: Scalar) -> Type {
        self.type_numeric(scalar, 1)
    }

    /// A vector of `components` scalars, or the scalar itself if there is one.
    #[inline]
    pub fn type_numeric(&mut self, scalar: Scalar, components: u32) -> Type {
        match self.numeric[scalar as usize].get(components as usize - 1) {
            Some(&ty) if ty != Type::NONE => ty,
            _ => self.intern_numeric(scalar, components),
        }
    }

    fn intern_numeric(&mut self, scalar: Scalar, components: u32) -> Type {
        let ty = match SCALARS[scalar as usize] {
            _ if components > 1 => {
                let component = self.type_scalar(scalar);
                self.type_vector(component, components)
            }
            (_, Op::TypeInt, literals) => self.intern_type(Op::TypeInt, &[], &literals),
            (_, Op::TypeFloat, [width, _]) => self.intern_type(Op::TypeFloat, &[], &[width]),
            (_, op, _) => self.intern_type(op, &[], &[]),
        };
        if let Some(cached) = self.numeric[scalar as usize].get_mut(components as usize - 1) {
            *cached = ty;
        }
        ty
    }

    pub fn type_vector(&mut self, component: Type, components: u32) -> Type {
        self.intern_type(Op::TypeVector, &[component.value()], &[components])
    }

    pub fn type_matrix(&mut self, column: Type, columns: u32) -> Type {
        self.intern_type(Op::TypeMatrix, &[column.value()], &[columns])
    }

    /// `length` is a constant or a specialization constant.
    pub fn type_array(&mut self, element: Type, length: Value, stride: Option<u32>) -> Type {
        self.intern_with_stride(Op::TypeArray, Type::NONE, &[element.value(), length], &[], stride).as_type()
    }

    pub fn type_runtime_array(&mut self, element: Type, stride: Option<u32>) -> Type {
        self.intern_with_stride(Op::TypeRuntimeArray, Type::NONE, &[element.value()], &[], stride).as_type()
    }

    /// A new struct, distinct from every other.
    pub fn type_struct(&mut self, members: &[Type]) -> Type {
        let members: SmallVec<[Value; 16]> = members.iter().map(|member| member.value()).collect();
        self.add(Op::TypeStruct, Type::NONE, &members, &[]).as_type()
    }

    #[inline]
    pub fn type_pointer(&mut self, class: StorageClass, pointee: Type) -> Type {
        self.intern_type(Op::TypePointer, &[pointee.value()], &[class.0])
    }

    /// A new struct that has no members yet, and the pointer to it, which its members may then contain.
    /// [`Globals::set_members`] completes the struct.
    pub fn forward_pointer(&mut self, class: StorageClass) -> (Type, Type) {
        let pointee = self.type_struct(&[]);
        let pointer = self.type_pointer(class, pointee);
        self[pointer.value()].flags |= Flags::FORWARD;
        (pointee, pointer)
    }

    pub fn set_members(&mut self, structure: Type, members: &[Type]) {
        let members: SmallVec<[Value; 16]> = members.iter().map(|member| member.value()).collect();
        self.rewrite(structure.value(), Op::TypeStruct, &members, &[]);
    }

    pub fn type_function(&mut self, result: Type, params: &[Type]) -> Type {
        let operands: SmallVec<[Value; 8]> = [result].iter().chain(params).map(|ty| ty.value()).collect();
        self.intern_type(Op::TypeFunction, &operands, &[])
    }

    /// Which [`Scalar`] `ty` is. A float with a special encoding is none.
    #[inline]
    pub fn as_scalar(&self, ty: Type) -> Option<Scalar> {
        let key = match (self[ty].op, self.literals(ty)) {
            (Op::TypeBool, _) => return Some(Scalar::Bool),
            (Op::TypeInt, &[width, signed]) => (Op::TypeInt, [width, signed]),
            (Op::TypeFloat, &[width]) => (Op::TypeFloat, [width, 0]),
            _ => return None,
        };
        SCALARS.iter().find(|row| (row.1, row.2) == key).map(|row| row.0)
    }

    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        self[ty].op.is_scalar_type()
    }

    /// The number of bits in an integer or float type.
    #[inline]
    pub fn width(&self, ty: Type) -> Option<u32> {
        matches!(self[ty].op, Op::TypeInt | Op::TypeFloat).then(|| self.literals(ty)[0])
    }

    #[inline]
    pub fn is_signed(&self, ty: Type) -> bool {
        self[ty].op == Op::TypeInt && self.literals(ty)[1] != 0
    }

    /// The component, column or element type of a composite whose parts are all alike.
    #[inline]
    pub fn element_type(&self, ty: Type) -> Option<Type> {
        self[ty].op.is_homogeneous_type().then(|| self.values(ty)[0].as_type())
    }

    /// The component type of a vector or matrix; any other type itself.
    #[inline]
    pub fn scalar_type(&self, mut ty: Type) -> Type {
        while matches!(self[ty].op, Op::TypeVector | Op::TypeMatrix) {
            ty = self.values(ty)[0].as_type();
        }
        ty
    }

    /// The type of part `index` of any composite.
    #[inline]
    pub fn member_type(&self, ty: Type, index: u32) -> Option<Type> {
        match self[ty].op {
            Op::TypeStruct => self.values(ty).get(index as usize).map(|member| member.as_type()),
            _ => self.element_type(ty),
        }
    }

    /// The number of parts of a vector, matrix, struct or array, if it is known before specialization.
    #[inline]
    pub fn member_count(&self, ty: Type) -> Option<u32> {
        match self[ty].op {
            Op::TypeVector | Op::TypeMatrix => Some(self.literals(ty)[0]),
            Op::TypeStruct => Some(self.values(ty).len() as u32),
            Op::TypeArray => self.scalar_bits(self.values(ty)[1])?.try_into().ok(),
            _ => None,
        }
    }

    /// The number of components of a vector; 1 for any other type.
    #[inline]
    pub fn component_count(&self, ty: Type) -> u32 {
        if self[ty].op == Op::TypeVector { self.literals(ty)[0] } else { 1 }
    }

    /// What a typed pointer points to.
    #[inline]
    pub fn pointee(&self, pointer: Type) -> Option<Type> {
        (self[pointer].op == Op::TypePointer).then(|| self.values(pointer)[0].as_type())
    }

    /// The storage class of a typed or untyped pointer.
    #[inline]
    pub fn storage_class(&self, pointer: Type) -> Option<StorageClass> {
        self[pointer].op.is_pointer_type().then(|| StorageClass(self.literals(pointer)[0]))
    }
}
