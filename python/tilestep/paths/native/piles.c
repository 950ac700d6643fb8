/* What a fast search seldom does to its open nodes. An entry of the heap is a pile, as its number
   inverted, or else a single cell whose pile was in use for another total. */
#include "piles.h"

/* One more pile is on top whenever the best entry was a single cell. */
enum { SINGLE = PILES };

static void clear(Pile *pile) {
    pile->total = NO_TOTAL;
    pile->size = 0;
}

static void put(Map *map, Pile *pile, int cell) {
    if (pile->size == pile->room) {
        int *larger = realloc(pile->cells, (2 * (size_t)pile->room + 16) * sizeof(int));
        if (!larger) {
            map->out_of_memory = true;
            return;
        }
        pile->cells = larger;
        pile->room = 2 * pile->room + 16;
    }
    pile->cells[pile->size++] = cell;
}

bool begin_piles(Piles *piles, Map *map, int start, double spacing) {
    if (!map->piles) {
        if (!(map->piles = calloc(PILES + 1, sizeof(Pile)))) {
            map->out_of_memory = true;
            return false;
        }
        for (int i = 0; i < PILES; i++) {
            clear(&map->piles[i]);
        }
    }
    Pile *top = &map->piles[SINGLE];
    *piles = (Piles){map, map->nodes, map->stamp, map->piles, top, 1 / spacing};
    offer(map, start, 0, 0, 0);
    return true;
}

void end_piles(const Piles *piles) {
    const Map *map = piles->map;
    clear(piles->top);
    for (size_t i = 0; i < map->heap_size; i++) {
        if (map->heap[i].cell < 0) {
            clear(&map->piles[~map->heap[i].cell]);
        }
    }
}

void free_piles(Map *map) {
    for (int i = 0; map->piles && i <= SINGLE; i++) {
        free(map->piles[i].cells);
    }
    free(map->piles);
}

void pile_slowly(Map *map, Pile *pile, uint64_t total, int cell) {
    if (pile->total != total) {
        if (map->heap_size == map->heap_room && !grow_heap(map)) {
            return;
        }
        bool is_free = pile->total == NO_TOTAL;
        int what = is_free ? ~(int)(pile - map->piles) : cell;
        rise(map->heap, map->heap_size++, (Entry){.total = total, .cell = what});
        if (!is_free) {
            return;
        }
        pile->total = total;
    }
    put(map, pile, cell);
}

Pile *next_pile(Map *map, Pile *used) {
    clear(used);
    if (!map->heap_size) {
        return used;
    }
    int what = take_first(map);
    if (what < 0) {
        return &map->piles[~what];
    }
    put(map, &map->piles[SINGLE], what);
    return &map->piles[SINGLE];
}
