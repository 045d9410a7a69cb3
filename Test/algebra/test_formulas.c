/* The built-in operators and casts, where C alone would not decide the answer. */
#include "algebra/operator.h"
#include "algebra/tables.h"
#include "support/support.h"

static void evaluate(const void *handle, void *z, const dio_type *type, const void *x,
                     const void *y)
{
    const dio_operator *op = handle;
    dio_function_once((dio_function){.op = op}, z, type, (dio_value){type, x}, (dio_value){type, y},
                      3, 7);
}

/* These cast to and from the operator's own types. x and y both lie at (3, 7). */
static int64_t integer(const void *op, int64_t x, int64_t y)
{
    evaluate(op, &x, GrB_INT64, &x, &y);
    return x;
}

static double real(const void *op, double x, double y)
{
    evaluate(op, &x, GrB_FP64, &x, &y);
    return x;
}

static GxB_FC64_t pair(const void *op, GxB_FC64_t x, GxB_FC64_t y)
{
    evaluate(op, &x, GxB_FC64, &x, &y);
    return x;
}

Test(formulas, integers_wrap)
{
    EQUAL(integer(GrB_PLUS_INT8, 127, 1), -128);
    EQUAL(integer(GrB_TIMES_UINT16, 65535, 65535), 1);
    EQUAL(integer(GrB_MINUS_INT64, INT64_MIN, 1), INT64_MAX);
    EQUAL(integer(GxB_RMINUS_UINT8, 3, 1), 254);
    EQUAL(integer(GrB_AINV_INT32, INT32_MIN, 0), INT32_MIN);
    EQUAL(integer(GrB_ABS_INT64, INT64_MIN, 0), INT64_MIN);
}

Test(formulas, integer_division_never_traps)
{
    EQUAL(integer(GrB_DIV_INT32, -7, 2), -3);
    EQUAL(integer(GrB_DIV_INT32, 5, 0), INT32_MAX);
    EQUAL(integer(GrB_DIV_INT8, -5, 0), -128);
    EQUAL(integer(GrB_DIV_INT16, 0, 0), 0);
    EQUAL(integer(GrB_DIV_UINT8, 5, 0), 255);
    EQUAL(integer(GrB_DIV_INT64, INT64_MIN, -1), INT64_MIN);
    EQUAL(integer(GxB_RDIV_INT32, -1, INT32_MIN), INT32_MIN);
    EQUAL(integer(GxB_RDIV_UINT16, 0, 9), 65535);
    EQUAL(integer(GrB_MINV_INT8, 0, 0), 127);
    EQUAL(integer(GrB_MINV_INT8, -1, 0), -1);
    EQUAL(integer(GrB_MINV_UINT32, 2, 0), 0);
}

Test(formulas, min_and_max_prefer_a_number_to_nan)
{
    cr_assert_eq(real(GrB_MIN_FP64, NAN, 2), 2);
    cr_assert_eq(real(GrB_MIN_FP32, 2, NAN), 2);
    cr_assert_eq(real(GrB_MAX_FP32, NAN, -2), -2);
    cr_assert_eq(real(GrB_MAX_FP64, -2, NAN), -2);
    cr_assert(isnan(real(GrB_MAX_FP64, NAN, NAN)));
}

Test(formulas, integer_powers_round_as_doubles_and_saturate)
{
    EQUAL(integer(GxB_POW_INT32, -3, 3), -27);
    EQUAL(integer(GxB_POW_INT32, 0, 0), 1);
    EQUAL(integer(GxB_POW_INT32, 2, -1), 0);
    EQUAL(integer(GxB_POW_INT32, -1, -3), -1);
    EQUAL(integer(GxB_POW_INT16, 0, -1), INT16_MAX);
    EQUAL(integer(GxB_POW_INT8, -3, 5), -128);
    EQUAL(integer(GxB_POW_UINT8, 2, 8), 255);
    EQUAL(integer(GxB_POW_INT64, 3, 33), 5559060566555523);
    EQUAL(integer(GxB_POW_INT64, 3, 39), 4052555153018976256);
    EQUAL(integer(GxB_POW_INT64, 2, INT64_MAX), INT64_MAX);
}

