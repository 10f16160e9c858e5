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
        let Self(callback) = self;
        let ResolvedInclude { resolved_name, content } = match callback(name, kind, from, depth) {
            Ok(found) => found,
            // As in C, `"name"` is then looked for as `<name>`. If that fails too, the first problem is reported.
            Err(problem) if kind == IncludeType::Relative => {
                callback(name, IncludeType::Standard, from, depth).map_err(|_| problem)?
            }
            Err(problem) => return Err(problem),
        };
        text.extend_from_slice(content.as_bytes());
        Ok(resolved_name)
    }
}
