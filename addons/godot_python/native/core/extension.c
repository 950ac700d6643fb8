/* Engine classes whose virtuals are answered in Python: the language, the script, the loader.
 *
 * The Python half of such an object is a plain object in `implementations`. It holds no engine
 * reference, so the engine alone decides when both go. */
#include "core.h"

PyObject *implementations;
StringName box_class_name;

enum Answer { BY_PYTHON, WITH_ZERO, WITH_TEXT, WITH_STACK, BY_FRAME };

typedef struct {
    StringName name;
    int answer;
    PyObject *function;
    String text;
    Py_ssize_t count;
    Parameter result, parameters[8];
} Virtual;

/* Objects of a class may outlive its registration, so none is ever freed. */
typedef struct Class {
    struct Class *older;
    StringName name, parent;
    PyObject *factory;
    Py_ssize_t count;
    Virtual virtuals[];
} Class;

static Class *volatile newest;

typedef struct {
    PyObject *id, *implementation;
} Half;

static void *create(void *data, uint8_t notify) {
    Class *class = data;
    Entry entry;
    Half *half = calloc(1, sizeof *half);
    if (!half || !enter(&entry, 0)) return free(half), NULL;
    void *pointer = gd.classdb_construct_object2(&class->parent);
    half->id = PyLong_FromLongLong((int64_t)gd.object_get_instance_id(pointer));
    half->implementation = half->id ? CALL(class->factory, half->id) : NULL;
    if (half->implementation) PyDict_SetItem(implementations, half->id, half->implementation);
    gd.object_set_instance(pointer, &class->name, half);
    leave(&entry);
    if (notify) post_initialize(pointer);
    return pointer;
}

static void release(void *class UNUSED, void *data) {
    Half *half = data;
    Entry entry;
    if (enter(&entry, 0)) {
        if (half->implementation) PyDict_DelItem(implementations, half->id);
        Py_XDECREF(half->implementation);
        Py_XDECREF(half->id);
        leave(&entry);
    }
    free(half);
}

/* NULL for an optional virtual that we leave to the engine. */
static void *find_virtual(void *data, const StringName *name, uint32_t hash UNUSED) {
    Class *class = data;
    for (Py_ssize_t i = 0; i < class->count; i++)
        if (class->virtuals[i].name == *name) return &class->virtuals[i];
    return NULL;
}

static void answer_in_python(Half *half, Virtual *virtual, const void *const *args, void *target) {
    PyObject *values[9] = {half->implementation}, *returned = NULL;
    Py_ssize_t made = 0;
    while (made < virtual->count && (values[made + 1] = typed_to_python(args[made], virtual->parameters[made].type))) made++;
    if (made == virtual->count) returned = PyObject_Vectorcall(virtual->function, values, made + 1, NULL);
    Slot slot;
    bool wanted = returned && returned != Py_None && virtual->result.type != V_VOID;
    const void *source = wanted ? slot_fill(&slot, &virtual->result, returned, virtual->result.label) : NULL;
    if (source) {
        typed_assign(target, &virtual->result, source);
        slot_clear(&slot);
    }
    Py_XDECREF(returned);
    for (; made; made--) Py_DECREF(values[made]);
}

/* Only BY_PYTHON waits for the GIL: the engine asks for the rest with its language mutex held. */
static void call_virtual(void *data, const StringName *name UNUSED, void *found, const void *const *args, void *target) {
    Half *half = data;
    Virtual *virtual = found;
    Entry entry;
    typed_assign(target, &virtual->result, virtual->answer == WITH_TEXT ? &virtual->text : NULL);
    if (virtual->answer == WITH_STACK) current_stack(target);
    if (virtual->answer == BY_FRAME) next_frame();
    if (virtual->answer != BY_PYTHON || !half->implementation || !enter(&entry, 0)) return;
    answer_in_python(half, virtual, args, target);
    leave(&entry);
}

/* Calls `implementation.method(*args)`; false if that answers NotImplemented or raises. */
static bool ask(Half *half, const char *method, const StringName *name, const Variant *value, Variant *result) {
    Entry entry;
    if (!half->implementation || !enter(&entry, 0)) return false;
    PyObject *answer = value ? PyObject_CallMethod(half->implementation, method, "NN", name_to_text(name), variant_to_python(value))
                             : PyObject_CallMethod(half->implementation, method, "(N)", name_to_text(name));
    bool found = answer && answer != Py_NotImplemented;
    if (found && result) {
        variant_clear(result);
        variant_from_python(answer, result);
    }
    Py_XDECREF(answer);
    leave(&entry);
    return found;
}

static uint8_t get(void *half, const StringName *name, Variant *result) { return ask(half, "_get", name, NULL, result); }
static uint8_t set(void *half, const StringName *name, const Variant *value) { return ask(half, "_set", name, value, NULL); }

static void call_method(void *function, void *data, const Variant *const *args, int64_t count, Variant *result, CallError *error) {
    Entry entry;
    *error = (CallError){CALL_OK, 0, 0};
    if (!enter(&entry, 0)) return;
    call_with_variants(function, ((Half *)data)->implementation, args, count, result);
    leave_and_drain(&entry);
}

