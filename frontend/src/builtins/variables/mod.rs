//! Built-in variables and constants: the table.

pub(crate) mod blocks;
mod constants;
mod inputs_and_outputs;
pub(crate) mod legacy;
pub(crate) mod row;

use self::row::Row;
use crate::tables::static_map::static_map;

static_map!(pub(crate) static VARIABLES: Row = inputs_and_outputs::ROWS, constants::ROWS, legacy::ROWS);
