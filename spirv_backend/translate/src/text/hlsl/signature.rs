//! The structs that carry inputs and outputs.
//!
//! Direct3D matches two stages by register as well as by semantic. So between stages the position always comes first,
//! and every location up to the last one has a whole register, `TEXCOORD` and its number, whatever it holds.

use ir::interface::{Qualifiers, ScalarType, Stage, StageVariable};
use ir::spv::{BuiltIn, ExecutionModel, Op};

use super::calls::is_tessellation_level;
use crate::editor::instructions;
use crate::text::built_ins::Hlsl;
use crate::text::names::Taken;
use crate::text::places::root_of;
use crate::text::types::vector;
use crate::text::{COMPONENTS, Printer};

/// Of Direct3D's registers between stages, the position has one.
const MAX_LOCATIONS: u32 = 31;
const MAX_DISTANCES: u32 = 8;

const INTERPOLATIONS: [(Qualifiers, &str); 4] = [
    (Qualifiers::FLAT, "nointerpolation "),
    (Qualifiers::NO_PERSPECTIVE, "noperspective "),
    (Qualifiers::CENTROID, "centroid "),
    (Qualifiers::SAMPLE, "sample "),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Input,
    Output,
    Patch,
}

/// The members of one struct.
#[derive(Default)]
pub(in crate::text) struct Signature {
    pub(super) members: String,
    links: Vec<Link>,
}

/// A static variable's part, and the member's part that is copied to or from it.
struct Link {
    variable: String,
    part: String,
    member: String,
}

/// A signature that is being written.
struct Draft {
    side: Side,
    /// Whether another stage of the shader's kind is at its other end.
    is_between: bool,
    taken: Taken,
    links: Vec<Link>,
}

