//! Barriers, atomic operations, and the subgroup operations that no template covers.

use ir::Value;
use ir::interface::ScalarType;
use ir::spv::{Class, ExecutionModel, GroupOperation, MemorySemantics, Op, Scope};

use super::Printer;
use super::features::Feature;
use super::operations::{ANY, Precedence, Template, UNARY};
use super::places::Root;

/// The ending of each operation's name in GLSL and in HLSL, and the sign that it compares with.
fn atomic_row(op: Op) -> Option<(&'static str, &'static str, Option<bool>)> {
    Some(match op {
        Op::AtomicIAdd | Op::AtomicISub | Op::AtomicIIncrement | Op::AtomicIDecrement => ("Add", "Add", None),
        Op::AtomicAnd => ("And", "And", None),
        Op::AtomicOr | Op::AtomicLoad => ("Or", "Or", None),
        Op::AtomicXor => ("Xor", "Xor", None),
        Op::AtomicSMin => ("Min", "Min", Some(true)),
        Op::AtomicUMin => ("Min", "Min", Some(false)),
        Op::AtomicSMax => ("Max", "Max", Some(true)),
        Op::AtomicUMax => ("Max", "Max", Some(false)),
        Op::AtomicExchange | Op::AtomicStore => ("Exchange", "Exchange", None),
        Op::AtomicCompareExchange => ("CompSwap", "CompareExchange", None),
        _ => return None,
    })
}

pub(super) fn is_atomic(op: Op) -> bool {
    atomic_row(op).is_some()
}

/// The name of each reduction in GLSL and in HLSL, and the sign that it compares with.
fn reduction_row(op: Op) -> Option<(&'static str, &'static str, Option<bool>)> {
    Some(match op {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => ("Add", "Sum", None),
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => ("Mul", "Product", None),
        Op::GroupNonUniformFMin => ("Min", "Min", None),
        Op::GroupNonUniformSMin => ("Min", "Min", Some(true)),
        Op::GroupNonUniformUMin => ("Min", "Min", Some(false)),
        Op::GroupNonUniformFMax => ("Max", "Max", None),
        Op::GroupNonUniformSMax => ("Max", "Max", Some(true)),
        Op::GroupNonUniformUMax => ("Max", "Max", Some(false)),
        Op::GroupNonUniformBitwiseAnd | Op::GroupNonUniformLogicalAnd => ("And", "BitAnd", None),
        Op::GroupNonUniformBitwiseOr | Op::GroupNonUniformLogicalOr => ("Or", "BitOr", None),
        Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor => ("Xor", "BitXor", None),
        _ => return None,
    })
}

pub(super) fn is_subgroup_operation(op: Op) -> bool {
    matches!(op.class(), Class::Subgroup | Class::SubgroupArithmetic)
}

/// Whether the text of a subgroup operation may hold its operand twice.
pub(super) fn is_reduction(op: Op) -> bool {
    reduction_row(op).is_some()
}

const QUAD_SWAPS: [(&str, &str); 3] = [
    ("subgroupQuadSwapHorizontal(", "QuadReadAcrossX("),
    ("subgroupQuadSwapVertical(", "QuadReadAcrossY("),
    ("subgroupQuadSwapDiagonal(", "QuadReadAcrossDiagonal("),
];

const BUFFERS: u32 = MemorySemantics::UniformMemory.0;
const IMAGES: u32 = MemorySemantics::ImageMemory.0;
const SHARED: u32 = MemorySemantics::WorkgroupMemory.0;
const ORDERS: u32 = MemorySemantics::Acquire.0
    | MemorySemantics::Release.0
    | MemorySemantics::AcquireRelease.0
    | MemorySemantics::SequentiallyConsistent.0;

