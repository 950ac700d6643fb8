/* The next step of a route that has only to go on. Searching, and all that is done when its way
   is closed, is left to ../../_journeys. */
#include "plain_steps.h"

static bool is_at(PyObject *cell, PyObject *x, PyObject *y) {
    Point one, other;
    return read_cell_tuple(cell, &one) && read_cell(x, y, &other) && one.x == other.x &&
           one.y == other.y;
}

static bool is_on_tile(PyObject *cell, PyObject *tile) {
    return is_at(cell, SLOT(tile, DynamicTile, _x), SLOT(tile, DynamicTile, _y));
}

/* As `FollowJourney._decide`: whether its target still makes for the cell at which it aimed. */
static bool keeps_aim(const Parts *it, PyObject *journey, PyObject *step) {
    PyObject *target = SLOT(step, Follow, target);
    PyObject *hero = SLOT(it->turns, Turns, chosen);
    if (target == Py_None && IS(hero, Walker)) {
        target = SLOT(hero, Walker, tile);
    }
    if (!IS(target, DynamicTile) || SLOT(target, DynamicTile, _deleted) != Py_False ||
        SLOT(SLOT(target, DynamicTile, _layer), DynamicLayer, _floor) !=
            SLOT(it->layer, DynamicLayer, _floor) ||
        SLOT(journey, Journey, _strikes) != known.zero ||
        SLOT(journey, Journey, _arrived) != Py_False) {
        return false;
    }
    PyObject *goal = SLOT(journey, FollowJourney, _goal);
    PyObject *leader = SLOT(target, DynamicTile, _walker);
    PyObject *claim = IS(leader, Walker) ? SLOT(leader, Walker, claim) : Py_None;
    PyObject *aim = IS(claim, Claim) ? SLOT(claim, Claim, target) : Py_None;
    return aim == Py_None ? is_on_tile(goal, target)
                          : is_at(goal, PyTuple_GetItem(aim, 0), PyTuple_GetItem(aim, 1));
}

/* Whether the step that is next in line is under way, and its walker where it expects. */
static bool is_under_way(const Parts *it, PyObject *journey, PyObject *step) {
    bool is_known =
        IS(journey, MoveToJourney) || IS(journey, FollowJourney) || IS(journey, WanderJourney);
    return it->walker && is_known && SLOT(journey, Journey, step) == step &&
           SLOT(journey, Journey, over) == Py_False &&
           SLOT(it->run, MoverController, _reason) == Py_None &&
           PyObject_Size(SLOT(it->run, MoverController, queue)) &&
           is_on_tile(SLOT(journey, Journey, _expected), it->tile);
}

/* Fills in a new `half`, which the caller releases. It is PLAIN only if nobody would hear. */
int judge_route_step(const Parts *it, PyObject *way, Half *half) {
    if (!way || !(half->step = PyDict_GetItemWithError(known.DIRS, way))) {
        return PyErr_Occurred() ? FAILED : NOT_PLAIN;
    }
    find_way(it, half);
    int found = judge_start(it, half);
    bool is_heard = found == PLAIN && is_motion_heard(it, half, STEP_STARTED);
    return found == HELD_UP || is_heard ? NOT_PLAIN : found;
}

/* For a `move_to` or a `follow`: takes the next step off its way, if that is all there is to do. */
static int keep_to_way(const Parts *it, PyObject *journey, PyObject *step, Half *half) {
    PyObject *ways = SLOT(journey, Journey, _way);
    bool keeps = IS(journey, FollowJourney)
                     ? IS(step, Follow) && keeps_aim(it, journey, step)
                     : IS(step, MoveTo) && SLOT(step, MoveTo, foresee_ice) == Py_False;
    if (!keeps || !PyObject_Size(ways)) {
        return NOT_PLAIN;
    }
    PyObject *way = PySequence_GetItem(ways, 0);
    int found = judge_route_step(it, way, half);
    Py_XDECREF(way);
    if (found == PLAIN && IS(journey, FollowJourney)) {
        PUT(journey, Journey, _delay, known.zero);
    }
    return found == PLAIN && PySequence_DelItem(ways, 0) ? FAILED : found;
}

static int wander(const Parts *it, PyObject *journey, PyObject *step, Half *half) {
    PyObject *way;
    int found = choose_wander_way(it, journey, step, &way);
    return found == PLAIN ? judge_route_step(it, way, half) : found;
}

/* As `Journey.advance`. */
static bool note_step(PyObject *journey, const Half *half) {
    PUT(journey, Journey, _expected, half->target);
    PUT(journey, Journey, _arrived, Py_False);
    if (SLOT(journey, Journey, _reaches) == Py_True) {
        PUT(journey, Journey, _stuck, known.zero);
    }
    return add_one(&SLOT(journey, Journey, _steps));
}

/* `step` is next in line, and stays so. */
int walk_route_quietly(const Parts *it, PyObject *step) {
    PyObject *journey = SLOT(it->run, MoverController, unfolding);
    if (!is_under_way(it, journey, step)) {
        return NOT_PLAIN;
    }
    Half half = {0};
    int found = (IS(journey, WanderJourney) ? wander : keep_to_way)(it, journey, step, &half);
    if (found == PLAIN && !(note_step(journey, &half) && set_out_quietly(it, &half))) {
        found = FAILED;
    }
    release_half(&half);
    return found;
}
