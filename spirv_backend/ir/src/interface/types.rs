//! Types as a shader's author knows them, and their lengths and locations.

use std::fmt;

use rustc_hash::FxHashMap;
use spv::{Decoration, Op};

use super::{Dim, Image, ImageClass, Numeric, ScalarType};
use crate::{Globals, Type, Value, limits};

/// A type without its array dimensions. It prints as GLSL spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BaseType {
    Numeric(Numeric),
    /// A struct or block, by its name.
    Struct(String),
    Image(Image),
    Sampler,
    AccelerationStructure,
    /// One that GLSL has no name for, by the name of its opcode.
    Other(String),
}

impl BaseType {
    pub fn of(globals: &Globals, ty: Type) -> BaseType {
        let known = match globals[ty].op {
            Op::TypeStruct => Some(BaseType::Struct(globals.name(ty).unwrap_or_default())),
            Op::TypeSampler => Some(BaseType::Sampler),
            Op::TypeImage | Op::TypeSampledImage => globals.image(ty).map(BaseType::Image),
            Op::TypeAccelerationStructureKHR => Some(BaseType::AccelerationStructure),
            _ => globals.numeric(ty).map(BaseType::Numeric),
        };
        known.unwrap_or_else(|| BaseType::Other(format!("Op{:?}", globals[ty].op)))
    }
}

impl fmt::Display for BaseType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BaseType::Numeric(numeric) => numeric.fmt(f),
            BaseType::Image(image) => image.fmt(f),
            BaseType::Struct(name) | BaseType::Other(name) => f.write_str(name),
            BaseType::Sampler => f.write_str("sampler"),
            BaseType::AccelerationStructure => f.write_str("accelerationStructureEXT"),
        }
    }
}

/// The `Sampled` operand of an image type that is read and written without a sampler.
const STORAGE_IMAGE: u32 = 2;

impl Globals {
    /// The shape of a scalar, vector or matrix type.
    #[inline]
    pub fn numeric(&self, ty: Type) -> Option<Numeric> {
        let (columns, column) = match self[ty].op {
            Op::TypeMatrix => (self.literals(ty)[0], self.values(ty)[0].as_type()),
            _ => (1, ty),
        };
        Some(Numeric { scalar: self.component_kind(column)?, columns, rows: self.component_count(column) })
    }

    /// What the scalars of a scalar, vector or matrix type are.
    #[inline]
    pub fn component_kind(&self, ty: Type) -> Option<ScalarType> {
        let scalar = self.scalar_type(ty);
        Some(match (self[scalar].op, self.literals(scalar)) {
            (Op::TypeBool, _) => ScalarType::Bool,
            (Op::TypeFloat, [32]) => ScalarType::F32,
            (Op::TypeFloat, [16]) => ScalarType::F16,
            (Op::TypeFloat, [64]) => ScalarType::F64,
            (Op::TypeFloat, &[_, encoding]) => {
                ScalarType::ALL.into_iter().find(|scalar| scalar.encoding() == Some(spv::FPEncoding(encoding)))?
            }
            (Op::TypeInt, [32, 0]) => ScalarType::U32,
            (Op::TypeInt, [32, 1]) => ScalarType::I32,
            (Op::TypeInt, &[width, is_signed]) => {
                let integers = [ScalarType::U32, ScalarType::U16, ScalarType::U64, ScalarType::U8];
                let unsigned = integers.into_iter().find(|integer| integer.bits() == width)?;
                if is_signed != 0 { unsigned.to_signed() } else { unsigned }
            }
            _ => return None,
        })
    }

    /// Describes an image type or a sampled image type.
    pub fn image(&self, ty: Type) -> Option<Image> {
        let is_combined = self[ty].op == Op::TypeSampledImage;
        let image = self.image_type(ty)?;
        let &[dim, depth, arrayed, multisampled, sampled, ..] = self.literals(image) else { return None };
        let class = match spv::Dim(dim) {
            spv::Dim::SubpassData => ImageClass::Subpass,
            spv::Dim::TileImageDataEXT => ImageClass::Attachment,
            _ if is_combined => ImageClass::Combined,
            _ if sampled == STORAGE_IMAGE => ImageClass::Storage,
            _ => ImageClass::Texture,
        };
        let dim = match spv::Dim(dim) {
            spv::Dim::_1D => Dim::D1,
            spv::Dim::_2D | spv::Dim::SubpassData | spv::Dim::TileImageDataEXT => Dim::D2,
            spv::Dim::_3D => Dim::D3,
            spv::Dim::Cube => Dim::Cube,
            spv::Dim::Rect => Dim::Rect,
            spv::Dim::Buffer => Dim::Buffer,
            _ => return None,
        };
        Some(Image {
            class,
            dim,
            sampled: self.component_kind(self.values(image)[0].as_type())?,
            arrayed: arrayed == 1,
            multisampled: multisampled == 1,
            shadow: depth == 1 && is_combined,
        })
    }

