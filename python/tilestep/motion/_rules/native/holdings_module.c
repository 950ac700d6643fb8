/* `Holdings` and `Holder` as Python sees them. paths/_core.pyi says what each method does. */
#include "holdings.h"

static PyObject *holder_type;

int as_holder(PyObject *object, Holder **holder) {
    if ((PyObject *)Py_TYPE(object) != holder_type) {
        PyErr_Format(PyExc_TypeError, "expected a Holder, not %R", object);
        return false;
    }
    *holder = (Holder *)object;
    return true;
}

static int as_asker(PyObject *object, Holder **holder) {
    *holder = NULL;
    return object == Py_None || as_holder(object, holder);
}

static int as_box(PyObject *area, Box *box) {
    return PyArg_Parse(area, "(iiii)", &box->left, &box->top, &box->width, &box->height);
}

/* Cells. As in a dict, (1.0, 2) is the cell (1, 2), and nobody is on (1.5, 2). */

static bool read_coordinate(PyObject *number, int *coordinate) {
    double value = PyFloat_AsDouble(number);
    if (value == -1 && PyErr_Occurred()) {
        PyErr_Clear();
        return false;
    }
    *coordinate = fabs(value) <= INT32_MAX ? value : 0;
    return *coordinate == value;
}

static bool read_near(PyObject *cell, Point *at) {
    return PyTuple_Check(cell) && Py_SIZE(cell) == 2 &&
           read_coordinate(PyTuple_GetItem(cell, 0), &at->x) &&
           read_coordinate(PyTuple_GetItem(cell, 1), &at->y);
}

/* A far cell that has no number gets the `y` of 0, which nobody holds. */
static bool find_point(const Holdings *floor, PyObject *cell, Point *at) {
    if (read_near(cell, at)) {
        return true;
    }
    PyObject *number = floor->far_cells ? PyDict_GetItemWithError(floor->far_cells, cell) : NULL;
    *at = (Point){FAR_COLUMN, number && PyLong_Check(number) ? PyLong_AsLong(number) : 0};
    return !PyErr_Occurred();
}

static bool make_point(Holdings *floor, PyObject *cell, Point *at) {
    if (!find_point(floor, cell, at)) {
        return false;
    }
    if (at->x != FAR_COLUMN || at->y) {
        return true;
    }
    if (!floor->far_cells && !(floor->far_cells = PyDict_New())) {
        return false;
    }
    PyObject *number = PyLong_FromLong(at->y = ++floor->far_count);
    bool is_made = number && !PyDict_SetItem(floor->far_cells, cell, number) &&
                   !PyDict_SetItem(floor->far_cells, number, cell);
    Py_XDECREF(number);
    return is_made;
}

/* Forgets the numbers of far cells that nobody holds, once they are the most. */
static bool prune_far_cells(Holdings *floor) {
    if (!floor->far_cells || (size_t)PyDict_Size(floor->far_cells) <= 4 * floor->hold_count) {
        return true;
    }
    PyObject *kept = PyDict_New();
    PyObject *key, *value;
    for (Py_ssize_t place = 0; kept && PyDict_Next(floor->far_cells, &place, &key, &value);) {
        Point at = {FAR_COLUMN, PyLong_AsLong(PyLong_Check(key) ? key : value)};
        if (first_hold(floor, at) && PyDict_SetItem(kept, key, value)) {
            Py_CLEAR(kept);
        }
    }
    if (kept) {
        put(&floor->far_cells, kept);
    }
    return succeeded(kept);
}

static PyObject *cell_of_point(const Holdings *floor, Point at) {
    if (at.x != FAR_COLUMN) {
        return cell_tuple(at);
    }
    PyObject *number = PyLong_FromLong(at.y);
    PyObject *cell = number ? PyObject_GetItem(floor->far_cells, number) : NULL;
    Py_XDECREF(number);
    return cell;
}

/* Holder */

static PyObject *new_holder(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *owner;
    int is_crowd;
    if (!PyArg_ParseTuple(args, "Op", &owner, &is_crowd)) {
        return NULL;
    }
    Holder *self = (Holder *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->owner = Py_NewRef(owner);
        self->groups = PyTuple_New(0);
        self->is_crowd = is_crowd;
        self->holds = self->few;
        self->room = sizeof self->few / sizeof(Hold);
    }
    return (PyObject *)self;
}

