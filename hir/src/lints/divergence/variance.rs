//! Whether a value differs between invocations, and the inputs that do.

use std::ops::{BitOr, BitOrAssign};

use spv::BuiltIn;

use crate::{Layout, Module, Qualifier, Stage, Storage, Type, Variable};

/// The default is a value that is the same for all, or about which nothing is known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Variance {
    /// One bit for each lane of a vector that differs. Any other type has all bits or none.
    pub lanes: u8,
    /// One bit for each of the function's first parameters that makes it differ, if its argument does.
    pub parameters: u32,
}

const ALL_LANES: u8 = 0b1111;

impl Variance {
    pub const NONE: Self = Self { lanes: 0, parameters: 0 };
    pub const ALL: Self = Self { lanes: ALL_LANES, parameters: 0 };

    pub fn of_parameter(position: usize) -> Self {
        Self { lanes: 0, parameters: 1u32.checked_shl(position as u32).unwrap_or(0) }
    }

    pub fn differs(self) -> bool {
        self.lanes != 0
    }

    /// Of a value that every lane of this one goes into.
    pub fn mixed(self) -> Self {
        Self { lanes: if self.differs() { ALL_LANES } else { 0 }, ..self }
    }

    /// Of a value that any one lane of this one may go into.
    pub fn weakest(self, ty: Type) -> Self {
        let lanes = lanes_of(ty);
        Self { lanes: if self.lanes & lanes == lanes { ALL_LANES } else { 0 }, ..self }
    }

    pub fn selected(self, lanes: &[u8]) -> Self {
        let lanes = lanes.iter().enumerate().map(|(position, lane)| (self.lanes >> lane & 1) << position).sum();
        Self { lanes, ..self }
    }

    /// In the form that a value of the type has.
    pub fn fitted(self, ty: Type) -> Self {
        if is_vector(ty) { Self { lanes: self.lanes & lanes_of(ty), ..self } } else { self.mixed() }
    }

    /// Of what a variable holds when the shader starts.
    pub fn of_input(module: &Module, variable: &Variable) -> Self {
        if variable.storage != Storage::Input {
            return Self::NONE;
        }
        let workgroup = &module.workgroup;
        let is_wide = |axis: &usize| workgroup.size[*axis] > 1 || workgroup.specialized[*axis].is_some();
        let wide_axes = Self { lanes: (0..3).filter(is_wide).map(|axis| 1 << axis).sum(), parameters: 0 };
        match variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn) {
            Some(BuiltIn::LocalInvocationId | BuiltIn::GlobalInvocationId) => wide_axes,
            Some(BuiltIn::LocalInvocationIndex) => wide_axes.mixed(),
            Some(BuiltIn::LaunchIdKHR) => Self { lanes: 0b11, parameters: 0 },
            Some(
                BuiltIn::FragCoord
                | BuiltIn::PointCoord
                | BuiltIn::BaryCoordKHR
                | BuiltIn::TessCoord
                | BuiltIn::VertexIndex
                | BuiltIn::SubgroupLocalInvocationId,
            ) => Self::ALL,
            None if module.stage == Stage::Fragment && is_interpolated(variable.qualifiers.flags) => Self::ALL,
            _ => Self::NONE,
        }
    }
}

pub(super) fn is_interpolated(flags: Qualifier) -> bool {
    !flags.intersects(Qualifier::FLAT | Qualifier::PER_PRIMITIVE | Qualifier::PER_VERTEX)
}

pub(super) fn is_vector(ty: Type) -> bool {
    ty.numeric().is_some_and(|shape| shape.rows > 1 && !shape.is_matrix())
}

pub(super) fn lanes_of(ty: Type) -> u8 {
    ty.numeric().map_or(ALL_LANES, |shape| (1 << shape.rows) - 1)
}

impl BitOr for Variance {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { lanes: self.lanes | other.lanes, parameters: self.parameters | other.parameters }
    }
}

impl BitOrAssign for Variance {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
