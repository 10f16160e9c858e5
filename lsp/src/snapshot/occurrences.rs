//! Each name where it is written, with what it stands for.
//!
//! The index puts a name from a macro's body at the invocation. Here it is followed back to the body.

use frontend::index::{Definition, Entity, Expansion};
use hir::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Snapshot;
use crate::text::File;

/// A name in a macro's body has one for each thing that it came to stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Occurrence {
    /// It is in no file if `##` made the name, or the options did.
    pub span: Span,
    pub entity: Entity,
    pub is_declaration: bool,
}

pub(super) struct Occurrences {
    /// Sorted by their spans.
    all: Vec<Occurrence>,
    /// The position of each entity's first definition in the index.
    definitions: FxHashMap<Entity, usize>,
}

/// The tokens that an expansion takes from macros' bodies, by their spelling and whether a `.` is before them.
type Spellings<'a> = FxHashMap<(&'a str, bool), Vec<Span>>;

impl Snapshot {
    fn resolved(&self) -> &Occurrences {
        self.occurrences.get_or_init(|| {
            let numbered = self.index().definitions.iter().enumerate().rev();
            let definitions = numbered.map(|(position, definition)| (definition.entity, position)).collect();
            Occurrences { all: self.find_occurrences(&definitions), definitions }
        })
    }

    pub fn occurrences(&self) -> &[Occurrence] {
        &self.resolved().all
    }

    /// Macros and what the language declares have none.
    pub fn definition(&self, entity: Entity) -> Option<&Definition> {
        Some(&self.index().definitions[*self.resolved().definitions.get(&entity)?])
    }

    /// What a name stands for, in every reading of its file.
    pub fn occurrences_of_token(&self, file: &File, token: usize) -> impl Iterator<Item = &Occurrence> {
        let all = self.occurrences();
        self.offsets(file, file.tokens()[token].range.start).flat_map(move |start| {
            let rest = &all[all.partition_point(|it| it.span.start < start)..];
            rest.iter().take_while(move |it| it.span.start == start)
        })
    }

    /// What a name may stand for where the compiler did not read it: in inactive text, or in a broken statement.
    pub fn guess(&self, file: &File, token: usize) -> Option<Entity> {
        let (index, name) = (self.index(), file.spelling(token));
        let is_named = |definition: &&Definition| self.module().names.text(definition.name) == name;
        if !file.may_refer(token) || file.spelling_before(token) == "." {
            return None;
        }
        if let Some(position) = index.macros.iter().position(|it| self.spelling(it.name) == name) {
            return Some(Entity::Macro(position));
        }
        let offset = self.best_offset(file, file.tokens()[token].range.start)?;
        index.visible_at(offset).into_iter().find(is_named).map(|definition| definition.entity)
    }

    /// What a name stands for, or else a guess at it.
    pub fn entities_of_token(&self, file: &File, token: usize) -> Vec<Entity> {
        let mut entities: Vec<_> = self.occurrences_of_token(file, token).map(|it| it.entity).collect();
        entities.dedup();
        if entities.is_empty() && !file.starts_layout_qualifier(file.tokens()[token].range.start) {
            entities.extend(self.guess(file, token));
        }
        entities
    }

    fn find_occurrences(&self, definitions: &FxHashMap<Entity, usize>) -> Vec<Occurrence> {
        let (index, module) = (self.index(), self.module());
        let macros = index.macros.iter().enumerate().map(|(position, it)| (it.name, Entity::Macro(position), true));
        let declared = index.definitions.iter().map(|it| (it.span, it.entity, true));
        let used = index.references.iter().map(|it| (it.span, it.entity, false));
        let expansions: FxHashMap<_, _> = index.expansions.iter().map(|it| (it.span.start, it)).collect();
        let mut spellings = FxHashMap::default();
        let mut found = Vec::new();
        for (span, entity, is_declaration) in macros.chain(declared).chain(used) {
            let name = match entity {
                Entity::Macro(_) => None,
                Entity::Variable(id) => Some(module.variables[id].name),
                Entity::Member(id, position) => {
                    module.types.structs[id].members.get(position as usize).map(|member| member.name)
                }
                _ => definitions.get(&entity).map(|&position| index.definitions[position].name),
            };
            match (expansions.get(&span.start), name) {
                (Some(expansion), Some(name)) => {
                    let spellings = spellings.entry(span.start).or_insert_with(|| self.spellings(expansion));
                    let stands_alone = definitions.get(&entity).is_none_or(|&position| {
                        index.definitions[position].visibility != frontend::index::Visibility::Nowhere
                    });
                    let forms = [(false, stands_alone || is_declaration), (true, matches!(entity, Entity::Member(..)))];
                    for (has_dot, _) in forms.into_iter().filter(|&(_, is_possible)| is_possible) {
                        let spans = spellings.get(&(module.names.text(name), has_dot)).into_iter().flatten();
                        let is_declaration = is_declaration && !has_dot;
                        found.extend(spans.map(|&span| Occurrence { span, entity, is_declaration }));
                    }
                }
                (Some(_), None) if !matches!(entity, Entity::Macro(_)) => {}
                _ if span == Span::NONE => {}
                _ => found.push(Occurrence { span, entity, is_declaration }),
            }
        }
        // Of a macro's tokens that spell a name that it declares, the first is the declaration.
        let (mut seen, mut declared) = (FxHashSet::default(), FxHashSet::default());
        found.retain(|it| seen.insert((it.span.start, it.entity)));
        for occurrence in found.iter_mut().filter(|it| it.is_declaration) {
            let may_repeat = matches!(occurrence.entity, Entity::Function(_));
            occurrence.is_declaration = declared.insert(occurrence.entity) || may_repeat;
        }
        found.sort_by_key(|it| it.span.start);
        found
    }

    fn spellings(&self, expansion: &Expansion) -> Spellings<'_> {
        let mut spellings = Spellings::default();
        let mut has_dot = false;
        for &token in &expansion.tokens {
            let spelling = self.spelling(token);
            let is_argument = (expansion.span.start..expansion.span.end).contains(&token.start);
            if !is_argument && spelling.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
                spellings.entry((spelling, has_dot)).or_default().push(token);
            }
            has_dot = spelling == ".";
        }
        spellings
    }
}
