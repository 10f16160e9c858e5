//! Finds the function that a call means, be it the shader's or a built-in one (GLSL 4.60 §6.1.1).

use hir::{ExprId, Intrinsic, Scalar, Span, Symbol, Type};
use smallvec::SmallVec;
use spv::{AmdBallot, Kind, Op};

use super::Checker;
use super::builtins::arguments::Call;
use super::builtins::patterns::Overload;
use super::builtins::{arguments, call_rules, cooperative_rules, memory_rules, patterns, resolve};
use super::context::Context;
use super::context::traits::Traits;
use super::expressions::calls;
use super::functions::ranking;
use super::functions::ranking::Signature;
use super::interface::Interface;
use super::symbols::binding::Binding;
use super::symbols::recording;
use crate::builtins::availability::Legacy;
use crate::builtins::functions::row::Mode;
use crate::builtins::functions::{Function, variants};
use crate::index::BuiltinCall;

impl Checker {
    pub fn call(
        &mut self,
        cx: &mut Context,
        name: Symbol,
        name_span: Span,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let latest = match self.scopes.get(name) {
            Some(Binding::Functions(latest)) => Some(latest),
            None | Some(Binding::BlockName(_)) => None,
            Some(Binding::Invalid) => return cx.invalid(span),
            Some(binding) if cx.has_two_namespaces() && binding.is_value() => self.functions.hidden(name),
            Some(_) => {
                cx.declaration_error(name, name_span, "this is a variable, not a function");
                return cx.invalid(span);
            }
        };
        let mut types = SmallVec::<[Type; 8]>::new();
        for &argument in arguments {
            types.push(cx.ty(argument));
        }
        if let Some(exact) = latest.and_then(|latest| self.functions.overload_taking(cx, latest, &types)) {
            return calls::call_declared(cx, &mut self.body, &self.interface.settings, exact, arguments, span);
        }
        let builtin = cx.builtin_function(name);
        match (latest, builtin) {
            (None, None) => self.scopes.undeclared(cx, "the function", name, name_span),
            _ if types.contains(&Type::ERROR) => {}
            (None, Some(builtin)) => return self.call_builtin(cx, builtin, name_span, arguments, &types, span),
            (Some(latest), _) => {
                let overloads = self.functions.overloads_near(cx, latest, &types);
                let signatures: Vec<Signature> =
                    overloads.iter().map(|&function| calls::signature(cx, function)).collect();
                let best = ranking::best_overload(cx, &signatures, &types);
                // Before GLSL 130 a shader's own function hides the built-in ones of its name.
                let builtin = builtin.filter(|_| cx.is_es() || cx.module.version.number >= 130);
                match (best, builtin.filter(|&builtin| resolve::matches_builtin(cx, builtin, &types, best.is_ok()))) {
                    (_, Some(builtin)) => return self.call_builtin(cx, builtin, name_span, arguments, &types, span),
                    (Ok(best), None) => {
                        let (body, settings) = (&mut self.body, &self.interface.settings);
                        return calls::call_declared(cx, body, settings, overloads[best], arguments, span);
                    }
                    (Err(failure), None) => {
                        calls::no_overload(cx, &self.functions, failure, &overloads, &types, name_span)
                    }
                }
            }
        }
        cx.invalid(span)
    }

