// options: relaxed
// show: OpCapability
#version 460
layout(binding = 0) uniform atomic_uint n;
void main() {
    atomicCounterCompSwap(n, atomicCounter(n), atomicCounterDecrement(n));
    atomicCounterAdd(n, atomicCounterSubtract(n, atomicCounterMin(n, atomicCounterMax(n, 2u))));
    atomicCounterAnd(n, atomicCounterOr(n, atomicCounterXor(n, atomicCounterExchange(n, 3u))));
    memoryBarrierAtomicCounter();
}
// expect:
//   OpCapability Shader
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %9 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %10 = OpAtomicLoad %uint %9 %uint_1 %uint_0
//   %14 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %15 = OpAtomicIDecrement %uint %14 %uint_1 %uint_0
//   %16 = OpISub %uint %15 %uint_1
//   %17 = OpAtomicCompareExchange %uint %5 %uint_1 %uint_0 %uint_0 %16 %10
//   %18 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %19 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %20 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %21 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %22 = OpAtomicUMax %uint %21 %uint_1 %uint_0 %uint_2
//   %24 = OpAtomicUMin %uint %20 %uint_1 %uint_0 %22
//   %25 = OpAtomicISub %uint %19 %uint_1 %uint_0 %24
//   %26 = OpAtomicIAdd %uint %18 %uint_1 %uint_0 %25
//   %27 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %28 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %29 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %30 = OpAccessChain %_ptr_Uniform_uint %_ %int_0
//   %31 = OpAtomicExchange %uint %30 %uint_1 %uint_0 %uint_3
//   %33 = OpAtomicXor %uint %29 %uint_1 %uint_0 %31
//   %34 = OpAtomicOr %uint %28 %uint_1 %uint_0 %33
//   %35 = OpAtomicAnd %uint %27 %uint_1 %uint_0 %34
//   OpMemoryBarrier %uint_1 %uint_1096
//   OpReturn
//   OpFunctionEnd
