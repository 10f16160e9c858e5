//! Builds the expression for a call.

use hir::{ExprFlags, ExprId, ExprKind, Intrinsic, IntrinsicEffects, Precision, Scalar, Span, Storage, Type};
use smallvec::SmallVec;
use spv::{Glsl, Op, StorageClass};

use super::resolve::Overload;
use super::row::{Exchanged, Mode, Parameter, Pattern};
use super::{Function, variants};
use crate::checker::{Checker, Traits};

/// A call whose overload is chosen and whose arguments are converted.
pub(super) struct Call {
    pub function: Function,
    /// Of the function's name.
    pub span: Span,
    pub intrinsic: Intrinsic,
    pub arguments: SmallVec<[ExprId; 8]>,
    pub result: Type,
}

impl Checker<'_> {
    pub fn call_builtin(&mut self, function: Function, name_span: Span, arguments: &[ExprId], span: Span) -> ExprId {
        let types: SmallVec<[Type; 8]> = arguments.iter().map(|&argument| self.ty(argument)).collect();
        let exact = self.exact_overload(function, &types, |checker, row| checker.is_available(&row.availability));
        let Some(overload) = exact.or_else(|| self.inexact_overload(function, &types, name_span)) else {
            return self.invalid(span);
        };
        let Overload { row, generic, .. } = overload;
        let errors = self.diagnostics.error_count();
        let mut call = Call {
            function,
            span: name_span,
            intrinsic: self
                .module
                .types
                .scalar_of(generic)
                .map_or(row.intrinsic, |it| variants::for_components(overload.intrinsic, it)),
            arguments: SmallVec::new(),
            result: self.pattern_type(row.result, generic, Type::VOID, &types).unwrap_or(Type::VOID),
        };
        let (mut traits, mut modes) = (self.traits(call.result), Mode::empty());
        for (&argument, &(ty, parameter)) in arguments.iter().zip(&overload.parameters) {
            traits |= self.traits(ty);
            modes |= parameter.mode;
            call.arguments.push(self.pass_to_builtin(argument, ty, parameter, generic));
        }
        if traits.intersects(Traits::SMALL) {
            self.require_arithmetic(traits, "a built-in function on", name_span);
        }
        if self.diagnostics.error_count() == errors {
            self.apply_call_rules(&mut call);
        }
        if self.diagnostics.error_count() > errors {
            return self.invalid(span);
        }
        if let Some(value) = row.implied {
            call.arguments.push(self.scalar_constant(Scalar::from_u32(value.into()), name_span));
        }
        self.push_call(&call, modes.contains(Mode::OUT), span)
    }

    /// The overload that takes the arguments after conversions. If there is none that the shader may use, says why.
    fn inexact_overload(&mut self, function: Function, types: &[Type], span: Span) -> Option<Overload> {
        let withheld =
            match self.exact_overload(function, types, |checker, row| checker.is_for_this_stage(&row.availability)) {
                Some(exact) => exact,
                None => match self
                    .converting_overload(function, types, |checker, row| checker.is_available(&row.availability))
                {
                    Ok(overload) => return Some(overload),
                    Err(failure) => self.overload_to_blame(function, types, failure, span)?,
                },
            };
        self.report_unavailable(
            &withheld.row.availability,
            &format!("`{}`", self.describe_builtin_call(function, types)),
            span,
        );
        None
    }

    #[inline]
    fn pass_to_builtin(&mut self, argument: ExprId, ty: Type, parameter: Parameter, generic: Type) -> ExprId {
        if parameter.is(Mode::OUT) {
            self.check_writable(argument);
            return argument;
        }

        let value = self.convert(argument, ty);
        if parameter.is(Mode::SPLAT) {
            let operands = self.module.operands.extend([value]);
            return self.push_foldable(ExprKind::Construct(operands), generic, self.span(value), &[value]);
        }
        if parameter.is(Mode::CONSTANT | Mode::LITERAL) { self.pass_constant(value, parameter) } else { value }
    }

    fn pass_constant(&mut self, value: ExprId, parameter: Parameter) -> ExprId {
        let span = self.span(value);
        match (self.module.constant(value).map(|scalars| scalars[0]), parameter.pattern) {
            (Some(location), Pattern::Location(kind)) => self.variable_at(kind, location.as_i64(), span),
            (Some(_), Pattern::Committed) => self.convert(value, Type::INT),
            (Some(_), _) => value,
            _ if !self.is_constant(value) => {
                self.reject(span, format_args!("this argument must be a constant expression"))
            }
            _ if parameter.is(Mode::LITERAL) => {
                self.reject(span, format_args!("this argument cannot be a specialization constant"))
            }
            _ => value,
        }
    }

    fn variable_at(&mut self, kind: Exchanged, location: i64, span: Span) -> ExprId {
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
        match u32::try_from(location).ok().and_then(|location| self.exchanged_at(&storages, location)) {
            Some(variable) => self.variable(variable, span),
            None => self.reject(span, format_args!("no `{keyword}` variable is declared with `location = {location}`")),
        }
    }

    fn push_call(&mut self, call: &Call, has_outputs: bool, span: Span) -> ExprId {
        let operands = self.module.operands.extend(call.arguments.iter().copied());
        let expr =
            self.push_operation(ExprKind::Intrinsic(call.intrinsic, operands), call.result, span, &call.arguments);
        if let Some(precision) = self.own_precision(call) {
            self.module.exprs[expr].precision =
                if self.takes_precision(call.result) { precision } else { Precision::None };
        }
        if has_outputs || call.intrinsic.effects().contains(IntrinsicEffects::EXTERNAL) {
            self.module.exprs[expr].flags |= ExprFlags::SIDE_EFFECTS;
        } else {
            self.module.fold(expr);
        }
        expr
    }

    /// The precision of a call that does not take the highest of its arguments' (GLSL ES 3.20 §8).
    fn own_precision(&self, call: &Call) -> Option<Precision> {
        let highest_of_first =
            |count| call.arguments.iter().take(count).map(|&it| self.module.exprs[it].precision).max();
        match call.intrinsic {
            Intrinsic::Glsl(_) if call.intrinsic.interpolates() => highest_of_first(1),
            Intrinsic::Glsl(number) => {
                let exact = Glsl::FrexpStruct..=Glsl::UnpackDouble2x32;
                let instruction = Glsl(number.into());
                (exact.contains(&instruction) || matches!(instruction, Glsl::FindSMsb | Glsl::FindUMsb))
                    .then_some(Precision::High)
            }
            Intrinsic::Core(Op::BitFieldSExtract | Op::BitFieldUExtract) => highest_of_first(1),
            Intrinsic::Core(Op::BitFieldInsert) => highest_of_first(2),
            Intrinsic::Core(Op::Bitcast | Op::BitReverse | Op::BitCount) => Some(Precision::High),
            Intrinsic::Core(Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat) => {
                Some(Precision::High)
            }
            Intrinsic::Core(_) | Intrinsic::Select | Intrinsic::ComponentProduct => None,
            Intrinsic::Image(
                Op::ImageSampleImplicitLod | Op::ImageFetch | Op::ImageGather | Op::ImageRead,
                arguments,
            ) if !arguments.contains(hir::ImageArguments::OUTPUT) => highest_of_first(1),
            Intrinsic::Subgroup(..) if call.arguments.first().is_some_and(|&value| self.ty(value) == call.result) => {
                highest_of_first(1)
            }
            _ => Some(Precision::High),
        }
    }
}
