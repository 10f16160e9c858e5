//! Identifiers: the source's own where the language allows them, and never one that hides another.

use std::hash::BuildHasher;

use ir::{Arena, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::reserved::{Reserved, Words};
use super::{Dialect, push_number};

/// A piece of [`Names`]' text. The default is no name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Name {
    start: u32,
    end: u32,
}

impl Name {
    pub fn is_none(self) -> bool {
        self.start == self.end
    }
}

/// WebGL takes 256 characters, and a suffix must fit.
const LONGEST_NAME: usize = 200;

/// What the languages and our macros keep for themselves.
const GLSL_PREFIXES: &[&str] = &["gl_", "GL_", "webgl_", "_webgl_", "SPEC_CONSTANT_", "VIEW_COUNT"];
const HLSL_PREFIXES: &[&str] = &["SPEC_CONSTANT_", "TESS_"];

/// For the hash of each name in use, the last suffix that was tried on it. A collision only costs a suffix.
pub(super) type Taken = FxHashMap<u64, u32>;

pub(super) struct Names {
    text: String,
    reserved: &'static Words,
    prefixes: &'static [&'static str],
    taken: Taken,
    /// The hashes of the local names in scope, from the outermost.
    locals: Vec<u64>,
}

impl Names {
    pub fn new(dialect: Dialect) -> Names {
        let taken = Taken::with_capacity_and_hasher(64, FxBuildHasher);
        Names {
            text: String::with_capacity(1024),
            reserved: Words::of(dialect),
            prefixes: dialect.choose(GLSL_PREFIXES, HLSL_PREFIXES),
            taken,
            locals: Vec::new(),
        }
    }

    pub fn get(&self, name: Name) -> &str {
        &self.text[name.start as usize..name.end as usize]
    }

    /// Text that the language defines, such as a built-in variable's name.
    pub fn verbatim(&mut self, text: &str) -> Name {
        let start = self.text.len();
        self.text.push_str(text);
        self.since(start)
    }

    pub fn global(&mut self, wanted: &str, fallback: &str) -> Name {
        let start = self.push_legal(if wanted.is_empty() { fallback } else { wanted }.bytes());
        make_unique(&mut self.text, start, &mut self.taken, |name| self.reserved.find(name).is_some());
        self.since(start)
    }

    /// A name among the members of one struct, which has the names in `taken`.
    pub fn member(&mut self, wanted: &str, taken: &mut Taken) -> Name {
        let start = self.push_legal(if wanted.is_empty() { "member" } else { wanted }.bytes());
        make_unique(&mut self.text, start, taken, |name| self.reserved.find(name) == Some(Reserved::Keyword));
        self.since(start)
    }

    /// The source's name for `value`, until its scope ends. It is none if the source has none.
    pub fn local(&mut self, arena: &Arena, value: Value) -> Name {
        let Some(name) = arena.annotations(value).find(|it| it.decoration.is_none()) else { return Name::default() };
        let bytes = name.arguments.words().iter().flat_map(|word| word.to_le_bytes());
        self.local_from(bytes.take_while(|&byte| byte != 0))
    }

    pub fn local_from(&mut self, bytes: impl Iterator<Item = u8>) -> Name {
        let start = self.push_legal(bytes);
        let hash = make_unique(&mut self.text, start, &mut self.taken, |name| self.reserved.find(name).is_some());
        self.locals.push(hash);
        self.since(start)
    }

    pub fn enter_scope(&self) -> usize {
        self.locals.len()
    }

    pub fn leave_scope(&mut self, entered: usize) {
        for hash in self.locals.drain(entered..) {
            self.taken.remove(&hash);
        }
    }

    fn since(&self, start: usize) -> Name {
        Name { start: start as u32, end: self.text.len() as u32 }
    }

    /// glslang puts a function's signature after `(`. A value with no name is `_` and its number.
    fn push_legal(&mut self, bytes: impl Iterator<Item = u8>) -> usize {
        let start = self.text.len();
        for byte in bytes.take_while(|&byte| byte != b'(').take(LONGEST_NAME) {
            if byte.is_ascii_alphanumeric() {
                self.text.push(byte.into());
            } else if !self.text[start..].ends_with('_') {
                self.text.push('_');
            }
        }
        let name = &self.text[start..];
        let is_numbered = matches!(name.as_bytes(), [] | [b'_'] | [b'0'..=b'9', ..] | [b'_', b'0'..=b'9', ..]);
        if is_numbered || self.prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            self.text.insert(start, 'v');
        }
        start
    }
}

/// Gives the name at the end of `text` a suffix if it needs one, takes it, and returns its hash.
fn make_unique(text: &mut String, start: usize, taken: &mut Taken, is_reserved: impl Fn(&str) -> bool) -> u64 {
    let plain = FxBuildHasher.hash_one(&text[start..]);
    let mut hash = plain;
    if taken.contains_key(&plain) || is_reserved(&text[start..]) {
        if !text.ends_with('_') {
            text.push('_');
        }
        let (stem_end, mut suffix) = (text.len(), taken.get(&plain).copied().unwrap_or(0));
        while hash == plain || taken.contains_key(&hash) {
            suffix += 1;
            text.truncate(stem_end);
            push_number(text, suffix.into());
            hash = FxBuildHasher.hash_one(&text[start..]);
        }
        taken.insert(plain, suffix);
    }
    taken.insert(hash, 0);
    hash
}
