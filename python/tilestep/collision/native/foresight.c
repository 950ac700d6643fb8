/* Finds what lies on a course: walls, other bodies, the members of crowds, and entities. */
#include "forecast.h"

#define NAMES(DO) DO(bottom) DO(left) DO(members_near) DO(of) DO(right) DO(top)
static struct {
    NAMES(DECLARE_OBJECT)
} names;

int prepare_foresight(void) {
    NAMES(INTERN_NAME)
    return 0;
}

/* What `Surroundings.of` says of one kind on one floor. The rest is borrowed from `answer`. */
typedef struct {
    PyObject *answer, *floor, *kind;
    PyObject *cell_test, *rects, *everyone, *handled;
    int meets_crowds, is_sociable;
} Setting;

/* One course, and the box that it sweeps. */
typedef struct {
    Forecast *forecast;
    Course *course;
    Box box;
} Search;

/* Where something is at one of the times at which it changes course. */
typedef struct {
    double time;
    Pair at;
} Waypoint;

static bool are_alike(PyObject *a, PyObject *b) {
    return a == b || (PyUnicode_Check(a) && PyUnicode_Check(b) && !PyUnicode_Compare(a, b));
}

static bool is_solid(const Forecast *self, const Place *place) {
    PyObject *said = PyDict_GetItem(self->solid, place->id);
    return said ? said == Py_True : PyUnicode_CompareWithASCIIString(place->kind, "drop") != 0;
}

bool contact_matters(const Forecast *forecast, const Place *a, const Place *b) {
    if (a == b || !a->spatial || !b->spatial || a->removed || b->removed ||
        !are_alike(a->floor, b->floor)) {
        return false;
    }
    PyObject *rules = PyDict_GetItem(forecast->partners, a->id);
    if (rules && PyDict_GetItem(rules, b->id) == Py_False) {
        return false;
    }
    PyObject *handlers = PyDict_GetItem(forecast->handlers, a->kind);
    return (handlers && PyDict_GetItem(handlers, b->kind)) ||
           (is_solid(forecast, a) && is_solid(forecast, b));
}

/* Sweep against one straight stretch of the way of `meeting.other`. */
static bool meet_stretch(Forecast *self, Meeting meeting, Pair size, Waypoint from, Waypoint to) {
    const Course *course = meeting.course;
    double opens = (from.time - self->start) / MICROSECONDS;
    double closes = (to.time - self->start) / MICROSECONDS;
    Pair theirs = {(to.at.x - from.at.x) / (closes - opens),
                   (to.at.y - from.at.y) / (closes - opens)};
    double base = greater(opens, course->since), run = base - course->since;
    double span = lesser(closes - base, course->free - run);
    Pair own = course->velocity;
    Pair at = {course->at.x + own.x * run - from.at.x - theirs.x * (base - opens),
               course->at.y + own.y * run - from.at.y - theirs.y * (base - opens)};
    Pair velocity = {own.x - theirs.x, own.y - theirs.y};
    Pair reach = {course->half.x + size.x / 2, course->half.y + size.y / 2};
    if (!(span >= 0) || !sweep_box(at, velocity, reach, span, &meeting.hit)) {
        return true;
    }
    meeting.base = base;
    meeting.other_velocity = theirs;
    return forecast_push(self, meeting);
}

/* The first time after `time` at which a step of an entity begins or ends, or the tick does. */
static double next_bend(const Forecast *self, const Place *place, double time) {
    const Stride *strides[] = {&place->landed, &place->current};
    double next = self->end;
    for (int i = 0; i < 2; i++) {
        double start = strides[i]->start, end = start + strides[i]->duration;
        if (strides[i]->is_set && end > time) {
            next = lesser(next, start > time ? start : end);
        }
    }
    return next;
}

/* Whether an entity can touch a box in this tick. */
static bool passes_through(const Forecast *self, const Place *other, Box box) {
    Pair at = other->point, half = {other->size.x * 0.5, other->size.y * 0.5};
    const Stride *step = &other->current;
    if (step->is_set) {
        /* Its place in the middle of the tick, and how far from there it can have been. */
        double share = ((self->start + self->end) / 2 - step->start) / step->duration;
        double spread = (self->end - self->start) / 2 / step->duration;
        at = (Pair){at.x + step->way.x * share, at.y + step->way.y * share};
        half = (Pair){half.x + fabs(step->way.x) * spread, half.y + fabs(step->way.y) * spread};
    }
    return box.left - half.x <= at.x && at.x <= box.right + half.x && box.top - half.y <= at.y &&
           at.y <= box.bottom + half.y;
}

static bool meet_entity(void *context, Place *other) {
    const Search *search = context;
    Forecast *self = search->forecast;
    if (!passes_through(self, other, search->box) ||
        !contact_matters(self, place_of(search->course), other) ||
        PyDict_GetItem(self->bodies, other->id)) {
        return true;
    }
    Meeting meeting = {
        .course = search->course, .other = (PyObject *)other, .other_was = other->moves};
    Waypoint from = {self->start, place_at(other, self->start)};
    while (from.time < self->end) {
        double time = next_bend(self, other, from.time);
        Waypoint to = {time, place_at(other, time)};
        if (!meet_stretch(self, meeting, other->size, from, to)) {
            return false;
        }
        from = to;
    }
    return true;
}

