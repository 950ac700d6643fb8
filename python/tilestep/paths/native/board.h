/* Cells of any shape, on one storey or several. The arithmetic is that of `grid/_board.py`. */
#pragma once

#include "map.h"

/* The values of BoardLayout, in their order. */
enum { STACKED, STACKED_OFFSET, STAIRS_RIGHT, STAIRS_DOWN, DIAMOND_RIGHT, DIAMOND_DOWN };

/* A place on the board's lattice, or the way between two. */
typedef struct {
    long long a, b;
} Axes;

static inline long long divided_down(long long number, long long by) {
    return number / by - (number % by < 0);
}

static inline Axes to_axes(const Board *board, Point at) {
    long long x = at.x + board->odd.x;
    long long y = at.y + board->odd.y;
    switch (board->is_shaped ? board->layout : DIAMOND_DOWN) {
    case DIAMOND_DOWN:
        return (Axes){x, y};
    case DIAMOND_RIGHT:
        return (Axes){y, -x};
    case STAIRS_RIGHT:
        return (Axes){x + y, -x};
    case STAIRS_DOWN:
        return (Axes){x + y, y};
    }
    int up = board->layout == STACKED;
    if (board->is_vertical) {
        long long a = y + divided_down(x + up, 2);
        return (Axes){a, a - x};
    }
    long long a = x + divided_down(y + up, 2);
    return (Axes){a, y - a};
}

static inline Point from_axes(const Board *board, Axes place) {
    long long a = place.a;
    long long b = place.b;
    int up = board->layout == STACKED;
    Axes cell;
    switch (board->is_shaped ? board->layout : DIAMOND_DOWN) {
    case DIAMOND_DOWN:
        cell = place;
        break;
    case DIAMOND_RIGHT:
        cell = (Axes){-b, a};
        break;
    case STAIRS_RIGHT:
        cell = (Axes){-b, a + b};
        break;
    case STAIRS_DOWN:
        cell = (Axes){a - b, b};
        break;
    default:
        cell = board->is_vertical ? (Axes){a - b, a - divided_down(a - b + up, 2)}
                                  : (Axes){a - divided_down(a + b + up, 2), a + b};
    }
    return (Point){(int)(cell.a - board->odd.x), (int)(cell.b - board->odd.y)};
}

static inline Axes gap_between(const Board *board, Point from, Point to) {
    Axes one = to_axes(board, from);
    Axes other = to_axes(board, to);
    return (Axes){other.a - one.a, other.b - one.b};
}

static inline bool is_side(const Board *board, int direction) {
    if (!board->has_six_sides) {
        return direction <= DOWN;
    }
    return direction > DOWN || (DY[direction] != 0) == board->is_vertical;
}

/* The cell `count` steps away. Among hexagons, `direction` must be a side. */
static inline Point neighbour(const Board *board, Point at, int direction, int count) {
    int a = DX[direction];
    int b = DY[direction];
    if (board->has_six_sides) { /* The axes run down to the right, and down to the left. */
        a = sign(DY[direction] + DX[direction]);
        b = sign(DY[direction] - DX[direction]);
    }
    Axes place = to_axes(board, at);
    return from_axes(board, (Axes){place.a + a * count, place.b + b * count});
}

/* The fewest steps, with diagonal ones where the board has those. */
static inline long long steps_over(const Board *board, Axes gap) {
    long long most = llabs(gap.a) > llabs(gap.b) ? llabs(gap.a) : llabs(gap.b);
    long long third = llabs(board->is_vertical ? gap.a - gap.b : gap.a + gap.b);
    return board->has_six_sides && third > most ? third : most;
}

/* The square of the straight distance, in cells. */
static inline long long squared_length(const Board *board, Axes gap) {
    int skew = !board->has_six_sides ? 0 : board->is_vertical ? -1 : 1;
    return gap.a * gap.a + gap.b * gap.b + skew * gap.a * gap.b;
}

/* The storeys of one floor from the ground up, all of one size and shape, and who walks on them.
   Only on a single square map may the walker be larger than a cell. */
enum { MAX_STOREYS = 16 };
typedef struct {
    Map **maps;
    int count;
    Walker walker;
} Stack;
typedef struct {
    Point at;
    int storey;
} Spot;

/* With `arrive` of EVERYWHERE there is no goal, and each spot up to a cost of `limit` is listed. */
enum { EVERYWHERE = NEAREST + 1 };
typedef struct {
    Spot start, goal;
    Point goal_size;
    int arrive;
    long long budget; /* negative for none */
    double limit;
} Quest;

/* A spot on a way, and the place in the same list of the one before it. */
typedef struct {
    Spot spot;
    double cost;
    int before;
} Waypoint;
typedef struct {
    Waypoint *list; /* The caller frees it. It is null if memory ran out. */
    int count, outcome;
} Waypoints;

/* across.c */
int storey_after(const Stack *stack, Spot from, Point to);
bool step_across(const Stack *stack, Spot from, int direction, Spot *to);
Waypoints search_across(const Stack *stack, const Quest *quest);
void fill_shaped_field(Map *map, const Walker *walker, double limit, double *costs,
                       uint8_t *directions);

/* shaped_sight.c */
bool shaped_line(const Map *map, Point from, Point to);
int shaped_view(Map *map, Point eye, double radius);
