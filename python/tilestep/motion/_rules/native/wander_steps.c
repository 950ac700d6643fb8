/* The choice of a wanderer's next step, as `WanderJourney._decide` makes it among squares. */
#include "plain_steps.h"

typedef struct {
    Point here, home;
    int64_t radius;
} Range;

static int64_t reach(const Range *range, Point at) {
    int64_t across = llabs((int64_t)at.x - range->home.x);
    int64_t along = llabs((int64_t)at.y - range->home.y);
    return across > along ? across : along;
}

static bool is_in_range(const Range *range, int way) {
    int64_t there = reach(range, (Point){range->here.x + DX[way], range->here.y + DY[way]});
    return there <= range->radius || there <= reach(range, range->here);
}

static bool read_range(PyObject *journey, PyObject *step, Range *range) {
    PyObject *radius = SLOT(step, Wander, radius);
    range->radius = LONGEST;
    return (radius == Py_None || read_within(radius, LONGEST, &range->radius)) &&
           read_cell_tuple(SLOT(journey, Journey, _expected), &range->here) &&
           read_cell_tuple(SLOT(journey, Journey, home), &range->home);
}

/* Whether it tries a step now, and by the default rules. */
static bool is_due(const Parts *it, PyObject *journey, PyObject *step) {
    PyObject *config = SLOT(it->rules, HeroSteps, config);
    PyObject *tries = SLOT(journey, WanderJourney, _tries);
    return SLOT(journey, Journey, _delay) == known.zero &&
           PyFloat_AsDouble(SLOT(step, Wander, pause)) == 0 &&
           !PyObject_RichCompareBool(tries, SLOT(step, Wander, count), Py_EQ) &&
           IS(SLOT(it->mover, DynamicTileMover, face_handler), Dir8FaceHandler) &&
           SLOT(config, HeroMoverConfig, ignore_terrain) == Py_False &&
           SLOT(config, HeroMoverConfig, allow_out_bound) == Py_False;
}

/* Lists the open ways. Since a draw cannot be taken back, each must be plain and unheard. */
static int list_ways(const Parts *it, const Range *range, int last, PyObject **ways, int *count) {
    for (int way = LEFT; way <= last; way++) {
        Walk walk = {.from = range->here, .direction = way};
        int reason = is_in_range(range, way) ? judge_walk(it->walker, &walk) : BOUNDS;
        if (reason < FREE) {
            return reason == MISJUDGED ? FAILED : NOT_PLAIN;
        }
        if (reason != FREE) {
            continue;
        }
        Half half = {0};
        ways[*count] = PyTuple_GetItem(known.directions, way);
        int found = judge_route_step(it, ways[(*count)++], &half);
        release_half(&half);
        if (found != PLAIN) {
            return found;
        }
    }
    return *count ? PLAIN : NOT_PLAIN;
}

/* As `Random.choice`, among at most eight. -1 after an error. */
static int draw_place(PyObject *source, int count) {
    PyObject *bits = PyLong_FromLong(1 + (count >= 2) + (count >= 4) + (count >= 8));
    int place = count;
    while (place >= count) {
        PyObject *drawn = CALL_METHOD(source, getrandbits, bits);
        place = drawn ? PyLong_AsLong(drawn) : -1;
        Py_XDECREF(drawn);
    }
    Py_DECREF(bits);
    return place;
}

/* If it is PLAIN, the try has been counted, and `way` is a borrowed direction. */
int choose_wander_way(const Parts *it, PyObject *journey, PyObject *step, PyObject **way) {
    Range range;
    if (!IS(step, Wander) || !is_due(it, journey, step) || !read_range(journey, step, &range)) {
        return NOT_PLAIN;
    }
    PyObject *diagonal = SLOT(step, Wander, diagonal);
    PyObject *source = PyObject_GetAttr(SLOT(journey, WanderJourney, _world), known.names.random);
    if (!source) {
        return FAILED;
    }
    PyObject *ways[RIGHT_DOWN];
    int count = 0;
    int found = IS(source, Random) && PyBool_Check(diagonal)
                    ? list_ways(it, &range, diagonal == Py_True ? RIGHT_DOWN : DOWN, ways, &count)
                    : NOT_PLAIN;
    if (found == PLAIN) {
        int place = draw_place(source, count);
        *way = place < 0 ? NULL : ways[place];
        found = *way && add_one(&SLOT(journey, WanderJourney, _tries)) ? PLAIN : FAILED;
    }
    Py_DECREF(source);
    return found;
}
