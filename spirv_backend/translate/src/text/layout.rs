//! Decides how each buffer is declared, so that every member is at the offset that the module gives it.

use ir::interface::{Declaration, Descriptor, DescriptorType, Interface, Numeric, Qualifiers};
use ir::spv::{Decoration, Op};
use ir::{Globals, Type, Value};
use rustc_hash::FxHashMap;

use super::Dialect;
use super::small_numbers::Widening;

/// The bytes of a `vec4`, which uniform buffers are made of.
pub(super) const REGISTER: u64 = 16;
pub(super) const WORD: u64 = 4;

/// By each buffer's variable.
pub(super) type Layouts = FxHashMap<Value, Spelling>;

pub(super) enum Spelling {
    /// Its own members, which the rule puts where they belong once the gaps are filled.
    Members { rule: Rule, members: Vec<Member> },
    /// HLSL's `ByteAddressBuffer`.
    Bytes { has_row_major: bool },
    /// A storage buffer that holds an array of `uint`.
    Words,
    /// A uniform buffer that holds an array of `uvec4`.
    Vectors,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    Std140,
    Std430,
    ConstantBuffer,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// Where the member before it ends, if the rule alone would put it too early.
    pub gap_from: Option<u64>,
    pub is_row_major: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
    /// Of the matrices in it, if it has any. GLSL can only say that for a whole member of a block.
    is_row_major: Option<bool>,
}

pub(super) fn choose(globals: &Globals, interface: &Interface, dialect: Dialect, widening: Widening) -> Layouts {
    let mut measurer =
        Measurer { globals, widening, structs: FxHashMap::default(), row_major: FxHashMap::default(), depth: 0 };
    let spell = |descriptor: &Descriptor| {
        let block = Some(descriptor.element).filter(|&block| globals[block].op == Op::TypeStruct)?;
        let spelling = match (descriptor.descriptor_type, dialect) {
            (DescriptorType::StorageBuffer, Dialect::Hlsl) => {
                Spelling::Bytes { has_row_major: measurer.has_row_major(block) }
            }
            (DescriptorType::StorageBuffer, _) => {
                let mut rules = [Rule::Std430, Rule::Std140].into_iter();
                rules.find_map(|rule| measurer.block(block, rule, true)).unwrap_or(Spelling::Words)
            }
            (_, Dialect::Hlsl) => {
                // Only a `cbuffer`, which cannot be an array, takes `packoffset`.
                measurer.block(block, Rule::ConstantBuffer, descriptor.array.is_empty()).unwrap_or(Spelling::Vectors)
            }
            _ => measurer.block(block, Rule::Std140, true).unwrap_or(Spelling::Vectors),
        };
        Some((descriptor.variable, spelling))
    };
    interface.descriptors.iter().filter_map(spell).collect()
}

struct Measurer<'a> {
    globals: &'a Globals,
    widening: Widening,
    structs: FxHashMap<(Type, Rule), Option<Extent>>,
    row_major: FxHashMap<Type, bool>,
    depth: u32,
}

