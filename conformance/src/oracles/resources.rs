//! The buffers and images that [`crate::job`] describes. Lavapipe has one kind of memory, which the host can map.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use ash::prelude::VkResult;
use ash::{Device, vk};

use crate::job::{Buffers, Job, Launch, Outcome};

pub const PUSH_CONSTANT_WORDS: usize = 32;
pub const TARGET_FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const TARGET_SIDE: u32 = 1024;
const TEXTURE_SIDE: u32 = 64;
const BUFFER_BYTES: u64 = 1 << 24;

const BINDINGS: [vk::DescriptorType; 5] = [
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
];

pub struct Resources {
    pub layout: vk::PipelineLayout,
    pub set: vk::DescriptorSet,
    pub target: Image,
    texture: Image,
    buffers: Vec<(vk::Buffer, Memory)>,
}

pub struct Image {
    pub view: vk::ImageView,
    image: vk::Image,
    pub memory: Memory,
    pub row_words: usize,
}

pub struct Memory {
    pub handle: vk::DeviceMemory,
    bytes: u64,
}

impl Memory {
    pub unsafe fn new(device: &Device, bytes: u64) -> VkResult<Memory> {
        let info = vk::MemoryAllocateInfo::default().allocation_size(bytes);
        Ok(Memory { handle: unsafe { device.allocate_memory(&info, None)? }, bytes })
    }

    pub unsafe fn with_words<T>(&self, device: &Device, access: impl FnOnce(&mut [u32]) -> T) -> VkResult<T> {
        unsafe {
            let start = device.map_memory(self.handle, 0, self.bytes, vk::MemoryMapFlags::empty())?;
            let result = access(std::slice::from_raw_parts_mut(start.cast(), self.bytes as usize / 4));
            device.unmap_memory(self.handle);
            Ok(result)
        }
    }
}

fn whole_image() -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR).level_count(1).layer_count(1)
}

impl Image {
    pub unsafe fn new(
        device: &Device,
        format: vk::Format,
        [width, height]: [u32; 2],
        usage: vk::ImageUsageFlags,
    ) -> VkResult<Image> {
        let aspect =
            if format == vk::Format::D32_SFLOAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .tiling(vk::ImageTiling::LINEAR)
            .initial_layout(vk::ImageLayout::PREINITIALIZED)
            .usage(usage);
        unsafe {
            let image = device.create_image(&info, None)?;
            let memory = Memory::new(device, device.get_image_memory_requirements(image).size)?;
            device.bind_image_memory(image, memory.handle, 0)?;
            let view = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
            let view = device
                .create_image_view(&view.format(format).subresource_range(whole_image().aspect_mask(aspect)), None)?;
            let part = vk::ImageSubresource::default().aspect_mask(aspect);
            let row_words = device.get_image_subresource_layout(image, part).row_pitch as usize / 4;
            Ok(Image { view, image, memory, row_words })
        }
    }
}

pub unsafe fn create_buffer(device: &Device, bytes: u64) -> VkResult<(vk::Buffer, Memory)> {
    let usage = vk::BufferUsageFlags::STORAGE_BUFFER
        | vk::BufferUsageFlags::UNIFORM_BUFFER
        | vk::BufferUsageFlags::VERTEX_BUFFER;
    unsafe {
        let buffer = device.create_buffer(&vk::BufferCreateInfo::default().size(bytes).usage(usage), None)?;
        let memory = Memory::new(device, device.get_buffer_memory_requirements(buffer).size)?;
        device.bind_buffer_memory(buffer, memory.handle, 0)?;
        Ok((buffer, memory))
    }
}

unsafe fn create_layout_and_set(device: &Device) -> VkResult<(vk::PipelineLayout, vk::DescriptorSet)> {
    let stages = vk::ShaderStageFlags::ALL;
    let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(stages);
    let bindings: Vec<_> = (0..).zip(BINDINGS).map(|(index, ty)| binding.binding(index).descriptor_type(ty)).collect();
    let sizes = BINDINGS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
    let pushed = [vk::PushConstantRange::default().stage_flags(stages).size(PUSH_CONSTANT_WORDS as u32 * 4)];
    unsafe {
        let set_info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let set_layouts = [device.create_descriptor_set_layout(&set_info, None)?];
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&pushed);
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&pool, None)?;
        let sets = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
        Ok((device.create_pipeline_layout(&layout, None)?, device.allocate_descriptor_sets(&sets)?[0]))
    }
}

