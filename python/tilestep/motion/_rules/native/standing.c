/* Reads where a walker stands, and who stands around it, for those who decide its steps. */
#include "standing.h"

#include "holdings.h"

static bool is_of(PyObject *object, PyObject *class) {
    if (class && PyObject_TypeCheck(object, (PyTypeObject *)class)) {
        return true;
    }
    PyErr_Format(PyExc_TypeError, "expected a walker or its tile, not %R", object);
    return false;
}

static bool read_coordinate(PyObject *number, double *value) {
    if (!number) {
        return false;
    }
    *value = PyLong_CheckExact(number) ? PyLong_AsDouble(number) : PyFloat_AsDouble(number);
    return *value != -1 || !PyErr_Occurred();
}

static bool read_both(PyObject *x, PyObject *y, double *first, double *second) {
    return read_coordinate(x, first) && read_coordinate(y, second);
}

static bool read_tuple(PyObject *pair, double *first, double *second) {
    return read_both(PyTuple_GetItem(pair, 0), PyTuple_GetItem(pair, 1), first, second);
}

static bool read_tiles_cell(PyObject *tile, Standing *it) {
    return read_both(SLOT(tile, DynamicTile, _x), SLOT(tile, DynamicTile, _y), &it->x, &it->y);
}

bool read_standing(PyObject *walker, Standing *it) {
    if (!is_of(walker, known.Walker) ||
        !read_tuple(SLOT(walker, Walker, _size), &it->width, &it->height)) {
        return false;
    }
    PyObject *claim = SLOT(walker, Walker, claim);
    PyObject *target = claim == Py_None ? Py_None : SLOT(claim, Claim, target);
    return target == Py_None ? read_tiles_cell(SLOT(walker, Walker, tile), it)
                             : read_tuple(target, &it->x, &it->y);
}

bool read_tiles_standing(PyObject *tile, Standing *it) {
    if (!is_of(tile, known.DynamicTile)) {
        return false;
    }
    PyObject *walker = SLOT(tile, DynamicTile, _walker);
    it->width = 1;
    it->height = 1;
    return walker == Py_None ? read_tiles_cell(tile, it) : read_standing(walker, it);
}

PyObject *py_held_around(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *walker;
    int reach;
    Standing it;
    if (!PyArg_ParseTuple(args, "Oi", &walker, &reach) || !read_standing(walker, &it)) {
        return NULL;
    }
    Holdings *floor = (Holdings *)SLOT(SLOT(walker, Walker, occupancy), Occupancy, holdings);
    PyObject *cells = lay_crowds(floor) ? PyList_New(0) : NULL;
    if (!(fabs(it.x) < FAR && fabs(it.y) < FAR)) {
        return cells;
    }
    for (int x = it.x - reach; x < it.x + it.width + reach; x++) {
        for (int y = it.y - reach; cells && y < it.y + it.height + reach; y++) {
            if (is_held_against(floor, holder_of(walker), WALKERS | CROWDS, (Point){x, y}, 0)) {
                PyObject *cell = cell_tuple((Point){x, y});
                if (!cell || PyList_Append(cells, cell)) {
                    Py_CLEAR(cells);
                }
                Py_XDECREF(cell);
            }
        }
    }
    return cells;
}
