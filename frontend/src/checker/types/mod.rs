//! Types, their sizes and parameters, and conversions between them.

pub(crate) mod arrays;
pub(crate) mod conversions;
pub(crate) mod generics;
pub(crate) mod specialization;
