/* What the files of the core share. The core is the module `_godot`: the hot paths between Python
 * and the engine, and whatever must be answered without the GIL. The `godot` package does the rest.
 *
 * Unless a comment says otherwise, a function needs the GIL, returns a new reference, and on
 * failure sets a Python exception and returns NULL or false. */
#pragma once

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <structmember.h>

#include "../engine.h"

/* Vectorcall joined the limited API in 3.12, exactly as 3.11 already had it. */
#define HAVE_VECTORCALL (1UL << 11)
#define ARGUMENT_COUNT(n) ((Py_ssize_t)((n) & ~((size_t)1 << (8 * sizeof(size_t) - 1))))
typedef PyObject *(*Vectorcall)(PyObject *, PyObject *const *, size_t, PyObject *);

/* system.c: all that differs between operating systems */

#ifdef _WIN32
extern Vectorcall PyObject_Vectorcall; /* the python3.dll of 3.11 does not pass it on */
#else
PyAPI_FUNC(PyObject *) PyObject_Vectorcall(PyObject *, PyObject *const *, size_t, PyObject *);
#endif
extern int (*is_unique_temporary)(PyObject *); /* NULL before Python 3.14 */
void system_start(void);
void pause_for(int milliseconds); /* needs no GIL */

#define UNUSED __attribute__((unused))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#define FUNCTION(name) static PyObject *name(PyObject *module UNUSED, PyObject *args UNUSED)
#define CALL(function, ...) PyObject_CallFunctionObjArgs(function, __VA_ARGS__, NULL)

/* module.c */

#define HOOKS(X) \
    X(report) X(drain) X(frame) X(start_task) X(detached) X(wrapper_class) X(value_class) \
    X(bind_method) X(coerce) X(adapt) X(construct) X(get_member) X(set_member) X(property_list) \
    X(property_type) X(method_list) X(validate_property) X(describe) X(argument_count) \
    X(FreedObjectError) X(StringName) X(MethodType) X(CoroutineType)

/* What the `godot` package lends to the core; godot/_boot.py lists them. */
typedef struct {
#define X(name) PyObject *name;
    HOOKS(X)
#undef X
} Hooks;

extern Engine gd;
extern void *gd_library;
extern Hooks hooks;
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);

/* gil.c: crossing from the engine into Python, and back */

/* What the engine may be in the middle of while it calls Python. Flags: see _objects/freeing.py. */
enum Hazard { CALM = 0, EMITTING = 1, CHANGING_TREE = 2, RESUMING = 4 };

/* One call from the engine into Python, on the C stack. */
typedef struct Entry {
    struct Entry *outer;
    uint64_t owner; /* the object whose script is being called, or 0 */
    enum Hazard hazard;
    uintptr_t stack_base; /* the address of the outermost entry */
    bool took_gil;
    PyGILState_STATE state;
    PyObject *error_type, *error, *traceback; /* the exception that was under way */
} Entry;

extern atomic_bool python_alive;
extern THREAD_LOCAL bool on_main_thread;
extern THREAD_LOCAL Entry *innermost_entry;
extern bool main_has_gil;
extern atomic_bool engine_threads_seen; /* one of the engine's other threads has run Python */
extern atomic_bool drain_wanted;
extern PyMethodDef gil_functions[];
void gil_start(void);
bool enter(Entry *entry, uint64_t owner); /* false once Python has ended */
void leave(Entry *entry);                 /* logs an exception, if one is set */
void leave_and_drain(Entry *entry);       /* also resumes tasks, if this was the outermost call */
void leave_and_defer(Entry *entry);       /* has them resume with the next deferred calls */
PyThreadState *release_gil(void);
void restore_gil(PyThreadState *state);
void park_if_ending(void); /* does not return on a thread of Python's once the game has ended */
void report_error(void);
void blame(PyObject *function); /* for the exception that is set */
void next_frame(void);
void call_with_variants(PyObject *function, PyObject *first, const Variant *const *args,
                        int64_t count, Variant *result);

/* log.c */

extern PyMethodDef log_functions[];
void current_stack(void *array); /* needs no GIL */

/* debugger.c */

extern PyMethodDef debugger_functions[];
extern bool debugger_connected;
void debugger_before_call(void); /* only while it is connected */

/* strings.c */

