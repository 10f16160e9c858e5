//! What a caller may choose about the interface and the translation.

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives each used resource without a binding the lowest free one.
    pub auto_bind_uniforms: bool,
    /// For each [`Resource`], where automatic bindings start and what is added to explicit ones.
    pub binding_bases: [u32; Resource::COUNT],
    /// Bases for one descriptor set, in place of those: the kind, the set and the base. The last that fits applies.
    pub set_binding_bases: Vec<(Resource, u32, u32)>,
    /// Numbers the stage variables that have no location.
    pub auto_map_locations: bool,
    /// Makes each texture a combined sampler, and drops the separate samplers.
    pub auto_combined_image_sampler: bool,
    /// Negates `gl_Position.y`.
    pub invert_y: bool,
    /// `min`, `max` and `clamp` prefer a number to a NaN.
    pub nan_clamp: bool,
    /// Gathers loose uniforms and atomic counters in blocks.
    pub relaxed_vulkan_rules: bool,
    /// Leaves out the descriptors and push constants that the code does not use, as the optimiser would.
    pub drop_unused_resources: bool,
    /// Records the source language and the names of variables, types and functions.
    pub names: bool,
    /// Records what reflection tells of the source beyond its names.
    pub source_facts: bool,
}

/// The kinds of resource that have a binding base of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Image,
    Sampler,
    Texture,
    UniformBuffer,
    StorageBuffer,
    CombinedSampler,
    AccelerationStructure,
    /// Only HLSL has these.
    UnorderedAccessView,
}

impl Options {
    pub(crate) fn shifts_bindings(&self) -> bool {
        self.binding_bases != [0; Resource::COUNT] || !self.set_binding_bases.is_empty()
    }

    pub(crate) fn binding_base(&self, kind: Resource, set: u32) -> u32 {
        let own = self.set_binding_bases.iter().rfind(|entry| (entry.0, entry.1) == (kind, set));
        own.map_or(self.binding_bases[kind as usize], |&(.., base)| base)
    }
}

impl Resource {
    pub const COUNT: usize = Resource::UnorderedAccessView as usize + 1;
}
