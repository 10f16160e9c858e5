#version 310 es // error: WebGL has versions 100 and 300 es
// flags: --dialect=webgl
