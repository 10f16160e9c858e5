//! The rules for atomics and barriers (GLSL 4.60 §8.11 and §8.12, GL_KHR_memory_scope_semantics).

use hir::{ExprId, ExprKind, Intrinsic, Layout, Qualifier, ScalarType, Storage, Type};
use spv::{ImageFormat, MemorySemantics, Op, Scope};

use super::arguments::Call;
use crate::builtins::availability::{Availability, needs};
use crate::checker::context::Context;
use crate::checker::expressions::places;
use crate::checker::interface::settings::Settings;
use crate::tables::extensions::Extension::*;

static SEMANTICS: Availability = needs(&[KHR_memory_scope_semantics]);
static INT64: Availability = needs(&[EXT_shader_atomic_int64, NV_shader_atomic_int64]);
static FLOAT: Availability = needs(&[EXT_shader_atomic_float]);
static FLOAT_2: Availability = needs(&[EXT_shader_atomic_float2]);

const ACQUIRE: u32 = MemorySemantics::Acquire.0;
const RELEASE: u32 = MemorySemantics::Release.0;
const BOTH: u32 = MemorySemantics::AcquireRelease.0;
const ORDERS: u32 = ACQUIRE | RELEASE | BOTH;
const AVAILABLE: u32 = MemorySemantics::MakeAvailable.0;
const VISIBLE: u32 = MemorySemantics::MakeVisible.0;
const VOLATILE: u32 = MemorySemantics::Volatile.0;
const OUTPUTS: u32 = MemorySemantics::OutputMemory.0;
const STORAGE_CLASSES: u32 =
    MemorySemantics::UniformMemory.0 | MemorySemantics::WorkgroupMemory.0 | MemorySemantics::ImageMemory.0 | OUTPUTS;

/// The values of a storage-class argument and of the ordering after it.
#[derive(Clone, Copy)]
struct Semantics {
    storage: u32,
    order: u32,
}

impl Semantics {
    fn has(self, any_of: u32) -> bool {
        self.order & any_of != 0
    }

    fn fault(self, op: Op) -> Option<&'static str> {
        let is_barrier = !matches!(op, Op::AtomicLoad | Op::AtomicStore | Op::AtomicExchange);
        let allowed_orders = match op {
            Op::AtomicLoad | Op::ControlBarrierWaitEXT => ACQUIRE,
            Op::AtomicStore | Op::ControlBarrierArriveEXT => RELEASE,
            _ => ORDERS,
        };
        let rules = [
            (
                self.has(!(ORDERS | AVAILABLE | VISIBLE | VOLATILE)),
                "the semantics are not made of `gl_Semantics…` constants",
            ),
            (
                self.storage & !STORAGE_CLASSES != 0,
                "the storage classes are not made of `gl_StorageSemantics…` constants",
            ),
            (
                (self.order & ORDERS).count_ones() > 1,
                "the semantics hold more than one of acquire, release and acquire-release",
            ),
            (
                self.has(ORDERS & !allowed_orders) && allowed_orders == ACQUIRE,
                "this operation can acquire, but not release",
            ),
            (
                self.has(ORDERS & !allowed_orders) && allowed_orders == RELEASE,
                "this operation can release, but not acquire",
            ),
            (self.has(ORDERS) && self.storage == 0, "acquiring or releasing needs a storage class"),
            (
                !self.has(ORDERS) && (self.storage != 0 || op == Op::MemoryBarrier),
                "the semantics must acquire or release here",
            ),
            (
                self.has(AVAILABLE) && !self.has(RELEASE | BOTH),
                "`gl_SemanticsMakeAvailable` needs semantics that release",
            ),
            (self.has(VISIBLE) && !self.has(ACQUIRE | BOTH), "`gl_SemanticsMakeVisible` needs semantics that acquire"),
            (self.has(VOLATILE) && is_barrier, "`gl_SemanticsVolatile` is for atomics, not barriers"),
        ];
        rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
    }

    /// Of a compare-and-swap that fails, beside those of one that succeeds.
    fn fault_when_unequal(self, equal: Semantics) -> Option<&'static str> {
        let is_stronger = self.has(ACQUIRE) && !equal.has(ACQUIRE | BOTH) || self.has(VISIBLE) && !equal.has(VISIBLE);
        let fault = if is_stronger {
            Some("the semantics for unequal values cannot be stronger than those for equal ones")
        } else {
            (self.has(VOLATILE) != equal.has(VOLATILE)).then_some("both semantics or neither must be volatile")
        };
        self.fault(Op::AtomicLoad).or(fault)
    }
}

pub(crate) fn check_atomic(cx: &mut Context, settings: &Settings, call: &Call) {
    let (op, first_value) = match call.intrinsic {
        Intrinsic::Image(op, arguments) => (op, arguments.count()),
        Intrinsic::Instruction { op, .. } => (op, 1),
        _ => return,
    };
    let target = call.arguments[0];
    let ty = if op == Op::AtomicStore { cx.ty(call.arguments[first_value]) } else { call.result };
    match cx.as_image(cx.ty(target)) {
        Some(_) => check_atomic_image(cx, call, ty),
        None if cx.ty(target).numeric().is_some() => check_atomic_place(cx, settings, call),
        None => return,
    }
    // glslc lets a shader count in a `writeonly` buffer, and real shaders do.
    let reads = if op == Op::AtomicStore || first_value == 1 { Qualifier::empty() } else { Qualifier::WRITE_ONLY };
    let writes = if op == Op::AtomicLoad { Qualifier::empty() } else { Qualifier::READ_ONLY };
    check_memory_access(cx, target, reads | writes);

    let values = usize::from(op != Op::AtomicLoad) + usize::from(op == Op::AtomicCompareExchange);
    let ordering = &call.arguments[first_value + values..];
    check_atomic_type(cx, call, op, ty, first_value > 1, !ordering.is_empty());
    if !ordering.is_empty() && cx.require_available(&SEMANTICS, "an atomic with a scope and semantics", call.span) {
        check_ordering(cx, call, if values == 0 || op == Op::AtomicStore { op } else { Op::AtomicExchange }, ordering);
    }
}

