// Summing up a result: totals[0] gathers the checksum, and totals[1] the number of entries.
#ifndef BENCH_CUSPARSE_ANSWERS_CUH
#define BENCH_CUSPARSE_ANSWERS_CUH

#include "bench/contest.h"
#include "bench/cusparse/arrays.cuh"

namespace
{

__global__ void sum_matrix(double *totals, const int *offsets, const int *columns,
                           const float *values, int n)
{
    double sum = 0, count = 0;
    FOR_EACH_ITEM(i, n)
    for (int k = offsets[i]; k < offsets[i + 1]; k++, count++)
        sum += checksum_factor(i) * values[k] * checksum_factor(columns[k]) *
               checksum_factor(columns[k]);
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], count);
}

// All operands are positive, so a zero marks an empty row, for which GraphBLAS has no entry.
__global__ void sum_vector(double *totals, const float *w, int n)
{
    double sum = 0, count = 0;
    FOR_EACH_ITEM(i, n)
    {
        sum += checksum_factor(i) * w[i] * w[i];
        count += w[i] != 0;
    }
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], count);
}

// Likewise. A matrix that is stored by column stands for its transpose.
__global__ void sum_dense(double *totals, const float *Y, int64_t count, int row_length)
{
    double sum = 0, entries = 0;
    FOR_EACH_ITEM(k, count)
    {
        const double column = checksum_factor(k % row_length);
        sum += checksum_factor(k / row_length) * Y[k] * column * column;
        entries += Y[k] != 0;
    }
    atomicAdd(&totals[0], sum);
    atomicAdd(&totals[1], entries);
}

} // namespace

#endif
