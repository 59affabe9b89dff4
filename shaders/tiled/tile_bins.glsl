// The target is a grid of at most MAX_BINS square bins. Each has a bit for every primitive, set if the two overlap.
// Reading the bits in order keeps the drawing order with no sort.

layout(std430, binding = 3) restrict buffer BinMasks { uint bin_masks[]; };

uniform int u_bin_shift;
uniform ivec2 u_bin_grid;
uniform int u_words_per_bin;
