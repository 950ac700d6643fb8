/* Tells that some state has not changed, far sooner than its JSON would. See imprints.py. */
#include "objects.h"

enum { DEEPEST = 100, FIRST_ROOM = 1024 };

typedef struct {
    char *bytes, first[FIRST_ROOM];
    size_t size, room;
    PyObject *readers;
} Imprint;

/* Functions here return false after an error, and also for a value that leaves no imprint. */

static bool put(Imprint *self, const void *bytes, size_t size) {
    if (size > self->room - self->size) {
        size_t room = 2 * (self->size + size);
        char *larger = malloc(room);
        if (!larger) {
            return PyErr_NoMemory();
        }
        memcpy(larger, self->bytes, self->size);
        if (self->bytes != self->first) {
            free(self->bytes);
        }
        self->bytes = larger;
        self->room = room;
    }
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return true;
}

static bool put_number(Imprint *self, long long number) {
    return put(self, &number, sizeof number);
}

static bool put_value(Imprint *self, PyObject *value, int depth);

/* A reader may run any code, so the value is kept alive meanwhile. */
static bool put_borrowed(Imprint *self, PyObject *value, int depth) {
    Py_XINCREF(value);
    bool is_put = value && put_value(self, value, depth);
    Py_XDECREF(value);
    return is_put;
}

static bool put_items(Imprint *self, PyObject *items, Py_ssize_t count,
                      PyObject *(*item_at)(PyObject *, Py_ssize_t), int depth) {
    bool is_put = put_number(self, count);
    for (Py_ssize_t i = 0; is_put && i < count; i++) {
        is_put = put_borrowed(self, item_at(items, i), depth + 1);
    }
    return is_put;
}

static bool put_dict(Imprint *self, PyObject *dict, int depth) {
    PyObject *key, *value;
    bool is_put = put_number(self, PyDict_Size(dict));
    for (Py_ssize_t at = 0; is_put && PyDict_Next(dict, &at, &key, &value);) {
        Py_INCREF(value);
        is_put = put_borrowed(self, key, depth + 1) && put_value(self, value, depth + 1);
        Py_DECREF(value);
    }
    return is_put;
}

static bool put_text(Imprint *self, PyObject *text) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &size);
    if (!bytes) {
        PyErr_Clear(); /* Half a surrogate pair, which JSON can hold. */
    }
    return bytes && put_number(self, size) && put(self, bytes, size);
}

static bool put_other(Imprint *self, PyObject *value, int depth) {
    PyObject *reader = PyObject_GetItem(self->readers, (PyObject *)Py_TYPE(value));
    PyObject *read =
        reader && reader != Py_None ? PyObject_CallFunctionObjArgs(reader, value, NULL) : NULL;
    bool is_put = read && put_value(self, read, depth + 1);
    Py_XDECREF(reader);
    Py_XDECREF(read);
    return is_put;
}

static bool put_value(Imprint *self, PyObject *value, int depth) {
    /* `readers` keeps each type alive, so no other can come to have its address. */
    PyTypeObject *type = Py_TYPE(value);
    if (depth > DEEPEST || !put(self, &type, sizeof type)) {
        return false;
    }
    if (type == &PyUnicode_Type) {
        return put_text(self, value);
    }
    if (type == &PyLong_Type || type == &PyBool_Type) {
        int overflow;
        long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
        return !overflow && put_number(self, number);
    }
    if (type == &PyFloat_Type) {
        double number = PyFloat_AsDouble(value);
        return put(self, &number, sizeof number);
    }
    if (type == &PyTuple_Type) {
        return put_items(self, value, PyTuple_Size(value), PyTuple_GetItem, depth);
    }
    if (type == &PyList_Type) {
        return put_items(self, value, PyList_Size(value), PyList_GetItem, depth);
    }
    if (type == &PyDict_Type) {
        return put_dict(self, value, depth);
    }
    return value == Py_None || put_other(self, value, depth);
}

static PyObject *imprint_of(PyObject *source, PyObject *readers) {
    Imprint self;
    self.bytes = self.first;
    self.size = 0;
    self.room = FIRST_ROOM;
    self.readers = readers;
    PyObject *value = PyObject_CallNoArgs(source), *bytes = NULL;
    if (value && put_value(&self, value, 0)) {
        bytes = PyBytes_FromStringAndSize(self.bytes, self.size);
    } else if (!PyErr_Occurred()) {
        bytes = PyObject_CallNoArgs((PyObject *)&PyBaseObject_Type);
    }
    Py_XDECREF(value);
    if (self.bytes != self.first) {
        free(self.bytes);
    }
    return bytes;
}

static PyObject *imprints(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *sources, *readers;
    if (!PyArg_ParseTuple(args, "O!O", &PyTuple_Type, &sources, &readers)) {
        return NULL;
    }
    Py_ssize_t count = PyTuple_Size(sources);
    PyObject *found = PyList_New(0);
    for (Py_ssize_t i = 0; found && i < count; i++) {
        PyObject *imprint = imprint_of(PyTuple_GetItem(sources, i), readers);
        if (!imprint || PyList_Append(found, imprint)) {
            Py_CLEAR(found);
        }
        Py_XDECREF(imprint);
    }
    return found;
}

/* Python's own generator, whose objects hold their whole state after their head. */
static PyObject *generator_type;
static Py_ssize_t generator_size;

static PyObject *generator_imprint(PyObject *Py_UNUSED(module), PyObject *generator) {
    if (!PyObject_TypeCheck(generator, (PyTypeObject *)generator_type)) {
        return PyErr_Format(PyExc_TypeError, "expected a random.Random, not %R", generator);
    }
    return PyBytes_FromStringAndSize((char *)(generator + 1), generator_size - sizeof(PyObject));
}

int add_imprints(PyObject *module) {
    static PyMethodDef functions[] = {
        METHOD("imprints", imprints, METH_VARARGS),
        METHOD("generator_imprint", generator_imprint, METH_O),
        {0},
    };
    PyObject *random = PyImport_ImportModule("_random");
    replace_object(&generator_type, random ? PyObject_GetAttrString(random, "Random") : NULL);
    PyObject *size = generator_type ? PyObject_GetAttrString(generator_type, "__basicsize__") : NULL;
    generator_size = size ? PyLong_AsSsize_t(size) : -1;
    Py_XDECREF(random);
    Py_XDECREF(size);
    return generator_size < 0 ? -1 : PyModule_AddFunctions(module, functions);
}
