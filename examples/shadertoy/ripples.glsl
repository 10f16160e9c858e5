// A Shadertoy shader, as it would be pasted from the site:
//
//   shaderc-rs --dialect=shadertoy ripples.glsl -O -o ripples.spv
//   shaderc-rs --dialect=shadertoy ripples.glsl -O --emit=wgsl -o ripples.wgsl
//   shaderc-rs reflect --dialect=shadertoy ripples.glsl

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec2 fromMouse = (fragCoord - iMouse.xy) / iResolution.y;
    float wave = sin(40.0 * length(fromMouse) - 4.0 * iTime);

    vec3 sky = mix(vec3(0.9, 0.6, 0.4), vec3(0.1, 0.3, 0.8), uv.y);
    vec3 bed = texture(iChannel0, uv + 0.02 * wave * fromMouse).rgb;
    fragColor = vec4(mix(sky, bed, 0.4 + 0.1 * wave), 1.0);
}
