//! Gives each resource the slot that the language's API binds it at.
//!
//! `layout(set = 1, binding = 2) uniform texture2D t;` gets `@group(1) @binding(2)` in WGSL, `register(t2, space1)` in
//! HLSL and texture unit 10 in GLSL. In MSL it gets the lowest free `[[texture]]`.
//!
//! Unused resources count too, so the optimiser changes no slot. Where a pipeline's stages share their slots, the rule
//! looks at other resources only if two collide.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use ir::interface::{
    Descriptor, DescriptorType, Live, Measures, Origin, PushConstants, Qualifiers, Role, Slot, SlotKind,
};
use ir::spv::Decoration;
use ir::{Flags, Module, Value};
use rustc_hash::FxHashMap;

use crate::job::Job;
use crate::{Error, Place, Result, Target, label};

/// In set 0, and the highest that WebGPU promises.
const PUSH_CONSTANTS_BINDING: u32 = 999;
const BUILT_INS_BINDING: u32 = 998;

/// The register space of the buffers that HLSL adds.
const ADDED_SPACE: u32 = 254;
/// An array whose registers are taken gets the space `(set + 1) * SPACES_PER_SET + binding`.
const SPACES_PER_SET: u32 = 1000;

/// The last two of the 24 bindings for uniform buffers that WebGL 2 promises.
const GL_PUSH_CONSTANTS: u32 = 23;
const GL_BUILT_INS: u32 = 22;

/// How many slots of a kind OpenGL can be relied on for, and how far apart the sets start.
fn gl_limit_and_stride(kind: SlotKind) -> (u32, u32) {
    match kind {
        SlotKind::UniformBuffer => (GL_BUILT_INS, 6),
        SlotKind::TextureUnit => (32, 8),
        _ => (8, 2),
    }
}

/// Makes a descriptor of a uniform buffer that a pass has added.
pub(super) fn add_buffer(job: &mut Job<'_>, variable: Value, origin: Origin) {
    let binding = if origin == Origin::PushConstants { PUSH_CONSTANTS_BINDING } else { BUILT_INS_BINDING };
    job.module.decorate(variable, Decoration::DescriptorSet, &[0]);
    job.module.decorate(variable, Decoration::Binding, &[binding]);
    job.translated.origins.insert(variable, origin);
}

struct Resource {
    variable: Value,
    kind: SlotKind,
    set: u32,
    binding: u32,
    /// The slots that it takes.
    count: u32,
    origin: Option<Origin>,
    chosen: Option<Place>,
}

impl Resource {
    /// Declarations with the same key are views of one descriptor, and share its slot.
    fn alias_key(&self) -> Option<(SlotKind, u32, u32)> {
        matches!(self.origin, None | Some(Origin::SplitSampler { .. })).then_some((self.kind, self.set, self.binding))
    }
}

pub(crate) fn assign(job: &mut Job<'_>) -> Result {
    let resources = list_resources(job)?;
    let mut table = Table {
        module: &job.module,
        taken: BTreeMap::new(),
        cursors: FxHashMap::default(),
        slots: FxHashMap::default(),
    };
    // The widest view of each descriptor stands for the others.
    let mut widest: FxHashMap<_, &Resource> = FxHashMap::default();
    for resource in &resources {
        let Some(key) = resource.alias_key() else { continue };
        let known = widest.entry(key).or_insert(resource);
        if (resource.chosen.is_some(), resource.count) > (known.chosen.is_some(), known.count) {
            *known = resource;
        }
    }
    let stand_in = |resource: &Resource| resource.alias_key().map_or(resource.variable, |key| widest[&key].variable);
    let mut open = Vec::new();
    for resource in resources.iter().filter(|&resource| stand_in(resource) == resource.variable) {
        match resource.chosen {
            Some(Place { index, .. }) if matches!(job.target, Target::Msl | Target::Glsl(_)) => {
                table.take(resource, 0, index)?
            }
            Some(Place { space, index }) => table.take(resource, space, index)?,
            None => open.push(resource),
        }
    }
    match job.target {
        Target::Wgsl | Target::WebGpu => open.iter().try_for_each(|it| table.take(it, it.set, it.binding))?,
        Target::Hlsl => table.place_registers(&open)?,
        Target::Glsl(_) => table.place_for_opengl(&open)?,
        Target::Msl => job.translated.sizes_slot = Some(table.place_for_metal(&open)?),
    }
    job.translated.slots = resources.iter().map(|it| (it.variable, table.slots[&stand_in(it)])).collect();
    Ok(())
}

