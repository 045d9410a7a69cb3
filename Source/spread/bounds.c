/* Cutting rows into a range for each rank. */
#include "spread/blocks.h"

#include "toolbox/edges.h"

#include <stdlib.h>

/* A rank's share of the entries is then off by about 1%. */
enum { SAMPLES_PER_RANK = 1 << 13 };

void dio_cut_evenly(int64_t *bounds, int64_t row_count)
{
    for (int r = 0; r <= dio_job.size; r++)
        bounds[r] = row_count / dio_job.size * r + dio_min(r, row_count % dio_job.size);
}

static int compare_rows(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* The splitters of a sample sort (Blelloch and others, "A comparison of sorting algorithms for the
 * Connection Machine CM-2", 1991). One entry is drawn from each run of `stride`. */
GrB_Info dio_cut_by_entries(int64_t *bounds, int64_t row_count, int64_t count,
                            int64_t (*row_of)(const void *context, int64_t entry),
                            const void *context)
{
    GrB_Info info = GrB_SUCCESS;
    int64_t *samples = NULL;
    dio_cut_evenly(bounds, row_count);
    DIO_CHECK(DIO_AGREE(count));
    const int64_t stride = dio_divide_up(dio_sum_of_words(0), SAMPLES_PER_RANK * dio_job.size);
    if (stride == 0 || dio_is_alone())
        return GrB_SUCCESS;

    const int64_t own_count = dio_divide_up(count, stride);
    int64_t total = 0;
    DIO_TRY(DIO_NEW(samples, own_count + (SAMPLES_PER_RANK + 1) * (int64_t)dio_job.size));
    for (int64_t k = 0; k < own_count; k++)
        samples[k] = row_of(
            context, k * stride + (int64_t)(dio_scramble(k) % dio_min(stride, count - k * stride)));
    int64_t *all = samples + own_count;
    for (int r = 0; r < dio_job.size; r++) {
        const int64_t theirs = dio_divide_up(dio_word(r, 0), stride);
        dio_send(r, samples, own_count * (int64_t)sizeof *samples);
        dio_receive(r, all + total, theirs * (int64_t)sizeof *samples);
        total += theirs;
    }
    DIO_TRY(dio_deliver());
    qsort(all, total, sizeof *all, compare_rows);
    for (int r = 1; r < dio_job.size; r++)
        bounds[r] = all[total * r / dio_job.size];

cleanup:
    dio_free(samples);
    return info;
}
