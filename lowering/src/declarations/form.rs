//! One GLSL type has a SPIR-V type for each way in which it is stored. We call such a way a form.

use hir::layout::Rules;
use hir::{Features, Storage, StructId};
use ir::spv::{ImageFormat, since};

use crate::emitter::Emitter;

/// What a declaration adds to its type. Values in registers have the default form.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Form {
    /// With an explicit layout come offsets and strides, and `uint` for `bool`.
    pub rules: Option<Rules>,
    pub format: ImageFormat,
    pub invariant: bool,
    /// Where an interface block is stored.
    pub block: Option<Storage>,
}

/// The layout of a struct's members, before each chooses its matrix order.
pub fn rules_inside(hir: &hir::Module, id: StructId, form: Form) -> Option<Rules> {
    let packing = hir.types.structs[id].block.as_ref().and_then(|block| block.packing);
    packing.map(|packing| Rules::new(hir, packing)).or(form.rules)
}

/// Whether a `buffer` block is a `Block` in the `StorageBuffer` class, rather than a `BufferBlock`.
pub fn has_storage_buffer_class(out: &Emitter) -> bool {
    out.module.version >= since::STORAGE_BUFFER
        || out.has_references
        || out.hir.features.contains(Features::STORAGE_BUFFER_CLASS)
}
