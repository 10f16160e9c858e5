//! `if (gl_GlobalInvocationID.x >= count) return; … barrier();`

use super::divergence::Kind;
use super::{Finding, Subject};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let text = "only some invocations of the workgroup may reach this barrier";
    let help = "let all of them reach it, and put only the work under the condition";
    subject.hazards(Kind::Barrier).map(|hazard| hazard.finding(text).help(help)).collect()
}
