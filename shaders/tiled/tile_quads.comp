// Turns each Quad of command_list.hpp into a primitive for the tile rasterizer.
#include "tile_primitive.glsl"
#include "tint.glsl"

layout(local_size_x = GROUP_THREADS) in;

// Vectors would align it to 8 bytes.
struct Quad {
    float origin_x, origin_y, x_side_x, x_side_y, y_side_x, y_side_y;
    uint first_texel, end_texel;
    uint color;
    float radius;
    float intensity;
};

layout(std430, binding = 0) restrict readonly buffer Quads { Quad quads[]; };

uniform int u_quad_count;
uniform float u_pixel_ratio;
uniform vec2 u_page_size;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= u_quad_count) return;
    Quad quad = quads[index];
    vec2 to_pixels = vec2(u_pixel_ratio, -u_pixel_ratio);
    vec2 x_axis = vec2(quad.x_side_x, quad.x_side_y) * to_pixels / 2.0;
    vec2 y_axis = vec2(quad.y_side_x, quad.y_side_y) * to_pixels / 2.0;
    vec2 center = vec2(quad.origin_x, quad.origin_y) * to_pixels + vec2(0.0, u_target_size.y) + x_axis + y_axis;
    vec4 color = get_tint(unpackUnorm4x8(quad.color), quad.intensity);
    if (quad.radius >= 0.0) {
        vec2 half_size = vec2(length(x_axis), length(y_axis));
        // The antialiased edge takes half a pixel more on every side.
        vec2 growth = (half_size + 0.5) / half_size;
        store_primitive(index, center, x_axis * growth.x, y_axis * growth.y, box_primitive,
                        vec4(half_size, quad.radius * u_pixel_ratio, 0.0), color);
    } else {
        uvec2 texels = uvec2(quad.first_texel, quad.end_texel);
        vec4 corners = vec4((texels.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu) / u_page_size.xyxy;
        store_primitive(index, center, x_axis, y_axis, texture_primitive,
                        vec4(corners.zw + corners.xy, corners.zw - corners.xy) / 2.0, color);
    }
}