static bool meet_entities(Search search, PyObject *indexes) {
    double margin = search.forecast->margin;
    Box box = search.box;
    search.box =
        (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
    for (Py_ssize_t i = 0, count = PyList_Size(indexes); i < count; i++) {
        SpatialHash *buckets = (SpatialHash *)PyList_GetItem(indexes, i);
        if (!visit_touching(buckets, search.box, meet_entity, &search)) {
            return false;
        }
    }
    return true;
}

/* A crowd's member has no entity, and is a box of one cell. */
static bool meet_member(Search search, PyObject *member_and_path) {
    Meeting meeting = {.course = search.course};
    PyObject *path;
    if (!PyArg_ParseTuple(member_and_path, "OO!", &meeting.other, &PyList_Type, &path)) {
        return false;
    }
    Waypoint from = {0}, to;
    for (Py_ssize_t i = 0; i < PyList_Size(path); i++) {
        if (!PyArg_ParseTuple(PyList_GetItem(path, i), "ddd", &to.time, &to.at.x, &to.at.y) ||
            (i && !meet_stretch(search.forecast, meeting, (Pair){1, 1}, from, to))) {
            return false;
        }
        from = to;
    }
    return true;
}

static bool meet_members(Search search) {
    Box box = search.box;
    PyObject *edges = Py_BuildValue("dddd", box.left, box.top, box.right, box.bottom);
    if (!edges) {
        return false;
    }
    PyObject *near = PyObject_CallMethodObjArgs(search.forecast->surroundings, names.members_near,
                                                search.course, edges, NULL);
    Py_DECREF(edges);
    bool has_worked = near;
    for (Py_ssize_t i = 0; has_worked && i < PyList_Size(near); i++) {
        has_worked = meet_member(search, PyList_GetItem(near, i));
    }
    Py_XDECREF(near);
    return has_worked;
}

static bool meet_body(Forecast *self, Course *a, Course *b) {
    double base = greater(a->since, b->since), run_a = base - a->since, run_b = base - b->since;
    Pair at = {a->at.x + a->velocity.x * run_a - b->at.x - b->velocity.x * run_b,
               a->at.y + a->velocity.y * run_a - b->at.y - b->velocity.y * run_b};
    Pair velocity = {a->velocity.x - b->velocity.x, a->velocity.y - b->velocity.y};
    Pair reach = {a->half.x + b->half.x, a->half.y + b->half.y};
    Meeting meeting = {.base = base, .course = a, .other = (PyObject *)b};
    meeting.other_was = b->turns;
    meeting.other_velocity = b->velocity;
    return !sweep_box(at, velocity, reach, lesser(a->free - run_a, b->free - run_b),
                      &meeting.hit) ||
           forecast_push(self, meeting);
}

/* The courses that have been swept on a floor, as a borrowed reference. */
static SpatialHash *swept_on(Forecast *self, PyObject *floor) {
    PyObject *swept = PyDict_GetItemWithError(self->swept, floor);
    if (!swept && !PyErr_Occurred() &&
        (swept = PyObject_CallNoArgs((PyObject *)spatial_hash_type))) {
        int has_failed = PyDict_SetItem(self->swept, floor, swept);
        Py_DECREF(swept);
        return has_failed ? NULL : (SpatialHash *)swept;
    }
    return (SpatialHash *)swept;
}

static bool meet_bodies(Search search) {
    Course *course = search.course;
    Span span = span_of(search.box);
    SpatialHash *swept = swept_on(search.forecast, place_of(course)->floor);
    PyObject *near = swept ? hash_near(swept, span) : NULL, *item;
    bool has_worked = near;
    for (Py_ssize_t at = 0; has_worked && PyDict_Next(near, &at, &item, NULL);) {
        Course *other = (Course *)item;
        if (other->live && contact_matters(search.forecast, place_of(course), place_of(other))) {
            has_worked = meet_body(search.forecast, course, other);
        }
    }
    Py_XDECREF(near);
    return has_worked && hash_admit(swept, (PyObject *)course) &&
           hash_file(swept, (PyObject *)course, span);
}

static bool is_earlier_hit(Hit a, Hit b) {
    if (a.time != b.time) {
        return a.time < b.time;
    }
    if (a.touch != b.touch) {
        return a.touch < b.touch;
    }
    return a.normal_x != b.normal_x ? a.normal_x < b.normal_x : a.normal_y < b.normal_y;
}

/* Make the first rectangle on the course the `other` of `stop`, unless that comes earlier. */
static bool find_rect(Search search, SpatialHash *rects, double span, Meeting *stop) {
    const Course *course = search.course;
    PyObject *near = hash_near(rects, span_of(search.box)), *rect;
    Box box;
    for (Py_ssize_t next = 0; near && PyDict_Next(near, &next, &rect, NULL);) {
        if (!double_attribute(rect, names.left, &box.left) ||
            !double_attribute(rect, names.top, &box.top) ||
            !double_attribute(rect, names.right, &box.right) ||
            !double_attribute(rect, names.bottom, &box.bottom)) {
            break;
        }
        Pair half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
        Pair at = {course->at.x - box.left - half.x, course->at.y - box.top - half.y};
        Pair reach = {half.x + course->half.x, half.y + course->half.y};
        Hit hit;
        /* One that begins inside may leave, but not go deeper. */
        if (sweep_box(at, course->velocity, reach, span, &hit) &&
            course->velocity.x * hit.normal_x + course->velocity.y * hit.normal_y < 0 &&
            (!stop->other || is_earlier_hit(hit, stop->hit))) {
            stop->hit = hit;
            replace_object(&stop->other, Py_NewRef(rect));
        }
    }
    Py_XDECREF(near);
    return !PyErr_Occurred();
}

static Box swept_box(const Course *course, double free) {
    Pair at = course->at, half = {course->half.x + SKIN, course->half.y + SKIN};
    Pair to = {at.x + course->velocity.x * free, at.y + course->velocity.y * free};
    return (Box){lesser(at.x, to.x) - half.x, lesser(at.y, to.y) - half.y,
                 greater(at.x, to.x) + half.x, greater(at.y, to.y) + half.y};
}

/* Find where a wall or its limit stops a course, which gives its `free` and the search's box. */
static bool meet_walls(Search *search, const Setting *setting) {
    Course *course = search->course;
    double free = search->forecast->span - course->since;
    bool ends = course->left <= course->speed * free + SKIN && !course->spent;
    if (ends) {
        free = course->speed ? lesser(free, course->left / course->speed) : 0.0;
    }
    Meeting stop = {.base = course->since, .hit = {free, AFTER_CONTACTS, 0, 0}, .course = course};
    if (setting->cell_test != Py_None) {
        stop.other = sweep_cells(setting->cell_test, course->at, course->velocity, course->half,
                                 free, &stop.hit);
        if (!stop.other && PyErr_Occurred()) {
            return false;
        }
    }
    search->box = swept_box(course, stop.hit.time);
    bool has_worked = setting->rects == Py_None ||
                      find_rect(*search, (SpatialHash *)setting->rects, stop.hit.time, &stop);
    course->free = stop.hit.time;
    if (!stop.other && ends) {
        stop.other = Py_NewRef(Py_None);
    }
    has_worked = has_worked && (!stop.other || forecast_push(search->forecast, stop));
    Py_XDECREF(stop.other);
    return has_worked;
}

/* Most courses in a row share their floor and kind, and then nothing is asked. */
static bool read_setting(Forecast *self, const Place *place, Setting *setting) {
    if (setting->answer && are_alike(place->kind, setting->kind) &&
        are_alike(place->floor, setting->floor)) {
        return true;
    }
    replace_object(&setting->floor, Py_NewRef(place->floor));
    setting->kind = place->kind;
    replace_object(&setting->answer, PyObject_CallMethodObjArgs(self->surroundings, names.of,
                                                                setting->floor, place->kind, NULL));
    return setting->answer &&
           PyArg_ParseTuple(setting->answer, "OOO!O!p", &setting->cell_test, &setting->rects,
                            &PyList_Type, &setting->everyone, &PyList_Type, &setting->handled,
                            &setting->meets_crowds) &&
           (setting->is_sociable = PySet_Contains(self->sociable, place->kind)) >= 0;
}

static bool foresee_one(Forecast *self, Course *course, Setting *setting) {
    Search search = {.forecast = self, .course = course};
    if (!read_setting(self, place_of(course), setting) || !meet_walls(&search, setting)) {
        return false;
    }
    bool solid = is_solid(self, place_of(course));
    if ((solid || setting->is_sociable) && !meet_bodies(search)) {
        return false;
    }
    if (setting->meets_crowds && !meet_members(search)) {
        return false;
    }
    return meet_entities(search, solid ? setting->everyone : setting->handled);
}

/* The next courses most likely have the same setting, and stay in the buckets that they are in. */
static void load_neighbours(const Setting *setting, PyObject *courses, Py_ssize_t index) {
    for (Depth depth = SLOTS; depth <= ITEMS; depth++) {
        const Course *course = course_in(courses, index + 1 + ITEMS - depth);
        for (Py_ssize_t i = 0; course && i < Py_SIZE(setting->handled); i++) {
            const SpatialHash *buckets = (SpatialHash *)PyList_GetItem(setting->handled, i);
            hash_load_early(buckets, place_of(course)->span, depth);
            load_early(place_of(course)->id, 32);
        }
    }
}

bool foresee(Forecast *forecast, PyObject *courses) {
    Setting setting = {0};
    bool has_worked = true;
    for (Py_ssize_t i = 0, count = PyList_Size(courses); has_worked && i < count; i++) {
        if (i) {
            load_neighbours(&setting, courses, i);
        }
        has_worked = foresee_one(forecast, next_course(courses, i), &setting);
    }
    Py_XDECREF(setting.answer);
    Py_XDECREF(setting.floor);
    return has_worked;
}
