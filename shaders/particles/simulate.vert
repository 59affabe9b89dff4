// For OpenGL 3.3: one instance is an emission, and transform feedback captures each vertex's state.
#include "simulate.glsl"
#include "emission_attributes.glsl"

out vec4 v_feedback;

void main() {
    emitter = u_emitter;
    v_feedback = simulate_particle(get_instance_emission(), gl_VertexID);
    gl_Position = vec4(0.0);
}
