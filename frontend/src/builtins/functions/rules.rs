//! What a call must satisfy beyond its arguments' types.

use std::ops::RangeInclusive;

use hir::{
    Dim, ExprId, ExprKind, Image, ImageArguments, ImageClass, Intrinsic, Qualifier, ScalarType, Stage, Stages, Storage,
    Type, TypeKind,
};
use spv::{AmdBallot, ExecutionMode, GroupOperation, Kind, Op};

use super::call::Call;
use crate::builtins::availability::{ALWAYS, Availability, NEVER, needs, since};
use crate::checker::{Checker, Stated, Traits};
use crate::extensions::Extension::*;
use crate::layout_names::Setting;
use crate::limits::Limit;

static SHADER_5: Availability = since(400, 0).or(&[ARB_gpu_shader5, NV_gpu_shader5]);
static DYNAMIC_GATHER_OFFSET: Availability = since(0, 320).or(&[EXT_gpu_shader5, OES_gpu_shader5]);
static GATHER_BIAS: Availability = needs(&[AMD_texture_gather_bias_lod]).from(450, NEVER).only(Stages::FRAGMENT);
static SPARSE: Availability = needs(&[ARB_sparse_texture2]);
static IMPLICIT_LEVEL: Availability = ALWAYS.only(Stages::FRAGMENT.union(Stages::WORKGROUP));
static SHADOW_LEVEL: Availability = needs(&[EXT_texture_shadow_lod]);
static SHADOW_ARRAY_OFFSET: Availability = since(430, NEVER);
static SAMPLERLESS: Availability = needs(&[EXT_samplerless_texture_functions]);
static EXTENDED_SUBGROUP_TYPES: [(Traits, Availability); 4] = [
    (Traits::INT8, needs(&[EXT_shader_subgroup_extended_types_int8])),
    (Traits::INT16, needs(&[EXT_shader_subgroup_extended_types_int16])),
    (Traits::INT64, needs(&[EXT_shader_subgroup_extended_types_int64])),
    (Traits::FLOAT16, needs(&[EXT_shader_subgroup_extended_types_float16])),
];

fn adjusts_implicit_level(arguments: ImageArguments) -> bool {
    arguments.contains(ImageArguments::BIAS)
        || arguments & (ImageArguments::MIN_LOD | ImageArguments::GRADIENTS) == ImageArguments::MIN_LOD
}

