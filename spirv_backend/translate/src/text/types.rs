//! The names of types, and the definitions of structs.

use std::rc::Rc;

use ir::interface::{Declaration, Numeric, Qualifiers, ScalarType};
use ir::spv::Op;
use ir::{Type, Value};

use super::features::Feature;
use super::names::{Name, Taken};
use super::operations::ANY;
use super::{Printer, push_number};

pub(super) struct Struct {
    pub name: Name,
    pub members: Vec<Name>,
}

/// HLSL's name for a scalar, and what GLSL needs for it.
fn scalar_row(scalar: ScalarType) -> Option<(&'static str, Option<Feature>)> {
    Some(match scalar {
        ScalarType::F32 => ("float", None),
        ScalarType::I32 => ("int", None),
        ScalarType::U32 => ("uint", None),
        ScalarType::Bool => ("bool", None),
        ScalarType::F64 => ("double", Some(Feature::Doubles)),
        ScalarType::F16 => ("float16_t", Some(Feature::Float16)),
        ScalarType::I16 => ("int16_t", Some(Feature::Int16)),
        ScalarType::U16 => ("uint16_t", Some(Feature::Int16)),
        ScalarType::I64 => ("int64_t", Some(Feature::Int64)),
        ScalarType::U64 => ("uint64_t", Some(Feature::Int64)),
        ScalarType::I8 | ScalarType::U8 => ("", Some(Feature::Int8)),
        _ => return None,
    })
}

pub(super) const fn vector(scalar: ScalarType, rows: u32) -> Numeric {
    Numeric { scalar, columns: 1, rows }
}

