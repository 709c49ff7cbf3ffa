const vec2 GRID = vec2(@GRID@);
const float FRAME_COUNT = @FRAME_COUNT@;
// The frame that follows the last.
const float AFTER_LAST = @AFTER_LAST@;
// In cells: where a frame starts in its own, its size, half a texel, and the motion that fills a channel.
const vec2 FRAME_CORNER = vec2(@FRAME_CORNER@);
const vec2 FRAME_SIZE = vec2(@FRAME_SIZE@);
const vec2 CELL_EDGE = vec2(@CELL_EDGE@);
const vec2 MOTION_SCALE = vec2(@MOTION_SCALE@);

vec2 in_cell(float number, vec2 place) {
	float row = floor((number + 0.5) / GRID.x);
	return (vec2(number - GRID.x * row, row) + clamp(place, CELL_EDGE, 1.0 - CELL_EDGE)) / GRID;
}

vec2 motion_in(sampler2D motion_sheet, float number, vec2 place) {
	return (texture(motion_sheet, in_cell(number, place)).rg * 255.0 - 128.0) / 127.0 * MOTION_SCALE * vec2(1.0, -1.0);
}

// Premultiplied. Roots are blended, as the eye expects: a mean of light would show the brighter frame too soon.
vec4 rooted(sampler2D color_sheet, float number, vec2 place) {
	vec4 color = texture(color_sheet, in_cell(number, place));
	return vec4(sqrt(color.rgb) * color.a, color.a);
}

// Filtering blurs most halfway between texels, and that would pulse. This takes the blur back out.
vec4 crisp(sampler2D color_sheet, float number, vec2 place) {
	vec2 between = fract(0.5 * place / CELL_EDGE - 0.5);
	vec2 blur = 0.6 * between * (1.0 - between);
	vec2 across = vec2(2.0 * CELL_EDGE.x, 0.0);
	vec2 down = vec2(0.0, 2.0 * CELL_EDGE.y);
	vec4 middle = rooted(color_sheet, number, place);
	vec4 by_x = 2.0 * middle - rooted(color_sheet, number, place - across) - rooted(color_sheet, number, place + across);
	vec4 by_y = 2.0 * middle - rooted(color_sheet, number, place - down) - rooted(color_sheet, number, place + down);
	return middle + blur.x * by_x + blur.y * by_y;
}

// Linear, with straight alpha. Time is counted in frames, and may fall between two.
vec4 flipbook_at(sampler2D color_sheet, sampler2D motion_sheet, vec2 at, float time) {
	float number = clamp(floor(time), 0.0, FRAME_COUNT - 1.0);
	float next = number + 1.0 < FRAME_COUNT ? number + 1.0 : AFTER_LAST;
	float share = next == number ? 0.0 : clamp(time - number, 0.0, 1.0);
	vec2 place = FRAME_CORNER + at * FRAME_SIZE;
	vec2 moved = motion_in(motion_sheet, number, place);
	vec4 before = crisp(color_sheet, number, place - moved * share);
	vec4 blend = clamp(mix(before, crisp(color_sheet, next, place + moved * (1.0 - share)), share), 0.0, 1.0);
	vec3 root = min(blend.rgb / max(blend.a, 0.001), 1.0);
	return vec4(root * root, blend.a);
}
