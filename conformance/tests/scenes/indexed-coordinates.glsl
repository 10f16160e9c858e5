// gl_TexCoord under an index that is not constant.
//--- vert
#version 120
varying vec4 gl_TexCoord[3];
void main() {
    gl_Position = gl_Vertex;
    for (int i = 0; i < 3; i++) gl_TexCoord[i] = gl_MultiTexCoord0 * (i + 1);
}
//--- frag
#version 120
varying vec4 gl_TexCoord[3];
void main() { gl_FragColor = gl_TexCoord[int(mod(gl_FragCoord.x, 3.0))]; }