PyObject *string_to_python(const String *string);
bool string_from_python(PyObject *text, String *out);
PyObject *name_to_text(const StringName *name);   /* a plain str */
PyObject *name_to_python(const StringName *name); /* a godot.StringName */
bool name_from_python(PyObject *text, StringName *out);
StringName name_from_literal(const char *text); /* kept until the end */
void names_release(void);
bool describe(PyObject *object, String *out);

/* variant.c */

/* What the engine offers for one Variant type. */
typedef struct {
    Converter to_variant, from_variant;
    InternalGetter inside;
    Constructor make_default, make_copy;
    Destructor destroy;
    uint8_t plain_size; /* its size if it is plain data, such as a Vector2; else 0 */
} TypeInfo;

extern TypeInfo types[V_VARIANT_MAX];
extern PyMethodDef variant_functions[];
void variants_start(void);
PyObject *variant_to_python(const Variant *variant);
PyObject *variant_take(Variant *variant); /* converts it and destroys it */
bool variant_from_python(PyObject *value, Variant *out); /* `out` is nil after a failure */
bool integer_from_python(PyObject *value, int64_t *out);
int64_t container_size(Variant *container);
void container_resize(Variant *container, int64_t size);
PyObject *raise_call_error(const CallError *error, PyObject *name, Py_ssize_t given);

static inline void variant_clear(Variant *variant) {
    if (variant->type > V_FLOAT) gd.variant_destroy(variant);
    variant->type = V_NIL;
}

/* Python values as the arguments of a Variant call. */
typedef struct {
    Py_ssize_t count;
    Variant *values, few_values[8];
    const Variant **pointers, *few_pointers[8];
} Arguments;

bool arguments_make(Arguments *arguments, PyObject *const *values, Py_ssize_t count);
void arguments_clear(Arguments *arguments);

/* typed.c: values in the engine's native layout, for ptrcalls and virtuals */

enum { V_ANY = V_NIL, V_VOID = V_VARIANT_MAX, V_POINTER };

/* A parameter or a result, as godot/_api/signatures.py describes it. */
typedef struct {
    int type;
    int counted;        /* an object that travels in a Ref */
    int required;       /* an object that may not be null */
    PyObject *detail;   /* an object's class, an enum's members or an array's element; or NULL */
    PyObject *name, *label;
    PyObject *fallback; /* the default value, or NULL */
} Parameter;

typedef union {
    uint8_t boolean;
    int64_t integer;
    double real;
    void *pointer;
    Variant variant;
    uint8_t bytes[64];
} Storage;

/* One converted argument, with whatever must live as long as the call. */
typedef struct {
    Storage storage;
    PyObject *keep;
    Destructor destroy;
} Slot;

bool parameter_read(Parameter *parameter, PyObject *description);
const void *slot_fill(Slot *slot, const Parameter *parameter, PyObject *value, PyObject *callee);
void result_prepare(Storage *result, int type);
PyObject *result_take(Storage *result, const Parameter *parameter);
PyObject *typed_to_python(const void *data, int type);
void typed_assign(void *target, const Parameter *parameter, const void *source); /* needs no GIL */

static inline void slot_clear(Slot *slot) {
    if (slot->destroy) slot->destroy(&slot->storage);
    Py_XDECREF(slot->keep);
}

/* value.c, operators.c, access.c, packed.c: Vector2, Array and the other built-in types */

typedef struct Value {
    PyObject_HEAD
    int type;
    bool from_item; /* the origin is `parent[key]`, not an attribute */
    void *data;     /* the value in its native layout */
    /* Where this copy was read from, so that `node.position.x += 1` can be written back. An
     * object is remembered by id, as a reference to it would make cycles. */
    PyObject *origin_key, *origin_value;
    uint64_t origin_object;
    /* Plain data is stored from here on. Anything else stays in its Variant, so that packed
     * arrays are shared as in GDScript, and is listed, so that it can be released at the end. */
    Variant variant;
    struct Value *previous, *next;
} Value;

extern PyTypeObject *ValueType, *value_types[V_VARIANT_MAX];
extern PyMethodDef value_functions[], operator_functions[], access_functions[], packed_functions[];
extern const PyType_Slot operator_slots[], item_slots[], sequence_slots[], buffer_slots[];
bool values_start(PyObject *module);
bool members_start(PyObject *module);
void packed_start(EngineLookup get_proc_address);
Value *value_new_plain(int type); /* its data is still to be written */
PyObject *value_from_variant(const Variant *variant);
void value_to_variant(const Value *value, Variant *out);
void values_release(void);

