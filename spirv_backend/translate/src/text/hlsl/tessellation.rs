//! Hull and domain shaders.
//!
//! A hull shader is two functions, and both call the control shader: `main` for its own control point, and then
//! `patch_constants` for each in turn. That is exact if the shader writes no resource and, where it has a barrier,
//! writes its control point before it and the patch after it.
//!
//! HLSL wants each stage to state facts that GLSL gives only to the other, or to the API. They are macros with defaults.

use ir::interface::{Stage, StageVariable};
use ir::spv::{BuiltIn, ExecutionMode, ExecutionModel, StorageClass};

use super::entry_point::SystemInputs;
use super::signature::Signature;
use crate::editor::instructions;
use crate::text::Printer;

/// Each domain with its number of edges.
const DOMAINS: [(ExecutionMode, u32); 3] =
    [(ExecutionMode::Isolines, 2), (ExecutionMode::Triangles, 3), (ExecutionMode::Quads, 4)];

const PARTITIONINGS: [(ExecutionMode, &str); 3] = [
    (ExecutionMode::SpacingEqual, "\"integer\""),
    (ExecutionMode::SpacingFractionalEven, "\"fractional_even\""),
    (ExecutionMode::SpacingFractionalOdd, "\"fractional_odd\""),
];

const TOPOLOGIES: [(ExecutionMode, &str); 4] = [
    (ExecutionMode::PointMode, "\"point\""),
    (ExecutionMode::Isolines, "\"line\""),
    (ExecutionMode::VertexOrderCw, "\"triangle_cw\""),
    (ExecutionMode::VertexOrderCcw, "\"triangle_ccw\""),
];

const DOMAIN_ATTRIBUTE: &str = "#if TESS_EDGES == 2\n[domain(\"isoline\")]\n#elif TESS_EDGES == 3\n[domain(\"tri\")]\n\
    #else\n[domain(\"quad\")]\n#endif\n";

pub(super) fn is_written(mode: ExecutionMode) -> bool {
    DOMAINS.iter().any(|row| row.0 == mode) || PARTITIONINGS.iter().chain(&TOPOLOGIES).any(|row| row.0 == mode)
}

