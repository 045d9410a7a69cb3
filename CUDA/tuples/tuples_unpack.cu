// Turns sorted, distinct tuples into the arrays of a matrix.
#include "common/lanes.cuh"
#include "tuples/tuples.cuh"

constexpr int LONGEST_GAP = DIO_WARP;

// Starts, with the whole warp, the stretches of rows in its tile that are too long for one lane.
__device__ inline void start_long_gaps(int64_t *offsets, int64_t row_count, int64_t base,
                                       const dio_tuples &tuples, int64_t first)
{
    const auto row_of = [&](int64_t k) {
        return k < 0 ? -1 : k < tuples.count ? tuples.row(k) : row_count;
    };
#pragma unroll 1
    for (int64_t k = first; k < first + DIO_TILE; k += DIO_WARP) {
        dio_for_each_lane(row_of(k) - row_of(k - 1) > LONGEST_GAP, [&](int lane) {
            const int64_t starter = k - dio_lane() + lane, last = row_of(starter);
#pragma unroll 1
            for (int64_t i = row_of(starter - 1) + 1 + dio_lane(); i <= last; i += DIO_WARP)
                offsets[i] = base + starter;
        });
    }
}

// A warp takes a tile. A tuple starts its own row, if it is the first there, and the empty ones
// before that. One more item, past the end, starts the rest.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    unpack(void *indices, bool wide, int64_t *offsets, int64_t row_count, int64_t base,
           dio_tuples tuples)
{
    const int64_t tile_start = dio_warp() * DIO_TILE, first = tile_start + dio_lane();
    if (tile_start > tuples.count)
        return;
    uint64_t keys[DIO_ITEMS];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++)
        keys[s] = first + s * DIO_WARP < tuples.count ? tuples.keys[first + s * DIO_WARP] : 0;
    int64_t last_row = tile_start > 0 ? tuples.row(tile_start - 1) : -1;
    bool has_long_gap = false;
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t k = first + s * DIO_WARP;
        const int64_t row = k < tuples.count ? keys[s] >> tuples.shift : row_count;
        if (k < tuples.count) {
            const int64_t j = tuples.columns ? tuples.columns[k] : keys[s] - (row << tuples.shift);
            dio_store_index(indices, k, wide, j);
        }
        const int64_t rotated = dio_from_lane(row, (dio_lane() + DIO_WARP - 1) % DIO_WARP);
        const int64_t gap = offsets ? row - (dio_lane() == 0 ? last_row : rotated) : 0;
        last_row = rotated; // in lane 0, that of lane 31
        has_long_gap |= gap > LONGEST_GAP;
#pragma unroll 1
        for (int back = gap > LONGEST_GAP ? 0 : (int)gap; back > 0; back--)
            offsets[row + 1 - back] = base + k;
    }
    if (__any_sync(DIO_ALL_LANES, has_long_gap))
        start_long_gaps(offsets, row_count, base, tuples, first);
}

extern "C" __global__ void remove_padding(char *values, int size, dio_tuples tuples)
{
    const int64_t k = dio_thread();
#pragma unroll 1
    for (int byte = 0; k < tuples.count && byte < size; byte++)
        values[k * size + byte] = tuples.values[k * DIO_PADDED_SIZE(size) + byte];
}
