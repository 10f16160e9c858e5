//! The bindings and locations that a stage in SPIR-V has taken.

use std::ops::Range;

use ir::interface::{DescriptorType, Interface, Measures, StageVariable};

/// A name is empty where the module has none.
#[derive(Clone, Debug, Default)]
pub struct FixedStage {
    pub(super) inputs: Vec<FixedVariable>,
    pub(super) outputs: Vec<FixedVariable>,
    pub(super) resources: Vec<FixedResource>,
}

/// An input or output, or one member of a block under the block's name.
#[derive(Clone, Debug)]
pub(super) struct FixedVariable {
    pub name: String,
    pub locations: Range<u32>,
    pub component: u32,
}

#[derive(Clone, Debug)]
pub(super) struct FixedResource {
    pub name: String,
    pub is_buffer: bool,
    pub set: u32,
    pub binding: u32,
    /// Of descriptors.
    pub count: u32,
}

impl FixedStage {
    /// `measures` are those of `module`.
    pub fn of(module: &ir::Module, measures: &mut Measures<'_>) -> Self {
        let interface = Interface::new(module, measures);
        let mut place = |variable: &StageVariable| {
            let first = variable.location?;
            let name = match variable.member {
                Some((block, _)) => module.name(block).unwrap_or_default(),
                None => variable.name.clone(),
            };
            let locations = first..first.saturating_add(measures.locations(variable.ty));
            Some(FixedVariable { name, locations, component: variable.component })
        };
        let mut fixed = FixedStage::default();
        for stage in &interface.stages {
            fixed.inputs.extend(stage.inputs.iter().filter_map(&mut place));
            fixed.outputs.extend(stage.outputs.iter().filter_map(&mut place));
        }
        for descriptor in &interface.descriptors {
            fixed.resources.push(FixedResource {
                name: module.name(descriptor.element).unwrap_or_else(|| descriptor.name.clone()),
                is_buffer: descriptor.descriptor_type == DescriptorType::StorageBuffer,
                set: descriptor.set,
                binding: descriptor.binding,
                count: descriptor.count().unwrap_or(1).try_into().unwrap_or(u32::MAX),
            });
        }
        fixed
    }
}
