//! Statements and control flow.

use std::mem::replace;
use std::rc::Rc;

use super::Generator;
use super::blocks::DIGESTS;
use super::expressions::masked;
use super::machine::{Expr, Machine, Run, Scalars, Step, Stop, blaming};
use super::places::{Access, Variable, value_of};
use super::types::{Kind, ONE, Type};

#[derive(Clone, PartialEq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return(Scalars),
}

#[derive(Clone)]
pub struct Stmt {
    /// Whole lines.
    pub text: String,
    pub run: Run<Flow>,
}

impl Stmt {
    pub fn new(text: String, run: impl Fn(&mut Machine) -> Step<Flow> + 'static) -> Stmt {
        Stmt { text, run: Rc::new(run) }
    }

    /// Text that does nothing where it stands.
    pub fn inert(text: String) -> Stmt {
        Stmt::new(text, |_| Ok(Flow::Next))
    }

    pub fn evaluate(expr: Expr) -> Stmt {
        Stmt::new(format!("{};\n", expr.text), move |machine| (expr.run)(machine).map(|_| Flow::Next))
    }

    pub fn sequence(stmts: Vec<Stmt>) -> Stmt {
        Stmt::new(stmts.iter().map(|stmt| stmt.text.as_str()).collect(), move |machine| {
            let leaving = stmts.iter().map(|stmt| (stmt.run)(machine)).find(|flow| !matches!(flow, Ok(Flow::Next)));
            leaving.unwrap_or(Ok(Flow::Next))
        })
    }

    /// The statement in braces, indented.
    pub fn braced(&self) -> String {
        format!("{{\n{}}}", self.text.lines().map(|line| format!("    {line}\n")).collect::<String>())
    }
}

