// PICTURES and SHAPES say which kinds of quad the draw call contains, so that the unused branch is compiled out.
#include "rounded_box.glsl"

uniform sampler2D u_page;

in vec2 v_coordinates;
in vec4 v_color;
flat in vec3 v_shape;

out vec4 o_color;

void main() {
    bool is_shape = SHAPES && (!PICTURES || v_shape.z >= 0.0);
    o_color =
        v_color * (is_shape ? vec4(get_box_coverage(v_coordinates, v_shape)) : textureLod(u_page, v_coordinates, 0.0));
}
