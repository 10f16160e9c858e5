//! `if (uv.x > 0.5) color = texture(image, uv * 2.0);`

use super::divergence::Kind;
use super::{Finding, Subject};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let text = "this takes derivatives, which are undefined where neighbouring fragments do not reach it";
    let help = "move it before the branch, or sample with `textureLod` or `textureGrad`";
    subject.hazards(Kind::Derivative).map(|hazard| hazard.finding(text).help(help)).collect()
}
