//! The digits of `float` literals, for those that are converted to `double`.

use hir::ExprId;

/// The magnitudes of the `float` literals whose digits do not follow from their value, in the order of their ids.
#[derive(Default)]
pub(crate) struct LongLiterals(Vec<(ExprId, f64)>);

impl LongLiterals {
    pub fn insert(&mut self, literal: ExprId, magnitude: f64) {
        self.0.push((literal, magnitude));
    }

    pub fn magnitude(&self, literal: ExprId) -> Option<f64> {
        let position = self.0.binary_search_by_key(&literal.index(), |entry| entry.0.index()).ok()?;
        Some(self.0[position].1)
    }
}
