//! What qualifiers become on variables and on the members of structs.

use hir::layout::{Placer, Rules, footprint};
use hir::{Features, Layout, Member, Qualifier, Qualifiers, Stage, Storage, StructId, TypeKind, Variable};
use ir::spv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};
use ir::{Annotation, Arguments, Flags, Type, Value};

use crate::context::Lowering;
use crate::types::Form;

/// A global, a value of the current function, or one member of a struct.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub value: Value,
    pub member: Option<u32>,
}

impl From<Value> for Target {
    fn from(value: Value) -> Self {
        Target { value, member: None }
    }
}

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

impl Lowering<'_> {
    pub fn annotate(&mut self, target: Target, decoration: Decoration, arguments: Arguments) {
        let arena: &mut ir::Arena = if target.value.is_global() { &mut self.module } else { &mut self.body };
        arena.annotate(target.value, Annotation { member: target.member, decoration: Some(decoration), arguments });
    }

    fn decorate(&mut self, target: Target, decoration: Decoration, literals: &[u32]) {
        self.annotate(target, decoration, Arguments::Literals(literals));
    }

    pub fn decorate_flags(&mut self, target: Target, mut flags: Qualifier) {
        if flags.is_empty() {
            return;
        }
        // The Vulkan memory model puts these on each access.
        if self.hir.has_memory_model() {
            flags -= Qualifier::ANY_COHERENT | Qualifier::VOLATILE;
        }
        if flags.contains(Qualifier::PER_PRIMITIVE) {
            self.require_mesh_shading();
        }
        for &(_, decoration) in FLAGS.iter().filter(|row| flags.intersects(row.0)) {
            self.module.require(decoration);
            self.decorate(target, decoration, &[]);
        }
    }

    fn decorate_layout(&mut self, target: Target, qualifiers: &Qualifiers, skips_location: bool) {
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
                Layout::XfbBuffer if target.member.is_none() && self.has_feedback() => (Decoration::XfbBuffer, None),
                Layout::XfbStride if target.member.is_none() && self.has_feedback() => (Decoration::XfbStride, None),
                Layout::Stream if target.member.is_none() => (Decoration::Stream, Some(Capability::GeometryStreams)),
                Layout::SecondaryViewOffset => {
                    (Decoration::SecondaryViewportRelativeNV, Some(Capability::ShaderStereoViewNV))
                }
                Layout::Bank => (Decoration::BankNV, Some(Capability::PushConstantBanksNV)),
                Layout::MemberOffset => (Decoration::MemberOffsetNV, Some(Capability::PushConstantBanksNV)),
                Layout::RawDecoration => {
                    self.raw_decoration(target, &self.hir.raw_decorations[value as usize]);
                    continue;
                }
                _ => continue,
            };
            capability.into_iter().for_each(|capability| self.module.require_capability(capability));
            self.decorate(target, decoration, &[value]);
        }
    }

    fn has_feedback(&self) -> bool {
        self.states_mode(ExecutionMode::Xfb)
    }

    pub fn decorate_global(&mut self, pointer: Value, variable: &Variable, class: StorageClass) {
        let (target, qualifiers) = (Target::from(pointer), &variable.qualifiers);
        let kind = self.hir.types.kind(self.hir.types.innermost(variable.ty));
        let mut flags = qualifiers.flags | self.implied_qualifiers(variable) | self.implied_flatness(variable);
        match kind {
            TypeKind::Struct(id) if self.hir.types.structs[id].block.is_some() => flags -= FOR_STAGE_MEMBERS,
            _ if qualifiers.precision.is_relaxed() => self.module[pointer].flags |= Flags::RELAXED_PRECISION,
            _ => {}
        }
        if let TypeKind::Reference(_) = kind {
            self.decorate_reference_holder(pointer, flags);
            flags -= Qualifier::MEMORY;
        }
        // SPIR-V says who may read and write only of resources.
        if !matches!(variable.storage, Storage::Uniform | Storage::Buffer | Storage::Raw(_)) {
            flags -= Qualifier::READ_ONLY | Qualifier::WRITE_ONLY;
        }
        self.decorate_flags(target, flags);
        // Only OpenGL finds a uniform by its location, and Vulkan forbids the decoration.
        let is_descriptor =
            self.hir.target.is_vulkan() && matches!(variable.storage, Storage::Uniform | Storage::Buffer);
        self.decorate_layout(target, qualifiers, is_descriptor || self.is_located_by_calls(variable.storage));
        if let (StorageClass::AtomicCounter, Some(offset)) = (class, qualifiers.get(Layout::Offset)) {
            self.decorate(target, Decoration::Offset, &[offset]);
        }
        if crate::interface::is_descriptor(self.hir, variable) {
            for (key, decoration) in [(Layout::Set, Decoration::DescriptorSet), (Layout::Binding, Decoration::Binding)]
            {
                if qualifiers.get(key).is_none() {
                    self.decorate(target, decoration, &[0]);
                }
            }
        }
    }

    /// Whether a location only tells a built-in function which variable to take, and is no part of the interface.
    fn is_located_by_calls(&self, storage: Storage) -> bool {
        use Storage::*;
        let is_ray_data = matches!(storage, RayPayload | IncomingRayPayload | CallableData | IncomingCallableData)
            || matches!(storage, HitObjectAttributeNv | HitObjectAttributeExt);
        let extensions = ["GL_EXT_ray_tracing", "GL_NV_shader_invocation_reorder", "GL_EXT_shader_invocation_reorder"];
        is_ray_data && extensions.into_iter().any(|name| self.has_extension(name))
    }

    /// Says of a variable that holds buffer references whether they may alias.
    pub fn decorate_reference_holder(&mut self, pointer: Value, flags: Qualifier) {
        let is_restricted = flags.contains(Qualifier::RESTRICT);
        let decoration = if is_restricted { Decoration::RestrictPointer } else { Decoration::AliasedPointer };
        self.decorate(pointer.into(), decoration, &[]);
    }

    /// Whether the type is a buffer reference or an array of them.
    pub fn holds_references(&self, ty: Type) -> bool {
        self.types.has_references && self.module[self.component_type(ty)].op == Op::TypePointer
    }

    pub fn decorate_struct(&mut self, structure: Type, id: StructId, form: Form) {
        let hir = self.hir;
        let declaration = &hir.types.structs[id];
        self.name(structure.value(), declaration.name);
        let rules = self.rules_inside(id, form);
        let mut placer = rules.map(|rules| (Placer::new(&hir.types, rules), rules));
        for (index, member) in (0..).zip(&declaration.members) {
            let target = Target { value: structure.value(), member: Some(index) };
            if self.options.names {
                self.module.set_member_name(structure, index, hir.names.text(member.name));
            }
            if let Some((placer, rules)) = &mut placer {
                let (offset, footprint) = placer.place(member);
                if offset.max(footprint.stride) == u32::MAX {
                    self.node.span = member.span;
                    self.fail(structure, "this member's offset or stride is past SPIR-V's limit of 4 GiB");
                }
                self.decorate_placement(target, member, offset, rules.inside(member));
            }
            self.decorate_member(target, member, form);
        }
        if self.options.source_facts
            && let Some((placer, _)) = placer
        {
            self.note_source_facts(structure, declaration, placer.finish().alignment);
        }
        let Some(block) = &declaration.block else { return };
        let is_buffer_block =
            matches!(form.block, Some(Storage::Buffer | Storage::ShaderRecord)) && !self.has_storage_buffer_class();
        let decoration = if is_buffer_block { Decoration::BufferBlock } else { Decoration::Block };
        self.module.decorate(structure, decoration, &[]);
        if let Some(bank) = block.qualifiers.get(Layout::Bank) {
            self.module.decorate(structure, Decoration::BankNV, &[bank]);
        }
    }

    fn note_source_facts(&mut self, structure: Type, declaration: &hir::Struct, alignment: u32) {
        let (types, facts) = (&self.hir.types, &mut self.module.source_facts);
        facts.alignments.push((structure, alignment));
        for (index, member) in (0..).zip(&declaration.members) {
            if types.scalar_of(types.innermost(member.ty)) == Some(hir::ScalarType::Bool) {
                facts.bool_members.push((structure, index));
            }
        }
    }

    fn decorate_placement(&mut self, target: Target, member: &Member, offset: u32, rules: Rules) {
        if member.qualifiers.get(Layout::MemberOffset).is_none() {
            self.decorate(target, Decoration::Offset, &[offset]);
        }
        self.decorate_matrix(target, member, rules);
    }

    pub fn decorate_matrix(&mut self, target: Target, member: &Member, rules: Rules) {
        let types = &self.hir.types;
        let element = types.innermost(member.ty);
        if element.numeric().is_some_and(|numeric| numeric.is_matrix()) {
            self.decorate(target, if rules.row_major { Decoration::RowMajor } else { Decoration::ColMajor }, &[]);
            self.decorate(target, Decoration::MatrixStride, &[footprint(types, element, rules).stride]);
        }
    }

    fn decorate_member(&mut self, target: Target, member: &Member, form: Form) {
        let qualifiers = &member.qualifiers;
        if qualifiers.precision.is_relaxed() {
            self.decorate(target, Decoration::RelaxedPrecision, &[]);
        }
        let mut flags = qualifiers.flags
            & match form.block {
                Some(Storage::Buffer | Storage::ShaderRecord | Storage::ResourceHeap) => Qualifier::MEMORY,
                Some(Storage::Input | Storage::Output) => !(Qualifier::MEMORY | Qualifier::PER_VERTEX),
                _ => Qualifier::INVARIANT,
            };
        if form.invariant {
            flags |= Qualifier::INVARIANT;
        }
        self.decorate_flags(target, flags);
        self.decorate_layout(target, qualifiers, false);
        if let Some(built_in) = qualifiers.get(Layout::BuiltIn) {
            self.declare_built_in_member(BuiltIn(built_in));
        }
    }

    /// The qualifiers that a global has without the source saying so.
    pub fn implied_qualifiers(&self, variable: &Variable) -> Qualifier {
        match variable.storage {
            Storage::Output if self.hir.features.contains(Features::INVARIANT_ALL) => Qualifier::INVARIANT,
            Storage::Shared if self.hir.has_memory_model() => Qualifier::WORKGROUP_COHERENT,
            Storage::Input if self.hir.stage != Stage::Vertex => match variable.qualifiers.get(Layout::BuiltIn) {
                Some(built_in) if self.is_volatile(BuiltIn(built_in)) => Qualifier::VOLATILE,
                _ => Qualifier::empty(),
            },
            _ => Qualifier::empty(),
        }
    }

    /// Vulkan wants `Flat` on a fragment input of integers or doubles, even where it is not interpolated anyway.
    fn implied_flatness(&self, Variable { ty, storage, qualifiers, .. }: &Variable) -> Qualifier {
        let types = &self.hir.types;
        let is_flat = (self.hir.stage, *storage) == (Stage::Fragment, Storage::Input)
            && types.scalar_of(types.innermost(*ty)).is_some_and(|scalar| scalar.is_integer() || scalar.bits() == 64)
            && qualifiers.get(Layout::BuiltIn).is_none()
            && !qualifiers.has(Qualifier::PER_VERTEX | Qualifier::NO_PERSPECTIVE);
        if is_flat { Qualifier::FLAT } else { Qualifier::empty() }
    }
}
