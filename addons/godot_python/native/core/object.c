/* Wrappers of engine objects: one for each object, of its real class, checked before every use. */
#include "core.h"

PyTypeObject *ObjectType;
static PyObject *no_arguments;
static const void *get_script_bind, *notification_bind;

/* Living wrappers by object id. The table does not own them. */
static Object **buckets;
static size_t bucket_count, wrapper_count;

/* The low bits of an id are its slot in the engine's own table, so they spread well. */
static Object **bucket(uint64_t id) { return &buckets[id & (bucket_count - 1)]; }

static void link_wrapper(Object *object) {
    object->next = *bucket(object->id);
    *bucket(object->id) = object;
}

static void grow(void) {
    Object **old = buckets, **larger = PyMem_Calloc(bucket_count * 2, sizeof *old);
    if (!larger) return; /* longer chains still work */
    size_t old_count = bucket_count;
    buckets = larger;
    bucket_count *= 2;
    for (size_t i = 0; i < old_count; i++)
        for (Object *object = old[i], *next; object; object = next) {
            next = object->next;
            link_wrapper(object);
        }
    PyMem_Free(old);
}

Object *wrapper_find(uint64_t id) {
    Object *object = *bucket(id);
    /* One with no references is being deallocated, and cannot be handed out again. */
    while (object && (object->id != id || !Py_REFCNT((PyObject *)object))) object = object->next;
    return object;
}

static void forget(Object *object) {
    Object **link = bucket(object->id);
    while (*link && *link != object) link = &(*link)->next;
    if (*link) *link = object->next, wrapper_count--;
}

PyObject *all_wrappers(void) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < bucket_count; i++)
        for (Object *object = buckets[i]; list && object; object = object->next)
            if (Py_REFCNT((PyObject *)object) && PyList_Append(list, (PyObject *)object) < 0) Py_CLEAR(list);
    return list;
}

static void *life_begin(void *token UNUSED, void *pointer UNUSED) {
    Life *life = calloc(1, sizeof *life);
    if (life) life->holders = 1;
    return life;
}

static void life_let_go(Life *life) {
    if (life && --life->holders == 0) free(life);
}

static void life_end(void *token UNUSED, void *pointer UNUSED, void *life) {
    if (life) ((Life *)life)->ended = true;
    life_let_go(life);
}

static Object *wrap(PyObject *class, void *pointer, uint64_t id) {
    static const InstanceBindingCallbacks life_callbacks = {life_begin, life_end, NULL};
    /* Only `object.__new__` lays out the attributes inline. */
    newfunc allocate = PyType_GetSlot(&PyBaseObject_Type, Py_tp_new);
    Object *object = (Object *)allocate((PyTypeObject *)class, no_arguments, NULL);
    Object *rival = wrapper_find(id); /* allocating may have let another thread wrap it */
    if (!object || rival) {
        Py_XDECREF((PyObject *)object);
        return object ? (Object *)Py_NewRef((PyObject *)rival) : NULL;
    }
    object->pointer = pointer;
    object->id = id;
    if (++wrapper_count > bucket_count) grow();
    link_wrapper(object);
    if (is_counted(id)) object->counted = reference_take(pointer);
    else if ((object->life = gd.object_get_instance_binding(pointer, gd_library, &life_callbacks))) object->life->holders++;
    return object;
}

static bool has_script(void *pointer) {
    Variant script = {0};
    gd.object_method_bind_ptrcall(get_script_bind, pointer, NULL, &script);
    bool found = script.type == V_OBJECT && gd.variant_booleanize(&script);
    variant_clear(&script);
    return found;
}

/* The class for an object with no Python script; or a boxed Python object, if `boxed` is set. */
static PyObject *class_for(void *pointer, bool scripted, bool *boxed) {
    StringName name;
    gd.object_get_class_name(pointer, gd_library, &name);
    *boxed = name == box_class_name;
    PyObject *text = name_to_text(&name);
    types[V_STRING_NAME].destroy(&name);
    PyObject *class = text ? CALL(hooks.wrapper_class, text, scripted ? Py_True : Py_False) : NULL;
    Py_XDECREF(text);
    return class;
}

static PyObject *unbox(uint64_t id) {
    PyObject *key = PyLong_FromLongLong((int64_t)id);
    PyObject *box = key ? PyObject_GetItem(implementations, key) : NULL;
    PyObject *content = box ? PyObject_GetAttrString(box, "content") : NULL;
    Py_XDECREF(key);
    Py_XDECREF(box);
    return content;
}

/* Only objects with a script of another language get a class with `__getattr__`, which would
 * slow every method call. Such a script can be attached at any time, so look again. */
