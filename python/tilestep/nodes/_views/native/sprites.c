/* Draws tiles as bare canvas items, and slides those that walk in one loop. ../sprites.py makes
   the items and says how each tile number looks. */
#include "sprites.h"

#include <structmember.h>

/* An engine method on its object, as the binding's `Method.address_on` gives it. */
typedef struct {
    void (*call)(const void *method, void *object, const void **arguments, void *result);
    const void *method;
    void *object;
} EngineCall;

/* As `_PICTURE` in ../sprites.py. A look is the bytes of a tile's picture and its walk frames. */
typedef struct {
    uint64_t texture;
    float axes[4], rect[4], region[4], sort_origin;
    int32_t style;
} Picture;

_Static_assert(sizeof(Picture) == 64, "see sprites.py");

/* What only a sprite needs that walks, or has changed since it was drawn. */
typedef struct {
    Sprite *sprite;
    Stride stride; /* at rest it has no step, and its origin is the tile's cell */
} Busy;

/* What the sprites of one layer share. */
typedef struct {
    PyObject_HEAD
    EngineCall set_transform, clear, add_region;
    /* The centre of cell (0, 0), a cell's step each way, and the shift of odd columns and rows. */
    double grid[5][2];
    PyObject *looks, *restyle, *is_heard[2], *hooks[2];
    Busy *busy;
    int busy_count, busy_room;
} Easel;

struct Sprite {
    PyObject_HEAD
    Easel *easel;
    PyObject *num, *look;
    unsigned long long item;
    int order, steps_walked;
    int place;              /* among the busy; -1 for none */
    int16_t picture, style; /* as the engine has them; -1 for none */
};

typedef struct {
    int64_t now;
    int steps_per_cycle;
    PyObject *ease;
} Moment;

/* How many sprites early each is asked for, since they lie anywhere in memory. */
enum { AHEAD = 12 };

PyObject *sprite_type;
static PyObject *easel_type;

static bool set_room(Easel *easel, int room) {
    Busy *busy = realloc(easel->busy, room * sizeof(Busy));
    if (busy) {
        easel->busy = busy;
        easel->busy_room = room;
    }
    return busy;
}

static Busy *make_busy(Sprite *sprite) {
    Easel *easel = sprite->easel;
    if (sprite->place < 0) {
        if (easel->busy_count == easel->busy_room && !set_room(easel, 2 * easel->busy_room + 16)) {
            PyErr_NoMemory();
            return NULL;
        }
        sprite->place = easel->busy_count++;
        easel->busy[sprite->place] = (Busy){.sprite = sprite};
    }
    return &easel->busy[sprite->place];
}

static void make_idle(Sprite *sprite) {
    Easel *easel = sprite->easel;
    if (sprite->place < 0) {
        return;
    }
    Busy gone = easel->busy[sprite->place];
    Busy *last = &easel->busy[--easel->busy_count];
    last->sprite->place = sprite->place;
    easel->busy[sprite->place] = *last;
    sprite->place = -1;
    if (easel->busy_room > 4 * easel->busy_count + 256) {
        set_room(easel, easel->busy_room / 2);
    }
    Py_XDECREF(gone.stride.step);
}

static bool wear(Sprite *sprite, PyObject *num, bool anew) {
    if (num == sprite->num && !anew) {
        return true;
    }
    PyObject *look = PyObject_GetItem(sprite->easel->looks, num);
    if (!look) {
        return false;
    }
    if (look != sprite->look) {
        sprite->picture = -1;
    }
    put(&sprite->num, num);
    put(&sprite->look, look);
    Py_DECREF(look);
    return true;
}

static bool take_stride(Sprite *sprite, const Stride *stride) {
    Busy *busy = make_busy(sprite);
    if (!busy) {
        return false;
    }
    PyObject *old = busy->stride.step;
    busy->stride = *stride;
    Py_XINCREF(stride->step);
    Py_XDECREF(old);
    return true;
}

/* NULL unless it shows a step. */
static const Stride *stride_of(const Sprite *sprite) {
    const Busy *busy = sprite->place < 0 ? NULL : &sprite->easel->busy[sprite->place];
    return busy && busy->stride.step ? &busy->stride : NULL;
}

bool sprite_knows(Sprite *sprite, PyObject *num) {
    return PyDict_GetItem(sprite->easel->looks, num);
}

