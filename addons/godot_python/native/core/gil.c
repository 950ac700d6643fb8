/* Every call from the engine into Python passes through `enter` and `leave`. */
#include "core.h"

atomic_bool python_alive, drain_wanted, engine_threads_seen;
THREAD_LOCAL bool on_main_thread;
THREAD_LOCAL Entry *innermost_entry;
bool main_has_gil;
static PyThreadState *main_state;
static bool tasks_ready, frames_wanted;

void gil_start(void) {
    python_alive = on_main_thread = main_has_gil = true;
    main_state = PyThreadState_Get();
}

/* Python's own threads, as they call the engine. One that the engine is calling back has an Entry,
 * and must be let finish. */
static atomic_bool parking;
static atomic_int threads_in_engine;

static bool is_own_thread(void) { return !on_main_thread && !innermost_entry; }

void park_if_ending(void) {
    if (!parking || !is_own_thread()) return;
    PyEval_SaveThread();
    for (;;) pause_for(60000);
}

PyThreadState *release_gil(void) {
    if (on_main_thread) main_has_gil = false;
    else if (is_own_thread()) park_if_ending(), threads_in_engine++;
    return PyEval_SaveThread();
}

void restore_gil(PyThreadState *state) {
    PyEval_RestoreThread(state);
    if (on_main_thread) main_has_gil = true;
    else if (is_own_thread()) threads_in_engine--;
}

bool enter(Entry *entry, uint64_t owner) {
    if (!python_alive) return false;
    if (!on_main_thread) {
        engine_threads_seen = true;
        entry->state = PyGILState_Ensure();
    } else if ((entry->took_gil = !main_has_gil)) {
        restore_gil(main_state);
    }
    entry->owner = owner;
    entry->hazard = CALM;
    entry->outer = innermost_entry;
    entry->stack_base = entry->outer ? entry->outer->stack_base : (uintptr_t)entry;
    innermost_entry = entry;
    /* An object may be freed, and its script called, while an exception unwinds. */
    entry->error_type = NULL;
    if (PyErr_Occurred()) PyErr_Fetch(&entry->error_type, &entry->error, &entry->traceback);
    return true;
}

void leave(Entry *entry) {
    if (PyErr_Occurred()) report_error();
    if (entry->error_type) PyErr_Restore(entry->error_type, entry->error, entry->traceback);
    innermost_entry = entry->outer;
    if (!on_main_thread) PyGILState_Release(entry->state);
    else if (entry->took_gil) release_gil();
}

static void leave_to_tasks(Entry *entry, bool later) {
    if (drain_wanted && on_main_thread && !entry->outer) {
        if (PyErr_Occurred()) report_error();
        /* A second entry, so that the tasks which resume do not count as the owner's code. */
        Entry draining;
        enter(&draining, 0);
        drain_wanted = false;
        if (tasks_ready) {
            Py_XDECREF(CALL(hooks.drain, later ? Py_True : Py_False));
            tasks_ready = false;
        }
        references_settle();
        leave(&draining);
    }
    leave(entry);
}

void leave_and_drain(Entry *entry) { leave_to_tasks(entry, false); }
void leave_and_defer(Entry *entry) { leave_to_tasks(entry, true); }

/* The language's `_frame`. */
void next_frame(void) {
    Entry entry;
    if (!(frames_wanted || drain_wanted) || !enter(&entry, 0)) return;
    if (frames_wanted) Py_XDECREF(PyObject_CallNoArgs(hooks.frame));
    leave_and_drain(&entry);
}

static void deepen_recursion(int calls) {
    Py_SetRecursionLimit(Py_GetRecursionLimit() + calls);
#ifdef __EMSCRIPTEN__ /* where the limit on C's calls, which has no setter, is reached first */
    for (; calls > 0; calls--) Py_LeaveRecursiveCall();
    for (; calls < 0; calls++) Py_EnterRecursiveCall("");
#endif
}

void report_error(void) {
    enum { HEADROOM = 150 }; /* a RecursionError must be reported from where it was raised */
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (traceback) PyException_SetTraceback(error, traceback);
    deepen_recursion(HEADROOM);
    PyObject *done = CALL(hooks.report, error);
    deepen_recursion(-HEADROOM);
    if (!done) {
        PyErr_Clear();
        gd.print_script_error("A Python exception could not be described.", "", "", 0, true);
    }
    Py_XDECREF(done);
    Py_XDECREF(type);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
}

