/* Writes and copies ordinary plain data as Python's `json` would, without its cost for each call.

   What is not ordinary, such as a key that is no text or text that needs escapes, is left to
   `json`, and so are all errors. The bytes decide hashes. See _plain.py. */
#include "objects.h"

enum { DEEPEST = 50, FIRST_ROOM = 2048, FEW_KEYS = 32 };

typedef struct {
    char *bytes, first[FIRST_ROOM];
    size_t size, room;
    bool sorts;
} Writer;

typedef struct {
    const char *key;
    Py_ssize_t size;
    PyObject *value;
} Entry;

/* Nothing that the writer calls runs Python code, so it borrows all that it reads. Its functions
   return false, with no error, for what they leave to `json`. */

static bool grow(Writer *self, size_t more) {
    size_t room = 2 * (self->size + more);
    char *larger = malloc(room);
    if (!larger) {
        return false;
    }
    memcpy(larger, self->bytes, self->size);
    if (self->bytes != self->first) {
        free(self->bytes);
    }
    self->bytes = larger;
    self->room = room;
    return true;
}

static inline bool write_bytes(Writer *self, const char *bytes, size_t size) {
    if (size > self->room - self->size && !grow(self, size)) {
        return false;
    }
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
    return true;
}

#define WRITE(literal) write_bytes(self, literal, sizeof literal - 1)

/* The characters of a text that needs no escapes, or NULL. */
static const char *bare_text(PyObject *text, Py_ssize_t *size) {
    const char *bytes = PyUnicode_AsUTF8AndSize(text, size);
    if (!bytes) {
        PyErr_Clear(); /* Half a surrogate pair. */
        return NULL;
    }
    for (Py_ssize_t i = 0; i < *size; i++) {
        unsigned char byte = bytes[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
            return NULL;
        }
    }
    return bytes;
}

static bool write_text(Writer *self, const char *bytes, Py_ssize_t size) {
    return bytes && WRITE("\"") && write_bytes(self, bytes, size) && WRITE("\"");
}

static bool write_whole(Writer *self, PyObject *value) {
    int overflow;
    long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    unsigned long long left = number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number;
    char digits[24], *end = digits + sizeof digits, *start = end;
    do {
        *--start = (char)('0' + left % 10);
        left /= 10;
    } while (left);
    if (number < 0) {
        *--start = '-';
    }
    return !overflow && write_bytes(self, start, end - start);
}

static bool write_float(Writer *self, double number) {
    if (!isfinite(number)) {
        return false;
    }
    char *text = PyOS_double_to_string(number, 'r', 0, Py_DTSF_ADD_DOT_0, NULL);
    if (!text) {
        PyErr_Clear();
        return false;
    }
    bool is_written = write_bytes(self, text, strlen(text));
    PyMem_Free(text);
    return is_written;
}

static bool write_value(Writer *self, PyObject *value, int depth);

static bool write_items(Writer *self, PyObject *items, PyObject *(*item_at)(PyObject *, Py_ssize_t),
                        int depth) {
    bool is_written = WRITE("[");
    for (Py_ssize_t i = 0; is_written && i < Py_SIZE(items); i++) {
        is_written = (!i || WRITE(",")) && write_value(self, item_at(items, i), depth + 1);
    }
    return is_written && WRITE("]");
}

static int compare_keys(const void *one, const void *other) {
    return strcmp(((const Entry *)one)->key, ((const Entry *)other)->key);
}

static bool read_entries(PyObject *dict, Entry *entry) {
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value); entry++) {
        entry->value = value;
        if (!PyUnicode_CheckExact(key) || !(entry->key = bare_text(key, &entry->size))) {
            return false;
        }
    }
    return true;
}

