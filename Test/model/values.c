/* Values of every type, and the casts between them. */
#include "model/model.h"

#include <math.h>
#include <string.h>

bool is_unsigned(type_code type)
{
    return type >= T_BOOL && type <= T_UINT64;
}

bool is_integer(type_code type)
{
    return type >= T_BOOL && type <= T_INT64;
}

bool is_floating(type_code type)
{
    return type >= T_FP32 && type <= T_FC64;
}

bool is_complex(type_code type)
{
    return type == T_FC32 || type == T_FC64;
}

bool is_user(type_code type)
{
    return type >= T_USER;
}

static bool is_single(type_code type)
{
    return type == T_FP32 || type == T_FC32;
}

static int width_of(type_code type)
{
    if (type == T_UINT8 || type == T_INT8)
        return 8;
    if (type == T_UINT16 || type == T_INT16)
        return 16;
    return type == T_UINT32 || type == T_INT32 ? 32 : 64;
}

value integer_value(type_code type, int64_t integer)
{
    /* Rounding through a double on the way to a float would round twice. */
    if (is_floating(type))
        return floating_value(type, is_single(type) ? (float)integer : (double)integer, 0);
    if (type == T_BOOL)
        return (value){.type = type, .integer = integer != 0};
    const int spare = 64 - width_of(type);
    const uint64_t top = (uint64_t)integer << spare;
    return (value){.type = type,
                   .integer = is_unsigned(type) ? (int64_t)(top >> spare) : (int64_t)top >> spare};
}

static int64_t saturate(type_code type, double real)
{
    const int digits = is_unsigned(type) ? width_of(type) : width_of(type) - 1;
    const uint64_t largest = UINT64_MAX >> (64 - digits);
    if (isnan(real))
        return 0;
    if (real >= ldexp(1, digits))
        return (int64_t)largest;
    if (is_unsigned(type))
        return real <= 0 ? 0 : (int64_t)(uint64_t)real;
    return real <= -ldexp(1, digits) ? (int64_t)~largest : (int64_t)real;
}

value floating_value(type_code type, double real, double imaginary)
{
    if (type == T_BOOL)
        return integer_value(type, real != 0 || imaginary != 0);
    if (is_integer(type))
        return integer_value(type, saturate(type, real));
    if (!is_complex(type))
        imaginary = 0;
    if (is_single(type)) {
        /* Volatile, because gcc 12 drops a vectorised round trip from double through float. */
        const volatile float rounded[] = {(float)real, (float)imaginary};
        return (value){.type = type, .real = rounded[0], .imaginary = rounded[1]};
    }
    return (value){.type = type, .real = real, .imaginary = imaginary};
}

static value cast_one(type_code type, value x)
{
    const uint64_t natural = (uint64_t)x.integer;
    value z;
    if (is_floating(x.type))
        z = floating_value(type, x.real, x.imaginary);
    else if (x.type == T_UINT64 && is_floating(type))
        z = floating_value(type, is_single(type) ? (float)natural : (double)natural, 0);
    else
        z = integer_value(type, x.integer);
    z.vague = x.vague;
    return z;
}

value cast(type_code type, value x)
{
    if (x.type == type || x.type == ABSENT)
        return x;
    value z = cast_one(type, x);
    for (const value *other = x.alternative; other; other = other->alternative)
        z = either(z, cast_one(type, *other));
    return z;
}

bool is_true(value x)
{
    return cast(T_BOOL, x).integer;
}

static bool same_number(double x, double y)
{
    return x == y || (isnan(x) && isnan(y));
}

static bool same(const value *x, const value *y)
{
    if (x->type != y->type)
        return false;
    if (x->type == ABSENT || x->vague)
        return true;
    if (is_user(x->type))
        return memcmp(&x->user, &y->user, sizeof x->user) == 0;
    if (is_integer(x->type))
        return x->integer == y->integer;
    return same_number(x->real, y->real) && same_number(x->imaginary, y->imaginary);
}

bool allows(value want, value got)
{
    for (const value *choice = &want; choice; choice = choice->alternative)
        if (same(choice, &got))
            return true;
    return false;
}

value either(value x, value y)
{
    for (const value *choice = &y; choice; choice = choice->alternative) {
        if (!choice->vague && allows(x, *choice))
            continue;
        value *earlier = model_allocate(1, sizeof *earlier);
        *earlier = x;
        x = *choice;
        x.alternative = earlier;
    }
    return x;
}
