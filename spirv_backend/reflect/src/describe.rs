//! Turns a module's [`Interface`] into a [`Reflection`].

use ir::interface::{self, DescriptorType, Interface, Measures, ScalarType, Translated};
use ir::spv::Decoration;
use ir::{Module, Value};
use rustc_hash::FxHashMap;

use crate::types::Types;
use crate::{
    BufferSizes, Descriptor, EntryPoint, Error, Origin, PushConstants, Reflection, SourceBinding,
    SpecializationConstant, StageVariable,
};

/// Push constants are set a word at a time.
const WORD_BYTES: u64 = 4;

/// Describes a module that has passed the verifier.
pub fn describe(module: &Module) -> Result<Reflection, Error> {
    describe_translation(module, &Translated::default())
}

/// Describes the module that a translation leaves, with the slots and names of its text.
pub fn describe_translation(module: &Module, translated: &Translated) -> Result<Reflection, Error> {
    let defaults = opt::default_constants(module);
    let mut measures = Measures::new(module, &defaults);
    let interface = Interface::new(module, &mut measures);
    describe_interface(interface, Types::new(module, translated, measures))
}

/// Describes only what [`check_pipeline`](crate::check_pipeline) compares, of stages in the order in which they run:
/// the variables between them, and the resources that several have.
pub fn describe_shared(modules: &[Module]) -> Vec<Result<Reflection, Error>> {
    let defaults: Vec<_> = modules.iter().map(opt::default_constants).collect();
    let mut measures: Vec<_> = modules.iter().zip(&defaults).map(|(module, it)| Measures::new(module, it)).collect();
    let interfaces: Vec<_> = modules.iter().zip(&mut measures).map(|(module, it)| Interface::new(module, it)).collect();
    let mut declarations = FxHashMap::<_, u32>::default();
    for descriptor in interfaces.iter().flat_map(|it| &it.descriptors) {
        *declarations.entry((descriptor.set, descriptor.binding)).or_default() += 1;
    }
    let shares_push_constants = interfaces.iter().filter(|it| !it.push_constants.is_empty()).count() > 1;

    let (untranslated, mut reflections) = (Translated::default(), Vec::with_capacity(modules.len()));
    for (position, (mut interface, measures)) in interfaces.into_iter().zip(measures).enumerate() {
        interface.descriptors.retain(|it| declarations[&(it.set, it.binding)] > 1);
        interface.push_constants.retain(|_| shares_push_constants);
        interface.specialization_constants.clear();
        for stage in &mut interface.stages {
            stage.inputs.retain(|it| position > 0 && it.location.is_some());
            stage.outputs.retain(|it| position + 1 < modules.len() && it.location.is_some());
        }
        reflections.push(describe_interface(interface, Types::new(&modules[position], &untranslated, measures)));
    }
    reflections
}

fn describe_interface(mut interface: Interface, mut types: Types<'_>) -> Result<Reflection, Error> {
    let (module, translated) = (types.module, types.translated);
    // The buffer that stands for the push constants is listed as both.
    for descriptor in &interface.descriptors {
        if translated.origins.get(&descriptor.variable) == Some(&interface::Origin::PushConstants) {
            let interface::Descriptor { variable, name, ty, used_by, .. } = descriptor.clone();
            interface.push_constants.push(interface::PushConstants { variable, name, ty, used_by });
        }
    }
    let settable = interface.specialization_constants.iter().map(|it| constant(&types, it, false));
    let fixed = translated.fixed_constants.iter().map(|it| constant(&types, it, true));
    let mut specialization_constants: Vec<_> = settable.chain(fixed).collect();
    specialization_constants.sort_by_key(|constant| constant.id);

    // Structs are numbered in the order in which the module declares the resources that hold them.
    let mut resources: Vec<_> = interface.descriptors.iter().map(|it| (it.variable, it.ty, is_uniform(it))).collect();
    resources.extend(interface.push_constants.iter().map(|block| (block.variable, block.ty, false)));
    resources.sort_unstable();
    for (_, ty, is_uniform_block) in resources {
        types.describe_resource(ty, is_uniform_block)?;
    }
    let mut reflection = Reflection {
        uniforms: Vec::new(),
        subroutines: Vec::new(),
        spirv_version: module.version.to_string(),
        buffer_sizes: buffer_sizes(translated, &interface.descriptors),
        descriptors: each(interface.descriptors, |it| descriptor(&mut types, it))?,
        push_constants: each(interface.push_constants, |it| push_constants(&mut types, it))?,
        entry_points: each(interface.stages, |it| entry_point(&mut types, it))?,
        specialization_constants,
        structs: types.into_structs()?,
    };
    if let Some(facts) = &module.source_facts.opengl {
        crate::uniforms::add_to(&mut reflection, facts)?;
    }
    Ok(reflection)
}

fn each<T, U>(items: Vec<T>, describe: impl FnMut(T) -> Result<U, Error>) -> Result<Vec<U>, Error> {
    items.into_iter().map(describe).collect()
}

fn is_uniform(descriptor: &interface::Descriptor) -> bool {
    descriptor.descriptor_type == DescriptorType::UniformBuffer
}

/// The `spirv` crate's enumerations are closed, so a value may be newer than they are.
fn known<T>(what: &str, word: u32, from_word: fn(u32) -> Option<T>) -> Result<T, Error> {
    from_word(word).ok_or_else(|| Error(format!("the {what} {word} is not known")))
}

