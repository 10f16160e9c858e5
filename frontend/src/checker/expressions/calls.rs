//! Passes arguments to the shader's own functions, and explains a call that none takes.

use hir::{
    Direction, ExprFlags, ExprId, ExprKind, FunctionId, Layout, Qualifier, Span, Storage, Symbol, Type, TypeKind,
    VariableId,
};
use smallvec::SmallVec;

use super::places;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::functions::body::Body;
use crate::checker::functions::ranking::{NoOverload, Signature};
use crate::checker::functions::table::FunctionTable;
use crate::checker::interface::settings::Settings;
use crate::checker::types::conversions;
use crate::diagnostic::Diagnostic;

const CANDIDATES_SHOWN: usize = 8;

pub(crate) fn signature(cx: &Context, function: FunctionId) -> Signature {
    let parameters = &cx.module.variables[cx.module.functions[function].parameters];
    parameters.iter().map(|parameter| (parameter.ty, direction(parameter.storage))).collect()
}

#[cold]
pub(crate) fn no_overload(
    cx: &mut Context,
    functions: &FunctionTable,
    failure: NoOverload,
    near: &[FunctionId],
    types: &[Type],
    span: Span,
) {
    let overloads: Vec<FunctionId> = functions.overloads_from(near[0]).collect();
    if overloads.iter().any(|&function| signature(cx, function).iter().any(|parameter| parameter.0 == Type::ERROR)) {
        return;
    }
    let name = cx.module.functions[overloads[0]].name;
    let call = describe_call(cx, name, types.iter().copied());
    let (text, shown) = match failure {
        NoOverload::NoMatch => (format!("no function matches the call `{call}`"), overloads),
        NoOverload::Ambiguous(a, b) => (format!("the call `{call}` is ambiguous"), vec![near[a], near[b]]),
    };
    let mut diagnostic = Diagnostic::error(text).primary(span, "");
    for function in shown.into_iter().take(CANDIDATES_SHOWN) {
        let candidate = describe_call(cx, name, signature(cx, function).iter().map(|parameter| parameter.0));
        diagnostic = diagnostic.secondary(cx.module.functions[function].span, format!("candidate: `{candidate}`"));
    }
    cx.report(diagnostic);
}

fn describe_call(cx: &Context, name: Symbol, types: impl Iterator<Item = Type>) -> String {
    format!("{}({})", cx.name(name), types.map(|ty| cx.module.type_name(ty)).collect::<Vec<_>>().join(", "))
}

pub(crate) fn call_declared(
    cx: &mut Context,
    body: &mut Body,
    settings: &Settings,
    id: FunctionId,
    arguments: &[ExprId],
    span: Span,
) -> ExprId {
    body.note_callee(cx, id);
    let parameters = cx.module.functions[id].parameters.ids();
    let passed: SmallVec<[ExprId; 8]> =
        parameters.zip(arguments).map(|(parameter, &it)| pass(cx, settings, it, parameter)).collect();
    let list = cx.module.operands.extend(passed);
    let function = &cx.module.functions[id];
    let mut flags = ExprFlags::SIDE_EFFECTS;
    flags.set(ExprFlags::NON_UNIFORM, function.qualifiers.has(Qualifier::NON_UNIFORM));
    let (kind, precision) = (ExprKind::Call(id, list), function.qualifiers.precision);
    cx.module.exprs.push(hir::Expr { kind, ty: function.result, span, precision, flags })
}

fn pass(cx: &mut Context, settings: &Settings, argument: ExprId, parameter: VariableId) -> ExprId {
    let declared = &cx.module.variables[parameter];
    let (ty, flags, direction) = (declared.ty, declared.qualifiers.flags, direction(declared.storage));
    let span = cx.span(argument);
    if ty.numeric().is_none() {
        check_handle_argument(cx, argument, parameter);
        // A ray query changes in place, and is never copied back.
        if cx.traits(ty).contains(Traits::TRAVERSAL) {
            return argument;
        }
    }
    if flags.contains(Qualifier::SPIRV_LITERAL) && cx.module.constant(argument).is_none() {
        cx.error(span, format_args!("an argument for `spirv_literal` must be a constant"));
    }
    if flags.contains(Qualifier::SPIRV_BY_REFERENCE) {
        let is_place = cx.place(argument).storage.is_some_and(|it| it != Storage::Specialized) && cx.ty(argument) == ty;
        cx.ensure(
            is_place,
            span,
            format_args!("an argument for `spirv_by_reference` must be a variable of the same type"),
        );
        return argument;
    }
    if direction == Direction::In {
        return conversions::coerce(cx, argument, ty, span);
    }
    places::check_writable(cx, settings, argument);
    argument
}

fn check_handle_argument(cx: &mut Context, argument: ExprId, parameter: VariableId) {
    let (ty, span) = (cx.ty(argument), cx.span(argument));
    let mut unmarked = argument;
    while let ExprKind::Convert(inner) = cx.module.exprs[unmarked].kind {
        unmarked = inner;
    }
    let is_combined = matches!(cx.module.types.kind(ty), TypeKind::Image(_))
        && matches!(cx.module.exprs[unmarked].kind, ExprKind::Construct(_));
    cx.ensure(
        !is_combined,
        span,
        format_args!("a sampler constructor can only be the argument of a built-in function"),
    );
    if !cx.traits(ty).contains(Traits::DESCRIPTOR) {
        return;
    }
    let parameter = &cx.module.variables[parameter];
    let place = cx.place(unmarked);
    let given = place.variable.map(|variable| cx.module.variables[variable].qualifiers.get(Layout::Format));
    let wanted = parameter.qualifiers.get(Layout::Format);
    // A parameter without a format takes that of its argument.
    let needs_no_format =
        |given: Option<u32>| wanted.is_none() || given.is_none() && parameter.qualifiers.has(Qualifier::WRITE_ONLY);
    let text = if !parameter
        .qualifiers
        .flags
        .contains((Qualifier::MEMORY - Qualifier::RESTRICT - Qualifier::NON_TEMPORAL) & place.flags)
    {
        "the argument has a memory qualifier that the parameter lacks"
    } else if given.is_some_and(|given| given != wanted && !needs_no_format(given)) {
        "the image's format is not the parameter's"
    } else {
        return;
    };
    cx.report(Diagnostic::error(text).primary(span, "").secondary(parameter.span, "the parameter is declared here"));
}

fn direction(storage: Storage) -> Direction {
    if let Storage::Parameter(direction) = storage { direction } else { Direction::In }
}
