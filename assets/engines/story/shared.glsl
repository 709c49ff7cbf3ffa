// The progress of each of the sixteen keyframes. A map has them in four rows of four.
const vec4 KEYS_A = vec4(@KEYS_A@);
const vec4 KEYS_B = vec4(@KEYS_B@);
const vec4 KEYS_C = vec4(@KEYS_C@);
const vec4 KEYS_D = vec4(@KEYS_D@);
// Half a texel of a keyframe, and of its flow.
const vec2 KEY_EDGE = vec2(@KEY_EDGE@);
const vec2 FLOW_EDGE = vec2(@FLOW_EDGE@);
// The flow that fills a channel, as a share of the picture; and the same for haste, in stops.
const float FLOW_SCALE = @FLOW_SCALE@;
const float MOST_HASTE = @MOST_HASTE@;

// Where a point is in the keyframes before and after a moment, and the second one's share of it.
struct Between {
	vec2 before;
	vec2 after;
	float share;
};

// What an engine's lights need. The normal is in tangent space, with +Y up the picture. Colors are linear.
struct Story {
	vec3 albedo;
	vec3 emission;
	vec3 normal;
	float occlusion;
	float roughness;
	float metallic;
	float alpha;
};

float keys_passed(float now, vec4 starts, float next) {
	vec4 passed = clamp((now - starts) / (vec4(starts.yzw, next) - starts), 0.0, 1.0);
	return passed.x + passed.y + passed.z + passed.w;
}

vec2 in_key(float key, vec2 at, vec2 edge) {
	float row = floor(key / 4.0);
	return (vec2(key - 4.0 * row, row) + clamp(at, edge, 1.0 - edge)) / 4.0;
}

// The flow map has how far each point drifts by the next keyframe, and how early or late it changes.
Between between_keys(sampler2D flow_keys, vec2 at, float now) {
	float passed = keys_passed(now, KEYS_A, KEYS_B.x) + keys_passed(now, KEYS_B, KEYS_C.x)
		+ keys_passed(now, KEYS_C, KEYS_D.x) + keys_passed(min(now, 1.0), KEYS_D, 2.0);
	float key = min(floor(passed), 14.0);
	float elapsed = passed - key;
	vec3 course = (texture(flow_keys, in_key(key, at, FLOW_EDGE)).rgb * 255.0 - 128.0) / 127.0;
	vec2 drift = course.xy * vec2(FLOW_SCALE, -FLOW_SCALE);
	float hastened = elapsed * exp2(MOST_HASTE * course.z);
	Between found;
	found.before = in_key(key, at - drift * elapsed, KEY_EDGE);
	found.after = in_key(key + 1.0, at + drift * (1.0 - elapsed), KEY_EDGE);
	found.share = hastened / (hastened + 1.0 - elapsed);
	return found;
}

vec3 data_between(sampler2D data_keys, Between place) {
	return mix(texture(data_keys, place.before).rgb, texture(data_keys, place.after).rgb, place.share);
}

// Roots are blended, as the eye expects: a mean of light would show the brighter keyframe too soon.
vec4 color_between(sampler2D color_keys, Between place) {
	vec4 before = texture(color_keys, place.before);
	vec4 after = texture(color_keys, place.after);
	float alpha = mix(before.a, after.a, place.share);
	vec3 root = mix(sqrt(before.rgb) * before.a, sqrt(after.rgb) * after.a, place.share) / max(alpha, 0.001);
	return vec4(root * root, alpha);
}

// The bake itself, as the emission of a surface that takes no light.
Story baked_story(Between place, sampler2D color_keys) {
	vec4 color = color_between(color_keys, place);
	Story story;
	story.albedo = vec3(0.0, 0.0, 0.0);
	story.emission = color.rgb;
	story.normal = vec3(0.0, 0.0, 1.0);
	story.occlusion = 0.0;
	story.roughness = 1.0;
	story.metallic = 1.0;
	story.alpha = color.a;
	return story;
}

float brightest_of(vec3 color) {
	return max(color.r, max(color.g, color.b));
}

// The glow map has all the light that is the lava's doing, on the rock too.
Story lit_story(Between place, sampler2D glow_keys, sampler2D albedo_keys, sampler2D normal_keys, sampler2D orm_keys) {
	vec4 glow = color_between(glow_keys, place);
	vec4 albedo = color_between(albedo_keys, place);
	vec3 orm = data_between(orm_keys, place);
	Story story;
	story.alpha = max(glow.a, albedo.a);
	story.albedo = albedo.rgb * albedo.a / max(story.alpha, 0.001);
	story.emission = glow.rgb * glow.a / max(story.alpha, 0.001);
	// Red light added to daylight would be salmon, so where it falls it takes the daylight's place, as in the bake.
	story.albedo /= 1.0 + vec3(0.3, 0.7, 1.3) * (brightest_of(story.emission) / (brightest_of(story.albedo) + 0.001));
	story.normal = normalize(2.0 * data_between(normal_keys, place) - 1.0);
	story.occlusion = orm.r;
	story.roughness = orm.g;
	story.metallic = orm.b;
	return story;
}
