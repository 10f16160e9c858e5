//! Loads and stores in a buffer that is declared as bytes or words, since the language cannot spell its layout.
//!
//! `lights[i].power` becomes `asfloat(lights.Load(uint(i) * 32u + 12u))` or `uintBitsToFloat(lights.words[…])`.

use std::rc::Rc;

use ir::interface::{Declaration, Numeric, Qualifiers, ScalarType};
use ir::spv::{Decoration, Op};
use ir::{Type, Value};

use super::layout::{REGISTER, Spelling, WORD};
use super::operations::{ANY, POSTFIX, PRODUCT};
use super::places::{Place, Source, Step};
use super::types::vector;
use super::{COMPONENTS, Printer, push_number};

/// A number of bytes from the start of a buffer.
#[derive(Default)]
struct Address {
    constant: u64,
    /// Each index with its stride.
    terms: Vec<(Value, u64)>,
    /// From one component of a vector that is there to the next.
    spacing: u64,
}

impl Printer<'_> {
    pub(super) fn members_of(&mut self, structure: Type) -> Rc<[Declaration]> {
        self.members.entry(structure).or_insert_with(|| Declaration::of_members(self.module, structure).into()).clone()
    }

    fn array_stride(&self, array: Type) -> u64 {
        self.module.decoration_word(array, Decoration::ArrayStride).unwrap_or(0).into()
    }

    fn address(&mut self, place: &Place) -> Address {
        let module = self.module;
        let mut ty = module.pointee(module[place.root].ty).unwrap_or(place.ty);
        let (mut address, mut matrix_stride, mut is_row_major) = (Address::default(), 0, false);
        let scalar_bytes = u64::from(self.shape(place.ty).scalar.stored_bytes());
        address.spacing = scalar_bytes;
        for &step in &place.steps {
            let stride = match (module[ty].op, step) {
                (Op::TypeStruct, Step::Fixed(index)) => {
                    if let Some(member) = self.members_of(ty).get(index as usize) {
                        address.constant += u64::from(member.offset.unwrap_or(0));
                        matrix_stride = member.matrix_stride.unwrap_or(0).into();
                        is_row_major = member.qualifiers.contains(Qualifiers::ROW_MAJOR);
                    }
                    0
                }
                (Op::TypeMatrix, _) if is_row_major => std::mem::replace(&mut address.spacing, matrix_stride),
                (Op::TypeMatrix, _) => matrix_stride,
                (Op::TypeVector, _) => address.spacing,
                // An array of buffers has no stride.
                _ => self.array_stride(ty),
            };
            match step {
                Step::Fixed(index) => {
                    address.constant = (address.constant + u64::from(index) * stride) % (1 << u32::BITS)
                }
                Step::Dynamic(index) if stride > 0 => address.terms.push((index, stride)),
                Step::Dynamic(_) => {}
            }
            ty = self.part_type(ty, step);
        }
        address
    }

    /// The address of a component, in units of `unit` bytes.
    fn offset(&mut self, address: &Address, component: u32, unit: u64) {
        for (position, &(index, stride)) in address.terms.iter().enumerate() {
            self.push(if position > 0 { " + " } else { "" });
            if self.shape(self.type_of(index)).scalar == ScalarType::U32 {
                self.value(index, PRODUCT);
            } else {
                self.wrapped("uint(", index, ")");
            }
            if stride != unit {
                self.push(" * ");
                self.literal(ScalarType::U32, stride / unit, ANY);
            }
        }
        let constant = (address.constant + u64::from(component) * address.spacing) % (1 << u32::BITS) / unit;
        if address.terms.is_empty() {
            push_number(&mut self.out, constant);
        } else if constant > 0 {
            self.push(" + ");
            self.literal(ScalarType::U32, constant, ANY);
        }
    }

    fn is_bytes(&self, place: &Place) -> bool {
        matches!(self.needs.layouts.get(&place.root), Some(Spelling::Bytes { .. }))
    }

    /// `buffer.Method(offset`
    pub(super) fn begin_method(&mut self, place: &Place, method: &str) {
        let address = self.address(place);
        self.resource(place);
        self.out.extend([".", method, "("]);
        self.offset(&address, 0, 1);
    }

    /// The `uint` that holds a place in an array of words.
    pub(super) fn word_of(&mut self, place: &Place) {
        let address = self.address(place);
        self.words(place, &address, 0, 1);
    }

    fn word_array(&mut self, place: &Place) {
        self.resource(place);
        let is_bare = self.dialect.is_hlsl()
            && !self.module.pointee(self.type_of(place.root)).is_some_and(|ty| self.module.is_array(ty));
        self.push(if is_bare { "" } else { ".words" });
    }

    /// `count` words, which are in one register if there are several.
    fn words(&mut self, place: &Place, address: &Address, first: u32, count: u32) {
        if self.shape(place.ty).scalar.bits() != u32::BITS || !(address.constant | address.spacing).is_multiple_of(WORD)
        {
            self.lacks(format_args!("layout that puts `{}` where this buffer has it", self.shape(place.ty)));
        }
        self.word_array(place);
        self.push("[");
        if matches!(self.needs.layouts.get(&place.root), Some(Spelling::Words)) {
            self.offset(address, first, WORD);
            self.push("]");
        } else if address.terms.iter().all(|term| term.1 % REGISTER == 0) {
            self.offset(address, first, REGISTER);
            self.push("].");
            let start = (address.constant + u64::from(first) * address.spacing) % REGISTER / WORD;
            self.out.extend(COMPONENTS.iter().skip(start as usize).take(count as usize));
        } else {
            self.push("(");
            self.offset(address, first, WORD);
            self.push(") / 4u][(");
            self.offset(address, first, WORD);
            self.push(") % 4u]");
        }
    }

    /// Opens the conversion of words to `shape`, or back.
    fn begin_cast(&mut self, shape: Numeric, is_to_words: bool) -> bool {
        match (shape.scalar, is_to_words) {
            (ScalarType::F32, true) => self.push(self.dialect.choose("floatBitsToUint", "asuint")),
            (ScalarType::F32, false) => self.push(self.dialect.choose("uintBitsToFloat", "asfloat")),
            (ScalarType::I32, true) => self.numeric(vector(ScalarType::U32, shape.rows)),
            (ScalarType::I32, false) => self.numeric(shape),
            _ => return false,
        }
        self.open(true)
    }

    /// `buffer.Load3(offset` and its kin. Numbers of other widths take a template argument.
    fn begin_transfer(&mut self, place: &Place, verb: &str, address: &Address, first: u32, shape: Numeric) {
        self.resource(place);
        self.push(verb);
        if shape.scalar.bits() != u32::BITS {
            self.push("<");
            self.numeric(shape);
            self.push(">");
        } else if shape.rows > 1 {
            push_number(&mut self.out, shape.rows.into());
        }
        self.push("(");
        self.offset(address, first, 1);
    }

    /// How many components one access takes.
    fn run_length(&self, place: &Place, address: &Address, shape: Numeric) -> u32 {
        let is_adjacent = address.spacing == u64::from(shape.scalar.stored_bytes());
        let is_one_access = match self.needs.layouts.get(&place.root) {
            // Slang reads three words at a constant offset from the wrong place.
            Some(Spelling::Bytes { .. }) => shape.rows != 3 || !address.terms.is_empty(),
            Some(Spelling::Vectors) => {
                let fits = address.constant % REGISTER + u64::from(shape.rows) * WORD <= REGISTER;
                fits && address.terms.iter().all(|term| term.1 % REGISTER == 0)
            }
            _ => false,
        };
        if is_adjacent && is_one_access { shape.rows } else { 1 }
    }

    fn stored_shape(&mut self, place: &Place) -> Numeric {
        if self.module.numeric(place.ty).is_none() {
            self.lacks("pointers or buffer references");
        }
        self.shape(place.ty)
    }

    /// Loads a scalar or a vector.
    pub(super) fn load_words(&mut self, place: &Place) {
        let (address, shape) = (self.address(place), self.stored_shape(place));
        if self.needs.widening.widens(shape.scalar) {
            return self.load_small(place, &address, shape);
        }
        if shape.scalar.bits() == u64::BITS && !self.is_bytes(place) {
            return self.load_wide(place, &address, shape);
        }
        let run = self.run_length(place, &address, shape);
        let is_cast = self.begin_cast(shape, false);
        if run < shape.rows {
            self.numeric(if is_cast { vector(ScalarType::U32, shape.rows) } else { shape });
        }
        let is_open = self.open(run < shape.rows);
        for first in 0..shape.rows / run {
            self.separate(first as usize);
            if self.is_bytes(place) {
                self.begin_transfer(place, ".Load", &address, first, vector(shape.scalar, run));
                self.push(")");
            } else {
                self.words(place, &address, first, run);
            }
        }
        self.close(is_open);
        self.close(is_cast);
    }

    pub(super) fn store_words(&mut self, place: &Place, source: Source) {
        let (address, shape) = (self.address(place), self.stored_shape(place));
        if self.needs.widening.widens(shape.scalar) {
            return self.store_small(place, &address, shape, source);
        }
        if shape.scalar.bits() == u64::BITS && !self.is_bytes(place) {
            return self.store_wide(place, &address, shape, source);
        }
        let (run, is_bytes) = (self.run_length(place, &address, shape), self.is_bytes(place));
        for first in 0..shape.rows / run {
            if first > 0 {
                self.next_statement();
            }
            if is_bytes {
                self.begin_transfer(place, ".Store", &address, first, vector(shape.scalar, run));
            } else {
                self.words(place, &address, first, run);
            }
            self.push(if is_bytes { ", " } else { " = " });
            let is_cast = self.begin_cast(vector(shape.scalar, run), true);
            self.source(place, source, if run < shape.rows { POSTFIX } else { ANY });
            if run < shape.rows {
                self.steps(place.ty, [Step::Fixed(first)]);
            }
            self.close(is_cast);
            self.close(is_bytes);
        }
    }

    /// The text of the byte at which a small number starts, and of how many bits into its word that is.
    fn small_address(&mut self, address: &Address, component: u32) -> (String, String) {
        let byte = self.capture(|printer| printer.offset(address, component, 1));
        match byte.parse::<u64>() {
            Ok(known) => (format!("{known}u"), format!("{}u", known % WORD * u64::from(u8::BITS))),
            Err(_) => (format!("({byte})"), format!("(({byte}) % 4u * 8u)")),
        }
    }

    fn word_at(&mut self, place: &Place, byte: &str) {
        if self.is_bytes(place) {
            self.resource(place);
            return put!(self, ".Load({byte} & ~3u)");
        }
        self.word_array(place);
        match self.needs.layouts.get(&place.root) {
            Some(Spelling::Words) => put!(self, "[{byte} / 4u]"),
            _ => put!(self, "[{byte} / 16u][{byte} / 4u % 4u]"),
        }
    }

    /// The low or the high word of a 64-bit component.
    fn half_at(&mut self, place: &Place, address: &Address, component: u32, half: u64) {
        let byte = self.capture(|printer| printer.offset(address, component, 1));
        self.word_at(place, &format!("(uint({byte}) + {}u)", half * WORD));
    }

    fn load_wide(&mut self, place: &Place, address: &Address, shape: Numeric) {
        let [before, between, after] = match (shape.scalar, self.dialect.is_hlsl()) {
            (ScalarType::F64, false) => ["packDouble2x32(uvec2(", ", ", "))"],
            (ScalarType::F64, true) => ["asdouble(", ", ", ")"],
            _ => ["uint64_t(", ") | uint64_t(", ") << 32"],
        };
        self.numeric(shape);
        self.push("(");
        for component in 0..shape.rows {
            self.separate(component as usize);
            self.push(before);
            self.half_at(place, address, component, 0);
            self.push(between);
            self.half_at(place, address, component, 1);
            self.push(after);
        }
        self.push(")");
    }

    /// Only GLSL stores to an array of words.
    fn store_wide(&mut self, place: &Place, address: &Address, shape: Numeric, source: Source) {
        let (before, after) = if shape.scalar == ScalarType::F64 {
            ("unpackDouble2x32(", ")")
        } else {
            ("unpackUint2x32(uint64_t(", "))")
        };
        for (component, half) in (0..shape.rows).flat_map(|component| [(component, 0), (component, 1)]) {
            if (component, half) != (0, 0) {
                self.next_statement();
            }
            self.half_at(place, address, component, half);
            self.out.extend([" = ", before]);
            self.source(place, source, POSTFIX);
            self.steps(place.ty, (shape.rows > 1).then_some(Step::Fixed(component)));
            put!(self, "{after}.{}", COMPONENTS[half as usize]);
        }
    }

    fn load_small(&mut self, place: &Place, address: &Address, shape: Numeric) {
        if shape.rows > 1 {
            self.numeric(shape);
        }
        let is_open = self.open(shape.rows > 1);
        for component in 0..shape.rows {
            let (byte, shift) = self.small_address(address, component);
            let word = self.capture(|printer| printer.word_at(place, &byte));
            self.separate(component as usize);
            self.unpack_small(shape.scalar, &word, &shift);
        }
        self.close(is_open);
    }

    /// Other invocations may be writing the rest of the word, so it takes two atomic operations.
    fn store_small(&mut self, place: &Place, address: &Address, shape: Numeric, source: Source) {
        for component in 0..shape.rows {
            let (byte, shift) = self.small_address(address, component);
            let begin = |printer: &mut Self, operation: &str| {
                if printer.is_bytes(place) {
                    printer.resource(place);
                    put!(printer, ".Interlocked{operation}({byte} & ~3u, ");
                } else {
                    put!(printer, "atomic{operation}(");
                    printer.word_at(place, &byte);
                    printer.push(", ");
                }
            };
            if component > 0 {
                self.next_statement();
            }
            begin(self, "And");
            put!(self, "~({:#x}u << {shift}))", (1u32 << shape.scalar.bits()) - 1);
            self.next_statement();
            begin(self, "Or");
            self.pack_small(shape.scalar, |printer, least| {
                printer.source(place, source, least);
                printer.steps(place.ty, (shape.rows > 1).then_some(Step::Fixed(component)));
            });
            put!(self, " << {shift})");
        }
    }

    /// The length of the array that ends a buffer.
    pub(super) fn length_in_words(&mut self, array: &Place) {
        let (start, stride) = (self.address(array).constant, self.array_stride(array.ty).max(1));
        if self.is_bytes(array) {
            let ty = self.byte_buffer_type(array.root);
            self.add_helper(format!(
                "uint buffer_size({ty} bytes) {{\n    uint size;\n    bytes.GetDimensions(size);\n    return size;\n}}"
            ));
            self.push("(buffer_size(");
            self.resource(array);
            self.push(")");
        } else {
            self.push("(uint(");
            self.word_array(array);
            self.push(".length()) * 4u");
        }
        put!(self, " - {start}u) / {stride}u");
    }

    /// How many registers a uniform block reaches into.
    pub(super) fn register_count(&mut self, block: Type) -> u64 {
        let (module, mut end) = (self.module, 0u64);
        let (mut ty, mut last) = (block, None);
        loop {
            match module[ty].op {
                Op::TypeStruct => {
                    let Some(member) = self.members_of(ty).iter().max_by_key(|it| it.offset).cloned() else { break };
                    end = end.saturating_add(member.offset.unwrap_or(0).into());
                    ty = member.ty;
                    last = Some(member);
                }
                Op::TypeArray | Op::TypeRuntimeArray => {
                    let Some(count) = module.member_count(ty) else {
                        self.lacks("uniform buffers that end in an array of unknown length");
                        break;
                    };
                    end = end.saturating_add(self.array_stride(ty) * u64::from(count.saturating_sub(1)));
                    ty = module.values(ty)[0].as_type();
                }
                _ => break,
            }
        }
        let shape = self.shape(ty);
        let is_row_major =
            shape.is_matrix() && last.as_ref().is_some_and(|it| it.qualifiers.contains(Qualifiers::ROW_MAJOR));
        let (vectors, components) =
            if is_row_major { (shape.rows, shape.columns) } else { (shape.columns, shape.rows) };
        let stride = u64::from(last.and_then(|member| member.matrix_stride).unwrap_or(0));
        let size = stride * u64::from(vectors - 1) + u64::from(components * shape.scalar.stored_bytes());
        end.saturating_add(size).div_ceil(REGISTER)
    }
}
