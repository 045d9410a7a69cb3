/* GrB_get and GrB_set, and their older forms, on the library, contexts and objects. */
#include "support/support.h"

#include "core/options.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

LIBRARY_SUITE(fields);

static int32_t matrix_field(GrB_Matrix A, int field)
{
    int32_t value = -1;
    OK(GrB_Matrix_get_INT32(A, &value, field));
    return value;
}

Test(fields, a_name_is_copied_measured_and_duplicated)
{
    GrB_Matrix A = matrix_of(GrB_FP32, "1"), B = NULL;
    char name[] = "weights", read[sizeof name + 1];
    size_t size = 0;
    OK(GrB_set(A, name, GrB_NAME));
    name[0] = 'h';
    OK(GrB_Matrix_dup(&B, A));
    OK(GrB_get(B, &size, GrB_NAME));
    OK(GrB_get(B, read, GrB_NAME));
    EQUAL(size, sizeof name);
    cr_assert_str_eq(read, "weights");
    OK(GrB_get(B, read, GrB_EL_TYPE_STRING));
    cr_assert_str_eq(read, "GrB_FP32");
    EQUAL(matrix_field(B, GrB_EL_TYPE_CODE), GrB_FP32_CODE);
    OK(GrB_free(&A));
    OK(GrB_free(&B));
}

Test(fields, a_form_that_does_not_suit_the_field_is_refused)
{
    GrB_Matrix A = matrix_of(GrB_FP32, "1");
    int32_t integer = 9;
    FAILS_SAYING(GrB_INVALID_VALUE, "holds a string", GrB_get(A, &integer, GrB_NAME));
    FAILS_SAYING(GrB_INVALID_VALUE, "takes a string", GrB_set(A, 1, GrB_NAME));
    FAILS_SAYING(GrB_INVALID_VALUE, "takes an integer", GrB_set(A, "full", GxB_SPARSITY_CONTROL));
    FAILS_SAYING(GrB_INVALID_VALUE, "the field 102", GrB_set(A, 1, GrB_EL_TYPE_CODE));
    FAILS_SAYING(GrB_INVALID_VALUE, "the field 11", GrB_set(GrB_GLOBAL, 1, GrB_LIBRARY_VER_MAJOR));
    FAILS_SAYING(GrB_INVALID_VALUE, "the orientation 2", GxB_Matrix_Option_set(A, GxB_FORMAT, 2));
    FAILS_SAYING(GrB_INVALID_VALUE, "64 bytes",
                 GrB_set(GrB_GLOBAL, (void *)&integer, GxB_BITMAP_SWITCH, sizeof integer));
    RETURNS(GrB_INVALID_VALUE, GxB_Global_Option_get_INT32(GxB_BITMAP_SWITCH, &integer));
    EQUAL(integer, 9);
    OK(GrB_free(&A));
}

Test(fields, storage_settings_take_effect_at_once)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1 2 3; 4 5 6");
    for (int32_t format = GxB_HYPERSPARSE; format <= GxB_FULL; format *= 2) {
        for (int32_t orientation = GrB_ROWMAJOR; orientation <= GrB_COLMAJOR; orientation++) {
            OK(GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, format));
            OK(GrB_set(A, orientation, GrB_STORAGE_ORIENTATION_HINT));
            EQUAL(matrix_field(A, GxB_SPARSITY_STATUS), format);
            EQUAL(matrix_field(A, GxB_FORMAT), orientation);
            MATRIX_IS(A, "1 2 3; 4 5 6");
        }
    }
    OK(GrB_Matrix_removeElement(A, 0, 0));
    EQUAL(matrix_field(A, GxB_SPARSITY_STATUS), GxB_BITMAP);
    OK(GrB_set(A, 0, GxB_SPARSITY_CONTROL));
    EQUAL(matrix_field(A, GxB_SPARSITY_CONTROL), GxB_AUTO_SPARSITY);
    OK(GrB_free(&A));
}

