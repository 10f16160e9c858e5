//! `out vec4 color; void main() {}`

use spv::BuiltIn;

use super::{Finding, Subject};
use crate::{Layout, Qualifier, Qualifiers, ScalarType, Stage, Storage, Type, VariableId};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let Some(main) = module.entry else { return Vec::new() };
    let outputs = module.globals.iter().copied().filter(|&id| module.variables[id].storage == Storage::Output);
    let mut findings = Vec::new();
    for id in outputs.clone() {
        let output = &module.variables[id];
        let is_given = module.is_built_in(output) || subject.name(id).starts_with("gl_");
        if !is_given && !output.qualifiers.has(Qualifier::PASSTHROUGH) && !subject.usage().written.contains(&id) {
            findings.push(Finding::new(output.span, format!("the output `{}` is never written", subject.name(id))));
        }
    }
    let is_captured = module.modes.iter().any(|it| it.mode == spv::ExecutionMode::Xfb.0);
    let has_position = outputs.clone().any(|id| writes_position(subject, id) || hands_position_on(subject, id));
    if module.stage == Stage::Vertex && !is_captured && !has_position {
        let finding = Finding::new(module.functions[main].span, "`gl_Position` is never written");
        findings.push(finding.help("write it, unless a tessellation or geometry shader does"));
    }
    findings
}

/// The next stage is not known, but an output such as `vec4 outPosition` suggests one that places the vertex itself.
fn hands_position_on(subject: &Subject, id: VariableId) -> bool {
    subject.module.variables[id].ty == Type::vector(ScalarType::F32, 4)
        && subject.name(id).to_ascii_lowercase().contains("position")
        && subject.usage().written.contains(&id)
}

fn writes_position(subject: &Subject, id: VariableId) -> bool {
    let (module, usage) = (subject.module, subject.usage());
    let is_position = |qualifiers: &Qualifiers| qualifiers.get(Layout::BuiltIn) == Some(BuiltIn::Position.0);
    let output = &module.variables[id];
    match module.types.members(output.ty).iter().position(|member| is_position(&member.qualifiers)) {
        Some(member) => usage.written_members.contains(&(id, member as u32)),
        None => is_position(&output.qualifiers) && usage.written.contains(&id),
    }
}
