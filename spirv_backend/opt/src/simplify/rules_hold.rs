//! Evaluates both sides of every rule on awkward values.

use const_eval::{Scalar, ScalarType};
use ir::spv::{Class, Op};

use super::matcher::{Rule, Term, VARIABLES};
use super::rules::RULES;
use crate::fold;
use crate::opcode::GlslOps;

const INTEGERS: [u32; 7] = [0, 1, 2, 7, 8, 1 << 31, u32::MAX];
const FLOATS: [f32; 7] = [0.5, -1.25, 3.0, 0.0, -0.0, f32::INFINITY, f32::NAN];
/// An inexact rule need only hold for the first few floats.
const ORDINARY_FLOATS: usize = 3;

/// These have no meaning on scalars.
const UNCHECKED: [&str; 4] = ["transpose_twice", "image_of_sampled", "transposed_times", "times_transposed"];

fn scalar_of(declaration: Op) -> ScalarType {
    match declaration {
        Op::TypeBool => ScalarType::Bool,
        Op::TypeInt => ScalarType::U32,
        _ => ScalarType::F32,
    }
}

fn result_type(op: Op) -> ScalarType {
    match op.scalar_types() {
        Some((_, result)) => scalar_of(result),
        None if matches!(op, Op::SAbs | Op::UMin | Op::UMax | Op::SMin | Op::SMax | Op::Bitcast) => ScalarType::U32,
        None if op == Op::Select => ScalarType::Bool,
        None => ScalarType::F32,
    }
}

fn operand_type(op: Op, position: usize, result: ScalarType) -> ScalarType {
    match op.scalar_types() {
        Some((operand, _)) if op.class() == Class::Comparison => scalar_of(operand),
        None if op == Op::Select && position == 0 => ScalarType::Bool,
        _ => result,
    }
}

/// `choices` says which of the awkward values each variable has.
fn evaluate(term: &Term, ty: ScalarType, choices: &[usize; VARIABLES]) -> Option<Scalar> {
    match *term {
        Term::Any(variable) | Term::Constant(variable) => Some(match (ty, choices[usize::from(variable)]) {
            (ScalarType::F32, choice) => Scalar::from_f32(FLOATS[choice]),
            (_, choice) => Scalar::from_u32(INTEGERS[choice]).convert(ty),
        }),
        Term::Number(number) => Some(Scalar::from_f64(ty, number.into())),
        Term::Inst(op, terms) => {
            let operand = |(position, term)| evaluate(term, operand_type(op, position, ty), choices).map(|arg| [arg]);
            let args: Vec<[Scalar; 1]> = terms.iter().enumerate().map(operand).collect::<Option<_>>()?;
            Some(fold::scalars(op, &args.iter().map(|arg| &arg[..]).collect::<Vec<_>>(), ty)?[0])
        }
    }
}

fn variables(term: &Term) -> u8 {
    match *term {
        Term::Any(variable) | Term::Constant(variable) => 1 << variable,
        Term::Number(_) => 0,
        Term::Inst(_, terms) => terms.iter().map(variables).fold(0, |all, some| all | some),
    }
}

/// Returns for how many choices of values the rule applied.
fn check(rule: &Rule) -> usize {
    let Term::Inst(op, _) = rule.pattern else { unreachable!("a pattern starts with an opcode") };
    let ty = result_type(op);
    let base = if rule.is_inexact { ORDINARY_FLOATS } else { FLOATS.len() };
    let used: Vec<usize> = (0..VARIABLES).filter(|variable| variables(&rule.pattern) & 1 << variable != 0).collect();
    let holds = |case: usize| {
        let mut choices = [0; VARIABLES];
        used.iter().zip(0..).for_each(|(&variable, digit)| choices[variable] = case / base.pow(digit) % base);
        let a = evaluate(&Term::Constant(4), ty, &choices)?;
        let b = evaluate(&Term::Constant(5), ty, &choices)?;
        if rule.guard.is_some_and(|guard| !guard(a, b)) {
            return None;
        }
        let before = evaluate(&rule.pattern, ty, &choices)?;
        let after = evaluate(&rule.result, ty, &choices).unwrap_or_else(|| panic!("{} is undefined", rule.name));
        let (x, y) = (before.as_f64(), after.as_f64());
        let agree = before == after || (x.is_nan() && y.is_nan()) || (rule.is_inexact && (x - y).abs() < 1e-5);
        assert!(agree, "{} turns {before} into {after} for {choices:?}", rule.name);
        Some(())
    };
    (0..base.pow(used.len() as u32)).filter_map(holds).count()
}

#[test]
fn every_rule_keeps_the_value() {
    let never_applied: Vec<_> = RULES.iter().filter(|rule| check(rule) == 0).map(|rule| rule.name).collect();
    assert_eq!(never_applied, UNCHECKED);
}
