/* Arithmetic, comparison, truth and hash of built-in values, all by the engine's own rules. */
#include "core.h"

/* An operator on plain data is first evaluated with Variants, which tells its result's type.
 * From then on it is one direct call. */
static struct Known {
    Evaluator evaluate;
    int result;
} known[OP_MODULE + 1][V_COLOR + 1][V_COLOR + 1];

typedef struct {
    int type; /* -1 unless it is a number or plain data */
    const void *data;
    Storage number;
} Operand;

static inline void read_operand(Operand *operand, PyObject *object) {
    int overflow = 0;
    operand->data = &operand->number;
    if (PyFloat_CheckExact(object)) {
        operand->type = V_FLOAT;
        operand->number.real = PyFloat_AsDouble(object);
    } else if (PyLong_CheckExact(object)) {
        operand->number.integer = PyLong_AsLongLongAndOverflow(object, &overflow);
        operand->type = overflow ? -1 : V_INT;
    } else if (object == Py_None) {
        operand->type = V_NIL;
    } else if (is_value(object) && ((Value *)object)->type <= V_COLOR) {
        operand->type = ((Value *)object)->type;
        operand->data = ((Value *)object)->data;
    } else {
        operand->type = -1;
    }
}

/* Only the Variant route checks a division of whole numbers for zero. */
static bool may_trap(int op, int type) {
    return (op == OP_DIVIDE || op == OP_MODULE) && (type == V_VECTOR2I || type == V_VECTOR3I || type == V_VECTOR4I);
}

/* The processor traps on the one quotient that does not fit, and the engine does not look. */
static bool overflows(Variant *left, Variant *right) {
    const int32_t *dividend = types[left->type].inside(left);
    const int32_t *divisor = right->type == left->type ? types[right->type].inside(right) : NULL;
    for (int i = 0; (divisor || right->type == V_INT) && i < types[left->type].plain_size / 4; i++)
        if (dividend[i] == INT32_MIN && (divisor ? divisor[i] : (int32_t)right->integer) == -1) return true;
    return false;
}

/* A vector of whole numbers is divided by the low half of an int, which the engine does not check. */
static bool traps(Variant *left, Variant *right) {
    if (right->type == V_INT && !(int32_t)right->integer && right->integer)
        PyErr_SetString(PyExc_OverflowError, "the divisor does not fit in 32 bits");
    else if (overflows(left, right)) PyErr_SetString(PyExc_OverflowError, "the quotient does not fit in 32 bits");
    return PyErr_Occurred();
}

/* The other operand, as the engine should see it: `position + (1, 0)`, `array == [1, 2]`. */
static PyObject *as_operand(PyObject *object, PyObject *partner, int op) {
    if (object == Py_None || is_value(object) || PyLong_Check(object) || PyFloat_Check(object))
        return Py_NewRef(object);
    return PyObject_CallMethod(partner, "_operand", "ON", object, PyBool_FromLong(op < OP_ADD));
}

static PyObject *evaluate_variants(int op, PyObject *left, PyObject *right, struct Known *learn) {
    PyObject *operands[2] = {as_operand(left, right, op), NULL}, *returned = NULL;
    if (operands[0]) operands[1] = as_operand(right, left, op);
    Arguments both;
    if (operands[0] == Py_NotImplemented || operands[1] == Py_NotImplemented) {
        returned = Py_NewRef(Py_NotImplemented);
    } else if (operands[1] && arguments_make(&both, operands, 2)) {
        int a = both.values[0].type, b = both.values[1].type;
        Evaluator direct = gd.variant_get_ptr_operator_evaluator(op, a, b);
        Variant result = {0};
        uint8_t valid = false;
        if (!may_trap(op, a) || !traps(&both.values[0], &both.values[1]))
            gd.variant_evaluate(op, &both.values[0], &both.values[1], &result, &valid);
        if (valid && learn && !may_trap(op, a)) *learn = (struct Known){direct, result.type};
        if (valid) returned = variant_to_python(&result);
        else if (PyErr_Occurred()) returned = NULL;
        else if (direct && may_trap(op, a)) PyErr_SetString(PyExc_ZeroDivisionError, "division by zero");
        else returned = Py_NewRef(Py_NotImplemented);
        variant_clear(&result);
        arguments_clear(&both);
    }
    Py_XDECREF(operands[0]);
    Py_XDECREF(operands[1]);
    return returned;
}

