/* The methods of `PlainSteps`, and how it goes from step to step in place of the coroutine. */
#include "plain_steps.h"

/* Whether the coroutine still waits where this alarm has woken it. It may have been run since. */
static bool is_at_alarm(const Parts *it) {
    if (SLOT(it->task, Task, _queued) != Py_True || SLOT(it->task, Task, _throw) != Py_None ||
        SLOT(it->task, Task, _on_stack) != Py_False || SLOT(it->stepper, Stepper, run) != it->run) {
        return false;
    }
    PyObject *timing = SLOT(it->stepper, Stepper, timing);
    if (timing == Py_None) {
        return is_held_up(it->self);
    }
    int64_t start, duration, now;
    return PyTuple_GetItem(timing, 0) == known.zero &&
           read_within(PyTuple_GetItem(timing, 2), LONGEST, &start) &&
           read_within(PyTuple_GetItem(timing, 3), LONGEST, &duration) &&
           read_within(SLOT(it->task, Task, time), LONGEST, &now) && duration &&
           start + duration == now;
}

/* Whether a loop or a wander may have to rest, because the hero is on another floor. */
static bool may_rest(const Parts *it) {
    if (SLOT(it->stepper, Stepper, may_rest) == Py_False || !it->walker ||
        !(Py_SIZE(SLOT(it->run, MoverController, _cycle)) ||
          IS(SLOT(it->run, MoverController, unfolding), WanderJourney))) {
        return false;
    }
    PyObject *hero = SLOT(it->turns, Turns, chosen);
    return hero != Py_None &&
           SLOT(hero, Walker, occupancy) != SLOT(it->walker, Walker, occupancy);
}

/* As `Scheduler.set_alarm`, and the task's wait for it. */
static bool wait_for_alarm(const Parts *it) {
    PyObject *scheduler = SLOT(it->self, PlainSteps, scheduler);
    PyObject *timers = SLOT(scheduler, Scheduler, _timers);
    PyObject *due = SLOT(it->self, PlainSteps, time);
    PUT(it->self, PlainSteps, _done, Py_False);
    PUT(it->self, PlainSteps, _waiter, it->task);
    PUT(it->task, Task, _awaiting, it->self);
    PUT(it->task, Task, _queued, Py_False);
    PyObject *together = PyDict_GetItemWithError(timers, due);
    if (together) {
        return !PyList_Append(together, it->self);
    }
    together = Py_BuildValue("[O]", it->self);
    bool is_listed = together && !PyDict_SetItem(timers, due, together);
    Py_XDECREF(together);
    PyObject *dues = SLOT(scheduler, Scheduler, _dues);
    return is_listed && succeeded(PyObject_CallFunctionObjArgs(known.heappush, dues, due, NULL));
}

/* A new reference, or NULL if the run has no more steps. */
static PyObject *next_step(const Parts *it) {
    PyObject *steps = SLOT(it->run, MoverController, queue);
    if (!PyObject_Size(steps)) {
        steps = SLOT(it->run, MoverController, _cycle);
    }
    return PyObject_Size(steps) ? PySequence_GetItem(steps, 0) : NULL;
}

static bool drop_next_step(const Parts *it) {
    PyObject *queue = SLOT(it->run, MoverController, queue);
    PyObject *cycle = SLOT(it->run, MoverController, _cycle);
    return (PyObject_Size(queue) || succeeded(PySequence_InPlaceConcat(queue, cycle))) &&
           !PySequence_DelItem(queue, 0);
}

/* A plan that loops often sets its speed in every round. That moves and turns nothing. */
static int set_quietly(const Parts *it, PyObject *step) {
    if (is_motion_heard(it, &(Half){.num = SLOT(it->tile, DynamicTile, _num)}, STEP_STARTED)) {
        return NOT_PLAIN;
    }
    if (IS(step, Speed)) {
        PUT(it->stepper, Stepper, speed, SLOT(step, Speed, value));
    } else {
        PUT(it->stepper, Stepper, anim, SLOT(step, AnimDir, dir));
    }
    return drop_next_step(it) ? PLAIN : FAILED;
}

static int walk_quietly(const Parts *it, PyObject *step) {
    Half half = {.step = step};
    if (!find_way(it, &half)) {
        return walk_route_quietly(it, step);
    }
    int found = judge_start(it, &half);
    if (found == PLAIN && is_motion_heard(it, &half, STEP_STARTED)) {
        found = NOT_PLAIN;
    }
    if (found > NOT_PLAIN) {
        PUT(it->run, MoverController, _current, step);
        bool is_fine = drop_next_step(it) &&
                       (found == PLAIN ? set_out_quietly(it, &half) : hold_on(it, &half));
        found = is_fine ? PLAIN : FAILED;
    }
    release_half(&half);
    return found;
}

