// Fixed-function inputs, varyings and state. The colour leaves [0, 1], and the stages size gl_TexCoord differently.
//--- vert
void main() {
    gl_Position = ftransform();
    gl_FrontColor = gl_Color * 4.0 - 1.5;
    gl_FrontSecondaryColor = gl_LightSource[1].diffuse;
    gl_TexCoord[1] = gl_ModelViewMatrix * gl_MultiTexCoord0;
    gl_TexCoord[3] = vec4(9);
    gl_FogFragCoord = gl_Normal.y;
    if (gl_Vertex.x < 0.0) return;
    gl_FrontColor.r += 2.0;
}
//--- frag
void main() {
    gl_FragColor = gl_Color + gl_TexCoord[1] * gl_Fog.color
        + vec4(gl_SecondaryColor.rgb, gl_DepthRange.diff) * gl_FogFragCoord;
}
