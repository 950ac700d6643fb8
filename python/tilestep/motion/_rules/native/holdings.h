/* Who holds which cells of a floor. Walkers, crowds and searches all ask here.

   A walker's holds are in a hash table, so a floor costs nothing for its size, and a cell may be
   anywhere and have any number of holders. A crowd's are a bit for each cell of the map. */
#pragma once

#include "held_bits.h"
#include "known.h"

enum { ANY_STOREY = -1 };
/* Whom a question is about. The numbers are those of ../occupancy.py. */
enum { WALKERS = 1, CROWDS = 2 };

/* A cell that no Point can name has this `x`, and its number in `far_cells` as `y`. */
#define FAR_COLUMN INT32_MIN

typedef struct {
    int left, top, width, height;
} Box;

typedef struct Hold {
    Point at;
    struct Hold *next; /* in its bucket */
    Holder *holder;
    int storey;
} Hold;

/* It owns none of its holders: each leaves before it is freed. */
typedef struct {
    PyObject_HEAD
    Hold **buckets;
    int bucket_bits;
    size_t hold_count;
    Holder *crowds;
    /* Only while there are crowds: their box, and a bit for each cell of it that has a Hold. */
    Box box;
    uint64_t *walker_bits;
    PyObject *far_cells; /* a dict, from cell to number and back */
    int far_count;
} Holdings;

/* A walker or a crowd. It is on one floor at most. */
struct Holder {
    PyObject_HEAD
    Holdings *floor;
    PyObject *owner;
    PyObject *groups; /* a tuple, in which equal names are one object */
    bool is_crowd;
    /* A walker's. `few` is enough for any step of one who covers a cell. */
    int count, room;
    Hold *holds, few[4];
    /* A crowd's. `bits` is the memory of `array`, and NULL until its owner has a `ground`. */
    Holder *next_crowd;
    Box box;
    PyObject *array;
    uint64_t *bits;
};

/* holdings.c. All that return false have set an error. */
bool collide(const Holder *one, const Holder *other);
void leave_floor(Holder *holder);
bool make_room(Holdings *floor, Holder *walker, int count);
void add_hold(Holder *walker, Point at, int storey);
void add_crowd(Holdings *floor, Holder *crowd);
bool lay_crowds(Holdings *floor);
bool find_rivals(const Holder *crowd, Rivals *rivals);
Hold **bucket_of(const Holdings *floor, Point at);
const Hold *first_hold(const Holdings *floor, Point at);
const Hold *next_hold(const Hold *hold);

/* These need `lay_crowds` first. With no `asker` they ask for a static box. */
bool is_held_against(const Holdings *floor, const Holder *asker, int whom, Point at, int storey);
bool list_held(const Holdings *floor, const Holder *asker, int whom, int storey, Box near,
               Points *cells);

/* holdings_module.c */
int as_holder(PyObject *object, Holder **holder);

static inline Holder *holder_of(PyObject *walker) {
    return (Holder *)SLOT(walker, Walker, holder);
}