static inline bool is_value(PyObject *object) {
    return Py_TYPE(object) == value_types[V_VECTOR2] || PyType_IsSubtype(Py_TYPE(object), ValueType);
}

/* object.c, references.c */

/* Tells that an object is gone, more quickly than the engine's locked table does. */
typedef struct Life {
    atomic_bool ended;
    atomic_int holders;
} Life;

/* The one Python identity of an engine object. Its `__dict__` is added by the package's subclass,
 * which gets it the interpreter's fast paths for attributes and methods. */
typedef struct Object {
    PyObject_HEAD
    void *pointer;
    uint64_t id;
    struct Life *life;         /* of an object that is not counted */
    struct Instance *instance; /* its Python script, if it has one */
    struct Object *next;       /* in the table of wrappers */
    struct Custom *handlers;   /* of its own signals, if it is counted: see callable.c */
    bool retired;              /* was freed at a bad time, and waits to be destroyed */
    bool counted;              /* holds one engine reference */
    bool dynamic;              /* its class asks the engine for names that it lacks */
    bool boxed;                /* only carries a Python object, which is what comes back */
    bool dead;                 /* is being destroyed, though its id still resolves */
} Object;

extern PyTypeObject *ObjectType;
extern PyMethodDef object_functions[];
bool objects_start(PyObject *module);
PyObject *object_to_python(void *pointer);
void *object_pointer(PyObject *object); /* checks the type, and that it is alive */
void *raise_freed(Object *object);
PyObject *all_wrappers(void);
Object *wrapper_find(uint64_t id); /* borrowed, or NULL */
void post_initialize(void *pointer);

static inline bool is_object(PyObject *object) { return PyType_IsSubtype(Py_TYPE(object), ObjectType); }
static inline bool is_counted(uint64_t id) { return id >> 63; }
static inline void *object_alive(Object *object) {
    if (LIKELY(!object->instance && object->life && !object->dead && !object->life->ended)) {
        return object->pointer;
    }
    if (object->instance || object->counted) {
        return object->pointer;
    }
    return object->dead || object->life ? NULL : gd.object_get_instance_from_id(object->id);
}

/* These four need no GIL. */
bool reference_take(void *pointer);
void reference_drop(void *pointer);
int64_t reference_count(void *pointer);
void reference_recheck(uint64_t id);
void references_start(void);
void reference_drop_wrapper(Object *object);
void references_settle(void);
void references_release(void);

/* method.c, property.c, callable.c, typed_call.c */

extern PyTypeObject *MethodType;
extern PyMethodDef callable_functions[];
int handlers_traverse(Object *object, visitproc visit, void *arg);
void handlers_forget(Object *object);
bool typed_calls_start(PyObject *module);
const void *method_bind(const char *class, const char *method, int64_t hash);
bool methods_start(PyObject *module);
bool properties_start(PyObject *module);
PyObject *method_call(PyObject *method, PyObject *const *args, size_t count, PyObject *keywords);

/* table.c, instance.c, instance_lists.c: Python scripts on objects */

/* The names that one script class answers to. It never changes, so it is read without the GIL. */
typedef struct Table {
    struct Table *older;
    PyObject *notify; /* NULL if no class has a `_notification` */
    bool catch_all;   /* it has a `_get` or a `_set` */
    size_t mask;
    struct Member {
        StringName name;
        PyObject *function; /* NULL for a member that is no method */
    } members[];
} Table;

typedef struct Instance {
    Object *self; /* NULL while Python is letting go of a RefCounted */
    void *owner, *script, *language;
    uint64_t id;
    _Atomic(const Table *) table;
    atomic_bool strong; /* `self` is a reference of ours */
    bool dying, has_tasks;
} Instance;

extern PyMethodDef table_functions[], instance_functions[];
const struct Member *table_find(const Table *table, StringName name); /* needs no GIL */
void tables_release(void);
const struct Member *instance_find(const Instance *instance, StringName name); /* needs no GIL */
bool instance_enter(Entry *entry, Instance *instance);
void instance_weaken(Instance *instance);
void instance_lists_start(ScriptInstanceInfo3 *info);
void instances_start(void);

/* extension.c: engine classes that are implemented in Python */

extern PyObject *implementations; /* by object id */
extern StringName box_class_name;
extern PyMethodDef extension_functions[];
