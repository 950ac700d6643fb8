/* `tilestep.paths._core`. It holds the GIL throughout, and runs no Python code while a map has
   obstacles marked or its working memory in use, so threads may share a map. */
#include "arguments.h"

static void destroy(PyObject *capsule) {
    map_free(PyCapsule_GetPointer(capsule, "tilestep.map"));
}

#define FUNCTION(name) static PyObject *py_##name(PyObject *Py_UNUSED(module), PyObject *args)

FUNCTION(create) {
    int width, height;
    Point origin;
    int is_shaped, has_six_sides, is_vertical, layout;
    if (!PyArg_ParseTuple(args, "ii(ii)pppi", &width, &height, &origin.x, &origin.y, &is_shaped,
                          &has_six_sides, &is_vertical, &layout)) {
        return NULL;
    }
    Map *map = map_new(width, height);
    if (!map) {
        return PyErr_NoMemory();
    }
    map->origin = origin;
    Point odd = {origin.x & 1, origin.y & 1};
    map->board = (Board){is_shaped, has_six_sides, is_vertical, layout, odd};
    if (has_six_sides && !(map->slants = calloc((size_t)map->stride * (height + 2), 1))) {
        map_free(map);
        return PyErr_NoMemory();
    }
    PyObject *capsule = PyCapsule_New(map, "tilestep.map", destroy);
    if (!capsule) {
        map_free(map);
    }
    return capsule;
}

FUNCTION(get_cell) {
    Map *map;
    PyObject *cell;
    Point at;
    if (!PyArg_ParseTuple(args, "O&O", as_map, &map, &cell) || !read_pair(cell, map->origin, &at)) {
        return NULL;
    }
    int index = inside(map, at) ? cell_at(map, at) : 0;
    int slants = map->slants ? map->slants[index] << SLANTS : 0;
    return Py_BuildValue("di", map->costs[index], map->flags[index] | slants);
}

static inline void set_flags_and_slants(Map *map, Point at, int mask, int flags) {
    set_flags(map, at, mask, flags);
    if (map->slants) {
        uint8_t *place = &map->slants[cell_at(map, at)];
        *place = (*place & ~(mask >> SLANTS)) | (flags & mask) >> SLANTS;
    }
}

/* The two writers count from the top left, and rely on Python to have checked the bounds. */
FUNCTION(set_cell) {
    Map *map;
    Point at;
    double cost;
    int mask, flags;
    if (!PyArg_ParseTuple(args, "O&iidii", as_map, &map, &at.x, &at.y, &cost, &mask, &flags)) {
        return NULL;
    }
    if (cost) {
        set_cost(map, at, cost);
    }
    set_flags_and_slants(map, at, mask, flags);
    Py_RETURN_NONE;
}

FUNCTION(set_area) {
    Map *map;
    int left, top, width, height, mask;
    Py_buffer costs, flags;
    if (!PyArg_ParseTuple(args, "O&iiiiy*iy*", as_map, &map, &left, &top, &width, &height, &costs,
                          &mask, &flags)) {
        return NULL;
    }
    for (int y = 0, i = 0; y < height; y++) {
        for (int x = 0; x < width; x++, i++) {
            if (costs.len) {
                set_cost(map, (Point){left + x, top + y}, ((double *)costs.buf)[i]);
            }
            if (mask) {
                int given = ((uint32_t *)flags.buf)[i];
                set_flags_and_slants(map, (Point){left + x, top + y}, mask, given);
            }
        }
    }
    PyBuffer_Release(&costs);
    PyBuffer_Release(&flags);
    Py_RETURN_NONE;
}

FUNCTION(fits) {
    Map *map;
    PyObject *cell, *obstacles;
    Point at, size;
    Points taken;
    if (!PyArg_ParseTuple(args, "O&OO&O", as_map, &map, &cell, as_size, &size, &obstacles) ||
        !suits_board(map, size) || !read_pair(cell, map->origin, &at) ||
        !take(map, obstacles, at, (Point){0, 0}, &taken)) {
        return NULL;
    }
    bool answer = fits(map, &(Walker){size.x, size.y, STRAIGHT_ONLY}, at);
    release(map, taken);
    return PyBool_FromLong(answer);
}

