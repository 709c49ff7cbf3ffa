// Lava for Godot 4, baked by Emberwood. Animate `progress`.
// Import the times_* textures as Lossless, with "Detect 3D" disabled: compression would scramble them.
shader_type spatial;
render_mode unshaded;

uniform float progress : hint_range(0.0, 1.0) = 0.5;
uniform sampler2D times_a : filter_linear;
uniform sampler2D times_a_fine : filter_linear;
uniform sampler2D times_b : filter_linear;
uniform sampler2D times_b_fine : filter_linear;
uniform sampler2D times_c : filter_linear;
uniform sampler2D times_c_fine : filter_linear;
uniform sampler2D ground_map : source_color;
uniform sampler2D cracked_map : source_color;
uniform sampler2D melted_map : source_color;
uniform sampler2D last_map : source_color;
uniform sampler2D ramp_map : source_color, filter_linear, repeat_disable;

@SHARED@
void fragment() {
	vec3 a = decode_times(texture(times_a, UV).rgb, texture(times_a_fine, UV).rgb);
	vec3 b = decode_times(texture(times_b, UV).rgb, texture(times_b_fine, UV).rgb);
	vec3 c = decode_times(texture(times_c, UV).rgb, texture(times_c_fine, UV).rgb);
	float heat = risen(a, b, c, progress) * (1.0 - cooled(c, progress));
	vec3 glow = texture(ramp_map, vec2(heat, 0.5)).rgb;
	vec3 shore = texture(ramp_map, vec2(0.7, 0.5)).rgb;
	vec4 color = story_color(a, b, c, progress, glow, shore, texture(ground_map, UV), texture(cracked_map, UV), texture(melted_map, UV), texture(last_map, UV));
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
