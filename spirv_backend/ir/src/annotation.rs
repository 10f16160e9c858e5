//! Names and decorations: for each value, a list in the order in which they were added.

use spv::{BuiltIn, Decoration, LinkageType};

use crate::{Arena, Flags, Literals, Value, decode_string};

/// A name or decoration of a value, or of one member of a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotation<'a> {
    pub member: Option<u32>,
    /// `None` for a name, whose text is in the arguments.
    pub decoration: Option<Decoration>,
    pub arguments: Arguments<'a>,
}

/// What follows a decoration. The form chooses between `OpDecorate`, `OpDecorateString` and `OpDecorateId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments<'a> {
    Literals(&'a [u32]),
    /// Encoded by [`encode_string`](crate::encode_string).
    Strings(&'a [u32]),
    /// Globals.
    Ids(&'a [Value]),
}

impl<'a> Arguments<'a> {
    /// The words that are not ids.
    pub fn words(self) -> &'a [u32] {
        match self {
            Arguments::Literals(words) | Arguments::Strings(words) => words,
            Arguments::Ids(_) => &[],
        }
    }
}

/// The decorations that are [`Flags`] when they apply to a whole value.
pub(crate) const FLAG_DECORATIONS: [(Flags, Decoration); 3] = [
    (Flags::NON_UNIFORM, Decoration::NonUniform),
    (Flags::RELAXED_PRECISION, Decoration::RelaxedPrecision),
    (Flags::NO_CONTRACTION, Decoration::NoContraction),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// Each value's first and last entry; as long as the last annotated value needs.
    ends: Vec<[u32; 2]>,
    entries: Vec<Entry>,
    ids: Vec<Value>,
}

const END: u32 = u32::MAX;

/// [`Annotations::ends`] is filled in steps of this many.
const FILL_STEP: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Entry {
    next: u32,
    member: Option<u32>,
    decoration: Option<Decoration>,
    stored: Stored,
}

#[derive(Clone, Copy, Debug)]
enum Stored {
    Literals(Literals),
    Strings(Literals),
    Ids { start: u32, end: u32 },
    Removed,
}

impl Annotations {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    fn first(&self, value: Value) -> u32 {
        self.ends.get(value.index()).map_or(END, |ends| ends[0])
    }

    /// `target` has its place in `ends`.
    #[inline(always)]
    fn push(&mut self, target: Value, member: Option<u32>, decoration: Option<Decoration>, stored: Stored) {
        let index = self.entries.len() as u32;
        let [first, last] = &mut self.ends[target.index()];
        match self.entries.get_mut(*last as usize) {
            Some(previous) => previous.next = index,
            None => *first = index,
        }
        *last = index;
        self.entries.push(Entry { next: END, member, decoration, stored });
    }
}

impl Arena {
    #[inline]
    fn push_annotation(&mut self, target: Value, member: Option<u32>, decoration: Option<Decoration>, stored: Stored) {
        if target.index() >= self.annotations.ends.len() {
            self.make_room_to_annotate(target);
        }
        self.annotations.push(target, member, decoration, stored);
    }

    #[inline(never)]
    fn make_room_to_annotate(&mut self, target: Value) {
        let len = (target.index() + 1).next_multiple_of(FILL_STEP);
        if self.annotations.is_empty() {
            self.annotations.ends = Vec::with_capacity(self.first_room().max(len));
            self.annotations.entries = Vec::with_capacity(self.first_room());
        }
        self.annotations.ends.resize(len, [END; 2]);
    }

    /// Adds any name or decoration. Those that have a flag set it instead.
    pub fn annotate(&mut self, target: impl Into<Value>, annotation: Annotation<'_>) {
        let (target, Annotation { member, decoration, arguments }) = (target.into(), annotation);
        if let (None, Some(decoration)) = (member, decoration) {
            if let Some(&(flag, _)) = FLAG_DECORATIONS.iter().find(|row| row.1 == decoration) {
                self[target].flags |= flag;
                return;
            }
            if pins(decoration, arguments.words())
                && !(decoration == Decoration::BuiltIn && self[target].op.is_variable())
            {
                self[target].flags |= Flags::PINNED;
            }
        }
        let stored = match arguments {
            Arguments::Literals(words) => Stored::Literals(self.pool_words(words)),
            Arguments::Strings(words) => Stored::Strings(self.pool_words(words)),
            Arguments::Ids(ids) => {
                let start = self.annotations.ids.len() as u32;
                self.annotations.ids.extend_from_slice(ids);
                Stored::Ids { start, end: start + ids.len() as u32 }
            }
        };
        self.push_annotation(target, member, decoration, stored);
    }

    pub fn decorate(&mut self, target: impl Into<Value>, decoration: Decoration, literals: &[u32]) {
        let arguments = Arguments::Literals(literals);
        self.annotate(target.into(), Annotation { member: None, decoration: Some(decoration), arguments });
    }

    pub fn decorate_member(&mut self, target: impl Into<Value>, member: u32, decoration: Decoration, literals: &[u32]) {
        let arguments = Arguments::Literals(literals);
        self.annotate(target.into(), Annotation { member: Some(member), decoration: Some(decoration), arguments });
    }

    /// Names a value that has no name yet. The name must be UTF-8, with no zero byte.
    pub fn set_name(&mut self, target: impl Into<Value>, name: &(impl AsRef<[u8]> + ?Sized)) {
        let words = self.pool_name(name.as_ref());
        self.push_annotation(target.into(), None, None, Stored::Strings(words));
    }

    pub fn set_member_name(&mut self, target: impl Into<Value>, member: u32, name: &(impl AsRef<[u8]> + ?Sized)) {
        let words = self.pool_name(name.as_ref());
        self.push_annotation(target.into(), Some(member), None, Stored::Strings(words));
    }

    /// The names and decorations of `target` and its members, but for those that are flags.
    #[inline]
    pub fn annotations(&self, target: impl Into<Value>) -> impl Iterator<Item = Annotation<'_>> {
        let mut next = self.annotations.first(target.into());
        std::iter::from_fn(move || {
            loop {
                let entry = self.annotations.entries.get(next as usize)?;
                next = entry.next;
                if let Some(annotation) = self.view(entry) {
                    return Some(annotation);
                }
            }
        })
    }

    #[inline]
    fn view(&self, entry: &Entry) -> Option<Annotation<'_>> {
        let arguments = match entry.stored {
            Stored::Literals(words) => Arguments::Literals(self.pooled_literals(words)),
            Stored::Strings(words) => Arguments::Strings(self.pooled_literals(words)),
            Stored::Ids { start, end } => Arguments::Ids(&self.annotations.ids[start as usize..end as usize]),
            Stored::Removed => return None,
        };
        Some(Annotation { member: entry.member, decoration: entry.decoration, arguments })
    }

    fn find_annotation(&self, target: Value, member: Option<u32>, decoration: Option<Decoration>) -> Option<&[u32]> {
        let mut next = self.annotations.first(target);
        loop {
            let entry = self.annotations.entries.get(next as usize)?;
            if (entry.decoration, entry.member) == (decoration, member)
                && let Some(found) = self.view(entry)
            {
                return Some(found.arguments.words());
            }
            next = entry.next;
        }
    }

    /// The literals of `decoration`, if `target` has it.
    pub fn decoration(&self, target: impl Into<Value>, decoration: Decoration) -> Option<&[u32]> {
        self.find_annotation(target.into(), None, Some(decoration))
    }

    /// The first literal of `decoration`: the binding, location, stride and so on.
    pub fn decoration_word(&self, target: impl Into<Value>, decoration: Decoration) -> Option<u32> {
        self.decoration(target, decoration)?.first().copied()
    }

    /// The constant with the `WorkgroupSize` built-in, which overrides every entry point's execution mode.
    pub fn workgroup_size_constant(&self) -> Option<Value> {
        let is_size = |value| self.decoration_word(value, Decoration::BuiltIn) == Some(BuiltIn::WorkgroupSize.0);
        self.all().find(|&value| !self[value].op.is_variable() && is_size(value))
    }

    pub fn has_decoration(&self, target: impl Into<Value>, decoration: Decoration) -> bool {
        self.decoration(target, decoration).is_some()
    }

    /// Takes time in proportion to the whole struct: to visit every member, use [`Arena::annotations`].
    pub fn member_decoration(&self, target: impl Into<Value>, member: u32, decoration: Decoration) -> Option<&[u32]> {
        self.find_annotation(target.into(), Some(member), Some(decoration))
    }

    /// Whether `target` has ever had a name, or a decoration that is not a flag.
    #[inline]
    pub(crate) fn was_annotated(&self, target: Value) -> bool {
        self.annotations.first(target) != END
    }

    /// Whether any decoration in the arena has had ids.
    pub(crate) fn has_decoration_ids(&self) -> bool {
        !self.annotations.ids.is_empty()
    }

    /// Whether `target` has a decoration that is not a flag.
    #[inline]
    pub fn is_decorated(&self, target: impl Into<Value>) -> bool {
        let target = target.into();
        self.was_annotated(target) && self.has_any_decoration(target)
    }

    /// Out of line, so that the test before it is cheap to inline.
    #[inline(never)]
    fn has_any_decoration(&self, target: Value) -> bool {
        self.annotations(target).any(|annotation| annotation.decoration.is_some())
    }

    pub fn name(&self, target: impl Into<Value>) -> Option<String> {
        self.find_annotation(target.into(), None, None).map(decode_string)
    }

    /// Removes the annotations of `target` that `keep` refuses.
    pub fn retain_annotations(&mut self, target: impl Into<Value>, mut keep: impl FnMut(Annotation<'_>) -> bool) {
        let mut index = self.annotations.first(target.into());
        while let Some(&entry) = self.annotations.entries.get(index as usize) {
            if self.view(&entry).is_some_and(|annotation| !keep(annotation)) {
                self.annotations.entries[index as usize].stored = Stored::Removed;
            }
            index = entry.next;
        }
    }

    /// Gives `to` the annotations of `from`, which is another value.
    pub fn duplicate_annotations(&mut self, from: Value, to: Value) {
        let mut index = self.annotations.first(from);
        while let Some(&entry) = self.annotations.entries.get(index as usize) {
            self.push_annotation(to, entry.member, entry.decoration, entry.stored);
            index = entry.next;
        }
    }

    pub fn strip_names(&mut self) {
        for entry in self.annotations.entries.iter_mut().filter(|entry| entry.decoration.is_none()) {
            entry.stored = Stored::Removed;
        }
    }
}

/// Whether the decoration makes its target matter to the outside even if nothing uses it.
fn pins(decoration: Decoration, words: &[u32]) -> bool {
    match decoration {
        Decoration::BuiltIn => words == [BuiltIn::WorkgroupSize.0],
        Decoration::LinkageAttributes => words.last() != Some(&LinkageType::Import.0),
        _ => false,
    }
}
