//! Works out a struct's alignment where no source says which layout it has.
//!
//! SPIR-V gives offsets and strides, but not the rules behind them. The strictest rules that they obey are assumed:
//! std140 in a uniform block, else std430, else scalar.

use ir::interface::Qualifiers;

use crate::{BaseType, Member};

const STD140_ALIGNMENT: u64 = 16;
const ADDRESS_BYTES: u64 = 8;

/// A type's alignment under each set of rules that its layout obeys.
#[derive(Clone, Copy)]
pub(crate) struct Alignments {
    std140: Option<u64>,
    std430: Option<u64>,
    scalar: u64,
}

impl Alignments {
    /// `nested` gives the alignments of the struct that a member holds.
    pub fn of_struct(members: &[Member], nested: impl Fn(usize) -> Option<Alignments>) -> Alignments {
        let mut whole = Alignments { std140: Some(STD140_ALIGNMENT), std430: Some(1), scalar: 1 };
        for member in members {
            let part = Alignments::of_member(member, &nested);
            let strides = member.ty.array.iter().map(|dimension| dimension.stride).chain([member.matrix_stride]);
            let numbers: Vec<u64> = strides.chain([member.offset]).flatten().map(u64::from).collect();
            let join = |whole: Option<u64>, part: Option<u64>| {
                let obeyed = part.filter(|&alignment| numbers.iter().all(|number| number % alignment == 0));
                Some(whole?.max(obeyed?))
            };
            whole = Alignments {
                std140: join(whole.std140, part.std140),
                std430: join(whole.std430, part.std430),
                scalar: whole.scalar.max(part.scalar),
            };
        }
        whole
    }

    fn of_member(member: &Member, nested: impl Fn(usize) -> Option<Alignments>) -> Alignments {
        let (scalar, lanes) = match member.ty.name {
            _ if member.ty.is_reference => (ADDRESS_BYTES, 1),
            BaseType::Numeric(numeric) => {
                let has_rows = numeric.is_matrix() && member.qualifiers.contains(Qualifiers::ROW_MAJOR);
                (numeric.scalar.stored_bytes().into(), if has_rows { numeric.columns } else { numeric.rows })
            }
            _ => match member.ty.structure.and_then(nested) {
                Some(of_struct) => return of_struct,
                None => (ADDRESS_BYTES, 1),
            },
        };
        let std430 = scalar * u64::from(lanes.min(4).next_power_of_two());
        let is_repeated = !member.ty.array.is_empty() || member.matrix_stride.is_some();
        let std140 = if is_repeated { std430.max(STD140_ALIGNMENT) } else { std430 };
        Alignments { std140: Some(std140), std430: Some(std430), scalar }
    }

    pub fn strictest(self, is_in_uniform_block: bool) -> u64 {
        let std140 = if is_in_uniform_block { self.std140 } else { None };
        std140.or(self.std430).unwrap_or(self.scalar)
    }
}
