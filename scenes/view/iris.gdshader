// Leaves a circle of the screen open, with a dithered edge. See python/game/view/curtain.py.
shader_type canvas_item;

uniform vec2 centre;
uniform float radius = 0.0;

varying vec2 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec2 pixel = floor(place);
	float dither = mod(pixel.x + pixel.y, 2.0) * 4.0;
	COLOR.a = step(radius, distance(pixel + 0.5, centre) + dither);
}
