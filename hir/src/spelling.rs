//! How GLSL spells types and operators.

use std::fmt::Write;

use crate::{Binary, Extent, Family, Generic, Module, Numeric, Opaque, Type, TypeKind, Unary};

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

impl Module {
    /// The type as a shader would write it, such as `f16vec3` or `Light[4][]`.
    pub fn type_name(&self, ty: Type) -> String {
        match self.types.kind(ty) {
            TypeKind::Error => "<error>".into(),
            TypeKind::Void => "void".into(),
            TypeKind::String => "string".into(),
            TypeKind::Scalar(scalar) => scalar.to_string(),
            TypeKind::Vector(scalar, rows) => Numeric { scalar, columns: 1, rows }.to_string(),
            TypeKind::Matrix { scalar, columns, rows } => Numeric { scalar, columns, rows }.to_string(),
            TypeKind::Array(..) => self.array_name(ty),
            TypeKind::Struct(id) | TypeKind::Reference(id) => match self.names.text(self.types.structs[id].name) {
                "" => "struct { … }".into(),
                name => name.into(),
            },
            TypeKind::Image(image) => image.to_string(),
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

    fn array_name(&self, ty: Type) -> String {
        let mut name = self.type_name(self.types.innermost(ty));
        for extent in self.types.extents(ty) {
            _ = write!(name, "[{}]", self.extent_text(extent));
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
        let scalar = generic.scalar.map(|scalar| scalar.to_string());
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
