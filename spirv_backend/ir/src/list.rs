//! Growable lists of values that share one allocation.

use std::ops::{Index, IndexMut, Range};

use crate::Value;

/// A list in a function's [`Lists`]. A copy of the handle shares its elements; [`Lists::duplicate`] does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List {
    start: u32,
    len: u32,
}

impl List {
    pub const EMPTY: List = List { start: 0, len: 0 };

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len().min(len) as u32;
    }

    /// Keeps the first `at` elements and returns the others, without copying.
    pub fn split_off(&mut self, at: usize) -> List {
        assert!(at <= self.len());
        let tail = List { start: self.start + at as u32, len: self.len - at as u32 };
        self.len = at as u32;
        tail
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The pool behind a function's lists. Index it with a [`List`] for a slice.
///
/// A list grows in place at the end of the pool, or into vacant slots. Otherwise it moves to the end, with as many
/// vacant slots as it has elements, so pushing takes amortised constant time.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    slots: Vec<Value>,
}

/// No operand or placeholder has this value.
const VACANT: Value = Value::global(Value::NONE.index() - 1);

impl Lists {
    pub(crate) fn reserve(&mut self, slots: usize) {
        crate::arena::reserve(&mut self.slots, slots);
    }

    #[inline]
    pub fn add(&mut self, values: &[Value]) -> List {
        let start = self.slots.len() as u32;
        // Most lists are too short to be worth a call of `memcpy`.
        match *values {
            [] => {}
            [only] => self.slots.push(only),
            _ => self.slots.extend_from_slice(values),
        }
        List { start, len: values.len() as u32 }
    }

    /// A list of the local values that have these indices.
    #[inline]
    pub(crate) fn add_locals(&mut self, indices: Range<usize>) -> List {
        let list = List { start: self.slots.len() as u32, len: indices.len() as u32 };
        self.slots.extend(indices.map(Value::local));
        list
    }

    /// `self[list][index]`, with one bounds check in place of two.
    #[inline(always)]
    pub fn at(&self, list: List, index: usize) -> Value {
        debug_assert!(index < list.len());
        self.slots[list.start as usize + index]
    }

    pub fn duplicate(&mut self, list: List) -> List {
        let start = self.slots.len() as u32;
        self.slots.extend_from_within(list.range());
        List { start, len: list.len }
    }

    #[inline]
    pub fn push(&mut self, list: &mut List, value: Value) {
        if list.is_empty() {
            list.start = self.slots.len() as u32;
        }
        match self.slots.get_mut(list.range().end) {
            None => self.slots.push(value),
            Some(slot @ &mut VACANT) => *slot = value,
            Some(_) => self.move_and_push(list, value),
        }
        list.len += 1;
    }

    #[inline(never)]
    fn move_and_push(&mut self, list: &mut List, value: Value) {
        *list = self.duplicate(*list);
        self.slots.push(value);
        self.slots.resize(self.slots.len() + list.len(), VACANT);
    }

    /// Pushes the elements of `tail` on `list`.
    pub fn append(&mut self, list: &mut List, tail: List) {
        if list.range().end == tail.range().start {
            list.len += tail.len;
        } else {
            tail.range().for_each(|slot| self.push(list, self.slots[slot]));
        }
    }

    pub fn insert(&mut self, list: &mut List, index: usize, value: Value) {
        self.push(list, value);
        self[*list][index..].rotate_right(1);
    }

    pub fn remove(&mut self, list: &mut List, index: usize) -> Value {
        self[*list][index..].rotate_left(1);
        list.len -= 1;
        self.slots[list.range().end]
    }

    #[inline]
    pub fn retain(&mut self, list: &mut List, mut keep: impl FnMut(Value) -> bool) {
        let values = &mut self[*list];
        let mut kept = 0;
        for index in 0..values.len() {
            if keep(values[index]) {
                values[kept] = values[index];
                kept += 1;
            }
        }
        list.len = kept as u32;
    }
}

impl Index<List> for Lists {
    type Output = [Value];

    #[inline]
    fn index(&self, list: List) -> &[Value] {
        &self.slots[list.range()]
    }
}

impl IndexMut<List> for Lists {
    #[inline]
    fn index_mut(&mut self, list: List) -> &mut [Value] {
        &mut self.slots[list.range()]
    }
}
