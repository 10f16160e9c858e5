//! Variables, the ways into them, and the expressions that change them.
//!
//! A place is an [`Expr`] that evaluates to the numbers of its cells, so that one rule takes parts of places and values.

use std::rc::Rc;

use super::Generator;
use super::expressions::{masked, scalar};
use super::machine::{Expr, Order, Scalars, UNDEFINED, call_text};
use super::operations::Form;
use super::types::{Kind, ONE, Type};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Constant,
    ReadOnly,
    Writable,
    /// Writable, by atomic functions too.
    Memory,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Rc<str>,
    pub ty: Type,
    pub access: Access,
}

impl Variable {
    pub fn place(&self) -> Expr {
        let Variable { name, ty, .. } = self.clone();
        Expr::new(&self.ty, name.to_string(), move |machine| machine.place_of(&name, &ty))
    }
}

impl Type {
    /// Whether members, indices and swizzles lead from this type to `goal`.
    pub fn reaches(&self, goal: &Type, is_written: bool) -> bool {
        match (self.lanes(), goal.lanes()) {
            (Some((kind, lanes)), Some((wanted, count))) => {
                kind == wanted && (count <= lanes || lanes > 1 && !is_written)
            }
            _ => self == goal || self.parts().iter().any(|part| part.reaches(goal, is_written)),
        }
    }
}

pub(super) fn value_of(place: Expr) -> Expr {
    Expr::new(&place.ty.clone(), place.text.clone(), move |machine| {
        let cells = machine.locate(&place)?;
        machine.read(&cells)
    })
}

/// Evaluates to the place's cells followed by their values.
pub(super) fn cells_and_value(place: Expr) -> Expr {
    Expr::new(&place.ty.clone(), place.text.clone(), move |machine| {
        let cells = machine.locate(&place)?;
        Ok([&cells[..], &machine.read(&cells)?].concat())
    })
}

/// `text` changes `place`. From its old value and the operand's, `compute` gives its new value and the result.
fn update(
    text: String,
    place: Expr,
    operand: Expr,
    compute: impl Fn(&[Scalars; 2]) -> Option<[Scalars; 2]> + 'static,
) -> Expr {
    let ty = place.ty.clone();
    let operands = [cells_and_value(place), operand];
    Expr::new(&ty, text, move |machine| {
        let values = machine.operands(&operands, Order::Unspecified)?;
        let (cells, old) = values[0].split_at(values[0].len() / 2);
        let [new, result] = compute(&[old.to_vec(), values[1].clone()]).ok_or(UNDEFINED)?;
        machine.write(cells, &new);
        Ok(result)
    })
}

pub(super) fn assignment(place: Expr, value: Expr) -> Expr {
    let (ty, text) = (place.ty.clone(), format!("({} = {})", place.text, value.text));
    let operands = [place, value];
    Expr::new(&ty, text, move |machine| {
        let mut values = machine.operands(&operands, Order::LeftToRight)?;
        machine.write(&values[0], &values[1]);
        Ok(values.swap_remove(1))
    })
}

