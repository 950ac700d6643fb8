/* The open nodes of a search, in a binary heap. A node that improves is added again. */
#include <string.h>

#include "map.h"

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

/* Of equal totals, the one nearer the goal goes first: open ground is then crossed directly. */
static inline bool before(const Entry *a, const Entry *b) {
    return (a->total < b->total) | ((a->total == b->total) & (a->left < b->left));
}

static inline void rise(Entry *heap, size_t hole, Entry entry) {
    for (; hole && before(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = entry;
}

/* Note a way to `cell`, unless one as cheap is known. `left` is the least that remains. */
void offer(Map *map, int cell, int parent, double cost, double left) {
    Node *node = &map->nodes[cell];
    if (node->stamp > map->stamp || (node->stamp == map->stamp && node->cost <= cost)) {
        return;
    }
    if (map->heap_size == map->heap_room) {
        Entry *larger = realloc(map->heap, (2 * map->heap_room + 256) * sizeof(Entry));
        if (!larger) {
            map->out_of_memory = true;
            return;
        }
        map->heap = larger;
        map->heap_room = 2 * map->heap_room + 256;
    }
    *node = (Node){cost, map->stamp, parent};
    rise(map->heap, map->heap_size++, (Entry){cost + left, left, cell});
}

/* Close the best open cell and return it; 0, which is on the border, if there is none. */
int close_next(Map *map) {
    Entry *heap = map->heap;
    while (map->heap_size) {
        int cell = heap[0].cell;
        size_t size = --map->heap_size;
        size_t hole = 0;
        for (size_t child; (child = 2 * hole + 1) < size; hole = child) {
            child += before(&heap[child + 1], &heap[child]);
            if (child == size) {
                child--; /* that is the entry being placed */
            }
            heap[hole] = heap[child];
        }
        rise(heap, hole, heap[size]);
        if (map->nodes[cell].stamp == map->stamp) {
            map->nodes[cell].stamp++;
            return cell;
        }
    }
    return 0;
}
