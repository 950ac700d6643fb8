/* What crowd.c and roam.c have in common. */
#pragma once

#include "crowd.h"

/* Negative for a cell that is off the map. */
INLINE int cell_of(const Map *map, int64_t x, int64_t y) {
    return cell_within(x - map->origin.x, y - map->origin.y, map->width, map->height);
}

INLINE Faces *known_faces(Crowd *crowd, uint32_t num) {
    return &crowd->known[num * 0x9E3779B1u >> (32 - KNOWN_BITS)];
}

/* What each turn makes of a tile number. */
INLINE const uint32_t *turns_of(Crowd *crowd, uint32_t num) {
    Faces *known = known_faces(crowd, num);
    if (__builtin_expect(known->num != num, false)) {
        look_up_faces(crowd, num, known);
    }
    return known->turned;
}

static const uint32_t LUCK_STEP = 0x9E3779B9;

INLINE int way_of(uint32_t luck, bool diagonally) {
    luck = (luck ^ luck >> 16) * 0x21F0AAAD;
    luck = (luck ^ luck >> 15) * 0x735A2D97;
    return 1 + ((luck ^ luck >> 15) >> (diagonally ? 29 : 30));
}