/* It follows a quiet landing, which has shown that nobody hears of a step's end. */
static int begin_quietly(const Parts *it) {
    if (may_rest(it) || has_step_hooks(it, known.names.on_step_start)) {
        return NOT_PLAIN;
    }
    /* More settings in a row are left to Python, which notices a loop that takes no time. */
    for (int settings = 0; settings < 4; settings++) {
        PyObject *step = next_step(it);
        if (!step) {
            return PyErr_Occurred() ? FAILED : NOT_PLAIN;
        }
        bool is_setting = IS(step, Speed) || IS(step, AnimDir);
        int found = is_setting ? set_quietly(it, step) : walk_quietly(it, step);
        Py_DECREF(step);
        if (found != PLAIN || !is_setting) {
            return found;
        }
    }
    return NOT_PLAIN;
}

/* A borrowed reference to the first in the queue, or NULL. */
static PyObject *first_in(PyObject *ready) {
    PyObject *entry = PyObject_Size(ready) ? PySequence_GetItem(ready, 0) : NULL;
    Py_XDECREF(entry);
    return entry;
}

/* While quiet turns follow one another no game's code runs, so nobody can begin to listen. These
   addresses are only compared. */
static struct {
    const PyObject *next, *unheard_layer;
    bool has_sprite;
} streak;

static bool is_layer_unheard(const Parts *it) {
    if (streak.unheard_layer == it->layer && streak.has_sprite == (it->sprite != NULL)) {
        return true;
    }
    if (is_move_heard(it) ||
        has_hooks(it, known.names.on_update_tile, known.names.on_update_dynamic_tile) ||
        has_hooks(it, known.names.on_tile_motion, known.names.on_dynamic_tile_motion) ||
        (it->sprite &&
         (sprite_is_heard(it->sprite, STEP_STARTED) || sprite_is_heard(it->sprite, STEP_ENDED)))) {
        return false;
    }
    streak.unheard_layer = it->layer;
    streak.has_sprite = it->sprite;
    return true;
}

static int land_and_go_on(Parts *it) {
    if (has_step_hooks(it, known.names.on_step_end)) {
        return NOT_PLAIN;
    }
    it->is_unheard = is_layer_unheard(it);
    int found = land_quietly(it);
    return found == PLAIN ? begin_quietly(it) : found;
}

/* Nobody hears of a try that fails. */
static int try_again(Parts *it) {
    Half half = {.step = SLOT(it->run, MoverController, _current)};
    int found = find_way(it, &half) ? judge_start(it, &half) : NOT_PLAIN;
    if (found == HELD_UP) {
        found = hold_on(it, &half) ? PLAIN : FAILED;
    } else if (found == PLAIN) {
        it->is_unheard = is_layer_unheard(it);
        if (has_step_hooks(it, known.names.on_step_start) ||
            is_motion_heard(it, &half, STEP_STARTED)) {
            found = NOT_PLAIN;
        } else if (!set_out_quietly(it, &half)) {
            found = FAILED;
        }
    }
    release_half(&half);
    return found;
}

static PyObject *take_turn(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    PyObject *ready = SLOT(SLOT(self, PlainSteps, scheduler), Scheduler, ready);
    PyObject *next = first_in(ready);
    warm_queue(ready);
    if (streak.next != self) {
        streak.unheard_layer = NULL;
    }
    streak.next = NULL;
    Parts it;
    int found = find_parts(self, &it) && is_at_alarm(&it);
    if (found == PLAIN) {
        found = is_held_up(self) ? try_again(&it) : land_and_go_on(&it);
    }
    if (found == NOT_PLAIN) {
        return CALL_METHOD(it.task, take_turn);
    }
    if (found == FAILED || !wait_for_alarm(&it)) {
        return NULL;
    }
    streak.next = next && IS(next, PlainSteps) ? next : NULL;
    Py_RETURN_NONE;
}

/* As `Alarm.expire`, but it takes the task's place in the queue. A step's end is never before
   its task's time. */
static PyObject *expire(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    PyObject *task = SLOT(self, PlainSteps, _waiter);
    PUT(self, PlainSteps, _done, Py_True);
    if (task == Py_None) {
        Py_RETURN_NONE;
    }
    PUT(task, Task, _awaiting, Py_None);
    PUT(task, Task, depth, known.one);
    PUT(task, Task, time, SLOT(self, PlainSteps, time));
    PUT(self, PlainSteps, _waiter, Py_None);
    if (SLOT(task, Task, _queued) == Py_True) {
        Py_RETURN_NONE;
    }
    PUT(task, Task, _queued, Py_True);
    return CALL_METHOD(SLOT(SLOT(self, PlainSteps, scheduler), Scheduler, ready), append, self);
}

PyMethodDef plain_step_methods[] = {
    {"begin", begin_step, METH_O, NULL},
    {"land", land_step, METH_O, NULL},
    {"take_turn", take_turn, METH_NOARGS, NULL},
    {"expire", expire, METH_NOARGS, NULL},
    {0},
};
