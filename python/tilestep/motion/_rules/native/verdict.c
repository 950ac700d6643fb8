/* Puts a walker's step to `judge_step`, whether Python or step_start.c is to make it. */
#include "verdict.h"

bool is_small_on_flat(PyObject *walker) {
    PyObject *ground = SLOT(SLOT(walker, Walker, occupancy), Occupancy, map);
    PyObject *size = SLOT(walker, Walker, _size);
    return SLOT(ground, RuleMap, top) == known.zero && PyTuple_GetItem(size, 0) == known.one &&
           PyTuple_GetItem(size, 1) == known.one;
}

static Map *find_map(PyObject *ground) {
    Map *map;
    if (SLOT(ground, RuleMap, _usual) == Py_None && !succeeded(CALL_METHOD(ground, path_map))) {
        return NULL;
    }
    return as_map(SLOT(ground, RuleMap, _usual), &map) ? map : NULL;
}

/* The realm's rule for them, or -1 after an error. */
static int find_diagonals(PyObject *ground) {
    PyObject *rule = CALL_METHOD(ground, diagonals);
    PyObject *value = rule ? PyObject_GetAttr(rule, known.names._value_) : NULL;
    int diagonals = value ? PyLong_AsLong(value) : -1;
    Py_XDECREF(rule);
    Py_XDECREF(value);
    return diagonals;
}

typedef struct {
    const Holdings *floor;
    const Holder *walker;
    const Map *map;
} Question;

static bool is_held_at(const Question *it, Point place) {
    Point at = {place.x + it->map->origin.x, place.y + it->map->origin.y};
    return is_held_against(it->floor, it->walker, WALKERS | CROWDS, at, ANY_STOREY);
}

static bool is_held(const void *question, int cell) {
    return is_held_at(question, point_of(((const Question *)question)->map, cell));
}

/* Among cells that are not square, only steps across a side are judged here. */
static int judge_shaped(const Question *it, Point at, Point to, int direction) {
    Map *map = (Map *)it->map;
    if (is_held_at(it, to)) {
        return OCCUPIED;
    }
    Stack stack = {&map, 1, {1, 1, STRAIGHT_ONLY}};
    return step_across(&stack, (Spot){at, 0}, direction, &(Spot){0}) ? FREE : TERRAIN;
}

/* `walk` comes with its start and direction, and gets the rest unless the verdict is negative. */
int judge_walk(PyObject *walker, Walk *walk) {
    PyObject *occupancy = SLOT(walker, Walker, occupancy);
    PyObject *ground = SLOT(occupancy, Occupancy, map);
    Holdings *floor = (Holdings *)SLOT(occupancy, Occupancy, holdings);
    int direction = walk->direction;
    if (direction < LEFT || direction > RIGHT_DOWN || !is_small_on_flat(walker)) {
        return UNJUDGED;
    }
    Map *map = find_map(ground);
    if (!map || !lay_crowds(floor)) {
        return MISJUDGED;
    }
    int64_t x = (int64_t)walk->from.x - map->origin.x;
    int64_t y = (int64_t)walk->from.y - map->origin.y;
    bool is_shaped = map->board.is_shaped;
    if (x < 0 || y < 0 || x >= map->width || y >= map->height ||
        (is_shaped && !is_side(&map->board, direction))) {
        return UNJUDGED;
    }
    Point at = {x, y};
    Point to = is_shaped ? neighbour(&map->board, at, direction, 1)
                         : (Point){at.x + DX[direction], at.y + DY[direction]};
    walk->to = (Point){to.x + map->origin.x, to.y + map->origin.y};
    walk->sweeps = false;
    if (!inside(map, to)) {
        return BOUNDS;
    }
    Question question = {floor, holder_of(walker), map};
    if (is_shaped) {
        return judge_shaped(&question, at, to, direction);
    }
    Walker shape = {1, 1, STRAIGHT_ONLY};
    if (direction > DOWN) {
        if ((shape.diagonals = find_diagonals(ground)) < 0) {
            return MISJUDGED;
        }
        walk->sweeps = shape.diagonals != CORNER_CUTTING;
    }
    return judge_step(map, &shape, (Holders){is_held, &question}, cell_at(map, at), direction);
}

PyObject *py_judge_walk(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *walker, *origin, *target;
    Walk walk;
    Point to;
    if (!PyArg_ParseTuple(args, "O!OOi", known.Walker, &walker, &origin, &target,
                          &walk.direction)) {
        return NULL;
    }
    bool is_near = read_cell_tuple(origin, &walk.from) && read_cell_tuple(target, &to);
    int reason = is_near ? judge_walk(walker, &walk) : UNJUDGED;
    if (reason == MISJUDGED) {
        return NULL;
    }
    /* A mover of a game's own may lead elsewhere. */
    if (reason == UNJUDGED || to.x != walk.to.x || to.y != walk.to.y) {
        Py_RETURN_NONE;
    }
    return PyLong_FromLong(reason);
}
