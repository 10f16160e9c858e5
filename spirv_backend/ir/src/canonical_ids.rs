//! Renumbers a binary so that like instructions have like ids in every module, which then compress well together.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::binary::{BOUND_POSITION, Binary, Instruction};
use crate::error::Result;
use crate::limits;

/// Modules share ids only if they draw them from one range, so all but large ones use this one.
const LEAST_RANGE: usize = 1 << 13;

/// Gives each id a number that follows from what its instruction holds. The ids that `words` had play no part.
pub fn canonicalize_ids(words: &[u32]) -> Result<Vec<u32>> {
    let binary = Binary::new(words)?;
    let new_ids = choose_ids(&binary)?;
    let mut renumbered = words.to_vec();
    for inst in binary.instructions() {
        let mut position = inst.offset + 1;
        let mut renumber = |len: usize, is_id: bool| {
            if is_id {
                renumbered[position] = new_ids.get(words[position] as usize).copied().unwrap_or(0);
            }
            position += len;
        };
        for _ in [inst.ty, inst.result].into_iter().filter(|&id| id != 0) {
            renumber(1, true);
        }
        binary.visit_operands(inst, |kind, words| {
            renumber(words.len(), kind.is_id());
            Ok(())
        })?;
    }
    renumbered[BOUND_POSITION] = new_ids.iter().max().map_or(1, |highest| highest + 1);
    Ok(renumbered)
}

fn choose_ids(binary: &Binary) -> Result<Vec<u32>> {
    let count = binary.instructions().filter(|inst| inst.result != 0).count();
    // With half of the range free, a free id is soon found.
    let range = (2 * count).next_power_of_two().clamp(LEAST_RANGE, limits::ID_BOUND.max - 1);
    let (mut hashes, mut new_ids) = (vec![0; binary.bound()], vec![0; binary.bound()]);
    let (mut is_taken, mut repeats) = (vec![false; range], FxHashMap::<u64, u64>::default());
    for inst in binary.instructions().filter(|inst| inst.result != 0) {
        let content = hash_content(binary, inst, &hashes)?;
        let mut hasher = FxHasher::default();
        hasher.write_u64(content);
        hasher.write_u64(*repeats.entry(content).and_modify(|count| *count += 1).or_default());
        let mut slot = (hasher.finish() % range as u64) as usize;
        while std::mem::replace(&mut is_taken[slot], true) {
            slot = (slot + 1) % range;
        }
        hashes[inst.result as usize] = content;
        new_ids[inst.result as usize] = slot as u32 + 1;
    }
    Ok(new_ids)
}

/// An operand that is defined later counts as 0.
fn hash_content(binary: &Binary, inst: Instruction, hashes: &[u64]) -> Result<u64> {
    let of_id = |id: u32| hashes.get(id as usize).copied().unwrap_or(0);
    let mut hasher = FxHasher::default();
    hasher.write_u16(inst.op.0);
    hasher.write_u64(of_id(inst.ty));
    binary.visit_operands(inst, |kind, words| {
        for &word in words {
            hasher.write_u64(if kind.is_id() { of_id(word) } else { word.into() });
        }
        Ok(())
    })?;
    Ok(hasher.finish())
}
