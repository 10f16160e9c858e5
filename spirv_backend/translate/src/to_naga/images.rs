//! Samples, loads, stores and queries of textures.

use ir::Value;
use ir::spv::{Dim, ImageOperands as Mask, Kind, Op};
use naga::{
    BinaryOperator as Binary, Expression, ImageClass, ImageDimension, ImageQuery, MathFunction, SampleLevel, Scalar,
    Statement, SwizzleComponent, TypeInner,
};

use super::types::Shape;
use super::usage::halves;
use super::{Body, Expr};
use crate::text::compares_depth;
use crate::{Error, Result};

const OFFSETS: std::ops::RangeInclusive<f64> = -8.0..=7.0;
const FACES: u32 = 6;

#[derive(Clone, Copy)]
struct Texture {
    image: Expr,
    dim: ImageDimension,
    arrayed: bool,
    class: ImageClass,
}

impl Texture {
    /// How many coordinates it takes, without the layer.
    fn coordinates(self) -> u32 {
        match self.dim {
            ImageDimension::D1 => 1,
            ImageDimension::D2 => 2,
            ImageDimension::D3 | ImageDimension::Cube => 3,
        }
    }

    fn texel(self) -> Shape {
        let scalar = match self.class {
            ImageClass::Sampled { kind, .. } => Scalar { kind, width: 4 },
            ImageClass::Storage { format, .. } => format.into(),
            _ => Scalar::F32,
        };
        Shape { scalar, count: 4 }
    }

    fn is_depth(self) -> bool {
        matches!(self.class, ImageClass::Depth { .. })
    }
}

/// The optional operands of an instruction.
#[derive(Default)]
struct Extras {
    bias: Option<Value>,
    level: Option<Value>,
    gradients: Option<[Value; 2]>,
    offset: Option<Value>,
    four_offsets: Option<Value>,
    sample: Option<Value>,
}

impl Body<'_, '_> {
    pub fn image_operation(&mut self, inst: Value) -> Result<Option<Expr>> {
        let value = match self.function[inst].op {
            Op::ImageSampleImplicitLod
            | Op::ImageSampleExplicitLod
            | Op::ImageSampleDrefImplicitLod
            | Op::ImageSampleDrefExplicitLod
            | Op::ImageGather
            | Op::ImageDrefGather => self.sample(inst, false),
            Op::ImageSampleProjImplicitLod
            | Op::ImageSampleProjExplicitLod
            | Op::ImageSampleProjDrefImplicitLod
            | Op::ImageSampleProjDrefExplicitLod => self.sample(inst, true),
            Op::ImageFetch | Op::ImageRead => self.image_read(inst),
            Op::ImageQuerySize | Op::ImageQuerySizeLod | Op::ImageQueryLevels | Op::ImageQuerySamples => {
                self.query(inst)
            }
            Op::ImageQueryLod => self.unit.lacks("textureQueryLod"),
            _ => return Ok(None),
        };
        value.map(Some)
    }

    fn texture(&mut self, value: Value) -> Result<Texture> {
        let ty = self.handle_type_in(self.id, value)?;
        let TypeInner::Image { dim, arrayed, class } = self.unit.out.types[ty].inner else {
            return Err(Error::new("an operation on a texture is given something else"));
        };
        Ok(Texture { image: self.handle(value)?, dim, arrayed, class })
    }

