// Kernels on tuples that are the same for every type.
#include "lanes.cuh"
#include "marks.cuh"
#include "tuples.cuh"

extern "C" __global__ void number(int64_t *positions, int64_t count)
{
    if (dio_thread() < count)
        positions[dio_thread()] = dio_thread();
}

// An item is `width` words.
extern "C" __global__ void permute(unsigned *target, const unsigned *source,
                                   const int64_t *positions, int64_t word_count, int width)
{
    dio_for_each(
        word_count, [&](int64_t k) { return source[positions[k / width] * width + k % width]; },
        [&](int64_t k, unsigned word) { target[k] = word; });
}

extern "C" __global__ void mark_runs(dio_tuples tuples, bool of_rows, dio_marks marks)
{
    const int ignored_bits = of_rows ? tuples.shift : 0;
    dio_mark(marks, [&](int64_t k) {
        const int64_t previous = k - (k > 0);
        uint64_t change = (tuples.keys[k] ^ tuples.keys[previous]) >> ignored_bits;
        if (tuples.columns && !of_rows)
            change |= tuples.columns[k] ^ tuples.columns[previous];
        return (k == 0) | (change != 0);
    });
}

// Keeps the place, or the row, of each run, and where it starts.
extern "C" __global__ void list_runs(dio_tuples kept, int64_t *starts, dio_tuples tuples,
                                     bool of_rows, dio_marks marks)
{
    struct Head {
        int64_t start;
        uint64_t key;
    };
    dio_compact(
        marks,
        [&](int64_t k) {
            return Head{k, tuples.keys[k] >> (of_rows ? tuples.shift : 0)};
        },
        [&](int64_t run, Head head) {
            starts[run] = head.start;
            kept.keys[run] = head.key;
            if (kept.columns)
                kept.columns[run] = tuples.columns[head.start];
        });
    if (dio_thread() == 0)
        starts[kept.count] = tuples.count;
}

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

// A tuple starts its own row, if it is the first there, and the empty ones before that. One more
// item, past the end, starts the rest.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    unpack(void *indices, bool wide, int64_t *offsets, int64_t row_count, int64_t base,
           dio_tuples tuples)
{
    const int64_t tile_start = dio_warp() * DIO_TILE;
    if (tile_start > tuples.count)
        return;
    uint64_t keys[DIO_ITEMS];
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t k = tile_start + s * DIO_WARP + dio_lane();
        keys[s] = k < tuples.count ? tuples.keys[k] : 0;
    }
    int64_t last_row = tile_start > 0 ? tuples.row(tile_start - 1) : -1;
#pragma unroll
    for (int s = 0; s < DIO_ITEMS; s++) {
        const int64_t k = tile_start + s * DIO_WARP + dio_lane();
        const int64_t row = k < tuples.count ? keys[s] >> tuples.shift : row_count;
        if (k < tuples.count) {
            const int64_t j = tuples.columns ? tuples.columns[k] : keys[s] - (row << tuples.shift);
            if (wide)
                static_cast<int64_t *>(indices)[k] = j;
            else
                static_cast<int32_t *>(indices)[k] = (int32_t)j;
        }
        if (offsets) {
            const int64_t rotated = dio_from_lane(row, (dio_lane() + DIO_WARP - 1) % DIO_WARP);
            start_rows(offsets, {(dio_lane() == 0 ? last_row : rotated) + 1, row + 1}, base + k);
            last_row = rotated; // in lane 0, that of lane 31
        }
    }
}

extern "C" __global__ void remove_padding(char *values, int size, dio_tuples tuples)
{
    const int64_t k = dio_thread();
    for (int byte = 0; k < tuples.count && byte < size; byte++)
        values[k * size + byte] = tuples.values[k * ((size + 3) / 4 * 4) + byte];
}
