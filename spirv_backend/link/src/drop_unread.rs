//! Drops the outputs that the consumer never reads. The optimiser then drops the work behind them.
//!
//! An output that is only written loses its stores. One that the producer reads back becomes a private variable, unless
//! other invocations can read it too, as in a tessellation control or mesh shader.

use ir::spv::{ExecutionModel, StorageClass};
use ir::{Flags, Module};

use crate::edits::Edits;
use crate::varyings::{self, Side, Varying};

pub fn run((producer, outputs): (&mut Module, &Side), (consumer, inputs): (&mut Module, &mut Side)) {
    let mut edits = Edits::default();
    for output in &outputs.varyings {
        if !output.is_plain || output.uses.escapes || inputs.overlapping(output).any(Varying::is_needed) {
            continue;
        }
        if output.uses.loads.is_empty() {
            output.uses.all().for_each(|site| edits.remove(site));
        } else if can_be_private(producer, outputs.model, output) {
            make_private(producer, output);
        } else {
            continue;
        }
        varyings::retire(producer, output.variable);
        // A language that matches stages by position has kept its unused inputs until now.
        for input in inputs.varyings.extract_if(.., |input| input.overlaps(output)) {
            varyings::retire(consumer, input.variable);
        }
    }
    edits.apply(producer);
}

/// A struct may carry an interface's decorations, and a narrow type may be allowed only in an interface.
fn can_be_private(module: &Module, model: ExecutionModel, output: &Varying) -> bool {
    let is_unshared =
        matches!(model, ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry);
    let shape = module.numeric(module.innermost_element(output.parts[0].ty));
    is_unshared && output.parts[0].member.is_none() && shape.is_some_and(|shape| shape.scalar.bits() >= u32::BITS)
}

fn make_private(module: &mut Module, output: &Varying) {
    let initializer = module.values(output.variable).first().copied();
    let private = module.variable(StorageClass::Private, output.parts[0].ty, initializer);
    let precision = module[output.variable].flags & Flags::RELAXED_PRECISION;
    module[private].flags |= precision;
    for site in &output.uses.chains {
        if let Some(pointee) = module.pointee(module.function(site.function)[site.inst].ty) {
            let pointer = module.type_pointer(StorageClass::Private, pointee);
            module.function_mut(site.function)[site.inst].ty = pointer;
        }
    }
    for site in output.uses.all() {
        let base = &mut module.function_mut(site.function).values_mut(site.inst)[0];
        if *base == output.variable {
            *base = private;
        }
    }
}