/* It needs no `clear`: its owner's breaks the cycle of the two. */
static int visit_holder(Holder *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->owner);
    Py_VISIT(self->groups);
    return 0;
}

static void free_holder(Holder *self) {
    PyObject_GC_UnTrack(self);
    leave_floor(self);
    if (self->holds != self->few) {
        free(self->holds);
    }
    Py_XDECREF(self->array);
    Py_XDECREF(self->groups);
    Py_XDECREF(self->owner);
    free_object(self);
}

static PyObject *set_groups(Holder *self, PyObject *groups) {
    if (!PyTuple_CheckExact(groups)) {
        return PyErr_Format(PyExc_TypeError, "expected a tuple of groups, not %R", groups);
    }
    put(&self->groups, groups);
    Py_RETURN_NONE;
}

static PyObject *collides_with(Holder *self, PyObject *object) {
    Holder *other;
    return as_holder(object, &other) ? PyBool_FromLong(collide(self, other)) : NULL;
}

/* A numpy array's memory does not move. */
static PyObject *lend_bits(Holder *self, PyObject *args) {
    PyObject *array;
    Py_buffer buffer;
    Box box;
    if (!PyArg_ParseTuple(args, "OO&", &array, as_box, &box) ||
        PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE)) {
        return NULL;
    }
    bool is_enough = buffer.len / 8 > (box.width + 2LL) * (box.height + 2LL) / 64;
    if (is_enough) {
        self->bits = buffer.buf;
        self->box = box;
        put(&self->array, array);
    }
    PyBuffer_Release(&buffer);
    return is_enough ? Py_NewRef(Py_None) : PyErr_Format(PyExc_ValueError, "too few bits");
}

static PyObject *drop_bits(Holder *self, PyObject *Py_UNUSED(nothing)) {
    self->bits = NULL;
    Py_CLEAR(self->array);
    Py_RETURN_NONE;
}

/* Holdings */

static void free_holdings(Holdings *self) {
    free(self->buckets);
    free(self->walker_bits);
    Py_XDECREF(self->far_cells);
    free_object(self);
}

static PyObject *hold(Holdings *self, PyObject *args) {
    Holder *walker;
    PyObject *cells, *storeys;
    if (!PyArg_ParseTuple(args, "O&O!O!", as_holder, &walker, &PyTuple_Type, &cells, &PyTuple_Type,
                          &storeys) ||
        !make_room(self, walker, Py_SIZE(cells))) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(cells); i++) {
        Point at;
        int storey = i < Py_SIZE(storeys) ? PyLong_AsLong(PyTuple_GetItem(storeys, i)) : 0;
        if (PyErr_Occurred() || !make_point(self, PyTuple_GetItem(cells, i), &at)) {
            return NULL;
        }
        add_hold(walker, at, storey);
    }
    return prune_far_cells(self) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *admit(Holdings *self, PyObject *object) {
    Holder *crowd;
    if (!as_holder(object, &crowd)) {
        return NULL;
    }
    add_crowd(self, crowd);
    Py_RETURN_NONE;
}

static PyObject *forget(Holdings *self, PyObject *object) {
    Holder *holder;
    if (!as_holder(object, &holder)) {
        return NULL;
    }
    if (holder->floor == self) {
        leave_floor(holder);
    }
    Py_RETURN_NONE;
}

static PyObject *walkers_at(Holdings *self, PyObject *cell) {
    Point at;
    PyObject *walkers = find_point(self, cell, &at) ? PyList_New(0) : NULL;
    for (const Hold *it = walkers ? first_hold(self, at) : NULL; it; it = next_hold(it)) {
        if (PyList_Append(walkers, it->holder->owner)) {
            Py_DECREF(walkers);
            return NULL;
        }
    }
    return walkers;
}

static PyObject *is_held(Holdings *self, PyObject *args) {
    Holder *asker;
    PyObject *cell;
    Point at;
    int whom, storey;
    if (!PyArg_ParseTuple(args, "O&iiO", as_asker, &asker, &whom, &storey, &cell) ||
        !find_point(self, cell, &at) || !lay_crowds(self)) {
        return NULL;
    }
    return PyBool_FromLong(is_held_against(self, asker, whom, at, storey));
}

static bool read_held(Holdings *self, PyObject *args, Points *held) {
    Holder *asker;
    int whom, storey;
    Box near;
    return PyArg_ParseTuple(args, "O&iiO&", as_asker, &asker, &whom, &storey, as_box, &near) &&
           lay_crowds(self) && list_held(self, asker, whom, storey, near, held);
}

