//! The least Vulkan 1.3 that draws once into memory. Nothing here is special to shaderc-rs.
//!
//! The process ends after the one draw, so nothing is destroyed.

use ash::{Device, vk};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
const PIXEL_BYTES: usize = 4;
const BACKGROUND: [f32; 4] = [0.01, 0.01, 0.02, 1.0];

pub struct Draw<'a> {
    pub vertex_shader: &'a [u32],
    pub fragment_shader: &'a [u32],
    /// In set 0.
    pub uniform_binding: u32,
    pub uniforms: &'a [u8],
    pub vertices: u32,
    /// Of the square picture, in pixels.
    pub side: u32,
}

struct Gpu {
    device: Device,
    family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
}

/// The picture's rows from the top, as RGBA bytes. `VULKAN_LOADER` may name the loader's library.
pub fn draw(draw: &Draw<'_>) -> Result<Vec<u8>> {
    unsafe {
        let entry = match std::env::var_os("VULKAN_LOADER") {
            Some(path) => ash::Entry::load_from(path)?,
            None => ash::Entry::load()?,
        };
        let gpu = Gpu::open(&entry)?;
        let (uniforms, mapped) = gpu.buffer(draw.uniforms.len(), vk::BufferUsageFlags::UNIFORM_BUFFER)?;
        mapped.copy_from(draw.uniforms.as_ptr(), draw.uniforms.len());
        let (layout, set) = gpu.bind(draw.uniform_binding, uniforms)?;
        let pipeline = gpu.pipeline(draw, layout)?;
        let bytes = (draw.side * draw.side) as usize * PIXEL_BYTES;
        let (picture, mapped) = gpu.buffer(bytes, vk::BufferUsageFlags::TRANSFER_DST)?;
        gpu.render(draw.side, picture, |commands| {
            let point = vk::PipelineBindPoint::GRAPHICS;
            gpu.device.cmd_bind_pipeline(commands, point, pipeline);
            gpu.device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[set], &[]);
            gpu.device.cmd_draw(commands, draw.vertices, 1, 0, 0);
        })?;
        let pixels = std::slice::from_raw_parts(mapped, bytes).to_vec();
        // The driver's threads may outlive this call, so its library stays loaded.
        std::mem::forget(entry);
        Ok(pixels)
    }
}

