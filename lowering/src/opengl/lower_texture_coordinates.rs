//! Splits `gl_TexCoord` into the elements that are used, since each stage may give the array another length.
//!
//! The element `gl_TexCoord[2]` becomes a variable of that name. Under a variable index the array stays whole.

use hir::layout::per_vertex_type;
use hir::{ExprId, ExprKind, Layout, Module, Storage, Variable, VariableId};
use rustc_hash::FxHashMap;

use super::build::{Builder, VEC4};
use super::search;

pub fn run(module: &mut Module) {
    for storage in [Storage::Input, Storage::Output] {
        if let Some(array) = search::global_named(module, storage, "gl_TexCoord") {
            split(module, array);
        }
    }
}

/// A use of one element.
struct Element {
    expr: ExprId,
    index: u32,
    /// In a stage that has an array for each vertex.
    vertex: Option<ExprId>,
}

fn element_at(module: &Module, array: VariableId, expr: ExprId) -> Option<Element> {
    let ExprKind::Index(mut base, index) = module.exprs[expr].kind else { return None };
    let (variable, mut vertex) = (&module.variables[array], None);
    if per_vertex_type(module, variable) != variable.ty {
        let ExprKind::Index(whole, chosen) = module.exprs[base].kind else { return None };
        (base, vertex) = (whole, Some(chosen));
    }
    let index = module.constant(index)?[0].as_i64() as u32;
    (module.exprs[base].kind == ExprKind::Variable(array)).then_some(Element { expr, index, vertex })
}

fn split(module: &mut Module, array: VariableId) {
    let elements: Vec<_> = module.exprs.ids().filter_map(|expr| element_at(module, array, expr)).collect();
    if elements.len() < search::uses(module, array.into()).len() {
        return;
    }
    module.globals.retain(|&global| global != array);
    let mut parts = FxHashMap::default();
    for Element { expr, index, vertex } in elements {
        let part = *parts.entry(index).or_insert_with(|| declare_part(module, array, index, vertex.is_some()));
        let span = module.exprs[expr].span;
        module.exprs[expr].kind = match vertex {
            Some(vertex) => ExprKind::Index(Builder { module, span }.variable(part), vertex),
            None => ExprKind::Variable(part),
        };
    }
}

fn declare_part(module: &mut Module, array: VariableId, index: u32, is_arrayed: bool) -> VariableId {
    let mut part: Variable = module.variables[array].clone();
    part.name = module.names.intern(format!("gl_TexCoord[{index}]").as_bytes());
    let vertices = module.types.extents(part.ty).next().filter(|_| is_arrayed);
    part.ty = vertices.map_or(VEC4, |count| module.types.array(VEC4, count));
    part.qualifiers.set(Layout::Location, part.qualifiers.get(Layout::Location).unwrap_or(0) + index);
    let part = module.variables.push(part);
    module.globals.push(part);
    part
}
