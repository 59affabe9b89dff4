// The state of a particle at the current time.
//
// evaluate_shared_state() computes what the particles of an emission share, because llvmpipe hoists nothing out of a
// loop. With UNIFORM_AGE they share their displacement factors, and with UNIFORM_APPEARANCE their appearance too.
#include "forces.glsl"
#include "appearance.glsl"

struct SharedState {
    Emission emission;
    vec2 factors;
    Appearance appearance;
};

SharedState evaluate_shared_state(Emission emission) {
    return SharedState(emission, get_displacement_factors(emitter.levels[0].drag, emission.age),
                       evaluate_appearance(emission, spawn_root(emission, 0)));
}

// Lengths are in window coordinates.
struct Particle {
    vec2 position;
    vec2 velocity;
    // 0 in a slot with no living particle.
    float radius;
    Appearance appearance;
    // From 0 to 1. Added before a color is truncated, it preserves the sum of many dim particles.
    float dither;
};

Particle evaluate_particle(SharedState shared_state, int index) {
    Emission emission = shared_state.emission;
    Body body = spawn_leaf(emission, index);
    vec4 motion;
    if (STEPPED) {
        motion = extrapolate_state(emission, body, index);
    } else {
        vec2 factors = UNIFORM_AGE ? shared_state.factors
                                   : get_displacement_factors(emitter.levels[DEPTH].drag, max(body.age, 0.0));
        motion = evaluate_motion(emitter.levels[DEPTH], body, body.age, factors, emission.scale);
    }
    Appearance appearance = shared_state.appearance;
    if (!UNIFORM_APPEARANCE) appearance = evaluate_appearance(emission, body);
    if (THINNED && body.life <= 0.0) appearance.size = 0.0;

    // Steps of the golden ratio spread more evenly than random numbers.
    uint dither_bits = DEPTH > 0 ? body.bits << 8 : emission.seed + body.number * 0x9e3779b9u;
    return Particle(motion.xy * emitter.to_pixels.xy + emitter.to_pixels.zw, motion.zw * emitter.to_pixels.xy,
                    appearance.size * emitter.to_pixels.x / 2.0, appearance, float(int(dither_bits >> 12)) / 1048576.0);
}
