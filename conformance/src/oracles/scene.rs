//! Everything that one program needs to draw, made from its reflections.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use std::error::Error;

use ash::{Device, vk};
use fastrand::Rng;
use shaderc_rs::reflect::{
    BaseType, Descriptor, DescriptorType, Dim, Image, LayoutBinding, PipelineLayout, Reflection, Type,
};

use super::made_up;
use super::resources::{Memory, TARGET_FORMAT};

pub type Made<T> = Result<T, Box<dyn Error>>;
type CleanUp = Box<dyn FnOnce(&Device)>;

pub const SIDE: u32 = 32;
pub const VERTICES: u32 = 48;
pub const PUSH_CONSTANT_WORDS: usize = 64;
/// Each attribute takes a `vec4` of each vertex.
pub const VERTEX_BYTES: u32 = ATTRIBUTES as u32 * ATTRIBUTE_BYTES;
const ATTRIBUTES: usize = 32;
const ATTRIBUTE_BYTES: u32 = 16;
const BUFFER_BYTES: u64 = 1 << 16;
const TEXTURE_SIDE: u32 = 4;
const CUBE_FACES: u32 = 6;
/// Of an array whose length is known only at run time.
const RUN_TIME_DESCRIPTORS: u64 = 8;

pub struct Scene<'a> {
    device: &'a Device,
    reflections: &'a [Reflection],
    /// Each destroys one object. They run last to first.
    clean_ups: Vec<CleanUp>,
    pub layout: vk::PipelineLayout,
    pub sets: Vec<vk::DescriptorSet>,
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
    pub vertices: Option<(vk::Buffer, Memory)>,
    pub images: Vec<vk::Image>,
    pub targets: Vec<(vk::ImageView, Memory)>,
    buffers: Vec<((u32, u32), Memory)>,
}

impl Drop for Scene<'_> {
    fn drop(&mut self) {
        self.clean_ups.drain(..).rev().for_each(|clean_up| clean_up(self.device));
    }
}

impl<'a> Scene<'a> {
    /// `reflections` are in the order in which the stages run.
    pub unsafe fn new(device: &'a Device, reflections: &'a [Reflection]) -> Made<Self> {
        let (clean_ups, layout, sets, attributes, vertices, images, targets, buffers) = Default::default();
        let mut scene =
            Scene { device, reflections, clean_ups, layout, sets, attributes, vertices, images, targets, buffers };
        let bindings = PipelineLayout::of(&reflections.iter().collect::<Vec<_>>()).bindings;
        let bindings: Vec<_> = bindings.into_iter().filter(|binding| binding.stages.vulkan_flags() != 0).collect();
        unsafe {
            scene.create_sets(&bindings)?;
            bindings.iter().try_for_each(|binding| scene.bind(binding))?;
            scene.vertices = Some(scene.buffer()?);
            scene.list_attributes()?;
            scene.create_targets()?;
        }
        Ok(scene)
    }

    pub fn later(&mut self, clean_up: impl FnOnce(&Device) + 'static) {
        self.clean_ups.push(Box::new(clean_up));
    }

