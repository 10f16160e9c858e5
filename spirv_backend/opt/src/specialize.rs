//! Sets the defaults of specialization constants, and freezes them as a driver does when it creates a pipeline.
//!
//! With constant 3 frozen at 16, `const int half = N / 2` becomes 8 too. A constant that depends on one that is not
//! frozen stays specializable. Constants change in place, so array lengths and workgroup sizes follow.

use std::borrow::Cow;

use const_eval::{Scalar, ScalarType};
use ir::spv::{Decoration, ExecutionMode, Op};
use ir::{Globals, Module, Value};

use crate::facts::Facts;
use crate::fold::{self, Parts};
use crate::{Error, Freeze, Options, SpecValue, overlaps};

pub(crate) fn specialize(module: &mut Module, options: &Options) -> Result<(), Error> {
    let facts = Facts::of(module);
    let has_specialized_length =
        |global: Value| module[global].op == Op::TypeArray && module.is_spec_constant(module.values(global)[1]);
    let original = module.all().any(has_specialized_length).then(|| module.globals.clone());
    apply(&mut module.globals, options, &facts)?;
    check_sizes(module)?;
    match original {
        Some(original) => check_overlaps(module, original, &facts),
        None => Ok(()),
    }
}

/// The globals of `module` with each derived specialization constant folded at its default, for [`Measures`].
///
/// [`Measures`]: ir::interface::Measures
pub fn default_constants(module: &Module) -> Cow<'_, Globals> {
    if module.all().any(|global| module[global].op == Op::SpecConstantOp)
        && let Ok(frozen) = frozen_at_defaults(module.globals.clone(), &Facts::of(module))
    {
        return Cow::Owned(frozen);
    }
    Cow::Borrowed(&module.globals)
}

fn frozen_at_defaults(mut globals: Globals, facts: &Facts) -> Result<Globals, Error> {
    apply(&mut globals, &Options { freeze: Freeze::All, ..Options::default() }, facts)?;
    Ok(globals)
}

/// Refuses an overlap that the new defaults bring about, or that freezing makes final. One that the module had at its
/// old defaults may yet be mended when the pipeline is made.
fn check_overlaps(module: &Module, original: Globals, facts: &Facts) -> Result<(), Error> {
    let find = |globals: &Globals| overlaps::find(module, globals);
    let at_defaults = |globals: Globals| frozen_at_defaults(globals, facts).map(|frozen| find(&frozen));
    let frozen = &find(&module.globals) - &find(&original);
    let by_default = &at_defaults(module.globals.clone())? - &at_defaults(original)?;
    match frozen.union(&by_default).next() {
        Some(overlap) => Err(Error::Overlap(overlap.describe(module))),
        None => Ok(()),
    }
}

