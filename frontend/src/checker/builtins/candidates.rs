//! Explains a call that no usable overload takes.

use hir::{Intrinsic, Numeric, ScalarType, Span, Type};

use super::patterns::Overload;
use super::{patterns, resolve};
use crate::builtins::functions::Function;
use crate::builtins::functions::row::{Mode, Parameter, Pattern, Row};
use crate::checker::context::Context;
use crate::checker::functions::ranking::NoOverload;
use crate::checker::symbols::reserved;
use crate::diagnostic::Diagnostic;

/// The most arguments that any function on an image takes.
pub(crate) const MAX_IMAGE_ARGUMENTS: usize = 10;

/// The overload of another version, stage or extension that the call seems to mean. If there is none, reports it.
#[cold]
pub(crate) fn overload_to_blame(
    cx: &mut Context,
    function: Function,
    types: &[Type],
    failure: NoOverload,
    span: Span,
) -> Option<Overload> {
    let call = describe_builtin_call(cx, function, types);
    let text = match failure {
        NoOverload::Ambiguous(..) => format!("the call `{call}` is ambiguous"),
        NoOverload::NoMatch => {
            let here =
                resolve::converting_overload(cx, function, types, |cx, row| cx.is_for_this_stage(&row.availability));
            let withheld = here.or_else(|_| resolve::converting_overload(cx, function, types, |_, _| true));
            if let Ok(withheld) = withheld {
                return Some(withheld);
            }
            format!("no overload of the built-in function matches the call `{call}`")
        }
    };
    let is_visible = reserved::is_builtin_visible(cx, function);
    let mut candidates = Vec::new();
    for row in function.rows() {
        if !is_visible || cx.is_available(&row.availability) {
            candidates.extend(describe_row(cx, row, types));
        }
    }
    candidates.dedup();
    let mut diagnostic = Diagnostic::error(text).primary(span, "");
    if candidates.is_empty() {
        diagnostic =
            diagnostic.note(format!("{function} takes another type of texture or image as its first argument"));
    }
    for candidate in candidates {
        diagnostic = diagnostic.note(format!("candidate: `{}({candidate})`", function.name()));
    }
    cx.report(diagnostic);
    None
}

pub(crate) fn describe_builtin_call(cx: &Context, function: Function, types: &[Type]) -> String {
    let types: Vec<String> = types.iter().map(|&ty| cx.module.type_name(ty)).collect();
    format!("{}({})", function.name(), types.join(", "))
}

/// The parameter lists of a row's overloads that are nearest to the call.
fn describe_row(cx: &mut Context, row: &'static Row, types: &[Type]) -> Vec<String> {
    if let Intrinsic::Image(..) = row.intrinsic {
        return describe_image_row(cx, row, types);
    }
    let generic = nearest_generic(cx, row, types);
    let described = row.parameters().iter().map(|&parameter| {
        let ty = match parameter.pattern {
            Pattern::Any => None,
            pattern => patterns::pattern_type(cx, pattern, generic, generic, &[]),
        };
        describe_parameter(cx, ty, parameter)
    });
    vec![described.collect::<Vec<_>>().join(", ")]
}

fn describe_image_row(cx: &mut Context, row: &'static Row, types: &[Type]) -> Vec<String> {
    let Some(generic) = resolve::generic_given(cx, row, types) else { return Vec::new() };
    let padded: Vec<Type> = types.iter().copied().chain([Type::VOID; MAX_IMAGE_ARGUMENTS]).collect();
    let overloads: Vec<Overload> = (1..=MAX_IMAGE_ARGUMENTS)
        .filter_map(|count| resolve::instantiate_row(cx, row, generic, &padded[..count]))
        .collect();
    let describe = |&(ty, parameter): &(Type, Parameter)| describe_parameter(cx, Some(ty), parameter);
    overloads.iter().map(|it| it.parameters.iter().map(describe).collect::<Vec<_>>().join(", ")).collect()
}

/// The type in the row's domain that is most like the argument for `T`.
fn nearest_generic(cx: &mut Context, row: &Row, types: &[Type]) -> Type {
    let given = resolve::generic_given(cx, row, types).unwrap_or(Type::FLOAT);
    let Numeric { scalar, columns, rows } =
        given.numeric().unwrap_or(Numeric { scalar: ScalarType::F32, columns: 1, rows: 1 });
    let scalars = [scalar, ScalarType::F32, ScalarType::I32].into_iter().chain(row.domain.scalars());
    let shapes = [(columns, rows), (1, rows), (1, 3), (1, 2), (1, 1), (3, 3)];
    let others = scalars.flat_map(|scalar| shapes.map(|(columns, rows)| Type::matrix(scalar, columns, rows)));
    std::iter::once(given).chain(others).find(|&ty| resolve::is_in_domain(cx, ty, row.domain)).unwrap_or(given)
}

fn describe_parameter(cx: &Context, ty: Option<Type>, parameter: Parameter) -> String {
    let noun = match (ty, parameter.pattern) {
        (Some(ty), _) => cx.module.type_name(ty),
        (_, Pattern::AnyOf(family)) => format!("<{family:?}>"),
        (_, Pattern::AnyArray | Pattern::NumberArray) => "<array>".to_owned(),
        (_, Pattern::OtherVector) => "<vector>".to_owned(),
        (_, Pattern::SameAs(_)) => "<the same>".to_owned(),
        _ => "<any>".to_owned(),
    };
    match parameter.mode {
        mode if mode.contains(Mode::OUT) => format!("out {noun}"),
        mode if mode.contains(Mode::REPEATED) => format!("{noun}…"),
        _ => noun,
    }
}