    fn call_builtin(
        &mut self,
        cx: &mut Context,
        function: Function,
        name_span: Span,
        arguments: &[ExprId],
        types: &[Type],
        span: Span,
    ) -> ExprId {
        let mut chosen = None;
        resolve::find_exact_overload(cx, function, types, |cx, row| cx.is_available(&row.availability), &mut chosen);
        if chosen.is_none() {
            chosen = arguments::inexact_overload(cx, function, types, name_span);
        }
        let Some(overload) = &chosen else { return cx.invalid(span) };
        let Overload { row, generic, .. } = *overload;
        let errors = cx.diagnostics.error_count();
        let mut call = Call {
            function,
            span: name_span,
            intrinsic: cx
                .module
                .types
                .scalar_of(generic)
                .map_or(row.intrinsic, |it| variants::for_components(overload.intrinsic, it)),
            arguments: SmallVec::new(),
            result: patterns::pattern_type(cx, row.result, generic, Type::VOID, types).unwrap_or(Type::VOID),
        };
        let (mut traits, mut modes) = (cx.traits(call.result), Mode::empty());
        for (&argument, &(ty, parameter)) in arguments.iter().zip(&overload.parameters) {
            traits |= cx.traits(ty);
            modes |= parameter.mode;
            let Interface { settings, locations, .. } = &self.interface;
            call.arguments.push(arguments::pass_to_builtin(cx, settings, locations, argument, ty, parameter, generic));
        }
        if traits.intersects(Traits::SMALL) {
            cx.require_arithmetic(traits, "a built-in function on", name_span);
        }
        if cx.diagnostics.error_count() == errors {
            self.apply_call_rules(cx, &mut call);
        }
        if cx.index.is_some() {
            let parameters = overload.parameters.iter().map(|&(ty, _)| ty).collect();
            let chosen = BuiltinCall { name: function.name(), span: name_span, parameters, result: call.result };
            recording::builtin_call(cx, chosen);
        }
        if cx.diagnostics.error_count() > errors {
            return cx.invalid(span);
        }
        if row.availability.legacy != Legacy::No {
            return self.legacy_call(cx, call, span);
        }
        if let Some(value) = row.implied {
            call.arguments.push(cx.scalar_constant(Scalar::from_u32(value.into()), name_span));
        }
        arguments::push_call(cx, &call, modes.contains(Mode::OUT), span)
    }

    #[inline]
    fn apply_call_rules(&mut self, cx: &mut Context, call: &mut Call) {
        match call.intrinsic {
            _ if call.intrinsic.interpolates() => call_rules::check_interpolation(cx, call),
            Intrinsic::Glsl(_) | Intrinsic::Select | Intrinsic::ComponentProduct => {}
            _ if call.intrinsic.is_derivative() => self.interface.settings.note_derivative(call.span),
            _ if call.intrinsic.is_atomic() => memory_rules::check_atomic(cx, &self.interface.settings, call),
            Intrinsic::Image(op, arguments) => {
                call_rules::check_image_access(cx, &mut self.interface.settings, call, op, arguments)
            }
            Intrinsic::Subgroup(op, operation) => call_rules::check_subgroup_call(cx, call, op, operation),
            Intrinsic::Barrier { op, scope, .. } => call_rules::check_plain_barrier(cx, &self.body, call, op, scope),
            Intrinsic::Extended(Kind::AmdBallot, number) => match AmdBallot(number.into()) {
                AmdBallot::SwizzleInvocationsAMD => call_rules::check_range(cx, call.arguments[1], 0..=3, "an offset"),
                AmdBallot::SwizzleInvocationsMaskedAMD => {
                    call_rules::check_range(cx, call.arguments[1], 0..=31, "a mask")
                }
                _ => {}
            },
            Intrinsic::Extended(Kind::DebugPrintf, _) | Intrinsic::Instruction { op: Op::AbortKHR, .. } => {
                call_rules::check_message(cx, call)
            }
            Intrinsic::Extended(..) => {}
            Intrinsic::Instruction { op: Op::EmitStreamVertex | Op::EndStreamPrimitive, .. } => {
                self.interface.feedback.use_streams()
            }
            Intrinsic::Instruction { op: Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT, .. } => {
                call_rules::check_interlock(cx, &self.body, &mut self.interface, call)
            }
            Intrinsic::Instruction { op, .. } if is_barrier(op) => memory_rules::check_barrier_semantics(cx, call, op),
            Intrinsic::Core(op) | Intrinsic::Instruction { op, .. } => {
                cooperative_rules::apply_cooperative_rules(cx, &mut self.specialized, call, op)
            }
        }
    }
}

fn is_barrier(op: Op) -> bool {
    matches!(op, Op::ControlBarrier | Op::MemoryBarrier | Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT)
}
