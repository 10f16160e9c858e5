//! `-Wall`'s warning of variables that are never used. It goes by the source's names, which folding drops from the HIR.

use hir::{Storage, Symbol};

use super::context::Context;
use super::interface::uses::Uses;
use crate::diagnostic::Diagnostic;

pub(crate) fn report_unused(cx: &mut Context, uses: &Uses) {
    for (id, variable) in cx.module.variables.iter() {
        let is_own = matches!(variable.storage, Storage::Local | Storage::Private | Storage::Shared);
        if is_own && variable.name != Symbol::EMPTY && !uses.is_named(id) {
            let name = cx.module.names.text(variable.name);
            cx.diagnostics.push(Diagnostic::warning(format!("`{name}` is never used")).primary(variable.span, ""));
        }
    }
}
