/* The exchange calls on a matrix whose arrays are on the GPU alone. */
#include "support/support.h"

#include <stdlib.h>

LIBRARY_SUITE(exchange_gpu);

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";

static GrB_Matrix made_on_the_gpu(void)
{
    GrB_Matrix A = matrix_of(GrB_INT64, "9 1 . 2; . . 9 .; 3 . 4 .");
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    const int64_t calls = counter(DxB_GPU_CALLS);
    OK(GrB_Matrix_select_INT64(A, NULL, NULL, GrB_VALUELT_INT64, A, 9, NULL));
    EQUAL(counter(DxB_GPU_CALLS), calls + 1);
    return A;
}

static void check_container(GrB_Matrix A)
{
    GxB_Container container;
    OK(GxB_Container_new(&container));
    const int64_t downloaded = counter(DxB_BYTES_DOWNLOADED),
                  uploaded = counter(DxB_BYTES_UPLOADED);
    OK(GxB_unload_Matrix_into_Container(A, container, NULL));
    OK(GrB_apply(container->x, NULL, NULL, GrB_AINV_INT64, container->x, NULL));
    OK(GxB_load_Matrix_from_Container(A, container, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_AINV_INT64, A, NULL));
    cr_assert_leq(counter(DxB_BYTES_DOWNLOADED) - downloaded, 4 * 8, "only offsets are read");
    EQUAL(counter(DxB_BYTES_UPLOADED), uploaded);
    GrB_free(&container);
}

static void check_pack(GrB_Matrix A)
{
    GrB_Index *p, *i, sizes[3];
    void *x;
    OK(GxB_Matrix_unpack_CSR(A, &p, &i, &x, &sizes[0], &sizes[1], &sizes[2], NULL, NULL, NULL));
    cr_assert_arr_eq(i, ((GrB_Index[]){1, 3, 0, 2}), 32);
    OK(GxB_Matrix_pack_CSR(A, &p, &i, &x, sizes[0], sizes[1], sizes[2], false, false, NULL));
    EQUAL(matrix_sum(A), 10);
}

static void check_iterator(GrB_Matrix A)
{
    struct GB_Iterator_opaque on_the_stack = {0}, *it = &on_the_stack;
    OK(GxB_rowIterator_attach(it, A, NULL));
    EQUAL(matrix_sum(A), 10);
    OK(GxB_rowIterator_seekRow(it, 2));
    OK(GxB_rowIterator_nextCol(it));
    cr_assert(GxB_rowIterator_getColIndex(it) == 2 && GxB_Iterator_get_INT64(it) == 4);
}

static void check_blob(GrB_Matrix A)
{
    GrB_Matrix B;
    GrB_Index size;
    void *blob;
    OK(GxB_Matrix_serialize(&blob, &size, A, NULL));
    OK(GrB_Matrix_deserialize(&B, NULL, blob, size));
    MATRIX_IS(B, picture);
    free(blob);
    GrB_free(&B);
}

Test(exchange_gpu, each_way_out_finds_the_arrays)
{
    use_gpu_or_skip();
    void (*const checks[])(GrB_Matrix) = {check_container, check_pack, check_iterator, check_blob};
    for (size_t k = 0; k < sizeof checks / sizeof *checks; k++) {
        GrB_Matrix A = made_on_the_gpu();
        checks[k](A);
        MATRIX_IS(A, picture);
        GrB_free(&A);
    }
}
