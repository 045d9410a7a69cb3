/* Each allocation of each exchange call fails in turn: nothing is lost and nothing leaks. */
#include "support/support.h"

static const char picture[] = ". 1 . 2; . . . .; 3 . 4 .";

/* Repeats the call with ever more allocations allowed, and makes the check after each failure. */
#define RETRY(call, check)                                                      \
    for (int64_t allowed = 0;; allowed++) {                                     \
        allow_allocations(allowed);                                             \
        const GrB_Info info = call;                                             \
        const bool starved = allow_all_allocations();                           \
        if (info == GrB_SUCCESS)                                                \
            break;                                                              \
        cr_assert(starved &&info == GrB_OUT_OF_MEMORY, #call " gave %d", info); \
        check;                                                                  \
    }

static GrB_Matrix start_with_matrix(void)
{
    start_counted_library();
    return matrix_of(GrB_INT64, picture);
}

static void stop_with_matrix(GrB_Matrix A)
{
    MATRIX_IS(A, picture);
    GrB_free(&A);
    stop_counted_library();
}

Test(exchange_memory, pack_and_unpack)
{
    GrB_Matrix A = start_with_matrix(), copy;
    GrB_Index *p = NULL, *h = NULL, *i = NULL, sizes[4], count;
    void *x = NULL;
    OK(GrB_Matrix_dup(&copy, A));
    RETRY(GxB_Matrix_unpack_HyperCSC(A, &p, &h, &i, &x, &sizes[0], &sizes[1], &sizes[2], &sizes[3],
                                     NULL, &count, NULL, NULL),
          MATRIX_IS(A, picture));
    RETRY(GxB_Matrix_pack_HyperCSC(A, &p, &h, &i, &x, sizes[0], sizes[1], sizes[2], sizes[3], false,
                                   count, true, NULL),
          cr_assert(p && h && i && x && matrix_count(A) == 0));
    GrB_free(&copy);
    stop_with_matrix(A);
}

Test(exchange_memory, import_and_export)
{
    GrB_Matrix A = start_with_matrix();
    for (GrB_Format format = GrB_CSR_FORMAT; format <= GrB_COO_FORMAT; format++) {
        GrB_Index p[5], i[4], lengths[] = {5, 4, 4};
        int64_t x[4];
        RETRY(GrB_Matrix_export_INT64(p, i, x, &lengths[0], &lengths[1], &lengths[2], format, A),
              MATRIX_IS(A, picture));
        GrB_free(&A);
        RETRY(GrB_Matrix_import_INT64(&A, GrB_INT64, 3, 4, p, i, x, lengths[0], 4, 4, format),
              cr_assert_null(A));
    }
    stop_with_matrix(A);
}

Test(exchange_memory, blobs)
{
    GrB_Matrix A = start_with_matrix();
    OK(GrB_set(A, "named", GrB_NAME));
    for (int format = GxB_HYPERSPARSE; format <= GxB_BITMAP; format *= 2) {
        void *blob = NULL;
        GrB_Index size;
        OK(GrB_set(A, format, GxB_SPARSITY_CONTROL));
        RETRY(GxB_Matrix_serialize(&blob, &size, A, NULL), cr_assert_null(blob));
        GrB_free(&A);
        RETRY(GrB_Matrix_deserialize(&A, NULL, blob, size), cr_assert_null(A));
        counted_free(blob);
    }
    stop_with_matrix(A);
}

Test(exchange_memory, containers_and_iterators)
{
    GrB_Matrix A = start_with_matrix();
    GxB_Container container = NULL;
    GxB_Iterator iterator = NULL;
    OK(GrB_set(A, GxB_SPARSE, GxB_SPARSITY_CONTROL));
    RETRY(GxB_Iterator_new(&iterator), cr_assert_null(iterator));
    RETRY(GxB_Matrix_Iterator_attach(iterator, A, NULL), MATRIX_IS(A, picture));
    RETRY(GxB_Container_new(&container), cr_assert_null(container));
    RETRY(GxB_unload_Matrix_into_Container(A, container, NULL), MATRIX_IS(A, picture));

    void *x;
    GrB_Type type;
    uint64_t length, size;
    int handling;
    RETRY(GxB_Vector_unload(container->x, &x, &type, &length, &size, &handling, NULL),
          VECTOR_IS(container->x, "1 2 3 4"));
    RETRY(GxB_Vector_load(container->x, &x, type, length, size, handling, NULL),
          cr_assert_not_null(x));
    RETRY(GxB_load_Matrix_from_Container(A, container, NULL), VECTOR_IS(container->i, "1 3 0 2"));
    GrB_free(&container), GrB_free(&iterator);
    stop_with_matrix(A);
}
