/* Copies of plain data, and the saved fields of a thing as plain data. */
#include "plain_data.h"

/* A new container may set off the garbage collector, and so any code. Copying therefore holds on to
   what it reads. Its functions return NULL after an error, and with none for what they leave. */

static PyObject *copy_value(PyObject *value, int depth);

static PyObject *copy_items(PyObject *items, int depth) {
    PyObject *copy = PySequence_List(items);
    for (Py_ssize_t i = 0; copy && i < Py_SIZE(copy); i++) {
        PyObject *item = copy_value(PyList_GetItem(copy, i), depth + 1);
        if (!item || PyList_SetItem(copy, i, item)) {
            Py_CLEAR(copy);
        }
    }
    return copy;
}

/* JSON joins two halves of a surrogate pair, so a text with any is not the same afterwards. */
static bool is_whole_text(PyObject *text) {
    bool is_whole = PyUnicode_AsUTF8AndSize(text, NULL);
    if (!is_whole) {
        PyErr_Clear();
    }
    return is_whole;
}

static PyObject *copy_dict(PyObject *dict, int depth) {
    PyObject *copy = PyDict_Copy(dict), *key, *value;
    for (Py_ssize_t at = 0; copy && PyDict_Next(copy, &at, &key, &value);) {
        bool is_text = PyUnicode_CheckExact(key) && is_whole_text(key);
        PyObject *item = is_text ? copy_value(value, depth + 1) : NULL;
        if (!item || (item != value && PyDict_SetItem(copy, key, item))) {
            Py_CLEAR(copy);
        }
        Py_XDECREF(item);
    }
    return copy;
}

static PyObject *copy_value(PyObject *value, int depth) {
    if (value == Py_None || PyBool_Check(value)) {
        return Py_NewRef(value);
    }
    if (PyLong_CheckExact(value) || PyLong_Check(value)) {
        int overflow;
        long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
        if (overflow) {
            return NULL;
        }
        return PyLong_CheckExact(value) ? Py_NewRef(value) : PyLong_FromLongLong(number);
    }
    if (PyFloat_CheckExact(value)) {
        return isfinite(PyFloat_AsDouble(value)) ? Py_NewRef(value) : NULL;
    }
    if (PyUnicode_Check(value)) {
        return is_whole_text(value) ? PyUnicode_FromObject(value) : NULL;
    }
    if (depth > DEEPEST_DATA) {
        return NULL;
    }
    if (PyDict_CheckExact(value)) {
        return copy_dict(value, depth);
    }
    return PyList_CheckExact(value) || is_ordinary_tuple(value) ? copy_items(value, depth) : NULL;
}

static PyObject *plain_copy(PyObject *Py_UNUSED(module), PyObject *value) {
    PyObject *copy = copy_value(value, 0);
    return copy || PyErr_Occurred() ? copy : Py_NewRef(Py_None);
}

/* What a tuple of names leads to. A None on the way is the answer. */
static PyObject *follow(PyObject *owner, PyObject *path) {
    PyObject *value = Py_NewRef(owner);
    for (Py_ssize_t i = 0; value && value != Py_None && i < PyTuple_Size(path); i++) {
        replace_object(&value, PyObject_GetAttr(value, PyTuple_GetItem(path, i)));
    }
    return value;
}

/* A field is a key, a path, and a function that converts it or None. The work of the function
   `plain` is done here, as far as can be. */
static PyObject *read_field(PyObject *thing, PyObject *field, PyObject *plain) {
    PyObject *path = PyTuple_GetItem(field, 1), *convert = path ? PyTuple_GetItem(field, 2) : NULL;
    PyObject *value = convert ? follow(thing, path) : NULL;
    if (!value || convert == Py_None) {
        return value;
    }
    PyObject *data = convert == plain ? copy_value(value, 0) : NULL;
    if (!data && !PyErr_Occurred()) {
        data = PyObject_CallFunctionObjArgs(convert, value, NULL);
    }
    Py_DECREF(value);
    return data;
}

static PyObject *read_fields(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *thing, *fields, *plain;
    if (!PyArg_ParseTuple(args, "OO!O", &thing, &PyTuple_Type, &fields, &plain)) {
        return NULL;
    }
    PyObject *data = PyDict_New();
    for (Py_ssize_t i = 0; data && i < Py_SIZE(fields); i++) {
        PyObject *field = PyTuple_GetItem(fields, i), *value = read_field(thing, field, plain);
        if (!value || PyDict_SetItem(data, PyTuple_GetItem(field, 0), value)) {
            Py_CLEAR(data);
        }
        Py_XDECREF(value);
    }
    return data;
}

int add_plain_copy(PyObject *module) {
    static PyMethodDef functions[] = {
        METHOD("plain_copy", plain_copy, METH_O),
        METHOD("read_fields", read_fields, METH_VARARGS),
        {0},
    };
    return PyModule_AddFunctions(module, functions);
}
