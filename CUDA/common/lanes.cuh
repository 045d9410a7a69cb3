// Lanes of a warp that do something for each other. The whole warp calls these.
#ifndef DIO_LANES_CUH
#define DIO_LANES_CUH

// work(lane) for each lane that asks, in turn.
template <typename Work>
__device__ inline void dio_for_each_lane(bool asks, Work work)
{
    for (unsigned lanes = __ballot_sync(DIO_ALL_LANES, asks); lanes; lanes &= lanes - 1)
        work(__ffs(lanes) - 1);
}

// Takes a position at the end of one of some lists, whose lengths are the counters, with one atomic
// operation for each list that the warp adds to. A negative `list` takes none.
__device__ inline int64_t dio_append(int64_t *lengths, int list)
{
    if (!__any_sync(DIO_ALL_LANES, list >= 0))
        return 0;
    const unsigned peers = __match_any_sync(DIO_ALL_LANES, list);
    const int leader = __ffs(peers) - 1;
    int64_t first = 0;
    if (list >= 0 && dio_lane() == leader)
        first = dio_counter_add(lengths + list, __popc(peers));
    return dio_from_lane(first, leader) + __popc(peers & dio_lanes_before());
}

#endif
