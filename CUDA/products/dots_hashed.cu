// Dot products of long rows. The pairs are grouped by their longer row, the *owner*, which a block
// hashes into shared memory once for all of them. A warp then streams each shorter row past the
// table.
#include "products/dots.cuh"

// A piece of an owner's indices, hashed with linear probing and at most a quarter full.
struct Table {
    void *keys;      // as wide as the indices
    uint16_t *ranks; // in the piece
    int bits;

    __device__ explicit Table(int slots)
        : keys(dio_dynamic_shared<char>()),
          ranks((uint16_t *)(dio_dynamic_shared<char>() + slots * (Right::is_wide() ? 8 : 4))),
          bits(0)
    {
    }

    static __device__ bool keeps_ranks()
    {
        return Multiply::reads_x() || Multiply::reads_y();
    }

    static constexpr int EMPTY = -1;

    // Puts k into the slot if that is empty.
    __device__ bool claim(unsigned slot, Index k) const
    {
        using Long = unsigned long long;
        return Right::is_wide()
                   ? atomicCAS((Long *)keys + slot, (Long)EMPTY, (Long)k) == (Long)EMPTY
                   : atomicCAS((int *)keys + slot, EMPTY, (int)k) == EMPTY;
    }

    __device__ unsigned home(Index k) const
    {
        return (unsigned)((uint64_t)k >> 32 ^ k) * 0x9e3779b1u >> (32 - bits);
    }

    __device__ unsigned after(unsigned slot) const
    {
        return (slot + 1) & ((1u << bits) - 1);
    }

    // The whole block calls this.
    __device__ void fill(const void *indices, int64_t first, int count)
    {
        bits = 34 - __clz(count - 1);
#pragma unroll 1
        for (int slot = threadIdx.x; slot < 1 << bits; slot += DIO_THREADS)
            Right::set_index_in(keys, slot, EMPTY);
        __syncthreads();
#pragma unroll 1
        for (int rank = threadIdx.x; rank < count; rank += DIO_THREADS) {
            const Index k = Right::index_in(indices, first + rank);
            unsigned slot = home(k);
            while (!claim(slot, k))
                slot = after(slot);
            if (keeps_ranks())
                ranks[slot] = (uint16_t)rank;
        }
        __syncthreads();
    }

    // The rank of k, or any number if ranks are not kept; -1 if it is absent.
    __device__ int find(Index k) const
    {
        unsigned slot = home(k);
        Index key;
        while ((key = Right::index_in(keys, slot)) != k && key != EMPTY)
            slot = after(slot);
        return key != k ? -1 : keeps_ranks() ? ranks[slot] : 0;
    }
};

// The pairs of a block, by the thread that loaded each.
struct Share {
    int64_t owners[DIO_THREADS];
    dio_span unread[DIO_THREADS]; // of the shorter row
    Sum sums[DIO_THREADS];
    int next;
};

// A warp probes with the unread indices, up to the piece's last, and consumes them.
template <typename Term>
__device__ inline Sum probe(dio_span &unread, const void *indices, const Table &table, Index last,
                            Term term)
{
    constexpr int LOADS = 2;
    Sum sum = {};
    for (int taken = LOADS * DIO_WARP; taken == LOADS * DIO_WARP; unread.begin += taken) {
        Index ks[LOADS];
#pragma unroll
        for (int s = 0; s < LOADS; s++) {
            const int64_t slot = unread.begin + s * DIO_WARP + dio_lane();
            ks[s] = slot < unread.end ? Right::index_in(indices, slot) : NO_INDEX;
        }
        taken = 0;
#pragma unroll
        for (int s = 0; s < LOADS; s++) {
            const int rank = ks[s] <= last ? table.find(ks[s]) : -1;
            if (rank >= 0)
                sum.add({term(unread.begin + s * DIO_WARP + dio_lane(), rank, ks[s]), true});
            taken += __popc(__ballot_sync(DIO_ALL_LANES, ks[s] <= last));
        }
        if ((Add::is_any() || Add::has_terminal()) && __any_sync(DIO_ALL_LANES, sum.is_final())) {
            unread.begin = unread.end;
            break;
        }
    }
    return __any_sync(DIO_ALL_LANES, sum.exists) ? dio_warp_sum(sum) : sum;
}