static bool write_dict(Writer *self, PyObject *dict, int depth) {
    Py_ssize_t count = PyDict_Size(dict);
    Entry few[FEW_KEYS], *entries = count <= FEW_KEYS ? few : malloc(count * sizeof(Entry));
    bool is_written = entries && read_entries(dict, entries) && WRITE("{");
    if (is_written && self->sorts) {
        qsort(entries, count, sizeof(Entry), compare_keys);
    }
    for (Py_ssize_t i = 0; is_written && i < count; i++) {
        is_written = (!i || WRITE(",")) && write_text(self, entries[i].key, entries[i].size) &&
                     WRITE(":") && write_value(self, entries[i].value, depth + 1);
    }
    if (entries != few) {
        free(entries);
    }
    return is_written && WRITE("}");
}

/* A named tuple is one; a subclass that gives out other items than it holds is not. */
static bool is_ordinary_tuple(PyObject *value) {
    return PyTuple_CheckExact(value) ||
           (PyTuple_Check(value) &&
            PyType_GetSlot(Py_TYPE(value), Py_tp_iter) == PyType_GetSlot(&PyTuple_Type, Py_tp_iter));
}

static bool write_value(Writer *self, PyObject *value, int depth) {
    if (value == Py_None) {
        return WRITE("null");
    }
    if (PyBool_Check(value)) {
        return value == Py_True ? WRITE("true") : WRITE("false");
    }
    if (PyLong_CheckExact(value) || PyLong_Check(value)) {
        return write_whole(self, value);
    }
    if (PyFloat_CheckExact(value)) {
        return write_float(self, PyFloat_AsDouble(value));
    }
    if (depth > DEEPEST) {
        return false;
    }
    if (PyList_CheckExact(value)) {
        return write_items(self, value, PyList_GetItem, depth);
    }
    if (PyDict_CheckExact(value)) {
        return write_dict(self, value, depth);
    }
    if (PyUnicode_Check(value)) {
        Py_ssize_t size;
        const char *bytes = bare_text(value, &size);
        return write_text(self, bytes, size);
    }
    return is_ordinary_tuple(value) && write_items(self, value, PyTuple_GetItem, depth);
}

static PyObject *text_of(PyObject *value, bool sorts) {
    Writer self;
    self.bytes = self.first;
    self.size = 0;
    self.room = FIRST_ROOM;
    self.sorts = sorts;
    PyObject *text = write_value(&self, value, 0) ? PyBytes_FromStringAndSize(self.bytes, self.size)
                                                  : Py_NewRef(Py_None);
    if (self.bytes != self.first) {
        free(self.bytes);
    }
    return text;
}

static PyObject *sorted_json(PyObject *Py_UNUSED(module), PyObject *value) {
    return text_of(value, true);
}

static PyObject *ordered_json(PyObject *Py_UNUSED(module), PyObject *value) {
    return text_of(value, false);
}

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
    if (depth > DEEPEST) {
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

static PyObject *shared_ends(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *one, *other;
    Py_ssize_t size, other_size, head = 0, tail = 0;
    if (!PyArg_ParseTuple(args, "y#y#", &one, &size, &other, &other_size)) {
        return NULL;
    }
    Py_ssize_t most = size < other_size ? size : other_size;
    for (Py_ssize_t step = 256; step; step /= 16) {
        while (head + step <= most && !memcmp(one + head, other + head, step)) {
            head += step;
        }
    }
    for (Py_ssize_t step = 256; step; step /= 16) {
        while (head + tail + step <= most &&
               !memcmp(one + size - tail - step, other + other_size - tail - step, step)) {
            tail += step;
        }
    }
    return Py_BuildValue("nn", head, tail);
}

int add_plain_data(PyObject *module) {
    static PyMethodDef functions[] = {
        METHOD("sorted_json", sorted_json, METH_O),
        METHOD("ordered_json", ordered_json, METH_O),
        METHOD("plain_copy", plain_copy, METH_O),
        METHOD("read_fields", read_fields, METH_VARARGS),
        METHOD("shared_ends", shared_ends, METH_VARARGS),
        {0},
    };
    return PyModule_AddFunctions(module, functions);
}
