/* Jump point search (Harabor and Grastien), scanning 64 cells at a time. It serves a walker of
   one cell that cuts no corners, on a map of one cost with no one-way edges.
   Coordinates here count the border. */
#include "piles.h"

/* Go along `line` from `from`. Return the first place that is `goal`, or where a wall at the
   side has just ended; 0 if a wall comes first. The border ends every scan. */
static inline int scan(const uint64_t *line, int words, int from, int step, int goal) {
    const uint64_t *one = line - words;
    const uint64_t *other = line + words;
    int first = from + step;
    int word = first >> 6;
    int found;
    uint64_t ahead = step > 0 ? ~0ull << (first & 63) : ~0ull >> (63 - (first & 63));
    uint64_t one_last = one[from >> 6];
    uint64_t other_last = other[from >> 6];
    for (;; word += step, ahead = ~0ull) {
        uint64_t a = one[word];
        uint64_t b = other[word];
        uint64_t a_behind = step > 0 ? a << 1 | one_last >> 63 : a >> 1 | one_last << 63;
        uint64_t b_behind = step > 0 ? b << 1 | other_last >> 63 : b >> 1 | other_last << 63;
        uint64_t stops = (~line[word] | (a & ~a_behind) | (b & ~b_behind)) & ahead;
        if (stops) {
            found = word * 64 + (step > 0 ? __builtin_ctzll(stops) : 63 - __builtin_clzll(stops));
            break;
        }
        one_last = a;
        other_last = b;
    }
    if (goal && (goal - from) * step > 0 && (found - goal) * step >= 0) {
        return goal;
    }
    return line[word] >> (found & 63) & 1 ? found : 0;
}

typedef struct {
    Map *map;
    Point goal;
    int parent;
} Search;

static inline void reach(const Search *search, int x, int y, double cost) {
    double left = open_length(x - search->goal.x, y - search->goal.y, NO_CORNER_CUTTING);
    offer(search->map, y * search->map->stride + x, search->parent, cost, left);
}

static inline void go_across(const Search *search, int x, int y, int dx, double cost) {
    int words = search->map->row_words;
    int goal = y == search->goal.y ? search->goal.x : 0;
    int found = scan(search->map->rows + y * words, words, x, dx, goal);
    if (found) {
        reach(search, found, y, cost + abs(found - x));
    }
}

static inline void go_along(const Search *search, int x, int y, int dy, double cost) {
    int words = search->map->column_words;
    int goal = x == search->goal.x ? search->goal.y : 0;
    int found = scan(search->map->columns + x * words, words, y, dy, goal);
    if (found) {
        reach(search, x, found, cost + abs(found - y));
    }
}

/* The turns off a diagonal get no nodes: a node's way from its parent is diagonal first. */
static void go_diagonally(const Search *search, int x, int y, int dx, int dy, double cost) {
    int down = dy * search->map->stride;
    const uint16_t *at = search->map->flags + y * search->map->stride + x;
    for (; !((at[dx] | at[down] | at[dx + down]) & CLOSED); at += dx + down) {
        x += dx;
        y += dy;
        cost += DIAGONAL;
        if (x == search->goal.x && y == search->goal.y) {
            reach(search, x, y, cost);
            return;
        }
        go_across(search, x, y, dx, cost);
        go_along(search, x, y, dy, cost);
    }
}

bool jump_search(Map *map, int start, int goal) {
    int stride = map->stride;
    Search search = {map, {goal % stride, goal / stride}, 0};
    offer(map, start, 0, 0, 0);
    for (int cell; (cell = search.parent = close_next(map));) {
        if (cell == goal) {
            return true;
        }
        int x = cell % stride;
        int y = cell / stride;
        int parent = map->nodes[cell].parent;
        int dx = x - parent % stride;
        int dy = y - parent / stride;
        double cost = map->nodes[cell].cost;
        const uint16_t *at = map->flags + cell;
        for (int side = -1; side <= 1; side += 2) {
            if (cell == start) {
                go_across(&search, x, y, side, 0);
                go_along(&search, x, y, side, 0);
                go_diagonally(&search, x, y, side, -1, 0);
                go_diagonally(&search, x, y, side, 1, 0);
            } else if (abs(dx) > abs(dy)) {
                if (side == sign(dx)) {
                    go_across(&search, x, y, side, cost);
                }
                if (at[side * stride - sign(dx)] & CLOSED && !(at[side * stride] & CLOSED)) {
                    go_along(&search, x, y, side, cost);
                    go_diagonally(&search, x, y, sign(dx), side, cost);
                }
            } else {
                if (side == sign(dy)) {
                    go_along(&search, x, y, side, cost);
                }
                if (at[side - sign(dy) * stride] & CLOSED && !(at[side] & CLOSED)) {
                    go_across(&search, x, y, side, cost);
                    go_diagonally(&search, x, y, side, sign(dy), cost);
                }
            }
        }
    }
    return false;
}

/* In four directions a way goes up or down first, and leaves a row only where a wall at its side
   has just ended. A column is followed to the first row that has such a place. */
typedef struct {
    Piles piles;
    Point goal;
    int parent;
} Straight;

/* Or this far, lest a column that leads away from the goal is followed across the map. */
enum { LONGEST_RUN = 32 };

INLINE void reach_straight(const Straight *search, int x, int y, double cost) {
    int cell = y * search->piles.map->stride + x;
    if (improves(search->piles.map, cell, cost)) {
        int left = abs(x - search->goal.x) + abs(y - search->goal.y);
        pile_node(&search->piles, cell, search->parent, cost, left);
    }
}

INLINE void run_across(const Straight *search, int x, int y, int dx, double cost) {
    const Map *map = search->piles.map;
    int goal = y == search->goal.y ? search->goal.x : 0;
    int found = scan(map->rows + y * map->row_words, map->row_words, x, dx, goal);
    if (found) {
        reach_straight(search, found, y, cost + abs(found - x));
    }
}

static void run_along(const Straight *search, int x, int y, int dy, double cost) {
    int words = search->piles.map->row_words;
    const uint64_t *row = search->piles.map->rows + y * words;
    for (int steps = 1; (row += dy * words)[x >> 6] >> (x & 63) & 1; steps++) {
        y += dy;
        if (steps == LONGEST_RUN || y == search->goal.y || scan(row, words, x, -1, 0) ||
            scan(row, words, x, 1, 0)) {
            reach_straight(search, x, y, cost + steps);
            return;
        }
    }
}

bool straight_jump_search(Map *map, int start, int goal) {
    int stride = map->stride;
    Straight search = {.goal = {goal % stride, goal / stride}};
    /* Totals here are whole numbers that differ by twos. */
    if (!begin_piles(&search.piles, map, start, 2)) {
        return false;
    }
    int cell = 0;
    while (close_best(&search.piles, &cell, 1) && cell != goal) {
        search.parent = cell;
        int x = cell % stride;
        int y = cell / stride;
        int came = cell - map->nodes[cell].parent;
        int way = sign(came);
        double cost = map->nodes[cell].cost;
        if (cell == start || abs(came) >= stride) {
            if (cell == start) {
                run_along(&search, x, y, -way, cost);
            }
            run_along(&search, x, y, way, cost);
            run_across(&search, x, y, -1, cost);
            run_across(&search, x, y, 1, cost);
            continue;
        }
        run_across(&search, x, y, way, cost);
        for (int side = -1; side <= 1; side += 2) {
            if (map->flags[cell + side * stride - way] & CLOSED) {
                run_along(&search, x, y, side, cost);
            }
        }
    }
    end_piles(&search.piles);
    return cell == goal;
}
