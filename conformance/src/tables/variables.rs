//! Probes that name the built-in variables and constants, and the members of built-in blocks.

use frontend::catalogue::{self, Availability, Legacy, Role, Variable};
use frontend::extensions::Extension::*;
use hir::{Stage, Stages};

use super::{Code, Context, Probe, Table, context, home_of, types};

/// A variable, or a member of an array of blocks.
struct Row<'a> {
    variable: &'a Variable,
    /// How a shader names it.
    path: String,
    conditions: Vec<Availability>,
}

pub fn table() -> Table {
    let mut variables = catalogue::variables();
    variables.retain(|it| it.availability.legacy == Legacy::No);
    let rows: Vec<Row<'_>> = variables.iter().flat_map(rows_of).collect();
    let mut table = Table { rows: rows.len(), probes: Vec::new() };
    let mut at_edges = Vec::new();
    for row in &rows {
        let home = home_of(&row.path, &row.conditions);
        table.probes.push(probe(row, &home.clone().with(&[EXT_shader_explicit_arithmetic_types]), true));
        let namesakes: Vec<&Row<'_>> = rows.iter().filter(|other| other.path == row.path).collect();
        for edge in context::edges(&row.conditions, &home) {
            let probe = probe(row, &edge, false);
            if probe.is_available || !namesakes.iter().any(|other| probe.context.meets(&other.conditions)) {
                at_edges.push(probe);
            }
        }
    }
    table.probes.extend(variables.iter().filter(|it| !it.members.is_empty()).map(redeclaration));
    table.add_those_in_reach(at_edges);
    table
}

fn rows_of(variable: &Variable) -> Vec<Row<'_>> {
    let conditions = vec![variable.availability.clone()];
    if variable.members.is_empty() {
        return vec![Row { variable, path: variable.name.to_owned(), conditions }];
    }
    let index = if variable.name == "gl_out" { "gl_InvocationID" } else { "0" };
    let mut rows = Vec::new();
    for member in variable.members.iter().filter(|it| it.availability.legacy == Legacy::No) {
        let conditions = vec![variable.availability.clone(), member.availability.clone()];
        rows.push(Row { variable: member, path: format!("{}[{index}].{}", variable.name, member.name), conditions });
    }
    rows
}

/// An array of blocks is declared again, with only its first member.
fn redeclaration(block: &Variable) -> Probe {
    let row = &rows_of(block)[0];
    let mut probe = probe(row, &home_of(block.name, &row.conditions), false).alone();
    let storage = match block.name {
        "gl_in" => "in",
        "gl_MeshPrimitivesEXT" => "perprimitiveEXT out",
        "gl_MeshPrimitivesNV" => "perprimitiveNV out",
        _ => "out",
    };
    let (type_name, Variable { name, ty, .. }) = (block.ty.trim_end_matches("[]"), row.variable);
    probe.code.global_usage = format!("{storage} {type_name} {{ {ty} {name}; }} {}[];", block.name);
    Probe { name: block.name, form: probe.code.global_usage.clone(), ..probe }
}

fn probe(row: &Row<'_>, context: &Context, is_exact: bool) -> Probe {
    let Variable { name, ty, role, .. } = row.variable;
    let (element, dimensions) = ty.split_at(ty.find('[').unwrap_or(ty.len()));
    let value = format!("{}{}", row.path, "[0]".repeat(dimensions.matches('[').count()));
    let mut context = context.clone().with(&types::extensions(element));
    match *name {
        "gl_PrimitivePointIndicesEXT" => context.primitive = "points",
        "gl_PrimitiveLineIndicesEXT" => context.primitive = "lines",
        "gl_PointSize" if context.version.es && context.stage.is_in(Stages::TESSELLATION | Stages::GEOMETRY) => {
            context = context.with(&[EXT_geometry_point_size, EXT_tessellation_point_size]);
        }
        _ => {}
    }

    // A shader has one or the other of each pair of colour outputs. At home, the decorations are to be one variable's.
    let is_color = name.contains("FragColor") || name.contains("FragData");
    let stands_alone = is_color || is_exact && !matches!(role, Role::Constant(_));
    let mut code = Code { locals: format!("{element} v$;"), stands_alone, ..Code::default() };
    if *role == Role::Output {
        code.usage = format!("{value} = v$;");
    }
    let is_readable = *role != Role::Output || context.stage != Stage::Mesh;
    if is_readable && is_exact {
        code.use_exactly_as(element, &value);
    } else if is_readable {
        code.use_as(element, &value);
    }
    let length = dimensions.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or("", |(length, _)| length);
    match role {
        Role::Constant(Some(expected)) if is_exact => code.assert(&format!("{value} == {expected}")),
        // glslc sizes a sample mask by its use.
        _ if is_exact && !length.is_empty() && !name.starts_with("gl_SampleMask") => {
            code.assert(&format!("{}.length() == {length}", row.path))
        }
        _ => {}
    }
    let is_available = context.meets(&row.conditions);
    Probe { name, form: format!("{ty} {}", row.path), context, code, is_available }
}
