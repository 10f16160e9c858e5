// options: vulkan1.2
// A function cannot take a pointer into an array of ray queries.
#version 460
#extension GL_EXT_ray_query : require
void step(rayQueryEXT query) { rayQueryProceedEXT(query); }
void main() {
    rayQueryEXT queries[2];
    step(queries[1]);
}
// expect:
//   %main = OpFunction %void None %3
//   %4 = OpLabel
//   %5 = OpFunctionCall %void %step %queries %int_1
//   OpReturn
//   OpFunctionEnd
//   %step = OpFunction %void None %9
//   %query = OpFunctionParameter %_ptr_Private__arr_19_uint_2
//   %12 = OpFunctionParameter %int
//   %14 = OpLabel
//   %15 = OpAccessChain %_ptr_Private_19 %query %12
//   %17 = OpRayQueryProceedKHR %bool %15
//   OpReturn
//   OpFunctionEnd
