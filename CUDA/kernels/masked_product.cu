// T(i, j) = A(i, :) * B(j, :)' at the entries of the mask, at a cost that follows the shorter row.
//
// A thread takes a pair of rows if one is short. The other pairs are grouped by their longer row,
// the *owner*, which a block hashes into shared memory once for all of them; a warp then streams
// each shorter row past the table.
#include "accumulate.cuh"
#include "factors.cuh"
#include "lanes.cuh"
#include "marks.cuh"
#include "tuples.cuh"

constexpr bool HASHES = !Left::is_dense && !Right::is_dense;
constexpr int LONGEST_SHORT_ROW = 16;
// Beyond this ratio of lengths, searching the longer row is cheaper than hashing it.
constexpr int LOPSIDED = 512;
// Other owners are 1 + 2 i for a row of A, and 2 + 2 j for a row of B.
constexpr int64_t NO_OWNER = 0;

struct Dots {
    Value *sums;
    uint8_t *found;

    __device__ void store(int64_t slot, const Sum &sum) const
    {
        found[slot] = sum.exists;
        if (!Target::is_iso && sum.exists)
            sums[slot] = sum.value;
    }
};

struct Pair {
    dio_place at;
    dio_span left, right;

    __device__ Pair(const Factors &f, int64_t slot)
        : at(f.mask.place_at(slot)), left(f.A.row(at.i)), right(f.B.row(at.j))
    {
    }

    // One row is walked, and its indices are looked up in the other.
    __device__ bool walks_left() const
    {
        if (HASHES)
            return length_of(left) <= length_of(right);
        return !Left::is_dense || (Right::is_dense && !(Left::is_full && Left::is_iso));
    }

    __device__ dio_span walked() const
    {
        return walks_left() ? left : right;
    }

    __device__ dio_span searched() const
    {
        return walks_left() ? right : left;
    }
};

// Sums every `step`-th term from the `first`, by searching.
__device__ inline Sum search_pair(const Factors &f, const Pair &pair, int first, int step)
{
    const bool from_left = pair.walks_left();
    const dio_span walked = pair.walked();
    const Index *left = f.A.indices, *right = f.B.indices;
    dio_span rest = pair.searched();
    Sum sum = {};
    for (int64_t slot = walked.begin + first; slot < walked.end && !sum.is_final(); slot += step) {
        int64_t k, other;
        if constexpr (HASHES) {
            const Index *searched = from_left ? right : left;
            k = (from_left ? left : right)[slot];
            other = rest.begin = dio_lower_bound(searched, rest.begin, rest.end, (Index)k);
            if (other == rest.end)
                break;
            other = searched[other] == k ? other : -1;
        } else if (from_left) {
            k = Left::is_dense ? slot - walked.begin : left[slot];
            other = f.A.has(slot) ? f.B.find(pair.at.j, k) : -1;
        } else {
            k = Right::is_dense ? slot - walked.begin : right[slot];
            other = f.B.has(slot) ? f.A.find(pair.at.i, k) : -1;
        }
        if (other >= 0)
            sum.add({f.term(from_left ? slot : other, from_left ? other : slot, pair.at.i, k,
                            pair.at.j),
                     true});
    }
    return sum;
}

// Lists the pairs that it leaves, and posts their number.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    multiply_short_rows(Dots dots, dio_tuples pairs, Factors f, dio_mailbox mailbox)
{
    int64_t *listed = mailbox.counters + DIO_FIRST_FREE_COUNTER;
    const int64_t slot = dio_thread();
    int64_t owner = NO_OWNER;
    bool is_long = false;
    if (slot < f.mask.entry_count) {
        const Pair pair(f, slot);
        const int64_t length = length_of(pair.walked());
        is_long = length > LONGEST_SHORT_ROW;
        if (!is_long)
            dots.store(slot, search_pair(f, pair, 0, 1));
        else if (HASHES && length * LOPSIDED >= length_of(pair.searched()))
            owner = pair.walks_left() ? 2 + 2 * pair.at.j : 1 + 2 * pair.at.i;
    }
    const int64_t position = dio_append(listed, is_long ? 0 : -1);
    if (is_long)
        pairs.put(position, owner, slot);
    if (dio_is_last_block(mailbox.counters) && threadIdx.x == 0)
        dio_post(mailbox, dio_counter_take(listed));
}

// A piece of an owner's indices, hashed with linear probing and at most a quarter full.
struct Table {
    static constexpr bool keeps_ranks = Multiply::reads_x || Multiply::reads_y;
    using Word = dio_word<Index>;
    Index *keys;
    uint16_t *ranks; // in the piece
    int bits;

