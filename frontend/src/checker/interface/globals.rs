//! What each storage qualifier allows a global to be (GLSL 4.60 §4.3.4 to §4.3.8).

use hir::layout::{is_arrayed, per_vertex_type};
use hir::{Layout, Member, Qualifier, Span, Stage, Stages, Storage, Symbol, Type, TypeKind, Variable};

use super::layout_rules;
use super::locations::Locations;
use super::transform_feedback::{FEEDBACK, Feedback};
use crate::advice;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::Declared;
use crate::checker::symbols::reserved;
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;

const UNINTERPOLATED: Qualifier = Qualifier::FLAT.union(Qualifier::EXPLICIT_INTERPOLATION).union(Qualifier::PER_VERTEX);
const FOR_VARYINGS: Qualifier = Qualifier::INTERPOLATION.union(Qualifier::AUXILIARY).union(Qualifier::MESH);

const LOOSE_UNIFORM: &str = "under Vulkan, a uniform that is not opaque must be in a block";

/// A global that is not a block.
pub(crate) fn check_global(
    cx: &mut Context,
    locations: &mut Locations,
    feedback: &mut Feedback,
    variable: &mut Variable,
    declared: &Declared,
) {
    let Variable { name, span, ty, storage, .. } = *variable;
    if ty == Type::ERROR {
        return;
    }
    reserved::check_builtin_overload(cx, name, span);
    let traits = cx.traits(ty);
    if let Some(rule) = broken_storage_rule(cx, variable, traits) {
        if rule == LOOSE_UNIFORM {
            let error = Diagnostic::error(format!("`{}`: {rule}", cx.name(name))).primary(span, "");
            return cx.report(advice::for_loose_uniform(cx, error, variable, declared.span));
        }
        return cx.declaration_error(name, span, rule);
    }
    match storage {
        Storage::Input | Storage::Output => {
            cx.require_arithmetic(traits & Traits::INT8, "a stage variable that holds", span);
            check_stage_variable(cx, variable);
        }
        Storage::Uniform => {}
        _ => {
            cx.require_arithmetic(traits, "a variable that holds", span);
        }
    }
    if storage == Storage::Shared {
        cx.require(Feature::ComputeStage, "`shared`", span);
    }
    if declared.span != Span::NONE {
        layout_rules::check_variable_layout(cx, locations, feedback, variable, declared);
    }
}

fn broken_storage_rule(cx: &Context, variable: &Variable, traits: Traits) -> Option<&'static str> {
    let Variable { storage, qualifiers, .. } = variable;
    let is_loose = cx.is_for_vulkan() && !cx.options.relaxed_vulkan_rules;
    Some(match storage {
        Storage::Parameter(_) => "`inout` is for parameters",
        Storage::Buffer => "`buffer` is for blocks",
        Storage::ResourceHeap | Storage::SamplerHeap => "`resourceheap` and `samplerheap` are for blocks",
        Storage::Uniform if is_loose && traits.contains(Traits::ATOMIC_COUNTER) => "Vulkan has no atomic counters",
        Storage::Uniform if is_loose && traits.contains(Traits::DATA) && !traits.intersects(Traits::OPAQUE) => {
            LOOSE_UNIFORM
        }
        Storage::Uniform if is_loose && traits.contains(Traits::STRUCT) => {
            "under Vulkan, a uniform struct cannot hold a sampler or image"
        }
        _ if qualifiers.has(Qualifier::CONST) && *storage != Storage::Private => {
            "`const` does not go with a storage qualifier"
        }
        _ if qualifiers.has(Qualifier::PER_TASK) => "`taskNV` is for blocks",
        _ if qualifiers.has(Qualifier::MEMORY - Qualifier::NON_PRIVATE)
            && !traits.intersects(Traits::REFERENCE)
            && !is_storage_resource(cx, variable.ty) =>
        {
            "memory qualifiers are for images, buffer blocks and references"
        }
        _ => return broken_qualifier_rule(variable),
    })
}

fn is_storage_resource(cx: &Context, ty: Type) -> bool {
    match cx.module.types.kind(cx.module.types.innermost(ty)) {
        TypeKind::Image(image) => image.class == hir::ImageClass::Storage,
        kind => matches!(kind, TypeKind::Generic(_)) && cx.module.types.is_opaque(kind),
    }
}

/// The rules that variables and blocks share.
pub(crate) fn broken_qualifier_rule(Variable { storage, qualifiers, .. }: &Variable) -> Option<&'static str> {
    let is_varying = matches!(storage, Storage::Input | Storage::Output);
    Some(if qualifiers.has(FOR_VARYINGS | Qualifier::INVARIANT) && !is_varying {
        "this qualifier is for shader inputs and outputs"
    } else if qualifiers.has(Qualifier::NON_UNIFORM)
        && (!matches!(storage, Storage::Input | Storage::Private) || qualifiers.has(Qualifier::CONST))
    {
        "`nonuniformEXT` is for inputs, parameters and plain variables"
    } else if qualifiers.has(Qualifier::SPIRV_BY_REFERENCE | Qualifier::SPIRV_LITERAL) {
        "this qualifier is for parameters"
    } else {
        return None;
    })
}

pub(crate) fn check_invariant(cx: &mut Context, name: Symbol, span: Span, storage: Storage) {
    let has_invariant_inputs =
        !cx.allows(Feature::RemovalOfInvariantInputs) || cx.is_es_100() || cx.is_opengl() && !cx.is_es();
    let inputs_may_be = has_invariant_inputs && cx.module.stage != Stage::Vertex;
    if storage != Storage::Output && !(storage == Storage::Input && inputs_may_be) {
        cx.declaration_error(name, span, "`invariant` is for outputs");
    }
}

