// Accumulates color with plain loads and stores, which on llvmpipe cost a fifth of an atomic add.
//
// Each work group has its own tile, so only its own threads can conflict on a pixel, and llvmpipe runs those in
// lockstep or sequentially. A pixel holds bytes of blue, green and red, and the index of the thread that stored it. A
// thread that reads back another index has lost its update, and retries.
#include "splat_discs.glsl"

layout(std430, binding = 1) coherent buffer Light { uint light_words[]; };
// An alias of the same words. llvmpipe loads faster from an image, and stores faster to a storage block.
layout(r32ui, binding = 0) coherent uniform uimageBuffer u_light;

// The area of a work group, and its range of emission records.
struct Tile {
    Area area;
    int first;
    int end;
};

layout(std430, binding = 2) readonly buffer Tiles { Tile tiles[]; };

// Each of the three low bytes saturates at 255.
uint add_saturated(uint a, uint b) {
    uint sum = a + b;
    uint carries = (a ^ b ^ sum) & 0x1010100u;
    return ((sum - carries) | (carries - (carries >> 8))) & 0xffffffu;
}

// A tile has a margin, so a block that is not entirely inside it is invisible.
uint add_block(Area area, ivec2 block, vec3 units[block_pixels], uint pending_mask) {
    bool inside = all(lessThanEqual(uvec2(block), uvec2(area.size - BLOCK_SIDE)));
    pending_mask = inside ? pending_mask : 0u;
    int first = area.first_word + (pending_mask != 0u ? block.y * area.size.x + block.x : 0);
    uint thread_tag = gl_LocalInvocationID.x << 24;
    int words[block_pixels];
    uint sums[block_pixels];
    for (int i = 0; i < block_pixels; ++i) {
        words[i] = first + get_pixel_offset(i).y * area.size.x + get_pixel_offset(i).x;
        ivec3 bytes = ivec3(OVERBRIGHT ? min(units[i], 255.0) : units[i]);
        uint added = (pending_mask & (1u << i)) != 0u ? uint(bytes.r << 16 | bytes.g << 8 | bytes.b) : 0u;
        sums[i] = add_saturated(imageLoad(u_light, words[i]).r, added) | thread_tag;
    }
    memoryBarrier();
    for (int i = 0; i < block_pixels; ++i) light_words[words[i]] = sums[i];
    memoryBarrier();
    uint lost_mask = 0u;
    for (int i = 0; i < block_pixels; ++i) lost_mask |= imageLoad(u_light, words[i]).r != sums[i] ? 1u << i : 0u;
    return lost_mask & pending_mask;
}

void main() {
    emitter = u_emitter;
    Tile tile = tiles[gl_WorkGroupID.x];
    int shift = u_team_shift;
    int record = tile.first + (int(gl_LocalInvocationID.x) >> shift);
    do {
        splat_slots(tile.area, get_slot_stride(record, tile.end, shift));
        record += GROUP_THREADS >> shift;
    } while (record < tile.end);
}
