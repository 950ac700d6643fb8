/* A property of an engine class: a getter and a setter, which may take an index first. */
#include "core.h"

typedef struct {
    PyObject_HEAD
    PyObject *name, *getter, *setter, *index; /* the last two may be None */
} Property;

static inline PyObject *call_accessor(Property *p, PyObject *accessor, PyObject *object, PyObject *value) {
    PyObject *args[3];
    args[0] = object;
    size_t count = 1;
    if (p->index != Py_None) args[count++] = p->index;
    if (value) args[count++] = value;
    return (Py_TYPE(accessor) == MethodType ? method_call : PyObject_Vectorcall)(accessor, args, count, NULL);
}

static PyObject *property_get(Property *p, PyObject *object, PyObject *class UNUSED) {
    if (!object) return Py_NewRef((PyObject *)p);
    PyObject *result = call_accessor(p, p->getter, object, NULL);
    if (result && !PyFloat_CheckExact(result) && is_value(result) && !((Value *)result)->origin_key) {
        ((Value *)result)->origin_key = Py_NewRef(p->name);
        ((Value *)result)->origin_object = ((Object *)object)->id;
        ((Value *)result)->from_item = false;
    }
    return result;
}

static int property_set(Property *p, PyObject *object, PyObject *value) {
    if (!value || p->setter == Py_None) {
        PyErr_Format(PyExc_AttributeError, "the property %R cannot be %s", p->name, value ? "set" : "deleted");
        return -1;
    }
    PyObject *result = call_accessor(p, p->setter, object, value);
    Py_XDECREF(result);
    return result ? 0 : -1;
}

/* Property(name, getter, setter, index) */
static PyObject *property_new(PyTypeObject *class, PyObject *args, PyObject *keywords UNUSED) {
    Property *p = (Property *)PyType_GenericAlloc(class, 0);
    if (p && !PyArg_ParseTuple(args, "UOOO", &p->name, &p->getter, &p->setter, &p->index)) Py_CLEAR(p);
    if (p) Py_INCREF(args); /* which keeps the fields; engine classes live until the end */
    return (PyObject *)p;
}

bool properties_start(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_new, property_new}, {Py_tp_descr_get, property_get}, {Py_tp_descr_set, property_set}, {0}};
    PyType_Spec spec = {"_godot.Property", sizeof(Property), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
    return add_type(module, &spec);
}
