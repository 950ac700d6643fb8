/* An annotated method, as the engine calls it. Values that have their declared classes already
 * pass at no cost; godot/_classes/typed.py converts the others. */
#include "core.h"

typedef struct {
    PyObject_HEAD
    Vectorcall vectorcall;
    PyObject *function, *prepare;
    PyObject *prepared; /* what `prepare` gave at the first call, which keeps the rest */
    PyObject *convert_arguments, *result_class, *convert_result;
    Py_ssize_t count;
    PyObject **classes;
} Typed;

/* None stands for any class. */
static inline bool fits(PyObject *value, PyObject *class) {
    if (class == Py_None || (PyObject *)Py_TYPE(value) == class) return true;
    return class != Py_NotImplemented && is_object(value) && PyType_IsSubtype(Py_TYPE(value), (PyTypeObject *)class);
}

static bool prepare(Typed *typed) {
    PyObject *prepared = PyObject_CallNoArgs(typed->prepare), *classes;
    if (!prepared || typed->prepared) { /* another thread may have been quicker */
        Py_XDECREF(prepared);
        return prepared != NULL;
    }
    if (PyArg_ParseTuple(prepared, "O!OOO", &PyTuple_Type, &classes, &typed->convert_arguments,
                         &typed->result_class, &typed->convert_result)) {
        typed->count = PyTuple_Size(classes);
        typed->classes = PyMem_Calloc(typed->count + 1, sizeof *typed->classes);
        if (!typed->classes) PyErr_NoMemory();
    }
    if (!typed->classes) {
        Py_DECREF(prepared);
        return false;
    }
    for (Py_ssize_t i = 0; i < typed->count; i++) typed->classes[i] = PyTuple_GetItem(classes, i);
    typed->prepared = prepared;
    return true;
}

static PyObject *call_converted(Typed *typed, PyObject *const *args, size_t count) {
    PyObject *converted = PyObject_Vectorcall(typed->convert_arguments, args, count, NULL);
    PyObject *returned = converted ? PyObject_CallObject(typed->function, converted) : NULL;
    Py_XDECREF(converted);
    return returned;
}

static PyObject *typed_call(PyObject *self, PyObject *const *args, size_t flagged, PyObject *keywords UNUSED) {
    Typed *typed = (Typed *)self;
    if (!typed->prepared && !prepare(typed)) return NULL;
    Py_ssize_t count = ARGUMENT_COUNT(flagged), checked = count < typed->count ? count : typed->count, i = 0;
    while (i < checked && fits(args[i], typed->classes[i])) i++;
    PyObject *returned = i == checked ? PyObject_Vectorcall(typed->function, args, count, NULL)
                                      : call_converted(typed, args, count);
    if (typed->result_class == Py_None || (returned && fits(returned, typed->result_class))) return returned;
    if (!returned) { /* the caller still gets a value of the declared type */
        blame(typed->function);
        report_error();
    }
    PyObject *result = PyObject_Vectorcall(typed->convert_result, &returned, returned != NULL, NULL);
    Py_XDECREF(returned);
    return result;
}

static PyObject *typed_call_with_tuple(PyObject *self, PyObject *args, PyObject *keywords UNUSED) {
    Py_ssize_t count = PyTuple_Size(args);
    PyObject **values = PyMem_Calloc(count + 1, sizeof *values);
    if (!values) return PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < count; i++) values[i] = PyTuple_GetItem(args, i);
    PyObject *result = typed_call(self, values, count, NULL);
    PyMem_Free(values);
    return result;
}

/* Typed(function, prepare) */
static PyObject *typed_new(PyTypeObject *class, PyObject *args, PyObject *keywords UNUSED) {
    PyObject *function, *preparer;
    if (!PyArg_ParseTuple(args, "OO", &function, &preparer)) return NULL;
    Typed *typed = (Typed *)PyType_GenericAlloc(class, 0);
    if (!typed) return NULL;
    typed->vectorcall = typed_call;
    typed->function = Py_NewRef(function);
    typed->prepare = Py_NewRef(preparer);
    return (PyObject *)typed;
}

static void typed_dealloc(Typed *typed) {
    PyTypeObject *class = Py_TYPE((PyObject *)typed);
    Py_DECREF(typed->function);
    Py_DECREF(typed->prepare);
    Py_XDECREF(typed->prepared);
    PyMem_Free(typed->classes);
    PyObject_Free(typed);
    Py_DECREF(class);
}

/* An error that has no frame is shown at the function's first line. */
static PyObject *typed_code(Typed *typed, void *closure UNUSED) {
    return PyObject_GetAttrString(typed->function, "__code__");
}

bool typed_calls_start(PyObject *module) {
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(Typed, vectorcall), READONLY, NULL},
        {0},
    };
    static PyGetSetDef computed[] = {{"__code__", (getter)typed_code, NULL, NULL, NULL}, {0}};
    PyType_Slot slots[] = {
        {Py_tp_new, typed_new}, {Py_tp_dealloc, typed_dealloc}, {Py_tp_call, typed_call_with_tuple},
        {Py_tp_members, members}, {Py_tp_getset, computed}, {0},
    };
    PyType_Spec spec = {"_godot.Typed", sizeof(Typed), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | HAVE_VECTORCALL, slots};
    return add_type(module, &spec);
}
