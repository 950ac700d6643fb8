/* One type for every engine function: methods of objects and of values, and utility functions.
 * It is made cheaply, and looks up its signature and its address on the first call. */
#include "core.h"

enum { OF_OBJECT, OF_VALUE, UTILITY };
enum { KEEP_GIL, RELEASE_IF_THREADS, RELEASE_GIL };
enum { MOST_PARAMETERS = 16 };

typedef struct {
    PyObject_HEAD
    Vectorcall vectorcall;
    PyObject *name, *description;
    /* The rest is known once `address` is. */
    const void *address;
    PyObject *label, *owner;
    int kind, value_type, is_static, is_vararg, gil;
    PyObject *last_class; /* of its receiver, once `way_of` has chosen its `vectorcall` */
    Py_ssize_t count;
    Parameter result, *parameters;
} Method;

PyTypeObject *MethodType;
static StringName get_object_name;

const void *method_bind(const char *class, const char *method, int64_t hash) {
    StringName names[2];
    gd.string_name_new_with_utf8_chars_and_len(&names[0], class, strlen(class));
    gd.string_name_new_with_utf8_chars_and_len(&names[1], method, strlen(method));
    const void *bind = gd.classdb_get_method_bind(&names[0], &names[1], hash);
    types[V_STRING_NAME].destroy(&names[0]);
    types[V_STRING_NAME].destroy(&names[1]);
    return bind;
}

static const void *look_up(Method *m, const char *class, int64_t hash) {
    StringName name;
    if (m->kind == OF_OBJECT) return method_bind(class, PyUnicode_AsUTF8AndSize(m->name, NULL), hash);
    if (!name_from_python(m->name, &name)) return NULL;
    const void *address = m->kind == UTILITY ? (void *)gd.variant_get_ptr_utility_function(&name, hash)
                                             : (void *)gd.variant_get_ptr_builtin_method(m->value_type, &name, hash);
    types[V_STRING_NAME].destroy(&name);
    return address;
}

/* The signature is never released: the fields borrow from it, and methods live until the end. */
static bool bind(Method *m) {
    PyObject *signature = CALL(hooks.bind_method, (PyObject *)m), *result, *parameters;
    const char *class;
    long long hash;
    if (!signature || !PyArg_ParseTuple(signature, "UisOiLppiOO!", &m->label, &m->kind, &class, &m->owner,
                                        &m->value_type, &hash, &m->is_static, &m->is_vararg, &m->gil,
                                        &result, &PyTuple_Type, &parameters))
        return false;
    if (m->address) return true; /* another thread was quicker */
    if ((m->count = PyTuple_Size(parameters)) > MOST_PARAMETERS)
        return PyErr_Format(PyExc_TypeError, "%U has too many parameters to be called", m->label);
    if (!(m->parameters = PyMem_Calloc(m->count + 1, sizeof(Parameter)))) return PyErr_NoMemory();
    if (!parameter_read(&m->result, result)) return false;
    for (Py_ssize_t i = 0; i < m->count; i++)
        if (!parameter_read(&m->parameters[i], PyTuple_GetItem(parameters, i))) return false;
    if ((m->address = look_up(m, class, hash))) return true;
    return PyErr_Format(PyExc_RuntimeError, "this build of the engine has no %U", m->label);
}

/* Puts positional, keyword and default arguments in the order of the parameters. */
static bool arrange(Method *m, PyObject **ordered, PyObject *const *args, Py_ssize_t given, PyObject *keywords) {
    if (given > m->count)
        return PyErr_Format(PyExc_TypeError, "%U takes at most %zd arguments, got %zd", m->label, m->count, given);
    for (Py_ssize_t i = 0; i < m->count; i++) ordered[i] = i < given ? args[i] : NULL;
    for (Py_ssize_t k = 0; keywords && k < PyTuple_Size(keywords); k++) {
        PyObject *keyword = PyTuple_GetItem(keywords, k);
        Py_ssize_t i = 0;
        while (i < m->count && PyUnicode_Compare(keyword, m->parameters[i].name)) i++;
        if (i == m->count) return PyErr_Format(PyExc_TypeError, "%U has no argument %R", m->label, keyword);
        if (ordered[i]) return PyErr_Format(PyExc_TypeError, "%U got two values for %R", m->label, keyword);
        ordered[i] = args[given + k];
    }
    for (Py_ssize_t i = given; i < m->count; i++)
        if (!ordered[i] && !(ordered[i] = m->parameters[i].fallback))
            return PyErr_Format(PyExc_TypeError, "%U is missing the argument %R", m->label, m->parameters[i].name);
    return true;
}

