/* Unpacking a matrix and packing it again. */
#include "device.h"

STAND_IN_SUITE(repack);

enum { SIDE = 300 };

/* Moves the last entry to another column, unless that is negative. Returns its column. */
static int64_t repack(GrB_Matrix A, int64_t column)
{
    GrB_Index *offsets, *indices, sizes[3];
    void *values;
    bool iso;
    OK(GxB_Matrix_unpack_CSR(A, &offsets, &indices, &values, &sizes[0], &sizes[1], &sizes[2], &iso,
                             NULL, NULL));
    GrB_Index *last = &indices[offsets[SIDE] - 1];
    *last = column < 0 ? *last : (GrB_Index)column;
    column = (int64_t)*last;
    OK(GxB_Matrix_pack_CSR(A, &offsets, &indices, &values, sizes[0], sizes[1], sizes[2], iso, false,
                           NULL));
    return column;
}

static int64_t sum_of_columns(GrB_Matrix A)
{
    GrB_Matrix columns;
    int64_t sum;
    OK(GrB_Matrix_new(&columns, GrB_INT64, SIDE, SIDE));
    OK(GrB_Matrix_apply_IndexOp_INT64(columns, NULL, NULL, GrB_COLINDEX_INT64, A, 0, NULL));
    OK(GrB_Matrix_reduce_INT64(&sum, NULL, GrB_PLUS_MONOID_INT64, columns, NULL));
    OK(GrB_Matrix_free(&columns));
    return sum;
}

Test(repack, indices_are_uploaded_again_only_if_they_have_changed)
{
    GrB_Matrix A = random_matrix(GrB_INT32, (matrix_recipe){SIDE, SIDE - 1, 6000, EVEN, 0});
    OK(GrB_Matrix_set_INT32(A, GxB_SPARSE, (int)GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_resize(A, SIDE, SIDE));
    const int64_t index_bytes = (int64_t)(matrix_count(A) * sizeof(int32_t));
    const int64_t sum = sum_of_columns(A), last = repack(A, -1);

    int64_t uploaded = counter(DxB_BYTES_UPLOADED);
    EQUAL(sum_of_columns(A), sum);
    cr_assert(counter(DxB_BYTES_UPLOADED) - uploaded < index_bytes);

    uploaded = counter(DxB_BYTES_UPLOADED);
    repack(A, SIDE - 1);
    EQUAL(sum_of_columns(A), sum - last + SIDE - 1);
    cr_assert(counter(DxB_BYTES_UPLOADED) - uploaded >= index_bytes);

    OK(GrB_Matrix_free(&A));
    EQUAL(counter(DxB_DEVICE_BYTES), 0);
}