bool sprite_is_heard(Sprite *sprite, int signal) {
    int is_heard = truth_of(PyObject_CallNoArgs(sprite->easel->is_heard[signal]));
    if (is_heard < 0) {
        PyErr_Clear(); /* The node is being freed, and Python knows what to do. */
    }
    return is_heard;
}

PyObject *sprite_hook(Sprite *sprite, int which) {
    return sprite->easel->hooks[which];
}

bool sprite_begin(Sprite *sprite, PyObject *num, const Stride *stride) {
    sprite->steps_walked++;
    return wear(sprite, num, false) && take_stride(sprite, stride);
}

bool sprite_land(Sprite *sprite, PyObject *num, Point cell) {
    return wear(sprite, num, false) && take_stride(sprite, &(Stride){.origin = cell});
}

/* Drawing */

static double centre(const Easel *easel, Point cell, int axis) {
    const double(*grid)[2] = easel->grid;
    return grid[0][axis] + cell.x * grid[1][axis] + cell.y * grid[2][axis] +
           (cell.x & 1) * grid[3][axis] + (cell.y & 1) * grid[4][axis];
}

/* As `walk_frames` and `Stride.play` in ../step_tween.py. Picture 0 is the tile itself. */
static int walk_picture(const Sprite *sprite, const Stride *stride, const Moment *moment,
                        double part) {
    int frames = Py_SIZE(sprite->look) / sizeof(Picture) - 1;
    if (!frames || part < 0) {
        return 0;
    }
    int first = 0;
    int count = frames;
    if (moment->steps_per_cycle > 1) {
        int phase = (unsigned)(sprite->steps_walked - 1) % moment->steps_per_cycle;
        first = phase * frames / moment->steps_per_cycle;
        count = (phase + 1) * frames / moment->steps_per_cycle - first;
    }
    int frame = first;
    double each = (double)stride->duration / count;
    while (frame + 1 < first + count &&
           stride->start + (frame + 1 - first) * each <= moment->now) {
        frame++;
    }
    return 1 + (stride->backwards ? frames - 1 - frame : frame);
}

static void call_engine(const EngineCall *it, const void **arguments) {
    it->call(it->method, it->object, arguments, NULL);
}

static bool show_picture(Sprite *sprite, const Picture *picture) {
    static const float white[] = {1, 1, 1, 1};
    static const uint8_t transposes = false;
    static const uint8_t clips = true;
    Easel *easel = sprite->easel;
    call_engine(&easel->clear, (const void *[]){&sprite->item});
    const void *arguments[] = {
        &sprite->item, picture->rect, &picture->texture, picture->region,
        white,         &transposes,   &clips,
    };
    call_engine(&easel->add_region, arguments);
    if (picture->style == sprite->style) {
        return true;
    }
    sprite->style = picture->style;
    return succeeded(PyObject_CallFunction(easel->restyle, "Ki", sprite->item, picture->style));
}

static bool draw(Sprite *sprite, const Stride *stride, const Moment *moment) {
    const Easel *easel = sprite->easel;
    double x = centre(easel, stride->origin, 0);
    double y = centre(easel, stride->origin, 1);
    int index = 0;
    if (stride->duration) {
        double part = (double)(moment->now - stride->start) / stride->duration;
        index = walk_picture(sprite, stride, moment, part);
        part = part < 0 ? 0 : part > 1 ? 1 : part;
        if (moment->ease != Py_None && part < 1) {
            PyObject *eased = PyObject_CallFunction(moment->ease, "d", part);
            part = eased ? PyFloat_AsDouble(eased) : 0;
            if (!succeeded(eased)) {
                return false;
            }
        }
        x += (centre(easel, stride->target, 0) - x) * part;
        y += (centre(easel, stride->target, 1) - y) * part;
    }
    /* The bytes of a Python object need not be aligned. */
    const char *bytes = PyBytes_AsString(sprite->look) + index * sizeof(Picture);
    float transform[6], sort_origin;
    memcpy(transform, bytes + offsetof(Picture, axes), 4 * sizeof(float));
    memcpy(&sort_origin, bytes + offsetof(Picture, sort_origin), sizeof sort_origin);
    transform[4] = x;
    transform[5] = y + sort_origin;
    call_engine(&easel->set_transform, (const void *[]){&sprite->item, transform});
    if (index == sprite->picture) {
        return true;
    }
    Picture picture;
    memcpy(&picture, bytes, sizeof picture);
    sprite->picture = index;
    return show_picture(sprite, &picture);
}

