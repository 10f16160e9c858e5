//! The numbers that a host needs to bind, feed, dispatch and specialize a shader.

use reflect::spirv::ExecutionModel;
use reflect::{EntryPoint, Reflection};

use super::model::Constant;
use super::names::{plain, shouted};

pub(super) fn of(reflection: &Reflection) -> Vec<Constant> {
    let mut constants = Vec::new();
    for descriptor in &reflection.descriptors {
        let name = plain(&descriptor.name, &format!("descriptor{}_{}", descriptor.set, descriptor.binding));
        constants.push(constant(&name, "SET", descriptor.set.into(), "descriptor set"));
        constants.push(constant(&name, "BINDING", descriptor.binding.into(), "binding"));
        if let Some(count) = descriptor.count.filter(|_| !descriptor.ty.array.is_empty()) {
            let is_default = descriptor.ty.array.iter().any(|dimension| dimension.length.specializable);
            let what = if is_default { "default number of descriptors" } else { "number of descriptors" };
            constants.push(constant(&name, "COUNT", count, what));
        }
    }
    for block in &reflection.push_constants {
        let name = plain(&block.name, "push_constants");
        constants.push(constant(&name, "OFFSET", block.offset, "start of the push constant range"));
        constants.push(constant(&name, "SIZE", block.size, "size of the push constant range"));
    }
    for entry in &reflection.entry_points {
        let is_alone = reflection.entry_points.len() == 1;
        let prefix = if is_alone { String::new() } else { plain(&entry.name, "entry") + "_" };
        add_entry_point(entry, &prefix, &mut constants);
    }
    for specialization in &reflection.specialization_constants {
        let name = plain(&specialization.name, &format!("constant{}", specialization.id));
        constants.push(constant(&name, "ID", specialization.id.into(), "specialization id"));
    }
    constants
}

fn add_entry_point(entry: &EntryPoint, prefix: &str, constants: &mut Vec<Constant>) {
    if entry.stage == ExecutionModel::Vertex {
        for input in &entry.inputs {
            let Some(location) = input.location else { continue };
            let name = prefix.to_owned() + &plain(&input.name, &format!("input{location}"));
            constants.push(constant(&name, "LOCATION", location.into(), "vertex input location"));
        }
    }
    for (axis, count) in ["X", "Y", "Z"].into_iter().zip(entry.workgroup_size.iter().flatten()) {
        let Some(value) = count.value else { continue };
        let name = format!("{}WORKGROUP_SIZE_{axis}", shouted(prefix));
        let default = if count.specializable { ", unless it is specialized" } else { "" };
        constants.push(Constant { name, value, about: format!("The workgroup's size in {axis}{default}.") });
    }
}

fn constant(owner: &str, suffix: &str, value: u64, what: &str) -> Constant {
    Constant { name: format!("{}_{suffix}", shouted(owner)), value, about: format!("The {what} of `{owner}`.") }
}