    __device__ unsigned home(Index k) const
    {
        return (unsigned)((uint64_t)k >> 32 ^ k) * 0x9e3779b1u >> (32 - bits);
    }

    __device__ unsigned after(unsigned slot) const
    {
        return (slot + 1) & ((1u << bits) - 1);
    }

    // The whole block calls this.
    __device__ void fill(const Index *indices, int count)
    {
        bits = 34 - __clz(count - 1);
        for (int slot = threadIdx.x; slot < 1 << bits; slot += DIO_THREADS)
            keys[slot] = NO_INDEX;
        __syncthreads();
        for (int rank = threadIdx.x; rank < count; rank += DIO_THREADS) {
            const Index k = indices[rank];
            unsigned slot = home(k);
            while (atomicCAS((Word *)keys + slot, (Word)NO_INDEX, (Word)k) != (Word)NO_INDEX)
                slot = after(slot);
            if (keeps_ranks)
                ranks[slot] = (uint16_t)rank;
        }
        __syncthreads();
    }

    // The rank of k, or any number if ranks are not kept; -1 if it is absent.
    __device__ int find(Index k) const
    {
        unsigned slot = home(k);
        Index key;
        while ((key = keys[slot]) != k && key != NO_INDEX)
            slot = after(slot);
        return key != k ? -1 : keeps_ranks ? ranks[slot] : 0;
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
__device__ inline Sum probe(dio_span &unread, const Index *indices, const Table &table, Index last,
                            Term term)
{
    constexpr int LOADS = 2;
    Sum sum = {};
    for (int taken = LOADS * DIO_WARP; taken == LOADS * DIO_WARP; unread.begin += taken) {
        Index ks[LOADS];
#pragma unroll
        for (int s = 0; s < LOADS; s++) {
            const int64_t slot = unread.begin + s * DIO_WARP + dio_lane();
            ks[s] = slot < unread.end ? indices[slot] : NO_INDEX;
        }
        taken = 0;
#pragma unroll
        for (int s = 0; s < LOADS; s++) {
            const int rank = ks[s] <= last ? table.find(ks[s]) : -1;
            if (rank >= 0)
                sum.add({term(unread.begin + s * DIO_WARP + dio_lane(), rank, ks[s]), true});
            taken += __popc(__ballot_sync(DIO_ALL_LANES, ks[s] <= last));
        }
        if ((Add::is_any || Add::has_terminal) && __any_sync(DIO_ALL_LANES, sum.is_final())) {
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
    const Index *left = f.A.indices, *right = f.B.indices;
    const Index *hashed = by_left ? left : right, *streamed = by_left ? right : left;
    Table table = {dio_dynamic_shared<Index>(), (uint16_t *)(dio_dynamic_shared<Index>() + slots)};

    for (int64_t piece = row.begin; piece < row.end; piece += slots / 4) {
        const int count = (int)dio_min<int64_t>(slots / 4, row.end - piece);
        const Index last = hashed[piece + count - 1];
        if (threadIdx.x == 0)
            share.next = begin;
        table.fill(hashed + piece, count);

        bool has_more = false;
        for (;;) {
            const int n =
                __shfl_sync(DIO_ALL_LANES, dio_lane() == 0 ? atomicAdd(&share.next, 1) : 0, 0);
            if (n >= end)
                break;
            dio_span unread = share.unread[n];
            if (unread.begin == unread.end)
                continue;
            const dio_place at = Multiply::reads_positions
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
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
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
    for (int n = own / DIO_WARP; n < unowned; n += DIO_THREADS / DIO_WARP) {
        const int64_t slot = pairs.column(first_pair + n);
        const Sum sum = dio_warp_sum(search_pair(f, Pair(f, slot), dio_lane(), DIO_WARP));
        if (dio_lane() == 0)
            dots.store(slot, sum);
    }
    for (int begin = unowned, end; HASHES && begin < count; begin = end) {
        end = begin + __syncthreads_count(owner == share.owners[begin]);
        multiply_owned(share, begin, end, pairs, first_pair, f, slots);
    }
    if (owner > NO_OWNER)
        dots.store(pairs.column(first_pair + own), share.sums[own]);
}

extern "C" __global__ void mark_found(Dots dots, dio_marks marks)
{
    dio_mark(marks, [&](int64_t slot) { return dots.found[slot] != 0; });
}

extern "C" __global__ void compact_found(Target T, Dots dots, const Target::Index *columns,
                                         dio_marks marks)
{
    dio_compact(
        marks,
        [&](int64_t slot) {
            return dio_entry<Target>{columns[slot], Target::is_iso ? Value{} : dots.sums[slot]};
        },
        [&](int64_t slot, const dio_entry<Target> &entry) { entry.store(T, slot); });
}