static bool follow_script(Object *object) {
    if (object->instance || object->dynamic || object->dead || !has_script(object->pointer)) return true;
    bool boxed;
    PyObject *class = class_for(object->pointer, true, &boxed);
    object->dynamic = class && PyObject_SetAttrString((PyObject *)object, "__class__", class) == 0;
    Py_XDECREF(class);
    return object->dynamic;
}

PyObject *object_to_python(void *pointer) {
    if (!pointer) Py_RETURN_NONE;
    uint64_t id = gd.object_get_instance_id(pointer);
    Object *object = wrapper_find(id);
    if (object && object->boxed) return unbox(id);
    if (object) {
        Py_INCREF((PyObject *)object);
        if (!follow_script(object)) Py_CLEAR(object);
        return (PyObject *)object;
    }
    bool scripted = has_script(pointer), boxed;
    PyObject *class = class_for(pointer, scripted, &boxed);
    if (!class) return NULL;
    if (!boxed && (object = wrap(class, pointer, id))) object->dynamic |= scripted;
    Py_DECREF(class);
    return boxed ? unbox(id) : (PyObject *)object;
}

void *raise_freed(Object *object) {
    park_if_ending();
    PyObject *name = PyType_GetName(Py_TYPE((PyObject *)object));
    if (name) PyErr_Format(hooks.FreedObjectError, "this %U was freed; test it with is_instance_valid()", name);
    Py_XDECREF(name);
    return NULL;
}

void *object_pointer(PyObject *object) {
    if (!is_object(object)) return PyErr_Format(PyExc_TypeError, "%R is not an engine object", object);
    void *pointer = object_alive((Object *)object);
    return pointer ? pointer : raise_freed((Object *)object);
}

/* A scripted RefCounted is released here, while it still has its attributes: its script is about
 * to be told of its end. On another thread it is handed to the main one. One with handlers
 * is released here too, which is what breaks a cycle through them. */
static void object_finalize(Object *object) {
    Instance *instance = object->instance;
    if (!object->counted || !(instance || object->handlers)) return;
    if (on_main_thread && reference_count(object->pointer) == 1) {
        object->dead = !instance;
        reference_drop_wrapper(object);
    } else if (instance && !atomic_exchange(&instance->strong, true)) {
        Py_INCREF((PyObject *)object);
        reference_recheck(object->id);
    }
}

static void object_dealloc(Object *object) {
    PyTypeObject *class = Py_TYPE((PyObject *)object);
    forget(object);
    handlers_forget(object);
    if (object->instance) object->instance->self = NULL;
    reference_drop_wrapper(object);
    life_let_go(object->life);
    ((freefunc)PyType_GetSlot(class, Py_tp_free))(object);
    Py_DECREF(class);
}

/* Reached through the package's subclass, which the collector tracks. */
static int object_traverse(Object *object, visitproc visit, void *arg) {
    Py_VISIT((PyObject *)Py_TYPE((PyObject *)object));
    return handlers_traverse(object, visit, arg);
}

/* Whether the class has this attribute. Asking costs as much as the assignment, so remember. */
static bool has_attribute(PyObject *class, PyObject *name) {
    static struct Pair { PyObject *class, *name; } known[256];
    struct Pair *pair = &known[(((uintptr_t)class ^ (uintptr_t)name) >> 4) % 256], old = *pair;
    if (old.class == class && old.name == name) return true;
    if (!PyObject_HasAttr(class, name)) return false;
    old = *pair;
    *pair = (struct Pair){Py_NewRef(class), Py_NewRef(name)};
    Py_XDECREF(old.class);
    Py_XDECREF(old.name);
    return true;
}

/* The wrapper of an object with no script comes and goes, and would take a new attribute with it. */
static int object_setattr(Object *object, PyObject *name, PyObject *value) {
    PyTypeObject *class = Py_TYPE((PyObject *)object);
    if (object->instance || has_attribute((PyObject *)class, name) || !object_alive(object))
        return PyObject_GenericSetAttr((PyObject *)object, name, value);
    PyObject *class_name = PyType_GetName(class);
    if (class_name) PyErr_Format(PyExc_AttributeError, "%U has no property %R; to keep data on an object "
                                 "without a script, use set_meta()", class_name, name);
    Py_XDECREF(class_name);
    return -1;
}

static int object_truth(Object *object) { return !object->retired && object_alive(object); }

void post_initialize(void *pointer) {
    int64_t what = 0; /* NOTIFICATION_POSTINITIALIZE */
    uint8_t reversed = false;
    gd.object_method_bind_ptrcall(notification_bind, pointer, (const void *[]){&what, &reversed}, NULL);
}

