// Middling rows of a product, a block to each, with every term in a register.
//
// The columns are ranked by a trie of bit sets in shared memory, built a level at a time: each term
// sets the bit of its next five column bits in its node, and the rank of that bit among all that
// are set is its node on the next level. After the last level it is the term's place in the row.
// That takes two or three rounds for millions of columns, and leaves nothing to sort.
#include "common/accumulate.cuh"
#include "products/product.cuh"

struct HeldTerms {
    Index columns[TERMS_PER_THREAD];
    Value values[TERMS_PER_THREAD];
    int nodes[TERMS_PER_THREAD];
    unsigned held;   // a bit for each of them that exists
    unsigned firsts; // and for each that was the first in its column
};

template <bool FILLS>
__device__ inline void load_terms(HeldTerms &own, const Factors &f, dio_span entries, int64_t i)
{
    constexpr int GROUP = TERMS_PER_THREAD / 2;
    const int entry_count = (int)length_of(entries);
    const Terms terms(threadIdx.x < entry_count ? f.partners(entries.begin + threadIdx.x)
                                                : dio_span{},
                      entry_count);
#pragma unroll
    for (int first = 0; first < TERMS_PER_THREAD; first += GROUP) {
        if (first * blockDim.x >= terms.count)
            break;
        int sources[GROUP];
        int64_t slots[GROUP];
        terms.locate(sources, slots, first * blockDim.x + threadIdx.x);
#pragma unroll
        for (int s = 0; s < GROUP; s++) {
            const int64_t a = entries.begin + sources[s];
            const Index j = own.columns[first + s] = f.B.index(slots[s]);
            if (FILLS && !Target::is_iso())
                own.values[first + s] = f.term(a, slots[s], i, f.A.index(a), j);
            const bool exists = (first + s) * blockDim.x + threadIdx.x < terms.count;
            own.held |= (exists && f.admits(i, j)) << (first + s);
        }
    }
    __syncthreads();
}

// Returns how many columns the terms have. If FILLS, each one's node is then the rank of its
// column.
template <bool FILLS>
__device__ inline int rank_columns(HeldTerms &own, int64_t column_count)
{
    const int capacity = TERMS_PER_THREAD * blockDim.x;
    unsigned *words = dio_dynamic_shared<unsigned>();
    uint16_t *ranks = (uint16_t *)(words + capacity);

    const int beyond_top = 64 - __clzll(column_count - 1) - 5 - (31 - __clz(capacity));
    int shift = (dio_max(beyond_top, 0) + 4) / 5 * 5;

    int node_count = (int)((column_count - 1) >> shift >> 5) + 1;
#pragma unroll
    for (int s = 0; s < TERMS_PER_THREAD; s++)
        own.nodes[s] = (int)(own.columns[s] >> shift >> 5);

#pragma unroll 1
    for (; shift >= 0; shift -= 5) {
#pragma unroll 1
        for (int node = threadIdx.x; node < node_count; node += blockDim.x)
            words[node] = 0;
        __syncthreads();
        own.firsts = 0;
#pragma unroll
        for (int s = 0; s < TERMS_PER_THREAD; s++) {
            const unsigned bit = 1u << (own.columns[s] >> shift & 31);
            if (own.held >> s & 1)
                own.firsts |= is_first_to_set(words + own.nodes[s], bit) << s;
        }
        if (!FILLS && shift == 0) {
            scan_counts(__popc(own.firsts), node_count);
            break;
        }
        __syncthreads();

        // An odd share keeps the lanes in different banks.
        const int share = (node_count + blockDim.x - 1) >> (31 - __clz(blockDim.x)) | 1;
        const int begin = threadIdx.x * share, end = dio_min(begin + share, node_count);
        int count = 0;
#pragma unroll 1
        for (int node = begin; node < end; node++)
            count += __popc(words[node]);
        int rank = scan_counts(count, node_count);
#pragma unroll 1
        for (int node = begin; node < end; node++) {
            ranks[node] = (uint16_t)rank;
            rank += __popc(words[node]);
        }
        __syncthreads();

#pragma unroll
        for (int s = 0; s < TERMS_PER_THREAD; s++) {
            const unsigned below = (1u << (own.columns[s] >> shift & 31)) - 1;
            if (own.held >> s & 1)
                own.nodes[s] = ranks[own.nodes[s]] + __popc(words[own.nodes[s]] & below);
        }
        __syncthreads();
    }
    return node_count;
}

// A row with one entry is a row of B, scaled.
__device__ inline bool is_a_copy(dio_span entries)
{
    return Mask::admits_all() && length_of(entries) == 1;
}

extern "C" __global__ void __launch_bounds__(MOST_THREADS)
    count_rows(Target T, Factors f, const int64_t *rows)
{
    const int64_t row = rows[blockIdx.x];
    const dio_span entries = {f.A.offset(row), f.A.offset(row + 1)};
    int64_t count;
    if (is_a_copy(entries)) {
        count = length_of(f.partners(entries.begin));
    } else {
        HeldTerms own = {};
        load_terms<false>(own, f, entries, f.A.row_name(row));
        count = rank_columns<false>(own, T.column_count);
    }
    if (threadIdx.x == 0)
        T.offsets[row] = count;
}

extern "C" __global__ void __launch_bounds__(MOST_THREADS)
    fill_rows(Target T, Factors f, const int64_t *rows)
{
    const int64_t row = rows[blockIdx.x], start = T.offsets[row], i = f.A.row_name(row);
    const dio_span entries = {f.A.offset(row), f.A.offset(row + 1)};
    if (is_a_copy(entries)) {
        const dio_span partners = f.partners(entries.begin);
#pragma unroll 1
        for (int64_t b = partners.begin + threadIdx.x; b < partners.end; b += blockDim.x) {
            const Index j = f.B.index(b);
            const Value value = f.term(entries.begin, b, i, f.A.index(entries.begin), j);
            T.set_index(start + b - partners.begin, j);
            T.set_value(start + b - partners.begin, for_target(value));
        }
        return;
    }
    HeldTerms own = {};
    load_terms<true>(own, f, entries, i);
    const int count = rank_columns<true>(own, T.column_count);

    char *columns = dio_dynamic_shared<char>();
    void *sums = columns + TERMS_PER_THREAD * blockDim.x * (Right::is_wide() ? 8 : 4);
#pragma unroll
    for (int s = 0; s < TERMS_PER_THREAD; s++) {
        if (own.firsts >> s & 1) {
            Right::set_index_in(columns, own.nodes[s], own.columns[s]);
            if (!Target::is_iso())
                dio_store(sums, own.nodes[s], own.values[s]);
        }
    }
    __syncthreads();
    if (!Target::is_iso() && !Add::is_any()) {
#pragma unroll
        for (int s = 0; s < TERMS_PER_THREAD; s++) {
            if ((own.held & ~own.firsts) >> s & 1)
                dio_accumulate<Add, true>(sums, own.nodes[s], own.values[s]);
        }
        __syncthreads();
    }
#pragma unroll 1
    for (int k = threadIdx.x; k < count; k += blockDim.x) {
        T.set_index(start + k, Right::index_in(columns, k));
        if (!Target::is_iso())
            T.set_value(start + k, dio_load<Target::Value>(sums, k));
    }
}
