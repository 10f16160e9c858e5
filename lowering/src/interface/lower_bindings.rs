//! Shifts explicit bindings by their kind's base, and gives the other resources the lowest free ones.
//!
//! Explicit bindings are reserved first, and only used resources get automatic ones. All kinds share one range in
//! each set.

use hir::{
    Block, ExprId, ExprKind, Flow, ImageClass, Layout, Module, StmtId, StmtKind, Storage, Type, TypeKind, Types,
    Variable, VariableId, Visitor,
};
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::options::{Options, Resource};
use crate::shader::{is_descriptor, is_in_heap, is_uniform};

impl Resource {
    fn of(types: &Types, variable: &Variable) -> Option<Resource> {
        match types.kind(types.innermost(variable.ty)) {
            TypeKind::Image(image) => match image.class {
                ImageClass::Storage => Some(Resource::Image),
                ImageClass::Texture | ImageClass::Subpass => Some(Resource::Texture),
                ImageClass::Combined => Some(Resource::CombinedSampler),
                ImageClass::Attachment => None,
            },
            TypeKind::Opaque(hir::Opaque::AccelerationStructure) => Some(Resource::AccelerationStructure),
            TypeKind::Sampler { .. } => Some(Resource::Sampler),
            TypeKind::Struct(_) if variable.storage == Storage::Buffer => Some(Resource::StorageBuffer),
            TypeKind::Struct(_) => Some(Resource::UniformBuffer),
            _ => None,
        }
    }
}

/// How many bindings a resource takes. Under OpenGL, each element of an array has its own.
pub fn binding_count(module: &Module, ty: Type) -> u32 {
    if module.target.is_vulkan() {
        return 1;
    }
    let lengths = module.types.extents(ty).map(|extent| extent.default_value().unwrap_or(1));
    lengths.fold(1, u32::saturating_mul).min(MAX_BINDINGS_IN_ARRAY)
}

/// Where a resource's automatic binding starts, and what is added to an explicit one.
pub fn base(module: &Module, variable: &Variable, options: &Options) -> u32 {
    let set = variable.qualifiers.get(Layout::Set).unwrap_or(0);
    Resource::of(&module.types, variable).map_or(0, |kind| options.binding_base(kind, set))
}

pub fn is_bindable(module: &Module, variable: &Variable) -> bool {
    is_uniform(variable) && (is_descriptor(module, variable) || Resource::of(&module.types, variable).is_some())
}

impl Options {
    /// Whether [`run`] has work to do.
    pub(super) fn changes_bindings(&self) -> bool {
        self.auto_bind_uniforms || self.auto_map_locations || self.shifts_bindings()
    }
}

/// For each set and binding that is taken, a later binding with no free one between the two.
#[derive(Default)]
pub struct Slots(FxHashMap<(u32, u32), u32>);

/// Far above any device's limits.
pub const MAX_BINDINGS_IN_ARRAY: u32 = 1 << 16;

impl Slots {
    pub fn take(&mut self, set: u32, first: u32, count: u32) {
        let end = first.saturating_add(count);
        self.0.extend((first..end).map(|binding| ((set, binding), end)));
    }

    fn first_free(&mut self, set: u32, base: u32) -> u32 {
        let mut binding = base;
        while let Some(&later) = self.0.get(&(set, binding)) {
            binding = later;
        }
        if let Some(later) = self.0.get_mut(&(set, base)) {
            *later = binding;
        }
        binding
    }

    pub fn first_gap(&mut self, set: u32, base: u32, count: u32) -> u32 {
        let mut first = self.first_free(set, base);
        while let Some(taken) = (first..first.saturating_add(count)).find(|&it| self.0.contains_key(&(set, it))) {
            first = self.first_free(set, taken);
        }
        first
    }
}

