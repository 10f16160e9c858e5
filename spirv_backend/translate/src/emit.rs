//! Has naga read a prepared module and print it.

use std::thread;

use ir::spv;
use naga::back::{hlsl, msl, wgsl};
use naga::valid::{Capabilities, EntryPointError, ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{AddressSpace, TypeInner};

use crate::job::Job;
use crate::mend::mend;
use crate::prepare::prepare;
use crate::{Error, Result, Target};

/// A shading language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// WebGPU's, with the extensions of wgpu where the shader needs them.
    Wgsl,
    /// Metal's, version 2.4.
    Msl,
    /// Direct3D's, for shader model 6.2.
    Hlsl,
}

/// The register space of the constant buffer that holds the push constants in HLSL.
const PUSH_CONSTANT_SPACE: u8 = 254;

pub(crate) fn write(job: &mut Job<'_>) -> Result<String> {
    let language = match job.target {
        Target::Wgsl => Language::Wgsl,
        Target::Msl => Language::Msl,
        Target::Hlsl => Language::Hlsl,
        Target::WebGpu | Target::Glsl(_) => return Err(Error::unsupported("this language")),
    };
    let mut module = job.module.clone();
    prepare(&mut module, language, job.options.sampler_offset)?;
    let words = ir::write(&module).map_err(|error| explain(&error))?;
    isolate(|| print(&words, language))
}

/// naga recurses over statements and expressions, and asserts what it assumes about a module. So it gets a thread of its
/// own with a deep stack, where there are threads.
fn isolate(work: impl FnOnce() -> Result<String> + Send) -> Result<String> {
    const STACK_BYTES: usize = 256 << 20;
    if cfg!(target_family = "wasm") {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|error| explain(&error))?;
        worker.join().unwrap_or_else(|_| Err(Error::new("naga cannot read this module")))
    })
}

fn print(words: &[u32], language: Language) -> Result<String> {
    let options = naga::front::spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: false,
        block_ctx_dump_prefix: None,
    };
    let mut module = naga::front::spv::Frontend::new(words.iter().copied(), &options).parse().map_err(name_feature)?;
    module.functions.iter_mut().for_each(|(_, function)| mend(function, &module.types));
    validate(&module, Capabilities::all())?;
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    match language {
        Language::Wgsl => print_wgsl(&module),
        Language::Msl => print_msl(&module),
        Language::Hlsl => print_hlsl(&module),
    }
}

fn validate(module: &naga::Module, capabilities: Capabilities) -> Result<ModuleInfo> {
    let name_fault = |error: Box<naga::WithSpan<ValidationError>>| match error.into_inner() {
        ValidationError::EntryPoint { source: EntryPointError::BindingCollision(variable), .. } => {
            let name = module.global_variables[variable].name.as_deref().unwrap_or_default();
            Error::unsupported(format_args!("sharing a binding between `{name}` and another resource"))
        }
        // Which of naga's own functions holds the fault means nothing to the author.
        ValidationError::Function { source, .. } => explain(&source),
        other => explain(&other),
    };
    Validator::new(ValidationFlags::all(), capabilities).validate(module).map_err(name_fault)
}

/// naga prints some things that WGSL lacks, so the text is read back before it is trusted.
fn print_wgsl(module: &naga::Module) -> Result<String> {
    let info = validate(module, Capabilities::all())?;
    let mut text = wgsl::write_string(module, &info, wgsl::WriterFlags::empty()).map_err(|error| explain(&error))?;
    // GLSL allows a derivative under any condition. WGSL wants to be told.
    if ["textureSample", "dpdx", "dpdy", "fwidth"].iter().any(|function| text.contains(function)) {
        text.insert_str(0, "diagnostic(off, derivative_uniformity);\n\n");
    }
    let reread = naga::front::wgsl::parse_str(&text).map_err(|error| Error::new(error.message()))?;
    validate(&reread, Capabilities::all())?;
    Ok(text)
}

fn print_hlsl(module: &naga::Module) -> Result<String> {
    let info = validate(module, hlsl::supported_capabilities())?;
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_2,
        immediates_target: Some(hlsl::BindTarget { space: PUSH_CONSTANT_SPACE, ..Default::default() }),
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut text = String::new();
    let written = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, &info, None);
    written
        .map_err(|error| explain(&error))?
        .entry_point_names
        .into_iter()
        .try_for_each(|name| name.map(drop).map_err(|error| explain(&error)))?;
    Ok(text)
}

