/* Writing and copying ordinary plain data as Python's `json` would, without its cost for each call.

   What is not ordinary, such as a key that is no text or text that needs escapes, is left to
   `json`, and so are all errors. See _plain.py. */
#pragma once

#include "objects.h"

enum { DEEPEST_DATA = 50 };

/* A named tuple is one; a subclass that gives out other items than it holds is not. */
static inline bool is_ordinary_tuple(PyObject *value) {
    return PyTuple_CheckExact(value) ||
           (PyTuple_Check(value) && PyType_GetSlot(Py_TYPE(value), Py_tp_iter) ==
                                        PyType_GetSlot(&PyTuple_Type, Py_tp_iter));
}
