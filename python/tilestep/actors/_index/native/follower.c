/* Moves places as their tiles move, and notes how far the steps that land in each tick go. */
#include "follower.h"

#include "place.h"

static PyTypeObject *follower_type;

#define NAMES(DO)                                                                                  \
    DO(duration) DO(id) DO(motion) DO(mover) DO(now) DO(origin) DO(size) DO(start) DO(step_end)    \
    DO(target) DO(walker) DO(x) DO(y)
static struct {
    NAMES(DECLARE_OBJECT)
} names;

enum { SECOND = 1000000 };
/* No world's clock gets this far. */
#define NEVER 0x1p53

/* `places` has a tuple for each tile's id. `landings` is a dict by tick, or None. */
#define FOLLOWER_OBJECTS(DO) DO(places) DO(landings)

struct Follower {
    PyObject_HEAD
    FOLLOWER_OBJECTS(DECLARE_OBJECT)
    long long tick_rate;
};

/* Keep the most cells that any step covers within the tick in which it lands. */
static bool note_landing(const Follower *self, const Stride *step) {
    double end = step->start + step->duration;
    if (self->landings == Py_None || !step->is_set || !(end < NEVER)) {
        return true;
    }
    long long seconds = (long long)end / SECOND;
    long long rest = (long long)end % SECOND;
    long long rate = self->tick_rate;
    PyObject *tick = PyLong_FromLongLong(seconds * rate + (rest * rate + SECOND - 1) / SECOND);
    if (!tick) {
        return false;
    }
    double longest_tick = (double)SECOND / rate + 1;
    double cells = greater(fabs(step->way.x), fabs(step->way.y));
    double covered = cells * lesser(1.0, longest_tick / step->duration);
    PyObject *most = PyDict_GetItem(self->landings, tick);
    bool is_noted = most && PyFloat_AsDouble(most) >= covered;
    if (!is_noted) {
        PyObject *number = PyFloat_FromDouble(covered);
        is_noted = number && !PyDict_SetItem(self->landings, tick, number);
        Py_XDECREF(number);
    }
    Py_DECREF(tick);
    return is_noted;
}

static Place *place_in(PyObject *places, Py_ssize_t index) {
    return (Place *)PyTuple_GetItem(places, index);
}

static bool set_out(Follower *self, PyObject *id, const Stride *step) {
    PyObject *places = PyDict_GetItem(self->places, id);
    for (Py_ssize_t i = 0; places && i < Py_SIZE(places); i++) {
        if (!place_set_out(place_in(places, i), step)) {
            return false;
        }
    }
    return note_landing(self, step);
}

/* The cells that it covers on a tile that is no walker. */
static Pair own_footprint(const Place *place) {
    return (Pair){greater(1, nearbyint(place->size.x)), greater(1, nearbyint(place->size.y))};
}

/* For plain steps */

Follower *follower_among(PyObject *hooks) {
    PyObject *first = hooks && Py_SIZE(hooks) ? PyTuple_GetItem(hooks, 0) : NULL;
    PyObject *owner = first && PyCFunction_CheckExact(first) ? PyCFunction_GetSelf(first) : NULL;
    return owner && Py_IS_TYPE(owner, follower_type) ? (Follower *)owner : NULL;
}

bool follower_set_out(Follower *follower, PyObject *id, int dx, int dy, int to_x, int to_y,
                      int64_t start, int64_t duration) {
    return set_out(follower, id, &(Stride){true, {to_x, to_y}, {dx, dy}, start, duration});
}

bool follower_land(Follower *follower, PyObject *id, int x, int y, bool is_walker) {
    PyObject *places = PyDict_GetItem(follower->places, id);
    for (Py_ssize_t i = 0; places && i < Py_SIZE(places); i++) {
        Place *place = place_in(places, i);
        Pair cells = is_walker ? (Pair){1, 1} : own_footprint(place);
        if (!place_arrive(place, (Pair){x, y}, cells, INFINITY, &(Stride){0})) {
            return false;
        }
    }
    return true;
}

/* For all other moves */

static bool read_stride(PyObject *motion, Stride *stride) {
    Pair origin;
    *stride = (Stride){0};
    if (motion == Py_None) {
        return true;
    }
    if (!pair_attribute(motion, names.origin, &origin) ||
        !pair_attribute(motion, names.target, &stride->target) ||
        !double_attribute(motion, names.start, &stride->start) ||
        !double_attribute(motion, names.duration, &stride->duration)) {
        return false;
    }
    stride->way = (Pair){stride->target.x - origin.x, stride->target.y - origin.y};
    stride->is_set = stride->duration && (stride->way.x || stride->way.y);
    return true;
}

