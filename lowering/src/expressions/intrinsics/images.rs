//! Sampling, fetching, reading, writing and querying images.

use hir::{ExprId, Image, ImageArguments as Arguments, ImageClass, Qualifier, ScalarType, TypeKind};
use ir::spv::{Capability, Decoration, Glsl, ImageFormat, ImageOperands, Op, StorageClass, since};
use ir::{Scalar, Type, Value};

use crate::access::memory;
use crate::access::place::Place;
use crate::declarations::Declarations;
use crate::emitter::Emitter;
use crate::expressions::Expressions;
use crate::handles::Values;
use crate::operations::{bits, composites, scopes};
use crate::shader::texel_scalar;
use crate::{shader, shapes};

/// The position of the format among the literals of `OpTypeImage`.
const FORMAT: usize = 5;

/// The component of a projective coordinate that holds the depth reference.
const PROJECTIVE_REFERENCE: u32 = 2;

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

impl Expressions<'_, '_> {
    pub fn access_image(&mut self, op: Op, listed: Arguments, ty: Type, arguments: &[ExprId]) -> Value {
        let TypeKind::Image(image) = self.hir.types.kind(self.hir.exprs[arguments[0]].ty) else {
            return self.decls.out.fail(ty, "an image is expected here");
        };
        let mut place = self.place(arguments[0]);
        if op.is_image_query() && place.class == Some(StorageClass::TileAttachmentQCOM) {
            return self.decls.out.fail(ty, "a tile attachment cannot be queried");
        }
        let mut access = Access { op, image, qualifiers: place.qualifiers, listed, values: Values::new() };
        access.values.push(memory::load(self.decls, &mut place));
        let (output_position, mut output) = (listed.position(Arguments::OUTPUT), None);
        for (position, &argument) in arguments.iter().enumerate().skip(1) {
            if output_position == Some(position) {
                output = Some(self.place(argument));
                access.values.push(Value::NONE);
            } else {
                access.values.push(self.value(argument));
            }
        }
        if texel_scalar(image) == image.sampled {
            return emit_access(self.decls, access, ty, output);
        }
        for value in access.values.iter_mut().filter(|value| **value != Value::NONE) {
            let own = self.decls.out.type_of(*value);
            let wide = without_halves(&mut self.decls.out.module, own);
            if wide != own {
                let precision = self.decls.out.suspend_precision();
                *value = self.decls.out.emit(Op::FConvert, wide, &[*value]);
                self.decls.out.node.precision = precision;
            }
        }
        let wide = without_halves(&mut self.decls.out.module, ty);
        let result = emit_access(self.decls, access, wide, output);
        if wide == ty { result } else { self.decls.out.emit(Op::FConvert, ty, &[result]) }
    }
}

/// The type with 32-bit floats for any 16-bit ones.
fn without_halves(module: &mut ir::Module, ty: Type) -> Type {
    let is_half = module.as_scalar(shapes::component_type(module, ty)) == Some(Scalar::F16);
    if is_half { shapes::reshaped(module, ty, Scalar::F32) } else { ty }
}

fn emit_access(decls: &mut Declarations, mut access: Access, ty: Type, output: Option<Place>) -> Value {
    let op = access.op;
    if matches!(op, Op::ImageFetch | Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD)
        || op.is_image_query() && op != Op::ImageQueryLod
    {
        access.values[0] = without_sampler(&mut decls.out, access.values[0]);
    }
    if op.is_image_query() {
        return query_image(&mut decls.out, &access, ty);
    }
    let precision = decls.out.suspend_precision();
    let mut values = required_operands(&mut decls.out, &access);
    let optional = optional_operands(&mut decls.out, &access);
    decls.out.node.precision = precision;
    let op = image_opcode(&mut decls.out, &access, optional.mask);
    values.extend(optional.values);
    let mask = Some(optional.mask.0).filter(|&mask| mask != 0);
    match output {
        None => decls.out.emit_with(op, if op == Op::ImageWrite { Type::NONE } else { ty }, &values, mask.as_slice()),
        Some(output) => emit_with_output(decls, op, ty, &access, output, &values, mask.as_slice()),
    }
}

fn without_sampler(out: &mut Emitter, image: Value) -> Value {
    let ty = out.type_of(image);
    match out.module[ty].op {
        Op::TypeSampledImage => out.emit(Op::Image, out.module.values(ty)[0].as_type(), &[image]),
        _ => image,
    }
}

fn query_image(out: &mut Emitter, access: &Access, ty: Type) -> Value {
    out.module.require_capability(Capability::ImageQuery);
    let op = match access.op {
        Op::ImageQuerySizeLod if !access.listed.contains(Arguments::LOD) => Op::ImageQuerySize,
        op => op,
    };
    if op == Op::ImageQueryLod && !shader::has_derivatives(out.hir) {
        return composites::filled(out, ty, 0);
    }
    out.emit(op, ty, &access.values)
}