/// By set and binding.
fn list_resources(job: &Job<'_>) -> Result<Vec<Resource>> {
    let module = &job.module;
    let (descriptors, push_constants) = declarations(module)?;
    let choices: FxHashMap<&str, (usize, Place)> =
        job.options.slots.iter().enumerate().map(|(order, it)| (&*it.resource, (order, it.place))).collect();
    let choice =
        |names: &[&str]| names.iter().filter_map(|name| choices.get(name)).max_by_key(|it| it.0).map(|it| it.1);
    let mut resources = Vec::new();
    for descriptor in &descriptors {
        let Some(kind) = kind(job.target, descriptor) else { continue };
        let &Descriptor { variable, set, binding, .. } = descriptor;
        let origin = job.translated.origins.get(&variable).copied();
        let mut chosen = None;
        if !choices.is_empty() {
            let block = module.name(descriptor.element).unwrap_or_default();
            chosen = choice(&[&descriptor.name, &block, &format!("{set}:{binding}")]);
        }
        if origin == Some(Origin::PushConstants) {
            chosen = chosen.or(job.options.push_constants);
        }
        let count = match (job.target, descriptor.count()) {
            (Target::Hlsl, None) => u32::MAX,
            (Target::Hlsl | Target::Glsl(_), Some(count)) => count.clamp(1, u32::MAX.into()) as u32,
            _ => 1,
        };
        resources.push(Resource { variable, kind, set, binding, count, origin, chosen });
    }
    for block in push_constants.iter().filter(|_| job.target == Target::Msl) {
        let chosen = choice(&[&block.name, &module.name(block.ty).unwrap_or_default()]).or(job.options.push_constants);
        let (variable, origin) = (block.variable, Some(Origin::PushConstants));
        resources.push(Resource { variable, kind: SlotKind::Buffer, set: 0, binding: 0, count: 1, origin, chosen });
    }
    Ok(resources)
}

/// The resources of the module's interface. Most are kept whether used or not, so the code is seldom looked at.
fn declarations(module: &Module) -> Result<(Vec<Descriptor>, Vec<PushConstants>)> {
    let (measures, live) = (Measures::new(module, module), LazyCell::new(|| Live::of(module)));
    let is_live = |variable: Value| module[variable].flags.contains(Flags::KEEP) || live.has(variable);
    let (mut descriptors, mut push_constants) = (Vec::new(), Vec::new());
    for variable in module.all() {
        match Role::of(module, variable) {
            Role::Resource | Role::TileAttachment if is_live(variable) => {
                let Some(descriptor) = Descriptor::of(&measures, variable, Vec::new()) else {
                    let name = label(module, variable, "a uniform");
                    let refusal = Error::new(format_args!("{name} is not a buffer, image or sampler with a binding"));
                    return Err(refusal.at_global(module, variable));
                };
                descriptors.push(descriptor);
            }
            Role::PushConstants if is_live(variable) => {
                push_constants.extend(PushConstants::of(module, variable, Vec::new()));
            }
            _ => {}
        }
    }
    descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
    Ok((descriptors, push_constants))
}

fn kind(target: Target, descriptor: &Descriptor) -> Option<SlotKind> {
    use DescriptorType as Type;
    let is_image = matches!(descriptor.descriptor_type, Type::StorageImage | Type::StorageTexelBuffer);
    Some(match (target, descriptor.descriptor_type) {
        (Target::Wgsl | Target::WebGpu, _) => SlotKind::Binding,

        (Target::Hlsl, Type::UniformBuffer) => SlotKind::ConstantBufferView,
        (Target::Hlsl, Type::Sampler) => SlotKind::SamplerState,
        (Target::Hlsl, Type::StorageBuffer) if !descriptor.qualifiers.contains(Qualifiers::READ_ONLY) => {
            SlotKind::UnorderedAccessView
        }
        (Target::Hlsl, _) if is_image => SlotKind::UnorderedAccessView,
        (Target::Hlsl, _) => SlotKind::ShaderResourceView,

        // An array of any resource is an argument buffer.
        (Target::Msl, _) if !descriptor.array.is_empty() => SlotKind::Buffer,
        (Target::Msl, Type::UniformBuffer | Type::StorageBuffer | Type::AccelerationStructure) => SlotKind::Buffer,
        (Target::Msl, Type::Sampler) => SlotKind::Sampler,
        (Target::Msl, _) => SlotKind::Texture,

        (Target::Glsl(_), Type::UniformBuffer) => SlotKind::UniformBuffer,
        (Target::Glsl(_), Type::StorageBuffer) => SlotKind::StorageBuffer,
        (Target::Glsl(_), Type::Sampler) => return None,
        (Target::Glsl(_), _) if is_image => SlotKind::ImageUnit,
        (Target::Glsl(_), _) => SlotKind::TextureUnit,
    })
}

struct Table<'a> {
    module: &'a Module,
    /// The first slot of each run, with the last index and the owner.
    taken: BTreeMap<Slot, (u32, Value)>,
    /// For each kind, the index from which to look for a free run.
    cursors: FxHashMap<SlotKind, u32>,
    slots: FxHashMap<Value, Slot>,
}

