/* The verdict on a step of a walker that covers one cell, on a floor of one storey. */
#pragma once

#include "holdings.h"

/* Beside the reasons of `judge_step`: it takes the rules in Python to say, or there is an error. */
enum { UNJUDGED = -2, MISJUDGED = -1 };

typedef struct {
    Point from, to;
    int direction;
    bool sweeps; /* whether it holds the two corners that it passes between */
} Walk;

bool is_small_on_flat(PyObject *walker);
int judge_walk(PyObject *walker, Walk *walk);
