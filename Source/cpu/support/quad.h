/* Comparing narrow indices four at a time, which takes the branches out of short rows. */
#ifndef DIO_CPU_SUPPORT_QUAD_H
#define DIO_CPU_SUPPORT_QUAD_H

#include "cpu/support/search.h"

#include <string.h>

/* A comparison of two gives -1 in each lane where it holds, and 0 elsewhere. */
typedef int32_t dio_quad __attribute__((vector_size(16)));

/* Quads read this far past the end of a row, so an array's last rows must be taken otherwise. */
enum { DIO_QUAD_OVERRUN = 3 };

DIO_INLINE dio_quad dio_quad_at(const int32_t *indices)
{
    dio_quad quad;
    memcpy(&quad, indices, sizeof quad);
    return quad;
}

/* -1 in every lane but the first `count`. */
DIO_INLINE dio_quad dio_lanes_after(int64_t count)
{
    static const int32_t lanes[] = {0, 0, 0, 0, -1, -1, -1, -1};
    return dio_quad_at(lanes + 4 - dio_min(count, 4));
}

DIO_INLINE int64_t dio_sum_lanes(dio_quad quad)
{
    return (int64_t)quad[0] + quad[1] + quad[2] + quad[3];
}

/* What is left of two rows that are being intersected. */
typedef struct {
    const int32_t *A, *B;
    int64_t a, a_end, b, b_end;
} dio_row_pair;

/* For each of A's next four indices: which of B's next four it is, from 1, or 0 for none. */
DIO_INLINE dio_quad dio_match_quads(const dio_row_pair *rows)
{
    /* Lanes past the ends become negative numbers that cannot be equal. */
    const dio_quad a =
        dio_quad_at(rows->A + rows->a) | (dio_lanes_after(rows->a_end - rows->a) & INT32_MIN);
    const dio_quad b = dio_quad_at(rows->B + rows->b) | dio_lanes_after(rows->b_end - rows->b);
    return ((a == b[0]) & 1) | ((a == b[1]) & 2) | ((a == b[2]) & 3) | ((a == b[3]) & 4);
}

/* Passes the quad that ends first, or both. Returns whether A's stays. */
DIO_INLINE bool dio_pass_quads(dio_row_pair *rows)
{
    const int32_t a_last = rows->A[dio_min(rows->a + 3, rows->a_end - 1)];
    const int32_t b_last = rows->B[dio_min(rows->b + 3, rows->b_end - 1)];
    rows->a += 4 * (int64_t)(a_last <= b_last);
    rows->b += 4 * (int64_t)(b_last <= a_last);
    return a_last > b_last;
}

/* dio_lower_bound in one row of a compressed A, for a column j of A. A short row is read whole,
 * which the prefetcher follows as it does not follow a bisection. */
DIO_INLINE int64_t dio_search_row(const dio_view *A, int64_t begin, int64_t end, int64_t j)
{
    enum { SHORT_ROW = 64 };
    if (A->wide)
        return dio_lower_bound(A->indices, true, begin, end, j);
    if (end - begin > SHORT_ROW || end + DIO_QUAD_OVERRUN >= A->entry_count)
        return dio_lower_bound(A->indices, false, begin, end, j);
    dio_quad before = {0};
    int64_t p = begin;
    do {
        before -=
            (dio_quad_at((const int32_t *)A->indices + p) < (int32_t)j) & ~dio_lanes_after(end - p);
        p += 4;
    } while (p < end);
    return begin + dio_sum_lanes(before);
}

#endif
