//! Interface blocks (GLSL 4.60 §4.3.9), and blocks that are reached through references.

use hir::layout::is_arrayed;
use hir::{
    BlockInfo, Extent, Layout, Member, Packing, Qualifier, Span, Storage, Struct, StructId, Symbol, Type, TypeKind,
    Variable,
};

use super::Checker;
use super::builtins::redeclarations;
use super::context::{Context, struct_facts};
use super::declarations::declared;
use super::declarations::declared::Declared;
use super::interface::block_defaults::BlockDefaults;
use super::interface::heaps::is_heap;
use super::interface::members::FOR_VARYINGS;
use super::interface::{globals, layout_rules, members, offsets};
use super::symbols::binding::Binding;
use super::symbols::recording;
use super::symbols::scopes::Scopes;
use super::types::arrays;
use crate::tables::features::Feature;
use crate::tables::layout_names::BlockRole;

const FOR_MEMBERS: Qualifier =
    Qualifier::INTERPOLATION.union(Qualifier::CENTROID).union(Qualifier::SAMPLE).union(Qualifier::INVARIANT);

/// A block as it was read.
pub(crate) struct BlockDeclaration {
    pub name: Symbol,
    pub span: Span,
    pub members: Vec<Member>,
    /// The instance name and its array sizes.
    pub instance: Option<(Symbol, Vec<Extent>)>,
}

impl Checker {
    pub fn declare_block(
        &mut self,
        cx: &mut Context,
        declared: &Declared,
        BlockDeclaration { name, span, mut members, instance }: BlockDeclaration,
    ) {
        let Some(storage) = members::block_storage(cx, declared, span) else { return };
        if instance.is_some() && cx.is_opengl() {
            cx.require(Feature::InstanceNames, "a block's instance name", span);
        }
        let (instance_name, sizes) = instance.unwrap_or((Symbol::EMPTY, Vec::new()));
        let mut variable = Variable {
            name: instance_name,
            span,
            ty: Type::VOID,
            storage,
            qualifiers: declared.qualifiers.clone(),
            initializer: declared.heap_offset,
        };
        if cx.is_builtin_name(name) && !cx.allows(Feature::SpirvIntrinsics)
            || cx.module.names.bytes(name) == b"gl_PerVertex"
        {
            variable.ty = arrays::array_type(cx, Type::VOID, &sizes, span);
            return redeclarations::redeclare_builtin_block(
                cx,
                &mut self.scopes,
                &mut self.interface,
                name,
                members,
                &variable,
                declared,
            );
        }
        let packing = self.interface.block_defaults.inherit(cx, declared, storage, &mut members);
        members::size_members(cx, storage, &mut members);
        match packing {
            // Only the driver knows where the members of a heap end.
            Some(_) if is_heap(Some(storage)) => {}
            Some(packing) => offsets::check_offsets(cx, &mut members, packing, declared),
            None => members::locate_members(cx, &mut variable, &mut members, sizes.len()),
        }
        let info = BlockInfo { packing, qualifiers: declared.qualifiers.clone() };
        let declaration = Struct { name, span, members, block: Some(info) };
        if declared.role == Some(BlockRole::Reference) {
            return self.define_reference(cx, declared, declaration, variable, &sizes);
        }
        let (block, ty) = cx.module.types.declare_struct(declaration);
        let ty = if struct_facts::complete_struct(cx, block) { ty } else { Type::ERROR };
        self.interface.block_defaults.declare_block_name(
            cx,
            &mut self.scopes,
            name,
            span,
            declared.storage.unwrap_or(storage),
        );
        self.declare_instance(cx, declared, variable, ty, &sizes);
    }

    fn define_reference(
        &mut self,
        cx: &mut Context,
        declared: &Declared,
        declaration: Struct,
        mut variable: Variable,
        sizes: &[Extent],
    ) {
        let span = declaration.span;
        if variable.name == Symbol::EMPTY {
            declared::refuse_settings(cx, declared);
        }
        if variable.qualifiers.has(FOR_VARYINGS | Qualifier::CONST) || variable.qualifiers.get(Layout::Format).is_some()
        {
            cx.declaration_error(declaration.name, span, "this qualifier is not for a `buffer_reference` block");
            variable.qualifiers = Default::default();
        }
        variable.qualifiers.remove(Layout::BufferReferenceAlign);
        let block = reference_block(cx, &mut self.scopes, declaration.name, span);
        cx.module.types.structs[block] = declaration;
        struct_facts::complete_struct(cx, block);
        // An instance name makes it an ordinary buffer block as well.
        if variable.name != Symbol::EMPTY {
            let (copy, ty) = cx.module.types.declare_struct(cx.module.types.structs[block].clone());
            struct_facts::complete_struct(cx, copy);
            self.declare_instance(cx, declared, variable, ty, sizes);
        }
    }

