// Accumulates color with atomic adds on a GPU.
//
// In each round, a work group evaluates one particle for each thread into shared memory. A team of TEAM_COLUMNS
// by TEAM_ROWS threads then covers each disc, so that the adds of one instruction fall in few memory sectors.
#define SLOT_RANGES
#include "disc.glsl"
#include "billboard.glsl"
#include "slot_ranges.glsl"
#include "splat_words.glsl"
#include "splat_accumulator.glsl"

uniform int u_group_slots;

const int team_threads = TEAM_COLUMNS * TEAM_ROWS;

// The center in xy, the radius in z and the dither in w.
shared vec4 discs[GROUP_THREADS];
// The units of light at the center.
shared vec3 peaks[GROUP_THREADS];

void add_light(ivec2 pixel, uint addend) {
    int word_index = get_word_index(pixel, u_area_size.x);
    uint carries = find_overflows(atomicAdd(light_words[word_index], addend), addend);
    for (; carries != 0u; carries &= carries - 1u)
        count_carry(pixel, word_index, findLSB(carries) / int(field_bits.r), u_tiles.x);
}

void splat_disc(vec4 disc, vec3 peak, ivec2 lane) {
    ivec2 first = ivec2(ceil(disc.xy - disc.z - 0.5)) + lane;
    ivec2 end = min(ivec2(ceil(disc.xy + disc.z - 0.5)), u_area_size);
    float radii_per_pixel = 1.0 / disc.z;
    for (int y = first.y; y < end.y; y += TEAM_ROWS) {
        for (int x = first.x; x < end.x; x += TEAM_COLUMNS) {
            float weight = get_disc_weight((vec2(x, y) + 0.5 - disc.xy) * radii_per_pixel);
            uint addend = pack_light(ivec3(peak * weight + disc.w));
            if (addend != 0u && (x | y) >= 0) add_light(ivec2(x, y), addend);
            if (ONE_BLOCK) return;
        }
    }
}

void main() {
    int thread = int(gl_LocalInvocationID.x);
    ivec2 lane = ivec2(thread % TEAM_COLUMNS, thread % team_threads / TEAM_COLUMNS);
    int group_begin = int(gl_WorkGroupID.x) * u_group_slots;
    int group_end = min(group_begin + u_group_slots, u_slot_count);

    SlotOwner owner = find_slot_owner(min(group_begin + thread, group_end - 1));
    SharedState shared_state = evaluate_shared_state(owner.emission);
    for (int round_begin = group_begin; round_begin < group_end; round_begin += GROUP_THREADS) {
        int slot = min(round_begin + thread, group_end - 1);
        if (slot - owner.first_slot >= owner.emission.count) {
            owner = find_slot_owner(slot);
            shared_state = evaluate_shared_state(owner.emission);
        }
        Billboard billboard = evaluate_billboard(shared_state, slot - owner.first_slot);
        vec2 center = billboard.center - vec2(u_area_corner);
        // This also rejects NaN, and whatever an integer cannot hold.
        bool is_visible =
            all(lessThan(abs(2.0 * center - vec2(u_area_size)), vec2(u_area_size) + 2.0 * billboard.radius));
        discs[thread] = vec4(center, is_visible ? billboard.radius : 0.0, billboard.dither);
        peaks[thread] = billboard.color.rgb * u_units_per_light;
        memoryBarrierShared();
        barrier();

        int disc_count = min(GROUP_THREADS, group_end - round_begin);
        for (int index = thread / team_threads; index < disc_count; index += GROUP_THREADS / team_threads) {
            vec4 disc = discs[index];
            if (disc.z > 0.0) splat_disc(disc, peaks[index], lane);
        }
        barrier();
    }
}
