//! Sampling, fetching, reading, writing and querying images.

use hir::{ExprId, Image, ImageArguments as Arguments, ImageClass, Qualifier, ScalarType, Stage, TypeKind};
use ir::spv::{Capability, Decoration, ExecutionMode, Glsl, ImageFormat, ImageOperands, Op, StorageClass, Version};
use ir::{Scalar, Type, Value};

use crate::context::{Lowering, Values};
use crate::places::Place;
use crate::types::texel_scalar;

/// The position of the format among the literals of `OpTypeImage`.
const FORMAT: usize = 5;

/// One call, with its arguments evaluated.
struct Access {
    op: Op,
    image: Image,
    qualifiers: Qualifier,
    listed: Arguments,
    /// In GLSL's order, with a stand-in for the output.
    values: Values,
}

impl Access {
    fn get(&self, argument: Arguments) -> Option<Value> {
        self.listed.position(argument).map(|position| self.values[position])
    }

    fn pair(&self, argument: Arguments) -> &[Value] {
        self.listed.position(argument).map_or(&[], |position| &self.values[position..position + 2])
    }
}

/// The optional operands of an instruction. They are added in the order of their bits.
#[derive(Default)]
struct Optional {
    mask: ImageOperands,
    values: Values,
}

impl Optional {
    fn add(&mut self, bit: ImageOperands, values: &[Value]) {
        if !values.is_empty() {
            self.mask |= bit;
            self.values.extend_from_slice(values);
        }
    }
}

