/* A cell that has been queued is `flooded` with the map's stamp. The first cell of a run that has
   been covered has that plus one. */
#include "flood.h"

enum { CELLS_PER_EFFORT = 4 };

static inline void enqueue(Map *map, Flood *flood, int cell) {
    if (map->flooded[cell] < map->stamp) {
        map->flooded[cell] = map->stamp;
        map->queue[flood->tail++] = cell;
    }
}

static void cover_cell(Map *map, const Walker *walker, Flood *flood, int cell) {
    flood->cells++;
    for (int direction = LEFT; direction <= DOWN; direction++) {
        int from = cell - map->offsets[direction];
        if (map->flooded[from] < map->stamp && can_step_to(map, walker, cell, direction)) {
            enqueue(map, flood, from);
        }
    }
}

/* The nearest closed place of a row before `x`, and after it. The border ends both scans. */
static inline int wall_before(const uint64_t *row, int x) {
    int word = x >> 6;
    uint64_t walls = ~row[word] & (~0ull >> (63 - (x & 63)));
    while (!walls) {
        walls = ~row[--word];
    }
    return word * 64 + 63 - __builtin_clzll(walls);
}

static inline int wall_after(const uint64_t *row, int x) {
    int word = x >> 6;
    uint64_t walls = ~row[word] & (~0ull << (x & 63));
    while (!walls) {
        walls = ~row[++word];
    }
    return word * 64 + __builtin_ctzll(walls);
}

/* Queue a cell of each run of open cells that row `y` has from `first` to `last`. */
static inline void enqueue_runs(Map *map, Flood *flood, int y, int first, int last) {
    const uint64_t *row = map->rows + y * map->row_words;
    uint64_t within = ~0ull << (first & 63);
    for (int word = first >> 6; word <= last >> 6; word++, within = ~0ull) {
        if (word == last >> 6) {
            within &= ~0ull >> (63 - (last & 63));
        }
        uint64_t open = row[word] & within;
        for (uint64_t starts = open & ~(open << 1); starts; starts &= starts - 1) {
            enqueue(map, flood, y * map->stride + word * 64 + __builtin_ctzll(starts));
        }
    }
}

/* With a walker of one cell and no one-way edges, all the open cells beside `cell` go at once. */
static void cover_run(Map *map, Flood *flood, int cell) {
    int y = cell / map->stride;
    int row_start = y * map->stride;
    const uint64_t *row = map->rows + y * map->row_words;
    int first = wall_before(row, cell - row_start) + 1;
    if (map->flooded[row_start + first] > map->stamp) {
        return;
    }
    map->flooded[row_start + first] = map->stamp + 1;
    int last = wall_after(row, cell - row_start) - 1;
    flood->cells += last - first + 1;
    flood->is_over |= flood->start >= row_start + first && flood->start <= row_start + last;
    enqueue_runs(map, flood, y - 1, first, last);
    enqueue_runs(map, flood, y + 1, first, last);
}

bool finds_pocket(Map *map, const Walker *walker, Flood *flood, int effort) {
    bool takes_runs = walker->width == 1 && walker->height == 1 && !map->edged_cells;
    long long turns = takes_runs ? effort : (long long)effort * CELLS_PER_EFFORT;
    for (; turns && !flood->is_over; turns--) {
        if (flood->head == flood->tail) {
            return true;
        }
        int cell = map->queue[flood->head++];
        if (takes_runs) {
            cover_run(map, flood, cell);
        } else {
            cover_cell(map, walker, flood, cell);
        }
        bool has_met = cell == flood->start || map->nodes[cell].stamp >= map->stamp;
        flood->is_over |= has_met || flood->cells >= flood->most;
    }
    return false;
}
