// In progress, which runs from 0 to 1: when the cracks are open, when heat stops rising, and how long a pixel takes to cool.
const float OPEN = @OPEN@;
const float PEAK = @PEAK@;
const float COOLING = @COOLING@;
// 1 if the stills add rock and crust to the bare heat.
const float DETAIL = @DETAIL@;

vec3 decode_times(vec3 coarse, vec3 fine) {
	return (coarse * 256.0 + fine) / 257.0 * 4.0 - 1.0;
}

// a, b and c.xy are when a pixel reaches eight evenly spaced heats. Returns the heat over its greatest, before any cooling.
float risen(vec3 a, vec3 b, vec3 c, float now) {
	now = min(now, PEAK);
	vec4 first = (now - vec4(a, b.x)) / max(vec4(a.yz, b.xy) - vec4(a, b.x), 0.0001);
	vec3 second = (now - vec3(b.yz, c.x)) / max(vec3(b.z, c.xy) - vec3(b.yz, c.x), 0.0001);
	return (dot(clamp(first, 0.0, 1.0), vec4(1.0)) + dot(clamp(second, 0.0, 1.0), vec3(1.0))) / 7.0;
}

// c.z is when it has lost half its heat. Returns the share that it has lost now.
float cooled(vec3 c, float now) {
	float share = clamp(0.5 + (now - c.z) / COOLING, 0.0, 1.0);
	return mix(share, smoothstep(0.0, 1.0, share), DETAIL);
}

// Heat uncovers the stills: that of the open cracks, then that of the melt.
// From the ramp come glow, at the present heat, and shore, for the edges of melting plates.
vec4 story_color(vec3 a, vec3 b, vec3 c, float now, vec3 glow, vec3 shore, vec4 ground, vec4 cracked, vec4 melted, vec4 last) {
	float heat = risen(a, b, c, now);
	vec4 bare = mix(ground, vec4(glow, 1.0), clamp(heat * 6.0, 0.0, 1.0));
	float heat_when_open = risen(a, b, c, OPEN);
	float ripe = heat_when_open > 0.02 ? smoothstep(0.3, 1.0, heat / heat_when_open) : smoothstep(0.6 * OPEN, OPEN + 0.001, now);
	vec4 color = mix(bare, cracked, ripe);
	float is_melting = smoothstep(OPEN, OPEN + 0.06, min(now, PEAK));
	float gain = heat - heat_when_open;
	color = mix(color, vec4(shore, 1.0), is_melting * smoothstep(0.0, 0.05, gain) * (1.0 - smoothstep(0.0, 0.3, heat_when_open)));
	// What was a crack has little heat to gain, so it turns to melt with time.
	float is_due = smoothstep(OPEN, mix(PEAK, mix(OPEN, PEAK, 0.4), step(0.02, heat_when_open)) + 0.001, now) * step(0.02, heat);
	color = mix(color, melted, is_melting * max(smoothstep(0.08, 0.25, gain), is_due * is_due));
	return mix(bare, mix(color, last, cooled(c, now)), DETAIL);
}
