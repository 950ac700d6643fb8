/* One act of one member: what crowd.c and roam.c have in common. */
#pragma once

#include "crowd.h"

typedef struct {
    Crowd *crowd;
    Pose *pose;
    Mind *mind;
    int row;
    int64_t now;
} Act;

/* Negative for a cell that is off the map. */
INLINE int cell_of(const Map *map, int64_t x, int64_t y) {
    uint64_t column = x - map->origin.x;
    uint64_t row = y - map->origin.y;
    bool is_on = (column < (uint64_t)map->width) & (row < (uint64_t)map->height);
    return is_on ? (int)((row + 1) * map->stride + column + 1) : -1;
}

static inline bool is_held(const void *index, int cell) {
    const Crowd *crowd = index;
    return bit_at(crowd->bits, cell) | is_held_by_rivals(&crowd->rivals, cell);
}

INLINE void take_cell(const Act *act, int cell) {
    set_bit(act->crowd->bits, cell, true);
    act->crowd->cells[cell] = act->row;
}

INLINE void act_in(const Act *act, int state, int64_t delay) {
    Mind *mind = act->mind;
    act->pose->state = state;
    mind->due = act->now + delay;
    mind->order = ++act->crowd->counts->order;
    agenda_add(act->crowd->agenda, (Date){mind->due, mind->order, act->row});
}

INLINE int search_faces(const Crowd *crowd, uint32_t num) {
    int place = 0;
    for (int size = crowd->face_count; size > 1; size -= size / 2) {
        place += crowd->faces[place + size / 2].num <= num ? size / 2 : 0;
    }
    return place;
}

INLINE void turn_to(const Act *act, unsigned face) {
    const Crowd *crowd = act->crowd;
    Pose *pose = act->pose;
    uint32_t num = pose->num;
    pose->face = face = face < 9 ? face : UNKNOWN;
    if (!crowd->face_count) {
        return;
    }
    int *hint = &crowd->face_hints[num * 0x9E3779B1u >> (32 - HINT_BITS)];
    if (*hint >= crowd->face_count || crowd->faces[*hint].num != num) {
        *hint = search_faces(crowd, num);
    }
    if (crowd->faces[*hint].num == num) {
        pose->num = crowd->faces[*hint].turned[face];
    }
}

static const uint32_t LUCK_STEP = 0x9E3779B9;

INLINE int way_of(uint32_t luck, bool diagonally) {
    luck = (luck ^ luck >> 16) * 0x21F0AAAD;
    luck = (luck ^ luck >> 15) * 0x735A2D97;
    return 1 + ((luck ^ luck >> 15) >> (diagonally ? 29 : 30));
}

INLINE int roll_way(Mind *mind, bool diagonally) {
    return way_of(mind->luck += LUCK_STEP, diagonally);
}

/* How many acts ahead a member's rows are asked for, and then the cells by it. The cells of a
   small map stay in the processor's cache anyway. */
enum { ROWS_AHEAD = 16, CELLS_AHEAD = 6, SMALL_MAP = 1 << 17 };

/* Members act in no order of memory, so ask early for what they need. Of those who roam, it is
   known where they will try to go. */
INLINE void look_ahead(const Crowd *crowd, bool they_roam) {
    const Map *map = crowd->map;
    int row = agenda_guess(crowd->agenda, ROWS_AHEAD);
    if (row >= 0) {
        /* A row may lie across two lines of the cache. */
        __builtin_prefetch(&crowd->poses[row], 1);
        __builtin_prefetch(&crowd->poses[row].move, 1);
        __builtin_prefetch(&crowd->minds[row], 1);
        __builtin_prefetch(&crowd->minds[row].came_y, 1);
    }
    if (map->stride * map->height < SMALL_MAP ||
        (row = agenda_guess(crowd->agenda, CELLS_AHEAD)) < 0) {
        return;
    }
    const Pose *pose = &crowd->poses[row];
    int cell = cell_of(map, (int64_t)pose->x + pose->dx, (int64_t)pose->y + pose->dy);
    if (cell < 0) {
        return;
    }
    if (they_roam) {
        int target = cell + map->offsets[way_of(crowd->minds[row].luck + LUCK_STEP, false)];
        __builtin_prefetch(&crowd->cells[target], 1);
        __builtin_prefetch(&map->flags[cell]);
        __builtin_prefetch(&map->flags[target]);
        return;
    }
    for (int y = -1; y <= 1; y++) {
        __builtin_prefetch(&crowd->cells[cell + y * map->stride], 1);
        __builtin_prefetch(&map->flags[cell + y * map->stride]);
    }
}