impl Printer<'_> {
    pub(in crate::text) fn default_macro(&mut self, name: &str, value: impl std::fmt::Display) {
        put!(self, "#ifndef {name}\n#define {name} {value}\n#endif\n");
    }

    pub(super) fn patch_struct(&mut self, patch: &Signature) {
        let points = self.mode_number(ExecutionMode::OutputVertices);
        let edges = self.mode_among(&DOMAINS).or(points.filter(|points| matches!(points, 2 | 3))).unwrap_or(4);
        let partitioning = self.mode_among(&PARTITIONINGS).unwrap_or(PARTITIONINGS[0].1);
        let topology =
            self.mode_among(&TOPOLOGIES).unwrap_or(if edges == 2 { TOPOLOGIES[1].1 } else { TOPOLOGIES[3].1 });
        if self.entry.model == ExecutionModel::TessellationControl {
            self.push("\n// The domain shader says what the first three must be. The last is the draw's.\n");
            self.default_macro("TESS_EDGES", edges);
            self.default_macro("TESS_PARTITIONING", partitioning);
            self.default_macro("TESS_TOPOLOGY", topology);
        } else {
            put!(
                self,
                "\n// The hull shader needs TESS_EDGES={edges} TESS_PARTITIONING={partitioning} TESS_TOPOLOGY={topology}.\n"
            );
            put!(self, "#define TESS_EDGES {edges}\n// The hull shader's number of output control points.\n");
        }
        self.default_macro("TESS_INPUT_POINTS", points.unwrap_or(edges));
        self.push("\nstruct PatchConstants {\n    float gl_TessLevelOuter[TESS_EDGES] : SV_TessFactor;\n");
        self.push("#if TESS_EDGES > 2\n    float gl_TessLevelInner[TESS_EDGES - 2] : SV_InsideTessFactor;\n#endif\n");
        self.out.extend([&patch.members, "};\n"]);
    }

    fn name_of_built_in(&self, variables: &[StageVariable], built_in: BuiltIn) -> Option<String> {
        let variable = variables.iter().find(|it| it.used && it.built_in == Some(built_in))?;
        Some(self.names.get(self.global_names[variable.variable.index()]).into())
    }

    fn copy_levels(&mut self, variables: &[StageVariable], is_input: bool) {
        for (built_in, member, fewer) in
            [(BuiltIn::TessLevelOuter, "Outer", ""), (BuiltIn::TessLevelInner, "Inner", " - 2")]
        {
            let Some(variable) = self.name_of_built_in(variables, built_in) else { continue };
            let counter = self.names.global("edge", "");
            let i = self.names.get(counter).to_owned();
            let (variable, member) = (format!("{variable}[{i}]"), format!("patch.gl_TessLevel{member}[{i}]"));
            let (to, from) = if is_input { (variable, member) } else { (member, variable) };
            self.push(if fewer.is_empty() { "" } else { "#if TESS_EDGES > 2\n" });
            put!(self, "    for (int {i} = 0; {i} < TESS_EDGES{fewer}; {i}++) {to} = {from};\n");
            self.push(if fewer.is_empty() { "" } else { "#endif\n" });
        }
    }

    fn check_phases(&mut self) {
        let function = self.module.function(self.entry.function);
        let has_barrier = instructions(function).any(|inst| self.calls.deeds_of(self.module, function, inst).waits);
        let mut has_waited = false;
        for inst in instructions(function) {
            let deeds = self.calls.deeds_of(self.module, function, inst);
            self.note_line(function.line(inst));
            if deeds.writes_resource {
                self.lacks("way to write a buffer or image once for each control point, and still compute the patch");
            }
            let is_misplaced = if has_waited { deeds.writes_vertex || deeds.waits } else { deeds.writes_patch };
            if has_barrier && is_misplaced {
                self.lacks("barrier in a hull shader, except between writing the control points and writing the patch");
            }
            has_waited |= deeds.waits;
        }
    }

    /// Each control point starts with variables of its own.
    fn reset_private_variables(&mut self) {
        let module = self.module;
        for variable in module.all().filter(|&it| module[it].op.is_variable()) {
            let is_private = module.storage_class(module[variable].ty) == Some(StorageClass::Private);
            let is_declared = !self.global_names[variable.index()].is_none();
            if let (true, &[initializer]) = (is_private && is_declared, module.values(variable)) {
                self.push("        ");
                self.name(variable);
                self.wrapped(" = ", initializer, ";\n");
            }
        }
    }

    pub(super) fn hull_entry_point(
        &mut self,
        stage: &Stage,
        [input, output, patch]: [&Signature; 3],
        system: &SystemInputs,
    ) {
        self.check_phases();
        let points = self.mode_number(ExecutionMode::OutputVertices).unwrap_or(1);
        let invocation = self.name_of_built_in(&stage.inputs, BuiltIn::InvocationId);
        let id = self.names.global("control_point", "");
        let id = self.names.get(id).to_owned();
        let patch_in = "InputPatch<StageInput, TESS_INPUT_POINTS> input";
        let SystemInputs { parameters, assignments } = system;

        put!(
            self,
            "PatchConstants patch_constants({patch_in}, const OutputPatch<StageOutput, {points}> control_points"
        );
        put!(self, "{parameters}) {{\n{assignments}");
        self.copy_vertices_in(input, "input", "TESS_INPUT_POINTS");
        self.copy_vertices_in(output, "control_points", &points.to_string());
        put!(self, "    for (uint {id} = 0u; {id} < {points}u; {id}++) {{\n");
        invocation.iter().for_each(|invocation| put!(self, "        {invocation} = {id};\n"));
        self.reset_private_variables();
        self.push("    ");
        self.call_shader();
        self.push("    }\n    PatchConstants patch = (PatchConstants)0;\n");
        self.copy_levels(&stage.outputs, false);
        self.copy_out(patch, "patch", "");
        self.push("    return patch;\n}\n\n");

        put!(self, "{DOMAIN_ATTRIBUTE}[partitioning(TESS_PARTITIONING)]\n[outputtopology(TESS_TOPOLOGY)]\n");
        put!(self, "[outputcontrolpoints({points})]\n[patchconstantfunc(\"patch_constants\")]\n");
        put!(self, "StageOutput main({patch_in}, uint {id} : SV_OutputControlPointID{parameters}) {{\n{assignments}");
        self.copy_vertices_in(input, "input", "TESS_INPUT_POINTS");
        invocation.iter().for_each(|invocation| put!(self, "    {invocation} = {id};\n"));
        self.call_shader();
        self.return_outputs(output, &format!("[{id}]"));
        self.push("}\n");
    }

    pub(super) fn domain_entry_point(
        &mut self,
        stage: &Stage,
        [input, output, patch]: [&Signature; 3],
        system: &SystemInputs,
    ) {
        let Some(edges) = self.mode_among(&DOMAINS) else { return self.lacks("domain shaders that name no domain") };
        let (domain, size) = [("isoline", 2), ("tri", 3), ("quad", 2)][edges as usize - 2];
        let location = self.names.global("location", "");
        let location = self.names.get(location).to_owned();
        put!(self, "[domain(\"{domain}\")]\nStageOutput main(PatchConstants patch, ");
        put!(
            self,
            "const OutputPatch<StageInput, TESS_INPUT_POINTS> input, float{size} {location} : SV_DomainLocation"
        );
        put!(self, "{}) {{\n{}", system.parameters, system.assignments);
        match self.name_of_built_in(&stage.inputs, BuiltIn::TessCoord) {
            Some(name) if size == 3 => put!(self, "    {name} = {location};\n"),
            Some(name) => put!(self, "    {name} = float3({location}, 0.0);\n"),
            None => {}
        }
        self.copy_vertices_in(input, "input", "TESS_INPUT_POINTS");
        self.copy_levels(&stage.inputs, true);
        self.copy_in(patch, "patch");
        self.call_shader();
        self.return_outputs(output, "");
        self.push("}\n");
    }
}
