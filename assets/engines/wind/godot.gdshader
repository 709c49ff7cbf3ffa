// Bark and leaves in the wind for Godot 4, baked by Emberwood.
shader_type spatial;
render_mode cull_disabled;

// In the world. A length of 1 is a breeze.
uniform vec3 wind = vec3(1.0, 0.0, 0.0);
// 1 for leaves, and 0 for wood.
uniform float leafiness = 0.0;
uniform float roughness = 0.8;
uniform sampler2D albedo_map : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap_anisotropic;

@SHARED@
void vertex() {
	vec3 own_wind = wind * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[1].xyz);
	VERTEX += blown(VERTEX, UV2, own_wind, TIME - 0.2 * dot(MODEL_MATRIX[3].xyz, wind), leafiness);
}

void fragment() {
	vec4 color = texture(albedo_map, UV);
	vec2 texel = UV * vec2(textureSize(albedo_map, 0));
	if (kept_cover(color.a, dFdx(texel), dFdy(texel)) < @CUTOFF@) {
		discard;
	}
	// A card's normal is that of the crown, from either side.
	NORMAL *= FRONT_FACING ? 1.0 : -1.0;
	ALBEDO = color.rgb * COLOR.rgb;
	NORMAL_MAP = texture(normal_map, UV).rgb;
	ROUGHNESS = roughness;
	// A whole card would flash at a grazing angle.
	SPECULAR = mix(0.25, 0.06, leafiness) * COLOR.g;
	BACKLIGHT = leafiness * vec3(0.38, 0.42, 0.16);
}
