#version 450

layout(local_size_x = 64) in;

struct Particle {
    vec2 position;
    vec2 velocity;
};

layout(binding = 0) buffer Particles { Particle particles[]; };
layout(push_constant) uniform Step { float seconds; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= particles.length()) return;

    Particle particle = particles[index];
    particle.velocity.y -= 9.8 * seconds;
    particle.position += particle.velocity * seconds;
    if (particle.position.y < 0.0) {
        particle.position.y = 0.0;
        particle.velocity.y *= -0.8;
    }
    particles[index] = particle;
}
