// draw: points
//--- vert
#version 100
attribute vec4 position;
void main() { gl_Position = vec4(position.xy * 0.5, 0, 1); gl_PointSize = 6.0; }
//--- frag
#version 100
precision highp float;
void main() { gl_FragColor = vec4(floor(gl_PointCoord * 2.0), 0, 1); }
