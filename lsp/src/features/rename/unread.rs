//! The words that the compiler did not resolve: in inactive text, in a macro that is not used, or after an error.
//!
//! Nothing says what they stand for. But if every word of one spelling gets a new one that is not in use, the shader
//! means the same under every condition. So they are all renamed where the name has no other meaning, and where it
//! has one, the rename is refused.

#![allow(clippy::mutable_key_type, reason = "a place is compared by its path and offset, which never change")]

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::features::search::{Kind, Meaning, Search, Searched};
use crate::snapshot::language::{COMPONENT_NAMES, LANGUAGE, MAX_SWIZZLE};
use crate::text::{File, Place};

/// The unread words that go with what was found, and are not yet among its places.
pub fn covered(search: &Search<'_>) -> Result<Vec<Place>, String> {
    let mut covered = Vec::new();
    for searched in &search.searched {
        let rename = InShader::new(search, searched);
        let in_shader = match regions(search) {
            Some(regions) => rename.covered_in(&regions),
            None => rename.covered_everywhere(),
        };
        covered.extend(in_shader?.into_iter().filter(|place| !search.places.contains(place)));
    }
    Ok(covered)
}

/// An analysis shows where the new name clashes in text that is read. In other text, any use of it may.
pub fn check_new_name(search: &Search<'_>, new_name: &str) -> Result<(), String> {
    let regions = regions(search);
    for searched in &search.searched {
        let rename = InShader::new(search, searched);
        let renames_unread = rename.unread.iter().any(|word| search.places.contains(word));
        let macros = macros(searched);
        let is_near = |word: &Place| {
            let is_in_region = |regions: &Vec<Place>| regions.iter().any(|region| region.holds(word));
            regions.as_ref().is_none_or(is_in_region) || macros.contains_key(new_name)
        };
        let is_hidden = |word: &Place| !searched.digests.iter().any(|digest| digest.reads(word));
        let mut words = words(searched, new_name).filter(is_near);
        if let Some(word) = words.find(|word| renames_unread || is_hidden(word)) {
            return Err(format!("`{new_name}` is already used at {word}, and inactive text may confuse the two"));
        }
        if renames_unread && LANGUAGE.functions.contains_key(new_name) {
            return Err(format!("`{new_name}` is a built-in function, and inactive text may confuse the two"));
        }
    }
    Ok(())
}

fn words<'a>(searched: &'a Searched, name: &'a str) -> impl Iterator<Item = Place> {
    searched.shader.files.iter().flat_map(move |file| {
        let is_qualifier = |token: usize| {
            LANGUAGE.layout_qualifiers.contains_key(name)
                && file.starts_layout_qualifier(file.tokens()[token].range.start)
        };
        let tokens = file.tokens_spelled(name).filter(move |&token| file.may_refer(token) && !is_qualifier(token));
        tokens.map(|token| Place::of_token(file, token))
    })
}

fn has_dot(word: &Place) -> bool {
    word.file.spelling_before(word.token()) == "."
}

/// If all that was found is local: the text in which each can be named.
fn regions(search: &Search<'_>) -> Option<Vec<Place>> {
    let regions: BTreeSet<_> = search.found().map(region).collect::<Option<_>>()?;
    Some(regions.into_iter().collect())
}

/// A local's scope, with the header that declares it and that header's inactive alternatives.
fn region(meaning: &Meaning) -> Option<Place> {
    let Kind::Local(scope) = &meaning.kind else { return None };
    let (file, first) = (&scope.file, scope.token());
    let is_in_header = file.spelling(first) == "(" || !meaning.declarations.iter().any(|name| scope.holds(name));
    let start = if is_in_header { file.start_of_run(first, &[";", "}"]) } else { first };
    Some(Place { file: file.clone(), range: file.tokens().get(start)?.range.start..scope.range.end })
}

/// A file, and the tokens of a macro's body in it.
type Body<'a> = (&'a Rc<File>, Range<usize>);

/// The bodies of each macro's definitions, active or not.
fn macros(searched: &Searched) -> FxHashMap<&str, Vec<Body<'_>>> {
    let mut macros = FxHashMap::<_, Vec<_>>::default();
    for file in &searched.shader.files {
        for define in file.directives().iter().filter_map(|directive| file.define(directive)) {
            macros.entry(file.spelling(define.name)).or_default().push((file, define.body));
        }
    }
    macros
}

struct InShader<'a> {
    search: &'a Search<'a>,
    searched: &'a Searched,
    /// The words of the name that no way to compile this shader resolves.
    unread: Vec<Place>,
}

impl<'a> InShader<'a> {
    fn new(search: &'a Search<'a>, searched: &'a Searched) -> Self {
        let places = searched
            .digests
            .iter()
            .flat_map(|digest| digest.meanings.iter().flat_map(|meaning| &meaning.places).chain(&digest.others));
        let read: BTreeSet<_> = places.collect();
        Self { search, searched, unread: words(searched, &search.name).filter(|word| !read.contains(word)).collect() }
    }

