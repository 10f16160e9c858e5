//! Describes types, and gathers the structs among them in one table.

use std::hash::{Hash, Hasher};

use ir::spv::{Decoration, Dim, FPEncoding, Op};
use ir::{Annotation, Globals, Module, Scalar, Value, decode_string, limits};
use rustc_hash::{FxHashMap, FxHasher};

use crate::{Count, Dimension, Error, Member, Struct, Type, name_of};

/// The decorations that are reported as GLSL's qualifiers.
const QUALIFIERS: [(Decoration, &str); 14] = [
    (Decoration::Flat, "flat"),
    (Decoration::NoPerspective, "noperspective"),
    (Decoration::Centroid, "centroid"),
    (Decoration::Sample, "sample"),
    (Decoration::Patch, "patch"),
    (Decoration::PerPrimitiveEXT, "perprimitive"),
    (Decoration::PerVertexKHR, "pervertex"),
    (Decoration::Invariant, "invariant"),
    (Decoration::RowMajor, "row_major"),
    (Decoration::NonWritable, "readonly"),
    (Decoration::NonReadable, "writeonly"),
    (Decoration::Coherent, "coherent"),
    (Decoration::Volatile, "volatile"),
    (Decoration::Restrict, "restrict"),
];

/// Each scalar's name, and the prefix of the vectors, matrices and images made of it.
const SCALARS: [(Scalar, &str, &str); 12] = [
    (Scalar::Bool, "bool", "b"),
    (Scalar::I8, "int8_t", "i8"),
    (Scalar::U8, "uint8_t", "u8"),
    (Scalar::I16, "int16_t", "i16"),
    (Scalar::U16, "uint16_t", "u16"),
    (Scalar::I32, "int", "i"),
    (Scalar::U32, "uint", "u"),
    (Scalar::I64, "int64_t", "i64"),
    (Scalar::U64, "uint64_t", "u64"),
    (Scalar::F16, "float16_t", "f16"),
    (Scalar::F32, "float", ""),
    (Scalar::F64, "double", "d"),
];

const ENCODED_FLOATS: [(FPEncoding, &str, &str); 8] = [
    (FPEncoding::BFloat16KHR, "bfloat16_t", "bf16"),
    (FPEncoding::Float8E4M3EXT, "floate4m3_t", "fe4m3"),
    (FPEncoding::Float8E5M2EXT, "floate5m2_t", "fe5m2"),
    (FPEncoding::Float6E2M3EXT, "floate2m3_t", "fe2m3"),
    (FPEncoding::Float6E3M2EXT, "floate3m2_t", "fe3m2"),
    (FPEncoding::Float4E2M1EXT, "floate2m1_t", "fe2m1"),
    (FPEncoding::Float8UnsignedE8M0EXT, "floatue8m0_t", "fue8m0"),
    (FPEncoding::MXInt8EXT, "floatmxint8_t", "fmxint8"),
];

/// The names and decorations of one variable or member.
#[derive(Clone, Default)]
pub(crate) struct Notes<'a>(pub Vec<Annotation<'a>>);

impl<'a> Notes<'a> {
    pub fn of(globals: &'a Globals, global: Value) -> Self {
        Notes(globals.annotations(global).filter(|annotation| annotation.member.is_none()).collect())
    }

    pub fn of_members(globals: &'a Globals, structure: ir::Type) -> Vec<Self> {
        let mut members = vec![Notes::default(); globals.values(structure).len()];
        for annotation in globals.annotations(structure) {
            if let Some(member) = annotation.member {
                members[member as usize].0.push(annotation);
            }
        }
        members
    }

    fn find(&self, decoration: Option<Decoration>) -> Option<&'a [u32]> {
        self.0.iter().find(|annotation| annotation.decoration == decoration).map(|found| found.arguments.words())
    }

    pub fn has(&self, decoration: Decoration) -> bool {
        self.find(Some(decoration)).is_some()
    }

    pub fn word(&self, decoration: Decoration) -> Option<u32> {
        self.find(Some(decoration))?.first().copied()
    }

    pub fn name(&self) -> String {
        self.find(None).map(decode_string).unwrap_or_default()
    }

    pub fn qualifiers(&self) -> Vec<&'static str> {
        qualifiers(|decoration| self.has(decoration))
    }
}

pub(crate) fn qualifiers(has: impl Fn(Decoration) -> bool) -> Vec<&'static str> {
    QUALIFIERS.iter().filter(|row| has(row.0)).map(|row| row.1).collect()
}

pub(crate) struct Types<'a> {
    pub module: &'a Module,
    /// The module's globals with derived specialization constants folded.
    defaults: &'a Globals,
    pub structs: Vec<Struct>,
    /// For each struct, its index in `structs`, and once it is described, the number of locations that it takes.
    known: FxHashMap<ir::Type, (usize, Option<u64>)>,
    /// Structs that only a reference has named so far. References can form cycles, so they are not followed at once.
    referenced: Vec<ir::Type>,
    depth: usize,
}

impl<'a> Types<'a> {
    pub fn new(module: &'a Module, defaults: &'a Globals) -> Self {
        Types { module, defaults, structs: Vec::new(), known: FxHashMap::default(), referenced: Vec::new(), depth: 0 }
    }

