/* Who hears of a plain step, and telling them. */
#include "plain_steps.h"

/* Who hears */

static Py_ssize_t count_hooks(PyObject *owner, PyObject *name) {
    PyObject *hooks = PyDict_GetItemWithError(SLOT(owner, Hookable, _hooks), name);
    return hooks ? Py_SIZE(hooks) : 0;
}

/* Those of the mover itself. */
bool has_step_hooks(const Parts *it, PyObject *name) {
    return SLOT(it->mover, Hookable, _hook_controllers) != known.nothing &&
           count_hooks(it->mover, name);
}

/* Two of the layer's hooks need not be called: the view of a tile that has a sprite, and the
   follower of entities. */
bool has_hooks(const Parts *it, PyObject *of_layer, PyObject *of_floor) {
    if (it->is_unheard) {
        return false;
    }
    PyObject *hooks = PyDict_GetItemWithError(SLOT(it->layer, Hookable, _hooks), of_layer);
    return Py_SIZE(hooks) > (it->sprite != NULL) + (follower_among(hooks) != NULL) ||
           count_hooks(SLOT(it->layer, DynamicLayer, _floor), of_floor);
}

Follower *follower_of(const Parts *it) {
    return follower_among(
        PyDict_GetItemWithError(SLOT(it->layer, Hookable, _hooks), known.names.on_tile_motion));
}

static bool is_journalled(const Parts *it) {
    return SLOT(SLOT(it->layer, DynamicLayer, _journal), Journal, active) != Py_False;
}

bool is_turn_heard(const Parts *it, const Half *half) {
    bool turns = half->face != SLOT(it->tile, DynamicTile, _face) ||
                 half->num != SLOT(it->tile, DynamicTile, _num);
    return turns && (is_journalled(it) ||
                     has_hooks(it, known.names.on_update_tile, known.names.on_update_dynamic_tile));
}

bool is_move_heard(const Parts *it) {
    return is_journalled(it) ||
           has_hooks(it, known.names.on_move_tile, known.names.on_move_dynamic_tile);
}

bool sprite_needs_python(const Parts *it, PyObject *num, int signal) {
    return !sprite_knows(it->sprite, num) ||
           (!it->is_unheard && sprite_is_heard(it->sprite, signal));
}

bool is_motion_heard(const Parts *it, const Half *half, int signal) {
    return has_hooks(it, known.names.on_tile_motion, known.names.on_dynamic_tile_motion) ||
           (it->sprite && sprite_needs_python(it, half->num, signal));
}

/* Telling */

/* All of a layer's hooks but one, which may be NULL. */
static PyObject *hooks_without(PyObject *hooks, PyObject *skipped) {
    Py_ssize_t place = 0;
    while (place < Py_SIZE(hooks) && PyTuple_GetItem(hooks, place) != skipped) {
        place++;
    }
    if (place == Py_SIZE(hooks)) {
        return Py_NewRef(hooks);
    }
    PyObject *rest = PyTuple_New(Py_SIZE(hooks) - 1);
    for (Py_ssize_t i = 0; rest && i < Py_SIZE(rest); i++) {
        PyTuple_SetItem(rest, i, Py_NewRef(PyTuple_GetItem(hooks, i + (i >= place))));
    }
    return rest;
}

/* Drops `hooks` and `args`, either of which may be NULL after an error. */
static bool call_hooks(const Parts *it, PyObject *hooks, PyObject *args) {
    PyObject *scheduler = SLOT(it->self, PlainSteps, scheduler);
    bool is_fine =
        hooks && args && (!Py_SIZE(hooks) || succeeded(CALL_METHOD(scheduler, tell, hooks, args)));
    Py_XDECREF(hooks);
    Py_XDECREF(args);
    return is_fine;
}

/* As `DynamicLayer.tell_hooks`, for the tile and one or two more arguments. */
static bool tell_hooks(const Parts *it, PyObject *of_layer, PyObject *of_floor, PyObject *skipped,
                       PyObject *first, PyObject *second) {
    PyObject *layer = Py_NewRef(it->layer);
    PyObject *hooks = PyDict_GetItemWithError(SLOT(layer, Hookable, _hooks), of_layer);
    bool is_fine = !Py_SIZE(hooks) ||
                   call_hooks(it, hooks_without(hooks, skipped),
                              second ? PyTuple_Pack(4, it->tile, first, second, layer)
                                     : PyTuple_Pack(3, it->tile, first, layer));
    PyObject *floor = SLOT(layer, DynamicLayer, _floor);
    if (is_fine && count_hooks(floor, of_floor)) {
        hooks = Py_NewRef(PyDict_GetItemWithError(SLOT(floor, Hookable, _hooks), of_floor));
        PyObject *map_layer = PyObject_GetAttr(layer, known.names.map_layer);
        PyObject *args = NULL;
        if (map_layer) {
            args = PyTuple_Pack(second ? 5 : 4, map_layer, layer, it->tile, first, second);
        }
        is_fine = call_hooks(it, hooks, args);
        Py_XDECREF(map_layer);
    }
    Py_DECREF(layer);
    return is_fine;
}

bool tell_of_motion(const Parts *it, PyObject *motion, bool is_shown) {
    PyObject *skipped = is_shown ? sprite_hook(it->sprite, ON_MOTION) : NULL;
    return tell_hooks(it, known.names.on_tile_motion, known.names.on_dynamic_tile_motion, skipped,
                      motion, NULL);
}

/* The view waits for the end of the step, which follows. */
bool tell_of_move(const Parts *it, const Half *half) {
    if (is_journalled(it)) {
        return succeeded(CALL_METHOD(it->layer, moved, it->tile, half->origin, half->target));
    }
    PyObject *skipped = it->sprite ? sprite_hook(it->sprite, ON_MOVE) : NULL;
    return tell_hooks(it, known.names.on_move_tile, known.names.on_move_dynamic_tile, skipped,
                      PyTuple_GetItem(half->origin, 0), PyTuple_GetItem(half->origin, 1));
}