static PyObject *held_cells(Holdings *self, PyObject *args) {
    Points held = {0};
    PyObject *cells = read_held(self, args, &held) ? PySet_New(NULL) : NULL;
    for (Py_ssize_t i = 0; cells && i < held.count; i++) {
        PyObject *cell = cell_of_point(self, held.at[i]);
        if (!cell || PySet_Add(cells, cell)) {
            Py_CLEAR(cells);
        }
        Py_XDECREF(cell);
    }
    free(held.at);
    return cells;
}

static PyObject *held_pairs(Holdings *self, PyObject *args) {
    Points held = {0};
    PyObject *pairs = read_held(self, args, &held)
                          ? PyBytes_FromStringAndSize((char *)held.at, held.count * sizeof(Point))
                          : NULL;
    free(held.at);
    return pairs;
}

static void free_packed(PyObject *capsule) {
    Points *cells = PyCapsule_GetPointer(capsule, PACKED_CELLS);
    free(cells->at);
    free(cells);
}

static void drop_point(Points *cells, Point at) {
    for (Py_ssize_t i = cells->count - 1; i >= 0; i--) {
        if (cells->at[i].x == at.x && cells->at[i].y == at.y) {
            cells->at[i] = cells->at[--cells->count];
        }
    }
}

static bool list_obstacles(Holdings *self, PyObject *args, Points *cells) {
    Holder *asker;
    PyObject *spared;
    Box near;
    if (!PyArg_ParseTuple(args, "O&O!O&", as_holder, &asker, &PyTuple_Type, &spared, as_box,
                          &near) ||
        !lay_crowds(self) || !list_held(self, asker, WALKERS, ANY_STOREY, near, cells)) {
        return false;
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(spared); i++) {
        Point at;
        if (read_near(PyTuple_GetItem(spared, i), &at)) {
            drop_point(cells, at);
        }
    }
    return list_held(self, asker, CROWDS, 0, near, cells);
}

static PyObject *packed_obstacles(Holdings *self, PyObject *args) {
    Points *cells = calloc(1, sizeof(Points));
    PyObject *packed = cells ? PyCapsule_New(cells, PACKED_CELLS, free_packed) : PyErr_NoMemory();
    if (!packed) {
        free(cells);
    } else if (!list_obstacles(self, args, cells)) {
        Py_CLEAR(packed);
    }
    return packed;
}

#define METHOD(name, flags) {#name, (PyCFunction)name, flags, NULL}

int add_holdings(PyObject *module) {
    static PyMethodDef holder_methods[] = {
        METHOD(set_groups, METH_O),
        METHOD(collides_with, METH_O),
        METHOD(lend_bits, METH_VARARGS),
        METHOD(drop_bits, METH_NOARGS),
        {0},
    };
    static PyType_Slot holder_slots[] = {
        {Py_tp_new, new_holder},
        {Py_tp_traverse, visit_holder},
        {Py_tp_dealloc, free_holder},
        {Py_tp_methods, holder_methods},
        {0},
    };
    static PyMethodDef methods[] = {
        METHOD(hold, METH_VARARGS),
        METHOD(admit, METH_O),
        METHOD(forget, METH_O),
        METHOD(walkers_at, METH_O),
        METHOD(is_held, METH_VARARGS),
        METHOD(held_cells, METH_VARARGS),
        METHOD(held_pairs, METH_VARARGS),
        METHOD(packed_obstacles, METH_VARARGS),
        {0},
    };
    static PyType_Slot slots[] = {{Py_tp_dealloc, free_holdings}, {Py_tp_methods, methods}, {0}};
    static PyType_Spec holder = {"tilestep.paths._core.Holder", sizeof(Holder), 0,
                                 Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC, holder_slots};
    static PyType_Spec holdings = {"tilestep.paths._core.Holdings", sizeof(Holdings), 0,
                                   Py_TPFLAGS_DEFAULT, slots};
    if (!(holder_type = PyType_FromSpec(&holder)) ||
        PyModule_AddObjectRef(module, "Holder", holder_type)) {
        return -1;
    }
    PyObject *type = PyType_FromSpec(&holdings);
    int result = type ? PyModule_AddObjectRef(module, "Holdings", type) : -1;
    Py_XDECREF(type);
    return result;
}
