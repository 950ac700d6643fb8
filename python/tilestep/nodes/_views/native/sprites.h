/* A tile that is drawn without a node, as its steps know it. */
#pragma once

#include "known.h"

typedef struct Sprite Sprite;

/* The step in progress: a `Motion`, and the order of its walk frames. */
typedef struct {
    PyObject *step;
    Point origin, target;
    int64_t start, duration;
    bool backwards;
} Stride;

enum { STEP_STARTED, STEP_ENDED };
enum { ON_MOVE, ON_MOTION };

extern PyObject *sprite_type;

/* Python must show a step if its number is new to the layer, or if a script hears its signal. */
bool sprite_knows(Sprite *sprite, PyObject *num);
bool sprite_is_heard(Sprite *sprite, int signal);
/* The hook by which its layer would tell Python what these two are told. */
PyObject *sprite_hook(Sprite *sprite, int which);
/* These two only take note. The engine is told when the world has advanced. */
bool sprite_begin(Sprite *sprite, PyObject *num, const Stride *stride);
bool sprite_land(Sprite *sprite, PyObject *num, Point cell);