impl Measurer<'_> {
    fn has_row_major(&mut self, ty: Type) -> bool {
        let (globals, ty) = (self.globals, self.globals.innermost_element(ty));
        if globals[ty].op != Op::TypeStruct || self.depth > super::MAX_NESTING {
            return false;
        }
        if let Some(&known) = self.row_major.get(&ty) {
            return known;
        }
        self.depth += 1;
        let found = globals.annotations(ty).any(|it| it.decoration == Some(Decoration::RowMajor))
            || globals.values(ty).iter().any(|member| self.has_row_major(member.as_type()));
        self.depth -= 1;
        self.row_major.insert(ty, found);
        found
    }

    fn block(&mut self, block: Type, rule: Rule, may_have_gaps: bool) -> Option<Spelling> {
        let (mut end, mut members) = (0, Vec::new());
        for member in self.undisputed_members(block, rule)? {
            let (extent, offset) = (self.extent(member.ty, &member, rule)?, u64::from(member.offset?));
            let has_gap = offset != place(end, extent, rule);
            let can_fill = may_have_gaps && offset > end && offset % WORD == 0 && offset == place(offset, extent, rule);
            if has_gap && !can_fill {
                return None;
            }
            members.push(Member { gap_from: has_gap.then_some(end), is_row_major: extent.is_row_major == Some(true) });
            end = offset + extent.size;
        }
        (!members.is_empty()).then_some(Spelling::Members { rule, members })
    }

    /// HLSL's compilers differ on whether a member can start in the last register of the struct before it.
    fn undisputed_members(&self, structure: Type, rule: Rule) -> Option<Vec<Declaration>> {
        let (globals, members) = (self.globals, Declaration::of_members(self.globals, structure));
        let is_disputed = |pair: &[Declaration]| {
            globals[globals.innermost_element(pair[0].ty)].op == Op::TypeStruct
                && pair[1].offset.is_some_and(|offset| u64::from(offset) % REGISTER != 0)
        };
        if rule == Rule::ConstantBuffer && members.windows(2).any(is_disputed) { None } else { Some(members) }
    }

    /// `None` if the rule would give `ty` other strides or offsets than it has.
    fn extent(&mut self, ty: Type, member: &Declaration, rule: Rule) -> Option<Extent> {
        let globals = self.globals;
        if let Some(shape) = globals.numeric(ty) {
            return numeric_extent(shape, member, rule).filter(|_| !self.widening.widens(shape.scalar));
        }
        if self.depth > super::MAX_NESTING {
            return None;
        }
        self.depth += 1;
        let extent = match globals[ty].op {
            Op::TypeStruct => self.structs.get(&(ty, rule)).copied().unwrap_or_else(|| {
                let extent = self.struct_extent(ty, rule);
                self.structs.insert((ty, rule), extent);
                extent
            }),
            Op::TypeArray | Op::TypeRuntimeArray => {
                let (stride, count) = (globals.decoration_word(ty, Decoration::ArrayStride), globals.member_count(ty));
                let element = self.extent(globals.values(ty)[0].as_type(), member, rule);
                element.and_then(|element| repeat(element, count.unwrap_or(1), stride?, rule))
            }
            _ => None,
        };
        self.depth -= 1;
        extent
    }

    fn struct_extent(&mut self, ty: Type, rule: Rule) -> Option<Extent> {
        let mut whole = Extent { size: 0, alignment: least_alignment(rule), is_row_major: None };
        for member in self.undisputed_members(ty, rule)? {
            let extent = self.extent(member.ty, &member, rule)?;
            let offset = place(whole.size, extent, rule);
            let is_mixed = whole.is_row_major.zip(extent.is_row_major).is_some_and(|(earlier, own)| earlier != own);
            if offset != u64::from(member.offset?) || (is_mixed && rule != Rule::ConstantBuffer) {
                return None;
            }
            whole.size = offset + extent.size;
            whole.alignment = whole.alignment.max(extent.alignment);
            whole.is_row_major = whole.is_row_major.or(extent.is_row_major);
        }
        if rule != Rule::ConstantBuffer {
            whole.size = whole.size.next_multiple_of(whole.alignment);
        }
        Some(whole)
    }
}

/// Of an array or a struct.
fn least_alignment(rule: Rule) -> u64 {
    if rule == Rule::Std430 { 1 } else { REGISTER }
}

/// Where the rule puts something after `end`. In HLSL nothing straddles a register that it could start.
fn place(end: u64, extent: Extent, rule: Rule) -> u64 {
    let offset = end.next_multiple_of(extent.alignment);
    let straddles = rule == Rule::ConstantBuffer && offset % REGISTER + extent.size > REGISTER;
    if straddles { offset.next_multiple_of(REGISTER) } else { offset }
}

fn numeric_extent(shape: Numeric, member: &Declaration, rule: Rule) -> Option<Extent> {
    let is_row_major = shape.is_matrix() && member.qualifiers.contains(Qualifiers::ROW_MAJOR);
    let (vectors, components) = if is_row_major { (shape.rows, shape.columns) } else { (shape.columns, shape.rows) };
    let scalar = u64::from(shape.scalar.stored_bytes());
    let alignment =
        if rule == Rule::ConstantBuffer { scalar } else { scalar * u64::from(components.next_power_of_two()) };
    let vector = Extent { size: scalar * u64::from(components), alignment, is_row_major: None };
    if !shape.is_matrix() {
        return Some(vector);
    }
    repeat(Extent { is_row_major: Some(is_row_major), ..vector }, vectors, member.matrix_stride?, rule)
}

fn repeat(element: Extent, count: u32, stride: u32, rule: Rule) -> Option<Extent> {
    let (alignment, stride) = (element.alignment.max(least_alignment(rule)), u64::from(stride));
    // HLSL does not pad the last element.
    let last = if rule == Rule::ConstantBuffer { element.size } else { stride };
    let size = (stride * u64::from(count.saturating_sub(1))).checked_add(last).filter(|&it| it <= u32::MAX.into())?;
    (stride == element.size.next_multiple_of(alignment)).then_some(Extent { size, alignment, ..element })
}
