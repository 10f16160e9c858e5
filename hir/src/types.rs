//! GLSL's types. Equal types have equal handles, and structs are nominal.

use const_eval::{Image, Numeric, ScalarType};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Arena, ExprId, Id, Packing, Qualifiers, RawInstruction, Span, Symbol};

/// Scalars, vectors and matrices are spelled out in the handle, so they need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

/// A numeric type's handle holds, from the lowest bit: its rows less one, its columns less one, and its scalar type.
const SIZE_BITS: u32 = 2;
const SIZE_MASK: u32 = (1 << SIZE_BITS) - 1;
const SHAPE_BITS: u32 = 2 * SIZE_BITS;
const SHAPE_MASK: u32 = (1 << SHAPE_BITS) - 1;

const NUMERIC_END: u32 = (ScalarType::ALL.len() as u32) << SHAPE_BITS;
const FIRST_INTERNED: u32 = Type::STRING.0 + 1;

impl Type {
    /// The type of what was already reported as a mistake. It fits everywhere.
    pub const ERROR: Type = Type(NUMERIC_END);
    pub const VOID: Type = Type(NUMERIC_END + 1);
    pub const STRING: Type = Type(NUMERIC_END + 2);
    pub const BOOL: Type = Type::scalar(ScalarType::Bool);
    pub const INT: Type = Type::scalar(ScalarType::I32);
    pub const UINT: Type = Type::scalar(ScalarType::U32);
    pub const FLOAT: Type = Type::scalar(ScalarType::F32);

    #[inline]
    pub const fn scalar(scalar: ScalarType) -> Type {
        Type::matrix(scalar, 1, 1)
    }

    /// A vector of two to four components, or with `size` 1 the scalar.
    #[inline]
    pub const fn vector(scalar: ScalarType, size: u32) -> Type {
        Type::matrix(scalar, 1, size)
    }

    /// A matrix, or with one column a vector.
    #[inline]
    pub const fn matrix(scalar: ScalarType, columns: u32, rows: u32) -> Type {
        Type(((scalar as u32) << SHAPE_BITS) | ((columns - 1) << SIZE_BITS) | (rows - 1))
    }

    /// The shape of a scalar, a vector of up to four components, or a matrix.
    #[inline]
    pub const fn numeric(self) -> Option<Numeric> {
        if self.0 >= NUMERIC_END {
            return None;
        }
        let scalar = ScalarType::ALL[(self.0 >> SHAPE_BITS) as usize];
        let columns = ((self.0 >> SIZE_BITS) & SIZE_MASK) + 1;
        let rows = (self.0 & SIZE_MASK) + 1;
        Some(Numeric { scalar, columns, rows })
    }

    #[inline]
    pub const fn is_scalar(self) -> bool {
        self.0 < NUMERIC_END && self.0 & SHAPE_MASK == 0
    }

    /// Dense, and below [`Types::count`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Error,
    Void,
    /// Of a string literal.
    String,
    Scalar(ScalarType),
    Vector(ScalarType, u32),
    Matrix {
        scalar: ScalarType,
        columns: u32,
        rows: u32,
    },
    Array(Type, Extent),
    Struct(StructId),
    /// The address of a `buffer_reference` block.
    Reference(StructId),
    Image(Image),
    Sampler {
        shadow: bool,
    },
    Opaque(Opaque),
    Generic(Id<Generic>),
    /// A `spirv_type`.
    Raw(Id<RawInstruction>),
}

/// The length of an array, or a type's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    Literal(u32),
    /// A specialization constant expression, shared by all equal extents, and its value unless specialized.
    Specialized {
        expr: ExprId,
        default: u32,
    },
    /// No size yet; in a finished module, a run-time array.
    Unsized,
}

