//! Has naga print a finished module, and adds the little that its writers leave out.

use std::thread;

use ir::interface::{Slot, SlotKind, Translated};
use naga::AddressSpace;
use naga::back::{msl, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::Unit;
use super::resources::{Variable, binding_of};
use crate::{Error, Options, Result, Target};

/// naga recurses over statements with large frames, so a shader that nests deeper gets a stack of its own.
const MAX_DEPTH_ON_THIS_STACK: usize = 32;
const STACK_BYTES: usize = 32 << 20;

pub(super) fn print(unit: &Unit<'_>, options: &Options, translated: &mut Translated) -> Result<String> {
    let (module, depth) = (&unit.out, unit.needs.depth);
    if unit.is_msl() {
        let metal = metal_options(unit, options, translated)?;
        let pipeline = msl::PipelineOptions { allow_and_force_point_size: unit.needs.point_size, ..Default::default() };
        let (text, name) = with_stack(depth, || print_msl(module, &metal, &pipeline))?;
        translated.entry_point_name = name;
        translated.sized_buffers = sized_buffers(unit);
        return Ok(text);
    }
    let text = with_stack(depth, || {
        let info = validate(module, ValidationFlags::empty(), Capabilities::all())?;
        wgsl::write_string(module, &info, wgsl::WriterFlags::empty()).map_err(|error| inexpressible(&error))
    })?;
    let overrides = override_names(unit, &text);
    for (&constant, handle) in &unit.constants.overrides {
        translated.names.extend(overrides.get(handle.index()).map(|(_, name)| (constant, name.clone())));
    }
    let entry_point = text.rsplit('\n').find_map(|line| line.strip_prefix("fn ")?.split_once('('));
    translated.entry_point_name = entry_point.map_or("", |(name, _)| name).into();
    Ok(complete_wgsl(unit, text, &overrides))
}

fn with_stack<T: Send>(depth: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if depth <= MAX_DEPTH_ON_THIS_STACK || cfg!(target_family = "wasm") {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map_err(Error::new)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn validate(module: &naga::Module, flags: ValidationFlags, capabilities: Capabilities) -> Result<ModuleInfo> {
    Validator::new(flags, capabilities).validate(module).map_err(|error| inexpressible(&error.into_inner()))
}

/// Something that should have been refused with its line. What naga says of it is for whoever mends that.
fn inexpressible(error: &dyn std::error::Error) -> Error {
    let mut message = "the shader combines features in a way that the language cannot express".to_string();
    if cfg!(debug_assertions) {
        std::iter::successors(Some(error), |error| (*error).source())
            .for_each(|cause| message += &format!(": {cause}"));
    }
    Error::new(message)
}

fn complete_wgsl(unit: &Unit<'_>, mut text: String, overrides: &[(u32, String)]) -> String {
    let names = unit.needs.size_overrides.map(|id| overrides.iter().find(|it| Some(it.0) == id).map(|it| it.1.clone()));
    if names.iter().any(Option::is_some) {
        let attribute = |sizes: [String; 3]| format!("@workgroup_size({})", sizes.join(", "));
        let numbers = unit.out.entry_points[0].workgroup_size.map(|size| size.to_string());
        let sizes = [0, 1, 2]
            .map(|axis| names[axis].as_ref().map_or_else(|| numbers[axis].clone(), |name| format!("u32({name})")));
        text = text.replacen(&attribute(numbers), &attribute(sizes), 1);
    }
    let mut directives = String::new();
    // Browsers need this one, and wgpu refuses it.
    if unit.needs.subgroups && unit.target == Target::WebGpu {
        directives += "enable subgroups;\n";
    }
    // GLSL allows these under any condition. WGSL wants to be told.
    if unit.needs.subgroups {
        directives += "diagnostic(off, subgroup_uniformity);\n";
    }
    if unit.needs.derivatives {
        directives += "diagnostic(off, derivative_uniformity);\n";
    }
    if !directives.is_empty() {
        text.insert_str(0, &(directives + "\n"));
    }
    if unit.needs.largest_float {
        // The shortest digits that round to it are above it, and so out of range.
        for before in [" ", "(", "-"] {
            text = text.replace(&format!("{before}{}f", f32::MAX), &format!("{before}3.40282346e38f"));
        }
    }
    text
}

/// The id and the name of each override. naga tells no one the names that it chooses, so they are read from the text.
fn override_names(unit: &Unit<'_>, text: &str) -> Vec<(u32, String)> {
    let declaration = |line: &str| {
        let (id, rest) = line.strip_prefix("@id(")?.split_once(") override ")?;
        Some((id.parse().ok()?, rest.split_once(':')?.0.into()))
    };
    text.lines().filter_map(declaration).take(unit.out.overrides.len()).collect()
}

/// Nothing here reads MSL, so the module is validated in full.
fn print_msl(
    module: &naga::Module,
    options: &msl::Options,
    pipeline: &msl::PipelineOptions,
) -> Result<(String, String)> {
    let flags = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
    let info = validate(module, flags, msl::supported_capabilities())?;
    let (text, mut written) = msl::write_string(module, &info, options, pipeline).map_err(|error| match error {
        msl::Error::UnsupportedAttribute(what)
        | msl::Error::UnsupportedFunction(what)
        | msl::Error::UnsupportedArrayOf(what) => {
            let (major, minor) = options.lang_version;
            Error::new(format_args!("`{what}` needs a later version than {major}.{minor}"))
        }
        other => inexpressible(&other),
    })?;
    let name = written.entry_point_names.swap_remove(0).map_err(|error| inexpressible(&error))?;
    Ok((text, name))
}

fn metal_options(unit: &Unit<'_>, options: &Options, translated: &Translated) -> Result<msl::Options> {
    let index = |slot: Slot| u8::try_from(slot.index).or_else(|_| unit.lacks(slot));
    let mut slots =
        msl::EntryPointResources { sizes_buffer: translated.sizes_slot.map(index).transpose()?, ..Default::default() };
    let mut used: Vec<_> =
        translated.slots.iter().filter(|(variable, _)| unit.variables.contains_key(variable)).collect();
    used.sort_unstable();
    for (&variable, &slot) in used {
        let index = unit.at(variable, index(slot))?;
        let mut target = msl::BindTarget { mutable: true, ..Default::default() };
        match slot.kind {
            _ if unit.ir.storage_class(unit.ir[variable].ty) == Some(ir::spv::StorageClass::PushConstant) => {
                slots.immediates_buffer = Some(index);
                continue;
            }
            SlotKind::Texture => target.texture = Some(index),
            SlotKind::Sampler => target.sampler = Some(msl::BindSamplerTarget::Resource(index)),
            _ => target.buffer = Some(index),
        }
        slots.resources.insert(binding_of(slot, true), target);
    }
    Ok(msl::Options {
        lang_version: (options.msl_version.major, options.msl_version.minor),
        per_entry_point_map: [(unit.out.entry_points[0].name.clone(), slots)].into(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: unit.needs.zeroed_workgroup,
        force_loop_bounding: false,
        ..Default::default()
    })
}

/// The buffers that end in an array of no fixed length, in the order of naga's struct of their sizes.
fn sized_buffers(unit: &Unit<'_>) -> Vec<ir::Value> {
    let mut buffers = Vec::new();
    for (&variable, declared) in &unit.variables {
        let (global, ty) = match *declared {
            Variable::Stored(global, ref stored) | Variable::StoredArray(global, ref stored) => (global, stored.ty),
            Variable::Words(global, _) => (global, unit.out.global_variables[global].ty),
            _ => continue,
        };
        let is_storage = matches!(unit.out.global_variables[global].space, AddressSpace::Storage { .. });
        if is_storage && unit.out.types[ty].inner.is_dynamically_sized(&unit.out.types) {
            buffers.push((global, variable));
        }
    }
    buffers.sort_unstable();
    buffers.dedup_by_key(|buffer| buffer.0);
    buffers.into_iter().map(|buffer| buffer.1).collect()
}
