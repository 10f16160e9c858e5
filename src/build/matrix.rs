//! Permutations. Each has a number, from which its values follow, so none takes memory of its own.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::{Choice, Group, Row};

/// Every way to choose a value in each of the rows that apply to a file, the last row changing fastest.
pub(super) struct Matrix<'a> {
    /// Each with the number of permutations from one of its values to the next.
    rows: Vec<(&'a Row, usize)>,
    /// With those that are excluded. It saturates.
    pub count: usize,
    /// Stands for the group's options.
    group_key: u128,
}

impl<'a> Matrix<'a> {
    pub fn new(rows: &[&'a Row], group_key: u128) -> Self {
        let mut rows: Vec<_> = rows.iter().map(|&row| (row, 0)).collect();
        let mut count = 1usize;
        for ((_, values), stride) in rows.iter_mut().rev() {
            *stride = count;
            count = count.saturating_mul(values.len());
        }
        Self { rows, count, group_key }
    }

    fn choice(&self, row: usize, permutation: usize) -> &'a Choice {
        let ((_, values), stride) = self.rows[row];
        &values[permutation / stride % values.len()]
    }
}

/// A group's exclusions, by the rows that they speak of.
pub(super) struct Exclusions<'a>(HashMap<Vec<usize>, HashSet<Vec<&'a Choice>>>);

impl<'a> Exclusions<'a> {
    pub fn of(group: &'a Group) -> Self {
        let mut by_rows: HashMap<_, HashSet<_>> = HashMap::new();
        for exclusion in &group.exclusions {
            let (rows, choices) = exclusion.iter().map(|(row, choice)| (*row, choice)).unzip();
            by_rows.entry(rows).or_default().insert(choices);
        }
        Self(by_rows)
    }

    pub fn cover(&self, variant: &Variant<'a>) -> bool {
        let choice_in = |&row: &usize| variant.matrix.choice(row, variant.permutation);
        self.0.iter().any(|(rows, excluded)| excluded.contains(&rows.iter().map(choice_in).collect::<Vec<_>>()))
    }
}

/// One permutation of a group.
pub(super) struct Variant<'a> {
    pub group: &'a Group,
    /// Its place among the builder's groups.
    pub group_number: usize,
    pub matrix: Arc<Matrix<'a>>,
    pub permutation: usize,
}

impl<'a> Variant<'a> {
    /// Each macro of the matrix, with its value here.
    pub fn macros(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        let rows = self.matrix.rows.iter().enumerate();
        rows.map(|(row, ((name, _), _))| (name.as_str(), self.matrix.choice(row, self.permutation).as_deref()))
    }

    pub fn has_macros(&self) -> bool {
        !self.matrix.rows.is_empty()
    }

    /// Stands for all that decides an output, but for the compiler and the files that are read.
    pub fn key(&self) -> u128 {
        // No UTF-8 text has either byte.
        const END: u8 = 0xff;
        const UNDEFINED: &[u8] = &[0xfe];
        const USUAL_BYTES: usize = 256;
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        bytes.extend(self.matrix.group_key.to_le_bytes());
        for (name, value) in self.macros() {
            for text in [name.as_bytes(), value.map_or(UNDEFINED, str::as_bytes)] {
                bytes.extend(text);
                bytes.push(END);
            }
        }
        xxh3_128(&bytes)
    }
}
