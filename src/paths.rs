//! One spelling for the paths that we compose, so that outputs, depfiles and messages are the same on every system.

use std::borrow::Cow;

/// A path with `/` between folders, and without the `\\?\` that Windows puts before a canonical one. On other systems,
/// where a backslash can be part of a name, it is the path as it is.
pub fn with_slashes(path: &str) -> Cow<'_, str> {
    if !cfg!(windows) || !path.contains('\\') {
        return Cow::Borrowed(path);
    }
    let path = match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => &format!("//{share}"),
        None => path.strip_prefix(r"\\?\").filter(|rest| has_drive(rest)).unwrap_or(path),
    };
    Cow::Owned(path.replace('\\', "/"))
}

/// Whether a path starts as `C:` does, on a system that has drives.
pub(crate) fn has_drive(path: &str) -> bool {
    cfg!(windows) && matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// What follows `prefix`. On Windows the two may differ in case and in their separators.
pub(crate) fn after_prefix<'a>(path: &'a str, prefix: &str) -> Option<Cow<'a, str>> {
    if !cfg!(windows) {
        return path.strip_prefix(prefix).map(Cow::Borrowed);
    }
    let (path, prefix) = (with_slashes(path), with_slashes(prefix));
    let (start, rest) = path.split_at_checked(prefix.len())?;
    (start.to_lowercase() == prefix.to_lowercase()).then(|| Cow::Owned(rest.to_owned()))
}
