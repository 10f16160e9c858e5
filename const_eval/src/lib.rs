//! Arithmetic on shader constants, and their types, shared by the front end, both IRs and the optimiser.
//!
//! Values are [`Scalar`]s. A vector is a slice of them, and a matrix is its columns, one after another. Nothing here
//! panics on any value, and every result has the same bits on every host.

mod core_ops;
mod glsl_std;
mod linear;
mod operators;
mod scalar;
mod small_float;
mod types;

pub use core_ops::core;
pub use glsl_std::glsl_std;
pub use linear::matrix_product;
pub use operators::{Binary, Unary, binary, unary};
pub use scalar::{Scalar, ScalarType};
pub use types::{Dim, Image, ImageClass, Numeric};

/// The flattened components of a result.
pub type Components = smallvec::SmallVec<[Scalar; 4]>;

/// Applies `operation` to each lane of `N` arguments. An argument with one component is splatted.
fn per_lane<const N: usize>(
    args: &[&[Scalar]],
    mut operation: impl FnMut([Scalar; N]) -> Option<Scalar>,
) -> Option<Components> {
    let args: &[&[Scalar]; N] = args.try_into().ok()?;
    if args.iter().all(|arg| arg.len() == 1) {
        return Some(smallvec::smallvec![operation(args.map(|arg| arg[0]))?]);
    }
    let lanes = args.iter().map(|arg| arg.len()).max()?;
    if args.iter().any(|arg| arg.len() != lanes && arg.len() != 1) {
        return None;
    }
    (0..lanes).map(|lane| operation(args.map(|arg| arg[lane.min(arg.len() - 1)]))).collect()
}