/* Another thread may hold an engine lock and want the GIL, so only the main thread keeps it, and
 * only for methods that do not wait. Giving it up costs more than most calls do. */
static inline bool must_release(Method *m) {
    return m->gil + engine_threads_seen >= RELEASE_GIL || (m->kind == OF_OBJECT && !on_main_thread);
}

static inline PyThreadState *before_call(Method *m) {
    return must_release(m) ? release_gil() : NULL;
}

/* The engine emits the signal of a freed object without a word. */
static bool has_emitter(Value *signal) {
    Variant emitter;
    CallError error;
    gd.variant_call(&signal->variant, &get_object_name, NULL, 0, &emitter, &error);
    bool alive = gd.variant_booleanize(&emitter);
    variant_clear(&emitter);
    return alive || PyErr_Format(hooks.FreedObjectError, "the object of the signal %S was freed", signal);
}

static PyObject *call_vararg(Method *m, PyObject *self, PyObject *const *args, Py_ssize_t given, PyObject *keywords) {
    if (keywords) return PyErr_Format(PyExc_TypeError, "%U takes no keyword arguments", m->label);
    if (m->value_type == V_SIGNAL && !has_emitter((Value *)self)) return NULL;
    for (Py_ssize_t i = 0; i < m->count && m->kind != UTILITY; i++) {
        Slot slot;
        if (i == given) return PyErr_Format(PyExc_TypeError, "%U is missing the argument %R", m->label, m->parameters[i].name);
        if (!slot_fill(&slot, &m->parameters[i], args[i], m->label)) return NULL;
        slot_clear(&slot);
    }
    Arguments all;
    StringName name = NULL;
    if (!arguments_make(&all, args, given)) return NULL;
    void *pointer = m->kind == OF_OBJECT && self ? object_pointer(self) : NULL;
    if (m->kind == OF_VALUE) name_from_python(m->name, &name);
    PyObject *returned = NULL;
    if (!PyErr_Occurred()) {
        Storage result = {0};
        CallError error = {0};
        PyThreadState *state = before_call(m);
        if (m->kind == OF_OBJECT) gd.object_method_bind_call(m->address, pointer, all.pointers, given, &result.variant, &error);
        else if (m->kind == OF_VALUE) gd.variant_call(&((Value *)self)->variant, &name, all.pointers, given, &result.variant, &error);
        else ((UtilityFunction)m->address)(&result, (const void **)all.pointers, given);
        if (state) restore_gil(state);
        if (error.error) raise_call_error(&error, m->name, given - m->count);
        else returned = m->kind == UTILITY ? result_take(&result, &m->result) : variant_take(&result.variant);
    }
    types[V_STRING_NAME].destroy(&name);
    arguments_clear(&all);
    return returned;
}

/* The receiver is looked up last: converting the arguments may run code that frees it. */
static inline PyObject *call_typed(Method *m, PyObject *self, const void **pointers) {
    void *receiver = NULL;
    String text = NULL;
    if (self && m->kind == OF_OBJECT) {
        if (!(receiver = object_alive((Object *)self))) return raise_freed((Object *)self);
    } else if (self && m->value_type == V_STRING) {
        if (!string_from_python(self, receiver = &text)) return NULL;
    } else if (self) {
        receiver = ((Value *)self)->data;
    }
    Storage result;
    result_prepare(&result, m->result.type);
    PyThreadState *state = before_call(m);
    if (m->kind == OF_OBJECT) gd.object_method_bind_ptrcall(m->address, receiver, pointers, &result);
    else if (m->kind == OF_VALUE) ((BuiltinMethod)m->address)(receiver, pointers, &result, m->count);
    else ((UtilityFunction)m->address)(&result, pointers, m->count);
    if (state) restore_gil(state);
    if (text) types[V_STRING].destroy(&text);
    return result_take(&result, &m->result);
}

/* The call may have let go of a scripted RefCounted, which a long loop must not pile up. */
static inline PyObject *after_call(PyObject *returned) {
    if (UNLIKELY(drain_wanted) && on_main_thread && returned) references_settle();
    return returned;
}

static Vectorcall way_of(const Method *m);

