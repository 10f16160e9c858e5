// The count of this attribute may be left out.
#version 450
#extension GL_QCOM_multiple_wait_queues : require
void main() { [[multiple_wait_queuesQCOM]] while (false) {} }
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   OpBranch %5
//   %5 = OpLabel
//   OpLoopMerge %6 %7 MultipleWaitQueuesQCOM 0
//   OpBranchConditional %false %9 %6
//   %9 = OpLabel
//   OpBranch %7
//   %7 = OpLabel
//   OpBranch %5
//   %6 = OpLabel
//   OpReturn
//   OpFunctionEnd
