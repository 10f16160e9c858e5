//! Declares GLSL's buffers, textures and images.

use ir::interface::{Descriptor, DescriptorType, ImageClass, Qualifiers};
use ir::spv::{ImageFormat, MemoryModel};

use crate::text::Printer;
use crate::text::features::Feature;
use crate::text::layout::{Member, REGISTER, Rule, Spelling, WORD};
use crate::text::names::{Name, Taken};
use crate::text::places::Root;

/// In the order of [`ImageFormat`], from 1.
const FORMATS: &str = "rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 \
    r16 r8 rgba16_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i \
    rgba32ui rgba16ui rgba8ui r32ui rgb10_a2ui rg32ui rg16ui rg8ui r16ui r8ui";

const ES_FORMATS: &str =
    "rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i rgba32ui rgba16ui rgba8ui r32ui";

/// A compiler may refuse a `binding` from here on, so the application has to set it by name.
const MAX_BINDINGS: u64 = 80;

const MEMORY: Qualifiers =
    Qualifiers::READ_ONLY.union(Qualifiers::WRITE_ONLY).union(Qualifiers::COHERENT).union(Qualifiers::VOLATILE);

pub(in crate::text) fn format_name(format: ImageFormat) -> Option<&'static str> {
    FORMATS.split(' ').nth((format.0 as usize).checked_sub(1)?)
}