impl Printer<'_> {
    /// A type that is no scalar, vector or matrix is refused wherever it is declared.
    pub(super) fn shape(&self, ty: Type) -> Numeric {
        let shape = if ty == Type::NONE { None } else { self.module.numeric(ty) };
        shape.unwrap_or(vector(ScalarType::U32, 1))
    }

    /// Whether a scalar or vector of integers is signed.
    pub(super) fn sign_of(&self, ty: Type) -> Option<bool> {
        let scalar = self.module.scalar_type(Some(ty).filter(|&ty| ty != Type::NONE)?);
        (self.module[scalar].op == Op::TypeInt).then(|| self.module.is_signed(scalar))
    }

    pub(super) fn numeric(&mut self, shape: Numeric) {
        let shape = Numeric { scalar: self.needs.widening.holder(shape.scalar), ..shape };
        let row = scalar_row(shape.scalar).filter(|row| !(self.dialect.is_hlsl() && row.0.is_empty()));
        let Some((hlsl, feature)) = row.filter(|_| shape.rows <= 4 && shape.columns <= 4) else {
            return self.lacks(format_args!("`{shape}`"));
        };
        if let Some(feature) = feature {
            self.need(feature);
        }
        if self.dialect.is_hlsl() {
            self.push(hlsl);
        } else if shape.rows == 1 {
            self.push(shape.scalar.glsl_name());
        } else {
            self.push(shape.scalar.glsl_prefix());
            self.push(if shape.is_matrix() { "mat" } else { "vec" });
        }
        if shape.is_matrix() && (self.dialect.is_hlsl() || shape.columns != shape.rows) {
            push_number(&mut self.out, shape.columns.into());
            self.push("x");
        }
        if shape.rows > 1 {
            push_number(&mut self.out, shape.rows.into());
        }
    }

    /// The name of what is under all array dimensions.
    pub(super) fn element_name(&mut self, ty: Type) {
        let module = self.module;
        let ty = module.innermost_element(ty);
        if let Some(shape) = module.numeric(ty) {
            return self.numeric(shape);
        }
        match module[ty].op {
            Op::TypeVoid => self.push("void"),
            Op::TypeStruct => {
                let name = self.structure(ty).name;
                self.push_name(name);
            }
            Op::TypeImage | Op::TypeSampledImage if self.dialect.is_hlsl() => self.hlsl_image_type(ty),
            Op::TypeImage | Op::TypeSampledImage => self.glsl_image_type(ty),
            Op::TypePointer | Op::TypeUntypedPointerKHR => self.lacks("pointers or buffer references"),
            Op::TypeAccelerationStructureKHR | Op::TypeRayQueryKHR => self.lacks("ray queries that we can write"),
            op => self.lacks(format_args!("type like SPIR-V's `Op{op:?}`")),
        }
    }

    pub(super) fn dimensions(&mut self, mut ty: Type) {
        let module = self.module;
        while module.is_array(ty) {
            self.push("[");
            if let Some(&length) = module.values(ty).get(1) {
                self.index(length);
            }
            self.push("]");
            ty = module.values(ty)[0].as_type();
            if module.is_array(ty) {
                self.need(Feature::ArraysOfArrays);
            }
        }
    }

    /// An index or a length. A constant needs no suffix there.
    pub(super) fn index(&mut self, index: Value) {
        match self.module.scalar_bits(index) {
            Some(bits) if bits <= i32::MAX as u64 => push_number(&mut self.out, bits),
            _ if self.shape(self.type_of(index)).scalar.bits() == 32 => self.value(index, ANY),
            _ => self.wrapped("int(", index, ")"),
        }
    }

    pub(super) fn type_name(&mut self, ty: Type) {
        self.element_name(ty);
        self.dimensions(ty);
    }

    /// `float name[2]`
    pub(super) fn declarator(&mut self, ty: Type, name: Name) {
        self.element_name(ty);
        self.push(" ");
        self.push_name(name);
        self.dimensions(ty);
    }

    /// A declarator in a struct or block. HLSL's rows are our columns.
    pub(super) fn member_declarator(&mut self, member: &Declaration, name: Name) {
        if self.dialect.is_hlsl() && self.module[self.module.innermost_element(member.ty)].op == Op::TypeMatrix {
            self.push(if member.qualifiers.contains(Qualifiers::ROW_MAJOR) { "column_major " } else { "row_major " });
        }
        self.declarator(member.ty, name);
    }

    pub(super) fn member(&mut self, structure: Type, index: u32) {
        let name = self.structure(structure).members.get(index as usize).copied().unwrap_or_default();
        self.push(".");
        self.push_name(name);
    }

    /// Defines the struct at its first use. SPIR-V has a copy of a struct for each layout, and the text needs only one.
    pub(super) fn structure(&mut self, ty: Type) -> Rc<Struct> {
        if let Some(known) = self.structs.get(&ty) {
            return known.clone();
        }
        let declarations = Declaration::of_members(self.module, ty);
        let mut taken = Taken::default();
        let members: Vec<Name> = declarations.iter().map(|it| self.names.member(&it.name, &mut taken)).collect();
        let body = self.capture(|printer| {
            for (member, &name) in declarations.iter().zip(&members) {
                if printer.module[member.ty].op == Op::TypeRuntimeArray {
                    printer.lacks("values that hold an array of unknown length");
                }
                printer.push("    ");
                printer.member_declarator(member, name);
                printer.push(";\n");
            }
        });
        if members.is_empty() {
            self.lacks("structs without members");
        }
        self.record_member_names(ty, &declarations, &members);
        let key = (self.module.name(ty).unwrap_or_default(), body);
        let structure = self.struct_texts.get(&key).cloned().unwrap_or_else(|| {
            let name = self.names.global(&key.0, "Struct");
            self.definitions.extend(["struct ", self.names.get(name), " {\n", &key.1, "};\n\n"]);
            let structure = Rc::new(Struct { name, members });
            self.struct_texts.insert(key, structure.clone());
            structure
        });
        self.structs.insert(ty, structure.clone());
        structure
    }

    /// Whether the two have one name in the text.
    pub(super) fn is_same_type(&mut self, first: Type, second: Type) -> bool {
        first == second || self.capture(|it| it.type_name(first)) == self.capture(|it| it.type_name(second))
    }
}
