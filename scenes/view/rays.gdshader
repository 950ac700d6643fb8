// Draws light with shadows, at half its strength. See python/game/view/light.py.
shader_type canvas_item;
render_mode blend_add;

// A pixel for each cell: the colour of its glow, and in alpha 1 for a wall or 0.5 for a post.
uniform sampler2D cells : hint_default_transparent, filter_nearest, repeat_disable;
uniform vec4 area; // What `cells` covers, in pixels: x, y, width, height.
uniform bool is_lamp; // Whether this is one lamp's square, or else the glows of the whole floor.

const float CELL = 16.0;
const int GLOW_REACH = 5;

varying vec2 place; // All three are in cells.
varying flat vec2 centre;
varying flat float reach;

vec4 cell_at(sampler2D map, vec2 spot) {
	return texelFetch(map, clamp(ivec2(floor(spot)), ivec2(0), textureSize(map, 0) - 1), 0);
}

// How much light gets from one spot to another. It walks the cells between them and adds up the
// stone on the way, so the edge of a shadow is soft and the rim of a wall is lit.
float clearness(sampler2D map, vec2 from, vec2 to) {
	float far = distance(from, to);
	vec2 way = (to - from) / max(far, 0.001);
	way += vec2(equal(way, vec2(0.0))) * 0.0001;
	vec2 cell = floor(from);
	vec2 next = (cell + step(0.0, way) - from) / way;
	float gone = 0.0;
	float stone = 0.0;
	for (int i = 0; i < 14 && gone < far && stone < 0.7; i++) {
		float leaves = min(min(next.x, next.y), far);
		float shape = cell_at(map, cell).a;
		if (shape > 0.75) {
			stone += leaves - gone;
		} else if (shape > 0.25 && i > 0 && leaves < far) {
			vec2 post = cell + vec2(0.5, 0.6) - from;
			stone += 0.45 * smoothstep(0.0, 0.2, 0.42 - abs(post.x * way.y - post.y * way.x));
		}
		vec2 crossed = next.x < next.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
		cell += crossed * sign(way);
		next += crossed / abs(way);
		gone = leaves;
	}
	return 1.0 - smoothstep(0.0, 0.7, stone);
}

// The face of a wall is seen from the front, so light reaches it, or leaves it, at its foot.
vec2 on_ground(sampler2D map, vec2 spot) {
	bool is_face = cell_at(map, spot).a > 0.75 && cell_at(map, spot + vec2(0.0, 1.0)).a < 0.75;
	return is_face ? vec2(spot.x, floor(spot.y) + 1.02) : spot;
}

void vertex() {
	place = is_lamp ? ((MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy - area.xy) / CELL : UV * area.zw / CELL;
	centre = (MODEL_MATRIX[3].xy - area.xy) / CELL;
	reach = abs(VERTEX.x) / CELL;
}

void fragment() {
	vec2 spot = on_ground(cells, place);
	vec3 light = vec3(0.0);
	if (is_lamp) {
		float flicker = 1.0 + 0.02 * sin(TIME * 6.1 + reach) + 0.012 * sin(TIME * 13.7);
		float near = 1.0 - distance(place, centre) / (reach * 0.96 * flicker);
		if (near > 0.0) {
			light = COLOR.rgb * near * (0.35 + 1.3 * near) * clearness(cells, centre, spot);
		}
	} else {
		for (int y = -GLOW_REACH; y <= GLOW_REACH; y++) {
			for (int x = -GLOW_REACH; x <= GLOW_REACH; x++) {
				vec2 source = floor(place) + vec2(float(x), float(y)) + 0.5;
				vec3 glow = cell_at(cells, source).rgb;
				float strength = max(glow.r, max(glow.g, glow.b));
				// A faint glow is small and not dull, so that its colour shows.
				float near = 1.0 - distance(place, source) / (1.0 + (float(GLOW_REACH) - 0.5) * strength);
				if (strength > 0.0 && near > 0.0) {
					float clear = clearness(cells, on_ground(cells, source), spot);
					light += glow / sqrt(strength) * 1.7 * near * near * clear;
				}
			}
		}
		// Dividing by the brightest channel keeps the hue where many glows meet.
		light /= max(1.0, 0.6 + 0.4 * max(light.r, max(light.g, light.b)));
	}
	COLOR = vec4(light * 0.5, 1.0);
}
