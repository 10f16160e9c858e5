//! Draws a ported [`Scene`] on lavapipe. Like an application, it knows the modules only by their reflection.
//!
//! What it makes lives as long as the process.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use std::collections::BTreeMap;

use ash::prelude::VkResult;
use ash::vk;
use shaderc_rs::reflect::{BaseType, DescriptorType, Reflection, Uniform};

use super::resources::{Image, create_buffer};
use super::{Lavapipe, pipeline};
use crate::scene::{self, BLOCK_WORDS, INSTANCES, SIDE, Scene, TEXTURE_SIZE};

const SETS: u32 = 4;
const BUFFER_WORDS: usize = 1024;
const VEC4_BYTES: u32 = 16;

enum Contents {
    Buffer(vk::DescriptorType, Vec<u32>),
    Texture { name: String, is_depth: bool },
}

impl Contents {
    fn descriptor_type(&self) -> vk::DescriptorType {
        match self {
            Contents::Buffer(ty, _) => *ty,
            Contents::Texture { .. } => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
        }
    }
}

/// What each set and binding gets.
fn contents(stages: &[(Vec<u32>, Reflection)]) -> BTreeMap<(u32, u32), Contents> {
    let mut all = BTreeMap::new();
    for (_, reflection) in stages {
        for (index, descriptor) in reflection.descriptors.iter().enumerate() {
            let block = descriptor.ty.structure.map(|it| &reflection.structs[it]);
            let entry = all.entry((descriptor.set, descriptor.binding)).or_insert_with(|| {
                match (block, descriptor.descriptor_type) {
                    (None, _) => Contents::Texture {
                        name: descriptor.name.clone(),
                        is_depth: descriptor.ty.name.to_string().ends_with("Shadow"),
                    },
                    (Some(block), DescriptorType::UniformBuffer) => {
                        Contents::Buffer(vk::DescriptorType::UNIFORM_BUFFER, block_words(&block.name))
                    }
                    (Some(block), _) => Contents::Buffer(vk::DescriptorType::STORAGE_BUFFER, block_words(&block.name)),
                }
            });
            let (Contents::Buffer(_, words), Some(block)) = (entry, block) else { continue };
            for uniform in reflection.uniforms.iter().filter(|it| it.descriptor == index) {
                write_uniform(words, uniform, reflection);
            }
            // The scenes use only Shadertoy's floats and vectors.
            for member in block.members.iter().filter(|it| block.name == "ShadertoyInputs" && it.ty.array.is_empty()) {
                let values = scene::values(&member.name, member.size.unwrap_or(0) as usize / 4);
                words[member.offset.unwrap_or(0) as usize / 4..][..values.len()]
                    .copy_from_slice(bytemuck::cast_slice(&values));
            }
        }
    }
    all
}

fn block_words(name: &str) -> Vec<u32> {
    let mut words = bytemuck::cast_slice(&scene::values(name, BLOCK_WORDS)).to_vec();
    words.resize(BUFFER_WORDS, 0);
    words
}

fn write_uniform(words: &mut [u32], uniform: &Uniform, reflection: &Reflection) {
    let BaseType::Numeric(shape) = uniform.ty.name else { return };
    let (length, stride) =
        uniform.ty.array.first().map_or((1, 0), |it| (it.length.value.unwrap_or(0) as u32, it.stride.unwrap_or(0)));
    let mut values = scene::values(&uniform.name, (length * shape.components()) as usize);
    if scene::is_left_alone(&uniform.name) {
        values = uniform.initial.iter().map(|text| text.parse().expect("a preset holds floats")).collect();
    }
    for (position, value) in (0u32..).zip(values) {
        let (element, column, row) =
            (position / shape.components(), position / shape.rows % shape.columns, position % shape.rows);
        let offset = uniform.offset as u32 + element * stride + column * uniform.matrix_stride.unwrap_or(0);
        let selected = || reflection.subroutines.iter().find(|it| it.name == scene::SUBROUTINES[element as usize]);
        words[(offset / 4 + row) as usize] = match uniform.name.as_str() {
            "selected" => selected().expect("the scene has this subroutine").index,
            _ if shape.scalar.is_float() => value.to_bits(),
            _ => scene::whole(value) as u32,
        };
    }
}

impl Lavapipe {
    /// The pixels, row by row from row 0. `stages` are the scene's, in its order.
    pub fn draw_ported(&mut self, scene: &Scene, stages: &[(Vec<u32>, Reflection)]) -> Vec<[f32; 4]> {
        unsafe { self.try_to_draw(scene, stages) }.unwrap_or_else(|error| panic!("lavapipe: {error}"))
    }

