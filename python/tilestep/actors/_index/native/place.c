#include "place.h"

PyTypeObject *place_type;

#define NAMES(DO) DO(buckets_for) DO(clock) DO(drop) DO(now)
static struct {
    NAMES(DECLARE_OBJECT)
} names;

/* More than the rounding error of a position between two cells. */
#define PAD 1e-6
/* So few members are quicker to go through than their buckets. */
enum { FEW = 4 };

/* Be in every bucket that its box touches, at rest or during its tile's step. */
static bool refile(Place *self) {
    SpatialHash *buckets = (SpatialHash *)self->buckets;
    if (!buckets) {
        return true;
    }
    Pair at = self->point, half = {self->size.x * 0.5, self->size.y * 0.5};
    Box box = {at.x - half.x, at.y - half.y, at.x + half.x, at.y + half.y};
    if (self->current.is_set) {
        Pair way = self->current.way;
        *(way.x < 0 ? &box.left : &box.right) += way.x;
        *(way.y < 0 ? &box.top : &box.bottom) += way.y;
    }
    self->bounds = (Box){box.left - PAD, box.top - PAD, box.right + PAD, box.bottom + PAD};
    Span span = span_of(box);
    if (!memcmp(&span, &self->span, sizeof span) && !is_huge(span)) {
        return true;
    }
    bool is_unfiled = hash_unfile(buckets, (PyObject *)self, self->span);
    self->span = span;
    return is_unfiled && hash_file(buckets, (PyObject *)self, span);
}

static void set_point(Place *self, Pair point) {
    self->point = point;
    self->moves++;
}

bool place_move(Place *place, Pair point) {
    set_point(place, point);
    return refile(place);
}

static double progress(const Stride *stride, double time) {
    return lesser(1.0, greater(0.0, (time - stride->start) / stride->duration));
}

static Pair along(const Place *self, const Stride *stride, double share) {
    return (Pair){self->point.x + stride->way.x * share, self->point.y + stride->way.y * share};
}

Pair place_at(const Place *place, double time) {
    const Stride *current = &place->current, *landed = &place->landed;
    if (current->is_set && (!landed->is_set || time >= current->start)) {
        return along(place, current, progress(current, time));
    }
    return landed->is_set ? along(place, landed, progress(landed, time) - 1) : place->point;
}

static bool read_position(const Place *self, Pair *position) {
    double now;
    if (!self->current.is_set) {
        *position = self->point;
    } else if (double_attribute(self->clock, names.now, &now)) {
        *position = along(self, &self->current, progress(&self->current, now));
    } else {
        return false;
    }
    return true;
}

static bool visit_all(PyObject *places, uint64_t search, bool (*visit)(void *, Place *),
                      void *context) {
    PyObject *item;
    for (Py_ssize_t at = 0; PyDict_Next(places, &at, &item, NULL);) {
        ((Place *)item)->last_search = search;
        if (!visit(context, (Place *)item)) {
            return false;
        }
    }
    return true;
}

