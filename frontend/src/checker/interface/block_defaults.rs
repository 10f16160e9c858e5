//! The packing and matrix order that blocks inherit (GLSL 4.60 §4.4.5).

use hir::{Layout, Member, Packing, Qualifier, Qualifiers, Span, Storage, Symbol};
use rustc_hash::FxHashMap;

use crate::checker::context::Context;
use crate::checker::declarations::declared::Declared;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::features::Feature;

/// What a block takes from earlier declarations, and the names that blocks have taken.
#[derive(Default)]
pub(crate) struct BlockDefaults {
    /// From `layout(…) uniform;`, `buffer;` and `shared;`.
    packings: FxHashMap<Storage, Packing>,
    matrix_orders: FxHashMap<Storage, Qualifier>,
    /// Each interface has its own block names.
    names: FxHashMap<(Symbol, Storage), Span>,
}

const INHERITED: Qualifier =
    Qualifier::MEMORY.union(Qualifier::AUXILIARY).union(Qualifier::MESH).union(Qualifier::PRECISE);

/// The packing of a block where nothing states one. A block whose bytes no application sees has none.
pub(crate) fn fallback_packing(storage: Storage, block: &Qualifiers) -> Option<Packing> {
    match storage {
        Storage::Uniform => Some(Packing::Std140),
        Storage::Buffer | Storage::PushConstant | Storage::ShaderRecord | Storage::Shared => Some(Packing::Std430),
        Storage::ResourceHeap | Storage::SamplerHeap => Some(Packing::Scalar),
        _ => block.has(Qualifier::PER_TASK).then_some(Packing::Std430),
    }
}

impl BlockDefaults {
    pub fn set(&mut self, cx: &mut Context, storage: Storage, declared: &Declared) {
        check_packing(cx, storage, declared);
        if storage == Storage::Shared && declared.has_layout_beside(&[]) {
            cx.require(Feature::SharedBlocks, "a layout for `shared` blocks", declared.span);
        }
        if let Some(packing) = declared.packing {
            self.packings.insert(storage, packing);
        }
        if declared.qualifiers.has(Qualifier::MATRIX_ORDER) {
            self.matrix_orders.insert(storage, declared.qualifiers.flags & Qualifier::MATRIX_ORDER);
        }
    }

    /// Hands the block's qualifiers down to its members, and gives its packing if it has one.
    pub fn inherit(
        &self,
        cx: &mut Context,
        declared: &Declared,
        storage: Storage,
        members: &mut [Member],
    ) -> Option<Packing> {
        let block = &declared.qualifiers;
        let packing = fallback_packing(storage, block)
            .map(|fallback| declared.packing.or_else(|| self.packings.get(&storage).copied()).unwrap_or(fallback));
        // A push constant block takes the default matrix order of uniform blocks, but not their packing.
        let ordered_as = if storage == Storage::PushConstant { Storage::Uniform } else { storage };
        let mut order = block.flags & Qualifier::MATRIX_ORDER;
        if order.is_empty() {
            order = self.matrix_orders.get(&ordered_as).copied().unwrap_or_default();
        }
        let is_laid_out =
            declared.packing.is_some() || block.has(Qualifier::MATRIX_ORDER) || block.get(Layout::Align).is_some();
        cx.ensure(
            packing.is_some() || !is_laid_out,
            declared.span,
            format_args!("this layout qualifier is for uniform and buffer blocks"),
        );
        check_packing(cx, storage, declared);
        for Member { qualifiers, .. } in members {
            if !qualifiers.has(Qualifier::MATRIX_ORDER) {
                qualifiers.flags |= order;
            }
            qualifiers.flags |= block.flags & INHERITED;
            if let (None, Some(align)) = (qualifiers.get(Layout::Align), block.get(Layout::Align)) {
                qualifiers.set(Layout::Align, align);
            }
        }
        packing
    }

    pub fn declare_block_name(
        &mut self,
        cx: &mut Context,
        scopes: &mut Scopes,
        name: Symbol,
        span: Span,
        interface: Storage,
    ) {
        if let Some(earlier) = self.names.insert((name, interface), span) {
            cx.conflict(format!("two blocks of one interface are called `{}`", cx.name(name)), span, earlier);
        } else if !matches!(scopes.get(name), Some(Binding::BlockName(_))) {
            scopes.declare(cx, name, span, Binding::BlockName(span));
        }
    }
}

fn check_packing(cx: &mut Context, storage: Storage, declared: &Declared) {
    if (storage, declared.packing) == (Storage::Uniform, Some(Packing::Std430)) {
        cx.require(Feature::ScalarLayout, "`std430` on a uniform block", declared.span);
    }
}
