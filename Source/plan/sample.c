/* Sampling the order of tuples and the lengths of rows. */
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

static bool precedes(const GrB_Index *rows, const GrB_Index *columns, int64_t p, int64_t q)
{
    return rows && rows[p] != rows[q] ? rows[p] < rows[q] : !columns || columns[p] <= columns[q];
}

/* Neighbours show unsorted rows, and distant tuples show sorted lists that were joined. */
bool dio_tuples_look_sorted(const GrB_Index *rows, const GrB_Index *columns, int64_t count)
{
    const int64_t stride = dio_max(count / SAMPLES, 1 << 10);
    for (int64_t p = 0; p + stride < count; p += stride)
        if (!precedes(rows, columns, p, p + 1) || !precedes(rows, columns, p + 1, p + stride))
            return false;
    return true;
}

static bool view_rows(dio_view *view, const dio_matrix *A)
{
    if (!A)
        return false;
    *view = dio_view_of(A, DIO_HOST);
    return view->offsets && (A->format == DIO_SPARSE || view->row_names);
}

DIO_INLINE int64_t row_length(const dio_view *A, int64_t i)
{
    const int64_t k = dio_find_row(A, i);
    return k < 0 ? 0 : A->offsets[k + 1] - A->offsets[k];
}

double dio_length_at_columns(const dio_matrix *A, const dio_matrix *M, bool complemented,
                             double otherwise)
{
    dio_view rows;
    if (!view_rows(&rows, A) || !M || M->entry_count == 0)
        return otherwise;
    const dio_view places = dio_view_of(M, DIO_HOST);
    const bool dense = places.present;
    if (!dense && (complemented || !places.indices))
        return otherwise;

    const int64_t count = dio_slot_count(M);
    int64_t hits = 0, length = 0;
    for (int number = 0; number < dio_min(count, SAMPLES); number++) {
        const int64_t p = sample_position(number, count);
        if (dense && places.present[p] == complemented)
            continue;
        hits++;
        length += row_length(&rows, dense ? p % M->column_count : dio_column_at(&places, p));
    }
    return hits < dio_min(count, FEWEST_HITS) ? otherwise : (double)length / (double)hits;
}

double dio_length_at_rows(const dio_matrix *A, const dio_matrix *M, double otherwise)
{
    enum { SEARCH_WORK = 64 }; /* to find an entry's row */
    dio_view rows, mask;
    if (!view_rows(&rows, A) || !view_rows(&mask, M) || M->entry_count < SEARCH_WORK * SAMPLES)
        return otherwise;
    int64_t length = 0;
    for (int number = 0; number < SAMPLES; number++) {
        const int64_t p = sample_position(number, M->entry_count);
        const int64_t k = dio_lower_bound(mask.offsets, true, 0, M->stored_rows, p + 1) - 1;
        length += row_length(&rows, dio_row_name(&mask, k));
    }
    return (double)length / SAMPLES;
}