/* Easel */

static int as_engine_call(PyObject *addresses, EngineCall *it) {
    unsigned long long call, method, object;
    if (!PyArg_ParseTuple(addresses, "KKK", &call, &method, &object)) {
        return false;
    }
    it->call = (void *)(uintptr_t)call;
    it->method = (void *)(uintptr_t)method;
    it->object = (void *)(uintptr_t)object;
    return true;
}

static PyObject *easel_set_grid(Easel *easel, PyObject *args) {
    double(*it)[2] = easel->grid;
    if (!PyArg_ParseTuple(args, "dddddddddd", &it[0][0], &it[0][1], &it[1][0], &it[1][1], &it[2][0],
                          &it[2][1], &it[3][0], &it[3][1], &it[4][0], &it[4][1])) {
        return NULL;
    }
    Py_RETURN_NONE;
}

static PyObject *easel_draw(Easel *easel, PyObject *args) {
    Moment moment;
    long long now;
    PyObject *only;
    if (!PyArg_ParseTuple(args, "LiOO", &now, &moment.steps_per_cycle, &moment.ease, &only)) {
        return NULL;
    }
    moment.now = now;
    int first = 0;
    int last = easel->busy_count - 1;
    if ((PyObject *)Py_TYPE(only) == sprite_type) {
        first = last = ((Sprite *)only)->place;
    }
    /* From the back, since the last takes the place of one that is done. */
    for (int place = last; place >= first && place >= 0; place--) {
        if (place >= easel->busy_count) {
            continue;
        }
        if (place >= AHEAD) {
            const Sprite *later = easel->busy[place - AHEAD].sprite;
            __builtin_prefetch(later, 1);
            __builtin_prefetch(&later->style, 1);
        }
        /* A copy, since drawing may call Python, which may move the busy. */
        Busy busy = easel->busy[place];
        Sprite *sprite = busy.sprite;
        Py_INCREF((PyObject *)sprite);
        bool is_drawn = draw(sprite, &busy.stride, &moment);
        if (!stride_of(sprite)) {
            make_idle(sprite);
        }
        Py_DECREF(sprite);
        if (!is_drawn) {
            return NULL;
        }
    }
    Py_RETURN_NONE;
}

static PyObject *easel_add(Easel *easel, PyObject *args) {
    unsigned long long item;
    int order;
    if (!PyArg_ParseTuple(args, "Ki", &item, &order)) {
        return NULL;
    }
    Sprite *sprite = (Sprite *)PyType_GenericAlloc((PyTypeObject *)sprite_type, 0);
    if (sprite) {
        sprite->easel = (Easel *)Py_NewRef((PyObject *)easel);
        sprite->item = item;
        sprite->order = order;
        sprite->place = sprite->picture = sprite->style = -1;
    }
    return (PyObject *)sprite;
}

/* Its callables lead back to it, and the collector does not see that. */
static PyObject *easel_close(Easel *easel, PyObject *Py_UNUSED(nothing)) {
    put(&easel->restyle, Py_None);
    for (int i = 0; i < 2; i++) {
        put(&easel->is_heard[i], Py_None);
        put(&easel->hooks[i], Py_None);
    }
    Py_RETURN_NONE;
}

static void easel_free(Easel *easel) {
    Py_XDECREF(easel->looks);
    Py_XDECREF(easel->restyle);
    for (int i = 0; i < 2; i++) {
        Py_XDECREF(easel->is_heard[i]);
        Py_XDECREF(easel->hooks[i]);
    }
    free(easel->busy);
    free_object(easel);
}

/* Sprite */

static int as_cell(PyObject *pair, Point *cell) {
    return read_pair(pair, (Point){0, 0}, cell);
}

