/* A coarse grid that finds the items near a box. The order of its answers breaks ties of
   contacts, so replays rely on it: columns, then rows, then the order of filing in a bucket. */
#pragma once

#include "objects.h"

/* The first column and row of some buckets, and the last. */
typedef struct {
    int64_t x0, y0, x1, y1;
} Span;
#define NOWHERE ((Span){0, 0, -1, -1})

/* Its items are borrowed from `members`. No bucket is empty. */
typedef struct Bucket {
    struct Bucket *next;
    int64_t column, row;
    int count, room;
    PyObject *items[];
} Bucket;

typedef struct {
    PyObject_HEAD
    /* Dicts that serve as ordered sets. The huge would fill too many buckets, and are near all. */
    PyObject *members, *huge;
    PyObject *key;
    Bucket **table;
    size_t slots, bucket_count;
} SpatialHash;

extern PyTypeObject *spatial_hash_type;

/* Far enough for any game, and near enough that the difference of two fits. */
#define FARTHEST_LINE 0x1p61

static inline int64_t bucket_line(double position) {
    double line = position * 0.25;
    line = line < FARTHEST_LINE ? greater(-FARTHEST_LINE, line) : FARTHEST_LINE;
    int64_t whole = line;
    return whole - (line < whole);
}

static inline Span span_of(Box box) {
    return (Span){bucket_line(box.left), bucket_line(box.top), bucket_line(box.right),
                  bucket_line(box.bottom)};
}

static inline double span_size(Span span) {
    return (double)(span.x1 - span.x0 + 1) * (double)(span.y1 - span.y0 + 1);
}

static inline bool is_huge(Span span) {
    return span_size(span) > 256;
}

const Bucket *hash_bucket(const SpatialHash *hash, int64_t column, int64_t row);

/* Each depth is found through the one before, so that one should have been loaded by now. */
typedef enum { SLOTS, BUCKETS, ITEMS } Depth;
void hash_load_early(const SpatialHash *hash, Span span, Depth depth);

/* These four return false after an error. Only a member may be filed. */
bool hash_admit(SpatialHash *hash, PyObject *item);
bool hash_file(SpatialHash *hash, PyObject *item, Span span);
bool hash_unfile(SpatialHash *hash, PyObject *item, Span span);
bool hash_remove(SpatialHash *hash, PyObject *item, Span span);

/* A new dict whose keys are every item in these buckets, and perhaps others. */
PyObject *hash_near(SpatialHash *hash, Span span);
