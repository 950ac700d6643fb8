/* The methods of `PlainSteps`: a walk of one cell that meets nothing, from start to landing.

   Each half of a step first looks, and changes nothing unless the step is plain. Any other is left
   whole to `MoverController._walk`. A half that somebody hears of is made from inside that
   coroutine, so that hooks run in their task. The rest are made without waking it. */
#include "follower.h"
#include "sprites.h"
#include "verdict.h"

#define LONGEST ((int64_t)1 << 52)

enum { FAILED = -1, NOT_PLAIN, PLAIN };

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
    bool waits;
} Half;

static const uint8_t BACKWARDS[] = {UNKNOWN,    RIGHT,     DOWN,     LEFT,   UP,
                                    RIGHT_DOWN, LEFT_DOWN, RIGHT_UP, LEFT_UP};

static void release_half(Half *half) {
    Py_XDECREF(half->origin);
    Py_XDECREF(half->target);
}

/* False for the hero, and for all whose mover or rules are a game's own. */
static bool find_parts(PyObject *self, Parts *it) {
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
        SLOT(it->mover, DynamicTileMover, tile) != it->tile || !handler ||
        !IS(handler, Dir8FaceHandler)) {
        return false;
    }
    if (!IS(it->mover, HeroMover)) {
        return IS(it->mover, DynamicTileMover);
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

static bool is_walk(PyObject *step) {
    return IS(step, Dir) || IS(step, DirFace) || IS(step, Special);
}

/* Who hears */

static Py_ssize_t count_hooks(PyObject *owner, PyObject *name) {
    PyObject *hooks = PyDict_GetItem(SLOT(owner, Hookable, _hooks), name);
    return hooks ? Py_SIZE(hooks) : 0;
}

/* Two of the layer's hooks need not be called: the view of a tile that has a sprite, and the
   follower of entities. */
static bool has_hooks(const Parts *it, PyObject *of_layer, PyObject *of_floor) {
    if (it->is_unheard) {
        return false;
    }
    PyObject *hooks = PyDict_GetItem(SLOT(it->layer, Hookable, _hooks), of_layer);
    return Py_SIZE(hooks) > (it->sprite != NULL) + (follower_among(hooks) != NULL) ||
           count_hooks(SLOT(it->layer, DynamicLayer, _floor), of_floor);
}

static Follower *follower_of(const Parts *it) {
    return follower_among(
        PyDict_GetItem(SLOT(it->layer, Hookable, _hooks), known.names.on_tile_motion));
}

static bool is_journalled(const Parts *it) {
    return SLOT(SLOT(it->layer, DynamicLayer, _journal), Journal, active) != Py_False;
}

static bool is_turn_heard(const Parts *it, const Half *half) {
    bool turns = half->face != SLOT(it->tile, DynamicTile, _face) ||
                 half->num != SLOT(it->tile, DynamicTile, _num);
    return turns && (is_journalled(it) ||
                     has_hooks(it, known.names.on_update_tile, known.names.on_update_dynamic_tile));
}

static bool is_move_heard(const Parts *it) {
    return is_journalled(it) ||
           has_hooks(it, known.names.on_move_tile, known.names.on_move_dynamic_tile);
}

static bool sprite_needs_python(const Parts *it, PyObject *num, int signal) {
    return !sprite_knows(it->sprite, num) ||
           (!it->is_unheard && sprite_is_heard(it->sprite, signal));
}

static bool is_motion_heard(const Parts *it, const Half *half, int signal) {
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
    PyObject *hooks = PyDict_GetItem(SLOT(layer, Hookable, _hooks), of_layer);
    bool is_fine = !Py_SIZE(hooks) ||
                   call_hooks(it, hooks_without(hooks, skipped),
                              second ? PyTuple_Pack(4, it->tile, first, second, layer)
                                     : PyTuple_Pack(3, it->tile, first, layer));
    PyObject *floor = SLOT(layer, DynamicLayer, _floor);
    if (is_fine && count_hooks(floor, of_floor)) {
        hooks = Py_NewRef(PyDict_GetItem(SLOT(floor, Hookable, _hooks), of_floor));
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

static bool tell_of_motion(const Parts *it, PyObject *motion, bool is_shown) {
    PyObject *skipped = is_shown ? sprite_hook(it->sprite, ON_MOTION) : NULL;
    return tell_hooks(it, known.names.on_tile_motion, known.names.on_dynamic_tile_motion, skipped,
                      motion, NULL);
}

/* The view waits for the end of the step, which follows. */
static bool tell_of_move(const Parts *it, const Half *half) {
    if (is_journalled(it)) {
        return succeeded(CALL_METHOD(it->layer, moved, it->tile, half->origin, half->target));
    }
    PyObject *skipped = it->sprite ? sprite_hook(it->sprite, ON_MOVE) : NULL;
    return tell_hooks(it, known.names.on_move_tile, known.names.on_move_dynamic_tile, skipped,
                      PyTuple_GetItem(half->origin, 0), PyTuple_GetItem(half->origin, 1));
}

/* What both halves look up */

/* As `GridTile.num_facing`. The binder keeps the answers for each number. */
static int find_num(const Parts *it, Half *half) {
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
    PyObject *nums = Py_XNewRef(PyDict_GetItem(table, half->num));
    Py_DECREF(table);
    if (!nums && !(nums = CALL_METHOD(binder, turned, half->num))) {
        return FAILED;
    }
    half->num = PyTuple_GetItem(nums, PyLong_AsLong(half->face));
    Py_DECREF(nums);
    return half->num ? PLAIN : FAILED;
}

/* The tuple on which the last step landed is used again, and dicts then find it by identity. */
static int find_origin(const Parts *it, Half *half) {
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

static int find_target(Half *half) {
    long way = PyLong_AsLong(half->move);
    if (way < LEFT || way > RIGHT_DOWN) {
        return NOT_PLAIN;
    }
    half->to = (Point){half->from.x + DX[way], half->from.y + DY[way]};
    PyObject *x = PyLong_FromLong(half->to.x);
    PyObject *y = PyLong_FromLong(half->to.y);
    half->target = x && y ? PyTuple_Pack(2, x, y) : NULL;
    Py_XDECREF(x);
    Py_XDECREF(y);
    return half->target ? PLAIN : FAILED;
}

/* The start */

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
    half->waits = SLOT(walker, Walker, waits) != Py_False ||
                  SLOT(it->run, MoverController, patrols) != Py_False;
    if (half->waits) {
        /* Such a one prepares its step again, from the facing with which it last landed. */
        bool changes_way =
            IS(half->step, Special) && half->face != SLOT(it->tile, DynamicTile, _face);
        PyObject *waits = SLOT(walker, Walker, waits);
        if (changes_way || SLOT(it->run, MoverController, _reason) != Py_None ||
            (waits != Py_True && waits != Py_False)) {
            return false;
        }
    }
    return SLOT(walker, Walker, turn_keeper) == Py_None &&
           (SLOT(it->turns, Turns, timing) == known.REAL_TIME ||
            SLOT(walker, Walker, takes_turns) == Py_False);
}

/* `half` comes with its step, move and face. */
static int judge_start(const Parts *it, Half *half) {
    if (!find_duration(it, half) ||
        (it->walker && (SLOT(it->walker, Walker, claim) != Py_None || !is_unbound(it, half)))) {
        return NOT_PLAIN;
    }
    int found = find_origin(it, half);
    if (found == PLAIN) {
        found = find_target(half);
    }
    if (found == PLAIN && it->walker) {
        Walk walk = {.from = half->from, .direction = PyLong_AsLong(half->move)};
        int reason = walk.direction <= DOWN ? judge_walk(it->walker, &walk) : UNJUDGED;
        found = reason == MISJUDGED ? FAILED : reason == FREE;
    }
    return found == PLAIN && it->sprite ? find_num(it, half) : found;
}

static bool keep_verdict(const Parts *it, const Half *half) {
    PyObject *verdict = SLOT(it->rules, HeroSteps, verdict);
    if (!IS(verdict, Verdict) || Py_REFCNT(verdict) > 1) {
        if (!(verdict = PyType_GenericAlloc((PyTypeObject *)known.Verdict, 0))) {
            return false;
        }
        PUT(it->rules, HeroSteps, verdict, verdict);
        Py_DECREF(verdict);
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
    PUT(verdict, Verdict, swept, known.nothing);
    PUT(verdict, Verdict, boxes, known.nothing);
    PUT(verdict, Verdict, storey, known.zero);
    return true;
}

static bool hold_afresh(const Parts *it, Point at, int room) {
    Holdings *floor = (Holdings *)SLOT(SLOT(it->walker, Walker, occupancy), Occupancy, holdings);
    if (!make_room(floor, holder_of(it->walker), room)) {
        return false;
    }
    add_hold(holder_of(it->walker), at, 0);
    return true;
}

static bool claim_target(const Parts *it, const Half *half) {
    PyObject *claim = PyType_GenericAlloc((PyTypeObject *)known.Claim, 0);
    if (!claim) {
        return false;
    }
    PUT(claim, Claim, walker, it->walker);
    PUT(claim, Claim, target, half->target);
    PUT(claim, Claim, storey, known.zero);
    PUT(claim, Claim, swept, known.nothing);
    PUT(claim, Claim, sliding, Py_False);
    PUT(claim, Claim, landing, Py_False);
    PUT(claim, Claim, _pushes, Py_False);
    PUT(claim, Claim, boxes, known.nothing);
    PUT(claim, Claim, carrier, Py_None);
    PUT(it->walker, Walker, claim, claim);
    Py_DECREF(claim);
    if (half->waits) {
        PUT(it->walker, Walker, last_turn, SLOT(it->turns, Turns, count));
    }
    if (!hold_afresh(it, half->from, 2)) {
        return false;
    }
    add_hold(holder_of(it->walker), half->to, 0);
    return true;
}

/* Leaves the time of the landing in the alarm. */
static bool set_out(const Parts *it, const Half *half) {
    if (it->walker && !(keep_verdict(it, half) && claim_target(it, half))) {
        return false;
    }
    PyObject *start = SLOT(it->task, Task, time);
    PyObject *duration = PyLong_FromLongLong(half->duration);
    PyObject *end = PyLong_FromLongLong(half->start + half->duration);
    PyObject *timing =
        duration && end ? PyTuple_Pack(4, known.zero, half->step, start, duration) : NULL;
    if (timing) {
        PUT(it->stepper, Stepper, timing, timing);
        PUT(it->self, PlainSteps, time, end);
    }
    Py_XDECREF(duration);
    Py_XDECREF(end);
    return succeeded(timing);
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

/* The landing */

static int judge_claim(const Parts *it, Half *half) {
    PyObject *claim = SLOT(it->walker, Walker, claim);
    PyObject *ground = SLOT(SLOT(it->walker, Walker, occupancy), Occupancy, map);
    PyObject *size = SLOT(it->walker, Walker, _size);
    if (!IS(claim, Claim) || SLOT(claim, Claim, _pushes) != Py_False ||
        SLOT(claim, Claim, carrier) != Py_None || SLOT(ground, RuleMap, top) != known.zero ||
        PyTuple_GetItem(size, 0) != known.one || PyTuple_GetItem(size, 1) != known.one ||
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
        found = it->walker ? judge_claim(it, half) : find_target(half);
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

/* As `DynamicLayer.relist`. */
static bool relist(const Parts *it, const Half *half) {
    PyObject *by_cell = SLOT(it->layer, DynamicLayer, _by_cell);
    PyObject *there = PyDict_GetItem(by_cell, half->target);
    PyObject *tiles = PyObject_GetItem(by_cell, half->origin);
    if (!tiles) {
        return false;
    }
    bool is_fine;
    if (Py_SIZE(tiles) == 1) {
        is_fine = !PyDict_DelItem(by_cell, half->origin);
    } else {
        Py_ssize_t place = PySequence_Index(tiles, it->tile);
        is_fine = place >= 0 && !PySequence_DelItem(tiles, place);
        Py_DECREF(tiles);
        if (!is_fine || !(tiles = Py_BuildValue("[O]", it->tile))) {
            return false;
        }
    }
    is_fine = is_fine && !(there ? PyList_Append(there, it->tile)
                                 : PyDict_SetItem(by_cell, half->target, tiles));
    Py_DECREF(tiles);
    return is_fine;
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
    if (!relist(it, half)) {
        return false;
    }
    PUT(it->tile, DynamicTile, _x, PyTuple_GetItem(half->target, 0));
    PUT(it->tile, DynamicTile, _y, PyTuple_GetItem(half->target, 1));
    PUT(it->self, PlainSteps, _cell, half->target);
    if (!it->walker) {
        return true;
    }
    PUT(SLOT(it->walker, Walker, claim), Claim, target, Py_None);
    return hold_afresh(it, half->to, 1);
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

/* From inside the coroutine */

static PyObject *begin(PyObject *self, PyObject *step) {
    Parts it;
    if (!is_walk(step) || !find_parts(self, &it)) {
        Py_RETURN_NONE;
    }
    Half half = {.step = step};
    half.move = SLOT(it.stepper, Stepper, move);
    half.face = SLOT(it.stepper, Stepper, face);
    int found = judge_start(&it, &half);
    bool is_fine = found == PLAIN && set_out(&it, &half) && announce_start(&it, &half);
    release_half(&half);
    if (found == NOT_PLAIN) {
        Py_RETURN_NONE;
    }
    return is_fine ? Py_NewRef(it.walker ? known.STEP : known.zero) : NULL;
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

static PyObject *land(PyObject *self, PyObject *step) {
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

/* In place of the coroutine */

/* Whether the coroutine still waits where this alarm has woken it. It may have been run since. */
static bool is_at_alarm(const Parts *it) {
    PyObject *timing = SLOT(it->stepper, Stepper, timing);
    int64_t start, duration, now;
    return SLOT(it->task, Task, _queued) == Py_True && SLOT(it->task, Task, _throw) == Py_None &&
           SLOT(it->task, Task, _on_stack) == Py_False && timing != Py_None &&
           SLOT(it->stepper, Stepper, run) == it->run &&
           PyTuple_GetItem(timing, 0) == known.zero &&
           read_within(PyTuple_GetItem(timing, 2), LONGEST, &start) &&
           read_within(PyTuple_GetItem(timing, 3), LONGEST, &duration) &&
           read_within(SLOT(it->task, Task, time), LONGEST, &now) && duration &&
           start + duration == now;
}

static int land_quietly(const Parts *it) {
    Half half = {.step = SLOT(it->run, MoverController, _current)};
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

/* As `Stepper.prepare`, but it only looks. */
static bool find_way(const Parts *it, Half *half) {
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

/* Whether a plan that loops may have to rest, because the hero is on another floor. */
static bool may_rest(const Parts *it) {
    if (SLOT(it->stepper, Stepper, may_rest) == Py_False || !it->walker ||
        !Py_SIZE(SLOT(it->run, MoverController, _cycle))) {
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
    PyObject *together = PyDict_GetItem(timers, due);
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
    int found = find_way(it, &half) ? judge_start(it, &half) : NOT_PLAIN;
    if (found == PLAIN && is_motion_heard(it, &half, STEP_STARTED)) {
        found = NOT_PLAIN;
    }
    if (found == PLAIN) {
        PUT(it->run, MoverController, _current, step);
        PUT(it->stepper, Stepper, move, half.move);
        PUT(it->stepper, Stepper, face, half.face);
        bool is_fine = drop_next_step(it) && set_out(it, &half) && show_start(it, &half) &&
                       carry_entities(it, &half) && wait_for_alarm(it);
        found = is_fine ? PLAIN : FAILED;
    }
    release_half(&half);
    return found;
}

/* It follows a quiet landing, which has shown that nobody hears of a step's end. */
static int begin_quietly(const Parts *it) {
    if (may_rest(it) || count_hooks(it->mover, known.names.on_step_start)) {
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

static void fetch(const void *object) {
    __builtin_prefetch(object, 1);
    __builtin_prefetch((const char *)object + 64, 1);
}

/* A borrowed reference to an entry of the queue, or NULL if that is no `PlainSteps`. */
static PyObject *waiting_at(PyObject *ready, Py_ssize_t place) {
    if (place >= PyObject_Size(ready)) {
        return NULL;
    }
    PyObject *entry = PySequence_GetItem(ready, place);
    Py_DECREF(entry);
    return IS(entry, PlainSteps) ? entry : NULL;
}

/* A step touches some twenty objects, and waiting for memory is most of its time. So ask early
   for those of the next two in the queue, each a link further down than `expire` did. */
static void look_ahead(PyObject *later, PyObject *next) {
    if (later) {
        PyObject *run = SLOT(later, PlainSteps, _run);
        PyObject *tile = SLOT(later, PlainSteps, _tile);
        fetch(SLOT(run, MoverController, _stepper));
        fetch(SLOT(run, MoverController, queue));
        fetch(SLOT(tile, DynamicTile, _mover));
        fetch(SLOT(tile, DynamicTile, _walker));
        fetch(SLOT(tile, DynamicTile, _sprite));
    }
    if (next) {
        PyObject *stepper = SLOT(SLOT(next, PlainSteps, _run), MoverController, _stepper);
        PyObject *walker = SLOT(SLOT(next, PlainSteps, _tile), DynamicTile, _walker);
        fetch(SLOT(stepper, Stepper, rules));
        fetch(SLOT(stepper, Stepper, timing));
        if (IS(walker, Walker)) {
            fetch(SLOT(walker, Walker, claim));
            fetch(SLOT(walker, Walker, _size));
        }
    }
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

static PyObject *take_turn(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    PyObject *ready = SLOT(SLOT(self, PlainSteps, scheduler), Scheduler, ready);
    PyObject *next = waiting_at(ready, 0);
    look_ahead(waiting_at(ready, 1), next);
    if (streak.next != self) {
        streak.unheard_layer = NULL;
    }
    streak.next = NULL;
    Parts it;
    int found = find_parts(self, &it) && is_at_alarm(&it) &&
                !count_hooks(it.mover, known.names.on_step_end);
    if (found == PLAIN) {
        it.is_unheard = is_layer_unheard(&it);
        found = land_quietly(&it);
    }
    if (found == PLAIN) {
        found = begin_quietly(&it);
    }
    if (found == NOT_PLAIN) {
        return CALL_METHOD(it.task, take_turn);
    }
    if (found == FAILED) {
        return NULL;
    }
    streak.next = next;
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
    /* All timers of an instant expire before the first takes its turn, so these arrive in time. */
    fetch(SLOT(self, PlainSteps, _run));
    fetch(SLOT(self, PlainSteps, _tile));
    fetch(SLOT(self, PlainSteps, _cell));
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
    {"begin", begin, METH_O, NULL},
    {"land", land, METH_O, NULL},
    {"take_turn", take_turn, METH_NOARGS, NULL},
    {"expire", expire, METH_NOARGS, NULL},
    {0},
};