    unsafe fn try_to_draw(&self, scene: &Scene, stages: &[(Vec<u32>, Reflection)]) -> VkResult<Vec<[f32; 4]>> {
        let (device, commands) = (&self.device, self.commands);
        let (mut vertices, mut attributes) = (Vec::new(), Vec::new());
        for input in &stages[0].1.entry_points[0].inputs {
            let Some(location) = input.location else { continue };
            let format = vk::Format::R32G32B32A32_SFLOAT;
            attributes.push(vk::VertexInputAttributeDescription {
                location,
                binding: 0,
                format,
                offset: 4 * vertices.len() as u32,
            });
            vertices.extend(scene::values(&input.name, 12));
        }
        let bindings = [vk::VertexInputBindingDescription::default().stride(VEC4_BYTES)];
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let topology =
            if scene.draws_points { vk::PrimitiveTopology::POINT_LIST } else { vk::PrimitiveTopology::TRIANGLE_LIST };
        unsafe {
            let mut modules = Vec::new();
            for ((stage, _), (words, _)) in scene.stages.iter().zip(stages) {
                let stage = match stage.as_str() {
                    "vert" => vk::ShaderStageFlags::VERTEX,
                    "geom" => vk::ShaderStageFlags::GEOMETRY,
                    _ => vk::ShaderStageFlags::FRAGMENT,
                };
                modules.push(pipeline::stage(device, stage, words)?);
            }
            let (layout, sets) = self.bind(&contents(stages))?;
            let pipeline = pipeline::primitives(device, layout, &modules, &input, SIDE, 1, topology)?;
            let vertices = self.filled_buffer(bytemuck::cast_slice(&vertices))?;
            self.submit(|| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
                device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::GRAPHICS, layout, 0, &sets, &[]);
                device.cmd_bind_vertex_buffers(commands, 0, &[vertices], &[0]);
                self.record_draw(&[self.resources.target.view], SIDE, 3, INSTANCES);
            })?;
            self.resources.pixels(device, SIDE as usize)
        }
    }

    unsafe fn bind(
        &self,
        contents: &BTreeMap<(u32, u32), Contents>,
    ) -> VkResult<(vk::PipelineLayout, Vec<vk::DescriptorSet>)> {
        let device = &self.device;
        let binding =
            vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(vk::ShaderStageFlags::ALL);
        let sizes: Vec<_> = contents
            .values()
            .map(|it| vk::DescriptorPoolSize { ty: it.descriptor_type(), descriptor_count: 1 })
            .collect();
        let mut set_layouts = Vec::new();
        unsafe {
            for set in 0..SETS {
                let own = contents.range((set, 0)..(set + 1, 0));
                let own: Vec<_> =
                    own.map(|(at, it)| binding.binding(at.1).descriptor_type(it.descriptor_type())).collect();
                set_layouts.push(device.create_descriptor_set_layout(
                    &vk::DescriptorSetLayoutCreateInfo::default().bindings(&own),
                    None,
                )?);
            }
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(SETS).pool_sizes(&sizes),
                None,
            )?;
            let sets = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts),
            )?;
            for (&(set, binding), given) in contents {
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(sets[set as usize])
                    .dst_binding(binding)
                    .descriptor_type(given.descriptor_type());
                match given {
                    Contents::Buffer(_, words) => {
                        let whole = [vk::DescriptorBufferInfo {
                            buffer: self.filled_buffer(words)?,
                            offset: 0,
                            range: vk::WHOLE_SIZE,
                        }];
                        device.update_descriptor_sets(&[write.buffer_info(&whole)], &[]);
                    }
                    Contents::Texture { name, is_depth } => {
                        device.update_descriptor_sets(&[write.image_info(&[self.texture(name, *is_depth)?])], &[])
                    }
                }
            }
            Ok((
                device
                    .create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts), None)?,
                sets,
            ))
        }
    }

    unsafe fn filled_buffer(&self, words: &[u32]) -> VkResult<vk::Buffer> {
        unsafe {
            let (buffer, memory) = create_buffer(&self.device, 4 * BUFFER_WORDS as u64)?;
            memory.with_words(&self.device, |mapped| mapped[..words.len()].copy_from_slice(words))?;
            Ok(buffer)
        }
    }

    /// Lavapipe has no use for layouts, so the image keeps its first.
    unsafe fn texture(&self, name: &str, is_depth: bool) -> VkResult<vk::DescriptorImageInfo> {
        let (format, components) =
            if is_depth { (vk::Format::D32_SFLOAT, 1) } else { (vk::Format::R32G32B32A32_SFLOAT, 4) };
        let [width, height] = TEXTURE_SIZE.map(|it| it as usize);
        let texels = scene::values(name, components * width * height);
        let edge = vk::SamplerAddressMode::CLAMP_TO_EDGE;
        let sampler = vk::SamplerCreateInfo::default()
            .min_filter(vk::Filter::LINEAR)
            .mag_filter(vk::Filter::LINEAR)
            .address_mode_u(edge)
            .address_mode_v(edge)
            .compare_enable(is_depth)
            .compare_op(vk::CompareOp::LESS_OR_EQUAL);
        unsafe {
            let image = Image::new(&self.device, format, TEXTURE_SIZE, vk::ImageUsageFlags::SAMPLED)?;
            image.memory.with_words(&self.device, |words| {
                for (row, given) in words.chunks_mut(image.row_words).zip(texels.chunks(components * width)) {
                    row[..given.len()].copy_from_slice(bytemuck::cast_slice(given));
                }
            })?;
            let sampler = self.device.create_sampler(&sampler, None)?;
            Ok(vk::DescriptorImageInfo { sampler, image_view: image.view, image_layout: vk::ImageLayout::GENERAL })
        }
    }
}
