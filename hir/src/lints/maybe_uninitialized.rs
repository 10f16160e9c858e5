//! `float sum; for (…) sum += x;` and `float y; if (c) y = x; use(y);`

use super::unwritten_reads::{self, Path};
use super::{Finding, Subject};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    unwritten_reads::findings(subject, Path::Likely)
}
