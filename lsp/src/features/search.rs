//! Finding all that one name stands for, in every shader that reads it.
//!
//! Each shader has entities of its own. Two are the same thing if one written name stands for both, as a header's do
//! for each includer, or a macro's body for each invocation. So the search goes from places to the entities that they
//! stand for and back, until it finds no more.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use frontend::index::{Entity, Visibility};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use shaderc_rs::editor::Setup;

use crate::project::{Project, Shader};
use crate::snapshot::Snapshot;
use crate::text::{File, Place};

/// One entity of the name, in one way to compile one shader.
pub struct Meaning {
    pub kind: Kind,
    pub places: Vec<Place>,
    pub declarations: Vec<Place>,
    /// Whether it is somewhere in no file: in the options, or made by `##`.
    pub is_unwritten: bool,
    pub is_found: bool,
}

pub enum Kind {
    Function,
    Macro,
    Member,
    /// With its scope.
    Local(Place),
    Global,
}

/// What is kept of a snapshot, of which a search may need thousands.
pub struct Digest {
    pub setup: Setup,
    pub meanings: Vec<Meaning>,
    /// Where the name is the language's: a swizzle, a built-in function, a layout qualifier or an attribute.
    pub others: Vec<Place>,
    pub shape: u64,
    pub missing_include: Option<Place>,
    active_text: Vec<Place>,
}

impl Digest {
    /// Whether no conditional leaves the word out.
    pub fn reads(&self, word: &Place) -> bool {
        self.active_text.iter().any(|text| text.holds(word))
    }
}

/// A shader that reads a place that was found.
pub struct Searched {
    pub shader: Shader,
    pub digests: Vec<Digest>,
}

pub struct Search<'a> {
    project: &'a Project,
    pub name: String,
    pub places: BTreeSet<Place>,
    pub searched: Vec<Searched>,
    unsearched: Vec<Shader>,
    /// False if the workspace is too large to list its shaders.
    pub is_complete: bool,
}

impl<'a> Search<'a> {
    pub fn new(project: &'a Project, start: Place) -> Self {
        let name = start.file.text[start.range.clone()].to_owned();
        let shaders = project.shaders_around(&start.file);
        let (unsearched, is_complete) = (shaders.all, shaders.is_complete);
        Self { project, name, places: BTreeSet::from([start]), searched: Vec::new(), unsearched, is_complete }
    }

    pub fn digests(&self) -> impl Iterator<Item = &Digest> {
        self.searched.iter().flat_map(|searched| &searched.digests)
    }

    pub fn found(&self) -> impl Iterator<Item = &Meaning> {
        self.digests().flat_map(|digest| &digest.meanings).filter(|meaning| meaning.is_found)
    }

    /// Finds all that is linked to the places. `go_together` links two entities of one shader by their kinds.
    pub fn spread(&mut self, go_together: fn(&Kind, &Kind) -> bool) {
        loop {
            self.read_includers();
            let mut has_grown = false;
            for Digest { meanings, .. } in self.searched.iter_mut().flat_map(|searched| &mut searched.digests) {
                let found: Vec<_> = (0..meanings.len()).filter(|&it| meanings[it].is_found).collect();
                for next in 0..meanings.len() {
                    let is_linked = || {
                        meanings[next].places.iter().any(|place| self.places.contains(place))
                            || found.iter().any(|&it| go_together(&meanings[it].kind, &meanings[next].kind))
                    };
                    if !meanings[next].is_found && is_linked() {
                        meanings[next].is_found = true;
                        self.places.extend(meanings[next].places.iter().cloned());
                        has_grown = true;
                    }
                }
            }
            if !has_grown {
                return;
            }
        }
    }

    fn read_includers(&mut self) {
        let mut files: Vec<&Rc<File>> = self.places.iter().map(|place| &place.file).collect();
        files.dedup_by(|first, second| first.key == second.key);
        for shader in self.unsearched.extract_if(.., |shader| files.iter().any(|file| shader.has(file))) {
            let setups = self.project.setups(&shader.main);
            let snapshots = setups.iter().filter_map(|setup| self.project.analyze(setup));
            let digests = snapshots.map(|snapshot| digest(&snapshot, &self.name)).collect();
            self.searched.push(Searched { shader, digests });
        }
    }
}