    /// The operands of `inst` after the first `required`.
    fn extras(&self, inst: Value, required: usize) -> Result<Extras> {
        let mut operands = self.function.values(inst).iter().skip(required).copied();
        let mut extras = Extras::default();
        for bit in Kind::ImageOperands.split(self.function.literals(inst).first().copied().unwrap_or(0)) {
            match Mask(bit) {
                Mask::Bias => extras.bias = operands.next(),
                Mask::Lod => extras.level = operands.next(),
                Mask::Grad => extras.gradients = operands.next().zip(operands.next()).map(Into::into),
                Mask::ConstOffset | Mask::Offset => extras.offset = operands.next(),
                Mask::ConstOffsets => extras.four_offsets = operands.next(),
                Mask::Sample => extras.sample = operands.next(),
                Mask::None | Mask::SignExtend | Mask::ZeroExtend | Mask::Nontemporal | Mask::NonPrivateTexel => {}
                Mask::MinLod => return self.unit.lacks("clamp on the level of a sample"),
                other => return self.unit.lacks(format_args!("image operand like {other:?}")),
            }
        }
        Ok(extras)
    }

    /// The coordinates within a layer, the layer, and the whole operand if it has more than the first.
    fn coordinate(&mut self, texture: Texture, operand: Value, scalar: Scalar) -> Result<(Expr, Option<Expr>, Expr)> {
        let (count, wanted) = (self.shape_of(operand)?.count, texture.coordinates());
        if count < wanted + u32::from(texture.arrayed) {
            return Err(Error::new("a texture is given too few coordinates"));
        }
        let mut whole = self.converted(operand, scalar)?;
        if count > wanted {
            whole = self.share(whole);
        }
        Ok((self.truncate(whole, count, wanted), texture.arrayed.then(|| self.part(whole, wanted)), whole))
    }

    fn sample(&mut self, inst: Value, is_projected: bool) -> Result<Expr> {
        let (op, operands) = (self.function[inst].op, self.function.values(inst));
        let is_gather = matches!(op, Op::ImageGather | Op::ImageDrefGather);
        let extras = self.extras(inst, if is_gather || compares_depth(op) { 3 } else { 2 })?;
        let Some([texture, sampler]) = halves(self.function, operands[0]) else {
            return self.unit.lacks("way to choose between textures or samplers");
        };
        if self.unit.out.types[self.handle_type_in(self.id, sampler)?].inner
            != (TypeInner::Sampler { comparison: compares_depth(op) })
        {
            return self.unit.lacks("sampler that samples both with and without a comparison");
        }
        let (texture, sampler) = (self.texture(texture)?, self.handle(sampler)?);
        if texture.texel().is_integer() && !is_gather {
            return self.unit.lacks("way to sample a texture of integers, other than texelFetch and textureGather");
        }
        let (mut coordinate, layer, whole) = self.coordinate(texture, operands[1], Scalar::F32)?;
        let mut depth_ref = compares_depth(op).then(|| self.converted(operands[2], Scalar::F32)).transpose()?;
        if is_projected {
            let divisor = self.part(whole, texture.coordinates());
            let divisors = self.splat(divisor, texture.coordinates());
            coordinate = self.binary(coordinate, Binary::Divide, divisors);
            depth_ref = depth_ref.map(|reference| self.binary(reference, Binary::Divide, divisor));
        }
        let array_index = layer.map(|layer| {
            let nearest = self.math(MathFunction::Round, &[layer]);
            self.convert(nearest, Scalar::F32, Scalar::U32)
        });
        let gather = is_gather.then(|| self.gathered_component(texture, op, operands[2], &extras)).transpose()?;
        let level = if is_gather { SampleLevel::Zero } else { self.level(texture, compares_depth(op), &extras)? };
        let sample = |this: &mut Self, coordinate, offset: Option<Value>| -> Result<Expr> {
            let (image, offset) = (texture.image, this.offset(texture, offset)?);
            let clamp_to_edge = false;
            Ok(this.add(Expression::ImageSample {
                image,
                sampler,
                gather,
                coordinate,
                array_index,
                offset,
                level,
                depth_ref,
                clamp_to_edge,
            }))
        };
        let texel = match extras.four_offsets {
            // Each offset gives the texel that a gather there has last.
            Some(offsets) => {
                let (coordinate, mut texels) = (self.share(coordinate), Vec::new());
                for index in 0..4 {
                    let four = sample(self, coordinate, self.ir.values(offsets).iter().cycle().nth(index).copied())?;
                    texels.push(self.part(four, 3));
                }
                self.compose(texture.texel(), texels)
            }
            None => sample(self, coordinate, extras.offset)?,
        };
        self.texel(inst, texture, texel, texture.is_depth() && !is_gather)
    }

