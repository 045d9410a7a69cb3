/* Making and asking about types, operators, monoids and semirings. */
#include "core/error.h"
#include "support/support.h"

TestSuite(algebra, .init = start_counted_library, .fini = stop_counted_library);

static char text[256];
#define STRING_IS(object, field, want)    \
    do {                                  \
        OK(GrB_get(object, text, field)); \
        cr_assert_str_eq(text, want);     \
    } while (0)

static void add_integers(void *z, const void *x, const void *y)
{
    *(int *)z = *(const int *)x + *(const int *)y;
}

Test(algebra, built_in_objects_have_their_standard_names)
{
    STRING_IS(GxB_FC32, GrB_NAME, "GxB_FC32");
    STRING_IS(GrB_BOOL, GxB_JIT_C_NAME, "bool");
    STRING_IS(GxB_ABS_FP32, GrB_NAME, "GrB_ABS_FP32");
    STRING_IS(GxB_ABS_FC64, GrB_OUTP_TYPE_STRING, "GrB_FP64");
    STRING_IS(GxB_PAIR_INT8, GrB_NAME, "GrB_ONEB_INT8");
    STRING_IS(GrB_PLUS_BOOL, GrB_NAME, "GrB_PLUS_BOOL");
    STRING_IS(GxB_FIRSTI_INT32, GrB_INP1_TYPE_STRING, "GrB_INT32");
    STRING_IS(GrB_TRIL, GrB_INP1_TYPE_STRING, "GrB_INT64");
    STRING_IS(GxB_EQ_BOOL_MONOID, GrB_NAME, "GrB_LXNOR_MONOID_BOOL");
    STRING_IS(GxB_PLUS_TIMES_FP64, GrB_NAME, "GrB_PLUS_TIMES_SEMIRING_FP64");
    STRING_IS(GxB_PLUS_TIMES_FC64, GrB_NAME, "GxB_PLUS_TIMES_FC64");
    STRING_IS(GxB_LOR_GT_UINT8, GrB_OUTP_TYPE_STRING, "GrB_BOOL");
    cr_assert_eq(GxB_EQ_LOR_BOOL, GrB_LXNOR_LOR_SEMIRING_BOOL);
    RETURNS(GrB_NO_VALUE, GrB_get(GrB_TRIL, text, GrB_INP0_TYPE_STRING));
}

Test(algebra, an_absent_type_empties_a_scalar)
{
    GrB_Scalar code = NULL;
    OK(GrB_Scalar_new(&code, GrB_INT32));
    OK(GrB_get(GrB_TRIL, code, GrB_OUTP_TYPE_CODE));
    EQUAL(matrix_at((GrB_Matrix)code, 0, 0), GrB_BOOL_CODE);
    RETURNS(GrB_NO_VALUE, GrB_get(GrB_TRIL, code, GrB_INP0_TYPE_CODE));
    EQUAL(matrix_count((GrB_Matrix)code), 0);
    OK(GrB_free(&code));
}

Test(algebra, built_in_objects_are_never_changed_or_freed)
{
    GrB_Semiring semiring = GxB_ANY_PAIR_BOOL;
    OK(GrB_free(&semiring));
    cr_assert_eq(semiring, GxB_ANY_PAIR_BOOL);
    FAILS_SAYING(GrB_INVALID_VALUE, "built-in", GrB_set(semiring, "mine", GrB_NAME));
    RETURNS(GrB_INVALID_VALUE, GrB_set(GrB_LOR, "mine", GxB_JIT_C_NAME));
    RETURNS(GrB_INVALID_VALUE, GrB_set(GrB_FP32, "mine", GxB_JIT_C_DEFINITION));
}

Test(algebra, a_type_is_named_and_defined_once)
{
    GrB_Type type = NULL;
    size_t size = 0;
    const char *error = NULL;
    OK(GrB_Type_new(&type, 12));
    OK(GxB_Type_size(&size, type));
    EQUAL(size, 12);
    STRING_IS(type, GrB_NAME, "");

    OK(GrB_set(type, "a point", GrB_NAME));
    OK(GrB_set(type, "point", GxB_JIT_C_NAME));
    OK(GrB_set(type, "typedef int point[3];", GxB_JIT_C_DEFINITION));
    RETURNS(GrB_ALREADY_SET, GrB_set(type, "other", GxB_JIT_C_NAME));
    RETURNS(GrB_ALREADY_SET, GrB_set(type, "other", GxB_JIT_C_DEFINITION));
    RETURNS(GrB_ALREADY_SET, GrB_set(type, "other", GrB_NAME));
    OK(GrB_error(&error, type));
    cr_assert(strstr(error, "a point"));
    STRING_IS(type, GxB_JIT_C_NAME, "point");
    STRING_IS(type, GxB_JIT_C_DEFINITION, "typedef int point[3];");

    OK(GrB_free(&type));
    cr_assert_null(type);
}

Test(algebra, types_are_found_by_either_name)
{
    GrB_Type type = NULL;
    OK(GxB_Type_from_name(&type, "uint16_t"));
    cr_assert_eq(type, GrB_UINT16);
    OK(GxB_Type_from_name(&type, "GrB_FP32"));
    cr_assert_eq(type, GrB_FP32);
    OK(GxB_Type_from_name(&type, "double complex"));
    cr_assert_eq(type, GxB_FC64);
    OK(GxB_Type_from_name(&type, "point"));
    cr_assert_null(type);
}

