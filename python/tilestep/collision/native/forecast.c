/* Keeps a tick's events as a heap, and hands Python those that still hold, the earliest first. */
#include "forecast.h"

static PyTypeObject *forecast_type;

#define NAMES(DO) DO(course)
static struct {
    NAMES(DECLARE_OBJECT)
} names;

static bool is_earlier(const Meeting *a, const Meeting *b) {
    if (a->time != b->time) {
        return a->time < b->time;
    }
    if (a->hit.time != b->hit.time) {
        return a->hit.time < b->hit.time;
    }
    return a->hit.touch != b->hit.touch ? a->hit.touch < b->hit.touch : a->serial < b->serial;
}

bool forecast_push(Forecast *forecast, Meeting meeting) {
    if (forecast->count == forecast->room) {
        size_t room = 2 * forecast->room + 8;
        Meeting *heap = realloc(forecast->heap, room * sizeof *heap);
        if (!heap) {
            return PyErr_NoMemory();
        }
        forecast->heap = heap;
        forecast->room = room;
    }
    meeting.time = meeting.base + meeting.hit.time;
    meeting.serial = forecast->serials++;
    meeting.turns = meeting.course->turns;
    Py_INCREF((PyObject *)meeting.course);
    Py_INCREF(meeting.other);
    size_t at = forecast->count++;
    for (; at && is_earlier(&meeting, &forecast->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        forecast->heap[at] = forecast->heap[(at - 1) / 2];
    }
    forecast->heap[at] = meeting;
    return true;
}

/* Make the earliest event the current one. */
static void pop(Forecast *self) {
    Meeting *heap = self->heap, over = self->current, last = heap[--self->count];
    self->current = heap[0];
    size_t at = 0;
    for (size_t child = 1; child < self->count; child = 2 * at + 1) {
        child += child + 1 < self->count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &last)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    Py_XDECREF((PyObject *)over.course);
    Py_XDECREF(over.other);
}

/* A body keeps its course until an event changes it, which makes its other events stale. */
static bool still_holds(const Forecast *self, const Meeting *meeting) {
    const Course *course = meeting->course;
    if (course->turns != meeting->turns || !course_holds(course)) {
        return false;
    }
    if (Py_IS_TYPE(meeting->other, course_type)) {
        const Course *other = (Course *)meeting->other;
        return (uint64_t)other->turns == meeting->other_was && course_holds(other) &&
               contact_matters(self, place_of(course), place_of(other));
    }
    if (Py_IS_TYPE(meeting->other, place_type)) {
        const Place *other = (Place *)meeting->other;
        return other->moves == meeting->other_was && contact_matters(self, place_of(course), other);
    }
    return true;
}

static PyObject *next_event(Forecast *self) {
    while (self->count) {
        pop(self);
        const Meeting *it = &self->current;
        if (still_holds(self, it)) {
            long long time = self->start + nearbyint(it->time * MICROSECONDS);
            return Py_BuildValue("OOLO(ii)(dd)", it->course, it->other, time,
                                 it->hit.touch == FROM_INSIDE ? Py_True : Py_False,
                                 it->hit.normal_x, it->hit.normal_y, it->other_velocity.x,
                                 it->other_velocity.y);
        }
    }
    return NULL;
}

static bool is_course(PyObject *object) {
    if (!Py_IS_TYPE(object, course_type)) {
        PyErr_Format(PyExc_TypeError, "expected a course, not %R", object);
    }
    return Py_IS_TYPE(object, course_type);
}

static PyObject *bring(Forecast *self, PyObject *object) {
    if (!is_course(object)) {
        return NULL;
    }
    Course *course = (Course *)object;
    double run = self->current.base - course->since + self->current.hit.time;
    course->left_before = course->left;
    bool has_worked = course_advance(course, greater(0.0, lesser(run, course->free)));
    course->left_shown = course->left;
    return none_if(has_worked);
}

static bool foresee_anew(Forecast *self, Course *course) {
    if (!course_holds(course) || course->turns > MOST_TURNS) {
        return true;
    }
    PyObject *alone = Py_BuildValue("[O]", course);
    bool has_worked = alone && foresee(self, alone);
    Py_XDECREF(alone);
    return has_worked;
}

static bool turn_now(const Forecast *self, Course *course) {
    return course_turn(course, lesser(self->current.time, self->span));
}

static PyObject *turn(Forecast *self, PyObject *course) {
    return none_if(is_course(course) && turn_now(self, (Course *)course) &&
                   foresee_anew(self, (Course *)course));
}

static bool is_unchanged(const Course *course) {
    Pair pace = course_pace(course);
    return course->left == course->left_shown && pace.x == course->velocity.x &&
           pace.y == course->velocity.y && course_holds(course);
}

static PyObject *go_on(Forecast *self, PyObject *Py_UNUSED(args)) {
    Course *sides[2] = {self->current.course, NULL};
    if (self->current.other && Py_IS_TYPE(self->current.other, course_type)) {
        sides[1] = (Course *)self->current.other;
    }
    for (int i = 0; i < 2; i++) {
        if (sides[i] && is_unchanged(sides[i])) {
            sides[i]->left =
                sides[i]->left_before; /* It is counted from the start of the course. */
            sides[i] = NULL;
        } else if (sides[i] && !turn_now(self, sides[i])) {
            return NULL;
        }
    }
    return none_if((!sides[0] || foresee_anew(self, sides[0])) &&
                   (!sides[1] || foresee_anew(self, sides[1])));
}

static PyObject *finish(Forecast *self, PyObject *Py_UNUSED(args)) {
    for (Py_ssize_t i = 0, count = PyList_Size(self->courses); i < count; i++) {
        Course *course = next_course(self->courses, i);
        bool is_moving = course->velocity.x || course->velocity.y;
        if (is_moving && course_holds(course) && place_of(course)->listed &&
            !course_advance(course, course->free)) {
            return NULL;
        }
    }
    return none_if(true);
}

/* A new list of the courses of all bodies. */
static PyObject *list_courses(PyObject *bodies) {
    PyObject *courses = PyList_New(PyDict_Size(bodies));
    PyObject *body;
    for (Py_ssize_t at = 0; PyDict_Next(bodies, &at, NULL, &body);) {
        load_early(body, 48);
    }
    for (Py_ssize_t at = 0, i = 0; courses && PyDict_Next(bodies, &at, NULL, &body); i++) {
        PyObject *course = PyObject_GetAttr(body, names.course);
        if (!course || PyList_SetItem(courses, i, course) || !is_course(course)) {
            Py_CLEAR(courses);
        }
    }
    return courses;
}

/* Start the courses that take part in this tick, and gather their kinds. */
static bool begin_courses(Forecast *self, PyObject *kinds) {
    PyObject *all = list_courses(self->bodies);
    PyObject *kind = NULL;
    bool has_worked = all;
    for (Py_ssize_t i = 0; has_worked && i < Py_SIZE(all); i++) {
        Course *course = next_course(all, i);
        const Place *place = place_of(course);
        if (place->spatial && course->born < self->end) {
            double since = greater(0.0, (course->born - self->start) / MICROSECONDS);
            has_worked = !PyList_Append(self->courses, (PyObject *)course) &&
                         (place->kind == kind || !PyDict_SetItem(kinds, place->kind, Py_None)) &&
                         course_begin(course, since, self->span);
            kind = place->kind;
        }
    }
    Py_XDECREF(all);
    return has_worked;
}

static bool find_sociable(Forecast *self, PyObject *kinds) {
    PyObject *kind, *other;
    for (Py_ssize_t at = 0; PyDict_Next(kinds, &at, &kind, NULL);) {
        PyObject *handlers = PyDict_GetItem(self->handlers, kind);
        for (Py_ssize_t next = 0; handlers && PyDict_Next(handlers, &next, &other, NULL);) {
            if (PyDict_GetItem(kinds, other) && PySet_Add(self->sociable, kind)) {
                return false;
            }
        }
    }
    return true;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *surroundings, *bodies, *partners, *handlers, *solid;
    double start, end, margin;
    if (!PyArg_ParseTuple(args, "OO!O!O!O!ddd", &surroundings, &PyDict_Type, &bodies, &PyDict_Type,
                          &partners, &PyDict_Type, &handlers, &PyDict_Type, &solid, &start, &end,
                          &margin)) {
        return NULL;
    }
    Forecast *self = (Forecast *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->surroundings = Py_NewRef(surroundings);
    self->bodies = Py_NewRef(bodies);
    self->partners = Py_NewRef(partners);
    self->handlers = Py_NewRef(handlers);
    self->solid = Py_NewRef(solid);
    self->start = start;
    self->end = end;
    self->span = (end - start) / MICROSECONDS;
    self->margin = margin;
    PyObject *kinds = PyDict_New();
    if (!kinds || !(self->courses = PyList_New(0)) || !(self->sociable = PySet_New(NULL)) ||
        !(self->swept = PyDict_New()) || !begin_courses(self, kinds) ||
        !find_sociable(self, kinds) || !foresee(self, self->courses)) {
        Py_CLEAR(self);
    }
    Py_XDECREF(kinds);
    return (PyObject *)self;
}

static int traverse(Forecast *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    FORECAST_OBJECTS(VISIT_OBJECT)
    for (size_t i = 0; i <= self->count; i++) {
        Meeting *meeting = i < self->count ? &self->heap[i] : &self->current;
        Py_VISIT(meeting->course);
        Py_VISIT(meeting->other);
    }
    return 0;
}

static int clear(Forecast *self) {
    FORECAST_OBJECTS(CLEAR_OBJECT)
    while (self->count) {
        pop(self);
    }
    Py_CLEAR(self->current.course);
    Py_CLEAR(self->current.other);
    free(self->heap);
    self->heap = NULL;
    self->room = 0;
    return 0;
}

int add_forecast(PyObject *module) {
    NAMES(INTERN_NAME)
    static PyMethodDef methods[] = {
        METHOD("bring", bring, METH_O),
        METHOD("turn", turn, METH_O),
        METHOD("go_on", go_on, METH_NOARGS),
        METHOD("finish", finish, METH_NOARGS),
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_iternext, next_event},
        {Py_tp_iter, PyObject_SelfIter},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"tilestep.Forecast", sizeof(Forecast), 0, COLLECTED, slots};
    return prepare_foresight() ? -1 : add_kept_type(module, &spec, &forecast_type);
}
