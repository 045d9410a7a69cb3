// Short rows of a product, a thread to each: it merges the few rows of B with their heads in
// registers (Gremse and others, "GPU-accelerated sparse matrix-matrix multiplication by iterative
// row merging", 2015). The other rows are put in bins.
#include "common/lanes.cuh"
#include "products/product.cuh"

#if DIO_GENERAL
constexpr int WAYS = 8;
#endif

struct Row {
    int64_t i;
    dio_span entries;
    dio_span ways[WAYS];
    int64_t term_count; // of the ways
    bool is_short;

    __device__ Row(const Factors &f, int64_t number, int most_terms)
        : i(0), entries{}, term_count(0)
    {
        if (number < f.A.stored_rows) {
            i = f.A.row_name(number);
            entries = {f.A.offset(number), f.A.offset(number + 1)};
        }
#pragma unroll
        for (int w = 0; w < WAYS; w++) {
            ways[w] = w < length_of(entries) ? f.partners(entries.begin + w) : dio_span{};
            term_count += length_of(ways[w]);
        }
        is_short = length_of(entries) <= WAYS && term_count <= most_terms;
    }

    // emit(j, sum) for each entry of a short row, in order.
    template <typename Emit>
    __device__ void merge(const Factors &f, bool sums, Emit emit)
    {
        Index heads[WAYS];
        int left[WAYS];
#pragma unroll
        for (int w = 0; w < WAYS; w++) {
            left[w] = (int)length_of(ways[w]);
            heads[w] = left[w] > 0 ? f.B.index(ways[w].begin) : NO_INDEX;
        }
        for (;;) {
            Index j = heads[0];
#pragma unroll
            for (int w = 1; w < WAYS; w++)
                j = dio_min(j, heads[w]);
            if (j == NO_INDEX)
                return;
            Sum sum = {};
#pragma unroll
            for (int w = 0; w < WAYS; w++) {
                if (heads[w] != j)
                    continue;
                const int64_t a = entries.begin + w, b = ways[w].end - left[w];
                heads[w] = --left[w] > 0 ? f.B.index(b + 1) : NO_INDEX;
                if (sums)
                    sum.add({f.term(a, b, i, f.A.index(a), j), true});
            }
            if (f.admits(i, j))
                emit(j, sum.value);
        }
    }
};

// The whole warp calls this. A row of very many entries is long in any case, and is only sampled.
__device__ inline int64_t count_terms(const Factors &f, const Row &row)
{
    constexpr int SAMPLE = MOST_THREADS + 1;
    const bool is_shared = length_of(row.entries) > DIO_WARP;
    int64_t count = row.term_count;
#pragma unroll dio_special_unroll < 2>
    for (int64_t a = row.entries.begin + WAYS; !is_shared && a < row.entries.end; a++)
        count += length_of(f.partners(a));

    dio_for_each_lane(is_shared, [&](int lane) {
        const dio_span entries = dio_from_lane(row.entries, lane);
        const int64_t stride = 1 + length_of(entries) / SAMPLE;
        int64_t part = 0;
#pragma unroll dio_special_unroll < 4>
        for (int64_t a = entries.begin + dio_lane() * stride; a < entries.end;
             a += DIO_WARP * stride)
            part += length_of(f.partners(a));
        const int64_t total = stride * dio_from_lane(dio_warp_scan(part), DIO_WARP - 1);
        count = dio_lane() == lane ? total : count;
    });
    return count;
}

__device__ inline void take_census(row_census *census, int bin, int64_t term_count,
                                   int64_t entry_count, int64_t work)
{
    dio_append(census->rows, bin);
    const int64_t terms = dio_warp_scan(bin >= 0 ? term_count : 0);
    if (dio_lane() == DIO_WARP - 1)
        dio_counter_add(&census->terms, terms);
    if (bin != LONG_BIN)
        return;
    atomicMax((unsigned long long *)&census->most_work, (unsigned long long)work);
    if (entry_count <= MOST_THREADS) // or its terms were only estimated
        dio_counter_add(&census->least_entries, term_count / entry_count);
}