FUNCTION(can_step) {
    Map *map;
    PyObject *cell, *obstacles;
    Point at, size;
    Points taken;
    int direction, diagonals;
    if (!PyArg_ParseTuple(args, "O&OiiO&O", as_map, &map, &cell, &direction, &diagonals, as_size,
                          &size, &obstacles) ||
        !suits_board(map, size) || !read_pair(cell, map->origin, &at) ||
        !take(map, obstacles, at, size, &taken)) {
        return NULL;
    }
    Walker walker = {size.x, size.y, diagonals};
    bool answer = direction >= LEFT && direction <= RIGHT_DOWN;
    if (map->board.is_shaped) {
        answer = answer && inside(map, at) &&
                 step_across(&(Stack){&map, 1, walker}, (Spot){at, 0}, direction, &(Spot){0});
    } else {
        /* Once the end is known to be on the map, the start is at worst on its border. */
        answer = answer &&
                 fits(map, &walker, (Point){at.x + DX[direction], at.y + DY[direction]}) &&
                 can_step(map, &walker, cell_at(map, at), direction);
    }
    release(map, taken);
    return PyBool_FromLong(answer);
}

/* Every cell after the start on the way to `end`, and their cost. */
static Points trace(const Map *map, const Query *query, int end, double *cost) {
    Points way = {0};
    for (int cell = end; cell != query->start; cell = map->nodes[cell].parent) {
        Point to = point_of(map, cell);
        Point from = point_of(map, map->nodes[cell].parent);
        way.count += fmax(abs(to.x - from.x), abs(to.y - from.y));
    }
    if (!way.count || !(way.at = malloc(way.count * sizeof(Point)))) {
        return way;
    }
    Point *place = way.at + way.count;
    double straight = 0;
    double diagonal = 0;
    for (int cell = end; cell != query->start; cell = map->nodes[cell].parent) {
        Point at = point_of(map, cell);
        Point from = point_of(map, map->nodes[cell].parent);
        while (at.x != from.x || at.y != from.y) {
            int dx = at.x - from.x;
            int dy = at.y - from.y;
            *--place = at;
            double step = cost_under(map, &query->walker, cell_at(map, at));
            *(abs(dx) == abs(dy) ? &diagonal : &straight) += step;
            if (abs(dx) >= abs(dy)) {
                at.x -= sign(dx);
            }
            if (abs(dy) >= abs(dx)) {
                at.y -= sign(dy);
            }
        }
    }
    *cost = straight + diagonal * M_SQRT2;
    return way;
}

FUNCTION(find) {
    Map *map;
    PyObject *start, *goal, *obstacles;
    Query query;
    Point at, size;
    Points taken;
    Points way = {0};
    if (!PyArg_ParseTuple(args, "O&OOiiO&O&OLp", as_map, &map, &start, &goal,
                          &query.walker.diagonals, &query.arrive, as_size, &size, as_size,
                          &query.goal_size, &obstacles, &query.budget, &query.is_fast) ||
        !read_pair(start, map->origin, &at) || !read_pair(goal, map->origin, &query.goal) ||
        !take(map, obstacles, at, size, &taken)) {
        return NULL;
    }
    query.walker.width = size.x;
    query.walker.height = size.y;
    int outcome = BLOCKED_START;
    int end;
    double cost = 0;
    if (fits(map, &query.walker, at)) {
        query.start = cell_at(map, at);
        outcome = find_route(map, &query, &end);
        if (!map->out_of_memory) {
            way = trace(map, &query, end, &cost);
        }
    }
    release(map, taken);
    return Py_BuildValue("iNd", outcome, points_object(map, way), cost);
}

FUNCTION(fill_field) {
    Map *map;
    PyObject *cells, *obstacles;
    Point size;
    Points goals = {0};
    Points taken;
    Py_buffer costs, directions;
    int diagonals;
    double limit;
    if (!PyArg_ParseTuple(args, "O&OiO&Odw*w*", as_map, &map, &cells, &diagonals, as_size, &size,
                          &obstacles, &limit, &costs, &directions)) {
        return NULL;
    }
    if (suits_board(map, size) && read_points(map, cells, &goals) &&
        take(map, obstacles, size, (Point){0, 0}, &taken)) {
        Walker walker = {size.x, size.y, diagonals};
        begin_search(map);
        for (Py_ssize_t i = 0; i < goals.count; i++) {
            set_flags(map, goals.at[i], TAKEN, 0);
        }
        for (Py_ssize_t i = 0; i < goals.count; i++) {
            if (fits(map, &walker, goals.at[i])) {
                offer(map, cell_at(map, goals.at[i]), 0, 0, 0);
            }
        }
        (map->board.is_shaped ? fill_shaped_field : fill_field)(map, &walker, limit, costs.buf,
                                                                directions.buf);
        release(map, taken);
        if (map->out_of_memory) {
            map->out_of_memory = false;
            PyErr_NoMemory();
        }
    }
    free(goals.at);
    PyBuffer_Release(&costs);
    PyBuffer_Release(&directions);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

FUNCTION(line_of_sight) {
    Map *map;
    PyObject *one, *other;
    Point from, to;
    if (!PyArg_ParseTuple(args, "O&OO", as_map, &map, &one, &other) ||
        !read_pair(one, map->origin, &from) || !read_pair(other, map->origin, &to)) {
        return NULL;
    }
    return PyBool_FromLong((map->board.is_shaped ? shaped_line : line_of_sight)(map, from, to));
}

FUNCTION(field_of_view) {
    Map *map;
    PyObject *cell;
    Point eye;
    double radius;
    if (!PyArg_ParseTuple(args, "O&Od", as_map, &map, &cell, &radius) ||
        !read_pair(cell, map->origin, &eye)) {
        return NULL;
    }
    int count = (map->board.is_shaped ? shaped_view : field_of_view)(map, eye, radius);
    Points seen = {malloc(count * sizeof(Point)), count};
    for (int i = 0; seen.at && i < count; i++) {
        seen.at[i] = point_of(map, map->queue[i]);
    }
    return points_object(map, seen);
}

/* A byte for each cell, those of the border too. */
FUNCTION(solid_cells) {
    Map *map;
    if (!PyArg_ParseTuple(args, "O&", as_map, &map)) {
        return NULL;
    }
    Py_ssize_t size = (Py_ssize_t)map->stride * (map->height + 2);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, size);
    if (!bytes) {
        return NULL;
    }
    char *restrict solid = PyBytes_AsString(bytes);
    for (Py_ssize_t cell = 0; cell < size; cell++) {
        solid[cell] = !!(map->flags[cell] & SOLID);
    }
    return bytes;
}