fn required_operands(out: &mut Emitter, access: &Access) -> Values {
    let mut values = Values::from_slice(&access.values[..1]);
    let mut reference = access.get(Arguments::COMPARE);
    if let Some(mut coordinate) = access.get(Arguments::COORDINATE) {
        let last = out.module.component_count(out.type_of(coordinate)) - 1;
        let is_projective = access.listed.contains(Arguments::PROJECTIVE);
        if access.image.shadow && reference.is_none() {
            reference =
                Some(composites::extract(out, coordinate, if is_projective { PROJECTIVE_REFERENCE } else { last }));
        }
        // The divisor must follow the coordinates that are used.
        coordinate = match access.image.dim {
            hir::Dim::D1 if is_projective && last > 1 => composites::shuffle(out, coordinate, &[0, last]),
            hir::Dim::D2 | hir::Dim::Rect if is_projective && last > 2 => {
                composites::shuffle(out, coordinate, &[0, 1, last])
            }
            _ => coordinate,
        };
        values.push(coordinate);
    } else if access.image.class == ImageClass::Subpass {
        let ty = out.module.type_numeric(Scalar::I32, 2);
        values.push(composites::filled(out, ty, 0));
    }
    values.extend(reference);
    if matches!(access.op, Op::ImageGather | Op::ImageGatherQCOM) && !access.image.shadow {
        values.push(access.get(Arguments::COMPONENT).unwrap_or_else(|| out.module.const_i32(0)));
    }
    values.extend_from_slice(access.pair(Arguments::GRANULARITY));
    values.extend_from_slice(&access.values[access.listed.count()..]);
    values
}

fn optional_operands(out: &mut Emitter, access: &Access) -> Optional {
    let mut optional = Optional::default();
    let [mut bias, mut lod, mut min_lod] =
        [Arguments::BIAS, Arguments::LOD, Arguments::MIN_LOD].map(|it| access.get(it));
    let samples = matches!(access.op, Op::ImageSampleImplicitLod | Op::ImageSampleFootprintNV);
    let mut gradients = Values::from_slice(access.pair(Arguments::GRADIENTS));
    // Without derivatives the implicit level is 0.
    let needs_level = samples && lod.is_none() && gradients.is_empty() && !shader::has_derivatives(out.hir);
    if needs_level && access.image.dim == hir::Dim::Rect {
        // A rectangle cannot be asked for a level.
        let ty = out.module.type_numeric(Scalar::F32, 2);
        gradients.extend([composites::filled(out, ty, 0); 2]);
    } else if needs_level {
        let level = bias.take().unwrap_or_else(|| out.module.const_f32(0.0));
        let least = min_lod.take();
        lod = Some(least.map_or(level, |least| bits::glsl_inst(out, Glsl::FMax, out.type_of(level), &[level, least])));
    }
    optional.add(ImageOperands::Bias, bias.as_slice());
    optional.add(ImageOperands::Lod, lod.as_slice());
    optional.add(ImageOperands::Grad, &gradients);
    let [offset, offsets] = [Arguments::OFFSET, Arguments::OFFSETS].map(|it| access.get(it));
    let is_constant = offset.or(offsets).is_some_and(|value| shapes::is_any_constant(&out.module, value));
    optional.add(if is_constant { ImageOperands::ConstOffset } else { ImageOperands::Offset }, offset.as_slice());
    if is_constant {
        optional.add(ImageOperands::ConstOffsets, offsets.as_slice());
    }
    optional.add(ImageOperands::Sample, access.get(Arguments::SAMPLE).as_slice());
    optional.add(ImageOperands::MinLod, min_lod.as_slice());
    if !matches!(access.op, Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD | Op::ColorAttachmentReadEXT) {
        add_texel_operands(out, access, &mut optional);
    }
    if !is_constant {
        optional.add(ImageOperands::Offsets, offsets.as_slice());
    }
    optional
}

