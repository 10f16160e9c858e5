//! Turns a module's [`Interface`] into a [`Reflection`].

use ir::Module;
use ir::interface::{self, DescriptorType, Interface, Measures, ScalarType};

use crate::types::Types;
use crate::{Descriptor, EntryPoint, Error, PushConstants, Reflection, SpecializationConstant, StageVariable};

/// Push constants are set a word at a time.
const WORD_BYTES: u64 = 4;

/// Describes a module that has passed the verifier.
pub fn describe(module: &Module) -> Result<Reflection, Error> {
    let defaults = opt::default_constants(module);
    let mut measures = Measures::new(module, &defaults);
    let interface = Interface::new(module, &mut measures);
    let mut types = Types::new(module, measures);

    // Structs are numbered in the order in which the module declares the resources that hold them.
    let mut resources: Vec<_> = interface.descriptors.iter().map(|it| (it.variable, it.ty, is_uniform(it))).collect();
    resources.extend(interface.push_constants.iter().map(|block| (block.variable, block.ty, false)));
    resources.sort_unstable();
    for (_, ty, is_uniform_block) in resources {
        types.describe_resource(ty, is_uniform_block)?;
    }
    Ok(Reflection {
        spirv_version: module.version.to_string(),
        descriptors: each(interface.descriptors, |it| descriptor(&mut types, it))?,
        push_constants: each(interface.push_constants, |it| push_constants(&mut types, it))?,
        entry_points: each(interface.stages, |it| entry_point(&mut types, it))?,
        specialization_constants: interface.specialization_constants.into_iter().map(constant).collect(),
        structs: types.into_structs()?,
    })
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

fn push_constants(types: &mut Types<'_>, block: interface::PushConstants) -> Result<PushConstants, Error> {
    let ty = types.describe(block.ty)?;
    let structure = ty.structure.map(|index| &types.structs[index]);
    let first = structure.and_then(|it| it.members.iter().filter_map(|member| member.offset).min()).unwrap_or(0);
    let end = structure.and_then(|it| it.size).unwrap_or(0);
    let offset = u64::from(first) / WORD_BYTES * WORD_BYTES;
    let size = end.saturating_sub(offset).checked_next_multiple_of(WORD_BYTES).unwrap_or(u64::MAX);
    Ok(PushConstants { name: block.name, ty, offset, size, used_by: block.used_by })
}

fn constant(constant: interface::SpecializationConstant) -> SpecializationConstant {
    SpecializationConstant {
        id: constant.id,
        name: constant.name,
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