static bool overlap(Box a, Box b) {
    return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

bool visit_touching(SpatialHash *buckets, Box box, bool (*visit)(void *, Place *), void *context) {
    static uint64_t searches;
    uint64_t search = ++searches;
    Py_ssize_t count = PyDict_Size(buckets->members);
    Span span = span_of(box);
    if (count <= FEW || !(box.right - box.left + box.bottom - box.top < INFINITY) ||
        span.x1 < span.x0 || span_size(span) > count) {
        return visit_all(buckets->members, search, visit, context);
    }
    if (!visit_all(buckets->huge, search, visit, context)) {
        return false;
    }
    for (int64_t column = span.x0; column <= span.x1; column++) {
        for (int64_t row = span.y0; row <= span.y1; row++) {
            const Bucket *bucket = hash_bucket(buckets, column, row);
            for (int i = 0; bucket && i < bucket->count; i++) {
                Place *place = (Place *)bucket->items[i];
                if (overlap(place->bounds, box) && place->last_search != search) {
                    place->last_search = search;
                    if (!visit(context, place)) {
                        return false;
                    }
                }
            }
        }
    }
    return true;
}

static bool append_to(void *list, Place *place) {
    return !PyList_Append(list, (PyObject *)place);
}

static PyObject *places_touching(PyObject *Py_UNUSED(module), PyObject *args) {
    SpatialHash *buckets;
    Box box;
    if (!PyArg_ParseTuple(args, "O!dddd", spatial_hash_type, &buckets, &box.left, &box.top,
                          &box.right, &box.bottom)) {
        return NULL;
    }
    PyObject *found = PyList_New(0);
    if (found && !visit_touching(buckets, box, append_to, found)) {
        Py_CLEAR(found);
    }
    return found;
}

bool place_set_out(Place *place, const Stride *step) {
    place->current = *step;
    return !step->is_set || refile(place);
}

bool place_arrive(Place *place, Pair cell, Pair cells, double now, const Stride *next) {
    set_point(place, (Pair){cell.x + cells.x / 2, cell.y + cells.y / 2});
    /* Only a step that has just run its time led here; anything else was a teleport. */
    Stride *step = &place->landed;
    *step = place->current;
    step->is_set = step->is_set && step->target.x == cell.x && step->target.y == cell.y &&
                   step->start + step->duration <= now;
    /* The buckets of a step hold its end too, so only a teleport needs new ones. */
    return place_set_out(place, next) && (step->is_set || refile(place));
}

static void drop_strides(Place *self) {
    self->current.is_set = false;
    self->landed.is_set = false;
}

static PyObject *leave_tile(Place *self, PyObject *Py_UNUSED(args)) {
    Pair position;
    if (!read_position(self, &position)) {
        return NULL;
    }
    if (self->current.is_set) {
        set_point(self, position);
    }
    drop_strides(self);
    return none_if(true);
}

static bool leave_buckets(Place *self) {
    PyObject *buckets = self->buckets;
    if (!buckets) {
        return true;
    }
    self->buckets = NULL;
    bool has_left = hash_remove((SpatialHash *)buckets, (PyObject *)self, self->span);
    if (has_left && !PyDict_Size(((SpatialHash *)buckets)->members)) {
        PyObject *result = PyObject_CallMethodObjArgs(self->index, names.drop, buckets, NULL);
        has_left = result;
        Py_XDECREF(result);
    }
    Py_DECREF(buckets);
    return has_left;
}

static PyObject *relist(Place *self, PyObject *Py_UNUSED(args)) {
    if (!leave_buckets(self)) {
        return NULL;
    }
    self->listed = self->spatial && !self->removed;
    self->span = NOWHERE;
    if (!self->listed) {
        return none_if(true);
    }
    self->buckets =
        PyObject_CallMethodObjArgs(self->index, names.buckets_for, self->floor, self->kind, NULL);
    return none_if(self->buckets && hash_admit((SpatialHash *)self->buckets, (PyObject *)self) &&
                   refile(self));
}

static PyObject *forget(Place *self, PyObject *Py_UNUSED(args)) {
    self->removed = true;
    self->listed = false;
    drop_strides(self);
    Py_CLEAR(self->buckets);
    return none_if(true);
}

static PyObject *move_to(Place *self, PyObject *tuple) {
    Pair point;
    return none_if(as_pair(tuple, &point) && place_move(self, point));
}

static PyObject *position(Place *self, PyObject *Py_UNUSED(args)) {
    Pair point;
    return read_position(self, &point) ? pair_object(point) : NULL;
}

static PyObject *position_at(Place *self, PyObject *microseconds) {
    double time;
    return read_double(microseconds, &time) ? pair_object(place_at(self, time)) : NULL;
}

static PyObject *pace(Place *self, PyObject *Py_UNUSED(args)) {
    const Stride *step = &self->current;
    if (!step->is_set) {
        return pair_object(self->velocity);
    }
    double rate = 1e6 / step->duration;
    return pair_object((Pair){step->way.x * rate, step->way.y * rate});
}

static PyObject *get_point(Place *self, void *Py_UNUSED(closure)) {
    return pair_object(self->point);
}

static int put_point(Place *self, PyObject *tuple, void *Py_UNUSED(closure)) {
    self->moves++;
    return as_pair(tuple, &self->point) ? 0 : -1;
}

static PyObject *get_velocity(Place *self, void *Py_UNUSED(closure)) {
    return pair_object(self->velocity);
}

static int put_velocity(Place *self, PyObject *tuple, void *Py_UNUSED(closure)) {
    return as_pair(tuple, &self->velocity) ? 0 : -1;
}

static PyObject *get_size(Place *self, void *Py_UNUSED(closure)) {
    return Py_NewRef(self->size_tuple);
}

static int put_size(Place *self, PyObject *tuple, void *Py_UNUSED(closure)) {
    if (!as_pair(tuple, &self->size)) {
        return -1;
    }
    replace_object(&self->size_tuple, Py_NewRef(tuple));
    return 0;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *index, *id, *kind, *floor, *size, *tile, *tile_id;
    Pair point;
    if (!PyArg_ParseTuple(args, "OOOOO&OOO", &index, &id, &kind, &floor, as_pair, &point, &size,
                          &tile, &tile_id)) {
        return NULL;
    }
    Place *self = (Place *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->index = Py_NewRef(index);
    self->id = Py_NewRef(id);
    self->kind = Py_NewRef(kind);
    self->floor = Py_NewRef(floor);
    self->tile = Py_NewRef(tile);
    self->tile_id = Py_NewRef(tile_id);
    self->point = point;
    self->spatial = true;
    self->span = NOWHERE;
    if (put_size(self, size, NULL) || !(self->clock = PyObject_GetAttr(index, names.clock))) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static int traverse(Place *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    PLACE_OBJECTS(VISIT_OBJECT)
    return 0;
}

static int clear(Place *self) {
    PLACE_OBJECTS(CLEAR_OBJECT)
    return 0;
}

int add_place(PyObject *module) {
    NAMES(INTERN_NAME)
    static PyMethodDef functions[] = {METHOD("places_touching", places_touching, METH_VARARGS),
                                      {0}};
    static PyMethodDef methods[] = {
        METHOD("position", position, METH_NOARGS),
        METHOD("position_at", position_at, METH_O),
        METHOD("move_to", move_to, METH_O),
        METHOD("relist", relist, METH_NOARGS),
        METHOD("forget", forget, METH_NOARGS),
        METHOD("leave_tile", leave_tile, METH_NOARGS),
        METHOD("pace", pace, METH_NOARGS),
        {0},
    };
    static PyMemberDef members[] = {
        {"id", T_OBJECT_EX, offsetof(Place, id), 0, NULL},
        {"kind", T_OBJECT_EX, offsetof(Place, kind), READONLY, NULL},
        {"floor", T_OBJECT_EX, offsetof(Place, floor), 0, NULL},
        {"tile", T_OBJECT_EX, offsetof(Place, tile), READONLY, NULL},
        {"tile_id", T_OBJECT_EX, offsetof(Place, tile_id), 0, NULL},
        {"spatial", T_BOOL, offsetof(Place, spatial), 0, NULL},
        {"removed", T_BOOL, offsetof(Place, removed), 0, NULL},
        {"listed", T_BOOL, offsetof(Place, listed), READONLY, NULL},
        {0},
    };
    static PyGetSetDef pairs[] = {
        {"point", (getter)get_point, (setter)put_point, NULL, NULL},
        {"velocity", (getter)get_velocity, (setter)put_velocity, NULL, NULL},
        {"size", (getter)get_size, (setter)put_size, NULL, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_methods, methods},
        {Py_tp_members, members},
        {Py_tp_getset, pairs},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Place", sizeof(Place), 0, COLLECTED, slots};
    return PyModule_AddFunctions(module, functions) ? -1
                                                    : add_kept_type(module, &spec, &place_type);
}
