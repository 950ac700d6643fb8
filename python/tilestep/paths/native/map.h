/* The map, and what the searches share. Nothing here knows Python or the map's origin. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define INLINE static inline __attribute__((always_inline))

/* The values of Diagonals, PathGoal, PathOutcome and FaceDirection. */
enum { STRAIGHT_ONLY, NO_CORNER_CUTTING, CORNER_CUTTING };
enum { AT, NEXT_TO, NEAREST };
enum { ALREADY_THERE, FOUND, PARTIAL, BLOCKED_START, NO_ROUTE, BUDGET_SPENT };
enum { UNKNOWN, LEFT, UP, RIGHT, DOWN, LEFT_UP, RIGHT_UP, LEFT_DOWN, RIGHT_DOWN };
static const int DX[] = {0, -1, 0, 1, 0, -1, 1, -1, 1}, DY[] = {0, 0, -1, 0, 1, -1, -1, 1, 1};

/* A cell's flags. The low four bits bar entering, by direction, and the next four leaving. */
enum { NO_ENTER = 0x0F, NO_LEAVE = 0xF0, SOLID = 0x100, TAKEN = 0x200, OPAQUE = 0x400 };
enum { CLOSED = SOLID | TAKEN };
/* A ramp leads to the storey above. A void cell is solid because this storey has nothing there. */
enum { RAMP = 0x800, VOID_CELL = 0x1000 };
/* Python gives a cell's `slants` in the same number as its flags, this many bits higher. */
enum { SLANTS = 16 };

/* The root of 2 to 30 binary places. Its sums are exact, so equally long ways tie exactly. */
#define DIAGONAL (1518500250.0 / (1 << 30))

typedef struct {
    int x, y;
} Point;
typedef struct {
    int width, height, diagonals;
} Walker;

/* As `grid.Board`. `odd` is 1 where the map's origin is odd, which decides how rows are shifted. */
typedef struct {
    bool is_shaped, has_six_sides, is_vertical;
    int layout;
    Point odd;
} Board;

/* A node is open in the search that has its stamp, and closed if it has that plus one. */
typedef struct {
    double cost;
    uint32_t stamp;
    int parent;
} Node;
/* An open node. Its numbers are never negative, so they are in the order of their bits. */
typedef struct {
    uint64_t total; /* a double */
    uint32_t left;  /* a float */
    int cell;
} Entry;
typedef struct Pile Pile;

/* A cell is an index into arrays with a solid border, so a step needs no check of bounds. */
typedef struct {
    int width, height, stride, offsets[9];
    Point origin;
    double *costs;
    uint16_t *flags;
    /* A bit for each cell that can be entered: by rows, again by columns, and by its index. */
    uint64_t *rows, *columns, *open;
    int row_words, column_words;
    /* `least` is the lowest cost as long as some cell has it, which `least_cells` counts. */
    double least;
    int least_cells, open_cells, edged_cells;
    /* Working memory. Stamps tell one query's marks from another's, so none is cleared. */
    Node *nodes;
    uint32_t *flooded, *wanted, stamp;
    int *queue;
    Entry *heap;
    size_t heap_size, heap_room;
    Pile *piles;
    bool out_of_memory;
    Board board;
    /* With six sides: the edge bits of the four diagonal directions. */
    uint8_t *slants;
} Map;

typedef struct {
    Walker walker;
    Point goal, goal_size;
    int start, arrive;
    long long budget; /* negative for none */
    int is_fast;      /* whether it may choose among equally cheap routes as is quickest */
} Query;

static inline bool inside(const Map *map, Point at) {
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height;
}
static inline int cell_at(const Map *map, Point at) {
    return (at.y + 1) * map->stride + at.x + 1;
}
static inline Point point_of(const Map *map, int cell) {
    return (Point){cell % map->stride - 1, cell / map->stride - 1};
}
static inline int sign(int number) {
    return (number > 0) - (number < 0);
}

static inline int gap(int at, int low, int high) {
    int nearest = at < low ? low : at;
    return abs(at - (nearest > high ? high : nearest));
}

/* The length of the shortest way over an open map. */
static inline double open_length(int dx, int dy, int diagonals) {
    dx = abs(dx);
    dy = abs(dy);
    return dx + dy + (diagonals ? (DIAGONAL - 2) * (dx < dy ? dx : dy) : 0);
}