static __attribute__((noinline)) PyObject *call_any(PyObject *method, PyObject *const *args, size_t count,
                                                    PyObject *keywords) {
    Method *m = (Method *)method;
    park_if_ending(); /* now, while it holds no argument that would count as leaked */
    if (!m->address && !bind(m)) return NULL;
    Py_ssize_t given = ARGUMENT_COUNT(count);
    PyObject *self = NULL;
    if (!m->is_static) {
        if (!given || ((PyObject *)Py_TYPE(*args) != m->owner && !PyType_IsSubtype(Py_TYPE(*args), (PyTypeObject *)m->owner)))
            return PyErr_Format(PyExc_TypeError, "%U must be called on an instance of its class", m->label);
        self = *args++;
        if (m->kind == OF_OBJECT && !m->is_vararg && m->last_class != (PyObject *)Py_TYPE(self)) {
            PyObject *old = m->last_class;
            m->last_class = Py_NewRef((PyObject *)Py_TYPE(self));
            m->vectorcall = way_of(m);
            Py_XDECREF(old);
        }
        given--;
    }
    if (m->is_vararg) return after_call(call_vararg(m, self, args, given, keywords));

    PyObject *ordered[MOST_PARAMETERS], *returned = NULL;
    if (given != m->count || keywords) {
        if (!arrange(m, ordered, args, given, keywords)) return NULL;
        args = ordered;
    }
    Slot slots[m->count + 1];
    const void *pointers[MOST_PARAMETERS];
    Py_ssize_t filled = 0;
    while (filled < m->count && (pointers[filled] = slot_fill(&slots[filled], &m->parameters[filled], args[filled], m->label)))
        filled++;
    if (filled == m->count) returned = call_typed(m, self, pointers);
    while (filled) slot_clear(&slots[--filled]);
    return after_call(returned);
}

/* Most calls are of an object's method, on the same class as last time, with numbers and vectors
 * of exactly the right types. Those need no conversion and no cleaning up. Such a call is so short
 * that each jump shows, so a method gets a straight way that fits its signature: see `way_of`. */
static inline bool is_as_before(Method *m, PyObject *const *args, size_t count, PyObject *keywords, Py_ssize_t taken) {
    return LIKELY(!keywords) && LIKELY(ARGUMENT_COUNT(count) == taken + 1) &&
           LIKELY((PyObject *)Py_TYPE(*args) == m->last_class) &&
           LIKELY(m->gil + engine_threads_seen < RELEASE_GIL) && LIKELY(on_main_thread);
}

static inline __attribute__((always_inline)) PyObject *call_plain(Method *m, PyObject *self, const void **pointers,
                                                                  int result_type) {
    void *receiver = object_alive((Object *)self);
    if (UNLIKELY(!receiver)) {
        return raise_freed((Object *)self);
    }
    if (result_type == V_FLOAT) {
        double result = 0;
        gd.object_method_bind_ptrcall(m->address, receiver, pointers, &result);
        return PyFloat_FromDouble(result);
    }
    if (result_type == V_VOID) {
        gd.object_method_bind_ptrcall(m->address, receiver, pointers, NULL);
        return after_call(Py_NewRef(Py_None));
    }
    Storage result;
    result_prepare(&result, m->result.type);
    gd.object_method_bind_ptrcall(m->address, receiver, pointers, &result);
    return after_call(result_take(&result, &m->result));
}

static PyObject *call_for_float(PyObject *method, PyObject *const *args, size_t count, PyObject *keywords) {
    Method *m = (Method *)method;
    if (!is_as_before(m, args, count, keywords, 0)) {
        return call_any(method, args, count, keywords);
    }
    return call_plain(m, *args, NULL, V_FLOAT);
}

static PyObject *call_without_arguments(PyObject *method, PyObject *const *args, size_t count, PyObject *keywords) {
    Method *m = (Method *)method;
    if (!is_as_before(m, args, count, keywords, 0)) {
        return call_any(method, args, count, keywords);
    }
    return call_plain(m, *args, NULL, m->result.type);
}

static PyObject *call_with_arguments(PyObject *method, PyObject *const *args, size_t count, PyObject *keywords) {
    Method *m = (Method *)method;
    if (!is_as_before(m, args, count, keywords, m->count)) {
        return call_any(method, args, count, keywords);
    }
    union { uint8_t boolean; int64_t integer; double real; } numbers[MOST_PARAMETERS];
    const void *pointers[MOST_PARAMETERS];
    for (Py_ssize_t i = 0; i < m->count; i++) {
        PyObject *value = args[i + 1];
        int type = m->parameters[i].type, overflow = 0;
        pointers[i] = &numbers[i];
        if (type == V_FLOAT && LIKELY(PyFloat_CheckExact(value))) {
            numbers[i].real = PyFloat_AsDouble(value);
        } else if (type == V_BOOL && LIKELY(PyBool_Check(value))) {
            numbers[i].boolean = value == Py_True;
        } else if (type == V_INT && LIKELY(PyLong_CheckExact(value))) {
            numbers[i].integer = PyLong_AsLongLongAndOverflow(value, &overflow);
        } else if (LIKELY(type <= V_COLOR && Py_TYPE(value) == value_types[type])) {
            pointers[i] = ((Value *)value)->data;
        } else {
            overflow = 1;
        }
        if (UNLIKELY(overflow)) {
            return call_any(method, args, count, NULL);
        }
    }
    return call_plain(m, *args, pointers, m->result.type);
}

