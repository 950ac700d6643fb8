/* The life of a built-in value: its Python type, construction, conversion and release. */
#include "core.h"

PyTypeObject *ValueType, *value_types[V_VARIANT_MAX];
static bool furnished[V_VARIANT_MAX]; /* the package has given the type its methods */
static Value *listed;                 /* every value that holds something of the engine's */

static Value *value_alloc(int type, size_t size) {
    if (!furnished[type]) {
        PyObject *class = PyObject_CallFunction(hooks.value_class, "i", type);
        if (!class) return NULL;
        Py_DECREF(class);
        furnished[type] = true;
    }
    Value *value = PyObject_Malloc(size);
    if (!value) return (Value *)PyErr_NoMemory();
    PyObject_Init((PyObject *)value, value_types[type]);
    value->type = type;
    value->origin_key = value->origin_value = NULL;
    return value;
}

Value *value_new_plain(int type) {
    size_t size = offsetof(Value, variant) + types[type].plain_size;
    Value *value = value_alloc(type, size > sizeof(Value) ? size : sizeof(Value));
    if (value) value->data = &value->variant;
    return value;
}

PyObject *value_from_variant(const Variant *variant) {
    int type = variant->type;
    if (types[type].plain_size) return typed_to_python(types[type].inside((Variant *)variant), type);
    Value *value = value_alloc(type, sizeof(Value));
    if (!value) return NULL;
    gd.variant_new_copy(&value->variant, variant);
    value->data = types[type].inside(&value->variant);
    value->previous = NULL;
    if ((value->next = listed)) listed->previous = value;
    return (PyObject *)(listed = value);
}

void value_to_variant(const Value *value, Variant *out) {
    if (types[value->type].plain_size) types[value->type].to_variant(out, value->data);
    else gd.variant_new_copy(out, &value->variant);
}

static void value_dealloc(Value *value) {
    PyTypeObject *class = Py_TYPE((PyObject *)value);
    if (!types[value->type].plain_size) {
        if (value->next) value->next->previous = value->previous;
        *(value->previous ? &value->previous->next : &listed) = value->next;
        variant_clear(&value->variant);
    }
    Py_XDECREF(value->origin_key);
    Py_XDECREF(value->origin_value);
    PyObject_Free(value);
    Py_DECREF(class);
}

/* Empties every listed value. Each is held meanwhile, as releasing one may free its neighbours. */
void values_release(void) {
    Value *value = (Value *)Py_XNewRef((PyObject *)listed);
    while (value) {
        Variant old = value->variant;
        CallError error;
        gd.variant_construct(value->type, &value->variant, NULL, 0, &error);
        value->data = types[value->type].inside(&value->variant);
        variant_clear(&old);
        Value *next = (Value *)Py_XNewRef((PyObject *)value->next);
        Py_DECREF(value);
        value = next;
    }
}

/* `Vector2(x, y)` and its like, written in place. NULL, with no exception, for any other form. */
static PyObject *from_components(int type, PyObject *args) {
    bool whole = type == V_VECTOR2I || type == V_VECTOR3I || type == V_VECTOR4I || type == V_RECT2I;
    Py_ssize_t count = types[type].plain_size / 4;
    if (count == 0 || count > 4 || type == V_RID || PyTuple_Size(args) != count) return NULL;
    union { float real; int32_t whole; } parts[4];
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *part = PyTuple_GetItem(args, i);
        if (PyFloat_CheckExact(part) && !whole) {
            parts[i].real = (float)PyFloat_AsDouble(part);
            continue;
        }
        int overflow = 1;
        long long number = PyLong_CheckExact(part) ? PyLong_AsLongLongAndOverflow(part, &overflow) : 0;
        if (overflow) return NULL;
        if (whole) parts[i].whole = (int32_t)number;
        else parts[i].real = (float)number;
    }
    return typed_to_python(parts, type);
}

static PyObject *value_new(PyTypeObject *class, PyObject *args, PyObject *keywords) {
    int type = V_VECTOR2;
    while (type < V_VARIANT_MAX && value_types[type] != class) type++;
    if (type == V_VARIANT_MAX) return PyErr_Format(PyExc_TypeError, "%R cannot be built", class);
    PyObject *value = keywords ? NULL : from_components(type, args);
    if (value || PyErr_Occurred()) return value;
    return PyObject_CallFunction(hooks.construct, "iOO", type, args, keywords ? keywords : Py_None);
}

static PyObject *value_str(Value *value) {
    Variant variant;
    String string;
    value_to_variant(value, &variant);
    gd.variant_stringify(&variant, &string);
    PyObject *text = string_to_python(&string);
    types[V_STRING].destroy(&string);
    variant_clear(&variant);
    return text;
}

static PyType_Slot *append_slots(PyType_Slot *end, const PyType_Slot *more) {
    while (more->slot) *end++ = *more++;
    return end;
}

/* value_type(type, name, indexed, buffer): the bare Python type, for the package to furnish. */
FUNCTION(value_type) {
    int type, indexed, buffer;
    const char *name;
    if (!PyArg_ParseTuple(args, "ispp", &type, &name, &indexed, &buffer)) return NULL;
    if (!value_types[type]) {
        PyType_Slot slots[32] = {
            {Py_tp_new, value_new}, {Py_tp_dealloc, value_dealloc}, {Py_tp_str, value_str},
        };
        PyType_Slot *end = append_slots(slots + 3, operator_slots);
        if (indexed) end = append_slots(end, item_slots);
        if (indexed && type != V_DICTIONARY) end = append_slots(end, sequence_slots);
        if (buffer) append_slots(end, buffer_slots);
        PyType_Spec spec = {name, sizeof(Value), 0, Py_TPFLAGS_DEFAULT, slots};
        value_types[type] = (PyTypeObject *)PyType_FromSpecWithBases(&spec, (PyObject *)ValueType);
    }
    return Py_XNewRef((PyObject *)value_types[type]);
}

PyMethodDef value_functions[] = {{"value_type", value_type, METH_VARARGS, NULL}, {0}};

bool values_start(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_new, value_new}, {0}};
    PyType_Spec spec = {"_godot.Value", sizeof(Value), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    return (ValueType = add_type(module, &spec));
}
