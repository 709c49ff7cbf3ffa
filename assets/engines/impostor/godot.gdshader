// An impostor for Godot 4, baked by Emberwood. It is for a QuadMesh, which it turns to the camera.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D albedo_map : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D normal_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D depth_map : filter_linear_mipmap, repeat_disable;

varying vec3 on_card;
varying vec3 to_eye;
varying flat vec3 facing;

@SHARED@
void vertex() {
	mat4 own_from_view = inverse(MODELVIEW_MATRIX);
	bool is_orthographic = PROJECTION_MATRIX[3].w == 1.0;
	facing = normalize(is_orthographic ? own_from_view[2].xyz : own_from_view[3].xyz - CENTER);
	VERTEX = card_corner(vec2(2.0 * UV.x - 1.0, 1.0 - 2.0 * UV.y), facing);
	on_card = VERTEX;
	to_eye = is_orthographic ? facing : own_from_view[3].xyz - VERTEX;
}

void fragment() {
	Glimpse seen = impostor_at(albedo_map, normal_map, depth_map, on_card, normalize(to_eye), facing);
	if (seen.alpha < @CUTOFF@) {
		discard;
	}
	mat4 view_from_own = VIEW_MATRIX * MODEL_MATRIX;
	// Lights and shadows are taken at the leaves. A shadow is cast from a little behind them, or it would cover them all.
	float nearness = seen.nearness - (IN_SHADOW_PASS ? 0.2 * RADIUS : 0.0);
	LIGHT_VERTEX = (view_from_own * vec4(on_card + normalize(to_eye) * nearness, 1.0)).xyz;
	vec4 clipped = PROJECTION_MATRIX * vec4(LIGHT_VERTEX, 1.0);
	DEPTH = clipped.z / clipped.w * (1.0 + 0.5 * CLIP_SPACE_FAR) - 0.5 * CLIP_SPACE_FAR;
	ALBEDO = seen.albedo;
	NORMAL = normalize(mat3(view_from_own) * seen.normal);
	ROUGHNESS = 0.8;
	SPECULAR = 0.1;
	BACKLIGHT = vec3(0.3, 0.33, 0.11);
}