/* Those of across_module.c. */
PyObject *py_storey_after(PyObject *, PyObject *);
PyObject *py_step_across(PyObject *, PyObject *);
PyObject *py_search_across(PyObject *, PyObject *);

/* Those of motion/_crowd/native, which is compiled into the same library. */
PyObject *py_create_agenda(PyObject *, PyObject *);
PyObject *py_add_dates(PyObject *, PyObject *);
PyObject *py_write_minds(PyObject *, PyObject *);
PyObject *py_recall(PyObject *, PyObject *);
PyObject *py_has_events(PyObject *, PyObject *);
PyObject *py_take_events(PyObject *, PyObject *);
PyObject *py_run_crowds(PyObject *, PyObject *);
PyObject *py_is_due(PyObject *, PyObject *);

/* These add the types of the native folders of actors and collision. */
int add_spatial_hash(PyObject *);
int add_place(PyObject *);
int add_follower(PyObject *);
int add_survey(PyObject *);
int add_wakes(PyObject *);
int add_course(PyObject *);
int add_forecast(PyObject *);

/* Those of motion/_rules/native and nodes/_views/native. */
PyObject *py_held_around(PyObject *, PyObject *);
PyObject *py_learn(PyObject *, PyObject *);
PyObject *py_judge_walk(PyObject *, PyObject *);
PyObject *py_warm_steps(PyObject *, PyObject *);
int add_holdings(PyObject *);
PyObject *py_create_easel(PyObject *, PyObject *);

/* Those of world/native and history/_undo/native. */
int add_imprints(PyObject *);
int add_plain_text(PyObject *);
int add_plain_copy(PyObject *);
PyObject *py_shared_ends(PyObject *, PyObject *);

#define ENTRY(name) {#name, py_##name, METH_VARARGS, NULL}

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        ENTRY(create),
        ENTRY(get_cell),
        ENTRY(set_cell),
        ENTRY(set_area),
        ENTRY(fits),
        ENTRY(can_step),
        ENTRY(find),
        ENTRY(fill_field),
        ENTRY(line_of_sight),
        ENTRY(field_of_view),
        ENTRY(solid_cells),
        ENTRY(storey_after),
        ENTRY(step_across),
        ENTRY(search_across),
        ENTRY(create_agenda),
        ENTRY(add_dates),
        ENTRY(write_minds),
        ENTRY(recall),
        ENTRY(has_events),
        ENTRY(take_events),
        ENTRY(run_crowds),
        ENTRY(is_due),
        ENTRY(held_around),
        ENTRY(learn),
        ENTRY(shared_ends),
        ENTRY(judge_walk),
        ENTRY(warm_steps),
        ENTRY(create_easel),
        {0},
    };
    static PyModuleDef_Slot slots[] = {
        {Py_mod_exec, add_spatial_hash},
        {Py_mod_exec, add_place},
        {Py_mod_exec, add_follower},
        {Py_mod_exec, add_survey},
        {Py_mod_exec, add_wakes},
        {Py_mod_exec, add_course},
        {Py_mod_exec, add_forecast},
        {Py_mod_exec, add_imprints},
        {Py_mod_exec, add_holdings},
        {Py_mod_exec, add_plain_text},
        {Py_mod_exec, add_plain_copy},
        {0},
    };
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_core", .m_methods = functions,
                                 .m_slots = slots};
    return PyModuleDef_Init(&module);
}
