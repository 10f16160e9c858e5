//! `texture(images[int(gl_FragCoord.x)], uv)`

use super::divergence::Kind;
use super::{Finding, Subject};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let text = "an index into descriptors differs between invocations";
    let help = "write `nonuniformEXT(index)` between the brackets, with GL_EXT_nonuniform_qualifier";
    subject.hazards(Kind::DescriptorIndex).map(|hazard| hazard.finding(text).help(help)).collect()
}
