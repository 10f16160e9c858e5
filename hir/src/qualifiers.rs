//! What a declaration says about a variable or member, beside its type and storage.

use smallvec::SmallVec;

/// `None` is as exact as `High`, but yields to any other operand's precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    #[default]
    None,
    Low,
    Medium,
    High,
}

impl Precision {
    #[inline]
    pub fn is_relaxed(self) -> bool {
        matches!(self, Precision::Low | Precision::Medium)
    }
}

/// The rule that places a block's members in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Std140,
    Std430,
    Scalar,
}

bitflags::bitflags! {
    /// The qualifiers that take no value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifier: u64 {
        const SMOOTH = 1 << 0;
        const FLAT = 1 << 1;
        const NO_PERSPECTIVE = 1 << 2;
        const EXPLICIT_INTERPOLATION = 1 << 3;
        const PER_VERTEX = 1 << 4;
        const CENTROID = 1 << 5;
        const SAMPLE = 1 << 6;
        const PATCH = 1 << 7;
        const PER_PRIMITIVE = 1 << 8;
        const PER_VIEW = 1 << 9;
        const PER_TASK = 1 << 10;
        const INVARIANT = 1 << 11;
        const PRECISE = 1 << 12;
        const NON_UNIFORM = 1 << 13;
        const COHERENT = 1 << 14;
        const DEVICE_COHERENT = 1 << 15;
        const QUEUE_FAMILY_COHERENT = 1 << 16;
        const WORKGROUP_COHERENT = 1 << 17;
        const SUBGROUP_COHERENT = 1 << 18;
        const SHADER_CALL_COHERENT = 1 << 19;
        const NON_PRIVATE = 1 << 20;
        const VOLATILE = 1 << 21;
        const RESTRICT = 1 << 22;
        const READ_ONLY = 1 << 23;
        const WRITE_ONLY = 1 << 24;
        const NON_TEMPORAL = 1 << 25;
        const ROW_MAJOR = 1 << 26;
        const COLUMN_MAJOR = 1 << 27;
        /// `const`, on a parameter or on a variable whose value is only known at run time.
        const CONST = 1 << 28;
        const PASSTHROUGH = 1 << 29;
        const VIEWPORT_RELATIVE = 1 << 30;
        const OVERRIDE_COVERAGE = 1 << 31;
        const SPIRV_BY_REFERENCE = 1 << 32;
        const SPIRV_LITERAL = 1 << 33;
        const DESCRIPTOR_HEAP = 1 << 34;
        const TILE_ATTACHMENT = 1 << 35;
        /// A member of a heap that is the descriptor of a `buffer` block, rather than of a `uniform` one.
        const HEAP_BUFFER = 1 << 48;

        const INTERPOLATION = Self::SMOOTH.bits() | Self::FLAT.bits() | Self::NO_PERSPECTIVE.bits()
            | Self::EXPLICIT_INTERPOLATION.bits();
        const AUXILIARY = Self::CENTROID.bits() | Self::SAMPLE.bits() | Self::PATCH.bits() | Self::PER_VERTEX.bits();
        const MESH = Self::PER_PRIMITIVE.bits() | Self::PER_VIEW.bits() | Self::PER_TASK.bits();
        const ANY_COHERENT = Self::COHERENT.bits() | Self::DEVICE_COHERENT.bits() | Self::QUEUE_FAMILY_COHERENT.bits()
            | Self::WORKGROUP_COHERENT.bits() | Self::SUBGROUP_COHERENT.bits() | Self::SHADER_CALL_COHERENT.bits();
        const MEMORY = Self::ANY_COHERENT.bits() | Self::NON_PRIVATE.bits() | Self::VOLATILE.bits()
            | Self::RESTRICT.bits() | Self::READ_ONLY.bits() | Self::WRITE_ONLY.bits() | Self::NON_TEMPORAL.bits();
        const MATRIX_ORDER = Self::ROW_MAJOR.bits() | Self::COLUMN_MAJOR.bits();
    }
}

/// The qualifiers that take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Location,
    Component,
    Index,
    Set,
    Binding,
    /// As written. [`crate::layout`] gives every member's actual offset.
    Offset,
    Align,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Stream,
    InputAttachmentIndex,
    ConstantId,
    /// A SPIR-V `ImageFormat`.
    Format,
    /// A SPIR-V `BuiltIn`.
    BuiltIn,
    BufferReferenceAlign,
    SecondaryViewOffset,
    Bank,
    MemberOffset,
    DescriptorStride,
    /// An index into [`crate::Module::raw_decorations`]. It may stand more than once.
    RawDecoration,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub flags: Qualifier,
    pub precision: Precision,
    pub layout: SmallVec<[(Layout, u32); 2]>,
}

impl Clone for Qualifiers {
    /// Most have one layout entry or none, and a `SmallVec` is slow to clone even then.
    #[inline(always)]
    fn clone(&self) -> Self {
        let mut copy = Qualifiers { flags: self.flags, precision: self.precision, ..Qualifiers::NONE };
        for &entry in &self.layout {
            copy.layout.push(entry);
        }
        copy
    }
}

impl Qualifiers {
    pub const NONE: Qualifiers =
        Qualifiers { flags: Qualifier::empty(), precision: Precision::None, layout: SmallVec::new_const() };

    #[inline]
    pub fn has(&self, any_of: Qualifier) -> bool {
        self.flags.intersects(any_of)
    }

    #[inline]
    pub fn get(&self, key: Layout) -> Option<u32> {
        self.layout.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    pub fn set(&mut self, key: Layout, value: u32) {
        match self.layout.iter_mut().find(|entry| entry.0 == key && key != Layout::RawDecoration) {
            Some(entry) => entry.1 = value,
            None => self.layout.push((key, value)),
        }
    }

    pub fn remove(&mut self, key: Layout) -> Option<u32> {
        let position = self.layout.iter().position(|entry| entry.0 == key)?;
        Some(self.layout.remove(position).1)
    }
}
