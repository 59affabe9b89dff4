// Adds the accumulated color to the target. The CARRIED tiles are drawn first and zero all that they read, so that
// the pass over the whole area adds nothing there, and the next splat finds no carries.
#include "splat_words.glsl"

// An alias of the same words, which is faster to read.
uniform usamplerBuffer u_light;

flat in ivec3 v_area;
flat in float v_light_per_unit;

out vec4 o_color;

void main() {
    int word = get_word_index(ivec2(gl_FragCoord.xy) - v_area.xy, v_area.z);
    vec3 units = CARRIED ? take_units(word, true) : vec3(unpack_light(texelFetch(u_light, word).r));
    o_color = vec4(units * v_light_per_unit, 0.0);
}