Test(formulas, floating_edge_cases)
{
    cr_assert(isnan(real(GxB_POW_FP64, NAN, 0)));
    cr_assert(isnan(real(GxB_POW_FP32, 1, NAN)));
    cr_assert(isnan(real(GxB_SIGNUM_FP64, NAN, 0)));
    cr_assert_eq(real(GxB_SIGNUM_FP32, -0.25, 0), -1);
    cr_assert_eq(real(GxB_FREXPX_FP64, -12, 0), -0.75);
    cr_assert_eq(real(GxB_FREXPE_FP32, 12, 0), 4);
    cr_assert_eq(real(GxB_FREXPE_FP64, 0x1p-1074, 0), -1073);
    cr_assert_eq(real(GxB_FREXPE_FP64, 0, 0), 0);
    cr_assert_eq(real(GxB_LDEXP_FP64, 3, 2.9), 12);
    cr_assert_eq(real(GxB_LDEXP_FP64, 1, 1e30), INFINITY);
    cr_assert_eq(real(GxB_LXOR_FP64, NAN, 0), 1);
}

Test(formulas, bits_out_of_range_are_harmless)
{
    EQUAL(integer(GxB_BGET_INT8, -128, 8), 1);
    EQUAL(integer(GxB_BGET_INT8, -1, 9), 0);
    EQUAL(integer(GxB_BGET_INT8, -1, 0), 0);
    EQUAL(integer(GxB_BSET_INT64, 0, 64), INT64_MIN);
    EQUAL(integer(GxB_BSET_UINT8, 1, 9), 1);
    EQUAL(integer(GxB_BCLR_INT16, -1, 16), INT16_MAX);
    EQUAL(integer(GxB_BCLR_INT16, -1, -3), -1);
    EQUAL(integer(GxB_BSHIFT_INT8, 3, 6), -64);
    EQUAL(integer(GxB_BSHIFT_INT32, 1, 32), 0);
    EQUAL(integer(GxB_BSHIFT_INT32, -9, -1), -5);
    EQUAL(integer(GxB_BSHIFT_INT64, -9, -128), -1);
    EQUAL(integer(GxB_BSHIFT_UINT64, -1, -64), 0);
    EQUAL(integer(GxB_BSHIFT_UINT8, 255, -7), 1);
}

Test(formulas, arithmetic_on_bool_is_logic)
{
    cr_assert_eq(GrB_PLUS_BOOL->opcode, DIO_LOR);
    cr_assert_eq(GrB_DIV_BOOL->opcode, DIO_FIRST);
    cr_assert_not(GrB_DIV_BOOL->reads_y);
    EQUAL(integer(GrB_PLUS_BOOL, 1, 1), 1);
    EQUAL(integer(GrB_MINUS_BOOL, 0, 1), 1);
    EQUAL(integer(GrB_DIV_BOOL, 1, 0), 1);
    EQUAL(integer(GxB_POW_BOOL, 0, 0), 1);
    EQUAL(integer(GxB_POW_BOOL, 0, 1), 0);
    EQUAL(integer(GrB_MINV_BOOL, 0, 0), 1);
}