impl Gpu {
    unsafe fn open(entry: &ash::Entry) -> Result<Gpu> {
        unsafe {
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let mut devices = instance.enumerate_physical_devices()?.into_iter();
            let physical =
                devices.find(|&it| instance.get_physical_device_properties(it).api_version >= vk::API_VERSION_1_3);
            let physical = physical.ok_or("no device has Vulkan 1.3")?;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let family = families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS));
            let family = family.ok_or("the device cannot draw")? as u32;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let mut features =
                vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true).synchronization2(true);
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
            let device = instance.create_device(physical, &info, None)?;
            Ok(Gpu { device, family, memory: instance.get_physical_device_memory_properties(physical) })
        }
    }

    unsafe fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let fits = |&index: &u32| {
            needs.memory_type_bits & (1 << index) != 0
                && self.memory.memory_types[index as usize].property_flags.contains(flags)
        };
        let index = (0..self.memory.memory_type_count).find(fits).ok_or("no memory fits")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        Ok(unsafe { self.device.allocate_memory(&info, None)? })
    }

    /// A buffer, and where it is mapped.
    unsafe fn buffer(&self, bytes: usize, usage: vk::BufferUsageFlags) -> Result<(vk::Buffer, *mut u8)> {
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let buffer =
                self.device.create_buffer(&vk::BufferCreateInfo::default().size(bytes as u64).usage(usage), None)?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(buffer), visible)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            Ok((buffer, self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast()))
        }
    }

    unsafe fn bind(&self, binding: u32, buffer: vk::Buffer) -> Result<(vk::PipelineLayout, vk::DescriptorSet)> {
        let (device, ty) = (&self.device, vk::DescriptorType::UNIFORM_BUFFER);
        let entry = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(ty).descriptor_count(1);
        let entries = [entry.stage_flags(vk::ShaderStageFlags::ALL_GRAPHICS)];
        let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: 1 }];
        let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
            let layouts = [device.create_descriptor_set_layout(&info, None)?];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];
            let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding).descriptor_type(ty);
            device.update_descriptor_sets(&[write.buffer_info(&buffers)], &[]);
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
            Ok((device.create_pipeline_layout(&info, None)?, set))
        }
    }

    unsafe fn pipeline(&self, draw: &Draw<'_>, layout: vk::PipelineLayout) -> Result<vk::Pipeline> {
        let stage = |stage, words| {
            let module =
                unsafe { self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None) };
            module.map(|module| vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
        };
        let stages = [
            stage(vk::ShaderStageFlags::VERTEX, draw.vertex_shader)?,
            stage(vk::ShaderStageFlags::FRAGMENT, draw.fragment_shader)?,
        ];
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewports = [vk::Viewport::default().width(draw.side as f32).height(draw.side as f32).max_depth(1.0)];
        let scissors = [vk::Extent2D { width: draw.side, height: draw.side }.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let rasterization =
            vk::PipelineRasterizationStateCreateInfo::default().cull_mode(vk::CullModeFlags::BACK).line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let attachments =
            [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .layout(layout)
            .push_next(&mut rendering);
        let pipelines = unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(pipelines.map_err(|(_, error)| error)?[0])
    }

    unsafe fn target(&self, extent: vk::Extent2D) -> Result<(vk::Image, vk::ImageView)> {
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(FORMAT).usage(usage);
        let info = info.extent(extent.into()).mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1);
        unsafe {
            let image = self.device.create_image(&info, None)?;
            let memory = self.allocate(self.device.get_image_memory_requirements(image), Default::default())?;
            self.device.bind_image_memory(image, memory, 0)?;
            let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
            Ok((image, self.device.create_image_view(&info.format(FORMAT).subresource_range(whole_image()), None)?))
        }
    }

    /// Waits for all earlier work, and leaves `image` in the general layout.
    unsafe fn barrier(&self, commands: vk::CommandBuffer, image: vk::Image, from: vk::ImageLayout) {
        let (stages, access) = (vk::PipelineStageFlags2::ALL_COMMANDS, vk::AccessFlags2::MEMORY_WRITE);
        let all = vk::MemoryBarrier2::default().src_stage_mask(stages).src_access_mask(access);
        let to_host = [all.dst_stage_mask(vk::PipelineStageFlags2::HOST).dst_access_mask(vk::AccessFlags2::HOST_READ)];
        let barrier = vk::ImageMemoryBarrier2::default().image(image).subresource_range(whole_image());
        let barrier = barrier.src_stage_mask(stages).src_access_mask(access).old_layout(from);
        let barrier = barrier.dst_stage_mask(stages).dst_access_mask(access | vk::AccessFlags2::MEMORY_READ);
        let barriers = [barrier.new_layout(vk::ImageLayout::GENERAL)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&to_host).image_memory_barriers(&barriers);
        unsafe { self.device.cmd_pipeline_barrier2(commands, &dependency) }
    }

    /// Runs what `record` draws, and copies the result to `picture`.
    unsafe fn render(&self, side: u32, picture: vk::Buffer, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let (device, general) = (&self.device, vk::ImageLayout::GENERAL);
        let extent = vk::Extent2D { width: side, height: side };
        let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        let region = vk::BufferImageCopy::default().image_subresource(layer).image_extent(extent.into());
        unsafe {
            let (image, view) = self.target(extent)?;
            let attachments = [vk::RenderingAttachmentInfo::default()
                .image_view(view)
                .image_layout(general)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(vk::ClearValue { color: vk::ClearColorValue { float32: BACKGROUND } })];
            let rendering = vk::RenderingInfo::default().render_area(extent.into()).layer_count(1);
            let pool = device
                .create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(self.family), None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?[0];

            device.begin_command_buffer(commands, &Default::default())?;
            self.barrier(commands, image, vk::ImageLayout::UNDEFINED);
            device.cmd_begin_rendering(commands, &rendering.color_attachments(&attachments));
            record(commands);
            device.cmd_end_rendering(commands);
            self.barrier(commands, image, general);
            device.cmd_copy_image_to_buffer(commands, image, general, picture, &[region]);
            self.barrier(commands, image, general);
            device.end_command_buffer(commands)?;

            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}

fn whole_image() -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR).level_count(1).layer_count(1)
}