static Vectorcall way_of(const Method *m) {
    if (m->count) {
        return call_with_arguments;
    }
    return m->result.type == V_FLOAT ? call_for_float : call_without_arguments;
}

PyObject *method_call(PyObject *method, PyObject *const *args, size_t count, PyObject *keywords) {
    return ((Method *)method)->vectorcall(method, args, count, keywords);
}

static PyObject *method_call_with_tuple(PyObject *method, PyObject *args, PyObject *keywords) {
    /* A bound method unpacks the tuple and the dict, which the limited API of 3.11 cannot. */
    if (!PyTuple_Size(args)) return method_call(method, NULL, 0, NULL);
    PyObject *bound = CALL(hooks.MethodType, method, PyTuple_GetItem(args, 0));
    PyObject *rest = PyTuple_GetSlice(args, 1, PyTuple_Size(args));
    PyObject *result = bound && rest ? PyObject_Call(bound, rest, keywords) : NULL;
    Py_XDECREF(bound);
    Py_XDECREF(rest);
    return result;
}

static PyObject *method_get(PyObject *method, PyObject *object, PyObject *class UNUSED) {
    return object ? CALL(hooks.MethodType, method, object) : Py_NewRef(method);
}

static PyObject *method_repr(Method *m) { return PyUnicode_FromFormat("<engine function %U>", m->name); }

/* Method(name, description) */
static PyObject *method_new(PyTypeObject *class, PyObject *args, PyObject *keywords UNUSED) {
    PyObject *name, *description;
    if (!PyArg_ParseTuple(args, "UO", &name, &description)) return NULL;
    Method *m = (Method *)PyType_GenericAlloc(class, 0);
    if (!m) return NULL;
    m->vectorcall = call_any;
    m->name = Py_NewRef(name);
    m->description = Py_NewRef(description);
    return (PyObject *)m;
}

/* address_on(object): the engine's ptrcall function, the method's bind and the object, as three
 * integers. Another library can then call it in a loop, for as long as the object lives. */
static PyObject *method_address_on(PyObject *method, PyObject *object) {
    Method *m = (Method *)method;
    if (!m->address && !bind(m)) return NULL;
    if (m->kind != OF_OBJECT || m->is_vararg || !PyType_IsSubtype(Py_TYPE(object), (PyTypeObject *)m->owner))
        return PyErr_Format(PyExc_TypeError, "%U has no address on %R", m->label, object);
    void *pointer = object_pointer(object);
    if (!pointer) return NULL;
    return Py_BuildValue("NNN", PyLong_FromVoidPtr((void *)gd.object_method_bind_ptrcall),
                         PyLong_FromVoidPtr((void *)m->address), PyLong_FromVoidPtr(pointer));
}

bool methods_start(PyObject *module) {
    static PyMethodDef methods[] = {{"address_on", method_address_on, METH_O, NULL}, {0}};
    static PyMemberDef members[] = {
        {"__vectorcalloffset__", T_PYSSIZET, offsetof(Method, vectorcall), READONLY, NULL},
        {"__name__", T_OBJECT_EX, offsetof(Method, name), READONLY, NULL},
        {"description", T_OBJECT_EX, offsetof(Method, description), READONLY, NULL},
        {0},
    };
    PyType_Slot slots[] = {
        {Py_tp_new, method_new}, {Py_tp_call, method_call_with_tuple}, {Py_tp_descr_get, method_get},
        {Py_tp_repr, method_repr}, {Py_tp_members, members}, {Py_tp_methods, methods}, {0},
    };
    /* These flags let the interpreter call it on an object without making a bound method. */
    PyType_Spec spec = {"_godot.Method", sizeof(Method), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_METHOD_DESCRIPTOR | HAVE_VECTORCALL, slots};
    get_object_name = name_from_literal("get_object");
    return (MethodType = add_type(module, &spec));
}
