/* The kit's Python classes as the C knows them.

   Tiles, movers and walkers keep their state in `__slots__`, and the C reads and writes those very
   slots. So there is one state, and a step that C has begun may be landed by Python, cancelled or
   saved. `learn` finds each slot by its name, and fails if a class no longer has it. */
#pragma once

#include "arguments.h"

#include <string.h>

// clang-format off
#define KNOWN_OBJECTS(X) \
    X(Hookable) X(Journal) X(Scheduler) X(Task) X(heappush) \
    X(DynamicLayer) X(RoleFaceBinder) X(Dir8FaceHandler) X(directions) X(BoardFaces) X(DIRS) \
    X(DynamicTile) X(DynamicTileMover) X(Stepper) X(MoverController) X(PlainSteps) \
    X(Dir) X(DirFace) X(Special) X(Slide) X(Speed) X(AnimDir) X(Motion) \
    X(HeroMover) X(HeroSteps) X(HeroMoverConfig) X(Referee) X(Turns) X(Triggers) X(PlayerMoves) \
    X(Walker) X(Occupancy) X(RuleMap) X(Verdict) X(Claim) X(STEP) X(REAL_TIME) X(NO_PUSHING) \
    X(MoveTo) X(Follow) X(Wander) X(MoveToJourney) X(FollowJourney) X(WanderJourney) X(Random)

#define KNOWN_SLOTS(X) \
    X(Hookable, _hooks) X(Hookable, _hook_controllers) X(Journal, active) \
    X(Scheduler, ready) X(Scheduler, _timers) X(Scheduler, _dues) \
    X(Task, time) X(Task, depth) X(Task, _awaiting) X(Task, _queued) X(Task, _on_stack) \
    X(Task, _throw) \
    X(DynamicLayer, _floor) X(DynamicLayer, _journal) X(DynamicLayer, _binder) \
    X(DynamicLayer, _by_cell) \
    X(DynamicTile, _layer) X(DynamicTile, _num) X(DynamicTile, _x) X(DynamicTile, _y) \
    X(DynamicTile, _face) X(DynamicTile, _deleted) X(DynamicTile, _sprite) \
    X(DynamicTile, _mover) X(DynamicTile, _walker) X(DynamicTile, _id) \
    X(DynamicTileMover, tile) X(DynamicTileMover, face_handler) \
    X(Stepper, mover) X(Stepper, face) X(Stepper, move) X(Stepper, speed) X(Stepper, anim) \
    X(Stepper, timing) X(Stepper, rules) X(Stepper, may_rest) X(Stepper, run) \
    X(MoverController, _stepper) X(MoverController, task) X(MoverController, queue) \
    X(MoverController, _cycle) X(MoverController, _current) X(MoverController, _aborted) \
    X(MoverController, _reason) X(MoverController, patrols) X(MoverController, unfolding) \
    X(PlainSteps, scheduler) X(PlainSteps, time) X(PlainSteps, _done) X(PlainSteps, _waiter) \
    X(PlainSteps, _run) X(PlainSteps, _tile) X(PlainSteps, _cell) X(PlainSteps, _claim) \
    X(PlainSteps, _beat) X(PlainSteps, tries) \
    X(MoveTo, foresee_ice) X(Follow, target) X(FollowJourney, _goal) \
    X(Journey, step) X(Journey, over) X(Journey, _way) X(Journey, _expected) X(Journey, _steps) \
    X(Journey, _arrived) X(Journey, _reaches) X(Journey, _stuck) X(Journey, _delay) \
    X(Journey, _strikes) X(Journey, home) X(WanderJourney, _tries) X(WanderJourney, _world) \
    X(Wander, radius) X(Wander, count) X(Wander, pause) X(Wander, diagonal) \
    X(Dir, move) X(DirFace, move) X(DirFace, face) X(Special, direction) \
    X(Speed, value) X(AnimDir, dir) \
    X(Motion, step) X(Motion, origin) X(Motion, target) X(Motion, start) X(Motion, duration) \
    X(HeroSteps, walker) X(HeroSteps, referee) X(HeroSteps, top) X(HeroSteps, config) \
    X(HeroSteps, verdict) X(HeroMoverConfig, ignore_terrain) X(HeroMoverConfig, allow_out_bound) \
    X(Referee, turns) X(Referee, moves) X(Referee, triggers) X(Referee, top) \
    X(Turns, timing) X(Turns, chosen) X(Turns, count) X(Turns, _gates) \
    X(Triggers, for_anyone) X(PlayerMoves, expected) \
    X(Walker, occupancy) X(Walker, _size) X(Walker, claim) X(Walker, waits) \
    X(Walker, takes_turns) X(Walker, turn_keeper) X(Walker, last_turn) X(Walker, holder) \
    X(Walker, lifted) X(Walker, pushing) X(Walker, tile) \
    X(Occupancy, map) X(Occupancy, holdings) \
    X(RuleMap, top) X(RuleMap, may_have_ice) X(RuleMap, _usual) \
    X(Verdict, origin) X(Verdict, target) X(Verdict, direction) X(Verdict, face) \
    X(Verdict, layer) X(Verdict, sliding) X(Verdict, ignores_terrain) X(Verdict, code) \
    X(Verdict, blocked) X(Verdict, swept) X(Verdict, boxes) X(Verdict, storey) \
    X(Claim, walker) X(Claim, target) X(Claim, storey) X(Claim, swept) X(Claim, sliding) \
    X(Claim, landing) X(Claim, _pushes) X(Claim, boxes) X(Claim, carrier)

