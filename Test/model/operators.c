/* What each operator computes. Only those with exact results are here; the algebra's own tests
 * cover the library functions. */
#include "model/user_operators.h"

#include <math.h>
#include <stdlib.h>

bool is_positional(opcode code)
{
    return code >= OP_TRIL;
}

type_code result_type(function f)
{
    return f.code >= OP_EQ && f.code <= OP_ROWGT ? T_BOOL : f.type;
}

static value largest(type_code type)
{
    return floating_value(type, INFINITY, 0);
}

static value smallest(type_code type)
{
    return type == T_BOOL ? integer_value(type, 0) : floating_value(type, -INFINITY, 0);
}

static bool is_less(value x, value y)
{
    if (is_floating(x.type))
        return x.real < y.real;
    return is_unsigned(x.type) ? (uint64_t)x.integer < (uint64_t)y.integer : x.integer < y.integer;
}

static bool is_equal(value x, value y)
{
    if (is_floating(x.type))
        return x.real == y.real && x.imaginary == y.imaginary;
    return x.integer == y.integer;
}

static int64_t quotient(value x, value y)
{
    if (y.integer == 0 && x.integer == 0)
        return 0;
    if (y.integer == 0)
        return is_less(x, y) ? smallest(x.type).integer : largest(x.type).integer;
    if (is_unsigned(x.type))
        return (int64_t)((uint64_t)x.integer / (uint64_t)y.integer);
    return y.integer == -1 ? (int64_t)(0 - (uint64_t)x.integer) : x.integer / y.integer;
}

/* Integers wrap. A bool is whether the result is not zero, which makes + an or, and - an xor. */
static uint64_t on_integers(opcode code, value x, value y)
{
    const uint64_t a = x.integer, b = y.integer;
    /* clang-format off */
    switch (code) {
    case OP_AINV:  return 0 - a;
    case OP_ABS:   return is_less(x, integer_value(x.type, 0)) ? 0 - a : a;
    case OP_BNOT:  return ~a;
    case OP_PLUS:  return a + b;
    case OP_MINUS: return a - b;
    case OP_TIMES: return a * b;
    case OP_DIV:   return quotient(x, y);
    case OP_MIN:   return is_less(x, y) ? a : b;
    case OP_MAX:   return is_less(x, y) ? b : a;
    case OP_BOR:   return a | b;
    case OP_BAND:  return a & b;
    case OP_BXOR:  return a ^ b;
    case OP_BXNOR: return ~(a ^ b);
    default:       abort();
    }
    /* clang-format on */
}

/* A float result is exact even so: rounding these through a double changes nothing. */
static double on_reals(opcode code, double a, double b)
{
    /* clang-format off */
    switch (code) {
    case OP_AINV:  return -a;
    case OP_ABS:   return fabs(a);
    case OP_FLOOR: return floor(a);
    case OP_PLUS:  return a + b;
    case OP_MINUS: return a - b;
    case OP_TIMES: return a * b;
    case OP_DIV:   return a / b;
    case OP_MIN:   return fmin(a, b);
    case OP_MAX:   return fmax(a, b);
    default:       abort();
    }
    /* clang-format on */
}

/* Small multiples of a quarter, whose products and their sums a float holds exactly. */
static bool is_short(value x)
{
    return fabs(x.real) + fabs(x.imaginary) < 512 && fmod(x.real, 0.25) == 0 &&
           fmod(x.imaginary, 0.25) == 0;
}

static value on_complex(opcode code, value x, value y)
{
    if (code == OP_CONJ)
        return floating_value(x.type, x.real, -x.imaginary);
    if (code != OP_TIMES)
        return floating_value(x.type, on_reals(code, x.real, y.real),
                              on_reals(code, x.imaginary, y.imaginary));
    value z = floating_value(x.type, x.real * y.real - x.imaginary * y.imaginary,
                             x.real * y.imaginary + x.imaginary * y.real);
    z.vague = !is_short(x) || !is_short(y);
    return z;
}

static value arithmetic(opcode code, value x, value y)
{
    if (is_integer(x.type))
        return integer_value(x.type, (int64_t)on_integers(code, x, y));
    if (is_complex(x.type))
        return on_complex(code, x, y);
    return floating_value(x.type, on_reals(code, x.real, y.real), 0);
}

