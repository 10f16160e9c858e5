//! What qualifiers become on variables and on the members of structs.

use hir::layout::{Placer, Rules, footprint};
use hir::{Features, Layout, Member, Qualifier, Qualifiers, ScalarType, Stage, Storage, StructId, TypeKind, Variable};
use ir::spv::{BuiltIn, Capability, Decoration, ExecutionMode, StorageClass};
use ir::{Flags, Type, Value};

use crate::declarations::form::Form;
use crate::declarations::{Declarations, form, raw};
use crate::emitter::{Emitter, Target};
use crate::requirements::built_ins;
use crate::shader;

/// Without the Vulkan memory model there is one kind of coherence. As in glslc, `shadercallcoherent` does not ask for it.
const COHERENT: Qualifier = Qualifier::ANY_COHERENT.difference(Qualifier::SHADER_CALL_COHERENT);

const FLAGS: &[(Qualifier, Decoration)] = &[
    (Qualifier::FLAT, Decoration::Flat),
    (Qualifier::NO_PERSPECTIVE, Decoration::NoPerspective),
    (Qualifier::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD),
    (Qualifier::CENTROID, Decoration::Centroid),
    (Qualifier::SAMPLE, Decoration::Sample),
    (Qualifier::PATCH, Decoration::Patch),
    (Qualifier::PER_VERTEX, Decoration::PerVertexKHR),
    (Qualifier::PER_PRIMITIVE, Decoration::PerPrimitiveEXT),
    (Qualifier::PER_VIEW, Decoration::PerViewNV),
    (Qualifier::PER_TASK, Decoration::PerTaskNV),
    (Qualifier::INVARIANT, Decoration::Invariant),
    (Qualifier::VOLATILE, Decoration::Volatile),
    (COHERENT.union(Qualifier::VOLATILE), Decoration::Coherent),
    (Qualifier::RESTRICT, Decoration::Restrict),
    (Qualifier::READ_ONLY, Decoration::NonWritable),
    (Qualifier::WRITE_ONLY, Decoration::NonReadable),
    (Qualifier::PASSTHROUGH, Decoration::PassthroughNV),
    (Qualifier::VIEWPORT_RELATIVE, Decoration::ViewportRelativeNV),
    (Qualifier::OVERRIDE_COVERAGE, Decoration::OverrideCoverageNV),
];

/// The qualifiers of an `in` or `out` block that decorate its members and not its variable.
const FOR_STAGE_MEMBERS: Qualifier =
    Qualifier::INTERPOLATION.union(Qualifier::AUXILIARY).union(Qualifier::MESH).difference(Qualifier::PER_VERTEX);

pub fn decorate_flags(out: &mut Emitter, target: Target, mut flags: Qualifier) {
    if flags.is_empty() {
        return;
    }
    // The Vulkan memory model puts these on each access.
    if out.hir.has_memory_model() {
        flags -= Qualifier::ANY_COHERENT | Qualifier::VOLATILE;
    }
    if flags.contains(Qualifier::PER_PRIMITIVE) {
        built_ins::require_mesh_shading(out.hir, &mut out.module);
    }
    for &(_, decoration) in FLAGS.iter().filter(|row| flags.intersects(row.0)) {
        out.module.require(decoration);
        out.decorate(target, decoration, &[]);
    }
}

fn decorate_layout(decls: &mut Declarations, target: Target, qualifiers: &Qualifiers, skips_location: bool) {
    for &(key, value) in &qualifiers.layout {
        let (decoration, capability) = match key {
            Layout::Location if !skips_location => (Decoration::Location, None),
            Layout::Component => (Decoration::Component, None),
            Layout::Index => (Decoration::Index, None),
            Layout::BuiltIn => (Decoration::BuiltIn, None),
            Layout::Set => (Decoration::DescriptorSet, None),
            Layout::Binding => (Decoration::Binding, None),
            Layout::InputAttachmentIndex => (Decoration::InputAttachmentIndex, None),
            Layout::XfbOffset => (Decoration::Offset, None),
            Layout::XfbBuffer if target.member.is_none() && has_feedback(decls.hir) => (Decoration::XfbBuffer, None),
            Layout::XfbStride if target.member.is_none() && has_feedback(decls.hir) => (Decoration::XfbStride, None),
            Layout::Stream if target.member.is_none() => (Decoration::Stream, Some(Capability::GeometryStreams)),
            Layout::SecondaryViewOffset => {
                (Decoration::SecondaryViewportRelativeNV, Some(Capability::ShaderStereoViewNV))
            }
            Layout::Bank => (Decoration::BankNV, Some(Capability::PushConstantBanksNV)),
            Layout::MemberOffset => (Decoration::MemberOffsetNV, Some(Capability::PushConstantBanksNV)),
            Layout::RawDecoration => {
                raw::raw_decoration(decls, target, &decls.hir.raw_decorations[value as usize]);
                continue;
            }
            _ => continue,
        };
        if let Some(capability) = capability {
            decls.out.module.require_capability(capability);
        }
        decls.out.decorate(target, decoration, &[value]);
    }
}

