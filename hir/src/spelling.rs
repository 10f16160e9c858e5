//! How GLSL spells types and operators.

use std::fmt::Write;

use crate::{
    Binary, Dim, Extent, Family, Generic, Image, ImageClass, Module, Opaque, ScalarType, Type, TypeKind, Unary,
};

/// A scalar type's name, and the prefix of the vectors, matrices and images over it.
fn scalar_spelling(scalar: ScalarType) -> (&'static str, &'static str) {
    match scalar {
        ScalarType::Bool => ("bool", "b"),
        ScalarType::I8 => ("int8_t", "i8"),
        ScalarType::I16 => ("int16_t", "i16"),
        ScalarType::I32 => ("int", "i"),
        ScalarType::I64 => ("int64_t", "i64"),
        ScalarType::U8 => ("uint8_t", "u8"),
        ScalarType::U16 => ("uint16_t", "u16"),
        ScalarType::U32 => ("uint", "u"),
        ScalarType::U64 => ("uint64_t", "u64"),
        ScalarType::F16 => ("float16_t", "f16"),
        ScalarType::F32 => ("float", ""),
        ScalarType::F64 => ("double", "d"),
        ScalarType::BF16 => ("bfloat16_t", "bf16"),
        ScalarType::E5M2 => ("floate5m2_t", "fe5m2"),
        ScalarType::E4M3 => ("floate4m3_t", "fe4m3"),
        ScalarType::E2M1 => ("floate2m1_t", "fe2m1"),
        ScalarType::E3M2 => ("floate3m2_t", "fe3m2"),
        ScalarType::E2M3 => ("floate2m3_t", "fe2m3"),
        ScalarType::UE8M0 => ("floatue8m0_t", "fue8m0"),
        ScalarType::MxInt8 => ("floatmxint8_t", "fmxint8"),
    }
}

pub fn unary_symbol(operator: Unary) -> &'static str {
    match operator {
        Unary::Negate => "-",
        Unary::Not => "!",
        Unary::BitNot => "~",
    }
}

pub fn binary_symbol(operator: Binary) -> &'static str {
    match operator {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Mod | Binary::Rem => "%",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
        Binary::BitAnd => "&",
        Binary::BitOr => "|",
        Binary::BitXor => "^",
        Binary::And => "&&",
        Binary::Or => "||",
        Binary::Xor => "^^",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::Less => "<",
        Binary::LessEqual => "<=",
        Binary::Greater => ">",
        Binary::GreaterEqual => ">=",
    }
}

fn image_name(image: Image) -> String {
    let prefix = scalar_spelling(image.sampled).1;
    let samples = if image.multisampled { "MS" } else { "" };
    let class = match image.class {
        ImageClass::Combined => "sampler",
        ImageClass::Texture => "texture",
        ImageClass::Storage => "image",
        ImageClass::Subpass => return format!("{prefix}subpassInput{samples}"),
        ImageClass::Attachment => return format!("{prefix}attachmentEXT"),
    };
    let dim = match image.dim {
        Dim::D1 => "1D",
        Dim::D2 => "2D",
        Dim::D3 => "3D",
        Dim::Cube => "Cube",
        Dim::Rect => "2DRect",
        Dim::Buffer => "Buffer",
    };
    let array = if image.arrayed { "Array" } else { "" };
    let shadow = if image.shadow { "Shadow" } else { "" };
    format!("{prefix}{class}{dim}{samples}{array}{shadow}")
}

impl Module {
    /// The type as a shader would write it, such as `f16vec3` or `Light[4][]`.
    pub fn type_name(&self, ty: Type) -> String {
        match self.types.kind(ty) {
            TypeKind::Error => "<error>".into(),
            TypeKind::Void => "void".into(),
            TypeKind::String => "string".into(),
            TypeKind::Scalar(scalar) => scalar_spelling(scalar).0.into(),
            TypeKind::Vector(scalar, size) => format!("{}vec{size}", scalar_spelling(scalar).1),
            TypeKind::Matrix { scalar, columns, rows } if columns == rows => {
                format!("{}mat{rows}", scalar_spelling(scalar).1)
            }
            TypeKind::Matrix { scalar, columns, rows } => format!("{}mat{columns}x{rows}", scalar_spelling(scalar).1),
            TypeKind::Array(..) => self.array_name(ty),
            TypeKind::Struct(id) | TypeKind::Reference(id) => match self.names.text(self.types.structs[id].name) {
                "" => "struct { … }".into(),
                name => name.into(),
            },
            TypeKind::Image(image) => image_name(image),
            TypeKind::Sampler { shadow } => if shadow { "samplerShadow" } else { "sampler" }.into(),
            TypeKind::Opaque(Opaque::AtomicCounter) => "atomic_uint".into(),
            TypeKind::Opaque(Opaque::AccelerationStructure) => "accelerationStructureEXT".into(),
            TypeKind::Opaque(Opaque::RayQuery) => "rayQueryEXT".into(),
            TypeKind::Opaque(Opaque::HitObjectNv) => "hitObjectNV".into(),
            TypeKind::Opaque(Opaque::HitObjectExt) => "hitObjectEXT".into(),
            TypeKind::Generic(id) => self.generic_name(&self.types.generics[id]),
            TypeKind::Raw(id) => format!("spirv_type(id = {})", self.raw_instructions[id].number),
        }
    }

    fn array_name(&self, mut ty: Type) -> String {
        let mut name = self.type_name(self.types.innermost(ty));
        while let TypeKind::Array(element, extent) = self.types.kind(ty) {
            _ = write!(name, "[{}]", self.extent_text(extent));
            ty = element;
        }
        name
    }

    fn generic_name(&self, generic: &Generic) -> String {
        let family = match generic.family {
            Family::LongVector => "vector",
            Family::CooperativeVector => "coopvecNV",
            Family::CooperativeMatrix => "coopmat",
            Family::CooperativeMatrixNv => "coopmatNV",
            Family::TensorLayout => "tensorLayoutNV",
            Family::TensorView => "tensorViewNV",
            Family::Tensor => "tensorARM",
        };
        let scalar = generic.scalar.map(|scalar| scalar_spelling(scalar).0.to_owned());
        let parameters = scalar.into_iter().chain(generic.parameters.iter().map(|&extent| self.extent_text(extent)));
        format!("{family}<{}>", parameters.collect::<Vec<_>>().join(", "))
    }

    fn extent_text(&self, extent: Extent) -> String {
        match extent {
            Extent::Literal(length) => length.to_string(),
            Extent::Specialized { expr, .. } => self.expr_text(expr),
            Extent::Unsized => String::new(),
        }
    }
}
