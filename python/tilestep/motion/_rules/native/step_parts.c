/* What both halves of a plain step look up. */
#include "plain_steps.h"

static const uint8_t BACKWARDS[] = {UNKNOWN,    RIGHT,     DOWN,     LEFT,   UP,
                                    RIGHT_DOWN, LEFT_DOWN, RIGHT_UP, LEFT_UP};

/* False for the hero, and for all whose mover or rules are a game's own. */
bool find_parts(PyObject *self, Parts *it) {
    *it = (Parts){.self = self, .run = SLOT(self, PlainSteps, _run)};
    it->task = SLOT(it->run, MoverController, task);
    it->stepper = SLOT(it->run, MoverController, _stepper);
    it->mover = SLOT(it->stepper, Stepper, mover);
    it->tile = SLOT(self, PlainSteps, _tile);
    it->layer = SLOT(it->tile, DynamicTile, _layer);
    PyObject *sprite = SLOT(it->tile, DynamicTile, _sprite);
    it->sprite = (PyObject *)Py_TYPE(sprite) == sprite_type ? (Sprite *)sprite : NULL;
    PyObject *handler = SLOT(it->mover, DynamicTileMover, face_handler);
    if (SLOT(it->run, MoverController, _aborted) != Py_False ||
        SLOT(it->tile, DynamicTile, _deleted) != Py_False ||
        SLOT(it->mover, DynamicTileMover, tile) != it->tile || !handler) {
        return false;
    }
    if (!IS(it->mover, HeroMover)) {
        return IS(it->mover, DynamicTileMover) && IS(handler, Dir8FaceHandler);
    }
    if (!IS(handler, Dir8FaceHandler) && !IS(handler, BoardFaces)) {
        return false;
    }
    it->rules = SLOT(it->stepper, Stepper, rules);
    it->walker = SLOT(it->rules, HeroSteps, walker);
    if (!IS(it->walker, Walker)) {
        return false;
    }
    PyObject *referee = SLOT(it->rules, HeroSteps, referee);
    it->turns = SLOT(referee, Referee, turns);
    return SLOT(it->rules, HeroSteps, top) == SLOT(referee, Referee, top) &&
           SLOT(it->turns, Turns, chosen) != it->walker &&
           SLOT(SLOT(referee, Referee, moves), PlayerMoves, expected) != it->walker;
}

/* As `Stepper.prepare`, but it only looks. */
bool find_way(const Parts *it, Half *half) {
    PyObject *step = half->step;
    if (IS(step, Dir)) {
        half->move = half->face = SLOT(step, Dir, move);
    } else if (IS(step, DirFace)) {
        half->move = SLOT(step, DirFace, move);
        half->face = SLOT(step, DirFace, face);
    } else if (IS(step, Special)) {
        half->move = half->face = SLOT(it->stepper, Stepper, face);
        if (PyLong_AsLong(SLOT(step, Special, direction))) {
            half->move = PyTuple_GetItem(known.directions, BACKWARDS[PyLong_AsLong(half->face)]);
        }
    }
    return half->move;
}

/* As `GridTile.num_facing`. The binder keeps the answers for each number. */
int find_num(const Parts *it, Half *half) {
    PyObject *binder = SLOT(it->layer, DynamicLayer, _binder);
    half->num = SLOT(it->tile, DynamicTile, _num);
    if (binder == Py_None) {
        return PLAIN;
    }
    if (!IS(binder, RoleFaceBinder)) {
        return NOT_PLAIN;
    }
    PyObject *table = PyObject_GetAttr(binder, known.names._turned);
    if (!table) {
        return FAILED;
    }
    PyObject *nums = Py_XNewRef(PyDict_GetItemWithError(table, half->num));
    Py_DECREF(table);
    if (!nums && !(nums = CALL_METHOD(binder, turned, half->num))) {
        return FAILED;
    }
    half->num = PyTuple_GetItem(nums, PyLong_AsLong(half->face));
    Py_DECREF(nums);
    return half->num ? PLAIN : FAILED;
}

/* The tuple on which the last step landed is used again, and dicts then find it by identity. */
int find_origin(const Parts *it, Half *half) {
    PyObject *x = SLOT(it->tile, DynamicTile, _x);
    PyObject *y = SLOT(it->tile, DynamicTile, _y);
    PyObject *last = SLOT(it->self, PlainSteps, _cell);
    if (!read_cell(x, y, &half->from)) {
        return NOT_PLAIN;
    }
    if (last != Py_None && PyTuple_GetItem(last, 0) == x && PyTuple_GetItem(last, 1) == y) {
        half->origin = Py_NewRef(last);
    } else if ((half->origin = PyTuple_Pack(2, x, y))) {
        PUT(it->self, PlainSteps, _cell, half->origin);
    }
    return half->origin ? PLAIN : FAILED;
}

/* Among squares. False if the step goes nowhere. */
bool find_neighbour(Half *half) {
    long way = PyLong_AsLong(half->move);
    if (way < LEFT || way > RIGHT_DOWN) {
        return false;
    }
    half->to = (Point){half->from.x + DX[way], half->from.y + DY[way]};
    return true;
}

bool make_target(Half *half) {
    return (half->target = cell_tuple(half->to));
}

/* From now on the walker holds one cell, and has room for so many. */
bool hold_only(const Parts *it, Point at, int room) {
    Holdings *floor = (Holdings *)SLOT(SLOT(it->walker, Walker, occupancy), Occupancy, holdings);
    if (!make_room(floor, holder_of(it->walker), room)) {
        return false;
    }
    add_hold(holder_of(it->walker), at, 0);
    return true;
}
