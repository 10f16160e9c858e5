//! Drops a `gl_FragColor` or `gl_FragData` that is only qualified, so that another output can have location 0.

use hir::{Module, Storage};

use super::search;

pub fn run(module: &mut Module) {
    for name in ["gl_FragColor", "gl_FragData"] {
        if let Some(color) = search::global_named(module, Storage::Output, name)
            && search::uses(module, color.into()).is_empty()
        {
            module.globals.retain(|&global| global != color);
        }
    }
}
