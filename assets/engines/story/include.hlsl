// Lava for Unity and Unreal, baked by Emberwood. The sampler is linear and clamps.
// Only keys_color, keys_glow and keys_albedo are sRGB, and keys_flow and the times must not be compressed.
// In Unity's Custom Function, name a function without its `_float`. In Unreal's Custom node, call it with `IsVUp` false.
#ifndef EMBERWOOD_STORY
#define EMBERWOOD_STORY

@PRELUDE@
@SHARED@
@HEAT@
// `Normal` has +Y up the picture. For Unreal, negate its Y.
void EmberwoodLit_float(
	float2 UV, float Progress, bool IsVUp, SamplerState State,
	Texture2D Flow, Texture2D Glow, Texture2D Albedo, Texture2D Normals, Texture2D Orm,
	out float3 BaseColor, out float3 Emission, out float3 Normal,
	out float Occlusion, out float Roughness, out float Metallic, out float Alpha
) {
	Between place = between_keys(emberwood_map(Flow, State, IsVUp), emberwood_place(UV, IsVUp), Progress);
	Story story = lit_story(
		place, emberwood_map(Glow, State, IsVUp), emberwood_map(Albedo, State, IsVUp),
		emberwood_map(Normals, State, IsVUp), emberwood_map(Orm, State, IsVUp));
	BaseColor = story.albedo;
	Emission = story.emission;
	Normal = story.normal;
	Occlusion = story.occlusion;
	Roughness = story.roughness;
	Metallic = story.metallic;
	Alpha = story.alpha;
}

// The bake's own light, for an unlit material.
void EmberwoodBaked_float(
	float2 UV, float Progress, bool IsVUp, SamplerState State, Texture2D Flow, Texture2D Colors,
	out float3 Color, out float Alpha
) {
	Between place = between_keys(emberwood_map(Flow, State, IsVUp), emberwood_place(UV, IsVUp), Progress);
	Story story = baked_story(place, emberwood_map(Colors, State, IsVUp));
	Color = story.emission;
	Alpha = story.alpha;
}

void EmberwoodHeat_float(
	float2 UV, float Progress, SamplerState State,
	Texture2D A, Texture2D AFine, Texture2D B, Texture2D BFine, Texture2D C, Texture2D CFine,
	out float Heat
) {
	Heat = story_heat(
		read_times(emberwood_map(A, State, false), emberwood_map(AFine, State, false), UV),
		read_times(emberwood_map(B, State, false), emberwood_map(BFine, State, false), UV),
		read_times(emberwood_map(C, State, false), emberwood_map(CFine, State, false), UV),
		Progress);
}

#endif
