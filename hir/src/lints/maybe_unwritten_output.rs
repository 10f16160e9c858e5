//! `if (c) color = shade();`, with no `else`.

use super::{Finding, Subject};
use crate::{Span, VariableId};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let Some(main) = module.entry else { return Vec::new() };
    let outputs = subject.suspects().unwritten_outputs.iter().filter(|it| subject.usage().written.contains(it));
    let finding = |&output: &VariableId| {
        let declared = module.variables[output].span;
        let span = if declared == Span::NONE { module.functions[main].span } else { declared };
        Finding::new(span, format!("some path does not write all of the output `{}`", subject.name(output)))
    };
    outputs.map(finding).collect()
}
