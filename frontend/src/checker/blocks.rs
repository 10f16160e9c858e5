//! Interface blocks (GLSL 4.60 §4.3.9), and blocks that are reached through references.

use hir::layout::{is_arrayed, member_locations};
use hir::{
    BlockInfo, Extent, Layout, Member, Packing, Qualifier, Qualifiers, Span, Storage, Struct, StructId, Symbol, Type,
    TypeKind, Variable,
};
use rustc_hash::FxHashMap;

use super::heaps::is_heap;
use super::{Binding, Checker, Declarator, Declared, Feature, Traits};
use crate::layout_names::BlockRole;

const INHERITED: Qualifier =
    Qualifier::MEMORY.union(Qualifier::AUXILIARY).union(Qualifier::MESH).union(Qualifier::PRECISE);
const FOR_VARYINGS: Qualifier =
    Qualifier::INTERPOLATION.union(Qualifier::AUXILIARY).union(Qualifier::MESH).union(Qualifier::INVARIANT);

const FOR_MEMBERS: Qualifier =
    Qualifier::INTERPOLATION.union(Qualifier::CENTROID).union(Qualifier::SAMPLE).union(Qualifier::INVARIANT);

#[derive(Default)]
pub(super) struct Defaults {
    /// From `layout(…) uniform;`, `buffer;` and `shared;`.
    packings: FxHashMap<Storage, Packing>,
    matrix_orders: FxHashMap<Storage, Qualifier>,
    /// Each interface has its own block names.
    names: FxHashMap<(Symbol, Storage), Span>,
}

/// A block as it was read.
pub(crate) struct BlockDeclaration {
    pub name: Symbol,
    pub span: Span,
    pub members: Vec<Member>,
    /// The instance name and its array sizes.
    pub instance: Option<(Symbol, Vec<Extent>)>,
}

/// The packing of a block where nothing states one. A block whose bytes no application sees has none.
fn fallback_packing(storage: Storage, block: &Qualifiers) -> Option<Packing> {
    match storage {
        Storage::Uniform => Some(Packing::Std140),
        Storage::Buffer | Storage::PushConstant | Storage::ShaderRecord | Storage::Shared => Some(Packing::Std430),
        Storage::ResourceHeap | Storage::SamplerHeap => Some(Packing::Scalar),
        _ => block.has(Qualifier::PER_TASK).then_some(Packing::Std430),
    }
}

