//! Telling a compiled output from a file that someone wrote, where there is no record of it.

use ir::spv::MAGIC_NUMBER;

use crate::{Format, host_types};

pub(super) const INDEX_OPENING: &str = r#"{"version":1,"shaders":["#;
pub(super) const SHARD_INDEX_OPENING: &str = r#"{"version":1,"shard":"#;

/// What a build writes to a file.
#[derive(Clone, Copy)]
pub(super) enum Contents {
    Shader(Format),
    #[cfg_attr(not(feature = "manifest"), allow(dead_code))]
    Index,
    Types,
}

impl Contents {
    /// Whether these bytes are plainly an output of this kind.
    pub fn is_recognized_in(self, bytes: &[u8]) -> bool {
        let text = || String::from_utf8_lossy(bytes).replace('\r', "");
        let format = match self {
            Self::Shader(format) => format,
            Self::Index => return is_index(&text()),
            Self::Types => return text().lines().next() == Some(host_types::MARK),
        };
        match format {
            Format::Spirv => {
                let magics = [MAGIC_NUMBER.to_le_bytes(), MAGIC_NUMBER.to_be_bytes()];
                magics.iter().any(|magic| bytes.starts_with(magic))
            }
            Format::Numbers | Format::C | Format::Rust => is_word_list(&text()),
            Format::Assembly => has_assembly_header(&text()),
            _ if format.is_translation() => has_translation_mark(&text()),
            // The rest look like what people write.
            _ => false,
        }
    }
}

fn is_index(text: &str) -> bool {
    [INDEX_OPENING, SHARD_INDEX_OPENING].iter().any(|opening| text.starts_with(opening)) && text.ends_with("\n]}\n")
}

fn is_word_list(text: &str) -> bool {
    let words = text.trim_start_matches(['{', '[']).trim_end().trim_end_matches(['}', ']']);
    let is_word = |word: &str| word.trim().strip_prefix("0x").is_some_and(|hex| u32::from_str_radix(hex, 16).is_ok());
    words.starts_with(&format!("{MAGIC_NUMBER:#010x},")) && words.trim_end_matches("u32").split(',').all(is_word)
}

fn has_assembly_header(text: &str) -> bool {
    let mut lines = text.lines();
    let header = ["; SPIR-V", "; Version: ", "; Generator: ", "; Bound: ", "; Schema: "];
    header.iter().all(|start| lines.next().is_some_and(|line| line.starts_with(start)))
}

/// The mark is the first line, or in GLSL the first after `#version`.
fn has_translation_mark(text: &str) -> bool {
    text.lines().nth(usize::from(text.starts_with("#version"))) == Some(translate::MARK)
}

/// Whether two texts differ at most in their line ends, which a checkout on Windows converts.
pub(super) fn is_same_text(first: &[u8], second: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    first.iter().filter(is_kept).eq(second.iter().filter(is_kept))
}
