//! Runs modules on lavapipe, Mesa's software Vulkan driver.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ash::prelude::VkResult;
use ash::vk;

use super::pipeline;
use super::resources::{PUSH_CONSTANT_WORDS, Resources};
use crate::job::{CLEAR_COLOR, Job, Launch, Outcome};

/// The device, with all that jobs share. It lives as long as the process.
pub struct Lavapipe {
    /// Keeps the loader loaded.
    _entry: ash::Entry,
    pub(super) device: ash::Device,
    queue: vk::Queue,
    pub(super) commands: vk::CommandBuffer,
    pub(super) resources: Resources,
}

impl Lavapipe {
    /// The process's one device. `VULKAN_LOADER` may name the loader's library.
    pub fn lock() -> MutexGuard<'static, Lavapipe> {
        static DEVICE: LazyLock<Mutex<Lavapipe>> = LazyLock::new(|| {
            let opened = unsafe { Lavapipe::open() };
            Mutex::new(opened.unwrap_or_else(|error| panic!("cannot open lavapipe: {error}; use `conformance/run`")))
        });
        DEVICE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    unsafe fn open() -> Result<Lavapipe, Box<dyn std::error::Error>> {
        unsafe {
            let entry = match std::env::var_os("VULKAN_LOADER") {
                Some(path) => ash::Entry::load_from(path)?,
                None => ash::Entry::load()?,
            };
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance_info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = entry.create_instance(&instance_info, None)?;
            let is_software = |&physical: &vk::PhysicalDevice| {
                instance.get_physical_device_properties(physical).device_type == vk::PhysicalDeviceType::CPU
            };
            let physical = instance.enumerate_physical_devices()?.into_iter().find(is_software).ok_or("no driver")?;
            let device = create_device(&instance, physical)?;

            let resettable = vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER;
            let pool = device.create_command_pool(&vk::CommandPoolCreateInfo::default().flags(resettable), None)?;
            let one_buffer = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&one_buffer)?[0];
            let (queue, resources) = (device.get_device_queue(0, 0), Resources::new(&device)?);
            let lavapipe = Lavapipe { _entry: entry, device, queue, commands, resources };
            lavapipe.submit(|| lavapipe.resources.prepare_images(&lavapipe.device, commands))?;
            Ok(lavapipe)
        }
    }

    /// Runs a valid module once.
    pub fn run(&mut self, module: &[u32], job: &Job) -> Result<Outcome, String> {
        self.time(module, job, 0).map(|(outcome, _)| outcome)
    }

    /// Runs a valid module once and then `repeats` times more, and gives the least processor time of those too.
    pub fn time(&mut self, module: &[u32], job: &Job, repeats: u32) -> Result<(Outcome, Duration), String> {
        let attempt = || unsafe {
            let pipeline = pipeline::create(&self.device, self.resources.layout, module, job)?;
            let mut shortest = Duration::MAX;
            for _ in 0..=repeats {
                self.resources.fill(&self.device, &job.buffers)?;
                let start = processor_time();
                self.submit(|| self.record(pipeline, job))?;
                shortest = shortest.min(processor_time() - start);
            }
            self.device.destroy_pipeline(pipeline, None);
            VkResult::Ok((self.resources.outcome(&self.device, job)?, shortest))
        };
        attempt().map_err(|error| format!("lavapipe: {error}"))
    }

    pub(super) unsafe fn submit(&self, record: impl FnOnce()) -> VkResult<()> {
        unsafe {
            self.device.begin_command_buffer(self.commands, &vk::CommandBufferBeginInfo::default())?;
            record();
            self.device.end_command_buffer(self.commands)?;
            let submission = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&self.commands));
            self.device.queue_submit(self.queue, &[submission], vk::Fence::null())?;
            self.device.queue_wait_idle(self.queue)
        }
    }

    unsafe fn record(&self, pipeline: vk::Pipeline, job: &Job) {
        let Lavapipe { device, commands, resources, .. } = self;
        let point = match job.launch {
            Launch::Workgroups(_) => vk::PipelineBindPoint::COMPUTE,
            Launch::Pixels(_) => vk::PipelineBindPoint::GRAPHICS,
        };
        let pushed = &job.buffers[3][..job.buffers[3].len().min(PUSH_CONSTANT_WORDS)];
        let stages = vk::ShaderStageFlags::ALL;
        unsafe {
            device.cmd_bind_pipeline(*commands, point, pipeline);
            device.cmd_bind_descriptor_sets(*commands, point, resources.layout, 0, &[resources.set], &[]);
            device.cmd_push_constants(*commands, resources.layout, stages, 0, bytemuck::cast_slice(pushed));
            match job.launch {
                Launch::Workgroups(count) => device.cmd_dispatch(*commands, count, 1, 1),
                Launch::Pixels(side) => self.record_draw(&[resources.target.view], side, 3, 0..1),
            }
        }
    }

    pub(super) unsafe fn record_draw(
        &self,
        targets: &[vk::ImageView],
        side: u32,
        vertices: u32,
        instances: std::ops::Range<u32>,
    ) {
        let attachment = vk::RenderingAttachmentInfo::default()
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .clear_value(vk::ClearValue { color: vk::ClearColorValue { float32: CLEAR_COLOR } });
        let attachments: Vec<_> = targets.iter().map(|&target| attachment.image_view(target)).collect();
        let area = vk::Extent2D { width: side, height: side }.into();
        let rendering = vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(&attachments);
        unsafe {
            self.device.cmd_begin_rendering(self.commands, &rendering);
            self.device.cmd_draw(self.commands, vertices, instances.len() as u32, 0, instances.start);
            self.device.cmd_end_rendering(self.commands);
        }
    }
}

/// A device with every core feature that the driver has.
unsafe fn create_device(instance: &ash::Instance, physical: vk::PhysicalDevice) -> VkResult<ash::Device> {
    let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut features =
        vk::PhysicalDeviceFeatures2::default().push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    unsafe {
        instance.get_physical_device_features2(physical, &mut features);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
        instance.create_device(physical, &info, None)
    }
}

/// What all threads of this process have used. Unlike the time of day, it leaves out what else the machine runs.
fn processor_time() -> Duration {
    unsafe extern "C" {
        safe fn clock() -> std::ffi::c_long;
    }
    // POSIX fixes `CLOCKS_PER_SEC` at a million.
    Duration::from_micros(clock() as u64)
}
