//! Telling a compiled output from a file that someone wrote, where there is no record of it.

use ir::spv::MAGIC_NUMBER;

use crate::Format;

pub(super) const INDEX_OPENING: &str = r#"{"version":1,"shaders":["#;

/// What a build writes to a file.
#[derive(Clone, Copy)]
pub(super) enum Contents {
    Shader(Format),
    #[cfg_attr(not(feature = "manifest"), allow(dead_code))]
    Index,
}

impl Contents {
    /// Whether these bytes are plainly an output of this kind.
    pub fn is_recognized_in(self, bytes: &[u8]) -> bool {
        let text = || String::from_utf8_lossy(bytes);
        let Self::Shader(format) = self else { return bytes.starts_with(INDEX_OPENING.as_bytes()) };
        match format {
            Format::Spirv => {
                [MAGIC_NUMBER.to_le_bytes(), MAGIC_NUMBER.to_be_bytes()].iter().any(|magic| bytes.starts_with(magic))
            }
            Format::Numbers | Format::C | Format::Rust => {
                text().trim_start_matches(['{', '[']).starts_with(&format!("{MAGIC_NUMBER:#010x},"))
            }
            Format::Assembly => text().replace('\r', "").starts_with("; SPIR-V\n; Version: "),
            // These look like what people write.
            Format::Preprocessed | Format::Hir => false,
            _ => text().lines().any(is_mark_of_translation),
        }
    }
}

/// The translations of release 0.1.0 have no such comment, but they all define a function of this name.
fn is_mark_of_translation(line: &str) -> bool {
    line == translate::MARK || line.starts_with("fn main_body(") || line.starts_with("void main_body(")
}

/// Whether two texts differ at most in their line ends, which a checkout on Windows converts.
pub(super) fn is_same_text(first: &[u8], second: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    first.iter().filter(is_kept).eq(second.iter().filter(is_kept))
}
