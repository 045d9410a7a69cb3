// Packs a client's tuples, and tells how much sorting they need.
#include "tuples/tuples.cuh"

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    pack(dio_tuples tuples, dio_list rows, dio_list columns, Source values, uint64_t row_count,
         uint64_t column_count, dio_mailbox mailbox)
{
    unsigned findings = 0;
    for (int64_t k = dio_thread(); k < tuples.count; k += dio_thread_count()) {
        const int64_t previous = k - (k > 0);
        const uint64_t i = rows[k], j = columns[k];
        const uint64_t previous_i = rows[previous], previous_j = columns[previous];
        const Source::Value value = values.value(k);

        findings |= (i >= row_count || j >= column_count) * DIO_TUPLES_OUTSIDE;
        findings |= (i < previous_i || (i == previous_i && j < previous_j)) * DIO_TUPLES_UNORDERED;
        findings |= (j < previous_j) * DIO_TUPLES_COLUMNS_FALL;
        findings |= (k > 0 && i == previous_i && j == previous_j) * DIO_TUPLES_REPEAT;
        tuples.put(k, i, j);
        if (tuples.values)
            tuples.set_value(k, value);
    }

    int64_t *all_findings = mailbox.counters + DIO_FIRST_FREE_COUNTER;
    for (unsigned finding = DIO_TUPLES_OUTSIDE; finding <= DIO_TUPLES_REPEAT; finding *= 2) {
        if (__syncthreads_or(findings & finding) && threadIdx.x == 0)
            atomicOr((unsigned *)all_findings, finding);
    }
    if (threadIdx.x == 0 && dio_is_last_arrival(mailbox.counters))
        dio_post(mailbox, dio_counter_take(all_findings));
}
