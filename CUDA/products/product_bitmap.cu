// Long rows of a product, a block to each. The block marks the row's columns in a bitmap in shared
// memory, one window of them after another. The rank of a column's bit is its place in the row,
// where its terms are then added up.
#include "common/accumulate.cuh"
#include "products/product.cuh"

constexpr int UNIT_WORDS = WINDOW_UNIT / 32;

struct Window {
    const Factors &f;
    int64_t i;
    dio_span entries;
    int width;
    int64_t first; // column
    unsigned *words;
    int *ranks; // of each unit's first bit

    __device__ Window(const Factors &factors, int64_t row, int columns)
        : f(factors), i(f.A.row_name(row)), entries{f.A.offset(row), f.A.offset(row + 1)},
          width(columns), first(0), words(dio_dynamic_shared<unsigned>() + 3 * MOST_THREADS),
          ranks((int *)words + width / 32)
    {
    }

    __device__ dio_span partners(int64_t a) const
    {
        if (a >= entries.end)
            return {};
        dio_span row = f.partners(a);
        if (first > 0)
            row.begin = f.B.seek(row, first);
        if (first + width < f.B.column_count)
            row.end = f.B.seek(row, first + width);
        return row;
    }

    // visit(a, b, bit) for each term in the window. Begins and ends with a barrier.
    template <typename Visit>
    __device__ __forceinline__ void for_each_term(Visit visit) const
    {
        constexpr int GROUP = 2;
#pragma unroll 1
        for (int64_t a = entries.begin; a < entries.end; a += MOST_THREADS) {
            const Terms terms(partners(a + threadIdx.x),
                              (int)dio_min<int64_t>(MOST_THREADS, entries.end - a));
#pragma unroll 1
            for (int term = threadIdx.x; term < terms.count; term += GROUP * MOST_THREADS) {
                int sources[GROUP], bits[GROUP];
                int64_t slots[GROUP];
                terms.locate(sources, slots, term);
#pragma unroll
                for (int s = 0; s < GROUP; s++)
                    bits[s] = (int)(f.B.index(slots[s]) - first);
#pragma unroll
                for (int s = 0; s < GROUP; s++) {
                    if (term + s * MOST_THREADS < terms.count)
                        visit(a + sources[s], slots[s], bits[s]);
                }
            }
            __syncthreads();
        }
    }

    // Returns how many of the columns this thread was the first to mark.
    __device__ __forceinline__ int mark() const
    {
#pragma unroll 1
        for (int unit = threadIdx.x; unit < width / WINDOW_UNIT; unit += MOST_THREADS)
            ((uint4 *)words)[unit] = {};
        int count = 0;
        for_each_term([&](int64_t, int64_t, int bit) {
            if (f.admits(i, first + bit))
                count += is_first_to_set(words + bit / 32, 1u << bit % 32);
        });
        return count;
    }

    __device__ int count_in(int unit) const
    {
        const uint4 bits = ((const uint4 *)words)[unit];
        return __popc(bits.x) + __popc(bits.y) + __popc(bits.z) + __popc(bits.w);
    }

    // Returns how many columns are marked.
    __device__ int rank_units() const
    {
        // An odd share keeps the lanes in different banks.
        const int units = width / WINDOW_UNIT,
                  share = (units + MOST_THREADS - 1) / MOST_THREADS | 1;
        const int begin = threadIdx.x * share, end = dio_min(begin + share, units);
        int count = 0, total;
#pragma unroll 1
        for (int unit = begin; unit < end; unit++)
            count += count_in(unit);
#pragma unroll 1
        for (int unit = begin, rank = scan_counts(count, total); unit < end; unit++) {
            ranks[unit] = rank;
            rank += count_in(unit);
        }
        __syncthreads();
        return total;
    }

    __device__ int rank_of(int bit) const
    {
        const uint4 bits = ((const uint4 *)words)[bit / WINDOW_UNIT];
        const int word = bit / 32 % UNIT_WORDS;
        const unsigned own = word == 0 ? bits.x : word == 1 ? bits.y : word == 2 ? bits.z : bits.w;
        return ranks[bit / WINDOW_UNIT] + (word > 0 ? __popc(bits.x) : 0) +
               (word > 1 ? __popc(bits.y) : 0) + (word > 2 ? __popc(bits.z) : 0) +
               __popc(own & ((1u << bit % 32) - 1));
    }
};

extern "C" __global__ void __launch_bounds__(MOST_THREADS)
    count_rows(Target T, Factors f, const int64_t *rows, int width)
{
    int64_t count = 0, total;
    for (Window window(f, rows[blockIdx.x], width); window.first < T.column_count;
         window.first += width)
        count += window.mark();
    dio_block_scan(count, &total);
    if (threadIdx.x == 0)
        T.offsets[rows[blockIdx.x]] = total;
}

extern "C" __global__ void __launch_bounds__(MOST_THREADS)
    fill_rows(Target T, Factors f, const int64_t *rows, int width)
{
    const int64_t row = rows[blockIdx.x], end = T.offsets[row + 1];
    int64_t start = T.offsets[row];
    for (Window window(f, row, width); start < end; window.first += width) {
        window.mark();
        const int count = window.rank_units();
#pragma unroll 1
        for (int word = threadIdx.x; word < width / 32; word += MOST_THREADS) {
            unsigned bits = window.words[word];
#pragma unroll 1
            for (int64_t slot = bits ? start + window.rank_of(32 * word) : 0; bits;
                 bits &= bits - 1)
                T.set_index(slot++, window.first + 32 * word + __ffs(bits) - 1);
        }
        if (Target::is_iso()) {
            __syncthreads();
        } else {
#pragma unroll 1
            for (int k = threadIdx.x; k < count; k += MOST_THREADS)
                T.set_value(start + k, for_target(Add::neutral()));
            window.for_each_term([&](int64_t a, int64_t b, int bit) {
                if (Mask::admits_all() || window.words[bit / 32] >> bit % 32 & 1)
                    dio_accumulate<Add>(T.values, start + window.rank_of(bit),
                                        f.term(a, b, window.i, f.A.index(a), window.first + bit));
            });
        }
        start += count;
    }
}