impl Printer<'_> {
    /// Defines the structs, and `stage_output`, which gathers a geometry shader's outputs.
    pub(super) fn hlsl_signatures(&mut self, stage: &Stage) {
        let input = self.signature(&stage.inputs, Side::Input);
        let output = self.signature(&stage.outputs, Side::Output);
        self.signature_struct("StageInput", &input.members);
        self.signature_struct("StageOutput", &output.members);
        if stage.model == ExecutionModel::Geometry {
            self.push("\nStageOutput stage_output() {\n");
            self.return_outputs(&output, "");
            self.push("}\n");
        }
        let patch = match stage.model {
            ExecutionModel::TessellationControl => Some(self.signature(&stage.outputs, Side::Patch)),
            ExecutionModel::TessellationEvaluation => Some(self.signature(&stage.inputs, Side::Patch)),
            _ => None,
        };
        patch.iter().for_each(|patch| self.patch_struct(patch));
        self.signatures = [input, output, patch.unwrap_or_default()];
    }

    fn signature_struct(&mut self, name: &str, members: &str) {
        if !members.is_empty() {
            self.out.extend(["\nstruct ", name, " {\n", members, "};\n"]);
        }
    }

    pub(super) fn return_outputs(&mut self, output: &Signature, vertex: &str) {
        self.push("    StageOutput output = (StageOutput)0;\n");
        self.copy_out(output, "output", vertex);
        self.push("    return output;\n");
    }

    pub(super) fn copy_out(&mut self, signature: &Signature, to: &str, vertex: &str) {
        for Link { variable, part, member } in &signature.links {
            self.out.extend(["    ", to, ".", member, " = ", variable, vertex, part, ";\n"]);
        }
    }

    pub(super) fn copy_in(&mut self, signature: &Signature, from: &str) {
        for Link { variable, part, member } in &signature.links {
            self.out.extend(["    ", variable, part, " = ", from, ".", member, ";\n"]);
        }
    }

    pub(super) fn copy_vertices_in(&mut self, signature: &Signature, from: &str, count: &str) {
        if signature.links.is_empty() {
            return;
        }
        let counter = self.names.global("vertex", "");
        let i = self.names.get(counter);
        put!(self, "    for (int {i} = 0; {i} < {count}; {i}++) {{\n");
        for Link { variable, part, member } in &signature.links {
            put!(self, "        {variable}[{i}]{part} = {from}[{i}].{member};\n");
        }
        self.push("    }\n");
    }

    fn signature(&mut self, variables: &[StageVariable], side: Side) -> Signature {
        let model = self.entry.model;
        let is_between = match side {
            Side::Input => !matches!(model, ExecutionModel::Vertex | ExecutionModel::GLCompute),
            Side::Output => !matches!(model, ExecutionModel::Fragment | ExecutionModel::GLCompute),
            Side::Patch => true,
        };
        let is_here = |it: &&StageVariable| {
            let is_patch = it.qualifiers.contains(Qualifiers::PATCH) || it.built_in.is_some_and(is_tessellation_level);
            is_patch == (side == Side::Patch) && (it.used || it.built_in.is_none())
        };
        let (located, built_ins): (Vec<_>, Vec<_>) =
            variables.iter().filter(is_here).partition(|it| it.built_in.is_none());
        let mut draft = Draft { side, is_between, taken: Taken::default(), links: Vec::new() };
        let members = self.capture(|printer| {
            if is_between && side != Side::Patch {
                let position = built_ins.iter().find(|it| it.built_in == Some(BuiltIn::Position));
                let is_invariant =
                    side == Side::Output && position.is_some_and(|it| it.qualifiers.contains(Qualifiers::INVARIANT));
                printer.push(if is_invariant { "    precise " } else { "    " });
                if side == Side::Input && model == ExecutionModel::Fragment && reads_position_of_sample(variables) {
                    printer.push("sample ");
                }
                printer.push("float4 gl_Position : SV_Position;\n");
                draft.links.extend(position.map(|it| printer.link(it, String::new(), "gl_Position".into())));
            }
            printer.registers(&located, &mut draft);
            built_ins.iter().for_each(|built_in| printer.system_value(built_in, &mut draft));
        });
        Signature { members, links: draft.links }
    }

    fn registers(&mut self, variables: &[&StageVariable], draft: &mut Draft) {
        let semantic = match (draft.side, self.entry.model) {
            (Side::Output, ExecutionModel::Fragment) => "SV_Target",
            (Side::Patch, _) => "PATCH",
            _ => "TEXCOORD",
        };
        let mut next = 0;
        for sharing in variables.chunk_by(|a, b| (a.location, a.index) == (b.location, b.index)) {
            let location = sharing[0].location.unwrap_or(0).saturating_add(sharing[0].index);
            self.note_line(self.module.line(sharing[0].variable));
            if draft.is_between && location >= MAX_LOCATIONS {
                return self.lacks(format_args!("more than {MAX_LOCATIONS} locations between stages"));
            }
            for gap in (next..location).take_while(|_| draft.is_between) {
                let name = self.names.member("unused", &mut draft.taken);
                put!(self, "    float4 {} : {semantic}{gap};\n", self.names.get(name));
            }
            next = location.saturating_add(1);
            self.register(sharing, draft);
            put!(self, " : {semantic}{location};\n");
        }
    }

    fn link(&self, variable: &StageVariable, part: String, member: String) -> Link {
        Link { variable: self.names.get(self.global_names[variable.variable.index()]).into(), part, member }
    }

    /// The member for the variables at one location.
    fn register(&mut self, sharing: &[&StageVariable], draft: &mut Draft) {
        let first = sharing[0];
        let end = sharing.iter().map(|it| it.component.saturating_add(self.shape(it.ty).rows)).max().unwrap_or(1);
        let (width, scalar) = (if draft.is_between { 4 } else { end }, self.shape(first.ty).scalar);
        if scalar.bits() > 32 || end > 4 {
            return self.lacks(format_args!("inputs or outputs of type `{}`", self.shape(first.ty)));
        }
        self.push("    ");
        if first.qualifiers.contains(Qualifiers::INVARIANT) && draft.side == Side::Output {
            self.push("precise ");
        }
        let is_integer = !matches!(scalar, ScalarType::F32 | ScalarType::F16);
        let is_flat = is_integer || first.qualifiers.contains(Qualifiers::FLAT);
        let qualifiers = if is_flat { Qualifiers::FLAT } else { first.qualifiers };
        if draft.is_between && draft.side != Side::Patch {
            self.out.extend(INTERPOLATIONS.iter().filter(|row| qualifiers.contains(row.0)).map(|row| row.1));
        }
        self.numeric(vector(scalar, width));
        let variable = self.names.get(self.global_names[first.variable.index()]).to_owned();
        let name = self.names.member(&variable, &mut draft.taken);
        self.push(" ");
        self.push_name(name);
        for variable in sharing {
            let (mut member, size) = (self.names.get(name).to_owned(), self.shape(variable.ty).rows);
            if size < width {
                member.push('.');
                member.extend(COMPONENTS.iter().skip(variable.component as usize).take(size as usize));
            }
            draft.links.push(self.link(variable, String::new(), member));
        }
    }

    /// The other inputs are parameters of the entry point.
    fn system_value(&mut self, variable: &StageVariable, draft: &mut Draft) {
        let Some((built_in, row)) = variable.built_in.and_then(|it| Some((it, self.built_in_row(it)?))) else { return };
        let name = row.name;
        match (built_in, row.hlsl) {
            (BuiltIn::ClipDistance | BuiltIn::CullDistance, _) => {
                let Some(count @ ..=MAX_DISTANCES) = self.module.member_count(variable.ty) else {
                    return self.lacks(format_args!("`{name}` of more than {MAX_DISTANCES} elements"));
                };
                for (register, first) in (0..count as usize).step_by(COMPONENTS.len()).enumerate() {
                    let size = (count as usize - first).min(COMPONENTS.len());
                    self.push("    ");
                    self.numeric(vector(ScalarType::F32, size as u32));
                    put!(self, " {name}{register} : SV_{}{register};\n", name.trim_start_matches("gl_"));
                    for (index, letter) in COMPONENTS[..size].iter().enumerate() {
                        let member =
                            if size == 1 { format!("{name}{register}") } else { format!("{name}{register}.{letter}") };
                        draft.links.push(self.link(variable, format!("[{}]", first + index), member));
                    }
                }
            }
            (_, Hlsl::Value(ty, semantic)) if draft.side == Side::Output => {
                put!(self, "    {ty} {name} : {semantic};\n");
                let part = if self.module.is_array(variable.ty) { "[0]" } else { "" };
                draft.links.push(self.link(variable, part.into(), name.into()));
            }
            _ => {}
        }
    }

    /// Direct3D's points are one pixel wide.
    pub(super) fn check_point_size(&mut self, variable: &StageVariable) {
        let module = self.module;
        for function in &module.functions {
            let stores = instructions(function).filter(|&inst| function[inst].op == Op::Store);
            for store in stores.filter(|&store| root_of(function, function.values(store)[0]) == variable.variable) {
                if module.scalar_bits(function.values(store)[1]) != Some(1f32.to_bits().into()) {
                    self.note_line(function.line(store));
                    return self.lacks("`gl_PointSize` but 1.0");
                }
            }
        }
    }
}

/// In a shader that runs for each sample `gl_FragCoord` is the sample's. `SV_Position` is that only if it is told to be.
fn reads_position_of_sample(inputs: &[StageVariable]) -> bool {
    let mut used = inputs.iter().filter(|input| input.used);
    used.clone().any(|input| input.built_in == Some(BuiltIn::FragCoord))
        && used.any(|input| input.built_in == Some(BuiltIn::SampleId) || input.qualifiers.contains(Qualifiers::SAMPLE))
}
