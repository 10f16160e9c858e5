//! Declares buffers, push constants, and private and shared variables. Only those that the code uses are written.

use std::rc::Rc;

use ir::interface::{Descriptor, Interface, PushConstants, Qualifiers, Role, Slot, Translated};
use ir::spv::{Decoration, Op, StorageClass};
use ir::{Type, Value};
use naga::{AddressSpace, GlobalVariable, Handle, ResourceBinding, ShaderStage, Span, StorageAccess, TypeInner};
use rustc_hash::FxHashMap;

use super::constants::Holder;
use super::stored::{Rules, Stored};
use super::types::{array_size, not_empty};
use super::usage::is_handle;
use super::words::Words;
use super::{Ty, Unit};
use crate::{Error, Result, label};

pub(super) type Global = Handle<GlobalVariable>;

/// What stands for a global variable.
#[derive(Clone)]
pub(super) enum Variable {
    Plain(Global),
    Stored(Global, Rc<Stored>),
    /// An array of buffers.
    StoredArray(Global, Rc<Stored>),
    Words(Global, Words),
    /// A texture or sampler, or an array of them.
    Handle(Global),
    /// A member of the entry point's result.
    Output(u32),
    /// `gl_PointSize`, where points have one size.
    PointSize,
}

/// MSL's slots of different kinds overlap, so there the kind is the group.
pub(super) fn binding_of(slot: Slot, is_msl: bool) -> ResourceBinding {
    ResourceBinding { group: if is_msl { slot.kind as u32 } else { slot.space }, binding: slot.index }
}