impl Printer<'_> {
    pub(super) fn glsl_resource(&mut self, descriptor: &Descriptor) {
        self.note_line(self.module.line(descriptor.variable));
        if descriptor.array.iter().any(|dimension| dimension.length.value.is_none()) {
            self.lacks("arrays of resources of unknown length");
        }
        match self.needs.layouts.get(&descriptor.variable) {
            Some(spelling) => self.glsl_block(descriptor, spelling),
            None if descriptor.descriptor_type == DescriptorType::Sampler => {}
            None => self.glsl_texture(descriptor),
        }
    }

    fn glsl_layout(&mut self, descriptor: &Descriptor, first: &str) {
        let has_bindings = self.dialect.has_in_core(Feature::Bindings);
        let fits = |index: &u32| u64::from(*index).saturating_add(descriptor.count().unwrap_or(1)) < MAX_BINDINGS;
        match self
            .translated
            .slots
            .get(&descriptor.variable)
            .filter(|_| has_bindings)
            .map(|slot| slot.index)
            .filter(fits)
        {
            Some(index) => {
                self.out.extend(["layout(", first, if first.is_empty() { "binding = " } else { ", binding = " }]);
                crate::text::push_number(&mut self.out, index.into());
                self.push(") ");
            }
            None if first.is_empty() => {}
            None => self.out.extend(["layout(", first, ") "]),
        }
    }

    /// Vulkan's memory model marks each access, and neither language can.
    pub(in crate::text) fn memory_qualifiers(&mut self, descriptor: &Descriptor) -> Qualifiers {
        let mut qualifiers = descriptor.qualifiers;
        // A store of part of a word reads the rest.
        if matches!(self.needs.layouts.get(&descriptor.variable), Some(Spelling::Words)) {
            qualifiers -= Qualifiers::WRITE_ONLY;
        }
        if descriptor.descriptor_type == DescriptorType::StorageBuffer {
            let members = self.members_of(descriptor.element);
            qualifiers.extend(members.iter().map(|it| it.qualifiers & (Qualifiers::COHERENT | Qualifiers::VOLATILE)));
        }
        if self.module.memory_model == MemoryModel::Vulkan {
            qualifiers |= Qualifiers::COHERENT;
        }
        qualifiers & MEMORY
    }

    fn glsl_memory_qualifiers(&mut self, descriptor: &Descriptor) {
        for word in self.memory_qualifiers(descriptor).words() {
            self.out.extend([word, " "]);
        }
    }

    fn glsl_texture(&mut self, descriptor: &Descriptor) {
        if self.module.image(descriptor.element).is_some_and(|image| image.class == ImageClass::Storage) {
            let format = descriptor.image_format.map(|format| format_name(format).unwrap_or_default());
            let is_one_way = descriptor.qualifiers.intersects(Qualifiers::READ_ONLY | Qualifiers::WRITE_ONLY);
            self.need(Feature::StorageImages);
            match format {
                None if descriptor.qualifiers.contains(Qualifiers::WRITE_ONLY) => self.need(Feature::FormatlessWrites),
                None => self.need(Feature::FormatlessReads),
                Some("") => self.lacks("images of 64-bit integers"),
                Some(_) if !self.dialect.is_es() => {}
                Some(format) if !ES_FORMATS.split(' ').any(|it| it == format) => {
                    self.lacks(format_args!("image format `{format}`"));
                }
                Some(format) if !is_one_way && !format.starts_with("r32") => {
                    self.lacks(format_args!("`{format}` images that are both read and written"));
                }
                Some(_) => {}
            }
            self.glsl_layout(descriptor, format.unwrap_or_default());
            self.glsl_memory_qualifiers(descriptor);
        } else {
            self.glsl_layout(descriptor, "");
        }
        self.push("uniform ");
        let name = self.name_global(descriptor.variable, &descriptor.name, "resource");
        self.declarator(descriptor.ty, name);
        self.push(";\n");
    }

    fn glsl_block(&mut self, descriptor: &Descriptor, spelling: &Spelling) {
        let (module, block) = (self.module, descriptor.element);
        let is_storage = descriptor.descriptor_type == DescriptorType::StorageBuffer;
        let is_std430 = matches!(spelling, Spelling::Words | Spelling::Members { rule: Rule::Std430, .. });
        self.glsl_layout(descriptor, if is_std430 { "std430" } else { "std140" });
        if is_storage {
            self.need(Feature::StorageBuffers);
            self.glsl_memory_qualifiers(descriptor);
        }
        let name = self.block_name(descriptor);
        self.out.extend([if is_storage { "buffer " } else { "uniform " }, self.names.get(name), " {\n"]);
        let instance = module.name(descriptor.variable).unwrap_or_default();
        let is_named =
            !instance.is_empty() || !descriptor.array.is_empty() || !matches!(spelling, Spelling::Members { .. });
        let root = match spelling {
            Spelling::Members { members, .. } => self.glsl_members(descriptor, members, is_named),
            Spelling::Vectors => {
                let count = self.register_count(block);
                put!(self, "    uvec4 words[{count}];\n");
                Root::Raw
            }
            _ => {
                self.push("    uint words[];\n");
                Root::Raw
            }
        };
        self.roots.insert(descriptor.variable, root);
        self.push("}");
        if is_named {
            let name = self.name_global(descriptor.variable, &instance, "block");
            self.push(" ");
            self.push_name(name);
            self.dimensions(descriptor.ty);
        }
        self.push(";\n");
    }

    /// A block with no name is called by its place, since the stages of a program match their blocks by name.
    pub(in crate::text) fn block_name(&mut self, descriptor: &Descriptor) -> Name {
        let source_name = self.module.name(descriptor.element).unwrap_or_default();
        let name = match &*source_name {
            "" => self.names.global(&format!("Block_{}_{}", descriptor.set, descriptor.binding), ""),
            wanted => self.names.global(wanted, ""),
        };
        self.record_name(descriptor.element.value(), &source_name, name);
        name
    }

    fn glsl_members(&mut self, descriptor: &Descriptor, layouts: &[Member], is_named: bool) -> Root {
        let (members, mut taken) = (self.members_of(descriptor.element), Taken::default());
        let mut new_name = |printer: &mut Self, wanted: &str| {
            if is_named { printer.names.member(wanted, &mut taken) } else { printer.names.global(wanted, "member") }
        };
        let names: Vec<Name> = members.iter().map(|member| new_name(self, &member.name)).collect();
        for ((member, layout), &name) in members.iter().zip(layouts).zip(&names) {
            let offset = u64::from(member.offset.unwrap_or(0));
            let mut at = layout.gap_from.unwrap_or(offset).next_multiple_of(WORD);
            while at < offset {
                let padding = new_name(self, &format!("padding_{}_{}_{at}", descriptor.set, descriptor.binding));
                let registers = if at % REGISTER == 0 { (offset - at) / REGISTER } else { 0 };
                match registers {
                    0 => put!(self, "    uint {};\n", self.names.get(padding)),
                    _ => put!(self, "    uvec4 {}[{registers}];\n", self.names.get(padding)),
                }
                at += WORD.max(registers * REGISTER);
            }
            self.push(if layout.is_row_major { "    layout(row_major) " } else { "    " });
            self.declarator(member.ty, name);
            self.push(";\n");
        }
        self.record_member_names(descriptor.element, &members, &names);
        Root::Block(names.into())
    }
}
