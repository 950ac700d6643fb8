/* The module `_godot_browser`: what godot/_browser.py cannot do in Python. */
#include <Python.h>
#include <emscripten.h>

/* Python's files bypass the engine, which stores `user://` only after changes that it knows of. */
EM_JS(void, godot_python_watch_files, (void), {
    for (const name of ["mknod", "write", "doTruncate", "rename", "unlink", "rmdir"]) {
        const change = FS[name];
        FS[name] = function(...args) {
            const paths = args.slice(0, 2).map((it) => it?.path ?? it);
            const isKept = (path) => typeof path == "string" && PATH_FS.resolve(path).startsWith("/userfs");
            Module.pythonChangedFiles ||= paths.some(isKept);
            return change.apply(this, args);
        };
    }
});

EM_JS(int, godot_python_take_changes, (void), {
    const changed = Module.pythonChangedFiles;
    Module.pythonChangedFiles = false;
    return changed ? 1 : 0;
});

/* files_changed(): whether anything in `user://` has changed since the last call. */
static PyObject *files_changed(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyBool_FromLong(godot_python_take_changes());
}

/* limit_c_recursion(depth) */
static PyObject *limit_c_recursion(PyObject *Py_UNUSED(module), PyObject *depth) {
    PyThreadState_Get()->c_recursion_remaining = PyLong_AsInt(depth);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

PyMODINIT_FUNC PyInit__godot_browser(void) {
    static PyMethodDef functions[] = {
        {"files_changed", files_changed, METH_NOARGS, NULL},
        {"limit_c_recursion", limit_c_recursion, METH_O, NULL},
        {0},
    };
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_godot_browser", .m_methods = functions};
    godot_python_watch_files();
    return PyModuleDef_Init(&module);
}