fn has_feedback(hir: &hir::Module) -> bool {
    shader::states_mode(hir, ExecutionMode::Xfb)
}

pub fn decorate_global(decls: &mut Declarations, pointer: Value, variable: &Variable, class: StorageClass) {
    let (target, qualifiers) = (Target::from(pointer), &variable.qualifiers);
    let kind = decls.hir.types.kind(decls.hir.types.innermost(variable.ty));
    let mut flags = qualifiers.flags
        | implied_qualifiers(decls.hir, &decls.out.module, variable)
        | implied_flatness(decls.hir, variable);
    match kind {
        TypeKind::Struct(id) if decls.hir.types.structs[id].block.is_some() => flags -= FOR_STAGE_MEMBERS,
        _ if qualifiers.precision.is_relaxed() => decls.out.module[pointer].flags |= Flags::RELAXED_PRECISION,
        _ => {}
    }
    if let TypeKind::Reference(_) = kind {
        decls.out.decorate_reference_holder(pointer, flags);
        flags -= Qualifier::MEMORY;
    }
    // SPIR-V says who may read and write only of resources.
    if !matches!(variable.storage, Storage::Uniform | Storage::Buffer | Storage::Raw(_)) {
        flags -= Qualifier::READ_ONLY | Qualifier::WRITE_ONLY;
    }
    decorate_flags(&mut decls.out, target, flags);
    // Only OpenGL finds a uniform by its location, and Vulkan forbids the decoration.
    let is_descriptor = decls.hir.target.is_vulkan() && matches!(variable.storage, Storage::Uniform | Storage::Buffer);
    decorate_layout(decls, target, qualifiers, is_descriptor || is_located_by_calls(decls.hir, variable.storage));
    if let (StorageClass::AtomicCounter, Some(offset)) = (class, qualifiers.get(Layout::Offset)) {
        decls.out.decorate(target, Decoration::Offset, &[offset]);
    }
    if shader::is_descriptor(decls.hir, variable) {
        for (key, decoration) in [(Layout::Set, Decoration::DescriptorSet), (Layout::Binding, Decoration::Binding)] {
            if qualifiers.get(key).is_none() {
                decls.out.decorate(target, decoration, &[0]);
            }
        }
    }
}

/// Whether a location only tells a built-in function which variable to take, and is no part of the interface.
fn is_located_by_calls(hir: &hir::Module, storage: Storage) -> bool {
    use Storage::*;
    let is_ray_data = matches!(storage, RayPayload | IncomingRayPayload | CallableData | IncomingCallableData)
        || matches!(storage, HitObjectAttributeNv | HitObjectAttributeExt);
    let extensions = ["GL_EXT_ray_tracing", "GL_NV_shader_invocation_reorder", "GL_EXT_shader_invocation_reorder"];
    is_ray_data && extensions.into_iter().any(|name| shader::has_extension(hir, name))
}

pub fn decorate_struct(decls: &mut Declarations, structure: Type, id: StructId, form: Form) {
    let hir = decls.hir;
    let declaration = &hir.types.structs[id];
    decls.out.name(structure.value(), declaration.name);
    let rules = form::rules_inside(decls.hir, id, form);
    let mut placer = rules.map(|rules| (Placer::new(&hir.types, rules), rules));
    for (index, member) in (0..).zip(&declaration.members) {
        let target = Target { value: structure.value(), member: Some(index) };
        if decls.out.options.names {
            decls.out.module.set_member_name(structure, index, hir.names.bytes(member.name));
        }
        if let Some((placer, rules)) = &mut placer {
            let (offset, footprint) = placer.place(member);
            if offset.max(footprint.stride) == u32::MAX {
                decls.out.node.span = member.span;
                decls.out.fail(structure, "this member's offset or stride is past SPIR-V's limit of 4 GiB");
            }
            decorate_placement(&mut decls.out, target, member, offset, rules.inside(member));
        }
        decorate_member(decls, target, member, form);
    }
    if decls.out.options.source_facts
        && let Some((placer, _)) = placer
    {
        note_source_facts(decls.hir, &mut decls.out.module, structure, declaration, placer.finish().alignment);
    }
    let Some(block) = &declaration.block else { return };
    let is_buffer_block = matches!(form.block, Some(Storage::Buffer | Storage::ShaderRecord))
        && !form::has_storage_buffer_class(&decls.out);
    let decoration = if is_buffer_block { Decoration::BufferBlock } else { Decoration::Block };
    decls.out.module.decorate(structure, decoration, &[]);
    if let Some(bank) = block.qualifiers.get(Layout::Bank) {
        decls.out.module.decorate(structure, Decoration::BankNV, &[bank]);
    }
}

