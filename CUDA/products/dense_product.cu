// T = A * B for a dense B. A thread sums one place, so neighbours read a row of B side by side.
//
// A's entries are cut into equal chunks. Those that lie within one row are summed first, each by
// threads of its own, which keeps a hub from holding up the rest and fixes the order of every sum.
#include "products/factors.cuh"

__device__ inline void add_terms(Sum &sum, const Factors &f, dio_span entries, int64_t i, int64_t j)
{
    const bool can_stop = Add::is_any() || (Add::has_terminal() && !dio_is_floating<Value>());
#pragma unroll dio_special_unroll < 4>
    for (int64_t a = entries.begin; a < entries.end && !(can_stop && sum.is_final()); a++) {
        const int64_t k = f.A.index(a), b = f.B.find(k, j);
        if (Right::is_full() || b >= 0)
            sum.add({f.term(a, b, i, k, j), true});
    }
}

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    sum_chunks(Sum *parts, int64_t part_count, int64_t chunk, Factors f)
{
    const int64_t part = dio_thread();
    if (part >= part_count)
        return;
    const int64_t first = part / f.B.column_count * chunk, row = f.A.row_at(first);
    if (f.A.offset(row + 1) < first + chunk)
        return;
    Sum sum = {};
    add_terms(sum, f, {first, first + chunk}, f.A.row_name(row), part % f.B.column_count);
    parts[part] = sum;
}

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    sum_rows(Target T, const Sum *parts, int64_t chunk, Factors f, dio_mailbox mailbox)
{
    const int64_t width = T.column_count;
    int64_t count = 0;
    for (int64_t place = dio_thread(); place < T.row_count * width; place += dio_thread_count()) {
        const int64_t row = place / width, i = f.A.row_name(row), j = place - row * width;
        const dio_span entries = {f.A.offset(row), f.A.offset(row + 1)};
        dio_span whole = {entries.end, entries.end}; // the entries that chunks cover
        Sum sum = {};
        if (length_of(entries) >= chunk) {
            const int64_t first = (entries.begin + chunk - 1) / chunk, end = entries.end / chunk;
            whole = {first * chunk, end * chunk};
#pragma unroll dio_special_unroll < 2>
            for (int64_t part = first; part < end; part++)
                sum.add(parts[part * width + j]);
        }
#pragma unroll 1
        for (int side = 0; side < 2; side++)
            add_terms(sum, f,
                      side ? dio_span{whole.end, entries.end}
                           : dio_span{entries.begin, whole.begin},
                      i, j);
        T.set_value(place, for_target(sum.value));
        if (T.present)
            T.present[place] = sum.exists;
        count += sum.exists;
    }
    if (T.present)
        dio_post_sum(mailbox, count);
}
