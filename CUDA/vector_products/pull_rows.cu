// Pull, row by row, for when most of B need not be read: rows that the mask shuts out are skipped,
// and a row ends at a terminal sum. A thread begins each row; its warp, and then its block, take
// over the rows that go on for long.
#include "vector_products/pull.cuh"

constexpr int BATCH = DIO_BATCH < 4 ? DIO_BATCH : 4, THREAD_ENTRIES = 16, LONG_ROWS = 32;

struct Row {
    int64_t r, k;
    dio_span rest; // the entries not read yet
};

__device__ inline bool is_final(const Sum &sum)
{
    return Target::is_iso() ? sum.exists : sum.is_final();
}

// Adds the terms at BATCH slots of the row, `stride` apart.
__device__ inline void add_batch(Sum &sum, const Left &U, const Right &B, const Row &row,
                                 int64_t first, int stride)
{
    int64_t slots[BATCH], columns[BATCH], places[BATCH];
#pragma unroll
    for (int n = 0; n < BATCH; n++) { // clamped, not guarded, so that the loads overlap
        slots[n] = dio_min(first + n * stride, row.rest.end - 1);
        columns[n] = B.index(slots[n]);
    }
#pragma unroll
    for (int n = 0; n < BATCH; n++)
        places[n] = U.find(row.r, columns[n]);
    Sum terms[BATCH];
#pragma unroll
    for (int n = 0; n < BATCH; n++) {
        terms[n].exists = places[n] >= 0 && slots[n] == first + n * stride;
        if (terms[n].exists)
            terms[n].value = product_of(U.value(places[n]), B.value(slots[n]), row.r, columns[n],
                                        B.row_name(row.k));
    }
#pragma unroll
    for (int n = 0; n < BATCH; n++)
        sum.add(terms[n]);
}

// Returns whether T has an entry there.
__device__ inline bool finish(const Output &output, const Row &row, const Sum &sum)
{
    if (sum.exists)
        output.write(row.r, row.k, sum.value);
    else if (IN_PLACE && output.has_one_addend)
        output.keep_addend(row.r, row.k);
    if (Target::is_bitmap())
        output.T.present[row.r * output.T.column_count + row.k] = sum.exists;
    return sum.exists;
}

// Rows of more than `warp_entries` go to the block, as long as there is room in its list.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    pull_rows(Output output, Left U, Right B, int64_t warp_entries, dio_mailbox mailbox)
{
    __shared__ Row long_rows[LONG_ROWS];
    __shared__ unsigned long_count;
    if (threadIdx.x == 0)
        long_count = 0;
    __syncthreads();

    int64_t count = 0;
    const int64_t places = output.T.slot_count();
    for (int64_t place = dio_thread(); place - dio_lane() < places; place += dio_thread_count()) {
        const dio_place at = output.T.place_at(place);
        Row row = {at.i, at.j};
        if (place < places && output.mask.admits(row.r, B.row_name(row.k)))
            row.rest = {B.offset(row.k), B.offset(row.k + 1)};

        bool mine = place < places;
        if (row.rest.end - row.rest.begin > warp_entries) {
            const unsigned turn = atomicAdd(&long_count, 1u);
            if (turn < LONG_ROWS) {
                long_rows[turn] = row;
                mine = false;
            }
        }
        Sum sum = {};
        const auto goes_on = [&] {
            return mine && row.rest.begin < row.rest.end && !is_final(sum);
        };
#pragma unroll dio_special_unroll < THREAD_ENTRIES / BATCH>
        for (int n = 0; n < THREAD_ENTRIES && goes_on(); n += BATCH, row.rest.begin += BATCH)
            add_batch(sum, U, B, row, row.rest.begin, 1);

        for (unsigned lanes = __ballot_sync(DIO_ALL_LANES, goes_on()); lanes; lanes &= lanes - 1) {
            const int lane = __ffs(lanes) - 1;
            const Row shared = dio_from_lane(row, lane);
            Sum part = {};
            for (int64_t first = shared.rest.begin;
                 first < shared.rest.end && !__any_sync(DIO_ALL_LANES, is_final(part));
                 first += BATCH * DIO_WARP)
                add_batch(part, U, B, shared, first + dio_lane(), DIO_WARP);
            part = dio_warp_sum(part);
            if (dio_lane() == lane)
                sum.add(part);
        }
        if (mine)
            count += finish(output, row, sum);
    }

    __syncthreads();
    for (unsigned turn = 0; turn < dio_min<unsigned>(long_count, LONG_ROWS); turn++) {
        const Row row = long_rows[turn];
        Sum sum = {};
        for (int64_t first = row.rest.begin;
             first < row.rest.end && !__syncthreads_or(is_final(sum)); first += BATCH * DIO_THREADS)
            add_batch(sum, U, B, row, first + threadIdx.x, DIO_THREADS);
        sum = dio_block_sum(sum);
        if (threadIdx.x == 0)
            count += finish(output, row, sum);
    }
    if (Target::is_bitmap())
        dio_post_sum(mailbox, count);
}