impl Checker<'_> {
    #[inline]
    pub(super) fn apply_call_rules(&mut self, call: &mut Call) {
        match call.intrinsic {
            _ if call.intrinsic.interpolates() => self.check_interpolation(call),
            Intrinsic::Glsl(_) | Intrinsic::Select | Intrinsic::ComponentProduct => {}
            _ if call.intrinsic.is_derivative() => self.settings.note_derivative(call.span),
            _ if call.intrinsic.is_atomic() => self.check_atomic(call),
            Intrinsic::Image(op, arguments) => self.check_image_access(call, op, arguments),
            Intrinsic::Subgroup(op, operation) => self.check_subgroup_call(call, op, operation),
            Intrinsic::Barrier { op, scope, .. } => self.check_plain_barrier(call, op, scope),
            Intrinsic::Extended(Kind::AmdBallot, number) => match AmdBallot(number.into()) {
                AmdBallot::SwizzleInvocationsAMD => self.check_range(call.arguments[1], 0..=3, "an offset"),
                AmdBallot::SwizzleInvocationsMaskedAMD => self.check_range(call.arguments[1], 0..=31, "a mask"),
                _ => {}
            },
            Intrinsic::Extended(Kind::DebugPrintf, _) | Intrinsic::Instruction { op: Op::AbortKHR, .. } => {
                self.check_message(call)
            }
            Intrinsic::Extended(..) => {}
            Intrinsic::Instruction { op: Op::EmitStreamVertex | Op::EndStreamPrimitive, .. } => self.use_streams(),
            Intrinsic::Instruction { op: Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT, .. } => {
                self.check_interlock(call)
            }
            Intrinsic::Instruction {
                op:
                    op @ (Op::ControlBarrier | Op::MemoryBarrier | Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT),
                ..
            } => self.check_barrier_semantics(call, op),
            Intrinsic::Core(op) | Intrinsic::Instruction { op, .. } => self.apply_cooperative_rules(call, op),
        }
    }

    /// Holds each component of an argument, if it is a constant, to a range.
    fn check_range(&mut self, argument: ExprId, range: RangeInclusive<i64>, what: &str) {
        let fits = self.module.constant(argument).is_none_or(|all| all.iter().all(|it| range.contains(&it.as_i64())));
        self.ensure(
            fits,
            self.span(argument),
            format_args!("{what} must be from {} to {}", range.start(), range.end()),
        );
    }

    fn check_interpolation(&mut self, call: &Call) {
        let (interpolant, function) = (call.arguments[0], call.function);
        let (place, span) = (self.place(interpolant), self.span(interpolant));
        if !self.ensure(
            place.storage == Some(Storage::Input),
            span,
            format_args!("{function} takes a shader input, or a part of one"),
        ) {
            return;
        }
        let mut part = interpolant;
        while let ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) =
            self.module.exprs[part].kind
        {
            let is_excluded = match self.module.types.kind(self.ty(base)) {
                TypeKind::Struct(id) => self.is_es() && self.module.types.structs[id].block.is_none(),
                TypeKind::Scalar(_) | TypeKind::Vector(..) => self.is_es() || self.module.version.number < 440,
                _ => false,
            };
            if is_excluded {
                return self.error(span, format_args!("in this version, {function} cannot take this part of an input"));
            }
            part = base;
        }
        if let Intrinsic::Extended(..) = call.intrinsic {
            let is_explicit = place.flags.contains(Qualifier::EXPLICIT_INTERPOLATION);
            self.ensure(is_explicit, span, format_args!("{function} takes an input that is `__explicitInterpAMD`"));
            self.check_range(call.arguments[1], 0..=2, "a vertex index");
        }
    }

    fn check_image_access(&mut self, call: &Call, op: Op, arguments: ImageArguments) {
        let Some(image) = self.as_image(self.ty(call.arguments[0])) else { return };
        if adjusts_implicit_level(arguments) || op == Op::ImageQueryLod {
            self.settings.note_derivative(call.span);
        }
        match (image.class, op) {
            (ImageClass::Storage, Op::ImageRead) => self.check_memory_access(call.arguments[0], Qualifier::WRITE_ONLY),
            (ImageClass::Storage, Op::ImageWrite) => self.check_memory_access(call.arguments[0], Qualifier::READ_ONLY),
            (ImageClass::Texture, _) if op != Op::ImageFetch || image.dim != Dim::Buffer => {
                self.require_available(&SAMPLERLESS, "using a texture without a sampler", call.span);
            }
            (_, Op::ImageGather | Op::ImageGatherQCOM) => return self.check_gather(call, image, arguments),
            (_, Op::ImageSampleImplicitLod) if image.shadow || arguments != ImageArguments::COORDINATE => {
                self.check_sampling(call, image, arguments);
            }
            _ => {}
        }
        if let Some(offset) = arguments.position(ImageArguments::OFFSET).map(|position| call.arguments[position]) {
            let may_vary = self.extensions.contains(EXT_texture_offset_non_const)
                || self.extensions.contains(NV_gpu_shader5)
                    && !arguments.intersects(ImageArguments::GRADIENTS | ImageArguments::OUTPUT);
            self.ensure(
                may_vary || self.is_constant(offset),
                self.span(offset),
                format_args!("a texel offset must be a constant expression"),
            );
            let limit = |limit| i64::from(self.options.limits.get(limit));
            self.check_range(
                offset,
                limit(Limit::MinProgramTexelOffset)..=limit(Limit::MaxProgramTexelOffset),
                "a texel offset",
            );
        }
    }

    fn check_sampling(&mut self, call: &Call, image: Image, arguments: ImageArguments) {
        let is_layered_shadow = image.shadow && image.arrayed && image.dim != Dim::D1;
        let (has_bias, has_lod) = (arguments.contains(ImageArguments::BIAS), arguments.contains(ImageArguments::LOD));
        if has_bias && is_layered_shadow || has_lod && (is_layered_shadow || image.shadow && image.dim == Dim::Cube) {
            self.require_available(&SHADOW_LEVEL, "a bias or level of detail for this shadow sampler", call.span);
        } else if adjusts_implicit_level(arguments) {
            self.require_available(&IMPLICIT_LEVEL, "adjusting the implicit level of detail", call.span);
        } else if is_layered_shadow && arguments == ImageArguments::COORDINATE | ImageArguments::OFFSET {
            self.require_available(&SHADOW_ARRAY_OFFSET, "`textureOffset` on a `sampler2DArrayShadow`", call.span);
        }
    }

    fn check_gather(&mut self, call: &Call, image: Image, arguments: ImageArguments) {
        let argument = |which| arguments.position(which).map(|position| call.arguments[position]);
        let is_core = matches!(call.intrinsic, Intrinsic::Image(Op::ImageGather, _));
        if is_core && (image.shadow || image.dim == Dim::Rect || arguments.contains(ImageArguments::COMPONENT)) {
            self.require_available(&SHADER_5, "this form of gathering", call.span);
        }
        if arguments.contains(ImageArguments::BIAS) {
            self.require_available(&GATHER_BIAS, "gathering with a bias", call.span);
        }
        if arguments.contains(ImageArguments::LOD | ImageArguments::OUTPUT) {
            self.require_available(&SPARSE, "sparse gathering", call.span);
        }
        if let Some(component) = argument(ImageArguments::COMPONENT) {
            self.check_range(component, 0..=3, "the component to gather");
        }
        if let Some(offset) =
            argument(ImageArguments::OFFSET).filter(|&it| is_core && self.module.constant(it).is_none())
        {
            self.require_available(&DYNAMIC_GATHER_OFFSET, "an offset that is not constant", self.span(offset));
        }
        if let Some(offsets) = argument(ImageArguments::OFFSETS) {
            let is_allowed = self.is_constant(offsets) || self.extensions.contains(NV_gpu_shader5);
            self.ensure(is_allowed, self.span(offsets), format_args!("the offsets must be a constant expression"));
        }
    }

    fn check_subgroup_call(&mut self, call: &Call, op: Op, operation: Option<u8>) {
        let is_older_extension = (Op::SubgroupBallotKHR..=Op::SubgroupAllEqualKHR).contains(&op)
            || (Op::GroupIAdd..=Op::GroupSMax).contains(&op)
            || (Op::GroupIAddNonUniformAMD..=Op::GroupSMaxNonUniformAMD).contains(&op)
            || op == Op::SubgroupReadInvocationKHR;
        if is_older_extension || !self.require_subgroups(call) {
            return;
        }
        let traits = call.arguments.first().map_or(Traits::empty(), |&value| self.traits(self.ty(value)));
        if let Some((_, availability)) = EXTENDED_SUBGROUP_TYPES.iter().find(|row| traits.contains(row.0)) {
            self.require_available(availability, "a subgroup operation on this type", call.span);
        }
        let is_clustered = operation.map(u32::from) == Some(GroupOperation::ClusteredReduce.0)
            || op == Op::GroupNonUniformRotateKHR && call.arguments.len() == 3;
        let Some(&last) = call.arguments.last() else { return };
        if is_clustered && self.module.constant(last).is_some_and(|size| !size[0].as_u64().is_power_of_two()) {
            self.error(self.span(last), format_args!("a cluster's size must be a power of two"));
        }
        if matches!(op, Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast)
            && self.module.target.spirv < (1, 5)
        {
            self.ensure(
                self.is_constant(last),
                self.span(last),
                format_args!("before SPIR-V 1.5, the invocation must be a constant"),
            );
        }
    }

    fn require_subgroups(&mut self, call: &Call) -> bool {
        let is_new_enough = self.module.target.spirv >= (1, 3);
        self.ensure(
            is_new_enough,
            call.span,
            format_args!("{} needs SPIR-V 1.3: use `--target-env=vulkan1.1` or later", call.function),
        )
    }

    fn check_plain_barrier(&mut self, call: &Call, op: Op, scope: u8) {
        if u32::from(scope) == spv::Scope::Subgroup.0 {
            self.require_subgroups(call);
        } else if op == Op::ControlBarrier && self.module.stage == Stage::TessControl {
            self.require_straight_line_of_main(call);
        }
    }

    fn require_straight_line_of_main(&mut self, call: &Call) -> bool {
        let rule = "must be called in `main`, outside all control flow and before any `return`";
        self.ensure(self.is_on_straight_line_of_main(), call.span, format_args!("{} {rule}", call.function))
    }

    fn check_interlock(&mut self, call: &Call) {
        if !self.require_straight_line_of_main(call) {
            return;
        }
        let is_called = |op| {
            self.module
                .exprs
                .iter()
                .any(|(_, expr)| matches!(expr.kind, ExprKind::Intrinsic(it, _) if it == super::row::instruction(op)))
        };
        let calls_before = [Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT].map(is_called);
        let is_end = call.intrinsic == super::row::instruction(Op::EndInvocationInterlockEXT);
        self.ensure(
            calls_before == [is_end, false],
            call.span,
            format_args!("an interlock begins once, and then ends once"),
        );
        if self.settings.get(Setting::Interlock).is_none() {
            self.state(Stated {
                setting: Setting::Interlock,
                value: ExecutionMode::PixelInterlockOrderedEXT.0,
                span: call.span,
            });
        }
    }

    /// The values that follow a format string.
    fn check_message(&mut self, call: &Call) {
        for &argument in call.arguments.iter().skip(1) {
            let ty = self.ty(argument);
            let in_memory = call.intrinsic.effects().contains(hir::IntrinsicEffects::EXITS);
            let is_printable = match self.module.types.scalar_of(ty) {
                _ if in_memory => ty.numeric().is_some_and(|it| !it.is_matrix() && it.scalar != ScalarType::Bool),
                _ => {
                    ty == Type::STRING
                        || !self.traits(ty).intersects(Traits::OPAQUE | Traits::NO_VALUE | Traits::UNSIZED)
                }
            };
            if !is_printable {
                self.reject_value("print", argument, self.span(argument));
            }
        }
    }
}
