//! Takes samplers, images and other handles out of structs, where Vulkan cannot have them.
//!
//! ```text
//! struct Lamp { sampler2D cookie; float power; };     struct Lamp { int cookie; float power; };
//! uniform Lamp lamp;                              ─▶  uniform sampler2D lamp.cookie; uniform Lamp lamp;
//! vec4 shine(Lamp it)                                 vec4 shine(Lamp it, sampler2D it.cookie)
//! ```
//!
//! As in glslang, an unused `int` keeps the handle's place, and each element of an array is a variable of its own:
//! `lamps[0].cookie`, `lamps[1].cookie`. Separate variables cannot be chosen among at run time, so a member that is
//! reached that way anywhere becomes one array instead, and `lamps[i].cookie` becomes `lamps.cookie[i]`.

use hir::{
    Expr, ExprFlags, ExprId, ExprKind, Extent, Layout, List, Module, Opaque, Precision, Qualifier, Qualifiers, Scalar,
    Storage, Symbol, Type, TypeKind, Types, Variable, VariableId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;

/// A variable that holds more handles than this keeps its arrays whole.
const MOST_SEPARATE_HANDLES: u32 = 128;
/// Structs of structs can multiply a short text's members without bound. This is far above any device's limits.
const MOST_HANDLE_MEMBERS: usize = 1 << 12;

/// A struct type, and a member's position in it.
type Field = (Type, u32);

/// A member that is a handle or an array of them, at any depth in a variable.
#[derive(Clone)]
struct Leaf {
    /// The members that lead to it, itself last.
    path: Vec<Field>,
    /// The sizes of all arrays on the way, outermost first.
    extents: Vec<Extent>,
}

/// The variables that stand for a leaf.
#[derive(Clone)]
struct Home {
    extents: Vec<Extent>,
    /// One for each element, row after row, or else the one array.
    variables: List<Variable>,
    is_array: bool,
}

/// An expression that leads into a variable whose structs hold handles.
#[derive(Clone)]
struct Access {
    root: VariableId,
    path: Vec<Field>,
    /// The [`ExprKind::Index`] steps, outermost first.
    steps: Vec<ExprId>,
}

struct Pass<'a> {
    module: &'a mut Module,
    /// For each struct type that holds handles, the members that are or hold some.
    holders: FxHashMap<Type, Vec<u32>>,
    leaves: FxHashMap<VariableId, Vec<Leaf>>,
    homes: FxHashMap<(VariableId, Vec<Field>), Home>,
}

/// Returns the new uniforms.
pub fn run(module: &mut Module) -> Result<Vec<VariableId>, Error> {
    let mut pass =
        Pass { holders: holders(&module.types), module, leaves: Default::default(), homes: Default::default() };
    if pass.holders.is_empty() {
        return Ok(Vec::new());
    }
    pass.find_leaves()?;
    let accesses = pass.accesses();
    let arrays = pass.fields_that_need_arrays(&accesses);
    let uniforms = pass.declare_uniforms(&arrays);
    let parameters = pass.declare_parameters(&arrays);
    pass.pass_handles(&accesses);
    for (expr, access) in &accesses {
        pass.redirect(*expr, access);
    }
    pass.replace_parameters(parameters);
    pass.leave_placeholders();
    Ok(uniforms)
}

fn is_handle(types: &Types, ty: Type) -> bool {
    types.is_opaque(types.kind(types.innermost(ty)))
}

/// A struct is declared after those that it holds, so one sweep finds all.
fn holders(types: &Types) -> FxHashMap<Type, Vec<u32>> {
    let mut holders = FxHashMap::default();
    for (id, declaration) in types.structs.iter().filter(|(_, it)| it.block.is_none()) {
        let holds = |ty: Type| is_handle(types, ty) || holders.contains_key(&types.innermost(ty));
        let positions: Vec<_> = (0..).zip(&declaration.members).filter(|it| holds(it.1.ty)).map(|it| it.0).collect();
        if !positions.is_empty()
            && let Some(ty) = types.find(TypeKind::Struct(id))
        {
            holders.insert(ty, positions);
        }
    }
    holders
}

/// Every list of indices into an array of these sizes, row after row.
fn elements(extents: &[Extent]) -> Vec<Vec<u32>> {
    extents.iter().fold(vec![Vec::new()], |rows, extent| {
        let length = extent.default_value().unwrap_or(0);
        rows.iter().flat_map(|row| (0..length).map(move |index| [row, &[index][..]].concat())).collect()
    })
}

fn can_be_separate(leaves: &[Leaf]) -> bool {
    let length = |extent: &Extent| if let Extent::Literal(length) = *extent { length } else { u32::MAX };
    let count = |leaf: &Leaf| leaf.extents.iter().map(length).fold(1, u32::saturating_mul);
    leaves.iter().map(count).fold(0, u32::saturating_add) <= MOST_SEPARATE_HANDLES
}

