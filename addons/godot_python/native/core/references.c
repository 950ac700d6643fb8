/* Reference counts of the engine's RefCounted objects.
 *
 * A wrapper holds one engine reference. A script instance in turn holds its wrapper, but only
 * while someone else holds the object too; otherwise neither side could ever free the pair.
 * Nothing may be destroyed from inside the engine's own `unreference`, and nothing is destroyed on
 * a thread of Python's collector, so those cases wait in a queue for the main thread. */
#include "core.h"

static const void *take_bind, *drop_bind, *count_bind;

typedef struct Waiting {
    struct Waiting *next;
    uint64_t id;
    bool owns_reference;
} Waiting;

static _Atomic(Waiting *) queue;

void references_start(void) {
    take_bind = method_bind("RefCounted", "init_ref", 2240911060);
    drop_bind = method_bind("RefCounted", "unreference", 2240911060);
    count_bind = method_bind("RefCounted", "get_reference_count", 3905245786);
}

/* False for an object that is already dying. */
bool reference_take(void *pointer) {
    uint8_t taken = false;
    gd.object_method_bind_ptrcall(take_bind, pointer, NULL, &taken);
    return taken;
}

void reference_drop(void *pointer) {
    uint8_t last = false;
    gd.object_method_bind_ptrcall(drop_bind, pointer, NULL, &last);
    if (last) gd.object_destroy(pointer);
}

int64_t reference_count(void *pointer) {
    int64_t count = 0;
    gd.object_method_bind_ptrcall(count_bind, pointer, NULL, &count);
    return count;
}

static void enqueue(uint64_t id, bool owns_reference) {
    Waiting *waiting = malloc(sizeof *waiting);
    if (!waiting) return;
    *waiting = (Waiting){queue, id, owns_reference};
    while (!atomic_compare_exchange_weak(&queue, &waiting->next, waiting)) {}
    drain_wanted = true;
}

/* Asks the main thread to see whether this object's script instance should let go. */
void reference_recheck(uint64_t id) { enqueue(id, false); }

void reference_drop_wrapper(Object *object) {
    if (!object->counted) return;
    object->counted = false;
    if (on_main_thread) reference_drop(object->pointer);
    else enqueue(object->id, true);
}

static void recheck(uint64_t id) {
    Object *object = wrapper_find(id);
    if (object && object->counted && object->instance && reference_count(object->pointer) == 1)
        instance_weaken(object->instance);
}

void references_settle(void) {
    for (Waiting *waiting; queue && (waiting = atomic_exchange(&queue, NULL));)
        for (Waiting *next; waiting; waiting = next) {
            void *pointer = gd.object_get_instance_from_id(waiting->id);
            if (pointer && waiting->owns_reference) reference_drop(pointer);
            else if (pointer) recheck(waiting->id);
            next = waiting->next;
            free(waiting);
        }
}

void references_release(void) {
    references_settle();
    PyObject *wrappers = all_wrappers();
    for (Py_ssize_t i = 0; wrappers && i < PyList_Size(wrappers); i++)
        reference_drop_wrapper((Object *)PyList_GetItem(wrappers, i));
    Py_XDECREF(wrappers);
    references_settle();
}
