//! Makes a compute pipeline, or a graphics pipeline that covers the target with one triangle.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::resources::TARGET_FORMAT;
use crate::job::{Job, Launch};
use crate::shader::{Build, Shader, Target};

const COVER: &str = "#version 450
    layout(location = 0) out vec2 uv;
    void main() {
        uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
        gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    }";

pub unsafe fn stage(
    device: &Device,
    stage: vk::ShaderStageFlags,
    words: &[u32],
) -> VkResult<vk::PipelineShaderStageCreateInfo<'static>> {
    let module = unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
}

pub unsafe fn create(device: &Device, layout: vk::PipelineLayout, module: &[u32], job: &Job) -> VkResult<vk::Pipeline> {
    let entry =
        |(index, &(constant_id, _)): (u32, _)| vk::SpecializationMapEntry { constant_id, offset: index * 4, size: 4 };
    let entries: Vec<_> = (0..).zip(&job.specializations).map(entry).collect();
    let values: Vec<u32> = job.specializations.iter().map(|&(_, value)| value).collect();
    let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(bytemuck::cast_slice(&values));
    unsafe {
        let main = stage(device, vk::ShaderStageFlags::COMPUTE, module)?.specialization_info(&specialization);
        let pipeline = match job.launch {
            Launch::Workgroups(_) => {
                let info = vk::ComputePipelineCreateInfo::default().stage(main).layout(layout);
                first(device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None))
            }
            Launch::Pixels(side) => graphics(device, layout, main.stage(vk::ShaderStageFlags::FRAGMENT), side),
        };
        device.destroy_shader_module(main.module, None);
        pipeline
    }
}

fn first(pipelines: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>) -> VkResult<vk::Pipeline> {
    pipelines.map(|pipelines| pipelines[0]).map_err(|(_, error)| error)
}

unsafe fn graphics(
    device: &Device,
    layout: vk::PipelineLayout,
    fragment: vk::PipelineShaderStageCreateInfo<'_>,
    side: u32,
) -> VkResult<vk::Pipeline> {
    let cover = Shader { name: "cover.vert".into(), text: COVER.into(), target: Target::ALL[0] };
    let cover = cover.build(Build::Plain).expect("the vertex shader compiles");
    let stages = [unsafe { stage(device, vk::ShaderStageFlags::VERTEX, &cover)? }, fragment];
    unsafe {
        let pipeline = triangles(device, layout, &stages, &Default::default(), side, 1);
        device.destroy_shader_module(stages[0].module, None);
        pipeline
    }
}

/// Draws a list of triangles into `targets` square images.
pub unsafe fn triangles(
    device: &Device,
    layout: vk::PipelineLayout,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
    input: &vk::PipelineVertexInputStateCreateInfo<'_>,
    side: u32,
    targets: usize,
) -> VkResult<vk::Pipeline> {
    unsafe { primitives(device, layout, stages, input, side, targets, vk::PrimitiveTopology::TRIANGLE_LIST) }
}

pub unsafe fn primitives(
    device: &Device,
    layout: vk::PipelineLayout,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
    input: &vk::PipelineVertexInputStateCreateInfo<'_>,
    side: u32,
    targets: usize,
    topology: vk::PrimitiveTopology,
) -> VkResult<vk::Pipeline> {
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
    let viewports = [vk::Viewport::default().width(side as f32).height(side as f32).max_depth(1.0)];
    let scissors = [vk::Extent2D { width: side, height: side }.into()];
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0).depth_clamp_enable(true);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let attachments =
        vec![vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA); targets];
    let formats = vec![TARGET_FORMAT; targets];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
    let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .layout(layout)
        .push_next(&mut rendering);
    first(unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) })
}