impl Printer<'_> {
    fn constant_word(&mut self, operand: Option<&Value>) -> u32 {
        let bits = operand.and_then(|&operand| self.module.scalar_bits(operand));
        bits.map(|bits| bits as u32).unwrap_or_else(|| {
            self.lacks("scopes or semantics that are not constant");
            0
        })
    }

    pub(super) fn barrier(&mut self, inst: Value) {
        let mut operands = self.function.values(inst).iter().rev();
        let memory = self.constant_word(operands.next()) & (BUFFERS | IMAGES | SHARED);
        let memory_scope = Scope(self.constant_word(operands.next()));
        let waits_for = operands.next().map(|scope| Scope(self.constant_word(Some(scope))));
        let is_compute = self.entry.model == ExecutionModel::GLCompute;
        let reaches_device = memory & (BUFFERS | IMAGES) != 0;
        if self.dialect.is_hlsl() {
            return match (waits_for, reaches_device, is_compute && memory & SHARED != 0) {
                (Some(Scope::Subgroup), ..) => self.lacks("barrier for one subgroup"),
                (Some(_), true, _) => self.push("AllMemoryBarrierWithGroupSync()"),
                (Some(_), false, _) => self.push("GroupMemoryBarrierWithGroupSync()"),
                (None, true, true) => self.push("AllMemoryBarrier()"),
                (None, false, true) => self.push("GroupMemoryBarrier()"),
                (None, _, false) => self.push("DeviceMemoryBarrier()"),
            };
        }
        if waits_for == Some(Scope::Subgroup) || memory_scope == Scope::Subgroup {
            self.need(Feature::Subgroups);
        }
        let fence = match (memory, memory_scope) {
            _ if waits_for.is_some() && !reaches_device => "",
            (_, Scope::Subgroup) if waits_for == Some(Scope::Subgroup) => "",
            (_, Scope::Subgroup) => "subgroupMemoryBarrier()",
            (SHARED, _) if is_compute => "memoryBarrierShared()",
            (_, Scope::Workgroup) if is_compute => "groupMemoryBarrier()",
            (BUFFERS, _) if self.dialect.has_in_core(Feature::StorageBuffers) => "memoryBarrierBuffer()",
            (IMAGES, _) if self.dialect.has_in_core(Feature::StorageBuffers) => "memoryBarrierImage()",
            _ => {
                self.need(Feature::StorageImages);
                "memoryBarrier()"
            }
        };
        self.push(fence);
        if let Some(scope) = waits_for {
            if !fence.is_empty() {
                self.next_statement();
            }
            self.push(if scope == Scope::Subgroup { "subgroupBarrier()" } else { "barrier()" });
        }
    }

    /// In HLSL this is a statement, which assigns the result.
    pub(super) fn atomic(&mut self, inst: Value) {
        let (function, is_hlsl) = (self.function, self.dialect.is_hlsl());
        let (op, operands) = (function[inst].op, function.values(inst));
        let Some((glsl, hlsl, compares_signed)) = atomic_row(op) else { return };
        let pointer = operands[0];
        let ty = self.module.pointee(self.type_of(pointer)).unwrap_or(function[inst].ty);
        let semantics = self.constant_word(operands.get(2));
        if semantics & ORDERS != 0 && semantics & (BUFFERS | IMAGES | SHARED) != 0 {
            self.lacks("atomic operations that acquire or release");
        }
        let (Some(is_stored_signed), 32) = (self.sign_of(ty), self.shape(ty).scalar.bits()) else {
            return self.lacks(format_args!("atomic operations on `{}`", self.shape(ty)));
        };
        let texel = self.in_place(pointer).filter(|it| it.0 == Op::ImageTexelPointer).map(|it| it.1);
        let place = self.place(texel.map_or(pointer, |operands| operands[0]));
        // An atomic load is written as an operation that stores, which this buffer does not allow or need.
        if op == Op::AtomicLoad && texel.is_none() && self.read_only.contains(&place.root) {
            if is_hlsl {
                self.name(inst);
                self.push(" = ");
            }
            return self.load(pointer);
        }
        let is_raw = matches!(self.root(&place), Some(Root::Raw));
        let is_signed = if is_raw { is_hlsl && compares_signed == Some(true) } else { is_stored_signed };
        if compares_signed.is_some_and(|wanted| wanted != is_signed) {
            self.lacks("atomic minimum or maximum with this sign on this memory");
        }
        let converts = !is_hlsl && is_signed != is_stored_signed;
        let result = (is_hlsl && (op == Op::AtomicStore || is_signed != is_stored_signed)).then(|| {
            let name = self.names.local_from("previous".bytes());
            self.out.extend([if is_signed { "int " } else { "uint " }, self.names.get(name), "; "]);
            name
        });
        self.push(if converts { "int(" } else { "" });
        match (is_hlsl, texel) {
            (true, None) if is_raw => self.begin_method(&place, &format!("Interlocked{hlsl}")),
            (true, _) => put!(self, "Interlocked{hlsl}("),
            (false, None) => put!(self, "atomic{glsl}("),
            (false, Some(_)) => put!(self, "imageAtomic{glsl}("),
        }
        match texel {
            Some(operands) => self.texel(&place, operands),
            None if !is_raw => self.write_place(&place),
            None if !is_hlsl => self.word_of(&place),
            None => {}
        }
        self.push(", ");
        self.atomic_operands(op, &operands[3..], is_signed);
        if is_hlsl {
            self.push(", ");
            match result {
                Some(name) => self.push_name(name),
                None => self.name(inst),
            }
        }
        self.push(if converts { "))" } else { ")" });
        if let Some(name) = result.filter(|_| op != Op::AtomicStore) {
            self.next_statement();
            self.name(inst);
            self.out.extend([if is_stored_signed { " = int(" } else { " = uint(" }, self.names.get(name), ")"]);
        }
    }

    fn atomic_operands(&mut self, op: Op, operands: &[Value], is_signed: bool) {
        match (op, operands) {
            (Op::AtomicCompareExchange, &[_, value, expected]) => {
                self.integer(expected, is_signed, ANY);
                self.push(", ");
                self.integer(value, is_signed, ANY);
            }
            (Op::AtomicISub, &[value]) => {
                self.push("-");
                self.integer(value, is_signed, UNARY + 1);
            }
            (_, &[value]) => self.integer(value, is_signed, ANY),
            (Op::AtomicIIncrement, _) => self.push(if is_signed { "1" } else { "1u" }),
            (Op::AtomicIDecrement, _) => self.push(if is_signed { "-1" } else { "0xffffffffu" }),
            _ => self.push(if is_signed { "0" } else { "0u" }),
        }
    }

    pub(super) fn need_subgroup_type(&mut self, inst: Value) {
        let operand = self.function.arena_of(self.module, inst).values(inst).get(1);
        match operand.map(|&operand| self.shape(self.type_of(operand)).scalar) {
            Some(ScalarType::I8 | ScalarType::U8) => self.need(Feature::SubgroupInt8),
            Some(ScalarType::I16 | ScalarType::U16) => self.need(Feature::SubgroupInt16),
            Some(ScalarType::I64 | ScalarType::U64) => self.need(Feature::SubgroupInt64),
            Some(ScalarType::F16) => self.need(Feature::SubgroupFloat16),
            _ => {}
        }
    }

    /// Refuses an instruction that is no subgroup operation either.
    pub(super) fn subgroup_operation(&mut self, inst: Value, op: Op, literals: &[u32], least: Precedence) {
        let operands = self.function.arena_of(self.module, inst).values(inst);
        let kind = GroupOperation(literals.first().copied().unwrap_or(0));
        match (op, operands, reduction_row(op)) {
            (Op::GroupNonUniformQuadSwap, [_, value, direction], _) => {
                self.need(Feature::SubgroupQuad);
                let (glsl, hlsl) = QUAD_SWAPS[self.constant_word(Some(direction)) as usize % QUAD_SWAPS.len()];
                self.wrapped(self.dialect.choose(glsl, hlsl), *value, ")");
            }
            (Op::GroupNonUniformBallotBitCount, ..) => {
                self.need(Feature::SubgroupBallot);
                let text = match (self.dialect.is_hlsl(), kind) {
                    (false, GroupOperation::InclusiveScan) => "u:subgroupBallotInclusiveBitCount($1)",
                    (false, GroupOperation::ExclusiveScan) => "u:subgroupBallotExclusiveBitCount($1)",
                    (false, _) => "u:subgroupBallotBitCount($1)",
                    (true, GroupOperation::InclusiveScan) => "u:@count_lanes($1, WaveGetLaneIndex() + 1u)",
                    (true, GroupOperation::ExclusiveScan) => "u:@count_lanes($1, WaveGetLaneIndex())",
                    (true, _) => "u:@count_lanes($1, WaveGetLaneCount())",
                };
                self.template(Template::new(text), self.call_of(inst, operands), least);
            }
            (_, &[_, value, ref cluster @ ..], Some(row)) => self.reduction(row, kind, value, cluster.first().copied()),
            _ => self.lacks_instruction(inst, op),
        }
    }

    fn reduction(
        &mut self,
        row: (&str, &str, Option<bool>),
        kind: GroupOperation,
        value: Value,
        cluster: Option<Value>,
    ) {
        let ((glsl, hlsl, compares_signed), ty) = (row, self.type_of(value));
        self.need(if cluster.is_some() { Feature::SubgroupClusters } else { Feature::SubgroupArithmetic });
        // HLSL's bit operations take only unsigned numbers.
        let takes_bits = self.dialect.is_hlsl() && hlsl.starts_with("Bit");
        let is_signed = compares_signed.or(self.sign_of(ty).filter(|_| !takes_bits));
        let converts = is_signed != self.sign_of(ty) || takes_bits;
        let is_inclusive = self.dialect.is_hlsl() && kind == GroupOperation::InclusiveScan;
        if converts {
            self.type_name(ty);
        }
        let is_open = self.open(converts || is_inclusive);
        match (self.dialect.is_hlsl(), kind, hlsl) {
            (false, GroupOperation::Reduce, _) => put!(self, "subgroup{glsl}("),
            (false, GroupOperation::InclusiveScan, _) => put!(self, "subgroupInclusive{glsl}("),
            (false, GroupOperation::ExclusiveScan, _) => put!(self, "subgroupExclusive{glsl}("),
            (false, GroupOperation::ClusteredReduce, _) => put!(self, "subgroupClustered{glsl}("),
            (true, GroupOperation::Reduce, _) => put!(self, "WaveActive{hlsl}("),
            (true, GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan, "Sum" | "Product") => {
                put!(self, "WavePrefix{hlsl}(");
            }
            _ => self.lacks(format_args!("subgroup `{glsl}` of the kind `{kind:?}`")),
        }
        if takes_bits {
            self.numeric(super::types::vector(
                super::templates::integer_like(self.shape(ty).scalar, false),
                self.shape(ty).rows,
            ));
            self.wrapped("(", value, ")");
        } else {
            self.integer(value, is_signed == Some(true), ANY);
        }
        if let Some(size) = cluster {
            self.push(", ");
            self.integer(size, false, ANY);
        }
        self.push(")");
        if is_inclusive {
            self.push(if hlsl == "Sum" { " + " } else { " * " });
            self.value(value, UNARY);
        }
        self.close(is_open);
    }
}
