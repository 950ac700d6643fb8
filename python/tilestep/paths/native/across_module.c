/* The functions of `tilestep.paths._core` that take a tuple of maps, one for each storey. */
#include "arguments.h"

typedef struct {
    Map *maps[MAX_STOREYS];
    Points taken[MAX_STOREYS];
    Stack stack;
} Storeys;

static int as_storeys(PyObject *maps, Storeys *storeys) {
    Py_ssize_t count = PyTuple_Size(maps);
    if (count < 1 || count > MAX_STOREYS) {
        PyErr_SetString(PyExc_ValueError, "expected a tuple with a map for each storey");
        return false;
    }
    storeys->stack = (Stack){storeys->maps, (int)count, {1, 1, STRAIGHT_ONLY}};
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!as_map(PyTuple_GetItem(maps, i), &storeys->maps[i])) {
            return false;
        }
    }
    return true;
}

static void release_below(Storeys *storeys, int count) {
    for (int storey = 0; storey < count; storey++) {
        release(storeys->maps[storey], storeys->taken[storey]);
    }
}

/* Mark each storey's obstacles, but for those under the walker. */
static bool take_all(Storeys *storeys, PyObject *obstacles, Spot own) {
    const Walker *walker = &storeys->stack.walker;
    for (int storey = 0; storey < storeys->stack.count; storey++) {
        PyObject *cells = PyTuple_GetItem(obstacles, storey);
        Point size = storey == own.storey ? (Point){walker->width, walker->height} : (Point){0, 0};
        if (!cells || !take(storeys->maps[storey], cells, own.at, size, &storeys->taken[storey])) {
            release_below(storeys, storey);
            return false;
        }
    }
    return true;
}

static bool stands_within(const Stack *stack, Spot spot) {
    const Map *map = stack->maps[0];
    return spot.storey >= 0 && spot.storey < stack->count && inside(map, spot.at) &&
           stack->walker.width <= map->width - spot.at.x &&
           stack->walker.height <= map->height - spot.at.y;
}

PyObject *py_storey_after(PyObject *Py_UNUSED(module), PyObject *args) {
    Storeys it;
    PyObject *cell, *target;
    Spot from;
    Point to;
    if (!PyArg_ParseTuple(args, "O&OiO", as_storeys, &it, &cell, &from.storey, &target) ||
        !read_pair(cell, it.maps[0]->origin, &from.at) ||
        !read_pair(target, it.maps[0]->origin, &to)) {
        return NULL;
    }
    return PyLong_FromLong(storey_after(&it.stack, from, to));
}

PyObject *py_step_across(PyObject *Py_UNUSED(module), PyObject *args) {
    Storeys it;
    PyObject *cell, *obstacles;
    Spot from, to;
    int direction, diagonals;
    if (!PyArg_ParseTuple(args, "O&OiiiO", as_storeys, &it, &cell, &from.storey, &direction,
                          &diagonals, &obstacles) ||
        !read_pair(cell, it.maps[0]->origin, &from.at) || !take_all(&it, obstacles, from)) {
        return NULL;
    }
    it.stack.walker.diagonals = diagonals;
    bool answer = direction >= LEFT && direction <= RIGHT_DOWN && stands_within(&it.stack, from) &&
                  step_across(&it.stack, from, direction, &to);
    release_below(&it, it.stack.count);
    return PyBool_FromLong(answer);
}

/* The outcome, and a list of each waypoint's cell, its cost, and the place of the one before. */
PyObject *py_search_across(PyObject *Py_UNUSED(module), PyObject *args) {
    Storeys it;
    PyObject *start, *goal, *obstacles;
    Quest quest;
    Point size;
    int diagonals;
    if (!PyArg_ParseTuple(args, "O&OiOiiiO&O&OLd", as_storeys, &it, &start, &quest.start.storey,
                          &goal, &quest.goal.storey, &diagonals, &quest.arrive, as_size, &size,
                          as_size, &quest.goal_size, &obstacles, &quest.budget, &quest.limit) ||
        !suits_board(it.maps[0], size) || !suits_board(it.maps[0], quest.goal_size) ||
        !read_pair(start, it.maps[0]->origin, &quest.start.at) ||
        !read_pair(goal, it.maps[0]->origin, &quest.goal.at)) {
        return NULL;
    }
    it.stack.walker = (Walker){size.x, size.y, diagonals};
    if (!stands_within(&it.stack, quest.start)) {
        return Py_BuildValue("i[]", BLOCKED_START);
    }
    if (!take_all(&it, obstacles, quest.start)) {
        return NULL;
    }
    Waypoints found = search_across(&it.stack, &quest);
    release_below(&it, it.stack.count);
    PyObject *list = found.list ? PyList_New(found.count) : PyErr_NoMemory();
    for (int i = 0; list && i < found.count; i++) {
        Waypoint point = found.list[i];
        PyObject *cell = cell_object(it.maps[0], point.spot.at);
        PyObject *row = Py_BuildValue("Ndi", cell, point.cost, point.before);
        if (!row || PyList_SetItem(list, i, row)) {
            Py_CLEAR(list);
        }
    }
    free(found.list);
    return Py_BuildValue("iN", found.outcome, list);
}
