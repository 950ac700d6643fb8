/* The next step of a `move_to` or a `follow` whose way is chosen and still open. Choosing a way,
   and all that is done when it closes, is left to ../../_journeys. */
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

/* Whether the journey would do nothing but take the next step of its way, if that is open. */
static bool goes_on(const Parts *it, PyObject *journey, PyObject *step) {
    if (!it->walker || !(IS(journey, MoveToJourney) || IS(journey, FollowJourney)) ||
        SLOT(journey, Journey, step) != step || SLOT(journey, Journey, over) != Py_False ||
        SLOT(it->run, MoverController, _reason) != Py_None ||
        !PyObject_Size(SLOT(it->run, MoverController, queue)) ||
        !PyObject_Size(SLOT(journey, Journey, _way)) ||
        !is_on_tile(SLOT(journey, Journey, _expected), it->tile)) {
        return false;
    }
    if (IS(journey, MoveToJourney)) {
        return IS(step, MoveTo) && SLOT(step, MoveTo, foresee_ice) == Py_False;
    }
    return IS(step, Follow) && keeps_aim(it, journey, step);
}

/* As `Journey.advance`. */
static bool note_step(PyObject *journey, const Half *half) {
    PUT(journey, Journey, _expected, half->target);
    PUT(journey, Journey, _arrived, Py_False);
    if (SLOT(journey, Journey, _reaches) == Py_True) {
        PUT(journey, Journey, _stuck, known.zero);
    }
    if (IS(journey, FollowJourney)) {
        PUT(journey, Journey, _delay, known.zero);
    }
    return add_one(&SLOT(journey, Journey, _steps)) &&
           !PySequence_DelItem(SLOT(journey, Journey, _way), 0);
}

/* `step` is next in line, and stays so. */
int walk_route_quietly(const Parts *it, PyObject *step) {
    PyObject *journey = SLOT(it->run, MoverController, unfolding);
    if (!goes_on(it, journey, step)) {
        return NOT_PLAIN;
    }
    PyObject *way = PySequence_GetItem(SLOT(journey, Journey, _way), 0);
    Half half = {.step = way ? PyDict_GetItemWithError(known.DIRS, way) : NULL};
    Py_XDECREF(way);
    if (!half.step) {
        return PyErr_Occurred() ? FAILED : NOT_PLAIN;
    }
    find_way(it, &half);
    int found = judge_start(it, &half);
    if (found == HELD_UP || (found == PLAIN && is_motion_heard(it, &half, STEP_STARTED))) {
        found = NOT_PLAIN;
    }
    if (found == PLAIN && !(note_step(journey, &half) && set_out_quietly(it, &half))) {
        found = FAILED;
    }
    release_half(&half);
    return found;
}