impl Generator<'_> {
    /// A place of type `ty` in a variable that allows `access`. Recent variables are the likeliest.
    pub(super) fn place(&mut self, ty: &Type, access: Access) -> Option<Expr> {
        let is_written = access >= Access::Writable;
        let allows = |given| if self.constants_only { given == Access::Constant } else { given >= access };
        let fits = |variable: &&Variable| allows(variable.access) && variable.ty.reaches(ty, is_written);
        let mut candidates: Vec<Variable> = self.variables.iter().rev().filter(fits).cloned().collect();
        let focused = candidates.iter().find(|variable| Some(&variable.name) == self.focus.as_ref()).cloned();
        candidates.truncate(self.one_of([2, 4, usize::MAX]));
        let variable = focused.or_else(|| self.pick(&candidates))?;
        Some(self.descend(variable.place(), ty, is_written))
    }

    /// Makes code that keeps to one variable, so that its accesses overlap.
    pub(super) fn focusing<T>(&mut self, variable: &Variable, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.focus.replace(variable.name.clone());
        let result = make(self);
        self.focus = outer;
        result
    }

    /// The type of some scalar or vector in a `ty`.
    pub(super) fn lanes_within(&mut self, ty: &Type) -> Type {
        match (ty.lanes(), self.pick(&ty.parts())) {
            (None, Some(part)) => self.lanes_within(&part),
            (Some((kind, lanes)), _) => Type::vector(kind, self.one_of([1, 1, lanes.min(2), lanes])),
            (None, None) => unreachable!("only a scalar has no parts"),
        }
    }

    pub(super) fn read(&mut self, ty: &Type) -> Option<Expr> {
        self.place(ty, Access::Constant).map(value_of)
    }

    /// A part of `whole`, whose type reaches `goal`.
    pub(super) fn descend(&mut self, mut whole: Expr, goal: &Type, is_written: bool) -> Expr {
        while whole.ty != *goal {
            let parts = whole.ty.parts();
            whole = match (&whole.ty, whole.ty.lanes().and(goal.lanes())) {
                (Type::Struct(definition), _) => {
                    let fitting: Vec<_> = (0..parts.len()).filter(|&i| parts[i].reaches(goal, is_written)).collect();
                    let index = self.pick(&fitting).expect("a member that reaches the goal");
                    let start: usize = parts[..index].iter().map(Type::scalar_count).sum();
                    let scalars = (start..start + parts[index].scalar_count()).collect();
                    selection(&whole, &parts[index], &definition.members[index].0, scalars)
                }
                (_, Some((kind, count))) if count > 1 || !self.one_in(3) => {
                    let count = if self.one_in(6) { self.between(count, count.max(parts.len())) } else { count };
                    self.swizzle(&whole, kind, count, is_written)
                }
                _ => self.element(whole, &parts),
            };
        }
        whole
    }

    fn swizzle(&mut self, whole: &Expr, kind: Kind, count: usize, is_written: bool) -> Expr {
        let mut lanes: Vec<usize> = (0..whole.ty.scalar_count()).collect();
        if !is_written {
            lanes = lanes.repeat(2);
        }
        self.rng.shuffle(&mut lanes);
        lanes.truncate(count);
        let letters = self.one_of([b"xyzw", b"rgba"]);
        let name: String = lanes.iter().map(|&lane| char::from(letters[lane])).collect();
        selection(whole, &Type::vector(kind, count), &name, lanes)
    }

    fn element(&mut self, whole: Expr, parts: &[Type]) -> Expr {
        let index = self.index(parts.len() as i128);
        let (text, size) = (format!("{}[{}]", whole.text, index.text), parts[0].scalar_count());
        Expr::pure(&parts[0], text, vec![whole, index], move |values| {
            Some(values[0][values[1][0] as usize * size..][..size].to_vec())
        })
    }

    /// An index that is in range even where it is a constant, which the compiler would refuse otherwise.
    fn index(&mut self, length: i128) -> Expr {
        if self.between(0, 4) < 2 {
            return scalar(Kind::INT, self.between(0, length as usize - 1) as i128);
        }
        let (kind, depth) = (self.one_of([Kind::INT, Kind::UINT]), self.one_of([0, 0, 0, 0, 1]));
        let raw = self.expr(&kind.into(), depth);
        if length > 1 && self.one_in(3) {
            let (bit, offset) = (masked(raw, 1), self.between(0, length as usize - 2) as i128);
            let text = format!("{} + {}", bit.text, kind.literal(offset));
            return Expr::pure(&kind.into(), text, vec![bit], move |values| Some(vec![values[0][0] + offset]));
        }
        let (text, confine): (_, fn(i128, i128) -> i128) = match kind {
            Kind::UINT => (format!("{} % {length}u", raw.text), |raw, length| raw % length),
            _ => (format!("clamp({}, 0, {})", raw.text, length - 1), |raw, length| raw.clamp(0, length - 1)),
        };
        Expr::pure(&kind.into(), text, vec![raw], move |values| Some(vec![confine(values[0][0], length)]))
    }

    /// An expression of type `ty` that writes to a variable.
    pub(super) fn side_effect(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let choice = self.between(0, 11);
        if choice == 0 && [Kind::INT, Kind::UINT].map(Type::from).contains(ty) {
            return self.atomic(ty, depth);
        }
        let place = self.place(ty, Access::Writable)?;
        let Some((kind, lanes)) = ty.lanes().filter(|&(kind, _)| kind != Kind::BOOL && choice < 7) else {
            return Some(assignment(place, self.convertible(ty, depth)));
        };
        Some(match choice {
            0 | 1 => self.increment(place, kind),
            2 if kind == Kind::FLOAT || kind == Kind::UINT => self.two_results(place, kind, depth),
            _ => {
                let row = self.pick_operation(kind, true)?;
                let Form::Infix(symbol) = row.form else { return None };
                let operand = self.operand(row.operands[1], kind, lanes, depth);
                let text = format!("({} {symbol}= {})", place.text, operand.text);
                update(text, place, operand, move |values| row.apply(kind, values).map(|new| [new.clone(), new]))
            }
        })
    }

    fn increment(&mut self, place: Expr, kind: Kind) -> Expr {
        let ((symbol, step), is_prefix) = (self.one_of([("++", 1), ("--", -1)]), self.rng.bool());
        let text = if is_prefix { format!("({symbol}{})", place.text) } else { format!("({}{symbol})", place.text) };
        update(text, place, scalar(kind, 0), move |[old, _]| {
            let new: Scalars = old.iter().map(|old| kind.fit(old + step * kind.one())).collect::<Option<_>>()?;
            Some([new.clone(), if is_prefix { new } else { old.clone() }])
        })
    }

    fn atomic(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let (kind, _) = ty.lanes()?;
        let (place, operand) = (self.place(ty, Access::Memory)?, self.expr(ty, depth));
        let name = self.one_of(["atomicAdd", "atomicXor"]);
        let text = call_text(name, &[place.clone(), operand.clone()]);
        Some(update(text, place, operand, move |[old, operand]| {
            let new = if name == "atomicAdd" { old[0] + operand[0] } else { old[0] ^ operand[0] };
            Some([vec![kind.fit(new)?], old.clone()])
        }))
    }

    /// A built-in function that writes its second result to `place`.
    fn two_results(&mut self, place: Expr, kind: Kind, depth: usize) -> Expr {
        let ty = place.ty.clone();
        let mut operands: Vec<Expr> = (0..if kind.is_float() { 1 } else { 2 }).map(|_| self.expr(&ty, depth)).collect();
        operands.push(place);
        let text = call_text(if kind.is_float() { "modf" } else { "uaddCarry" }, &operands);
        Expr::new(&ty, text, move |machine| {
            let values = machine.operands(&operands, Order::LeftToRight)?;
            let lanes = values[0].iter().zip(&values[1]);
            let (result, second): (Scalars, Scalars) = match kind.is_float() {
                true => values[0].iter().map(|a| (a % ONE, a - a % ONE)).unzip(),
                false => lanes.map(|(a, b)| ((a + b) % (1 << 32), (a + b) >> 32)).unzip(),
            };
            machine.write(&values[values.len() - 1], &second);
            Ok(result)
        })
    }
}

/// `whole.name`, which is these of its scalars.
fn selection(whole: &Expr, ty: &Type, name: &str, scalars: Vec<usize>) -> Expr {
    Expr::pure(ty, format!("{}.{name}", whole.text), vec![whole.clone()], move |values| {
        Some(scalars.iter().map(|&index| values[0][index]).collect())
    })
}
