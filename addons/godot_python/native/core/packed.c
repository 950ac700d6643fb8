/* The memory of packed arrays, for numpy, bytes and memoryview. */
#include "core.h"

static struct Layout {
    const char *name, *format;
    int item_size, columns;
    void *(*readable)(const void *, int64_t), *(*writable)(void *, int64_t);
} layouts[V_VARIANT_MAX] = {
    [V_PACKED_BYTE_ARRAY] = {"byte", "B", 1, 1, NULL, NULL},
    [V_PACKED_INT32_ARRAY] = {"int32", "i", 4, 1, NULL, NULL},
    [V_PACKED_INT64_ARRAY] = {"int64", "q", 8, 1, NULL, NULL},
    [V_PACKED_FLOAT32_ARRAY] = {"float32", "f", 4, 1, NULL, NULL},
    [V_PACKED_FLOAT64_ARRAY] = {"float64", "d", 8, 1, NULL, NULL},
    [V_PACKED_VECTOR2_ARRAY] = {"vector2", "f", 4, 2, NULL, NULL},
    [V_PACKED_VECTOR3_ARRAY] = {"vector3", "f", 4, 3, NULL, NULL},
    [V_PACKED_COLOR_ARRAY] = {"color", "f", 4, 4, NULL, NULL},
    [V_PACKED_VECTOR4_ARRAY] = {"vector4", "f", 4, 4, NULL, NULL},
};

void packed_start(EngineLookup get_proc_address) {
    for (struct Layout *layout = layouts; layout < layouts + V_VARIANT_MAX; layout++) {
        char name[64];
        if (!layout->name) continue;
        snprintf(name, sizeof name, "packed_%s_array_operator_index", layout->name);
        layout->writable = get_proc_address(name);
        layout->readable = get_proc_address(strcat(name, "_const"));
    }
}

/* A view keeps a copy-on-write copy of the array, so that its memory stays put and unchanged
 * whatever is done to the original. That is why it is read-only. */
typedef struct {
    Storage array;
    Py_ssize_t shape[2], strides[2];
} Pin;

static int get_buffer(Value *value, Py_buffer *view, int flags) {
    const struct Layout *layout = &layouts[value->type];
    view->obj = NULL;
    if (flags & PyBUF_WRITABLE) {
        PyErr_SetString(PyExc_BufferError, "a view of a packed array is read-only");
        return -1;
    }
    Pin *pin = PyMem_Malloc(sizeof *pin);
    if (!pin) return PyErr_NoMemory(), -1;
    Py_ssize_t rows = container_size(&value->variant), row_size = layout->columns * layout->item_size;
    *pin = (Pin){.shape = {rows, layout->columns}, .strides = {row_size, layout->item_size}};
    types[value->type].make_copy(&pin->array, (const void *[]){value->data});
    *view = (Py_buffer){
        .buf = rows ? layout->readable(&pin->array, 0) : pin,
        .obj = Py_NewRef((PyObject *)value),
        .len = rows * row_size,
        .itemsize = layout->item_size,
        .readonly = 1,
        .ndim = layout->columns > 1 && flags & PyBUF_ND ? 2 : 1,
        .format = flags & PyBUF_FORMAT ? (char *)layout->format : NULL,
        .shape = flags & PyBUF_ND ? pin->shape : NULL,
        .strides = (flags & PyBUF_STRIDES) == PyBUF_STRIDES ? pin->strides : NULL,
        .internal = pin,
    };
    return 0;
}

static void release_buffer(Value *value, Py_buffer *view) {
    types[value->type].destroy(&((Pin *)view->internal)->array);
    PyMem_Free(view->internal);
}

const PyType_Slot buffer_slots[] = {{Py_bf_getbuffer, get_buffer}, {Py_bf_releasebuffer, release_buffer}, {0}};

/* writable_memory(array): its bytes, not pinned. Only for filling an array that was just made. */
FUNCTION(writable_memory) {
    Value *value = (Value *)args;
    if (!is_value(args) || !layouts[value->type].name) return PyErr_Format(PyExc_TypeError, "not a packed array");
    const struct Layout *layout = &layouts[value->type];
    Py_ssize_t size = container_size(&value->variant) * layout->columns * layout->item_size;
    return PyMemoryView_FromMemory(size ? layout->writable(value->data, 0) : "", size, PyBUF_WRITE);
}

PyMethodDef packed_functions[] = {{"writable_memory", writable_memory, METH_O, NULL}, {0}};
