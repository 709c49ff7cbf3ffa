// A flipbook for Godot 4, baked by Emberwood. Animate `frame`, which may fall between two.
shader_type spatial;
render_mode unshaded;

uniform float frame = 0.0;
uniform sampler2D colors : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D motions : filter_linear, repeat_disable;

@SHARED@
void fragment() {
	vec4 color = flipbook_at(colors, motions, UV, frame);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
