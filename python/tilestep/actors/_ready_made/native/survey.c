/* The players of one floor at one moment, by the cells that they are on or are stepping to.

   It only narrows a search, so a double is exact enough for a cell. */
#include "place.h"
#include "standing.h"

static PyTypeObject *survey_type;

typedef struct {
    Pair cell;
    PyObject *place;
} Sighting;

typedef struct {
    PyObject_HEAD
    /* From left to right. Each owns its place. */
    Sighting *all;
    Py_ssize_t count;
    /* The longest side of any player. */
    double largest;
} Survey;

static int compare_columns(const void *one, const void *other) {
    double a = ((const Sighting *)one)->cell.x;
    double b = ((const Sighting *)other)->cell.x;
    return (a > b) - (a < b);
}

static bool take_in(Survey *self, Place *place) {
    Standing it = {floor(place->point.x), floor(place->point.y), 1, 1};
    if (place->tile != Py_None && !read_tiles_standing(place->tile, &it)) {
        return false;
    }
    self->largest = greater(self->largest, greater(it.width, it.height));
    self->all[self->count++] = (Sighting){{it.x, it.y}, Py_NewRef((PyObject *)place)};
    return true;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *places, *place;
    if (!PyArg_ParseTuple(args, "O!", &PyDict_Type, &places)) {
        return NULL;
    }
    Survey *self = (Survey *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->largest = 1;
    if (!(self->all = malloc((PyDict_Size(places) + 1) * sizeof(Sighting)))) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    for (Py_ssize_t at = 0; PyDict_Next(places, &at, &place, NULL);) {
        if (!take_in(self, (Place *)place)) {
            Py_DECREF(self);
            return NULL;
        }
    }
    qsort(self->all, self->count, sizeof(Sighting), compare_columns);
    return (PyObject *)self;
}

static Py_ssize_t first_from(const Survey *self, double column) {
    Py_ssize_t low = 0;
    for (Py_ssize_t high = self->count; low < high;) {
        Py_ssize_t middle = low + (high - low) / 2;
        if (self->all[middle].cell.x < column) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static PyObject *near_walker(Survey *self, PyObject *const *args, Py_ssize_t count) {
    Standing own;
    double span;
    if (count != 2) {
        return PyErr_Format(PyExc_TypeError, "expected a walker and a number of cells");
    }
    if (!read_standing(args[0], &own) || !read_double(args[1], &span)) {
        return NULL;
    }
    Box box = {own.x - span - self->largest + 1, own.y - span - self->largest + 1,
               own.x + own.width - 1 + span, own.y + own.height - 1 + span};
    PyObject *found = PyList_New(0);
    const Sighting *end = self->all + self->count;
    for (const Sighting *it = self->all + first_from(self, box.left);
         found && it < end && it->cell.x <= box.right; it++) {
        if (box.top <= it->cell.y && it->cell.y <= box.bottom && PyList_Append(found, it->place)) {
            Py_CLEAR(found);
        }
    }
    return found;
}

static int traverse(Survey *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    for (Py_ssize_t i = 0; i < self->count; i++) {
        Py_VISIT(self->all[i].place);
    }
    return 0;
}

static int clear(Survey *self) {
    while (self->count) {
        Py_DECREF(self->all[--self->count].place);
    }
    free(self->all);
    self->all = NULL;
    return 0;
}

int add_survey(PyObject *module) {
    static PyMethodDef methods[] = {METHOD("near", near_walker, METH_FASTCALL), {0}};
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Survey", sizeof(Survey), 0, COLLECTED, slots};
    return add_kept_type(module, &spec, &survey_type);
}