fn digest(snapshot: &Snapshot, name: &str) -> Digest {
    let (mut meanings, mut positions) = (Vec::new(), FxHashMap::default());
    for occurrence in snapshot.occurrences().iter().filter(|it| snapshot.spelling(it.span) == name) {
        let position = *positions.entry(occurrence.entity).or_insert_with(|| {
            let kind = kind(snapshot, occurrence.entity);
            meanings.push(Meaning {
                kind,
                places: Vec::new(),
                declarations: Vec::new(),
                is_unwritten: false,
                is_found: false,
            });
            meanings.len() - 1
        });
        let (meaning, place) = (&mut meanings[position], snapshot.place(occurrence.span));
        meaning.is_unwritten |= place.is_none();
        meaning.declarations.extend(place.clone().filter(|_| occurrence.is_declaration));
        meaning.places.extend(place);
    }
    let (others, shape) = (others(snapshot, name), shape(snapshot));
    Digest {
        setup: snapshot.setup.clone(),
        meanings,
        others,
        shape,
        missing_include: missing_include(snapshot),
        active_text: snapshot.active_text(),
    }
}

fn kind(snapshot: &Snapshot, entity: Entity) -> Kind {
    let scope = |definition: &frontend::index::Definition| match definition.visibility {
        Visibility::Global => None,
        Visibility::Local(scope) => snapshot.place(snapshot.index().scopes[scope].span),
        Visibility::Nowhere => snapshot.place(definition.span),
    };
    match entity {
        Entity::Function(_) => Kind::Function,
        Entity::Macro(_) => Kind::Macro,
        Entity::Member(..) => Kind::Member,
        _ => snapshot.definition(entity).and_then(scope).map_or(Kind::Global, Kind::Local),
    }
}

/// The words that the compiler read without an error, and that stand for no entity.
fn others(snapshot: &Snapshot, name: &str) -> Vec<Place> {
    if snapshot.error_count() > 0 {
        return Vec::new();
    }
    let expansions = &snapshot.index().expansions;
    let spelled = expansions.iter().flat_map(|it| &it.tokens).filter(|&&token| snapshot.spelling(token) == name);
    let expanded: FxHashSet<u32> = spelled.map(|token| token.start).collect();
    let mut others = Vec::new();
    for file in snapshot.files() {
        for token in file.tokens_spelled(name) {
            let Some(offset) = snapshot.active_offset(file, file.tokens()[token].range.start) else { continue };
            let is_for_macro = file.directive_of(token).is_some()
                || expansions.iter().any(|it| (it.span.start..it.span.end).contains(&offset));
            if (!is_for_macro || expanded.contains(&offset))
                && snapshot.occurrences_of_token(file, token).next().is_none()
            {
                others.push(Place::of_token(file, token));
            }
        }
    }
    others
}

fn missing_include(snapshot: &Snapshot) -> Option<Place> {
    let found: FxHashSet<u32> = snapshot.index().includes.iter().map(|include| include.span.start).collect();
    snapshot.files().find_map(|file| {
        let mut includes = file.directives().iter().filter_map(|it| Some((it, file.included_name(it)?.0)));
        let is_missing = |name: usize| snapshot.active_offset(file, name - 1).is_some_and(|it| !found.contains(&it));
        includes.find(|(_, name)| is_missing(name.start)).map(|(it, _)| Place::of_token(file, it.tokens.start))
    })
}

/// A hash of what each name stands for, which is the same whatever the names are.
pub fn shape(snapshot: &Snapshot) -> u64 {
    let (index, mut hasher) = (snapshot.index(), FxHasher::default());
    let entities = index.definitions.iter().map(|it| it.entity).chain(index.references.iter().map(|it| it.entity));
    for entity in entities.filter(|entity| !matches!(entity, Entity::Block(_))) {
        entity.hash(&mut hasher);
    }
    for call in &index.builtin_calls {
        call.name.hash(&mut hasher);
    }
    (snapshot.error_count(), index.expressions.len(), index.inactive.len()).hash(&mut hasher);
    hasher.finish()
}
