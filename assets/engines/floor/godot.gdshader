// A lava floor for Godot 4, baked by Emberwood. It plays by itself.
shader_type spatial;

uniform float seconds = @SECONDS@;
uniform vec2 tiles = vec2(1.0, 1.0);
uniform sampler2D albedo_map : source_color;
uniform sampler2D emissive_map : source_color;
uniform sampler2D normal_map : hint_normal;
uniform sampler2D orm_map;
uniform sampler2D height_map;
uniform sampler2D heat_map;

@SHARED@
void fragment() {
	vec2 at = UV * tiles;
	float phase = fract(TIME / seconds);
	vec2 swayed = at + sway(at, texture(height_map, at).r, phase);
	vec3 orm = texture(orm_map, at).rgb;
	ALBEDO = texture(albedo_map, at).rgb;
	NORMAL_MAP = texture(normal_map, at).rgb;
	AO = orm.r;
	ROUGHNESS = orm.g;
	METALLIC = orm.b;
	float factor = brightness(swayed, texture(heat_map, swayed).r, phase);
	// The Compatibility renderer's colors are not linear here.
	EMISSION = texture(emissive_map, swayed).rgb * (OUTPUT_IS_SRGB ? pow(factor, 1.0 / 2.2) : factor);
}