Test(formulas, complex_numbers)
{
    cr_assert(pair(GxB_TIMES_FC32, GxB_CMPLX(1, 2), GxB_CMPLX(3, 4)) == GxB_CMPLX(-5, 10));
    cr_assert(pair(GxB_DIV_FC64, GxB_CMPLX(0x1p1000, 0x1p1000), GxB_CMPLX(0x1p1000, -0x1p1000)) ==
              GxB_CMPLX(0, 1));
    cr_assert(pair(GxB_POW_FC64, -2, 3) == -8);
    cr_assert(pair(GxB_POW_FC64, GxB_CMPLX(0, 1), 0) == 1);
    cr_assert(pair(GxB_ABS_FC32, GxB_CMPLX(3, -4), 0) == 5);
    cr_assert(pair(GxB_SIGNUM_FC64, 0, 0) == 0);
    cr_assert(pair(GxB_ROUND_FC64, GxB_CMPLX(1.5, -2.5), 0) == GxB_CMPLX(2, -3));
    cr_assert(pair(GxB_ISNAN_FC32, GxB_CMPLX(1, NAN), 0) == 1);
    cr_assert(pair(GxB_CMPLX_FP32, 1, INFINITY) == GxB_CMPLX(1, INFINITY));
}

Test(formulas, positions)
{
    EQUAL(integer(GxB_POSITIONJ1_INT32, 0, 0), 8);
    EQUAL(integer(GrB_ROWINDEX_INT64, 0, -5), -2);
    EQUAL(integer(GrB_DIAGINDEX_INT32, 0, 1), 3);
    EQUAL(integer(GrB_TRIL, 0, 3), 0);
    EQUAL(integer(GrB_TRIL, 0, 4), 1);
    EQUAL(integer(GrB_TRIL, 0, INT64_MAX), 1);
    EQUAL(integer(GrB_TRIU, 0, INT64_MAX), 0);
}

Test(formulas, a_turned_function_sees_its_operands_turned_back)
{
    const int64_t ix = 1, jx = 2, iy = 3, jy = 4, x = 10, y = 1;
    int64_t z = 0;
    const dio_batch batch = {1, &z, &x, &y, &ix, &jx, &iy, &jy};
    for (int turn = 0; turn < 4; turn++) {
        dio_function_run((dio_function){GxB_FIRSTI_INT64, turn / 2, turn % 2}, &batch);
        EQUAL(z, turn + 1);
    }
    dio_function_run((dio_function){.op = GrB_MINUS_INT64, .swapped = true}, &batch);
    EQUAL(z, -9);
}

static bool casts_to(const dio_type *to, const void *want, const dio_type *from, const void *x)
{
    GxB_FC64_t got = 0;
    dio_cast(&got, to, x, from, 1);
    return memcmp((const char *)&got, want, to->size) == 0;
}

#define CASTS(FROM, x, TO, want)                                                          \
    cr_assert(casts_to(&dio_types[DIO_##TO], &(dio_c_##TO){want}, &dio_types[DIO_##FROM], \
                       &(dio_c_##FROM){x}))

Test(casts, floating_values_saturate_integers)
{
    CASTS(FP64, -2.9, INT8, -2);
    CASTS(FP64, 300, INT8, 127);
    CASTS(FP64, -1, UINT32, 0);
    CASTS(FP32, 0x1p31F, INT32, INT32_MAX);
    CASTS(FP64, 0x1p63, INT64, INT64_MAX);
    CASTS(FP64, 0x1p63, UINT64, (uint64_t)1 << 63);
    CASTS(FP32, INFINITY, UINT64, UINT64_MAX);
    CASTS(FP64, -INFINITY, INT64, INT64_MIN);
    CASTS(FP64, NAN, INT16, 0);
    CASTS(FC32, GxB_CMPLXF(1e9, 5), UINT8, 255);
}

Test(casts, the_rest_are_as_in_c)
{
    CASTS(INT32, 300, INT8, 44);
    CASTS(INT8, -1, UINT64, UINT64_MAX);
    CASTS(INT32, 256, BOOL, true);
    CASTS(FP64, 0.25, BOOL, true);
    CASTS(FP32, NAN, BOOL, true);
    CASTS(FC64, GxB_CMPLX(0, 1), BOOL, true);
    CASTS(FC64, GxB_CMPLX(2, 1), FP32, 2);
    CASTS(UINT64, UINT64_MAX, FP32, 0x1p64F);
}