static value on_numbers(function f, value x, value y)
{
    const type_code z = result_type(f);
    /* clang-format off */
    switch (f.code) {
    case OP_IDENTITY:
    case OP_FIRST:  return x;
    case OP_SECOND: return y;
    case OP_ONE:
    case OP_PAIR:   return integer_value(z, 1);
    case OP_MINV:   return arithmetic(OP_DIV, integer_value(z, 1), x);
    case OP_RMINUS: return arithmetic(OP_MINUS, y, x);
    case OP_RDIV:   return arithmetic(OP_DIV, y, x);
    case OP_LNOT:   return integer_value(z, !is_true(x));
    case OP_LOR:    return integer_value(z, is_true(x) || is_true(y));
    case OP_LAND:   return integer_value(z, is_true(x) && is_true(y));
    case OP_LXOR:   return integer_value(z, is_true(x) != is_true(y));
    case OP_ISEQ:
    case OP_EQ:     return integer_value(z, is_equal(x, y));
    case OP_NE:     return integer_value(z, !is_equal(x, y));
    case OP_ISLT:
    case OP_LT:     return integer_value(z, is_less(x, y));
    case OP_GT:     return integer_value(z, is_less(y, x));
    case OP_LE:     return integer_value(z, is_less(x, y) || is_equal(x, y));
    case OP_GE:     return integer_value(z, is_less(y, x) || is_equal(x, y));
    default:        return arithmetic(f.code, x, y);
    }
    /* clang-format on */
}

static value on_triples(function f, triple x, place where, triple y)
{
    value z = {.type = f.type};
    bool truth = false;
    if (f.code == OP_TRIPLE_TURN)
        triple_turn(&z.user, &x);
    else if (f.code == OP_TRIPLE_ADD)
        triple_add(&z.user, &x, &y);
    else if (f.code == OP_TRIPLE_MIX)
        triple_mix(&z.user, &x, &y);
    else if (f.code == OP_TRIPLE_LESS)
        triple_less(&truth, &x, &y);
    else
        triple_test(&truth, &x, where.i, where.j, &y);
    return result_type(f) == T_BOOL ? integer_value(T_BOOL, truth) : z;
}

static int64_t on_places(function f, value x, place first, value y, place second)
{
    const int64_t i = first.i, j = first.j, theta = WEIGH_PARAMETER;
    const int64_t s = f.code < OP_FIRSTI || f.code == OP_WEIGH ? cast(f.type, y).integer : 0;
    int64_t z = 0;
    /* clang-format off */
    switch (f.code) {
    case OP_TRIL:      return j <= i + s;
    case OP_TRIU:      return j >= i + s;
    case OP_DIAG:      return j == i + s;
    case OP_OFFDIAG:   return j != i + s;
    case OP_COLLE:     return j <= s;
    case OP_COLGT:     return j > s;
    case OP_ROWLE:     return i <= s;
    case OP_ROWGT:     return i > s;
    case OP_ROWINDEX:  return i + s;
    case OP_COLINDEX:  return j + s;
    case OP_DIAGINDEX: return j - (i + s);
    case OP_FIRSTI:    return i;
    case OP_FIRSTI1:   return i + 1;
    case OP_FIRSTJ:    return j;
    case OP_FIRSTJ1:   return j + 1;
    case OP_SECONDI:   return second.i;
    case OP_SECONDI1:  return second.i + 1;
    case OP_SECONDJ:   return second.j;
    case OP_SECONDJ1:  return second.j + 1;
    default:           x = cast(f.type, x);
                       weigh(&z, &x.integer, i, j, &s, second.i, second.j, &theta);
                       return z;
    }
    /* clang-format on */
}

static value alone(value x)
{
    x.alternative = NULL;
    return x;
}

value evaluate_at(function f, value x, place x_place, value y, place y_place)
{
    if (is_positional(f.code))
        return integer_value(result_type(f), on_places(f, x, x_place, y, y_place));
    if (is_user(f.type))
        return on_triples(f, x.user, x_place, y.user);
    x = cast(f.type, x);
    y = cast(f.type, y);
    if (f.code == OP_ANY)
        return either(x, y);

    value z = {0};
    for (const value *a = &x; a; a = a->alternative)
        for (const value *b = &y; b; b = b->alternative) {
            value answer = on_numbers(f, alone(*a), alone(*b));
            answer.vague |= a->vague || b->vague;
            z = z.type == ABSENT ? answer : either(z, answer);
        }
    return z;
}

value evaluate(function f, value x, value y)
{
    return evaluate_at(f, x, (place){0}, y, (place){0});
}

value identity_of(function monoid)
{
    const type_code type = monoid.type;
    /* clang-format off */
    switch (monoid.code) {
    case OP_MIN:        return largest(type);
    case OP_MAX:        return smallest(type);
    case OP_TIMES:
    case OP_LAND:
    case OP_EQ:         return integer_value(type, 1);
    case OP_BAND:
    case OP_BXNOR:      return integer_value(type, -1);
    case OP_ANY:        return (value){.type = type, .vague = true};
    case OP_TRIPLE_ADD: return (value){.type = type};
    default:            return integer_value(type, 0);
    }
    /* clang-format on */
}
