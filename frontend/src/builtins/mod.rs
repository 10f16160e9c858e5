//! The built-in functions, variables and constants of GLSL and its extensions.
//!
//! All of them are rows of static tables. Nothing is declared before the shader is read: a call is matched against its
//! function's generic rows, and a variable is created when it is first named.

pub(crate) mod availability;
pub(crate) mod functions;
pub(crate) mod variables;

pub(crate) use self::functions::Function;

/// Every name in the tables, some more than once.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    functions::names().chain(variables::names())
}
