/* A Python function as an engine Callable. */
#include "core.h"

typedef struct {
    PyObject *function;
    uint64_t owner; /* the connection goes when this object does; 0 for none */
    /* Python makes a new bound method on every access, so equality is by function and receiver.
     * The engine compares under its own locks, so that must not need the GIL. */
    unsigned long long code, receiver;
} Custom;

static void call(void *data, const Variant *const *args, int64_t count, Variant *result, CallError *error) {
    Custom *custom = data;
    Entry entry;
    *error = (CallError){CALL_OK, 0, 0};
    if (!enter(&entry, custom->owner)) return;
    entry.hazard = EMITTING;
    variant_clear(result);
    call_with_variants(custom->function, NULL, args, count, result);
    leave_and_defer(&entry); /* most likely, a signal is being emitted */
}

static uint8_t is_valid(void *data) {
    Custom *custom = data;
    return !custom->owner || gd.object_get_instance_from_id(custom->owner);
}

static void release(void *data) {
    Entry entry;
    if (enter(&entry, 0)) {
        Py_DECREF(((Custom *)data)->function);
        leave(&entry);
    }
    free(data);
}

static uint32_t hash(void *data) {
    Custom *custom = data;
    return (uint32_t)((custom->code >> 4) * 31 + (custom->receiver >> 4));
}

static uint8_t equal(void *left, void *right) {
    Custom *a = left, *b = right;
    return a->code == b->code && a->receiver == b->receiver;
}

static void to_string(void *data, uint8_t *valid, String *out) {
    *valid = describe(((Custom *)data)->function, out);
}

static int64_t argument_count(void *data, uint8_t *valid) {
    Entry entry;
    int64_t count = 0;
    *valid = false;
    if (!enter(&entry, 0)) return 0;
    PyObject *result = CALL(hooks.argument_count, ((Custom *)data)->function);
    *valid = result && result != Py_None && integer_from_python(result, &count);
    Py_XDECREF(result);
    leave(&entry);
    return count;
}

/* custom_callable(function, owner_id, code_id, receiver_id) */
FUNCTION(custom_callable) {
    Custom fields, *custom;
    long long owner;
    if (!PyArg_ParseTuple(args, "OLKK", &fields.function, &owner, &fields.code, &fields.receiver)) return NULL;
    if (!(custom = malloc(sizeof *custom))) return PyErr_NoMemory();
    *custom = (Custom){Py_NewRef(fields.function), (uint64_t)owner, fields.code, fields.receiver};
    CallableCustomInfo2 info = {
        .callable_userdata = custom, .token = gd_library, .object_id = custom->owner,
        .call_func = call, .is_valid_func = is_valid, .free_func = release, .hash_func = hash,
        .equal_func = equal, .to_string_func = to_string, .get_argument_count_func = argument_count,
    };
    Storage callable;
    gd.callable_custom_create2(&callable, &info);
    return result_take(&callable, &(Parameter){.type = V_CALLABLE});
}

PyMethodDef callable_functions[] = {{"custom_callable", custom_callable, METH_VARARGS, NULL}, {0}};