impl Unit<'_> {
    pub fn add_variable(&mut self, name: Option<String>, space: AddressSpace, ty: Ty) -> Global {
        let memory_decorations = naga::MemoryDecorations::empty();
        let variable = GlobalVariable { name, space, binding: None, ty, init: None, memory_decorations };
        self.out.global_variables.append(variable, Span::UNDEFINED)
    }

    pub fn declare_resources(&mut self, interface: &Interface, translated: &Translated) -> Result {
        let mut groups: Vec<(Slot, Vec<&Descriptor>)> = Vec::new();
        let mut group_of = FxHashMap::default();
        for descriptor in interface.descriptors.iter().filter(|it| self.usage.used.contains(&it.variable)) {
            let Some(&slot) = translated.slots.get(&descriptor.variable) else { continue };
            let group = *group_of.entry(slot).or_insert(groups.len());
            if group == groups.len() {
                groups.push((slot, Vec::new()));
            }
            groups[group].1.push(descriptor);
        }
        for (slot, views) in groups {
            let declared = self.declare_slot(&views);
            let global = self.at(views[views.len() - 1].variable, declared)?;
            self.out.global_variables[global].binding = Some(binding_of(slot, self.is_msl()));
        }
        for block in &interface.push_constants {
            if self.usage.used.contains(&block.variable) {
                let declared = self.declare_push_constants(block);
                self.at(block.variable, declared)?;
            }
        }
        Ok(())
    }

    /// Declares one variable for all the resources at one slot.
    fn declare_slot(&mut self, views: &[&Descriptor]) -> Result<Global> {
        let first = views[0];
        let is_like_first = |view: &&&Descriptor| view.descriptor_type == first.descriptor_type;
        if let Some(other) = views.iter().find(|view| !is_like_first(view)) {
            return self.cannot_share(first, other);
        }
        if !is_handle(self.ir, first.element) {
            return self.declare_buffer(views);
        }
        let ty = self.handle_type(first)?;
        let global = self.add_variable(not_empty(first.name.clone()), AddressSpace::Handle, ty);
        for view in views {
            if self.handle_type(view)? != ty {
                return self.cannot_share(first, view);
            }
            self.variables.insert(view.variable, Variable::Handle(global));
        }
        Ok(global)
    }

    fn cannot_share<T>(&self, first: &Descriptor, second: &Descriptor) -> Result<T> {
        self.lacks(format_args!("way for `{}` and `{}` to share a binding", first.name, second.name))
    }

    /// `element`, or an array of it if `descriptor` is one.
    pub fn with_dimensions(&mut self, descriptor: &Descriptor, element: Ty) -> Result<Ty> {
        match descriptor.array.len() {
            0 => return Ok(element),
            1 => self.beyond_browsers(format_args!("array of resources, such as `{}`", descriptor.name))?,
            _ => return self.lacks(format_args!("array of arrays of resources, such as `{}`", descriptor.name)),
        }
        let size = array_size(self.length(descriptor.ty)?);
        Ok(self.unnamed_type(TypeInner::BindingArray { base: element, size }))
    }

    fn declare_buffer(&mut self, views: &[&Descriptor]) -> Result<Global> {
        let (ir, first) = (self.ir, views[0]);
        if ir[first.element].op != Op::TypeStruct {
            self.shape(first.element)?;
            return self.lacks(format_args!("resource like `{}`", first.name));
        }
        let is_storage = ir.storage_class(ir[first.variable].ty) == Some(StorageClass::StorageBuffer)
            || ir.has_decoration(first.element, Decoration::BufferBlock);
        let is_written = is_storage && views.iter().any(|view| !view.qualifiers.contains(Qualifiers::READ_ONLY));
        if is_written && self.stage == ShaderStage::Vertex && !self.is_msl() {
            return self.lacks(format_args!("buffer that a vertex shader writes, such as `{}`", first.name));
        }
        let access = if is_written { StorageAccess::LOAD | StorageAccess::STORE } else { StorageAccess::LOAD };
        let space = if is_storage { AddressSpace::Storage { access } } else { AddressSpace::Uniform };
        // Only atomic loads and stores are seen by other workgroups.
        let is_coherent = is_written && views.iter().any(|view| is_coherent(ir, view));
        self.barriers.note_buffer(is_written, is_coherent);
        let atomics_of =
            |view: &Descriptor| self.usage.atomic_variables.get(&view.variable).copied().filter(|_| is_written);
        let (atomics, has_atomics) = (atomics_of(first), views.iter().any(|view| atomics_of(view).is_some()));

        let name = Some(instance_name(ir, first.variable, &first.name));
        let rules = if is_storage { Rules::Storage } else { Rules::Uniform };
        let is_array = !first.array.is_empty();
        let stored = if views.len() == 1 && !is_coherent {
            self.stored(first.element, rules, atomics).map(Some)
        } else {
            Ok(None)
        };
        let (global, variable) = match stored {
            Ok(Some(_)) if is_array && !is_storage && self.is_msl() => return self.lacks("array of uniform buffers"),
            Ok(Some(stored)) => {
                let ty = self.with_dimensions(first, stored.ty)?;
                let global = self.add_variable(name, space, ty);
                (
                    global,
                    if is_array { Variable::StoredArray(global, stored) } else { Variable::Stored(global, stored) },
                )
            }
            Err(error) if is_array => return Err(error),
            _ if views.iter().any(|view| !view.array.is_empty()) => {
                return self.lacks(format_args!("coherent or aliased array of buffers, such as `{}`", first.name));
            }
            _ => {
                let blocks: Vec<Type> = views.iter().map(|view| view.element).collect();
                let (ty, words) = self.words_type(
                    &blocks,
                    rules,
                    is_coherent || has_atomics || (is_written && has_small_numbers(ir)),
                )?;
                let global = self.add_variable(name, space, ty);
                (global, Variable::Words(global, words))
            }
        };
        self.variables.extend(views.iter().map(|view| (view.variable, variable.clone())));
        Ok(global)
    }

    fn declare_push_constants(&mut self, block: &PushConstants) -> Result {
        let name = Some(instance_name(self.ir, block.variable, &block.name));
        let rules = Rules::Immediate;
        let variable = match self.stored(block.ty, rules, None) {
            Ok(stored) => Variable::Stored(self.add_variable(name, AddressSpace::Immediate, stored.ty), stored),
            Err(_) => {
                let (ty, words) = self.words_type(&[block.ty], rules, false)?;
                Variable::Words(self.add_variable(name, AddressSpace::Immediate, ty), words)
            }
        };
        self.variables.insert(block.variable, variable);
        Ok(())
    }

    pub fn declare_internal_variables(&mut self) -> Result {
        let mut used: Vec<Value> = self.usage.used.iter().copied().collect();
        used.retain(|variable| !self.variables.contains_key(variable) && Role::of(self.ir, *variable) != Role::Input);
        used.sort_unstable();
        for variable in used {
            let declared = self.declare_internal(variable);
            let declared = self.at(variable, declared)?;
            self.variables.insert(variable, declared);
        }
        Ok(())
    }

    fn declare_internal(&mut self, variable: Value) -> Result<Variable> {
        let ir = self.ir;
        let (name, pointer) = (ir.name(variable).and_then(not_empty), ir[variable].ty);
        let (Some(class), Some(ty)) = (ir.storage_class(pointer), ir.pointee(pointer)) else {
            return Err(Error::unsupported("an untyped variable"));
        };
        match class {
            StorageClass::Private => {
                let ty = self.ty(ty)?;
                let global = self.add_variable(name, AddressSpace::Private, ty);
                if let &[initializer] = ir.values(variable) {
                    self.out.global_variables[global].init = Some(self.constant(initializer)?);
                }
                Ok(Variable::Plain(global))
            }
            StorageClass::Workgroup if ir.has_decoration(variable, Decoration::Aliased) => {
                self.lacks("shared blocks that overlap")
            }
            StorageClass::Workgroup => {
                self.needs.zeroed_workgroup |= !ir.values(variable).is_empty();
                let stored = self.stored(ty, Rules::Workgroup, self.usage.atomic_variables.get(&variable).copied())?;
                Ok(Variable::Stored(self.add_variable(name, AddressSpace::WorkGroup, stored.ty), stored))
            }
            StorageClass::UniformConstant => {
                self.lacks(format_args!("uniform outside a block, such as {}", label(ir, variable, "this one")))
            }
            _ => self.lacks(format_args!("{class:?} variable, such as {}", label(ir, variable, "this one"))),
        }
    }
}

/// Whether any of it is `coherent` or `volatile`.
pub(super) fn is_coherent(ir: &ir::Module, descriptor: &Descriptor) -> bool {
    let mut of_members = ir.annotations(descriptor.element).filter_map(|annotation| annotation.decoration);
    descriptor.qualifiers.intersects(Qualifiers::COHERENT | Qualifiers::VOLATILE)
        || of_members.any(|decoration| matches!(decoration, Decoration::Coherent | Decoration::Volatile))
}

/// A block without an instance name is called as its struct is, but in lower case.
fn instance_name(ir: &ir::Module, variable: Value, name_or_block: &str) -> String {
    let mut name = name_or_block.to_string();
    if ir.name(variable).is_none_or(|own| own.is_empty()) {
        let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
        name[..capitals].make_ascii_lowercase();
    }
    not_empty(name).unwrap_or_else(|| "block".into())
}

/// Whether a buffer may hold numbers that share a word, of which a store must change only a part.
fn has_small_numbers(ir: &ir::Module) -> bool {
    use ir::spv::Capability as Can;
    let small = [
        Can::StorageBuffer8BitAccess,
        Can::UniformAndStorageBuffer8BitAccess,
        Can::StorageBuffer16BitAccess,
        Can::UniformAndStorageBuffer16BitAccess,
    ];
    small.into_iter().any(|capability| ir.has_capability(capability))
}
