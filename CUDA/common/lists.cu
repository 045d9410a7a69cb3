// Kernels on index lists, which are the same for every type.
#include "common/marks.cuh"

// Posts how many blocks found an item that is not above the one before, and in the high half how
// many found one that is not below `dimension`.
extern "C" __global__ void __launch_bounds__(DIO_THREADS, 6)
    inspect(dio_list list, int64_t dimension, dio_mailbox mailbox)
{
    bool unordered = false, outside = false;
    dio_for_each(
        list.count,
        [&](int64_t k) {
            return dio_span{list[k - (k > 0)], list[k]};
        },
        [&](int64_t k, dio_span pair) {
            unordered |= k > 0 && pair.end <= pair.begin;
            outside |= (uint64_t)pair.end >= (uint64_t)dimension;
        });
    const int64_t low = __syncthreads_or(unordered) != 0, high = __syncthreads_or(outside) != 0;
    if (threadIdx.x == 0)
        dio_post_total(mailbox, high << 32 | low);
}

// For bits that start cleared.
extern "C" __global__ void mark_items(dio_list list, int64_t shift, dio_marks marks)
{
    const int64_t k = dio_thread();
    if (k >= list.count || (k > 0 && list[k] == list[k - 1]))
        return;
    const int64_t item = list[k] + shift;
    if (item >= 0)
        atomicOr(marks.bits + item / DIO_WARP, 1u << item % DIO_WARP);
}

// For bits that were not set by dio_mark.
extern "C" __global__ void count_marks(dio_marks marks)
{
    const int64_t tile = dio_thread();
    if (tile * DIO_TILE > marks.count)
        return;
    int count = 0;
    for (const unsigned word : marks.bits_of(tile).word)
        count += __popc(word);
    marks.ranks[tile] = count;
}

extern "C" __global__ void write_items(int64_t *items, dio_list list)
{
    const int64_t k = dio_thread();
    if (k < list.count)
        items[k] = list[k];
}

extern "C" __global__ void mark_names_in_range(const int64_t *names, dio_list range,
                                               dio_marks marks)
{
    dio_mark(marks, [&](int64_t k) {
        const int64_t distance = names[k] - range.start, number = distance / range.step;
        return distance % range.step == 0 && number >= 0 && number < range.count;
    });
}

// Lists the marked names, and their numbers in the range, in the order of those numbers.
extern "C" __global__ void list_names_in_range(int64_t *kept_names, int64_t *numbers, int64_t kept,
                                               const int64_t *names, dio_list range,
                                               dio_marks marks)
{
    dio_compact(
        marks, [&](int64_t k) { return names[k]; },
        [&](int64_t rank, int64_t name) {
            const int64_t k = range.step > 0 ? rank : kept - 1 - rank;
            kept_names[k] = name;
            numbers[k] = (name - range.start) / range.step;
        });
}
