/* Making and editing a map. An edit keeps all that is derived from the cell current. */
#include "piles.h"

Map *map_new(int width, int height) {
    Map *map = calloc(1, sizeof *map);
    if (!map) {
        return NULL;
    }
    size_t cells = (size_t)(width + 2) * (height + 2);
    *map = (Map){
        .width = width,
        .height = height,
        .stride = width + 2,
        .row_words = (width + 65) / 64,
        .column_words = (height + 65) / 64,
        .costs = malloc(cells * sizeof(double)),
        .flags = malloc(cells * sizeof(uint16_t)),
        .nodes = calloc(cells, sizeof(Node)),
        .queue = malloc(cells * sizeof(int)),
        .flooded = calloc(cells, sizeof(uint32_t)),
        .wanted = calloc(cells, sizeof(uint32_t)),
        .open = calloc(cells / 64 + 1, sizeof(uint64_t)),
    };
    map->rows = calloc((size_t)map->row_words * (height + 2), sizeof(uint64_t));
    map->columns = calloc((size_t)map->column_words * (width + 2), sizeof(uint64_t));
    if (!(map->costs && map->flags && map->nodes && map->queue && map->flooded && map->wanted &&
          map->rows && map->columns && map->open)) {
        map_free(map);
        return NULL;
    }
    for (int direction = LEFT; direction <= RIGHT_DOWN; direction++) {
        map->offsets[direction] = DY[direction] * map->stride + DX[direction];
    }
    for (size_t cell = 0; cell < cells; cell++) {
        map->costs[cell] = INFINITY;
        map->flags[cell] = SOLID;
    }
    map->least = 1;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            set_cost(map, (Point){x, y}, 1);
        }
    }
    return map;
}

void map_free(Map *map) {
    free_piles(map);
    void *parts[] = {map->costs,   map->flags,  map->nodes,  map->queue,
                     map->flooded, map->wanted, map->rows,   map->columns,
                     map->open,    map->heap,   map->slants, map};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        free(parts[i]);
    }
}

void set_flags(Map *map, Point at, int mask, int flags) {
    uint16_t *place = &map->flags[cell_at(map, at)];
    uint16_t old = *place;
    *place = (old & ~mask) | (flags & mask);
    map->edged_cells += !!(*place & (NO_ENTER | NO_LEAVE)) - !!(old & (NO_ENTER | NO_LEAVE));
    if (!(old & CLOSED) == !(*place & CLOSED)) {
        return;
    }
    int x = at.x + 1;
    int y = at.y + 1;
    map->rows[y * map->row_words + x / 64] ^= 1ull << x % 64;
    map->columns[x * map->column_words + y / 64] ^= 1ull << y % 64;
    map->open[cell_at(map, at) / 64] ^= 1ull << cell_at(map, at) % 64;
}

void set_cost(Map *map, Point at, double cost) {
    double *place = &map->costs[cell_at(map, at)];
    if (isfinite(*place)) {
        map->open_cells--;
        map->least_cells -= *place == map->least;
    }
    if (cost < map->least) {
        map->least = cost;
        map->least_cells = 0;
    }
    if (isfinite(cost)) {
        map->open_cells++;
        map->least_cells += cost == map->least;
    }
    *place = cost;
    set_flags(map, at, SOLID, isfinite(cost) ? 0 : SOLID);
}

/* Exact, not just a bound: otherwise ties would depend on the history of edits. */
double least_cost(Map *map) {
    if (!map->least_cells && map->open_cells) {
        map->least = INFINITY;
        for (int cell = 0; cell < map->stride * (map->height + 2); cell++) {
            if (map->costs[cell] < map->least) {
                map->least = map->costs[cell];
                map->least_cells = 0;
            }
            map->least_cells += map->costs[cell] == map->least;
        }
    }
    return map->least;
}

bool fits(const Map *map, const Walker *walker, Point at) {
    if (!inside(map, at) || walker->width > map->width - at.x ||
        walker->height > map->height - at.y) {
        return false;
    }
    for (int y = 0, cell = cell_at(map, at); y < walker->height; y++, cell += map->stride) {
        for (int x = 0; x < walker->width; x++) {
            if (map->flags[cell + x] & CLOSED) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a step in `direction` can end on `cell`, for searches that work backwards. */
bool can_step_to(const Map *map, const Walker *walker, int cell, int direction) {
    int from = cell - map->offsets[direction];
    bool is_small = walker->width == 1 && walker->height == 1;
    return (is_small ? !(map->flags[from] & CLOSED) : fits(map, walker, point_of(map, from))) &&
           can_step(map, walker, from, direction);
}
