//! Seeded contents for a program's buffers, by their types: small counts, floats from 0 to 1, and matrices near the
//! identity, so that most vertex shaders put something on the screen.

use fastrand::Rng;
use shaderc_rs::reflect::{BaseType, Dimension, Member, Numeric, Reflection, Type};

/// Of an array whose length is known only at run time.
const RUN_TIME_LENGTH: u64 = 64;
pub const INTEGER_BOUND: u32 = 3;

pub fn scalar(rng: &mut Rng, shape: Numeric, column: u32, row: u32) -> u32 {
    match shape.scalar.is_float() {
        false => rng.u32(..INTEGER_BOUND),
        true if shape.is_matrix() => (f32::from(column == row) + 0.1 * rng.f32()).to_bits(),
        true => rng.f32().to_bits(),
    }
}

/// Fills the 32-bit numbers of a block, as far as `words` reach.
pub fn fill_block(rng: &mut Rng, module: &Reflection, block: &Type, words: &mut [u32]) {
    for member in block.structure.iter().flat_map(|&index| &module.structs[index].members) {
        let start = words.len().min(member.offset.unwrap_or(0) as usize / size_of::<u32>());
        fill_member(rng, module, member, &member.ty.array, &mut words[start..]);
    }
}

fn fill_member(rng: &mut Rng, module: &Reflection, member: &Member, array: &[Dimension], words: &mut [u32]) {
    let in_words = |bytes: Option<u32>| bytes.unwrap_or(0) as usize / size_of::<u32>();
    match (array, &member.ty.name) {
        ([outer, inner @ ..], _) => {
            let elements = words.chunks_mut(in_words(outer.stride).max(1));
            for element in elements.take(outer.length.value.unwrap_or(RUN_TIME_LENGTH) as usize) {
                fill_member(rng, module, member, inner, element);
            }
        }
        (_, &BaseType::Numeric(shape)) => {
            for (column, row) in (0..shape.columns).flat_map(|column| (0..shape.rows).map(move |row| (column, row))) {
                if let Some(word) = words.get_mut(column as usize * in_words(member.matrix_stride) + row as usize) {
                    *word = scalar(rng, shape, column, row);
                }
            }
        }
        _ if member.ty.is_reference => {}
        _ => fill_block(rng, module, &member.ty, words),
    }
}
