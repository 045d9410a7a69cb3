/* Comparing 32-bit indices four at a time with vector instructions, so that short rows need no
 * branches. */
#ifndef DIO_CPU_SUPPORT_SIMD_H
#define DIO_CPU_SUPPORT_SIMD_H

#include "cpu/support/search.h"

#include <string.h>

/* A comparison of two gives -1 in each lane where it holds, and 0 elsewhere. */
typedef int32_t dio_int32x4 __attribute__((vector_size(16)));

/* A load of four reads up to this many indices past the end of a row. So the last rows of an array
 * need scalar code. */
enum { DIO_SIMD_OVERRUN = 3 };

DIO_INLINE dio_int32x4 dio_load_four(const int32_t *indices)
{
    dio_int32x4 four;
    memcpy(&four, indices, sizeof four);
    return four;
}

/* -1 in every lane but the first `count`. */
DIO_INLINE dio_int32x4 dio_lanes_after(int64_t count)
{
    static const int32_t lanes[] = {0, 0, 0, 0, -1, -1, -1, -1};
    return dio_load_four(lanes + 4 - dio_min(count, 4));
}

DIO_INLINE int64_t dio_sum_lanes(dio_int32x4 four)
{
    return (int64_t)four[0] + four[1] + four[2] + four[3];
}

/* What is left of two rows that are being intersected. */
typedef struct {
    const int32_t *A, *B;
    int64_t a, a_end, b, b_end;
} dio_row_pair;

/* For each of A's next four indices: which of B's next four it is, from 1, or 0 for none. */
DIO_INLINE dio_int32x4 dio_match_four(const dio_row_pair *rows)
{
    /* Lanes past the ends become negative numbers that cannot be equal. */
    const dio_int32x4 a =
        dio_load_four(rows->A + rows->a) | (dio_lanes_after(rows->a_end - rows->a) & INT32_MIN);
    const dio_int32x4 b = dio_load_four(rows->B + rows->b) | dio_lanes_after(rows->b_end - rows->b);
    return ((a == b[0]) & 1) | ((a == b[1]) & 2) | ((a == b[2]) & 3) | ((a == b[3]) & 4);
}

/* Advances by four in the row whose four indices end first, or in both if they end together.
 * Returns whether A's row stayed where it was. */
DIO_INLINE bool dio_advance_four(dio_row_pair *rows)
{
    const int32_t a_last = rows->A[dio_min(rows->a + 3, rows->a_end - 1)];
    const int32_t b_last = rows->B[dio_min(rows->b + 3, rows->b_end - 1)];
    rows->a += 4 * (int64_t)(a_last <= b_last);
    rows->b += 4 * (int64_t)(b_last <= a_last);
    return a_last > b_last;
}

/* dio_lower_bound in one row of a compressed A, for a column j of A. A short row is scanned whole,
 * since the hardware prefetches a scan but not a binary search. */
DIO_INLINE int64_t dio_search_row(const dio_view *A, int64_t begin, int64_t end, int64_t j)
{
    enum { SHORT_ROW = 64 };
    if (A->wide)
        return dio_lower_bound(A->indices, true, begin, end, j);
    if (end - begin > SHORT_ROW || end + DIO_SIMD_OVERRUN >= A->entry_count)
        return dio_lower_bound(A->indices, false, begin, end, j);
    dio_int32x4 before = {0};
    int64_t p = begin;
    do {
        before -= (dio_load_four((const int32_t *)A->indices + p) < (int32_t)j) &
                  ~dio_lanes_after(end - p);
        p += 4;
    } while (p < end);
    return begin + dio_sum_lanes(before);
}

#endif
