//! `[[attributes]]` on loops, selections and functions.

use hir::{ExprId, Hint, Span, Symbol};
use spv::{ExecutionMode, FunctionControl, LoopControl};

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;
use crate::token::TokenKind::*;

/// What attributes say, for whichever construct follows them.
#[derive(Default)]
pub(super) struct Attributes {
    /// Of the first `[[`.
    pub span: Option<Span>,
    pub hint: Hint,
    pub function: u32,
    /// Each bit of the loop control, lowest first, and its value if it takes one.
    loop_bits: Vec<(u32, Option<u32>)>,
}

impl Attributes {
    pub fn loop_control(&self) -> Option<hir::LoopControl> {
        let mask = self.loop_bits.iter().fold(0, |mask, entry| mask | entry.0);
        (mask != 0)
            .then(|| hir::LoopControl { mask, operands: self.loop_bits.iter().filter_map(|entry| entry.1).collect() })
    }
}

#[derive(Clone, Copy)]
enum Attribute {
    Selection(Hint),
    Loop(LoopControl),
    /// A loop control with a count that has this least value.
    LoopCount(LoopControl, u32),
    /// A count that is 0 if it is left out.
    WaitQueues,
    Function(FunctionControl),
    Mode(ExecutionMode),
}

fn attribute_named(name: &[u8]) -> Option<(Attribute, Feature)> {
    use {Attribute::*, Feature::ControlFlowAttributes as Flow};
    Some(match name {
        b"flatten" => (Selection(Hint::Flatten), Flow),
        b"dont_flatten" | b"branch" => (Selection(Hint::DontFlatten), Flow),
        b"unroll" => (Loop(LoopControl::Unroll), Flow),
        b"dont_unroll" | b"loop" => (Loop(LoopControl::DontUnroll), Flow),
        b"dependency_infinite" => (Loop(LoopControl::DependencyInfinite), Flow),
        b"dependency_length" => (LoopCount(LoopControl::DependencyLength, 1), Flow),
        b"min_iterations" => (LoopCount(LoopControl::MinIterations, 0), Flow),
        b"max_iterations" => (LoopCount(LoopControl::MaxIterations, 0), Flow),
        b"iteration_multiple" => (LoopCount(LoopControl::IterationMultiple, 1), Flow),
        b"peel_count" => (LoopCount(LoopControl::PeelCount, 0), Flow),
        b"partial_count" => (LoopCount(LoopControl::PartialCount, 0), Flow),
        b"multiple_wait_queuesQCOM" => (WaitQueues, Feature::MultipleWaitQueues),
        b"inline" => (Function(FunctionControl::Inline), Feature::FunctionControl),
        b"noinline" => (Function(FunctionControl::DontInline), Feature::FunctionControl),
        b"subgroup_uniform_control_flow" => {
            (Mode(ExecutionMode::SubgroupUniformControlFlowKHR), Feature::SubgroupUniformFlow)
        }
        b"maximally_reconverges" => (Mode(ExecutionMode::MaximallyReconvergesKHR), Feature::MaximalReconvergence),
        _ => return None,
    })
}

impl Parser<'_> {
    #[inline]
    pub(super) fn at_attributes(&self) -> bool {
        self.at(LeftBracket) && self.peek() == LeftBracket
    }

    /// Adds those that stand here, if any.
    #[inline(always)]
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        while self.at_attributes() {
            self.attribute_list(attributes)?;
        }
        Ok(())
    }

    /// What follows them is not something that takes any.
    #[inline]
    pub(super) fn refuse_attributes(&mut self, attributes: &Attributes) {
        if let Some(span) = attributes.span {
            self.cx.error(span, format_args!("attributes stand before a loop, `if`, `switch` or function"));
        }
    }

    #[inline(never)]
    fn attribute_list(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        attributes.span.get_or_insert(self.advance().span);
        self.advance();
        self.comma_separated(|parser| {
            let name = parser.expect(Name)?;
            let mut argument = None;
            if parser.eat(LeftParen) {
                argument = Some(parser.assignment()?);
                parser.expect(RightParen)?;
            }
            parser.add_attribute(attributes, name.symbol(), argument, name.span);
            Ok(())
        })?;
        self.expect(RightBracket)?;
        self.expect(RightBracket).map(drop)
    }

    fn add_attribute(&mut self, attributes: &mut Attributes, name: Symbol, argument: Option<ExprId>, span: Span) {
        let Some((attribute, feature)) = attribute_named(self.cx.module.names.bytes(name)) else {
            return self
                .cx
                .report(Diagnostic::warning(format!("unknown attribute `{}`", self.cx.name(name))).primary(span, ""));
        };
        self.cx.require(feature, "this attribute", span);
        let (bit, count) = match (attribute, argument) {
            (Attribute::Selection(hint), None) => {
                attributes.hint = hint;
                return;
            }
            (Attribute::Function(control), None) => {
                attributes.function |= control.0;
                return;
            }
            (Attribute::Mode(mode), None) => return self.cx.add_mode(mode.0, &[]),
            (Attribute::Loop(bit), None) => (bit, None),
            (Attribute::LoopCount(bit, least), Some(count)) => {
                (bit, self.checker.specialized.extent(&mut self.cx, count, least, "the count").default_value())
            }
            (Attribute::WaitQueues, count) => {
                let count = count.map_or(Some(0), |count| {
                    self.checker.specialized.extent(&mut self.cx, count, 0, "the count").default_value()
                });
                (LoopControl::MultipleWaitQueuesQCOM, count)
            }
            _ => {
                return self.cx.report(
                    Diagnostic::warning("this attribute is ignored: its arguments do not fit").primary(span, ""),
                );
            }
        };
        // Bits that SPIR-V does not allow together are hints all the same, so the later one wins.
        let unrolling = LoopControl::Unroll.0 | LoopControl::PeelCount.0 | LoopControl::PartialCount.0;
        let excludes = |a: u32, b: u32| a == LoopControl::DontUnroll.0 && b & unrolling != 0;
        if spv::Kind::LoopControl.row(bit.0).is_some_and(|row| self.cx.options.has_spirv(row.version())) {
            attributes
                .loop_bits
                .retain(|&(other, _)| other != bit.0 && !excludes(other, bit.0) && !excludes(bit.0, other));
            let position = attributes.loop_bits.partition_point(|&(other, _)| other < bit.0);
            attributes.loop_bits.insert(position, (bit.0, count));
        }
    }
}
