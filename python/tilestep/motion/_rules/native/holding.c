/* The index of who holds which cells, and the verdict on a step that meets nothing. Every walker
   comes this way, whether Python or plain_steps.c makes its step. */
#include "known.h"

static bool add_holder(PyObject *holders, PyObject *cell, PyObject *walker) {
    PyObject *there = PyDict_GetItemWithError(holders, cell);
    if (there) {
        return !PyList_Append(there, walker);
    }
    if (PyErr_Occurred() || !(there = PyList_New(1))) {
        return false;
    }
    PyList_SetItem(there, 0, Py_NewRef(walker));
    bool is_added = !PyDict_SetItem(holders, cell, there);
    Py_DECREF(there);
    return is_added;
}

static bool remove_holder(PyObject *holders, PyObject *cell, PyObject *walker) {
    PyObject *there = PyDict_GetItemWithError(holders, cell);
    if (!there || Py_SIZE(there) == 1) {
        return !PyErr_Occurred() && !PyDict_DelItem(holders, cell);
    }
    Py_ssize_t place = PySequence_Index(there, walker);
    return place >= 0 && !PySequence_DelItem(there, place);
}

/* Whether a cell of one tuple is in the other too, where that is quick to tell: a walker of one
   cell keeps the same object for the cell that it holds before and after. */
static bool is_kept(PyObject *cells, Py_ssize_t place, PyObject *others) {
    for (Py_ssize_t i = 0; place < 2 && i < 2 && i < Py_SIZE(others); i++) {
        if (PyTuple_GetItem(others, i) == PyTuple_GetItem(cells, place)) {
            return true;
        }
    }
    return false;
}

static bool tell_crowds(PyObject *occupancy, PyObject *old, PyObject *new) {
    PyObject *crowds = Py_NewRef(SLOT(occupancy, Occupancy, crowds));
    bool is_fine = true;
    for (Py_ssize_t i = 0; is_fine && i < Py_SIZE(crowds); i++) {
        PyObject *cells = PySequence_Concat(old, new);
        is_fine = cells && succeeded(CALL_METHOD(PyTuple_GetItem(crowds, i), see_walkers, cells));
        Py_XDECREF(cells);
    }
    Py_DECREF(crowds);
    return is_fine;
}

/* From now on a walker holds a tuple of cells. With an empty one it is forgotten. */
bool hold_cells(PyObject *occupancy, PyObject *walker, PyObject *cells) {
    PyObject *holders = SLOT(occupancy, Occupancy, _holders);
    PyObject *held = SLOT(occupancy, Occupancy, _held);
    PyObject *old = PyDict_GetItem(held, walker);
    if (!old && !Py_SIZE(cells)) {
        return true;
    }
    old = Py_NewRef(old ? old : known.nothing);
    bool is_fine = !(Py_SIZE(cells) ? PyDict_SetItem(held, walker, cells)
                                    : PyDict_DelItem(held, walker));
    for (Py_ssize_t i = 0; is_fine && i < Py_SIZE(old); i++) {
        is_fine = is_kept(old, i, cells) || remove_holder(holders, PyTuple_GetItem(old, i), walker);
    }
    for (Py_ssize_t i = 0; is_fine && i < Py_SIZE(cells); i++) {
        is_fine = is_kept(cells, i, old) || add_holder(holders, PyTuple_GetItem(cells, i), walker);
    }
    is_fine = is_fine && tell_crowds(occupancy, old, cells);
    Py_DECREF(old);
    return is_fine;
}

/* Who holds the target is asked first, since the index of walkers is Python's and can fail. */
static int is_open(PyObject *ground, Point origin, int side) {
    Map *map;
    if (SLOT(ground, RuleMap, _usual) == Py_None && !succeeded(CALL_METHOD(ground, path_map))) {
        return -1;
    }
    if (!as_map(SLOT(ground, RuleMap, _usual), &map)) {
        return -1;
    }
    int64_t x = (int64_t)origin.x - map->origin.x;
    int64_t y = (int64_t)origin.y - map->origin.y;
    if (llabs(x) >= FAR || llabs(y) >= FAR) {
        return false;
    }
    Point at = {x, y};
    Walker walker = {1, 1, STRAIGHT_ONLY};
    if (map->board.is_shaped) {
        return inside(map, at) &&
               step_across(&(Stack){&map, 1, walker}, (Spot){at, 0}, side, &(Spot){0});
    }
    /* Once the end is known to be on the map, the start is at worst on its border. */
    return inside(map, (Point){at.x + DX[side], at.y + DY[side]}) &&
           judge_step(map, &walker, NOBODY, cell_at(map, at), side) == FREE;
}

/* Whether a walker of one cell goes straight onto an open cell that nobody holds: 1, 0, or -1
   after an error. `target` is the cell that lies in that direction. */
int is_plain_step(PyObject *walker, Point origin, PyObject *target, int direction) {
    PyObject *occupancy = SLOT(walker, Walker, occupancy);
    PyObject *ground = SLOT(occupancy, Occupancy, map);
    PyObject *size = SLOT(walker, Walker, _size);
    if (direction < LEFT || direction > DOWN || SLOT(ground, RuleMap, top) != known.zero ||
        PyTuple_GetItem(size, 0) != known.one || PyTuple_GetItem(size, 1) != known.one) {
        return false;
    }
    int is_held = PyDict_Contains(SLOT(occupancy, Occupancy, _holders), target);
    if (!is_held && Py_SIZE(SLOT(occupancy, Occupancy, crowds))) {
        is_held = truth_of(CALL_METHOD(occupancy, is_crowded, target, walker));
    }
    if (is_held) {
        return is_held < 0 ? -1 : false;
    }
    return is_open(ground, origin, direction);
}

PyObject *py_hold_cells(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *occupancy, *walker, *cells;
    if (!PyArg_ParseTuple(args, "O!OO!", known.Occupancy, &occupancy, &walker, &PyTuple_Type,
                          &cells)) {
        return NULL;
    }
    return hold_cells(occupancy, walker, cells) ? Py_NewRef(Py_None) : NULL;
}

PyObject *py_is_plain_step(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *walker, *origin, *target;
    Point from, to;
    int way;
    if (!PyArg_ParseTuple(args, "O!OOi", known.Walker, &walker, &origin, &target, &way)) {
        return NULL;
    }
    if (way < LEFT || way > DOWN || !read_cell_tuple(origin, &from) ||
        !read_cell_tuple(target, &to) || to.x - from.x != DX[way] || to.y - from.y != DY[way]) {
        Py_RETURN_FALSE;
    }
    int is_plain = is_plain_step(walker, from, target, way);
    return is_plain < 0 ? NULL : PyBool_FromLong(is_plain);
}