static bool read_virtual(Virtual *virtual, PyObject *description) {
    PyObject *name, *result, *parameters;
    if (!PyArg_ParseTuple(description, "UiOOO!", &name, &virtual->answer, &virtual->function, &result, &PyTuple_Type, &parameters) ||
        !name_from_python(name, &virtual->name) || !parameter_read(&virtual->result, result))
        return false;
    if (virtual->answer == WITH_TEXT) return string_from_python(virtual->function, &virtual->text);
    if ((virtual->count = PyTuple_Size(parameters)) > 8) return PyErr_Format(PyExc_TypeError, "%U has too many parameters", name);
    for (Py_ssize_t i = 0; i < virtual->count; i++)
        if (!parameter_read(&virtual->parameters[i], PyTuple_GetItem(parameters, i))) return false;
    return true;
}

/* A method that takes any arguments and returns anything. */
static bool register_method(Class *class, PyObject *text, PyObject *function) {
    enum { FLAG_NORMAL = 1, FLAG_VARARG = 16, USAGE_NIL_IS_VARIANT = 1 << 17 };
    StringName name, nothing = NULL;
    if (!name_from_python(text, &name)) return false;
    PropertyInfo result = {V_NIL, &nothing, &nothing, 0, &nothing, USAGE_NIL_IS_VARIANT};
    ClassMethodInfo info = {.name = &name, .method_userdata = function, .call_func = call_method,
                            .method_flags = FLAG_NORMAL | FLAG_VARARG, .has_return_value = true,
                            .return_value_info = &result};
    gd.classdb_register_extension_class_method(gd_library, &class->name, &info);
    types[V_STRING_NAME].destroy(&name);
    return true;
}

/* register_class(name, parent, factory, (virtuals), {methods}, has_properties) */
FUNCTION(register_class) {
    PyObject *name, *parent, *factory, *virtuals, *methods, *function;
    int has_properties;
    if (!PyArg_ParseTuple(args, "UUOO!O!p", &name, &parent, &factory, &PyTuple_Type, &virtuals, &PyDict_Type, &methods, &has_properties))
        return NULL;
    Class *class = calloc(1, sizeof *class + PyTuple_Size(virtuals) * sizeof(Virtual));
    if (!class) return PyErr_NoMemory();
    Py_INCREF(args); /* which keeps the functions */
    class->factory = factory;
    class->older = newest;
    newest = class;
    if (!name_from_python(name, &class->name) || !name_from_python(parent, &class->parent)) return NULL;
    for (; class->count < PyTuple_Size(virtuals); class->count++)
        if (!read_virtual(&class->virtuals[class->count], PyTuple_GetItem(virtuals, class->count))) return NULL;
    ClassCreationInfo5 info = {
        .is_exposed = true, .create_instance_func = create, .free_instance_func = release,
        .get_func = has_properties ? get : NULL, .set_func = has_properties ? set : NULL,
        .get_virtual_call_data_func = find_virtual, .call_virtual_with_data_func = call_virtual,
        .class_userdata = class,
    };
    gd.classdb_register_extension_class5(gd_library, &class->name, &class->parent, &info);
    for (Py_ssize_t position = 0; PyDict_Next(methods, &position, &name, &function);)
        if (!register_method(class, name, function)) return NULL;
    return PyCapsule_New(class, "class", NULL);
}

/* add_method(class, name, function): for a class that is registered already. */
FUNCTION(add_method) {
    PyObject *capsule, *name, *function;
    Class *class = PyArg_ParseTuple(args, "OUO", &capsule, &name, &function) ? PyCapsule_GetPointer(capsule, "class") : NULL;
    if (!class || !register_method(class, name, function)) return NULL;
    Py_INCREF(function); /* for good, as the class's other functions */
    Py_RETURN_NONE;
}

FUNCTION(unregister_class) {
    Class *class = PyCapsule_GetPointer(args, "class");
    if (!class) return NULL;
    gd.classdb_unregister_extension_class(gd_library, &class->name);
    for (Py_ssize_t i = 0; i < class->count; i++) types[V_STRING_NAME].destroy(&class->virtuals[i].name);
    types[V_STRING_NAME].destroy(&class->name);
    types[V_STRING_NAME].destroy(&class->parent);
    class->count = 0;
    Py_RETURN_NONE;
}

/* editor_plugin(class, add) */
FUNCTION(editor_plugin) {
    PyObject *capsule;
    int add;
    Class *class = PyArg_ParseTuple(args, "Op", &capsule, &add) ? PyCapsule_GetPointer(capsule, "class") : NULL;
    if (!class) return NULL;
    (add ? gd.editor_add_plugin : gd.editor_remove_plugin)(&class->name);
    Py_RETURN_NONE;
}

PyMethodDef extension_functions[] = {
    {"register_class", register_class, METH_VARARGS, NULL},
    {"add_method", add_method, METH_VARARGS, NULL},
    {"unregister_class", unregister_class, METH_O, NULL},
    {"editor_plugin", editor_plugin, METH_VARARGS, NULL},
    {0},
};