static inline PyObject *evaluate(int op, PyObject *left, PyObject *right) {
    Operand a, b;
    read_operand(&a, left);
    read_operand(&b, right);
    struct Known *way = a.type >= 0 && b.type >= 0 ? &known[op][a.type][b.type] : NULL;
    if (!way || !way->evaluate) return evaluate_variants(op, left, right, way);
    if (way->result == V_BOOL) {
        uint8_t truth;
        way->evaluate(a.data, b.data, &truth);
        return PyBool_FromLong(truth);
    }
    Value *result = value_new_plain(way->result);
    if (result) way->evaluate(a.data, b.data, result->data);
    return (PyObject *)result;
}

/* Python asks us before the list, so `items += array` would put an Array in the list's place. */
static PyObject *add(PyObject *a, PyObject *b) {
    if (PyList_CheckExact(a) && ((Value *)b)->type >= V_ARRAY) Py_RETURN_NOTIMPLEMENTED;
    return evaluate(OP_ADD, a, b);
}

static PyObject *subtract(PyObject *a, PyObject *b) { return evaluate(OP_SUBTRACT, a, b); }
static PyObject *multiply(PyObject *a, PyObject *b) { return evaluate(OP_MULTIPLY, a, b); }
static PyObject *divide(PyObject *a, PyObject *b) { return evaluate(OP_DIVIDE, a, b); }
static PyObject *modulo(PyObject *a, PyObject *b) { return evaluate(OP_MODULE, a, b); }

static PyObject *unary(int op, PyObject *value) {
    PyObject *result = evaluate(op, value, Py_None);
    if (result != Py_NotImplemented) return result;
    Py_DECREF(result);
    return PyErr_Format(PyExc_TypeError, "bad operand type for a sign: %R", Py_TYPE(value));
}

static PyObject *negate(PyObject *value) { return unary(OP_NEGATE, value); }
static PyObject *positive(PyObject *value) { return unary(OP_POSITIVE, value); }

static PyObject *compare(PyObject *a, PyObject *b, int comparison) {
    static const int ops[] = {
        [Py_LT] = OP_LESS, [Py_LE] = OP_LESS_EQUAL, [Py_EQ] = OP_EQUAL,
        [Py_NE] = OP_NOT_EQUAL, [Py_GT] = OP_GREATER, [Py_GE] = OP_GREATER_EQUAL,
    };
    return evaluate(ops[comparison], a, b);
}

static int truth(Value *value) {
    Variant variant;
    value_to_variant(value, &variant);
    int result = gd.variant_booleanize(&variant);
    variant_clear(&variant);
    return result;
}

static Py_hash_t hash(Value *value) {
    Variant variant;
    value_to_variant(value, &variant);
    Py_hash_t result = (uint32_t)gd.variant_hash(&variant);
    variant_clear(&variant);
    return result == -1 ? -2 : result; /* -1 means failure, and can occur on 32 bits */
}

/* format(text, values): GDScript's `text % values`. */
FUNCTION(format) {
    PyObject *operands[2], *returned;
    Arguments both;
    Variant result;
    uint8_t valid;
    if (!PyArg_ParseTuple(args, "UO", &operands[0], &operands[1]) || !arguments_make(&both, operands, 2)) return NULL;
    gd.variant_evaluate(OP_MODULE, &both.values[0], &both.values[1], &result, &valid);
    arguments_clear(&both);
    if (!(returned = variant_take(&result)) || valid) return returned;
    PyErr_Format(PyExc_TypeError, "cannot format %R: %S", operands[0], returned);
    Py_DECREF(returned);
    return NULL;
}

PyMethodDef operator_functions[] = {{"format", format, METH_VARARGS, NULL}, {0}};

const PyType_Slot operator_slots[] = {
    {Py_nb_add, add}, {Py_nb_subtract, subtract}, {Py_nb_multiply, multiply},
    {Py_nb_true_divide, divide}, {Py_nb_remainder, modulo}, {Py_nb_negative, negate},
    {Py_nb_positive, positive}, {Py_nb_bool, truth}, {Py_tp_richcompare, compare},
    {Py_tp_hash, hash}, {0},
};
