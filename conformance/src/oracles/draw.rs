//! Draws with any graphics program, over made-up vertices and resources.

#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use ash::vk;
use shaderc_rs::reflect::Reflection;
use shaderc_rs::reflect::spirv::ExecutionModel;

use super::scene::{Made, SIDE, Scene, VERTEX_BYTES, VERTICES, all_layers};
use super::{Lavapipe, pipeline};
use crate::job::CLEAR_COLOR;

/// What the specialization constant with the id 0 is set to, if it is a float.
const SPECIALIZED: f32 = 0.75;

impl Lavapipe {
    /// For each version of a program, the values of all its targets after a draw with each seed. `reflections` describe
    /// a vertex shader, perhaps a geometry shader, and a fragment shader.
    pub fn draw<const N: usize>(
        &mut self,
        reflections: &[Reflection],
        versions: [&Vec<Vec<u32>>; N],
        seeds: u64,
    ) -> Result<[Vec<f32>; N], String> {
        let mut pictures = [const { Vec::new() }; N];
        let mut attempt = || unsafe {
            let mut scene = Scene::new(&self.device, reflections)?;
            self.submit(|| self.make_general(&scene.images))?;
            for (modules, picture) in versions.iter().zip(&mut pictures) {
                let pipeline = self.pipeline(&mut scene, reflections, modules)?;
                for seed in 0..seeds {
                    let pushed = scene.fill(seed)?;
                    self.submit(|| self.record_scene(&scene, pipeline, &pushed))?;
                    for (_, memory) in &scene.targets {
                        let values = (SIDE * SIDE) as usize * CLEAR_COLOR.len();
                        memory.with_words(&self.device, |it| {
                            picture.extend(bytemuck::cast_slice::<_, f32>(&it[..values]))
                        })?;
                    }
                }
            }
            Made::Ok(())
        };
        attempt().map_err(|error| error.to_string())?;
        Ok(pictures)
    }

    unsafe fn make_general(&self, images: &[vk::Image]) {
        let barrier = vk::ImageMemoryBarrier2::default().subresource_range(all_layers());
        let barrier = barrier.old_layout(vk::ImageLayout::PREINITIALIZED).new_layout(vk::ImageLayout::GENERAL);
        let barriers: Vec<_> = images.iter().map(|&image| barrier.image(image)).collect();
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        unsafe { self.device.cmd_pipeline_barrier2(self.commands, &dependency) }
    }

    unsafe fn pipeline(
        &self,
        scene: &mut Scene<'_>,
        reflections: &[Reflection],
        modules: &[Vec<u32>],
    ) -> Made<vk::Pipeline> {
        let entry = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: size_of::<f32>() }];
        let value = SPECIALIZED.to_ne_bytes();
        let specialization = vk::SpecializationInfo::default().map_entries(&entry).data(&value);
        let mut stages = Vec::new();
        for (reflection, words) in reflections.iter().zip(modules) {
            let flag = match reflection.entry_points[0].stage {
                ExecutionModel::Vertex => vk::ShaderStageFlags::VERTEX,
                ExecutionModel::Geometry => vk::ShaderStageFlags::GEOMETRY,
                ExecutionModel::Fragment => vk::ShaderStageFlags::FRAGMENT,
                other => return Err(format!("the stage {other:?}").into()),
            };
            let stage = unsafe { pipeline::stage(&self.device, flag, words)? };
            let module = stage.module;
            scene.later(move |device| unsafe { device.destroy_shader_module(module, None) });
            let has_float = reflection.specialization_constants.iter().any(|it| it.id == 0 && it.ty.is_float());
            stages.push(if has_float { stage.specialization_info(&specialization) } else { stage });
        }
        let binding = [vk::VertexInputBindingDescription::default().stride(VERTEX_BYTES)];
        let input = vk::PipelineVertexInputStateCreateInfo::default().vertex_binding_descriptions(&binding);
        let input = input.vertex_attribute_descriptions(&scene.attributes);
        let pipeline =
            unsafe { pipeline::triangles(&self.device, scene.layout, &stages, &input, SIDE, scene.targets.len())? };
        scene.later(move |device| unsafe { device.destroy_pipeline(pipeline, None) });
        Ok(pipeline)
    }

    unsafe fn record_scene(&self, scene: &Scene<'_>, pipeline: vk::Pipeline, pushed: &[u32]) {
        let (device, commands, point) = (&self.device, self.commands, vk::PipelineBindPoint::GRAPHICS);
        let views: Vec<_> = scene.targets.iter().map(|&(view, _)| view).collect();
        let stages = vk::ShaderStageFlags::ALL_GRAPHICS;
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_descriptor_sets(commands, point, scene.layout, 0, &scene.sets, &[]);
            device.cmd_push_constants(commands, scene.layout, stages, 0, bytemuck::cast_slice(pushed));
            if let Some((buffer, _)) = scene.vertices {
                device.cmd_bind_vertex_buffers(commands, 0, &[buffer], &[0]);
            }
            self.record_draw(&views, SIDE, VERTICES, 0..1);
        }
    }
}
