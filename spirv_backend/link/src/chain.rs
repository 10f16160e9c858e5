//! Which stages can make up a program, and in what order they run.

use ir::spv::ExecutionModel as Model;

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Vertex,
    Control,
    Evaluation,
    Geometry,
    Task,
    Mesh,
    Fragment,
    Other,
}

/// In the order of [`Kind`]: its name, and the stages that can come next.
const KINDS: [(&str, &[Kind]); 8] = [
    ("vertex", &[Kind::Control, Kind::Evaluation, Kind::Geometry, Kind::Fragment]),
    ("tessellation control", &[Kind::Evaluation]),
    ("tessellation evaluation", &[Kind::Geometry, Kind::Fragment]),
    ("geometry", &[Kind::Fragment]),
    ("task", &[Kind::Mesh]),
    ("mesh", &[Kind::Fragment]),
    ("fragment", &[]),
    ("compute or ray-tracing", &[]),
];

fn kind(model: Model) -> Kind {
    match model {
        Model::Vertex => Kind::Vertex,
        Model::TessellationControl => Kind::Control,
        Model::TessellationEvaluation => Kind::Evaluation,
        Model::Geometry => Kind::Geometry,
        Model::TaskNV | Model::TaskEXT => Kind::Task,
        Model::MeshNV | Model::MeshEXT => Kind::Mesh,
        Model::Fragment => Kind::Fragment,
        _ => Kind::Other,
    }
}

/// Sorts stages into the order in which they run.
pub fn rank(model: Model) -> usize {
    kind(model) as usize
}

/// Gives the position of the first stage that cannot follow the one before, and why. `models` are sorted by [`rank`].
pub fn check_chain(models: &[Model]) -> Result<(), (usize, String)> {
    for position in 1..models.len() {
        let (before, next) = (kind(models[position - 1]), kind(models[position]));
        let ((name_before, followers), (name, _)) = (KINDS[before as usize], KINDS[next as usize]);
        let problem = match next {
            Kind::Other => format!("a {name} shader cannot be linked with another shader"),
            _ if next == before => format!("the program already has a {name} shader"),
            _ if !followers.contains(&next) => format!("a {name} shader cannot follow a {name_before} shader"),
            _ => continue,
        };
        return Err((position, problem));
    }
    Ok(())
}
