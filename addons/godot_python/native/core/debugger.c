/* What the package `godot._debugger` needs to be quick, or cannot say in Python. */
#include "core.h"

bool debugger_connected;

static void *debugger; /* the EngineDebugger singleton */
static const void *is_breakpoint, *get_lines_left;
static PyObject *on_call;

static const void *find_method(const char *method, int64_t hash) {
    StringName class = name_from_literal("EngineDebugger"), name = name_from_literal(method);
    return gd.classdb_get_method_bind(&class, &name, hash);
}

/* connect_debugger(EngineDebugger, hash of is_breakpoint, hash of get_lines_left, on_call) */
FUNCTION(connect_debugger) {
    PyObject *singleton, *function;
    long long breakpoint_hash, lines_hash;
    if (!PyArg_ParseTuple(args, "O!LLO", ObjectType, &singleton, &breakpoint_hash, &lines_hash, &function) ||
        !(debugger = object_pointer(singleton)))
        return NULL;
    if (!is_breakpoint) is_breakpoint = find_method("is_breakpoint", breakpoint_hash);
    if (!get_lines_left) get_lines_left = find_method("get_lines_left", lines_hash);
    if (!is_breakpoint || !get_lines_left) return PyErr_Format(PyExc_RuntimeError, "the engine's debugger lacks a method");
    Py_XDECREF(on_call);
    on_call = Py_NewRef(function);
    debugger_connected = true;
    Py_RETURN_NONE;
}

FUNCTION(disconnect_debugger) {
    debugger_connected = false;
    Py_RETURN_NONE;
}

/* Tracing is off while nothing can stop. It must come on for a step that began in GDScript, of
 * which no language is told, and for an engine thread, whose Python state is new at each entry. */
void debugger_before_call(void) {
    int64_t lines_left = 0;
    if (on_main_thread) {
        gd.object_method_bind_ptrcall(get_lines_left, debugger, NULL, &lines_left);
        if (lines_left <= 0) return;
    }
    PyObject *done = PyObject_CallNoArgs(on_call);
    if (!done) report_error();
    Py_XDECREF(done);
}

/* breakpoints_in(path, line_count): the engine has no list to give, so each line is asked for. */
FUNCTION(breakpoints_in) {
    PyObject *path;
    long long count;
    StringName source;
    if (!PyArg_ParseTuple(args, "UL", &path, &count) || !name_from_python(path, &source)) return NULL;
    PyObject *found = PyList_New(0);
    for (int64_t line = 1; found && line <= count; line++) {
        uint8_t is_set = false;
        gd.object_method_bind_ptrcall(is_breakpoint, debugger, (const void *[]){&line, &source}, &is_set);
        if (!is_set) continue;
        PyObject *number = PyLong_FromLongLong(line);
        if (!number || PyList_Append(found, number) < 0) Py_CLEAR(found);
        Py_XDECREF(number);
    }
    types[V_STRING_NAME].destroy(&source);
    return found;
}

static THREAD_LOCAL void *frame_owner;

static void *get_frame_owner(void *data UNUSED) { return frame_owner; }

/* frame_instance(object): the address of a script instance that has this owner until the thread's
 * next call. The engine wants an instance for a frame's `self`, and asks it nothing else. */
FUNCTION(frame_instance) {
    static const ScriptInstanceInfo3 callbacks = {.get_owner_func = get_frame_owner};
    static void *instance;
    if (!is_object(args)) return PyErr_Format(PyExc_TypeError, "a frame's owner is an engine object");
    if (!(frame_owner = object_pointer(args))) return NULL;
    if (!instance) instance = gd.script_instance_create3(&callbacks, NULL);
    return PyLong_FromVoidPtr(instance);
}

/* The engine's ScriptLanguage::ProfilingInfo. The struct that its API describes for this array
 * lacks the last field, and so has the wrong stride. */
typedef struct {
    StringName signature;
    uint64_t call_count, total_time, self_time, internal_time;
} ProfilingInfo;

/* write_profile(address, index, signature, calls, total microseconds, own microseconds) */
FUNCTION(write_profile) {
    unsigned long long address, calls, total, own;
    Py_ssize_t index;
    PyObject *text;
    StringName signature;
    if (!PyArg_ParseTuple(args, "KnUKKK", &address, &index, &text, &calls, &total, &own) ||
        !name_from_python(text, &signature))
        return NULL;
    ProfilingInfo *row = (ProfilingInfo *)(uintptr_t)address + index;
    types[V_STRING_NAME].destroy(&row->signature);
    *row = (ProfilingInfo){signature, calls, total, own, 0};
    Py_RETURN_NONE;
}

PyMethodDef debugger_functions[] = {
    {"connect_debugger", connect_debugger, METH_VARARGS, NULL},
    {"disconnect_debugger", disconnect_debugger, METH_NOARGS, NULL},
    {"breakpoints_in", breakpoints_in, METH_VARARGS, NULL},
    {"frame_instance", frame_instance, METH_O, NULL},
    {"write_profile", write_profile, METH_VARARGS, NULL},
    {0},
};