impl Lowering<'_> {
    pub(super) fn access_image(&mut self, op: Op, listed: Arguments, ty: Type, arguments: &[ExprId]) -> Value {
        let TypeKind::Image(image) = self.hir.types.kind(self.hir.exprs[arguments[0]].ty) else {
            return self.fail(ty, "an image is expected here");
        };
        let mut place = self.place(arguments[0]);
        if is_query(op) && place.class == Some(StorageClass::TileAttachmentQCOM) {
            return self.fail(ty, "a tile attachment cannot be queried");
        }
        let mut access = Access { op, image, qualifiers: place.qualifiers, listed, values: Values::new() };
        access.values.push(self.load(&mut place));
        let (output_position, mut output) = (listed.position(Arguments::OUTPUT), None);
        for (position, &argument) in arguments.iter().enumerate().skip(1) {
            if output_position == Some(position) {
                output = Some(self.place(argument));
            }
            access.values.push(if output_position == Some(position) { Value::NONE } else { self.value(argument) });
        }
        if texel_scalar(image) == image.sampled {
            return self.emit_access(access, ty, output);
        }
        for value in access.values.iter_mut().filter(|value| **value != Value::NONE) {
            let wide = self.without_halves(self.type_of(*value));
            if wide != self.type_of(*value) {
                *value = self.at_full_precision(|this| this.emit(Op::FConvert, wide, &[*value]));
            }
        }
        let wide = self.without_halves(ty);
        let result = self.emit_access(access, wide, output);
        if wide == ty { result } else { self.emit(Op::FConvert, ty, &[result]) }
    }

    /// The type with 32-bit floats for any 16-bit ones.
    fn without_halves(&mut self, ty: Type) -> Type {
        let is_half = self.module.as_scalar(self.component_type(ty)) == Some(Scalar::F16);
        if is_half { self.reshaped(ty, Scalar::F32) } else { ty }
    }

    fn emit_access(&mut self, mut access: Access, ty: Type, output: Option<Place>) -> Value {
        let op = access.op;
        if matches!(op, Op::ImageFetch | Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD)
            || is_query(op) && op != Op::ImageQueryLod
        {
            access.values[0] = self.without_sampler(access.values[0]);
        }
        if is_query(op) {
            return self.query_image(&access, ty);
        }
        let (mut values, optional) =
            self.at_full_precision(|this| (this.required_operands(&access), this.optional_operands(&access)));
        let op = self.image_opcode(&access, optional.mask);
        values.extend(optional.values);
        let mask = Some(optional.mask.0).filter(|&mask| mask != 0);
        match output {
            None => self.emit_with(op, if op == Op::ImageWrite { Type::NONE } else { ty }, &values, mask.as_slice()),
            Some(output) => self.emit_with_output(op, ty, &access, output, &values, mask.as_slice()),
        }
    }

    fn without_sampler(&mut self, image: Value) -> Value {
        let ty = self.type_of(image);
        match self.module[ty].op {
            Op::TypeSampledImage => self.emit(Op::Image, self.module.values(ty)[0].as_type(), &[image]),
            _ => image,
        }
    }

    fn query_image(&mut self, access: &Access, ty: Type) -> Value {
        self.module.require_capability(Capability::ImageQuery);
        let op = match access.op {
            Op::ImageQuerySizeLod if !access.listed.contains(Arguments::LOD) => Op::ImageQuerySize,
            op => op,
        };
        if op == Op::ImageQueryLod && !self.has_derivatives() {
            return self.filled(ty, 0);
        }
        self.emit(op, ty, &access.values)
    }

    /// Where there are none, GL_NV_compute_shader_derivatives has them be zero.
    pub(super) fn has_derivatives(&self) -> bool {
        let groups = [ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR];
        self.hir.stage == Stage::Fragment || groups.into_iter().any(|mode| self.states_mode(mode))
    }

    fn required_operands(&mut self, access: &Access) -> Values {
        let mut values = Values::from_slice(&access.values[..1]);
        let mut reference = access.get(Arguments::COMPARE);
        if let Some(mut coordinate) = access.get(Arguments::COORDINATE) {
            let last = self.module.component_count(self.type_of(coordinate)) - 1;
            let is_projective = access.listed.contains(Arguments::PROJECTIVE);
            if access.image.shadow && reference.is_none() {
                reference = Some(self.extract(coordinate, if is_projective { 2 } else { last }));
            }
            // The divisor must follow the coordinates that are used.
            coordinate = match access.image.dim {
                hir::Dim::D1 if is_projective && last > 1 => self.shuffle(coordinate, &[0, last]),
                hir::Dim::D2 | hir::Dim::Rect if is_projective && last > 2 => self.shuffle(coordinate, &[0, 1, last]),
                _ => coordinate,
            };
            values.push(coordinate);
        } else if access.image.class == ImageClass::Subpass {
            let ty = self.module.type_numeric(Scalar::I32, 2);
            values.push(self.filled(ty, 0));
        }
        values.extend(reference);
        if matches!(access.op, Op::ImageGather | Op::ImageGatherQCOM) && !access.image.shadow {
            values.push(access.get(Arguments::COMPONENT).unwrap_or_else(|| self.module.const_i32(0)));
        }
        values.extend_from_slice(access.pair(Arguments::GRANULARITY));
        values.extend_from_slice(&access.values[access.listed.count()..]);
        values
    }

    fn optional_operands(&mut self, access: &Access) -> Optional {
        let mut optional = Optional::default();
        let [mut bias, mut lod, mut min_lod] =
            [Arguments::BIAS, Arguments::LOD, Arguments::MIN_LOD].map(|it| access.get(it));
        let samples = matches!(access.op, Op::ImageSampleImplicitLod | Op::ImageSampleFootprintNV);
        let mut gradients = Values::from_slice(access.pair(Arguments::GRADIENTS));
        // Without derivatives the implicit level is 0.
        let needs_level = samples && lod.is_none() && gradients.is_empty() && !self.has_derivatives();
        if needs_level && access.image.dim == hir::Dim::Rect {
            // A rectangle cannot be asked for a level.
            let ty = self.module.type_numeric(Scalar::F32, 2);
            gradients.extend([self.filled(ty, 0); 2]);
        } else if needs_level {
            let level = bias.take().unwrap_or_else(|| self.module.const_f32(0.0));
            let least = min_lod.take();
            lod = Some(least.map_or(level, |least| self.glsl_inst(Glsl::FMax, self.type_of(level), &[level, least])));
        }
        optional.add(ImageOperands::Bias, bias.as_slice());
        optional.add(ImageOperands::Lod, lod.as_slice());
        optional.add(ImageOperands::Grad, &gradients);
        let [offset, offsets] = [Arguments::OFFSET, Arguments::OFFSETS].map(|it| access.get(it));
        let is_constant = offset.or(offsets).is_some_and(|value| self.is_any_constant(value));
        optional.add(if is_constant { ImageOperands::ConstOffset } else { ImageOperands::Offset }, offset.as_slice());
        optional.add(ImageOperands::ConstOffsets, offsets.filter(|_| is_constant).as_slice());
        optional.add(ImageOperands::Sample, access.get(Arguments::SAMPLE).as_slice());
        optional.add(ImageOperands::MinLod, min_lod.as_slice());
        if !matches!(access.op, Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD | Op::ColorAttachmentReadEXT) {
            self.add_texel_operands(access, &mut optional);
        }
        optional.add(ImageOperands::Offsets, offsets.filter(|_| !is_constant).as_slice());
        optional
    }

    /// How the texel is kept in step with other invocations, and how it is widened.
    fn add_texel_operands(&mut self, access: &Access, optional: &mut Optional) {
        if self.hir.has_memory_model() {
            let is_storage = access.image.class == ImageClass::Storage;
            let scope = if is_storage { self.coherence_scope(access.qualifiers) } else { None };
            let publication = if access.op == Op::ImageWrite {
                ImageOperands::MakeTexelAvailable
            } else {
                ImageOperands::MakeTexelVisible
            };
            optional.add(publication, scope.as_slice());
            if scope.is_some() || access.qualifiers.contains(Qualifier::NON_PRIVATE) {
                optional.mask |= ImageOperands::NonPrivateTexel;
            }
            if access.qualifiers.contains(Qualifier::VOLATILE) {
                optional.mask |= ImageOperands::VolatileTexel;
            }
        }
        if self.module.version >= Version::V1_6 && access.qualifiers.contains(Qualifier::NON_TEMPORAL) {
            optional.mask |= ImageOperands::Nontemporal;
        }
        match access.image.sampled {
            _ if self.module.version < Version::V1_4 => {}
            ScalarType::I32 => optional.mask |= ImageOperands::SignExtend,
            ScalarType::U32 => optional.mask |= ImageOperands::ZeroExtend,
            _ => {}
        }
    }

    /// Also requires what the instruction and its operands need.
    fn image_opcode(&mut self, access: &Access, mask: ImageOperands) -> Op {
        let (is_sparse, has) = (access.listed.contains(Arguments::OUTPUT), |bits: ImageOperands| mask.0 & bits.0 != 0);
        let op = match access.op {
            Op::ImageSampleImplicitLod => {
                // The eight opcodes count through: explicit level, depth comparison, projection.
                let first = if is_sparse { Op::ImageSparseSampleImplicitLod } else { access.op };
                let bits = [
                    has(ImageOperands::Lod | ImageOperands::Grad),
                    access.image.shadow,
                    access.listed.contains(Arguments::PROJECTIVE),
                ];
                Op(first.0 + u16::from(bits[0]) + 2 * u16::from(bits[1]) + 4 * u16::from(bits[2]))
            }
            Op::ImageGather if access.image.shadow => {
                if is_sparse {
                    Op::ImageSparseDrefGather
                } else {
                    Op::ImageDrefGather
                }
            }
            Op::ImageGather if is_sparse => Op::ImageSparseGather,
            Op::ImageFetch if is_sparse => Op::ImageSparseFetch,
            Op::ImageRead if is_sparse => Op::ImageSparseRead,
            op => op,
        };
        let lacks_format = access.image.class == ImageClass::Storage
            && self.module.literals(self.type_of(access.values[0])).get(FORMAT) == Some(&ImageFormat::Unknown.0);
        let is_linear = op == Op::ImageGatherQCOM
            && access.values.last().and_then(|&mode| self.module.scalar_bits(mode)) == Some(0);
        let needs = [
            (has(ImageOperands::Offset | ImageOperands::ConstOffsets), Capability::ImageGatherExtended),
            (has(ImageOperands::MinLod), Capability::MinLod),
            (
                has(ImageOperands::Lod | ImageOperands::Bias) && access.op == Op::ImageGather,
                Capability::ImageGatherBiasLodAMD,
            ),
            (has(ImageOperands::Lod) && access.image.class == ImageClass::Storage, Capability::ImageReadWriteLodAMD),
            (lacks_format && op == Op::ImageWrite, Capability::StorageImageWriteWithoutFormat),
            (lacks_format && op != Op::ImageWrite, Capability::StorageImageReadWithoutFormat),
            (is_linear, Capability::ImageGatherLinearQCOM),
            (!is_linear && op == Op::ImageGatherQCOM, Capability::ImageGatherExtendedModesQCOM),
        ];
        needs.into_iter().filter(|row| row.0).for_each(|row| self.module.require_capability(row.1));
        if op > Op::ImageWrite {
            self.module.require(op);
        }
        op
    }

    /// A sparse access or a footprint, whose result holds the function's value and then what goes to `output`.
    fn emit_with_output(
        &mut self,
        op: Op,
        ty: Type,
        access: &Access,
        mut output: Place,
        values: &[Value],
        literals: &[u32],
    ) -> Value {
        let is_footprint = op == Op::ImageSampleFootprintNV;
        let is_scalar = access.image.shadow && access.op != Op::ImageGather;
        let texel = if is_footprint {
            output.ty
        } else {
            hir::Type::vector(texel_scalar(access.image), if is_scalar { 1 } else { 4 })
        };
        let texel_type = self.ty(texel);
        let mut members = vec![ty];
        match is_footprint {
            true => members.extend(self.module.values(texel_type).iter().map(|member| member.as_type())),
            false => members.push(texel_type),
        }
        let tuple = self.tuple(&members);
        let parts = self.emit_with(op, tuple, values, literals);
        let value = if is_footprint {
            self.build(texel_type, |this, member, _| this.extract(parts, member + 1))
        } else {
            self.extract(parts, 1)
        };
        self.assign_output(&mut output, value, texel);
        self.extract(parts, 0)
    }

    /// The textures and samplers of GL_QCOM_image_processing's functions are decorated with their part in them.
    pub(super) fn mark_processed_images(&mut self, op: Op, values: &[Value]) {
        let (positions, for_texture, for_sampler): (&[usize], _, _) = match op {
            Op::ImageSampleWeightedQCOM => (&[2], Decoration::WeightTextureQCOM, None),
            Op::ImageBlockMatchWindowSADQCOM | Op::ImageBlockMatchWindowSSDQCOM => {
                (&[0, 2], Decoration::BlockMatchTextureQCOM, Some(Decoration::BlockMatchSamplerQCOM))
            }
            Op::ImageBlockMatchSADQCOM
            | Op::ImageBlockMatchSSDQCOM
            | Op::ImageBlockMatchGatherSADQCOM
            | Op::ImageBlockMatchGatherSSDQCOM => (&[0, 2], Decoration::BlockMatchTextureQCOM, None),
            _ => return,
        };
        self.module.require_extension("SPV_QCOM_image_processing");
        for &position in positions {
            let handle = values[position];
            let (texture, sampler) = match self.body[handle].op {
                Op::SampledImage => (self.body.values(handle)[0], self.body.values(handle)[1]),
                _ => (handle, handle),
            };
            self.decorate_source(texture, for_texture);
            for_sampler.into_iter().for_each(|decoration| self.decorate_source(sampler, decoration));
        }
    }

    /// Decorates the pointer that a handle was loaded through.
    fn decorate_source(&mut self, handle: Value, decoration: Decoration) {
        if self.body[handle].op != Op::Load {
            return;
        }
        let pointer = self.body.values(handle)[0];
        let arena: &mut ir::Arena = if pointer.is_global() { &mut self.module } else { &mut self.body };
        if !arena.has_decoration(pointer, decoration) {
            arena.decorate(pointer, decoration, &[]);
        }
    }
}

fn is_query(op: Op) -> bool {
    (Op::ImageQuerySizeLod..=Op::ImageQuerySamples).contains(&op)
}
