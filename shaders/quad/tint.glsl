// The premultiplied color of a Quad. On a CLAMPED target a tint stops at white.
vec4 get_tint(vec4 color, float intensity) {
    return vec4(CLAMPED ? min(color.rgb * intensity, color.a) : color.rgb * intensity, color.a);
}
