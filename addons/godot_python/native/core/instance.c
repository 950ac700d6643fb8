/* A Python script on one object: calls, properties, notifications, and its end. */
#include "core.h"

enum { NOTIFICATION_PREDELETE_CLEANUP = 3, NOTIFICATION_PHYSICS_PROCESS = 16, NOTIFICATION_PROCESS = 17 };

static StringName process_name, physics_name, enter_name, ready_name, exit_name;

/* Any other method may be a signal's handler. */
static enum Hazard hazard_of(StringName name) {
    if (name == process_name || name == physics_name) return CALM;
    return name == enter_name || name == ready_name || name == exit_name ? CHANGING_TREE : EMITTING;
}

const struct Member *instance_find(const Instance *instance, StringName name) {
    return python_alive ? table_find(instance->table, name) : NULL;
}

/* False if there is no Python object to call any more. */
bool instance_enter(Entry *entry, Instance *instance) {
    if (!enter(entry, instance->id)) return false;
    if (instance->self && Py_REFCNT((PyObject *)instance->self)) return true;
    leave(entry);
    return false;
}

/* An exception still answers OK, or the engine would try a native method of that name. */
static void call(void *data, const StringName *name, const Variant *const *args, int64_t count,
                 Variant *result, CallError *error) {
    Instance *instance = data;
    const struct Member *member = instance_find(instance, *name);
    Entry entry;
    *error = (CallError){CALL_ERROR_INVALID_METHOD, 0, 0};
    if (!member || !member->function || !instance_enter(&entry, instance)) return;
    error->error = CALL_OK;
    entry.hazard = hazard_of(*name);
    call_with_variants(member->function, (PyObject *)instance->self, args, count, result);
    (entry.hazard == CHANGING_TREE ? leave_and_defer : leave_and_drain)(&entry);
}

static uint8_t has_method(void *data, const StringName *name) {
    const struct Member *member = instance_find(data, *name);
    return member && member->function;
}

static void notification(void *data, int32_t what, uint8_t reversed) {
    Instance *instance = data;
    PyObject *notify = instance->table->notify;
    Entry entry;
    if (what == NOTIFICATION_PREDELETE_CLEANUP) instance->dying = true;
    if (!notify || instance->dying || !instance_enter(&entry, instance)) return;
    bool is_frame = what == NOTIFICATION_PHYSICS_PROCESS || what == NOTIFICATION_PROCESS;
    entry.hazard = is_frame || reversed ? CALM : CHANGING_TREE;
    Variant number = {.type = V_INT, .integer = what}, order = {.type = V_BOOL, .boolean = reversed};
    call_with_variants(notify, (PyObject *)instance->self, (const Variant *[]){&number, &order}, 2, NULL);
    leave_and_defer(&entry);
}

/* The name as a str, if the script may answer to it: it is the class's, or the object's own. */
static PyObject *claim(Instance *instance, const StringName *name) {
    PyObject *text = name_to_text(name);
    if (!text || instance->table->catch_all || instance_find(instance, *name)) return text;
    PyObject *dict = PyObject_GenericGetDict((PyObject *)instance->self, NULL);
    if (!dict || !PyDict_GetItem(dict, text)) Py_CLEAR(text);
    Py_XDECREF(dict);
    return text;
}

static uint8_t get(void *data, const StringName *name, Variant *result) {
    Instance *instance = data;
    Entry entry;
    if (!instance_enter(&entry, instance)) return false;
    PyObject *self = Py_NewRef((PyObject *)instance->self), *text = claim(instance, name);
    PyObject *value = text ? CALL(hooks.get_member, self, text) : NULL;
    bool found = text && value != Py_NotImplemented;
    if (found) variant_clear(result);
    if (found && value) variant_from_python(value, result);
    Py_XDECREF(value);
    Py_XDECREF(text);
    Py_DECREF(self);
    leave(&entry);
    return found;
}

