/* A small step on a matrix that lives on the GPU does not send the matrix across the bus. */
#include "cost/meter.h"
#include "plan/cut.h"
#include "small_steps/scenarios.h"

METERED_SUITE(bus);

enum { N = 5000, ENTRIES = N * DEGREE, FEW_BYTES = 4000 };

static int64_t bytes_moved(void)
{
    return counter(DxB_BYTES_UPLOADED) + counter(DxB_BYTES_DOWNLOADED);
}

static void edit_and_ask(GrB_Matrix A, GrB_Vector row, GrB_Index i)
{
    const GrB_Index j = neighbour(i, 1, N);
    OK(GrB_Matrix_setElement(A, 11, i, neighbour(i, 0, N)));
    OK(GrB_Matrix_assign_INT64(A, NULL, GrB_PLUS_INT64, 5, &i, 1, &j, 1, NULL));
    OK(GrB_Matrix_removeElement(A, i, neighbour(i, 2, N)));
    OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, N, i, GrB_DESC_T0));
    EQUAL(vector_sum(row), ROW_SUM + 12);
    OK(GrB_Row_assign(A, NULL, NULL, row, i + 1, GrB_ALL, N, NULL));
    EQUAL(matrix_count(A), ENTRIES - i - 2);
}

/* The edits run where routing or the option puts them, between sums on the GPU. */
static void check_edits(DxB_Device device, bool on_host_too)
{
    use_gpu_or_skip();
    GrB_Matrix A = regular_graph(N);
    GrB_Vector row;
    GxB_Iterator iterator;
    OK(GrB_Vector_new(&row, GrB_INT64, N));
    OK(GxB_Iterator_new(&iterator));
    for (GrB_Index i = 0; i < 6; i += 2) {
        if (on_host_too)
            OK(GxB_Matrix_Iterator_attach(iterator, A, NULL));
        const int64_t moved = bytes_moved(), launches = counter(DxB_KERNEL_LAUNCHES);
        use_device(device);
        edit_and_ask(A, row, i);
        use_device(DxB_DEVICE_GPU);
        EQUAL(matrix_sum(A), N * ROW_SUM + 12 * (i + 2));
        cr_assert_lt(bytes_moved() - moved, FEW_BYTES);
        cr_assert_gt(counter(DxB_KERNEL_LAUNCHES), launches);
    }
    EQUAL(counter(DxB_DECLINES), 0);
    GrB_free(&A), GrB_free(&row), GrB_free(&iterator);
}

Test(bus, edits_of_a_small_matrix_are_merged_on_the_gpu)
{
    check_edits(DxB_DEVICE_GPU, false);
}

Test(bus, edits_on_the_host_keep_the_copy_on_the_gpu)
{
    check_edits(DxB_DEVICE_CPU, true);
}

Test(bus, a_large_batch_that_is_on_the_gpu_is_merged_there)
{
    enum { ROWS = N / 25 };
    use_gpu_or_skip();
    dio_touch_work = 2; /* so that the matrix counts as large */
    GrB_Matrix A = regular_graph(N), batch;
    GxB_Iterator iterator;
    OK(GxB_Iterator_new(&iterator));
    OK(GrB_Matrix_new(&batch, GrB_INT64, N, N));
    OK(GrB_select(batch, NULL, NULL, GrB_ROWLE, A, ROWS - 1, NULL));
    for (int on_host_too = 0; on_host_too < 2; on_host_too++) {
        if (on_host_too)
            OK(GxB_Matrix_Iterator_attach(iterator, A, NULL));
        const int64_t moved = bytes_moved();
        OK(GrB_assign(A, NULL, GrB_PLUS_INT64, batch, GrB_ALL, N, GrB_ALL, N, NULL));
        EQUAL(matrix_sum(A), (N + ROWS * (1 + on_host_too)) * ROW_SUM);
        cr_assert_lt(bytes_moved() - moved, FEW_BYTES);
    }
    EQUAL(counter(DxB_DECLINES), 0);
    GrB_free(&A), GrB_free(&batch), GrB_free(&iterator);
}

Test(bus, one_entry_is_read_without_the_rest)
{
    use_gpu_or_skip();
    GrB_Matrix A = regular_graph(4 * N * 4);
    const int64_t moved = bytes_moved();
    EQUAL(matrix_at(A, 77, neighbour(77, 3, 4 * N * 4)), 4);
    EQUAL(matrix_at(A, 77, neighbour(77, 3, 4 * N * 4) + 1), NO_ENTRY);
    cr_assert(bytes_moved() > moved && bytes_moved() - moved < FEW_BYTES);
    OK(GrB_free(&A));
}

Test(bus, no_scenario_moves_its_large_object)
{
    enum { STRIDE = 53 };
    use_gpu_or_skip();
    GrB_Matrix large[OBJECT_COUNT] = {0};
    int count = 0;
    for (scenario s = {0}; next_scenario(&s);) {
        if (count++ % STRIDE != 0)
            continue;
        GrB_Matrix *A = &large[object_number(&s)];
        if (!*A)
            OK(make_large_object(A, &s, ENTRIES));
        trial t;
        OK(begin_trial(&t, &s, *A));
        const int64_t moved = bytes_moved();
        OK(take_step(&t));
        OK(read_output(&t));
        if (bytes_moved() - moved > FEW_BYTES)
            cr_expect_fail("%s moves %ld bytes", name_of(&s), bytes_moved() - moved);
        end_trial(&t);
    }
    cr_assert(counter(DxB_KERNEL_LAUNCHES) > count / STRIDE && counter(DxB_DECLINES) == 0);
    for (int k = 0; k < OBJECT_COUNT; k++)
        OK(GrB_free(&large[k]));
}
