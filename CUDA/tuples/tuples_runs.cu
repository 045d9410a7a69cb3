// Finds the runs of sorted tuples that have one place, or one row.
#include "common/marks.cuh"
#include "tuples/tuples.cuh"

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

// Keeps the place, or the row, of each run, and where it starts. Null arrays are left out.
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
            return Head{k, kept.keys ? tuples.keys[k] >> (of_rows ? tuples.shift : 0) : 0};
        },
        [&](int64_t run, Head head) {
            if (starts)
                starts[run] = head.start;
            if (kept.keys)
                kept.keys[run] = head.key;
            if (kept.columns)
                kept.columns[run] = tuples.columns[head.start];
        });
    if (starts && dio_thread() == 0)
        starts[kept.count] = tuples.count;
}
