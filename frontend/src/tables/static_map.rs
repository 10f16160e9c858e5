//! Name tables that the Rust compiler builds.
//!
//! A table holds no pointer, so it costs nothing at start-up, not even a relocation. A look-up is one multiplication
//! and, for most names that are absent, one load.

/// Declares a [`StaticMap`] over one or more `&[(&str, T)]` constants, end to end.
macro_rules! static_map {
    ($(#[$attribute:meta])* $visibility:vis static $name:ident: $value:ty = $($rows:expr),+ $(;)?) => {
        $(#[$attribute])*
        $visibility static $name: $crate::tables::static_map::StaticMap<
            $value,
            { 0 $(+ <[(&str, $value)]>::len($rows))+ },
            { (0usize $(+ 3 * <[(&str, $value)]>::len($rows))+).next_power_of_two() },
            { 0 $(+ $crate::tables::static_map::text_length::<$value>($rows))+ },
        > = $crate::tables::static_map::StaticMap::new(&[$($rows),+]);
    };
}
pub(crate) use static_map;

/// Rows are numbered from 0 in the order in which they were given. Several may have one name.
pub(crate) struct StaticMap<T, const ROWS: usize, const SLOTS: usize, const BYTES: usize> {
    /// Open addressing over the first row of each name.
    slots: [u16; SLOTS],
    entries: [Entry<T>; ROWS],
    text: [u8; BYTES],
}

const NO_ROW: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Entry<T> {
    start: u16,
    length: u16,
    /// The next row of the same name.
    next: u16,
    value: T,
}

impl<T: Copy, const ROWS: usize, const SLOTS: usize, const BYTES: usize> StaticMap<T, ROWS, SLOTS, BYTES> {
    pub(crate) const fn new(mut tables: &[&[(&str, T)]]) -> Self {
        assert!(BYTES <= u16::MAX as usize);
        let entries = [Entry { start: 0, length: 0, next: NO_ROW, value: tables[0][0].1 }; ROWS];
        let mut map = StaticMap { slots: [NO_ROW; SLOTS], entries, text: [0; BYTES] };
        let mut names = [""; ROWS];
        let (mut row, mut start) = (ROWS, BYTES);
        // Backwards, so that each row goes in front of its namesakes.
        while let [earlier_tables @ .., table] = tables {
            let mut rows = *table;
            while let [earlier @ .., (name, value)] = rows {
                (row, start) = (row - 1, start - name.len());
                names[row] = name;
                map.text.split_at_mut(start).1.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
                let mut slot = hash(name.as_bytes()) % SLOTS;
                while map.slots[slot] != NO_ROW && !same_name(names[map.slots[slot] as usize], name) {
                    slot = (slot + 1) % SLOTS;
                }
                let next = std::mem::replace(&mut map.slots[slot], row as u16);
                map.entries[row] = Entry { start: start as u16, length: name.len() as u16, next, value: *value };
                rows = earlier;
            }
            tables = earlier_tables;
        }
        map
    }

    /// The number of the first row with this name.
    #[inline]
    pub(crate) fn position(&self, name: &[u8]) -> Option<usize> {
        let mut slot = hash(name) % SLOTS;
        loop {
            let row = usize::from(self.slots[slot]);
            let entry = self.entries.get(row)?;
            if usize::from(entry.length) == name.len() && self.bytes(entry) == name {
                return Some(row);
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    /// The value in the first row with this name.
    #[inline]
    pub(crate) fn get(&self, name: &[u8]) -> Option<T> {
        self.position(name).map(|row| self.entries[row].value)
    }

    /// The value in a row, and those in the later rows of the same name.
    #[inline]
    pub(crate) fn namesakes(&self, row: usize) -> impl Iterator<Item = &T> + Clone {
        let next = |entry: &&Entry<T>| self.entries.get(usize::from(entry.next));
        std::iter::successors(self.entries.get(row), next).map(|entry| &entry.value)
    }

    pub(crate) fn iter(&'static self) -> impl Iterator<Item = (&'static str, T)> {
        (0..ROWS).map(|row| (self.name(row), self.entries[row].value))
    }

    pub(crate) fn name(&self, row: usize) -> &str {
        std::str::from_utf8(self.bytes(&self.entries[row])).expect("a name is a whole `str`")
    }

    #[inline]
    fn bytes(&self, entry: &Entry<T>) -> &[u8] {
        &self.text[entry.start.into()..][..entry.length.into()]
    }
}

pub(crate) const fn text_length<T>(mut rows: &[(&str, T)]) -> usize {
    let mut length = 0;
    while let [(name, _), rest @ ..] = rows {
        length += name.len();
        rows = rest;
    }
    length
}

/// `a == b`, which constants cannot use.
const fn same_name(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}

/// Mixes a name's length and its two ends.
#[inline]
const fn hash(name: &[u8]) -> usize {
    let ends = if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
        u64::from_le_bytes(*head).rotate_left(29) ^ u64::from_le_bytes(*tail)
    } else if let (Some(head), Some(tail)) = (name.first_chunk(), name.last_chunk()) {
        (u32::from_le_bytes(*head) as u64) << 32 | u32::from_le_bytes(*tail) as u64
    } else if let (Some(&head), Some(&tail)) = (name.first(), name.last()) {
        (head as u64) << 16 | (tail as u64) << 8
    } else {
        0
    };
    let key = ends ^ (ends >> 32) ^ name.len() as u64;
    (key.wrapping_mul(hir::FIBONACCI_MULTIPLIER) >> (u64::BITS - u16::BITS)) as usize
}

#[cfg(test)]
mod tests {
    const ROWS: &[(&str, u8)] = &[("if", 0), ("int", 1), ("iat", 2), ("float", 3), ("sampler2DArrayShadow", 4)];
    static_map!(static MAP: u8 = ROWS);

    #[test]
    fn finds_its_rows_and_nothing_else() {
        assert!(MAP.iter().eq(ROWS.iter().copied()));
        for &(name, value) in ROWS {
            assert_eq!(MAP.get(name.as_bytes()), Some(value));
        }
        for absent in ["", "i", "ibt", "floa", "sampler2XArrayShadow"] {
            assert_eq!(MAP.get(absent.as_bytes()), None);
        }
    }

    #[test]
    fn chains_namesakes_across_tables() {
        static_map!(static JOINED: u8 = ROWS, &[("int", 5), ("for", 6), ("int", 7)]);
        assert!(JOINED.namesakes(JOINED.position(b"int").unwrap()).eq(&[1, 5, 7]));
        assert_eq!(JOINED.get(b"for"), Some(6));
    }
}
