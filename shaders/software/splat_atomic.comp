// Accumulates color with atomic adds on a software renderer: one thread draws one particle.
#include "splat_discs.glsl"
#include "splat_words.glsl"
#include "splat_accumulator.glsl"

int tile_columns;

// The overflow bits of each pixel of a block are shifted right by its index, so one word holds them all.
void count_carries(Area area, ivec2 block, uint carries) {
    for (; carries != 0u; carries &= carries - 1u) {
        int bit = findLSB(carries);
        int channel = int(bit > field_top.r) + int(bit > field_top.g);
        int top = channel == 0 ? field_top.r : channel == 1 ? field_top.g : field_top.b;
        ivec2 pixel = block + get_pixel_offset(top - bit);
        count_carry(pixel, get_word_index(pixel, area.size.x), channel, tile_columns);
    }
}

// llvmpipe executes even the branches that no thread takes, so carries are handled once per block.
uint add_block(Area area, ivec2 block, vec3 units[block_pixels], uint pending_mask) {
    uint carries = 0u;
    for (int i = 0; i < block_pixels; ++i) {
        ivec2 pixel = block + get_pixel_offset(i);
        uint added = pack_light(ivec3(units[i]));
        if (pending_mask != 0u && added != 0u && all(lessThan(uvec2(pixel), uvec2(area.size))))
            carries |= find_overflows(atomicAdd(light_words[get_word_index(pixel, area.size.x)], added), added) >> i;
    }
    count_carries(area, block, carries);
    return 0u;
}

void main() {
    emitter = u_emitter;
    tile_columns = u_tiles.x;
    splat_slots(Area(u_area_corner, u_area_size, 0, u_units_per_light), get_thread_slots());
}
