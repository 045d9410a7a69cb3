/* Numbers in text, against the C library's conversions. */
#include "io/number.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t random_bits(void)
{
    return (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}

static void check_rounding(const char *text)
{
    double got = 0;
    float got_single = 0;
    const double want = strtod(text, NULL);
    const float want_single = strtof(text, NULL);
    const char *fault = dio_parse_value(&got, DIO_FP64, dio_span_of(text), '.');
    if (isinf(want) ? !fault : fault || got != want || signbit(got) != signbit(want))
        cr_assert_fail("%s reads as %a, not %a", text, got, want);
    fault = dio_parse_value(&got_single, DIO_FP32, dio_span_of(text), '.');
    if (isinf(want_single) ? !fault : fault || got_single != want_single)
        cr_assert_fail("%s reads as the float %a, not %a", text, got_single, want_single);
}

Test(number, decimals_are_correctly_rounded)
{
    const char *hard[] = {"9007199254740993",
                          "9007199254740995",
                          "9007199254740993.0000000000001",
                          "16777217",
                          "1.00000017881393432617187499",
                          "1.0000001788139343",
                          "1e23",
                          "8.5e-27",
                          "-0",
                          "-0.0e5",
                          "0e999",
                          "4.9e-324",
                          "2e-324",
                          "1e-999",
                          "1.7976931348623157e308",
                          "1.8e308",
                          "3.4028235e38",
                          "34028236e31",
                          "9999999999999999999e27",
                          "18446744073709551616",
                          "0.000000000000000000000123",
                          "00000000000000000000001.5",
                          "5.",
                          ".5",
                          "+1E+2"};
    for (int k = 0; k < DIO_LENGTH(hard); k++)
        check_rounding(hard[k]);

    char text[80];
    for (int k = 0; k < 200000; k++) {
        snprintf(text, sizeof text, "%llue%d", (unsigned long long)(random_bits() >> k % 64),
                 (int)(lrand48() % 70) - 35);
        check_rounding(text);
        /* Half way between two neighbours, or a hair from it. */
        const int width = k % 2 ? 53 : 24;
        const long double tie =
            ldexpl((long double)(random_bits() >> (63 - width) | 1 | 1ull << width), k % 40 - 30);
        snprintf(text, sizeof text, "%.*Le", 14 + k % 7, tie);
        check_rounding(text);
    }
}

Test(number, every_float_prints_as_text_that_reads_back_bit_for_bit)
{
    const uint64_t special[] = {0,
                                1ull << 63,
                                1u << 31,
                                1,
                                0x7ffull << 52,
                                0xfffull << 52,
                                0xfff8ull << 48,
                                0x7ff0000000000001,
                                0x7f800001,
                                0xffc00000,
                                0x7f7fffff,
                                0x7fefffffffffffff};
    for (int k = 0; k < 50000; k++) {
        const uint64_t bits = k < DIO_LENGTH(special) ? special[k] : random_bits();
        for (dio_type_code type = DIO_FP32; type <= DIO_FP64; type++) {
            union {
                uint64_t bits;
                double full;
                float single;
            } value = {bits}, back = {bits};
            char text[DIO_VALUE_WIDTH];
            const dio_span printed = {text, dio_print_value(text, &value, type)};
            memset(&back, 0x55, dio_types[type].size);
            if (dio_parse_value(&back, type, printed, '.') || back.bits != bits)
                cr_assert_fail("%llx prints as %.*s", (unsigned long long)bits, DIO_QUOTE(printed));
        }
    }
}

Test(number, short_decimals_print_short)
{
    char text[DIO_VALUE_WIDTH] = "";
    *dio_print_value(text, (double[]){0.1, -3}, DIO_FC64) = '\0';
    cr_assert_str_eq(text, "0.1 -3");
    *dio_print_value(text, &(float){0.1f}, DIO_FP32) = '\0';
    cr_assert_str_eq(text, "0.1");
}

Test(number, what_is_not_a_number_is_refused)
{
    const char *bad[] = {"",     "-",   ".",   "e5",        "1e",   "1e+",    "1.2.3",   "1,5",
                         "0x10", "1 2", "--1", "12345678a", "nan(", "nan(0)", "infinite"};
    for (int k = 0; k < DIO_LENGTH(bad); k++) {
        cr_assert(dio_parse_value(&(double){0}, DIO_FP64, dio_span_of(bad[k]), '.'), "%s", bad[k]);
        cr_assert(dio_parse_value(&(int64_t){0}, DIO_INT64, dio_span_of(bad[k]), '.'), "%s",
                  bad[k]);
        cr_assert(dio_parse_index(&(int64_t){0}, dio_span_of(bad[k])), "%s", bad[k]);
    }
}

Test(number, integers_are_exact_to_the_ends_of_their_range)
{
    int64_t whole;
    uint64_t natural;
    int8_t small;
    cr_assert(!dio_parse_value(&whole, DIO_INT64, dio_span_of("-9223372036854775808"), '.') &&
              whole == INT64_MIN);
    cr_assert(!dio_parse_value(&natural, DIO_UINT64, dio_span_of("18446744073709551615"), '.') &&
              natural == UINT64_MAX);
    cr_assert(!dio_parse_value(&small, DIO_INT8, dio_span_of("-1.28e2"), '.') && small == -128);
    cr_assert(dio_parse_value(&whole, DIO_INT64, dio_span_of("9223372036854775808"), '.'));
    cr_assert(dio_parse_value(&natural, DIO_UINT64, dio_span_of("18446744073709551616"), '.'));
    cr_assert(dio_parse_value(&natural, DIO_UINT64, dio_span_of("-1"), '.'));
    cr_assert(dio_parse_value(&small, DIO_INT8, dio_span_of("128"), '.'));
    cr_assert(dio_parse_value(&whole, DIO_INT64, dio_span_of("2.5"), '.'));
    cr_assert(dio_parse_value(&whole, DIO_INT64, dio_span_of("2.00000000000000000000001"), '.'));
}

Test(number, an_index_may_be_spelled_as_a_float_unless_digits_may_be_lost)
{
    const char *good[] = {"100000",
                          "+100000",
                          "0100000",
                          "100000.0",
                          "1e+05",
                          "1.000000000000000000e+05",
                          "100000.000000000000000000"};
    const char *bad[] = {"1.23457E+15",         "1.000", "1.5", "-1", "1152921504606846977",
                         "99999999999999999999"};
    int64_t index = 0;
    for (int k = 0; k < DIO_LENGTH(good); k++)
        cr_assert(!dio_parse_index(&index, dio_span_of(good[k])) && index == 100000, "%s", good[k]);
    for (int k = 0; k < DIO_LENGTH(bad); k++)
        cr_assert(dio_parse_index(&index, dio_span_of(bad[k])), "%s", bad[k]);
}
