//! The functions that work across a subgroup.

use hir::ScalarType::*;
use spv::{AmdBallot, GroupOperation, Kind, Op};

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const VALUES: Domain = NUMBERS.or(BOOLS);
const BITS: Domain = INTEGERS.or(BOOLS);
const WORDS: Domain = of(&[F32, I32, U32]).no_long_vectors();
const AMD: Domain = FLOATS.or(of(&[I16, I32, I64, U16, U32, U64])).no_long_vectors();

const ADD: Op = Op::GroupNonUniformFAdd;
const MUL: Op = Op::GroupNonUniformFMul;
const MIN: Op = Op::GroupNonUniformFMin;
const MAX: Op = Op::GroupNonUniformFMax;
const AND: Op = Op::GroupNonUniformBitwiseAnd;
const OR: Op = Op::GroupNonUniformBitwiseOr;
const XOR: Op = Op::GroupNonUniformBitwiseXor;

const REDUCE: GroupOperation = GroupOperation::Reduce;
const INCLUSIVE: GroupOperation = GroupOperation::InclusiveScan;
const EXCLUSIVE: GroupOperation = GroupOperation::ExclusiveScan;
const CLUSTERED: GroupOperation = GroupOperation::ClusteredReduce;
const PARTITIONED: GroupOperation = GroupOperation::PartitionedReduceNV;
const PARTITIONED_INCLUSIVE: GroupOperation = GroupOperation::PartitionedInclusiveScanNV;
const PARTITIONED_EXCLUSIVE: GroupOperation = GroupOperation::PartitionedExclusiveScanNV;

