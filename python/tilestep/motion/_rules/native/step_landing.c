/* The second half of a plain step: the tile takes its cell, and its claim is dropped. */
#include "plain_steps.h"

static int judge_claim(const Parts *it, Half *half) {
    PyObject *claim = SLOT(it->walker, Walker, claim);
    if (!IS(claim, Claim) || SLOT(claim, Claim, _pushes) != Py_False ||
        SLOT(claim, Claim, carrier) != Py_None || !is_small_on_flat(it->walker) ||
        !read_cell_tuple(SLOT(claim, Claim, target), &half->to)) {
        return NOT_PLAIN;
    }
    half->target = Py_NewRef(SLOT(claim, Claim, target));
    /* `Walker.after_move` drops a slide that is next in line. */
    PyObject *queue = SLOT(it->run, MoverController, queue);
    if (!PyObject_Size(queue)) {
        return PLAIN;
    }
    PyObject *next = PySequence_GetItem(queue, 0);
    if (!next) {
        return FAILED;
    }
    bool slides = !IS(next, Dir) && PyObject_TypeCheck(next, (PyTypeObject *)known.Slide);
    Py_DECREF(next);
    return !slides;
}

static int judge_landing(const Parts *it, Half *half) {
    half->move = SLOT(it->stepper, Stepper, move);
    half->face = SLOT(it->stepper, Stepper, face);
    int found = is_walk(half->step) ? find_origin(it, half) : NOT_PLAIN;
    if (found == PLAIN) {
        found = it->walker ? judge_claim(it, half) : find_neighbour(half);
    }
    if (found == PLAIN && !it->walker && !make_target(half)) {
        return FAILED;
    }
    return found == PLAIN ? find_num(it, half) : found;
}

/* As `HeroSteps._is_unnoticed`: whether no trigger or slide can follow the step. */
static int is_unnoticed(const Parts *it, const Half *half) {
    if (!it->walker) {
        return true;
    }
    PyObject *triggers = SLOT(SLOT(it->rules, HeroSteps, referee), Referee, triggers);
    PyObject *ground = SLOT(SLOT(it->walker, Walker, occupancy), Occupancy, map);
    if (PySet_Size(SLOT(triggers, Triggers, for_anyone))) {
        return false;
    }
    if (SLOT(ground, RuleMap, may_have_ice) == Py_False) {
        return true;
    }
    int is_slippery = truth_of(CALL_METHOD(ground, is_slippery, half->target));
    return is_slippery < 0 ? FAILED : !is_slippery;
}

/* As `DynamicLayer._take_off`. */
static bool take_off(PyObject *by_cell, PyObject *tile, PyObject *cell) {
    PyObject *there = PyDict_GetItemWithError(by_cell, cell);
    if (!there || !PyList_CheckExact(there)) {
        return !PyDict_DelItem(by_cell, cell);
    }
    Py_ssize_t place = PySequence_Index(there, tile);
    return place >= 0 && !PySequence_DelItem(there, place) &&
           (Py_SIZE(there) > 1 || !PyDict_SetItem(by_cell, cell, PyList_GetItem(there, 0)));
}

/* As `DynamicLayer._put_on`. */
static bool put_on(PyObject *by_cell, PyObject *tile, PyObject *cell) {
    PyObject *there = PyDict_GetItemWithError(by_cell, cell);
    if (there && PyList_CheckExact(there)) {
        return !PyList_Append(there, tile);
    }
    PyObject *tiles = there ? Py_BuildValue("[OO]", there, tile) : Py_NewRef(tile);
    bool is_put = tiles && !PyDict_SetItem(by_cell, cell, tiles);
    Py_XDECREF(tiles);
    return is_put;
}

static void start_landing(const Parts *it) {
    if (it->walker) {
        PUT(SLOT(it->walker, Walker, claim), Claim, landing, Py_True);
    }
    PUT(it->run, MoverController, _current, Py_None);
}

/* Writes the facing, the number and the cell. */
static bool arrive(const Parts *it, const Half *half) {
    PUT(it->tile, DynamicTile, _num, half->num);
    PUT(it->tile, DynamicTile, _face, half->face);
    PyObject *by_cell = SLOT(it->layer, DynamicLayer, _by_cell);
    if (!take_off(by_cell, it->tile, half->origin) || !put_on(by_cell, it->tile, half->target)) {
        return false;
    }
    PUT(it->tile, DynamicTile, _x, PyTuple_GetItem(half->target, 0));
    PUT(it->tile, DynamicTile, _y, PyTuple_GetItem(half->target, 1));
    PUT(it->self, PlainSteps, _cell, half->target);
    if (!it->walker) {
        return true;
    }
    PUT(SLOT(it->walker, Walker, claim), Claim, target, Py_None);
    return hold_only(it, half->to, 1);
}