impl Generator<'_> {
    /// Numbers a statement, and leaves it out if it is muted.
    pub(super) fn mutable_stmt(&mut self, make: impl FnOnce(&mut Self) -> Stmt) -> Stmt {
        let node = self.node();
        let stmt = make(self);
        if self.muted.contains(&node) {
            Stmt::inert(String::new())
        } else {
            Stmt { run: blaming(node, stmt.run), ..stmt }
        }
    }

    pub(super) fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (variables, recent) = (self.variables.len(), self.recent.len());
        let result = make(self);
        self.variables.truncate(variables);
        self.recent.truncate(recent);
        result
    }

    /// Up to `most` statements, with `depth` levels of control flow inside them.
    pub(super) fn statements(&mut self, most: usize, depth: usize) -> Stmt {
        let count = self.between(most / 3, most);
        Stmt::sequence((0..count).map(|_| self.mutable_stmt(|this| this.statement(depth))).collect())
    }

    /// A scope that may end in a jump.
    pub(super) fn body(&mut self, depth: usize) -> Stmt {
        self.scoped(|this| {
            let stmts = this.statements(3, depth);
            let jump = this.one_in(4).then(|| this.mutable_stmt(Self::jump));
            Stmt::sequence([stmts].into_iter().chain(jump).collect())
        })
    }

    fn statement(&mut self, depth: usize) -> Stmt {
        let size = self.one_of([1, 1, 2, 2, 3]);
        match self.between(0, if depth == 0 { 11 } else { 18 }) {
            0..=2 => self.declaration(size, false),
            3 => self.burst(),
            4..=6 => {
                let ty = self.familiar_type();
                self.side_effect(&ty, size).map_or_else(|| Stmt::inert(";\n".into()), Stmt::evaluate)
            }
            7 | 8 => self.call_statement().unwrap_or_else(|| self.observation(size)),
            9 => self.observation(size),
            10 | 11 => {
                let ty = Type::vector(self.any_kind(), self.one_of([1, 1, 2, 3]));
                let value = self.identity(&ty);
                self.observe(value)
            }
            12..=14 => self.selection(depth - 1),
            15..=17 => self.scoped(|this| this.counted_loop(depth - 1)),
            _ => self.switch(depth - 1),
        }
    }

    /// Writes to parts of one variable, and reads of them.
    fn burst(&mut self) -> Stmt {
        let fits = |variable: &&Variable| variable.access >= Access::Writable && variable.ty.scalar_count() > 1;
        let variables: Vec<Variable> = self.variables.iter().rev().filter(fits).take(5).cloned().collect();
        let Some(variable) = self.pick(&variables) else { return self.observation(1) };
        let access = |this: &mut Self| {
            let ty = this.lanes_within(&variable.ty);
            let write = if this.one_in(3) { None } else { this.side_effect(&ty, 1) };
            write.map_or_else(|| this.observation_of(&variable), Stmt::evaluate)
        };
        let mut stmts: Vec<Stmt> = (0..4).map(|_| self.focusing(&variable, |this| this.mutable_stmt(access))).collect();
        stmts.push(self.mutable_stmt(|this| this.observation_of(&variable)));
        Stmt::sequence(stmts)
    }

    pub(super) fn observation_of(&mut self, variable: &Variable) -> Stmt {
        let ty = self.lanes_within(&variable.ty);
        let part = self.descend(variable.place(), &ty, false);
        self.observe(value_of(part))
    }

    pub(super) fn declaration(&mut self, size: usize, is_global: bool) -> Stmt {
        let ty = self.familiar_type();
        let (qualifier, access) = match self.between(0, 9) {
            0 | 1 if is_global => ("const ", Access::Constant),
            0 => ("const ", Access::ReadOnly),
            1 if !self.omitted.contains(&"precise") => ("precise ", Access::Writable),
            _ => ("", Access::Writable),
        };
        self.constants_only = access == Access::Constant;
        let value = (access != Access::Writable || !self.one_in(10)).then(|| self.convertible(&ty, size));
        self.constants_only = false;
        self.declare(qualifier, ty, access, value)
    }

    pub(super) fn declare(&mut self, qualifier: &str, ty: Type, access: Access, value: Option<Expr>) -> Stmt {
        let name: Rc<str> = self.name("v").into();
        let initializer = value.as_ref().map_or(String::new(), |value| format!(" = {}", value.text));
        let (text, count) = (format!("{qualifier}{ty} {name}{initializer};\n"), ty.scalar_count());
        self.variables.push(Variable { name: name.clone(), ty, access });
        Stmt::new(text, move |machine| {
            let value = value.as_ref().map(|value| (value.run)(machine)).transpose()?;
            machine.declare(&name, (0..count).map(|index| Some(value.as_ref()?[index])));
            Ok(Flow::Next)
        })
    }

    pub(super) fn observation(&mut self, size: usize) -> Stmt {
        let kind = self.any_kind();
        let value = self.expr(&kind.into(), size);
        self.observe(value)
    }

    /// Folds a scalar or vector into one of the digests, where it outlasts whatever the program does next.
    pub(super) fn observe(&mut self, value: Expr) -> Stmt {
        let (kind, lanes) = value.ty.lanes().expect("a scalar or vector");
        let index = self.between(0, DIGESTS - 1);
        let fold = |lane| {
            let lane = format!("seen.{lane}");
            let whole = if kind.is_float() { format!("int(float({lane}) * {ONE}.0)") } else { lane };
            format!(" digests[{index}] = digests[{index}] * 31u + uint({whole});")
        };
        let folds: String = "xyzw".chars().take(lanes).map(fold).collect();
        Stmt::new(format!("{{ {} seen = {};{folds} }}\n", value.ty, value.text), move |machine| {
            let (seen, cell) = ((value.run)(machine)?, [index as i128]);
            let old = machine.read(&cell)?[0];
            machine.write(&cell, &[Kind::UINT.fit(seen.iter().fold(old, |digest, lane| digest * 31 + lane))]);
            Ok(Flow::Next)
        })
    }

    fn jump(&mut self) -> Stmt {
        let plain = |text: &str, flow: Flow| Stmt::new(format!("{text};\n"), move |_| Ok(flow.clone()));
        match self.between(0, 7) {
            0..=2 if self.can_break => plain("break", Flow::Break),
            0..=5 if self.can_continue => plain("continue", Flow::Continue),
            4..=6 if self.is_fragment => Stmt::new("discard;\n".into(), |_| Err(Stop::Discard)),
            _ => self.return_statement(),
        }
    }

    pub(super) fn return_statement(&mut self) -> Stmt {
        let Some(ty) = self.result.clone() else {
            return Stmt::new("return;\n".into(), |_| Ok(Flow::Return(Vec::new())));
        };
        let value = self.convertible(&ty, 2);
        Stmt::new(format!("return {};\n", value.text), move |machine| (value.run)(machine).map(Flow::Return))
    }

    fn selection(&mut self, depth: usize) -> Stmt {
        let size = self.between(1, 2);
        let (condition, then) = (self.condition(size), self.body(depth));
        let otherwise = self.rng.bool().then(|| self.body(depth));
        let tail = otherwise.as_ref().map_or(String::new(), |otherwise| format!(" else {}", otherwise.braced()));
        let hint = self.one_of(["", "", "", "", "[[flatten]] ", "[[branch]] "]);
        let text = format!("{hint}if ({}) {}{tail}\n", condition.text, then.braced());
        Stmt::new(text, move |machine| {
            let taken = if condition.holds(machine)? { Some(&then) } else { otherwise.as_ref() };
            taken.map_or(Ok(Flow::Next), |arm| (arm.run)(machine))
        })
    }

    fn switch(&mut self, depth: usize) -> Stmt {
        let kind = self.one_of([Kind::INT, Kind::UINT]);
        let selector = masked(self.expr(&kind.into(), 1), 3);
        let mut labels = [Some(0), Some(1), Some(2), Some(3), Some(9), None];
        self.rng.shuffle(&mut labels);
        let could_break = replace(&mut self.can_break, true);
        let (mut text, mut arms) = (String::new(), Vec::new());
        for label in &labels[..self.between(1, 5)] {
            let (body, breaks) = (self.body(depth), self.rng.bool());
            let label = label.map_or("default".into(), |value| format!("case {}", kind.literal(value)));
            text += &format!("{label}: {}{}\n", body.braced(), if breaks { " break;" } else { "" });
            arms.push(Stmt::new(String::new(), move |machine| {
                (body.run)(machine).map(|flow| if breaks && flow == Flow::Next { Flow::Break } else { flow })
            }));
        }
        self.can_break = could_break;
        Stmt::new(format!("switch ({}) {{\n{text}}}\n", selector.text), move |machine| {
            let value = (selector.run)(machine)?[0];
            let find = |wanted| labels[..arms.len()].iter().position(|&label| label == wanted);
            let first = find(Some(value)).or(find(None)).unwrap_or(arms.len());
            (Stmt::sequence(arms[first..].to_vec()).run)(machine)
                .map(|flow| if flow == Flow::Break { Flow::Next } else { flow })
        })
    }
}
