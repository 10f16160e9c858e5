//! What both dialects need to know of an image instruction.

use ir::interface::{Dim, Image, Numeric, ScalarType};
use ir::spv::{ImageOperands, Op};
use ir::{Type, Value};

use super::operations::{ANY, POSTFIX, Precedence};
use super::places::Place;
use super::templates::integer_like;
use super::types::vector;
use super::{COMPONENTS, Printer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Sample,
    Gather,
    Fetch,
    Read,
    Write,
    Size,
    Levels,
    Samples,
    Lod,
}

/// The kind, whether it compares with a reference, and whether it divides by the last coordinate.
fn row(op: Op) -> Option<(Kind, bool, bool)> {
    Some(match op {
        Op::ImageSampleImplicitLod | Op::ImageSampleExplicitLod => (Kind::Sample, false, false),
        Op::ImageSampleDrefImplicitLod | Op::ImageSampleDrefExplicitLod => (Kind::Sample, true, false),
        Op::ImageSampleProjImplicitLod | Op::ImageSampleProjExplicitLod => (Kind::Sample, false, true),
        Op::ImageSampleProjDrefImplicitLod | Op::ImageSampleProjDrefExplicitLod => (Kind::Sample, true, true),
        Op::ImageGather => (Kind::Gather, false, false),
        Op::ImageDrefGather => (Kind::Gather, true, false),
        Op::ImageFetch => (Kind::Fetch, false, false),
        Op::ImageRead => (Kind::Read, false, false),
        Op::ImageWrite => (Kind::Write, false, false),
        Op::ImageQuerySize | Op::ImageQuerySizeLod => (Kind::Size, false, false),
        Op::ImageQueryLevels => (Kind::Levels, false, false),
        Op::ImageQuerySamples => (Kind::Samples, false, false),
        Op::ImageQueryLod => (Kind::Lod, false, false),
        _ => return None,
    })
}

pub(super) fn is_image_operation(op: Op) -> bool {
    row(op).is_some()
}

pub(crate) fn compares_depth(op: Op) -> bool {
    row(op).is_some_and(|row| row.1)
}

pub(super) fn repeats_operands(op: Op, literals: &[u32]) -> bool {
    let has_offsets = literals.first().is_some_and(|mask| mask & ImageOperands::ConstOffsets.0 != 0);
    has_offsets || row(op).is_some_and(|(kind, _, is_projective)| is_projective || kind == Kind::Lod)
}

/// An image instruction's operands, by what they are for.
pub(super) struct Access {
    pub kind: Kind,
    pub is_projective: bool,
    pub image: Value,
    pub image_type: Type,
    pub form: Image,
    /// For a query that has none, the image.
    pub coordinate: Value,
    pub reference: Option<Value>,
    /// The component to gather, or the texel to write.
    pub extra: Option<Value>,
    pub bias: Option<Value>,
    pub level: Option<Value>,
    pub gradients: Option<[Value; 2]>,
    pub offset: Option<Value>,
    pub offsets: Option<Value>,
    pub sample: Option<Value>,
    pub least_level: Option<Value>,
}

/// The coordinates within one layer.
pub(super) fn axes(form: Image) -> u32 {
    match form.dim {
        Dim::D1 | Dim::Buffer => 1,
        Dim::D2 | Dim::Rect => 2,
        Dim::D3 | Dim::Cube => 3,
    }
}

pub(super) fn coordinate_count(form: Image) -> u32 {
    axes(form) + u32::from(form.arrayed)
}

/// A cube's faces count as layers.
pub(super) fn texel_coordinate_count(form: Image) -> u32 {
    coordinate_count(form).min(3)
}

pub(super) fn size_count(form: Image) -> u32 {
    coordinate_count(form) - u32::from(form.dim == Dim::Cube)
}

