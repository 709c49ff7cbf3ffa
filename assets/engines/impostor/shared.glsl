// The views along a side of the maps, and the ball that each of them frames.
const float VIEWS = @VIEWS@;
const vec3 CENTER = vec3(@CENTER@);
const float RADIUS = @RADIUS@;

// Everything is in the plant's own space. All but alpha are multiplied by it.
struct Glimpse {
	vec3 albedo;
	vec3 normal;
	// From the plane through the center toward the eye.
	float nearness;
	float alpha;
};

// The views are from the sky's half of an octahedron, which is turned to fill a square.
vec2 cell_toward(vec3 eye_way) {
	vec3 point = vec3(eye_way.x, max(eye_way.y, 0.0001), eye_way.z);
	point /= abs(point.x) + point.y + abs(point.z);
	return (vec2(point.x + point.z, point.z - point.x) + 1.0) / 2.0 * (VIEWS - 1.0);
}

vec3 way_of_cell(vec2 cell) {
	vec2 turned = 2.0 * cell / (VIEWS - 1.0) - 1.0;
	vec2 level = vec2(turned.x - turned.y, turned.x + turned.y) / 2.0;
	return normalize(vec3(level.x, 1.0 - abs(level.x) - abs(level.y), level.y));
}

vec3 right_of(vec3 eye_way) {
	return normalize(vec3(eye_way.z + 0.000001, 0.0, -eye_way.x));
}

// A corner of the card that faces the eye. It runs from -1 to 1, with y up.
vec3 card_corner(vec2 corner, vec3 eye_way) {
	return CENTER + RADIUS * (corner.x * right_of(eye_way) + corner.y * cross(eye_way, right_of(eye_way)));
}

// One view, where a line of sight passes through this point of the card. Its depth corrects for the angle between them.
Glimpse glimpse(sampler2D color_views, sampler2D normal_views, sampler2D depth_views, vec2 cell, float weight, vec3 point, vec3 sight) {
	vec3 toward = way_of_cell(cell);
	vec3 right = right_of(toward);
	vec3 up = cross(toward, right);
	vec3 start = (point - CENTER) / RADIUS;
	float nearness = 0.0;
	vec2 place;
	for (int pass = 0; pass < 2; pass++) {
		vec3 met = start + sight * (nearness - dot(start, toward)) / dot(sight, toward);
		place = 0.5 + 0.5 * vec2(dot(met, right), -dot(met, up));
		nearness = 1.0 - 2.0 * texture(depth_views, (cell + clamp(place, 0.0, 1.0)) / VIEWS).r;
	}
	vec2 at = (cell + clamp(place, 0.0, 1.0)) / VIEWS;
	vec4 color = texture(color_views, at);
	Glimpse seen;
	seen.alpha = color.a * weight;
	seen.albedo = color.rgb * seen.alpha;
	seen.normal = (2.0 * texture(normal_views, at).rgb - 1.0) * seen.alpha;
	seen.nearness = nearness * RADIUS * seen.alpha;
	return seen;
}

// The three nearest views, blended. Nothing is multiplied by alpha any more.
Glimpse impostor_at(sampler2D colors, sampler2D normals, sampler2D depths, vec3 point, vec3 sight, vec3 eye_way) {
	vec2 cell = min(floor(cell_toward(eye_way)), VIEWS - 2.0);
	vec2 within = cell_toward(eye_way) - cell;
	vec2 side = within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
	Glimpse first = glimpse(colors, normals, depths, cell, 1.0 - max(within.x, within.y), point, sight);
	Glimpse second = glimpse(colors, normals, depths, cell + side, abs(within.x - within.y), point, sight);
	Glimpse third = glimpse(colors, normals, depths, cell + 1.0, min(within.x, within.y), point, sight);
	Glimpse blend;
	blend.alpha = first.alpha + second.alpha + third.alpha;
	blend.albedo = (first.albedo + second.albedo + third.albedo) / max(blend.alpha, 0.001);
	blend.normal = normalize(first.normal + second.normal + third.normal + 0.001 * eye_way);
	blend.nearness = (first.nearness + second.nearness + third.nearness) / max(blend.alpha, 0.001);
	return blend;
}