fn note_source_facts(
    hir: &hir::Module,
    module: &mut ir::Module,
    structure: Type,
    declaration: &hir::Struct,
    alignment: u32,
) {
    let (types, facts) = (&hir.types, &mut module.source_facts);
    facts.alignments.push((structure, alignment));
    for (index, member) in (0..).zip(&declaration.members) {
        if types.scalar_of(types.innermost(member.ty)) == Some(ScalarType::Bool) {
            facts.bool_members.push((structure, index));
        }
    }
}

fn decorate_placement(out: &mut Emitter, target: Target, member: &Member, offset: u32, rules: Rules) {
    if member.qualifiers.get(Layout::MemberOffset).is_none() {
        out.decorate(target, Decoration::Offset, &[offset]);
    }
    decorate_matrix(out, target, member, rules);
}

pub fn decorate_matrix(out: &mut Emitter, target: Target, member: &Member, rules: Rules) {
    let types = &out.hir.types;
    let element = types.innermost(member.ty);
    if element.numeric().is_some_and(|numeric| numeric.is_matrix()) {
        out.decorate(target, if rules.row_major { Decoration::RowMajor } else { Decoration::ColMajor }, &[]);
        out.decorate(target, Decoration::MatrixStride, &[footprint(types, element, rules).stride]);
    }
}

fn decorate_member(decls: &mut Declarations, target: Target, member: &Member, form: Form) {
    let qualifiers = &member.qualifiers;
    if qualifiers.precision.is_relaxed() {
        decls.out.decorate(target, Decoration::RelaxedPrecision, &[]);
    }
    let allowed = match form.block {
        Some(Storage::Buffer | Storage::ShaderRecord | Storage::ResourceHeap) => Qualifier::MEMORY,
        Some(Storage::Input | Storage::Output) => !(Qualifier::MEMORY | Qualifier::PER_VERTEX),
        _ => Qualifier::INVARIANT,
    };
    let mut flags = qualifiers.flags & allowed;
    if form.invariant {
        flags |= Qualifier::INVARIANT;
    }
    decorate_flags(&mut decls.out, target, flags);
    decorate_layout(decls, target, qualifiers, false);
    if let Some(built_in) = qualifiers.get(Layout::BuiltIn) {
        built_ins::declare_built_in_member(decls.hir, &mut decls.out.module, BuiltIn(built_in));
    }
}

/// The qualifiers that a global has without the source saying so.
pub fn implied_qualifiers(hir: &hir::Module, module: &ir::Module, variable: &Variable) -> Qualifier {
    match variable.storage {
        Storage::Output if hir.features.contains(Features::INVARIANT_ALL) => Qualifier::INVARIANT,
        Storage::Shared if hir.has_memory_model() => Qualifier::WORKGROUP_COHERENT,
        Storage::Input if hir.stage != Stage::Vertex => match variable.qualifiers.get(Layout::BuiltIn) {
            Some(built_in) if built_ins::is_volatile(hir, module, BuiltIn(built_in)) => Qualifier::VOLATILE,
            _ => Qualifier::empty(),
        },
        _ => Qualifier::empty(),
    }
}

/// Vulkan wants `Flat` on a fragment input of integers or doubles, even where it is not interpolated anyway.
fn implied_flatness(hir: &hir::Module, Variable { ty, storage, qualifiers, .. }: &Variable) -> Qualifier {
    let types = &hir.types;
    let is_flat = (hir.stage, *storage) == (Stage::Fragment, Storage::Input)
        && types.scalar_of(types.innermost(*ty)).is_some_and(|scalar| scalar.is_integer() || scalar.bits() == 64)
        && qualifiers.get(Layout::BuiltIn).is_none()
        && !qualifiers.has(Qualifier::PER_VERTEX | Qualifier::NO_PERSPECTIVE);
    if is_flat { Qualifier::FLAT } else { Qualifier::empty() }
}
