//! Building blocks of statements, and where jumps and labels may stand (GLSL 4.60 §6).

use hir::{Block, Exit, ExprId, Function, FunctionId, Span, Stages, Stmt, StmtKind, Symbol, Type, Variable};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spv::limits::SWITCH_CASES;

use super::recursion;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::checker::types::conversions;
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;

/// The versions in which the last label of a switch may have no statement.
const TOLERANT_OF_LAST_LABELS: [u16; 3] = [310, 440, 450];
/// Room for the statements that wait in a usual function.
const USUAL_PENDING: usize = 32;

/// The state of the function being read.
#[derive(Default)]
pub(crate) struct Body {
    function: Option<FunctionId>,
    returns_value: bool,
    /// The statements of all open blocks. At the bottom are those of the prologue.
    pending: Vec<Stmt>,
    prologue_callees: SmallVec<[FunctionId; 4]>,
    loops: u32,
    /// How many `if` statements are open.
    pub selections: u32,
    has_returned_from_main: bool,
    switches: Vec<Switch>,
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

impl Body {
    #[inline]
    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        self.pending.push(Stmt { kind, span });
    }

    /// A mark for [`Body::close_block`].
    #[inline]
    pub fn open_block(&self) -> usize {
        self.pending.len()
    }

    #[inline]
    pub fn close_block(&mut self, cx: &mut Context, mark: usize) -> Block {
        cx.module.stmts.extend(self.pending.drain(mark..))
    }

    pub fn only_declares_since(&self, mark: usize) -> bool {
        self.pending[mark..].iter().all(|stmt| matches!(stmt.kind, StmtKind::Declare(_, None)))
    }

    pub fn enter_construct(&mut self, cx: &mut Context, construct: Construct) {
        let Construct::Switch(selector) = construct else {
            self.loops += 1;
            return;
        };

        let mut ty = cx.ty(selector);
        if !(ty.is_scalar() && cx.traits(ty).contains(Traits::INTEGER)) {
            cx.mismatch(selector, "an integer to switch on", cx.span(selector));
            ty = Type::ERROR;
        }
        self.switches.push(Switch { selector: ty, labels: FxHashMap::default() });
    }

    pub fn leave_construct(&mut self, construct: Construct) {
        match construct {
            Construct::Loop => self.loops -= 1,
            Construct::Switch(_) => {
                self.switches.pop();
            }
        }
    }

    /// `case value:`, or `default:`, directly inside the innermost switch.
    pub fn label(&mut self, cx: &mut Context, value: Option<ExprId>, span: Span) {
        let mut bits = None;
        if let Some(value) = value {
            let is_integer = cx.ty(value).is_scalar() && cx.traits(cx.ty(value)).contains(Traits::INTEGER);
            let (true, Some(&[constant])) = (is_integer, cx.module.constant(value)) else {
                cx.mismatch(value, "a constant integer", cx.span(value));
                return self.emit(StmtKind::Default, span);
            };
            let selector = self.switches.last().and_then(|switch| switch.selector.numeric());
            let converted = selector.map_or(constant, |selector| constant.convert(selector.scalar));
            if converted.convert(constant.ty) != constant {
                cx.error(cx.span(value), format_args!("the label is out of the range of the selector's type"));
                return self.emit(StmtKind::Default, span);
            }
            bits = Some(converted.bits);
        }
        let Some(switch) = self.switches.last_mut() else { return };
        if let Some(earlier) = switch.labels.insert(bits, span) {
            cx.conflict("this label is in the switch twice".to_owned(), span, earlier);
        } else if switch.labels.len() - usize::from(switch.labels.contains_key(&None)) == SWITCH_CASES.max + 1 {
            cx.error(span, format_args!("{SWITCH_CASES}"));
        }
        self.emit(bits.map_or(StmtKind::Default, StmtKind::Case), span);
    }

    /// `break`, `continue`, `demote` and the statements that end the invocation.
    pub fn jump(&mut self, cx: &mut Context, kind: StmtKind, span: Span) {
        let (in_loop, in_switch) = (self.loops > 0, !self.switches.is_empty());
        match kind {
            StmtKind::Break => {
                cx.ensure(in_loop || in_switch, span, format_args!("`break` is outside any loop or switch"))
            }
            StmtKind::Continue => cx.ensure(in_loop, span, format_args!("`continue` is outside any loop")),
            StmtKind::Exit(Exit::IgnoreIntersection | Exit::TerminateRay) => {
                cx.require_stage(Stages::ANY_HIT, "this statement", span)
            }
            _ => cx.require_stage(Stages::FRAGMENT, "this statement", span),
        };
        self.emit(kind, span);
    }

