// A tinted texture.
//
// llvmpipe's linear rasterizer draws axis-aligned rectangles of exactly this shader in 8 bits, a row at a time and
// several times as fast. A flat input, a uniform, textureLod or any further arithmetic would disable it. Mesa 22.3
// computes the wrong tint there unless v_color is declared first in both stages.

uniform sampler2D u_page;

in vec4 v_color;
in vec2 v_coordinates;

out vec4 o_color;

void main() {
    o_color = v_color * texture(u_page, v_coordinates);
}
