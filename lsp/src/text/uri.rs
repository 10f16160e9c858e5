//! Between URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use shaderc_rs::files::with_slashes;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A buffer that is no file, such as `untitled:1`, has its URI for a path.
pub fn to_path(uri: &Uri) -> PathBuf {
    if !uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file")) {
        return uri.as_str().into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    match uri.authority().map_or("", |authority| authority.as_str()) {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').into(),
        "" | "localhost" => path.as_ref().into(),
        host => format!("//{host}{path}").into(),
    }
}

pub fn from_path(path: &Path) -> Uri {
    let escaped = utf8_percent_encode(&with_slashes(&path.to_string_lossy()), ESCAPED).to_string();
    let uri = match escaped.strip_prefix("//") {
        Some(shared) => format!("file://{shared}"),
        None => format!("file:///{}", escaped.trim_start_matches('/')),
    };
    uri.parse().expect("all that a URI cannot hold is escaped")
}