    fn gathered_component(
        &self,
        texture: Texture,
        op: Op,
        operand: Value,
        extras: &Extras,
    ) -> Result<SwizzleComponent> {
        if extras.bias.or(extras.level).is_some()
            || extras.four_offsets.is_some_and(|offsets| !self.ir.is_constant(offsets))
        {
            return self.unit.lacks("gather with a level, or with offsets that are not constant");
        }
        match self.ir.scalar_bits(operand) {
            _ if op == Op::ImageDrefGather => Ok(SwizzleComponent::X),
            Some(component @ 0..4) if component == 0 || !texture.is_depth() => {
                Ok(SwizzleComponent::XYZW[component as usize])
            }
            _ => self.unit.lacks("gather of this component"),
        }
    }

    fn level(&mut self, texture: Texture, is_compared: bool, extras: &Extras) -> Result<SampleLevel> {
        let mut float = |value: Value| self.converted(value, Scalar::F32);
        let level = match *extras {
            Extras { level: Some(level), .. } => SampleLevel::Exact(float(level)?),
            Extras { gradients: Some([x, y]), .. } => SampleLevel::Gradient { x: float(x)?, y: float(y)? },
            Extras { bias: Some(bias), .. } => SampleLevel::Bias(float(bias)?),
            _ => SampleLevel::Auto,
        };
        if matches!(level, SampleLevel::Auto | SampleLevel::Bias(_)) {
            self.need_fragment("sample at an implicit level")?;
            self.unit.needs.derivatives = true;
        }
        let is_zero = |value: Expr| self.all(value, |number| number == 0.0);
        Ok(match level {
            // Such a texture has only one level.
            SampleLevel::Bias(_) if texture.dim == ImageDimension::D1 => SampleLevel::Auto,
            SampleLevel::Gradient { .. } if texture.dim == ImageDimension::D1 => SampleLevel::Zero,
            _ if !texture.is_depth() => level,
            SampleLevel::Exact(level) if is_compared && is_zero(level) => SampleLevel::Zero,
            SampleLevel::Gradient { x, y } if is_compared && is_zero(x) && is_zero(y) => SampleLevel::Zero,
            SampleLevel::Exact(level) if !is_compared && self.all(level, |number| number.fract() == 0.0) => {
                SampleLevel::Exact(self.convert(level, Scalar::F32, Scalar::I32))
            }
            SampleLevel::Bias(bias) if is_zero(bias) => SampleLevel::Auto,
            SampleLevel::Auto => level,
            _ => {
                return self
                    .unit
                    .lacks("way to sample a shadow texture with a bias, gradients, or a level other than 0");
            }
        })
    }

    fn offset(&mut self, texture: Texture, offset: Option<Value>) -> Result<Option<Expr>> {
        let Some(offset) = offset else { return Ok(None) };
        let offset = self.value(offset)?;
        match self.numbers(offset) {
            Some([0.0, 0.0, 0.0, 0.0]) => Ok(None),
            Some(numbers) if texture.dim != ImageDimension::D1 && numbers.iter().all(|it| OFFSETS.contains(it)) => {
                let shape = Shape { scalar: Scalar::I32, count: texture.coordinates() };
                let parts = numbers.iter().take(shape.count as usize);
                let parts = parts.map(|&number| self.bits(shape.times(1), number as i64 as u64)).collect();
                Ok(Some(self.compose(shape, parts)))
            }
            _ => self.unit.lacks("offset for a sample, other than a constant from -8 to 7 in two or three dimensions"),
        }
    }

