/* Tells that some state has not changed, far sooner than its JSON would. See _imprints.py. */
#include "objects.h"

enum { DEEPEST = 100, FIRST_ROOM = 32 };
enum { PLAN_FIELDS, PLAN_READER, PLAN_PLANS, PLAN_SIZE };

/* A reference to a value or a type that a walk has met. If it is odd, it is a size or an address
   instead, and keeps nothing alive. */
typedef uintptr_t Token;

static inline PyObject *object_of(Token token) {
    return token & 1 ? NULL : (PyObject *)token;
}

static inline Token size_token(Py_ssize_t size) {
    return (Token)size << 1 | 1;
}

typedef struct {
    PyObject_HEAD
    PyObject *plans;
    PyObject *stamp; /* NULL from the first difference until the walk has ended. */
    Token *tokens;
    size_t count, room, at;
    bool is_walking;
} Imprint;

/* Whether two values that are never changed in place have the same spelling. */
static bool is_same(PyObject *one, PyObject *other, int depth) {
    if (one == other) {
        return true;
    }
    if (Py_TYPE(one) != Py_TYPE(other)) {
        return false;
    }
    if (PyLong_CheckExact(one) || PyUnicode_CheckExact(one)) {
        return PyObject_RichCompareBool(one, other, Py_EQ) == 1;
    }
    if (PyFloat_CheckExact(one)) {
        double numbers[] = {PyFloat_AsDouble(one), PyFloat_AsDouble(other)};
        return !memcmp(&numbers[0], &numbers[1], sizeof(double));
    }
    if (!PyTuple_Check(one) || Py_SIZE(one) != Py_SIZE(other) || depth > DEEPEST) {
        return false;
    }
    for (Py_ssize_t i = 0; i < Py_SIZE(one); i++) {
        if (!is_same(PyTuple_GetItem(one, i), PyTuple_GetItem(other, i), depth + 1)) {
            return false;
        }
    }
    return true;
}

/* Functions here return false after an error, and also for a value that leaves no imprint. */

static bool set_room(Imprint *self, size_t room) {
    Token *tokens = realloc(self->tokens, room * sizeof(Token));
    if (tokens) {
        self->tokens = tokens;
        self->room = room;
    }
    return tokens;
}

static bool put_anew(Imprint *self, Token token) {
    if (self->at == self->count) {
        if (self->count == self->room && !set_room(self, 2 * self->room + FIRST_ROOM)) {
            return PyErr_NoMemory();
        }
        self->tokens[self->count++] = 0;
    }
    PyObject *old = object_of(self->tokens[self->at]), *met = object_of(token);
    if (!old || !met || !is_same(old, met, 0)) {
        Py_CLEAR(self->stamp);
    }
    self->tokens[self->at++] = token;
    Py_XINCREF(met);
    Py_XDECREF(old);
    return true;
}

static inline bool put(Imprint *self, Token token) {
    if (self->at < self->count && self->tokens[self->at] == token) {
        self->at++;
        return true;
    }
    return put_anew(self, token);
}

static inline bool put_type(Imprint *self, PyObject *value, Token number) {
    return put(self, (Token)Py_TYPE(value)) && put(self, number);
}

static bool put_value(Imprint *self, PyObject *value, PyObject *plans, int depth);

/* Takes over the reference, which may be NULL after an error. A reader may run any code, so each
   value is kept alive while it is looked into. */
static bool put_owned(Imprint *self, PyObject *value, PyObject *plans, int depth) {
    bool is_put = value && put_value(self, value, plans, depth + 1);
    Py_XDECREF(value);
    return is_put;
}

static bool put_items(Imprint *self, PyObject *items, PyObject *(*item_at)(PyObject *, Py_ssize_t),
                      PyObject *plans, int depth) {
    bool is_put = put_type(self, items, size_token(Py_SIZE(items)));
    for (Py_ssize_t i = 0; is_put && i < Py_SIZE(items); i++) {
        is_put = put_owned(self, Py_XNewRef(item_at(items, i)), plans, depth);
    }
    return is_put;
}

