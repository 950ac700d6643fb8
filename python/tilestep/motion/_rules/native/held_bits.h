/* What a crowd's inner loop sees of its floor's holdings: a bit for each cell, numbered as in a
   Map. The bits of a large floor stay in the processor's cache, where a number a cell would not. */
#pragma once

#include "map.h"

typedef struct Holder Holder;

/* The number of a cell that is counted from the top left of so many; negative outside them. */
INLINE int cell_within(uint64_t column, uint64_t row, int width, int height) {
    bool is_on = (column < (uint64_t)width) & (row < (uint64_t)height);
    return is_on ? (int)((row + 1) * (width + 2) + column + 1) : -1;
}

INLINE bool bit_at(const uint64_t *bits, int cell) {
    return bits[(unsigned)cell / 64] >> (unsigned)cell % 64 & 1;
}

INLINE void set_bit(uint64_t *bits, int cell, bool is_set) {
    bits[(unsigned)cell / 64] |= (uint64_t)is_set << (unsigned)cell % 64;
}

INLINE void clear_bit(uint64_t *bits, int cell) {
    bits[(unsigned)cell / 64] &= ~((uint64_t)1 << (unsigned)cell % 64);
}

/* All who may hold a cell against a crowd, beside its own members. */
typedef struct {
    const Holder *asker;
    const uint64_t **crowds;
    int crowd_count;
    const uint64_t *walkers; /* where any walker is, of whatever group; NULL if none is anywhere */
} Rivals;

/* holdings.c */
__attribute__((pure, cold)) bool is_held_by_walker(const Holder *crowd, int cell);

INLINE bool is_held_by_rivals(const Rivals *rivals, int cell) {
    bool is_held = false;
    for (int i = 0; i < rivals->crowd_count; i++) {
        is_held |= bit_at(rivals->crowds[i], cell);
    }
    if (rivals->walkers && bit_at(rivals->walkers, cell)) {
        is_held |= is_held_by_walker(rivals->asker, cell);
    }
    return is_held;
}
