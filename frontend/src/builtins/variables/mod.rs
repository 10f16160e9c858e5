//! Built-in variables and constants: the table.

pub(crate) mod blocks;
mod constants;
mod inputs_and_outputs;
pub(crate) mod row;

use self::row::Row;
use crate::tables::static_map::static_map;

static_map!(pub(crate) static VARIABLES: Row = inputs_and_outputs::ROWS, constants::ROWS);

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    VARIABLES.iter().map(|(name, _)| name)
}