impl Resources {
    pub unsafe fn new(device: &Device) -> VkResult<Resources> {
        unsafe {
            let (layout, set) = create_layout_and_set(device)?;
            let resources = Resources {
                layout,
                set,
                target: Image::new(device, TARGET_FORMAT, [TARGET_SIDE; 2], vk::ImageUsageFlags::COLOR_ATTACHMENT)?,
                texture: Image::new(
                    device,
                    vk::Format::R8G8B8A8_UNORM,
                    [TEXTURE_SIDE; 2],
                    vk::ImageUsageFlags::SAMPLED,
                )?,
                buffers: (0..4).map(|_| create_buffer(device, BUFFER_BYTES)).collect::<VkResult<_>>()?,
            };
            resources.bind_texture(device)?;
            Ok(resources)
        }
    }

    fn descriptor(&self, binding: usize) -> vk::WriteDescriptorSet<'static> {
        vk::WriteDescriptorSet::default()
            .dst_set(self.set)
            .dst_binding(binding as u32)
            .descriptor_type(BINDINGS[binding])
    }

    unsafe fn bind_texture(&self, device: &Device) -> VkResult<()> {
        let paint = |words: &mut [u32]| {
            for (y, row) in (0..TEXTURE_SIDE as u8).zip(words.chunks_mut(self.texture.row_words)) {
                (0..TEXTURE_SIDE as u8).zip(row).for_each(|(x, texel)| *texel = u32::from_ne_bytes([x, y, x ^ y, 255]));
            }
        };
        let sampler = vk::SamplerCreateInfo::default().min_filter(vk::Filter::LINEAR).mag_filter(vk::Filter::LINEAR);
        unsafe {
            self.texture.memory.with_words(device, paint)?;
            let sampler = device.create_sampler(&sampler, None)?;
            let (image_view, image_layout) = (self.texture.view, vk::ImageLayout::GENERAL);
            let images = [vk::DescriptorImageInfo { sampler, image_view, image_layout }];
            device.update_descriptor_sets(&[self.descriptor(4).image_info(&images)], &[]);
        }
        Ok(())
    }

    /// Records the change of both images to the general layout.
    pub unsafe fn prepare_images(&self, device: &Device, commands: vk::CommandBuffer) {
        let barrier = vk::ImageMemoryBarrier2::default()
            .old_layout(vk::ImageLayout::PREINITIALIZED)
            .new_layout(vk::ImageLayout::GENERAL)
            .subresource_range(whole_image());
        let barriers = [barrier.image(self.target.image), barrier.image(self.texture.image)];
        unsafe {
            device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barriers))
        }
    }

    pub unsafe fn fill(&self, device: &Device, contents: &Buffers) -> VkResult<()> {
        for (binding, (words, &(buffer, ref memory))) in contents.iter().zip(&self.buffers).enumerate() {
            let ranges = [vk::DescriptorBufferInfo { buffer, offset: 0, range: words.len() as u64 * 4 }];
            unsafe {
                memory.with_words(device, |mapped| mapped[..words.len()].copy_from_slice(words))?;
                device.update_descriptor_sets(&[self.descriptor(binding).buffer_info(&ranges)], &[]);
            }
        }
        Ok(())
    }

    pub unsafe fn outcome(&self, device: &Device, job: &Job) -> VkResult<Outcome> {
        let mut buffers = job.buffers.clone();
        for (words, (_, memory)) in buffers.iter_mut().zip(&self.buffers) {
            *words = unsafe { memory.with_words(device, |mapped| mapped[..words.len()].to_vec())? };
        }
        let side = if let Launch::Pixels(side) = job.launch { side as usize } else { 0 };
        Ok(Outcome { buffers, pixels: unsafe { self.pixels(device, side)? } })
    }

    /// The corner of the target, row by row.
    pub unsafe fn pixels(&self, device: &Device, side: usize) -> VkResult<Vec<[f32; 4]>> {
        let read = |words: &mut [u32]| {
            let rows = words.chunks(self.target.row_words).take(side);
            rows.flat_map(|row| bytemuck::cast_slice(&row[..side * 4])).copied().collect()
        };
        unsafe { self.target.memory.with_words(device, read) }
    }
}
