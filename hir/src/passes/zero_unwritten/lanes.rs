//! Sets of the lanes (components) of scalars and vectors. Each variable has a numbered slot of four bits.

use smallvec::SmallVec;

const LANES_PER_SLOT: usize = 4;
const SLOTS_PER_WORD: usize = u64::BITS as usize / LANES_PER_SLOT;

/// Some lanes of the variable in one slot.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub slot: usize,
    pub mask: u64,
}

impl Lanes {
    pub fn all_of(slot: usize) -> Lanes {
        Lanes { slot, mask: (1 << LANES_PER_SLOT) - 1 }
    }

    fn shift(self) -> usize {
        self.slot % SLOTS_PER_WORD * LANES_PER_SLOT
    }

    fn word_and_bits(self) -> (usize, u64) {
        (self.slot / SLOTS_PER_WORD, self.mask << self.shift())
    }
}

/// The lanes that may be unwritten. Where control cannot come, there are none.
#[derive(Default)]
pub(super) struct LaneSet(SmallVec<[u64; 2]>);

/// The derived one copies word by word, through an iterator.
impl Clone for LaneSet {
    fn clone(&self) -> Self {
        LaneSet(SmallVec::from_slice(&self.0))
    }
}

impl LaneSet {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub fn has_any(&self, lanes: Lanes) -> bool {
        self.among(lanes).mask != 0
    }

    fn add_bits(&mut self, index: usize, bits: u64) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] |= bits;
    }

    pub fn insert(&mut self, lanes: Lanes) {
        let (index, bits) = lanes.word_and_bits();
        self.add_bits(index, bits);
    }

    pub fn remove(&mut self, lanes: Lanes) {
        let (index, bits) = lanes.word_and_bits();
        if let Some(word) = self.0.get_mut(index) {
            *word &= !bits;
        }
    }

    pub fn join(&mut self, other: &LaneSet) {
        for (index, &bits) in other.0.iter().enumerate() {
            self.add_bits(index, bits);
        }
    }

    /// Those of `lanes` that are in the set.
    pub fn among(&self, lanes: Lanes) -> Lanes {
        let (index, bits) = lanes.word_and_bits();
        Lanes { mask: (self.word(index) & bits) >> lanes.shift(), ..lanes }
    }

    pub fn common(&self, other: &LaneSet) -> LaneSet {
        LaneSet(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours & theirs).collect())
    }

    pub fn subtract(&mut self, other: &LaneSet) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours &= !theirs;
        }
    }
}