functions! {
    needs(&[KHR_shader_subgroup_basic]) => {
        subgroupElect() -> BOOL                        => subgroup(Op::GroupNonUniformElect);
    }
    needs(&[KHR_shader_subgroup_vote]) => {
        subgroupAll(BOOL) -> BOOL                      => subgroup(Op::GroupNonUniformAll);
        subgroupAny(BOOL) -> BOOL                      => subgroup(Op::GroupNonUniformAny);
        subgroupAllEqual(T) -> BOOL                    where VALUES => subgroup(Op::GroupNonUniformAllEqual);
    }
    needs(&[EXT_shader_quad_control]) => {
        subgroupQuadAll(BOOL) -> BOOL                  => subgroup(Op::GroupNonUniformQuadAllKHR);
        subgroupQuadAny(BOOL) -> BOOL                  => subgroup(Op::GroupNonUniformQuadAnyKHR);
    }
    needs(&[KHR_shader_subgroup_ballot]) => {
        subgroupBroadcast(T, UINT) -> T                where VALUES => subgroup(Op::GroupNonUniformBroadcast);
        subgroupBroadcastFirst(T) -> T                 where VALUES => subgroup(Op::GroupNonUniformBroadcastFirst);
        subgroupBallot(BOOL) -> UVEC4                  => subgroup(Op::GroupNonUniformBallot);
        subgroupInverseBallot(UVEC4) -> BOOL           => subgroup(Op::GroupNonUniformInverseBallot);
        subgroupBallotBitExtract(UVEC4, UINT) -> BOOL  => subgroup(Op::GroupNonUniformBallotBitExtract);
        subgroupBallotBitCount(UVEC4) -> UINT          => group(Op::GroupNonUniformBallotBitCount, REDUCE);
        subgroupBallotInclusiveBitCount(UVEC4) -> UINT => group(Op::GroupNonUniformBallotBitCount, INCLUSIVE);
        subgroupBallotExclusiveBitCount(UVEC4) -> UINT => group(Op::GroupNonUniformBallotBitCount, EXCLUSIVE);
        subgroupBallotFindLSB(UVEC4) -> UINT           => subgroup(Op::GroupNonUniformBallotFindLSB);
        subgroupBallotFindMSB(UVEC4) -> UINT           => subgroup(Op::GroupNonUniformBallotFindMSB);
    }
    needs(&[KHR_shader_subgroup_shuffle]) => {
        subgroupShuffle(T, UINT) -> T                  where VALUES => subgroup(Op::GroupNonUniformShuffle);
        subgroupShuffleXor(T, UINT) -> T               where VALUES => subgroup(Op::GroupNonUniformShuffleXor);
    }
    needs(&[KHR_shader_subgroup_shuffle_relative]) => {
        subgroupShuffleUp(T, UINT) -> T                where VALUES => subgroup(Op::GroupNonUniformShuffleUp);
        subgroupShuffleDown(T, UINT) -> T              where VALUES => subgroup(Op::GroupNonUniformShuffleDown);
    }
    needs(&[KHR_shader_subgroup_rotate]) => {
        subgroupRotate(T, UINT) -> T                   where VALUES => subgroup(Op::GroupNonUniformRotateKHR);
        subgroupClusteredRotate(T, UINT, constant(UINT)) -> T where VALUES => subgroup(Op::GroupNonUniformRotateKHR);
    }
    needs(&[KHR_shader_subgroup_quad]) => {
        subgroupQuadBroadcast(T, UINT) -> T            where VALUES => subgroup(Op::GroupNonUniformQuadBroadcast);
        subgroupQuadSwapHorizontal(T, implied(0)) -> T where VALUES => subgroup(Op::GroupNonUniformQuadSwap);
        subgroupQuadSwapVertical(T, implied(1)) -> T   where VALUES => subgroup(Op::GroupNonUniformQuadSwap);
        subgroupQuadSwapDiagonal(T, implied(2)) -> T   where VALUES => subgroup(Op::GroupNonUniformQuadSwap);
    }
    needs(&[KHR_shader_subgroup_arithmetic]) => {
        subgroupAdd(T) -> T            where NUMBERS => group(ADD, REDUCE);
        subgroupMul(T) -> T            where NUMBERS => group(MUL, REDUCE);
        subgroupMin(T) -> T            where NUMBERS => group(MIN, REDUCE);
        subgroupMax(T) -> T            where NUMBERS => group(MAX, REDUCE);
        subgroupAnd(T) -> T            where BITS    => group(AND, REDUCE);
        subgroupOr(T) -> T             where BITS    => group(OR, REDUCE);
        subgroupXor(T) -> T            where BITS    => group(XOR, REDUCE);
        subgroupInclusiveAdd(T) -> T   where NUMBERS => group(ADD, INCLUSIVE);
        subgroupInclusiveMul(T) -> T   where NUMBERS => group(MUL, INCLUSIVE);
        subgroupInclusiveMin(T) -> T   where NUMBERS => group(MIN, INCLUSIVE);
        subgroupInclusiveMax(T) -> T   where NUMBERS => group(MAX, INCLUSIVE);
        subgroupInclusiveAnd(T) -> T   where BITS    => group(AND, INCLUSIVE);
        subgroupInclusiveOr(T) -> T    where BITS    => group(OR, INCLUSIVE);
        subgroupInclusiveXor(T) -> T   where BITS    => group(XOR, INCLUSIVE);
        subgroupExclusiveAdd(T) -> T   where NUMBERS => group(ADD, EXCLUSIVE);
        subgroupExclusiveMul(T) -> T   where NUMBERS => group(MUL, EXCLUSIVE);
        subgroupExclusiveMin(T) -> T   where NUMBERS => group(MIN, EXCLUSIVE);
        subgroupExclusiveMax(T) -> T   where NUMBERS => group(MAX, EXCLUSIVE);
        subgroupExclusiveAnd(T) -> T   where BITS    => group(AND, EXCLUSIVE);
        subgroupExclusiveOr(T) -> T    where BITS    => group(OR, EXCLUSIVE);
        subgroupExclusiveXor(T) -> T   where BITS    => group(XOR, EXCLUSIVE);
    }
    needs(&[KHR_shader_subgroup_clustered]) => {
        subgroupClusteredAdd(T, constant(UINT)) -> T  where NUMBERS => group(ADD, CLUSTERED);
        subgroupClusteredMul(T, constant(UINT)) -> T  where NUMBERS => group(MUL, CLUSTERED);
        subgroupClusteredMin(T, constant(UINT)) -> T  where NUMBERS => group(MIN, CLUSTERED);
        subgroupClusteredMax(T, constant(UINT)) -> T  where NUMBERS => group(MAX, CLUSTERED);
        subgroupClusteredAnd(T, constant(UINT)) -> T  where BITS    => group(AND, CLUSTERED);
        subgroupClusteredOr(T, constant(UINT)) -> T   where BITS    => group(OR, CLUSTERED);
        subgroupClusteredXor(T, constant(UINT)) -> T  where BITS    => group(XOR, CLUSTERED);
    }
    needs(&[NV_shader_subgroup_partitioned]) => {
        subgroupPartitionNV(T) -> UVEC4                    where VALUES  => subgroup(Op::GroupNonUniformPartitionNV);
        subgroupPartitionedAddNV(T, UVEC4) -> T            where NUMBERS => group(ADD, PARTITIONED);
        subgroupPartitionedMulNV(T, UVEC4) -> T            where NUMBERS => group(MUL, PARTITIONED);
        subgroupPartitionedMinNV(T, UVEC4) -> T            where NUMBERS => group(MIN, PARTITIONED);
        subgroupPartitionedMaxNV(T, UVEC4) -> T            where NUMBERS => group(MAX, PARTITIONED);
        subgroupPartitionedAndNV(T, UVEC4) -> T            where BITS    => group(AND, PARTITIONED);
        subgroupPartitionedOrNV(T, UVEC4) -> T             where BITS    => group(OR, PARTITIONED);
        subgroupPartitionedXorNV(T, UVEC4) -> T            where BITS    => group(XOR, PARTITIONED);
        subgroupPartitionedInclusiveAddNV(T, UVEC4) -> T   where NUMBERS => group(ADD, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveMulNV(T, UVEC4) -> T   where NUMBERS => group(MUL, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveMinNV(T, UVEC4) -> T   where NUMBERS => group(MIN, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveMaxNV(T, UVEC4) -> T   where NUMBERS => group(MAX, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveAndNV(T, UVEC4) -> T   where BITS    => group(AND, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveOrNV(T, UVEC4) -> T    where BITS    => group(OR, PARTITIONED_INCLUSIVE);
        subgroupPartitionedInclusiveXorNV(T, UVEC4) -> T   where BITS    => group(XOR, PARTITIONED_INCLUSIVE);
        subgroupPartitionedExclusiveAddNV(T, UVEC4) -> T   where NUMBERS => group(ADD, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveMulNV(T, UVEC4) -> T   where NUMBERS => group(MUL, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveMinNV(T, UVEC4) -> T   where NUMBERS => group(MIN, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveMaxNV(T, UVEC4) -> T   where NUMBERS => group(MAX, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveAndNV(T, UVEC4) -> T   where BITS    => group(AND, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveOrNV(T, UVEC4) -> T    where BITS    => group(OR, PARTITIONED_EXCLUSIVE);
        subgroupPartitionedExclusiveXorNV(T, UVEC4) -> T   where BITS    => group(XOR, PARTITIONED_EXCLUSIVE);
    }

    since(460, NEVER) => {
        anyInvocation(BOOL) -> BOOL          => subgroup(Op::SubgroupAnyKHR);
        allInvocations(BOOL) -> BOOL         => subgroup(Op::SubgroupAllKHR);
        allInvocationsEqual(BOOL) -> BOOL    => subgroup(Op::SubgroupAllEqualKHR);
    }
    needs(&[ARB_shader_group_vote]).from(430, NEVER) => {
        anyInvocationARB(BOOL) -> BOOL       => subgroup(Op::SubgroupAnyKHR);
        allInvocationsARB(BOOL) -> BOOL      => subgroup(Op::SubgroupAllKHR);
        allInvocationsEqualARB(BOOL) -> BOOL => subgroup(Op::SubgroupAllEqualKHR);
    }
    needs(&[NV_gpu_shader5]).from(150, NEVER) => {
        anyThreadNV(BOOL) -> BOOL            => subgroup(Op::SubgroupAnyKHR);
        allThreadsNV(BOOL) -> BOOL           => subgroup(Op::SubgroupAllKHR);
        allThreadsEqualNV(BOOL) -> BOOL      => subgroup(Op::SubgroupAllEqualKHR);
    }
    needs(&[ARB_shader_ballot]).from(450, NEVER) => {
        ballotARB(BOOL) -> UINT64            => subgroup(Op::SubgroupBallotKHR);
        readInvocationARB(T, UINT) -> T      where WORDS => subgroup(Op::SubgroupReadInvocationKHR);
        readFirstInvocationARB(T) -> T       where WORDS => subgroup(Op::SubgroupFirstInvocationKHR);
    }
    needs(&[AMD_shader_ballot]).from(450, NEVER) => {
        addInvocationsAMD(T) -> T                         where AMD => group(Op::GroupFAdd, REDUCE);
        minInvocationsAMD(T) -> T                         where AMD => group(Op::GroupFMin, REDUCE);
        maxInvocationsAMD(T) -> T                         where AMD => group(Op::GroupFMax, REDUCE);
        addInvocationsInclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFAdd, INCLUSIVE);
        minInvocationsInclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFMin, INCLUSIVE);
        maxInvocationsInclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFMax, INCLUSIVE);
        addInvocationsExclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFAdd, EXCLUSIVE);
        minInvocationsExclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFMin, EXCLUSIVE);
        maxInvocationsExclusiveScanAMD(T) -> T            where AMD => group(Op::GroupFMax, EXCLUSIVE);
        addInvocationsNonUniformAMD(T) -> T               where AMD => group(Op::GroupFAddNonUniformAMD, REDUCE);
        minInvocationsNonUniformAMD(T) -> T               where AMD => group(Op::GroupFMinNonUniformAMD, REDUCE);
        maxInvocationsNonUniformAMD(T) -> T               where AMD => group(Op::GroupFMaxNonUniformAMD, REDUCE);
        addInvocationsInclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFAddNonUniformAMD, INCLUSIVE);
        minInvocationsInclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFMinNonUniformAMD, INCLUSIVE);
        maxInvocationsInclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFMaxNonUniformAMD, INCLUSIVE);
        addInvocationsExclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFAddNonUniformAMD, EXCLUSIVE);
        minInvocationsExclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFMinNonUniformAMD, EXCLUSIVE);
        maxInvocationsExclusiveScanNonUniformAMD(T) -> T  where AMD => group(Op::GroupFMaxNonUniformAMD, EXCLUSIVE);

        mbcntAMD(UINT64) -> UINT             => extended(Kind::AmdBallot, AmdBallot::MbcntAMD.0);
        writeInvocationAMD(T, T, UINT) -> T  where WORDS => extended(Kind::AmdBallot, AmdBallot::WriteInvocationAMD.0);
        swizzleInvocationsAMD(T, literal(UVEC4)) -> T
            where WORDS => extended(Kind::AmdBallot, AmdBallot::SwizzleInvocationsAMD.0);
        swizzleInvocationsMaskedAMD(T, literal(vector(U32, 3))) -> T
            where WORDS => extended(Kind::AmdBallot, AmdBallot::SwizzleInvocationsMaskedAMD.0);
    }
}
