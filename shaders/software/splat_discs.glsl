// Splits each particle's disc into blocks of BLOCK_SIDE by BLOCK_SIDE pixels, for both software splats.
//
// Loops test their condition at the end, because llvmpipe runs the body of any other loop once more with no thread
// active.
#include "disc.glsl"
#include "billboard.glsl"
#include "emission_buffer.glsl"

const int block_pixels = BLOCK_SIDE * BLOCK_SIDE;
const uint full_block_mask = (1u << block_pixels) - 1u;

// The accumulation area: a rectangle in window coordinates, with one word per pixel.
struct Area {
    ivec2 corner;
    ivec2 size;
    int first_word;
    float units_per_light;
};

// Adds `units` to the pixels in `pending_mask`, and returns the mask of the pixels to retry.
uint add_block(Area area, ivec2 block, vec3 units[block_pixels], uint pending_mask);

ivec2 get_pixel_offset(int pixel) {
    int row = int(pixel >= BLOCK_SIDE) + int(pixel >= 2 * BLOCK_SIDE);
    return ivec2(pixel - row * BLOCK_SIDE, row);
}

void splat_disc(Area area, Billboard billboard, bool is_visible) {
    vec3 peak = billboard.color.rgb * area.units_per_light;
    vec2 center = billboard.center - vec2(area.corner);
    vec2 first = ceil(center - billboard.radius - 0.5);
    float last = ceil(billboard.radius * (2.0 / float(BLOCK_SIDE)) - 1.0) * float(BLOCK_SIDE);
    float per_pixel = 1.0 / max(billboard.radius, 1e-4);
    vec2 offset = vec2(0.0);
    uint pending_mask = is_visible ? full_block_mask : 0u;
    bool has_more_blocks;
    do {
        vec3 units[block_pixels];
        for (int pixel = 0; pixel < block_pixels; ++pixel) {
            vec2 radii = (first + offset - center + (vec2(get_pixel_offset(pixel)) + 0.5)) * per_pixel;
            units[pixel] = peak * get_disc_weight(radii) + billboard.dither;
        }
        pending_mask = add_block(area, ivec2(first + offset), units, pending_mask);
        has_more_blocks = pending_mask != 0u;
        if (!ONE_BLOCK) {
            vec2 next = offset.x < last ? offset + vec2(BLOCK_SIDE, 0) : vec2(0.0, offset.y + float(BLOCK_SIDE));
            offset = has_more_blocks ? offset : next;
            pending_mask = has_more_blocks ? pending_mask : full_block_mask;
            has_more_blocks = is_visible && offset.y <= last;
        }
    } while (has_more_blocks);
}

void splat_slots(Area area, SlotStride slots) {
    SharedState shared_state = evaluate_shared_state(slots.emission);
    int index = slots.first;
    do {
        Billboard billboard = evaluate_billboard(shared_state, index);
        splat_disc(area, billboard, index < slots.emission.count && billboard.radius > 0.0);
        index += slots.stride;
    } while (index < slots.emission.count);
}