    fn declare_instance(
        &mut self,
        cx: &mut Context,
        declared: &Declared,
        mut variable: Variable,
        block: Type,
        sizes: &[Extent],
    ) {
        let Variable { name, span, storage, .. } = variable;
        variable.qualifiers.precision = hir::Precision::None;
        let is_sized_elsewhere =
            is_arrayed(cx.module.stage, storage, variable.qualifiers.flags) || cx.allows(Feature::NonUniform);
        variable.ty = arrays::array_type(cx, block, sizes, span);
        variable.ty = arrays::open_array(cx, name, span, variable.ty, is_sized_elsewhere);
        let is_single = matches!(storage, Storage::PushConstant | Storage::ShaderRecord);
        let shares_bank = |id: &hir::VariableId| {
            let other = &cx.module.variables[*id];
            other.storage == storage && other.qualifiers.get(Layout::Bank) == variable.qualifiers.get(Layout::Bank)
        };
        let broken = if is_single && (!sizes.is_empty() || cx.module.globals.iter().any(shares_bank)) {
            Some("a shader has at most one push constant block, and one shader record")
        } else if cx.is_es() && sizes.len() > 1 && matches!(storage, Storage::Uniform | Storage::Buffer) {
            Some("GLSL ES has no arrays of arrays of blocks")
        } else if variable.qualifiers.has(Qualifier::CONST | FOR_MEMBERS) {
            Some("this qualifier is not for blocks")
        } else {
            globals::broken_qualifier_rule(&variable)
        };
        match broken {
            Some(rule) => cx.declaration_error(name, span, rule),
            None if variable.ty == Type::ERROR => {}
            None => {
                if matches!(storage, Storage::Input | Storage::Output) {
                    globals::check_stage_variable(cx, &variable);
                }
                layout_rules::check_layout(
                    cx,
                    &mut self.interface.locations,
                    &mut self.interface.feedback,
                    &mut variable,
                    declared,
                );
            }
        }
        let id = self.interface.add_global(cx, variable);
        if name != Symbol::EMPTY {
            return self.scopes.declare(cx, name, span, Binding::Variable(id));
        }
        for position in 0..cx.module.types.members(block).len() {
            let member = &cx.module.types.members(block)[position];
            let (name, span, anchor) = (member.name, member.span, cx.diagnostics.anchor.replace(span));
            // A name that the block itself has twice was reported with the block.
            if !matches!(self.scopes.get(name), Some(Binding::Member(owner, _)) if owner == id) {
                self.scopes.declare(cx, name, span, Binding::Member(id, position as u32));
            }
            cx.diagnostics.anchor = anchor;
        }
    }
}

/// `layout(buffer_reference) buffer Name`, before its members, which may refer to it.
pub(crate) fn announce_reference(cx: &mut Context, scopes: &mut Scopes, name: Symbol, span: Span) {
    if let Some(announced @ Binding::Type(_)) = scopes.innermost(name) {
        recording::refer_to_binding(cx, span, announced);
    }
    reference_block(cx, scopes, name, span);
}

fn reference_block(cx: &mut Context, scopes: &mut Scopes, name: Symbol, span: Span) -> StructId {
    if let Some(Binding::Type(ty)) = scopes.innermost(name)
        && let Some(block) = cx.referent(ty).filter(|&block| cx.module.types.structs[block].members.is_empty())
    {
        return block;
    }
    let info = BlockInfo { packing: Some(Packing::Std430), qualifiers: Default::default() };
    let (block, _) = cx.module.types.declare_struct(Struct { name, span, members: Vec::new(), block: Some(info) });
    let reference = cx.module.types.intern(TypeKind::Reference(block));
    scopes.declare(cx, name, span, Binding::Type(reference));
    block
}

/// A `uniform` or `buffer` block that stands as a member's type: a descriptor, or with `buffer_reference` an
/// address. What is left of `declared` qualifies the member.
pub(crate) fn inline_block(
    cx: &mut Context,
    block_defaults: &BlockDefaults,
    declared: &mut Declared,
    declaration: BlockDeclaration,
) -> Type {
    let BlockDeclaration { name, span, mut members, .. } = declaration;
    cx.require(Feature::StructuredHeaps, "a block inside a struct or block", span);
    let Some(storage) = members::block_storage(cx, declared, span) else { return Type::ERROR };
    let is_descriptor = matches!(storage, Storage::Uniform | Storage::Buffer);
    if !cx.ensure(is_descriptor, span, format_args!("a block inside another is a `uniform` or `buffer` block")) {
        return Type::ERROR;
    }
    let packing = block_defaults.inherit(cx, declared, storage, &mut members);
    members::size_members(cx, storage, &mut members);
    if let Some(packing) = packing {
        offsets::check_offsets(cx, &mut members, packing, declared);
    }

    let mut own = Declared::NONE;
    for key in [Layout::Offset, Layout::DescriptorStride] {
        if let Some(value) = declared.qualifiers.remove(key) {
            own.qualifiers.set(key, value);
        }
    }
    let Declared { mut qualifiers, role, .. } = std::mem::replace(declared, own);
    if role.is_none() {
        declared.qualifiers.flags.set(Qualifier::HEAP_BUFFER, storage == Storage::Buffer);
        qualifiers.flags |= declared.qualifiers.flags | Qualifier::DESCRIPTOR_HEAP;
    }
    let block = Some(BlockInfo { packing, qualifiers });
    let (id, ty) = cx.module.types.declare_struct(Struct { name, span, members, block });
    match (struct_facts::complete_struct(cx, id), role) {
        (true, None) => ty,
        (true, Some(_)) => cx.module.types.intern(TypeKind::Reference(id)),
        (false, _) => Type::ERROR,
    }
}
