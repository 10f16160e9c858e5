//! Inlines the calls whose arguments a language cannot pass.
//!
//! `void add(shared int* p) { *p += 1; } … add(&total);` becomes `total += 1;`.
//!
//! Afterwards a pointer argument is a variable of the caller that no other argument names, so that copying it in and
//! out is the same as passing its address, or it leads to one texture or sampler. Every use of a buffer, a storage image
//! or a stage variable is then in the function that names the variable.

use ir::interface::ImageClass;
use ir::spv::{FunctionControl, Op, StorageClass};
use ir::{Function, Globals, Module, Type, Value};

use super::entry_point::forget_uncalled_functions;
use crate::editor::instructions;
use crate::job::Job;
use crate::{Error, Result, Target};

pub(crate) fn inline_unpassable(job: &mut Job<'_>) -> Result {
    let (module, target) = (&mut job.module, job.target);
    module.functions.iter().try_for_each(|function| refuse_variable_pointers(module, function))?;
    if module.functions.len() == 1 || first_unpassable_call(module, target).is_none() {
        return Ok(());
    }
    // Inlining one call with aliased arguments hands them on to the calls inside it.
    let has_aliases = |function| instructions(function).any(|inst| has_odd_addresses(module, function, inst));
    let any_has_aliases = module.functions.iter().any(has_aliases);
    let needs_inlining = |function: &Function| {
        let is_address = |&param: &Value| is_local_pointer(module, function[param].ty);
        has_unpassable_param(module, function, target) || (any_has_aliases && function.params().iter().any(is_address))
    };
    let is_inlined: Vec<bool> = module.functions.iter().map(needs_inlining).collect();
    inline(module, &is_inlined)?;
    match first_unpassable_call(module, target) {
        Some((function, call)) => {
            let refusal = Error::new("this call has an argument that cannot be passed, and it cannot be inlined");
            Err(refusal.at_value(module, function, call))
        }
        None => Ok(()),
    }
}

/// Inlines the functions that are marked, as far as the optimiser can, and no others.
pub(super) fn inline(module: &mut Module, is_inlined: &[bool]) -> Result {
    let controls: Vec<FunctionControl> = module.functions.iter().map(|function| function.control).collect();
    for (function, &is_inlined) in module.functions.iter_mut().zip(is_inlined) {
        function.control = if is_inlined { FunctionControl::None } else { FunctionControl::DontInline };
    }
    let options = opt::Options { pipeline: opt::Pipeline::Passes(vec![opt::Pass::Inline]), ..opt::Options::default() };
    opt::optimize(module, &options).map_err(Error::new)?;
    for (function, control) in module.functions.iter_mut().zip(controls) {
        function.control = control;
    }
    forget_uncalled_functions(module)
}

/// A pointer, image or sampler that is chosen at run time, stored or returned names no one variable.
fn refuse_variable_pointers(globals: &Globals, function: &Function) -> Result {
    let is_handle = |ty: Type| {
        let is_opaque = matches!(globals[ty].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
        is_opaque || globals.storage_class(ty).is_some_and(|class| class != StorageClass::PhysicalStorageBuffer)
    };
    let holds_handle = |value: &Value| {
        let ty = function[*value].ty;
        match function[*value].op {
            Op::Variable => globals.pointee(ty).is_some_and(|held| is_handle(globals.innermost_element(held))),
            Op::Phi | Op::Select | Op::FunctionCall => is_handle(ty),
            _ => false,
        }
    };
    let params = function.order.iter().flat_map(|&block| function.block_params(block));
    match function.variables().iter().chain(params).copied().chain(instructions(function)).find(holds_handle) {
        Some(value) => {
            let refusal = Error::unsupported("a pointer, image or sampler that is a variable");
            Err(refusal.at_value(globals, function, value))
        }
        None => Ok(()),
    }
}

fn first_unpassable_call(module: &Module, target: Target) -> Option<(&Function, Value)> {
    let is_unpassable: Vec<bool> = module.functions.iter().map(|it| has_unpassable_param(module, it, target)).collect();
    module.functions.iter().find_map(|function| {
        let mut calls = instructions(function).filter(|&inst| function[inst].op == Op::FunctionCall);
        let call = calls.find(|&call| {
            let callee = module.as_function(function.values(call)[0]);
            callee.is_some_and(|callee| is_unpassable[callee.index()]) || has_odd_addresses(module, function, call)
        })?;
        Some((function, call))
    })
}

fn has_unpassable_param(globals: &Globals, function: &Function, target: Target) -> bool {
    function.params().iter().any(|&param| !can_pass(globals, function[param].ty, target))
}

fn can_pass(globals: &Globals, ty: Type, target: Target) -> bool {
    let held = match globals.storage_class(ty) {
        Some(StorageClass::Function | StorageClass::PhysicalStorageBuffer) => return true,
        Some(StorageClass::UniformConstant) => globals.pointee(ty).unwrap_or(ty),
        Some(_) => return false,
        None => ty,
    };
    let element = globals.innermost_element(held);
    // GLSL has only combined samplers, so each pair must be known where it is used.
    let has_separate_samplers = !matches!(target, Target::Glsl(_));
    let is_passable = match globals.image(element).map(|image| image.class) {
        Some(ImageClass::Combined) => true,
        Some(ImageClass::Texture | ImageClass::Subpass) => has_separate_samplers,
        Some(ImageClass::Storage | ImageClass::Attachment) => false,
        None if globals[element].op == Op::TypeSampler => has_separate_samplers,
        None => return true,
    };
    is_passable && element == held
}

fn is_local_pointer(globals: &Globals, ty: Type) -> bool {
    globals.storage_class(ty) == Some(StorageClass::Function)
}

/// Whether `inst` is a call that passes the address of a part of a variable, or one address twice.
fn has_odd_addresses(globals: &Globals, function: &Function, inst: Value) -> bool {
    if function[inst].op != Op::FunctionCall {
        return false;
    }
    let is_address = |argument: &Value| argument.is_local() && is_local_pointer(globals, function[*argument].ty);
    let mut addresses: Vec<Value> = function.values(inst).iter().copied().filter(is_address).collect();
    addresses.sort_unstable();
    addresses.windows(2).any(|pair| pair[0] == pair[1])
        || addresses.iter().any(|&address| !matches!(function[address].op, Op::Variable | Op::FunctionParameter))
}