    pub fn discard(&mut self, cx: &mut Context, span: Span) {
        let kind = if cx.options.has_spirv(spv::since::DEMOTE) { StmtKind::Demote } else { StmtKind::Exit(Exit::Kill) };
        self.jump(cx, kind, span);
    }

    /// Whether every invocation comes by here exactly once, as far as the statements' shape tells.
    pub fn is_on_straight_line_of_main(&self, cx: &Context) -> bool {
        let Body { function, loops, selections, ref switches, has_returned_from_main, .. } = *self;
        function == cx.module.entry && loops + selections == 0 && switches.is_empty() && !has_returned_from_main
    }

    pub fn return_statement(&mut self, cx: &mut Context, mut value: Option<ExprId>, span: Span) {
        self.has_returned_from_main |= self.function == cx.module.entry;
        let Some(function) = self.function else { return };
        let hir::Function { result, span: declared, .. } = cx.module.functions[function];
        self.returns_value = true;
        if value.is_some() == (result == Type::VOID) && result != Type::ERROR {
            let text =
                if value.is_some() { "a `void` function cannot return a value" } else { "`return` needs a value here" };
            cx.report(Diagnostic::error(text).primary(span, "").secondary(declared, "the function is declared here"));
        } else if let Some(returned) = value {
            if cx.is_opengl()
                && cx.ty(returned) != result
                && cx.ty(returned) != Type::ERROR
                && conversions::converts(cx, cx.ty(returned), result)
            {
                cx.require(Feature::ReturnConversions, "converting a returned value", cx.span(returned));
            }
            value = Some(conversions::coerce(cx, returned, result, cx.span(returned)));
        }
        self.emit(StmtKind::Return(value), span);
    }

    pub fn check_calls(&mut self, cx: &mut Context) {
        if cx.options.is_partial {
            return recursion::check_for_recursion(cx);
        }
        let Some(main) = cx.module.entry else {
            return cx.report(Diagnostic::link_error("the shader has no `main` function"));
        };
        let prologue_callees = std::mem::take(&mut self.prologue_callees);
        cx.module.functions[main].callees.extend(prologue_callees);
        recursion::check_call_graph(cx, main);
    }

    /// Opens the scope that the parameters share with the body.
    pub fn begin_function(&mut self, cx: &mut Context, scopes: &mut Scopes, id: FunctionId) {
        self.pending.reserve(USUAL_PENDING);
        self.function = Some(id);
        self.returns_value = false;
        scopes.enter();
        for parameter in cx.module.functions[id].parameters.ids() {
            let Variable { name, span, .. } = cx.module.variables[parameter];
            if name != Symbol::EMPTY {
                scopes.declare(cx, name, span, Binding::Variable(parameter));
            }
        }
    }

    pub fn end_function(&mut self, cx: &mut Context, scopes: &mut Scopes, id: FunctionId, body: Block, is_whole: bool) {
        scopes.leave();
        self.function = None;
        let function = &mut cx.module.functions[id];
        function.body = Some(body);
        function.callees.sort_unstable_by_key(|callee| callee.index());
        function.callees.dedup();
        let Function { name, span, result, .. } = *function;
        if is_whole && !self.returns_value && result != Type::VOID && result != Type::ERROR {
            cx.declaration_error(name, span, "the function never returns a value");
        }
    }

    pub fn note_callee(&mut self, cx: &mut Context, callee: FunctionId) {
        let callees = match self.function {
            Some(caller) => &mut cx.module.functions[caller].callees,
            None => &mut self.prologue_callees,
        };
        if callees.last() != Some(&callee) {
            callees.push(callee);
        }
    }
}

/// Some versions made this an error, and the others leave it open.
pub(crate) fn label_without_statement(cx: &mut Context, span: Span) {
    let text = "the last label of a switch needs a statement after it";
    let is_tolerated = TOLERANT_OF_LAST_LABELS.contains(&cx.module.version.number);
    let diagnostic = if is_tolerated { Diagnostic::warning(text) } else { Diagnostic::error(text) };
    cx.report(diagnostic.primary(span, ""));
}