pub fn run(module: &mut Module, options: &Options) -> Result<(), Error> {
    let mut uniforms: Vec<_> = module.globals.iter().copied().filter(|&id| is_uniform(&module.variables[id])).collect();
    uniforms.sort_by_key(|&id| super::order::rank(&module.variables[id]));
    let lacks_binding = |&id: &VariableId| module.variables[id].qualifiers.get(Layout::Binding).is_none();
    let has_automatic = options.auto_bind_uniforms && uniforms.last().is_some_and(lacks_binding);
    let used = if has_automatic { used_variables(module) } else { Vec::new() };

    let mut slots = Slots::default();
    for id in uniforms {
        let variable = &module.variables[id];
        let base = base(module, variable, options);
        let set = variable.qualifiers.get(Layout::Set).unwrap_or(0);
        let count = binding_count(module, variable.ty);
        let takes_slot = has_automatic && is_bindable(module, variable);
        let binding = match variable.qualifiers.get(Layout::Binding) {
            Some(explicit) => Some(explicit.checked_add(base).ok_or_else(|| overflow(variable))?),
            None if takes_slot && used[id.index()] => Some(slots.first_gap(set, base, count)),
            None => None,
        };
        let qualifiers = &mut module.variables[id].qualifiers;
        qualifiers.set(Layout::Set, set);
        if let Some(binding) = binding {
            qualifiers.set(Layout::Binding, binding);
            if takes_slot {
                slots.take(set, binding, count);
            }
        }
    }
    Ok(())
}

/// Refuses a shader that uses both one of `blocks`, which its source does not declare, and another resource at the
/// same binding.
pub fn check_unshared(module: &Module, blocks: &[VariableId]) -> Result<(), Error> {
    let used = used_variables(module);
    let slot = |id: VariableId| {
        [Layout::Set, Layout::Binding].map(|key| module.variables[id].qualifiers.get(key).unwrap_or(0))
    };
    let mut users = FxHashMap::<_, u32>::default();
    for &id in module.globals.iter().filter(|&&id| used[id.index()] && is_descriptor(module, &module.variables[id])) {
        *users.entry(slot(id)).or_default() += 1;
    }
    let Some(&block) = blocks.iter().find(|&&id| used[id.index()] && users[&slot(id)] > 1) else { return Ok(()) };
    let Variable { ty, span, .. } = module.variables[block];
    let [_, binding] = slot(block);
    let message = format!(
        "this goes in `{}`, whose binding {binding} another resource has: use the option `-fauto-bind-uniforms`",
        module.type_name(ty)
    );
    Err(Error { message, span })
}

#[cold]
fn overflow(variable: &Variable) -> Error {
    Error { message: "the binding and its base add up to more than 32 bits".into(), span: variable.span }
}

/// Whether `main` reaches a use of each variable, branches that a constant rules out aside.
pub fn used_variables(module: &Module) -> Vec<bool> {
    let mut uses = Uses {
        module,
        variables: vec![false; module.variables.len()],
        functions: vec![false; module.functions.len()],
        unvisited: module
            .entry
            .and_then(|main| module.functions[main].body)
            .into_iter()
            .chain([module.prologue])
            .collect(),
    };
    while let Some(block) = uses.unvisited.pop() {
        uses.walk_block(block);
    }
    uses.variables
}

struct Uses<'a> {
    module: &'a Module,
    variables: Vec<bool>,
    functions: Vec<bool>,
    unvisited: Vec<Block>,
}

impl Visitor for Uses<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        if let StmtKind::If { condition, then, otherwise, .. } = self.module.stmts[stmt].kind
            && let Some(holds) = self.module.truth(condition)
        {
            self.unvisited.push(if holds { then } else { otherwise });
            return Flow::SkipChildren;
        }
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        match self.module.exprs[expr].kind {
            ExprKind::Variable(id) if !self.variables[id.index()] => {
                self.variables[id.index()] = true;
                let variable = &self.module.variables[id];
                if is_in_heap(variable)
                    && let Some(offset) = variable.initializer
                {
                    self.walk_expr(offset);
                }
            }
            ExprKind::Call(function, _) | ExprKind::Function(function) if !self.functions[function.index()] => {
                self.functions[function.index()] = true;
                self.unvisited.extend(self.module.functions[function].body);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                if let Some(holds) = self.module.truth(condition) {
                    self.walk_expr(if holds { then } else { otherwise });
                    return Flow::SkipChildren;
                }
            }
            _ => {}
        }
        Flow::Continue
    }
}
