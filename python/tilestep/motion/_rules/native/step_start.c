/* The first half of a plain step: its verdict, its claim, and showing that it has begun. */
#include "plain_steps.h"

static bool find_duration(const Parts *it, Half *half) {
    PyObject *speed = SLOT(it->stepper, Stepper, speed);
    int64_t whole;
    double exact = 0;
    if (PyFloat_CheckExact(speed)) {
        exact = rint(PyFloat_AsDouble(speed) * 1000);
    } else if (read_within(speed, LONGEST / 1000, &whole)) {
        exact = whole * 1000;
    }
    half->duration = exact > 0 && exact < LONGEST ? exact : 0;
    return half->duration && read_within(SLOT(it->task, Task, time), LONGEST, &half->start);
}

/* Whether a walker may set out now, as far as turns go. */
static bool is_unbound(const Parts *it, Half *half) {
    PyObject *walker = it->walker;
    PyObject *waits = SLOT(walker, Walker, waits);
    half->waits = waits != Py_False || SLOT(it->run, MoverController, patrols) != Py_False;
    if (half->waits) {
        /* Such a one prepares its step again, from the facing with which it last landed. */
        bool changes_way = IS(half->step, Special) && !is_held_up(it->self) &&
                           half->face != SLOT(it->tile, DynamicTile, _face);
        if (changes_way || SLOT(it->run, MoverController, _reason) != Py_None ||
            (waits != Py_True && waits != Py_False)) {
            return false;
        }
    } else if (is_held_up(it->self)) {
        return false; /* It has been told to wait no longer. */
    }
    return SLOT(walker, Walker, turn_keeper) == Py_None &&
           (SLOT(it->turns, Turns, timing) == known.REAL_TIME ||
            SLOT(walker, Walker, takes_turns) == Py_False);
}

/* As `Judge.judge`, and the choice that `HeroSteps.begin_in_turn` makes of its verdict. */
static int judge_walker(const Parts *it, Half *half) {
    Walk walk = {.from = half->from, .direction = PyLong_AsLong(half->move)};
    int reason = judge_walk(it->walker, &walk);
    if (reason == MISJUDGED) {
        return FAILED;
    }
    if (reason == UNJUDGED || reason == BOUNDS) {
        return NOT_PLAIN;
    }
    if (IS(SLOT(it->mover, DynamicTileMover, face_handler), Dir8FaceHandler) &&
        !(find_neighbour(half) && half->to.x == walk.to.x && half->to.y == walk.to.y)) {
        return NOT_PLAIN; /* It walks as among squares, and is not. */
    }
    half->to = walk.to;
    if (reason == FREE && !walk.sweeps) {
        return PLAIN;
    }
    if (SLOT(SLOT(it->rules, HeroSteps, config), HeroMoverConfig, ignore_terrain) != Py_False) {
        return PLAIN;
    }
    if (reason == FREE) {
        half->sweeps = true;
        return PLAIN;
    }
    bool waits = reason == OCCUPIED ? half->waits
                                    : SLOT(it->run, MoverController, patrols) == Py_True;
    return waits && SLOT(it->walker, Walker, pushing) == known.NO_PUSHING ? HELD_UP : NOT_PLAIN;
}

/* `half` comes with its step, move and face. */
int judge_start(const Parts *it, Half *half) {
    if (!find_duration(it, half) ||
        (it->walker && (SLOT(it->walker, Walker, claim) != Py_None || !is_unbound(it, half)))) {
        return NOT_PLAIN;
    }
    int found = find_origin(it, half);
    if (found == PLAIN) {
        found = it->walker ? judge_walker(it, half) : find_neighbour(half);
    }
    if (found != PLAIN) {
        return found;
    }
    if (!make_target(half)) {
        return FAILED;
    }
    return it->sprite ? find_num(it, half) : PLAIN;
}

static void take_way(const Parts *it, const Half *half) {
    PUT(it->stepper, Stepper, move, half->move);
    PUT(it->stepper, Stepper, face, half->face);
}