    /// `texel` as the result of `inst`. A depth is the first of four components.
    fn texel(&mut self, inst: Value, texture: Texture, mut texel: Expr, is_lone_depth: bool) -> Result<Expr> {
        let (given, wanted) = (texture.texel(), self.shape_of(inst)?);
        if !is_lone_depth || wanted.count > 1 {
            if is_lone_depth {
                let [zero, one] = [0, 1].map(|number| self.number(given.times(1), number));
                texel = self.compose(given, vec![texel, zero, zero, one]);
            }
            texel = self.truncate(texel, given.count, wanted.count);
        }
        Ok(self.convert(texel, given.scalar, wanted.scalar))
    }

    fn image_read(&mut self, inst: Value) -> Result<Expr> {
        let (operands, extras) = (self.function.values(inst), self.extras(inst, 2)?);
        let texture = self.texture(operands[0])?;
        let (mut coordinate, array_index, _) = self.coordinate(texture, operands[1], Scalar::I32)?;
        if let Some(offset) = extras.offset {
            let offset = self.converted(offset, Scalar::I32)?;
            coordinate = self.binary(coordinate, Binary::Add, offset);
        }
        let sample = extras.sample.map(|sample| self.converted(sample, Scalar::I32)).transpose()?;
        let level = match extras.level {
            Some(_) if !texture.class.is_mipmapped() => return self.unit.lacks("level for a storage image"),
            Some(level) => Some(self.converted(level, Scalar::I32)?),
            None => texture.class.is_mipmapped().then(|| self.number(Shape::U32.of(Scalar::I32), 0)),
        };
        let texel = self.add(Expression::ImageLoad { image: texture.image, coordinate, array_index, sample, level });
        self.texel(inst, texture, texel, texture.is_depth())
    }

    pub fn image_write(&mut self, inst: Value) -> Result {
        let (operands, extras) = (self.function.values(inst), self.extras(inst, 3)?);
        if extras.level.or(extras.sample).is_some() {
            return self.unit.lacks("level or sample for a storage image");
        }
        let texture = self.texture(operands[0])?;
        let (coordinate, array_index, _) = self.coordinate(texture, operands[1], Scalar::I32)?;
        let (texel, count) = (texture.texel(), self.shape_of(operands[2])?.count);
        let mut value = self.converted(operands[2], texel.scalar)?;
        if count < texel.count {
            let mut components = vec![self.number(texel.times(1), 0); (texel.count - count) as usize];
            components.insert(0, value);
            value = self.compose(texel, components);
        }
        self.push(Statement::ImageStore { image: texture.image, coordinate, array_index, value });
        Ok(())
    }

    fn query(&mut self, inst: Value) -> Result<Expr> {
        let (operands, result) = (self.function.values(inst), self.shape_of(inst)?);
        let texture = self.texture(operands[0])?;
        let query = match self.function[inst].op {
            Op::ImageQueryLevels => ImageQuery::NumLevels,
            Op::ImageQuerySamples => ImageQuery::NumSamples,
            _ => ImageQuery::Size {
                level: operands.get(1).map(|&level| self.converted(level, Scalar::I32)).transpose()?,
            },
        };
        let mut value = self.add(Expression::ImageQuery { image: texture.image, query });
        let declared = self.ir.literals(self.type_of(operands[0]));
        if let (ImageQuery::Size { .. }, &[dim, _, 1, ..]) = (query, declared) {
            let mut layers = self.add(Expression::ImageQuery { image: texture.image, query: ImageQuery::NumLayers });
            if Dim(dim) == Dim::Cube && texture.dim != ImageDimension::Cube {
                let faces = self.uint(FACES);
                layers = self.binary(layers, Binary::Divide, faces);
            }
            value = self.compose(result.of(Scalar::U32), vec![value, layers]);
        }
        Ok(self.convert(value, Scalar::U32, result.scalar))
    }
}
