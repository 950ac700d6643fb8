/* Strings and StringNames. Names are cached both ways, as making one takes the engine's lock. */
#include "core.h"

enum { CACHE_SIZE = 2048, MOST_LITERALS = 32 };

/* Each row owns its name and its Python objects. A collision replaces the row. */
static struct Row {
    StringName name;
    PyObject *text, *typed;
} by_name[CACHE_SIZE], by_text[CACHE_SIZE];

static StringName literals[MOST_LITERALS];
static int literal_count;

PyObject *string_to_python(const String *string) {
    int64_t length = gd.string_to_utf32_chars(string, NULL, 0);
    if (!length) return PyUnicode_FromString("");
    int little_endian = -1;
    const char *units = (const char *)gd.string_operator_index_const(string, 0);
    return PyUnicode_DecodeUTF32(units, length * 4, "replace", &little_endian);
}

/* The engine's parser drops one byte-order mark and stops at a NUL, which its strings cannot hold.
 * So such a text gets a mark to drop, and U+FFFD for each NUL, as in a GDScript literal. */
static const char *to_utf8(PyObject *text, Py_ssize_t *size, PyObject **keep) {
    const char *utf8 = PyUnicode_AsUTF8AndSize(text, size);
    *keep = NULL;
    if (!utf8 || (strncmp(utf8, "\uFEFF", 3) && strlen(utf8) == (size_t)*size)) return utf8;
    PyObject *marked = PyUnicode_FromFormat("%c%U", 0xFEFF, text);
    if (marked) *keep = PyObject_CallMethod(marked, "replace", "CC", 0, 0xFFFD);
    Py_XDECREF(marked);
    return *keep ? PyUnicode_AsUTF8AndSize(*keep, size) : NULL;
}

bool string_from_python(PyObject *text, String *out) {
    Py_ssize_t size;
    PyObject *keep;
    const char *utf8 = to_utf8(text, &size, &keep);
    *out = NULL;
    if (utf8) gd.string_new_with_utf8_chars_and_len2(out, utf8, size);
    Py_XDECREF(keep);
    return utf8;
}

static void copy_name(StringName *out, const StringName *name) {
    types[V_STRING_NAME].make_copy(out, (const void *[]){name});
}

static void row_replace(struct Row *row, const StringName *name, PyObject *text) {
    struct Row old = *row;
    *row = (struct Row){.text = Py_XNewRef(text)};
    copy_name(&row->name, name);
    types[V_STRING_NAME].destroy(&old.name);
    Py_XDECREF(old.text);
    Py_XDECREF(old.typed);
}

static struct Row *row_of(const StringName *name) {
    return &by_name[((uintptr_t)*name >> 4) % CACHE_SIZE];
}

PyObject *name_to_text(const StringName *name) {
    struct Row *row = row_of(name);
    if (row->text && row->name == *name) return Py_NewRef(row->text);
    Variant variant;
    String string;
    types[V_STRING_NAME].to_variant(&variant, name);
    gd.variant_stringify(&variant, &string);
    PyObject *text = string_to_python(&string);
    types[V_STRING].destroy(&string);
    variant_clear(&variant);
    if (text) row_replace(row, name, text);
    return text;
}

PyObject *name_to_python(const StringName *name) {
    struct Row *row = row_of(name);
    if (row->typed && row->name == *name) return Py_NewRef(row->typed);
    PyObject *text = name_to_text(name);
    PyObject *typed = text ? CALL(hooks.StringName, text) : NULL;
    if (typed && row->text == text && !row->typed) row->typed = Py_NewRef(typed);
    Py_XDECREF(text);
    return typed;
}

bool name_from_python(PyObject *text, StringName *out) {
    *out = NULL;
    bool exact = PyUnicode_CheckExact(text);
    struct Row *row = exact ? &by_text[(size_t)PyObject_Hash(text) % CACHE_SIZE] : NULL;
    if (row && row->text && (row->text == text || PyUnicode_Compare(row->text, text) == 0)) {
        copy_name(out, &row->name);
        return true;
    }
    Py_ssize_t size;
    PyObject *keep;
    const char *utf8 = to_utf8(text, &size, &keep);
    if (utf8) gd.string_name_new_with_utf8_chars_and_len(out, utf8, size);
    if (utf8 && row) row_replace(row, out, text);
    Py_XDECREF(keep);
    return utf8;
}

StringName name_from_literal(const char *text) {
    if (literal_count == MOST_LITERALS) Py_FatalError("raise MOST_LITERALS");
    gd.string_name_new_with_utf8_chars_and_len(&literals[literal_count], text, strlen(text));
    return literals[literal_count++];
}

void names_release(void) {
    StringName none = NULL;
    for (int i = 0; i < CACHE_SIZE; i++) {
        row_replace(&by_name[i], &none, NULL);
        row_replace(&by_text[i], &none, NULL);
    }
    while (literal_count) types[V_STRING_NAME].destroy(&literals[--literal_count]);
}

/* Writes what the engine should print for a Python object into an empty String. Takes the GIL. */
bool describe(PyObject *object, String *out) {
    Entry entry;
    if (!enter(&entry, 0)) return false;
    PyObject *text = CALL(hooks.describe, object);
    bool done = text && text != Py_None && string_from_python(text, out);
    Py_XDECREF(text);
    leave(&entry);
    return done;
}