// Multiplies the block's pairs from `begin` to `end`, which have one owner.
__device__ inline void multiply_owned(Share &share, int begin, int end, const dio_tuples &pairs,
                                      int64_t first_pair, const Factors &f, int slots)
{
    const int64_t owner = share.owners[begin];
    const bool by_left = owner % 2 == 1;
    const dio_span row = by_left ? f.A.row(owner / 2) : f.B.row(owner / 2 - 1);
    const void *hashed = by_left ? f.A.indices : f.B.indices;
    const void *streamed = by_left ? f.B.indices : f.A.indices;
    Table table(slots);

    for (int64_t piece = row.begin; piece < row.end; piece += slots / 4) {
        const int count = (int)dio_min<int64_t>(slots / 4, row.end - piece);
        const Index last = Right::index_in(hashed, piece + count - 1);
        if (threadIdx.x == 0)
            share.next = begin;
        table.fill(hashed, piece, count);

        bool has_more = false;
        for (;;) {
            const int n =
                __shfl_sync(DIO_ALL_LANES, dio_lane() == 0 ? atomicAdd(&share.next, 1) : 0, 0);
            if (n >= end)
                break;
            dio_span unread = share.unread[n];
            if (unread.begin == unread.end)
                continue;
            const dio_place at = Multiply::reads_positions()
                                     ? f.mask.place_at(pairs.column(first_pair + n))
                                     : dio_place{};
            const Sum sum =
                probe(unread, streamed, table, last, [&](int64_t slot, int rank, Index k) {
                    return f.term(by_left ? piece + rank : slot, by_left ? slot : piece + rank,
                                  at.i, k, at.j);
                });
            __syncwarp();
            if (dio_lane() == 0) {
                share.unread[n].begin = unread.begin;
                share.sums[n].add(sum);
            }
            has_more |= unread.begin < unread.end;
        }
        if (!__syncthreads_or(has_more))
            break;
    }
}

// A block takes `share_size` pairs, which are sorted by owner.
extern "C" __global__ void __launch_bounds__(DIO_THREADS, 4)
    multiply_long_rows(Dots dots, dio_tuples pairs, Factors f, int share_size, int slots)
{
    __shared__ Share share;
    const int64_t first_pair = (int64_t)blockIdx.x * share_size;
    const int count = (int)dio_min<int64_t>(share_size, pairs.count - first_pair),
              own = threadIdx.x;
    const int64_t owner = own < count ? pairs.row(first_pair + own) : -1;
    if (owner > NO_OWNER) {
        share.owners[own] = owner;
        share.unread[own] = Pair(f, pairs.column(first_pair + own)).walked();
        share.sums[own] = {};
    }

    const int unowned = __syncthreads_count(owner == NO_OWNER);
#pragma unroll 1
    for (int n = own / DIO_WARP; n < unowned; n += DIO_THREADS / DIO_WARP) {
        const int64_t slot = pairs.column(first_pair + n);
        const Sum sum = dio_warp_sum(search_pair(f, Pair(f, slot), dio_lane(), DIO_WARP));
        if (dio_lane() == 0)
            dots.store(slot, sum);
    }
    for (int begin = unowned, end; hashes() && begin < count; begin = end) {
        end = begin + __syncthreads_count(owner == share.owners[begin]);
        multiply_owned(share, begin, end, pairs, first_pair, f, slots);
    }
    if (owner > NO_OWNER)
        dots.store(pairs.column(first_pair + own), share.sums[own]);
}
