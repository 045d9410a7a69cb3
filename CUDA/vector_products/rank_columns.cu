// Numbers the columns of a matrix by falling degree.

// `keys` start at the largest number, so that a rising sort puts the highest degree first.
extern "C" __global__ void count_down(unsigned *keys, const int32_t *indices, int64_t count)
{
    dio_for_each(
        count, [&](int64_t slot) { return indices[slot]; },
        [&](int64_t, int32_t column) { atomicSub(keys + column, 1u); });
}

// Posts how many of the sorted keys belong to a column with entries.
extern "C" __global__ void count_used(const unsigned *keys, int64_t count, dio_mailbox mailbox)
{
    dio_post(mailbox, dio_lower_bound(keys, 0, count, ~0u));
}

// numbers[order[k]] = k, where no order means k itself.
extern "C" __global__ void invert(int32_t *numbers, const int32_t *order, int64_t count)
{
    const int64_t k = dio_thread();
    if (k < count)
        numbers[order ? order[k] : k] = (int32_t)k;
}

// Posts how many entries lie in the first `hot_count` columns of the new order.
extern "C" __global__ void renumber(int32_t *renumbered, const int32_t *indices, int64_t count,
                                    const int32_t *ranks, int64_t hot_count, dio_mailbox mailbox)
{
    int64_t hot = 0;
    dio_for_each(
        count, [&](int64_t slot) { return ranks[indices[slot]]; },
        [&](int64_t slot, int32_t rank) {
            renumbered[slot] = rank;
            hot += rank < hot_count;
        });
    dio_post_sum(mailbox, hot);
}
