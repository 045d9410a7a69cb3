/* Sampling the lengths of rows. */
#include "operations/skew.h"

#include "matrix/view.h"

enum {
    SAMPLES = 1024,
    FEWEST_HITS = 32,
    FEWEST_ENTRIES = 16 * SAMPLES /* in M, so that the sample costs little beside the product */
};

/* Steps by the golden ratio, which spreads samples evenly and falls in with no period of the data.
 */
static int64_t sample_position(int number, int64_t count)
{
    const uint32_t fraction = (uint32_t)number * 0x9E3779B9U;
    return (int64_t)(0x1p-32 * fraction * (double)count);
}

double dio_skew(const dio_matrix *A, const dio_matrix *M, bool complemented)
{
    const int64_t *offsets = dio_buffer_data(A->offsets, DIO_HOST);
    const uint8_t *present = dio_buffer_data(M->present, DIO_HOST);
    const void *indices = complemented ? NULL : dio_buffer_data(M->indices, DIO_HOST);
    if (A->format != DIO_SPARSE || !offsets || M->column_count != A->row_count ||
        M->entry_count < FEWEST_ENTRIES || !(present || indices))
        return 1;

    int64_t hits = 0, length = 0;
    for (int number = 0; number < SAMPLES; number++) {
        const int64_t p = sample_position(number, present ? dio_place_count(M) : M->entry_count);
        if (present && present[p] == complemented)
            continue;
        const int64_t row =
            present ? p % M->column_count
                    : dio_index_load(indices, dio_needs_wide_indices(M->column_count), p);
        hits++;
        length += offsets[row + 1] - offsets[row];
    }
    if (hits < FEWEST_HITS || length == 0)
        return 1;
    return (double)length / (double)hits * (double)A->row_count / (double)A->entry_count;
}
