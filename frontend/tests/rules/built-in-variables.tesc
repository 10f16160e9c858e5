#version 450
layout(vertices = 3) out;
in gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[9]; // error: longer than `gl_MaxClipDistances`
    vec4 gl_Color; // error: has no such member
} gl_in[];
void wait() { barrier(); } // error: must be called in `main`
void main() {
    int sizes[gl_out.length()] = int[](gl_in.length(), gl_MaxPatchVertices, gl_MaxComputeWorkGroupSize.z);
    gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;
    gl_TessLevelInner[1] = gl_in[0].gl_PointSize; // error: has no field `gl_PointSize`
    gl_PrimitiveID = 1; // error: it is a shader input
    gl_FragCoord; // error: cannot be used in a tessellation control shader
    gl_ViewIndex; // error: is not available
    gl_InvocationId; // error: cannot find the variable
    barrier();
    if (gl_InvocationID == 0) barrier(); // error: outside all control flow
}
out gl_PerVertex { vec4 gl_Position; } gl_out[]; // error: before it is used