#define KNOWN_NAMES(X) \
    X(on_step_start) X(on_step_end) X(settle) X(on_move_tile) X(on_update_tile) \
    X(on_tile_motion) X(on_move_dynamic_tile) X(on_update_dynamic_tile) \
    X(on_dynamic_tile_motion) X(take_turn) X(land) X(moved) X(show) X(tell) X(map_layer) \
    X(motion_begun) X(random) X(getrandbits) X(append) X(path_map) \
    X(ground) X(diagonals) X(_value_) X(is_slippery) X(step_ended) X(_turned) X(turned)

#define AS_OBJECT(name) PyObject *name;
#define AS_OFFSET(class, name) Py_ssize_t class##_##name;
typedef struct {
    KNOWN_OBJECTS(AS_OBJECT)
    KNOWN_SLOTS(AS_OFFSET)
    struct { KNOWN_NAMES(AS_OBJECT) } names;
    PyObject *zero, *one, *nothing; /* 0, 1 and () */
} Known;
// clang-format on

extern Known known;

#define IS(object, class) ((PyObject *)Py_TYPE(object) == known.class)
/* A borrowed reference. The object must be of that class. */
#define SLOT(object, class, name) (*(PyObject **)((char *)(object) + known.class##_##name))
#define PUT(object, class, name, value) put(&SLOT(object, class, name), value)
#define CALL_METHOD(object, name, ...) \
    PyObject_CallMethodObjArgs(object, known.names.name, ##__VA_ARGS__, NULL)

static inline void put(PyObject **slot, PyObject *value) {
    PyObject *old = *slot;
    if (old != value) {
        Py_INCREF(value);
        *slot = value;
        Py_XDECREF(old);
    }
}

/* Takes over a new reference. False, and no effect, if that is NULL. */
static inline bool put_new(PyObject **slot, PyObject *value) {
    PyObject *old = *slot;
    if (value) {
        *slot = value;
        Py_XDECREF(old);
    }
    return value;
}

static inline bool add_one(PyObject **slot) {
    return put_new(slot, PyNumber_Add(*slot, known.one));
}

/* The end of a `tp_dealloc`. */
static inline void free_object(void *object) {
    PyTypeObject *type = Py_TYPE((PyObject *)object);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(object);
    Py_DECREF(type);
}

/* Drops the result of a call, and tells whether there was one. */
static inline bool succeeded(PyObject *result) {
    Py_XDECREF(result);
    return result;
}

/* The truth of a call's result, which it drops: 1, 0, or -1 after an error. */
static inline int truth_of(PyObject *result) {
    int truth = result ? PyObject_IsTrue(result) : -1;
    Py_XDECREF(result);
    return truth;
}

/* False, with no error, for what is not an int or is beyond `limit` either way. */
static inline bool read_within(PyObject *number, int64_t limit, int64_t *value) {
    int overflow;
    if (!PyLong_CheckExact(number)) {
        return false;
    }
    *value = PyLong_AsLongLongAndOverflow(number, &overflow);
    return !overflow && *value < limit && *value > -limit;
}

static inline bool read_cell(PyObject *x, PyObject *y, Point *cell) {
    int64_t column, row;
    if (!read_within(x, FAR, &column) || !read_within(y, FAR, &row)) {
        return false;
    }
    *cell = (Point){column, row};
    return true;
}

static inline bool read_cell_tuple(PyObject *pair, Point *cell) {
    return PyTuple_CheckExact(pair) && Py_SIZE(pair) == 2 &&
           read_cell(PyTuple_GetItem(pair, 0), PyTuple_GetItem(pair, 1), cell);
}

/* plain_steps.c */
extern PyMethodDef plain_step_methods[];
