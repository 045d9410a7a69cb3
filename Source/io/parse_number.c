/* Numbers from text. */
#include "io/number.h"

#include <math.h>
#include <stdlib.h>

__extension__ typedef unsigned __int128 uint128;

enum {
    EXACT_DIGITS = 19,  /* any so many fit in 64 bits */
    LARGEST_POWER = 27, /* of five, in 64 bits */
    LONGEST_NUMBER = 1000
};

static const char not_a_number[] = "is not a number";
static const char out_of_range[] = "is out of range";

/* The number digits * 10^exponent, if digit_count is at most EXACT_DIGITS. */
typedef struct {
    bool negative;
    uint64_t digits;
    int64_t digit_count, exponent;
} decimal;

static inline bool take_sign(dio_span *text)
{
    const bool negative = text->begin < text->end && *text->begin == '-';
    text->begin += negative || (text->begin < text->end && *text->begin == '+');
    return negative;
}

/* Appends the digits that the text starts with to *number, which may wrap, and returns how many. */
static inline int64_t take_digits(uint64_t *number, dio_span *text)
{
    const char *first = text->begin, *next = first;
    uint64_t sum = *number, word;
    /* Eight at a time (Lemire, "Number parsing at a gigabyte per second", 2021). */
    for (; __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && text->end - next >= 8; next += 8) {
        memcpy(&word, next, 8);
        if (((word + 0x4646464646464646) | (word - 0x3030303030303030)) & 0x8080808080808080)
            break;
        word -= 0x3030303030303030;
        word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
        word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
        sum = sum * 100000000 + (uint32_t)(word * 10000 + (word >> 32));
    }
    for (; next < text->end && dio_is_digit(*next); next++)
        sum = sum * 10 + (uint64_t)(*next - '0');
    *number = sum;
    text->begin = next;
    return next - first;
}

/* Fortran writes D for the exponent of a double. */
static inline bool is_exponent_mark(char c)
{
    return (c | 0x20) == 'e' || (c | 0x20) == 'd';
}

static inline bool scan_decimal(decimal *number, dio_span text, char point)
{
    *number = (decimal){.negative = take_sign(&text)};
    const char *first = text.begin;
    number->digit_count = take_digits(&number->digits, &text);
    if (text.begin < text.end && *text.begin == point) {
        text.begin++;
        number->exponent = -take_digits(&number->digits, &text);
        number->digit_count -= number->exponent;
    }
    if (number->digit_count == 0)
        return false;
    for (; number->digit_count > EXACT_DIGITS && (*first == '0' || *first == point); first++)
        number->digit_count -= *first == '0';

    if (text.begin < text.end && is_exponent_mark(*text.begin)) {
        text.begin++;
        const bool negative = take_sign(&text);
        uint64_t power = 0;
        const int64_t length = take_digits(&power, &text);
        if (length == 0 || length > 9)
            return false;
        number->exponent += negative ? -(int64_t)power : (int64_t)power;
    }
    return text.begin == text.end;
}

/* Sets number->digits to the magnitude of a whole number, in any spelling: 12, 12.0, 1.2e1. */
static const char *parse_whole(decimal *number, dio_span text, char point)
{
    if (!scan_decimal(number, text, point))
        return not_a_number;
    int64_t exponent = number->exponent;
    if (number->digit_count > EXACT_DIGITS) { /* Again, minding overflow. */
        number->digits = 0;
        int64_t wanted = exponent;
        const char *end = text.begin;
        for (; end < text.end && !is_exponent_mark(*end); end++)
            wanted += dio_is_digit(*end);
        for (const char *next = text.begin; next < end; next++) {
            if (!dio_is_digit(*next))
                continue;
            if (wanted-- <= 0 && *next != '0')
                return "is not a whole number";
            if (wanted >= 0 &&
                (__builtin_mul_overflow(number->digits, 10, &number->digits) ||
                 __builtin_add_overflow(number->digits, *next - '0', &number->digits)))
                return out_of_range;
        }
        exponent = dio_max(exponent, 0);
    }
    for (; exponent < 0 && number->digits != 0; exponent++, number->digits /= 10)
        if (number->digits % 10 != 0)
            return "is not a whole number";
    for (; exponent > 0 && number->digits != 0; exponent--)
        if (__builtin_mul_overflow(number->digits, 10, &number->digits))
            return out_of_range;
    return NULL;
}

const char *dio_parse_index(int64_t *index, dio_span text)
{
    decimal number = {0};
    dio_span rest = text;
    const int64_t length = take_digits(&number.digits, &rest);
    if (length == 0 || length > EXACT_DIGITS || rest.begin < text.end) {
        const char *fault = parse_whole(&number, text, '.');
        if (fault)
            return fault == out_of_range ? "is above 2^60" : fault;
        if (number.negative && number.digits != 0)
            return "is negative";
        /* R writes 100000 as 1e+05, but 1.23457E+15 is a spreadsheet's ruin of a long id. */
        if (number.exponent > 0 && number.digit_count > 1)
            return "has lost its last digits to scientific notation";
        if (dio_span_length(rest) == 4 && dio_span_is(rest, ".000"))
            return "may have a thousands separator";
    }
    if (number.digits > (uint64_t)DIO_MAX_DIMENSION)
        return "is above 2^60";
    *index = (int64_t)number.digits;
    return NULL;
}

static const char *parse_integer(uint64_t *bits, dio_span text, char point, uint64_t most_negative,
                                 uint64_t most_positive)
{
    decimal number;
    const char *fault = parse_whole(&number, text, point);
    if (!fault && number.digits > (number.negative ? most_negative : most_positive))
        return out_of_range;
    *bits = number.negative ? -number.digits : number.digits;
    return fault;
}