/* As `HeroSteps.pause`. Leaves the time of the next try in the alarm. */
bool hold_on(const Parts *it, const Half *half) {
    take_way(it, half);
    int64_t beat = PyLong_AsLongLong(SLOT(it->self, PlainSteps, _beat));
    return put_new(&SLOT(it->self, PlainSteps, time), PyLong_FromLongLong(half->start + beat)) &&
           add_one(&SLOT(it->self, PlainSteps, tries));
}

/* The two that a diagonal step passes between, in the order of `corners` in ../footprints.py. */
static void find_corners(const Half *half, Point corners[2]) {
    bool goes_down = half->to.y > half->from.y;
    corners[!goes_down] = (Point){half->to.x, half->from.y};
    corners[goes_down] = (Point){half->from.x, half->to.y};
}

static PyObject *make_swept(const Half *half) {
    if (!half->sweeps) {
        return Py_NewRef(known.nothing);
    }
    Point corners[2];
    find_corners(half, corners);
    return Py_BuildValue("NN", cell_tuple(corners[0]), cell_tuple(corners[1]));
}

/* The object in a slot, to be filled again if nobody else has it, and otherwise a new one. */
static PyObject *recycle(PyObject **slot, PyObject *class) {
    if ((PyObject *)Py_TYPE(*slot) == class && Py_REFCNT(*slot) == 1) {
        return *slot;
    }
    return put_new(slot, PyType_GenericAlloc((PyTypeObject *)class, 0)) ? *slot : NULL;
}

static bool keep_verdict(const Parts *it, const Half *half, PyObject *swept) {
    PyObject *verdict = recycle(&SLOT(it->rules, HeroSteps, verdict), known.Verdict);
    if (!verdict) {
        return false;
    }
    PyObject *config = SLOT(it->rules, HeroSteps, config);
    PUT(verdict, Verdict, origin, half->origin);
    PUT(verdict, Verdict, target, half->target);
    PUT(verdict, Verdict, direction, half->move);
    PUT(verdict, Verdict, face, half->face);
    PUT(verdict, Verdict, layer, it->layer);
    PUT(verdict, Verdict, sliding, Py_False);
    PUT(verdict, Verdict, ignores_terrain, SLOT(config, HeroMoverConfig, ignore_terrain));
    PUT(verdict, Verdict, code, known.STEP);
    PUT(verdict, Verdict, blocked, Py_None);
    PUT(verdict, Verdict, swept, swept);
    PUT(verdict, Verdict, boxes, known.nothing);
    PUT(verdict, Verdict, storey, known.zero);
    return true;
}

static bool claim_target(const Parts *it, const Half *half, PyObject *swept) {
    PyObject *claim = recycle(&SLOT(it->self, PlainSteps, _claim), known.Claim);
    if (!claim) {
        return false;
    }
    PUT(claim, Claim, walker, it->walker);
    PUT(claim, Claim, target, half->target);
    PUT(claim, Claim, storey, known.zero);
    PUT(claim, Claim, swept, swept);
    PUT(claim, Claim, sliding, Py_False);
    PUT(claim, Claim, landing, Py_False);
    PUT(claim, Claim, _pushes, Py_False);
    PUT(claim, Claim, boxes, known.nothing);
    PUT(claim, Claim, carrier, Py_None);
    PUT(it->walker, Walker, claim, claim);
    if (half->waits) {
        PUT(it->walker, Walker, last_turn, SLOT(it->turns, Turns, count));
    }
    if (!hold_only(it, half->from, half->sweeps ? 4 : 2)) {
        return false;
    }
    Point corners[2];
    find_corners(half, corners);
    add_hold(holder_of(it->walker), half->to, 0);
    for (int i = 0; half->sweeps && i < 2; i++) {
        add_hold(holder_of(it->walker), corners[i], 0);
    }
    return true;
}

static bool apply_rules(const Parts *it, const Half *half) {
    PyObject *swept = make_swept(half);
    bool is_fine = swept && keep_verdict(it, half, swept) && claim_target(it, half, swept);
    Py_XDECREF(swept);
    return is_fine;
}

