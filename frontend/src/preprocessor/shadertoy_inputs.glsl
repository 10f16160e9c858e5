precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;

#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif

layout(std140) uniform ShadertoyInputs {
    vec3 iResolution;
    float iTime;
    vec4 iMouse;
    vec4 iDate;
    float iTimeDelta;
    float iFrameRate;
    int iFrame;
    float iSampleRate;
    vec3 iChannelResolution[4];
    float iChannelTime[4];
};

#ifndef SHADERTOY_CHANNEL0
#define SHADERTOY_CHANNEL0 sampler2D
#endif
uniform SHADERTOY_CHANNEL0 iChannel0;

#ifndef SHADERTOY_CHANNEL1
#define SHADERTOY_CHANNEL1 sampler2D
#endif
uniform SHADERTOY_CHANNEL1 iChannel1;

#ifndef SHADERTOY_CHANNEL2
#define SHADERTOY_CHANNEL2 sampler2D
#endif
uniform SHADERTOY_CHANNEL2 iChannel2;

#ifndef SHADERTOY_CHANNEL3
#define SHADERTOY_CHANNEL3 sampler2D
#endif
uniform SHADERTOY_CHANNEL3 iChannel3;