    pub fn into_structs(mut self) -> Result<Vec<Struct>, Error> {
        while let Some(structure) = self.referenced.pop() {
            self.describe_struct(structure)?;
        }
        Ok(self.structs)
    }

    pub fn count(&self, constant: Value) -> Count {
        Count {
            value: self.defaults.default_bits(constant),
            specializable: self.module.is_spec_constant(constant),
            constant_id: self.module.decoration_word(constant, Decoration::SpecId),
        }
    }

    /// The dimensions of `ty`, and its innermost element.
    pub fn dimensions(&self, mut ty: ir::Type) -> (Vec<Dimension>, ir::Type) {
        let mut array = Vec::new();
        while let (Op::TypeArray | Op::TypeRuntimeArray, [element, length @ ..]) =
            (self.module[ty].op, self.module.values(ty))
        {
            let length = length.first().map_or(Count::fixed(None), |&length| self.count(length));
            array.push(Dimension { length, stride: self.module.decoration_word(ty, Decoration::ArrayStride) });
            ty = element.as_type();
        }
        (array, ty)
    }

    pub fn describe(&mut self, ty: ir::Type) -> Result<Type, Error> {
        let (module, (array, element)) = (self.module, self.dimensions(ty));
        let pointee = module.pointee(element);
        let named = pointee.unwrap_or(element);
        let structure = (module[named].op == Op::TypeStruct).then(|| self.index_of(named));
        match (structure, pointee) {
            (Some(_), None) => self.describe_struct(named)?,
            (Some(_), Some(_)) => self.referenced.push(named),
            (None, _) => {}
        }
        let name = structure.map_or_else(|| plain_name(module, named), |index| self.structs[index].name.clone());
        Ok(Type { name, array, structure, is_reference: module.storage_class(element).is_some() })
    }

    fn index_of(&mut self, structure: ir::Type) -> usize {
        let add = || {
            self.structs.push(Struct { name: name_of(self.module, structure), ..Struct::default() });
            (self.structs.len() - 1, None)
        };
        self.known.entry(structure).or_insert_with(add).0
    }

    fn describe_struct(&mut self, structure: ir::Type) -> Result<(), Error> {
        let (module, (index, None)) = (self.module, self.known[&structure]) else { return Ok(()) };
        if self.depth == limits::STRUCT_DEPTH.max {
            return Err(Error(format!("structs are nested more than {} deep", self.depth)));
        }
        self.depth += 1;
        let (mut members, mut locations, mut shape) = (Vec::new(), 0u64, FxHasher::default());
        for (ty, notes) in module.values(structure).iter().zip(Notes::of_members(module, structure)) {
            let member = self.describe_member(ty.as_type(), &notes)?;
            locations = locations.saturating_add(self.locations(ty.as_type()));
            member.shape(&self.structs).hash(&mut shape);
            members.push(member);
        }
        self.depth -= 1;
        let end = |member: &Member| Some(member.size?.saturating_add(member.offset?.into()));
        let size = members.iter().try_fold(0, |size, member| Some(end(member)?.max(size)));
        let described = &mut self.structs[index];
        (described.size, described.members, described.shape) = (size, members, shape.finish());
        self.known.insert(structure, (index, Some(locations)));
        Ok(())
    }

    fn describe_member(&mut self, ty: ir::Type, notes: &Notes<'_>) -> Result<Member, Error> {
        let (described, offset) = (self.describe(ty)?, notes.word(Decoration::Offset));
        Ok(Member {
            name: notes.name(),
            size: offset.and_then(|_| self.size(ty, &described, notes)),
            ty: described,
            offset,
            matrix_stride: notes.word(Decoration::MatrixStride),
            qualifiers: notes.qualifiers(),
        })
    }

    fn size(&self, ty: ir::Type, described: &Type, notes: &Notes<'_>) -> Option<u64> {
        let module = self.module;
        match described.array.first() {
            Some(Dimension { length, stride }) => Some(length.value.unwrap_or(0).saturating_mul((*stride)?.into())),
            None if described.is_reference => Some(8),
            None if module[ty].op == Op::TypeStruct => self.structs[described.structure?].size,
            None if module[ty].op == Op::TypeMatrix => {
                let vectors = if notes.has(Decoration::RowMajor) { module.element_type(ty)? } else { ty };
                Some(u64::from(module.member_count(vectors)?) * u64::from(notes.word(Decoration::MatrixStride)?))
            }
            None => Some(u64::from(module.width(module.scalar_type(ty))? / 8) * u64::from(module.component_count(ty))),
        }
    }

    /// The number of locations that a stage variable of a described type takes.
    pub fn locations(&self, ty: ir::Type) -> u64 {
        let (module, (array, element)) = (self.module, self.dimensions(ty));
        let (columns, column) = match module[element].op {
            Op::TypeMatrix => (module.literals(element)[0], module.values(element)[0].as_type()),
            _ => (1, element),
        };
        let is_wide = module.width(module.scalar_type(column)) == Some(64) && module.component_count(column) > 2;
        let each =
            self.known.get(&element).and_then(|known| known.1).unwrap_or(u64::from(columns) << u32::from(is_wide));
        array.iter().fold(each, |total, dimension| total.saturating_mul(dimension.length.value.unwrap_or(1)))
    }
}

