// The accumulation buffers of the atomic splat, in integer units.
//
// A pixel is one word: 11 bits of red, 11 of green and 10 of blue, so one atomic add serves all three. When a field
// overflows, the carry is counted in a second buffer and the pixel's tile is marked. Carries are rare, and only
// marked tiles read them.

layout(std430, binding = 1) buffer Light { uint light_words[]; };
layout(std430, binding = 2) buffer Carries { uint carry_counts[]; };

const uvec3 field_start = uvec3(0, 11, 22);
const uvec3 field_bits = uvec3(11, 11, 10);
const ivec3 field_top = ivec3(field_start + field_bits) - 1;

// Where SWIZZLED, each block of 4x2 pixels is 32 consecutive bytes, which a GPU updates in one operation.
int get_word_index(ivec2 pixel, int width) {
    if (!SWIZZLED) return pixel.y * width + pixel.x;
    return ((pixel.y >> 1) * ((width + 3) >> 2) + (pixel.x >> 2)) * 8 + (pixel.y & 1) * 4 + (pixel.x & 3);
}

uint pack_light(ivec3 units) {
    uvec3 fields = uvec3(units) << field_start;
    return fields.r | fields.g | fields.b;
}

ivec3 unpack_light(uint word) {
    return ivec3((uvec3(word) >> field_start) & ((uvec3(1) << field_bits) - 1u));
}

// The top bit of each field that overflowed when `added` was added to `before`.
uint find_overflows(uint before, uint added) {
    uint carried_out = (before & added) | ((before | added) & ~(before + added));
    return carried_out & (1u << field_top.r | 1u << field_top.g | 1u << field_top.b);
}

// Returns the units of light of a pixel, and zeroes its accumulators.
vec3 take_units(int word_index, bool has_carries) {
    vec3 units = vec3(unpack_light(light_words[word_index]));
    light_words[word_index] = 0u;
    if (!has_carries) return units;
    uvec3 carries;
    for (int channel = 0; channel < 3; ++channel) {
        carries[channel] = carry_counts[3 * word_index + channel];
        if (carries[channel] != 0u) carry_counts[3 * word_index + channel] = 0u;
    }
    // A carry is worth 2^field_bits units. It also added one unit to the next field, which is subtracted.
    return units + (vec3(carries) * vec3(uvec3(1) << field_bits) - vec3(0.0, carries.rg));
}
