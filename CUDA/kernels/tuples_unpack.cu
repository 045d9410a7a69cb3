// Turns sorted, distinct tuples into the arrays of a matrix.
#include "lanes.cuh"
#include "tuples.cuh"

// Each lane has a stretch of rows that start at one offset. The warp shares the long ones.
__device__ inline void start_rows(int64_t *offsets, dio_span rows, int64_t offset)
{
    const bool is_long = rows.end - rows.begin > DIO_WARP;
#pragma unroll 1
    for (int64_t i = rows.begin; !is_long && i < rows.end; i++)
        offsets[i] = offset;
    dio_for_each_lane(is_long, [&](int lane) {
        const dio_span shared = dio_from_lane(rows, lane);
        const int64_t shared_offset = dio_from_lane(offset, lane);
#pragma unroll 1
        for (int64_t i = shared.begin + dio_lane(); i < shared.end; i += DIO_WARP)
            offsets[i] = shared_offset;
    });
}

// A warp takes a tile. A tuple starts its own row, if it is the first there, and the empty ones
// before that. One more item, past the end, starts the rest.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    unpack(void *indices, bool wide, int64_t *offsets, int64_t row_count, int64_t base,
           dio_tuples tuples)
{
    const int64_t first = dio_warp() * DIO_TILE + dio_lane();
    const uint64_t *words = tuples.columns ? tuples.columns : tuples.keys;
    const uint64_t column_bits = tuples.columns ? ~0ul : (1ul << tuples.shift) - 1;
    uint64_t columns[DIO_ITEMS];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++)
        columns[s] = first + s * DIO_WARP < tuples.count ? words[first + s * DIO_WARP] : 0;
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t k = first + s * DIO_WARP, j = columns[s] & column_bits;
        if (k < tuples.count && wide)
            static_cast<int64_t *>(indices)[k] = j;
        else if (k < tuples.count)
            static_cast<int32_t *>(indices)[k] = (int32_t)j;
    }

    // The keys are in the cache by now.
    const auto row_of = [&](int64_t k) {
        return k < 0 ? -1 : k < tuples.count ? tuples.row(k) : row_count;
    };
#pragma unroll 1
    for (int64_t k = first; offsets && k < first + DIO_TILE; k += DIO_WARP)
        start_rows(offsets, {row_of(k - 1) + 1, row_of(k) + 1}, base + k);
}

extern "C" __global__ void remove_padding(char *values, int size, dio_tuples tuples)
{
    const int64_t k = dio_thread();
#pragma unroll 1
    for (int byte = 0; k < tuples.count && byte < size; byte++)
        values[k * size + byte] = tuples.values[k * ((size + 3) / 4 * 4) + byte];
}
