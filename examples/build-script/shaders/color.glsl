vec3 encode(vec3 light) {
    return pow(light, vec3(1.0 / GAMMA));
}