static bool release_claim(const Parts *it) {
    if (!it->walker) {
        return true;
    }
    PUT(it->walker, Walker, claim, Py_None);
    return !PyDict_Size(SLOT(it->turns, Turns, _gates)) ||
           succeeded(CALL_METHOD(it->turns, step_ended));
}

/* The rest of a landing that nobody hears of. */
static bool settle(const Parts *it, const Half *half) {
    PUT(it->stepper, Stepper, timing, Py_None);
    Follower *follower = follower_of(it);
    PyObject *id = SLOT(it->tile, DynamicTile, _id);
    return (!follower || follower_land(follower, id, half->to.x, half->to.y, it->walker)) &&
           (!it->sprite || sprite_land(it->sprite, half->num, half->to)) && release_claim(it);
}

/* Looks again after hooks have run: whether the tile is still plain, and stands where it landed. */
static bool is_still_there(PyObject *self, const Half *half, Parts *it) {
    return find_parts(self, it) &&
           SLOT(it->tile, DynamicTile, _x) == PyTuple_GetItem(half->target, 0) &&
           SLOT(it->tile, DynamicTile, _y) == PyTuple_GetItem(half->target, 1);
}

static bool announce_end(const Parts *before, const Half *half) {
    Parts it;
    PUT(before->stepper, Stepper, timing, Py_None);
    if (!is_still_there(before->self, half, &it)) {
        return succeeded(CALL_METHOD(before->stepper, show));
    }
    PyObject *num = SLOT(it.tile, DynamicTile, _num);
    bool is_shown = it.sprite && !sprite_needs_python(&it, num, STEP_ENDED);
    return (!is_shown || sprite_land(it.sprite, num, half->to)) &&
           tell_of_motion(&it, Py_None, is_shown);
}

/* Whether all that is left to do is to drop a claim that holds nothing: 1, 0 or -1. */
static int settles_plainly(PyObject *self, const Half *half, Parts *it) {
    if (!is_still_there(self, half, it) || !it->walker) {
        return false;
    }
    PyObject *claim = SLOT(it->walker, Walker, claim);
    PyObject *ground = SLOT(SLOT(it->walker, Walker, occupancy), Occupancy, map);
    if (!IS(claim, Claim) || SLOT(claim, Claim, target) != Py_None ||
        SLOT(ground, RuleMap, top) != known.zero) {
        return false;
    }
    return is_unnoticed(it, half);
}

/* Of `before`, only what the run itself holds is used once a hook has been called. */
static PyObject *land_aloud(const Parts *before, const Half *half) {
    bool is_fine = is_turn_heard(before, half)
                       ? succeeded(CALL_METHOD(before->stepper, land, half->step, half->target))
                       : arrive(before, half) && tell_of_move(before, half) &&
                             announce_end(before, half);
    if (!is_fine || !before->walker) {
        return is_fine ? Py_NewRef(Py_None) : NULL;
    }
    Parts it;
    int is_plain = settles_plainly(before->self, half, &it);
    if (is_plain) {
        return is_plain == PLAIN && release_claim(&it) ? Py_NewRef(Py_None) : NULL;
    }
    return CALL_METHOD(before->rules, settle, half->origin, half->target, half->step, before->run);
}

static int is_landing_quiet(const Parts *it, const Half *half) {
    if (is_turn_heard(it, half) || is_move_heard(it) || is_motion_heard(it, half, STEP_ENDED)) {
        return false;
    }
    return is_unnoticed(it, half);
}

PyObject *land_step(PyObject *self, PyObject *step) {
    Parts it;
    Half half = {.step = step};
    PyObject *result = NULL;
    int found = find_parts(self, &it) ? judge_landing(&it, &half) : NOT_PLAIN;
    int is_quiet = found == PLAIN ? is_landing_quiet(&it, &half) : FAILED;
    if (found == NOT_PLAIN) {
        result = Py_NewRef(Py_False);
    } else if (is_quiet != FAILED) {
        start_landing(&it);
        if (!is_quiet) {
            result = land_aloud(&it, &half);
        } else if (arrive(&it, &half) && settle(&it, &half)) {
            result = Py_NewRef(Py_None);
        }
    }
    release_half(&half);
    return result;
}

int land_quietly(const Parts *it) {
    Half half = {.step = PyTuple_GetItem(SLOT(it->stepper, Stepper, timing), 1)};
    int found = judge_landing(it, &half);
    if (found == PLAIN) {
        found = is_landing_quiet(it, &half);
    }
    if (found == PLAIN) {
        start_landing(it);
        found = arrive(it, &half) && settle(it, &half) ? PLAIN : FAILED;
    }
    release_half(&half);
    return found;
}
