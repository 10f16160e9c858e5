//! The function `main`, which fills the static inputs, calls the shader's own entry point and returns the outputs.

use ir::interface::Stage;
use ir::spv::{BuiltIn, ExecutionMode, ExecutionModel};

use super::signature::Signature;
use crate::text::Printer;
use crate::text::built_ins::Hlsl;
use crate::text::glsl::is_implied;

/// Each primitive with its number of vertices.
const INPUT_PRIMITIVES: [(ExecutionMode, (&str, &str)); 5] = [
    (ExecutionMode::InputPoints, ("point", "1")),
    (ExecutionMode::InputLines, ("line", "2")),
    (ExecutionMode::Triangles, ("triangle", "3")),
    (ExecutionMode::InputLinesAdjacency, ("lineadj", "4")),
    (ExecutionMode::InputTrianglesAdjacency, ("triangleadj", "6")),
];

const STREAMS: [(ExecutionMode, &str); 3] = [
    (ExecutionMode::OutputPoints, "PointStream"),
    (ExecutionMode::OutputLineStrip, "LineStream"),
    (ExecutionMode::OutputTriangleStrip, "TriangleStream"),
];

/// The inputs that are in no struct.
#[derive(Default)]
pub(super) struct SystemInputs {
    /// Each after a comma.
    pub parameters: String,
    pub assignments: String,
}

impl Printer<'_> {
    pub(in crate::text) fn mode_among<T: Copy>(&self, rows: &[(ExecutionMode, T)]) -> Option<T> {
        rows.iter().find(|row| self.entry.mode(row.0).is_some()).map(|row| row.1)
    }

    pub(super) fn mode_number(&self, mode: ExecutionMode) -> Option<u32> {
        self.entry.mode(mode)?.literals.first().copied()
    }

    pub(in crate::text) fn stream_parameter(&mut self) {
        let stream = self.mode_among(&STREAMS).unwrap_or(STREAMS[0].1);
        put!(self, "inout {stream}<StageOutput> stream");
    }

    pub(in crate::text) fn hlsl_entry_point(&mut self, stage: &Stage) {
        self.note_line(self.module.line(self.module.function(self.entry.function).value));
        self.check_modes();
        let [input, output, patch] = std::mem::take(&mut self.signatures);
        let system = self.system_inputs(stage);
        self.push("\n");
        match stage.model {
            ExecutionModel::Vertex | ExecutionModel::Fragment | ExecutionModel::GLCompute => {
                self.plain_entry_point(stage, &input, &output, &system);
            }
            ExecutionModel::Geometry => self.geometry_entry_point(&input, &system),
            ExecutionModel::TessellationControl => self.hull_entry_point(stage, [&input, &output, &patch], &system),
            ExecutionModel::TessellationEvaluation => {
                self.domain_entry_point(stage, [&input, &output, &patch], &system)
            }
            model => self.refuse(format_args!("`{model:?}` shaders are not supported")),
        }
    }

    fn check_modes(&mut self) {
        for mode in self.entry.modes.iter().map(|mode| mode.mode) {
            let is_written = matches!(
                mode,
                ExecutionMode::EarlyFragmentTests | ExecutionMode::Invocations | ExecutionMode::OutputVertices
            ) || INPUT_PRIMITIVES.iter().any(|row| row.0 == mode)
                || STREAMS.iter().any(|row| row.0 == mode)
                || super::tessellation::is_written(mode);
            if !is_written && !is_implied(mode) {
                self.lacks(format_args!("execution mode like `{mode:?}`"));
            }
        }
    }

    fn system_inputs(&mut self, stage: &Stage) -> SystemInputs {
        let mut inputs = SystemInputs::default();
        for variable in stage.inputs.iter().filter(|variable| variable.used) {
            let Some(row) = variable.built_in.and_then(|built_in| self.built_in_row(built_in)) else { continue };
            let is_instance =
                variable.built_in == Some(BuiltIn::InvocationId) && stage.model == ExecutionModel::Geometry;
            let value = match if is_instance { Hlsl::Value("uint", "SV_GSInstanceID") } else { row.hlsl } {
                Hlsl::Value(ty, semantic) => {
                    let parameter = self.names.global(semantic.trim_start_matches("SV_"), "");
                    let parameter = self.names.get(parameter);
                    inputs.parameters.extend([", ", ty, " ", parameter, " : ", semantic]);
                    parameter
                }
                Hlsl::Computed(expression) => expression,
                Hlsl::Special if variable.built_in == Some(BuiltIn::PointSize) => {
                    self.lacks("`gl_PointSize` as an input");
                    continue;
                }
                Hlsl::Special | Hlsl::Lacks => continue,
            };
            let name = self.names.get(self.global_names[variable.variable.index()]);
            let part = if self.module.is_array(variable.ty) { "[0]" } else { "" };
            inputs.assignments.extend(["    ", name, part, " = ", value, ";\n"]);
        }
        inputs
    }

    pub(super) fn call_shader(&mut self) {
        self.push("    ");
        self.name(self.module.function(self.entry.function).value);
        self.push(if self.takes_stream(self.entry.function) { "(stream);\n" } else { "();\n" });
    }

    fn plain_entry_point(&mut self, stage: &Stage, input: &Signature, output: &Signature, system: &SystemInputs) {
        if stage.model == ExecutionModel::GLCompute {
            self.workgroup_size(stage, ["[numthreads(", ", ", ", "]);
            self.push(")]\n");
        }
        if self.entry.mode(ExecutionMode::EarlyFragmentTests).is_some() {
            self.push("[earlydepthstencil]\n");
        }
        self.push(if output.members.is_empty() { "void main(" } else { "StageOutput main(" });
        if input.members.is_empty() {
            self.push(system.parameters.trim_start_matches(", "));
        } else {
            self.out.extend(["StageInput input", &system.parameters]);
        }
        self.out.extend([") {\n", &system.assignments]);
        self.copy_in(input, "input");
        self.call_shader();
        if !output.members.is_empty() {
            self.return_outputs(output, "");
        }
        self.push("}\n");
    }

    fn geometry_entry_point(&mut self, input: &Signature, system: &SystemInputs) {
        let (primitive, count) = self.mode_among(&INPUT_PRIMITIVES).unwrap_or(INPUT_PRIMITIVES[0].1);
        let most = self.mode_number(ExecutionMode::OutputVertices).unwrap_or(1).max(1);
        put!(self, "[maxvertexcount({most})]\n");
        if let Some(count @ 2..) = self.mode_number(ExecutionMode::Invocations) {
            put!(self, "[instance({count})]\n");
        }
        put!(self, "void main({primitive} StageInput input[{count}]{}, ", system.parameters);
        self.stream_parameter();
        self.out.extend([") {\n", &system.assignments]);
        self.copy_vertices_in(input, "input", count);
        self.call_shader();
        self.push("}\n");
    }
}
