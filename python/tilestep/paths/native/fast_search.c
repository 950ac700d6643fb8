/* A* for a walker of one cell that goes in four directions and has no budget, where any of the
   cheapest routes will do. */
#include "fast_search.h"

#include "piles.h"

/* Cells are expanded a batch at a time, so that the processor need not wait for each in turn.
   The flood gets a turn after a round of batches. Recordings depend on the size of a batch. */
enum { BATCH = 16, ROUND = 16, FLOOD_EFFORT = 8 };

static const Walker WALKER = {1, 1, STRAIGHT_ONLY};

INLINE int length_to(const Aim *aim, Point at) {
    int length = gap(at.x, aim->low.x, aim->high.x) + gap(at.y, aim->low.y, aim->high.y);
    return length > aim->reach ? length - aim->reach : 0;
}

typedef struct {
    int from, way;
} Step;

/* Add the steps from a cell that find a better way. The processor cannot foresee which do, so each
   is written, and only those are counted. */
INLINE Step *list_steps(const Map *map, int cell, Step *steps) {
    double cost = map->nodes[cell].cost;
#pragma GCC unroll 4
    for (int way = LEFT; way <= DOWN; way++) {
        int next = cell + map->offsets[way];
        *steps = (Step){cell, way};
        bool is_open = !bars(map, cell, way);
        steps += is_open & improves(map, next, cost + map->costs[next]);
    }
    return steps;
}

INLINE void make_step(const Map *map, const Piles *piles, const Aim *aim, Step step) {
    int next = step.from + map->offsets[step.way];
    double cost = map->nodes[step.from].cost + map->costs[next];
    if (!improves(map, next, cost)) {
        return;
    }
    pile_node(piles, next, step.from, cost, length_to(aim, point_of(map, next)) * map->least);
    /* Most cells now wait their turn, and meanwhile the rows beside them are fetched. */
    for (int side = -1; side <= 1; side += 2) {
        __builtin_prefetch(&map->nodes[next + side * map->stride], 1);
        __builtin_prefetch(&map->costs[next + side * map->stride]);
        __builtin_prefetch(&map->flags[next + side * map->stride]);
    }
}

int fast_search(Map *shared, int start, Aim aim, Flood *flood, int *end) {
    Piles piles;
    if (!begin_piles(&piles, shared, start, shared->least / 8)) {
        return NO_ROUTE;
    }
    /* With a copy, the compiler need not read everything again after each write. */
    const Map map = *shared;
    int cells[BATCH];
    for (int count, batches = 1; (count = close_best(&piles, cells, BATCH)); batches++) {
        Step steps[4 * BATCH];
        Step *last = steps;
        for (int i = 0; i < count; i++) {
            if (map.wanted[cells[i]] == map.stamp) {
                *end = cells[i];
                end_piles(&piles);
                return FOUND;
            }
            last = list_steps(&map, cells[i], last);
        }
        while (last > steps) {
            make_step(&map, &piles, &aim, *--last);
        }
        if (batches % ROUND == 0 && finds_pocket(shared, &WALKER, flood, FLOOD_EFFORT)) {
            break;
        }
    }
    end_piles(&piles);
    return NO_ROUTE;
}
