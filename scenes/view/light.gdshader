// Tints what is drawn below it. See python/game/view/light.py.
shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D glow : hint_default_black, filter_linear, repeat_disable;
uniform vec4 area; // What `glow` covers, in pixels: x, y, width, height.
uniform vec4 mood : source_color = vec4(1.0);
uniform vec2 lantern;
uniform vec4 lantern_color : source_color = vec4(0.36, 0.27, 0.12, 1.0);
uniform float lantern_reach = 84.0;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	// One light for each pixel of the art, however large the window is.
	vec2 pixel = floor(place) + 0.5;
	float flicker = 1.0 + 0.04 * sin(TIME * 7.0 + pixel.x * 0.03) + 0.03 * sin(TIME * 11.3 + pixel.y * 0.04);
	vec3 fire = texture(glow, (pixel - area.xy) / area.zw).rgb * flicker;
	float near = 1.0 - smoothstep(0.0, lantern_reach, distance(pixel, lantern));
	vec2 off_centre = SCREEN_UV - 0.5;
	vec3 light = mood.rgb * (1.0 - 0.45 * dot(off_centre, off_centre));
	vec3 art = texture(screen, SCREEN_UV).rgb;
	// What is bright already, such as ice, takes less light, and so keeps its detail.
	float room = 1.0 - 0.85 * smoothstep(0.35, 0.85, dot(art, vec3(0.3, 0.5, 0.2)));
	light += (fire * 1.1 + lantern_color.rgb * near * (1.0 - fire.r)) * room;
	light += (1.0 - room) * 0.12;
	COLOR = vec4(art * light + fire * fire * 0.14, 1.0);
}
