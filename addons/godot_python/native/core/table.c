/* The names of a script class. The engine tries the script first for every virtual, property and
 * notification, several times a frame for each node, so a miss must not cost the GIL. */
#include "core.h"

/* Another thread may be reading a table that a reload has replaced, so all live until the end. */
static Table *newest;

static struct Member *place_of(const Table *table, StringName name) {
    size_t i = (uintptr_t)name >> 4;
    while (table->members[i & table->mask].name && table->members[i & table->mask].name != name) i++;
    return (struct Member *)&table->members[i & table->mask];
}

const struct Member *table_find(const Table *table, StringName name) {
    const struct Member *member = place_of(table, name);
    return member->name ? member : NULL;
}

/* make_table({name: function or None}, notify or None, catch_all) */
FUNCTION(make_table) {
    PyObject *members, *notify, *text, *function;
    int catch_all;
    if (!PyArg_ParseTuple(args, "O!Op", &PyDict_Type, &members, &notify, &catch_all)) return NULL;
    size_t size = 8;
    while (size < 3 * (size_t)PyDict_Size(members)) size *= 2;
    Table *table = calloc(1, sizeof *table + size * sizeof *table->members);
    if (!table) return PyErr_NoMemory();
    *table = (Table){newest, notify == Py_None ? NULL : Py_NewRef(notify), catch_all, size - 1};
    newest = table;
    for (Py_ssize_t position = 0; PyDict_Next(members, &position, &text, &function);) {
        StringName name;
        if (!name_from_python(text, &name)) return NULL;
        *place_of(table, name) = (struct Member){name, function == Py_None ? NULL : Py_NewRef(function)};
    }
    return PyCapsule_New(table, "table", NULL);
}

void tables_release(void) {
    for (Table *table = newest; table; table = table->older)
        for (size_t i = 0; i <= table->mask; i++) types[V_STRING_NAME].destroy(&table->members[i].name);
}

PyMethodDef table_functions[] = {{"make_table", make_table, METH_VARARGS, NULL}, {0}};
