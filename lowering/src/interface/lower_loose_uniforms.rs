//! Gathers loose uniforms and atomic counters in blocks, as GL_EXT_vulkan_glsl_relaxed asks.
//!
//! `uniform vec4 tint;` becomes a member of the uniform block `gl_DefaultUniformBlock`, and each atomic counter a
//! `uint` in the buffer `gl_AtomicCounterBlock_N` of its binding. A block takes the place of its first member.

use hir::{
    BlockInfo, Expr, ExprKind, Layout, Member, Module, Opaque, Packing, Qualifier, Qualifiers, Storage, Struct, Symbol,
    Type, TypeKind, Types, Variable, VariableId,
};
use rustc_hash::FxHashMap;

use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Uniforms,
    Counters { binding: u32 },
}

pub fn run(module: &mut Module) -> Result<(), Error> {
    let mut homes: Vec<(Home, Vec<VariableId>)> = Vec::new();
    for &global in &module.globals {
        let Some(home) = home_of(module, &module.variables[global])? else { continue };
        match homes.iter_mut().find(|known| known.0 == home) {
            Some((_, members)) => members.push(global),
            None => homes.push((home, vec![global])),
        }
    }
    let mut moved = FxHashMap::default();
    for (home, members) in homes {
        let block = declare_block(module, home, &members);
        moved.extend((0..).zip(members).map(|(index, member)| (member, (block, index))));
    }
    module.globals.retain_mut(|global| {
        moved.get(global).is_none_or(|&(block, index)| {
            *global = block;
            index == 0
        })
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
    Ok(())
}

fn home_of(module: &Module, variable: &Variable) -> Result<Option<Home>, Error> {
    let types = &module.types;
    match types.kind(types.innermost(variable.ty)) {
        _ if variable.storage != Storage::Uniform || module.block_of(variable).is_some() => Ok(None),
        TypeKind::Opaque(Opaque::AtomicCounter) => {
            Ok(Some(Home::Counters { binding: variable.qualifiers.get(Layout::Binding).unwrap_or(0) }))
        }
        kind if types.is_opaque(kind) => Ok(None),
        _ if types.contains(variable.ty, &|kind| types.is_opaque(kind)) => Err(Error {
            message: "a uniform struct that holds an opaque type is not supported under Vulkan".into(),
            span: variable.span,
        }),
        _ => Ok(Some(Home::Uniforms)),
    }
}

fn declare_block(module: &mut Module, home: Home, members: &[VariableId]) -> VariableId {
    let (name, storage, packing, flags) = match home {
        Home::Uniforms => ("gl_DefaultUniformBlock".into(), Storage::Uniform, Packing::Std140, Qualifier::empty()),
        Home::Counters { binding } => {
            (format!("gl_AtomicCounterBlock_{binding}"), Storage::Buffer, Packing::Std430, Qualifier::VOLATILE)
        }
    };
    let span = module.variables[members[0]].span;
    let as_member = |&id: &VariableId| {
        let Variable { name, span, ty, ref qualifiers, .. } = module.variables[id];
        let ty = if home == Home::Uniforms { ty } else { counters_as_words(&mut module.types, ty) };
        Member {
            name,
            span,
            ty,
            qualifiers: Qualifiers { flags, precision: qualifiers.precision, ..Default::default() },
        }
    };
    let members = members.iter().map(as_member).collect();
    let block = Some(BlockInfo { packing: Some(packing), qualifiers: Qualifiers::default() });
    let (_, ty) =
        module.types.declare_struct(Struct { name: module.names.intern(name.as_bytes()), span, members, block });
    let qualifiers = Qualifiers::default();
    module.variables.push(Variable { name: Symbol::EMPTY, span, ty, storage, qualifiers, initializer: None })
}

fn counters_as_words(types: &mut Types, ty: Type) -> Type {
    let TypeKind::Array(element, extent) = types.kind(ty) else { return Type::UINT };
    let element = counters_as_words(types, element);
    types.array(element, extent)
}
