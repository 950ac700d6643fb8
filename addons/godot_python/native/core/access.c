/* Members and items of built-in values, and writing a changed copy back to where it came from.
 *
 * `node.position` is a copy. In `node.position.x += 1` nothing but the interpreter's stack refers
 * to that copy, so the change would vanish: it is written back instead. In `p = node.position;
 * p.x += 1` a variable refers to it too, and it stays a copy, as in GDScript. */
#include "core.h"

/* From 3.14 on, the stack may borrow a variable's reference, so the count alone does not tell. */
static bool is_temporary(Value *value) {
    if (is_unique_temporary) return is_unique_temporary((PyObject *)value);
    return Py_REFCNT((PyObject *)value) == 1;
}

static PyObject *with_origin(PyObject *part, Value *whole, PyObject *key, bool item) {
    if (part && !PyFloat_CheckExact(part) && is_value(part) && types[((Value *)part)->type].plain_size) {
        ((Value *)part)->origin_key = Py_NewRef(key);
        ((Value *)part)->origin_value = Py_NewRef((PyObject *)whole);
        ((Value *)part)->from_item = item;
    }
    return part;
}

static int write_back(Value *value) {
    if (!value->origin_key) {
        if (!types[value->type].plain_size) return 0; /* arrays are shared, not copied */
        PyErr_SetString(PyExc_AttributeError,
                        "this would change a temporary copy and be lost; keep the value in a "
                        "variable, change it, then assign it: `p = node.get_position(); p.x += 1; "
                        "node.position = p`");
        return -1;
    }
    Value *whole = (Value *)value->origin_value;
    bool whole_is_temporary = whole && Py_REFCNT((PyObject *)whole) == 1;
    PyObject *target = whole ? Py_NewRef((PyObject *)whole)
                             : object_to_python(gd.object_get_instance_from_id(value->origin_object));
    if (!target) return -1;
    int failed = (value->from_item ? PyObject_SetItem : PyObject_SetAttr)(target, value->origin_key, (PyObject *)value);
    Py_DECREF(target);
    return failed || !whole_is_temporary ? failed : write_back(whole);
}

static int changed(Value *value) { return is_temporary(value) ? write_back(value) : 0; }

/* Members: `vector.x`, `rect.size`, `color.h`. */

typedef struct {
    PyObject_HEAD
    int owner;
    PyObject *qualified_name;
    Parameter parameter;
    MemberGetter get;
    MemberSetter set;
} Member;

static bool owns(Member *member, PyObject *object) {
    if (Py_TYPE(object) == value_types[member->owner]) return true;
    return PyErr_Format(PyExc_TypeError, "%U does not apply to %R", member->qualified_name, object);
}

static PyObject *member_get(Member *member, PyObject *object, PyObject *class UNUSED) {
    if (!object) return Py_NewRef((PyObject *)member);
    if (!owns(member, object)) return NULL;
    Storage part;
    member->get(((Value *)object)->data, &part);
    if (member->parameter.type == V_FLOAT) return PyFloat_FromDouble(part.real);
    return with_origin(typed_to_python(&part, member->parameter.type), (Value *)object, member->parameter.name, false);
}

static int member_set(Member *member, PyObject *object, PyObject *part) {
    if (!part) PyErr_Format(PyExc_AttributeError, "%U cannot be deleted", member->qualified_name);
    Slot slot;
    const void *data = part && owns(member, object) ? slot_fill(&slot, &member->parameter, part, member->qualified_name) : NULL;
    if (!data) return -1;
    member->set(((Value *)object)->data, data);
    slot_clear(&slot);
    return changed((Value *)object);
}

static PyObject *member_new(PyTypeObject *class, PyObject *args, PyObject *keywords UNUSED) {
    Member *member = (Member *)PyType_GenericAlloc(class, 0);
    PyObject *description;
    StringName name;
    if (!member) return NULL;
    if (!PyArg_ParseTuple(args, "iUO", &member->owner, &member->qualified_name, &description) ||
        !parameter_read(&member->parameter, description) || !name_from_python(member->parameter.name, &name)) {
        Py_DECREF(member);
        return NULL;
    }
    Py_INCREF(member->qualified_name);
    member->get = gd.variant_get_ptr_getter(member->owner, &name);
    member->set = gd.variant_get_ptr_setter(member->owner, &name);
    types[V_STRING_NAME].destroy(&name);
    return (PyObject *)member;
}

bool members_start(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_new, member_new}, {Py_tp_descr_get, member_get}, {Py_tp_descr_set, member_set}, {0}};
    PyType_Spec spec = {"_godot.Member", sizeof(Member), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
    return add_type(module, &spec);
}

/* Items: `array[0]`, `dictionary["key"]`, `vector[1]`. The checked interface logs nothing. */

static bool read_key(Value *value, PyObject *key, Variant *out) {
    if (value->type == V_DICTIONARY) return variant_from_python(key, out);
    *out = (Variant){.type = V_INT};
    if (!integer_from_python(key, &out->integer)) return false;
    /* The engine counts from the end only in arrays. */
    if (out->integer < 0 && types[value->type].plain_size) out->integer += PyObject_Size((PyObject *)value);
    return !PyErr_Occurred();
}

static PyObject *no_such_item(Value *value, PyObject *key) {
    if (value->type != V_DICTIONARY) return PyErr_Format(PyExc_IndexError, "index %R is out of range", key);
    PyObject *error = CALL(PyExc_KeyError, key);
    if (error) PyErr_SetObject(PyExc_KeyError, error);
    Py_XDECREF(error);
    return NULL;
}

