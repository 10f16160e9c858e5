// Three lights circle over a tiled floor. Drag on the picture to move their centre.

const float TURN = 6.2831853;

float tiles(vec2 at) {
    vec2 fromEdge = 0.5 - abs(fract(at) - 0.5);
    return smoothstep(0.0, 0.08, min(fromEdge.x, fromEdge.y));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 centre = iMouse.xy == vec2(0.0) ? 0.5 * iResolution.xy : iMouse.xy;
    vec2 at = (fragCoord - centre) / iResolution.y;

    vec3 light = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        float phase = TURN * float(i) / 3.0;
        vec2 lamp = vec2(0.5 * cos(iTime + phase), 0.28 * sin(iTime + phase));
        vec3 tint = 0.5 + 0.5 * cos(phase + TURN * vec3(0.0, 0.33, 0.67));
        light += tint * 0.02 / (0.004 + dot(at - lamp, at - lamp));
    }

    light *= mix(0.45, 1.0, tiles(8.0 * fragCoord / iResolution.y));
    fragColor = vec4(light / (1.0 + 0.7 * light), 1.0);
}
