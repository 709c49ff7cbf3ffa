const float TREE_HEIGHT = @HEIGHT@;
const float TURN = 6.2831853;

// How far the wind moves a vertex. Its sway is its second UV: its distance from the trunk in heights of the tree, and
// its bough's phase. A wind of length 1 is a breeze. Flutter is 1 for leaves, and 0 for wood.
vec3 blown(vec3 place, vec2 sway, vec3 breeze, float seconds, float flutter) {
	// In heights of the tree: how far the top leans, a limb of that length swings, and a leaf shakes.
	const vec3 REACH = vec3(0.012, 0.07, 0.0022);
	// In cycles a second.
	const vec4 RATES = vec4(0.17, 0.31, 0.53, 2.6);
	vec3 aside = vec3(-breeze.z, 0.0, breeze.x);
	vec3 up = vec3(0.0, length(breeze), 0.0);
	vec3 scaled = place / TREE_HEIGHT;
	float gust = 1.0 + 0.5 * sin(TURN * RATES.x * seconds);
	vec3 leaning = breeze * (0.6 + 0.4 * sin(TURN * RATES.y * seconds)) * max(scaled.y, 0.0) * scaled.y;
	// The swing travels out along the limb.
	float phase = TURN * (RATES.z * seconds + sway.y - 0.6 * sway.x);
	vec3 swinging = (breeze * (0.5 + 0.4 * sin(phase)) + 0.35 * (aside * sin(0.8 * phase + 2.0) + up * sin(1.3 * phase))) * sway.x * sway.x;
	vec3 shaking = up.y * flutter * sin(TURN * RATES.w * seconds * vec3(1.0, 1.13, 0.87) + 70.0 * scaled.yzx);
	return TREE_HEIGHT * gust * (REACH.x * leaning + REACH.y * swinging + REACH.z * shaking);
}

// Mipmaps thin out leaves, so their alpha grows with the level. The arguments are how fast a place in texels changes.
float kept_cover(float alpha, vec2 by_x, vec2 by_y) {
	return alpha * (1.0 + 0.03 * max(log2(max(dot(by_x, by_x), dot(by_y, by_y))), 0.0));
}
