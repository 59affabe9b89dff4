// Advances a stepped particle. Shared by the compute and transform feedback shaders.
#include "forces.glsl"

// A sum of transverse waves is divergence-free, so it swirls particles without compressing them.
vec2 get_turbulence(vec2 position, int step_number) {
    const vec2 waves[5] =
        vec2[](vec2(0.52, 0.21), vec2(-0.31, 0.63), vec2(0.74, -0.83), vec2(-1.38, -0.57), vec2(0.43, 2.11));
    const float frequencies[5] = float[](7.0, -9.0, 13.0, -17.0, 23.0);
    // The offset of 16 periods keeps the dividend positive for any lifetime.
    float cycle = float((emitter.turbulence_step + step_number + 16 * TURBULENCE_STEPS) % TURBULENCE_STEPS) /
                  float(TURBULENCE_STEPS);
    vec2 acceleration = vec2(0.0);
    for (int i = 0; i < 5; ++i) {
        float wave =
            get_direction(tau * (dot(position, waves[i]) / emitter.turbulence_size + cycle * frequencies[i])).y;
        acceleration += vec2(-waves[i].y, waves[i].x) * (0.5 * wave / dot(waves[i], waves[i]));
    }
    return acceleration * emitter.turbulence;
}

vec2 get_acceleration(vec2 position, vec2 origin, vec2 polar_acceleration, float attractor_scale, int step_number) {
    vec2 outward = position * inversesqrt(dot(position, position) + 1e-12);
    vec2 sum = emitter.levels[0].acceleration + rotate(polar_acceleration, outward);
    for (int i = 0; i < ATTRACTORS; ++i) {
        vec4 attractor = emitter.attractors[i];
        vec2 radii = (attractor.xy * attractor_scale - origin - position) / attractor.w;
        sum += radii * (2.0 * attractor.z / (1.0 + dot(radii, radii)));
    }
    if (TURBULENT) sum += get_turbulence(origin + position, step_number);
    return sum;
}

vec4 simulate_particle(Emission emission, int index) {
    // A slot that thinning omits now may be drawn in a later frame.
    bool is_drawn;
    Body body = spawn_root(emission, THINNED ? select_slot(emission, index, is_drawn) : index);
    bool has_state = index < emission.old_count;
    vec4 state = has_state ? texelFetch(u_states, emission.old_state + index) : get_initial_state(emission, body);
    Birth birth = get_birth(emission, body);
    vec2 noise = get_random_pair(body.bits, force_stream);
    vec2 polar_acceleration = vec2(sample_range(emitter.radial, noise.x), sample_range(emitter.tangential, noise.y));
    float drag = emitter.levels[0].drag;

    // llvmpipe would run the body of a loop that tests its condition first one extra time.
    int number = emission.from_step;
#ifdef SLOT_RANGES
    // A burst may join a run after `from_step`, and is then replayed from its birth.
    if (!has_state) number = min(number, birth.step_number);
#endif
    do {
        ++number;
        // The birth step is partial, and steps before it or after `to_step` have zero length.
        float fraction = clamp(float(number - birth.step_number) - birth.phase, 0.0, 1.0);
        float seconds = number <= emission.to_step ? fraction * step_seconds : 0.0;
        vec2 factors = get_displacement_factors(drag, seconds);
        // The midpoint method: the acceleration at the middle of the step applies to all of it.
        vec2 acceleration = get_acceleration(state.xy + state.zw * (seconds / 2.0), birth.origin, polar_acceleration,
                                             emission.attractor_scale, number);
        vec4 next = vec4(state.xy + state.zw * factors.x + acceleration * factors.y,
                         state.zw + (acceleration - drag * state.zw) * factors.x);
        next = resolve_collisions(next, state, birth.origin, emission.obstacle_scale);
        state = seconds > 0.0 ? next : state;
    } while (number < emission.to_step);
    return state;
}
