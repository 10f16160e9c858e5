//! The language as rows of static data. What a version or an extension adds is stated here and in `builtins`.

pub mod extensions;
pub(crate) mod features;
pub(crate) mod keywords;
pub(crate) mod layout_names;
pub(crate) mod limits;
pub(crate) mod static_map;

pub(crate) mod reserved_words;
