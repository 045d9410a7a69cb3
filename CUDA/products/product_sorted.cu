// Lists the terms of a product, in the order of A's entries.
#include "products/factors.cuh"
#include "products/product_sorted_arguments.h"
#include "tuples/tuples.cuh"

extern "C" __global__ void count_terms(int64_t *counts, Factors f)
{
    dio_for_each(
        f.A.entry_count, [&](int64_t a) { return length_of(f.partners(a)); },
        [&](int64_t a, int64_t count) { counts[a] = count; });
}

// Ends a batch before the row that takes it over the limit, or after that row if it has no other
// terms. One that has the last term keeps the empty rows behind it.
extern "C" __global__ void shorten_batch(Factors f, const int64_t *terms_before, term_batch batch,
                                         int64_t limit, dio_mailbox mailbox)
{
    const int64_t a =
        dio_segment_at(terms_before, f.A.entry_count, nullptr, batch.first_term + limit);
    int64_t row = f.A.row_at(a);
    row += terms_before[f.A.offset(row)] == batch.first_term;
    const int64_t end_term = terms_before[f.A.offset(row)];
    if (end_term < batch.end_term)
        batch = {batch.first_row, row, batch.first_term, end_term};
    dio_post(mailbox, batch);
}

// Under a mask, posts how many terms that admits.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    expand(dio_tuples terms, Factors f, const int64_t *terms_before, const int64_t *tile_entries,
           term_batch batch, dio_mailbox mailbox)
{
    int64_t admitted_count = 0;
    for (int64_t n = dio_thread(); n < terms.count; n += dio_thread_count()) {
        const int64_t term = batch.first_term + n;
        const int64_t a = dio_segment_at(terms_before, f.A.entry_count, tile_entries, term);
        const int64_t b = f.partners(a).begin + term - terms_before[a];
        const int64_t row = f.A.row_at(a), i = f.A.row_name(row), j = f.B.index(b);
        const bool admitted = f.admits(i, j);
        terms.put(n, (admitted ? row : batch.end_row) - batch.first_row, j);
        if (!Target::is_iso())
            terms.set_value(n, f.term(a, b, i, f.A.index(a), j));
        admitted_count += admitted;
    }
    if (!Mask::admits_all())
        dio_post_sum(mailbox, admitted_count);
}
