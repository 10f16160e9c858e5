//! One version of one file, and places in it.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use lsp_types::{Location, Position, Uri};

use super::tokens::Tokens;

/// What the client counts columns in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    pub fn width(self, text: &str) -> usize {
        match self {
            Self::Utf8 => text.len(),
            Self::Utf16 => text.encode_utf16().count(),
        }
    }
}

/// An edit makes a new `File`, so two that are one allocation have one text.
pub struct File {
    pub uri: Uri,
    pub path: PathBuf,
    /// The same for every path to the file.
    pub key: PathBuf,
    /// The client's number for the text, if the file is open.
    pub version: Option<i32>,
    pub text: String,
    line_starts: OnceCell<Vec<usize>>,
    pub(super) tokens: OnceCell<Tokens>,
}

impl File {
    pub fn new(uri: Uri, path: PathBuf, key: PathBuf, version: Option<i32>, text: String) -> Self {
        Self { uri, path, key, version, text, line_starts: OnceCell::new(), tokens: OnceCell::new() }
    }

    pub fn with_text(&self, text: String) -> Self {
        Self::new(self.uri.clone(), self.path.clone(), self.key.clone(), self.version, text)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|end| end + 1)).collect()
        })
    }

    /// Lines are counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// A line without its end. Past the last line, the end of the text.
    pub fn line(&self, line: usize) -> Range<usize> {
        let start_of = |line| self.line_starts().get(line).copied().unwrap_or(self.text.len());
        let start = start_of(line);
        start..start + self.text[start..start_of(line + 1)].trim_end_matches(['\n', '\r']).len()
    }

    /// A column past the end of its line means that end, and one inside a character means the start of that.
    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        let line = self.line(position.line as usize);
        let mut column = 0;
        for (offset, character) in self.text[line.clone()].char_indices() {
            column += if encoding == Encoding::Utf8 { character.len_utf8() } else { character.len_utf16() };
            if column > position.character as usize {
                return line.start + offset;
            }
        }
        line.end
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        Position::new(line as u32, encoding.width(&self.text[self.line_starts()[line]..offset]) as u32)
    }

    pub fn range(&self, range: Range<usize>, encoding: Encoding) -> lsp_types::Range {
        lsp_types::Range::new(self.position(range.start, encoding), self.position(range.end, encoding))
    }
}

/// A stretch of a file. Two are equal if they start at one place.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<File>,
    pub range: Range<usize>,
}

impl Place {
    pub fn of_token(file: &Rc<File>, token: usize) -> Self {
        Self { file: file.clone(), range: file.tokens()[token].range.clone() }
    }

    /// The first token of the stretch.
    pub fn token(&self) -> usize {
        self.file.tokens_before(self.range.start)
    }

    pub fn is_in(&self, file: &File) -> bool {
        self.file.key == file.key
    }

    pub fn holds(&self, other: &Place) -> bool {
        self.range.contains(&other.range.start) && self.is_in(&other.file)
    }

    pub fn location(&self, encoding: Encoding) -> Location {
        Location::new(self.file.uri.clone(), self.file.range(self.range.clone(), encoding))
    }

    fn key(&self) -> (&std::ffi::OsStr, usize) {
        (self.file.key.as_os_str(), self.range.start)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = self.file.path.file_name().unwrap_or_default().display();
        write!(formatter, "{name}:{}", self.file.line_of(self.range.start) + 1)
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
