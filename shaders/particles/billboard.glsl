// The rectangle that a particle covers, its color and its part of the texture. Every particle path draws the result
// of evaluate_billboard(), and the compiler removes the members that a path does not read.
#include "particle.glsl"

// Paths that draw only axis-aligned squares leave it undefined.
#ifndef ORIENTED
#define ORIENTED false
#endif

// Lengths are in window coordinates.
struct Billboard {
    vec2 center;
    // 0 in a slot with no living particle.
    float radius;
    // From the center to the middle of the right edge and of the bottom edge.
    vec2 x_axis;
    vec2 y_axis;
    // In texture coordinates: the center of its frame in xy, half a frame in zw.
    vec4 frame;
    vec4 color;
    float dither;
};

// The billboard of slot `index` of an emission.
Billboard evaluate_billboard(SharedState shared_state, int index) {
    Particle particle = evaluate_particle(shared_state, index);
    vec2 direction = vec2(1.0, 0.0);
    float half_length = particle.radius;
    if (ORIENTED) {
        float speed = length(particle.velocity);
        direction =
            emitter.stretch * speed > 1e-4 ? particle.velocity / speed : get_direction(-particle.appearance.angle);
        half_length = particle.radius * emitter.aspect + speed * emitter.stretch / 2.0;
    }
    float row = floor((particle.appearance.frame + 0.5) / emitter.frames.x);
    vec2 cell = vec2(particle.appearance.frame - row * emitter.frames.x, row);
    vec4 first = emitter.first_frame;
    return Billboard(
        particle.position, particle.radius, direction * half_length, vec2(direction.y, -direction.x) * particle.radius,
        vec4(first.xy + first.zw * (cell + 0.5), first.zw / 2.0), particle.appearance.color, particle.dither);
}
