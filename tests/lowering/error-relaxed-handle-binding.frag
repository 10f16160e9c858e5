// options: relaxed
#version 450
struct Decal { sampler2D picture; };
uniform Decal decal;
void main() {}
// expect:
//   line 4: `decal.picture` needs a binding: use the option `-fauto-bind-uniforms`
