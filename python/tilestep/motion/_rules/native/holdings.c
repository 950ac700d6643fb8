/* The index that holdings.h describes. */
#include "holdings.h"

/* Who blocks whom */

static bool is_lifted(const Holder *holder) {
    return !holder->is_crowd && SLOT(holder->owner, Walker, lifted) == Py_True;
}

/* Two block each other if they share a group. A box, static or lifted, shares every group. */
bool collide(const Holder *one, const Holder *other) {
    if (one == other || !Py_SIZE(other->groups) || (one && !Py_SIZE(one->groups))) {
        return false;
    }
    if (!one || one->groups == other->groups) {
        return true;
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(one->groups); i++) {
        for (Py_ssize_t j = 0; j < Py_SIZE(other->groups); j++) {
            if (PyTuple_GetItem(one->groups, i) == PyTuple_GetItem(other->groups, j)) {
                return true;
            }
        }
    }
    return is_lifted(one) || is_lifted(other);
}

/* Cells */

static bool is_same(Point one, Point other) {
    return one.x == other.x && one.y == other.y;
}

/* A cell's number in the Map of a box; negative outside it. */
static int cell_in(Box box, Point at) {
    return cell_within((int64_t)at.x - box.left, (int64_t)at.y - box.top, box.width, box.height);
}

/* Rows are spread evenly over the table, and the cells of a row stay side by side. */
Hold **bucket_of(const Holdings *floor, Point at) {
    uint32_t row = (uint32_t)at.y * 0x9E3779B9u >> (32 - floor->bucket_bits);
    return &floor->buckets[(row + at.x) & ((1u << floor->bucket_bits) - 1)];
}

static size_t bucket_count(const Holdings *floor) {
    return floor->buckets ? (size_t)1 << floor->bucket_bits : 0;
}

static const Hold *hold_from(const Hold *hold, Point at) {
    while (hold && !is_same(hold->at, at)) {
        hold = hold->next;
    }
    return hold;
}

/* The walkers' holds on a cell, in no order. */
const Hold *first_hold(const Holdings *floor, Point at) {
    return floor->buckets ? hold_from(*bucket_of(floor, at), at) : NULL;
}

const Hold *next_hold(const Hold *hold) {
    return hold_from(hold->next, hold->at);
}

/* Walkers */

static void update_bit(Holdings *floor, Point at) {
    int cell = floor->walker_bits ? cell_in(floor->box, at) : -1;
    if (cell >= 0) {
        clear_bit(floor->walker_bits, cell);
        set_bit(floor->walker_bits, cell, first_hold(floor, at));
    }
}

static void link_hold(Holdings *floor, Hold *hold) {
    Hold **bucket = bucket_of(floor, hold->at);
    hold->next = *bucket;
    *bucket = hold;
}

static void drop_holds(Holder *walker) {
    Holdings *floor = walker->floor;
    for (; walker->count; walker->count--, floor->hold_count--) {
        Hold *hold = &walker->holds[walker->count - 1];
        Hold **link = bucket_of(floor, hold->at);
        while (*link != hold) {
            link = &(*link)->next;
        }
        *link = hold->next;
        update_bit(floor, hold->at);
    }
}

static bool grow_table(Holdings *floor, size_t holds) {
    int bits = 3;
    while (bits < 28 && (size_t)1 << bits < 6 * holds) {
        bits++;
    }
    Hold **old = floor->buckets;
    size_t old_count = bucket_count(floor);
    Hold **buckets = calloc((size_t)1 << bits, sizeof(Hold *));
    if (!buckets) {
        return PyErr_NoMemory();
    }
    floor->buckets = buckets;
    floor->bucket_bits = bits;
    for (size_t i = 0; i < old_count; i++) {
        for (Hold *hold = old[i], *next; hold; hold = next) {
            next = hold->next;
            link_hold(floor, hold);
        }
    }
    free(old);
    return true;
}

/* Puts a walker on a floor, holding nothing, with room for so many holds and at least `few`. */
bool make_room(Holdings *floor, Holder *walker, int count) {
    Py_INCREF((PyObject *)floor);
    leave_floor(walker);
    walker->floor = floor;
    if (count > walker->room) {
        Hold *holds = malloc(count * sizeof(Hold));
        if (!holds) {
            return PyErr_NoMemory();
        }
        if (walker->holds != walker->few) {
            free(walker->holds);
        }
        walker->holds = holds;
        walker->room = count;
    }
    size_t holds = floor->hold_count + count;
    return 3 * holds < bucket_count(floor) || grow_table(floor, holds);
}

/* The walker must have room for it. */
void add_hold(Holder *walker, Point at, int storey) {
    Hold *hold = &walker->holds[walker->count++];
    *hold = (Hold){.at = at, .holder = walker, .storey = storey};
    link_hold(walker->floor, hold);
    walker->floor->hold_count++;
    update_bit(walker->floor, at);
}

void leave_floor(Holder *holder) {
    Holdings *floor = holder->floor;
    if (!floor) {
        return;
    }
    drop_holds(holder);
    if (holder->is_crowd) {
        Holder **link = &floor->crowds;
        while (*link != holder) {
            link = &(*link)->next_crowd;
        }
        *link = holder->next_crowd;
    }
    if (!floor->crowds) {
        free(floor->walker_bits);
        floor->walker_bits = NULL;
    }
    Py_CLEAR(holder->floor);
}

/* Crowds */