impl Table<'_> {
    /// The last index and the owner of a run that overlaps the `count` slots from `first`.
    fn overlap(&self, first: Slot, count: u32) -> Option<(u32, Value)> {
        let last = Slot::new(first.kind, first.space, first.index.saturating_add(count - 1));
        let (_, &run) = self.taken.range(Slot::new(first.kind, first.space, 0)..=last).next_back()?;
        (run.0 >= first.index).then_some(run)
    }

    fn is_free(&self, resource: &Resource, space: u32, index: u32) -> bool {
        self.overlap(Slot::new(resource.kind, space, index), resource.count).is_none()
    }

    fn take(&mut self, resource: &Resource, space: u32, index: u32) -> Result {
        let slot = Slot::new(resource.kind, space, index);
        if let Some((_, owner)) = self.overlap(slot, resource.count) {
            let name = label(self.module, resource.variable, "a resource");
            let other = label(self.module, owner, "another resource");
            let refusal = Error::new(format_args!("{name} at {slot} collides with {other}; move one with --slot"));
            return Err(refusal.at_global(self.module, resource.variable));
        }
        self.taken.insert(slot, (index.saturating_add(resource.count - 1), resource.variable));
        self.slots.insert(resource.variable, slot);
        Ok(())
    }

    /// The start of the next free run in space 0, which is never before `least` or one that was given earlier.
    fn next_free(&mut self, kind: SlotKind, count: u32, least: u32) -> u32 {
        let mut index = self.cursors.get(&kind).copied().unwrap_or(least);
        while let Some((last, _)) = self.overlap(Slot::new(kind, 0, index), count)
            && last < u32::MAX
        {
            index = last + 1;
        }
        self.cursors.insert(kind, index.saturating_add(count));
        index
    }

    /// The binding is the register and the set is the space. An array yields to the resources that it would cover.
    fn place_registers(&mut self, resources: &[&Resource]) -> Result {
        for resource in resources.iter().filter(|resource| resource.count == 1) {
            match resource.origin {
                Some(Origin::PushConstants) => self.take(resource, ADDED_SPACE, 0)?,
                Some(Origin::BuiltIns) => self.take(resource, ADDED_SPACE, 1)?,
                _ => self.take(resource, resource.set, resource.binding)?,
            }
        }
        for array in resources.iter().rev().filter(|resource| resource.count > 1) {
            if self.is_free(array, array.set, array.binding) {
                self.take(array, array.set, array.binding)?;
            } else {
                let space = array.set.saturating_add(1).saturating_mul(SPACES_PER_SET).saturating_add(array.binding);
                self.take(array, space, 0)?;
            }
        }
        Ok(())
    }

    /// What collides takes the highest free slot, which another stage is the least likely to want.
    fn place_for_opengl(&mut self, resources: &[&Resource]) -> Result {
        let mut colliding = Vec::new();
        for &resource in resources {
            let (limit, stride) = gl_limit_and_stride(resource.kind);
            let index = resource.set.wrapping_mul(stride).wrapping_add(resource.binding) % limit;
            match resource.origin {
                Some(Origin::PushConstants) => self.take(resource, 0, GL_PUSH_CONSTANTS)?,
                Some(Origin::BuiltIns) => self.take(resource, 0, GL_BUILT_INS)?,
                _ if resource.count <= limit - index && self.is_free(resource, 0, index) => {
                    self.take(resource, 0, index)?
                }
                _ => colliding.push(resource),
            }
        }
        for resource in colliding {
            let (limit, _) = gl_limit_and_stride(resource.kind);
            let starts = 0..(limit + 1).saturating_sub(resource.count);
            let index = match starts.rev().find(|&index| self.is_free(resource, 0, index)) {
                Some(index) => index,
                None if resource.kind == SlotKind::UniformBuffer => {
                    self.next_free(resource.kind, resource.count, GL_PUSH_CONSTANTS + 1)
                }
                None => self.next_free(resource.kind, resource.count, 0),
            };
            self.take(resource, 0, index)?;
        }
        Ok(())
    }

    /// Each kind counts from 0. The next three buffers are kept for the push constants, the sizes of buffers and the
    /// built-ins, whether the shader has them or not. Returns the slot for the sizes.
    fn place_for_metal(&mut self, resources: &[&Resource]) -> Result<Slot> {
        let is_added = |resource: &Resource| matches!(resource.origin, Some(Origin::PushConstants | Origin::BuiltIns));
        for resource in resources.iter().filter(|resource| !is_added(resource)) {
            let index = self.next_free(resource.kind, 1, 0);
            self.take(resource, 0, index)?;
        }
        let [push_constants, sizes, built_ins] = [(); 3].map(|()| self.next_free(SlotKind::Buffer, 1, 0));
        for resource in resources.iter().filter(|resource| is_added(resource)) {
            self.take(resource, 0, if resource.origin == Some(Origin::BuiltIns) { built_ins } else { push_constants })?;
        }
        Ok(Slot::new(SlotKind::Buffer, 0, sizes))
    }
}
