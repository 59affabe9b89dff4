// One triangle that covers the viewport.
#include "corner.glsl"

// The sample offset in texture coordinates (xy) and the gain (z). For tone mapping, the frame size (xy) and the bloom
// strength (z).
uniform vec3 u_parameters;

out vec2 v_coordinates;
// llvmpipe would load a uniform, or gl_FragCoord, for each pixel.
flat out vec3 v_parameters;

void main() {
    v_coordinates = 2.0 * get_strip_corner(gl_VertexID);
    v_parameters = u_parameters;
    gl_Position = vec4(2.0 * v_coordinates - 1.0, 0.0, 1.0);
}
