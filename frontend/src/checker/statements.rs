//! Building blocks of statements, and where jumps and labels may stand (GLSL 4.60 §6).

use hir::{Block, Exit, ExprId, FunctionId, Span, Stages, Stmt, StmtKind, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spv::limits::SWITCH_CASES;

use super::{Checker, Traits};
use crate::diagnostic::Diagnostic;

/// The state of the function being read.
#[derive(Default)]
pub(crate) struct Body {
    pub(super) function: Option<FunctionId>,
    pub(super) returns_value: bool,
    /// The statements of all open blocks. At the bottom are those of the prologue.
    pending: Vec<Stmt>,
    pub(super) prologue_callees: SmallVec<[FunctionId; 4]>,
    loops: u32,
    /// How many `if` statements are open.
    pub selections: u32,
    has_returned_from_main: bool,
    switches: Vec<Switch>,
    /// Some declaration is `writeonly` or explicitly interpolated, so reads need a look.
    pub has_unreadable_places: bool,
}

struct Switch {
    selector: Type,
    /// `None` is `default`.
    labels: FxHashMap<Option<u64>, Span>,
}

/// A statement that `break` can leave.
#[derive(Clone, Copy)]
pub(crate) enum Construct {
    Loop,
    Switch(ExprId),
}

impl Checker<'_> {
    #[inline]
    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        self.body.pending.push(Stmt { kind, span });
    }

    /// A mark for [`Checker::close_block`].
    #[inline]
    pub fn open_block(&self) -> usize {
        self.body.pending.len()
    }

    #[inline]
    pub fn close_block(&mut self, mark: usize) -> Block {
        self.module.stmts.extend(self.body.pending.drain(mark..))
    }

    pub fn only_declares_since(&self, mark: usize) -> bool {
        self.body.pending[mark..].iter().all(|stmt| matches!(stmt.kind, StmtKind::Declare(_, None)))
    }

    pub fn enter_construct(&mut self, construct: Construct) {
        let Construct::Switch(selector) = construct else { return self.body.loops += 1 };

        let mut ty = self.ty(selector);
        if !(ty.is_scalar() && self.traits(ty).contains(Traits::INTEGER)) {
            self.mismatch(selector, "an integer to switch on", self.span(selector));
            ty = Type::ERROR;
        }
        self.body.switches.push(Switch { selector: ty, labels: FxHashMap::default() });
    }

    pub fn leave_construct(&mut self, construct: Construct) {
        match construct {
            Construct::Loop => self.body.loops -= 1,
            Construct::Switch(_) => drop(self.body.switches.pop()),
        }
    }

    /// `case value:`, or `default:`, directly inside the innermost switch.
    pub fn label(&mut self, value: Option<ExprId>, span: Span) {
        let mut bits = None;
        if let Some(value) = value {
            let is_integer = self.ty(value).is_scalar() && self.traits(self.ty(value)).contains(Traits::INTEGER);
            let Some(&[constant]) = self.module.constant(value).filter(|_| is_integer) else {
                self.mismatch(value, "a constant integer", self.span(value));
                return self.emit(StmtKind::Default, span);
            };
            let selector = self.body.switches.last().and_then(|switch| switch.selector.numeric());
            let converted = selector.map_or(constant, |selector| constant.convert(selector.scalar));
            if converted.convert(constant.ty) != constant {
                self.error(self.span(value), format_args!("the label is out of the range of the selector's type"));
                return self.emit(StmtKind::Default, span);
            }
            bits = Some(converted.bits);
        }
        let Some(switch) = self.body.switches.last_mut() else { return };
        if let Some(earlier) = switch.labels.insert(bits, span) {
            self.conflict("this label is in the switch twice".to_owned(), span, earlier);
        } else if switch.labels.len() - usize::from(switch.labels.contains_key(&None)) == SWITCH_CASES.max + 1 {
            self.error(span, format_args!("{SWITCH_CASES}"));
        }
        self.emit(bits.map_or(StmtKind::Default, StmtKind::Case), span);
    }

    /// Some versions made this an error, and the others leave it open.
    pub fn label_without_statement(&mut self, span: Span) {
        let text = "the last label of a switch needs a statement after it";
        let is_tolerated = matches!(self.module.version.number, 310 | 440 | 450);
        self.report(if is_tolerated { Diagnostic::warning(text) } else { Diagnostic::error(text) }.primary(span, ""));
    }

    /// `break`, `continue`, `demote` and the statements that end the invocation.
    pub fn jump(&mut self, kind: StmtKind, span: Span) {
        let (in_loop, in_switch) = (self.body.loops > 0, !self.body.switches.is_empty());
        match kind {
            StmtKind::Break => {
                self.ensure(in_loop || in_switch, span, format_args!("`break` is outside any loop or switch"))
            }
            StmtKind::Continue => self.ensure(in_loop, span, format_args!("`continue` is outside any loop")),
            StmtKind::Exit(Exit::IgnoreIntersection | Exit::TerminateRay) => {
                self.require_stage(Stages::ANY_HIT, "this statement", span)
            }
            _ => self.require_stage(Stages::FRAGMENT, "this statement", span),
        };
        self.emit(kind, span);
    }

    pub fn discard(&mut self, span: Span) {
        self.jump(if self.module.target.spirv >= (1, 6) { StmtKind::Demote } else { StmtKind::Exit(Exit::Kill) }, span);
    }

    /// Whether every invocation comes by here exactly once, as far as the statements' shape tells.
    pub fn is_on_straight_line_of_main(&self) -> bool {
        let Body { function, loops, selections, ref switches, has_returned_from_main, .. } = self.body;
        function == self.module.entry && loops + selections == 0 && switches.is_empty() && !has_returned_from_main
    }

    pub fn return_statement(&mut self, mut value: Option<ExprId>, span: Span) {
        self.body.has_returned_from_main |= self.body.function == self.module.entry;
        let Some(function) = self.body.function else { return };
        let hir::Function { result, span: declared, .. } = self.module.functions[function];
        self.body.returns_value = true;
        if value.is_some() == (result == Type::VOID) && result != Type::ERROR {
            let text =
                if value.is_some() { "a `void` function cannot return a value" } else { "`return` needs a value here" };
            self.report(Diagnostic::error(text).primary(span, "").secondary(declared, "the function is declared here"));
        } else if let Some(returned) = value {
            value = Some(self.coerce(returned, result, self.span(returned)));
        }
        self.emit(StmtKind::Return(value), span);
    }
}
