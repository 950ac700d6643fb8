/* How much of two texts is the same at their start, and at their end. See diff.py. */
#include "objects.h"

PyObject *py_shared_ends(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *one, *other;
    Py_ssize_t size, other_size, head = 0, tail = 0;
    if (!PyArg_ParseTuple(args, "y#y#", &one, &size, &other, &other_size)) {
        return NULL;
    }
    Py_ssize_t most = size < other_size ? size : other_size;
    for (Py_ssize_t step = 256; step; step /= 16) {
        while (head + step <= most && !memcmp(one + head, other + head, step)) {
            head += step;
        }
    }
    for (Py_ssize_t step = 256; step; step /= 16) {
        while (head + tail + step <= most &&
               !memcmp(one + size - tail - step, other + other_size - tail - step, step)) {
            tail += step;
        }
    }
    return Py_BuildValue("nn", head, tail);
}
