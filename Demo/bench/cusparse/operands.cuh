// Making the jobs' operands from a list of edges.
#ifndef BENCH_CUSPARSE_OPERANDS_CUH
#define BENCH_CUSPARSE_OPERANDS_CUH

#include "bench/contest.h"
#include "bench/cusparse/arrays.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

namespace
{

// rows[k] becomes a key that sorts by row, then column; heavy edges all get one that sorts last.
__global__ void make_keys(uint64_t *rows, const uint64_t *columns, int64_t count, float bound)
{
    FOR_EACH_ITEM(k, count)
    rows[k] = edge_weight(rows[k], columns[k]) < bound ? rows[k] << 32 | columns[k] : UINT64_MAX;
}

__global__ void find_offsets(int *offsets, int n, const uint64_t *keys, const int *key_count)
{
    FOR_EACH_ITEM(i, n + int64_t{1})
    {
        int low = 0, high = *key_count;
        while (low < high) {
            const int middle = low + (high - low) / 2;
            if (keys[middle] < static_cast<uint64_t>(i) << 32)
                low = middle + 1;
            else
                high = middle;
        }
        offsets[i] = low;
    }
}

__global__ void fill_entries(int *columns, float *values, const uint64_t *keys, int count)
{
    FOR_EACH_ITEM(k, count)
    {
        columns[k] = static_cast<int>(keys[k] & UINT32_MAX);
        values[k] = edge_weight(keys[k] >> 32, keys[k] & UINT32_MAX);
    }
}

__global__ void fill_x(float *x, int n)
{
    FOR_EACH_ITEM(i, n)
    x[i] = vector_value(i);
}

__global__ void fill_dense(float *X, int n, int width, bool by_column)
{
    FOR_EACH_ITEM(k, int64_t{n} * width)
    X[k] = by_column ? vector_value(k % n) + k / n : vector_value(k / width) + k % width;
}

// The edges lighter than `bound`. No other library has a hand in this, so answers are independent.
csr build(const edge_list &edges, float bound = HEAVIEST_EDGE + 1)
{
    if (edges.count > INT_MAX || edges.vertex_count >= INT_MAX)
        throw std::runtime_error("too large for 32-bit indices");
    const int count = static_cast<int>(edges.count);
    const size_t bytes = count * sizeof(uint64_t);
    const auto keys = allocate<uint64_t>(count), other = allocate<uint64_t>(count);
    const auto distinct = allocate<int>(1);
    check(cudaMemcpyAsync(keys.get(), edges.rows, bytes, cudaMemcpyHostToDevice, stream));
    check(cudaMemcpyAsync(other.get(), edges.columns, bytes, cudaMemcpyHostToDevice, stream));
    make_keys<<<BLOCKS, THREADS, 0, stream>>>(keys.get(), other.get(), count, bound);
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceRadixSort::SortKeys(scratch, size, keys.get(), other.get(), count, 0, 64,
                                              stream);
    });
    with_scratch([&](void *scratch, size_t &size) {
        return cub::DeviceSelect::Unique(scratch, size, other.get(), keys.get(), distinct.get(),
                                         count, stream);
    });

    csr A;
    A.allocate_offsets(static_cast<int>(edges.vertex_count));
    find_offsets<<<BLOCKS, THREADS, 0, stream>>>(A.offsets.get(), A.n, keys.get(), distinct.get());
    A.allocate_entries(download(A.offsets.get() + A.n));
    fill_entries<<<BLOCKS, THREADS, 0, stream>>>(A.columns.get(), A.values.get(), keys.get(),
                                                 A.entries);
    return A;
}

} // namespace

#endif