/* The flags that bar a straight step from a cell, if any do. */
INLINE int bars(const Map *map, int cell, int direction) {
    int bit = 1 << (direction - 1);
    int entered = map->flags[cell + map->offsets[direction]];
    return (map->flags[cell] & bit << 4) | (entered & (CLOSED | bit));
}

/* Whether each cell of the walker can make a straight step. It must stand within the map. */
static inline bool can_go(const Map *map, const Walker *walker, int cell, int direction) {
    for (int y = 0; y < walker->height; y++, cell += map->stride) {
        for (int from = cell; from < cell + walker->width; from++) {
            if (bars(map, from, direction)) {
                return false;
            }
        }
    }
    return true;
}

/* Why a step is refused. The numbers are those of `REASONS` in motion/_crowd/events.py. */
enum { FREE, BOUNDS, TERRAIN, OCCUPIED };

/* Tells whether somebody holds a cell against the one who steps. */
typedef struct {
    bool (*hold)(const void *index, int cell);
    const void *index;
} Holders;
#define NOBODY ((Holders){NULL, NULL})

INLINE bool is_held_by(Holders holders, int cell) {
    return holders.hold && holders.hold(holders.index, cell);
}

INLINE bool can_go_round(const Map *map, const Walker *walker, Holders holders, int cell, int first,
                         int second) {
    int corner = cell + map->offsets[first];
    return can_go(map, walker, cell, first) && can_go(map, walker, corner, second) &&
           !is_held_by(holders, corner);
}

/* A diagonal stands for the two ways round its corners, so the same cells can be reached under
   every rule. */
INLINE bool can_go_diagonally(const Map *map, const Walker *walker, Holders holders, int cell,
                              int direction) {
    if (!walker->diagonals) {
        return false;
    }
    int across = DX[direction] < 0 ? LEFT : RIGHT;
    int along = DY[direction] < 0 ? UP : DOWN;
    bool one_way = can_go_round(map, walker, holders, cell, across, along);
    if (one_way == (walker->diagonals == CORNER_CUTTING)) {
        return one_way;
    }
    return can_go_round(map, walker, holders, cell, along, across);
}

/* The one verdict on a step between square cells, for searches, crowds and walkers. The caller
   sees to BOUNDS, and has holders only for a walker of one cell. It is always inlined, so that
   a search pays nothing for holders or reasons. */
INLINE int judge_step(const Map *map, const Walker *walker, Holders holders, int cell,
                      int direction) {
    bool is_taken = is_held_by(holders, cell + map->offsets[direction]);
    if (direction <= DOWN) {
        /* Without a branch, which would go either way in a crowd. OCCUPIED has TERRAIN's bit. */
        return is_taken * OCCUPIED | !can_go(map, walker, cell, direction) * TERRAIN;
    }
    if (!is_taken && can_go_diagonally(map, walker, holders, cell, direction)) {
        return FREE;
    }
    bool is_open = holders.hold && can_go_diagonally(map, walker, NOBODY, cell, direction);
    return is_open ? OCCUPIED : TERRAIN;
}

/* A search has its obstacles in the map, as TAKEN cells. */
static inline bool can_step(const Map *map, const Walker *walker, int cell, int direction) {
    return judge_step(map, walker, NOBODY, cell, direction) == FREE;
}

/* The highest cost under the walker. */
static inline double cost_under(const Map *map, const Walker *walker, int cell) {
    double most = 0;
    for (int y = 0; y < walker->height; y++, cell += map->stride) {
        for (int x = 0; x < walker->width; x++) {
            if (map->costs[cell + x] > most) {
                most = map->costs[cell + x];
            }
        }
    }
    return most;
}

/* map.c */
Map *map_new(int width, int height);
void map_free(Map *map);
void set_cost(Map *map, Point at, double cost);
void set_flags(Map *map, Point at, int mask, int flags);
double least_cost(Map *map);
bool fits(const Map *map, const Walker *walker, Point at);
bool can_step_to(const Map *map, const Walker *walker, int cell, int direction);

/* Each search leaves its way in the nodes' parents, from `*end` back to the start. */
int find_route(Map *map, const Query *query, int *end);
bool jump_search(Map *map, int start, int goal);
bool straight_jump_search(Map *map, int start, int goal);
void fill_field(Map *map, const Walker *walker, double limit, double *costs, uint8_t *directions);

/* sight.c */
bool line_of_sight(const Map *map, Point from, Point to);
int field_of_view(Map *map, Point eye, double radius);
