//! Passes arguments to a built-in function, and builds the expression for the call.

use hir::{ExprFlags, ExprId, ExprKind, Intrinsic, IntrinsicEffects, Precision, Span, Storage, Type};
use smallvec::SmallVec;
use spv::{Glsl, Op, StorageClass};

use super::patterns::Overload;
use super::{candidates, resolve};
use crate::builtins::functions::Function;
use crate::builtins::functions::row::{Exchanged, Mode, Parameter, Pattern};
use crate::checker::context::Context;
use crate::checker::expressions::places;
use crate::checker::interface::locations::Locations;
use crate::checker::interface::settings::Settings;
use crate::checker::types::conversions;
use crate::tables::features::Feature;

/// A call whose overload is chosen and whose arguments are converted.
pub(crate) struct Call {
    pub function: Function,
    /// Of the function's name.
    pub span: Span,
    pub intrinsic: Intrinsic,
    pub arguments: SmallVec<[ExprId; 8]>,
    pub result: Type,
}

/// The overload that takes the arguments after conversions. If there is none that the shader may use, says why.
pub(crate) fn inexact_overload(cx: &mut Context, function: Function, types: &[Type], span: Span) -> Option<Overload> {
    let withheld = match resolve::exact_overload(cx, function, types, |cx, row| cx.is_for_this_stage(&row.availability))
    {
        Some(exact) => exact,
        None => match resolve::converting_overload(cx, function, types, |cx, row| cx.is_available(&row.availability)) {
            Ok(overload) => return Some(overload),
            Err(failure) => candidates::overload_to_blame(cx, function, types, failure, span)?,
        },
    };
    cx.report_unavailable(
        &withheld.row.availability,
        &format!("`{}`", candidates::describe_builtin_call(cx, function, types)),
        span,
    );
    None
}

#[inline]
pub(crate) fn pass_to_builtin(
    cx: &mut Context,
    settings: &Settings,
    locations: &Locations,
    argument: ExprId,
    ty: Type,
    parameter: Parameter,
    generic: Type,
) -> ExprId {
    if parameter.is(Mode::OUT) {
        places::check_writable(cx, settings, argument);
        return argument;
    }

    let value = conversions::convert(cx, argument, ty);
    if parameter.is(Mode::SPLAT) {
        let operands = cx.module.operands.extend([value]);
        return cx.push_foldable(ExprKind::Construct(operands), generic, cx.span(value), &[value]);
    }
    if parameter.is(Mode::CONSTANT | Mode::LITERAL) { pass_constant(cx, locations, value, parameter) } else { value }
}

fn pass_constant(cx: &mut Context, locations: &Locations, value: ExprId, parameter: Parameter) -> ExprId {
    let span = cx.span(value);
    match (cx.module.constant(value).map(|scalars| scalars[0]), parameter.pattern) {
        (Some(location), Pattern::Location(kind)) => variable_at(cx, locations, kind, location.as_i64(), span),
        (Some(_), Pattern::Committed) => conversions::convert(cx, value, Type::INT),
        (Some(_), _) => value,
        _ if !cx.is_constant(value) => cx.reject(span, format_args!("this argument must be a constant expression")),
        _ if parameter.is(Mode::LITERAL) => {
            cx.reject(span, format_args!("this argument cannot be a specialization constant"))
        }
        _ => value,
    }
}

fn variable_at(cx: &mut Context, locations: &Locations, kind: Exchanged, location: i64, span: Span) -> ExprId {
    use {Storage::*, StorageClass as Class};
    let raw = |class: Class| Raw(class.0);
    let (storages, keyword) = match kind {
        Exchanged::Payload => (
            [RayPayload, IncomingRayPayload, raw(Class::RayPayloadKHR), raw(Class::IncomingRayPayloadKHR)],
            "rayPayloadEXT",
        ),
        Exchanged::CallableData => (
            [CallableData, IncomingCallableData, raw(Class::CallableDataKHR), raw(Class::IncomingCallableDataKHR)],
            "callableDataEXT",
        ),
        Exchanged::HitObjectAttribute => (
            [
                HitObjectAttributeExt,
                HitObjectAttributeNv,
                raw(Class::HitObjectAttributeEXT),
                raw(Class::HitObjectAttributeNV),
            ],
            "hitObjectAttributeEXT",
        ),
    };
    match u32::try_from(location).ok().and_then(|location| locations.exchanged_at(&storages, location)) {
        Some(variable) => cx.variable(variable, span),
        None => cx.reject(span, format_args!("no `{keyword}` variable is declared with `location = {location}`")),
    }
}

pub(crate) fn push_call(cx: &mut Context, call: &Call, has_outputs: bool, span: Span) -> ExprId {
    let operands = cx.module.operands.extend(call.arguments.iter().copied());
    let expr = cx.push_operation(ExprKind::Intrinsic(call.intrinsic, operands), call.result, span, &call.arguments);
    if let Some(precision) = own_precision(cx, call) {
        cx.module.exprs[expr].precision = if cx.takes_precision(call.result) { precision } else { Precision::None };
    }
    if has_outputs || call.intrinsic.effects().contains(IntrinsicEffects::EXTERNAL) {
        cx.module.exprs[expr].flags |= ExprFlags::SIDE_EFFECTS;
    } else if call.arguments.iter().all(|&it| cx.is_constant(it)) && cx.allows(Feature::ConstantCalls) {
        cx.module.fold(expr);
        cx.note_folded(expr, ExprKind::Intrinsic(call.intrinsic, operands));
    }
    expr
}

/// The precision of a call that does not take the highest of its arguments' (GLSL ES 3.20 §8).
fn own_precision(cx: &Context, call: &Call) -> Option<Precision> {
    let highest_of_first = |count| call.arguments.iter().take(count).map(|&it| cx.module.exprs[it].precision).max();
    match call.intrinsic {
        Intrinsic::Glsl(_) if call.intrinsic.interpolates() => highest_of_first(1),
        Intrinsic::Glsl(number) => Glsl(number.into()).has_high_precision().then_some(Precision::High),
        Intrinsic::Core(Op::BitFieldSExtract | Op::BitFieldUExtract) => highest_of_first(1),
        Intrinsic::Core(Op::BitFieldInsert) => highest_of_first(2),
        Intrinsic::Core(Op::Bitcast | Op::BitReverse | Op::BitCount) => Some(Precision::High),
        Intrinsic::Core(Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat) => {
            Some(Precision::High)
        }
        Intrinsic::Core(_) | Intrinsic::Select | Intrinsic::ComponentProduct => None,
        Intrinsic::Image(Op::ImageSampleImplicitLod | Op::ImageFetch | Op::ImageGather | Op::ImageRead, arguments)
            if !arguments.contains(hir::ImageArguments::OUTPUT) =>
        {
            highest_of_first(1)
        }
        Intrinsic::Subgroup(..) if call.arguments.first().is_some_and(|&value| cx.ty(value) == call.result) => {
            highest_of_first(1)
        }
        _ => Some(Precision::High),
    }
}
