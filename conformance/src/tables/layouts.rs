//! Probes that state the layout qualifiers.

use frontend::catalogue::{self, LayoutQualifier};
use frontend::extensions::Extension::{self, *};
use hir::{ScalarType, Stage, Stages};

use super::{Code, Probe, Table, context, home_of, types};

/// Where a qualifier stands: the names (`x*` is every name that starts with `x`), a declaration with the name for `@`,
/// and the further extensions that it takes. The first row that fits applies.
#[rustfmt::skip]
const DECLARATIONS: &[(&str, &str, &[Extension])] = &[
    ("location", "layout(@ = 1) out vec4 v;", &[]),
    ("component", "layout(location = 0, @ = 1) out float v;", &[ARB_separate_shader_objects]),
    ("index", "layout(location = 0, @ = 1) out float v;", &[]),
    ("set binding", "layout(@ = 1) uniform highp sampler2D v;", &[]),
    ("offset align", "layout(std140) uniform B { layout(@ = 16) vec4 v; };", &[]),
    ("xfb_buffer stream", "layout(@ = 1) out vec4 v;", &[]),
    ("xfb_offset xfb_stride", "layout(@ = 16) out vec4 v;", &[]),
    ("input_attachment_index", "layout(@ = 1) uniform highp subpassInput v;", &[]),
    ("constant_id", "layout(@ = 1) const int v = 2;", &[]),
    ("buffer_reference_align", "layout(buffer_reference, @ = 16) buffer B { vec4 v; };", &[]),
    ("secondary_view_offset", "layout(@ = 1) out highp int gl_Layer;", &[NV_viewport_array2]),
    ("viewport_relative", "layout(@) out highp int gl_Layer;", &[]),
    ("bank member_offset", "layout(push_constant, @ = 4) uniform B { vec4 v; };", &[]),
    ("row_major column_major std140 scalar shared packed push_constant", "layout(@) uniform B { mat4 v; };", &[]),
    ("std430 buffer_reference shaderrecord*", "layout(@) buffer B { vec4 v; };", &[]),
    ("passthrough", "layout(@) in vec4 v[]; layout(triangles) in;", &[]),
    ("override_coverage", "layout(@) out int gl_SampleMask[1];", &[]),
    ("tile_attachmentqcom", "layout(@, rgba8) uniform highp image2D v;", &[]),
    ("descriptor_heap", "layout(@) uniform highp texture2D v[];", &[]),
    ("descriptor_stride", "layout(descriptor_heap, @ = 64) uniform highp texture2D v[];", &[]),
    ("descriptor_size", "resourceheap H { layout(@ = 64) highp texture2D v; } h;", &[EXT_descriptor_heap]),
    ("heap_offset", "layout(@ = 64) resourceheap H { highp texture2D v; } h;", &[EXT_descriptor_heap]),

    ("points lines lines_adjacency triangles triangles_adjacency",
        "layout(@) in; layout(points, max_vertices = 1) out;", &[]),
    ("line_strip triangle_strip", "layout(points) in; layout(@, max_vertices = 1) out;", &[]),
    ("max_vertices", "layout(points) in; layout(points, @ = 2) out;", &[]),
    ("invocations", "layout(points, @ = 2) in; layout(points, max_vertices = 1) out;", &[]),
    ("max_primitives", "layout(local_size_x = 1) in; layout(points, max_vertices = 2, @ = 2) out;", &[]),
    ("quads isolines", "layout(@) in;", &[]),
    ("equal_spacing fractional_* cw ccw point_mode", "layout(triangles, @) in;", &[]),
    ("vertices", "layout(@ = 2) out;", &[]),
    ("num_views local_size_*", "layout(@ = 2) in;", &[]),
    ("shading_rate_xqcom", "layout(@ = 2, shading_rate_yQCOM = 1, shading_rate_zQCOM = 1) in;", &[]),
    ("shading_rate_yqcom", "layout(shading_rate_xQCOM = 1, @ = 2, shading_rate_zQCOM = 1) in;", &[]),
    ("shading_rate_zqcom", "layout(shading_rate_xQCOM = 1, shading_rate_yQCOM = 1, @ = 2) in;", &[]),
    ("derivative_group_*", "layout(local_size_x = 2, local_size_y = 2) in; layout(@) in;", &[]),
    ("primitive_culling", "layout(@);", &[EXT_ray_query]),

    ("origin_upper_left pixel_center_integer", "layout(@) in vec4 gl_FragCoord;", &[]),
    ("depth_*", "layout(@) out highp float gl_FragDepth;", &[]),
    ("stencil_ref_*", "layout(@) out int gl_FragStencilRefARB;", &[ARB_shader_stencil_export]),
    ("blend_support_*", "layout(@) out;", &[]),
    ("post_depth_coverage", "layout(early_fragment_tests, @) in;", &[ARB_shader_image_load_store]),
    ("shading_rate_interlock_*", "layout(@) in;", &[ARB_fragment_shader_interlock]),
    ("quad_derivatives full_quads early_* non_coherent_* pixel_interlock_* sample_interlock_*", "layout(@) in;", &[]),
];

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|listed| listed.strip_suffix('*').map_or(listed == name, |start| name.starts_with(start)))
}

