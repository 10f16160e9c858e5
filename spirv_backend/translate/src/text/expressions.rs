//! Values and the instructions that compute them.

use ir::interface::{Numeric, ScalarType};
use ir::spv::{Glsl, Op};
use ir::view::{Condition, Form};
use ir::{Flags, Function, Globals, Type, Value};

use super::operations::{self, ANY, CHOICE, POSTFIX, Precedence, Row, Template, UNARY};
use super::places::Step;
use super::templates::{Call, integer_like};
use super::{COMPONENTS, Printer, is_aggregate, push_number};

/// The row of an instruction that has one, and the operands that its template counts.
pub(super) fn row_of<'a>(
    globals: &'a Globals,
    function: &'a Function,
    inst: Value,
    op: Op,
) -> Option<(&'static Row, &'a [Value])> {
    let arena = function.arena_of(globals, inst);
    match (op, arena.values(inst)) {
        (Op::ExtInst, [set, operands @ ..]) if globals.is_glsl_set(*set) => {
            Some((operations::extended(Glsl(arena.literals(inst)[0]))?, operands))
        }
        (_, operands) => Some((operations::core(op)?, operands)),
    }
}

pub(super) fn starts_with_vector(globals: &Globals, function: &Function, operands: &[Value]) -> bool {
    operands.first().is_some_and(|&first| globals[function.type_of(globals, first)].op == Op::TypeVector)
}

/// The runs of a shuffle's components that come from one operand. An undefined component comes from the first.
pub(super) fn shuffle_runs(indices: &[u32], first_size: u32) -> impl Iterator<Item = (usize, &[u32])> {
    let source = move |index: u32| usize::from(index >= first_size && index != u32::MAX);
    indices.chunk_by(move |&a, &b| source(a) == source(b)).map(move |run| (source(run[0]), run))
}

impl<'a> Printer<'a> {
    pub(super) fn value(&mut self, value: Value, least: Precedence) {
        if value.is_global() && self.module[value].op != Op::Variable {
            self.global_value(value, least);
        } else if self.module.pointee(self.type_of(value)).is_some() {
            self.pointer(value);
        } else if self.view.form(value) == Form::InPlace {
            self.instruction(value, least);
        } else {
            self.name(value);
        }
    }

    pub(super) fn wrapped(&mut self, before: &str, value: Value, after: &str) {
        self.push(before);
        self.value(value, ANY);
        self.push(after);
    }

    /// `value`, converted if it is an integer of the other sign.
    pub(super) fn integer(&mut self, value: Value, is_signed: bool, least: Precedence) {
        let ty = self.type_of(value);
        if self.sign_of(ty) != Some(!is_signed) {
            return self.value(value, least);
        }
        let shape = self.shape(ty);
        let scalar = integer_like(shape.scalar, is_signed);
        if let Some(bits) = self.module.scalar_bits(value) {
            return self.literal(scalar, bits, least);
        }
        self.numeric(Numeric { scalar, ..shape });
        self.wrapped("(", value, ")");
    }

    /// The instruction of `value`, if its text is written where it is used.
    pub(super) fn in_place(&self, value: Value) -> Option<(Op, &'a [Value])> {
        let is_in_place = self.view.form(value) == Form::InPlace;
        is_in_place.then(|| (self.function[value].op, self.function.values(value)))
    }

    /// The scalar in a vector of equal components, for a place where the language spreads it by itself.
    pub(super) fn without_splat(&self, value: Value) -> Value {
        let is_literal = value.is_global() && self.module[value].op == Op::ConstantComposite;
        let parts = match self.in_place(value) {
            Some((Op::CompositeConstruct, parts)) => parts,
            _ if is_literal => self.module.values(value),
            _ => return value,
        };
        if self.is_splat(self.type_of(value), parts) { parts[0] } else { value }
    }

    fn is_splat(&self, ty: Type, parts: &[Value]) -> bool {
        self.module[ty].op == Op::TypeVector
            && parts.len() == self.module.component_count(ty) as usize
            && parts.iter().all(|&part| part == parts[0])
    }

    pub(super) fn condition(&mut self, condition: Condition) {
        let value = condition.value;
        match self.in_place(value) {
            _ if !condition.is_negated => self.value(value, ANY),
            Some((Op::LogicalNot, &[inner])) => self.value(inner, ANY),
            found => match found.and_then(|(op, _)| operations::opposite(op)) {
                Some(op) => self.operation(value, op, &[], ANY),
                None => {
                    self.push("!");
                    self.value(value, UNARY);
                }
            },
        }
    }

