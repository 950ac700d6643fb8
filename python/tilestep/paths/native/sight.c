/* Sight, in whole numbers. A ray between two cells' centres is stopped by an opaque cell that it
   is in when it crosses the middle of a row (or of a column, if it is flatter than a diagonal). */
#include "frontier.h"

static long long floor_divide(long long a, long long b) {
    return a / b - (a % b < 0);
}

/* The cell that is `depth` ahead and `side` to the side, for a straight `direction`. */
static Point ahead_of(Point eye, int direction, int depth, int side) {
    return DX[direction] ? (Point){eye.x + DX[direction] * depth, eye.y + side}
                         : (Point){eye.x + side, eye.y + DY[direction] * depth};
}

typedef struct {
    long long side, depth;
} Slope;

/* The cell that a ray is in at `depth`. Between two, it is the higher if `lean` is 1, not 0. */
static int crossing(Slope slope, int depth, int lean) {
    return floor_divide(2 * depth * slope.side + slope.depth - 1 + lean, 2 * slope.depth);
}

static bool is_opaque(const Map *map, Point at) {
    return !inside(map, at) || map->flags[cell_at(map, at)] & OPAQUE;
}

bool line_of_sight(const Map *map, Point from, Point to) {
    if (!inside(map, from) || !inside(map, to)) {
        return false;
    }
    int dx = to.x - from.x;
    int dy = to.y - from.y;
    bool is_flat = abs(dx) > abs(dy);
    int direction = is_flat ? (dx < 0 ? LEFT : RIGHT) : (dy < 0 ? UP : DOWN);
    Slope slope = {is_flat ? dy : dx, abs(is_flat ? dx : dy)};
    for (int lean = 0; lean <= 1; lean++) {
        int depth = 1;
        while (depth < slope.depth &&
               !is_opaque(map, ahead_of(from, direction, depth, crossing(slope, depth, lean)))) {
            depth++;
        }
        if (depth >= slope.depth) {
            return true;
        }
    }
    return false;
}

/* The rays between two slopes, which are clear up to `depth`. */
typedef struct {
    Slope low, high;
    int depth;
} Beam;

/* Symmetric shadowcasting. Return how many cells are seen; they are in the map's queue. */
int field_of_view(Map *map, Point eye, double radius) {
    if (!inside(map, eye)) {
        return 0;
    }
    /* Waiting beams do not overlap, and each has cells of its own in one of two rows. */
    int room = 2 * (map->width + map->height) + 8;
    int seen = 0;
    Beam *beams = malloc(room * sizeof(Beam));
    if (!beams) {
        map->out_of_memory = true;
        return 0;
    }
    begin_search(map);
    map->queue[seen++] = cell_at(map, eye);
    for (int direction = LEFT; direction <= DOWN; direction++) {
        int head = 0;
        int tail = 1;
        beams[0] = (Beam){{-1, 1}, {1, 1}, 1};
        for (; head != tail; head = (head + 1) % room) {
            Beam beam = beams[head];
            int depth = beam.depth;
            int last = crossing(beam.high, depth, 0);
            if (depth > radius) {
                break;
            }
            Slope low = beam.low;
            bool is_lit = false;
            for (int side = crossing(low, depth, 1); side <= last + 1; side++) {
                Point at = ahead_of(eye, direction, depth, side);
                bool stops = side > last || is_opaque(map, at);
                Slope edge = {2 * side - 1, 2 * depth};
                if (is_lit && stops) {
                    beams[tail] = (Beam){low, side > last ? beam.high : edge, depth + 1};
                    tail = (tail + 1) % room;
                }
                if (stops) {
                    low = (Slope){2 * side + 1, 2 * depth};
                }
                is_lit = !stops;
                if (side > last || !inside(map, at)) {
                    continue;
                }
                bool holds_centre = side * beam.low.depth >= depth * beam.low.side &&
                                    side * beam.high.depth <= depth * beam.high.side;
                int cell = cell_at(map, at);
                if ((stops || holds_centre) && map->flooded[cell] != map->stamp &&
                    sqrt((double)side * side + (double)depth * depth) <= radius) {
                    map->flooded[map->queue[seen++] = cell] = map->stamp;
                }
            }
        }
    }
    free(beams);
    return seen;
}
