/* The time before which each of a row of actors needs no update, and a round of those that do. */
#include "objects.h"

static PyTypeObject *wakes_type;

/* How many of a round's next entries are on their way into the cache. */
enum { AHEAD = 3 };

typedef struct {
    PyObject_HEAD
    PyObject *entries; /* a list of tuples */
    long long *times;
    Py_ssize_t room;
    /* The round: its time, the place that it has come to, and the one before which it ends. */
    long long now;
    Py_ssize_t place, end;
    Py_ssize_t ahead[AHEAD];
} Wakes;

/* The latest time of all is that of an entry that was struck, and never comes. */
static bool read_time(PyObject *number, long long *time) {
    int overflow;
    *time = PyLong_AsLongLongAndOverflow(number, &overflow);
    if (overflow || *time == LLONG_MAX) {
        *time = overflow < 0 ? LLONG_MIN : LLONG_MAX - 1;
    }
    return *time != -1 || !PyErr_Occurred();
}

static Py_ssize_t next_due(const Wakes *self, Py_ssize_t place) {
    do {
        place++;
    } while (place < self->end && self->times[place] > self->now);
    return place;
}

static int load_object(PyObject *object, void *Py_UNUSED(context)) {
    load_early(object, 96);
    return 0;
}

static int load_head(PyObject *object, void *Py_UNUSED(context)) {
    __builtin_prefetch(object);
    return 0;
}

static void visit_referents(PyObject *object, visitproc visit) {
    traverseproc traverse = PyType_GetSlot(Py_TYPE(object), Py_tp_traverse);
    if (traverse) {
        traverse(object, visit, NULL);
    }
}

static int load_referents(PyObject *object, void *Py_UNUSED(context)) {
    visit_referents(object, load_head);
    return 0;
}

/* An update reads some thirty objects, each through another. So the next entries are loaded a link
   further at each turn: the entry, then what is in it, and then what those refer to. */
static void look_ahead(Wakes *self) {
    Py_ssize_t *ahead = self->ahead;
    ahead[0] = ahead[1];
    ahead[1] = ahead[2];
    ahead[2] = next_due(self, ahead[2]);
    if (ahead[2] < self->end) {
        load_early(PyList_GetItem(self->entries, ahead[2]), 96);
    }
    if (ahead[1] < self->end) {
        visit_referents(PyList_GetItem(self->entries, ahead[1]), load_object);
    }
    if (ahead[0] < self->end) {
        visit_referents(PyList_GetItem(self->entries, ahead[0]), load_referents);
    }
}

static PyObject *due(Wakes *self, PyObject *now) {
    if (!read_time(now, &self->now)) {
        return NULL;
    }
    self->place = -1;
    self->end = Py_SIZE(self->entries);
    for (int i = 0; i < AHEAD; i++) {
        self->ahead[i] = next_due(self, i ? self->ahead[i - 1] : -1);
    }
    return Py_NewRef((PyObject *)self);
}

static PyObject *next_entry(Wakes *self) {
    if ((self->place = next_due(self, self->place)) >= self->end) {
        return NULL;
    }
    look_ahead(self);
    return Py_NewRef(PyList_GetItem(self->entries, self->place));
}

static PyObject *append(Wakes *self, PyObject *entry) {
    Py_ssize_t count = Py_SIZE(self->entries);
    if (count == self->room) {
        long long *times = realloc(self->times, (2 * count + 8) * sizeof *times);
        if (!times) {
            return PyErr_NoMemory();
        }
        self->times = times;
        self->room = 2 * count + 8;
    }
    self->times[count] = LLONG_MIN;
    return PyList_Append(self->entries, entry) ? NULL : PyLong_FromSsize_t(count);
}

static bool read_place(const Wakes *self, PyObject *number, Py_ssize_t *place) {
    *place = PyLong_AsSsize_t(number);
    return PyList_GetItem(self->entries, *place);
}

static PyObject *set_time(Wakes *self, PyObject *const *args, Py_ssize_t count) {
    Py_ssize_t place;
    if (count != 2) {
        return PyErr_Format(PyExc_TypeError, "expected a place and a time");
    }
    return none_if(read_place(self, args[0], &place) && read_time(args[1], &self->times[place]));
}

static PyObject *strike(Wakes *self, PyObject *number) {
    Py_ssize_t place;
    if (!read_place(self, number, &place)) {
        return NULL;
    }
    self->times[place] = LLONG_MAX;
    return none_if(!PyList_SetItem(self->entries, place, Py_NewRef(Py_None)));
}

static PyObject *create(PyTypeObject *type, PyObject *Py_UNUSED(args),
                        PyObject *Py_UNUSED(keywords)) {
    Wakes *self = (Wakes *)PyType_GenericAlloc(type, 0);
    if (self && !(self->entries = PyList_New(0))) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static int traverse(Wakes *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->entries);
    return 0;
}

static int clear(Wakes *self) {
    self->end = 0;
    Py_CLEAR(self->entries);
    free(self->times);
    self->times = NULL;
    return 0;
}

int add_wakes(PyObject *module) {
    static PyMethodDef methods[] = {
        METHOD("append", append, METH_O),
        METHOD("set_time", set_time, METH_FASTCALL),
        METHOD("strike", strike, METH_O),
        METHOD("due", due, METH_O),
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_iter, PyObject_SelfIter},
        {Py_tp_iternext, next_entry},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Wakes", sizeof(Wakes), 0, COLLECTED, slots};
    return add_kept_type(module, &spec, &wakes_type);
}
