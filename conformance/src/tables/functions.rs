//! Probes that call the built-in functions.

use frontend::catalogue::{self, Function, Legacy, Overload, Passing};
use frontend::extensions::Extension::{self, *};
use hir::Client;

use super::{Code, Context, Probe, Table, context, extensions_for, home_of, recipes, types};

/// The extensions that some overloads need beyond their row's, by the words in their signatures.
const EXTENSIONS: &[(&[&str], &[Extension])] = &[
    (&["texture"], &[EXT_samplerless_texture_functions, EXT_texture_shadow_lod]),
    (&["Texture"], &[EXT_texture_shadow_lod]),
    (&["Fetch"], &[EXT_samplerless_texture_functions]),
    (&["Gather"], &[AMD_texture_gather_bias_lod]),
    (
        &["tomic"],
        &[KHR_memory_scope_semantics, EXT_shader_atomic_int64, EXT_shader_atomic_float, EXT_shader_atomic_float2],
    ),
    (&["subgroup", "8"], &[EXT_shader_subgroup_extended_types_int8]),
    (&["subgroup", "16"], &[EXT_shader_subgroup_extended_types_int16, EXT_shader_subgroup_extended_types_float16]),
    (&["subgroup", "64"], &[EXT_shader_subgroup_extended_types_int64]),
];

/// The same, for what even the simplest overload needs.
const ALWAYS_NEEDED: &[(&[&str], &[Extension])] = &[
    (&["sparseTextureGatherLod"], &[ARB_sparse_texture2]),
    (&["subgroupQuadA"], &[KHR_shader_subgroup_vote]),
    (&["controlBarrierArrive(int"], &[KHR_memory_scope_semantics]),
    (&["controlBarrierWait(int"], &[KHR_memory_scope_semantics]),
    (&["rayQuery", "accelerationStructure"], &[EXT_ray_query]),
];

/// These end the invocation, or may be called only once.
const STAND_ALONE: [&str; 6] =
    ["abortEXT", "EmitMeshTasksEXT", "ignoreIntersectionNV", "terminateRayNV", "InvocationInterlock", "SetMeshOutputs"];

/// One way to call a row.
struct Call {
    signature: String,
    /// Without the use.
    code: Code,
    expression: String,
    result: String,
    extensions: Vec<Extension>,
    needs_opengl: bool,
}

pub fn table() -> Table {
    let mut functions = catalogue::functions();
    functions.retain(|it| it.availability.legacy == Legacy::No);
    let mut table = Table { rows: functions.len(), probes: Vec::new() };
    let mut at_edges = Vec::new();
    let mut edges_by_availability: Vec<(_, Context, Vec<Context>)> = Vec::new();
    for function in &functions {
        let conditions = std::slice::from_ref(&function.availability);
        let mut home = home_of(function.name, conditions);
        let calls = calls(function);
        table.probes.extend(calls.iter().map(|call| at_home(function, call, &home)));

        let rank = |call: &&Call| {
            let is_common = ["(sampler2D,", "(iimage2D,", "(iimage2D)", "(sampler2D)", "(int,", "(float", "(vec"];
            (call.needs_opengl, call.extensions.len(), !is_common.iter().any(|it| call.signature.contains(it)))
        };
        let simplest =
            calls.iter().min_by_key(rank).unwrap_or_else(|| panic!("a row of `{}` has no call", function.name));
        if simplest.needs_opengl {
            home.client = Client::OpenGl;
        }
        let known = edges_by_availability.iter().position(|it| it.0 == conditions && it.1 == home);
        let known = known.unwrap_or_else(|| {
            edges_by_availability.push((conditions, home.clone(), context::edges(conditions, &home)));
            edges_by_availability.len() - 1
        });
        let namesakes: Vec<&Function> = functions.iter().filter(|other| other.name == function.name).collect();
        at_edges
            .extend(edges_by_availability[known].2.iter().filter_map(|it| at_edge(function, &namesakes, simplest, it)));
    }
    table.add_those_in_reach(at_edges);
    table
}

fn at_home(function: &Function, call: &Call, home: &Context) -> Probe {
    let mut context = home.clone().with(&call.extensions).with(&[EXT_shader_explicit_arithmetic_types]);
    context = context.with(&extensions_for(&call.signature, EXTENSIONS));
    if call.needs_opengl {
        context.client = Client::OpenGl;
    }
    let mut code = call.code.clone();
    code.use_exactly_as(&call.result, &call.expression);
    Probe { name: function.name, form: call.signature.clone(), context, code, is_available: true }
}

/// `None` where the row is not available but another of its name is, which might take the call.
fn at_edge(function: &Function, namesakes: &[&Function], call: &Call, edge: &Context) -> Option<Probe> {
    let context = edge.clone().with(&call.extensions);
    let has = |row: &Function| context.meets(std::slice::from_ref(&row.availability));
    let is_available = has(function);
    if !is_available && namesakes.iter().any(|row| has(row)) || !context.exists() {
        return None;
    }
    let mut code = call.code.clone();
    code.locals += &if call.result == "void" { String::new() } else { format!("{} r$;", call.result) };
    code.usage = format!("{}{};", if call.result == "void" { "" } else { "r$ = " }, call.expression);
    Some(Probe { name: function.name, form: call.signature.clone(), context, code, is_available })
}