void add_crowd(Holdings *floor, Holder *crowd) {
    Py_INCREF((PyObject *)floor);
    leave_floor(crowd);
    crowd->floor = floor;
    crowd->next_crowd = floor->crowds;
    floor->crowds = crowd;
}

static bool lay_walkers(Holdings *floor, Box box) {
    free(floor->walker_bits);
    floor->box = box;
    floor->walker_bits = calloc((size_t)(box.width + 2) * (box.height + 2) / 64 + 1, 8);
    if (!floor->walker_bits) {
        return PyErr_NoMemory();
    }
    for (size_t i = 0; i < bucket_count(floor); i++) {
        for (const Hold *hold = floor->buckets[i]; hold; hold = hold->next) {
            update_bit(floor, hold->at);
        }
    }
    return true;
}

/* A crowd makes its bits only when they are needed, since a restore may change the map many times
   over. That runs the kit's Python, and none of a game's. */
bool lay_crowds(Holdings *floor) {
    for (Holder *crowd = floor->crowds; crowd; crowd = crowd->next_crowd) {
        if (!crowd->bits && !succeeded(PyObject_GetAttr(crowd->owner, known.names.ground))) {
            return false;
        }
        if (!crowd->bits) {
            PyErr_SetString(PyExc_RuntimeError, "an earlier error has left a crowd without cells");
            return false;
        }
    }
    return true;
}

/* The caller frees `rivals->crowds`. They last until Python next runs. */
bool find_rivals(const Holder *crowd, Rivals *rivals) {
    Holdings *floor = crowd->floor;
    *rivals = (Rivals){.asker = crowd};
    if (!floor) {
        return true;
    }
    bool is_laid = floor->walker_bits && !memcmp(&floor->box, &crowd->box, sizeof(Box));
    if (!lay_crowds(floor) || (floor->hold_count && !is_laid && !lay_walkers(floor, crowd->box))) {
        return false;
    }
    rivals->walkers = floor->hold_count ? floor->walker_bits : NULL;
    int count = 0;
    for (const Holder *other = floor->crowds; other; other = other->next_crowd) {
        count += collide(crowd, other);
    }
    if (count && !(rivals->crowds = malloc(count * sizeof(uint64_t *)))) {
        return PyErr_NoMemory();
    }
    for (const Holder *other = floor->crowds; other; other = other->next_crowd) {
        if (collide(crowd, other)) {
            rivals->crowds[rivals->crowd_count++] = other->bits;
        }
    }
    return true;
}

/* Questions */

static bool blocks(const Hold *hold, const Holder *asker, int storey) {
    return (storey == ANY_STOREY || hold->storey == storey) && collide(asker, hold->holder);
}

/* Crowds keep to the ground. */
static const Holder *crowds_on(const Holdings *floor, int whom, int storey) {
    return whom & CROWDS && storey <= 0 ? floor->crowds : NULL;
}

bool is_held_against(const Holdings *floor, const Holder *asker, int whom, Point at, int storey) {
    for (const Hold *it = whom & WALKERS ? first_hold(floor, at) : NULL; it; it = next_hold(it)) {
        if (blocks(it, asker, storey)) {
            return true;
        }
    }
    for (const Holder *it = crowds_on(floor, whom, storey); it; it = it->next_crowd) {
        int cell = cell_in(it->box, at);
        if (cell >= 0 && bit_at(it->bits, cell) && collide(asker, it)) {
            return true;
        }
    }
    return false;
}

bool is_held_by_walker(const Holder *crowd, int cell) {
    Box box = crowd->box;
    Point at = {box.left + cell % (box.width + 2) - 1, box.top + cell / (box.width + 2) - 1};
    return is_held_against(crowd->floor, crowd, WALKERS, at, 0);
}

static bool append(Points *cells, Point at) {
    /* It has room up to the next power of two. */
    if (!(cells->count & (cells->count - 1))) {
        Point *grown = realloc(cells->at, (cells->count ? 2 * cells->count : 1) * sizeof(Point));
        if (!grown) {
            return PyErr_NoMemory();
        }
        cells->at = grown;
    }
    cells->at[cells->count++] = at;
    return true;
}

static bool list_members(const Holder *crowd, Box near, Points *cells) {
    Box box = crowd->box;
    int64_t left = near.left > box.left ? near.left : box.left;
    int64_t top = near.top > box.top ? near.top : box.top;
    int64_t right = fmin((double)near.left + near.width, (double)box.left + box.width);
    int64_t bottom = fmin((double)near.top + near.height, (double)box.top + box.height);
    for (int64_t y = top; y < bottom && left < right; y++) {
        int first = cell_in(box, (Point){left, y});
        for (int x = 0; x < right - left; x++) {
            if (bit_at(crowd->bits, first + x) && !append(cells, (Point){left + x, y})) {
                return false;
            }
        }
    }
    return true;
}

/* Adds the cells that are held against the asker, of crowds only those in `near`. A cell comes
   once for each holder. The caller frees them, even on failure. */
bool list_held(const Holdings *floor, const Holder *asker, int whom, int storey, Box near,
               Points *cells) {
    for (size_t i = 0; whom & WALKERS && i < bucket_count(floor); i++) {
        for (const Hold *hold = floor->buckets[i]; hold; hold = hold->next) {
            if (blocks(hold, asker, storey) && !append(cells, hold->at)) {
                return false;
            }
        }
    }
    for (const Holder *it = crowds_on(floor, whom, storey); it; it = it->next_crowd) {
        if (collide(asker, it) && !list_members(it, near, cells)) {
            return false;
        }
    }
    return true;
}