impl Extent {
    /// The size unless it is specialized.
    #[inline]
    pub fn default_value(self) -> Option<u32> {
        match self {
            Extent::Literal(default) | Extent::Specialized { default, .. } => Some(default),
            Extent::Unsized => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opaque {
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObjectNv,
    HitObjectExt,
}

/// A type written with `<…>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Generic {
    pub family: Family,
    /// Absent for tensor layouts and views.
    pub scalar: Option<ScalarType>,
    pub parameters: SmallVec<[Extent; 4]>,
}

/// The kinds of [`Generic`], each with its parameters. Those that the source left out are filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// `vector<T, length>`, unless the length is a literal 2, 3 or 4.
    LongVector,
    /// Length.
    CooperativeVector,
    /// Scope, rows, columns, use.
    CooperativeMatrix,
    /// Scope, rows, columns.
    CooperativeMatrixNv,
    /// Dimensions, clamp mode.
    TensorLayout,
    /// Dimensions, whether it has dimensions of its own, and one permutation entry for each dimension.
    TensorView,
    /// `tensorARM`: rank.
    Tensor,
}

pub type StructId = Id<Struct>;

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Symbol,
    pub span: Span,
    pub members: Vec<Member>,
    /// Present for an interface block.
    pub block: Option<BlockInfo>,
}

#[derive(Clone, Debug)]
pub struct BlockInfo {
    /// Absent for blocks that have no explicit layout, as `in` and `out` blocks.
    pub packing: Option<Packing>,
    /// The block's own qualifiers, which a `buffer_reference` block has no variable to carry.
    pub qualifiers: Qualifiers,
}

/// A block's members already hold what they inherit from it: matrix order, `align`, and interpolation,
/// auxiliary and memory qualifiers. If any has a location, all do, and the block's variable has none.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
    pub qualifiers: Qualifiers,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    kinds: Vec<TypeKind>,
    /// Every listed kind but the two commonest, which follow.
    interned: FxHashMap<TypeKind, Type>,
    /// By element and literal length.
    sized_arrays: FxHashMap<(Type, u32), Type>,
    /// The type of each of `structs`.
    struct_types: Vec<Type>,
    interned_generics: FxHashMap<Generic, Id<Generic>>,
    pub structs: Arena<Struct>,
    pub generics: Arena<Generic>,
}

