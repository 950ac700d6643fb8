/* The events of one tick: what each body will meet in the rest of it, if it keeps its course. */
#pragma once

#include "course.h"
#include "sweep.h"

#define MICROSECONDS 1e6

/* A contact, or the end of a distance limit if `other` is None. It owns both its references.
   Its time is kept as `base` and `hit.time` too, since their sum is too coarse for a fast body. */
typedef struct {
    double time, base;
    Hit hit;
    uint64_t serial;
    Course *course;
    PyObject *other;
    /* The course's turns when this was foreseen, and the other's turns or moves. */
    int turns;
    uint64_t other_was;
    Pair other_velocity;
} Meeting;

/* `partners`, `handlers` and `solid` are the dicts of `Contacts`. `sociable` has the kinds that
   have a handler with the kind of some course, and `swept` each floor's hash of courses. */
#define FORECAST_OBJECTS(DO)                                                                       \
    DO(surroundings) DO(bodies) DO(partners) DO(handlers) DO(solid) DO(courses) DO(sociable)       \
    DO(swept)

typedef struct {
    PyObject_HEAD
    FORECAST_OBJECTS(DECLARE_OBJECT)
    /* The tick's ends are the world's microseconds. All other times are seconds since `start`. */
    double start, end, span;
    /* How far behind its place in the index a walker can have been. */
    double margin;
    Meeting *heap, current;
    size_t count, room;
    uint64_t serials;
} Forecast;

/* Functions that return a bool return false after an error. */

/* Add an event, of which `time`, `serial` and `turns` are still to be filled in. */
bool forecast_push(Forecast *forecast, Meeting meeting);

/* Find the events on the courses of a list. */
bool foresee(Forecast *forecast, PyObject *courses);

/* Whether a contact of these two would have any effect. */
bool contact_matters(const Forecast *forecast, const Place *a, const Place *b);

int prepare_foresight(void);
