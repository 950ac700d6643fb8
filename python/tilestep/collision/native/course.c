#include "course.h"

PyTypeObject *course_type;

/* A point would slip along the line between two solid cells. */
#define SMALLEST_HALF 1e-6

/* Python's own, since the C libraries of different systems round differently. */
static PyObject *python_hypot;
/* The empty `passed`, which all new courses share. */
static PyObject *nobody;

static bool is_finite_pair(const char *what, Pair pair) {
    if (isfinite(pair.x) && isfinite(pair.y)) {
        return true;
    }
    PyObject *shown = pair_object(pair);
    if (shown) {
        PyErr_Format(PyExc_ValueError, "%s must be two finite numbers, not %R", what, shown);
        Py_DECREF(shown);
    }
    return false;
}

static bool set_out(Course *self, double since) {
    Pair pace = course_pace(self);
    if (pace.x != self->velocity.x || pace.y != self->velocity.y) {
        PyObject *sides = pair_object(pace);
        PyObject *speed = sides ? PyObject_Call(python_hypot, sides, NULL) : NULL;
        Py_XDECREF(sides);
        if (!speed) {
            return false;
        }
        self->speed = PyFloat_AsDouble(speed);
        Py_DECREF(speed);
    }
    self->since = since;
    self->at = place_of(self)->point;
    self->seen = place_of(self)->moves;
    self->velocity = pace;
    return true;
}

bool course_begin(Course *course, double since, double span) {
    Pair pull = course->gravity, velocity = place_of(course)->velocity;
    course->turns = 0;
    course->grounded = false;
    if ((pull.x || pull.y) && course->left) {
        velocity.x += pull.x * (span - since);
        velocity.y += pull.y * (span - since);
        if (!is_finite_pair("a velocity", velocity)) {
            return false;
        }
        place_of(course)->velocity = velocity;
    }
    return set_out(course, since);
}

bool course_turn(Course *course, double time) {
    course->turns++;
    course->free = -1.0;
    return set_out(course, time);
}

static bool put(Course *self, Pair point) {
    if (!is_finite_pair("a position", point) || !place_move(place_of(self), point)) {
        return false;
    }
    self->seen = place_of(self)->moves;
    return true;
}

bool course_advance(Course *course, double run) {
    Pair at = course->at, velocity = course->velocity;
    if (!put(course, (Pair){at.x + velocity.x * run, at.y + velocity.y * run})) {
        return false;
    }
    course->left = greater(0.0, course->left - course->speed * run);
    return true;
}

static PyObject *lay_against(Course *self, PyObject *args) {
    Box wall;
    Pair normal, point = place_of(self)->point;
    if (!PyArg_ParseTuple(args, "(dddd)O&", &wall.left, &wall.top, &wall.right, &wall.bottom,
                          as_pair, &normal)) {
        return NULL;
    }
    if (normal.x) {
        point.x = normal.x > 0 ? wall.right + self->half.x : wall.left - self->half.x;
    } else {
        point.y = normal.y > 0 ? wall.bottom + self->half.y : wall.top - self->half.y;
    }
    return none_if(put(self, point));
}

static PyObject *block(Course *self, PyObject *args) {
    Pair normal, other, *velocity = &place_of(self)->velocity;
    if (!PyArg_ParseTuple(args, "O&O&", as_pair, &normal, as_pair, &other)) {
        return NULL;
    }
    double side = normal.x ? normal.x : normal.y;
    double theirs = normal.x ? other.x : other.y;
    double *own = normal.x ? &velocity->x : &velocity->y;
    double allowed = theirs * side < 0 ? theirs : 0.0;
    if (*own * side >= allowed * side) {
        return PyBool_FromLong(false);
    }
    *own = allowed;
    self->grounded |= (normal.x ? self->gravity.x : self->gravity.y) * side < 0;
    return PyBool_FromLong(true);
}

static void make_live(Course *self) {
    Pair size = place_of(self)->size;
    self->half = (Pair){greater(size.x / 2, SMALLEST_HALF), greater(size.y / 2, SMALLEST_HALF)};
    self->live = true;
}

static PyObject *come_alive(Course *self, PyObject *Py_UNUSED(args)) {
    make_live(self);
    return none_if(true);
}

static PyObject *holds(Course *self, PyObject *Py_UNUSED(args)) {
    return PyBool_FromLong(course_holds(self));
}

static PyObject *pace(Course *self, PyObject *Py_UNUSED(args)) {
    return pair_object(course_pace(self));
}

static PyObject *get_gravity(Course *self, void *Py_UNUSED(closure)) {
    return pair_object(self->gravity);
}

static int put_gravity(Course *self, PyObject *tuple, void *Py_UNUSED(closure)) {
    return as_pair(tuple, &self->gravity) ? 0 : -1;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *entity, *place;
    long long born;
    if (!PyArg_ParseTuple(args, "OO!L", &entity, place_type, &place, &born)) {
        return NULL;
    }
    Course *self = (Course *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->entity = Py_NewRef(entity);
    self->place = Py_NewRef(place);
    self->born = born;
    self->left = INFINITY;
    self->seen = place_of(self)->moves;
    make_live(self);
    self->passed = Py_NewRef(nobody);
    return (PyObject *)self;
}

static int traverse(Course *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    COURSE_OBJECTS(VISIT_OBJECT)
    return 0;
}

static int clear(Course *self) {
    COURSE_OBJECTS(CLEAR_OBJECT)
    return 0;
}

int add_course(PyObject *module) {
    PyObject *math = PyImport_ImportModule("math");
    replace_object(&python_hypot, math ? PyObject_GetAttrString(math, "hypot") : NULL);
    Py_XDECREF(math);
    nobody = PyFrozenSet_New(NULL);
    static PyMethodDef methods[] = {
        METHOD("come_alive", come_alive, METH_NOARGS),
        METHOD("holds", holds, METH_NOARGS),
        METHOD("pace", pace, METH_NOARGS),
        METHOD("lay_against", lay_against, METH_VARARGS),
        METHOD("block", block, METH_VARARGS),
        {0},
    };
    static PyMemberDef members[] = {
        {"entity", T_OBJECT_EX, offsetof(Course, entity), READONLY, NULL},
        {"place", T_OBJECT_EX, offsetof(Course, place), READONLY, NULL},
        {"on_halt", T_OBJECT, offsetof(Course, on_halt), 0, NULL},
        {"passed", T_OBJECT_EX, offsetof(Course, passed), 0, NULL},
        {"born", T_LONGLONG, offsetof(Course, born), 0, NULL},
        {"left", T_DOUBLE, offsetof(Course, left), 0, NULL},
        {"live", T_BOOL, offsetof(Course, live), 0, NULL},
        {"spent", T_BOOL, offsetof(Course, spent), 0, NULL},
        {"grounded", T_BOOL, offsetof(Course, grounded), 0, NULL},
        {0},
    };
    static PyGetSetDef pairs[] = {
        {"gravity", (getter)get_gravity, (setter)put_gravity, NULL, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_methods, methods},
        {Py_tp_members, members},
        {Py_tp_getset, pairs},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Course", sizeof(Course), 0, COLLECTED, slots};
    return python_hypot && nobody ? add_kept_type(module, &spec, &course_type) : -1;
}
