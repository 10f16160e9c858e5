//! Built-in functions: the table, whose rows are in one file for each family.

mod arithmetic;
mod cooperative;
mod images;
pub(crate) mod legacy;
mod pipeline;
mod rays;
pub(crate) mod row;
mod subgroups;
pub(crate) mod variants;

use self::row::Row;
use crate::tables::static_map::static_map;

static_map! {
    pub(crate) static FUNCTIONS: Row =
        arithmetic::ROWS, images::ROWS, pipeline::ROWS, subgroups::ROWS, cooperative::ROWS, rays::ROWS,
        legacy::ROWS
}

/// All the overloads of one name, whether or not the shader may use them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function(u16);

impl Function {
    #[inline]
    pub fn find(name: &[u8]) -> Option<Function> {
        FUNCTIONS.position(name).map(|first_row| Function(first_row as u16))
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS.name(self.0.into())
    }

    #[inline]
    pub fn rows(self) -> impl Iterator<Item = &'static Row> + Clone {
        FUNCTIONS.namesakes(self.0.into())
    }
}

impl std::fmt::Display for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}`", self.name())
    }
}
