/* The crowd's functions of `tilestep.paths._core`. They run none of a game's code, and rely on
   motion/_crowd for arrays of the right sizes and for rows that are in them. */
#include "crowd.h"
#include "holdings.h"

_Static_assert(sizeof(Pose) == 32 && sizeof(Mind) == 56 && sizeof(Event) == 32, "see arrays.py");

static int as_agenda(PyObject *capsule, Agenda **agenda) {
    return (*agenda = PyCapsule_GetPointer(capsule, "tilestep.agenda")) != NULL;
}

/* The caller's arguments keep the array alive, and a numpy array's memory does not move. */
static int as_memory(PyObject *array, void **memory) {
    Py_buffer buffer;
    if (array == Py_None) {
        *memory = NULL;
        return true;
    }
    if (PyObject_GetBuffer(array, &buffer, PyBUF_SIMPLE)) {
        return false;
    }
    *memory = buffer.buf;
    PyBuffer_Release(&buffer);
    return true;
}

static void destroy(PyObject *capsule) {
    agenda_free(PyCapsule_GetPointer(capsule, "tilestep.agenda"));
}

void read_plan(Crowd *crowd, int plan) {
    PyObject *bytes = plan < PyList_Size(crowd->plans) ? PyList_GetItem(crowd->plans, plan) : NULL;
    bool is_plan = bytes && PyBytes_Check(bytes);
    crowd->plan = plan;
    crowd->plan_bytes = is_plan ? PyBytes_Size(bytes) : 0;
    crowd->orders = is_plan ? (const Order *)PyBytes_AsString(bytes) : NULL;
}

#define FUNCTION(name) PyObject *py_##name(PyObject *Py_UNUSED(module), PyObject *args)

FUNCTION(create_agenda) {
    long long now;
    if (!PyArg_ParseTuple(args, "L", &now)) {
        return NULL;
    }
    Agenda *agenda = agenda_new(now);
    if (!agenda) {
        return PyErr_NoMemory();
    }
    PyObject *capsule = PyCapsule_New(agenda, "tilestep.agenda", destroy);
    if (!capsule) {
        agenda_free(agenda);
    }
    return capsule;
}

FUNCTION(add_dates) {
    Agenda *agenda;
    const Mind *minds;
    const int64_t *rows;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(args, "O&O&O&n", as_agenda, &agenda, as_memory, &minds, as_memory, &rows,
                          &count)) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        agenda_add(agenda, minds[rows[i]].due, minds[rows[i]].order, rows[i]);
    }
    return agenda->out_of_memory ? PyErr_NoMemory() : Py_NewRef(Py_None);
}

FUNCTION(write_minds) {
    Agenda *agenda;
    Pose *poses;
    Mind *minds;
    if (!PyArg_ParseTuple(args, "O&O&O&", as_agenda, &agenda, as_memory, &poses, as_memory,
                          &minds)) {
        return NULL;
    }
    write_minds(agenda, poses, minds);
    return Py_NewRef(Py_None);
}

FUNCTION(recall) {
    Agenda *agenda;
    const Mind *minds;
    const int64_t *rows;
    Py_ssize_t size, count;
    if (!PyArg_ParseTuple(args, "O&O&nO&n", as_agenda, &agenda, as_memory, &minds, &size, as_memory,
                          &rows, &count)) {
        return NULL;
    }
    return recall(agenda, minds, size, rows, count) ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

FUNCTION(is_due) {
    Agenda *agenda;
    long long until;
    if (!PyArg_ParseTuple(args, "O&L", as_agenda, &agenda, &until)) {
        return NULL;
    }
    return PyBool_FromLong(agenda_peek(agenda, until) || agenda->out_of_memory);
}

FUNCTION(has_events) {
    Agenda *agenda;
    if (!PyArg_ParseTuple(args, "O&", as_agenda, &agenda)) {
        return NULL;
    }
    return PyBool_FromLong(agenda->event_count > 0);
}

FUNCTION(take_events) {
    Agenda *agenda;
    if (!PyArg_ParseTuple(args, "O&", as_agenda, &agenda)) {
        return NULL;
    }
    PyObject *bytes =
        PyBytes_FromStringAndSize((char *)agenda->events, agenda->event_count * sizeof(Event));
    free(agenda->events);
    agenda->events = NULL;
    agenda->event_count = agenda->event_room = 0;
    return bytes;
}

static bool read_crowd(PyObject *row, Crowd *crowd) {
    Holder *holder;
    long long turn_time, tick;
    if (!PyArg_ParseTuple(row, "O&O&O&O&O&O&O&O&iO!O&ippppiLL", as_agenda, &crowd->agenda, as_map,
                          &crowd->map, as_memory, &crowd->poses, as_memory, &crowd->minds,
                          as_memory, &crowd->counts, as_memory, &crowd->rows, as_memory,
                          &crowd->marks, as_memory, &crowd->faces, &crowd->face_count, &PyList_Type,
                          &crowd->plans, as_holder, &holder, &crowd->diagonals, &crowd->waits,
                          &crowd->by_turns, &crowd->resting, &crowd->hears, &crowd->turn,
                          &turn_time, &tick)) {
        return false;
    }
    crowd->turn_time = turn_time;
    crowd->tick = tick;
    crowd->plan = -1;
    crowd->bits = holder->bits;
    return find_rivals(holder, &crowd->rivals);
}

FUNCTION(run_crowds) {
    PyObject *rows;
    long long until;
    if (!PyArg_ParseTuple(args, "O!L", &PyList_Type, &rows, &until)) {
        return NULL;
    }
    int count = PyList_Size(rows);
    int read = 0;
    Crowd *crowds = calloc(count ? count : 1, sizeof(Crowd));
    if (!crowds) {
        return PyErr_NoMemory();
    }
    while (read < count && read_crowd(PyList_GetItem(rows, read), &crowds[read])) {
        read++;
    }
    if (read == count) {
        run_crowds(crowds, count, until);
    }
    for (int i = 0; i < count; i++) {
        if (read == count && crowds[i].agenda->out_of_memory) {
            PyErr_NoMemory();
        }
        free(crowds[i].rivals.crowds);
    }
    free(crowds);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}
