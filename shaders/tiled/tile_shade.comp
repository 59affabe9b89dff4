// Each work group blends the primitives over one tile of the target, from front to back and in registers, and
// stops once nothing further back can show.
#include "disc.glsl"
#include "rounded_box.glsl"
#include "tile_primitive.glsl"
#include "tile_bins.glsl"
#include "target_image.glsl"

layout(local_size_x = GROUP_THREADS) in;

layout(binding = 0) uniform sampler2D u_page;

uniform ivec2 u_first_tile;
// The amplitude of the noise that is added before rounding.
uniform float u_dither;

const int hit_words = GROUP_THREADS / 32;
// Below this, what lies behind changes a pixel by under a quarter of an 8-bit step. In HDR it may be far brighter.
const float min_transmittance = CLAMPED ? 1.0 / 1024.0 : 1e-6;

// For each thread, the bits of the primitives that overlap the tile, and a bit for each thread that has any. Odd
// and even rounds use separate halves, which saves a barrier.
shared uint hit_masks[2 * GROUP_THREADS];
shared uint hit_threads[2 * hit_words];
// The last round that began with an unfinished pixel.
shared int active_rounds[2];

// The primitives so far map what lies behind them to min(color + transmittance * behind, ceiling). The ceiling
// reproduces an 8-bit target, which clamps after every primitive.
vec4 color = vec4(0.0);
float transmittance = 1.0;
vec3 ceiling = vec3(1.0);

bool is_finished() {
    return abs(transmittance) < min_transmittance;
}

vec4 shade_primitive(Primitive primitive, vec2 position, vec2 half_texel) {
    vec2 offset = position - primitive.center;
    vec2 local = vec2(dot(primitive.to_local.xy, offset), dot(primitive.to_local.zw, offset));
    if (max(abs(local.x), abs(local.y)) > primitive.max_local) return vec4(0.0);
    vec4 parameters = primitive.parameters;
    if (primitive.kind == disc_primitive) return primitive.color * get_disc_weight(local);
    if (primitive.kind == box_primitive)
        return primitive.color * get_box_coverage(local * (parameters.xy + 0.5), parameters.xyz);
    vec2 extent = max(abs(parameters.zw) - half_texel, 0.0);
    return primitive.color * textureLod(u_page, parameters.xy + clamp(local * parameters.zw, -extent, extent), 0.0);
}

void blend_behind(vec4 source) {
    if (CLAMPED) {
        source = min(source, 1.0);
        ceiling = min(ceiling, color.rgb + transmittance);
    }
    color += transmittance * source;
    transmittance *= 1.0 - source.a;
}

// The bits of `mask` whose primitives overlap `area`.
uint filter_mask(uint mask, int first_index, ivec4 area) {
    for (uint remaining = mask; remaining != 0u; remaining &= remaining - 1u) {
        int bit = findLSB(remaining);
        ivec4 bounds = load_bounds(first_index + bit);
        if (any(greaterThanEqual(ivec4(bounds.xy, area.xy), ivec4(area.zw, bounds.zw)))) mask ^= 1u << bit;
    }
    return mask;
}

void blend_word(uint mask, int first_index, ivec2 pixel, vec2 half_texel) {
    for (; mask != 0u; mask ^= 1u << findMSB(mask)) {
        int index = first_index + findMSB(mask);
        ivec4 bounds = load_bounds(index);
        if (all(greaterThanEqual(pixel, bounds.xy)) && all(lessThan(pixel, bounds.zw)))
            blend_behind(shade_primitive(primitives[index], vec2(pixel) + 0.5, half_texel));
    }
}

void main() {
    int thread = int(gl_LocalInvocationID.x);
    ivec2 corner = (u_first_tile + ivec2(gl_WorkGroupID.xy)) * TILE_SIDE;
    // Each 32 threads take a block of 8x4 pixels, so that a small primitive leaves most blocks idle.
    ivec2 pixel = corner + ivec2(thread / 32 % 2 * 8 + thread % 8, thread / 64 * 4 + thread / 8 % 4);
    ivec2 bin = corner >> u_bin_shift;
    int bin_begin = (bin.y * u_bin_grid.x + bin.x) * u_words_per_bin;
    vec2 half_texel = 0.5 / vec2(max(textureSize(u_page, 0), 1));
    bool is_on_target = all(lessThan(pixel, u_target_size));
    if (!is_on_target) transmittance = 0.0;

    if (thread < 2 * hit_words) hit_threads[thread] = 0u;
    if (thread < 2) active_rounds[thread] = -1;
    memoryBarrierShared();
    barrier();
    for (int round_index = (u_words_per_bin - 1) / GROUP_THREADS; round_index >= 0; --round_index) {
        int parity = round_index % 2;
        int word = round_index * GROUP_THREADS + thread;
        uint mask = word < u_words_per_bin ? bin_masks[bin_begin + word] : 0u;
        mask = filter_mask(mask, 32 * word, ivec4(corner, corner + TILE_SIDE));
        hit_masks[parity * GROUP_THREADS + thread] = mask;
        // Each thread sets or clears its own bit.
        uint bit = 1u << (thread % 32);
        int own_word = parity * hit_words + thread / 32;
        if ((mask != 0u) != ((hit_threads[own_word] & bit) != 0u)) atomicXor(hit_threads[own_word], bit);
        if (!is_finished()) active_rounds[parity] = round_index;
        memoryBarrierShared();
        barrier();
        if (active_rounds[parity] != round_index) break;

        for (int group = hit_words - 1; group >= 0; --group) {
            uint threads = hit_threads[parity * hit_words + group];
            for (; threads != 0u && !is_finished(); threads ^= 1u << findMSB(threads)) {
                int hit = group * 32 + findMSB(threads);
                blend_word(hit_masks[parity * GROUP_THREADS + hit], 32 * (round_index * GROUP_THREADS + hit), pixel,
                           half_texel);
            }
        }
    }

    if (!is_on_target || (!u_clears && color == vec4(0.0))) return;
    vec4 result = color + transmittance * load_target(pixel);
    if (CLAMPED) {
        // Steps of the plastic ratio spread the noise evenly over the plane.
        float noise = float((uint(pixel.x) * 0xc13fa9a9u + uint(pixel.y) * 0x91e10da5u) >> 8) / 16777216.0 - 0.5;
        result.rgb = min(result.rgb, ceiling) + noise * u_dither;
    }
    store_target(pixel, result);
}