    pub(super) fn instruction(&mut self, inst: Value, least: Precedence) {
        let function = self.function;
        let outer_line = self.line;
        self.note_line(function.line(inst));
        self.nested(|printer| printer.operation(inst, function[inst].op, function.literals(inst), least));
        self.line = outer_line;
    }

    pub(super) fn call_of(&self, inst: Value, operands: &'a [Value]) -> Call<'a> {
        let ty = self.type_of(inst);
        let is_pair = ty != Type::NONE && self.module[ty].op == Op::TypeStruct;
        let ty = if is_pair { self.module.member_type(ty, 0).unwrap_or(ty) } else { ty };
        Call { result: inst, operands, ..Call::of_type(ty) }
    }

    /// `inst` may be a specialization constant, whose opcode is not its instruction's.
    pub(super) fn operation(&mut self, inst: Value, op: Op, literals: &[u32], least: Precedence) {
        let (module, function) = (self.module, self.function);
        // A constant cannot call a helper, and Vulkan leaves the signs in which the two differ undefined.
        let op = if op == Op::SMod && inst.is_global() && self.dialect.is_hlsl() { Op::SRem } else { op };
        if super::synchronization::is_subgroup_operation(op) {
            self.need_subgroup_type(inst);
        }
        if let Some((row, operands)) = row_of(module, function, inst, op) {
            if matches!(op, Op::UConvert | Op::SConvert | Op::FConvert)
                && self.small_conversion(op, self.type_of(inst), operands[0], least)
            {
                return;
            }
            let template = row.template(self.dialect, starts_with_vector(module, function, operands));
            if self.dialect.is_hlsl() {
                self.check_doubles(inst, op, operands);
            }
            if template.text.is_empty() {
                return self.lacks_instruction(inst, op);
            }
            if let (Some(feature), None) = (row.feature, row.fallback) {
                self.need(feature);
            }
            let call = self.call_of(inst, operands);
            if let (Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::IAdd | Op::ISub | Op::IMul, &[first, second]) =
                (op, operands)
            {
                let second_alone = self.without_splat(second);
                let operands = [if second_alone == second { self.without_splat(first) } else { first }, second_alone];
                return self.template(template, Call { operands: &operands, ..call }, least);
            }
            return self.template(template, call, least);
        }
        let (ty, operands) = (self.type_of(inst), function.arena_of(module, inst).values(inst));
        match (op, operands) {
            (Op::Load, &[pointer, ..]) => self.load(pointer),
            (Op::CopyObject | Op::ExpectKHR | Op::Image | Op::SampledImage, &[value, ..]) => self.value(value, least),
            (Op::CopyLogical, &[value]) => self.convert(value, &mut Vec::new(), self.type_of(value), ty),
            (Op::CompositeConstruct, _) => self.composite(ty, operands, least),
            (Op::CompositeConstructReplicateEXT, &[part]) => self.construct_all(ty, &mut |it, _| it.value(part, ANY)),
            (Op::CompositeExtract, &[whole]) => {
                self.value(whole, POSTFIX);
                self.steps(self.type_of(whole), literals.iter().map(|&index| Step::Fixed(index)));
            }
            (Op::VectorExtractDynamic, &[whole, index]) => {
                self.value(whole, POSTFIX);
                self.steps(self.type_of(whole), [self.step(index)]);
            }
            (Op::VectorShuffle, &[first, second]) => self.shuffle(ty, [first, second], literals),
            (Op::Select, &[condition, _, _]) => self.select(inst, condition, operands, least),
            (Op::Bitcast, &[value]) => self.bitcast(ty, value, least),
            (Op::FunctionCall, &[callee, ref arguments @ ..]) => self.call(callee, arguments),
            (Op::ArrayLength, &[block]) => self.array_length(ty, block, literals[0]),
            _ if super::images::is_image_operation(op) => self.image_operation(inst),
            _ if super::synchronization::is_atomic(op) => self.atomic(inst),
            _ => self.subgroup_operation(inst, op, literals, least),
        }
    }

    /// DXC gives most of HLSL's functions a `float` in place of a `double`, with no more than a warning.
    fn check_doubles(&mut self, inst: Value, op: Op, operands: &[Value]) {
        let keeps_doubles = match op {
            Op::ExtInst => {
                operations::keeps_doubles_in_hlsl(Glsl(self.function.arena_of(self.module, inst).literals(inst)[0]))
            }
            _ => !matches!(op, Op::FMod | Op::FRem | Op::IsInf),
        };
        if !keeps_doubles
            && operands.first().is_some_and(|&first| self.shape(self.type_of(first)).scalar == ScalarType::F64)
        {
            self.lacks("such function of `double`");
        }
    }

    #[cold]
    pub(super) fn lacks_instruction(&mut self, inst: Value, op: Op) {
        match op {
            Op::ExtInst if self.module.is_glsl_set(self.function.values(inst)[0]) => {
                self.lacks(format_args!("function like `{:?}`", Glsl(self.function.literals(inst)[0])));
            }
            Op::ExtInst => {
                self.lacks(format_args!("functions of `{}`", self.module.text(self.function.values(inst)[0])))
            }
            _ => self.lacks(format_args!("operation like SPIR-V's `Op{op:?}`")),
        }
    }

    /// In HLSL a struct or an array is a list in braces, which can only be an initializer.
    pub(super) fn construct(&mut self, ty: Type, count: u32, part: &mut dyn FnMut(&mut Self, u32)) {
        let is_list = self.dialect.is_hlsl() && is_aggregate(self.module, ty);
        if !is_list {
            self.type_name(ty);
        }
        self.push(if is_list { "{ " } else { "(" });
        self.nested(|printer| {
            for index in 0..count {
                printer.separate(index as usize);
                part(printer, index);
            }
        });
        self.push(if is_list { " }" } else { ")" });
    }

    pub(super) fn construct_all(&mut self, ty: Type, part: &mut dyn FnMut(&mut Self, u32)) {
        let count = self.count_parts(ty);
        self.construct(ty, count, part);
    }

    pub(super) fn composite(&mut self, ty: Type, parts: &[Value], least: Precedence) {
        let is_splat = self.is_splat(ty, parts);
        if is_splat && self.dialect.is_hlsl() {
            let is_open = self.open(least > UNARY);
            self.push("(");
            self.type_name(ty);
            self.push(")");
            self.value(parts[0], POSTFIX);
            return self.close(is_open);
        }
        let count = if is_splat { 1 } else { parts.len() as u32 };
        self.construct(ty, count, &mut |printer, index| printer.value(parts[index as usize], ANY));
    }

    /// The part of `value` at `path`, as a type that has the same parts.
    fn convert(&mut self, value: Value, path: &mut Vec<Step>, from: Type, to: Type) {
        if self.is_same_type(from, to) {
            self.value(value, POSTFIX);
            return self.steps(self.type_of(value), path.iter().copied());
        }
        self.construct_all(to, &mut |printer, index| {
            if let [Some(from), Some(to)] = [from, to].map(|ty| printer.module.member_type(ty, index)) {
                path.push(Step::Fixed(index));
                printer.convert(value, path, from, to);
                path.pop();
            }
        });
    }

    fn shuffle(&mut self, ty: Type, sources: [Value; 2], indices: &[u32]) {
        let sizes = sources.map(|source| self.module.component_count(self.type_of(source)));
        let swizzle = |printer: &mut Self, source: usize, run: &[u32]| {
            let component = |&index: &u32| if index >= sizes[0] { (index - sizes[0]) % sizes[1] } else { index };
            printer.value(sources[source], POSTFIX);
            printer.push(".");
            let letter = |index: &u32| if *index == u32::MAX { 'x' } else { COMPONENTS[component(index) as usize % 4] };
            printer.out.extend(run.iter().map(letter));
        };
        let mut runs = shuffle_runs(indices, sizes[0]).peekable();
        match runs.peek() {
            Some(&(source, run)) if run.len() == indices.len() || sources[0] == sources[1] => {
                swizzle(self, source, indices)
            }
            _ => {
                self.type_name(ty);
                self.push("(");
                for (position, (source, run)) in runs.enumerate() {
                    self.separate(position);
                    swizzle(self, source, run);
                }
                self.push(")");
            }
        }
    }

    fn select(&mut self, inst: Value, condition: Value, operands: &'a [Value], least: Precedence) {
        let ty = self.type_of(inst);
        if self.module.is_scalar(self.type_of(condition)) {
            let is_open = self.open(least > CHOICE);
            for (before, &operand) in ["", " ? ", " : "].into_iter().zip(operands) {
                self.push(before);
                self.value(operand, CHOICE + 1);
            }
            return self.close(is_open);
        }
        let is_float = self.module[self.module.scalar_type(ty)].op == Op::TypeFloat;
        // Not every compiler takes `mix` in a constant's initializer.
        let template = if inst.is_local() && self.dialect.has_mix(is_float) {
            const { Template::new("mix($2, $1, $0)") }
        } else {
            const { Template::new("$T($[$0# ? $1# : $2#])") }
        };
        self.template(template, self.call_of(inst, operands), least);
    }

    fn bitcast(&mut self, ty: Type, value: Value, least: Precedence) {
        let (from, to) = (self.shape(self.type_of(value)), self.shape(ty));
        if let (Some(is_signed), Some(_), true) =
            (self.sign_of(ty), self.sign_of(self.type_of(value)), from.rows == to.rows)
        {
            return self.integer(value, is_signed, least);
        }
        let Some(text) = bitcast_text(from, to, self.dialect.is_hlsl()).filter(|_| self.module.numeric(ty).is_some())
        else {
            return self.lacks(format_args!("way to take the bits of `{from}` as `{to}`"));
        };
        self.template(
            Template { text, ..const { Template::new("f()") } },
            Call { operands: &[value], ..Call::of_type(ty) },
            least,
        );
    }

    fn call(&mut self, callee: Value, arguments: &[Value]) {
        self.name(callee);
        self.push("(");
        for (position, &argument) in arguments.iter().enumerate() {
            self.separate(position);
            self.value(argument, ANY);
        }
        if self.module.as_function(callee).is_some_and(|id| self.takes_stream(id)) {
            self.separate(arguments.len());
            self.push("stream");
        }
        self.push(")");
    }

    pub(super) fn name(&mut self, value: Value) {
        let name = if value.is_global() { &self.global_names } else { &self.local_names }[value.index()];
        if name.is_none() {
            self.push("_");
            return push_number(&mut self.out, value.index() as u64);
        }
        self.push_name(name);
    }

    pub(super) fn is_precise(&self, value: Value) -> bool {
        self.function[value].flags.contains(Flags::NO_CONTRACTION) && self.sign_of(self.type_of(value)).is_none()
    }
}

/// A template that is a call, for any bit cast but one between the signs of an integer.
fn bitcast_text(from: Numeric, to: Numeric, is_hlsl: bool) -> Option<&'static str> {
    use ScalarType::{F16, F32, F64, I16, I32, I64, U8, U16, U32, U64};
    let unsigned = |shape: Numeric| match shape.scalar {
        F16 | F32 | F64 => shape.scalar,
        other => integer_like(other, false),
    };
    let [glsl, hlsl] = match (from.scalar, to.scalar) {
        _ if from.rows != to.rows => match (unsigned(from), from.rows, unsigned(to), to.rows) {
            (U32, 2, U64, 1) => ["u:packUint2x32($u0)", "u:(uint64_t($u0.y) << 32 | $u0.x)"],
            (U64, 1, U32, 2) => ["u:unpackUint2x32($u0)", "u:uint2($u0, $u0 >> 32)"],
            (U32, 2, F64, 1) => ["packDouble2x32($u0)", "asdouble($u0.x, $u0.y)"],
            (F64, 1, U32, 2) => ["u:unpackDouble2x32($0)", "u:@unpack_double($0)"],
            (F16, 2, U32, 1) => ["u:packFloat2x16($0)", "u:@pack_halves(uint2(asuint16($0)))"],
            (U32, 1, F16, 2) => ["unpackFloat2x16($u0)", "asfloat16(uint16_t2($u0, $u0 >> 16))"],
            (U16, 2, U32, 1) => ["u:packUint2x16($u0)", "u:@pack_halves(uint2($u0))"],
            (U32, 1, U16, 2) => ["u:unpackUint2x16($u0)", "u:uint16_t2($u0, $u0 >> 16)"],
            (U8, 4, U32, 1) => ["u:pack32($u0)", ""],
            (U8, 2, U16, 1) => ["u:pack16($u0)", ""],
            (U32 | U16, 1, U8, _) => ["u:unpack8($u0)", ""],
            _ => return None,
        },
        (F32, I32) => ["floatBitsToInt($0)", "asint($0)"],
        (F32, U32) => ["floatBitsToUint($0)", "asuint($0)"],
        (I32, F32) => ["intBitsToFloat($0)", "asfloat($0)"],
        (U32, F32) => ["uintBitsToFloat($0)", "asfloat($0)"],
        (F16, I16 | U16) => ["u:float16BitsToUint16($0)", "u:asuint16($0)"],
        (I16 | U16, F16) => ["uint16BitsToFloat16($u0)", "asfloat16($u0)"],
        (F64, I64 | U64) => ["u:doubleBitsToUint64($0)", ""],
        (I64 | U64, F64) => ["uint64BitsToDouble($u0)", ""],
        _ => return None,
    };
    Some(if is_hlsl { hlsl } else { glsl }).filter(|text| !text.is_empty())
}