fn check_atomic_place(cx: &mut Context, settings: &Settings, call: &Call) {
    let target = call.arguments[0];
    let is_shared = match cx.place(target).storage {
        Some(Storage::Buffer | Storage::Shared | Storage::Raw(_)) => true,
        Some(Storage::TaskPayload) if !places::check_writable(cx, settings, target) => return,
        Some(Storage::TaskPayload) => true,
        _ => false,
    };
    let is_whole = !matches!(cx.module.exprs[target].kind, ExprKind::Swizzle(_, swizzle) if swizzle.lanes().len() > 1);
    cx.ensure(
        is_shared && is_whole,
        cx.span(target),
        format_args!("{} takes a buffer or shared variable", call.function),
    );
}

fn check_atomic_image(cx: &mut Context, call: &Call, ty: Type) {
    let format = image_format(cx, call.arguments[0]);
    let Some(numeric) = ty.numeric() else { return };
    let (expected, name) = match (numeric.scalar, numeric.rows) {
        (ScalarType::I32, _) => (ImageFormat::R32i, "r32i"),
        (ScalarType::U32, _) => (ImageFormat::R32ui, "r32ui"),
        (ScalarType::I64, _) => (ImageFormat::R64i, "r64i"),
        (ScalarType::U64, _) => (ImageFormat::R64ui, "r64ui"),
        (ScalarType::F16, 2) => (ImageFormat::Rg16f, "rg16f"),
        (ScalarType::F16, _) => (ImageFormat::Rgba16f, "rgba16f"),
        _ => (ImageFormat::R32f, "r32f"),
    };
    cx.ensure(
        format == Some(expected.0),
        call.span,
        format_args!("{} needs this image to have the format `{name}`", call.function),
    );
}

fn image_format(cx: &Context, mut image: ExprId) -> Option<u32> {
    loop {
        image = match cx.module.exprs[image].kind {
            ExprKind::Variable(variable) => return cx.module.variables[variable].qualifiers.get(Layout::Format),
            ExprKind::Member(base, member) => {
                return cx.module.types.members(cx.ty(base))[member as usize].qualifiers.get(Layout::Format);
            }
            ExprKind::Index(base, _) | ExprKind::Convert(base) => base,
            _ => return None,
        }
    }
}

fn check_atomic_type(cx: &mut Context, call: &Call, op: Op, ty: Type, on_image: bool, is_ordered: bool) {
    let availability = match cx.module.types.scalar_of(ty) {
        _ if !ty.is_scalar() || on_image && op == Op::AtomicExchange => return,
        Some(ScalarType::I64 | ScalarType::U64) if !on_image && !is_ordered => &INT64,
        Some(ScalarType::F32 | ScalarType::F64) if !matches!(op, Op::AtomicFMinEXT | Op::AtomicFMaxEXT) => &FLOAT,
        Some(scalar) if scalar.is_float() => &FLOAT_2,
        _ => return,
    };
    if !cx.is_available(availability) {
        cx.report_unavailable(availability, &format!("{} on `{}`", call.function, cx.module.type_name(ty)), call.span);
    }
}

/// Refuses memory that has any of `readonly` and `writeonly` that stand in the way.
pub(crate) fn check_memory_access(cx: &mut Context, memory: ExprId, obstacles: Qualifier) {
    let found = cx.place(memory).flags & obstacles;
    if !found.is_empty() {
        let (action, word) = if found.contains(Qualifier::READ_ONLY) {
            ("assign to", "it is `readonly`")
        } else {
            ("read", "it is `writeonly`")
        };
        places::access_error(cx, memory, action, word);
    }
}

pub(crate) fn check_barrier_semantics(cx: &mut Context, call: &Call, op: Op) {
    // The scope, the storage classes and the semantics.
    const ORDERING_ARGUMENTS: usize = 3;
    check_ordering(cx, call, op, &call.arguments[call.arguments.len() - ORDERING_ARGUMENTS..]);
}

/// `ordering` is a scope, and one or two pairs of storage classes and semantics.
fn check_ordering(cx: &mut Context, call: &Call, op: Op, ordering: &[ExprId]) {
    let value = |position: usize| Some(cx.module.constant(*ordering.get(position)?)?[0].bits as u32);
    let pair = |position| Some(Semantics { storage: value(position)?, order: value(position + 1)? });
    let Some(semantics) = pair(1) else { return };
    let fault = semantics.fault(op).or_else(|| pair(3)?.fault_when_unequal(semantics));
    let needs_model = value(0) == Some(Scope::QueueFamily.0)
        || semantics.has(AVAILABLE | VISIBLE | VOLATILE)
        || semantics.storage & OUTPUTS != 0;
    if needs_model {
        cx.module.use_memory_model(call.span);
    }
    if let Some(fault) = fault {
        cx.error(call.span, format_args!("{}: {fault}", call.function));
    }
}
