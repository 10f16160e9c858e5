//! Expressions of a wanted type. A rule that cannot make the type gives `None`, and another is tried.

use fastrand::Rng;

use super::Generator;
use super::machine::{Expr, Scalars, blaming, call_text};
use super::operations::{COMPARISONS, Form, OPERATIONS, Operand, Operation};
use super::types::{Kind, ONE, Type};

const MAX_REPEATED_NODES: u32 = 6;

pub(super) fn scalar(kind: Kind, value: i128) -> Expr {
    Expr::new(&kind.into(), kind.literal(value), move |_| Ok(vec![value]))
}

fn literal(ty: &Type, rng: &mut Rng) -> Expr {
    let (text, value) = ty.literal(rng);
    Expr::new(ty, text, move |_| Ok(value.clone()))
}

/// `a & mask`, which is never negative.
pub(super) fn masked(a: Expr, mask: i128) -> Expr {
    let (kind, _) = a.ty.lanes().expect("integers");
    let text = format!("({} & {})", a.text, kind.literal(mask));
    Expr::pure(&a.ty.clone(), text, vec![a], move |values| Some(values[0].iter().map(|a| a & mask).collect()))
}

/// `from` as a `ty` with as many lanes. `text` may or may not name the conversion.
fn converted(ty: &Type, text: String, from: Expr) -> Option<Expr> {
    let ((source, _), (target, _)) = (from.ty.lanes()?, ty.lanes()?);
    Some(Expr::pure(ty, text, vec![from], move |values| values[0].iter().map(|&a| source.convert(a, target)).collect()))
}

