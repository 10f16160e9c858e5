#version 450
#extension GL_EXT_demote_to_helper_invocation : require
// A demoted invocation writes nothing, but goes on computing for its neighbours.
// since: vulkan1.3
layout(binding = 2) buffer Tally { uint survivors; };
layout(location = 0) out vec4 color;
void main() {
    float height = 10.0;
    bool before = helperInvocationEXT();
    if (gl_FragCoord.x < 1.0) { height = 4.0; demote; height += 1.0; }
    float after = float(helperInvocationEXT());
    color = vec4(dFdxFine(height), dFdxFine(after), float(before), 1.0);
    atomicAdd(survivors, 1u);
}
// word 0: 12
// pixel 0 0: -1.0 -1.0 -1.0 -1.0
// pixel 1 0: 5.0 -1.0 0.0 1.0
