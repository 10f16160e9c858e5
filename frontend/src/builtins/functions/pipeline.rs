//! Atomics, barriers, and the functions that drive a stage or talk to the outside.

use hir::{Client, Intrinsic, Opaque, ScalarType::*, Stages};
use spv::{DebugPrintf, Kind, MemorySemantics, Op, Scope};

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const ATOMIC_INTEGERS: Domain = of(&[I32, U32, I64, U64]).scalar();
const ATOMIC: Domain = ATOMIC_INTEGERS.or(FLOATS);
const HALF_VECTORS: Domain = of(&[F16]).only(Shapes::VEC2.union(Shapes::VEC4));

const MEMORY: Parameter = pointer(T);
const COUNTER: Parameter = pointer(plain(Pattern::Opaque(Opaque::AtomicCounter)));
const STRING: Parameter = plain(Pattern::String);

const BUFFERS: u32 = MemorySemantics::UniformMemory.0;
const SHARED: u32 = MemorySemantics::WorkgroupMemory.0;
const IMAGES: u32 = MemorySemantics::ImageMemory.0;
const COUNTERS: u32 = MemorySemantics::AtomicCounterMemory.0;
const ALL: u32 = BUFFERS | SHARED | IMAGES | COUNTERS;

const fn barrier(op: Op, scope: Scope, order: MemorySemantics, storage: u32) -> Intrinsic {
    Intrinsic::Barrier { op, scope: scope.0 as u8, semantics: (order.0 | storage) as u16 }
}

const fn control(scope: Scope, storage: u32) -> Intrinsic {
    barrier(Op::ControlBarrier, scope, MemorySemantics::AcquireRelease, storage)
}

const fn memory(scope: Scope, storage: u32) -> Intrinsic {
    barrier(Op::MemoryBarrier, scope, MemorySemantics::AcquireRelease, storage)
}