/* show(num, cell), or show(num, origin, target, step, start, duration, backwards) */
static PyObject *sprite_show(Sprite *sprite, PyObject *args) {
    PyObject *num;
    Stride stride = {0};
    long long start = 0;
    long long duration = 0;
    int backwards = false;
    if (!PyArg_ParseTuple(args, "OO&|O&OLLp", &num, as_cell, &stride.origin, as_cell,
                          &stride.target, &stride.step, &start, &duration, &backwards)) {
        return NULL;
    }
    stride.start = start;
    stride.duration = duration;
    stride.backwards = backwards;
    return wear(sprite, num, true) && take_stride(sprite, &stride) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *sprite_motion(Sprite *sprite, PyObject *Py_UNUSED(nothing)) {
    const Stride *it = stride_of(sprite);
    if (!it) {
        Py_RETURN_NONE;
    }
    return Py_BuildValue("O(ii)(ii)LL", it->step, it->origin.x, it->origin.y, it->target.x,
                         it->target.y, (long long)it->start, (long long)it->duration);
}

static PyObject *sprite_close(Sprite *sprite, PyObject *Py_UNUSED(nothing)) {
    make_idle(sprite);
    Py_RETURN_NONE;
}

static void sprite_free(Sprite *sprite) {
    make_idle(sprite);
    Py_XDECREF(sprite->num);
    Py_XDECREF(sprite->look);
    Py_DECREF(sprite->easel);
    free_object(sprite);
}

/* The module's function */

static PyObject *make_type(const char *name, int size, void *free, PyMethodDef *methods,
                           PyMemberDef *members) {
    PyType_Slot slots[] = {
        {Py_tp_dealloc, free}, {Py_tp_methods, methods}, {Py_tp_members, members}, {0}};
    int flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION;
    return PyType_FromSpec(&(PyType_Spec){name, size, 0, flags, slots});
}

static bool make_types(void) {
    static PyMethodDef of_easel[] = {
        {"set_grid", (PyCFunction)easel_set_grid, METH_VARARGS, NULL},
        {"draw", (PyCFunction)easel_draw, METH_VARARGS, NULL},
        {"add", (PyCFunction)easel_add, METH_VARARGS, NULL},
        {"close", (PyCFunction)easel_close, METH_NOARGS, NULL},
        {0},
    };
    static PyMemberDef in_easel[] = {
        {"busy", T_INT, offsetof(Easel, busy_count), READONLY, NULL},
        {0},
    };
    static PyMethodDef of_sprite[] = {
        {"show", (PyCFunction)sprite_show, METH_VARARGS, NULL},
        {"motion", (PyCFunction)sprite_motion, METH_NOARGS, NULL},
        {"close", (PyCFunction)sprite_close, METH_NOARGS, NULL},
        {0},
    };
    static PyMemberDef in_sprite[] = {
        {"easel", T_OBJECT, offsetof(Sprite, easel), READONLY, NULL},
        {"item", T_ULONGLONG, offsetof(Sprite, item), READONLY, NULL},
        {"order", T_INT, offsetof(Sprite, order), READONLY, NULL},
        {"steps_walked", T_INT, offsetof(Sprite, steps_walked), 0, NULL},
        {0},
    };
    easel_type = make_type("tilestep.Easel", sizeof(Easel), easel_free, of_easel, in_easel);
    if (easel_type) {
        sprite_type =
            make_type("tilestep.Sprite", sizeof(Sprite), sprite_free, of_sprite, in_sprite);
    }
    return sprite_type;
}

PyObject *py_create_easel(PyObject *Py_UNUSED(module), PyObject *args) {
    EngineCall set_transform, clear, add_region;
    PyObject *looks, *restyle, *started, *ended, *on_move, *on_motion;
    if (!PyArg_ParseTuple(args, "O&O&O&O!OOOOO", as_engine_call, &set_transform, as_engine_call,
                          &clear, as_engine_call, &add_region, &PyDict_Type, &looks, &restyle,
                          &started, &ended, &on_move, &on_motion) ||
        (!sprite_type && !make_types())) {
        return NULL;
    }
    Easel *easel = (Easel *)PyType_GenericAlloc((PyTypeObject *)easel_type, 0);
    if (easel) {
        easel->set_transform = set_transform;
        easel->clear = clear;
        easel->add_region = add_region;
        put(&easel->looks, looks);
        put(&easel->restyle, restyle);
        put(&easel->is_heard[STEP_STARTED], started);
        put(&easel->is_heard[STEP_ENDED], ended);
        put(&easel->hooks[ON_MOVE], on_move);
        put(&easel->hooks[ON_MOTION], on_motion);
    }
    return (PyObject *)easel;
}