static uint8_t set(void *data, const StringName *name, const Variant *variant) {
    Instance *instance = data;
    Entry entry;
    if (!instance_enter(&entry, instance)) return false;
    PyObject *self = Py_NewRef((PyObject *)instance->self), *text = claim(instance, name);
    PyObject *value = text ? variant_to_python(variant) : NULL;
    PyObject *taken = value ? CALL(hooks.set_member, self, text, value) : NULL;
    bool found = text && taken != Py_False;
    Py_XDECREF(taken);
    Py_XDECREF(value);
    Py_XDECREF(text);
    Py_DECREF(self);
    leave_and_defer(&entry);
    return found;
}

static void to_string(void *data, uint8_t *valid, String *out) {
    Instance *instance = data;
    Entry entry;
    *valid = false;
    if (!instance_enter(&entry, instance)) return;
    *valid = describe((PyObject *)instance->self, out);
    leave(&entry);
}

/* See references.c for who holds whom. */
static void instance_strengthen(Instance *instance) {
    if (!atomic_exchange(&instance->strong, true)) Py_INCREF((PyObject *)instance->self);
}

void instance_weaken(Instance *instance) {
    if (atomic_exchange(&instance->strong, false)) Py_DECREF((PyObject *)instance->self);
}

static void incremented(void *data) {
    Instance *instance = data;
    Entry entry;
    if (instance->strong || !instance_enter(&entry, instance)) return;
    instance_strengthen(instance);
    leave(&entry);
}

/* The last holder spins until this returns, so it must not wait for the GIL. */
static uint8_t decremented(void *data) {
    Instance *instance = data;
    if (!python_alive || !instance->strong || reference_count(instance->owner) != 1) return true;
    bool is_safe = on_main_thread && main_has_gil && Py_REFCNT((PyObject *)instance->self) > 1;
    if (is_safe && instance->self->counted) instance_weaken(instance);
    else reference_recheck(instance->id);
    return true;
}

/* The object is dying, or its script was replaced. */
static void release(void *data) {
    Instance *instance = data;
    Entry entry;
    if (enter(&entry, 0)) {
        Object *self = instance->self;
        if (self) {
            self->instance = NULL;
            self->dead = instance->dying;
            self->dynamic = false;
        }
        if (self && Py_REFCNT((PyObject *)self) && (instance->has_tasks || !instance->dying))
            Py_XDECREF(CALL(hooks.detached, (PyObject *)self));
        if (PyErr_Occurred()) report_error();
        instance_weaken(instance);
        leave(&entry);
    }
    reference_drop(instance->script);
    free(instance);
}

static void *get_owner(void *data) { return ((Instance *)data)->owner; }
static void *get_script(void *data) { return ((Instance *)data)->script; }
static void *get_language(void *data) { return ((Instance *)data)->language; }

/* An editor build reads a flag that only these two write. */
static uint8_t no_set(void *data UNUSED, const StringName *name UNUSED, const Variant *value UNUSED) { return false; }
static uint8_t no_get(void *data UNUSED, const StringName *name UNUSED, Variant *value UNUSED) { return false; }

static ScriptInstanceInfo3 callbacks = {
    .set_func = set, .get_func = get, .get_owner_func = get_owner, .has_method_func = has_method,
    .call_func = call, .notification_func = notification, .to_string_func = to_string,
    .refcount_incremented_func = incremented, .refcount_decremented_func = decremented,
    .get_script_func = get_script, .set_fallback_func = no_set, .get_fallback_func = no_get,
    .get_language_func = get_language, .free_func = release,
};

void instances_start(void) {
    process_name = name_from_literal("_process");
    physics_name = name_from_literal("_physics_process");
    enter_name = name_from_literal("_enter_tree");
    ready_name = name_from_literal("_ready");
    exit_name = name_from_literal("_exit_tree");
    instance_lists_start(&callbacks);
}

static int read_object(PyObject *object, void **pointer) { return (*pointer = object_pointer(object)) != NULL; }

