/* Python values to Variants and back, and calls that are made with Variants. */
#include "core.h"

TypeInfo types[V_VARIANT_MAX];
static StringName size_name, resize_name;

void variants_start(void) {
    static const uint8_t plain_sizes[V_VARIANT_MAX] = {
        [V_VECTOR2] = 8, [V_VECTOR2I] = 8, [V_RECT2] = 16, [V_RECT2I] = 16, [V_VECTOR3] = 12,
        [V_VECTOR3I] = 12, [V_TRANSFORM2D] = 24, [V_VECTOR4] = 16, [V_VECTOR4I] = 16,
        [V_PLANE] = 16, [V_QUATERNION] = 16, [V_AABB] = 24, [V_BASIS] = 36, [V_TRANSFORM3D] = 48,
        [V_PROJECTION] = 64, [V_COLOR] = 16, [V_RID] = 8,
    };
    for (int type = V_BOOL; type < V_VARIANT_MAX; type++) {
        TypeInfo *info = &types[type];
        info->to_variant = gd.get_variant_from_type_constructor(type);
        info->from_variant = gd.get_variant_to_type_constructor(type);
        info->inside = gd.variant_get_ptr_internal_getter(type);
        info->plain_size = plain_sizes[type];
        if (type == V_OBJECT) continue;
        info->make_default = gd.variant_get_ptr_constructor(type, 0);
        info->make_copy = gd.variant_get_ptr_constructor(type, 1);
        info->destroy = gd.variant_get_ptr_destructor(type);
    }
    size_name = name_from_literal("size");
    resize_name = name_from_literal("resize");
}

PyObject *variant_to_python(const Variant *variant) {
    switch (variant->type) {
    case V_NIL: Py_RETURN_NONE;
    case V_BOOL: return PyBool_FromLong(variant->boolean);
    case V_INT: return PyLong_FromLongLong(variant->integer);
    case V_FLOAT: return PyFloat_FromDouble(variant->real);
    case V_STRING: return string_to_python(types[V_STRING].inside((Variant *)variant));
    case V_STRING_NAME: return name_to_python(types[V_STRING_NAME].inside((Variant *)variant));
    case V_OBJECT: /* by id: a Variant may point at an object that is gone */
        return object_to_python(gd.object_get_instance_from_id(gd.variant_get_object_instance_id(variant)));
    default: return value_from_variant(variant);
    }
}

PyObject *variant_take(Variant *variant) {
    PyObject *value = variant_to_python(variant);
    variant_clear(variant);
    return value;
}

/* The engine's integers are signed, but its hashes and masks are written up to 2**64. */
bool integer_from_python(PyObject *value, int64_t *out) {
    int overflow;
    *out = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow > 0 && PyLong_Check(value)) *out = (int64_t)PyLong_AsUnsignedLongLong(value);
    else if (overflow) PyErr_SetString(PyExc_OverflowError, "int too big to convert");
    return *out != -1 || !PyErr_Occurred();
}

int64_t container_size(Variant *container) {
    Variant size;
    CallError error;
    gd.variant_call(container, &size_name, NULL, 0, &size, &error);
    return size.type == V_INT ? size.integer : 0;
}

void container_resize(Variant *container, int64_t size) {
    Variant wanted = {.type = V_INT, .integer = size}, result;
    CallError error;
    gd.variant_call(container, &resize_name, (const Variant *[]){&wanted}, 1, &result, &error);
}

static void make_empty(Variant *out, int type) {
    CallError error;
    gd.variant_construct(type, out, NULL, 0, &error);
}

static bool array_from_python(PyObject *sequence, Variant *out) {
    PyObject *items = PySequence_Tuple(sequence);
    if (!items) return false;
    Py_ssize_t count = PyTuple_Size(items);
    make_empty(out, V_ARRAY);
    container_resize(out, count);
    void *array = types[V_ARRAY].inside(out);
    bool done = true;
    for (Py_ssize_t i = 0; done && i < count; i++)
        done = variant_from_python(PyTuple_GetItem(items, i), gd.array_operator_index(array, i));
    Py_DECREF(items);
    return done;
}

static bool dictionary_from_python(PyObject *dict, Variant *out) {
    PyObject *items = PyMapping_Items(dict);
    if (!items) return false;
    make_empty(out, V_DICTIONARY);
    bool done = true;
    for (Py_ssize_t i = 0; done && i < PyList_Size(items); i++) {
        PyObject *key, *value;
        Variant index;
        done = PyArg_UnpackTuple(PyList_GetItem(items, i), "item", 2, 2, &key, &value) &&
               variant_from_python(key, &index);
        if (!done) break;
        Variant *place = gd.dictionary_operator_index(types[V_DICTIONARY].inside(out), &index);
        variant_clear(place);
        done = variant_from_python(value, place);
        variant_clear(&index);
    }
    Py_DECREF(items);
    return done;
}

static bool text_from_python(PyObject *text, Variant *out) {
    int type = (PyObject *)Py_TYPE(text) == hooks.StringName ? V_STRING_NAME : V_STRING;
    void *string;
    if (!(type == V_STRING ? string_from_python : name_from_python)(text, &string)) return false;
    types[type].to_variant(out, &string);
    types[type].destroy(&string);
    return true;
}

/* Whatever the engine has no word for is left to the package: numpy values, functions, boxes. */
static bool compound_from_python(PyObject *value, Variant *out) {
    if (PyList_Check(value) || PyTuple_Check(value)) return array_from_python(value, out);
    if (PyDict_Check(value)) return dictionary_from_python(value, out);
    PyObject *adapted = CALL(hooks.adapt, value);
    bool done = adapted && variant_from_python(adapted, out);
    Py_XDECREF(adapted);
    return done;
}

