/* Choosing types and values, and passing them to and from the library. */
#include "driver/driver.h"

#include <math.h>

trial_theme theme;

type_code pick_built_in_type(void)
{
    /* Graph algorithms live on these, so they have the most code of their own. */
    static const type_code common[] = {T_BOOL, T_INT32, T_INT64, T_FP32, T_FP64};
    return pick(2) ? PICK_FROM(common) : (type_code)(T_BOOL + pick(T_FC64));
}

void pick_theme(void)
{
    theme.type = pick(9) ? pick_built_in_type() : pick(3) ? T_USER : T_OPAQUE;
    theme.aliasing = pick(4) == 0;
    theme.mixed_types = pick(2) && !theme.aliasing && !is_user(theme.type);
    theme.values = draw(3) ? SMALL : EXTREME;
}

void limit_values(palette most)
{
    if (theme.values > most)
        theme.values = most;
}

type_code pick_type(void)
{
    return theme.mixed_types && pick(3) ? pick_built_in_type() : theme.type;
}

static value draw_extreme(type_code type)
{
    static const double reals[] = {NAN, INFINITY, -INFINITY, 1e30, -1e30, 300.7, -2.9, 3e9, 1e19};
    static const int64_t integers[] = {INT64_MAX, INT64_MIN, INT32_MAX, INT32_MIN, INT16_MIN,
                                       INT8_MIN,  INT8_MAX,  256,       -1,        0x123456789abcd};
    if (is_floating(type))
        return floating_value(type, DRAW_FROM(reals), 0);
    return integer_value(type, DRAW_FROM(integers));
}

value draw_value(type_code type)
{
    if (is_user(type)) {
        const uint32_t bits = draw(512);
        return (value){.type = type, .user = {bits & 7, bits >> 3 & 7, bits >> 6}};
    }
    if (type == T_BOOL)
        return integer_value(type, draw(3) > 0);
    if (theme.values == UNITS) {
        const int unit = is_unsigned(type) || draw(2) ? 1 : -1;
        return is_complex(type) && draw(2) ? floating_value(type, 0, unit)
                                           : integer_value(type, unit);
    }
    if (theme.values == EXTREME && draw(4) == 0)
        return draw_extreme(type);
    if (is_integer(type))
        return integer_value(type, is_unsigned(type) ? draw(10) : draw_between(-4, 5));
    const double real = 0.5 * draw_between(-6, 7);
    return floating_value(type, real, 0.5 * draw_between(-2, 2));
}

const char *type_name(type_code type)
{
#define NAME(prefix, name, c_type) [T_##name] = #name,
    static const char *const names[] = {
        [ABSENT] = "none", [T_USER] = "user", [T_OPAQUE] = "opaque", BUILT_IN_TYPES(NAME)};
    return names[type];
}

size_t type_size(type_code type)
{
#define SIZE(prefix, name, c_type) [T_##name] = sizeof(c_type),
    static const size_t sizes[] = {BUILT_IN_TYPES(SIZE)};
    return is_user(type) ? sizeof(triple) : sizes[type];
}

GrB_Type type_handle(type_code type)
{
#define HANDLE(prefix, name, c_type) [T_##name] = &prefix##_##name,
    static const GrB_Type *const handles[] = {BUILT_IN_TYPES(HANDLE)};
    return is_user(type) ? user_types[type - T_USER] : *handles[type];
}

void store_value(void *array, int64_t k, value x)
{
#define STORE(prefix, name, c_type)                                                     \
    case T_##name:                                                                      \
        ((c_type *)array)[k] = is_integer(x.type) ? (c_type)x.integer : (c_type)x.real; \
        break;
    switch (x.type) {
        REAL_TYPES(STORE)
    case T_FC32:
    case T_FC64: /* a pair of the real type */
        store_value(array, 2 * k, floating_value(x.type - 2, x.real, 0));
        store_value(array, 2 * k + 1, floating_value(x.type - 2, x.imaginary, 0));
        break;
    default:
        ((triple *)array)[k] = x.user;
    }
}

value load_value(type_code type, const void *array, int64_t k)
{
#define LOAD(prefix, name, c_type)                                                         \
    case T_##name:                                                                         \
        return is_integer(type) ? integer_value(type, (int64_t)((const c_type *)array)[k]) \
                                : floating_value(type, (double)((const c_type *)array)[k], 0);
    switch (type) {
        REAL_TYPES(LOAD)
    case T_FC32:
    case T_FC64:
        return floating_value(type, load_value(type - 2, array, 2 * k).real,
                              load_value(type - 2, array, 2 * k + 1).real);
    default:
        return (value){.type = type, .user = ((const triple *)array)[k]};
    }
}
