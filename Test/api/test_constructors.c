/* A constructor that fails leaves a null handle, which clean-up code may free. */
#include "support/support.h"

#include <stdlib.h>

static void *handles[2];
#define NEW ((void *)handles)

/* The handles start out naming something, as a variable that was used before does. */
#define LEAVES_NULL(call)                              \
    do {                                               \
        handles[0] = handles[1] = (void *)handles;     \
        cr_expect_lt(call, GrB_SUCCESS, "%s", #call);  \
        cr_expect_null(handles[0], "after %s", #call); \
    } while (0)

static void nothing(void) {}
#define FUNCTION(kind) ((GxB_##kind##_function)nothing)

static void check_constructors_of_algebra(void)
{
    LEAVES_NULL(GrB_Type_new(NEW, 0));
    LEAVES_NULL(GxB_Type_new(NEW, 0, NULL, NULL));
    LEAVES_NULL(GrB_UnaryOp_new(NEW, FUNCTION(unary), NULL, NULL));
    LEAVES_NULL(GxB_UnaryOp_new(NEW, NULL, GrB_BOOL, GrB_BOOL, NULL, NULL));
    LEAVES_NULL(GrB_BinaryOp_new(NEW, FUNCTION(binary), NULL, NULL, NULL));
    LEAVES_NULL(GrB_IndexUnaryOp_new(NEW, FUNCTION(index_unary), NULL, NULL, NULL));
    LEAVES_NULL(GxB_IndexBinaryOp_new(NEW, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    LEAVES_NULL(GxB_BinaryOp_new_IndexOp(NEW, NULL, NULL));
    LEAVES_NULL(GrB_Monoid_new_FP64(NEW, GrB_PLUS_INT8, 0));
    LEAVES_NULL(GxB_Monoid_terminal_new_FP64(NEW, GrB_PLUS_INT8, 0, 0));
    LEAVES_NULL(GrB_Semiring_new(NEW, GrB_PLUS_MONOID_FP64, GrB_PLUS_INT8));
}

static void check_constructors_of_objects(GrB_Matrix A, GrB_Vector v)
{
    const GrB_Index list[] = {9, 9}, too_many = GrB_INDEX_MAX + 2;
    const double values[] = {1, 2};
    void *no_array = NULL;
    GrB_Index size = 0;
    LEAVES_NULL(GrB_Matrix_new(NEW, GrB_BOOL, too_many, 1));
    LEAVES_NULL(GrB_Vector_new(NEW, NULL, 1));
    LEAVES_NULL(GrB_Scalar_new(NEW, NULL));
    LEAVES_NULL(GxB_Matrix_new_arena(NEW, NULL, 1, 1, 0, 0));
    LEAVES_NULL(GrB_Matrix_dup(NEW, NULL));
    LEAVES_NULL(GrB_Matrix_diag(NEW, v, INT64_MAX));
    LEAVES_NULL(GxB_Matrix_reshapeDup(NEW, A, false, 3, 3, NULL));
    LEAVES_NULL(GxB_Matrix_split(NEW, 1, 2, list, list, A, NULL));
    cr_expect_null(handles[1]);
    LEAVES_NULL(GrB_Matrix_deserialize(NEW, NULL, list, sizeof list));
    LEAVES_NULL(GxB_Matrix_deserialize(NEW, NULL, list, sizeof list, NULL));
    LEAVES_NULL(GxB_Vector_deserialize(NEW, NULL, list, sizeof list, NULL));
    LEAVES_NULL(GxB_Matrix_serialize(NEW, &size, NULL, NULL));
    LEAVES_NULL(
        GrB_Matrix_import_FP64(NEW, GrB_FP64, 2, 2, list, list, values, 2, 2, 2, GrB_COO_FORMAT));
    LEAVES_NULL(GxB_Matrix_import_FullR(NEW, GrB_FP64, 2, 2, &no_array, 0, false, NULL));
    LEAVES_NULL(DxB_Matrix_read(NEW, NULL, data_path("as-typed/truncated.mtx"), NULL));
    LEAVES_NULL(DxB_Matrix_import(NEW, NULL, NULL, NULL));
    LEAVES_NULL(DxB_Matrix_random(NEW, GrB_FP64, NULL));
    LEAVES_NULL(DxB_Vector_import(NEW, GrB_FP64, NULL, 1, DxB_HOST_MEMORY));
    LEAVES_NULL(DxB_Matrix_fromDLPack(NEW, NULL));
    LEAVES_NULL(DxB_Matrix_toDLPack(NEW, NULL, DxB_HOST_MEMORY));
}

static void check_constructors_that_take_no_argument(void)
{
    LEAVES_NULL(GrB_Descriptor_new(NEW));
    LEAVES_NULL(GxB_Context_new(NEW));
    LEAVES_NULL(GxB_Iterator_new(NEW));
    LEAVES_NULL(GxB_Container_new(NEW));
}

Test(constructors, bad_arguments_and_lack_of_memory_leave_a_null_handle)
{
    start_counted_library();
    GrB_Matrix A = matrix_of(GrB_FP64, "1 2; 3 4");
    GrB_Vector v = vector_of(GrB_FP64, "1 2");
    check_constructors_of_algebra();
    check_constructors_of_objects(A, v);

    allow_allocations(0);
    check_constructors_that_take_no_argument();
    LEAVES_NULL(GrB_Matrix_dup(NEW, A));
    allow_all_allocations();
    OK(GrB_free(&A));
    OK(GrB_free(&v));
    stop_counted_library();
}

/* As python-graphblas does: it ignores the result of GrB_init, and asks the handle of the first
 * constructor that fails. */
Test(constructors, after_a_failed_init_the_null_handle_tells_its_cause)
{
    setenv("DIOID_DEVICE", "abacus", true);
    RETURNS(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
    check_constructors_of_algebra();
    check_constructors_of_objects(NULL, NULL);
    check_constructors_that_take_no_argument();

    const char *text = NULL;
    RETURNS(GrB_PANIC, GrB_Semiring_error(&text, NULL));
    cr_assert(text && strstr(text, "DIOID_DEVICE is \"abacus\""), "%s", text);
}