impl Types {
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        match ty.numeric() {
            Some(Numeric { scalar, rows: 1, .. }) => TypeKind::Scalar(scalar),
            Some(Numeric { scalar, columns: 1, rows }) => TypeKind::Vector(scalar, rows),
            Some(Numeric { scalar, columns, rows }) => TypeKind::Matrix { scalar, columns, rows },
            None => match ty {
                Type::ERROR => TypeKind::Error,
                Type::VOID => TypeKind::Void,
                Type::STRING => TypeKind::String,
                _ => self.kinds[(ty.0 - FIRST_INTERNED) as usize],
            },
        }
    }

    /// The kind of a type that its handle does not spell out. It is quicker than [`Types::kind`].
    #[inline]
    fn listed(&self, ty: Type) -> Option<&TypeKind> {
        self.kinds.get(ty.0.wrapping_sub(FIRST_INTERNED) as usize)
    }

    /// Many small shaders have no struct or array, so those tables get room only for many types.
    pub fn reserve(&mut self, types: usize) {
        const FEW: usize = 16;
        self.kinds.reserve(types);
        if types < FEW {
            return;
        }
        self.sized_arrays.reserve(types / 2);
        self.structs.reserve(types);
        self.struct_types.reserve(types);
    }

    /// One past the largest [`Type::index`].
    pub fn count(&self) -> usize {
        FIRST_INTERNED as usize + self.kinds.len()
    }

    pub fn intern(&mut self, kind: TypeKind) -> Type {
        match kind {
            TypeKind::Error => Type::ERROR,
            TypeKind::Void => Type::VOID,
            TypeKind::String => Type::STRING,
            TypeKind::Scalar(scalar) => Type::scalar(scalar),
            TypeKind::Vector(scalar, size) => Type::vector(scalar, size),
            TypeKind::Matrix { scalar, columns, rows } => Type::matrix(scalar, columns, rows),
            TypeKind::Struct(id) => self.struct_types[id.index()],
            TypeKind::Array(element, Extent::Literal(length)) => self.sized_array(element, length),
            _ => self.find(kind).unwrap_or_else(|| {
                let ty = self.list(kind);
                self.interned.insert(kind, ty);
                ty
            }),
        }
    }

    fn sized_array(&mut self, element: Type, length: u32) -> Type {
        self.sized_arrays.get(&(element, length)).copied().unwrap_or_else(|| {
            let ty = self.list(TypeKind::Array(element, Extent::Literal(length)));
            self.sized_arrays.insert((element, length), ty);
            ty
        })
    }

    #[inline]
    fn list(&mut self, kind: TypeKind) -> Type {
        self.kinds.push(kind);
        Type(self.count() as u32 - 1)
    }

    /// The type of a kind, if there is one already.
    pub fn find(&self, kind: TypeKind) -> Option<Type> {
        match kind {
            TypeKind::Struct(id) => Some(self.struct_types[id.index()]),
            TypeKind::Array(element, Extent::Literal(length)) => self.sized_arrays.get(&(element, length)).copied(),
            _ => self.interned.get(&kind).copied(),
        }
    }

    /// Whether the source declares a `buffer_reference` block.
    pub fn has_references(&self) -> bool {
        self.kinds.iter().any(|kind| matches!(kind, TypeKind::Reference(_)))
    }

    /// Changes what handles stand for, in every expression and declaration at once. Equal types may then have
    /// different handles.
    pub fn redefine(&mut self, change: impl Fn(TypeKind) -> TypeKind) {
        for kind in &mut self.kinds {
            *kind = change(*kind);
        }
    }

    #[inline]
    pub fn array(&mut self, element: Type, length: Extent) -> Type {
        match length {
            _ if element == Type::ERROR => element,
            Extent::Literal(length) => self.sized_array(element, length),
            _ => self.intern(TypeKind::Array(element, length)),
        }
    }

    /// An array type for one declaration alone, whose size later text may settle with [`Types::resize`].
    /// It is the one exception to equal types having equal handles.
    pub fn implicit_array(&mut self, element: Type) -> Type {
        self.list(TypeKind::Array(element, Extent::Unsized))
    }

    /// Whether the type is from [`Types::implicit_array`], and still has no size.
    #[inline]
    pub fn is_implicit(&self, ty: Type) -> bool {
        let kind = self.kind(ty);
        matches!(kind, TypeKind::Array(_, Extent::Unsized)) && self.interned.get(&kind) != Some(&ty)
    }

    pub fn implicit_arrays(&self) -> Vec<Type> {
        (FIRST_INTERNED..self.count() as u32).map(Type).filter(|&ty| self.is_implicit(ty)).collect()
    }

    /// Sizes a type from [`Types::implicit_array`], and with it every expression that has that type.
    pub fn resize(&mut self, array: Type, length: Extent) {
        if let TypeKind::Array(_, extent) = &mut self.kinds[(array.0 - FIRST_INTERNED) as usize] {
            *extent = length;
        }
    }

    /// A new struct or block, and its type.
    pub fn declare_struct(&mut self, declaration: Struct) -> (StructId, Type) {
        let id = self.structs.push(declaration);
        let ty = self.list(TypeKind::Struct(id));
        self.struct_types.push(ty);
        (id, ty)
    }

    pub fn generic(&mut self, generic: Generic) -> Type {
        if let (Family::LongVector, Some(scalar), &[Extent::Literal(size @ 2..=4)]) =
            (generic.family, generic.scalar, &generic.parameters[..])
        {
            return Type::vector(scalar, size);
        }
        let id = *self.interned_generics.entry(generic).or_insert_with_key(|key| self.generics.push(key.clone()));
        self.intern(TypeKind::Generic(id))
    }

    #[inline]
    pub fn as_generic(&self, ty: Type) -> Option<&Generic> {
        if let Some(&TypeKind::Generic(id)) = self.listed(ty) { Some(&self.generics[id]) } else { None }
    }

    /// The members of a struct or block; none for any other type.
    #[inline]
    pub fn members(&self, ty: Type) -> &[Member] {
        if let Some(&TypeKind::Struct(id)) = self.listed(ty) { &self.structs[id].members } else { &[] }
    }

    /// The component type of a scalar, vector or matrix, long and cooperative ones included.
    #[inline]
    pub fn scalar_of(&self, ty: Type) -> Option<ScalarType> {
        match ty.numeric() {
            Some(numeric) => Some(numeric.scalar),
            None => self.as_generic(ty).filter(|generic| generic.family != Family::Tensor)?.scalar,
        }
    }

    /// The same shape over another component type, for the types that [`Types::scalar_of`] knows.
    #[inline]
    pub fn with_scalar(&mut self, ty: Type, scalar: ScalarType) -> Type {
        if let Some(Numeric { columns, rows, .. }) = ty.numeric() {
            return Type::matrix(scalar, columns, rows);
        }
        self.generic_with_scalar(ty, scalar)
    }

    #[inline(never)]
    fn generic_with_scalar(&mut self, ty: Type, scalar: ScalarType) -> Type {
        match self.as_generic(ty) {
            Some(generic) => self.generic(Generic { scalar: Some(scalar), ..generic.clone() }),
            None => Type::ERROR,
        }
    }

    /// The length of a vector, long ones included.
    pub fn vector_length(&self, ty: Type) -> Option<Extent> {
        match self.kind(ty) {
            TypeKind::Vector(_, size) => Some(Extent::Literal(size)),
            _ => self.as_generic(ty).filter(|it| it.family == Family::LongVector).map(|it| it.parameters[0]),
        }
    }

    /// What indexing gives.
    #[inline]
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Array(element, _) => Some(element),
            TypeKind::Matrix { scalar, rows, .. } => Some(Type::vector(scalar, rows)),
            TypeKind::Vector(..) | TypeKind::Generic(_) => self.scalar_of(ty).map(Type::scalar),
            _ => None,
        }
    }

    /// The type under all array dimensions.
    #[inline]
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Some(&TypeKind::Array(element, _)) = self.listed(ty) {
            ty = element;
        }
        ty
    }

    /// The array dimensions of `ty`, if it has any, around another type.
    pub fn with_innermost(&mut self, ty: Type, innermost: Type) -> Type {
        let TypeKind::Array(element, extent) = self.kind(ty) else { return innermost };
        let element = self.with_innermost(element, innermost);
        self.array(element, extent)
    }

    /// The lengths of all array dimensions, outermost first.
    pub fn extents(&self, mut ty: Type) -> impl Iterator<Item = Extent> {
        std::iter::from_fn(move || {
            let TypeKind::Array(element, extent) = self.kind(ty) else { return None };
            ty = element;
            Some(extent)
        })
    }

    /// Whether the type, or any element or member at any depth, passes the test. References are not followed.
    pub fn contains(&self, ty: Type, test: &impl Fn(TypeKind) -> bool) -> bool {
        let kind = self.kind(ty);
        test(kind)
            || match kind {
                TypeKind::Array(element, _) => self.contains(element, test),
                TypeKind::Struct(id) => self.structs[id].members.iter().any(|member| self.contains(member.ty, test)),
                _ => false,
            }
    }

    /// Whether values of this kind are handles, which cannot be copied or stored.
    pub fn is_opaque(&self, kind: TypeKind) -> bool {
        match kind {
            TypeKind::Image(_) | TypeKind::Sampler { .. } | TypeKind::Opaque(_) => true,
            TypeKind::Generic(id) => self.generics[id].family == Family::Tensor,
            _ => false,
        }
    }

    /// How many scalars a constant of this type lists.
    pub fn scalar_count(&self, ty: Type) -> u64 {
        if let Some(numeric) = ty.numeric() {
            return numeric.components().into();
        }
        let length = |extent: Extent| u64::from(extent.default_value().unwrap_or(0));
        match self.kind(ty) {
            TypeKind::Array(element, extent) => self.scalar_count(element).saturating_mul(length(extent)),
            TypeKind::Struct(_) => {
                self.members(ty).iter().map(|it| self.scalar_count(it.ty)).fold(0, u64::saturating_add)
            }
            TypeKind::Generic(id) => match self.generics[id].family {
                Family::LongVector | Family::CooperativeVector => length(self.generics[id].parameters[0]),
                _ => 1,
            },
            _ => 1,
        }
    }
}
