//! Declares GLSL's inputs and outputs.

use ir::interface::{Qualifiers, Stage, StageVariable};
use ir::spv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op};

use crate::text::Printer;
use crate::text::features::Feature;
use crate::text::places::Root;

const INTERPOLATIONS: [(Qualifiers, &str, Option<Feature>); 5] = [
    (Qualifiers::FLAT, "flat ", None),
    (Qualifiers::NO_PERSPECTIVE, "noperspective ", Some(Feature::NoPerspective)),
    (Qualifiers::CENTROID, "centroid ", None),
    (Qualifiers::SAMPLE, "sample ", Some(Feature::Interpolation)),
    (Qualifiers::PATCH, "patch ", None),
];

const LAYOUTS: [(Decoration, &str, Feature); 5] = [
    (Decoration::Component, "component", Feature::Components),
    (Decoration::Index, "index", Feature::DualSource),
    (Decoration::Stream, "stream", Feature::Streams),
    (Decoration::XfbBuffer, "xfb_buffer", Feature::TransformFeedback),
    (Decoration::XfbStride, "xfb_stride", Feature::TransformFeedback),
];

const DEPTH_PROMISES: [(ExecutionMode, &str); 2] =
    [(ExecutionMode::DepthGreater, "greater"), (ExecutionMode::DepthLess, "less")];

/// A geometry shader can only be matched by location, so in GLSL 330 the stages beside it state theirs if they can.
const LOCATION_MACRO: &str = "#ifdef GL_ARB_separate_shader_objects\n#extension GL_ARB_separate_shader_objects : enable\n\
    #define LOCATION(n) layout(location = n)\n#else\n#define LOCATION(n)\n#endif\n";

