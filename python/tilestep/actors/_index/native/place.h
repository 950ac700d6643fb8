/* An entity's box and its way, which keeps itself filed in the index of its floor and kind. */
#pragma once

#include "spatial_hash.h"

/* The numbers of a `Motion`, if it `is_set`. Whole microseconds are exact in a double. */
typedef struct {
    bool is_set;
    Pair target, way;
    double start, duration;
} Stride;

#define PLACE_OBJECTS(DO)                                                                          \
    DO(id) DO(kind) DO(floor) DO(tile) DO(tile_id) DO(size_tuple) DO(index) DO(clock) DO(buckets)

typedef struct {
    PyObject_HEAD
    /* Around its box and its step. A search rules most neighbours out by these two alone. */
    Box bounds;
    uint64_t last_search;
    /* With a tile, `point` is the centre on the tile's cell, which a step changes on landing. */
    Pair point, size, velocity;
    /* Counts the times that `point` was set, which is how the sweep learns of a move. */
    uint64_t moves;
    char spatial, removed, listed;
    PLACE_OBJECTS(DECLARE_OBJECT)
    Span span;
    Stride current, landed;
} Place;

extern PyTypeObject *place_type;

/* Put the centre of one that has no tile on a point. False after an error. */
bool place_move(Place *place, Pair point);

/* Its tile has begun a step, or has none any more. False after an error. */
bool place_set_out(Place *place, const Stride *step);

/* Its tile is on another cell, covers so many `cells`, and may be in the middle of a `next` step.
   False after an error. */
bool place_arrive(Place *place, Pair cell, Pair cells, double now, const Stride *next);

/* Its centre at a time, along the step in progress and the one before. */
Pair place_at(const Place *place, double time);

/* Call `visit` for all members that touch a box, and for some that are close to it, until it
   returns false. It must run no Python code, which could file a place anew. */
bool visit_touching(SpatialHash *buckets, Box box, bool (*visit)(void *, Place *), void *context);
