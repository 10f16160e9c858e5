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
    /// For each symbol, its bytes if it is short, so that one comparison identifies it; otherwise their hash, marked
    /// [`LONG`].
    keys: Vec<u128>,
    /// Open addressing over symbols; 0 marks a free slot.
    slots: Vec<u32>,
    /// The top bits of a hash choose the slot.
    unused_hash_bits: u32,
}

const LONG: u128 = 1 << 127;

/// 2⁶⁴ over the golden ratio. The top bits of a key's product with it depend on every bit of the key.
pub const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The longest name that is its own key. One more byte could set [`LONG`].
const LONGEST_SHORT_NAME: usize = 15;

/// What a small shader needs. No table is then over a kilobyte, up to which allocators are quickest.
const INITIAL_SYMBOLS: usize = 64;
const BYTES_PER_SYMBOL: usize = 12;
/// The table is kept at most a quarter full, since a second probe is a branch that nothing predicts.
const SLOTS_PER_SYMBOL: usize = 4;
const GROWTH_FACTOR: usize = 4;

impl Default for Names {
    fn default() -> Self {
        let (mut bounds, mut keys) = (Vec::with_capacity(INITIAL_SYMBOLS), Vec::with_capacity(INITIAL_SYMBOLS));
        bounds.extend([0, 0]);
        keys.push(0);
        // From an array, since `calloc` passes the allocator's quick lists by.
        let slots = [0; SLOTS_PER_SYMBOL * INITIAL_SYMBOLS].to_vec();
        let unused_hash_bits = u64::BITS - slots.len().ilog2();
        Names { bytes: Vec::with_capacity(BYTES_PER_SYMBOL * INITIAL_SYMBOLS), bounds, keys, slots, unused_hash_bits }
    }
}

#[inline]
fn short_key(name: &[u8]) -> u128 {
    name.iter().rfold(0, |packed, &byte| packed << 8 | u128::from(byte))
}

#[inline]
fn long_key(name: &[u8]) -> u128 {
    let mut hasher = FxHasher::default();
    hasher.write(name);
    u128::from(hasher.finish()) | LONG
}

impl Names {
    /// The symbol for an identifier, which must be UTF-8 with no zero byte.
    pub fn intern(&mut self, name: &[u8]) -> Symbol {
        if name.len() <= LONGEST_SHORT_NAME {
            return self.intern_short(short_key(name));
        }
        let key = long_key(name);
        self.find(key, |symbol| self.bytes(symbol) == name).unwrap_or_else(|slot| {
            self.bytes.extend_from_slice(name);
            self.insert(key, slot)
        })
    }

    /// The symbol for an identifier, if it has one.
    pub fn get(&self, name: &[u8]) -> Option<Symbol> {
        let key = if name.len() <= LONGEST_SHORT_NAME { short_key(name) } else { long_key(name) };
        self.find(key, |symbol| self.bytes(symbol) == name).ok()
    }

    /// As [`intern`](Self::intern), for at most fifteen bytes packed in little-endian order.
    #[inline(always)]
    pub fn intern_short(&mut self, packed: u128) -> Symbol {
        self.find(packed, |_| true).unwrap_or_else(|slot| self.insert_short(packed, slot))
    }

    /// The symbol with this key that passes the test, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, key: u128, test: impl Fn(Symbol) -> bool) -> Result<Symbol, usize> {
        let (low, high) = (key as u64, (key >> u64::BITS) as u64);
        let hash = (low ^ high.wrapping_mul(FIBONACCI_MULTIPLIER)).wrapping_mul(FIBONACCI_MULTIPLIER);
        let mut slot = (hash >> self.unused_hash_bits) as usize;
        loop {
            match self.slots[slot] {
                0 => return Err(slot),
                found if self.keys[found as usize] == key && test(Symbol(found)) => return Ok(Symbol(found)),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline(never)]
    fn insert_short(&mut self, packed: u128, slot: usize) -> Symbol {
        if packed == 0 {
            return Symbol::EMPTY;
        }
        self.bytes.extend_from_slice(&packed.to_le_bytes());
        let unused_bytes = packed.leading_zeros() / u8::BITS;
        self.bytes.truncate(self.bytes.len() - unused_bytes as usize);
        self.insert(packed, slot)
    }

    /// Makes a symbol of the bytes that were just appended.
    #[inline]
    fn insert(&mut self, key: u128, slot: usize) -> Symbol {
        let symbol = Symbol::from_index(self.count());
        self.bounds.push(self.bytes.len() as u32);
        self.keys.push(key);
        self.slots[slot] = symbol.0;
        if SLOTS_PER_SYMBOL * self.count() > self.slots.len() {
            self.make_room(GROWTH_FACTOR * self.slots.len() / SLOTS_PER_SYMBOL);
        }
        symbol
    }

    /// For so many symbols in all.
    #[cold]
    pub fn make_room(&mut self, symbols: usize) {
        let slots = (SLOTS_PER_SYMBOL * symbols).next_power_of_two();
        if slots <= self.slots.len() {
            return;
        }
        let more = symbols.saturating_sub(self.count());
        self.bytes.reserve(BYTES_PER_SYMBOL * more);
        self.bounds.reserve(more);
        self.keys.reserve(more);
        (self.slots, self.unused_hash_bits) = (vec![0; slots], u64::BITS - slots.ilog2());
        for symbol in 1..self.count() {
            if let Err(slot) = self.find(self.keys[symbol], |_| false) {
                self.slots[slot] = symbol as u32;
            }
        }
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
