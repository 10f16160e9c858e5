//! Globals as the pipeline sees them: locations, layouts, and settings for the whole shader.

pub(crate) mod block_defaults;
pub(crate) mod globals;
pub(crate) mod heaps;
pub(crate) mod implicit_arrays;
pub(crate) mod layout_rules;
pub(crate) mod locations;
pub(crate) mod members;
pub(crate) mod modes;
pub(crate) mod offsets;
pub(crate) mod ranges;
pub(crate) mod settings;
pub(crate) mod transform_feedback;
pub(crate) mod uses;

use hir::{Variable, VariableId};

use self::block_defaults::BlockDefaults;
use self::implicit_arrays::ImplicitArrays;
use self::locations::Locations;
use self::settings::Settings;
use self::transform_feedback::Feedback;
use self::uses::Uses;
use super::context::Context;

#[derive(Default)]
pub(crate) struct Interface {
    pub settings: Settings,
    pub locations: Locations,
    pub feedback: Feedback,
    pub block_defaults: BlockDefaults,
    pub arrays: ImplicitArrays,
    pub uses: Uses,
}

impl Interface {
    pub fn add_global(&mut self, cx: &mut Context, variable: Variable) -> VariableId {
        let span = variable.span;
        let id = cx.module.variables.push(variable);
        cx.module.globals.push(id);
        self.locations.note_exchanged(cx, id);
        self.settings.fit_to_stage(cx, &self.arrays, id, span);
        id
    }
}
