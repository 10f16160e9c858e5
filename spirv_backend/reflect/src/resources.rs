//! Describes descriptors and push constants.

use ir::spv::{Decoration, Dim, ImageFormat, Op, StorageClass};
use ir::{Module, Value};
use rustc_hash::FxHashSet;

use crate::types::{Notes, Types, qualifiers};
use crate::{Descriptor, DescriptorType, Error, PushConstants, Type};

/// `uses` holds the variables that each entry point uses.
pub(crate) fn describe(
    types: &mut Types<'_>,
    uses: &[FxHashSet<Value>],
) -> Result<(Vec<Descriptor>, Vec<PushConstants>), Error> {
    let (module, mut descriptors, mut push_constants) = (types.module, Vec::new(), Vec::new());
    for variable in module.all().filter(|&global| module[global].op.is_variable()) {
        // An untyped variable names its data's type itself.
        let data =
            module.values(variable).first().filter(|&&operand| module[operand].op.is_type()).map(|ty| ty.as_type());
        let Some(ty) = module.pointee(module[variable].ty).or(data) else { continue };
        let (class, notes) = (StorageClass(module.literals(variable)[0]), Notes::of(module, variable));
        let used_by = (0..uses.len()).filter(|&entry| uses[entry].contains(&variable)).collect();
        if class == StorageClass::PushConstant {
            let ty = types.describe(ty)?;
            let (offset, size) = range(types, &ty);
            push_constants.push(PushConstants { name: name(&notes, &ty), ty, offset, size, used_by });
        } else {
            descriptors.extend(descriptor(types, class, ty, &notes, used_by)?);
        }
    }
    descriptors.sort_by_key(|descriptor| (descriptor.set, descriptor.binding));
    Ok((descriptors, push_constants))
}

fn name(notes: &Notes<'_>, ty: &Type) -> String {
    Some(notes.name()).filter(|name| !name.is_empty() || ty.structure.is_none()).unwrap_or_else(|| ty.name.clone())
}

fn range(types: &Types<'_>, ty: &Type) -> (u64, u64) {
    let Some(block) = ty.structure.map(|index| &types.structs[index]) else { return (0, 0) };
    let start =
        block.members.iter().filter_map(|member| member.offset).min().map_or(0, |first| u64::from(first) / 4 * 4);
    (start, block.size.unwrap_or(0).saturating_sub(start).saturating_add(3) / 4 * 4)
}

fn descriptor(
    types: &mut Types<'_>,
    class: StorageClass,
    ty: ir::Type,
    notes: &Notes<'_>,
    used_by: Vec<usize>,
) -> Result<Option<Descriptor>, Error> {
    let (module, (array, element)) = (types.module, types.dimensions(ty));
    let (Some(binding), Some(descriptor_type)) =
        (notes.word(Decoration::Binding), descriptor_type(module, class, element))
    else {
        return Ok(None);
    };
    let members = if module[element].op == Op::TypeStruct { Notes::of_members(module, element) } else { Vec::new() };
    let all_members_have = |decoration| !members.is_empty() && members.iter().all(|member| member.has(decoration));
    let format = module.literals(element).get(5).map(|&format| ImageFormat(format));
    let ty = types.describe(ty)?;
    Ok(Some(Descriptor {
        name: name(notes, &ty),
        set: notes.word(Decoration::DescriptorSet).unwrap_or(0),
        binding,
        descriptor_type,
        count: array.iter().try_fold(1u64, |count, dimension| Some(count.saturating_mul(dimension.length.value?))),
        ty,
        image_format: format.filter(|&format| format != ImageFormat::Unknown).map(|format| format!("{format:?}")),
        input_attachment_index: notes.word(Decoration::InputAttachmentIndex),
        qualifiers: qualifiers(|decoration| {
            notes.has(decoration) || decoration != Decoration::RowMajor && all_members_have(decoration)
        }),
        used_by,
    }))
}

/// Vulkan's table "Shader Resource and Descriptor Type Correspondence".
fn descriptor_type(module: &Module, class: StorageClass, element: ir::Type) -> Option<DescriptorType> {
    let is_combined = module[element].op == Op::TypeSampledImage;
    let ty = if is_combined { module.values(element)[0].as_type() } else { element };
    Some(match (class, module[ty].op, module.literals(ty)) {
        (StorageClass::StorageBuffer, ..) => DescriptorType::StorageBuffer,
        (StorageClass::Uniform, ..) if module.has_decoration(ty, Decoration::BufferBlock) => {
            DescriptorType::StorageBuffer
        }
        (StorageClass::Uniform, ..) => DescriptorType::UniformBuffer,
        (_, Op::TypeSampler, _) => DescriptorType::Sampler,
        (_, Op::TypeAccelerationStructureKHR, _) => DescriptorType::AccelerationStructure,
        (_, Op::TypeTensorARM, _) => DescriptorType::Tensor,
        (_, Op::TypeImage, &[dim, _, _, _, sampled, ..]) => match (Dim(dim), sampled) {
            (Dim::SubpassData, _) => DescriptorType::InputAttachment,
            (Dim::Buffer, 2) => DescriptorType::StorageTexelBuffer,
            (Dim::Buffer, _) => DescriptorType::UniformTexelBuffer,
            (_, 2) => DescriptorType::StorageImage,
            _ if is_combined => DescriptorType::CombinedImageSampler,
            _ => DescriptorType::SampledImage,
        },
        _ => return None,
    })
}
