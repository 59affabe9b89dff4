// Each work group sets the bits of GROUP_THREADS consecutive primitives, in every bin.
#include "tile_primitive.glsl"
#include "tile_bins.glsl"

layout(local_size_x = GROUP_THREADS) in;

uniform int u_primitive_count;

const int group_words = GROUP_THREADS / 32;

shared uint masks[MAX_BINS * group_words];

void main() {
    int thread = int(gl_LocalInvocationID.x);
    int word_count = u_bin_grid.x * u_bin_grid.y * group_words;
    for (int word = thread; word < word_count; word += GROUP_THREADS) masks[word] = 0u;
    memoryBarrierShared();
    barrier();

    int index = int(gl_GlobalInvocationID.x);
    ivec4 bins = ((index < u_primitive_count ? load_bounds(index) : ivec4(0)) - ivec4(0, 0, 1, 1)) >> u_bin_shift;
    for (int y = bins.y; y <= bins.w; ++y) {
        for (int x = bins.x; x <= bins.z; ++x)
            atomicOr(masks[(y * u_bin_grid.x + x) * group_words + thread / 32], 1u << (thread % 32));
    }
    memoryBarrierShared();
    barrier();

    int first_word = int(gl_WorkGroupID.x) * group_words;
    for (int word = thread; word < word_count; word += GROUP_THREADS)
        bin_masks[word / group_words * u_words_per_bin + first_word + word % group_words] = masks[word];
}
