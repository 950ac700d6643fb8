/* Finds the classes and slots that known.h lists. */
#include "known.h"

#include <structmember.h>

Known known;

static bool find_slot(PyObject *class, const char *name, Py_ssize_t *offset) {
    PyObject *bases = PyObject_GetAttrString(class, "__mro__");
    if (!bases) {
        return false;
    }
    *offset = 0;
    for (Py_ssize_t i = 0; i < PyTuple_Size(bases) && !*offset; i++) {
        PyTypeObject *base = (PyTypeObject *)PyTuple_GetItem(bases, i);
        PyMemberDef *member = PyType_GetSlot(base, Py_tp_members);
        for (; member && member->name; member++) {
            if (member->type == T_OBJECT_EX && !strcmp(member->name, name)) {
                *offset = member->offset;
            }
        }
    }
    Py_DECREF(bases);
    if (!*offset) {
        PyErr_Format(PyExc_AttributeError,
                     "%R has no slot %s, which known.h lists; if the C is older than the Python, "
                     "run `python3 run.py setup`",
                     class, name);
    }
    return *offset;
}

static bool add_methods(PyObject *class, PyMethodDef *method) {
    for (; method->ml_name; method++) {
        PyObject *descriptor = PyDescr_NewMethod((PyTypeObject *)class, method);
        bool is_added = descriptor && !PyObject_SetAttrString(class, method->ml_name, descriptor);
        Py_XDECREF(descriptor);
        if (!is_added) {
            return false;
        }
    }
    return true;
}

/* Takes a dict of some of the known objects. What they replace is never released, since it may
   belong to an interpreter that has ended. */
PyObject *py_learn(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *given, *found;
    if (!PyArg_ParseTuple(args, "O!", &PyDict_Type, &given)) {
        return NULL;
    }
#define LEARN_NAME(name)                                           \
    if (!(known.names.name = PyUnicode_InternFromString(#name))) { \
        return NULL;                                               \
    }
#define LEARN_SLOT(class, name)                              \
    if ((found = PyDict_GetItemString(given, #class)) &&     \
        !find_slot(found, #name, &known.class##_##name)) {   \
        return NULL;                                         \
    }
#define LEARN_OBJECT(name)                              \
    if ((found = PyDict_GetItemString(given, #name))) { \
        known.name = Py_NewRef(found);                  \
    }
    KNOWN_NAMES(LEARN_NAME)
    KNOWN_SLOTS(LEARN_SLOT)
    KNOWN_OBJECTS(LEARN_OBJECT)
    known.zero = PyLong_FromLong(0);
    known.one = PyLong_FromLong(1);
    known.nothing = PyTuple_New(0);
    found = PyDict_GetItemString(given, "PlainSteps");
    return found && !add_methods(found, plain_step_methods) ? NULL : Py_NewRef(Py_None);
}
