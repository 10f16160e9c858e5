//! `layout(binding = 0) uniform U { … }; layout(binding = 0) uniform sampler2D s;`
//!
//! Several views of one descriptor are common and right, so only a difference in its type counts.

use rustc_hash::FxHashMap;

use super::{Finding, Subject};
use crate::{Dim, ImageClass, Layout, Module, Opaque, Storage, TypeKind, Variable};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let mut findings = Vec::new();
    if !subject.has_final_bindings {
        return findings;
    }
    let mut first_at = FxHashMap::default();
    for &id in module.globals.iter().filter(|id| subject.usage().named.contains(id)) {
        let variable = &module.variables[id];
        let Some(binding) = variable.qualifiers.get(Layout::Binding) else { continue };
        let Some(kind) = descriptor_type(module, variable) else { continue };
        let set = variable.qualifiers.get(Layout::Set).unwrap_or(0);
        let (first, first_kind) = *first_at.entry((set, binding)).or_insert((id, kind));
        if kind != first_kind {
            let (name, other) = (subject.name(id), subject.name(first));
            let text =
                format!("`{name}` is {kind} and `{other}` is {first_kind}, both at set {set}, binding {binding}");
            findings.push(Finding::new(variable.span, text).related(module.variables[first].span, "the other is here"));
        }
    }
    findings
}

fn descriptor_type(module: &Module, variable: &Variable) -> Option<&'static str> {
    // A combined image sampler can serve as either half.
    const SAMPLED: &str = "a texture or sampler";
    Some(match module.types.kind(module.types.innermost(variable.ty)) {
        TypeKind::Struct(_) if variable.storage == Storage::Buffer => "a storage buffer",
        TypeKind::Struct(_) if variable.storage == Storage::Uniform => "a uniform buffer",
        TypeKind::Sampler { .. } => SAMPLED,
        TypeKind::Image(image) => match (image.class, image.dim) {
            (ImageClass::Storage, Dim::Buffer) => "a storage texel buffer",
            (_, Dim::Buffer) => "a uniform texel buffer",
            (ImageClass::Storage, _) => "a storage image",
            (ImageClass::Subpass | ImageClass::Attachment, _) => "an input attachment",
            (ImageClass::Combined | ImageClass::Texture, _) => SAMPLED,
        },
        TypeKind::Opaque(Opaque::AccelerationStructure) => "an acceleration structure",
        _ => return None,
    })
}
