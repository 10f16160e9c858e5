//! Moves globals into blocks, for the passes that give Vulkan what only OpenGL has loose.

use hir::{
    BlockInfo, Expr, ExprKind, Member, Module, Packing, Qualifiers, Storage, Struct, Symbol, Variable, VariableId,
};
use rustc_hash::FxHashMap;

/// A block to be made.
pub struct Gathering {
    pub name: String,
    pub storage: Storage,
    pub packing: Packing,
    pub qualifiers: Qualifiers,
    /// Each global, with the member that it becomes. There is at least one.
    pub members: Vec<(VariableId, Member)>,
}

/// Declares each block in the place of its first member, redirects the members' uses, and returns the blocks.
pub fn into_blocks(module: &mut Module, gatherings: Vec<Gathering>) -> Vec<VariableId> {
    let (mut blocks, mut moved) = (Vec::new(), FxHashMap::default());
    for Gathering { name, storage, packing, qualifiers, members } in gatherings {
        let (globals, members): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let (name, span) = (module.names.intern(name.as_bytes()), members[0].span);
        let block = Some(BlockInfo { packing: Some(packing), qualifiers: Qualifiers::default() });
        let (_, ty) = module.types.declare_struct(Struct { name, span, members, block });
        let block =
            module.variables.push(Variable { name: Symbol::EMPTY, span, ty, storage, qualifiers, initializer: None });
        moved.extend((0..).zip(globals).map(|(index, global)| (global, (block, index))));
        blocks.push(block);
    }
    module.globals.retain_mut(|global| {
        let Some(&(block, index)) = moved.get(global) else { return true };
        *global = block;
        index == 0
    });
    for id in module.exprs.ids() {
        let expr = module.exprs[id];
        if let ExprKind::Variable(variable) = expr.kind
            && let Some(&(block, index)) = moved.get(&variable)
        {
            let ty = module.variables[block].ty;
            let base = module.exprs.push(Expr { kind: ExprKind::Variable(block), ty, ..expr });
            module.exprs[id].kind = ExprKind::Member(base, index);
        }
    }
    blocks
}
