/* Sampling the lengths of rows. */
#include "plan/sample.h"

#include "matrix/view.h"

enum { SAMPLES = 512, FEWEST_HITS = 16 };

/* Every position if they are few. Otherwise it steps by the golden ratio, which spreads samples
 * evenly and falls in with no period of the data. */
static int64_t sample_position(int number, int64_t count)
{
    const uint32_t fraction = (uint32_t)number * 0x9E3779B9U;
    return count <= SAMPLES ? number : (int64_t)(0x1p-32 * fraction * (double)count);
}

static const int64_t *offsets_of(const dio_matrix *A)
{
    return A && A->format == DIO_SPARSE ? dio_buffer_data(A->offsets, DIO_HOST) : NULL;
}

static double over_mean(const dio_matrix *A, int64_t length, int64_t rows)
{
    return (double)length / (double)rows * (double)A->row_count / (double)A->entry_count;
}

double dio_skew_at_columns(const dio_matrix *A, const dio_matrix *M, bool complemented)
{
    const int64_t *offsets = offsets_of(A);
    if (!offsets || !M || M->column_count != A->row_count || M->entry_count == 0)
        return 1;
    const uint8_t *present = dio_buffer_data(M->present, DIO_HOST);
    const void *indices = complemented ? NULL : dio_buffer_data(M->indices, DIO_HOST);
    if (!present && !indices)
        return 1;

    const int64_t count = dio_slot_count(M);
    const bool wide = dio_needs_wide_indices(M->column_count);
    int64_t hits = 0, length = 0;
    for (int number = 0; number < dio_min(count, SAMPLES); number++) {
        const int64_t p = sample_position(number, count);
        if (present && present[p] == complemented)
            continue;
        const int64_t row = present ? p % M->column_count : dio_index_load(indices, wide, p);
        hits++;
        length += offsets[row + 1] - offsets[row];
    }
    return present && hits < FEWEST_HITS ? 1 : over_mean(A, length, hits);
}

double dio_skew_at_rows(const dio_matrix *A, const dio_matrix *M)
{
    const int64_t *offsets = offsets_of(A), *starts = offsets_of(M);
    if (!offsets || !starts || M->row_count != A->row_count || M->entry_count < 64 * SAMPLES)
        return 1;
    int64_t length = 0;
    for (int number = 0; number < SAMPLES; number++) {
        const int64_t p = sample_position(number, M->entry_count);
        const int64_t row = dio_lower_bound(starts, true, 0, M->row_count, p + 1) - 1;
        length += offsets[row + 1] - offsets[row];
    }
    return over_mean(A, length, SAMPLES);
}
