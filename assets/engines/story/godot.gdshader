// Lava for Godot 4, baked by Emberwood. Animate `progress`.
shader_type spatial;

uniform float progress : hint_range(0.0, 1.0) = 0.5;
// Without it, it shows the bake's own light.
uniform bool lit = @IS_LIT@;
uniform float emission : hint_range(0.0, 16.0) = 1.0;
uniform sampler2D keys_color : source_color, @GODOT_FILTER@, repeat_disable;
uniform sampler2D keys_glow : source_color, @GODOT_FILTER@, repeat_disable;
uniform sampler2D keys_albedo : source_color, @GODOT_FILTER@, repeat_disable;
uniform sampler2D keys_normal : @GODOT_FILTER@, repeat_disable;
uniform sampler2D keys_orm : @GODOT_FILTER@, repeat_disable;
uniform sampler2D keys_flow : filter_linear, repeat_disable;

@SHARED@
void fragment() {
	Between place = between_keys(keys_flow, UV, progress);
	Story story;
	if (lit) {
		story = lit_story(place, keys_glow, keys_albedo, keys_normal, keys_orm);
	} else {
		story = baked_story(place, keys_color);
	}
	ALBEDO = story.albedo;
	// The Compatibility renderer's colors are not linear here.
	EMISSION = story.emission * (OUTPUT_IS_SRGB ? pow(emission, 1.0 / 2.2) : emission);
	NORMAL_MAP = 0.5 + 0.5 * story.normal;
	AO = story.occlusion;
	AO_LIGHT_AFFECT = 1.0;
	ROUGHNESS = story.roughness;
	SPECULAR = 0.3;
	METALLIC = story.metallic;
	@GODOT_ALPHA@
}
