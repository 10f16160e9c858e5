//! The program's interface: buffers with their contents, specialization constants and the colour output.

use const_eval::{Scalar, ScalarType};

use super::Generator;
use super::layout::{Layout, Packing};
use super::machine::Machine;
use super::places::{Access, Variable};
use super::types::{Kind, ONE, Type};
use crate::job::Buffers;

/// The length of the array `digests`, whose cells are the machine's first.
pub const DIGESTS: usize = 8;

/// A scalar in a buffer.
#[derive(Clone, Copy)]
pub struct Slot {
    pub cell: usize,
    kind: Kind,
    binding: usize,
    offset: usize,
}

fn float_type(kind: Kind) -> Option<ScalarType> {
    [ScalarType::F16, ScalarType::F32, ScalarType::F64].into_iter().find(|ty| kind.is_float() && ty.bits() == kind.bits)
}

fn bits_of(kind: Kind, value: i128) -> u64 {
    float_type(kind).map_or(value as u64, |ty| Scalar::from_f64(ty, value as f64 / ONE as f64).bits)
}

impl Slot {
    fn bytes(self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.kind.bits as usize / 8
    }

    pub fn check(self, buffers: &Buffers, expected: i128) -> Result<(), String> {
        let bytes = &bytemuck::cast_slice::<u32, u8>(&buffers[self.binding])[self.bytes()];
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let agrees = match float_type(self.kind) {
            Some(ty) => Scalar::from_bits(ty, bits).as_f64() * ONE as f64 == expected as f64,
            None => self.kind.fit(bits.into()) == Some(expected),
        };
        let Slot { binding, offset, kind, .. } = self;
        agrees.then_some(()).ok_or_else(|| {
            format!("byte {offset} at binding {binding} holds {bits:#x}, not {}", kind.literal(expected))
        })
    }
}

#[derive(Default)]
pub struct Interface {
    pub text: String,
    pub buffers: Buffers,
    pub slots: Vec<Slot>,
    pub specializations: Vec<(u32, u32)>,
    /// The first cell of the colour output.
    pub color: Option<usize>,
}

impl Generator<'_> {
    pub(super) fn interface(&mut self, machine: &mut Machine) -> Interface {
        let text = (0..self.between(0, 2)).map(|_| self.declare_struct()).collect();
        let mut interface = Interface { text, ..Interface::default() };
        let digests = Type::Array(Type::from(Kind::UINT).into(), DIGESTS);
        self.block(&mut interface, machine, 0, vec![("digests".into(), digests)]);
        self.variables.clear();
        for binding in 1..=3 {
            // Each type in use has a value that the optimiser cannot know.
            let inputs: Vec<Type> =
                self.kinds.iter().filter(|_| binding == 3).map(|&kind| Type::vector(kind, 2)).collect();
            let types: Vec<Type> = (0..self.between(1, 3)).map(|_| self.familiar_type()).chain(inputs).collect();
            let members = types.into_iter().map(|ty| (self.name("b"), ty)).collect();
            self.block(&mut interface, machine, binding, members);
        }
        for id in 0..self.one_of([0, 0, 1, 3]) {
            self.specialization_constant(&mut interface, machine, id);
        }
        if self.is_fragment {
            let color = Variable { name: "color".into(), ty: Type::vector(Kind::FLOAT, 4), access: Access::Writable };
            interface.text += "layout(location = 0) out vec4 color;\n";
            interface.color = Some(machine.declare(&color.name, [None; 4]));
            self.variables.push(color);
        }
        interface
    }

    fn block(
        &mut self,
        interface: &mut Interface,
        machine: &mut Machine,
        binding: usize,
        members: Vec<(String, Type)>,
    ) {
        let (storage, access) = if binding == 3 { ("uniform", Access::ReadOnly) } else { ("buffer", Access::Memory) };
        let packing = self.one_of([Packing::Std140, Packing::Std430, Packing::Scalar]);
        let (mut layout, mut list, mut contents) = (Layout::default(), String::new(), Vec::new());
        for (name, ty) in members {
            let is_row_major = self.one_in(3);
            list += &format!(" {}{ty} {name};", if is_row_major { "layout(row_major) " } else { "" });
            layout.append(Layout::of(&ty, packing, is_row_major));
            let variable = Variable { name: name.into(), ty, access };
            let (_, values) = variable.ty.literal(&mut self.rng);
            contents.extend((machine.declare(&variable.name, values.iter().copied().map(Some))..).zip(values));
            self.variables.push(variable);
        }
        let packing = packing.name();
        interface.text += &format!("layout(binding = {binding}, {packing}) {storage} Block{binding} {{{list} }};\n");
        let mut words = vec![0xa5a5_a5a5_u32; layout.size.next_multiple_of(64) / 4];
        for (&(kind, offset), (cell, value)) in layout.scalars.iter().zip(contents) {
            let slot = Slot { cell, kind, binding, offset };
            // Any word but zero is true.
            let bits = bits_of(kind, value) * if kind == Kind::BOOL { self.one_of([1, 1, 0x100]) } else { 1 };
            bytemuck::cast_slice_mut(&mut words)[slot.bytes()]
                .copy_from_slice(&bits.to_le_bytes()[..slot.bytes().len()]);
            interface.slots.push(slot);
        }
        interface.buffers[binding] = words;
    }

    fn specialization_constant(&mut self, interface: &mut Interface, machine: &mut Machine, id: u32) {
        let kind = self.kind(Kind::is_basic).expect("the basic types");
        let variable = Variable { name: self.name("s").into(), ty: kind.into(), access: Access::ReadOnly };
        let mut value = kind.random(&mut self.rng);
        let Variable { name, ty, .. } = &variable;
        interface.text += &format!("layout(constant_id = {id}) const {ty} {name} = {};\n", kind.literal(value));
        if !self.one_in(3) {
            value = kind.random(&mut self.rng);
            interface.specializations.push((id, bits_of(kind, value) as u32));
        }
        machine.declare(name, [Some(value)]);
        self.variables.push(variable);
    }
}
