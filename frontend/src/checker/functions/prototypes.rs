//! The rules for a function's parameters and result (GLSL 4.60 §6.1).

use hir::{Direction, Function, FunctionId, Layout, Qualifier, Qualifiers, Storage, Type, Variable, VariableId};
use smallvec::SmallVec;
use spv::limits::PARAMETERS;

use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::{Declarator, Declared};
use crate::checker::interface::layout_rules;
use crate::checker::symbols::precision::Precisions;
use crate::tables::features::Feature;

/// A function's header as it was read.
pub(crate) struct Prototype {
    pub declarator: Declarator,
    pub declared: Declared,
    pub parameters: SmallVec<[Variable; 4]>,
    /// A SPIR-V `FunctionControl` mask.
    pub control: u32,
}

pub(crate) fn parameter(
    cx: &mut Context,
    precisions: &mut Precisions,
    declared: &Declared,
    Declarator { name, span, ty }: Declarator,
) -> Variable {
    let direction = match declared.storage {
        Some(Storage::Output) => Direction::Out,
        Some(Storage::Parameter(direction)) => direction,
        _ => Direction::In,
    };
    let mut qualifiers = declared.qualifiers.clone();
    qualifiers.precision = precisions.declared_precision(cx, ty, qualifiers.precision, span);
    let traits = cx.traits(ty);
    let for_interfaces = Qualifier::INTERPOLATION | Qualifier::AUXILIARY | Qualifier::MESH | Qualifier::INVARIANT;
    let broken = if !matches!(declared.storage, None | Some(Storage::Input | Storage::Output | Storage::Parameter(_))) {
        Some("a parameter's storage is `in`, `out` or `inout`")
    } else if qualifiers.has(Qualifier::CONST) && direction != Direction::In {
        Some("a `const` parameter cannot be `out` or `inout`")
    } else if qualifiers.has(for_interfaces) {
        Some("this qualifier is for shader inputs and outputs, not parameters")
    } else if declared.has_layout_beside(&[Layout::Format, Layout::RawDecoration]) {
        Some("a parameter takes no layout qualifier")
    } else if qualifiers.get(Layout::Format).is_some_and(|format| !layout_rules::takes_format(cx, ty, format)) {
        Some("a format is for a storage image with components of its type")
    } else if traits.contains(Traits::NO_VALUE) {
        Some("a parameter cannot be `void`")
    } else if traits.contains(Traits::UNSIZED) {
        Some("an array parameter needs a size")
    } else if direction != Direction::In && traits.intersects(Traits::OPAQUE) {
        Some("an opaque parameter cannot be `out` or `inout`")
    } else {
        None
    };
    if let Some(rule) = broken {
        cx.declaration_error(name, span, rule);
    }
    cx.require_arithmetic(traits, "a parameter that holds", span);
    if direction != Direction::In && cx.dimensions(ty) > 0 {
        cx.require(Feature::ArraysAsOutputs, "an array as an `out` parameter", span);
    }
    Variable { name, span, ty, storage: Storage::Parameter(direction), qualifiers, initializer: None }
}

/// The qualifiers of the result.
pub(crate) fn check_prototype(cx: &mut Context, precisions: &mut Precisions, prototype: &Prototype) -> Qualifiers {
    let Prototype { declarator: Declarator { name, span, ty }, declared, .. } = prototype;
    let mut qualifiers = declared.qualifiers.clone();
    qualifiers.precision = precisions.declared_precision(cx, *ty, qualifiers.precision, *span);

    let traits = cx.traits(*ty);
    let mut allowed = Qualifier::PRECISE | Qualifier::NON_UNIFORM | Qualifier::INTERPOLATION;
    allowed.set(Qualifier::MEMORY, traits.contains(Traits::REFERENCE));
    if declared.storage.is_some()
        || !allowed.contains(qualifiers.flags)
        || declared.has_layout_beside(&[Layout::RawDecoration])
    {
        cx.declaration_error(*name, *span, "a function's result takes no such qualifier");
    } else if traits.intersects(Traits::UNSIZED | Traits::OPAQUE) || traits.contains(Traits::NO_VALUE | Traits::ARRAY) {
        cx.declaration_error(*name, *span, "a function cannot return something opaque, or an array with no size");
    }
    cx.require_arithmetic(traits, "a result that holds", *span);
    if cx.is_es_100() && traits.contains(Traits::ARRAY) || cx.dimensions(*ty) > 0 {
        cx.require(Feature::ArrayValues, "returning an array", *span);
    }
    cx.ensure(prototype.parameters.len() <= PARAMETERS.max, *span, format_args!("{PARAMETERS}"));
    qualifiers
}

pub(crate) fn agrees_with(cx: &mut Context, earlier: FunctionId, function: &Function, has_body: bool) -> bool {
    let earlier = &cx.module.functions[earlier];
    let passing = |parameter: VariableId| {
        let Variable { storage, qualifiers, .. } = &cx.module.variables[parameter];
        (*storage, qualifiers.has(Qualifier::CONST), qualifiers.precision)
    };
    let fault = if earlier.result != function.result && function.result != Type::ERROR {
        "is declared again with another return type"
    } else if has_body && (earlier.body.is_some() || earlier.instruction.is_some()) {
        "is defined twice"
    } else if cx.is_opengl() && earlier.qualifiers.precision != function.qualifiers.precision {
        "is declared again with another precision for its result"
    } else if cx.is_es_100() && !has_body {
        "is declared twice, which GLSL ES 100 does not allow"
    } else if !earlier.parameters.ids().map(passing).eq(function.parameters.ids().map(passing)) {
        "is declared again with other parameter qualifiers"
    } else {
        return true;
    };
    cx.conflict(format!("the function `{}` {fault}", cx.name(function.name)), function.span, earlier.span);
    false
}
