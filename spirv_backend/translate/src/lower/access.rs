//! Declares a storage image or buffer that is only read, or only written, to be so.
//!
//! `uniform image2D result;` becomes `writeonly uniform image2D result;` if nothing loads from it.
//!
//! WebGPU and OpenGL ES allow few formats to be both read and written, and WebGPU lets no vertex shader write. It runs
//! after [`calls`](super::calls), so that each use is in the function that names the variable.

use ir::interface::{Declaration, DescriptorType, Qualifiers, Role};
use ir::spv::{Decoration, ExecutionModel, Op, StorageClass};
use ir::{Function, Globals, Module, Value};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::editor::instructions;
use crate::job::Job;

#[derive(Clone, Copy, Default)]
struct Uses {
    is_image: bool,
    is_read: bool,
    is_written: bool,
}

/// For GLSL, where the stages of a program must declare a buffer alike.
pub(crate) fn infer_for_images(job: &mut Job<'_>) -> Result {
    infer(&mut job.module, false);
    Ok(())
}

/// A compute shader's buffers stay as declared, since a bind group's layout must match and nothing is gained.
pub(crate) fn infer_for_images_and_buffers(job: &mut Job<'_>) -> Result {
    let is_compute = job.module.entry_points[0].model == ExecutionModel::GLCompute;
    infer(&mut job.module, !is_compute);
    Ok(())
}

fn infer(module: &mut Module, includes_buffers: bool) {
    let mut uses = FxHashMap::default();
    for variable in module.all().filter(|&global| module[global].op == Op::Variable) {
        match descriptor_type(module, variable) {
            Some(DescriptorType::StorageImage | DescriptorType::StorageTexelBuffer) => {
                uses.insert(variable, Uses { is_image: true, ..Uses::default() });
            }
            Some(DescriptorType::StorageBuffer) if includes_buffers => {
                uses.insert(variable, Uses::default());
            }
            _ => {}
        }
    }
    if uses.is_empty() {
        return;
    }
    module.functions.iter().for_each(|function| note_uses(function, &mut uses));
    for (variable, Uses { is_image, is_read, is_written }) in uses {
        let declared = Declaration::of_variable(module, variable).map(|it| it.qualifiers).unwrap_or_default();
        if declared.intersects(Qualifiers::READ_ONLY | Qualifiers::WRITE_ONLY) {
            continue;
        }
        if is_image && !is_read {
            module.decorate(variable, Decoration::NonReadable, &[]);
        } else if !is_written {
            module.decorate(variable, Decoration::NonWritable, &[]);
        }
    }
}

fn descriptor_type(globals: &Globals, variable: Value) -> Option<DescriptorType> {
    if Role::of(globals, variable) != Role::Resource {
        return None;
    }
    let element = globals.innermost_element(globals.pointee(globals[variable].ty)?);
    DescriptorType::of(globals, StorageClass(globals.literals(variable)[0]), element)
}

fn note_uses(function: &Function, uses: &mut FxHashMap<Value, Uses>) {
    // For each local pointer or image, the variable that it comes from.
    let mut roots = vec![Value::NONE; function.len()];
    for inst in instructions(function) {
        for (position, &operand) in function.values(inst).iter().enumerate() {
            let root = if operand.is_local() { roots[operand.index()] } else { operand };
            let Some(found) = uses.get_mut(&root) else { continue };
            match (function[inst].op, position) {
                (Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject, 0) => roots[inst.index()] = root,
                (Op::Load, 0) if found.is_image => roots[inst.index()] = root,
                (Op::Load | Op::ImageRead, 0) | (Op::CopyMemory, 1) => found.is_read = true,
                (Op::Store | Op::ImageWrite | Op::CopyMemory, 0) => found.is_written = true,
                (Op::ArrayLength | Op::ImageQuerySize | Op::ImageQuerySamples, _) => {}
                _ => (found.is_read, found.is_written) = (true, true),
            }
        }
    }
}
