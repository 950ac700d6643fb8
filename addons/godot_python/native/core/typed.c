/* Values in the engine's native layout. A ptrcall checks nothing, so every check is made here. */
#include "core.h"

bool parameter_read(Parameter *p, PyObject *description) {
    *p = (Parameter){0};
    if (!PyArg_ParseTuple(description, "UUippO|O", &p->name, &p->label, &p->type, &p->counted,
                          &p->required, &p->detail, &p->fallback))
        return false;
    if (p->detail == Py_None) p->detail = NULL;
    Py_INCREF(description); /* which keeps its parts, as long as the method that it describes */
    return true;
}

static const void *mismatch(const Parameter *p, PyObject *value, PyObject *callee) {
    PyObject *given = value == Py_None ? PyUnicode_FromString("None") : PyType_GetName(Py_TYPE(value));
    if (given) PyErr_Format(PyExc_TypeError, "%U: '%U' must be %U, not %U", callee, p->name, p->label, given);
    Py_XDECREF(given);
    return NULL;
}

static const void *fill(Slot *slot, const Parameter *p, PyObject *value, PyObject *callee, bool may_coerce);

/* Lists, tuples, numpy values, functions and the engine's implicit conversions. */
static const void *coerce(Slot *slot, const Parameter *p, PyObject *value, PyObject *callee) {
    slot->keep = PyObject_CallFunction(hooks.coerce, "OiOOO", value, p->type,
                                       p->detail ? p->detail : Py_None, callee, p->name);
    if (!slot->keep) return NULL;
    const void *data = slot->keep == Py_NotImplemented ? mismatch(p, value, callee)
                                                       : fill(slot, p, slot->keep, callee, false);
    if (!data) Py_CLEAR(slot->keep);
    return data;
}

static const void *fill_node_path(Slot *slot, PyObject *text) {
    static Constructor from_string;
    if (!from_string) from_string = gd.variant_get_ptr_constructor(V_NODE_PATH, 2);
    String string;
    if (!string_from_python(text, &string)) return NULL;
    from_string(&slot->storage, (const void *[]){&string});
    types[V_STRING].destroy(&string);
    slot->destroy = types[V_NODE_PATH].destroy;
    return &slot->storage;
}

static const void *fill(Slot *slot, const Parameter *p, PyObject *value, PyObject *callee, bool may_coerce) {
    Storage *storage = &slot->storage;
    switch (p->type) {
    case V_ANY:
        if (!variant_from_python(value, &storage->variant)) return NULL;
        slot->destroy = (Destructor)gd.variant_destroy;
        return storage;
    case V_BOOL:
        if (!PyBool_Check(value)) break;
        storage->boolean = value == Py_True;
        return storage;
    case V_INT:
    case V_POINTER:
        if (!PyLong_Check(value)) break;
        return integer_from_python(value, &storage->integer) ? storage : NULL;
    case V_FLOAT:
        if (!PyFloat_CheckExact(value) && !PyLong_Check(value)) break;
        storage->real = PyFloat_AsDouble(value);
        return storage->real == -1 && PyErr_Occurred() ? NULL : storage;
    case V_STRING:
    case V_STRING_NAME:
        if (!PyUnicode_Check(value)) break;
        if (!(p->type == V_STRING ? string_from_python : name_from_python)(value, &storage->pointer)) return NULL;
        slot->destroy = types[p->type].destroy;
        return storage;
    case V_OBJECT:
        storage->pointer = NULL;
        if (value == Py_None && !p->required) return storage;
        if (!PyType_IsSubtype(Py_TYPE(value), p->detail ? (PyTypeObject *)p->detail : ObjectType))
            return mismatch(p, value, callee);
        return (storage->pointer = object_pointer(value)) ? storage : NULL;
    case V_NODE_PATH:
        if (PyUnicode_Check(value)) return fill_node_path(slot, value);
        /* fall through */
    default:
        /* The elements of a typed array are checked by `coerce`. */
        if (Py_TYPE(value) == value_types[p->type] && !(p->detail && may_coerce)) return ((Value *)value)->data;
    }
    return may_coerce ? coerce(slot, p, value, callee) : mismatch(p, value, callee);
}

/* Returns the address to pass. After a failure there is nothing to clear. */
const void *slot_fill(Slot *slot, const Parameter *p, PyObject *value, PyObject *callee) {
    slot->keep = NULL;
    slot->destroy = NULL;
    return fill(slot, p, value, callee, true);
}

/* A ptrcall assigns to its result, which must therefore be a value already. */
void result_prepare(Storage *result, int type) {
    result->variant = (Variant){0};
    if (type == V_ARRAY || type == V_DICTIONARY) types[type].make_default(result, NULL);
}

PyObject *typed_to_python(const void *data, int type) {
    const Storage *storage = data;
    switch (type) {
    case V_VOID: Py_RETURN_NONE;
    case V_ANY: return variant_to_python(data);
    case V_BOOL: return PyBool_FromLong(storage->boolean);
    case V_INT: return PyLong_FromLongLong(storage->integer);
    case V_POINTER: return PyLong_FromVoidPtr(storage->pointer);
    case V_FLOAT: return PyFloat_FromDouble(storage->real);
    case V_STRING: return string_to_python(data);
    case V_STRING_NAME: return name_to_python(data);
    case V_OBJECT: return object_to_python(data ? storage->pointer : NULL);
    }
    if (types[type].plain_size) {
        Value *value = value_new_plain(type);
        if (value) memcpy(value->data, data, types[type].plain_size);
        return (PyObject *)value;
    }
    Variant variant;
    types[type].to_variant(&variant, data);
    return variant_take(&variant);
}

PyObject *result_take(Storage *result, const Parameter *p) {
    PyObject *value = typed_to_python(result, p->type);
    if (p->type == V_INT && p->detail && value) {
        PyObject *member = PyObject_GetItem(p->detail, value);
        Py_DECREF(value);
        return member;
    }
    if (p->type == V_ANY) variant_clear(&result->variant);
    else if (p->counted && result->pointer) reference_drop(result->pointer); /* the Ref's own */
    else if (p->type < V_VOID && types[p->type].destroy) types[p->type].destroy(result);
    return value;
}

static size_t scalar_size(int type) {
    switch (type) {
    case V_BOOL: return 1;
    case V_INT:
    case V_FLOAT: return 8;
    case V_POINTER:
    case V_OBJECT: return sizeof(void *);
    default: return 0;
    }
}

/* Writes a virtual's result. Its slot holds garbage if it is a scalar or a pointer, and otherwise
 * a value that must be released. With no `source`, the result is the type's zero. */
void typed_assign(void *target, const Parameter *p, const void *source) {
    if (p->type == V_VOID) return;
    size_t size = scalar_size(p->type);
    if (!size) size = types[p->type].plain_size;
    if (p->counted) {
        if (source && *(void *const *)source) gd.ref_set_object(target, *(void *const *)source);
    } else if (size) {
        if (source) memcpy(target, source, size);
        else memset(target, 0, size);
    } else if (source && p->type == V_ANY) {
        variant_clear(target);
        gd.variant_new_copy(target, source);
    } else if (source) {
        types[p->type].destroy(target);
        types[p->type].make_copy(target, &source);
    }
}
