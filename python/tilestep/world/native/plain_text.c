/* Plain data as JSON. Its bytes decide hashes. */
#include "plain_data.h"

enum { FIRST_ROOM = 2048, FEW_KEYS = 32 };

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
    unsigned long long left = number;
    if (number < 0) {
        left = 0 - left;
    }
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
    if (depth > DEEPEST_DATA) {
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

int add_plain_text(PyObject *module) {
    static PyMethodDef functions[] = {
        METHOD("sorted_json", sorted_json, METH_O),
        METHOD("ordered_json", ordered_json, METH_O),
        {0},
    };
    return PyModule_AddFunctions(module, functions);
}
