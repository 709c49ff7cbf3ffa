// In progress: when heat stops rising, and how long a point takes to cool. It cools smoothly if DETAIL is 1.
const float PEAK = @PEAK@;
const float COOLING = @COOLING@;
const float DETAIL = @DETAIL@;

vec3 read_times(sampler2D coarse, sampler2D fine, vec2 at) {
	return (texture(coarse, at).rgb * 256.0 + texture(fine, at).rgb) / 257.0 * 4.0 - 1.0;
}

// From 0 to 1. a, b and c.xy are when a point reaches eight evenly spaced heats, and c.z when it has lost half its heat.
float story_heat(vec3 a, vec3 b, vec3 c, float now) {
	float rising = min(now, PEAK);
	vec4 first = clamp((rising - vec4(a, b.x)) / max(vec4(a.yz, b.xy) - vec4(a, b.x), 0.0001), 0.0, 1.0);
	vec3 second = clamp((rising - vec3(b.yz, c.x)) / max(vec3(b.z, c.xy) - vec3(b.yz, c.x), 0.0001), 0.0, 1.0);
	float risen = (first.x + first.y + first.z + first.w + second.x + second.y + second.z) / 7.0;
	float cooled = clamp(0.5 + (now - c.z) / COOLING, 0.0, 1.0);
	return risen * (1.0 - mix(cooled, smoothstep(0.0, 1.0, cooled), DETAIL));
}