Test(algebra, constructors_name_what_is_wrong)
{
    GrB_Type type = GrB_BOOL;
    GrB_BinaryOp op = GrB_LOR;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    char long_name[GxB_MAX_NAME_LEN + 1] = "";
    memset(long_name, 'x', GxB_MAX_NAME_LEN);

    FAILS_SAYING(GrB_INVALID_VALUE, "size 0", GrB_Type_new(&type, 0));
    FAILS_SAYING(GrB_INVALID_VALUE, "longer than", GxB_Type_new(&type, 4, long_name, NULL));
    FAILS_SAYING(GrB_NULL_POINTER, "the function",
                 GrB_BinaryOp_new(&op, NULL, GrB_INT32, GrB_INT32, GrB_INT32));
    FAILS_SAYING(GrB_NULL_POINTER, "the type of y",
                 GrB_BinaryOp_new(&op, add_integers, GrB_INT32, GrB_INT32, NULL));
    FAILS_SAYING(GrB_NULL_POINTER, "the operator",
                 GrB_BinaryOp_new(NULL, add_integers, GrB_INT32, GrB_INT32, GrB_INT32));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "identity is of GrB_FP32",
                 GrB_Monoid_new(&monoid, GrB_PLUS_FP64, 0.0F));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "user-defined",
                 GrB_Monoid_new_UDT(&monoid, GrB_PLUS_FP64, text));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "not one type", GrB_Monoid_new(&monoid, GrB_EQ_FP64, 0.0));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "GxB_FIRSTI_INT32",
                 GrB_Monoid_new(&monoid, GxB_FIRSTI_INT32, 0));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "GxB_IGNORE_DUP", GrB_Monoid_new(&monoid, GxB_IGNORE_DUP, 0));
    FAILS_SAYING(GrB_DOMAIN_MISMATCH, "the monoid adds GrB_BOOL",
                 GrB_Semiring_new(&semiring, GrB_LOR_MONOID_BOOL, GrB_PLUS_FP64));
    cr_assert(!type && !op && !monoid && !semiring);
}

Test(algebra, a_semiring_gives_back_its_parts)
{
    GrB_Type type = NULL;
    GrB_BinaryOp op = NULL, found_op = NULL;
    GrB_Monoid monoid = NULL, found_monoid = NULL;
    GrB_Semiring semiring = NULL;
    int identity = 5, terminal = 9, found = 0;
    bool has_terminal = false;
    OK(GrB_Type_new(&type, sizeof(int)));
    OK(GrB_BinaryOp_new(&op, add_integers, type, type, type));
    OK(GxB_Monoid_terminal_new_UDT(&monoid, op, &identity, &terminal));
    OK(GrB_Semiring_new(&semiring, monoid, op));
    identity = terminal = 0;

    OK(GxB_Semiring_add(&found_monoid, semiring));
    OK(GxB_Semiring_multiply(&found_op, semiring));
    cr_assert(found_monoid == monoid && found_op == op);
    OK(GxB_Monoid_identity(&found, monoid));
    EQUAL(found, 5);
    OK(GxB_Monoid_terminal(&has_terminal, &found, monoid));
    cr_assert(has_terminal && found == 9);
    OK(GxB_Monoid_terminal(&has_terminal, &found, GrB_PLUS_MONOID_INT32));
    cr_assert_not(has_terminal);

    OK(GrB_free(&semiring));
    OK(GrB_free(&monoid));
    OK(GrB_free(&op));
    OK(GrB_free(&type));
}

static void ignore_positions(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y,
                             GrB_Index iy, GrB_Index jy, const void *theta)
{
    (void)ix, (void)jx, (void)iy, (void)jy, (void)theta;
    add_integers(z, x, y);
}

static GrB_Info make_one_of_each(GrB_Scalar theta)
{
    GrB_Info info = GrB_SUCCESS;
    GrB_Type type = NULL;
    GxB_IndexBinaryOp index_op = NULL;
    GrB_BinaryOp op = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;

    DIO_TRY(GxB_Type_new(&type, sizeof(int), "count", "typedef int count;"));
    DIO_TRY(GrB_set(type, "a count", GrB_NAME));
    DIO_TRY(GxB_IndexBinaryOp_new(&index_op, ignore_positions, GrB_INT32, type, type, GrB_INT32,
                                  "f", "text"));
    DIO_TRY(GxB_BinaryOp_new_IndexOp(&op, index_op, theta));
    DIO_TRY(GrB_Monoid_new(&monoid, GrB_MIN_INT32, 100));
    DIO_TRY(GrB_Semiring_new(&semiring, monoid, op));

cleanup:
    OK(GrB_free(&semiring));
    OK(GrB_free(&monoid));
    OK(GrB_free(&op));
    OK(GrB_free(&index_op));
    OK(GrB_free(&type));
    return info;
}

Test(algebra, any_allocation_may_fail)
{
    GrB_Scalar theta = NULL;
    OK(GrB_Scalar_new(&theta, GrB_INT32));
    OK(GrB_Scalar_setElement(theta, 1));
    bool failed = true;
    for (int allowed = 0; failed; allowed++) {
        allow_allocations(allowed);
        const GrB_Info info = make_one_of_each(theta);
        failed = allow_all_allocations();
        EQUAL(info, failed ? GrB_OUT_OF_MEMORY : GrB_SUCCESS);
    }
    OK(GrB_free(&theta));
}
