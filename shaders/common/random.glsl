const float tau = 6.2831853;

// Integer arithmetic gives the same bits on every driver, as a sine hash would not.
// The constants are Chris Wellons's "lowbias32". particle_hash.hpp has it for the CPU.
uint hash(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

// Two numbers from 0 to 1.
vec2 to_unit_pair(uint bits) {
    return vec2(ivec2(bits >> 16, bits & 0xffffu)) / 65536.0;
}

// Each random property has its own stream, so that properties are uncorrelated.
const uint life_stream = 1u, position_stream = 2u, orbit_stream = 3u, force_stream = 4u, size_stream = 5u,
           angle_stream = 6u, flicker_stream = 7u, spin_and_frame_stream = 8u, hue_and_jitter_stream = 9u,
           end_radius_stream = 10u, color_stream = 11u, end_color_stream = 13u, orientation_stream = 15u;

vec2 get_random_pair(uint bits, uint stream) {
    return to_unit_pair(hash(bits + stream * 0x9e3779b9u));
}

float sample_range(vec2 range, float fraction) {
    return range.x + (range.y - range.x) * fraction;
}

// The cosine and sine, from the Taylor series of the half angle. The error is below 0.00001, and on llvmpipe it is
// several times as fast as the built-in functions.
vec2 get_direction(float angle) {
    float turns = angle * (1.0 / tau);
    float x = (turns - roundEven(turns)) * (tau / 2.0);
    float xx = x * x;
    float xxxx = xx * xx;
    float c =
        1.0 - xx * 0.5 + xxxx * (1.0 / 24.0 - xx * (1.0 / 720.0) + xxxx * (1.0 / 40320.0 - xx * (1.0 / 3628800.0)));
    float s = x * (1.0 - xx * (1.0 / 6.0) + xxxx * (1.0 / 120.0 - xx * (1.0 / 5040.0) + xxxx * (1.0 / 362880.0)));
    return vec2(c * c - s * s, 2.0 * s * c);
}

vec2 rotate(vec2 vector, vec2 heading) {
    return heading * vector.x + vec2(-heading.y, heading.x) * vector.y;
}
