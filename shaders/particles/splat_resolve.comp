// Adds the accumulated color to a target that is an image, and zeroes the accumulators. A work group takes one tile.
#include "splat_words.glsl"
#include "target_image.glsl"

layout(local_size_x = TILE_SIDE, local_size_y = TILE_SIDE) in;

layout(std430, binding = 3) buffer Tiles { uint tile_carried[]; };

uniform ivec2 u_area_corner;
uniform ivec2 u_area_size;
uniform ivec2 u_tiles;
uniform float u_light_per_unit;

shared bool has_carries;

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        int tile = int(gl_WorkGroupID.y) * u_tiles.x + int(gl_WorkGroupID.x);
        has_carries = tile_carried[tile] != 0u;
        tile_carried[tile] = 0u;
    }
    memoryBarrierShared();
    barrier();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, u_area_size))) return;
    vec3 units = take_units(get_word_index(pixel, u_area_size.x), has_carries);
    if (!u_clears && units == vec3(0.0)) return;
    pixel += u_area_corner;
    store_target(pixel, load_target(pixel) + vec4(units * u_light_per_unit, 0.0));
}
