//! Descriptor heaps (GL_EXT_descriptor_heap, GL_EXT_structured_descriptor_heap).

use hir::{
    BlockInfo, ExprId, ExprKind, ImageClass, Layout, Member, Qualifier, Storage, Struct, Symbol, Type, TypeKind,
    Variable,
};

use super::{BlockDeclaration, Checker, Declared, Feature, Traits};

pub(super) fn is_heap(storage: Option<Storage>) -> bool {
    matches!(storage, Some(Storage::ResourceHeap | Storage::SamplerHeap))
}

impl Checker<'_> {
    /// `heap_offset = value`
    pub(super) fn set_heap_offset(&mut self, declared: &mut Declared, name: Symbol, value: ExprId) {
        let (ty, place) = (self.ty(value), self.place(value));
        let is_read_only = match place.storage {
            Some(Storage::Uniform | Storage::PushConstant | Storage::ShaderRecord) => true,
            Some(Storage::Buffer) => place.flags.contains(Qualifier::READ_ONLY),
            _ => self.is_constant(value),
        };
        let is_negative = self.default_integer(value).is_some_and(|offset| offset < 0);
        if matches!(ty, Type::INT | Type::UINT) && is_read_only && !is_negative && self.has_fixed_indices(value) {
            declared.heap_offset = Some(value);
        } else if ty != Type::ERROR {
            self.declaration_error(
                name,
                self.span(value),
                "the offset is a constant or read-only integer, not negative",
            );
        }
    }

    fn has_fixed_indices(&self, mut place: ExprId) -> bool {
        loop {
            place = match self.module.exprs[place].kind {
                ExprKind::Index(_, index) if !self.is_constant(index) => return false,
                ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
                ExprKind::Dereference(_) => return false,
                _ => return true,
            }
        }
    }

    fn holds_combined_sampler(&self, ty: Type) -> bool {
        self.module.types.contains(ty, &|kind| matches!(kind, TypeKind::Image(it) if it.class == ImageClass::Combined))
    }

    /// The rule about heaps that a global breaks, if any.
    pub(super) fn broken_heap_rule(&self, variable: &Variable, declared: &Declared) -> Option<&'static str> {
        let Variable { ty, storage, ref qualifiers, .. } = *variable;
        let is_array = matches!(self.module.types.kind(ty), TypeKind::Array(..));
        let stride = qualifiers.get(Layout::DescriptorStride);
        let is_bound = qualifiers.get(Layout::Set).or(qualifiers.get(Layout::Binding)).is_some();
        Some(match (is_heap(Some(storage)), qualifiers.has(Qualifier::DESCRIPTOR_HEAP)) {
            (false, _) if declared.heap_offset.is_some() => {
                "`heap_offset` is for `resourceheap` and `samplerheap` blocks"
            }
            (_, false) if stride.is_some() => "`descriptor_stride` goes with `descriptor_heap`",
            (false, false) => return None,
            _ if !self.module.target.is_vulkan() => "only Vulkan has descriptor heaps",
            _ if is_bound => "what is in a descriptor heap has no `set` or `binding`",
            _ if self.holds_combined_sampler(ty) => "a descriptor heap holds textures and samplers apart, not combined",
            (true, _) if !self.is_block(ty) => {
                "`resourceheap` and `samplerheap` are for blocks, and not arrays of them"
            }
            (false, _) if !is_array || !self.is_descriptor(variable) => {
                "`descriptor_heap` is for an array of descriptors"
            }
            _ => return None,
        })
    }

    /// The rule that a member of a heap block breaks, if any.
    pub(super) fn broken_heap_member_rule(&self, heap: &Declared, member: &Member) -> Option<&'static str> {
        let types = &self.module.types;
        let is_sampler = |kind| matches!(kind, TypeKind::Sampler { .. });
        let is_resource = |kind| match kind {
            TypeKind::Struct(id) => types.structs[id].block.is_some(),
            _ => types.is_opaque(kind) && !is_sampler(kind),
        };
        let is_for_samplers = heap.storage == Some(Storage::SamplerHeap);
        let layouts = [Layout::Offset, Layout::DescriptorStride, Layout::Format];
        Some(match () {
            _ if is_for_samplers && types.contains(member.ty, &is_resource) => {
                "a `samplerheap` holds samplers and data"
            }
            _ if !is_for_samplers && types.contains(member.ty, &is_sampler) => "a sampler belongs in a `samplerheap`",
            _ if self.traits(member.ty).intersects(Traits::COOPERATIVE | Traits::ATOMIC_COUNTER) => {
                "a heap cannot hold this type"
            }
            _ if member.qualifiers.layout.iter().any(|entry| !layouts.contains(&entry.0)) => {
                "this layout qualifier is not for a member of a heap"
            }
            _ => return None,
        })
    }

    /// A `uniform` or `buffer` block that stands as a member's type: a descriptor, or with `buffer_reference` an
    /// address. What is left of `declared` qualifies the member.
    pub fn inline_block(&mut self, declared: &mut Declared, declaration: BlockDeclaration) -> Type {
        let BlockDeclaration { name, span, mut members, .. } = declaration;
        self.require(Feature::StructuredHeaps, "a block inside a struct or block", span);
        let Some(storage) = self.block_storage(declared, span) else { return Type::ERROR };
        let is_descriptor = matches!(storage, Storage::Uniform | Storage::Buffer);
        if !self.ensure(is_descriptor, span, format_args!("a block inside another is a `uniform` or `buffer` block")) {
            return Type::ERROR;
        }
        let packing = self.inherit(declared, storage, &mut members);
        self.size_members(storage, &mut members);
        packing.into_iter().for_each(|packing| self.check_offsets(&mut members, packing, declared));

        let mut own = Declared::default();
        for key in [Layout::Offset, Layout::DescriptorStride] {
            declared.qualifiers.remove(key).into_iter().for_each(|value| own.qualifiers.set(key, value));
        }
        let Declared { mut qualifiers, role, .. } = std::mem::replace(declared, own);
        if role.is_none() {
            declared.qualifiers.flags.set(Qualifier::HEAP_BUFFER, storage == Storage::Buffer);
            qualifiers.flags |= declared.qualifiers.flags | Qualifier::DESCRIPTOR_HEAP;
        }
        let block = Some(BlockInfo { packing, qualifiers });
        let (id, ty) = self.module.types.declare_struct(Struct { name, span, members, block });
        match (self.complete_struct(id), role) {
            (true, None) => ty,
            (true, Some(_)) => self.module.types.intern(TypeKind::Reference(id)),
            (false, _) => Type::ERROR,
        }
    }
}
