//! Holding once what many jobs have in common.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

pub(super) struct Pool<T: ?Sized>(RwLock<HashSet<Arc<T>>>);

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: ?Sized + Eq + Hash> Pool<T> {
    /// The pool's copy of a value.
    pub fn share(&self, value: impl Borrow<T> + Into<Arc<T>>) -> Arc<T> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get::<T>(value.borrow()) {
            return known.clone();
        }
        // Two threads can get here with one value, which costs only a second copy.
        let value = value.into();
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(value.clone());
        value
    }
}
