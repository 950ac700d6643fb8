/* Where a walker counts as standing, for C that knows nothing of motion's classes. */
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>

/* A walker's `destination` and `size`. */
typedef struct {
    double x, y, width, height;
} Standing;

/* Both need a terrain to have been made, and return false after an error. */
bool read_standing(PyObject *walker, Standing *standing);
/* That of a tile's walker; or if it has none, of its one cell. */
bool read_tiles_standing(PyObject *tile, Standing *standing);