/* Leaves the time of the landing in the alarm. */
static bool set_out(const Parts *it, const Half *half) {
    take_way(it, half);
    PUT(it->self, PlainSteps, tries, known.zero);
    if (it->walker && !apply_rules(it, half)) {
        return false;
    }
    PyObject *start = SLOT(it->task, Task, time);
    PyObject *duration = PyLong_FromLongLong(half->duration);
    PyObject *timing = duration ? PyTuple_Pack(4, known.zero, half->step, start, duration) : NULL;
    Py_XDECREF(duration);
    if (!put_new(&SLOT(it->stepper, Stepper, timing), timing)) {
        return false;
    }
    /* It is in no cycle. Left on the collector's list, freeing it would touch two others. */
    PyObject_GC_UnTrack(timing);
    int64_t end = half->start + half->duration;
    return put_new(&SLOT(it->self, PlainSteps, time), PyLong_FromLongLong(end));
}

static bool show_start(const Parts *it, const Half *half) {
    if (!it->sprite) {
        return true;
    }
    bool backwards = PyLong_AsLong(SLOT(it->stepper, Stepper, anim));
    Stride stride = {half->step, half->from, half->to, half->start, half->duration, backwards};
    return sprite_begin(it->sprite, half->num, &stride);
}

static bool carry_entities(const Parts *it, const Half *half) {
    Follower *follower = follower_of(it);
    return !follower || follower_set_out(follower, SLOT(it->tile, DynamicTile, _id),
                                         half->to.x - half->from.x, half->to.y - half->from.y,
                                         half->to.x, half->to.y, half->start, half->duration);
}

bool set_out_quietly(const Parts *it, const Half *half) {
    return set_out(it, half) && show_start(it, half) && carry_entities(it, half);
}

static bool announce_start(const Parts *it, const Half *half) {
    bool is_shown = it->sprite && !sprite_needs_python(it, half->num, STEP_STARTED);
    if (is_shown && !show_start(it, half)) {
        return false;
    }
    if (is_shown == (it->sprite != NULL) &&
        !has_hooks(it, known.names.on_tile_motion, known.names.on_dynamic_tile_motion)) {
        return carry_entities(it, half);
    }
    PyObject *motion = PyType_GenericAlloc((PyTypeObject *)known.Motion, 0);
    if (!motion) {
        return false;
    }
    PyObject *timing = Py_NewRef(SLOT(it->stepper, Stepper, timing));
    PyObject *start = PyTuple_GetItem(timing, 2);
    PyObject *duration = PyTuple_GetItem(timing, 3);
    PUT(motion, Motion, step, half->step);
    PUT(motion, Motion, origin, half->origin);
    PUT(motion, Motion, target, half->target);
    PUT(motion, Motion, start, start);
    PUT(motion, Motion, duration, duration);
    bool is_fine = tell_of_motion(it, motion, is_shown);
    /* A hook may have made it the hero, whose party follows. */
    PyObject *rules = SLOT(it->stepper, Stepper, rules);
    if (is_fine && rules != Py_None && !find_parts(it->self, &(Parts){0})) {
        is_fine = succeeded(CALL_METHOD(rules, motion_begun, start, duration));
    }
    Py_DECREF(timing);
    Py_DECREF(motion);
    return is_fine;
}

PyObject *begin_step(PyObject *self, PyObject *step) {
    Parts it;
    if (!is_walk(step) || !find_parts(self, &it)) {
        Py_RETURN_NONE;
    }
    Half half = {.step = step};
    half.move = SLOT(it.stepper, Stepper, move);
    half.face = SLOT(it.stepper, Stepper, face);
    if (is_held_up(self)) {
        find_way(&it, &half);
    }
    int found = judge_start(&it, &half);
    bool is_fine = found == HELD_UP
                       ? hold_on(&it, &half)
                       : found == PLAIN && set_out(&it, &half) && announce_start(&it, &half);
    release_half(&half);
    if (found == NOT_PLAIN) {
        Py_RETURN_NONE;
    }
    return is_fine ? Py_NewRef(it.walker ? known.STEP : known.zero) : NULL;
}
