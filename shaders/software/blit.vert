// Maps a rectangle of a texture to the viewport, for picture.frag.
#include "corner.glsl"

// In texture coordinates: its corner in xy, its size in zw.
uniform vec4 u_source_rect;

out vec4 v_color;
out vec2 v_coordinates;

void main() {
    v_coordinates = u_source_rect.xy + u_source_rect.zw * get_strip_corner(gl_VertexID);
    v_color = vec4(1.0);
    gl_Position = vec4(2.0 * get_strip_corner(gl_VertexID) - 1.0, 0.0, 1.0);
}
