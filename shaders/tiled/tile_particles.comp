// Turns each slot into a primitive for the tile rasterizer.
#define SLOT_RANGES
#include "billboard.glsl"
#include "slot_ranges.glsl"
#include "tile_primitive.glsl"

void main() {
    int slot = int(gl_GlobalInvocationID.x);
    if (slot >= u_slot_count) return;
    SlotOwner owner = find_slot_owner(slot);
    emitter_index = owner.emitter_block_index;
    Billboard billboard = evaluate_billboard(evaluate_shared_state(owner.emission), slot - owner.first_slot);
    store_primitive(slot, billboard.center, billboard.x_axis, billboard.y_axis,
                    TEXTURED ? texture_primitive : disc_primitive, billboard.frame,
                    billboard.color * vec4(1.0, 1.0, 1.0, emitter.occlusion));
}
