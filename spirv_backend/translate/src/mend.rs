//! Corrects what naga makes of a prepared module, where SPIR-V has no way to say what is wanted.

use naga::{
    Arena, AtomicFunction, BinaryOperator, Block, Expression, Function, Handle, LocalVariable, Range, Span, Statement,
    Type, TypeInner, UniqueArena,
};

pub(crate) fn mend(function: &mut Function, types: &UniqueArena<Type>) {
    let mut body = std::mem::take(&mut function.body);
    mend_block(function, types, &mut body);
    function.body = body;
}

fn mend_block(function: &mut Function, types: &UniqueArena<Type>, block: &mut Block) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(body) => mend_block(function, types, body),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                [first, second].into_iter().for_each(|body| mend_block(function, types, body))
            }
            // No case falls through by now, but naga thinks that one does if it ends in an `if` whose arms both leave.
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| {
                case.fall_through &= case.body.is_empty();
                mend_block(function, types, &mut case.body);
            }),
            Statement::Atomic { .. } => {
                retry_exchange(function, types, statement).into_iter().for_each(|retrying| *statement = retrying)
            }
            _ => {}
        }
    }
}

/// A compare-exchange in WGSL and MSL may fail though the values are equal, and SPIR-V's may not. It becomes
///
/// ```text
/// loop { result = exchange; if result.exchanged | result.old_value != comparator { break; } }
/// ```
fn retry_exchange(function: &mut Function, types: &UniqueArena<Type>, exchange: &Statement) -> Option<Statement> {
    let &Statement::Atomic {
        pointer,
        fun: fun @ AtomicFunction::Exchange { compare: Some(comparator) },
        value,
        result: Some(variable),
    } = exchange
    else {
        return None;
    };
    let Expression::AtomicResult { ty, .. } = function.expressions[variable] else { return None };
    let TypeInner::Struct { members, .. } = &types[ty].inner else { return None };
    let reads_old =
        |(_, user): &(_, &Expression)| matches!(**user, Expression::AccessIndex { base, index: 0 } if base == variable);
    let (user, _) = function.expressions.iter().find(reads_old)?;
    // An expression may name only earlier ones, so the old result's slot becomes the variable that its users read.
    let local =
        function.local_variables.append(LocalVariable { name: None, ty: members[0].ty, init: None }, Span::UNDEFINED);
    let expressions = &mut function.expressions;
    let result = std::mem::replace(expressions.get_mut(variable), Expression::LocalVariable(local));
    *expressions.get_mut(user) = Expression::Load { pointer: variable };

    let result = add(expressions, result);
    let old = add(expressions, Expression::AccessIndex { base: result, index: 0 });
    let exchanged = add(expressions, Expression::AccessIndex { base: result, index: 1 });
    let differs = add(expressions, Expression::Binary { op: BinaryOperator::NotEqual, left: old, right: comparator });
    let is_done =
        add(expressions, Expression::Binary { op: BinaryOperator::InclusiveOr, left: exchanged, right: differs });
    let body = Block::from_vec(vec![
        Statement::Atomic { pointer, fun, value, result: Some(result) },
        Statement::Emit(Range::new_from_bounds(old, is_done)),
        Statement::Store { pointer: variable, value: old },
        Statement::If { condition: is_done, accept: Block::from_vec(vec![Statement::Break]), reject: Block::new() },
    ]);
    Some(Statement::Loop { body, continuing: Block::new(), break_if: None })
}

fn add(expressions: &mut Arena<Expression>, expression: Expression) -> Handle<Expression> {
    expressions.append(expression, Span::UNDEFINED)
}
