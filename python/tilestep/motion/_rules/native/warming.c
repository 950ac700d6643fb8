/* A step touches some twenty objects, and waiting for memory would be most of its time. So those
   of many steps are asked for together, a link further down in each pass. It changes nothing. */
#include "plain_steps.h"

/* The sizes below are about those of the objects. One that is off costs only time.
   So many steps' objects fit in the processor's cache; for fewer than FEW it is not worth it. */
enum { MANY = 256, FEW = 3, BATCH = 64 };

typedef struct {
    PyObject *alarms[MANY];
    int count;
} Batch;

/* Freeing a tuple reads the collector's two words before it. */
#define TUPLE(tuple, size) (const char *)(tuple) - 16, 40 + 8 * (size)

/* The compiler drops the call of a function that only fetches, unless it is inlined. */
INLINE void fetch(const void *object, int bytes) {
    for (int offset = 0; offset < bytes; offset += 64) {
        __builtin_prefetch((const char *)object + offset, 1);
    }
    __builtin_prefetch((const char *)object + bytes - 1, 1);
}

INLINE void fetch_own(PyObject *alarm) {
    fetch(SLOT(alarm, PlainSteps, _run), 128);
    fetch(SLOT(alarm, PlainSteps, _tile), 112);
    fetch(SLOT(alarm, PlainSteps, _waiter), 160);
    fetch(SLOT(alarm, PlainSteps, _claim), 88);
    fetch(TUPLE(SLOT(alarm, PlainSteps, _cell), 2));
    fetch(SLOT(alarm, PlainSteps, time), 1);
}

INLINE void fetch_parts(PyObject *alarm) {
    PyObject *run = SLOT(alarm, PlainSteps, _run);
    PyObject *tile = SLOT(alarm, PlainSteps, _tile);
    fetch(SLOT(run, MoverController, _stepper), 128);
    fetch(SLOT(run, MoverController, queue), 64);
    fetch(SLOT(run, MoverController, task), 160);
    fetch(SLOT(tile, DynamicTile, _mover), 72);
    fetch(SLOT(tile, DynamicTile, _walker), 112);
    fetch(SLOT(tile, DynamicTile, _sprite), 64);
}

INLINE void fetch_rules(PyObject *alarm) {
    PyObject *run = SLOT(alarm, PlainSteps, _run);
    PyObject *stepper = SLOT(run, MoverController, _stepper);
    PyObject *walker = SLOT(SLOT(alarm, PlainSteps, _tile), DynamicTile, _walker);
    fetch(SLOT(stepper, Stepper, rules), 88);
    fetch(TUPLE(SLOT(stepper, Stepper, timing), 4));
    fetch(SLOT(SLOT(run, MoverController, task), Task, time), 1);
    if (IS(walker, Walker)) {
        PyObject *claim = SLOT(walker, Walker, claim);
        fetch(holder_of(walker), 128);
        fetch(IS(claim, Claim) ? SLOT(claim, Claim, target) : claim, 40);
    }
}

INLINE void fetch_records(PyObject *alarm) {
    PyObject *stepper = SLOT(SLOT(alarm, PlainSteps, _run), MoverController, _stepper);
    PyObject *rules = SLOT(stepper, Stepper, rules);
    PyObject *timing = SLOT(stepper, Stepper, timing);
    if (IS(rules, HeroSteps)) {
        fetch(SLOT(rules, HeroSteps, verdict), 112);
    }
    if (PyTuple_CheckExact(timing)) {
        fetch(PyTuple_GetItem(timing, 2), 1);
        fetch(PyTuple_GetItem(timing, 3), 1);
    }
}