bool variant_from_python(PyObject *value, Variant *out) {
    *out = (Variant){0};
    if (value == Py_None) return true;
    if (PyBool_Check(value)) {
        *out = (Variant){.type = V_BOOL, .boolean = value == Py_True};
    } else if (PyFloat_CheckExact(value)) {
        *out = (Variant){.type = V_FLOAT, .real = PyFloat_AsDouble(value)};
    } else if (PyLong_Check(value)) {
        if (!integer_from_python(value, &out->integer)) return false;
        out->type = V_INT;
    } else if (PyUnicode_Check(value)) {
        return text_from_python(value, out);
    } else if (is_value(value)) {
        value_to_variant((Value *)value, out);
    } else if (is_object(value)) {
        void *pointer = object_pointer(value);
        if (!pointer) return false;
        types[V_OBJECT].to_variant(out, &pointer);
    } else {
        if (Py_EnterRecursiveCall(" while converting a value for the engine")) return false;
        bool done = compound_from_python(value, out);
        Py_LeaveRecursiveCall();
        if (!done) variant_clear(out);
        return done;
    }
    return true;
}

bool arguments_make(Arguments *arguments, PyObject *const *values, Py_ssize_t count) {
    enum { MOST = 1024 }; /* the engine copies arguments onto its stack */
    arguments->values = arguments->few_values;
    arguments->pointers = arguments->few_pointers;
    arguments->count = 0;
    if (count > MOST) return PyErr_Format(PyExc_TypeError, "the engine takes at most %d arguments", MOST);
    if (count > 8) {
        Variant *many = PyMem_Malloc(count * (sizeof(Variant) + sizeof(Variant *)));
        if (!many) return PyErr_NoMemory();
        arguments->values = many;
        arguments->pointers = (const Variant **)(many + count);
    }
    for (Py_ssize_t i = 0; i < count; i++, arguments->count++) {
        arguments->pointers[i] = &arguments->values[i];
        if (!variant_from_python(values[i], &arguments->values[i])) {
            arguments_clear(arguments);
            return false;
        }
    }
    return true;
}

void arguments_clear(Arguments *arguments) {
    for (Py_ssize_t i = 0; i < arguments->count; i++) variant_clear(&arguments->values[i]);
    if (arguments->values != arguments->few_values) PyMem_Free(arguments->values);
}

PyObject *raise_call_error(const CallError *error, PyObject *name, Py_ssize_t given) {
    switch (error->error) {
    case CALL_ERROR_INVALID_METHOD:
        return PyErr_Format(PyExc_AttributeError, "%S(): the method to call does not exist", name);
    case CALL_ERROR_INVALID_ARGUMENT:
        return PyErr_Format(PyExc_TypeError, "%S(): argument %d has the wrong type", name, error->argument + 1);
    case CALL_ERROR_TOO_MANY_ARGUMENTS:
    case CALL_ERROR_TOO_FEW_ARGUMENTS:
        return PyErr_Format(PyExc_TypeError, "%S(): expected %d arguments, got %zd", name, error->expected, given);
    default:
        return PyErr_Format(hooks.FreedObjectError, "%S(): the object to call was freed, or is null", name);
    }
}

/* call(target, name, *args): as GDScript calls a method that it knows nothing about. */
static PyObject *call(PyObject *module UNUSED, PyObject *const *args, Py_ssize_t count) {
    Arguments all;
    StringName name;
    park_if_ending();
    if (count < 2) return PyErr_Format(PyExc_TypeError, "call() takes a target and a name");
    if (!arguments_make(&all, args, count)) return NULL;
    PyObject *returned = NULL;
    if (name_from_python(args[1], &name)) {
        Variant result;
        CallError error = {0};
        PyThreadState *state = release_gil(); /* unknown code may wait for a thread */
        gd.variant_call(&all.values[0], &name, all.pointers + 2, count - 2, &result, &error);
        restore_gil(state);
        returned = error.error ? raise_call_error(&error, args[1], count - 2) : variant_to_python(&result);
        variant_clear(&result);
        types[V_STRING_NAME].destroy(&name);
    }
    arguments_clear(&all);
    return returned;
}

/* construct(type, *args): NotImplemented if no constructor takes these arguments. */
static PyObject *construct(PyObject *module UNUSED, PyObject *const *args, Py_ssize_t count) {
    Arguments all;
    Variant result;
    CallError error = {0};
    if (!arguments_make(&all, args, count)) return NULL;
    gd.variant_construct((int32_t)all.values[0].integer, &result, all.pointers + 1, count - 1, &error);
    arguments_clear(&all);
    return error.error ? Py_NewRef(Py_NotImplemented) : variant_take(&result);
}

FUNCTION(constant) {
    int type;
    PyObject *text;
    StringName name;
    Variant result;
    if (!PyArg_ParseTuple(args, "iU", &type, &text) || !name_from_python(text, &name)) return NULL;
    gd.variant_get_constant_value(type, &name, &result);
    types[V_STRING_NAME].destroy(&name);
    return variant_take(&result);
}

PyMethodDef variant_functions[] = {
    {"call", (PyCFunction)(void (*)(void))call, METH_FASTCALL, NULL},
    {"construct", (PyCFunction)(void (*)(void))construct, METH_FASTCALL, NULL},
    {"constant", constant, METH_VARARGS, NULL},
    {0},
};
