/* What a search seldom does to its open nodes. The rest is in the header, to be inlined. */
#include "frontier.h"

void begin_search(Map *map) {
    if (map->stamp > UINT32_MAX - 4) {
        size_t cells = (size_t)map->stride * (map->height + 2);
        memset(map->nodes, 0, cells * sizeof(Node));
        memset(map->flooded, 0, cells * sizeof(uint32_t));
        memset(map->wanted, 0, cells * sizeof(uint32_t));
        map->stamp = 0;
    }
    map->stamp += 2;
    map->heap_size = 0;
}

bool grow_heap(Map *map) {
    Entry *larger = realloc(map->heap, (2 * map->heap_room + 256) * sizeof(Entry));
    if (!larger) {
        map->out_of_memory = true;
        return false;
    }
    map->heap = larger;
    map->heap_room = 2 * map->heap_room + 256;
    return true;
}
