// A texture with its sampler. Places in a picture are from its top left, and `is_v_up` says that the engine's are not.
struct EmberwoodMap {
	Texture2D pixels;
	SamplerState state;
	bool is_v_up;
};

EmberwoodMap emberwood_map(Texture2D pixels, SamplerState state, bool is_v_up) {
	EmberwoodMap map;
	map.pixels = pixels;
	map.state = state;
	map.is_v_up = is_v_up;
	return map;
}

float2 emberwood_place(float2 uv, bool is_v_up) {
	return float2(uv.x, is_v_up ? 1.0 - uv.y : uv.y);
}

float4 emberwood_read(EmberwoodMap map, float2 at) {
	return map.pixels.Sample(map.state, emberwood_place(at, map.is_v_up));
}
