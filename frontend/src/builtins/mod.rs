//! The built-in functions, variables and constants of GLSL and its extensions.
//!
//! All of them are rows of static tables. Nothing is declared before the shader is read: a call is matched against its
//! function's generic rows, and a variable is created when it is first named.

pub(crate) mod availability;
pub(crate) mod functions;
pub(crate) mod variables;

/// Every name in the tables, some more than once.
pub(crate) fn names(dialect: crate::Dialect) -> impl Iterator<Item = &'static str> {
    let functions = functions::FUNCTIONS.iter().map(|(name, row)| (name, row.availability.legacy));
    let variables = variables::VARIABLES.iter().map(|(name, row)| (name, row.availability.legacy));
    let known = functions.chain(variables).filter(move |row| dialect.is_opengl() || row.1 == availability::Legacy::No);
    known.map(|row| row.0)
}
