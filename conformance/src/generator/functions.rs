//! Functions, calls, and the program's code as a whole.

use std::rc::Rc;

use super::Generator;
use super::machine::{Expr, Machine, Order, Scalars, Step, UNDEFINED, call_text};
use super::places::{Access, Variable, assignment, cells_and_value};
use super::statements::{Flow, Stmt};
use super::types::{Kind, Type};

#[derive(Clone, Copy, PartialEq)]
enum Passing {
    In,
    Out,
    InOut,
}

pub struct Function {
    name: String,
    result: Option<Type>,
    params: Vec<(Variable, Passing)>,
    body: Stmt,
}

impl Function {
    /// Copies the arguments in, runs the body and copies them out.
    fn call(&self, machine: &mut Machine, arguments: &[Expr]) -> Step<Scalars> {
        machine.step()?;
        let values = machine.operands(arguments, Order::LeftToRight)?;
        let mut copies_out: Vec<(usize, i128)> = Vec::new();
        for ((param, passing), value) in self.params.iter().zip(&values) {
            let (cells, value) = value.split_at(if *passing == Passing::In { 0 } else { param.ty.scalar_count() });
            let start =
                machine.declare(&param.name, (0..param.ty.scalar_count()).map(|index| value.get(index).copied()));
            // The order of copying out is not specified.
            if copies_out.iter().any(|(_, cell)| cells.contains(cell)) {
                return Err(UNDEFINED);
            }
            copies_out.extend((start..).zip(cells.iter().copied()));
        }
        let flow = (self.body.run)(machine)?;
        for (from, to) in copies_out {
            machine.write(&[to], &[machine.peek(from)]);
        }
        Ok(if let Flow::Return(value) = flow { value } else { Vec::new() })
    }
}

impl Generator<'_> {
    /// A call of a function that returns `result`.
    pub(super) fn call(&mut self, result: &Type, depth: usize) -> Option<Expr> {
        let fits = |function: &&Rc<Function>| function.result.as_ref() == Some(result);
        let function = self.pick(&self.functions.iter().filter(fits).cloned().collect::<Vec<_>>())?;
        self.call_of(function, depth)
    }

    fn call_of(&mut self, function: Rc<Function>, depth: usize) -> Option<Expr> {
        let argument = |(param, passing): &(Variable, Passing)| match passing {
            Passing::In => Some(self.convertible(&param.ty, depth)),
            Passing::Out => self.place(&param.ty, Access::Writable),
            Passing::InOut => self.place(&param.ty, Access::Writable).map(cells_and_value),
        };
        let arguments: Vec<Expr> = function.params.iter().map(argument).collect::<Option<_>>()?;
        let text = call_text(&function.name, &arguments);
        Some(Expr::new(&function.result.clone().unwrap_or(Kind::BOOL.into()), text, move |machine| {
            function.call(machine, &arguments)
        }))
    }

    /// A call whose arguments share a variable where they can, and a look at that variable afterwards.
    pub(super) fn call_statement(&mut self) -> Option<Stmt> {
        let function = self.pick(&self.functions.clone())?;
        let Some((param, _)) = self.pick(&function.params) else {
            return self.call_of(function, 1).map(Stmt::evaluate);
        };
        let value = self.expr(&param.ty, 1);
        self.scoped(|this| {
            let declaration = this.declare("", param.ty, Access::Writable, Some(value));
            let variable = this.variables.last()?.clone();
            let call = this.focusing(&variable, |this| this.call_of(function, 1))?;
            let whole = Stmt::sequence(vec![declaration, Stmt::evaluate(call), this.observation_of(&variable)]);
            Some(Stmt { text: whole.braced() + "\n", ..whole })
        })
    }

    fn param(&mut self) -> (String, (Variable, Passing)) {
        let (qualifier, passing, access) = self.one_of([
            ("", Passing::In, Access::Writable),
            ("in ", Passing::In, Access::Writable),
            ("const ", Passing::In, Access::ReadOnly),
            ("out ", Passing::Out, Access::Writable),
            ("inout ", Passing::InOut, Access::Writable),
            ("inout ", Passing::InOut, Access::Writable),
        ]);
        let previous = self.variables.last().map(|variable| variable.ty.clone());
        let ty = previous.filter(|_| self.one_in(3)).unwrap_or_else(|| self.familiar_type());
        let variable = Variable { name: self.name("p").into(), ty, access };
        self.variables.push(variable.clone());
        (format!("{qualifier}{} {}", variable.ty, variable.name), (variable, passing))
    }

    /// Gives a whole variable a value.
    fn initialization(&mut self, variable: &Variable) -> Stmt {
        self.mutable_stmt(|this| Stmt::evaluate(assignment(variable.place(), this.expr(&variable.ty, 1))))
    }

    fn function(&mut self) -> Stmt {
        self.result = (!self.one_in(4)).then(|| self.familiar_type());
        let (texts, params): (Vec<_>, Vec<_>) = (0..self.between(0, 3)).map(|_| self.param()).unzip();
        let outputs = params.iter().filter(|(_, passing)| *passing == Passing::Out);
        let mut stmts: Vec<Stmt> = outputs.map(|(param, _)| self.initialization(param)).collect();
        stmts.push(self.statements(4, 2));
        stmts.extend(params.iter().map(|(param, _)| self.mutable_stmt(|this| this.observation_of(param))));
        stmts.push(self.return_statement());
        let function =
            Function { name: self.name("f"), result: self.result.take(), params, body: Stmt::sequence(stmts) };
        let result = function.result.as_ref().map_or("void".into(), Type::to_string);
        let text = format!("{result} {}({}) {}\n", function.name, texts.join(", "), function.body.braced());
        self.functions.push(function.into());
        Stmt::inert(text)
    }

    /// The global variables, the functions and `main`.
    pub(super) fn code(&mut self) -> Stmt {
        let mut globals: Vec<Stmt> =
            (0..self.between(0, 3)).map(|_| self.mutable_stmt(|this| this.declaration(2, true))).collect();
        let mut unset: Vec<Variable> = self.variables.iter().filter(|v| &*v.name == "color").cloned().collect();
        if !self.is_fragment && self.one_in(3) {
            let ty = self.familiar_type();
            globals.push(self.mutable_stmt(|this| this.declare("shared ", ty, Access::Memory, None)));
            unset.extend(self.variables.last().cloned());
        }
        let mut main: Vec<Stmt> =
            self.scoped(|this| unset.iter().map(|variable| this.initialization(variable)).collect());
        for _ in 0..self.between(0, 3) {
            globals.push(self.mutable_stmt(|this| this.scoped(Self::function)));
        }
        main.push(self.statements(7, 3));
        for variable in self.variables.clone().iter().filter(|variable| variable.access == Access::Writable) {
            main.push(self.mutable_stmt(|this| this.observation_of(variable)));
        }
        let main = Stmt::sequence(main);
        globals.push(Stmt { text: format!("void main() {}\n", main.braced()), ..main });
        Stmt::sequence(globals)
    }
}
