//! What only GLSL has: its header, layouts, declarations and texture functions.

mod images;
mod resources;
mod variables;

pub(super) use resources::format_name;

use ir::interface::{Interface, Stage};
use ir::spv::{ExecutionMode, ExecutionModel};

use super::Printer;
use super::features::Feature;
use crate::GlslVersion;

/// Each mode that is a `layout(…) in;` or `out;`, whose text may end in `= ` before its number.
fn mode_row(mode: ExecutionMode, model: ExecutionModel) -> Option<(&'static str, &'static str, Option<Feature>)> {
    use ExecutionMode as Mode;
    let is_control = model == ExecutionModel::TessellationControl;
    Some(match mode {
        Mode::EarlyFragmentTests => ("early_fragment_tests", "in", Some(Feature::EarlyTests)),
        Mode::PostDepthCoverage => ("post_depth_coverage", "in", Some(Feature::PostDepthCoverage)),
        Mode::PixelInterlockOrderedEXT => ("pixel_interlock_ordered", "in", Some(Feature::Interlock)),
        Mode::PixelInterlockUnorderedEXT => ("pixel_interlock_unordered", "in", Some(Feature::Interlock)),
        Mode::SampleInterlockOrderedEXT => ("sample_interlock_ordered", "in", Some(Feature::Interlock)),
        Mode::SampleInterlockUnorderedEXT => ("sample_interlock_unordered", "in", Some(Feature::Interlock)),
        Mode::OutputVertices if is_control => ("vertices = ", "out", None),
        _ if is_control => return None,
        Mode::OutputVertices if model == ExecutionModel::Geometry => ("max_vertices = ", "out", None),
        Mode::Invocations => ("invocations = ", "in", Some(Feature::Invocations)),
        Mode::InputPoints => ("points", "in", None),
        Mode::InputLines => ("lines", "in", None),
        Mode::InputLinesAdjacency => ("lines_adjacency", "in", None),
        Mode::Triangles => ("triangles", "in", None),
        Mode::InputTrianglesAdjacency => ("triangles_adjacency", "in", None),
        Mode::Quads => ("quads", "in", None),
        Mode::Isolines => ("isolines", "in", None),
        Mode::SpacingEqual => ("equal_spacing", "in", None),
        Mode::SpacingFractionalEven => ("fractional_even_spacing", "in", None),
        Mode::SpacingFractionalOdd => ("fractional_odd_spacing", "in", None),
        Mode::VertexOrderCw => ("cw", "in", None),
        Mode::VertexOrderCcw => ("ccw", "in", None),
        Mode::PointMode => ("point_mode", "in", None),
        Mode::OutputPoints => ("points", "out", None),
        Mode::OutputLineStrip => ("line_strip", "out", None),
        Mode::OutputTriangleStrip => ("triangle_strip", "out", None),
        _ => return None,
    })
}

/// The modes that need no text, or that are written with the workgroup size.
pub(super) fn is_implied(mode: ExecutionMode) -> bool {
    use ExecutionMode as Mode;
    matches!(
        mode,
        Mode::OriginUpperLeft
            | Mode::OriginLowerLeft
            | Mode::DepthReplacing
            | Mode::DepthGreater
            | Mode::DepthLess
            | Mode::DepthUnchanged
            | Mode::StencilRefReplacingEXT
            | Mode::LocalSize
            | Mode::LocalSizeId
    )
}

impl Printer<'_> {
    pub(super) fn glsl_header(&self, version: GlslVersion, text: &mut String) {
        text.push_str("#version ");
        super::push_number(text, version.number.into());
        text.push_str(if version.is_es { " es\n" } else { " core\n" });
        self.extensions.iter().for_each(|name| text.extend(["#extension ", name, " : require\n"]));
        if version.is_es {
            text.push_str("precision highp float;\nprecision highp int;\n");
        }
        text.push('\n');
    }

    pub(super) fn glsl_interface(&mut self, interface: &Interface) {
        let stage = &interface.stages[0];
        match stage.model {
            ExecutionModel::Vertex | ExecutionModel::Fragment => {}
            ExecutionModel::GLCompute => self.need(Feature::Compute),
            ExecutionModel::Geometry => self.need(Feature::Geometry),
            ExecutionModel::TessellationControl | ExecutionModel::TessellationEvaluation => {
                self.need(Feature::Tessellation)
            }
            model => self.lacks(format_args!("`{model:?}` shaders")),
        }
        self.glsl_modes(stage);
        // Resources take their names first, so that every stage gives them the same.
        let resources = self.capture(|printer| interface.descriptors.iter().for_each(|it| printer.glsl_resource(it)));
        self.glsl_stage_variables(stage);
        self.push(&resources);
    }

    fn glsl_modes(&mut self, stage: &Stage) {
        for mode in &self.entry.modes {
            match (mode_row(mode.mode, stage.model), &mode.literals[..]) {
                _ if is_implied(mode.mode) => {}
                (_, [1]) if mode.mode == ExecutionMode::Invocations => {}
                (Some((text, direction, feature)), literals) => {
                    feature.into_iter().for_each(|feature| self.need(feature));
                    put!(self, "layout({text}");
                    literals.iter().for_each(|number| put!(self, "{number}"));
                    put!(self, ") {direction};\n");
                }
                (None, _) if mode.mode == ExecutionMode::Xfb => {}
                (None, _) => self.lacks(format_args!("execution mode like `{:?}` in this stage", mode.mode)),
            }
        }
        if stage.workgroup_size.is_some() {
            self.workgroup_size(stage, ["layout(local_size_x = ", ", local_size_y = ", ", local_size_z = "]);
            self.push(") in;\n");
        }
    }

    /// Writes each size after its text.
    pub(super) fn workgroup_size(&mut self, stage: &Stage, before: [&str; 3]) {
        let module = self.module;
        let by_ids = self.entry.mode(ExecutionMode::LocalSizeId).map(|mode| &mode.values[..]);
        let constants = module.workgroup_size_constant().map(|size| module.values(size)).or(by_ids);
        for (axis, count) in stage.workgroup_size.iter().flatten().enumerate() {
            self.push(before[axis]);
            match constants.and_then(|constants| constants.get(axis).or(constants.first())) {
                Some(&constant) => {
                    if module.default_bits(constant).is_none() {
                        self.need(Feature::LayoutExpressions);
                    }
                    self.macro_or_default(constant);
                }
                None => super::push_number(&mut self.out, count.value.unwrap_or(1)),
            }
        }
    }
}
