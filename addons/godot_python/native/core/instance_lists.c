/* What a script instance tells the inspector and the scene saver about its members. The package
 * answers with the dictionaries that `Object.get_property_list` uses; here they become structs. */
#include "core.h"

static StringName can_revert_name, get_revert_name, validate_name;

static uint32_t number_at(PyObject *row, const char *key) {
    PyObject *value = row ? PyDict_GetItemString(row, key) : NULL;
    return value && !PyErr_Occurred() ? (uint32_t)PyLong_AsLongLong(value) : 0;
}

static void text_at(PyObject *row, const char *key, int type, void **out) {
    PyObject *value = row ? PyDict_GetItemString(row, key) : NULL;
    types[type].destroy(out);
    *out = NULL;
    if (value && !PyErr_Occurred()) (type == V_STRING ? string_from_python : name_from_python)(value, out);
}

static void property_fill(PropertyInfo *info, PyObject *row) {
    info->type = number_at(row, "type");
    info->hint = number_at(row, "hint");
    info->usage = number_at(row, "usage");
    text_at(row, "name", V_STRING_NAME, info->name);
    text_at(row, "class_name", V_STRING_NAME, info->class_name);
    text_at(row, "hint_string", V_STRING, info->hint_string);
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) Py_FatalError("out of memory");
    return memory;
}

static void property_make(PropertyInfo *info, PyObject *row) {
    void **strings = allocate(3, sizeof *strings);
    *info = (PropertyInfo){.name = strings, .class_name = strings + 1, .hint_string = strings + 2};
    property_fill(info, row);
}

static void property_free(const PropertyInfo *info) {
    types[V_STRING_NAME].destroy(info->name);
    types[V_STRING_NAME].destroy(info->class_name);
    types[V_STRING].destroy(info->hint_string);
    free(info->name);
}

static PropertyInfo *properties_make(PyObject *rows, uint32_t *count) {
    *count = rows ? PyList_Size(rows) : 0;
    PropertyInfo *list = allocate(*count, sizeof *list);
    for (uint32_t i = 0; i < *count; i++) property_make(&list[i], PyList_GetItem(rows, i));
    return list;
}

static void free_property_list(void *data UNUSED, const PropertyInfo *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) property_free(&list[i]);
    free((void *)list);
}

static const PropertyInfo *get_property_list(void *data, uint32_t *count) {
    Entry entry;
    *count = 0;
    if (!instance_enter(&entry, data)) return NULL;
    PyObject *rows = CALL(hooks.property_list, (PyObject *)((Instance *)data)->self);
    PropertyInfo *list = properties_make(rows, count);
    Py_XDECREF(rows);
    leave(&entry);
    return list;
}

static const MethodInfo *get_method_list(void *data, uint32_t *count) {
    Entry entry;
    *count = 0;
    if (!instance_enter(&entry, data)) return NULL;
    PyObject *rows = CALL(hooks.method_list, (PyObject *)((Instance *)data)->self);
    *count = rows ? PyList_Size(rows) : 0;
    MethodInfo *list = allocate(*count, sizeof *list);
    for (uint32_t i = 0; i < *count; i++) {
        PyObject *row = PyList_GetItem(rows, i);
        list[i].name = allocate(1, sizeof(StringName));
        text_at(row, "name", V_STRING_NAME, list[i].name);
        list[i].flags = number_at(row, "flags");
        property_make(&list[i].return_value, PyDict_GetItemString(row, "return"));
        list[i].arguments = properties_make(PyDict_GetItemString(row, "args"), &list[i].argument_count);
    }
    Py_XDECREF(rows);
    leave(&entry);
    return list;
}

static void free_method_list(void *data, const MethodInfo *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        types[V_STRING_NAME].destroy(list[i].name);
        free(list[i].name);
        property_free(&list[i].return_value);
        free_property_list(data, list[i].arguments, list[i].argument_count);
    }
    free((void *)list);
}

static int32_t get_property_type(void *data, const StringName *name, uint8_t *valid) {
    Entry entry;
    int64_t type = V_NIL;
    *valid = false;
    if (!instance_find(data, *name) || !instance_enter(&entry, data)) return V_NIL;
    PyObject *result = PyObject_CallFunction(hooks.property_type, "ON", ((Instance *)data)->self, name_to_text(name));
    *valid = result && result != Py_None && integer_from_python(result, &type);
    Py_XDECREF(result);
    leave(&entry);
    return *valid ? type : V_NIL;
}

static uint8_t validate_property(void *data, PropertyInfo *info) {
    Entry entry;
    if (!instance_find(data, validate_name) || !instance_enter(&entry, data)) return false;
    PyObject *row = PyObject_CallFunction(
        hooks.validate_property, "O{sNsNsNsisIsI}", ((Instance *)data)->self, "name", name_to_text(info->name),
        "class_name", name_to_text(info->class_name), "hint_string", string_to_python(info->hint_string),
        "type", info->type, "hint", info->hint, "usage", info->usage);
    if (row) property_fill(info, row);
    Py_XDECREF(row);
    leave(&entry);
    return row != NULL;
}

/* Calls a script's `method(name)`, if it has one. */
static void ask(Instance *instance, StringName method, const StringName *name, Variant *result) {
    const struct Member *member = instance_find(instance, method);
    Entry entry;
    Variant argument;
    if (!member || !member->function || !instance_enter(&entry, instance)) return;
    types[V_STRING_NAME].to_variant(&argument, name);
    call_with_variants(member->function, (PyObject *)instance->self, (const Variant *[]){&argument}, 1, result);
    variant_clear(&argument);
    leave(&entry);
}

static uint8_t can_revert(void *data, const StringName *name) {
    Variant result = {0};
    ask(data, can_revert_name, name, &result);
    bool can = gd.variant_booleanize(&result);
    variant_clear(&result);
    return can;
}

static uint8_t get_revert(void *data, const StringName *name, Variant *result) {
    variant_clear(result);
    ask(data, get_revert_name, name, result);
    return result->type != V_NIL;
}

void instance_lists_start(ScriptInstanceInfo3 *info) {
    can_revert_name = name_from_literal("_property_can_revert");
    get_revert_name = name_from_literal("_property_get_revert");
    validate_name = name_from_literal("_validate_property");
    info->get_property_list_func = get_property_list;
    info->free_property_list_func = free_property_list;
    info->get_method_list_func = get_method_list;
    info->free_method_list_func = free_method_list;
    info->get_property_type_func = get_property_type;
    info->validate_property_func = validate_property;
    info->property_can_revert_func = can_revert;
    info->property_get_revert_func = get_revert;
}
