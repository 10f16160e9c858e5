//! Includes that come from the caller's callback.

use frontend::{Include, IncludeType, Includer};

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
    fn include(&self, Include { name, kind, from, depth }: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        let ResolvedInclude { resolved_name, content } =
            self.0(name, kind, from, depth).or_else(|problem| match kind {
                IncludeType::Relative => self.0(name, IncludeType::Standard, from, depth).or(Err(problem)),
                IncludeType::Standard => Err(problem),
            })?;
        text.extend_from_slice(content.as_bytes());
        Ok(resolved_name)
    }
}
