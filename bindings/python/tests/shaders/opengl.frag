#version 400
subroutine vec4 Paint();
subroutine uniform Paint paint;
uniform float gain = 2.0;
out vec4 color;

subroutine(Paint) vec4 gray() { return vec4(gain); }

void main() {
    color = paint();
}
