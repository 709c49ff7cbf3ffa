// A flipbook for Unity and Unreal, baked by Emberwood. The motion's sheet is linear, and must not be compressed.
// In Unity's Custom Function, name the function without its `_float`. In Unreal's Custom node, call it with `IsVUp` false.
#ifndef EMBERWOOD_FLIPBOOK
#define EMBERWOOD_FLIPBOOK

@PRELUDE@
@SHARED@
void EmberwoodFlipbook_float(
	float2 UV, float Frame, bool IsVUp, SamplerState State, Texture2D Colors, Texture2D Motions,
	out float3 Color, out float Alpha
) {
	float4 color = flipbook_at(
		emberwood_map(Colors, State, IsVUp), emberwood_map(Motions, State, IsVUp), emberwood_place(UV, IsVUp), Frame);
	Color = color.rgb;
	Alpha = color.a;
}

#endif
