"""The shader that places a crowd's members, from their poses as the crowd keeps them."""

from ...motion import ObjectAnimDirection
from ...motion._internal import STEPPING

MAX_BANDS = 128
WIDTH = 4096
"""Of the texture of the poses."""
QUADS = 16
"""The members of each instance of the mesh, since an instance costs 32 bytes."""

_HEAD = f"""
shader_type canvas_item;

#define MAX_BANDS {MAX_BANDS}
#define WIDTH {WIDTH}
#define QUADS {QUADS}
#define STEPPING {STEPPING}u
#define BACKWARD {ObjectAnimDirection.BACKWARD.value}u
"""

_BODY = """
// Eight texels a member, after so many skipped ones: `POSE` in motion/_crowd/arrays.py.
uniform sampler2D poses : filter_nearest;
uniform int skipped;
// A row for each tile number, in their order: see `CrowdSheet`.
uniform sampler2D looks : filter_nearest;
uniform uint now;
// For each band, its first pose, its height in the layer, and its last pose.
uniform vec3 bands[MAX_BANDS];
// The centre of cell (0, 0), a cell's step each way, and the shift of odd columns and rows.
uniform vec2 grid[5];
uniform float jump_height;
uniform int steps_per_cycle = 1;

uvec4 bytes(int at, int word) {
    int texel = at + word;
    return uvec4(round(texelFetch(poses, ivec2(texel % WIDTH, texel / WIDTH), 0) * 255.0));
}

uint word(int at, int index) {
    uvec4 b = bytes(at, index);
    return b.x | (b.y << 8u) | (b.z << 16u) | (b.w << 24u);
}

uint number_in(int row) {
    vec4 head = texelFetch(looks, ivec2(0, row), 0);
    return (uint(head.x) << 16u) | uint(head.y);
}

vec2 centre(ivec2 cell) {
    vec2 whole = vec2(cell);
    vec2 odd = vec2(cell & ivec2(1));
    return grid[0] + whole.x * grid[1] + whole.y * grid[2] + odd.x * grid[3] + odd.y * grid[4];
}

void vertex() {
    vec3 band = bands[int(VERTEX.x)];
    int member = int(band.x) + INSTANCE_ID * QUADS + int(VERTEX.y);
    int at = skipped + 8 * min(member, int(band.z));

    // Tile 0 has no size.
    uint num = member <= int(band.z) ? word(at, 5) : 0u;
    int row = 0;
    for (int size = textureSize(looks, 0).y; size > 1; size -= size / 2) {
        row += number_in(row + size / 2) <= num ? size / 2 : 0;
    }

    ivec2 cell = ivec2(int(word(at, 0)), int(word(at, 1)));
    vec2 place = centre(cell);
    int picture = 0;
    uvec4 doing = bytes(at, 7);
    if (doing.z == STEPPING) {
        int both = int(word(at, 6));
        ivec2 way = ivec2((both << 16) >> 16, both >> 16);
        // The low halves of the two times are enough, since no step is longer than they count.
        float part = min(float(now - word(at, 2)) / max(float(word(at, 4)), 1.0), 1.0);
        place = mix(place, centre(cell + way), part);
        int frames = int(texelFetch(looks, ivec2(0, row), 0).z);
        if (doing.w == 0u || max(abs(way.x), abs(way.y)) != 1) {
            place.y -= 4.0 * jump_height * part * (1.0 - part);
        } else if (frames > 0) {
            // The cell tells which step of the cycle this is, so nobody has to count.
            float along = float(way.x != 0 ? cell.x * way.x : cell.y * way.y);
            float cycle = float(steps_per_cycle);
            float phase = (mod(along + 0.5, cycle) - 0.5 + part) / cycle;
            int frame = clamp(int(phase * float(frames)), 0, frames - 1);
            picture = 1 + (doing.y == BACKWARD ? frames - 1 - frame : frame);
        }
    }

    int column = 1 + 4 * picture;
    vec4 axes = texelFetch(looks, ivec2(column + 1, row), 0);
    vec4 corner = texelFetch(looks, ivec2(column + 2, row), 0);
    vec4 region = texelFetch(looks, ivec2(column, row), 0);
    COLOR *= texelFetch(looks, ivec2(column + 3, row), 0);
    VERTEX = place + corner.xy + UV.x * axes.xy + UV.y * axes.zw - vec2(0.0, band.y);
    UV = (region.xy + UV * region.zw) * TEXTURE_PIXEL_SIZE;
}
"""

CODE = _HEAD + _BODY
