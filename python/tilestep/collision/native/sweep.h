/* When a moving box first meets another box, or a solid cell. */
#pragma once

#include "objects.h"

/* A box that was stopped at a face may lie a rounding error beyond it. That is still a touch. */
#define SKIN 1e-9

/* How two boxes meet, in the order in which the events of one instant are handled. Faces come
   before corners, or a box that slides along two rectangles would snag on their seam. */
typedef enum { ON_FACE, ON_CORNER, FROM_INSIDE, AFTER_CONTACTS } Touch;

/* The normal points at the moving box. */
typedef struct {
    double time;
    Touch touch;
    int normal_x, normal_y;
} Hit;

/* The first contact within `span` of a box whose place and velocity are relative to another.
   `reach` is the sum of both half sizes. Boxes that only graze, or that part, have no contact. */
bool sweep_box(Pair at, Pair velocity, Pair reach, double span, Hit *hit);

/* The first cell that a box enters within `span` and that is solid, as a new tuple. NULL if there
   is none, or after an error. Cells under it at the start are free. `is_solid` is a function of x
   and y, or the capsule of a path map. */
PyObject *sweep_cells(PyObject *is_solid, Pair at, Pair velocity, Pair half, double span, Hit *hit);
