//! What only HLSL has: registers, texture methods, signatures and the code around an entry point.

mod calls;
mod entry_point;
mod images;
mod resources;
mod signature;
mod tessellation;

pub(super) use calls::CallFacts;
pub(super) use signature::Signature;

use ir::interface::{Interface, StageVariable};
use ir::spv::BuiltIn;

use super::Printer;
use crate::Version;

impl Printer<'_> {
    /// Inputs and outputs are static variables, which the entry point fills and empties.
    pub(super) fn hlsl_interface(&mut self, interface: &Interface) {
        let stage = &interface.stages[0];
        self.hlsl_resources(&interface.descriptors);
        if !self.out.is_empty() {
            self.push("\n");
        }
        for (variables, is_input) in [(&stage.inputs, true), (&stage.outputs, false)] {
            for variable in variables.iter().filter(|it| it.used || it.built_in.is_none()) {
                self.note_stage_variable(variable, is_input);
                self.static_variable(variable, is_input);
            }
        }
        self.hlsl_signatures(stage);
    }

    fn static_variable(&mut self, variable: &StageVariable, is_input: bool) {
        let name = match variable.built_in.and_then(|built_in| self.built_in_row(built_in)) {
            Some(row) if is_input && variable.arrayed => {
                self.name_global(variable.variable, &format!("{}In", row.name), "")
            }
            Some(row) => self.name_global(variable.variable, row.name, ""),
            None => {
                self.name_global(variable.variable, &variable.name, if is_input { "in_value" } else { "out_value" })
            }
        };
        if variable.built_in == Some(BuiltIn::PointSize) {
            self.check_point_size(variable);
        }
        let pointer = self.module[variable.variable].ty;
        self.push("static ");
        self.declarator(self.module.pointee(pointer).unwrap_or(variable.ty), name);
        self.push(";\n");
    }

    pub(super) fn need_shader_model(&mut self, major: u8, minor: u8, what: &str) {
        let needed = Version { major, minor };
        if self.options.shader_model < needed {
            self.lacks(format_args!("{what} before shader model {needed}; ask for that with --shader-model"));
        }
    }
}