Test(fields, a_vector_stays_a_column)
{
    GrB_Vector v = vector_of(GrB_INT32, "1 . 3");
    int32_t orientation = -1;
    OK(GrB_set(v, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_get(v, &orientation, GrB_STORAGE_ORIENTATION_HINT));
    EQUAL(orientation, GrB_COLMAJOR);
    OK(GrB_free(&v));
}

Test(fields, new_matrices_follow_the_global_settings)
{
    double switches[GxB_NBITMAP_SWITCH] = {0, 0.75}, threshold = 0;
    GrB_Scalar s = NULL;
    OK(GrB_Scalar_new(&s, GrB_FP64));
    OK(GrB_Scalar_setElement(s, 0.5));
    OK(GrB_set(GrB_GLOBAL, s, GxB_HYPER_SWITCH));
    OK(GxB_Global_Option_set(GxB_BITMAP_SWITCH, switches));
    OK(GxB_Global_Option_set(GxB_FORMAT, GxB_BY_COL));

    GrB_Matrix A = matrix_of(GrB_INT32, "1 .; . 2");
    EQUAL(matrix_field(A, GxB_FORMAT), GxB_BY_COL);
    OK(GxB_Matrix_Option_get(A, GxB_HYPER_SWITCH, &threshold));
    cr_assert(threshold == 0.5);
    OK(GrB_get(A, s, GxB_BITMAP_SWITCH));
    OK(GrB_Scalar_extractElement(&threshold, s));
    cr_assert(threshold == 0.75);

    OK(GxB_Global_Option_set_FP64_ARRAY(GxB_BITMAP_SWITCH, NULL));
    OK(GxB_Global_Option_get_FP64(GxB_BITMAP_SWITCH, switches));
    cr_assert(switches[1] == 0.05F);
    OK(GrB_free(&A));
    OK(GrB_free(&s));
}

Test(fields, variadic_forms_use_the_type_of_the_field)
{
    bool flags[] = {false, true};
    int64_t wide = -1;
    int32_t version[3] = {0};
    const char *text = NULL;
    void *(*allocate)(size_t) = NULL;
    OK(GxB_Global_Option_set(GxB_PRINT_1BASED, true));
    OK(GxB_Global_Option_get(GxB_PRINT_1BASED, &flags[0]));
    cr_assert(flags[0] && flags[1]);
    OK(GxB_Global_Option_set(GxB_HYPER_HASH, INT64_MAX));
    OK(GxB_Global_Option_get(GxB_HYPER_HASH, &wide));
    EQUAL(wide, INT64_MAX);
    OK(GxB_Global_Option_get(GxB_API_VERSION, version));
    EQUAL(10 * version[0] + version[1], 21);
    OK(GxB_Global_Option_get(GxB_LIBRARY_ABOUT, &text));
    cr_assert_not_null(strstr(text, "Dioid"));
    OK(GxB_Global_Option_get(GxB_MALLOC_FUNCTION, &allocate));
    cr_assert(allocate == malloc);
}

Test(fields, settings_of_no_effect_are_read_back)
{
    GrB_Matrix A = matrix_of(GrB_INT32, "1");
    const char *text = NULL;
    int32_t control = -1;
    OK(GxB_Global_Option_set_CHAR(GxB_JIT_CACHE_PATH, "kernels"));
    OK(GxB_Global_Option_get_CHAR(GxB_JIT_CACHE_PATH, &text));
    OK(GxB_Global_Option_set_CHAR(GxB_JIT_CACHE_PATH, text));
    OK(GxB_Global_Option_get_CHAR(GxB_JIT_CACHE_PATH, &text));
    cr_assert_str_eq(text, "kernels");
    OK(GrB_set(GrB_GLOBAL, GxB_JIT_PAUSE, GxB_JIT_C_CONTROL));
    OK(GrB_get(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
    EQUAL(control, GxB_JIT_PAUSE);
    OK(GrB_set(A, false, GxB_HYPER_HASH));
    OK(GrB_set(A, 64, GxB_COLINDEX_INTEGER_HINT));
    EQUAL(matrix_field(A, GxB_HYPER_HASH), false);
    EQUAL(matrix_field(A, GxB_COLINDEX_INTEGER_HINT), 64);
    EQUAL(matrix_field(A, GxB_ROWINDEX_INTEGER_HINT), 0);
    OK(GrB_free(&A));
}

static void *count_threads(void *count)
{
    *(int *)count = dio_threads_for(1e12);
    return NULL;
}

Test(fields, a_context_binds_only_the_thread_that_engages_it)
{
    GxB_Context context = NULL, other = NULL;
    pthread_t thread;
    int elsewhere = 0;
    OK(GrB_set(GrB_GLOBAL, 5, GxB_NTHREADS));
    OK(GxB_Context_new(&context));
    OK(GxB_Context_new(&other));
    OK(GxB_Context_engage(context));
    EQUAL(dio_threads_for(1e12), 5);
    OK(GxB_Context_set(context, GxB_CONTEXT_NTHREADS, 3));
    EQUAL(dio_threads_for(1e12), 3);
    EQUAL(pthread_create(&thread, NULL, count_threads, &elsewhere), 0);
    EQUAL(pthread_join(thread, NULL), 0);
    EQUAL(elsewhere, 5);

    FAILS_SAYING(GrB_INVALID_VALUE, "another context", GxB_Context_disengage(other));
    OK(GrB_free(&other));
    OK(GrB_free(&context));
    EQUAL(dio_threads_for(1e12), 5);
}

Test(fields, zero_restores_the_default_parallelism)
{
    int32_t initial = 0, threads = 0;
    double chunk = 0;
    OK(GrB_get(GxB_CONTEXT_WORLD, &initial, GxB_NTHREADS));
    OK(GxB_Global_Option_set(GxB_NTHREADS, initial + 1));
    OK(GxB_Global_Option_set(GxB_CHUNK, 10.0));
    OK(GxB_Global_Option_set(GxB_NTHREADS, 0));
    OK(GxB_Global_Option_set(GxB_CHUNK, 0.0));
    OK(GxB_Global_Option_get(GxB_NTHREADS, &threads));
    OK(GxB_Global_Option_get(GxB_CHUNK, &chunk));
    EQUAL(threads, initial);
    cr_assert(chunk > 10);
}
