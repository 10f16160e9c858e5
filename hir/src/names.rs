//! Interned identifiers.

use std::hash::Hasher;

use rustc_hash::FxHasher;

/// An interned name. Symbols are dense, so facts about names live in vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// The name of what has none.
    pub const EMPTY: Symbol = Symbol(0);

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn from_index(index: usize) -> Symbol {
        Symbol(index as u32)
    }
}

/// The spelling of every symbol, in one buffer.
#[derive(Clone, Debug)]
pub struct Names {
    bytes: Vec<u8>,
    /// Symbol `i` is `bytes[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    /// Open addressing over `(hash, symbol)`; symbol 0 marks a free slot.
    slots: Vec<(u32, u32)>,
}

impl Default for Names {
    fn default() -> Self {
        let mut bounds = Vec::with_capacity(128);
        bounds.extend([0, 0]);
        Names { bytes: Vec::with_capacity(1024), bounds, slots: vec![(0, 0); 256] }
    }
}

impl Names {
    /// The symbol for an identifier, which must be UTF-8.
    #[inline]
    pub fn intern(&mut self, name: &[u8]) -> Symbol {
        let mut hasher = FxHasher::default();
        hasher.write(name);
        let hash = hasher.finish() as u32;
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        loop {
            match self.slots[slot] {
                (_, 0) => return self.insert(name, hash, slot),
                (found, symbol) if found == hash && self.bytes(Symbol(symbol)) == name => return Symbol(symbol),
                _ => slot = (slot + 1) & mask,
            }
        }
    }

    fn insert(&mut self, name: &[u8], hash: u32, slot: usize) -> Symbol {
        if name.is_empty() {
            return Symbol::EMPTY;
        }
        let symbol = Symbol::from_index(self.count());
        self.bytes.extend_from_slice(name);
        self.bounds.push(self.bytes.len() as u32);
        self.slots[slot] = (hash, symbol.0);
        if 2 * self.count() > self.slots.len() {
            self.grow();
        }
        symbol
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![(0, 0); 4 * self.slots.len()];
        let mask = slots.len() - 1;
        for &entry in self.slots.iter().filter(|entry| entry.1 != 0) {
            let mut slot = entry.0 as usize & mask;
            while slots[slot].1 != 0 {
                slot = (slot + 1) & mask;
            }
            slots[slot] = entry;
        }
        self.slots = slots;
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.bytes[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        std::str::from_utf8(self.bytes(symbol)).expect("identifiers are UTF-8")
    }

    /// How many symbols there are, [`Symbol::EMPTY`] included.
    #[inline]
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}