fn declaration(qualifier: &LayoutQualifier) -> (String, Vec<Extension>) {
    let prefix = match qualifier.format_of {
        None => {
            let row = DECLARATIONS.iter().find(|row| is_among(qualifier.name, row.0));
            let row = row.unwrap_or_else(|| panic!("add a declaration for `{}` to `layouts.rs`", qualifier.name));
            return (row.1.to_owned(), row.2.to_vec());
        }
        Some(ScalarType::I32) => "i",
        Some(ScalarType::U32) => "u",
        Some(ScalarType::I64) => "i64",
        Some(ScalarType::U64) => "u64",
        Some(_) => "",
    };
    (format!("layout(@) uniform highp writeonly {prefix}image2D v;"), types::extensions(prefix))
}

/// A declaration is written for one stage, so of the others only those that lack the qualifier are tried.
pub fn table() -> Table {
    let qualifiers = catalogue::layout_qualifiers();
    let mut table = Table { rows: qualifiers.len(), probes: Vec::new() };
    let mut at_edges = Vec::new();
    for qualifier in &qualifiers {
        let (name, conditions) = (qualifier.name, std::slice::from_ref(&qualifier.availability));
        let (declaration, extensions) = declaration(qualifier);
        let mut home = home_of(name, conditions);
        if name == "num_views" {
            home.stage = Stage::Vertex;
        }
        let is_own_layout = declaration.contains(") in;") || declaration.contains(") out;");
        let code = code(&declaration.replace('@', name), is_own_layout);
        for edge in context::edges(conditions, &home) {
            let is_home = edge == home;
            let suitable: Vec<_> = extensions.iter().copied().filter(|&it| context::suits(it, edge.version)).collect();
            let mut context = edge.with(&suitable);
            let is_available = context.meets(conditions);
            context.states_layout = !(is_own_layout && is_available);
            let probe = Probe { name, form: format!("layout({name})"), context, code: code.clone(), is_available };
            match probe.context.stage == home.stage {
                _ if !probe.context.exists() => {}
                false if is_available => {}
                // Without its own layout, a stage like these has no shader to check the declarations in.
                true if is_home || is_own_layout && home.stage.is_in(NEED_A_LAYOUT) => table.probes.push(probe),
                _ => at_edges.push(probe),
            }
        }
        assert!(table.probes.iter().any(|it| it.name == name && it.is_available), "no shader states `{name}`");
    }
    table.add_those_in_reach(at_edges);
    table
}

const NEED_A_LAYOUT: Stages = Stages::GEOMETRY.union(Stages::TESSELLATION).union(Stages::MESH);

fn code(declaration: &str, is_own_layout: bool) -> Code {
    // What follows a leading `layout(…)` may be a declaration without it.
    let split = declaration.find(") ").filter(|_| declaration.starts_with("layout(") && !is_own_layout);
    let split = split.filter(|&end| !declaration[end..].contains("layout("));
    let (usage, globals) = declaration.split_at(split.map_or(declaration.len(), |end| end + 1));
    Code { global_usage: usage.to_owned(), globals: globals.to_owned(), stands_alone: true, ..Code::default() }
}
