/* What keeps places with their tiles, as plain steps know it. It runs no game's code, so a step
   that only it hears of is made without Python. */
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct Follower Follower;

/* The follower whose method is the first in a tuple of hooks, or NULL. */
Follower *follower_among(PyObject *hooks);

/* In place of its hooks, for the tile with this id. Both return false after an error. */
bool follower_set_out(Follower *follower, PyObject *id, int dx, int dy, int to_x, int to_y,
                      int64_t start, int64_t duration);
bool follower_land(Follower *follower, PyObject *id, int x, int y, bool is_walker);