/* attach(object, script_id, language_id, table): gives the object its instance at once, so that
 * `__init__` can use its signals. Returns the address that `_instance_create` must answer. */
FUNCTION(attach) {
    Object *self;
    long long script_id, language_id;
    PyObject *capsule;
    if (!PyArg_ParseTuple(args, "O!LLO", ObjectType, &self, &script_id, &language_id, &capsule)) return NULL;
    const Table *table = PyCapsule_GetPointer(capsule, "table");
    void *script = gd.object_get_instance_from_id(script_id);
    if (!table || !object_pointer((PyObject *)self)) return NULL;
    if (self->instance || !script || !reference_take(script))
        return PyErr_Format(PyExc_RuntimeError, "this script cannot be attached now");
    Instance *instance = malloc(sizeof *instance);
    if (!instance) return reference_drop(script), PyErr_NoMemory();
    *instance = (Instance){.self = self, .owner = self->pointer, .script = script, .id = self->id,
                           .language = gd.object_get_instance_from_id(language_id), .table = table};
    self->instance = instance;
    if (!self->counted || reference_count(self->pointer) > 1) instance_strengthen(instance);
    void *handle = gd.script_instance_create3(&callbacks, instance);
    gd.object_set_script_instance(self->pointer, handle);
    return PyLong_FromVoidPtr(handle);
}

/* retarget(object, table): after a reload. */
FUNCTION(retarget) {
    Object *self;
    PyObject *capsule;
    if (!PyArg_ParseTuple(args, "O!O", ObjectType, &self, &capsule)) return NULL;
    const Table *table = PyCapsule_GetPointer(capsule, "table");
    if (table && self->instance) self->instance->table = table;
    return table ? Py_NewRef(Py_None) : NULL;
}

/* script_id(object): of its Python script, or 0. */
FUNCTION(script_id) {
    Instance *instance = is_object(args) ? ((Object *)args)->instance : NULL;
    return PyLong_FromLongLong(instance ? (int64_t)gd.object_get_instance_id(instance->script) : 0);
}

/* watch(object): asks for `detached` when it dies. False if it has no Python script. */
FUNCTION(watch) {
    Instance *instance = is_object(args) ? ((Object *)args)->instance : NULL;
    if (instance) instance->has_tasks = true;
    return PyBool_FromLong(instance != NULL);
}

FUNCTION(wrappers) { return all_wrappers(); }

FUNCTION(create_placeholder) {
    void *language, *script, *owner;
    if (!PyArg_ParseTuple(args, "O&O&O&", read_object, &language, read_object, &script, read_object, &owner)) return NULL;
    return PyLong_FromVoidPtr(gd.placeholder_script_instance_create(language, script, owner));
}

/* update_placeholder(address, [property dicts], {name: default}) */
FUNCTION(update_placeholder) {
    unsigned long long address;
    PyObject *both[2];
    Arguments variants;
    if (!PyArg_ParseTuple(args, "KO!O!", &address, &PyList_Type, &both[0], &PyDict_Type, &both[1]) ||
        !arguments_make(&variants, both, 2))
        return NULL;
    gd.placeholder_script_instance_update((void *)(uintptr_t)address, types[V_ARRAY].inside(&variants.values[0]),
                                          types[V_DICTIONARY].inside(&variants.values[1]));
    arguments_clear(&variants);
    Py_RETURN_NONE;
}

PyMethodDef instance_functions[] = {
    {"attach", attach, METH_VARARGS, NULL},
    {"retarget", retarget, METH_VARARGS, NULL},
    {"script_id", script_id, METH_O, NULL},
    {"watch", watch, METH_O, NULL},
    {"wrappers", wrappers, METH_NOARGS, NULL},
    {"create_placeholder", create_placeholder, METH_VARARGS, NULL},
    {"update_placeholder", update_placeholder, METH_VARARGS, NULL},
    {0},
};
