/* The open nodes of a search, in a binary heap. A node that improves is added again.

   Where two entries are equal, their places in the heap decide which goes first, and so which of
   two equally cheap routes is taken. Recordings depend on that: a queue of any other shape, or one
   that is given other entries, would not replay them. */
#pragma once

#include <string.h>

#include "map.h"

void begin_search(Map *map);
bool grow_heap(Map *map);

/* Of equal totals, the one nearer the goal goes first: open ground is then crossed directly. */
static inline bool goes_first(const Entry *a, const Entry *b) {
    return a->total < b->total + (a->left < b->left);
}

static inline void rise(Entry *heap, size_t hole, Entry entry) {
    for (; hole && goes_first(&entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = entry;
}

/* Whether no way to `cell` is known that is as cheap. */
static inline bool improves(const Map *map, int cell, double cost) {
    const Node *node = &map->nodes[cell];
    return (node->stamp < map->stamp) | ((node->stamp == map->stamp) & (cost < node->cost));
}

/* Note a way that `improves`. `left` is the least that remains. */
static inline void open_node(Map *map, int cell, int parent, double cost, double left) {
    if (map->heap_size == map->heap_room && !grow_heap(map)) {
        return;
    }
    map->nodes[cell] = (Node){cost, map->stamp, parent};
    Entry entry = {.cell = cell};
    memcpy(&entry.total, &(double){cost + left}, sizeof entry.total);
    memcpy(&entry.left, &(float){left}, sizeof entry.left);
    rise(map->heap, map->heap_size++, entry);
}

static inline void offer(Map *map, int cell, int parent, double cost, double left) {
    if (improves(map, cell, cost)) {
        open_node(map, cell, parent, cost, left);
    }
}

/* Take the first entry off a heap that has one, and return its cell. */
static inline int take_first(Map *map) {
    Entry *heap = map->heap;
    int cell = heap[0].cell;
    size_t size = --map->heap_size;
    size_t hole = 0;
    size_t child;
    for (; (child = 2 * hole + 1) + 1 < size; hole = child) {
        child += goes_first(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
    }
    if (child < size) {
        heap[hole] = heap[child];
        hole = child;
    }
    rise(heap, hole, heap[size]);
    return cell;
}

/* Close the best open cell and return it; 0, which is on the border, if there is none. */
static inline int close_next(Map *map) {
    while (map->heap_size) {
        int cell = take_first(map);
        if (map->nodes[cell].stamp == map->stamp) {
            map->nodes[cell].stamp++;
            return cell;
        }
    }
    return 0;
}
