/* Python's values as the searches take them, and back. */
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "board.h"
#include "frontier.h"

/* Farther than any map reaches, and near enough that sums of a few coordinates fit an int. */
#define FAR (1 << 29)

static inline int as_map(PyObject *capsule, Map **map) {
    return (*map = PyCapsule_GetPointer(capsule, "tilestep.map")) != NULL;
}

static inline bool read_number(PyObject *pair, int index, int origin, int *number) {
    PyObject *item = PySequence_GetItem(pair, index);
    if (!item) {
        return false;
    }
    int overflow;
    long long value = PyLong_AsLongLongAndOverflow(item, &overflow);
    Py_DECREF(item);
    double counted = overflow ? overflow * FAR : (double)value - origin;
    *number = counted > FAR ? FAR : counted < -FAR ? -FAR : counted;
    return value != -1 || !PyErr_Occurred();
}

static inline bool read_pair(PyObject *pair, Point origin, Point *at) {
    if (PySequence_Check(pair) && PySequence_Size(pair) == 2) {
        return read_number(pair, 0, origin.x, &at->x) && read_number(pair, 1, origin.y, &at->y);
    }
    PyErr_Clear();
    PyErr_Format(PyExc_TypeError, "expected two whole numbers, such as (3, 4), not %R", pair);
    return false;
}

static inline int as_size(PyObject *pair, Point *size) {
    if (!read_pair(pair, (Point){0, 0}, size)) {
        return false;
    }
    if (size->x > 0 && size->y > 0) {
        return true;
    }
    PyErr_Format(PyExc_ValueError, "a size must be at least (1, 1), not %R", pair);
    return false;
}

static inline PyObject *cell_tuple(Point at) {
    PyObject *x = PyLong_FromLong(at.x);
    PyObject *y = PyLong_FromLong(at.y);
    PyObject *cell = x && y ? PyTuple_Pack(2, x, y) : NULL;
    Py_XDECREF(x);
    Py_XDECREF(y);
    if (cell) {
        PyObject_GC_UnTrack(cell); /* two ints are in no cycle */
    }
    return cell;
}

static inline PyObject *cell_object(const Map *map, Point at) {
    return cell_tuple((Point){at.x + map->origin.x, at.y + map->origin.y});
}

typedef struct {
    Point *at;
    Py_ssize_t count;
} Points;

/* A capsule of this name has `Points`. Among obstacles it stands for all those cells. */
#define PACKED_CELLS "tilestep.cells"

static inline const Points *packed_in(PyObject *cell) {
    return PyCapsule_IsValid(cell, PACKED_CELLS) ? PyCapsule_GetPointer(cell, PACKED_CELLS) : NULL;
}

static inline void unpack_points(const Map *map, const Points *packed, Points *points) {
    for (Py_ssize_t i = 0; i < packed->count; i++) {
        uint64_t x = (int64_t)packed->at[i].x - map->origin.x;
        uint64_t y = (int64_t)packed->at[i].y - map->origin.y;
        if (x < (uint64_t)map->width && y < (uint64_t)map->height) {
            points->at[points->count++] = (Point){x, y};
        }
    }
}

/* Read those of a tuple's cells that are on the map. The first may be packed ones. The caller
   frees them, even on failure. */
static inline bool read_points(const Map *map, PyObject *cells, Points *points) {
    Py_ssize_t size = PyTuple_Size(cells);
    if (size <= 0) {
        return size == 0;
    }
    const Points *packed = packed_in(PyTuple_GetItem(cells, 0));
    if (!(points->at = malloc((size + (packed ? packed->count : 0)) * sizeof(Point)))) {
        return PyErr_NoMemory();
    }
    if (packed) {
        unpack_points(map, packed, points);
    }
    for (Py_ssize_t i = packed != NULL; i < size; i++) {
        Point *at = &points->at[points->count];
        if (!read_pair(PyTuple_GetItem(cells, i), map->origin, at)) {
            return false;
        }
        points->count += inside(map, *at);
    }
    return true;
}

/* A tuple of the points, which it frees. */
static inline PyObject *points_object(Map *map, Points points) {
    bool has_failed = map->out_of_memory || (points.count && !points.at);
    map->out_of_memory = false;
    PyObject *cells = has_failed ? PyErr_NoMemory() : PyTuple_New(points.count);
    for (Py_ssize_t i = 0; cells && i < points.count; i++) {
        PyObject *cell = cell_object(map, points.at[i]);
        if (!cell || PyTuple_SetItem(cells, i, cell)) {
            Py_CLEAR(cells);
        }
    }
    free(points.at);
    return cells;
}

/* Mark the obstacles, but for those in the rectangle at `own`, until `release`. */
static inline bool take(Map *map, PyObject *cells, Point own, Point size, Points *taken) {
    *taken = (Points){0};
    if (!read_points(map, cells, taken)) {
        free(taken->at);
        return false;
    }
    for (Py_ssize_t i = 0; i < taken->count; i++) {
        Point at = taken->at[i];
        if (at.x < own.x || at.y < own.y || at.x >= own.x + size.x || at.y >= own.y + size.y) {
            set_flags(map, at, TAKEN, TAKEN);
        }
    }
    return true;
}

static inline void release(Map *map, Points taken) {
    for (Py_ssize_t i = 0; i < taken.count; i++) {
        set_flags(map, taken.at[i], TAKEN, 0);
    }
    free(taken.at);
}

/* Only among squares does a rectangle of cells keep its shape as it moves. */
static inline bool suits_board(const Map *map, Point size) {
    if (!map->board.is_shaped || (size.x == 1 && size.y == 1)) {
        return true;
    }
    PyErr_SetString(PyExc_ValueError, "a size other than (1, 1) needs square cells, or isometric "
                                      "ones in a diamond layout");
    return false;
}
