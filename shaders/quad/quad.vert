// One instance is a Quad of command_list.hpp: a picture or a rounded box.
#include "corner.glsl"
#include "tint.glsl"

layout(location = 0) in vec2 a_origin;
layout(location = 1) in vec4 a_sides;
layout(location = 2) in vec4 a_texels;
layout(location = 3) in vec4 a_color;
layout(location = 4) in float a_radius;
layout(location = 5) in float a_intensity;

uniform vec2 u_target_size;
uniform float u_pixel_ratio;
uniform vec2 u_page_size;

out vec4 v_color;
// The texture coordinates of a picture, or the offset in pixels from the center of a shape.
out vec2 v_coordinates;
// Half the size, and the radius of the corners, in pixels.
flat out vec3 v_shape;

void main() {
    vec4 sides = a_sides * u_pixel_ratio;
    vec2 uv = get_strip_corner(gl_VertexID);
    v_coordinates = mix(a_texels.xy, a_texels.zw, uv) / u_page_size;
    v_color = TINTED ? get_tint(a_color, a_intensity) : vec4(1.0);
    v_shape = vec3(-1.0);

    if (SHAPES && a_radius >= 0.0) {
        vec2 size = vec2(length(sides.xy), length(sides.zw));
        // The antialiased edge takes half a pixel more on every side.
        v_coordinates = (uv - 0.5) * (size + 1.0);
        uv = 0.5 + v_coordinates / size;
        v_shape = vec3(size / 2.0, a_radius * u_pixel_ratio);
    }
    vec2 pixel = a_origin * u_pixel_ratio + sides.xy * uv.x + sides.zw * uv.y;
    gl_Position = vec4((2.0 * pixel / u_target_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
