//! Where each layout qualifier may stand, and where one must (GLSL 4.60 §4.4, GL_KHR_vulkan_glsl).

use hir::layout::locations;
use hir::{ImageClass, Layout, Qualifier, Stages, Storage, Type, TypeKind, Variable};
use spv::ImageFormat;

use super::heaps;
use super::locations::Locations;
use super::transform_feedback::Feedback;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared;
use crate::checker::declarations::declared::Declared;
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;
use crate::tables::layout_names::format_scalar;
use crate::tables::limits::Limit;

/// A global that is not a block.
pub(crate) fn check_variable_layout(
    cx: &mut Context,
    locations: &mut Locations,
    feedback: &mut Feedback,
    variable: &mut Variable,
    declared: &Declared,
) {
    // Such a uniform will be a block's member, which has a matrix order and no location.
    let is_gathered =
        cx.has_relaxed_rules() && variable.storage == Storage::Uniform && cx.traits(variable.ty).contains(Traits::DATA);
    if is_gathered {
        variable.qualifiers.remove(Layout::Location);
    }
    let has_order = variable.qualifiers.has(Qualifier::MATRIX_ORDER) && !is_gathered;
    let is_for_blocks = declared.packing.is_some() || declared.role.is_some() || has_order;
    if is_for_blocks {
        return cx.declaration_error(variable.name, variable.span, "this layout qualifier is for blocks");
    }
    if let TypeKind::Image(image) = cx.module.types.kind(cx.module.types.innermost(variable.ty))
        && !declared.has_refused_layout
    {
        check_image(cx, variable, image);
    }
    if cx.traits(variable.ty).contains(Traits::ATOMIC_COUNTER) {
        locations.place_counter(cx, variable);
    }
    check_layout(cx, locations, feedback, variable, declared);
}

/// The rules that variables and blocks share.
pub(crate) fn check_layout(
    cx: &mut Context,
    locations: &mut Locations,
    feedback: &mut Feedback,
    variable: &mut Variable,
    declared: &Declared,
) {
    let Variable { name, span, storage, .. } = *variable;
    declared::refuse_settings(cx, declared);
    let misplaced =
        variable.qualifiers.layout.iter().find_map(|&(key, value)| misplaced_layout(cx, key, value, variable));
    let mut broken = misplaced.or_else(|| heaps::broken_heap_rule(cx, variable, declared));
    if broken.is_none() && !declared.has_refused_layout && !cx.is_opengl() {
        broken = missing_layout(cx, variable);
    }
    if let Some(rule) = broken {
        return cx.declaration_error(name, span, rule);
    }
    if variable.qualifiers.get(Layout::Location).is_some() {
        let is_at_an_end = matches!(
            (cx.module.stage, storage),
            (hir::Stage::Vertex, Storage::Input) | (hir::Stage::Fragment, Storage::Output)
        );
        match storage {
            Storage::Input | Storage::Output if !cx.is_es() && cx.is_block(cx.module.types.innermost(variable.ty)) => {
                cx.require(Feature::EnhancedLayouts, "a location on a block", span)
            }
            Storage::Input | Storage::Output if !is_at_an_end => {
                cx.require(Feature::VaryingLocations, "a location between stages", span)
            }
            Storage::Uniform => cx.require(Feature::UniformLocations, "a location on a uniform", span),
            _ => true,
        };
    }
    locations.claim_locations(cx, variable);
    if storage == Storage::Output {
        feedback.capture_output(cx, variable);
    }
}

fn misplaced_layout(cx: &Context, key: Layout, value: u32, variable: &Variable) -> Option<&'static str> {
    let Variable { ty, storage, ref qualifiers, .. } = *variable;
    let element = cx.module.types.innermost(ty);
    let class = if let TypeKind::Image(image) = cx.module.types.kind(element) { Some(image.class) } else { None };
    let (is_vulkan, has_location) = (cx.is_for_vulkan(), qualifiers.get(Layout::Location).is_some());
    let is_varying = matches!(storage, Storage::Input | Storage::Output);
    let has_no_locations =
        matches!(storage, Storage::Private | Storage::Shared | Storage::TaskPayload | Storage::HitAttribute)
            || matches!(storage, Storage::Uniform | Storage::Buffer | Storage::PushConstant | Storage::ShaderRecord)
                && cx.is_block(element);
    let texture_units = cx.options.limits.get(Limit::MaxCombinedTextureImageUnits) as u32;
    Some(match key {
        Layout::Location if has_no_locations => "`location` is for inputs, outputs and loose uniforms",
        Layout::Component | Layout::Index if !(is_varying && has_location) => {
            "`component` and `index` go with an input's or output's `location`"
        }
        Layout::Index if storage != Storage::Output => "`index` is for fragment outputs",
        Layout::Set | Layout::Binding if matches!(storage, Storage::PushConstant | Storage::ShaderRecord) => {
            "a push constant or shader record has no `set` or `binding`"
        }
        Layout::Binding
            if !(cx.is_descriptor(variable) || storage == Storage::Uniform && cx.options.relaxed_vulkan_rules) =>
        {
            "`binding` is for uniform and buffer blocks, and opaque uniforms"
        }
        Layout::Binding
            if !is_vulkan
                && class.is_some()
                && value.saturating_add(locations(&cx.module.types, ty)) > texture_units =>
        {
            "`binding`, or that of the last element, is not below `gl_MaxCombinedTextureImageUnits`"
        }
        Layout::Set if !matches!(storage, Storage::Uniform | Storage::Buffer) => "`set` is for uniforms and buffers",
        Layout::Set if !is_vulkan && value != 0 => "OpenGL has no descriptor sets",
        Layout::Offset if !cx.traits(ty).contains(Traits::ATOMIC_COUNTER) => {
            "`offset` is for block members and atomic counters"
        }
        Layout::Align if !cx.is_block(element) => "`align` is for blocks and their members",
        Layout::XfbBuffer | Layout::XfbOffset | Layout::XfbStride | Layout::Stream | Layout::SecondaryViewOffset
            if storage != Storage::Output =>
        {
            "this layout qualifier is for outputs"
        }
        Layout::InputAttachmentIndex if class != Some(ImageClass::Subpass) => {
            "`input_attachment_index` is for subpass inputs"
        }
        Layout::ConstantId if !qualifiers.has(Qualifier::CONST) => "`constant_id` is for a `const` scalar",
        Layout::Format if class != Some(ImageClass::Storage) => "a format is for storage images",
        Layout::BufferReferenceAlign => "`buffer_reference_align` is for `buffer_reference` blocks",
        Layout::Bank | Layout::MemberOffset if storage != Storage::PushConstant => {
            "this layout qualifier is for push constants"
        }
        _ => return None,
    })
}

