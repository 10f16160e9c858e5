//! Declares HLSL's buffers, textures and samplers.

use ir::Value;
use ir::interface::{Descriptor, DescriptorType, Qualifiers, Slot, SlotKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::layout::{Member, REGISTER, Spelling, WORD};
use crate::text::names::Name;
use crate::text::places::Root;
use crate::text::{COMPONENTS, Printer};

impl Printer<'_> {
    /// A register takes one declaration, so the views of one storage buffer share theirs.
    pub(super) fn hlsl_resources(&mut self, descriptors: &[Descriptor]) {
        let mut coherent = FxHashSet::default();
        for descriptor in descriptors {
            if self.memory_qualifiers(descriptor).intersects(Qualifiers::COHERENT | Qualifiers::VOLATILE) {
                coherent.extend(self.translated.slots.get(&descriptor.variable).copied());
            }
        }
        let mut owners: FxHashMap<Slot, &Descriptor> = FxHashMap::default();
        for descriptor in descriptors {
            self.note_line(self.module.line(descriptor.variable));
            let Some(&slot) = self.translated.slots.get(&descriptor.variable) else { continue };
            let is_bytes = |it: &Descriptor| it.descriptor_type == DescriptorType::StorageBuffer;
            match owners.get(&slot) {
                Some(owner)
                    if owner.ty == descriptor.ty
                        && !self.needs.layouts.contains_key(&owner.variable)
                        && self.compares(owner.variable) == self.compares(descriptor.variable) =>
                {
                    self.global_names[descriptor.variable.index()] = self.global_names[owner.variable.index()];
                    continue;
                }
                Some(owner) if is_bytes(owner) && is_bytes(descriptor) && owner.array == descriptor.array => {
                    self.global_names[descriptor.variable.index()] = self.global_names[owner.variable.index()];
                    self.roots.insert(descriptor.variable, Root::Raw);
                    continue;
                }
                Some(owner) if !owner.used_by.is_empty() && !descriptor.used_by.is_empty() => {
                    self.lacks(format_args!("way to use `{}` and `{}` in one register", owner.name, descriptor.name));
                }
                Some(owner) if !owner.used_by.is_empty() => {}
                _ => drop(owners.insert(slot, descriptor)),
            }
            if slot.kind == SlotKind::UnorderedAccessView && coherent.contains(&slot) {
                self.push("globallycoherent ");
            }
            self.hlsl_resource(descriptor, slot);
        }
    }

    pub(in crate::text) fn byte_buffer_type(&self, variable: Value) -> &'static str {
        let is_written =
            self.translated.slots.get(&variable).is_some_and(|it| it.kind == SlotKind::UnorderedAccessView);
        if is_written { "RWByteAddressBuffer" } else { "ByteAddressBuffer" }
    }

    fn hlsl_resource(&mut self, descriptor: &Descriptor, slot: Slot) {
        let variable = descriptor.variable;
        match self.needs.layouts.get(&variable) {
            Some(Spelling::Bytes { .. }) => {
                self.roots.insert(variable, Root::Raw);
                self.push(self.byte_buffer_type(variable));
            }
            Some(spelling) if descriptor.array.is_empty() => return self.constant_buffer(descriptor, spelling, slot),
            Some(Spelling::Members { .. }) => {
                self.push("ConstantBuffer<");
                self.element_name(descriptor.element);
                self.push(">");
            }
            Some(_) => {
                self.roots.insert(variable, Root::Raw);
                let (name, count) = (self.names.global("Words", ""), self.register_count(descriptor.element));
                let name = self.names.get(name);
                put!(self, "struct {name} {{ uint4 words[{count}]; }};\nConstantBuffer<{name}>");
            }
            None if descriptor.descriptor_type == DescriptorType::Sampler => self.sampler_type(None, variable),
            None => self.element_name(descriptor.element),
        }
        let name = self.name_global(variable, &descriptor.name, "resource");
        self.push(" ");
        self.push_name(name);
        self.dimensions(descriptor.ty);
        put!(self, " : register({slot});\n");
    }

    /// The members of a `cbuffer` are global names, so they start with the variable's.
    fn constant_buffer(&mut self, descriptor: &Descriptor, spelling: &Spelling, slot: Slot) {
        let name = self.block_name(descriptor);
        put!(self, "cbuffer {} : register({slot}) {{\n", self.names.get(name));
        let root = if let Spelling::Members { members, .. } = spelling {
            self.constant_buffer_members(descriptor, members)
        } else {
            let name = self.name_global(descriptor.variable, &format!("{}_words", descriptor.name), "");
            let count = self.register_count(descriptor.element);
            put!(self, "    uint4 {}[{count}];\n", self.names.get(name));
            Root::Raw
        };
        self.roots.insert(descriptor.variable, root);
        self.push("};\n");
    }

    fn constant_buffer_members(&mut self, descriptor: &Descriptor, layouts: &[Member]) -> Root {
        let mut wanted = self.module.name(descriptor.variable).unwrap_or_default();
        wanted.push_str(if wanted.is_empty() { "" } else { "_" });
        let (prefix_end, members) = (wanted.len(), self.members_of(descriptor.element));
        let has_gaps = layouts.iter().any(|layout| layout.gap_from.is_some());
        let mut names: Vec<Name> = Vec::with_capacity(members.len());
        for member in members.iter() {
            wanted.replace_range(prefix_end.., &member.name);
            let name = self.names.global(&wanted, "member");
            names.push(name);
            self.push("    ");
            self.member_declarator(member, name);
            let offset = u64::from(member.offset.unwrap_or(0));
            match offset % REGISTER {
                _ if !has_gaps => {}
                0 => put!(self, " : packoffset(c{})", offset / REGISTER),
                bytes if bytes % WORD != 0 => self.lacks("`packoffset` for half a word"),
                bytes => put!(self, " : packoffset(c{}.{})", offset / REGISTER, COMPONENTS[(bytes / WORD) as usize]),
            }
            self.push(";\n");
        }
        self.record_member_names(descriptor.element, &members, &names);
        Root::Block(names.into())
    }
}