impl Checker<'_> {
    fn check_packing(&mut self, storage: Storage, declared: &Declared) {
        if (storage, declared.packing) == (Storage::Uniform, Some(Packing::Std430)) {
            self.require(Feature::ScalarLayout, "`std430` on a uniform block", declared.span);
        }
    }

    pub(super) fn set_block_defaults(&mut self, storage: Storage, declared: &Declared) {
        self.check_packing(storage, declared);
        if storage == Storage::Shared && declared.has_layout_beside(&[]) {
            self.require(Feature::SharedBlocks, "a layout for `shared` blocks", declared.span);
        }
        if let Some(packing) = declared.packing {
            self.block_defaults.packings.insert(storage, packing);
        }
        if declared.qualifiers.has(Qualifier::MATRIX_ORDER) {
            self.block_defaults.matrix_orders.insert(storage, declared.qualifiers.flags & Qualifier::MATRIX_ORDER);
        }
    }

    /// `layout(buffer_reference) buffer Name`, before its members, which may refer to it.
    pub fn announce_reference(&mut self, name: Symbol, span: Span) {
        self.reference_block(name, span);
    }

    fn reference_block(&mut self, name: Symbol, span: Span) -> StructId {
        if let Some(Binding::Type(ty)) = self.scopes.innermost(name)
            && let Some(block) = self.referent(ty).filter(|&block| self.module.types.structs[block].members.is_empty())
        {
            return block;
        }
        let info = BlockInfo { packing: Some(Packing::Std430), qualifiers: Default::default() };
        let (block, _) =
            self.module.types.declare_struct(Struct { name, span, members: Vec::new(), block: Some(info) });
        let reference = self.module.types.intern(TypeKind::Reference(block));
        self.declare_name(name, span, Binding::Type(reference));
        block
    }

    pub fn block_member(&mut self, block: &Declared, declared: &Declared, declarator: Declarator) -> Member {
        let mut member = self.plain_member(declared, declarator);
        let Member { name, span, ty, .. } = member;
        let is_varying = matches!(block.storage, Some(Storage::Input | Storage::Output))
            && !block.qualifiers.has(Qualifier::PER_TASK);
        let is_unpacked =
            block.storage.is_some_and(|storage| !is_varying && fallback_packing(storage, &block.qualifiers).is_none());
        let layouts: &[Layout] = match is_varying {
            true => &[
                Layout::Location,
                Layout::Component,
                Layout::XfbBuffer,
                Layout::XfbOffset,
                Layout::XfbStride,
                Layout::Stream,
                Layout::SecondaryViewOffset,
                Layout::RawDecoration,
            ],
            false if is_unpacked => &[Layout::RawDecoration],
            false => &[Layout::Offset, Layout::Align, Layout::RawDecoration],
        };
        let broken = if declared.storage.is_some_and(|storage| Some(storage) != block.storage)
            || member.qualifiers.has(Qualifier::CONST)
        {
            Some("a member's storage qualifier is that of its block")
        } else if is_heap(block.storage) {
            self.broken_heap_member_rule(block, &member)
        } else if self.traits(ty).intersects(Traits::OPAQUE | Traits::COOPERATIVE) {
            Some("a block cannot hold a sampler, an image, a cooperative matrix or anything else opaque")
        } else if member.qualifiers.has(
            Qualifier::NON_UNIFORM
                | if is_varying { Qualifier::MEMORY | Qualifier::MATRIX_ORDER } else { FOR_VARYINGS },
        ) {
            Some("this qualifier is not for a member of such a block")
        } else if member.qualifiers.has(Qualifier::PATCH) && !block.qualifiers.has(Qualifier::PATCH) {
            Some("`patch` is for a whole block")
        } else if member.qualifiers.get(Layout::Component).is_some()
            && member.qualifiers.get(Layout::Location).is_none()
        {
            Some("`component` goes with the member's own `location`")
        } else if declared.packing.is_some()
            || declared.role.is_some()
            || is_unpacked && member.qualifiers.has(Qualifier::MATRIX_ORDER)
            || member.qualifiers.layout.iter().any(|entry| !layouts.contains(&entry.0))
        {
            Some("this layout qualifier is not for a member of such a block")
        } else {
            None
        };
        if let Some(rule) = broken {
            self.declaration_error(name, span, rule);
        }
        if let Some(storage) = block.storage.filter(|_| is_varying && member.qualifiers.has(Qualifier::INVARIANT)) {
            self.check_invariant(name, span, storage);
        }
        self.refuse_settings(declared);
        if member.qualifiers.get(Layout::Location).is_some() {
            self.require(Feature::MemberLocations, "a location on a member", span);
        }
        if member.qualifiers.has(Qualifier::PER_VIEW) || block.qualifiers.has(Qualifier::PER_VIEW) {
            member.ty = self.sized_per_view(ty, 0, span);
        }
        member
    }

    pub fn declare_block(
        &mut self,
        declared: &Declared,
        BlockDeclaration { name, span, mut members, instance }: BlockDeclaration,
    ) {
        let Some(storage) = self.block_storage(declared, span) else { return };
        let (instance_name, sizes) = instance.unwrap_or((Symbol::EMPTY, Vec::new()));
        let mut variable = Variable {
            name: instance_name,
            span,
            ty: Type::VOID,
            storage,
            qualifiers: declared.qualifiers.clone(),
            initializer: declared.heap_offset,
        };
        if self.is_builtin_name(name) && !self.allows(Feature::SpirvIntrinsics)
            || self.module.names.bytes(name) == b"gl_PerVertex"
        {
            variable.ty = self.array_type(Type::VOID, &sizes, span);
            return self.redeclare_builtin_block(name, members, &variable, declared);
        }
        let packing = self.inherit(declared, storage, &mut members);
        self.size_members(storage, &mut members);
        match packing {
            // Only the driver knows where the members of a heap end.
            Some(_) if is_heap(Some(storage)) => {}
            Some(packing) => self.check_offsets(&mut members, packing, declared),
            None => self.locate_members(&mut variable, &mut members, sizes.len()),
        }
        let info = BlockInfo { packing, qualifiers: declared.qualifiers.clone() };
        let declaration = Struct { name, span, members, block: Some(info) };
        if declared.role == Some(BlockRole::Reference) {
            return self.define_reference(declared, declaration, variable, &sizes);
        }
        let (block, ty) = self.module.types.declare_struct(declaration);
        let ty = if self.complete_struct(block) { ty } else { Type::ERROR };
        self.declare_block_name(name, span, declared.storage.unwrap_or(storage));
        self.declare_instance(declared, variable, ty, &sizes);
    }

    fn define_reference(&mut self, declared: &Declared, declaration: Struct, mut variable: Variable, sizes: &[Extent]) {
        let span = declaration.span;
        if variable.name == Symbol::EMPTY {
            self.refuse_settings(declared);
        }
        if variable.qualifiers.has(FOR_VARYINGS | Qualifier::CONST) || variable.qualifiers.get(Layout::Format).is_some()
        {
            self.declaration_error(declaration.name, span, "this qualifier is not for a `buffer_reference` block");
            variable.qualifiers = Default::default();
        }
        variable.qualifiers.remove(Layout::BufferReferenceAlign);
        let block = self.reference_block(declaration.name, span);
        self.module.types.structs[block] = declaration;
        self.complete_struct(block);
        // An instance name makes it an ordinary buffer block as well.
        if variable.name != Symbol::EMPTY {
            let (copy, ty) = self.module.types.declare_struct(self.module.types.structs[block].clone());
            self.complete_struct(copy);
            self.declare_instance(declared, variable, ty, sizes);
        }
    }

    pub(super) fn block_storage(&mut self, declared: &Declared, span: Span) -> Option<Storage> {
        let (storage, feature) = match (declared.storage, declared.role) {
            (Some(Storage::Uniform), Some(BlockRole::PushConstant)) if self.module.target.is_vulkan() => {
                (Storage::PushConstant, Feature::Core)
            }
            (Some(Storage::Buffer), Some(BlockRole::ShaderRecord)) => (Storage::ShaderRecord, Feature::Core),
            (Some(Storage::Buffer), Some(BlockRole::Reference) | None) => (Storage::Buffer, Feature::Core),
            (_, Some(_)) => {
                self.error(span, format_args!("`push_constant` is for a uniform block under Vulkan; shader records and references are buffer blocks"));
                return None;
            }
            (Some(storage @ (Storage::Input | Storage::Output)), _)
                if self.module.stage == hir::Stage::Mesh || declared.qualifiers.has(Qualifier::MESH) =>
            {
                (storage, Feature::Core)
            }
            (Some(storage @ (Storage::Input | Storage::Output)), _) => (storage, Feature::StageBlocks),
            (Some(Storage::Shared), _) => (Storage::Shared, Feature::SharedBlocks),
            (None | Some(Storage::Parameter(_) | Storage::TileImage | Storage::TaskPayload), _) => {
                self.error(
                    span,
                    format_args!(
                        "a block needs `uniform`, `buffer`, `in`, `out` or another interface's storage qualifier"
                    ),
                );
                return None;
            }
            (Some(storage), _) => (storage, Feature::Core),
        };
        self.require(feature, "a block of this kind", span);
        let is_possible = storage != Storage::Shared || self.module.target.spirv >= (1, 4);
        self.ensure(is_possible, span, format_args!("a `shared` block needs SPIR-V 1.4"));
        Some(storage)
    }

    /// Hands the block's qualifiers down to its members, and gives its packing if it has one.
    pub(super) fn inherit(&mut self, declared: &Declared, storage: Storage, members: &mut [Member]) -> Option<Packing> {
        let block = &declared.qualifiers;
        let packing = fallback_packing(storage, block).map(|fallback| {
            declared.packing.or_else(|| self.block_defaults.packings.get(&storage).copied()).unwrap_or(fallback)
        });
        // A push constant block takes the default matrix order of uniform blocks, but not their packing.
        let ordered_as = if storage == Storage::PushConstant { Storage::Uniform } else { storage };
        let mut order = block.flags & Qualifier::MATRIX_ORDER;
        if order.is_empty() {
            order = self.block_defaults.matrix_orders.get(&ordered_as).copied().unwrap_or_default();
        }
        let is_laid_out =
            declared.packing.is_some() || block.has(Qualifier::MATRIX_ORDER) || block.get(Layout::Align).is_some();
        self.ensure(
            packing.is_some() || !is_laid_out,
            declared.span,
            format_args!("this layout qualifier is for uniform and buffer blocks"),
        );
        self.check_packing(storage, declared);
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

    pub(super) fn size_members(&mut self, storage: Storage, members: &mut [Member]) {
        let ends_open = matches!(storage, Storage::Buffer | Storage::ShaderRecord)
            || is_heap(Some(storage))
            || storage == Storage::Uniform && self.allows(Feature::UnsizedUniformArrays);
        let last = members.len().wrapping_sub(1);
        for (position, member) in members.iter_mut().enumerate() {
            self.check_not_reserved(member.name, member.span);
            let stays_open = ends_open
                && position == last
                && self.module.types.element(member.ty).is_some_and(|it| !self.has_unsized_dimension(it));
            if !stays_open {
                member.ty = self.open_array(member.name, member.span, member.ty, false);
            }
        }
    }

    /// If any member has a location, the others follow it or the block's.
    fn locate_members(&mut self, block: &mut Variable, members: &mut [Member], dimensions: usize) {
        if members.iter().all(|member| member.qualifiers.get(Layout::Location).is_none()) {
            return;
        }
        if dimensions > usize::from(is_arrayed(self.module.stage, block.storage, block.qualifiers.flags)) {
            let located = members
                .iter()
                .find(|member| member.qualifiers.get(Layout::Location).is_some())
                .map_or(block.span, |it| it.span);
            self.error(located, format_args!("a member of an array of blocks cannot have a location"));
        }
        let mut next = block.qualifiers.remove(Layout::Location);
        let follows = next.is_some();
        for member in members {
            let Some(location) = member.qualifiers.get(Layout::Location).or(next.filter(|_| follows)) else {
                return self.error(block.span, format_args!("either the block or all its members need a location"));
            };
            member.qualifiers.set(Layout::Location, location);
            next = Some(location.saturating_add(member_locations(&self.module.types, member)));
        }
    }

    fn declare_block_name(&mut self, name: Symbol, span: Span, interface: Storage) {
        if let Some(earlier) = self.block_defaults.names.insert((name, interface), span) {
            self.conflict(format!("two blocks of one interface are called `{}`", self.name(name)), span, earlier);
        } else if !matches!(self.scopes.get(name), Some(Binding::BlockName(_))) {
            self.declare_name(name, span, Binding::BlockName(span));
        }
    }

    fn declare_instance(&mut self, declared: &Declared, mut variable: Variable, block: Type, sizes: &[Extent]) {
        let Variable { name, span, storage, .. } = variable;
        variable.qualifiers.precision = hir::Precision::None;
        let is_sized_elsewhere =
            is_arrayed(self.module.stage, storage, variable.qualifiers.flags) || self.allows(Feature::NonUniform);
        variable.ty = self.array_type(block, sizes, span);
        variable.ty = self.open_array(name, span, variable.ty, is_sized_elsewhere);
        let is_single = matches!(storage, Storage::PushConstant | Storage::ShaderRecord);
        let shares_bank = |id: &hir::VariableId| {
            let other = &self.module.variables[*id];
            other.storage == storage && other.qualifiers.get(Layout::Bank) == variable.qualifiers.get(Layout::Bank)
        };
        let broken = if is_single && (!sizes.is_empty() || self.module.globals.iter().any(shares_bank)) {
            Some("a shader has at most one push constant block, and one shader record")
        } else if self.is_es() && sizes.len() > 1 && matches!(storage, Storage::Uniform | Storage::Buffer) {
            Some("GLSL ES has no arrays of arrays of blocks")
        } else if variable.qualifiers.has(Qualifier::CONST | FOR_MEMBERS) {
            Some("this qualifier is not for blocks")
        } else {
            self.broken_qualifier_rule(&variable)
        };
        match broken {
            Some(rule) => self.declaration_error(name, span, rule),
            None if variable.ty == Type::ERROR => {}
            None => {
                if matches!(storage, Storage::Input | Storage::Output) {
                    self.check_stage_variable(&variable);
                }
                self.check_layout(&mut variable, declared);
            }
        }
        let id = self.add_global(variable);
        if name != Symbol::EMPTY {
            return self.declare_name(name, span, Binding::Variable(id));
        }
        for position in 0..self.module.types.members(block).len() {
            let member = &self.module.types.members(block)[position];
            let (name, span, anchor) = (member.name, member.span, self.diagnostics.anchor.replace(span));
            // A name that the block itself has twice was reported with the block.
            if !matches!(self.scopes.get(name), Some(Binding::Member(owner, _)) if owner == id) {
                self.declare_name(name, span, Binding::Member(id, position as u32));
            }
            self.diagnostics.anchor = anchor;
        }
    }
}
