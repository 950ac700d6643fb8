/* Linked into the web's libpython, in the place of CPython's emscripten_trampoline.c.
 *
 * C code often gives Python a function with fewer parameters than Python passes, which WebAssembly
 * refuses. CPython 3.13 therefore makes every call of a built-in function through JavaScript. This
 * asks JavaScript once how many parameters a function has, and from then on calls it directly. */
#include <Python.h>
#include <emscripten.h>

EM_JS(int, godot_python_parameters_of, (void *address), { return wasmTable.get(address).length; });

/* A function's address is its place in a table. Each byte is a count plus one, or 0 if unknown. */
static uint8_t *counts;
static size_t room;

static __attribute__((noinline)) int learn_parameters(uintptr_t function) {
    if (function >= room) {
        size_t larger = function + 65536;
        if (!(counts = realloc(counts, larger))) Py_FatalError("out of memory");
        memset(counts + room, 0, larger - room);
        room = larger;
    }
    return counts[function] = godot_python_parameters_of((void *)function) + 1;
}

PyObject *_PyEM_TrampolineCall_JavaScript(void *function, PyObject *self, PyObject *args, PyObject *keywords) {
    uintptr_t place = (uintptr_t)function;
    switch ((place < room && counts[place] ? counts[place] : learn_parameters(place)) - 1) {
    case 0: return ((PyObject *(*)(void))function)();
    case 1: return ((PyObject *(*)(PyObject *))function)(self);
    case 2: return ((PyObject *(*)(PyObject *, PyObject *))function)(self, args);
    case 3: return ((PyObject *(*)(PyObject *, PyObject *, PyObject *))function)(self, args, keywords);
    default: return PyErr_Format(PyExc_SystemError, "a built-in function has too many parameters");
    }
}

PyObject *_PyEM_TrampolineCall_Reflection(void *, PyObject *, PyObject *, PyObject *)
    __attribute__((alias("_PyEM_TrampolineCall_JavaScript")));

void _Py_EmscriptenTrampoline_Init(void *runtime) { (void)runtime; }