fn calls(function: &Function) -> Vec<Call> {
    let mut calls = Vec::new();
    for overload in &function.overloads {
        let types: Vec<&str> = overload.parameters.iter().map(|it| it.ty.as_deref().unwrap_or("…")).collect();
        let signature = format!("{}({})", function.name, types.join(", "));
        // Only Vulkan has separate textures, and only OpenGL has rectangles.
        if signature.contains("texture2DRect") {
            continue;
        }
        let mut code = Code::default();
        let (expression, result, mut extensions) = match recipes::find(function.name, types.len()) {
            Some(recipe) => {
                code.globals = recipe.globals();
                let result = overload.result.as_deref().or(recipe.result).expect("the recipe gives the result's type");
                (format!("{}({})", function.name, recipe.arguments), result, recipe.extensions())
            }
            None => {
                let arguments = (0..types.len()).map(|position| argument(&mut code, &signature, overload, position));
                let expression = format!("{}({})", function.name, arguments.collect::<Vec<_>>().join(", "));
                (expression, overload.result.as_deref().unwrap_or_else(|| no_recipe(&signature)), Vec::new())
            }
        };
        if function.name == "endInvocationInterlockARB" {
            code.locals += "beginInvocationInterlockARB();";
        }
        code.stands_alone = STAND_ALONE.iter().any(|word| function.name.contains(word));
        extensions.extend(types.iter().chain([&result]).flat_map(|ty| types::extensions(ty)));
        extensions.extend(extensions_for(&signature, ALWAYS_NEEDED));
        let needs_opengl = signature.contains("2DRect") || signature.contains("atomic_uint");
        calls.push(Call { signature, code, expression, result: result.to_owned(), extensions, needs_opengl });
    }
    calls
}

fn no_recipe(signature: &str) -> ! {
    panic!("the table does not say enough to call `{signature}`: add a row to `recipes.rs`")
}

/// Declares what the argument needs, and spells it.
fn argument(code: &mut Code, signature: &str, overload: &Overload, position: usize) -> String {
    let parameter = &overload.parameters[position];
    let ty = parameter.ty.as_deref().unwrap_or_else(|| no_recipe(signature));
    let name = format!("a$_{position}");
    let is_nv = signature.contains("hitObjectNV");
    if let Some(qualifiers) = resource_qualifiers(ty, signature) {
        code.globals += &format!("{qualifiers} {ty} {name};");
        return name;
    }
    match parameter.passing {
        _ if ty == "accelerationStructureEXT" => {
            let spelling = if signature.starts_with("traceNV") { "accelerationStructureNV" } else { ty };
            code.globals += &format!("uniform {spelling} {name};");
        }
        _ if ty == "string" => return "\"text\"".to_owned(),
        // 1 is a scope, a cluster's size and a stream, and 0 is relaxed semantics.
        Passing::Constant if ty == "ivec2[4]" => return format!("{ty}(ivec2(0), ivec2(1), ivec2(2), ivec2(3))"),
        Passing::Constant => return format!("{ty}(1)"),
        Passing::Literal => return format!("{ty}(0)"),
        Passing::LocationOf(storage) => {
            let vendor = if is_nv && storage == "hitObjectAttribute" { "NV" } else { "EXT" };
            code.globals += &format!("layout(location = $) {storage}{vendor} vec4 {name};");
            return "$".to_owned();
        }
        Passing::Place if signature.starts_with("atomic") => code.globals += &format!("buffer B$ {{ {ty} {name}; }};"),
        Passing::Place if signature.starts_with("interpolateAtVertex") => {
            code.globals += &format!("__explicitInterpAMD in {ty} {name};");
        }
        Passing::Place if signature.starts_with("interpolate") => {
            code.globals += &format!("{}in {ty} {name};", if ty.starts_with('d') { "flat " } else { "" });
        }
        Passing::Place => code.locals += &format!("{ty} {name};"),
        Passing::Value | Passing::Out => code.globals += &format!("{ty} {name};"),
    }
    name
}

fn resource_qualifiers(ty: &str, signature: &str) -> Option<String> {
    const FORMATS: [(&str, &str); 6] =
        [("iimage", "r32i"), ("uimage", "r32ui"), ("i64", "r64i"), ("u64", "r64ui"), ("f16", "rgba16f"), ("", "r32f")];
    Some(match ty {
        "atomic_uint" => "layout(binding = 0) uniform".to_owned(),
        _ if ty.contains("subpassInput") => "layout(input_attachment_index = $) uniform highp".to_owned(),
        _ if ty.contains("attachmentEXT") => "layout(location = $) tileImageEXT highp".to_owned(),
        _ if ty.contains("sampler") || ty.contains("texture") => "uniform highp".to_owned(),
        _ if ty.contains("image") && signature.ends_with("f16vec2)") => "layout(rg16f) uniform highp".to_owned(),
        _ if ty.contains("image") && signature.ends_with("f16vec4)") => "layout(rgba16f) uniform highp".to_owned(),
        _ if ty.contains("image") => {
            format!("layout({}) uniform highp", FORMATS.iter().find(|it| ty.starts_with(it.0))?.1)
        }
        _ => return None,
    })
}