    fn declarations(&self, place: (u32, u32)) -> impl Iterator<Item = (&'a Reflection, &'a Descriptor)> + use<'a> {
        let all = self.reflections.iter().flat_map(|module| module.descriptors.iter().map(move |it| (module, it)));
        all.filter(move |(_, it)| (it.set, it.binding) == place && !it.used_by.is_empty())
    }

    unsafe fn create_sets(&mut self, bindings: &[LayoutBinding]) -> Made<()> {
        let (device, stages) = (self.device, vk::ShaderStageFlags::ALL_GRAPHICS);
        let size = |it: &LayoutBinding| vk::DescriptorPoolSize { ty: descriptor_type(it), descriptor_count: count(it) };
        let mut layouts = Vec::new();
        unsafe {
            for set in 0..=bindings.last().map_or(0, |last| last.set) {
                let entry = |it: &LayoutBinding| {
                    let entry = vk::DescriptorSetLayoutBinding::default().binding(it.binding).stage_flags(stages);
                    entry.descriptor_type(descriptor_type(it)).descriptor_count(count(it))
                };
                let entries: Vec<_> = bindings.iter().filter(|it| it.set == set).map(entry).collect();
                let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
                let layout = device.create_descriptor_set_layout(&info, None)?;
                self.later(move |device| device.destroy_descriptor_set_layout(layout, None));
                layouts.push(layout);
            }
            let sizes: Vec<_> = bindings.iter().map(size).collect();
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None)?;
            self.later(move |device| device.destroy_descriptor_pool(pool, None));
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            self.sets = device.allocate_descriptor_sets(&info)?;
            let pushed = [vk::PushConstantRange::default().stage_flags(stages).size(PUSH_CONSTANT_WORDS as u32 * 4)];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(&pushed);
            let layout = device.create_pipeline_layout(&info, None)?;
            self.later(move |device| device.destroy_pipeline_layout(layout, None));
            self.layout = layout;
        }
        Ok(())
    }

    /// Every element of an array gets the same resource.
    unsafe fn bind(&mut self, binding: &LayoutBinding) -> Made<()> {
        use DescriptorType::{CombinedImageSampler, SampledImage, Sampler, StorageBuffer, UniformBuffer};
        let (place, count) = ((binding.set, binding.binding), count(binding) as usize);
        let write = vk::WriteDescriptorSet::default().dst_set(self.sets[binding.set as usize]);
        let write = write.dst_binding(binding.binding).descriptor_type(descriptor_type(binding));
        let image = self.declarations(place).find_map(|(_, it)| match it.ty.name {
            BaseType::Image(image) => Some(image),
            _ => None,
        });
        unsafe {
            match binding.descriptor_type {
                UniformBuffer | StorageBuffer => {
                    let (buffer, memory) = self.buffer()?;
                    self.buffers.push((place, memory));
                    let infos = vec![vk::DescriptorBufferInfo { buffer, offset: 0, range: BUFFER_BYTES }; count];
                    self.device.update_descriptor_sets(&[write.buffer_info(&infos)], &[]);
                }
                Sampler | SampledImage | CombinedImageSampler => {
                    let image_view = image.map(|image| self.texture(image)).transpose()?.unwrap_or_default();
                    let sampler = self.sampler(image)?;
                    let info = vk::DescriptorImageInfo { sampler, image_view, image_layout: vk::ImageLayout::GENERAL };
                    self.device.update_descriptor_sets(&[write.image_info(&vec![info; count])], &[]);
                }
                other => return Err(format!("a descriptor of the kind {other}").into()),
            }
        }
        Ok(())
    }

    unsafe fn memory(&mut self, bytes: u64) -> Made<Memory> {
        let memory = unsafe { Memory::new(self.device, bytes)? };
        let handle = memory.handle;
        self.later(move |device| unsafe { device.free_memory(handle, None) });
        Ok(memory)
    }

    unsafe fn buffer(&mut self) -> Made<(vk::Buffer, Memory)> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::VERTEX_BUFFER;
        unsafe {
            let info = vk::BufferCreateInfo::default().size(BUFFER_BYTES).usage(usage);
            let buffer = self.device.create_buffer(&info, None)?;
            let memory = self.memory(self.device.get_buffer_memory_requirements(buffer).size)?;
            self.later(move |device| device.destroy_buffer(buffer, None));
            self.device.bind_buffer_memory(buffer, memory.handle, 0)?;
            Ok((buffer, memory))
        }
    }

    unsafe fn image(
        &mut self,
        info: vk::ImageCreateInfo<'_>,
        view: vk::ImageViewType,
    ) -> Made<(vk::ImageView, Memory)> {
        let info = info.mip_levels(1).samples(vk::SampleCountFlags::TYPE_1).tiling(vk::ImageTiling::LINEAR);
        unsafe {
            let image = self.device.create_image(&info.initial_layout(vk::ImageLayout::PREINITIALIZED), None)?;
            let memory = self.memory(self.device.get_image_memory_requirements(image).size)?;
            self.later(move |device| device.destroy_image(image, None));
            self.device.bind_image_memory(image, memory.handle, 0)?;
            self.images.push(image);
            let view = vk::ImageViewCreateInfo::default().image(image).view_type(view).format(info.format);
            let view = self.device.create_image_view(&view.subresource_range(all_layers()), None)?;
            self.later(move |device| device.destroy_image_view(view, None));
            Ok((view, memory))
        }
    }

    unsafe fn texture(&mut self, image: Image) -> Made<vk::ImageView> {
        use vk::ImageViewType as View;
        let (image_type, view, depth, layers) = match (image.dim, image.arrayed) {
            _ if image.multisampled => return Err("a multisampled image".into()),
            (Dim::D2, false) => (vk::ImageType::TYPE_2D, View::TYPE_2D, 1, 1),
            (Dim::D2, true) => (vk::ImageType::TYPE_2D, View::TYPE_2D_ARRAY, 1, 2),
            (Dim::D3, _) => (vk::ImageType::TYPE_3D, View::TYPE_3D, TEXTURE_SIDE, 1),
            (Dim::Cube, false) => (vk::ImageType::TYPE_2D, View::CUBE, 1, CUBE_FACES),
            (Dim::Cube, true) => (vk::ImageType::TYPE_2D, View::CUBE_ARRAY, 1, CUBE_FACES),
            _ => return Err(format!("a {image}").into()),
        };
        let format = match (image.sampled.is_float(), image.sampled.is_signed()) {
            (true, _) => vk::Format::R8G8B8A8_UNORM,
            (false, true) => vk::Format::R8G8B8A8_SINT,
            (false, false) => vk::Format::R8G8B8A8_UINT,
        };
        let flags = if layers == CUBE_FACES { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() };
        let info =
            vk::ImageCreateInfo::default().flags(flags).image_type(image_type).format(format).array_layers(layers);
        let info = info.extent(vk::Extent3D { width: TEXTURE_SIDE, height: TEXTURE_SIDE, depth });
        let mut rng = Rng::with_seed(self.images.len() as u64);
        unsafe {
            let (view, memory) = self.image(info.usage(vk::ImageUsageFlags::SAMPLED), view)?;
            memory.with_words(self.device, |words| words.fill_with(|| rng.u32(..)))?;
            Ok(view)
        }
    }

    unsafe fn sampler(&mut self, image: Option<Image>) -> Made<vk::Sampler> {
        let is_float = image.is_none_or(|image| image.sampled.is_float());
        let filter = if is_float { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let info = vk::SamplerCreateInfo::default().min_filter(filter).mag_filter(filter);
        let info = info.compare_enable(image.is_some_and(|image| image.shadow)).compare_op(vk::CompareOp::LESS);
        let sampler = unsafe { self.device.create_sampler(&info, None)? };
        self.later(move |device| unsafe { device.destroy_sampler(sampler, None) });
        Ok(sampler)
    }

    fn list_attributes(&mut self) -> Made<()> {
        for input in &self.reflections[0].entry_points[0].inputs {
            let Some(first) = input.location else { continue };
            let shape = plain_shape(&input.ty)?;
            let format = match (shape.scalar.is_float(), shape.scalar.is_signed()) {
                (true, _) => vk::Format::R32G32B32A32_SFLOAT,
                (false, true) => vk::Format::R32G32B32A32_SINT,
                (false, false) => vk::Format::R32G32B32A32_UINT,
            };
            for location in first..first + shape.columns {
                let offset = location * ATTRIBUTE_BYTES;
                self.attributes.push(vk::VertexInputAttributeDescription { location, binding: 0, format, offset });
            }
        }
        Ok(())
    }

    unsafe fn create_targets(&mut self) -> Made<()> {
        let outputs = self.reflections.last().into_iter().flat_map(|last| &last.entry_points[0].outputs);
        let count = outputs.filter_map(|output| output.location).max().map_or(0, |last| last + 1);
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(TARGET_FORMAT);
        let info = info.extent(vk::Extent3D { width: SIDE, height: SIDE, depth: 1 }).array_layers(1);
        for _ in 0..count {
            let info = info.usage(vk::ImageUsageFlags::COLOR_ATTACHMENT);
            let target = unsafe { self.image(info, vk::ImageViewType::TYPE_2D)? };
            self.targets.push(target);
        }
        Ok(())
    }

    /// Fills the buffers, and returns the push constants.
    pub unsafe fn fill(&self, seed: u64) -> Made<[u32; PUSH_CONSTANT_WORDS]> {
        let rng = &mut Rng::with_seed(seed);
        for (place, memory) in &self.buffers {
            let fill = |words: &mut [u32]| {
                words.fill(0);
                self.declarations(*place).for_each(|(module, it)| made_up::fill_block(rng, module, &it.ty, words));
            };
            unsafe { memory.with_words(self.device, fill)? };
        }
        if let Some((_, memory)) = &self.vertices {
            unsafe { memory.with_words(self.device, |words| self.fill_vertices(rng, words))?? };
        }
        let mut pushed = [0; PUSH_CONSTANT_WORDS];
        for module in self.reflections {
            module.push_constants.iter().for_each(|it| made_up::fill_block(rng, module, &it.ty, &mut pushed));
        }
        Ok(pushed)
    }

    fn fill_vertices(&self, rng: &mut Rng, words: &mut [u32]) -> Made<()> {
        for vertex in bytemuck::cast_slice_mut::<_, [u32; 4]>(words).chunks_mut(ATTRIBUTES).take(VERTICES as usize) {
            for input in &self.reflections[0].entry_points[0].inputs {
                let Some(first) = input.location else { continue };
                let shape = plain_shape(&input.ty)?;
                for column in 0..shape.columns {
                    vertex[(first + column) as usize] =
                        [0, 1, 2, 3].map(|row| made_up::scalar(rng, shape, column, row));
                }
            }
        }
        Ok(())
    }
}

fn plain_shape(ty: &Type) -> Made<shaderc_rs::reflect::Numeric> {
    match ty.name {
        BaseType::Numeric(shape) if ty.array.is_empty() && shape.scalar.bits() == u32::BITS => Ok(shape),
        _ => Err(format!("an attribute of the type {}", ty.name).into()),
    }
}

fn descriptor_type(binding: &LayoutBinding) -> vk::DescriptorType {
    vk::DescriptorType::from_raw(binding.descriptor_type as i32)
}

/// A made-up integer may choose among textures, however few the shader declares.
fn count(binding: &LayoutBinding) -> u32 {
    let is_texture =
        matches!(binding.descriptor_type, DescriptorType::CombinedImageSampler | DescriptorType::SampledImage);
    let least = if is_texture { made_up::INTEGER_BOUND } else { 1 };
    least.max(binding.count.unwrap_or(RUN_TIME_DESCRIPTORS) as u32)
}

pub fn all_layers() -> vk::ImageSubresourceRange {
    let color = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    color.level_count(1).layer_count(vk::REMAINING_ARRAY_LAYERS)
}