/* A call with the wrong arguments fails before it has a frame, so note where the function is. */
void blame(PyObject *function) {
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (!traceback) PyObject_SetAttrString(error, "_godot_callee", function);
    PyErr_Restore(type, error, traceback);
}

/* Calls `function(first, *args)` and stores its result in a nil Variant. A coroutine is started
 * as a task. An exception stays set, for `leave` to log. */
void call_with_variants(PyObject *function, PyObject *first, const Variant *const *args,
                        int64_t count, Variant *result) {
    /* Python's own limit counts frames, and a script may raise it past what the stack holds. */
    enum { MOST_STACK = 4 << 20 };
    if (innermost_entry->stack_base - (uintptr_t)innermost_entry > MOST_STACK) {
        PyErr_SetString(PyExc_RecursionError, "calls between Python and the engine are nested too deeply");
        blame(function);
        return;
    }
    PyObject *values[count + 1], *returned = NULL;
    int64_t made = 0;
    /* The call may drop the last other reference to either. */
    Py_INCREF(function);
    values[0] = Py_XNewRef(first);
    if (debugger_connected) debugger_before_call();
    while (made < count && (values[made + 1] = variant_to_python(args[made]))) made++;
    if (made == count) returned = PyObject_Vectorcall(function, values + !first, count + !!first, NULL);
    if (returned && (PyObject *)Py_TYPE(returned) == hooks.CoroutineType) {
        PyObject *coroutine = returned;
        returned = CALL(hooks.start_task, coroutine);
        Py_DECREF(coroutine);
    }
    if (returned && returned != Py_None && result) variant_from_python(returned, result);
    if (PyErr_Occurred()) blame(function);
    Py_XDECREF(returned);
    while (made >= 0) {
        Py_XDECREF(values[made]);
        made--;
    }
    Py_DECREF(function);
}

FUNCTION(wake) {
    drain_wanted = tasks_ready = true;
    Py_RETURN_NONE;
}

FUNCTION(want_frames) {
    frames_wanted = args == Py_True;
    Py_RETURN_NONE;
}

/* From now on, a thread of Python's that calls the engine stops for good. Calls that are under
 * way get a second to end, so that their results are in wrappers that can be released. */
FUNCTION(park_threads) {
    parking = true;
    PyThreadState *state = release_gil();
    for (int waited = 0; threads_in_engine && waited < 1000; waited++) pause_for(1);
    restore_gil(state);
    Py_RETURN_NONE;
}

FUNCTION(is_main_thread) { return PyBool_FromLong(on_main_thread); }

/* The objects whose scripts the engine is calling on this thread, innermost first. */
FUNCTION(running_owners) {
    PyObject *owners = PyList_New(0);
    for (Entry *entry = innermost_entry; entry && owners; entry = entry->outer) {
        PyObject *id = PyLong_FromLongLong((int64_t)entry->owner);
        if (!id || PyList_Append(owners, id) < 0) Py_CLEAR(owners);
        Py_XDECREF(id);
    }
    return owners;
}

/* hazard(): those of all the calls that are under way on this thread. RESUMING is the innermost's. */
FUNCTION(hazard) {
    long all = innermost_entry ? innermost_entry->hazard : CALM;
    for (Entry *entry = innermost_entry; entry; entry = entry->outer) all |= entry->hazard & ~RESUMING;
    return PyLong_FromLong(all);
}

/* set_hazard(flags): the package knows better where the innermost call comes from. */
FUNCTION(set_hazard) {
    int64_t flags;
    if (!integer_from_python(args, &flags)) return NULL;
    if (innermost_entry) innermost_entry->hazard = (enum Hazard)flags;
    Py_RETURN_NONE;
}

PyMethodDef gil_functions[] = {
    {"hazard", hazard, METH_NOARGS, NULL},
    {"set_hazard", set_hazard, METH_O, NULL},
    {"wake", wake, METH_NOARGS, NULL},
    {"want_frames", want_frames, METH_O, NULL},
    {"park_threads", park_threads, METH_NOARGS, NULL},
    {"is_main_thread", is_main_thread, METH_NOARGS, NULL},
    {"running_owners", running_owners, METH_NOARGS, NULL},
    {0},
};
