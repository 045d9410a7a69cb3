/* Numbers to text that reads back bit for bit. */
#include "io/number.h"

#include <math.h>
#include <stdio.h>

char *dio_print_index(char *text, uint64_t index)
{
    char *end = text + 1;
    for (uint64_t rest = index; rest >= 10; rest /= 10)
        end++;
    for (char *next = end; next > text; index /= 10)
        *--next = (char)('0' + index % 10);
    return end;
}

static char *print_signed(char *text, int64_t value)
{
    if (value < 0)
        *text++ = '-';
    return dio_print_index(text, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static char *print_nan(char *text, const void *value, bool single)
{
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(single ? (void *)&narrow : &wide, value, single ? sizeof narrow : sizeof wide);
    const uint64_t quiet = (uint64_t)1 << (dio_fraction_width(single) - 1);
    const uint64_t fraction = (narrow | wide) & (2 * quiet - 1);
    text = stpcpy(text, narrow >> 31 || wide >> 63 ? "-nan" : "nan");
    return fraction == quiet ? text : stpcpy(dio_print_index(stpcpy(text, "("), fraction), ")");
}

/* With the digits that every number of the type keeps, if those read back, and else with the digits
 * that tell all apart. */
static char *print_real(char *text, const void *value, bool single)
{
    const double x = single ? *(const float *)value : *(const double *)value;
    if (isnan(x))
        return print_nan(text, value, single);
    if (fabs(x) < 1e15 && x != 0 && x == (double)(int64_t)x)
        return print_signed(text, (int64_t)x);

    const locale_t locale = dio_c_locale(), previous = uselocale(locale);
    union {
        float single;
        double full;
    } back = {0};
    int length = snprintf(text, DIO_VALUE_WIDTH / 2, "%.*g", single ? 6 : 15, x);
    dio_parse_value(&back, single ? DIO_FP32 : DIO_FP64, (dio_span){text, text + length}, '.');
    if ((single ? back.single : back.full) != x)
        length = snprintf(text, DIO_VALUE_WIDTH / 2, "%.*g", single ? 9 : 17, x);
    uselocale(previous);
    freelocale(locale);
    return text + length;
}

char *dio_print_value(char *text, const void *value, dio_type_code type)
{
    const bool single = type == DIO_FP32 || type == DIO_FC32;
    switch (type) {
#define PRINT(NAME, T, print) \
    case DIO_##NAME:          \
        return print(text, *(const T *)value);
        PRINT(BOOL, bool, dio_print_index)
        DIO_SIGNED_TYPES(PRINT, print_signed)
        DIO_UNSIGNED_TYPES(PRINT, dio_print_index)
    case DIO_FC32:
    case DIO_FC64:
        text = stpcpy(print_real(text, value, single), " ");
        return print_real(text, (const char *)value + dio_types[type].size / 2, single);
    default:
        return print_real(text, value, single);
    }
}