/* create(class, engine_class_name) */
FUNCTION(create) {
    park_if_ending();
    PyObject *class, *text;
    StringName name;
    if (!PyArg_ParseTuple(args, "O!U", &PyType_Type, &class, &text) || !name_from_python(text, &name)) return NULL;
    PyThreadState *state = release_gil(); /* a constructor may wait for a server's thread */
    void *pointer = gd.classdb_construct_object2(&name);
    if (pointer) post_initialize(pointer);
    restore_gil(state);
    types[V_STRING_NAME].destroy(&name);
    if (!pointer) return PyErr_Format(PyExc_TypeError, "the engine cannot build a %U here", text);
    return (PyObject *)wrap(class, pointer, gd.object_get_instance_id(pointer));
}

/* wrap_box(class, id): a box as itself, not as its content. None if it is gone. */
FUNCTION(wrap_box) {
    PyObject *class;
    long long id;
    if (!PyArg_ParseTuple(args, "O!L", &PyType_Type, &class, &id)) return NULL;
    void *pointer = gd.object_get_instance_from_id(id);
    if (!pointer) Py_RETURN_NONE;
    Object *object = wrap(class, pointer, id);
    if (object) object->boxed = true;
    return (PyObject *)object;
}

/* wrap_as(class, address): the object's wrapper, of that class if it has none yet. Changing the
 * class afterwards would cost it its inline attributes. */
FUNCTION(wrap_as) {
    PyObject *class;
    unsigned long long address;
    if (!PyArg_ParseTuple(args, "O!K", &PyType_Type, &class, &address)) return NULL;
    void *pointer = (void *)(uintptr_t)address;
    return (PyObject *)wrap(class, pointer, gd.object_get_instance_id(pointer));
}

FUNCTION(singleton) {
    StringName name;
    if (!name_from_python(args, &name)) return NULL;
    void *pointer = gd.global_get_singleton(&name);
    types[V_STRING_NAME].destroy(&name);
    return object_to_python(pointer);
}

FUNCTION(from_id) {
    int64_t id;
    return integer_from_python(args, &id) ? object_to_python(gd.object_get_instance_from_id(id)) : NULL;
}

/* id_of(object): also of one that was freed. */
FUNCTION(id_of) {
    if (!is_object(args)) return object_pointer(args);
    return PyLong_FromLongLong((int64_t)((Object *)args)->id);
}

FUNCTION(is_alive) { return PyBool_FromLong(is_object(args) && object_truth((Object *)args)); }

/* retire(object): it counts as freed from now on, and its tasks end. */
FUNCTION(retire) {
    if (!object_pointer(args)) return NULL;
    Object *object = (Object *)args;
    object->retired = true;
    return object->instance && object->instance->has_tasks ? CALL(hooks.detached, args) : Py_NewRef(Py_None);
}

/* class_at(address): the name of an object's engine class, which needs no wrapper. */
FUNCTION(class_at) {
    void *pointer = PyLong_AsVoidPtr(args);
    if (!pointer) return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "there is no object");
    StringName name;
    gd.object_get_class_name(pointer, gd_library, &name);
    PyObject *text = name_to_text(&name);
    types[V_STRING_NAME].destroy(&name);
    return text;
}

PyMethodDef object_functions[] = {
    {"create", create, METH_VARARGS, NULL},
    {"wrap_box", wrap_box, METH_VARARGS, NULL},
    {"wrap_as", wrap_as, METH_VARARGS, NULL},
    {"singleton", singleton, METH_O, NULL},
    {"from_id", from_id, METH_O, NULL},
    {"id_of", id_of, METH_O, NULL},
    {"is_alive", is_alive, METH_O, NULL},
    {"retire", retire, METH_O, NULL},
    {"class_at", class_at, METH_O, NULL},
    {0},
};

bool objects_start(PyObject *module) {
    PyType_Slot slots[] = {
        {Py_tp_dealloc, object_dealloc}, {Py_tp_finalize, object_finalize},
        {Py_tp_traverse, object_traverse},
        {Py_tp_setattro, object_setattr}, {Py_nb_bool, object_truth}, {0},
    };
    PyType_Spec spec = {"_godot.Wrapper", sizeof(Object), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    no_arguments = PyTuple_New(0);
    get_script_bind = method_bind("Object", "get_script", 1214101251);
    notification_bind = method_bind("Object", "notification", 4023243586);
    box_class_name = name_from_literal("PythonObject");
    buckets = PyMem_Calloc(bucket_count = 1024, sizeof *buckets);
    return buckets && (ObjectType = add_type(module, &spec));
}