impl Printer<'_> {
    pub(super) fn glsl_stage_variables(&mut self, stage: &Stage) {
        for (variables, is_input) in [(&stage.inputs, true), (&stage.outputs, false)] {
            for variable in variables.iter().filter(|it| it.used || it.built_in.is_none()) {
                self.note_stage_variable(variable, is_input);
                match variable.built_in {
                    Some(built_in) => self.glsl_built_in(variable, built_in, is_input),
                    None => self.glsl_stage_variable(variable, is_input),
                }
            }
            self.redeclare_vertices(variables, is_input);
        }
    }

    pub(in crate::text) fn note_stage_variable(&mut self, variable: &StageVariable, is_input: bool) {
        self.note_line(self.module.line(variable.variable));
        if variable.qualifiers.intersects(Qualifiers::PER_PRIMITIVE | Qualifiers::PER_VERTEX) {
            self.refuse("`perprimitiveEXT` and `pervertexEXT` are not supported");
        }
        if !is_input && !self.module.values(variable.variable).is_empty() {
            self.initialized_outputs.push(variable.variable);
        }
    }

    fn glsl_variable_layout(&mut self, variable: &StageVariable, location: Option<u32>) {
        let mut before = "layout(";
        let mut qualifier = |printer: &mut Self, word: &str, number: u32| {
            printer.out.extend([std::mem::replace(&mut before, ", "), word, " = "]);
            crate::text::push_number(&mut printer.out, number.into());
        };
        location.into_iter().for_each(|location| qualifier(self, "location", location));
        let offset = self.module.decoration_word(variable.variable, Decoration::Offset);
        for (decoration, word, feature) in LAYOUTS {
            let is_wanted = offset.is_some() || feature != Feature::TransformFeedback;
            if let Some(number) =
                self.module.decoration_word(variable.variable, decoration).filter(|&it| it > 0 && is_wanted)
            {
                self.need(feature);
                qualifier(self, word, number);
            }
        }
        if let Some(offset) = offset {
            self.need(Feature::TransformFeedback);
            qualifier(self, "xfb_offset", offset);
        }
        self.push(if before == ", " { ") " } else { "" });
    }

    fn glsl_stage_variable(&mut self, variable: &StageVariable, is_input: bool) {
        let (module, model) = (self.module, self.entry.model);
        let is_varying = model != if is_input { ExecutionModel::Vertex } else { ExecutionModel::Fragment };
        let has_location = !is_varying || self.dialect.has_in_core(Feature::VaryingLocations);
        // Without locations the stages are matched by name, which a stage with both ends cannot do.
        let is_by_name = !has_location && model != ExecutionModel::Geometry;
        if !has_location && !is_by_name {
            self.need(Feature::VaryingLocations);
        }
        let location = variable.location.unwrap_or(0);
        if is_by_name && !self.dialect.is_es() {
            if !self.definitions.starts_with(LOCATION_MACRO) {
                self.definitions.insert_str(0, LOCATION_MACRO);
            }
            put!(self, "LOCATION({location}) ");
        }
        self.glsl_variable_layout(variable, (!is_by_name).then_some(location));
        if variable.qualifiers.contains(Qualifiers::INVARIANT) && !is_input {
            self.push("invariant ");
        }
        let mut qualifiers = if is_varying { variable.qualifiers } else { Qualifiers::empty() };
        if is_varying && module[module.scalar_type(variable.ty)].op == Op::TypeInt && !variable.arrayed {
            qualifiers.set(Qualifiers::FLAT, !qualifiers.contains(Qualifiers::PATCH));
        }
        for (_, word, feature) in INTERPOLATIONS.into_iter().filter(|row| qualifiers.contains(row.0)) {
            feature.into_iter().for_each(|feature| self.need(feature));
            self.push(word);
        }
        self.push(if is_input { "in " } else { "out " });
        let name = if is_by_name {
            self.name_global(variable.variable, &format!("location_{location}"), "")
        } else {
            self.name_global(variable.variable, &variable.name, if is_input { "in_value" } else { "out_value" })
        };
        self.declarator(variable.ty, name);
        self.push(if variable.arrayed { "[];" } else { ";" });
        if is_by_name && !variable.name.is_empty() {
            self.push(" // ");
            self.out.extend(variable.name.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '_'));
        }
        self.push("\n");
        if variable.arrayed {
            self.roots.insert(variable.variable, Root::Vertices);
        }
    }

    fn glsl_built_in(&mut self, variable: &StageVariable, built_in: BuiltIn, is_input: bool) {
        use ExecutionModel as Model;
        let Some(row) = self.built_in_row(built_in) else { return };
        let model = self.entry.model;
        let (name, feature) = match (built_in, model) {
            (BuiltIn::PrimitiveId, Model::Geometry) if is_input => ("gl_PrimitiveIDIn", None),
            (BuiltIn::SampleMask, _) if is_input => ("gl_SampleMaskIn", Some(Feature::SampleMaskIn)),
            (BuiltIn::PointSize, Model::Geometry) => (row.name, Some(Feature::GeometryPointSize)),
            (BuiltIn::PointSize, Model::Vertex) | (BuiltIn::Layer | BuiltIn::ViewportIndex, Model::Geometry) => {
                (row.name, None)
            }
            (BuiltIn::PointSize, _) => (row.name, Some(Feature::TessellationPointSize)),
            (BuiltIn::Layer, Model::Fragment) => (row.name, Some(Feature::FragmentLayer)),
            (BuiltIn::ViewportIndex, Model::Fragment) => (row.name, Some(Feature::FragmentViewport)),
            (BuiltIn::Layer | BuiltIn::ViewportIndex, _) => (row.name, Some(Feature::VertexLayer)),
            _ => (row.name, None),
        };
        feature.into_iter().for_each(|feature| self.need(feature));
        if self.module.has_decoration(variable.variable, Decoration::Offset) {
            self.refuse(format_args!("capturing `{name}` by transform feedback is not supported"));
        }
        self.global_names[variable.variable.index()] = self.names.verbatim(name);
        let element = self.module.innermost_element(variable.ty);
        let shape = self.shape(element);
        if shape.rows != row.shape.rows || shape.scalar.bits() != row.shape.scalar.bits() {
            self.lacks(format_args!("`{name}` of type `{shape}`"));
        }
        let is_signed = self.sign_of(element).filter(|_| shape != row.shape).map(|is_signed| !is_signed);
        let vertices = variable.arrayed.then_some(if is_input { "gl_in" } else { "gl_out" });
        if is_signed.is_some() || vertices.is_some() || self.module.is_array(variable.ty) {
            self.roots.insert(variable.variable, Root::BuiltIn { vertices, is_signed });
        }
        if !variable.arrayed {
            self.redeclare(variable, built_in, name, is_input);
        }
    }

    fn redeclare(&mut self, variable: &StageVariable, built_in: BuiltIn, name: &str, is_input: bool) {
        match built_in {
            BuiltIn::ClipDistance | BuiltIn::CullDistance => {
                put!(self, "{} float {name}", if is_input { "in" } else { "out" });
                self.dimensions(variable.ty);
                self.push(";\n");
            }
            BuiltIn::FragDepth
                if self.dialect.is_es() && self.entry.mode(ExecutionMode::EarlyFragmentTests).is_some() =>
            {
                self.lacks("`gl_FragDepth` with early fragment tests");
            }
            // It is a promise that changes no result.
            BuiltIn::FragDepth if self.dialect.has_in_core(Feature::ConservativeDepth) => {
                if let Some(word) = self.mode_among(&DEPTH_PROMISES) {
                    put!(self, "layout(depth_{word}) out float gl_FragDepth;\n");
                }
            }
            // OpenGL wants the number of views, which Vulkan leaves to the render pass.
            BuiltIn::ViewIndex if self.entry.model == ExecutionModel::Vertex => {
                self.default_macro("VIEW_COUNT", 2);
                self.push("layout(num_views = VIEW_COUNT) in;\n");
            }
            _ => {}
        }
        if variable.qualifiers.contains(Qualifiers::INVARIANT) && !is_input {
            put!(self, "invariant {name};\n");
        }
    }

    /// Gives the distances in `gl_in` or `gl_out` their lengths.
    fn redeclare_vertices(&mut self, variables: &[StageVariable], is_input: bool) {
        let members = variables.iter().filter(|it| it.arrayed && it.used && it.built_in.is_some());
        if !members.clone().any(|member| self.module.is_array(member.ty)) {
            return;
        }
        self.push(if is_input { "in gl_PerVertex {" } else { "out gl_PerVertex {" });
        for member in members {
            self.push(" ");
            self.declarator(member.ty, self.global_names[member.variable.index()]);
            self.push(";");
        }
        self.push(if is_input { " } gl_in[];\n" } else { " } gl_out[];\n" });
    }
}
