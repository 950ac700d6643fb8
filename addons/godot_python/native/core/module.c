/* Start and end: builds the module `_godot`, and hands each level to `godot._boot`. */
#include "core.h"

Engine gd;
void *gd_library;
Hooks hooks;
static PyObject *boot;

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    return type && PyModule_AddType(module, type) == 0 ? type : NULL;
}

/* The first call gives all the hooks, and a later one those that it replaces. */
FUNCTION(set_hooks) {
#define X(name) \
    if (!hooks.name || PyMapping_HasKeyString(args, #name)) { \
        PyObject *hook = PyMapping_GetItemString(args, #name); \
        if (!hook) return NULL; \
        Py_XDECREF(hooks.name); \
        hooks.name = hook; \
    }
    HOOKS(X)
#undef X
    Py_RETURN_NONE;
}

/* Whatever Python still holds must go before the part of the engine that it belongs to does. */
FUNCTION(release_all) {
    values_release();
    references_release();
    Py_RETURN_NONE;
}

/* type_modified(type): after the package has added to the attributes of a built-in type. */
FUNCTION(type_modified) {
    if (PyType_Check(args)) PyType_Modified((PyTypeObject *)args);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"type_modified", type_modified, METH_O, NULL},
    {"set_hooks", set_hooks, METH_O, NULL},
    {"release_all", release_all, METH_NOARGS, NULL},
    {0},
};

static bool make_module(void) {
    PyMethodDef *lists[] = {
        functions, gil_functions, log_functions, variant_functions, value_functions, operator_functions,
        access_functions, packed_functions, object_functions, callable_functions, table_functions,
        instance_functions, extension_functions, debugger_functions,
    };
    PyObject *module = PyImport_AddModule("_godot");
    if (!module) return false;
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (PyModule_AddFunctions(module, lists[i]) < 0) return false;
    return (implementations = PyDict_New()) &&
           PyModule_AddObjectRef(module, "implementations", implementations) == 0 &&
           values_start(module) && members_start(module) && objects_start(module) &&
           methods_start(module) && properties_start(module) && typed_calls_start(module);
}

/* The folder is on the path for this one import: nothing else in it is a module. */
static bool import_package(const char *packages, const char *data) {
    PyObject *path = PySys_GetObject("path"), *folder = PyUnicode_DecodeFSDefault(packages);
    bool inserted = folder && PyList_Insert(path, 0, folder) == 0;
    Py_XDECREF(folder);
    if (!inserted || !(boot = PyImport_ImportModule("godot._boot"))) return false;
    if (PySequence_DelItem(path, 0) < 0) return false;
    PyObject *done = PyObject_CallMethod(boot, "start", "N", PyUnicode_DecodeFSDefault(data));
    Py_XDECREF(done);
    return done;
}

static const char *describe_failure(void) {
    static char message[1024] = "the `godot` package did not load";
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    PyObject *text = error ? PyUnicode_FromFormat("%s: %R", message, error) : NULL;
    const char *utf8 = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    if (utf8) snprintf(message, sizeof message, "%s", utf8);
    return message;
}

/* Called by the loader with the GIL held. Returns NULL, or what went wrong. */
EXPORTED const char *godot_python_start(EngineLookup get_proc_address, void *library,
                                        const char *packages, const char *data) {
#define X(result, name, parameters) \
    if (!(gd.name = get_proc_address(#name))) return "the engine lacks " #name;
    ENGINE_FUNCTIONS(X)
#undef X
    gd_library = library;
    system_start();
    gil_start();
    variants_start();
    packed_start(get_proc_address);
    references_start();
    instances_start();
    if (!make_module() || !import_package(packages, data)) {
        python_alive = false;
        names_release();
        return describe_failure();
    }
    release_gil(); /* Python's threads run whenever the engine does. */
    return NULL;
}

static void tell_boot(const char *function, int32_t level) {
    Entry entry;
    if (!enter(&entry, 0)) return;
    Py_XDECREF(PyObject_CallMethod(boot, function, "i", level));
    leave(&entry);
}

EXPORTED void godot_python_initialize(int32_t level) { tell_boot("initialize", level); }

/* The interpreter is not finalised, which would wait for threads and gains nothing at exit:
 * `godot._boot` has run the exit handlers. Keeping the GIL parks the remaining threads for good,
 * so none of them calls an engine that is going away. */
EXPORTED void godot_python_deinitialize(int32_t level) {
    tell_boot("deinitialize", level);
    Entry entry;
    if (level != INITIALIZATION_SCENE || !enter(&entry, 0)) return;
    values_release();
    references_release();
    python_alive = false;
    innermost_entry = NULL;
    tables_release();
    names_release();
}
