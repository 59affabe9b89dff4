// Steps particles on a GPU: one thread for each slot.
#define SLOT_RANGES
#include "simulate.glsl"
#include "slot_ranges.glsl"

layout(std430, binding = 1) restrict writeonly buffer States { vec4 new_states[]; };

void main() {
    int slot = int(gl_GlobalInvocationID.x);
    if (slot >= u_slot_count) return;
    SlotOwner owner = find_slot_owner(slot);
    int index = slot - owner.first_slot;
    new_states[owner.emission.state + index] = simulate_particle(owner.emission, index);
}
