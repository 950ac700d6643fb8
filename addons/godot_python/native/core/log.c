/* Errors for the engine's log, and the Python stack that the engine asks for with every error. */
#include "core.h"

enum { MOST_FRAMES = 64 };

/* While an exception is logged, its frames stand in for the live ones. */
static THREAD_LOCAL PyObject *logged_frames;

/* The engine asks for the stack at every error, also at one that it does not print. */
static THREAD_LOCAL unsigned long error_count;

/* Code is compiled under its real path, for debuggers. The editor wants `res://`. */
static PyObject *project_folder;

static PyObject *file_of(PyObject *code) {
    PyObject *file = PyObject_GetAttrString(code, "co_filename");
    if (!file || !project_folder || PyUnicode_Tailmatch(file, project_folder, 0, PY_SSIZE_T_MAX, -1) != 1) return file;
    PyObject *local = PyObject_CallMethod(file, "replace", "Osi", project_folder, "res://", 1);
    Py_DECREF(file);
    return local;
}

static PyObject *describe_frame(PyObject *frame) {
    PyObject *code = (PyObject *)PyFrame_GetCode((PyFrameObject *)frame);
    PyObject *row = Py_BuildValue("{sNsNsi}", "file", file_of(code),
                                  "func", PyObject_GetAttrString(code, "co_name"), "line",
                                  PyFrame_GetLineNumber((PyFrameObject *)frame));
    Py_DECREF(code);
    return row;
}

static bool is_plumbing(PyObject *row) {
    const char *file = PyUnicode_AsUTF8AndSize(PyDict_GetItemString(row, "file"), NULL);
    /* A build names a file from its folder of packages. */
    return !file || strstr(file, "/godot/_") || strstr(file, "/asyncio/") ||
           strstr(file, "godot/_") == file || strstr(file, "asyncio/") == file;
}

static PyObject *live_frames(void) {
    PyObject *rows = PyList_New(0), *frame = Py_XNewRef((PyObject *)PyEval_GetFrame());
    while (rows && frame && frame != Py_None && PyList_Size(rows) < MOST_FRAMES) {
        PyObject *row = describe_frame(frame);
        if (!row || (!is_plumbing(row) && PyList_Append(rows, row) < 0)) Py_CLEAR(rows);
        Py_XDECREF(row);
        PyObject *outer = rows ? PyObject_GetAttrString(frame, "f_back") : NULL;
        Py_DECREF(frame);
        frame = outer;
    }
    Py_XDECREF(frame);
    return rows;
}

/* The engine holds its language mutex here, so waiting for the GIL would deadlock. So would
 * running Python code, which may hand the GIL to a thread that wants the mutex. */
void current_stack(void *array) {
    error_count++;
    if (!python_alive || !(logged_frames || (on_main_thread && main_has_gil))) return;
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    int collecting = PyGC_Disable();
    PyObject *rows = logged_frames ? Py_NewRef(logged_frames) : live_frames();
    Variant variant;
    if (rows && variant_from_python(rows, &variant)) {
        types[V_ARRAY].destroy(array);
        types[V_ARRAY].from_variant(array, &variant);
        variant_clear(&variant);
    }
    Py_XDECREF(rows);
    if (collecting) PyGC_Enable();
    PyErr_Restore(type, error, traceback);
}

FUNCTION(log_message) {
    const char *kind, *message, *function, *file;
    int line;
    PyObject *frames, *outer = logged_frames;
    if (!PyArg_ParseTuple(args, "ssssiO!", &kind, &message, &function, &file, &line, &PyList_Type, &frames))
        return NULL;
    logged_frames = frames;
    if (!strcmp(kind, "warning")) gd.print_warning(message, function, file, line, false);
    else if (!strcmp(kind, "error")) gd.print_error(message, function, file, line, false);
    else gd.print_script_error(message, function, file, line, false);
    logged_frames = outer;
    Py_RETURN_NONE;
}

FUNCTION(set_project_folder) {
    project_folder = Py_NewRef(args);
    Py_RETURN_NONE;
}

FUNCTION(errors_logged) { return PyLong_FromUnsignedLong(error_count); }

PyMethodDef log_functions[] = {
    {"errors_logged", errors_logged, METH_NOARGS, NULL},
    {"log", log_message, METH_VARARGS, NULL},
    {"set_project_folder", set_project_folder, METH_O, NULL},
    {0},
};