static bool put_dict(Imprint *self, PyObject *dict, PyObject *plans, int depth) {
    PyObject *key, *value;
    Py_ssize_t left = PyDict_Size(dict);
    bool is_put = put_type(self, dict, size_token(left));
    for (Py_ssize_t at = 0; is_put && left-- && PyDict_Next(dict, &at, &key, &value);) {
        Py_INCREF(value);
        is_put = put_owned(self, Py_NewRef(key), plans, depth) &&
                 put_value(self, value, plans, depth + 1);
        Py_DECREF(value);
    }
    return is_put;
}

static bool put_set(Imprint *self, PyObject *set, PyObject *plans, int depth) {
    Py_ssize_t size = PySet_Size(set);
    return put_type(self, set, size_token(size)) &&
           (!size || put_owned(self, PySequence_Tuple(set), plans, depth));
}

/* By turns a name, and what to do with that attribute: True to take it as it is, False to look into
   it, None to give up unless it is empty, or its own fields. */
static bool put_fields(Imprint *self, PyObject *owner, PyObject *fields, PyObject *plans,
                       int depth) {
    bool is_put = true;
    for (Py_ssize_t i = 0; is_put && i + 1 < Py_SIZE(fields); i += 2) {
        PyObject *value = PyObject_GetAttr(owner, PyTuple_GetItem(fields, i));
        PyObject *how = PyTuple_GetItem(fields, i + 1);
        if (!value) {
            return false;
        }
        if (how == Py_True || value == Py_None) {
            is_put = put(self, (Token)value);
        } else if (how == Py_None) {
            is_put = PyObject_IsTrue(value) == 0 && put(self, (Token)Py_None);
        } else if (how == Py_False) {
            is_put = put_value(self, value, plans, depth + 1);
        } else {
            is_put = put(self, size_token(0)) && put_fields(self, value, how, plans, depth);
        }
        Py_DECREF(value);
    }
    return is_put;
}

static bool put_planned(Imprint *self, PyObject *value, PyObject *plan, PyObject *plans,
                        int depth) {
    if (plan == Py_True) {
        return put(self, (Token)value);
    }
    if (!PyTuple_Check(plan) || Py_SIZE(plan) != PLAN_SIZE) {
        return false;
    }
    PyObject *reader = PyTuple_GetItem(plan, PLAN_READER);
    PyObject *inner = PyTuple_GetItem(plan, PLAN_PLANS);
    if (reader != Py_None) {
        return put_type(self, value, size_token(0)) &&
               put_owned(self, PyObject_CallFunctionObjArgs(reader, value, NULL), inner, depth);
    }
    /* Of the kit's own objects it counts which one it is. Data may be made anew for each look. */
    bool is_own = plans == self->plans && inner == plans;
    return put_type(self, value, is_own ? (Token)value | 1 : size_token(0)) &&
           put_fields(self, value, PyTuple_GetItem(plan, PLAN_FIELDS), inner, depth);
}

static bool put_value(Imprint *self, PyObject *value, PyObject *plans, int depth) {
    PyTypeObject *type = Py_TYPE(value);
    if (type == &PyUnicode_Type || type == &PyLong_Type || type == &PyBool_Type ||
        type == &PyFloat_Type || value == Py_None) {
        return put(self, (Token)value);
    }
    if (depth > DEEPEST) {
        return false;
    }
    if (type == &PyDict_Type) {
        return put_dict(self, value, plans, depth);
    }
    if (type == &PyList_Type) {
        return put_items(self, value, PyList_GetItem, plans, depth);
    }
    if (type == &PyTuple_Type) {
        return put_items(self, value, PyTuple_GetItem, plans, depth);
    }
    if (type == &PySet_Type || type == &PyFrozenSet_Type) {
        return put_set(self, value, plans, depth);
    }
    PyObject *plan = Py_XNewRef(PyDict_GetItemWithError(plans, (PyObject *)type));
    if (!plan && !PyErr_Occurred()) {
        plan = PyObject_GetItem(plans, (PyObject *)type);
    }
    bool is_put = plan && put_planned(self, value, plan, plans, depth);
    Py_XDECREF(plan);
    return is_put;
}

