// options: -gVS
// show: DebugFunction DebugLexicalBlock DebugLocalVariable DebugGlobalVariable DebugTypeComposite
#version 450
struct Pair { float first, second; };
layout(location = 0) out float color;
float sum(Pair pair) {
    float total = pair.first;
    if (total > 0.0) {
        float step = pair.second * 2.0;
        total += step;
    }
    return total;
}
void main() { color = sum(Pair(color, 1.0)); }
// expect:
//   %8 = OpExtInst %void %7 DebugFunction %88 %89 %10 %uint_14 %uint_0 %75 %88 %uint_3 %uint_14
//   %95 = OpExtInst %void %7 DebugGlobalVariable %82 %67 %10 %uint_5 %uint_0 %75 %82 %color %uint_8
//   %71 = OpExtInst %void %7 DebugTypeComposite %77 %uint_1 %10 %uint_4 %uint_0 %75 %77 %uint_0 %uint_3 %78 %79
//   %28 = OpExtInst %void %7 DebugFunction %73 %74 %10 %uint_6 %uint_0 %75 %73 %uint_3 %uint_6
//   %33 = OpExtInst %void %7 DebugLocalVariable %70 %71 %10 %uint_6 %uint_0 %28 %uint_4 %uint_1
//   %39 = OpExtInst %void %7 DebugLocalVariable %69 %67 %10 %uint_7 %uint_0 %28 %uint_4
//   %49 = OpExtInst %void %7 DebugLexicalBlock %10 %uint_9 %uint_0 %28
//   %56 = OpExtInst %void %7 DebugLocalVariable %66 %67 %10 %uint_9 %uint_0 %49 %uint_4
//   %main = OpFunction %void None %4
//   %5 = OpLabel
//   %6 = OpExtInst %void %7 DebugScope %8
//   %9 = OpExtInst %void %7 DebugLine %10 %uint_14 %uint_14 %uint_0 %uint_0
//   %13 = OpExtInst %void %7 DebugFunctionDefinition %8 %main
//   %14 = OpLoad %float %color
//   %17 = OpCompositeConstruct %Pair %14 %float_1
//   %20 = OpFunctionCall %float %sum %17
//   OpStore %color %20
//   OpReturn
//   OpFunctionEnd
//   %sum = OpFunction %float None %22
//   %pair = OpFunctionParameter %Pair
//   %24 = OpLabel
//   %total = OpVariable %_ptr_Function_float Function
//   %27 = OpExtInst %void %7 DebugScope %28
//   %29 = OpExtInst %void %7 DebugLine %10 %uint_6 %uint_6 %uint_0 %uint_0
//   %31 = OpExtInst %void %7 DebugFunctionDefinition %28 %sum
//   %32 = OpExtInst %void %7 DebugValue %33 %pair %34
//   %35 = OpExtInst %void %7 DebugLine %10 %uint_7 %uint_7 %uint_0 %uint_0
//   %37 = OpCompositeExtract %float %pair 0
//   %38 = OpExtInst %void %7 DebugDeclare %39 %total %34
//   OpStore %total %37
//   %40 = OpExtInst %void %7 DebugLine %10 %uint_8 %uint_8 %uint_0 %uint_0
//   %42 = OpLoad %float %total
//   %43 = OpFOrdGreaterThan %bool %42 %float_0
//   OpSelectionMerge %46 None
//   OpBranchConditional %43 %47 %46
//   %47 = OpLabel
//   %48 = OpExtInst %void %7 DebugScope %49
//   %50 = OpExtInst %void %7 DebugLine %10 %uint_9 %uint_9 %uint_0 %uint_0
//   %52 = OpCompositeExtract %float %pair 1
//   %step = OpFMul %float %52 %float_2
//   %55 = OpExtInst %void %7 DebugValue %56 %step %34
//   %57 = OpExtInst %void %7 DebugLine %10 %uint_10 %uint_10 %uint_0 %uint_0
//   %59 = OpLoad %float %total
//   %60 = OpFAdd %float %59 %step
//   OpStore %total %60
//   OpBranch %46
//   %46 = OpLabel
//   %61 = OpExtInst %void %7 DebugScope %28
//   %62 = OpExtInst %void %7 DebugLine %10 %uint_12 %uint_12 %uint_0 %uint_0
//   %64 = OpLoad %float %total
//   OpReturnValue %64
//   OpFunctionEnd