static PyObject *item_get(Value *value, PyObject *key) {
    if (PySlice_Check(key)) return PyObject_CallMethod((PyObject *)value, "_slice", "(O)", key);
    Variant whole, index, item;
    uint8_t valid;
    if (!read_key(value, key, &index)) return NULL;
    value_to_variant(value, &whole);
    gd.variant_get(&whole, &index, &item, &valid);
    variant_clear(&whole);
    variant_clear(&index);
    return valid ? with_origin(variant_take(&item), value, key, true) : no_such_item(value, key);
}

/* The package checks the item first, as the engine would log an error, or round it silently. */
static int item_set(Value *value, PyObject *key, PyObject *item) {
    if (!item || PySlice_Check(key)) {
        PyObject *done = item ? PyObject_CallMethod((PyObject *)value, "_splice", "OO", key, item)
                              : PyObject_CallMethod((PyObject *)value, "_delete", "(O)", key);
        Py_XDECREF(done);
        return done ? changed(value) : -1;
    }
    Variant whole, index, replacement = {0};
    uint8_t valid = false;
    if (!read_key(value, key, &index)) return -1;
    PyObject *checked = PyObject_CallMethod((PyObject *)value, "_checked", "OO", key, item);
    if (checked && variant_from_python(checked, &replacement)) {
        value_to_variant(value, &whole);
        gd.variant_set(&whole, &index, &replacement, &valid);
        if (types[value->type].plain_size) types[value->type].from_variant(value->data, &whole);
        variant_clear(&whole);
        if (!valid) no_such_item(value, key);
    }
    Py_XDECREF(checked);
    variant_clear(&index);
    variant_clear(&replacement);
    return valid ? changed(value) : -1;
}

/* numpy and `reversed` know a sequence by this slot. Python has added the length to a negative index. */
static PyObject *item_at(Value *value, Py_ssize_t index) {
    PyObject *key = PyLong_FromSsize_t(index);
    PyObject *item = !key ? NULL : index < 0 ? no_such_item(value, key) : item_get(value, key);
    Py_XDECREF(key);
    return item;
}

const PyType_Slot item_slots[] = {{Py_mp_subscript, item_get}, {Py_mp_ass_subscript, item_set}, {0}};
const PyType_Slot sequence_slots[] = {{Py_sq_item, item_at}, {0}};

/* items(array): the elements of an Array or a packed array, as a list. */
FUNCTION(items) {
    Variant whole, item;
    uint8_t valid;
    if (!variant_from_python(args, &whole)) return NULL;
    int64_t count = container_size(&whole);
    PyObject *list = PyList_New(count);
    for (Variant index = {.type = V_INT}; list && index.integer < count; index.integer++) {
        gd.variant_get(&whole, &index, &item, &valid);
        PyObject *element = variant_take(&item);
        if (!element || PyList_SetItem(list, index.integer, element) < 0) Py_CLEAR(list);
    }
    variant_clear(&whole);
    return list;
}

/* Properties that the API dump does not know, such as a GDScript's. */

/* get_named(object, name): NotImplemented if it has no such property. */
FUNCTION(get_named) {
    PyObject *object, *text;
    Variant whole, part;
    StringName name;
    uint8_t valid = false;
    if (!PyArg_ParseTuple(args, "O!U", ObjectType, &object, &text) || !variant_from_python(object, &whole)) return NULL;
    if (name_from_python(text, &name)) gd.variant_get_named(&whole, &name, &part, &valid);
    types[V_STRING_NAME].destroy(&name);
    variant_clear(&whole);
    if (!valid) return PyErr_Occurred() ? NULL : Py_NewRef(Py_NotImplemented);
    PyObject *result = variant_take(&part);
    if (result && is_value(result)) {
        ((Value *)result)->origin_key = Py_NewRef(text);
        ((Value *)result)->origin_object = ((Object *)object)->id;
        ((Value *)result)->from_item = false;
    }
    return result;
}

/* set_named(object, name, value): whether the object took it. */
FUNCTION(set_named) {
    PyObject *both[2], *text;
    Arguments variants;
    StringName name;
    uint8_t valid = false;
    if (!PyArg_ParseTuple(args, "O!UO", ObjectType, &both[0], &text, &both[1]) || !arguments_make(&variants, both, 2))
        return NULL;
    if (name_from_python(text, &name)) gd.variant_set_named(&variants.values[0], &name, &variants.values[1], &valid);
    types[V_STRING_NAME].destroy(&name);
    arguments_clear(&variants);
    return PyErr_Occurred() ? NULL : PyBool_FromLong(valid);
}

/* holding(callable, object): the Callable, which now keeps the object alive as a bound method would. */
FUNCTION(holding) {
    Value *value;
    PyObject *object;
    if (!PyArg_ParseTuple(args, "O!O!", value_types[V_CALLABLE], &value, ObjectType, &object)) return NULL;
    if (!value->origin_value) value->origin_value = Py_NewRef(object);
    return Py_NewRef((PyObject *)value);
}

PyMethodDef access_functions[] = {
    {"holding", holding, METH_VARARGS, NULL},
    {"items", items, METH_O, NULL},
    {"get_named", get_named, METH_VARARGS, NULL},
    {"set_named", set_named, METH_VARARGS, NULL},
    {0},
};
