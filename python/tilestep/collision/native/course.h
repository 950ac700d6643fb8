/* A body's state, and its straight way within a tick. */
#pragma once

#include "place.h"

/* A body that bounces in a gap of its own width would never reach the end of the tick. */
enum { MOST_TURNS = 64 };

#define COURSE_OBJECTS(DO) DO(place) DO(entity) DO(on_halt) DO(passed)

typedef struct {
    PyObject_HEAD
    /* The way leads from `at` at the time `since`, and is clear of walls for `free` seconds. */
    Pair at, velocity;
    double since, free, speed;
    /* The distance that it may still travel, and that before and after it was last brought on. */
    double left, left_before, left_shown;
    Pair half, gravity;
    long long born;
    /* The `moves` of its place that are ours. Any other number means that a handler moved it. */
    uint64_t seen;
    int turns;
    char live, spent, grounded;
    COURSE_OBJECTS(DECLARE_OBJECT)
} Course;

extern PyTypeObject *course_type;

static inline Place *place_of(const Course *course) {
    return (Place *)course->place;
}

/* Whether nobody has moved or removed its entity meanwhile. */
static inline bool course_holds(const Course *course) {
    return course->live && place_of(course)->spatial && place_of(course)->moves == course->seen;
}

/* Its entity's velocity, unless it has to stay where it is. */
static inline Pair course_pace(const Course *course) {
    return course->left && course->turns < MOST_TURNS ? place_of(course)->velocity : (Pair){0, 0};
}

/* The course at an index of a list, or NULL beyond its end. */
static inline Course *course_in(PyObject *courses, Py_ssize_t index) {
    return index < Py_SIZE(courses) ? (Course *)PyList_GetItem(courses, index) : NULL;
}

/* The same, for a loop over the list: the courses after it, and their places, are loaded early. */
static inline Course *next_course(PyObject *courses, Py_ssize_t index) {
    const Course *later = course_in(courses, index + 8);
    const Course *sooner = course_in(courses, index + 5);
    if (later) {
        load_early(later, sizeof(Course));
    }
    if (sooner) {
        load_early(sooner->place, offsetof(Place, current));
    }
    return course_in(courses, index);
}

/* These return false after an error. */

/* Begin a tick at a time, with the velocity that gravity gives it by the tick's end. */
bool course_begin(Course *course, double since, double span);
/* Begin anew from where its entity is, which makes its events stale. */
bool course_turn(Course *course, double time);
/* Put its entity where it is after `run` seconds, and take the way there off what is `left`. */
bool course_advance(Course *course, double run);
