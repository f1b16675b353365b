// Reddens the edges of the picture, and pulls its colours apart.
uniform float amount;

vec4 effect(vec2 uv) {
    vec2 outwards = uv - 0.5;
    vec4 colour = pixel_at(uv);
    colour.r = pixel_at(uv - outwards * 0.02 * amount).r;
    return mix(colour, vec4(0.7, 0.05, 0.1, 1.0), amount * smoothstep(0.3, 0.8, length(outwards)));
}
