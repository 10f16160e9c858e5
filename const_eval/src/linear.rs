//! Products, determinants and inverses. Sums are kept in f64 and rounded once.

use crate::Scalar;

pub(crate) fn dot(left: &[Scalar], right: &[Scalar]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a.as_f64() * b.as_f64()).sum()
}

/// The column-major product of `left`, which has `inner` columns, and `right`, which has `inner` rows.
///
/// A vector is a row on the left and a column on the right. With `inner` 1, this is the outer product.
pub fn matrix_product(left: &[Scalar], right: &[Scalar], inner: usize) -> Vec<Scalar> {
    let Some(rows) = left.len().checked_div(inner) else { return Vec::new() };
    let element = |row: usize, column: &[Scalar]| {
        let terms = left[row..].iter().step_by(rows).zip(column);
        Scalar::from_f64(left[row].ty, terms.map(|(a, b)| a.as_f64() * b.as_f64()).sum())
    };
    right.chunks_exact(inner).flat_map(|column| (0..rows).map(move |row| element(row, column))).collect()
}

/// A square matrix of at most four columns.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    size: usize,
    columns: [[f64; 4]; 4],
}

impl Square {
    pub(crate) fn new(elements: &[Scalar]) -> Option<Square> {
        let size = (2..=4).find(|size| size * size == elements.len())?;
        Some(Square::from_fn(size, |column, row| elements[column * size + row].as_f64()))
    }

    fn from_fn(size: usize, element: impl Fn(usize, usize) -> f64) -> Square {
        let padded = |column, row| if column < size && row < size { element(column, row) } else { 0.0 };
        Square { size, columns: std::array::from_fn(|column| std::array::from_fn(|row| padded(column, row))) }
    }

    fn cofactor(&self, column: usize, row: usize) -> f64 {
        let skip = |index, skipped| index + usize::from(index >= skipped);
        let minor = Square::from_fn(self.size - 1, |c, r| self.columns[skip(c, column)][skip(r, row)]).determinant();
        if (column + row).is_multiple_of(2) { minor } else { -minor }
    }

    pub(crate) fn determinant(&self) -> f64 {
        if self.size == 1 {
            return self.columns[0][0];
        }
        (0..self.size).map(|column| self.columns[column][0] * self.cofactor(column, 0)).sum()
    }

    /// The elements of the inverse, column by column.
    pub(crate) fn inverse(self) -> impl Iterator<Item = f64> {
        let (size, determinant) = (self.size, self.determinant());
        (0..size * size).map(move |index| self.cofactor(index % size, index / size) / determinant)
    }
}