impl Count {
    pub(crate) fn fixed(value: Option<u64>) -> Self {
        Count { value, specializable: false, constant_id: None }
    }
}

impl Type {
    /// Equal for types that differ at most in names, and in what a reference points to.
    pub(crate) fn shape<'a>(&'a self, structs: &[Struct]) -> impl Hash + PartialEq + use<'a> {
        let array: Vec<_> = self.array.iter().map(|dimension| (dimension.length.value, dimension.stride)).collect();
        match self.structure {
            _ if self.is_reference => (array, "reference", 0),
            Some(index) => (array, "struct", structs[index].shape),
            None => (array, self.name.as_str(), 0),
        }
    }
}

impl Member {
    pub(crate) fn shape<'a>(&'a self, structs: &[Struct]) -> impl Hash + PartialEq + use<'a> {
        (self.ty.shape(structs), self.offset, self.matrix_stride, self.qualifiers.contains(&"row_major"))
    }
}

/// The name of a scalar type, and the prefix of what is made of it.
fn scalar_names(globals: &Globals, ty: ir::Type) -> Option<(&'static str, &'static str)> {
    match (globals.as_scalar(ty), globals[ty].op, globals.literals(ty)) {
        (Some(scalar), ..) => SCALARS.iter().find(|row| row.0 == scalar).map(|row| (row.1, row.2)),
        (_, Op::TypeFloat, &[_, encoding]) => {
            ENCODED_FLOATS.iter().find(|row| row.0.0 == encoding).map(|row| (row.1, row.2))
        }
        _ => None,
    }
}

pub(crate) fn numeric_name(globals: &Globals, ty: ir::Type) -> Option<String> {
    let (name, prefix) = scalar_names(globals, globals.scalar_type(ty))?;
    let rows = globals.element_type(ty).map(|column| globals.component_count(column));
    Some(match (globals[ty].op, globals.member_count(ty), rows) {
        (Op::TypeVector, Some(count), _) => format!("{prefix}vec{count}"),
        (Op::TypeMatrix, Some(columns), Some(rows)) if columns == rows => format!("{prefix}mat{columns}"),
        (Op::TypeMatrix, Some(columns), Some(rows)) => format!("{prefix}mat{columns}x{rows}"),
        _ => name.into(),
    })
}

/// The name of a type that is not a struct. One that GLSL lacks has SPIR-V's.
fn plain_name(globals: &Globals, ty: ir::Type) -> String {
    let name = match globals[ty].op {
        Op::TypeSampler => Some("sampler".into()),
        Op::TypeImage => image_name(globals, ty, false),
        Op::TypeSampledImage => image_name(globals, globals.values(ty)[0].as_type(), true),
        Op::TypeAccelerationStructureKHR => Some("accelerationStructureEXT".into()),
        _ => numeric_name(globals, ty),
    };
    name.unwrap_or_else(|| format!("Op{:?}", globals[ty].op))
}

fn image_name(globals: &Globals, image: ir::Type, is_combined: bool) -> Option<String> {
    let (Op::TypeImage, &[dim, depth, arrayed, multisampled, sampled, ..]) =
        (globals[image].op, globals.literals(image))
    else {
        return None;
    };
    let (_, prefix) = scalar_names(globals, globals.values(image)[0].as_type())?;
    let kind = match Dim(dim) {
        Dim::SubpassData => "subpassInput",
        Dim::TileImageDataEXT => "attachmentEXT",
        _ if is_combined => "sampler",
        _ if sampled == 2 => "image",
        _ => "texture",
    };
    let shape = match Dim(dim) {
        Dim::SubpassData | Dim::TileImageDataEXT => String::new(),
        Dim::Rect => "2DRect".into(),
        other => format!("{other:?}"),
    };
    let suffixes = [(multisampled == 1, "MS"), (arrayed == 1, "Array"), (depth == 1 && is_combined, "Shadow")];
    let suffixes: String = suffixes.iter().filter(|suffix| suffix.0).map(|suffix| suffix.1).collect();
    Some(format!("{prefix}{kind}{shape}{suffixes}"))
}

/// A number as source text would give it; the bits in hexadecimal for a float of under 32.
pub(crate) fn number_text(globals: &Globals, ty: ir::Type, bits: u64) -> String {
    match globals.as_scalar(ty) {
        Some(Scalar::Bool) => (bits != 0).to_string(),
        Some(Scalar::F32) => format!("{:?}", f32::from_bits(bits as u32)),
        Some(Scalar::F64) => format!("{:?}", f64::from_bits(bits)),
        Some(Scalar::I64) => bits.cast_signed().to_string(),
        Some(Scalar::I8 | Scalar::I16 | Scalar::I32) => globals.number_words(ty, bits)[0].cast_signed().to_string(),
        Some(Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64) => bits.to_string(),
        Some(Scalar::F16) | None => format!("{bits:#x}"),
    }
}