    fn other_meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.searched.digests.iter().flat_map(|digest| &digest.meanings).filter(|meaning| !meaning.is_found)
    }

    fn unclear<T>(&self, word: &Place) -> Result<T, String> {
        Err(format!("the `{}` at {word} is not compiled, and may or may not be this one", self.search.name))
    }

    fn is_builtin_call(&self, word: &Place) -> bool {
        LANGUAGE.functions.contains_key(&*self.search.name) && word.file.spelling(word.token() + 1) == "("
    }

    fn covered_everywhere(&self) -> Result<Vec<Place>, String> {
        let name = &self.search.name;
        if let Some(include) = self.searched.digests.iter().find_map(|digest| digest.missing_include.as_ref()) {
            return Err(format!("the file that {include} includes is not found, and may use `{name}`"));
        }
        if let Some(paste) = self.searched.shader.files.iter().find_map(|file| paste_that_may_give(file, name)) {
            return Err(format!("the `##` at {paste} may make `{name}`"));
        }
        let may_follow_dot = self.search.found().any(|meaning| matches!(meaning.kind, Kind::Member | Kind::Macro));
        // Without a word that could declare a member, those after a `.` are not ours.
        if !may_follow_dot && self.unread.iter().all(has_dot) {
            return Ok(Vec::new());
        }
        for word in &self.unread {
            let is_languages =
                if has_dot(word) { name == "length" || is_swizzle(name) } else { self.is_builtin_call(word) };
            let may_be = |other: &Meaning| region(other).is_none_or(|region| region.holds(word) || is_in_macro(word));
            if is_languages || self.other_meanings().any(may_be) {
                return self.unclear(word);
            }
        }
        Ok(self.unread.clone())
    }

    fn covered_in(&self, regions: &[Place]) -> Result<Vec<Place>, String> {
        let regions: Vec<_> = regions.iter().filter(|region| self.searched.shader.has(&region.file)).collect();
        let words = self.unread.iter().filter(|word| !has_dot(word));
        let (inside, outside): (Vec<_>, Vec<_>) = words.partition(|word| regions.iter().any(|it| it.holds(word)));
        let has_include = |region: &&Place| {
            tokens_of(region)
                .any(|it| region.file.directive_of(it).is_some_and(|it| region.file.keyword_of(it) == "include"))
        };
        let is_named_outside = self
            .search
            .found()
            .flat_map(|it| &it.places)
            .any(|it| is_in_macro(it) && !regions.iter().any(|region| region.holds(it)));
        if let Some(word) = outside.first().filter(|_| is_named_outside || regions.iter().any(has_include)) {
            return self.unclear(word);
        }
        if let Some(word) = self.word_in_macro_used_by(&regions, &outside) {
            return self.unclear(&word);
        }
        for &word in &inside {
            let is_declared = self.search.found().any(|meaning| {
                let comes_before = |name: &Place| name.is_in(&word.file) && name < word;
                region(meaning).is_some_and(|it| it.holds(word)) && meaning.declarations.iter().any(comes_before)
            });
            // After our declaration only an inner one can hide it. Before it, any other can be meant.
            let may_be = |other: &Meaning| match region(other) {
                Some(other) => other.holds(word) && (!is_declared || regions.iter().any(|ours| ours.holds(&other))),
                None => !is_declared,
            };
            if self.is_builtin_call(word) || self.other_meanings().any(may_be) {
                return self.unclear(word);
            }
        }
        Ok(inside.into_iter().cloned().collect())
    }

    /// A word of the name in the body of a macro that the regions may invoke, unless it is known to be another.
    fn word_in_macro_used_by(&self, regions: &[&Place], unread: &[&Place]) -> Option<Place> {
        let macros = macros(self.searched);
        let is_read = |word: &Place| self.searched.digests.iter().any(|digest| digest.reads(word));
        let mut pending = Vec::new();
        for region in regions {
            let names = tokens_of(region).filter(|&token| macros.contains_key(region.file.spelling(token)));
            pending.extend(names.map(|it| (region.file.spelling(it), is_read(&Place::of_token(&region.file, it)))));
        }
        let mut seen = FxHashSet::default();
        while let Some((name, is_expanded)) = pending.pop() {
            for (file, body) in macros.get(name).filter(|_| seen.insert((name, is_expanded))).into_iter().flatten() {
                for token in body.clone().filter(|&token| file.may_refer(token)) {
                    let word = Place::of_token(file, token);
                    pending.push((file.spelling(token), is_expanded && is_read(&word)));
                    let is_left = file.spelling(token) == self.search.name
                        && !has_dot(&word)
                        && !self.search.places.contains(&word);
                    if is_left && (!is_expanded || unread.contains(&&word)) {
                        return Some(word);
                    }
                }
            }
        }
        None
    }
}

fn tokens_of(region: &Place) -> Range<usize> {
    region.token()..region.file.tokens_before(region.range.end)
}

fn is_in_macro(word: &Place) -> bool {
    word.file.define_around(word.token()).is_some()
}

fn is_swizzle(name: &str) -> bool {
    name.len() <= MAX_SWIZZLE && COMPONENT_NAMES.iter().any(|names| name.chars().all(|it| names.contains(it)))
}

/// A `##` between a parameter and a word that the name starts or ends with.
fn paste_that_may_give(file: &Rc<File>, name: &str) -> Option<Place> {
    let is_fixed = |token: usize| file.macro_parameter(token).is_none() && file.spelling(token).len() < name.len();
    let may_give = |&paste: &usize| {
        let starts_chain = paste > 0 && file.spelling_before(paste - 1) != "##";
        let has_start = starts_chain && is_fixed(paste - 1) && name.starts_with(file.spelling(paste - 1));
        let has_end =
            file.spelling(paste + 2) != "##" && is_fixed(paste + 1) && name.ends_with(file.spelling(paste + 1));
        has_start || has_end
    };
    file.tokens_spelled("##").find(may_give).map(|paste| Place::of_token(file, paste))
}
