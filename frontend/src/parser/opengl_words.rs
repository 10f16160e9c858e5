//! Which words are keywords, and which are reserved, in OpenGL's dialects.

use hir::{Module, Qualifier, Storage, Symbol};

use super::{Parser, Word};
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;
use crate::tables::keywords::{KEYWORDS, Keyword, Row};
use crate::tables::reserved_words::reserved_words;

pub(super) fn reserved_symbols(module: &Module) -> Vec<Symbol> {
    reserved_words(module.version).filter_map(|word| module.names.get(word.as_bytes())).collect()
}

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn look_up_in_opengl(&mut self, name: Symbol) -> Option<Keyword> {
        let row = KEYWORDS.get(self.cx.module.names.bytes(name));
        if row.is_some() {
            self.possible_keywords.push(name);
        }
        let keyword = match row {
            Some(row) if self.is_keyword_in_opengl(row) => Some(row.keyword),
            // GL_EXT_gpu_shader4 spells `uint` as `unsigned int`.
            Some(_) if self.cx.extensions.contains(Extension::EXT_gpu_shader4) && self.cx.name(name) == "unsigned" => {
                Some(Keyword::Unsigned)
            }
            _ => self.reserved.contains(&name).then_some(Keyword::Reserved),
        };
        self.words[name.index()] = Word::Known(keyword);
        keyword
    }

    fn is_keyword_in_opengl(&self, row: Row) -> bool {
        let cx = &self.cx;
        match row.keyword {
            Keyword::Reserved => false,
            Keyword::Attribute | Keyword::Varying => !cx.is_es() || cx.is_es_100(),
            Keyword::Subroutine if cx.is_es() => false,
            Keyword::Storage(Storage::Shared) => cx.allows(Feature::ComputeStage),
            keyword if keyword == Keyword::flag(Qualifier::VOLATILE) => cx.allows(Feature::MemoryQualifiers),
            _ => !row.needs_vulkan() && row.features.iter().all(|&feature| cx.allows(feature)),
        }
    }
}
