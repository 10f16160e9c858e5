//! The table of options.
//!
//! An option is a [`Row`]: its name, what its value is and does, and its flags on a command line. Manifests, the
//! command lines, [`Settings::set`] and the C interface all read [`SECTIONS`], so a new option is one row there.
//!
//! ```
//! use shaderc_rs::Settings;
//!
//! let mut settings = Settings::default();
//! settings.set("optimize", "size")?;
//! settings.set("defines", "LIGHTS=4")?;
//! assert!(settings.set("invert-y", "perhaps").is_err());
//! # Ok::<(), shaderc_rs::Error>(())
//! ```

mod flag;
mod glslc;
mod row;
mod setters;
mod table;

pub use flag::{Flag, Takes};
pub(crate) use glslc::limit_named;
pub use glslc::read_limits;
pub use row::{Problem, Row, Section, Value, parse_number};
pub use setters::CompileOptions;
pub use table::{SECTIONS, passes_named};

use crate::{Error, Result, Settings};

/// Every option.
pub fn rows() -> impl Iterator<Item = &'static Row> {
    SECTIONS.iter().flat_map(|section| section.rows)
}

/// The option of this name.
pub fn find(name: &str) -> Option<&'static Row> {
    rows().find(|row| row.name == name)
}

pub(crate) fn named(name: &str) -> Result<&'static Row> {
    find(name).ok_or_else(|| Error::ParseError(format!("there is no option `{name}`")))
}

impl Settings {
    /// Sets any option by its name, which is its key in a manifest. [`Value`] says how each kind is written as text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let row = named(name)?;
        row.set(self, text).map_err(|problem| Error::ParseError(format!("cannot set `{name}` to '{text}': {problem}")))
    }
}