/// An input or output, be it a block or not.
pub(crate) fn check_stage_variable(cx: &mut Context, variable: &Variable) {
    let Variable { name, span, ty, storage, ref qualifiers, .. } = *variable;
    if qualifiers.has(Qualifier::INVARIANT) {
        check_invariant(cx, name, span, storage);
    }
    if qualifiers.get(Layout::RawDecoration).is_some() || qualifiers.has(Qualifier::PER_TASK) {
        return;
    }
    if let Some(rule) = broken_stage_rule(cx, variable) {
        return cx.declaration_error(name, span, rule);
    }
    if (cx.module.stage, storage) == (Stage::Vertex, Storage::Input) && cx.traits(ty).contains(Traits::DOUBLE) {
        cx.require(Feature::DoubleAttribute, "a `double` vertex input", span);
    }
    let element = cx.module.types.innermost(ty);
    let own = [Member { name, span, ty, qualifiers: qualifiers.clone() }];
    let is_block = cx.is_block(element);
    let parts = if is_block { cx.module.types.members(element) } else { &own };
    if let Some((part, rule)) =
        parts.iter().find_map(|part| Some((part, broken_varying_rule(cx, part, storage, is_block)?)))
    {
        cx.declaration_error(part.name, part.span, rule);
    }
}

fn broken_stage_rule(cx: &Context, variable: &Variable) -> Option<&'static str> {
    let Variable { ty, storage, ref qualifiers, .. } = *variable;
    let (stage, types) = (cx.module.stage, &cx.module.types);
    let traits = cx.traits(ty);
    let pipeline = Stages::VERTEX_PROCESSING | Stages::FRAGMENT;
    let is_matrix = types.innermost(ty).numeric().is_some_and(|shape| shape.is_matrix());
    Some(match (stage, storage) {
        (_, Storage::Input) if stage.is_in(Stages::WORKGROUP) => "this stage has no inputs of its own",
        (_, Storage::Output) if !stage.is_in(pipeline | Stages::MESH) => "this stage has no outputs of its own",
        (Stage::Vertex, Storage::Input) | (Stage::Fragment, Storage::Output) if traits.contains(Traits::STRUCT) => {
            "a vertex input or fragment output cannot be a struct or block"
        }
        (Stage::Vertex, Storage::Input) | (Stage::Fragment, Storage::Output) if qualifiers.has(FOR_VARYINGS) => {
            "a vertex input or fragment output takes no interpolation qualifier"
        }
        (Stage::Vertex, Storage::Input) if cx.is_es() && traits.contains(Traits::ARRAY) => {
            "in GLSL ES a vertex input cannot be an array"
        }
        (Stage::Fragment, Storage::Output) if is_matrix || traits.intersects(Traits::DOUBLE | Traits::INT64) => {
            "a fragment output cannot be a matrix or have 64-bit components"
        }
        (Stage::TessControl, Storage::Input) | (Stage::TessEvaluation, Storage::Output)
            if qualifiers.has(Qualifier::PATCH) =>
        {
            "`patch` is for control outputs and evaluation inputs"
        }
        _ if qualifiers.has(Qualifier::PATCH) && qualifiers.has(Qualifier::INTERPOLATION) => {
            "`patch` takes no interpolation qualifier"
        }
        _ if is_arrayed(stage, storage, qualifiers.flags)
            && !matches!(types.kind(ty), TypeKind::Array(..))
            && !qualifiers.has(Qualifier::PASSTHROUGH) =>
        {
            "it must be an array, with one element for each vertex or primitive"
        }
        (Stage::Vertex | Stage::Fragment, _)
            if cx.is_es() && nests_aggregates(cx, per_vertex_type(&cx.module, variable)) =>
        {
            "in GLSL ES it cannot nest arrays and structs"
        }
        _ => return None,
    })
}

fn nests_aggregates(cx: &Context, ty: Type) -> bool {
    let types = &cx.module.types;
    let is_aggregate = |ty| cx.traits(ty).intersects(Traits::ARRAY | Traits::STRUCT);
    match types.kind(ty) {
        TypeKind::Array(element, _) => is_aggregate(element) && !cx.is_block(element),
        _ => !cx.is_block(ty) && types.members(ty).iter().any(|member| is_aggregate(member.ty)),
    }
}

fn broken_varying_rule(cx: &Context, part: &Member, storage: Storage, is_in_block: bool) -> Option<&'static str> {
    let traits = cx.traits(part.ty);
    // glslang does not ask `flat` of a block's members, and shaders rely on that.
    let is_interpolated = (!is_in_block || cx.is_opengl())
        && (cx.module.stage, storage) == (Stage::Fragment, Storage::Input)
        && !part.qualifiers.has(UNINTERPOLATED | Qualifier::PER_PRIMITIVE);
    Some(if traits.intersects(Traits::BOOL | Traits::NARROW_FLOAT) {
        "an input or output cannot hold a `bool`, `bfloat16_t` or a smaller float"
    } else if traits.contains(Traits::REFERENCE) {
        "an input or output cannot hold a reference: pass it as `uint64_t` or `uvec2`"
    } else if part.qualifiers.has(Qualifier::PER_VERTEX)
        && (cx.module.stage, storage) != (Stage::Fragment, Storage::Input)
    {
        "`pervertexEXT` is for fragment inputs"
    } else if storage == Storage::Input && part.qualifiers.layout.iter().any(|entry| FEEDBACK.contains(&entry.0)) {
        "this layout qualifier is for outputs"
    } else if is_interpolated && traits.intersects(Traits::INTEGER | Traits::DOUBLE) {
        "a fragment input that holds integers or doubles must be `flat`"
    } else {
        return None;
    })
}
