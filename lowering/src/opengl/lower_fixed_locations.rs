//! Gives the fixed-function inputs and varyings their locations, which are the same in every shader.

use hir::layout::{locations, per_vertex_type};
use hir::{Layout, Module, Stage, Storage, Variable};

use crate::error::Error;

/// The generic attributes that NVIDIA's drivers alias them with.
const ATTRIBUTES: [(&str, u32); 13] = [
    ("gl_Vertex", 0),
    ("gl_Normal", 2),
    ("gl_Color", 3),
    ("gl_SecondaryColor", 4),
    ("gl_FogCoord", 5),
    ("gl_MultiTexCoord0", 8),
    ("gl_MultiTexCoord1", 9),
    ("gl_MultiTexCoord2", 10),
    ("gl_MultiTexCoord3", 11),
    ("gl_MultiTexCoord4", 12),
    ("gl_MultiTexCoord5", 13),
    ("gl_MultiTexCoord6", 14),
    ("gl_MultiTexCoord7", 15),
];

/// The top of the 16 locations that every API has, which leaves the bottom to the shader's own.
const VARYINGS: [(&str, u32); 9] = [
    ("gl_ClipVertex", 2),
    ("gl_BackSecondaryColor", 3),
    ("gl_BackColor", 4),
    ("gl_FogFragCoord", 5),
    ("gl_FrontSecondaryColor", 6),
    ("gl_SecondaryColor", 6),
    ("gl_FrontColor", 7),
    ("gl_Color", 7),
    ("gl_TexCoord", 8),
];

pub fn run(module: &mut Module) -> Result<(), Error> {
    for &global in &module.globals {
        if let Some(location) = location_of(module, &module.variables[global]) {
            module.variables[global].qualifiers.set(Layout::Location, location);
        }
    }
    check_unshared(module, Storage::Input)?;
    check_unshared(module, Storage::Output)
}

fn location_of(module: &Module, variable: &Variable) -> Option<u32> {
    let table = match (module.stage, variable.storage) {
        (Stage::Vertex, Storage::Input) => &ATTRIBUTES[..],
        (_, Storage::Input | Storage::Output) => &VARYINGS[..],
        _ => return None,
    };
    table.iter().find(|row| row.0 == module.names.text(variable.name)).map(|row| row.1)
}

/// OpenGL lets attributes alias, and gives these variables places of their own. SPIR-V does neither.
fn check_unshared(module: &Module, storage: Storage) -> Result<(), Error> {
    let variables = module.globals.iter().map(|&id| &module.variables[id]).filter(|it| it.storage == storage);
    let mut placed: Vec<_> = variables.filter_map(|it| Some((it.qualifiers.get(Layout::Location)?, it))).collect();
    placed.sort_by_key(|&(location, _)| location);
    let is_attribute = (module.stage, storage) == (Stage::Vertex, Storage::Input);
    let mut furthest: Option<(u32, &Variable)> = None;
    for (start, variable) in placed {
        if let Some((end, earlier)) = furthest
            && start < end
        {
            let pair = [earlier, variable];
            let is_fixed = pair.iter().any(|it| location_of(module, it).is_some());
            if is_fixed || is_attribute && pair.iter().all(|it| it.qualifiers.get(Layout::Component).is_none()) {
                let [first, second] = pair.map(|it| module.names.text(it.name));
                let span = if location_of(module, variable).is_some() { earlier.span } else { variable.span };
                return Err(Error { message: format!("`{first}` and `{second}` would share location {start}"), span });
            }
        }
        let end = start.saturating_add(locations(&module.types, per_vertex_type(module, variable)));
        if furthest.is_none_or(|(earlier, _)| earlier < end) {
            furthest = Some((end, variable));
        }
    }
    Ok(())
}
