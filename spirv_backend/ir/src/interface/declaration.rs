//! The name and decorations of one variable or member, as typed values.

use smallvec::{SmallVec, smallvec};
use spv::{BuiltIn, Decoration};

use crate::{Annotation, Flags, Globals, Type, Value, decode_string};

bitflags::bitflags! {
    /// The qualifiers of a variable or member that an application or another stage can notice.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u16 {
        const FLAT = 1;
        const NO_PERSPECTIVE = 1 << 1;
        const CENTROID = 1 << 2;
        const SAMPLE = 1 << 3;
        const PATCH = 1 << 4;
        const PER_PRIMITIVE = 1 << 5;
        const PER_VERTEX = 1 << 6;
        const INVARIANT = 1 << 7;
        const ROW_MAJOR = 1 << 8;
        const READ_ONLY = 1 << 9;
        const WRITE_ONLY = 1 << 10;
        const COHERENT = 1 << 11;
        const VOLATILE = 1 << 12;
        const RESTRICT = 1 << 13;
    }
}

const QUALIFIERS: [(Qualifiers, Decoration, &str); 14] = [
    (Qualifiers::FLAT, Decoration::Flat, "flat"),
    (Qualifiers::NO_PERSPECTIVE, Decoration::NoPerspective, "noperspective"),
    (Qualifiers::CENTROID, Decoration::Centroid, "centroid"),
    (Qualifiers::SAMPLE, Decoration::Sample, "sample"),
    (Qualifiers::PATCH, Decoration::Patch, "patch"),
    (Qualifiers::PER_PRIMITIVE, Decoration::PerPrimitiveEXT, "perprimitive"),
    (Qualifiers::PER_VERTEX, Decoration::PerVertexKHR, "pervertex"),
    (Qualifiers::INVARIANT, Decoration::Invariant, "invariant"),
    (Qualifiers::ROW_MAJOR, Decoration::RowMajor, "row_major"),
    (Qualifiers::READ_ONLY, Decoration::NonWritable, "readonly"),
    (Qualifiers::WRITE_ONLY, Decoration::NonReadable, "writeonly"),
    (Qualifiers::COHERENT, Decoration::Coherent, "coherent"),
    (Qualifiers::VOLATILE, Decoration::Volatile, "volatile"),
    (Qualifiers::RESTRICT, Decoration::Restrict, "restrict"),
];

impl Qualifiers {
    fn of_decoration(decoration: Decoration) -> Self {
        QUALIFIERS.iter().find(|row| row.1 == decoration).map_or(Qualifiers::empty(), |row| row.0)
    }

    /// Those that every member of a struct has.
    pub(super) fn of_all_members(globals: &Globals, structure: Type) -> Self {
        let mut members: SmallVec<[Qualifiers; 32]> = smallvec![Qualifiers::empty(); globals.values(structure).len()];
        for annotation in globals.annotations(structure) {
            if let (Some(member), Some(decoration)) = (annotation.member, annotation.decoration) {
                members[member as usize] |= Qualifiers::of_decoration(decoration);
            }
        }
        members.into_iter().reduce(Qualifiers::intersection).unwrap_or_default()
    }

    /// GLSL's word for each.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        QUALIFIERS.iter().filter(move |row| self.contains(row.0)).map(|row| row.2)
    }

    /// SPIR-V's decoration for each.
    pub fn decorations(self) -> impl Iterator<Item = Decoration> {
        QUALIFIERS.iter().filter(move |row| self.contains(row.0)).map(|row| row.1)
    }
}

/// What is said of a global variable or of a struct's member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// Empty if the module has none.
    pub name: String,
    /// For a variable, what it holds.
    pub ty: Type,
    pub qualifiers: Qualifiers,
    pub is_relaxed_precision: bool,
    pub built_in: Option<BuiltIn>,
    pub location: Option<u32>,
    pub component: Option<u32>,
    /// Of a dual-source blending output.
    pub index: Option<u32>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub input_attachment_index: Option<u32>,
    pub offset: Option<u32>,
    pub matrix_stride: Option<u32>,
}

impl Declaration {
    fn new(ty: Type) -> Self {
        Declaration {
            name: String::new(),
            ty,
            qualifiers: Qualifiers::empty(),
            is_relaxed_precision: false,
            built_in: None,
            location: None,
            component: None,
            index: None,
            set: None,
            binding: None,
            input_attachment_index: None,
            offset: None,
            matrix_stride: None,
        }
    }

    /// `None` for an untyped variable that names no type for its data.
    pub fn of_variable(globals: &Globals, variable: Value) -> Option<Self> {
        let named_type = globals.values(variable).first().filter(|&&operand| globals[operand].op.is_type());
        let ty = globals.pointee(globals[variable].ty).or(named_type.map(|ty| ty.as_type()))?;
        let mut declaration = Declaration::new(ty);
        declaration.is_relaxed_precision = globals[variable].flags.contains(Flags::RELAXED_PRECISION);
        for annotation in globals.annotations(variable) {
            declaration.note(annotation);
        }
        Some(declaration)
    }

    pub fn of_members(globals: &Globals, structure: Type) -> Vec<Self> {
        let mut members: Vec<_> = globals.values(structure).iter().map(|ty| Declaration::new(ty.as_type())).collect();
        for annotation in globals.annotations(structure) {
            if let Some(member) = annotation.member {
                members[member as usize].note(annotation);
            }
        }
        members
    }

    fn note(&mut self, annotation: Annotation<'_>) {
        let words = annotation.arguments.words();
        let word = words.first().copied();
        match annotation.decoration {
            None => self.name = decode_string(words),
            Some(Decoration::RelaxedPrecision) => self.is_relaxed_precision = true,
            Some(Decoration::BuiltIn) => self.built_in = word.map(BuiltIn),
            Some(Decoration::Location) => self.location = word,
            Some(Decoration::Component) => self.component = word,
            Some(Decoration::Index) => self.index = word,
            Some(Decoration::DescriptorSet) => self.set = word,
            Some(Decoration::Binding) => self.binding = word,
            Some(Decoration::InputAttachmentIndex) => self.input_attachment_index = word,
            Some(Decoration::Offset) => self.offset = word,
            Some(Decoration::MatrixStride) => self.matrix_stride = word,
            Some(other) => self.qualifiers |= Qualifiers::of_decoration(other),
        }
    }
}