/* The rows round the cell from which it will next step. */
INLINE void fetch_cells(PyObject *alarm) {
    PyObject *walker = SLOT(SLOT(alarm, PlainSteps, _tile), DynamicTile, _walker);
    const Holder *holder = IS(walker, Walker) ? holder_of(walker) : NULL;
    if (holder && holder->count) {
        Point at = holder->holds[holder->count > 1].at;
        for (int y = -1; y <= 1; y++) {
            fetch(bucket_of(holder->floor, (Point){at.x, (unsigned)at.y + y}), 1);
        }
    }
}

/* These lie behind calls, so they are read. The reads of several steps still overlap. */
static void read_next_step(PyObject *alarm) {
    PyObject *queue = SLOT(SLOT(alarm, PlainSteps, _run), MoverController, queue);
    if (PyObject_Size(queue)) {
        Py_XDECREF(PySequence_GetItem(queue, 0));
    }
}

static void read_listing(PyObject *alarm) {
    PyObject *layer = SLOT(SLOT(alarm, PlainSteps, _tile), DynamicTile, _layer);
    PyObject *cell = SLOT(alarm, PlainSteps, _cell);
    PyDict_GetItemWithError(SLOT(layer, DynamicLayer, _by_cell), cell);
}

#define FOR_EACH(batch, pass)                \
    for (int i = 0; i < batch->count; i++) { \
        pass(batch->alarms[i]);              \
    }

static void warm(Batch *batch) {
    int kept = 0;
    for (int i = 0; i < batch->count; i++) {
        if (IS(batch->alarms[i], PlainSteps)) {
            batch->alarms[kept++] = batch->alarms[i];
        }
    }
    batch->count = kept;
    FOR_EACH(batch, fetch_own)
    FOR_EACH(batch, fetch_parts)
    FOR_EACH(batch, fetch_rules)
    FOR_EACH(batch, fetch_records)
    FOR_EACH(batch, fetch_cells)
    FOR_EACH(batch, read_next_step)
    FOR_EACH(batch, read_listing)
}

static void add_alarm(Batch *batch, PyObject *alarm) {
    fetch(alarm, 128);
    batch->alarms[batch->count++] = alarm;
}

/* Goes down the heap of times from one place. A long list is left to `warm_queue`. */
static void gather(PyObject *scheduler, Py_ssize_t place, int64_t until, Batch *batch) {
    PyObject *dues = SLOT(scheduler, Scheduler, _dues);
    int64_t time;
    if (place >= Py_SIZE(dues) || batch->count == MANY ||
        !read_within(PyList_GetItem(dues, place), LONGEST, &time) || time > until) {
        return;
    }
    PyObject *timers = SLOT(scheduler, Scheduler, _timers);
    PyObject *together = PyDict_GetItemWithError(timers, PyList_GetItem(dues, place));
    Py_ssize_t count = together && Py_SIZE(together) <= MANY ? Py_SIZE(together) : 0;
    for (Py_ssize_t i = 0; i < count && batch->count < MANY; i++) {
        add_alarm(batch, PyList_GetItem(together, i));
    }
    gather(scheduler, 2 * place + 1, until, batch);
    gather(scheduler, 2 * place + 2, until, batch);
}

/* For the steps that end by a time. */
PyObject *py_warm_steps(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *scheduler, *time;
    int64_t until;
    if (!PyArg_ParseTuple(args, "O!O", known.Scheduler, &scheduler, &time)) {
        return NULL;
    }
    Batch batch;
    batch.count = 0;
    if (read_within(time, LONGEST, &until)) {
        gather(scheduler, 0, until, &batch);
    }
    if (batch.count >= FEW) {
        warm(&batch);
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

/* For the next few of a long queue, once in so many turns. */
void warm_queue(PyObject *ready) {
    Py_ssize_t count = PyObject_Size(ready);
    if (count < BATCH || count % BATCH) {
        return;
    }
    Batch batch;
    batch.count = 0;
    for (int i = 0; i < BATCH; i++) {
        PyObject *entry = PySequence_GetItem(ready, i);
        add_alarm(&batch, entry);
        Py_DECREF(entry);
    }
    warm(&batch);
}
