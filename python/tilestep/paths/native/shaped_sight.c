/* Sight among cells that are not square, in whole numbers. A ray is looked at once for each step of
   its length. It is cast twice, leaning a little to either side, so that it never runs along the
   edge between two cells, and one clear cast is enough. */
#include "board.h"
#include "frontier.h"

enum { FINE = 16 };

static long long rounded(long long number, long long by) {
    return divided_down(2 * number + by, 2 * by);
}

/* The cell, counted from the ray's start, that it is in after `step` of its `steps`. */
static Axes passed(const Board *board, Axes gap, long long step, long long steps, int lean) {
    /* With this, the three axes of hexagons add up to zero whichever way they are shifted. */
    int flip = board->has_six_sides && board->is_vertical ? -1 : 1;
    long long whole = FINE * steps;
    long long a = FINE * step * gap.a + lean;
    long long b = FINE * step * gap.b * flip + 2 * lean;
    Axes cell = {rounded(a, whole), rounded(b, whole)};
    if (board->has_six_sides) {
        long long third = rounded(-a - b, whole);
        long long off_a = llabs(cell.a * whole - a);
        long long off_b = llabs(cell.b * whole - b);
        long long off_third = llabs(third * whole + a + b);
        if (off_a > off_b && off_a > off_third) {
            cell.a = -cell.b - third;
        } else if (off_b > off_third) {
            cell.b = -cell.a - third;
        }
    }
    return (Axes){cell.a, cell.b * flip};
}

static bool is_opaque(const Map *map, Point at) {
    return !inside(map, at) || map->flags[cell_at(map, at)] & OPAQUE;
}

bool shaped_line(const Map *map, Point from, Point to) {
    if (!inside(map, from) || !inside(map, to)) {
        return false;
    }
    const Board *board = &map->board;
    Axes start = to_axes(board, from);
    Axes gap = gap_between(board, from, to);
    long long steps = steps_over(board, gap);
    for (int lean = -1; lean <= 1; lean += 2) {
        long long step = 1;
        for (; step < steps; step++) {
            Axes cell = passed(board, gap, step, steps, lean);
            if (is_opaque(map, from_axes(board, (Axes){start.a + cell.a, start.b + cell.b}))) {
                break;
            }
        }
        if (step >= steps) {
            return true;
        }
    }
    return false;
}

static double length_of(const Board *board, Axes gap) {
    return board->has_six_sides ? steps_over(board, gap) : sqrt(squared_length(board, gap));
}

/* As `field_of_view`. An opaque cell also shows if it borders on a nearer one that is seen. */
int shaped_view(Map *map, Point eye, double radius) {
    if (!inside(map, eye)) {
        return 0;
    }
    const Board *board = &map->board;
    /* No layout changes x or y by more than two for each cell of distance. */
    int reach = 2 * fmin(radius, map->width + map->height) + 1;
    int seen = 0;
    begin_search(map);
    for (int y = fmax(0, eye.y - reach); y <= eye.y + reach && y < map->height; y++) {
        for (int x = fmax(0, eye.x - reach); x <= eye.x + reach && x < map->width; x++) {
            Point at = {x, y};
            if (length_of(board, gap_between(board, eye, at)) <= radius &&
                shaped_line(map, eye, at)) {
                map->flooded[map->queue[seen++] = cell_at(map, at)] = map->stamp;
            }
        }
    }
    for (int place = 0, in_line = seen; place < in_line; place++) {
        Point at = point_of(map, map->queue[place]);
        long long own = squared_length(board, gap_between(board, eye, at));
        for (int way = LEFT; way <= RIGHT_DOWN && !is_opaque(map, at); way++) {
            Point wall = neighbour(board, at, way, 1);
            Axes gap = gap_between(board, eye, wall);
            if (is_side(board, way) && inside(map, wall) && is_opaque(map, wall) &&
                map->flooded[cell_at(map, wall)] != map->stamp &&
                squared_length(board, gap) > own && length_of(board, gap) <= radius) {
                map->flooded[map->queue[seen++] = cell_at(map, wall)] = map->stamp;
            }
        }
    }
    return seen;
}
