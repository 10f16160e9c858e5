#version 450
#extension GL_EXT_control_flow_attributes : require
// Gravity from 128 bodies, on a struct that is updated in its buffer.
layout(local_size_x = 64) in;
struct Particle { vec4 position, velocity; };
layout(binding = 0) readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 2) buffer Particles { Particle particles[]; };
layout(binding = 3) uniform World { float step, softening, drag; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    vec3 force = vec3(0.0);
    for (uint i = 0; i < 128; i++) {
        vec3 offset = bodies[i].xyz - particles[id].position.xyz;
        float distance2 = dot(offset, offset) + pow(softening + 0.1, 2.0);
        force += offset * bodies[i].w / (distance2 * sqrt(distance2));
    }
    particles[id].velocity.xyz += force * step;
    particles[id].velocity.xyz *= exp(-drag * step);
    particles[id].position.xyz += particles[id].velocity.xyz * step;
    if (particles[id].position.y < 0.0) {
        particles[id].position.y = -particles[id].position.y;
        particles[id].velocity.y = -particles[id].velocity.y;
    }
}