fn print_msl(module: &naga::Module) -> Result<String> {
    let info = validate(module, msl::supported_capabilities())?;
    let slots = metal_slots(module)?;
    let options = msl::Options {
        lang_version: (2, 4),
        per_entry_point_map: module.entry_points.iter().map(|entry| (entry.name.clone(), slots.clone())).collect(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let writes_point_size = |ty: &naga::Type| match &ty.inner {
        TypeInner::Struct { members, .. } => {
            members.iter().any(|member| member.binding == Some(naga::Binding::BuiltIn(naga::BuiltIn::PointSize)))
        }
        _ => false,
    };
    let allow_and_force_point_size = module.types.iter().any(|(_, ty)| writes_point_size(ty));
    let pipeline = msl::PipelineOptions { allow_and_force_point_size, ..Default::default() };
    let (text, written) = msl::write_string(module, &info, &options, &pipeline).map_err(|error| explain(&error))?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop).map_err(|error| explain(&error)))?;
    Ok(text)
}

/// Metal numbers buffers, textures and samplers apart. Each kind counts from 0 in the order of set and binding. The
/// push constants and then the lengths of run-time arrays take the next two buffers.
fn metal_slots(module: &naga::Module) -> Result<msl::EntryPointResources> {
    let mut variables: Vec<_> =
        module.global_variables.iter().filter_map(|(_, variable)| Some((variable.binding?, variable))).collect();
    variables.sort_by_key(|variable| variable.0);
    variables.dedup_by_key(|variable| variable.0);
    let (mut slots, [mut buffers, mut textures, mut samplers]) = (msl::EntryPointResources::default(), [0u8; 3]);
    let next = |count: &mut u8| {
        *count = count.checked_add(1).ok_or_else(|| Error::unsupported("a 256th resource of one kind"))?;
        Ok(Some(*count - 1))
    };
    for (binding, variable) in variables {
        let mut target = msl::BindTarget { mutable: true, ..Default::default() };
        match (variable.space, &module.types[variable.ty].inner) {
            (_, TypeInner::Sampler { .. }) => {
                target.sampler = next(&mut samplers)?.map(msl::BindSamplerTarget::Resource)
            }
            (AddressSpace::Handle, TypeInner::Image { .. }) => target.texture = next(&mut textures)?,
            _ => target.buffer = next(&mut buffers)?,
        }
        slots.resources.insert(binding, target);
    }
    (slots.immediates_buffer, slots.sizes_buffer) = (next(&mut buffers)?, next(&mut buffers)?);
    Ok(slots)
}

/// naga gives an enumerant that it lacks as a number.
fn name_feature(error: naga::front::spv::Error) -> Error {
    use naga::front::spv::Error as Naga;
    Error::unsupported(match error {
        Naga::UnsupportedInstruction(_, op) => format!("Op{op:?}"),
        Naga::UnknownInstruction(op) => format!("Op{:?}", spv::Op(op)),
        Naga::UnknownCapability(word) => format!("the capability {:?}", spv::Capability(word)),
        Naga::UnsupportedExtInst(word) => format!("the function {:?}", spv::Glsl(word)),
        Naga::UnsupportedExecutionMode(word) => format!("the execution mode {:?}", spv::ExecutionMode(word)),
        Naga::UnsupportedStorageClass(word) => format!("the storage class {:?}", spv::StorageClass(word)),
        Naga::UnsupportedImageDim(word) => format!("the image dimension {:?}", spv::Dim(word)),
        Naga::UnsupportedImageFormat(word) => format!("the image format {:?}", spv::ImageFormat(word)),
        Naga::UnsupportedBuiltIn(word) => format!("the built-in {:?}", spv::BuiltIn(word)),
        Naga::UnsupportedGroupOperation(word) => format!("the group operation {:?}", spv::GroupOperation(word)),
        Naga::InconsistentComparisonSampling(_) => {
            "sampling one texture or sampler both with and without comparison".into()
        }
        other => return explain(&other),
    })
}

/// An error with its causes.
fn explain(error: &dyn std::error::Error) -> Error {
    let causes = std::iter::successors(Some(error), |error| (*error).source());
    Error::new(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}
