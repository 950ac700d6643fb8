#include "sweep.h"
#include "map.h"

/* When a gap along one axis closes. Minus infinity if there is none; false if it never does. */
static bool closes(double at, double speed, double gap, double *time) {
    if (!(gap >= -SKIN)) {
        *time = -INFINITY;
        return true;
    }
    if (at * speed >= 0) {
        return false;
    }
    *time = gap > SKIN ? gap / fabs(speed) : 0.0;
    return true;
}

static double leaves(double at, double speed, double reach) {
    return speed ? (reach - SKIN - (speed > 0 ? at : -at)) / fabs(speed) : INFINITY;
}

static Touch touch_at(double across, double reach) {
    return fabs(across) >= reach - SKIN ? ON_CORNER : ON_FACE;
}

bool sweep_box(Pair at, Pair velocity, Pair reach, double span, Hit *hit) {
    Pair gap = {fabs(at.x) - reach.x, fabs(at.y) - reach.y}, enter;
    if (!closes(at.x, velocity.x, gap.x, &enter.x) || !closes(at.y, velocity.y, gap.y, &enter.y)) {
        return false;
    }
    double time = greater(enter.x, enter.y);
    if (time > span) {
        return false;
    }
    int side_x = at.x > 0 ? 1 : -1;
    int side_y = at.y > 0 ? 1 : -1;
    if (time < 0) {
        *hit =
            gap.x > gap.y ? (Hit){0.0, FROM_INSIDE, side_x, 0} : (Hit){0.0, FROM_INSIDE, 0, side_y};
        return true;
    }
    if (time >= lesser(leaves(at.x, velocity.x, reach.x), leaves(at.y, velocity.y, reach.y))) {
        return false;
    }
    if (enter.x > enter.y) {
        *hit = (Hit){time, touch_at(at.y + velocity.y * time, reach.y), side_x, 0};
    } else {
        *hit = (Hit){time, touch_at(at.x + velocity.x * time, reach.x), 0, side_y};
    }
    return true;
}

/* A box along one axis, with the next column or row that its leading edge comes to, and when. */
typedef struct {
    double centre, speed, half;
    int step;
    int64_t line;
    double time;
} Axis;

/* No cell lies beyond this, since its number would not fit. */
#define LAST_CELL 0x1p62

static int64_t line_at(double whole) {
    return whole < LAST_CELL ? greater(-LAST_CELL, whole) : LAST_CELL;
}

static Axis first_line(double centre, double speed, double half) {
    Axis axis = {centre, speed, half, 0, 0, INFINITY};
    if (!speed || !(fabs(centre) + half < LAST_CELL)) {
        return axis;
    }
    double line = speed > 0 ? ceil(centre + half - SKIN) : floor(centre - half + SKIN);
    double gap = speed > 0 ? line - centre - half : centre - half - line;
    axis.step = speed > 0 ? 1 : -1;
    axis.line = line_at(line) - (speed < 0);
    axis.time = gap > SKIN ? gap / fabs(speed) : 0.0;
    return axis;
}

static void next_line(Axis *axis) {
    axis->line += axis->step;
    double edge = axis->line + (axis->step < 0);
    axis->time = (edge - axis->centre - axis->step * axis->half) / axis->speed;
}

static bool is_open_on(const Map *map, int64_t x, int64_t y) {
    x -= map->origin.x;
    y -= map->origin.y;
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           map->costs[cell_at(map, (Point){x, y})] != INFINITY;
}

/* The cell if it is solid. NULL if it is not, or after an error. */
static PyObject *solid_cell(PyObject *is_solid, int64_t x, int64_t y) {
    bool is_map = PyCapsule_CheckExact(is_solid);
    const Map *map = is_map ? PyCapsule_GetPointer(is_solid, "tilestep.map") : NULL;
    if (is_map && (!map || is_open_on(map, x, y))) {
        return NULL;
    }
    PyObject *cell = tuple_of_two(PyLong_FromLongLong(x), PyLong_FromLongLong(y));
    if (is_map || !cell) {
        return cell;
    }
    PyObject *answer = PyObject_Call(is_solid, cell, NULL);
    if (!answer || PyObject_IsTrue(answer) <= 0) {
        Py_CLEAR(cell);
    }
    Py_XDECREF(answer);
    return cell;
}

/* It visits each column and row as the box's leading edge comes to it, so none is skipped. */
PyObject *sweep_cells(PyObject *is_solid, Pair at, Pair velocity, Pair half, double span,
                      Hit *hit) {
    Axis x = first_line(at.x, velocity.x, half.x), y = first_line(at.y, velocity.y, half.y);
    while (x.time <= span || y.time <= span) {
        bool is_column = x.time <= y.time;
        Axis *ahead = is_column ? &x : &y, *across = is_column ? &y : &x;
        /* The cells under the box, up to the line that it has not entered yet. */
        double middle = across->centre + across->speed * ahead->time;
        int64_t first = line_at(floor(middle - across->half + SKIN));
        int64_t end = line_at(ceil(middle + across->half - SKIN));
        first = across->step < 0 ? across->line + 1 : first;
        end = across->step > 0 ? across->line : end;
        for (int64_t other = first; other < end; other++) {
            PyObject *cell = is_column ? solid_cell(is_solid, x.line, other)
                                       : solid_cell(is_solid, other, y.line);
            if (cell || PyErr_Occurred()) {
                Touch touch = touch_at(other + 0.5 - middle, half.x + 0.5);
                *hit = is_column ? (Hit){x.time, ON_FACE, -x.step, 0}
                                 : (Hit){y.time, touch, 0, -y.step};
                return cell;
            }
        }
        next_line(ahead);
    }
    return NULL;
}
