//! Built-in functions: the table, and turning a call into an [`hir::Intrinsic`].

mod arithmetic;
mod call;
mod candidates;
mod cooperative;
mod cooperative_rules;
mod image_signature;
mod images;
mod listing;
mod memory_rules;
mod pipeline;
mod rays;
mod resolve;
mod row;
mod rules;
mod subgroups;
mod variants;

use self::row::Row;
use crate::static_map::static_map;

static_map! {
    static FUNCTIONS: Row = arithmetic::ROWS, images::ROWS, pipeline::ROWS, subgroups::ROWS, cooperative::ROWS, rays::ROWS
}

/// All the overloads of one name, whether or not the shader may use them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function(u16);

impl Function {
    #[inline]
    pub fn find(name: &[u8]) -> Option<Function> {
        FUNCTIONS.position(name).map(|first_row| Function(first_row as u16))
    }

    fn name(self) -> &'static str {
        FUNCTIONS.name(self.0.into())
    }

    #[inline]
    fn rows(self) -> impl Iterator<Item = &'static Row> + Clone {
        FUNCTIONS.namesakes(self.0.into())
    }
}

impl std::fmt::Display for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}`", self.name())
    }
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|(name, _)| name)
}