impl Generator<'_> {
    /// An expression with about `depth` levels of operators.
    pub(super) fn expr(&mut self, ty: &Type, depth: usize) -> Expr {
        self.mutable_node(ty, |this| {
            let depth = depth.saturating_sub(ty.scalar_count() / 8);
            let attempts = (0..if depth == 0 { 0 } else { 6 }).find_map(|_| this.compound(ty, depth - 1));
            attempts.or_else(|| this.leaf(ty)).unwrap_or_else(|| literal(ty, &mut this.rng))
        })
    }

    fn mutable_node(&mut self, ty: &Type, make: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let node = self.node();
        let start = self.node_count;
        let mut expr = make(self);
        expr.run = blaming(node, expr.run);
        if self.muted.contains(&node) {
            expr = literal(ty, &mut Rng::with_seed(node.into()));
        }
        // The choice must not depend on the text, which muting changes.
        if (1..MAX_REPEATED_NODES).contains(&(self.node_count - start)) {
            self.recent.push(expr.clone());
        }
        expr
    }

    /// A few operators on two or three unknown values, which is where an algebraic identity may apply, or seem to.
    pub(super) fn identity(&mut self, ty: &Type) -> Expr {
        self.unknowns = (0..self.between(1, 2)).filter_map(|_| self.read(ty)).collect();
        let flag = self.read(&Kind::BOOL.into());
        self.unknowns.extend(flag);
        let depth = self.between(2, 3);
        let expr = self.scoped(|this| this.expr(ty, depth));
        self.unknowns.clear();
        expr
    }

    pub(super) fn condition(&mut self, depth: usize) -> Expr {
        self.expr(&Kind::BOOL.into(), depth)
    }

    /// An expression of type `ty`, or of one that is converted to it implicitly.
    pub(super) fn convertible(&mut self, ty: &Type, depth: usize) -> Expr {
        let Some((target, lanes)) = ty.lanes().filter(|_| self.one_in(8)) else { return self.expr(ty, depth) };
        let source = self.kind(|kind| kind.converts_implicitly(target)).unwrap_or(target);
        let node = self.node();
        let from = self.expr(&Type::vector(source, lanes), depth);
        if self.muted.contains(&node) {
            return literal(ty, &mut Rng::with_seed(node.into()));
        }
        let expr = converted(ty, from.text.clone(), from).expect("lanes");
        Expr { run: blaming(node, expr.run), ..expr }
    }

    fn leaf(&mut self, ty: &Type) -> Option<Expr> {
        let unknowns: Vec<Expr> = self.unknowns.iter().filter(|unknown| unknown.ty == *ty).cloned().collect();
        match self.between(0, 7) {
            0 | 1 => None,
            2 if !unknowns.is_empty() => None,
            _ if !unknowns.is_empty() => self.pick(&unknowns),
            2 | 3 if !self.constants_only => {
                let alike: Vec<&Expr> = self.recent.iter().rev().filter(|expr| expr.ty == *ty).take(3).collect();
                let alike: Vec<Expr> = alike.into_iter().cloned().collect();
                self.pick(&alike).or_else(|| self.read(ty))
            }
            _ => self.read(ty),
        }
    }

    fn compound(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        match self.between(0, if self.unknowns.is_empty() { 23 } else { 11 }) {
            0..=3 if !self.unknowns.is_empty() && depth == 0 => self.leaf(ty),
            0..=8 if ty.lanes().is_some_and(|(kind, _)| kind == Kind::BOOL) && !self.one_in(8) => self.test(ty, depth),
            0..=8 => self.operation(ty, depth),
            9 | 10 => self.conversion(ty, depth),
            11 => Some(self.conditional(ty, depth)),
            12 | 13 => self.constructor(ty, depth),
            14 => self.part_of_value(ty, depth),
            15 | 16 => self.linear_algebra(ty, depth),
            17 | 18 => self.leaf(ty),
            _ if self.constants_only => None,
            19 => self.side_effect(ty, depth),
            20 if self.one_in(3) => Some(self.sequence(ty, depth)),
            _ => self.call(ty, depth),
        }
    }

    pub(super) fn pick_operation(&mut self, kind: Kind, infix_only: bool) -> Option<&'static Operation> {
        let fits = |row: &&Operation| (row.accepts)(kind) && (!infix_only || matches!(row.form, Form::Infix(_)));
        self.pick(&OPERATIONS.iter().filter(fits).collect::<Vec<_>>())
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let (kind, lanes) = ty.lanes()?;
        let infix_only = self.rng.bool();
        let row = self.pick_operation(kind, infix_only)?;
        let mut operands: Vec<Expr> = Vec::new();
        for &operand in row.operands {
            operands.push(match (operand, operands.last()) {
                (Operand::Same | Operand::Spread, Some(last)) if last.ty == *ty && self.one_in(12) => last.clone(),
                (Operand::Spread, Some(_)) if infix_only && self.one_in(3) => self.convertible(ty, depth),
                _ => self.operand(operand, kind, lanes, depth),
            });
        }
        let text = match row.form {
            Form::Prefix(symbol) => format!("({symbol}{})", operands[0].text),
            Form::Infix(symbol) => {
                if matches!(row.operands[1], Operand::Spread) && self.rng.bool() {
                    operands.reverse();
                }
                format!("({} {symbol} {})", operands[0].text, operands[1].text)
            }
            Form::Call(name) => call_text(name, &operands),
        };
        Some(Expr::pure(ty, text, operands, move |values| row.apply(kind, values)))
    }

    pub(super) fn operand(&mut self, operand: Operand, kind: Kind, lanes: usize, depth: usize) -> Expr {
        let spread = self.one_of([1, lanes]);
        match operand {
            Operand::Same => self.expr(&Type::vector(kind, lanes), depth),
            Operand::Divisor if kind.is_float() => {
                scalar(kind, self.one_of([ONE / 2, ONE, 2 * ONE, 4 * ONE, -2 * ONE]))
            }
            Operand::Divisor if self.one_in(3) => scalar(kind, self.one_of([1, 2, 3, 4, 7, 8, 64])),
            Operand::Spread | Operand::Divisor => self.expr(&Type::vector(kind, spread), depth),
            Operand::ShiftCount if self.rng.bool() => scalar(Kind::INT, self.rng.u32(..kind.bits).into()),
            Operand::ShiftCount => {
                let count = Type::vector(self.integer_kind(), spread);
                masked(self.expr(&count, depth), i128::from(kind.bits) - 1)
            }
            Operand::BitPosition => masked(self.expr(&Kind::INT.into(), depth / 2), 15),
            Operand::Choice => self.expr(&Type::vector(Kind::BOOL, lanes), depth),
        }
    }

    fn conversion(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let (target, lanes) = ty.lanes()?;
        let source = self.any_kind();
        let mut from = self.expr(&Type::vector(source, lanes), depth);
        if source.is_integer() && target.is_float() && self.rng.bool() {
            from = masked(from, 7);
        }
        converted(ty, format!("{ty}({})", from.text), from)
    }

    /// An expression that gives `bool`s.
    fn test(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let (_, lanes) = ty.lanes()?;
        Some(match self.between(0, 9) {
            0 => {
                let a = self.expr(ty, depth);
                let text = format!("{}({})", if lanes == 1 { "!" } else { "not" }, a.text);
                Expr::pure(ty, text, vec![a], |values| Some(values[0].iter().map(|a| 1 - a).collect()))
            }
            1 | 2 if lanes == 1 => self.logical(depth),
            3 if lanes == 1 => {
                let (name, decisive) = self.one_of([("any", 1), ("all", 0)]);
                let vector = Type::vector(Kind::BOOL, self.between(2, 4));
                let operands = vec![self.expr(&vector, depth)];
                let decide =
                    move |values: &[Scalars]| Some(vec![(values[0].contains(&decisive) == (decisive == 1)).into()]);
                Expr::pure(ty, call_text(name, &operands), operands, decide)
            }
            4 if lanes == 1 => {
                let (compared, (symbol, wanted)) = (self.familiar_type(), self.one_of([("==", true), ("!=", false)]));
                let (a, b) = (self.expr(&compared, depth), self.expr(&compared, depth));
                let text = format!("({} {symbol} {})", a.text, b.text);
                Expr::pure(ty, text, vec![a, b], move |values| Some(vec![((values[0] == values[1]) == wanted).into()]))
            }
            _ => self.comparison(ty, lanes, depth),
        })
    }

    fn comparison(&mut self, ty: &Type, lanes: usize, depth: usize) -> Expr {
        let (symbol, name, holds) = self.one_of(COMPARISONS);
        let compared = Type::vector(self.kind(|kind| kind != Kind::BOOL).expect("the basic types"), lanes);
        let a = self.expr(&compared, depth);
        let b = if lanes == 1 { self.convertible(&compared, depth) } else { self.expr(&compared, depth) };
        let text = if lanes == 1 {
            format!("({} {symbol} {})", a.text, b.text)
        } else {
            format!("{name}({}, {})", a.text, b.text)
        };
        Expr::pure(ty, text, vec![a, b], move |values| {
            Some(values[0].iter().zip(&values[1]).map(|(a, b)| holds(a, b).into()).collect())
        })
    }

    fn logical(&mut self, depth: usize) -> Expr {
        let (a, b) = (self.condition(depth), self.condition(depth));
        let (symbol, ty) = (self.one_of(["&&", "||", "&&", "||", "^^"]), a.ty.clone());
        let text = format!("({} {symbol} {})", a.text, b.text);
        if symbol == "^^" {
            return Expr::pure(&ty, text, vec![a, b], |values| Some(vec![values[0][0] ^ values[1][0]]));
        }
        let decisive = symbol == "||";
        Expr::new(
            &ty,
            text,
            move |machine| {
                if a.holds(machine)? == decisive { Ok(vec![decisive.into()]) } else { (b.run)(machine) }
            },
        )
    }

    fn conditional(&mut self, ty: &Type, depth: usize) -> Expr {
        let (condition, a, b) = (self.condition(depth), self.expr(ty, depth), self.expr(ty, depth));
        let text = format!("({} ? {} : {})", condition.text, a.text, b.text);
        Expr::new(ty, text, move |machine| (if condition.holds(machine)? { &a } else { &b }.run)(machine))
    }

    fn sequence(&mut self, ty: &Type, depth: usize) -> Expr {
        let dropped = self.familiar_type();
        let first = self.side_effect(&dropped, depth).unwrap_or_else(|| self.expr(&dropped, depth));
        let last = self.expr(ty, depth);
        let text = format!("({}, {})", first.text, last.text);
        Expr::new(ty, text, move |machine| (first.run)(machine).and_then(|_| (last.run)(machine)))
    }
}
