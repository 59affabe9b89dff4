// The outputs of both atomic splat kernels. Include it after splat_words.glsl.

layout(std430, binding = 3) writeonly buffer Tiles { uint tile_carried[]; };

uniform ivec2 u_area_corner;
uniform ivec2 u_area_size;
uniform ivec2 u_tiles;
uniform float u_units_per_light;

// Counts an overflow of `channel` in the word of `pixel`.
void count_carry(ivec2 pixel, int word_index, int channel, int tile_columns) {
    atomicAdd(carry_counts[3 * word_index + channel], 1u);
    tile_carried[(pixel.y >> TILE_SHIFT) * tile_columns + (pixel.x >> TILE_SHIFT)] = 1u;
}