functions! {
    since(430, 310).or(&[ARB_shader_storage_buffer_object]).from(400, 0) => {
        atomicAdd(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC => instruction(Op::AtomicFAddEXT);
        atomicMin(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC => instruction(Op::AtomicFMinEXT);
        atomicMax(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC => instruction(Op::AtomicFMaxEXT);
        atomicExchange(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC => instruction(Op::AtomicExchange);
        atomicAnd(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC_INTEGERS => instruction(Op::AtomicAnd);
        atomicOr(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC_INTEGERS => instruction(Op::AtomicOr);
        atomicXor(MEMORY, T, optional(SCOPE), SEMANTICS, SEMANTICS) -> T
            where ATOMIC_INTEGERS => instruction(Op::AtomicXor);
        atomicCompSwap(MEMORY, T, T, optional(SCOPE), SEMANTICS, SEMANTICS, SEMANTICS, SEMANTICS) -> T
            where ATOMIC_INTEGERS => instruction(Op::AtomicCompareExchange);
    }
    needs(&[KHR_memory_scope_semantics]).from(430, 0) => {
        atomicLoad(MEMORY, SCOPE, SEMANTICS, SEMANTICS) -> T  where ATOMIC => instruction(Op::AtomicLoad);
        atomicStore(MEMORY, T, SCOPE, SEMANTICS, SEMANTICS)   where ATOMIC => instruction(Op::AtomicStore);
    }
    needs(&[NV_shader_atomic_fp16_vector]).from(430, NEVER) => {
        atomicAdd(MEMORY, T) -> T                        where HALF_VECTORS => instruction(Op::AtomicFAddEXT);
        atomicMin(MEMORY, T) -> T                        where HALF_VECTORS => instruction(Op::AtomicFMinEXT);
        atomicMax(MEMORY, T) -> T                        where HALF_VECTORS => instruction(Op::AtomicFMaxEXT);
        atomicExchange(MEMORY, T) -> T                   where HALF_VECTORS => instruction(Op::AtomicExchange);
    }
    since(420, 310).or(&[ARB_shader_atomic_counters]).from(330, 0) => {
        atomicCounter(COUNTER) -> UINT                   => instruction(Op::AtomicLoad);
        atomicCounterIncrement(COUNTER) -> UINT          => instruction(Op::AtomicIIncrement);
        atomicCounterDecrement(COUNTER) -> UINT          => instruction(Op::AtomicIDecrement);
    }
    since(460, NEVER) => {
        atomicCounterAdd(COUNTER, UINT) -> UINT          => instruction(Op::AtomicIAdd);
        atomicCounterSubtract(COUNTER, UINT) -> UINT     => instruction(Op::AtomicISub);
        atomicCounterMin(COUNTER, UINT) -> UINT          => instruction(Op::AtomicUMin);
        atomicCounterMax(COUNTER, UINT) -> UINT          => instruction(Op::AtomicUMax);
        atomicCounterAnd(COUNTER, UINT) -> UINT          => instruction(Op::AtomicAnd);
        atomicCounterOr(COUNTER, UINT) -> UINT           => instruction(Op::AtomicOr);
        atomicCounterXor(COUNTER, UINT) -> UINT          => instruction(Op::AtomicXor);
        atomicCounterExchange(COUNTER, UINT) -> UINT     => instruction(Op::AtomicExchange);
        atomicCounterCompSwap(COUNTER, UINT, UINT) -> UINT => instruction(Op::AtomicCompareExchange);
    }
    needs(&[ARB_shader_atomic_counter_ops]).from(450, NEVER) => {
        atomicCounterAddARB(COUNTER, UINT) -> UINT       => instruction(Op::AtomicIAdd);
        atomicCounterSubtractARB(COUNTER, UINT) -> UINT  => instruction(Op::AtomicISub);
        atomicCounterMinARB(COUNTER, UINT) -> UINT       => instruction(Op::AtomicUMin);
        atomicCounterMaxARB(COUNTER, UINT) -> UINT       => instruction(Op::AtomicUMax);
        atomicCounterAndARB(COUNTER, UINT) -> UINT       => instruction(Op::AtomicAnd);
        atomicCounterOrARB(COUNTER, UINT) -> UINT        => instruction(Op::AtomicOr);
        atomicCounterXorARB(COUNTER, UINT) -> UINT       => instruction(Op::AtomicXor);
        atomicCounterExchangeARB(COUNTER, UINT) -> UINT  => instruction(Op::AtomicExchange);
        atomicCounterCompSwapARB(COUNTER, UINT, UINT) -> UINT => instruction(Op::AtomicCompareExchange);
    }

    ALWAYS.only(Stages::WORKGROUP.union(Stages::TESS_CONTROL)) => {
        barrier()                                        => control(Scope::Workgroup, SHARED);
    }
    ALWAYS.only(Stages::WORKGROUP) => {
        memoryBarrierShared()                            => memory(Scope::Device, SHARED);
        groupMemoryBarrier()                             => memory(Scope::Workgroup, ALL);
    }
    since(420, 310).or(&[ARB_shader_image_load_store]) => {
        memoryBarrier()                                  => memory(Scope::Device, ALL);
    }
    since(430, 310).or(&[ARB_compute_shader]).from(420, 0) => {
        memoryBarrierBuffer()                            => memory(Scope::Device, BUFFERS);
        memoryBarrierImage()                             => memory(Scope::Device, IMAGES);
    }
    since(430, 310).or(&[ARB_compute_shader]).from(420, 0).client(Client::OpenGl) => {
        memoryBarrierAtomicCounter()                     => memory(Scope::Device, COUNTERS);
    }
    needs(&[KHR_memory_scope_semantics]) => {
        controlBarrier(SCOPE, SCOPE, SEMANTICS, SEMANTICS) => instruction(Op::ControlBarrier);
        memoryBarrier(SCOPE, SEMANTICS, SEMANTICS)       => instruction(Op::MemoryBarrier);
    }
    needs(&[KHR_shader_subgroup_basic]) => {
        subgroupBarrier()                                => control(Scope::Subgroup, ALL);
        subgroupMemoryBarrier()                          => memory(Scope::Subgroup, ALL);
        subgroupMemoryBarrierBuffer()                    => memory(Scope::Subgroup, BUFFERS);
        subgroupMemoryBarrierImage()                     => memory(Scope::Subgroup, IMAGES);
    }
    needs(&[KHR_shader_subgroup_basic]).only(Stages::WORKGROUP) => {
        subgroupMemoryBarrierShared()                    => memory(Scope::Subgroup, SHARED);
    }
    needs(&[EXT_split_barrier]).only(Stages::COMPUTE) => {
        controlBarrierArrive() => barrier(Op::ControlBarrierArriveEXT, Scope::Workgroup, MemorySemantics::Release, SHARED);
        controlBarrierWait() => barrier(Op::ControlBarrierWaitEXT, Scope::Workgroup, MemorySemantics::Acquire, SHARED);
        controlBarrierArrive(SCOPE, SCOPE, SEMANTICS, SEMANTICS) => instruction(Op::ControlBarrierArriveEXT);
        controlBarrierWait(SCOPE, SCOPE, SEMANTICS, SEMANTICS)   => instruction(Op::ControlBarrierWaitEXT);
    }

    ALWAYS.only(Stages::GEOMETRY) => {
        EmitVertex()                                     => instruction(Op::EmitVertex);
        EndPrimitive()                                   => instruction(Op::EndPrimitive);
    }
    since(400, NEVER).or(&[ARB_gpu_shader5, NV_gpu_shader5]).from(0, NEVER).only(Stages::GEOMETRY) => {
        EmitStreamVertex(constant(INT))                  => instruction(Op::EmitStreamVertex);
        EndStreamPrimitive(constant(INT))                => instruction(Op::EndStreamPrimitive);
    }
    needs(&[EXT_mesh_shader]).only(Stages::TASK) => {
        EmitMeshTasksEXT(UINT, UINT, UINT)               => instruction(Op::EmitMeshTasksEXT);
    }
    needs(&[EXT_mesh_shader]).only(Stages::MESH) => {
        SetMeshOutputsEXT(UINT, UINT)                    => instruction(Op::SetMeshOutputsEXT);
    }
    needs(&[NV_mesh_shader]).only(Stages::MESH) => {
        writePackedPrimitiveIndices4x8NV(UINT, UINT)     => instruction(Op::WritePackedPrimitiveIndices4x8NV);
    }
    needs(&[ARB_fragment_shader_interlock]).only(Stages::FRAGMENT) => {
        beginInvocationInterlockARB()                    => instruction(Op::BeginInvocationInterlockEXT);
        endInvocationInterlockARB()                      => instruction(Op::EndInvocationInterlockEXT);
    }
    needs(&[EXT_demote_to_helper_invocation]).only(Stages::FRAGMENT) => {
        helperInvocationEXT() -> BOOL                    => instruction(Op::IsHelperInvocationEXT);
    }

    needs(&[ARB_shader_clock]).from(450, NEVER) => {
        clock2x32ARB(implied(Scope::Subgroup.0)) -> UVEC2        => instruction(Op::ReadClockKHR);
        clockARB(implied(Scope::Subgroup.0)) -> UINT64           => instruction(Op::ReadClockKHR);
    }
    needs(&[EXT_shader_realtime_clock]).from(450, NEVER) => {
        clockRealtime2x32EXT(implied(Scope::Device.0)) -> UVEC2  => instruction(Op::ReadClockKHR);
        clockRealtimeEXT(implied(Scope::Device.0)) -> UINT64     => instruction(Op::ReadClockKHR);
    }
    needs(&[EXT_debug_printf]) => {
        debugPrintfEXT(STRING, repeated(ANY))            => extended(Kind::DebugPrintf, DebugPrintf::DebugPrintf.0);
    }
    needs(&[EXT_abort]) => {
        abortEXT(optional(STRING), repeated(ANY))        => instruction(Op::AbortKHR);
    }
}