impl Printer<'_> {
    fn access(&mut self, inst: Value) -> Option<Access> {
        let (op, mask) = (self.function[inst].op, self.function.literals(inst).first().copied().unwrap_or(0));
        let (kind, compares, is_projective) = row(op)?;
        let mut operands = self.function.values(inst).iter().copied();
        let mut next_if = |is_there: bool| if is_there { operands.next() } else { None };
        let image = next_if(true)?;
        let image_type = self.type_of(image);
        let coordinate = next_if(!matches!(kind, Kind::Size | Kind::Levels | Kind::Samples)).unwrap_or(image);
        let has = |bit: ImageOperands| mask & bit.0 != 0;
        if has(ImageOperands::Offsets) {
            return None;
        }
        Some(Access {
            kind,
            is_projective,
            image,
            image_type,
            form: self.module.image(image_type)?,
            coordinate,
            reference: next_if(compares),
            extra: next_if(matches!(op, Op::ImageGather | Op::ImageWrite)),
            bias: next_if(has(ImageOperands::Bias)),
            level: next_if(has(ImageOperands::Lod) || op == Op::ImageQuerySizeLod),
            gradients: next_if(has(ImageOperands::Grad)).zip(next_if(has(ImageOperands::Grad))).map(Into::into),
            offset: next_if(has(ImageOperands::ConstOffset) || has(ImageOperands::Offset)),
            offsets: next_if(has(ImageOperands::ConstOffsets)),
            sample: next_if(has(ImageOperands::Sample)),
            least_level: next_if(has(ImageOperands::MinLod)),
        })
    }

    pub(super) fn image_operation(&mut self, inst: Value) {
        let Some(access) = self.access(inst) else { return self.lacks_instruction(inst, self.function[inst].op) };
        if access.kind != Kind::Sample
            && (access.bias.is_some() || (access.kind == Kind::Gather && access.level.is_some()))
        {
            self.lacks("level or bias for gathering");
        }
        if matches!(access.kind, Kind::Read | Kind::Write) && access.level.is_some() {
            self.lacks("levels in storage images");
        }
        let given = match access.kind {
            Kind::Size => vector(self.dialect.choose(ScalarType::I32, ScalarType::U32), size_count(access.form)),
            Kind::Levels | Kind::Samples => vector(self.dialect.choose(ScalarType::I32, ScalarType::U32), 1),
            Kind::Lod => vector(ScalarType::F32, 2),
            Kind::Sample if access.reference.is_some() => vector(ScalarType::F32, 1),
            _ => vector(access.form.sampled, 4),
        };
        let wanted = if access.kind == Kind::Write { given } else { self.shape(self.type_of(inst)) };
        if wanted.scalar != given.scalar {
            self.numeric(wanted);
        }
        let is_open = self.open(wanted.scalar != given.scalar);
        if self.dialect.is_hlsl() {
            self.hlsl_image_access(&access);
        } else {
            self.glsl_image_access(&access);
        }
        self.swizzle(given.rows, 0, wanted.rows);
        self.close(is_open);
    }

    /// Selects `count` components from `first` of the `size` that were just written.
    fn swizzle(&mut self, size: u32, first: u32, count: u32) {
        if count < size {
            self.push(".");
            self.out.extend(COMPONENTS.iter().skip(first as usize).take(count as usize));
        }
    }

    pub(super) fn components(&mut self, value: Value, first: u32, count: u32, least: Precedence) {
        let size = self.shape(self.type_of(value)).rows;
        self.value(value, if count < size { POSTFIX } else { least });
        self.swizzle(size, first, count);
    }

    /// `value` as a `wanted`, without the components that are too many and with zeros for those that it lacks.
    pub(super) fn fitted(&mut self, value: Value, wanted: Numeric) {
        let shape = self.shape(self.type_of(value));
        if shape.rows == wanted.rows
            && integer_like(shape.scalar, true) == wanted.scalar
            && self.sign_of(self.type_of(value)).is_some()
        {
            return self.integer(value, true, ANY);
        }
        let converts = shape.scalar != wanted.scalar || shape.rows < wanted.rows;
        if converts {
            self.numeric(wanted);
        }
        let is_open = self.open(converts);
        self.components(value, 0, wanted.rows, ANY);
        for _ in shape.rows..wanted.rows {
            self.push(", 0");
        }
        self.close(is_open);
    }

    /// `, value` as `count` signed integers.
    pub(super) fn integer_argument(&mut self, value: Value, count: u32) {
        self.push(", ");
        self.fitted(value, vector(ScalarType::I32, count));
    }

    pub(super) fn float_argument(&mut self, value: Value, count: u32) {
        self.push(", ");
        self.fitted(value, vector(ScalarType::F32, count));
    }

    pub(super) fn is_zero(&self, value: Value) -> bool {
        self.module.scalar_bits(value) == Some(0)
    }

    /// The texel that an atomic operation is for.
    pub(super) fn texel(&mut self, image: &Place, operands: &[Value]) {
        let Some(form) = self.module.image(image.ty) else { return self.lacks("atomic operations on such an image") };
        self.need(super::features::Feature::ImageAtomics);
        self.write_place(image);
        self.push(self.dialect.choose(", ", "["));
        self.fitted(operands[1], vector(ScalarType::I32, texel_coordinate_count(form)));
        if form.multisampled {
            self.integer_argument(operands[2], 1);
        }
        self.push(self.dialect.choose("", "]"));
    }
}