fn apply(globals: &mut Globals, options: &Options, facts: &Facts) -> Result<(), Error> {
    for global in globals.all() {
        match globals[global].op {
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => set(globals, global, options)?,
            Op::SpecConstantComposite | Op::SpecConstantCompositeReplicateEXT | Op::SpecConstantOp => {
                derive(globals, global, facts)
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_sizes(module: &Module) -> Result<(), Error> {
    let is_too_small = |&size: &Value| {
        let scalar = fold::scalar_type(module, module[size].ty).zip(module.default_bits(size));
        scalar.is_some_and(|(ty, bits)| Scalar { ty, bits }.as_f64() < 1.0)
    };
    if module.all().any(|global| module[global].op == Op::TypeArray && is_too_small(&module.values(global)[1])) {
        return Err(Error::SizeBelowOne("the length of an array"));
    }
    let modes = module.entry_points.iter().filter_map(|entry| entry.mode(ExecutionMode::LocalSizeId));
    let constants = module.workgroup_size_constant().into_iter().flat_map(|global| module.values(global));
    if modes.flat_map(|mode| &mode.values).chain(constants).any(is_too_small) {
        return Err(Error::SizeBelowOne("the size of a workgroup"));
    }
    Ok(())
}

fn set(globals: &mut Globals, constant: Value, options: &Options) -> Result<(), Error> {
    let ty = globals[constant].ty;
    let id = globals.decoration_word(constant, Decoration::SpecId);
    let given = options.specializations.iter().rfind(|given| Some(given.id) == id);
    let Some(mut bits) = globals.default_bits(constant) else { return Ok(()) };
    if let Some(given) = given {
        let scalar_type = fold::scalar_type(globals, ty);
        let wrong = || Error::WrongSpecValue { id: given.id, expected: describe(scalar_type) };
        bits = read(&given.value, scalar_type, globals.width(ty).unwrap_or(u32::BITS)).ok_or_else(wrong)?;
    }
    let is_frozen = options.freeze == Freeze::All || (options.freeze == Freeze::Given && given.is_some());
    let model = if is_frozen { globals.const_scalar(ty, bits) } else { globals.spec_constant(ty, bits, None) };
    become_like(globals, constant, model);
    globals.retain_annotations(constant, |annotation| !is_frozen || annotation.decoration != Some(Decoration::SpecId));
    Ok(())
}

/// Folds a constant that is derived from others, if they are all frozen.
fn derive(globals: &mut Globals, constant: Value, facts: &Facts) {
    let ir::Inst { op, ty, .. } = globals[constant];
    let args = Parts::from_slice(globals.values(constant));
    if !args.iter().all(|&arg| globals.is_constant(arg) || globals.is_undef(arg)) {
        return;
    }
    match (op, globals.literals(constant).to_vec().split_first()) {
        (Op::SpecConstantComposite, _) => globals[constant].op = Op::ConstantComposite,
        (Op::SpecConstantCompositeReplicateEXT, _) => globals[constant].op = Op::ConstantCompositeReplicateEXT,
        (_, Some((&opcode, literals))) => {
            let op = Op(opcode as u16);
            if args.first().is_some_and(|&first| facts.may_fold(globals, op, ty, first))
                && !globals.has_decoration(constant, Decoration::FPRoundingMode)
                && let Some(result) = fold::evaluate(globals, op, ty, &args, literals)
            {
                become_like(globals, constant, result);
            }
        }
        _ => {}
    }
}

fn become_like(globals: &mut Globals, constant: Value, model: Value) {
    let op = globals[model].op;
    let values = globals.values(model).to_vec();
    let literals = globals.literals(model).to_vec();
    globals.rewrite(constant, op, &values, &literals);
}

/// The bits that `value` gives a constant that takes up `width` bits.
fn read(value: &SpecValue, ty: Option<ScalarType>, width: u32) -> Option<u64> {
    match value {
        SpecValue::Bytes(bytes) if bytes.len() != width.div_ceil(8) as usize => None,
        SpecValue::Bytes(bytes) => Some(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))),
        SpecValue::Text(text) => parse(text, ty?).map(|scalar| scalar.bits),
    }
}

fn parse(text: &str, ty: ScalarType) -> Option<Scalar> {
    match (ty, text) {
        (ScalarType::Bool, "true" | "1") => Some(Scalar::from_bool(true)),
        (ScalarType::Bool, "false" | "0") => Some(Scalar::from_bool(false)),
        (ScalarType::Bool, _) => None,
        (ScalarType::F32, _) => text.parse().ok().map(Scalar::from_f32),
        _ if ty.is_float() => text.parse().ok().map(|number| Scalar::from_f64(ty, number)),
        _ => {
            let hexadecimal = text.strip_prefix("0x");
            let number: i128 = match hexadecimal {
                Some(digits) => i128::from_str_radix(digits, 16).ok()?,
                None => text.parse().ok()?,
            };
            let values = i128::from(ty.mask()) + 1;
            let lowest = if ty.is_signed() && hexadecimal.is_none() { -values / 2 } else { 0 };
            (lowest..lowest + values).contains(&number).then(|| Scalar::from_bits(ty, number as u64))
        }
    }
}

fn describe(ty: Option<ScalarType>) -> String {
    match ty {
        None => "given as the bytes of its type".into(),
        Some(ScalarType::Bool) => "a bool".into(),
        Some(ty) if ty.is_float() => format!("a float of {} bits", ty.bits()),
        Some(ty) if ty.is_signed() => format!("a signed integer of {} bits", ty.bits()),
        Some(ty) => format!("an unsigned integer of {} bits", ty.bits()),
    }
}
