//! Declarations that have qualifiers and no name.

use hir::{Layout, Precision, Qualifier, Stage, Storage, Type};

use super::Checker;
use super::context::Context;
use super::context::traits::Traits;
use super::declarations::declared;
use super::declarations::declared::{Declared, Stated};
use crate::tables::layout_names::{Primitive, Setting};

impl Checker {
    /// Qualifiers that declare nothing: `layout(local_size_x = 8) in;`, `layout(row_major) uniform;`.
    pub fn declare_defaults(&mut self, cx: &mut Context, declared: &Declared, ty: Option<Type>) {
        let (qualifiers, span) = (&declared.qualifiers, declared.span);
        if let Some(ty) = ty {
            if let (true, Some(binding), Some(offset)) = (
                cx.traits(ty) == Traits::ATOMIC_COUNTER,
                qualifiers.get(Layout::Binding),
                qualifiers.get(Layout::Offset),
            ) {
                self.interface.locations.set_next_counter(cx, binding, offset, span);
            }
            if cx.is_opengl() && qualifiers.precision != Precision::None {
                self.scopes.precisions.declared_precision(cx, ty, qualifiers.precision, span);
            }
            return declared::refuse_settings(cx, declared);
        }
        let mut layouts: &[Layout] = &[];
        match declared.storage {
            Some(storage @ (Storage::Uniform | Storage::Buffer | Storage::Shared)) => {
                self.interface.block_defaults.set(cx, storage, declared)
            }
            _ if declared.packing.is_some() || qualifiers.has(Qualifier::MATRIX_ORDER) => {
                return cx.error(span, format_args!("this layout qualifier is for uniform and buffer blocks"));
            }
            Some(Storage::Output) => {
                layouts = &[Layout::XfbBuffer, Layout::XfbStride, Layout::Stream];
                self.interface.feedback.set_defaults(cx, qualifiers, span);
            }
            _ => {}
        }
        let is_plain = Qualifier::MATRIX_ORDER.contains(qualifiers.flags)
            && qualifiers.precision == Precision::None
            && declared.role.is_none();
        let fits =
            is_plain && qualifiers.layout.iter().all(|entry| layouts.contains(&entry.0)) && self.scopes.is_global();
        cx.ensure(
            fits && (declared.storage.is_some() || !declared.stated.is_empty()),
            span,
            format_args!("these qualifiers need a declaration to apply to"),
        );
        for &stated in &declared.stated {
            match directed(cx, stated, declared.storage) {
                Some(setting) => self.interface.state(cx, Stated { setting, ..stated }),
                None => {
                    cx.error(stated.span, format_args!("this layout qualifier does not go with this storage qualifier"))
                }
            }
        }
    }
}

/// The setting that is meant, if it goes with the storage qualifier.
fn directed(cx: &Context, Stated { setting, value, .. }: Stated, storage: Option<Storage>) -> Option<Setting> {
    use Primitive::*;
    match (setting, storage) {
        (Setting::Primitive, _) => match (cx.module.stage, storage?, Primitive::from_value(value)) {
            (Stage::Geometry, Storage::Output, Points | LineStrip | TriangleStrip)
            | (Stage::Mesh, Storage::Output, _) => Some(Setting::OutputPrimitive),
            (Stage::Mesh, ..) | (_, _, LineStrip | TriangleStrip) => None,
            (_, storage, _) => (storage == Storage::Input).then_some(Setting::InputPrimitive),
        },
        (Setting::OriginUpperLeft | Setting::PixelCenterInteger, _) => None,
        (Setting::Vertices | Setting::Primitives | Setting::BlendSupport, _) => {
            (storage? == Storage::Output).then_some(setting)
        }
        (Setting::PrimitiveCulling, _) => Some(setting),
        (Setting::Depth | Setting::FrontStencil | Setting::BackStencil, _) => storage.and(Some(setting)),
        _ => (storage? == Storage::Input).then_some(setting),
    }
}