static void keep_tokens(Imprint *self, size_t count) {
    while (self->count > count) {
        Py_CLEAR(self->stamp);
        PyObject *object = object_of(self->tokens[--self->count]);
        Py_XDECREF(object);
    }
}

static PyObject *new_stamp(void) {
    return PyObject_CallNoArgs((PyObject *)&PyBaseObject_Type);
}

static PyObject *imprint_stamp(Imprint *self, PyObject *value) {
    if (self->is_walking || !self->plans) { /* A game's `snapshot` has asked for the world's. */
        return new_stamp();
    }
    self->is_walking = true;
    self->at = 0;
    bool is_first = !self->room;
    bool is_put = put_value(self, value, self->plans, 0);
    keep_tokens(self, self->at);
    if (is_first && self->count) { /* Most never grow, and a world has thousands. */
        set_room(self, self->count);
    }
    self->is_walking = false;
    if (!is_put) {
        Py_CLEAR(self->stamp);
        return PyErr_Occurred() ? NULL : new_stamp();
    }
    if (!self->stamp) {
        self->stamp = new_stamp();
    }
    return Py_XNewRef(self->stamp);
}

static PyObject *imprint_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *plans;
    if (!PyArg_ParseTuple(args, "O!", &PyDict_Type, &plans)) {
        return NULL;
    }
    Imprint *self = (Imprint *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->plans = Py_NewRef(plans);
    }
    return (PyObject *)self;
}

static int imprint_traverse(Imprint *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->plans);
    for (size_t i = 0; i < self->count; i++) {
        PyObject *object = object_of(self->tokens[i]);
        Py_VISIT(object);
    }
    return 0;
}

static int imprint_clear(Imprint *self) {
    Py_CLEAR(self->plans);
    Py_CLEAR(self->stamp);
    keep_tokens(self, 0);
    free(self->tokens);
    self->tokens = NULL;
    self->room = 0;
    return 0;
}

/* Python's own generator, whose objects hold their whole state after their head. */
static PyObject *generator_type;
static Py_ssize_t generator_size;

static PyObject *generator_imprint(PyObject *Py_UNUSED(module), PyObject *generator) {
    if (!PyObject_TypeCheck(generator, (PyTypeObject *)generator_type)) {
        return PyErr_Format(PyExc_TypeError, "expected a random.Random, not %R", generator);
    }
    return PyBytes_FromStringAndSize((char *)(generator + 1), generator_size - sizeof(PyObject));
}

int add_imprints(PyObject *module) {
    static PyMethodDef functions[] = {METHOD("generator_imprint", generator_imprint, METH_O), {0}};
    static PyMethodDef methods[] = {METHOD("stamp", imprint_stamp, METH_O), {0}};
    static PyType_Slot slots[] = {
        LIFE_SLOTS(imprint_new, imprint_traverse, imprint_clear),
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"tilestep.paths._core.Imprint", sizeof(Imprint), 0, COLLECTED,
                               slots};
    static PyTypeObject *type;
    PyObject *random = PyImport_ImportModule("_random");
    replace_object(&generator_type, random ? PyObject_GetAttrString(random, "Random") : NULL);
    PyObject *size =
        generator_type ? PyObject_GetAttrString(generator_type, "__basicsize__") : NULL;
    generator_size = size ? PyLong_AsSsize_t(size) : -1;
    Py_XDECREF(random);
    Py_XDECREF(size);
    if (generator_size < 0 || add_kept_type(module, &spec, &type) < 0) {
        return -1;
    }
    return PyModule_AddFunctions(module, functions);
}
