//! Makes the two sides of a boundary declare the same, as other languages demand and Vulkan does not.
//!
//! | Vulkan allows | It becomes |
//! |---|---|
//! | an input that nothing reads and nothing provides | no input |
//! | `out vec4 a` with `flat in vec4 a` | `flat out vec4 a`, since only the input's interpolation counts |
//! | `out vec4 a` with `in vec2 a` | `in vec4 a`, of which `xy` is read |

use ir::interface::{Qualifiers, Role, StageVariable};
use ir::spv::Op;
use ir::{Annotation, Module};

use crate::edits::Edits;
use crate::varyings::{self, Pair, Side, Varying};

const INTERPOLATION: Qualifiers =
    Qualifiers::FLAT.union(Qualifiers::NO_PERSPECTIVE).union(Qualifiers::CENTROID).union(Qualifiers::SAMPLE);

pub fn run(producer: &mut Module, consumer: &mut Module) {
    let Some(outputs) = Side::of(producer, Role::Output) else { return };
    let Some(mut inputs) = Side::of(consumer, Role::Input) else { return };
    let is_provided = |input: &Varying| outputs.varyings.iter().any(|output| output.places == input.places);
    for input in inputs.varyings.extract_if(.., |input| !input.is_needed() && !is_provided(input)) {
        varyings::retire(consumer, input.variable);
    }
    for output in &outputs.varyings {
        interpolate_as_inputs(producer, output, &inputs);
    }
    let mut edits = Edits::default();
    for pair in varyings::pairs(&outputs, &inputs) {
        if pair.input_lanes < pair.output_lanes && can_widen(consumer, &pair) {
            widen(consumer, &pair, &mut edits);
        }
    }
    edits.apply(consumer);
}

fn interpolate_as_inputs(module: &mut Module, output: &Varying, inputs: &Side) {
    let wanted = |part: &StageVariable| {
        let mut candidates = inputs.overlapping(output).flat_map(|input| &input.parts);
        let input = candidates.find(|it| (it.location, it.component) == (part.location, part.component));
        input.unwrap_or(part).qualifiers & INTERPOLATION
    };
    if output.parts.iter().all(|part| wanted(part) == part.qualifiers & INTERPOLATION) {
        return;
    }
    let is_other = |it: Annotation<'_>| !INTERPOLATION.decorations().any(|own| it.decoration == Some(own));
    module.retain_annotations(output.variable, is_other);
    if let Some((block, _)) = output.parts[0].member {
        module.retain_annotations(block, is_other);
    }
    for part in &output.parts {
        for decoration in wanted(part).decorations() {
            match part.member {
                Some((block, index)) => module.decorate_member(block, index, decoration, &[]),
                None => module.decorate(output.variable, decoration, &[]),
            }
        }
    }
}

/// A pointer to one lane keeps its type, and any other pointer would not.
fn can_widen(module: &Module, pair: &Pair<'_>) -> bool {
    let uses = &pair.input.uses;
    let mut chains = uses.chains.iter().map(|site| module.function(site.function).values(site.inst));
    pair.input_lanes > 1 && !uses.escapes && chains.all(|operands| operands.len() == 2)
}

fn widen(module: &mut Module, pair: &Pair<'_>, edits: &mut Edits) {
    let input = pair.input;
    let scalar = module.scalar_type(input.parts[0].ty);
    let ty = module.type_vector(scalar, pair.output_lanes);
    let wide = varyings::redeclare(module, input.variable, ty);
    for chain in &input.uses.chains {
        module.function_mut(chain.function).values_mut(chain.inst)[0] = wide;
    }
    let lanes: Vec<_> = (0..pair.input_lanes).collect();
    for &load in &input.uses.loads {
        if module.function(load.function).values(load.inst)[0] == input.variable {
            let whole = edits.insert(module, load, (Op::Load, ty), &[wide], &[]);
            module.function_mut(load.function).rewrite(load.inst, Op::VectorShuffle, &[whole, whole], &lanes);
        }
    }
}
