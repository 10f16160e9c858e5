//! Where the members of a block lie, by the rules of OpenGL 4.6 section 7.6.2.2 and of GL_EXT_scalar_block_layout.

use super::types::{Kind, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Std140,
    Std430,
    Scalar,
}

impl Packing {
    pub fn name(self) -> &'static str {
        ["std140", "std430", "scalar"][self as usize]
    }
}

#[derive(Clone, Default)]
pub struct Layout {
    pub size: usize,
    alignment: usize,
    /// Each scalar's type and offset, in the order of the value's scalars.
    pub scalars: Vec<(Kind, usize)>,
}

impl Layout {
    pub fn of(ty: &Type, packing: Packing, is_row_major: bool) -> Layout {
        match *ty {
            Type::Numeric { kind, rows, columns: 1 } => {
                let bytes = kind.bits as usize / 8;
                let alignment = if packing == Packing::Scalar { bytes } else { bytes * rows.next_power_of_two() };
                Layout { size: bytes * rows, alignment, scalars: (0..rows).map(|lane| (kind, lane * bytes)).collect() }
            }
            Type::Numeric { kind, rows, columns } if is_row_major => {
                let mut layout = Layout::of(&Type::Numeric { kind, rows: columns, columns: rows }, packing, false);
                let transposed = (0..rows * columns).map(|index| layout.scalars[index % rows * columns + index / rows]);
                layout.scalars = transposed.collect();
                layout
            }
            _ => {
                let mut layout =
                    Layout { alignment: if packing == Packing::Std140 { 16 } else { 1 }, ..Layout::default() };
                for part in ty.parts() {
                    if !matches!(ty, Type::Struct(_)) {
                        layout.size = layout.size.next_multiple_of(layout.alignment);
                    }
                    layout.append(Layout::of(&part, packing, is_row_major));
                }
                if packing != Packing::Scalar {
                    layout.size = layout.size.next_multiple_of(layout.alignment);
                }
                layout
            }
        }
    }

    pub fn append(&mut self, member: Layout) {
        let start = self.size.next_multiple_of(member.alignment);
        self.scalars.extend(member.scalars.iter().map(|&(kind, offset)| (kind, start + offset)));
        self.size = start + member.size;
        self.alignment = self.alignment.max(member.alignment);
    }
}