impl Leaf {
    fn field(&self) -> Field {
        self.path[self.path.len() - 1]
    }
}

impl Pass<'_> {
    fn member(&self, (owner, position): Field) -> &hir::Member {
        &self.module.types.members(owner)[position as usize]
    }

    fn find_leaves(&mut self) -> Result<(), Error> {
        for (id, variable) in self.module.variables.iter() {
            let is_passed_in = matches!(variable.storage, Storage::Uniform | Storage::Parameter(_));
            if !is_passed_in || !self.holders.contains_key(&self.module.types.innermost(variable.ty)) {
                continue;
            }
            let refuse = |message: &str| Err(Error { message: message.into(), span: variable.span });
            let mut leaves = Vec::new();
            self.add_leaves(variable.ty, Leaf { path: Vec::new(), extents: Vec::new() }, &mut leaves);
            let kind_of =
                |leaf: &Leaf| self.module.types.kind(self.module.types.innermost(self.member(leaf.field()).ty));
            if leaves.len() > MOST_HANDLE_MEMBERS {
                return refuse("this struct holds more samplers and images than can be bound");
            }
            if variable.storage == Storage::Uniform
                && leaves.iter().any(|leaf| kind_of(leaf) == TypeKind::Opaque(Opaque::AtomicCounter))
            {
                return refuse("a struct cannot hold an atomic counter");
            }
            self.leaves.insert(id, leaves);
        }
        Ok(())
    }

    /// Adds the leaves under `so_far`, which has come to a value of type `ty`.
    fn add_leaves(&self, ty: Type, mut so_far: Leaf, leaves: &mut Vec<Leaf>) {
        let owner = self.module.types.innermost(ty);
        so_far.extents.extend(self.module.types.extents(ty));
        let Some(positions) = self.holders.get(&owner) else {
            leaves.push(so_far);
            return;
        };
        for &position in positions {
            if leaves.len() <= MOST_HANDLE_MEMBERS {
                let mut inner = so_far.clone();
                inner.path.push((owner, position));
                self.add_leaves(self.member((owner, position)).ty, inner, leaves);
            }
        }
    }

    /// The accesses that end at a handle or a holder, and that nothing leads further. They are in the arena's order.
    fn accesses(&self) -> Vec<(ExprId, Access)> {
        let (exprs, types) = (&self.module.exprs, &self.module.types);
        let mut accesses: Vec<Option<Access>> = vec![None; exprs.len()];
        for (id, expr) in exprs.iter() {
            let mut access = match expr.kind {
                ExprKind::Variable(root) if self.leaves.contains_key(&root) => {
                    Some(Access { root, path: Vec::new(), steps: Vec::new() })
                }
                ExprKind::Member(base, _) | ExprKind::Index(base, _) => accesses[base.index()].take(),
                // `nonuniformEXT`, whose mark the later steps inherit.
                ExprKind::Convert(base) if exprs[base].ty == expr.ty => accesses[base.index()].take(),
                _ => None,
            };
            match (&mut access, expr.kind) {
                (Some(access), ExprKind::Member(base, position)) => access.path.push((exprs[base].ty, position)),
                (Some(access), ExprKind::Index(..)) => access.steps.push(id),
                _ => {}
            }
            if is_handle(types, expr.ty) || self.holders.contains_key(&types.innermost(expr.ty)) {
                accesses[id.index()] = access;
            }
        }
        exprs.ids().zip(accesses).filter_map(|(id, access)| Some((id, access?))).collect()
    }

    fn index_of(&self, step: ExprId) -> ExprId {
        self.module.operand(step, 1).unwrap_or(step)
    }

    fn fields_that_need_arrays(&self, accesses: &[(ExprId, Access)]) -> FxHashSet<Field> {
        let large = self.leaves.values().filter(|leaves| !can_be_separate(leaves)).flatten();
        let mut fields: FxHashSet<_> = large.map(Leaf::field).collect();
        let arguments: FxHashSet<_> = self.module.operands.iter().map(|(_, &argument)| argument).collect();
        for (expr, access) in accesses {
            let is_chosen = access.steps.iter().any(|&step| self.module.constant(self.index_of(step)).is_none());
            for leaf in self.leaves[&access.root].iter().filter(|leaf| leaf.path.starts_with(&access.path)) {
                let is_passed_whole =
                    leaf.path == access.path && access.steps.len() < leaf.extents.len() && arguments.contains(expr);
                if is_chosen || is_passed_whole {
                    fields.insert(leaf.field());
                }
            }
        }
        fields
    }

    /// Declares the variables that stand for the handles in `owner`.
    fn declare_homes(&mut self, owner: VariableId, arrays: &FxHashSet<Field>) -> List<Variable> {
        let start = self.module.variables.len();
        let outer = self.module.variables[owner].clone();
        for leaf in self.leaves.get(&owner).cloned().unwrap_or_default() {
            let member = self.member(leaf.field()).clone();
            let mut qualifiers = member.qualifiers;
            qualifiers.flags |= outer.qualifiers.flags & (Qualifier::MEMORY | Qualifier::NON_UNIFORM);
            qualifiers.layout.extend(outer.qualifiers.get(Layout::Set).map(|set| (Layout::Set, set)));
            let is_array = arrays.contains(&leaf.field());
            let (kept, spelled) = if is_array { (&leaf.extents[..], &[][..]) } else { (&[][..], &leaf.extents[..]) };
            let handle = self.module.types.innermost(member.ty);
            let ty = kept.iter().rfold(handle, |element, &extent| self.module.types.array(element, extent));
            let first = self.module.variables.len();
            for indices in elements(spelled) {
                let name = self.name_of(&outer, &leaf, &indices);
                self.module.variables.push(Variable { name, ty, qualifiers: qualifiers.clone(), ..outer });
            }
            let variables = self.module.variables.since(first);
            self.homes.insert((owner, leaf.path), Home { extents: leaf.extents, variables, is_array });
        }
        self.module.variables.since(start)
    }

    /// The name that `glGetUniformLocation` takes.
    fn name_of(&mut self, owner: &Variable, leaf: &Leaf, indices: &[u32]) -> Symbol {
        let members = leaf.path.iter().map(|&field| (self.member(field).name, self.member(field).ty));
        let mut indices = indices.iter();
        let spell = |(name, ty): (Symbol, Type)| {
            let own = indices.by_ref().take(self.module.types.extents(ty).count());
            own.fold(self.module.names.text(name).to_owned(), |text, index| format!("{text}[{index}]"))
        };
        let parts: Vec<_> = [(owner.name, owner.ty)].into_iter().chain(members).map(spell).collect();
        self.module.names.intern(parts.join(".").as_bytes())
    }

    /// The handles come just before their struct.
    fn declare_uniforms(&mut self, arrays: &FxHashSet<Field>) -> Vec<VariableId> {
        let mut uniforms = Vec::new();
        for global in std::mem::take(&mut self.module.globals) {
            let handles = self.declare_homes(global, arrays);
            uniforms.extend(handles.ids());
            self.module.globals.extend(handles.ids().chain([global]));
        }
        uniforms
    }

    /// A function's parameters are consecutive, so those of one that gains some are copied, and the new ones follow.
    fn declare_parameters(&mut self, arrays: &FxHashSet<Field>) -> Vec<(hir::FunctionId, List<Variable>)> {
        let mut lists = Vec::new();
        for function in self.module.functions.ids() {
            let old = self.module.functions[function].parameters;
            let start = self.module.variables.len();
            if old.ids().any(|parameter| self.leaves.contains_key(&parameter)) {
                self.module.variables.duplicate(old);
                for parameter in old.ids() {
                    self.declare_homes(parameter, arrays);
                }
                lists.push((function, self.module.variables.since(start)));
            }
        }
        lists
    }

    fn replace_parameters(&mut self, lists: Vec<(hir::FunctionId, List<Variable>)>) {
        let mut copies = FxHashMap::default();
        for (function, new) in lists {
            let old = std::mem::replace(&mut self.module.functions[function].parameters, new);
            copies.extend(old.ids().zip(new.ids()));
        }
        for id in self.module.exprs.ids() {
            if let ExprKind::Variable(variable) = &mut self.module.exprs[id].kind {
                *variable = copies.get(variable).copied().unwrap_or(*variable);
            }
        }
    }

    /// Adds the handles of each struct argument to its call.
    fn pass_handles(&mut self, accesses: &[(ExprId, Access)]) {
        let by_expr: FxHashMap<_, _> = accesses.iter().map(|(expr, access)| (*expr, access)).collect();
        for call in self.module.exprs.ids() {
            let ExprKind::Call(callee, old) = self.module.exprs[call].kind else { continue };
            let mut handles = Vec::new();
            for (parameter, operand) in self.module.functions[callee].parameters.ids().zip(old.ids()) {
                let argument = self.module.operands[operand];
                if self.leaves.contains_key(&parameter)
                    && let Some(access) = by_expr.get(&argument)
                {
                    self.add_handles_of(argument, access, parameter, &mut handles);
                }
            }
            if !handles.is_empty() {
                let arguments = [&self.module.operands[old], &handles].concat();
                self.module.exprs[call].kind = ExprKind::Call(callee, self.module.operands.extend(arguments));
            }
        }
    }

    fn add_handles_of(&mut self, argument: ExprId, access: &Access, parameter: VariableId, handles: &mut Vec<ExprId>) {
        let outer: Vec<_> = access.steps.iter().map(|&step| self.repeatable_index(step, argument)).collect();
        let model = self.module.exprs[argument];
        for leaf in self.leaves[&parameter].clone() {
            let home = self.homes[&(access.root, [&access.path[..], &leaf.path].concat())].clone();
            for inner in elements(if home.is_array { &[] } else { &leaf.extents }) {
                let mut indices = outer.clone();
                indices.extend(inner.into_iter().map(|index| self.constant_index(index, model)));
                let indices: Vec<_> = indices.into_iter().map(|index| self.module.exprs.push(index)).collect();
                let handle = self.element(&home, &indices, model);
                handles.push(self.module.exprs.push(handle));
            }
        }
    }

    fn constant_index(&mut self, index: u32, model: Expr) -> Expr {
        let kind = ExprKind::Constant(self.module.scalars.extend([Scalar::from_u32(index)]));
        Expr { kind, ty: Type::UINT, span: model.span, precision: Precision::None, flags: ExprFlags::empty() }
    }

    /// An expression that gives the index of a step in `argument` again, without evaluating it twice.
    fn repeatable_index(&mut self, step: ExprId, argument: ExprId) -> Expr {
        let id = self.index_of(step);
        let index = self.module.exprs[id];
        if self.module.constant(id).is_some() {
            return index;
        }
        // No function calls itself, so a global can hold the value until the call.
        let (name, span, ty, qualifiers) = (Symbol::EMPTY, index.span, index.ty, Qualifiers::default());
        let saved = Variable { name, span, ty, storage: Storage::Private, qualifiers, initializer: None };
        let saved = self.module.variables.push(saved);
        self.module.globals.push(saved);
        let read = Expr { kind: ExprKind::Variable(saved), flags: index.flags & ExprFlags::NON_UNIFORM, ..index };
        let store = ExprKind::Assign(self.module.exprs.push(read), id);
        let store = self.module.exprs.push(Expr { kind: store, flags: read.flags | ExprFlags::SIDE_EFFECTS, ..index });
        if let ExprKind::Index(_, index) = &mut self.module.exprs[step].kind {
            *index = store;
        }
        let mut ancestor = Some(argument);
        while let Some(expr) = ancestor {
            self.module.exprs[expr].flags |= ExprFlags::SIDE_EFFECTS;
            ancestor = if expr == step { None } else { self.module.operand(expr, 0) };
        }
        read
    }

    /// Makes an access that ends at a handle name the handle's own variable.
    fn redirect(&mut self, expr: ExprId, access: &Access) {
        let Some(home) = self.homes.get(&(access.root, access.path.clone())).cloned() else { return };
        let indices: Vec<_> = access.steps.iter().map(|&step| self.index_of(step)).collect();
        self.module.exprs[expr] = self.element(&home, &indices, self.module.exprs[expr]);
    }

    /// The handle, or row of handles, at `indices`. It has the place in the source and the uniformity of `model`.
    fn element(&mut self, home: &Home, indices: &[ExprId], model: Expr) -> Expr {
        let module = &mut *self.module;
        let (picking, applied) = if home.is_array { (&[][..], indices) } else { (indices, &[][..]) };
        let position = picking.iter().zip(&home.extents).fold(0, |row, (&index, extent)| {
            let length = i64::from(extent.default_value().unwrap_or(1));
            row * length + module.constant(index).map_or(0, |it| it[0].as_i64()).clamp(0, length - 1)
        });
        let id = home.variables.at(position as usize);
        let Variable { ty, ref qualifiers, .. } = module.variables[id];
        let (kind, flags) = (ExprKind::Variable(id), model.flags & ExprFlags::NON_UNIFORM);
        let mut expr = Expr { kind, ty, span: model.span, precision: qualifiers.precision, flags };
        for &index in applied {
            expr = Expr {
                kind: ExprKind::Index(module.exprs.push(expr), index),
                ty: module.types.element(expr.ty).unwrap_or(expr.ty),
                flags: expr.flags | module.exprs[index].flags & ExprFlags::SIDE_EFFECTS,
                ..expr
            };
        }
        expr
    }

    fn leave_placeholders(&mut self) {
        let fields: FxHashSet<_> = self.leaves.values().flatten().map(Leaf::field).collect();
        let types = &mut self.module.types;
        for (owner, position) in fields {
            let TypeKind::Struct(id) = types.kind(owner) else { continue };
            let ty = types.with_innermost(types.members(owner)[position as usize].ty, Type::INT);
            let member = &mut types.structs[id].members[position as usize];
            member.ty = ty;
            member.qualifiers = Qualifiers::default();
        }
    }
}