    /// The format that an image type declares.
    pub fn image_format(&self, ty: Type) -> Option<spv::ImageFormat> {
        let &[_, _, _, _, _, format, ..] = self.literals(self.image_type(ty)?) else { return None };
        (spv::ImageFormat(format) != spv::ImageFormat::Unknown).then_some(spv::ImageFormat(format))
    }

    /// An image type itself, or the one inside a sampled image type.
    fn image_type(&self, ty: Type) -> Option<Type> {
        let image = if self[ty].op == Op::TypeSampledImage { self.values(ty)[0].as_type() } else { ty };
        (self[image].op == Op::TypeImage).then_some(image)
    }

    #[inline]
    pub fn is_array(&self, ty: Type) -> bool {
        self[ty].op.is_array_type()
    }

    /// The type under all array dimensions.
    #[inline]
    pub fn innermost_element(&self, mut ty: Type) -> Type {
        while self.is_array(ty) {
            ty = self.values(ty)[0].as_type();
        }
        ty
    }
}

/// A number that specialization may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// Its value with every specialization constant at its default. It is `None` for an array whose length is known
    /// only at run time.
    pub value: Option<u64>,
    /// Whether it depends on a specialization constant.
    pub specializable: bool,
    /// The id of the specialization constant that it is.
    pub constant_id: Option<u32>,
}

impl Count {
    pub fn fixed(value: Option<u64>) -> Self {
        Count { value, specializable: false, constant_id: None }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = self.value {
            write!(f, "{value}")?;
        }
        match self.constant_id {
            Some(id) => write!(f, " (constant {id})"),
            None if self.specializable => f.write_str(" (specializable)"),
            None => Ok(()),
        }
    }
}

/// One dimension of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Dimension {
    /// The number of elements.
    pub length: Count,
    /// The bytes from one element to the next, in a block.
    pub stride: Option<u32>,
}

/// Measures types with each specialization constant at its default.
pub struct Measures<'a> {
    pub globals: &'a Globals,
    defaults: &'a Globals,
    struct_locations: FxHashMap<Type, u32>,
}

impl<'a> Measures<'a> {
    /// `defaults` is `globals` with the derived specialization constants folded, as the optimiser gives it.
    pub fn new(globals: &'a Globals, defaults: &'a Globals) -> Self {
        Measures { globals, defaults, struct_locations: FxHashMap::default() }
    }

    pub fn count(&self, constant: Value) -> Count {
        Count {
            value: self.defaults.default_bits(constant),
            specializable: self.globals.is_spec_constant(constant),
            constant_id: self.globals.decoration_word(constant, Decoration::SpecId),
        }
    }

    /// The dimensions of `ty` from the outermost, and its innermost element.
    pub fn dimensions(&self, mut ty: Type) -> (Vec<Dimension>, Type) {
        let mut dimensions = Vec::new();
        while self.globals.is_array(ty) {
            let operands = self.globals.values(ty);
            let length = operands.get(1).map_or(Count::fixed(None), |&length| self.count(length));
            dimensions.push(Dimension { length, stride: self.globals.decoration_word(ty, Decoration::ArrayStride) });
            ty = operands[0].as_type();
        }
        (dimensions, ty)
    }

    /// How many locations a stage variable of this type takes. The count saturates.
    pub fn locations(&mut self, ty: Type) -> u32 {
        self.locations_at_depth(ty, 0)
    }

    fn locations_at_depth(&mut self, ty: Type, depth: usize) -> u32 {
        let globals = self.globals;
        let (dimensions, element) = self.dimensions(ty);
        let each = match self.struct_locations.get(&element) {
            Some(&known) => known,
            None if depth > limits::STRUCT_DEPTH.max => u32::MAX,
            None if globals[element].op == Op::TypeStruct => {
                let mut total = 0u32;
                for member in globals.values(element) {
                    total = total.saturating_add(self.locations_at_depth(member.as_type(), depth + 1));
                }
                self.struct_locations.insert(element, total);
                total
            }
            None => globals.numeric(element).map_or(1, Numeric::locations),
        };
        let length = |dimension: &Dimension| dimension.length.value.unwrap_or(1).try_into().unwrap_or(u32::MAX);
        dimensions.iter().map(length).fold(each, u32::saturating_mul)
    }
}
