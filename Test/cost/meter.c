/* Counting bytes and work. */
#include "cost/meter.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Atomic int64_t allocated, held, peak;

static void *take(size_t size)
{
    int64_t *block = malloc(2 * sizeof *block + size);
    if (!block)
        return NULL;
    allocated += *block = (int64_t)size;
    held += *block;
    const int64_t now = held;
    if (now > peak)
        peak = now;
    return block + 2;
}

static void give_back(void *block)
{
    if (!block)
        return;
    held -= ((int64_t *)block)[-2];
    free((int64_t *)block - 2);
}

void start_metered_library(void)
{
    OK(GxB_init(GrB_NONBLOCKING, take, NULL, NULL, give_back));
    use_device(DxB_DEVICE_CPU);
}

int64_t cost_so_far(void)
{
    return counter(DxB_CPU_WORK) + allocated / 8;
}

int64_t bytes_held(void)
{
    return held;
}

int64_t peak_bytes(void)
{
    return atomic_exchange(&peak, held);
}

GrB_Index neighbour(GrB_Index i, int k, GrB_Index n)
{
    return (7 * i + 1 + k * (n / DEGREE)) % n;
}

GrB_Matrix regular_graph(GrB_Index n)
{
    const GrB_Index count = n * DEGREE;
    GrB_Index *rows = malloc(3 * count * sizeof *rows), *columns = rows + count,
              *values = columns + count;
    cr_assert_not_null(rows);
    for (GrB_Index p = 0; p < count; p++) {
        rows[p] = p / DEGREE;
        columns[p] = neighbour(p / DEGREE, (int)(p % DEGREE), n);
        values[p] = 1 + p % DEGREE;
    }
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, n, n));
    OK(GrB_Matrix_build_UINT64(A, rows, columns, values, count, NULL));
    free(rows);
    return A;
}
