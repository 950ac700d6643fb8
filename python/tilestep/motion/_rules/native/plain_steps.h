/* A plain step: a walk of one cell that sets nothing off, from its start to its landing.

   Each half of a step first looks, and changes nothing unless the step is plain. Any other is left
   whole to `MoverController._walk`. A half that somebody hears of is made from inside that
   coroutine, so that hooks run in their task. The rest are made without waking it. */
#pragma once

#include "follower.h"
#include "sprites.h"
#include "verdict.h"

#define LONGEST ((int64_t)1 << 52)

/* A start is HELD_UP if the walker would wait a tick for its way to open. */
enum { FAILED = -1, NOT_PLAIN, PLAIN, HELD_UP };

/* All references are borrowed from the run, and stale once a game's code has been called. */
typedef struct {
    PyObject *self, *run, *task, *stepper, *mover, *tile, *layer;
    PyObject *rules, *walker, *turns; /* NULL for a tile that follows no rules */
    Sprite *sprite;
    bool is_unheard; /* if it is known already that nobody follows the layer */
} Parts;

/* One half of a step. It owns `origin` and `target`. */
typedef struct {
    PyObject *step, *move, *face, *num, *origin, *target;
    Point from, to;
    int64_t start, duration;
    bool waits, sweeps;
} Half;

static inline void release_half(Half *half) {
    Py_XDECREF(half->origin);
    Py_XDECREF(half->target);
}

static inline bool is_walk(PyObject *step) {
    return IS(step, Dir) || IS(step, DirFace) || IS(step, Special);
}

static inline bool is_held_up(PyObject *self) {
    return SLOT(self, PlainSteps, tries) != known.zero;
}

/* step_parts.c */
bool find_parts(PyObject *self, Parts *it);
bool find_way(const Parts *it, Half *half);
int find_num(const Parts *it, Half *half);
int find_origin(const Parts *it, Half *half);
bool find_neighbour(Half *half);
bool make_target(Half *half);
bool hold_only(const Parts *it, Point at, int room);

/* step_hooks.c */
bool has_step_hooks(const Parts *it, PyObject *name);
bool has_hooks(const Parts *it, PyObject *of_layer, PyObject *of_floor);
Follower *follower_of(const Parts *it);
bool is_turn_heard(const Parts *it, const Half *half);
bool is_move_heard(const Parts *it);
bool sprite_needs_python(const Parts *it, PyObject *num, int signal);
bool is_motion_heard(const Parts *it, const Half *half, int signal);
bool tell_of_motion(const Parts *it, PyObject *motion, bool is_shown);
bool tell_of_move(const Parts *it, const Half *half);

/* step_start.c */
int judge_start(const Parts *it, Half *half);
bool hold_on(const Parts *it, const Half *half);
bool set_out_quietly(const Parts *it, const Half *half);
PyObject *begin_step(PyObject *self, PyObject *step);

/* step_landing.c */
int land_quietly(const Parts *it);
PyObject *land_step(PyObject *self, PyObject *step);

/* warming.c */
void warm_queue(PyObject *ready);

/* route_steps.c */
int judge_route_step(const Parts *it, PyObject *way, Half *half);
int walk_route_quietly(const Parts *it, PyObject *step);

/* wander_steps.c */
int choose_wander_way(const Parts *it, PyObject *journey, PyObject *step, PyObject **way);