fn entry_point(types: &mut Types<'_>, stage: interface::Stage) -> Result<EntryPoint, Error> {
    Ok(EntryPoint {
        name: stage.name,
        text_name: Some(types.translated.entry_point_name.clone()).filter(|name| !name.is_empty()),
        stage: known("execution model", stage.model.0, spirv::ExecutionModel::from_u32)?,
        workgroup_size: stage.workgroup_size,
        inputs: each(stage.inputs, |it| stage_variable(types, it))?,
        outputs: each(stage.outputs, |it| stage_variable(types, it))?,
    })
}

fn stage_variable(types: &mut Types<'_>, variable: interface::StageVariable) -> Result<StageVariable, Error> {
    let name = match variable.member {
        Some((block, _)) if !variable.name.is_empty() => {
            format!("{}.{}", types.module.name(block).unwrap_or_default(), variable.name)
        }
        _ => variable.name,
    };
    Ok(StageVariable {
        name,
        text_name: match variable.member {
            Some(member) => types.translated.member_names.get(&member).cloned(),
            None => types.text_name(variable.variable),
        },
        location: variable.location,
        component: variable.component,
        index: variable.index,
        built_in: variable.built_in.map(|it| known("built-in", it.0, spirv::BuiltIn::from_u32)).transpose()?,
        ty: types.describe(variable.ty)?,
        arrayed: variable.arrayed,
        qualifiers: variable.qualifiers,
        used: variable.used,
    })
}

fn descriptor(types: &mut Types<'_>, descriptor: interface::Descriptor) -> Result<Descriptor, Error> {
    let format = descriptor.image_format.map(|it| known("image format", it.0, spirv::ImageFormat::from_u32));
    Ok(Descriptor {
        count: descriptor.count(),
        name: descriptor.name,
        text_name: types.text_name(descriptor.variable),
        slot: types.translated.slots.get(&descriptor.variable).copied(),
        origin: types.translated.origins.get(&descriptor.variable).map(|&it| origin(types.module, it)),
        set: descriptor.set,
        binding: descriptor.binding,
        descriptor_type: descriptor.descriptor_type,
        ty: types.describe(descriptor.ty)?,
        image_format: format.transpose()?,
        input_attachment_index: descriptor.input_attachment_index,
        qualifiers: descriptor.qualifiers,
        used_by: descriptor.used_by,
    })
}

fn origin(module: &Module, origin: interface::Origin) -> Origin {
    let source = |variable: Value| SourceBinding {
        name: module.name(variable).unwrap_or_default(),
        set: module.decoration_word(variable, Decoration::DescriptorSet).unwrap_or(0),
        binding: module.decoration_word(variable, Decoration::Binding).unwrap_or(0),
    };
    match origin {
        interface::Origin::SplitSampler { texture } => Origin::SplitSampler { texture: source(texture) },
        interface::Origin::CombinedSampler { texture, sampler } => {
            Origin::CombinedSampler { texture: source(texture), sampler: sampler.map(source) }
        }
        interface::Origin::PushConstants => Origin::PushConstants,
        interface::Origin::BuiltIns => Origin::BuiltIns,
        interface::Origin::SubpassInput => Origin::SubpassInput,
        interface::Origin::ArrayElement { array, index } => Origin::ArrayElement { array: source(array), index },
    }
}

fn buffer_sizes(translated: &Translated, descriptors: &[interface::Descriptor]) -> Option<BufferSizes> {
    if translated.sized_buffers.is_empty() {
        return None;
    }
    let indices: FxHashMap<Value, usize> = descriptors.iter().map(|it| it.variable).zip(0..).collect();
    let descriptors = translated.sized_buffers.iter().map(|buffer| indices.get(buffer).copied()).collect();
    Some(BufferSizes { slot: translated.sizes_slot?, descriptors })
}

fn push_constants(types: &mut Types<'_>, block: interface::PushConstants) -> Result<PushConstants, Error> {
    let ty = types.describe(block.ty)?;
    let structure = ty.structure.map(|index| &types.structs[index]);
    let first = structure.and_then(|it| it.members.iter().filter_map(|member| member.offset).min()).unwrap_or(0);
    let end = structure.and_then(|it| it.size).unwrap_or(0);
    let offset = u64::from(first) / WORD_BYTES * WORD_BYTES;
    let size = end.saturating_sub(offset).checked_next_multiple_of(WORD_BYTES).unwrap_or(u64::MAX);
    let (text_name, slot) = (types.text_name(block.variable), types.translated.slots.get(&block.variable).copied());
    Ok(PushConstants { name: block.name, text_name, slot, ty, offset, size, used_by: block.used_by })
}

fn constant(types: &Types<'_>, constant: &interface::SpecializationConstant, fixed: bool) -> SpecializationConstant {
    SpecializationConstant {
        id: constant.id,
        name: constant.name.clone(),
        text_name: if fixed { None } else { types.text_name(constant.constant) },
        fixed,
        ty: constant.ty,
        size: constant.ty.stored_bytes(),
        default: number_text(constant.ty, constant.default_bits),
        default_bits: constant.default_bits,
    }
}

/// A number as source text would give it; the bits in hexadecimal for a float of under 32.
fn number_text(ty: ScalarType, bits: u64) -> String {
    match ty {
        ScalarType::Bool => (bits != 0).to_string(),
        ScalarType::F32 => format!("{:?}", f32::from_bits(bits as u32)),
        ScalarType::F64 => format!("{:?}", f64::from_bits(bits)),
        _ if ty.is_float() => format!("{bits:#x}"),
        _ if ty.is_signed() => const_eval::Scalar::from_bits(ty, bits).as_i64().to_string(),
        _ => bits.to_string(),
    }
}
