const float TURN = 6.2831853;
const float ENERGY = @ENERGY@;
const float FLOW = @FLOW@;
const float PULSE = @PULSE@;

// How far the lava at a place has swayed. Its waves fit the tile, and phase runs from 0 to 1, so it tiles and loops.
vec2 sway(vec2 place, float level, float phase) {
	float is_liquid = 1.0 - smoothstep(0.25, 0.45, level);
	return 0.004 * FLOW * is_liquid * sin(TURN * (phase + vec2(3.0 * place.y + place.x, 2.0 * place.x - 2.0 * place.y)));
}

// A factor on the emissive map.
float brightness(vec2 place, float heat, float phase) {
	return ENERGY * (1.0 + 0.5 * PULSE * sin(TURN * (phase + place.x + place.y) + 4.0 * heat));
}