// Leaves ~bin as the count of any other row, and posts a census of those.
extern "C" __global__ void __launch_bounds__(MERGING_THREADS)
    count_short_rows(int64_t *counts, Factors f, int most_terms, int sorting_bins,
                     int64_t entry_work, dio_mailbox mailbox)
{
    int64_t *census = mailbox.counters + DIO_FIRST_FREE_COUNTER;
    Row row(f, dio_thread(), most_terms);
    int count = 0;
    if (row.is_short)
        row.merge(f, false, [&](Index, Value) { count++; });

    if (__any_sync(DIO_ALL_LANES, !row.is_short)) {
        const int64_t terms = count_terms(f, row);
        const int64_t threads =
            dio_max(length_of(row.entries), (terms + TERMS_PER_THREAD - 1) / TERMS_PER_THREAD);
        int bin = threads <= DIO_WARP ? 0 : 64 - __clzll((threads - 1) / DIO_WARP);
        bin = row.is_short || (terms == 0 && bin < LONG_BIN) ? -1
              : bin < sorting_bins                           ? bin
                                                             : LONG_BIN;
        count = bin < 0 ? count : ~bin;
        take_census((row_census *)census, bin, terms, length_of(row.entries),
                    terms + entry_work * length_of(row.entries));
    }
    if (dio_thread() < f.A.stored_rows)
        counts[dio_thread()] = count;

    if (dio_is_last_block(mailbox.counters) && threadIdx.x == 0) {
#pragma unroll 1
        for (int k = 0; k < sizeof(row_census) / sizeof(int64_t); k++)
            mailbox.words[k] = dio_counter_take(census + k);
        dio_post(mailbox);
    }
}

extern "C" __global__ void list_other_rows(int64_t *rows, int64_t *lengths, const int64_t *counts,
                                           int64_t row_count, row_census census)
{
    const int64_t count = dio_thread() < row_count ? counts[dio_thread()] : 0;
    const int bin = count < 0 ? (int)~count : -1;
    int64_t position = dio_append(lengths, bin);
#pragma unroll
    for (int earlier = 0; earlier < BIN_COUNT; earlier++)
        position += earlier < bin ? census.rows[earlier] : 0;
    if (bin >= 0)
        rows[position] = dio_thread();
}

// A warp whose rows have few entries gathers them in shared memory, and writes them side by side,
// with any bits in the places of rows that are not short.
extern "C" __global__ void __launch_bounds__(MERGING_THREADS)
    fill_short_rows(Target T, Factors f, int most_terms)
{
    constexpr int WARPS = MERGING_THREADS / DIO_WARP, STAGED = 16 * DIO_WARP;
    __shared__ Index all_columns[WARPS][STAGED];
    constexpr int VALUE_SIZE =
        Target::is_always_iso ? 0 : DIO_AT_MOST(sizeof(Value), MOST_VALUE_SIZE);
    __shared__ uint64_t all_values[WARPS][VALUE_SIZE ? STAGED * VALUE_SIZE / 8 : 1];
    Index *columns = all_columns[threadIdx.x / DIO_WARP];
    void *values = all_values[threadIdx.x / DIO_WARP];

    const int64_t number = dio_min(dio_thread(), T.stored_rows);
    const int64_t start = T.offsets[number], end = T.offsets[dio_min(number + 1, T.stored_rows)];
    const dio_span slots = {dio_from_lane(start, 0), dio_from_lane(end, DIO_WARP - 1)};
    const bool is_staged = length_of(slots) <= STAGED;

    Row row(f, number, most_terms);
    int64_t slot = start;
    if (row.is_short) {
        row.merge(f, !Target::is_iso(), [&](Index j, Value value) {
            if (is_staged) {
                columns[slot - slots.begin] = j;
                if (!Target::is_iso())
                    dio_store(values, slot - slots.begin, value);
            } else {
                T.set_index(slot, j);
                T.set_value(slot, for_target(value));
            }
            slot++;
        });
    }
    __syncwarp();
#pragma unroll dio_special_unroll < 2>
    for (int k = dio_lane(); is_staged && k < length_of(slots); k += DIO_WARP) {
        T.set_index(slots.begin + k, columns[k]);
        if (!Target::is_iso())
            T.set_value(slots.begin + k, dio_load<Target::Value>(values, k));
    }
}