fn missing_layout(cx: &Context, variable: &Variable) -> Option<&'static str> {
    let Variable { ty, storage, ref qualifiers, .. } = *variable;
    let (types, traits) = (&cx.module.types, cx.traits(ty));
    let element = types.innermost(ty);
    let first_member = if cx.is_block(element) { types.members(element).first() } else { None };
    let is_placed =
        |it: &hir::Qualifiers| [Layout::Location, Layout::RawDecoration].iter().any(|&key| it.get(key).is_some());
    let lacks_location = !cx.options.auto_map_locations
        && !is_placed(qualifiers)
        && !first_member.is_some_and(|it| is_placed(&it.qualifiers));
    let is_bindable = first_member.is_some()
        || cx.is_for_vulkan() && matches!(types.kind(element), TypeKind::Image(_) | TypeKind::Sampler { .. });
    let lacks_binding = !cx.options.auto_bind_uniforms
        && qualifiers.get(Layout::Binding).is_none()
        && !cx.allows(Feature::DescriptorHeaps);
    match storage {
        Storage::Input | Storage::Output if lacks_location && !qualifiers.has(Qualifier::PER_TASK) => {
            Some("an input or output needs `layout(location = …)`, or the option `-fauto-map-locations`")
        }
        Storage::Uniform | Storage::Buffer if lacks_binding && is_bindable => {
            Some("a resource needs `layout(binding = …)`, or the option `-fauto-bind-uniforms`")
        }
        Storage::Uniform
            if lacks_location && first_member.is_none() && traits.contains(Traits::DATA) && !cx.is_for_vulkan() =>
        {
            Some("a loose uniform needs `layout(location = …)`, or the option `-fauto-map-locations`")
        }
        _ => None,
    }
}

pub(crate) fn takes_format(cx: &Context, ty: Type, format: u32) -> bool {
    let TypeKind::Image(image) = cx.module.types.kind(cx.module.types.innermost(ty)) else {
        return ty == Type::ERROR;
    };
    image.class == ImageClass::Storage && holds(ImageFormat(format), image.sampled)
}

fn check_image(cx: &mut Context, variable: &Variable, image: hir::Image) {
    let Variable { name, span, ref qualifiers, .. } = *variable;
    let format = qualifiers.get(Layout::Format).map(ImageFormat);
    let rule = match (image.class, format) {
        (ImageClass::Subpass, _) if !cx.require_stage(Stages::FRAGMENT, "a subpass input", span) => return,
        (ImageClass::Subpass, _) if cx.extensions.contains(Extension::EXT_shader_tile_image) => {
            "subpass inputs do not mix with GL_EXT_shader_tile_image"
        }
        (ImageClass::Subpass, _)
            if qualifiers.get(Layout::InputAttachmentIndex).is_none()
                && (!cx.allows(Feature::OptionalAttachmentIndex) || cx.dimensions(variable.ty) > 0) =>
        {
            "a subpass input needs `layout(input_attachment_index = …)`"
        }
        (ImageClass::Storage, None) if !qualifiers.has(Qualifier::WRITE_ONLY) => {
            cx.require(Feature::UnformattedImageLoads, "an image that has no format and is not `writeonly`", span);
            return;
        }
        (ImageClass::Storage, Some(format)) if !holds(format, image.sampled) => {
            "the format does not fit the image's component type"
        }
        (ImageClass::Storage, Some(format))
            if cx.is_es()
                && !matches!(
                    format,
                    ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui | ImageFormat::R64i | ImageFormat::R64ui
                )
                && !qualifiers.has(Qualifier::READ_ONLY | Qualifier::WRITE_ONLY) =>
        {
            "in GLSL ES an image of this format must be `readonly` or `writeonly`"
        }
        _ => return,
    };
    cx.declaration_error(name, span, rule);
}

fn holds(format: ImageFormat, sampled: hir::ScalarType) -> bool {
    let scalar = format_scalar(format);
    scalar == sampled || Type::scalar(scalar) == Type::FLOAT && sampled.is_float()
}
