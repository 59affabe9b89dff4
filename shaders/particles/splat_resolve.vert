// Covers the area or, where CARRIED, draws each tile that has carries as a point.
#include "corner.glsl"

layout(location = 0) in int a_carried;

uniform ivec2 u_area_corner;
uniform ivec2 u_area_size;
// Columns and rows.
uniform ivec2 u_tiles;
uniform float u_light_per_unit;

// The corner of the area (xy) and its width (z). llvmpipe would load a uniform for each pixel.
flat out ivec3 v_area;
flat out float v_light_per_unit;

void main() {
    v_area = ivec3(u_area_corner, u_area_size.x);
    v_light_per_unit = u_light_per_unit;
    vec2 position = 2.0 * get_strip_corner(gl_VertexID);
    if (CARRIED) {
        vec2 center = vec2(gl_VertexID % u_tiles.x, gl_VertexID / u_tiles.x) + 0.5;
        position = a_carried != 0 ? center / vec2(u_tiles) : vec2(2.0);
        gl_PointSize = float(1 << TILE_SHIFT);
    }
    gl_Position = vec4(2.0 * position - 1.0, 0.0, 1.0);
}
