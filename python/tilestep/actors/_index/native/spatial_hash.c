#include "spatial_hash.h"

PyTypeObject *spatial_hash_type;

enum { FIRST_SLOTS = 8, FIRST_ROOM = 4 };

static Bucket **slot_of(const SpatialHash *hash, int64_t column, int64_t row) {
    uint64_t mixed = (uint64_t)column * 0x9E3779B97F4A7C15u + (uint64_t)row * 0xC2B2AE3D27D4EB4Fu;
    return &hash->table[(mixed >> 32) & (hash->slots - 1)];
}

/* Where the bucket is linked, or would be. */
static Bucket **link_of(const SpatialHash *hash, int64_t column, int64_t row) {
    Bucket **link = slot_of(hash, column, row);
    while (*link && ((*link)->column != column || (*link)->row != row)) {
        link = &(*link)->next;
    }
    return link;
}

const Bucket *hash_bucket(const SpatialHash *hash, int64_t column, int64_t row) {
    return *link_of(hash, column, row);
}

void hash_load_early(const SpatialHash *hash, Span span, Depth depth) {
    for (int64_t column = span.x0; column <= span.x1 && column <= span.x0 + 1; column++) {
        for (int64_t row = span.y0; row <= span.y1 && row <= span.y0 + 1; row++) {
            Bucket **slot = slot_of(hash, column, row);
            if (depth == SLOTS) {
                load_early(slot, sizeof *slot);
            } else if (depth == BUCKETS && *slot) {
                load_early(*slot, sizeof(Bucket) + FIRST_ROOM * sizeof(PyObject *));
            } else if (depth == ITEMS) {
                const Bucket *bucket = hash_bucket(hash, column, row);
                for (int i = 0; bucket && i < bucket->count; i++) {
                    load_early(bucket->items[i], 64);
                }
            }
        }
    }
}

static bool resize(SpatialHash *hash, size_t slots) {
    Bucket **old = hash->table, **table = calloc(slots, sizeof *table);
    size_t old_slots = hash->slots;
    if (!table) {
        return PyErr_NoMemory();
    }
    hash->table = table;
    hash->slots = slots;
    for (size_t slot = 0; slot < old_slots; slot++) {
        while (old[slot]) {
            Bucket *bucket = old[slot];
            old[slot] = bucket->next;
            bucket->next = NULL;
            *link_of(hash, bucket->column, bucket->row) = bucket;
        }
    }
    free(old);
    return true;
}

static int index_in(const Bucket *bucket, const PyObject *item) {
    for (int i = 0; bucket && i < bucket->count; i++) {
        if (bucket->items[i] == item) {
            return i;
        }
    }
    return -1;
}

static bool put_in(SpatialHash *hash, PyObject *item, int64_t column, int64_t row) {
    if (2 * hash->bucket_count > hash->slots && !resize(hash, 2 * hash->slots)) {
        return false;
    }
    Bucket **link = link_of(hash, column, row), *bucket = *link;
    if (index_in(bucket, item) >= 0) {
        return true;
    }
    if (!bucket || bucket->count == bucket->room) {
        int room = bucket ? 2 * bucket->room : FIRST_ROOM;
        if (!(bucket = realloc(bucket, sizeof(Bucket) + room * sizeof(PyObject *)))) {
            return PyErr_NoMemory();
        }
        if (!*link) {
            *bucket = (Bucket){.column = column, .row = row};
            hash->bucket_count++;
        }
        bucket->room = room;
        *link = bucket;
    }
    bucket->items[bucket->count++] = item;
    return true;
}

static void take_out(SpatialHash *hash, PyObject *item, int64_t column, int64_t row) {
    Bucket **link = link_of(hash, column, row), *bucket = *link;
    int at = index_in(bucket, item);
    if (at < 0) {
        return;
    }
    bucket->count--;
    memmove(&bucket->items[at], &bucket->items[at + 1], (bucket->count - at) * sizeof(PyObject *));
    if (!bucket->count) {
        *link = bucket->next;
        hash->bucket_count--;
        free(bucket);
    }
}

bool hash_admit(SpatialHash *hash, PyObject *item) {
    return !PyDict_SetItem(hash->members, item, Py_None);
}

