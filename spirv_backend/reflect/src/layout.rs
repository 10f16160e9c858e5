//! The one pipeline layout that serves all the stages of a program.

use std::collections::BTreeMap;

use spirv::ExecutionModel;

use crate::{DescriptorType, Reflection};

/// What `vkCreatePipelineLayout` needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PipelineLayout {
    /// By set and binding, each once.
    pub bindings: Vec<LayoutBinding>,
    /// By offset. A stage is in one at most.
    pub push_constant_ranges: Vec<PushConstantRange>,
}

/// A `VkDescriptorSetLayoutBinding`, with its set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LayoutBinding {
    /// As the first stage that uses it calls it.
    pub name: String,
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// Its `VkDescriptorType`.
    pub descriptor_type: DescriptorType,
    /// The number of descriptors, or `None` if a stage leaves that to run time.
    pub count: Option<u64>,
    /// Those that use it. There may be none.
    pub stages: Stages,
}

/// A `VkPushConstantRange`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PushConstantRange {
    /// In bytes.
    pub offset: u64,
    /// In bytes.
    pub size: u64,
    /// Those that use it.
    pub stages: Stages,
}

/// A set of stages. It serialises as a list of their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stages(Vec<ExecutionModel>);

/// Each stage with its `VkShaderStageFlagBits`.
const STAGE_FLAGS: [(ExecutionModel, u32); 16] = [
    (ExecutionModel::Vertex, 0x1),
    (ExecutionModel::TessellationControl, 0x2),
    (ExecutionModel::TessellationEvaluation, 0x4),
    (ExecutionModel::Geometry, 0x8),
    (ExecutionModel::Fragment, 0x10),
    (ExecutionModel::GLCompute, 0x20),
    (ExecutionModel::TaskNV, 0x40),
    (ExecutionModel::TaskEXT, 0x40),
    (ExecutionModel::MeshNV, 0x80),
    (ExecutionModel::MeshEXT, 0x80),
    (ExecutionModel::RayGenerationKHR, 0x100),
    (ExecutionModel::AnyHitKHR, 0x200),
    (ExecutionModel::ClosestHitKHR, 0x400),
    (ExecutionModel::MissKHR, 0x800),
    (ExecutionModel::IntersectionKHR, 0x1000),
    (ExecutionModel::CallableKHR, 0x2000),
];

impl Stages {
    /// Each stage once.
    pub fn as_slice(&self) -> &[ExecutionModel] {
        &self.0
    }

    /// As `VkShaderStageFlags`.
    pub fn vulkan_flags(&self) -> u32 {
        STAGE_FLAGS.iter().filter(|(stage, _)| self.0.contains(stage)).fold(0, |flags, (_, flag)| flags | flag)
    }

    fn add(&mut self, module: &Reflection, entry_points: &[usize]) {
        self.0.extend(entry_points.iter().map(|&index| module.entry_points[index].stage));
        self.0.sort_unstable();
        self.0.dedup();
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Stages {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|stage| format!("{stage:?}")))
    }
}

impl PipelineLayout {
    /// Merges the interfaces of modules in which [`check_pipeline`](crate::check_pipeline) finds no mismatch.
    pub fn of(modules: &[&Reflection]) -> Self {
        let mut descriptors = Vec::new();
        for &module in modules {
            descriptors.extend(module.descriptors.iter().map(|descriptor| (module, descriptor)));
        }
        // What nothing uses has not been checked, so it only fills a binding that would be missing.
        descriptors.sort_by_key(|(_, descriptor)| descriptor.used_by.is_empty());
        let mut bindings = BTreeMap::new();
        for (module, descriptor) in descriptors {
            let &crate::Descriptor { set, binding, descriptor_type, count, .. } = descriptor;
            let merged = bindings.entry((set, binding)).or_insert_with(|| {
                let name = descriptor.name.clone();
                LayoutBinding { name, set, binding, descriptor_type, count, stages: Stages::default() }
            });
            if descriptor.used_by.is_empty() {
                continue;
            }
            merged.stages.add(module, &descriptor.used_by);
            merged.count = merged.count.zip(count).map(|(known, count)| known.max(count));
            // It serves a stage that declares only its image or its sampler too.
            if descriptor_type == DescriptorType::CombinedImageSampler {
                merged.descriptor_type = descriptor_type;
            }
        }
        let mut ranges = BTreeMap::<_, Stages>::new();
        for module in modules {
            for block in module.push_constants.iter().filter(|block| !block.used_by.is_empty()) {
                ranges.entry((block.offset, block.size)).or_default().add(module, &block.used_by);
            }
        }
        let ranges = ranges.into_iter().map(|((offset, size), stages)| PushConstantRange { offset, size, stages });
        PipelineLayout { bindings: bindings.into_values().collect(), push_constant_ranges: ranges.collect() }
    }
}
