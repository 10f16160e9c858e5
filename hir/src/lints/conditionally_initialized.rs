//! `float y; if (c) y = x; if (d) use(y);`, which is right only if `d` implies `c`.

use super::unwritten_reads::{self, Path};
use super::{Finding, Subject};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    unwritten_reads::findings(subject, Path::Doubtful)
}
