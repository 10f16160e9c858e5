// options: -O
// show: OpEntryPoint BuiltIn
// code: no
// A use that never runs still asks for every sample. One that `main` does not reach does not.
#version 460
layout(location = 0) out float color;
float unreached() { return gl_SamplePosition.x; }
void main() {
    if (false) color = float(gl_SampleID);
}
// expect:
//   OpEntryPoint Fragment %1 "main" %9 %gl_SampleID
//   OpDecorate %gl_SampleID BuiltIn SampleId