bool hash_file(SpatialHash *hash, PyObject *item, Span span) {
    if (is_huge(span)) {
        return !PyDict_SetItem(hash->huge, item, Py_None);
    }
    for (int64_t column = span.x0; column <= span.x1; column++) {
        for (int64_t row = span.y0; row <= span.y1; row++) {
            if (!put_in(hash, item, column, row)) {
                return false;
            }
        }
    }
    return true;
}

bool hash_unfile(SpatialHash *hash, PyObject *item, Span span) {
    if (is_huge(span)) {
        return !PyDict_DelItem(hash->huge, item);
    }
    for (int64_t column = span.x0; column <= span.x1; column++) {
        for (int64_t row = span.y0; row <= span.y1; row++) {
            take_out(hash, item, column, row);
        }
    }
    return true;
}

bool hash_remove(SpatialHash *hash, PyObject *item, Span span) {
    return hash_unfile(hash, item, span) && !PyDict_DelItem(hash->members, item);
}

PyObject *hash_near(SpatialHash *hash, Span span) {
    if (is_huge(span)) {
        return PyDict_Copy(hash->members);
    }
    PyObject *found = PyDict_Copy(hash->huge);
    for (int64_t column = span.x0; column <= span.x1; column++) {
        for (int64_t row = span.y0; row <= span.y1; row++) {
            const Bucket *bucket = hash_bucket(hash, column, row);
            for (int i = 0; found && bucket && i < bucket->count; i++) {
                if (PyDict_SetItem(found, bucket->items[i], Py_None)) {
                    Py_CLEAR(found);
                }
            }
        }
    }
    return found;
}

static PyObject *create(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *key = Py_None;
    if (!PyArg_ParseTuple(args, "|O", &key)) {
        return NULL;
    }
    SpatialHash *self = (SpatialHash *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->key = Py_NewRef(key);
    if (!(self->members = PyDict_New()) || !(self->huge = PyDict_New()) ||
        !resize(self, FIRST_SLOTS)) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static int traverse(SpatialHash *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->members);
    Py_VISIT(self->huge);
    Py_VISIT(self->key);
    return 0;
}

static int clear(SpatialHash *self) {
    for (; self->slots; self->slots--) {
        for (Bucket *bucket = self->table[self->slots - 1], *next; bucket; bucket = next) {
            next = bucket->next;
            free(bucket);
        }
    }
    free(self->table);
    self->table = NULL;
    Py_CLEAR(self->members);
    Py_CLEAR(self->huge);
    Py_CLEAR(self->key);
    return 0;
}

static int as_span(PyObject *edges, Span *span) {
    Box box;
    if (!PyArg_ParseTuple(edges, "dddd", &box.left, &box.top, &box.right, &box.bottom)) {
        return false;
    }
    *span = span_of(box);
    return true;
}

static PyObject *add(SpatialHash *self, PyObject *args) {
    PyObject *item;
    Span span;
    return none_if(PyArg_ParseTuple(args, "OO&", &item, as_span, &span) && hash_admit(self, item) &&
                   hash_file(self, item, span));
}

static PyObject *remove_item(SpatialHash *self, PyObject *args) {
    PyObject *item;
    Span span;
    return none_if(PyArg_ParseTuple(args, "OO&", &item, as_span, &span) &&
                   hash_remove(self, item, span));
}

static PyObject *near_box(SpatialHash *self, PyObject *edges) {
    Span span;
    return as_span(edges, &span) ? hash_near(self, span) : NULL;
}

int add_spatial_hash(PyObject *module) {
    static PyMethodDef methods[] = {
        METHOD("add", add, METH_VARARGS),
        METHOD("remove", remove_item, METH_VARARGS),
        METHOD("near", near_box, METH_O),
        {0},
    };
    static PyMemberDef members[] = {
        {"members", T_OBJECT_EX, offsetof(SpatialHash, members), READONLY, NULL},
        {"key", T_OBJECT_EX, offsetof(SpatialHash, key), READONLY, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        LIFE_SLOTS(create, traverse, clear),
        {Py_tp_methods, methods},
        {Py_tp_members, members},
        {0},
    };
    static PyType_Spec spec = {"tilestep.SpatialHash", sizeof(SpatialHash), 0, COLLECTED, slots};
    return add_kept_type(module, &spec, &spatial_hash_type);
}
