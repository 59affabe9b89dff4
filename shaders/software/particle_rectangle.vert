// One instance is an emission. Each of its particles is an axis-aligned rectangle of two triangles, for picture.frag.
#include "corner.glsl"
#include "billboard.glsl"
#include "emission_attributes.glsl"

uniform vec2 u_target_size;
// In texture coordinates: the corner of the picture in xy, its size in zw.
uniform vec4 u_source_rect;

out vec4 v_color;
out vec2 v_coordinates;

void main() {
    emitter = u_emitter;
    Emission emission = get_instance_emission();
    int index = int((float(gl_VertexID) + 0.5) / 6.0);
    Billboard billboard = evaluate_billboard(evaluate_shared_state(emission), index);
    vec2 uv = get_quad_corner(gl_VertexID - 6 * index);
    v_coordinates = u_source_rect.xy + u_source_rect.zw * uv;
    // The tint is quantized to 8 bits, and the dither preserves its mean.
    v_color = floor(billboard.color * 255.0 + billboard.dither) / 255.0;

    vec2 position = billboard.center + vec2(2.0, -2.0) * (uv - 0.5) * billboard.radius;
    // An invisible particle degenerates to a point in view, since clipping would split the other triangle pairs.
    bool is_in_view =
        all(lessThan(abs(2.0 * billboard.center - u_target_size), u_target_size + 2.0 * billboard.radius));
    gl_Position =
        vec4(index < emission.count && is_in_view ? 2.0 * position / u_target_size - 1.0 : vec2(0.0), 0.0, 1.0);
}
