// Darkens what is drawn below it, but for where light falls. See python/game/view/light.py.
shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D glows : hint_default_black, filter_linear, repeat_disable;
uniform sampler2D lamps : hint_default_black, filter_nearest, repeat_disable;
uniform vec4 area; // What those two cover, in pixels: x, y, width, height.
uniform vec4 mood : source_color = vec4(1.0);
uniform float shades = 9.0; // Light comes in so many steps, as the colours of the art do.

varying vec2 place;

float brightest(vec3 color) {
	return max(color.r, max(color.g, color.b));
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	// One light for each pixel of the art, however large the window is.
	vec2 pixel = floor(place) + 0.5;
	vec2 at = (pixel - area.xy) / area.zw;
	vec3 glow = texture(glows, at).rgb * 2.0;
	// Flames flicker, each part of the floor in its own time. Cold light is steady.
	float flicker = 0.06 * sin(TIME * 7.0 + pixel.x * 0.03) + 0.04 * sin(TIME * 11.3 + pixel.y * 0.04);
	glow *= 1.0 + flicker * smoothstep(0.0, 0.2, glow.r - glow.b);
	vec3 light = glow + texture(lamps, at).rgb * 2.0;

	float strength = max(brightest(light), 0.001);
	float checker = mod(floor(pixel.x) + floor(pixel.y), 2.0) * 0.24 + 0.38;
	float stepped = floor(1.5 * (1.0 - exp(-strength * 1.1)) * shades + checker) / shades;
	light *= stepped / strength;

	vec3 art = texture(screen, SCREEN_UV).rgb;
	// The dark swallows stone, but leaves enough of all that is bright and warm to plan by.
	float vivid = smoothstep(0.45, 0.85, brightest(art)) * smoothstep(0.05, 0.3, max(art.r, art.g) - art.b);
	vec3 dark = mix(mood.rgb, 0.34 + 0.6 * mood.rgb, vivid);
	// Stone is bluish, so it takes on some of the light's own colour. What is bright already,
	// such as a face, takes less light, and so keeps its colours.
	float grey = dot(art, vec3(0.3, 0.5, 0.2));
	vec3 on_stone = mix(art, vec3(grey), 0.6) * 1.7 * light;
	vec3 on_bright = art * 0.6 * mix(light, vec3(stepped), 0.6);
	vec3 lit = mix(on_stone, on_bright, smoothstep(0.34, 0.62, brightest(art)));
	COLOR = vec4(art * dark * (1.0 - 0.25 * stepped) + lit + light * light * 0.025, 1.0);
}