/// How the texel is kept in step with other invocations, and how it is widened.
fn add_texel_operands(out: &mut Emitter, access: &Access, optional: &mut Optional) {
    if out.hir.has_memory_model() {
        let is_storage = access.image.class == ImageClass::Storage;
        let scope = if is_storage { scopes::coherence_scope(out, access.qualifiers) } else { None };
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
    if out.module.version >= since::NONTEMPORAL_TEXELS && access.qualifiers.contains(Qualifier::NON_TEMPORAL) {
        optional.mask |= ImageOperands::Nontemporal;
    }
    match access.image.sampled {
        _ if out.module.version < since::TEXEL_EXTENSION => {}
        ScalarType::I32 => optional.mask |= ImageOperands::SignExtend,
        ScalarType::U32 => optional.mask |= ImageOperands::ZeroExtend,
        _ => {}
    }
}

/// Also requires what the instruction and its operands need.
fn image_opcode(out: &mut Emitter, access: &Access, mask: ImageOperands) -> Op {
    let is_sparse = access.listed.contains(Arguments::OUTPUT);
    let has = |bits: ImageOperands| mask.0 & bits.0 != 0;
    let op = match access.op {
        Op::ImageSampleImplicitLod => {
            let is_projective = access.listed.contains(Arguments::PROJECTIVE);
            let [implicit, explicit] = sampling_opcodes(is_sparse, is_projective, access.image.shadow);
            if has(ImageOperands::Lod | ImageOperands::Grad) { explicit } else { implicit }
        }
        Op::ImageGather if access.image.shadow && is_sparse => Op::ImageSparseDrefGather,
        Op::ImageGather if access.image.shadow => Op::ImageDrefGather,
        Op::ImageGather if is_sparse => Op::ImageSparseGather,
        Op::ImageFetch if is_sparse => Op::ImageSparseFetch,
        Op::ImageRead if is_sparse => Op::ImageSparseRead,
        op => op,
    };
    let lacks_format = access.image.class == ImageClass::Storage
        && out.module.literals(out.type_of(access.values[0])).get(FORMAT) == Some(&ImageFormat::Unknown.0);
    let is_linear =
        op == Op::ImageGatherQCOM && access.values.last().and_then(|&mode| out.module.scalar_bits(mode)) == Some(0);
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
    for (is_needed, capability) in needs {
        if is_needed {
            out.module.require_capability(capability);
        }
    }
    // The plain accesses need only what every shader has.
    if !op.takes_coordinate() {
        out.module.require(op);
    }
    op
}

/// A sparse access or a footprint, whose result holds the function's value and then what goes to `output`.
fn emit_with_output(
    decls: &mut Declarations,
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
    let texel_type = decls.ty(texel);
    let mut members = vec![ty];
    if is_footprint {
        members.extend(decls.out.module.values(texel_type).iter().map(|member| member.as_type()));
    } else {
        members.push(texel_type);
    }
    let tuple = shapes::tuple(&mut decls.out.module, &members);
    let parts = decls.out.emit_with(op, tuple, values, literals);
    let value = if is_footprint {
        composites::build(&mut decls.out, texel_type, |out, member, _| composites::extract(out, parts, member + 1))
    } else {
        composites::extract(&mut decls.out, parts, 1)
    };
    memory::assign_output(decls, &mut output, value, texel);
    composites::extract(&mut decls.out, parts, 0)
}

/// The textures and samplers of GL_QCOM_image_processing's functions are decorated with their part in them.
pub fn mark_processed_images(out: &mut Emitter, op: Op, values: &[Value]) {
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
    out.module.require_extension("SPV_QCOM_image_processing");
    for &position in positions {
        let handle = values[position];
        let (texture, sampler) = match out.body[handle].op {
            Op::SampledImage => (out.body.values(handle)[0], out.body.values(handle)[1]),
            _ => (handle, handle),
        };
        decorate_source(out, texture, for_texture);
        if let Some(decoration) = for_sampler {
            decorate_source(out, sampler, decoration);
        }
    }
}

/// Decorates the pointer that a handle was loaded through.
fn decorate_source(out: &mut Emitter, handle: Value, decoration: Decoration) {
    if out.body[handle].op != Op::Load {
        return;
    }
    let pointer = out.body.values(handle)[0];
    let arena: &mut ir::Arena = if pointer.is_global() { &mut out.module } else { &mut out.body };
    if !arena.has_decoration(pointer, decoration) {
        arena.decorate(pointer, decoration, &[]);
    }
}

/// The instructions that sample with an implicit level of detail, and with an explicit one.
fn sampling_opcodes(is_sparse: bool, is_projective: bool, compares_depth: bool) -> [Op; 2] {
    match (is_sparse, is_projective, compares_depth) {
        (false, false, false) => [Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod],
        (false, false, true) => [Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod],
        (false, true, false) => [Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod],
        (false, true, true) => [Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod],
        (true, false, false) => [Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleExplicitLod],
        (true, false, true) => [Op::ImageSparseSampleDrefImplicitLod, Op::ImageSparseSampleDrefExplicitLod],
        (true, true, false) => [Op::ImageSparseSampleProjImplicitLod, Op::ImageSparseSampleProjExplicitLod],
        (true, true, true) => [Op::ImageSparseSampleProjDrefImplicitLod, Op::ImageSparseSampleProjDrefExplicitLod],
    }
}
