//! Flat storage and the typed handles into it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

/// One `T` in an [`Arena`]. An `Option` of it is as small.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Id(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Consecutive `T`s in an [`Arena`].
pub struct List<T> {
    start: u32,
    len: u32,
    marker: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = List { start: 0, len: 0, marker: PhantomData };

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The part of this list at the given positions.
    #[inline]
    pub fn slice(self, part: Range<usize>) -> Self {
        debug_assert!(part.start <= part.end && part.end <= self.len());
        List { start: self.start + part.start as u32, len: part.len() as u32, marker: PhantomData }
    }

    #[inline]
    pub fn at(self, position: usize) -> Id<T> {
        debug_assert!(position < self.len());
        Id::from_index(self.start as usize + position)
    }

    #[inline]
    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone {
        self.range().map(Id::from_index)
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Derives would ask the same of `T`.
macro_rules! handle_traits {
    ($($handle:ident by $key:expr;)*) => {$(
        impl<T> Clone for $handle<T> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<T> Copy for $handle<T> {}
        impl<T> PartialEq for $handle<T> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $key(*self) == $key(*other)
            }
        }
        impl<T> Eq for $handle<T> {}
        impl<T> Hash for $handle<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                $key(*self).hash(state);
            }
        }
        impl<T> fmt::Debug for $handle<T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "#{:?}", $key(*self))
            }
        }
    )*};
}

handle_traits! {
    Id by Id::index;
    List by List::range;
}

#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T> Arena<T> {
    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Id<T> {
        let id = Id::from_index(self.0.len());
        self.0.push(item);
        id
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.len();
        self.0.extend(items);
        self.since(start)
    }

    /// Appends a copy of a list.
    pub fn duplicate(&mut self, list: List<T>)
    where
        T: Clone,
    {
        self.0.extend_from_within(list.range());
    }

    /// All that was added since the arena had this length.
    #[inline]
    pub fn since(&self, start: usize) -> List<T> {
        List { start: start as u32, len: (self.len() - start) as u32, marker: PhantomData }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone + use<T> {
        self.since(0).ids()
    }

    /// The first item from index `start` on for which `wanted` holds.
    #[inline]
    pub fn find_from(&self, start: usize, wanted: impl FnMut(&T) -> bool) -> Option<Id<T>> {
        Some(Id::from_index(start + self.0.get(start..)?.iter().position(wanted)?))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.0.iter().enumerate().map(|(index, item)| (Id::from_index(index), item))
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}