static uint64_t power_of_five(int64_t exponent)
{
#define FOUR_FROM(x) (x), (x)*5, (x)*25, (x)*125
    static const uint64_t powers[LARGEST_POWER + 1] = {FOUR_FROM(1ull),
                                                       FOUR_FROM(625ull),
                                                       FOUR_FROM(390625ull),
                                                       FOUR_FROM(244140625ull),
                                                       FOUR_FROM(152587890625ull),
                                                       FOUR_FROM(95367431640625ull),
                                                       FOUR_FROM(59604644775390625ull)};
#undef FOUR_FROM
    return powers[exponent];
}

/* The magnitude of a number that is not zero, as *mantissa times the power of two returned. The
 * arithmetic is exact, 10^e being 5^e * 2^e. The mantissa has at least 61 bits, the last of which
 * is set if any were lost, so rounding it rounds the number. */
static inline double to_binary(int64_t *mantissa, decimal number)
{
    const uint64_t five = power_of_five(llabs(number.exponent));
    const int digits_shift = __builtin_clzll(number.digits), five_shift = __builtin_clzll(five);
    const uint128 digits = number.digits << digits_shift;
    const uint64_t factor = five << five_shift;
    int64_t exponent = number.exponent - digits_shift;
    if (number.exponent >= 0) {
        const uint128 product = digits * factor;
        *mantissa = (int64_t)(product >> 65) | (product << 63 != 0);
        exponent += 65 - five_shift;
    } else {
        const uint64_t quotient = (uint64_t)((digits << 62) / factor);
        *mantissa = (int64_t)quotient | ((uint128)quotient * factor != digits << 62);
        exponent += five_shift - 62;
    }
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

/* For the rare number with very many digits or a far exponent. */
static double convert_by_library(dio_span text, char point, bool single)
{
    char copy[LONGEST_NUMBER + 1] = "";
    for (int64_t k = 0; k < dio_span_length(text); k++)
        copy[k] = text.begin[k] == point            ? '.'
                  : is_exponent_mark(text.begin[k]) ? 'e'
                                                    : text.begin[k];
    const locale_t locale = dio_c_locale();
    const double value = single ? strtof_l(copy, NULL, locale) : strtod_l(copy, NULL, locale);
    freelocale(locale);
    return value;
}

/* inf, infinity, nan, or nan(N) with the bits of its fraction. */
static const char *parse_special(void *value, dio_span text, bool single)
{
    const int width = dio_fraction_width(single);
    const uint64_t sign = take_sign(&text);
    uint64_t fraction = 0;
    if (dio_span_is(text, "nan")) {
        fraction = (uint64_t)1 << (width - 1);
    } else if (dio_take_prefix(&text, "nan(") && dio_take_suffix(&text, ")")) {
        if (parse_integer(&fraction, text, '.', 0, ((uint64_t)1 << width) - 1) || fraction == 0)
            return not_a_number;
    } else if (!dio_span_is(text, "inf") && !dio_span_is(text, "infinity")) {
        return not_a_number;
    }
    if (single)
        memcpy(value, &(uint32_t){sign << 31 | 0xffu << width | fraction}, sizeof(float));
    else
        memcpy(value, &(uint64_t){sign << 63 | 0x7ffull << width | fraction}, sizeof(double));
    return NULL;
}

bool dio_is_number(dio_span text)
{
    decimal number;
    return scan_decimal(&number, text, '.') ||
           (scan_decimal(&number, text, ',') && text.end[-1] != ',') ||
           !parse_special(&(double){0}, text, false);
}

static inline const char *parse_real(void *value, dio_span text, char point, bool single)
{
    decimal number;
    if (!scan_decimal(&number, text, point))
        return parse_special(value, text, single);

    double magnitude;
    if (number.digit_count > EXACT_DIGITS || llabs(number.exponent) > LARGEST_POWER) {
        if (dio_span_length(text) > LONGEST_NUMBER)
            return "is longer than 1000 characters";
        magnitude = fabs(convert_by_library(text, point, single));
    } else if (number.digits == 0) {
        magnitude = 0;
    } else {
        int64_t mantissa;
        const double scale = to_binary(&mantissa, number);
        magnitude = (single ? (float)mantissa : (double)mantissa) * scale;
    }
    const double result = copysign(magnitude, 0.5 - number.negative);
    if (single)
        *(float *)value = (float)result;
    else
        *(double *)value = result;
    return isinf(single ? (float)result : result) ? out_of_range : NULL;
}

const char *dio_parse_value(void *value, dio_type_code type, dio_span text, char point)
{
    uint64_t bits = 0;
    const char *fault;
    switch (type) {
#define PARSE(NAME, T, most_negative, most_positive)                             \
    case DIO_##NAME:                                                             \
        fault = parse_integer(&bits, text, point, most_negative, most_positive); \
        *(T *)value = (T)bits;                                                   \
        return fault;
#define PARSE_SIGNED(NAME, T, ...) PARSE(NAME, T, (uint64_t)NAME##_MAX + 1, NAME##_MAX)
#define PARSE_UNSIGNED(NAME, T, ...) PARSE(NAME, T, 0, NAME##_MAX)
        PARSE(BOOL, bool, 0, 1)
        DIO_SIGNED_TYPES(PARSE_SIGNED, )
        DIO_UNSIGNED_TYPES(PARSE_UNSIGNED, )
    default:
        return parse_real(value, text, point, type == DIO_FP32);
    }
}
