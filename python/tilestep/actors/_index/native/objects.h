/* What the types of the index and of collision share in their dealings with Python.

   Their arithmetic decides hashes. It keeps the order of its operations, and breaks a tie between
   0.0 and -0.0 as Python's `min` and `max` do. */
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double x, y;
} Pair;
typedef struct {
    double left, top, right, bottom;
} Box;

static inline double lesser(double a, double b) {
    return b < a ? b : a;
}
static inline double greater(double a, double b) {
    return b > a ? b : a;
}

/* Take over the reference `value`. The old one goes last, since that may run any code. */
static inline void replace_object(PyObject **field, PyObject *value) {
    PyObject *old = *field;
    *field = value;
    Py_XDECREF(old);
}

/* Takes over both references, of which either may be NULL after an error. */
static inline PyObject *tuple_of_two(PyObject *first, PyObject *second) {
    PyObject *tuple = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return tuple;
}

static inline PyObject *pair_object(Pair pair) {
    return tuple_of_two(PyFloat_FromDouble(pair.x), PyFloat_FromDouble(pair.y));
}

static inline bool read_double(PyObject *object, double *number) {
    *number = PyLong_CheckExact(object) ? PyLong_AsDouble(object) : PyFloat_AsDouble(object);
    return *number != -1.0 || !PyErr_Occurred();
}

/* Also a converter for `PyArg_ParseTuple`. */
static inline int as_pair(PyObject *tuple, Pair *pair) {
    if (!tuple || !PyTuple_Check(tuple) || PyTuple_Size(tuple) != 2) {
        PyErr_SetString(PyExc_TypeError, "expected a tuple of two numbers");
        return false;
    }
    Pair read;
    if (!read_double(PyTuple_GetItem(tuple, 0), &read.x) ||
        !read_double(PyTuple_GetItem(tuple, 1), &read.y)) {
        return false;
    }
    *pair = read;
    return true;
}

static inline bool double_attribute(PyObject *object, PyObject *name, double *number) {
    PyObject *value = PyObject_GetAttr(object, name);
    bool is_read = value && read_double(value, number);
    Py_XDECREF(value);
    return is_read;
}

static inline bool pair_attribute(PyObject *object, PyObject *name, Pair *pair) {
    PyObject *value = PyObject_GetAttr(object, name);
    bool is_read = value && as_pair(value, pair);
    Py_XDECREF(value);
    return is_read;
}

/* Begin to load memory that will soon be needed. In a large world it is in no cache, and waiting
   for one load after another would be most of a tick. The empty statement keeps the compiler from
   dropping the call of a function that does nothing else. */
static inline void load_early(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64) {
        __builtin_prefetch((const char *)start + at);
    }
    __builtin_prefetch((const char *)start + bytes - 1);
    __asm__ volatile("");
}

static inline PyObject *none_if(bool has_worked) {
    return has_worked ? Py_NewRef(Py_None) : NULL;
}

/* The `tp_dealloc` of a type whose `tp_clear` lets go of everything. */
static inline void clear_and_free(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyObject_GC_UnTrack(self);
    ((inquiry)PyType_GetSlot(type, Py_tp_clear))(self);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

/* Make a type the first time, and add it to the module. It lives as long as the process. */
static inline int add_kept_type(PyObject *module, PyType_Spec *spec, PyTypeObject **type) {
    if (!*type && !(*type = (PyTypeObject *)PyType_FromSpec(spec))) {
        return -1;
    }
    return PyModule_AddType(module, *type);
}

#define COLLECTED (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC)
/* The slots with which such a type is made, collected and freed. */
#define LIFE_SLOTS(create, traverse, clear)                                                        \
    {Py_tp_new, create}, {Py_tp_traverse, traverse}, {Py_tp_clear, clear},                         \
        {Py_tp_dealloc, clear_and_free}
#define METHOD(name, function, flags) {name, (PyCFunction)(void (*)(void))function, flags, NULL}

/* For lists of the form `#define NAMES(DO) DO(first) DO(second)`. */
#define DECLARE_OBJECT(name) PyObject *name;
#define VISIT_OBJECT(name) Py_VISIT(self->name);
#define CLEAR_OBJECT(name) Py_CLEAR(self->name);
#define INTERN_NAME(name)                                                                          \
    if (!(names.name = PyUnicode_InternFromString(#name))) {                                       \
        return -1;                                                                                 \
    }
