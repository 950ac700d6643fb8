/* A Python function as an engine Callable. */
#include "core.h"

typedef struct Custom {
    PyObject *function;
    uint64_t owner; /* the connection goes when this object does; 0 for none */
    /* Python makes a new bound method on every access, so equality is by function and receiver.
     * The engine compares under its own locks, so that must not need the GIL. */
    unsigned long long code, receiver;
    Object *emitter; /* the RefCounted whose connection alone holds this, while it has a wrapper */
    struct Custom *previous, *next; /* among that one's handlers */
} Custom;

/* A handler that refers to its emitter makes a cycle through the engine. While nothing but the
 * wrapper holds the emitter, its handlers count as the wrapper's own, so the collector finds that
 * cycle. It then finalizes the wrapper, which destroys the emitter and its connections. That is
 * done once, and on the main thread only; at any other time the handlers must seem in use. */
int handlers_traverse(Object *object, visitproc visit, void *arg) {
    if (!object->handlers || !object->counted || !on_main_thread) return 0;
    if (PyObject_GC_IsFinalized((PyObject *)object) || reference_count(object->pointer) != 1) return 0;
    for (Custom *custom = object->handlers; custom; custom = custom->next) Py_VISIT(custom->function);
    return 0;
}

static void link_handler(Custom *custom, Object *emitter) {
    custom->emitter = emitter;
    custom->next = emitter->handlers;
    if (custom->next) custom->next->previous = custom;
    emitter->handlers = custom;
}

static void unlink_handler(Custom *custom) {
    if (!custom->emitter) return;
    if (custom->next) custom->next->previous = custom->previous;
    if (custom->previous) custom->previous->next = custom->next;
    else custom->emitter->handlers = custom->next;
    custom->emitter = NULL;
}

void handlers_forget(Object *object) {
    while (object->handlers) unlink_handler(object->handlers);
}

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
        unlink_handler(data);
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

/* custom_callable(function, owner_id, code_id, receiver_id, emitter or None) */
FUNCTION(custom_callable) {
    Custom fields, *custom;
    long long owner;
    PyObject *emitter;
    if (!PyArg_ParseTuple(args, "OLKKO", &fields.function, &owner, &fields.code, &fields.receiver, &emitter))
        return NULL;
    if (!(custom = malloc(sizeof *custom))) return PyErr_NoMemory();
    *custom = (Custom){.function = Py_NewRef(fields.function), .owner = (uint64_t)owner, .code = fields.code,
                       .receiver = fields.receiver};
    if (is_object(emitter)) link_handler(custom, (Object *)emitter);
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
