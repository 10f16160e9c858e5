//! Includes that come from the caller's callback.

use std::sync::Arc;

use frontend::{IncludeType, Included, Includer};

/// An included file, as an include callback returns it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResolvedInclude {
    /// The file's name in messages, and the name that its own includes are requested from.
    pub resolved_name: String,
    /// The file's text.
    pub content: String,
}

/// The included file, or why it cannot be had.
pub type IncludeCallbackResult = Result<ResolvedInclude, String>;

pub(crate) struct Callback<F>(pub F);

impl<F: Fn(&str, IncludeType, &str, usize) -> IncludeCallbackResult> Includer for Callback<F> {
    fn include(&self, name: &str, kind: IncludeType, from: &str, depth: usize) -> Result<Included, String> {
        let ResolvedInclude { resolved_name, content } = self.0(name, kind, from, depth)?;
        Ok(Included { name: resolved_name, text: Arc::new(content.into_bytes()) })
    }
}

pub(crate) struct NoIncludes;

impl Includer for NoIncludes {
    fn include(&self, _: &str, _: IncludeType, _: &str, _: usize) -> Result<Included, String> {
        Err("the options have neither an include callback nor include directories".to_owned())
    }
}
