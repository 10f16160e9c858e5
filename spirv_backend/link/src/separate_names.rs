//! Keeps apart the resources that OpenGL would take for one, since it matches those of a program's stages by name.
//!
//! With `layout(binding = 0) uniform sampler2D map` in one stage, `layout(binding = 1) uniform sampler2D map` in a later
//! one becomes `map_2`. So does a block that has another's name but other members. A block whose members are in the
//! program's scope gets an instance name if one of them has a name that is taken.

use ir::interface::Role;
use ir::spv::{Decoration, Op};
use ir::{Module, Type, Value, decode_string};
use rustc_hash::{FxHashMap, FxHashSet};

/// The same number in every stage for what is declared in the same way.
type Identity = usize;

/// A member's position, a decoration or else a name, and its words.
type Remark = (Option<u32>, Option<u32>, Vec<u32>);

/// A global as a translation declares it.
#[derive(PartialEq, Eq, Hash)]
struct Spelling {
    op: Op,
    literals: Vec<u32>,
    operands: Vec<Option<Identity>>,
    remarks: Vec<Remark>,
}

/// What a resource is called in the whole program.
struct Names {
    /// The block's, or else the variable's.
    own: String,
    /// For a block that had no instance name and needs one.
    instance: Option<String>,
}

#[derive(Default)]
struct Program {
    identities: FxHashMap<Spelling, Identity>,
    /// By the resource, and whether it is a block with no instance name.
    given: FxHashMap<(Identity, bool), Names>,
    /// The names of the resources so far, and of their members that are in the program's scope.
    taken: FxHashSet<String>,
    /// Those that a new name must avoid.
    declared: FxHashSet<String>,
    /// The suffix of the last new name with each stem.
    last_numbers: FxHashMap<String, usize>,
}

/// Renames resources until only those that are declared in the same way have the same name.
pub fn separate_names(modules: &mut [Module]) {
    let mut program = Program::default();
    for module in &*modules {
        for global in module.all() {
            let names = module.annotations(global).filter(|it| it.decoration.is_none());
            program.declared.extend(names.map(|it| decode_string(it.arguments.words())));
        }
    }
    for module in modules {
        let mut identities = Vec::new();
        for global in module.all() {
            let identity = program.identify(module, global, &identities);
            identities.push(identity);
        }
        for global in module.all() {
            if is_resource(module, global) {
                program.name(module, global, identities[global.index()]);
            }
        }
    }
}

fn is_resource(module: &Module, global: Value) -> bool {
    matches!(Role::of(module, global), Role::Resource | Role::PushConstants)
}

fn block_of(module: &Module, variable: Value) -> Option<Type> {
    let ty = module.innermost_element(module.pointee(module[variable].ty)?);
    let is_block = module.has_decoration(ty, Decoration::Block) || module.has_decoration(ty, Decoration::BufferBlock);
    is_block.then_some(ty)
}

fn name_of(module: &Module, global: Value) -> Option<String> {
    module.name(global).filter(|name| !name.is_empty())
}

/// A translation would number the nameless in each stage by themselves.
fn name_by_binding(module: &Module, variable: Value) -> String {
    let stem = if block_of(module, variable).is_some() { "Block" } else { "resource" };
    let number = |decoration| module.decoration_word(variable, decoration).unwrap_or(0);
    format!("{stem}_{}_{}", number(Decoration::DescriptorSet), number(Decoration::Binding))
}

fn rename(module: &mut Module, global: Value, name: &str) {
    module.retain_annotations(global, |it| it.member.is_some() || it.decoration.is_some());
    module.set_name(global, name);
}

impl Program {
    /// `earlier` has the identity of each global before this one.
    fn identify(&mut self, module: &Module, global: Value, earlier: &[Identity]) -> Identity {
        let is_resource = is_resource(module, global);
        let is_instance = is_resource && block_of(module, global).is_some();
        let mut remarks = Vec::new();
        for annotation in module.annotations(global) {
            // Instance names need not match, and a translation has one precision.
            if annotation.decoration.map_or(!is_instance, |it| it != Decoration::RelaxedPrecision) {
                remarks.push((
                    annotation.member,
                    annotation.decoration.map(|it| it.0),
                    annotation.arguments.words().to_vec(),
                ));
            }
        }
        remarks.sort_unstable();
        let ty = [module[global].ty.value()];
        let operands = if is_resource { &ty[..] } else { module.values(global) };
        let operands = operands.iter().map(|operand| earlier.get(operand.index()).copied()).collect();
        let spelling =
            Spelling { op: module[global].op, literals: module.literals(global).to_vec(), operands, remarks };
        let next = self.identities.len();
        *self.identities.entry(spelling).or_insert(next)
    }

    fn name(&mut self, module: &mut Module, variable: Value, identity: Identity) {
        let block = block_of(module, variable);
        let named = block.map_or(variable, Type::value);
        let open_block = block.filter(|_| name_of(module, variable).is_none());
        let key = (identity, open_block.is_some());
        if !self.given.contains_key(&key) {
            let name = name_of(module, named).unwrap_or_else(|| name_by_binding(module, variable));
            let own = if self.taken.insert(name.clone()) { name } else { self.fresh(&name) };
            let needs_instance = open_block.is_some_and(|block| !self.take_members(module, block));
            let instance = needs_instance.then(|| self.fresh(&own));
            self.given.insert(key, Names { own, instance });
        }
        let names = &self.given[&key];
        rename(module, named, &names.own);
        if let Some(instance) = &names.instance {
            rename(module, variable, instance);
        }
    }

    /// Puts a block's members in the program's scope, if each has a name that is free.
    fn take_members(&mut self, module: &Module, block: Type) -> bool {
        let names = module.annotations(block).filter(|it| it.member.is_some() && it.decoration.is_none());
        let names = names.map(|it| decode_string(it.arguments.words()));
        let free: Vec<_> = names.filter(|name| !name.is_empty() && !self.taken.contains(name)).collect();
        let are_all_free = free.len() == module.values(block).len();
        if are_all_free {
            self.taken.extend(free);
        }
        are_all_free
    }

    fn fresh(&mut self, stem: &str) -> String {
        let last = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        loop {
            *last += 1;
            let name = format!("{stem}_{last}");
            if self.declared.insert(name.clone()) {
                self.taken.insert(name.clone());
                return name;
            }
        }
    }
}
