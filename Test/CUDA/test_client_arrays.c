/* A client's large arrays cross the bus once, in 32 bits, and leave no other copy on the host. */
#include "device.h"

#include "matrix/object.h"

#include <string.h>

DEVICE_SUITE(client_arrays);

enum { SIDE = 600, DRAWS = 90000, LENGTH = 70000 };

static bool has_host_copy(const dio_buffer *buffer)
{
    return dio_buffer_data(buffer, DIO_HOST);
}

/* Sets *A on the device alone, and returns an equal matrix on the host. */
static GrB_Matrix make_twins(GrB_Matrix *A)
{
    GrB_Matrix twin = random_matrix(GrB_INT32, (matrix_recipe){SIDE, SIDE, DRAWS, EVEN, 0});
    OK(GrB_Matrix_dup(A, twin));
    dio_matrix *stored = &((dio_object *)*A)->stored;
    dio_device_lock();
    OK(dio_buffer_write(&stored->indices, DIO_DEVICE));
    OK(dio_buffer_write(&stored->values, DIO_DEVICE));
    dio_device_unlock();
    return twin;
}

static struct {
    GrB_Index rows[DRAWS], columns[DRAWS];
    double values[DRAWS];
} got, want;

Test(client_arrays, tuples_and_exports_come_straight_from_the_device)
{
    GrB_Matrix A = NULL, twin = make_twins(&A);
    const dio_matrix *stored = &((dio_object *)A)->stored;
    GrB_Index count = DRAWS, lengths[] = {DRAWS, DRAWS, DRAWS};
    OK(GrB_Matrix_extractTuples_FP64(want.rows, want.columns, want.values, &count, twin));
    OK(GrB_Matrix_extractTuples_FP64(got.rows, got.columns, got.values, &count, A));
    cr_assert_arr_eq(&got, &want, sizeof got);
    EQUAL(counter(DxB_BYTES_DOWNLOADED), 2 * count * sizeof(int32_t));

    OK(GrB_Matrix_export_INT32(want.rows, want.columns, (int32_t *)want.values, &lengths[0],
                               &lengths[1], &lengths[2], GrB_CSR_FORMAT, twin));
    memset(got.columns, 0, sizeof got.columns);
    OK(GrB_Matrix_export_INT32(got.rows, got.columns, (int32_t *)got.values, &lengths[0],
                               &lengths[1], &lengths[2], GrB_CSR_FORMAT, A));
    cr_assert_arr_eq(&got, &want, sizeof got);
    cr_assert(!has_host_copy(stored->indices) && !has_host_copy(stored->values));
    GrB_free(&A), GrB_free(&twin);
}

Test(client_arrays, unpacked_indices_return_straight_to_the_device)
{
    GrB_Matrix A = NULL, twin = make_twins(&A);
    const dio_object *object = (dio_object *)A;
    const int64_t count = matrix_count(A), uploaded = counter(DxB_BYTES_UPLOADED);
    GrB_Index *offsets, *indices, sizes[3];
    void *values;
    bool iso;
    use_device(DxB_DEVICE_AUTO);
    OK(GxB_Matrix_unpack_CSR(A, &offsets, &indices, &values, &sizes[0], &sizes[1], &sizes[2], &iso,
                             NULL, NULL));
    cr_assert(!has_host_copy(object->former_indices));
    OK(GxB_Matrix_pack_CSR(A, &offsets, &indices, &values, sizes[0], sizes[1], sizes[2], iso, false,
                           NULL));
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    cr_assert(!has_host_copy(object->stored.indices));
    EQUAL(counter(DxB_BYTES_UPLOADED) - uploaded, count * sizeof(int32_t));
    assert_same(A, twin);
    GrB_free(&A), GrB_free(&twin);
}

Test(client_arrays, a_long_index_list_goes_up_in_32_bits_and_its_faults_are_named)
{
    GrB_Vector u = vector_of(GrB_FP64, "10 11 12 13 14 15 16"), w = NULL;
    GrB_Index count = LENGTH;
    for (int k = 0; k < LENGTH; k++)
        want.rows[k] = random_below(7);
    OK(GrB_Vector_new(&w, GrB_FP64, LENGTH));
    OK(GrB_extract(w, NULL, NULL, u, want.rows, LENGTH, NULL));
    OK(GrB_Vector_extractTuples_FP64(NULL, got.values, &count, w));
    cr_assert_lt(counter(DxB_BYTES_UPLOADED), LENGTH * sizeof(int32_t) + 1000);
    int64_t faults = LENGTH - (int64_t)count;
    for (int k = 0; k < LENGTH; k++)
        faults += got.values[k] != 10.0 + (double)want.rows[k];
    EQUAL(faults, 0);

    want.rows[5] = 7;
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "[5] is 7,",
                 GrB_extract(w, NULL, NULL, u, want.rows, LENGTH, NULL));
    want.rows[5] = ((GrB_Index)1 << 32) + 1;
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "[5] is 4294967297,",
                 GrB_extract(w, NULL, NULL, u, want.rows, LENGTH, NULL));
    GrB_free(&u), GrB_free(&w);
}

Test(client_arrays, a_matrix_is_built_from_narrowed_tuples)
{
    GrB_Matrix twin = random_matrix(GrB_FP64, (matrix_recipe){SIDE, SIDE, DRAWS, EVEN, 0}),
               A = NULL;
    GrB_Index count = DRAWS;
    OK(GrB_Matrix_extractTuples_FP64(want.rows, want.columns, want.values, &count, twin));
    OK(GrB_Matrix_new(&A, GrB_FP64, SIDE, SIDE));
    OK(GrB_Matrix_build_FP64(A, want.rows, want.columns, want.values, count, NULL));
    EQUAL(counter(DxB_BYTES_UPLOADED), count * (2 * sizeof(int32_t) + sizeof(double)));
    assert_same(A, twin);

    OK(GrB_Matrix_clear(A));
    want.columns[9] = (GrB_Index)1 << 31;
    FAILS_SAYING(GrB_INDEX_OUT_OF_BOUNDS, "J[9] is 2147483648,",
                 GrB_Matrix_build_FP64(A, want.rows, want.columns, want.values, count, NULL));
    GrB_free(&A), GrB_free(&twin);
}
