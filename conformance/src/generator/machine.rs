//! The state that generated code is evaluated in.

use std::collections::HashMap;
use std::rc::Rc;

use super::types::Type;

/// Loop trips and calls, together. Lavapipe gives up on a shader after 65,535 trips.
const MAX_STEPS: u32 = 2000;

/// The number of an expression or statement.
pub type Node = u32;

/// A value's scalars, or for a place the numbers of its cells.
pub type Scalars = Vec<i128>;

pub enum Stop {
    Discard,
    /// The innermost node that can be muted, once that is known.
    Undefined(Option<Node>),
}

pub const UNDEFINED: Stop = Stop::Undefined(None);

pub type Step<T> = Result<T, Stop>;
pub type Run<T> = Rc<dyn Fn(&mut Machine) -> Step<T>>;

/// Blames `node` for what is undefined in `run`, unless a node inside it is to blame.
pub fn blaming<T: 'static>(node: Node, run: Run<T>) -> Run<T> {
    Rc::new(move |machine| {
        run(machine).map_err(|stop| match stop {
            Stop::Undefined(inner) => Stop::Undefined(inner.or(Some(node))),
            Stop::Discard => Stop::Discard,
        })
    })
}

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub text: String,
    pub run: Run<Scalars>,
}

impl Expr {
    pub fn new(ty: &Type, text: String, run: impl Fn(&mut Machine) -> Step<Scalars> + 'static) -> Expr {
        Expr { ty: ty.clone(), text, run: Rc::new(run) }
    }

    /// An expression whose value follows from those of its operands. `None` is undefined.
    pub fn pure(
        ty: &Type,
        text: String,
        operands: Vec<Expr>,
        compute: impl Fn(&[Scalars]) -> Option<Scalars> + 'static,
    ) -> Expr {
        Expr::new(ty, text, move |machine| compute(&machine.operands(&operands, Order::Unspecified)?).ok_or(UNDEFINED))
    }

    pub fn holds(&self, machine: &mut Machine) -> Step<bool> {
        Ok((self.run)(machine)?[0] != 0)
    }
}

/// `name(a, b)`.
pub fn call_text(name: impl std::fmt::Display, arguments: &[Expr]) -> String {
    format!("{name}({})", arguments.iter().map(|argument| argument.text.as_str()).collect::<Vec<_>>().join(", "))
}

/// What the specification says of the order in which some operands are evaluated.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    LeftToRight,
    Unspecified,
}

#[derive(Clone, Copy)]
struct Touch {
    cell: usize,
    is_write: bool,
}

#[derive(Default)]
pub struct Machine {
    /// Cells are never reused, so two calls of one function share none.
    cells: Vec<Option<i128>>,
    /// The first cell of each variable.
    variables: HashMap<Rc<str>, usize>,
    touches: Vec<Touch>,
    steps: u32,
    pub depends_on_order: bool,
}

impl Machine {
    /// Gives a variable new cells, and returns the first.
    pub fn declare(&mut self, name: &Rc<str>, contents: impl IntoIterator<Item = Option<i128>>) -> usize {
        let start = self.cells.len();
        self.variables.insert(name.clone(), start);
        self.cells.extend(contents);
        start
    }

    pub fn place_of(&self, name: &str, ty: &Type) -> Step<Scalars> {
        let start = *self.variables.get(name).ok_or(UNDEFINED)? as i128;
        Ok((start..).take(ty.scalar_count()).collect())
    }

    pub fn peek(&self, cell: usize) -> Option<i128> {
        self.cells[cell]
    }

    pub fn read(&mut self, place: &[i128]) -> Step<Scalars> {
        self.touches.extend(place.iter().map(|&cell| Touch { cell: cell as usize, is_write: false }));
        place.iter().map(|&cell| self.cells[cell as usize].ok_or(UNDEFINED)).collect()
    }

    pub fn write<T: Into<Option<i128>> + Copy>(&mut self, place: &[i128], value: &[T]) {
        for (&cell, &scalar) in place.iter().zip(value) {
            self.touches.push(Touch { cell: cell as usize, is_write: true });
            self.cells[cell as usize] = scalar.into();
        }
    }

    /// Counts a loop's trip or a call.
    pub fn step(&mut self) -> Step<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(UNDEFINED) } else { Ok(()) }
    }

    /// Evaluates a place. It is not specified whether a value is read before or after its own indices change it.
    pub fn locate(&mut self, place: &Expr) -> Step<Scalars> {
        let start = self.touches.len();
        let cells = (place.run)(self)?;
        let is_changed =
            self.touches[start..].iter().any(|touch| touch.is_write && cells.contains(&(touch.cell as i128)));
        if is_changed { Err(UNDEFINED) } else { Ok(cells) }
    }

    /// Evaluates operands from left to right, and finds out whether another order could give another result.
    pub fn operands(&mut self, operands: &[Expr], order: Order) -> Step<Vec<Scalars>> {
        let start = self.touches.len();
        let mut values = Vec::new();
        for operand in operands {
            let middle = self.touches.len();
            let value = (operand.run)(self);
            let is_cut_short = matches!(value, Err(Stop::Discard)) && operands.len() > 1;
            if is_cut_short || conflict(&self.touches[start..middle], &self.touches[middle..]) {
                self.depends_on_order = true;
                if order == Order::Unspecified {
                    return Err(UNDEFINED);
                }
            }
            values.push(value?);
        }
        Ok(values)
    }
}

fn conflict(earlier: &[Touch], later: &[Touch]) -> bool {
    let disturbs = |writer: &[Touch], other: &[Touch]| {
        let mut written: Vec<usize> = writer.iter().filter(|touch| touch.is_write).map(|touch| touch.cell).collect();
        written.sort_unstable();
        other.iter().any(|touch| written.binary_search(&touch.cell).is_ok())
    };
    !earlier.is_empty() && (disturbs(earlier, later) || disturbs(later, earlier))
}