static bool read_footprint(const Place *place, PyObject *tile, Pair *cells) {
    *cells = own_footprint(place);
    PyObject *walker = PyObject_GetAttr(tile, names.walker);
    bool is_read = walker && (walker == Py_None || pair_attribute(walker, names.size, cells));
    Py_XDECREF(walker);
    return is_read;
}

static bool read_movers_stride(PyObject *tile, Stride *stride) {
    PyObject *mover = PyObject_GetAttr(tile, names.mover);
    PyObject *motion = mover ? PyObject_GetAttr(mover, names.motion) : NULL;
    bool is_read = motion && read_stride(motion, stride);
    Py_XDECREF(mover);
    Py_XDECREF(motion);
    return is_read;
}

static bool follow_cell(Place *place, PyObject *tile) {
    Pair cell, cells;
    double now, step_end;
    Stride next = {0};
    if (!read_footprint(place, tile, &cells) || !double_attribute(tile, names.x, &cell.x) ||
        !double_attribute(tile, names.y, &cell.y) ||
        !double_attribute(tile, names.step_end, &step_end) ||
        !double_attribute(place->clock, names.now, &now)) {
        return false;
    }
    /* A step that is landing is still the mover's, and would seem to lead one cell further. */
    return (step_end <= now || read_movers_stride(tile, &next)) &&
           place_arrive(place, cell, cells, now, &next);
}

static PyObject *on_move_tile(Follower *self, PyObject *args) {
    PyObject *tile = PyTuple_GetItem(args, 0);
    PyObject *id = tile ? PyObject_GetAttr(tile, names.id) : NULL;
    PyObject *places = id ? Py_XNewRef(PyDict_GetItem(self->places, id)) : NULL;
    bool has_worked = id;
    for (Py_ssize_t i = 0; has_worked && places && i < Py_SIZE(places); i++) {
        has_worked = follow_cell(place_in(places, i), tile);
    }
    Py_XDECREF(id);
    Py_XDECREF(places);
    return none_if(has_worked);
}

static PyObject *on_tile_motion(Follower *self, PyObject *args) {
    PyObject *tile, *motion, *layer;
    Stride step;
    if (!PyArg_UnpackTuple(args, "on_tile_motion", 3, 3, &tile, &motion, &layer) ||
        !read_stride(motion, &step)) {
        return NULL;
    }
    PyObject *id = PyObject_GetAttr(tile, names.id);
    bool has_worked = id && set_out(self, id, &step);
    Py_XDECREF(id);
    return none_if(has_worked);
}

static PyObject *settle(Follower *self, PyObject *args) {
    Place *place;
    PyObject *tile;
    return none_if(PyArg_ParseTuple(args, "O!O", place_type, &place, &tile) &&
                   place_set_out(place, &(Stride){0}) && follow_cell(place, tile) &&
                   note_landing(self, &place->current));
}

static PyObject *begin_landings(Follower *self, PyObject *Py_UNUSED(args)) {
    PyObject *landings = PyDict_New();
    PyObject *places;
    if (!landings) {
        return NULL;
    }
    replace_object(&self->landings, landings);
    for (Py_ssize_t at = 0; PyDict_Next(self->places, &at, NULL, &places);) {
        for (Py_ssize_t i = 0; i < Py_SIZE(places); i++) {
            const Place *place = place_in(places, i);
            if (!note_landing(self, &place->landed) || !note_landing(self, &place->current)) {
                return NULL;
            }
        }
    }
    return Py_NewRef(landings);
}

static PyObject *end_landings(Follower *self, PyObject *Py_UNUSED(args)) {
    replace_object(&self->landings, Py_NewRef(Py_None));
    return none_if(true);
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *places;
    long long tick_rate;
    if (!PyArg_ParseTuple(args, "O!L", &PyDict_Type, &places, &tick_rate)) {
        return NULL;
    }
    Follower *self = (Follower *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->places = Py_NewRef(places);
        self->landings = Py_NewRef(Py_None);
        self->tick_rate = tick_rate;
    }
    return (PyObject *)self;
}

static int traverse(Follower *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    FOLLOWER_OBJECTS(VISIT_OBJECT)
    return 0;
}

static int clear(Follower *self) {
    FOLLOWER_OBJECTS(CLEAR_OBJECT)
    return 0;
}

int add_follower(PyObject *module) {
    NAMES(INTERN_NAME)
    static PyMethodDef methods[] = {
        METHOD("on_move_tile", on_move_tile, METH_VARARGS),
        METHOD("on_tile_motion", on_tile_motion, METH_VARARGS),
        METHOD("settle", settle, METH_VARARGS),
        METHOD("begin_landings", begin_landings, METH_NOARGS),
        METHOD("end_landings", end_landings, METH_NOARGS),
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Follower", sizeof(Follower), 0, COLLECTED, slots};
    return add_kept_type(module, &spec, &follower_type);
}
