// Steps particles on a software renderer: a few threads for each record.
#include "simulate.glsl"
#include "emission_buffer.glsl"

layout(std430, binding = 1) writeonly buffer States { vec4 new_states[]; };

void main() {
    emitter = u_emitter;
    SlotStride slots = get_thread_slots();
    for (int index = slots.first; index < slots.emission.count; index += slots.stride) {
        new_states[slots.emission.state + index] = simulate_particle(slots.emission, index);
    }
}
