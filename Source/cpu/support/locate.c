/* Where a batch of entries lies: by row and column, or in another matrix. */
#include "cpu/support/locate.h"

/* A search in the longer of two rows beats a merge once it is this many times as long. */
enum { RATIO_FOR_SEARCHING = 8 };

/* Sets list[n] to first + n * step for n in [begin, end). It may also write beyond `end`, as far as
 * `limit`. Every short row then takes exactly one round of the loop, whose branch is predicted. */
DIO_INLINE void fill_past(int64_t *list, int64_t begin, int64_t end, int64_t limit, int64_t first,
                          int64_t step)
{
    enum { TURN = 8 };
    int64_t n = begin;
    if (end + TURN > limit) {
        for (; n < end; n++)
            list[n] = first + n * step;
        return;
    }
    do {
        for (int64_t k = n; k < n + TURN; k++)
            list[k] = first + k * step;
        n += TURN;
    } while (n < end);
}

DIO_VECTORISED void dio_entry_rows(int64_t *restrict rows, const dio_view *A, int64_t begin,
                                   int64_t count)
{
    for (int64_t k = dio_row_of(A, begin), n = 0, end; n < count; k++, n = end) {
        end = dio_min(A->offsets[k + 1] - begin, count);
        fill_past(rows, n, end, count, dio_row_name(A, k), 0);
    }
}

dio_places dio_segment_places(const int64_t *offsets, const int64_t *starts, int64_t segment_count,
                              int64_t begin, int64_t count, int64_t *room)
{
    const int64_t first = dio_segment_of(offsets, segment_count, begin);
    const int64_t shift = starts[first] - offsets[first];
    int64_t k = first + 1;
    while (offsets[k] < begin + count && starts[k] - offsets[k] == shift)
        k++;
    if (offsets[k] >= begin + count)
        return dio_run_from(begin + shift);

    k = first;
    for (int64_t n = 0, end; n < count; k++, n = end) {
        end = dio_min(offsets[k + 1] - begin, count);
        fill_past(room, n, end, count, begin + starts[k] - offsets[k], 1);
    }
    return dio_listed(room);
}

void dio_coordinates(int64_t *restrict rows, int64_t *restrict columns, const dio_view *A,
                     dio_places positions, int64_t count)
{
    if (A->format >= DIO_BITMAP) {
        const int64_t width = A->column_count;
        int64_t i = dio_place(positions, 0) / width;
        if (dio_place(positions, count - 1) - i * width < width) {
            for (int64_t n = 0; n < count; n++) {
                rows[n] = i;
                columns[n] = dio_place(positions, n) - i * width;
            }
            return;
        }
        for (int64_t n = 0; n < count; n++) {
            const int64_t place = dio_place(positions, n);
            if (place - i * width >= width)
                i = place / width;
            rows[n] = i;
            columns[n] = place - i * width;
        }
        return;
    }
    for (int64_t n = 0; n < count; n++)
        columns[n] = dio_column_at(A, dio_place(positions, n));
    if (!positions.list) {
        dio_entry_rows(rows, A, positions.base, count);
        return;
    }
    int64_t k = dio_row_of(A, dio_place(positions, 0));
    for (int64_t n = 0; n < count; n++) {
        while (A->offsets[k + 1] <= dio_place(positions, n))
            k++;
        rows[n] = dio_row_name(A, k);
    }
}

dio_places dio_entry_places(const dio_view *A, int64_t begin, int64_t count, int64_t *room)
{
    const int64_t k = dio_row_of(A, begin);
    if (A->offsets[k + 1] >= begin + count)
        return dio_places_after(
            (dio_places){dio_row_name(A, k) * A->column_count, A->indices, A->wide}, begin);
    dio_entry_rows(room, A, begin, count);
    for (int64_t n = 0; n < count; n++)
        room[n] = room[n] * A->column_count + dio_column_at(A, begin + n);
    return dio_listed(room);
}

/* For each of A[a, a_end) that is among B[b, b_end), sets found[a] to one more than its position.
 * Those are int32_t, as the indices are, if `narrow`. */
DIO_INLINE void match_row(void *found, const void *A, int64_t a, int64_t a_end, const void *B,
                          int64_t b, int64_t b_end, bool wide, bool narrow, bool may_overrun)
{
    if (b_end - b > RATIO_FOR_SEARCHING * dio_max(a_end - a, 2)) {
        for (; a < a_end; a++) {
            const int64_t j = dio_index_load(A, wide, a),
                          at = dio_lower_bound(B, wide, b, b_end - 1, j);
            dio_index_store(found, !narrow, a, dio_index_load(B, wide, at) == j ? at + 1 : 0);
        }
    } else if (a_end - a > RATIO_FOR_SEARCHING * dio_max(b_end - b, 2)) {
        for (; b < b_end; b++) {
            const int64_t j = dio_index_load(B, wide, b),
                          at = dio_lower_bound(A, wide, a, a_end - 1, j);
            if (dio_index_load(A, wide, at) == j)
                dio_index_store(found, !narrow, at, b + 1);
        }
    } else if (narrow && may_overrun) {
        dio_row_pair rows = {A, B, a, a_end, b, b_end};
        for (dio_int32x4 so_far = {0}; rows.a < a_end && rows.b < b_end;) {
            const dio_int32x4 lanes = dio_match_four(&rows);
            so_far |= lanes + ((lanes > 0) & (int32_t)rows.b);
            memcpy((int32_t *)found + rows.a, &so_far, sizeof so_far);
            so_far &= -(int32_t)dio_advance_four(&rows);
        }
    } else {
        while (a < a_end && b < b_end) {
            const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
            dio_index_store(found, !narrow, a, (b + 1) * (ja == jb));
            a += ja <= jb;
            b += jb <= ja;
        }
    }
}

DIO_INLINE void match_rows(dio_match *match, const dio_view X, const dio_view driver, int64_t begin,
                           int64_t count, bool narrow)
{
    const bool wide = !narrow && driver.wide;
    const void *mine = (const char *)driver.indices + begin * (wide ? 8 : 4);
    const int64_t b_limit = begin + count + DIO_SIMD_OVERRUN <= driver.entry_count
                                ? X.entry_count - DIO_SIMD_OVERRUN
                                : 0;
    void *found = &match->room;
    memset(found, 0, (size_t)count * (narrow ? 4 : 8));

    int64_t k = dio_row_of(&driver, begin), other = 0;
    for (int64_t a = 0, a_end; a < count; a = a_end, k++) {
        const int64_t row_end = driver.offsets[k + 1] - begin, i = dio_row_name(&driver, k);
        a_end = dio_min(row_end, count);
        if (a == a_end)
            continue;
        if (X.format == DIO_HYPERSPARSE) {
            other = dio_gallop(X.row_names, true, other, X.stored_rows, i);
            if (other == X.stored_rows || X.row_names[other] != i)
                continue;
        } else {
            other = i;
        }
        int64_t b = X.offsets[other], b_end = X.offsets[other + 1];
        if (a == 0 && driver.offsets[k] < begin)
            b = dio_lower_bound(X.indices, wide, b, b_end, dio_index_load(mine, wide, 0));
        if (row_end > count)
            b_end = dio_gallop(X.indices, wide, b, b_end, dio_index_load(mine, wide, count));
        match_row(found, mine, a, a_end, X.indices, b, b_end, wide, narrow, b_end <= b_limit);
    }

    uint8_t present[DIO_BATCH];
    for (int64_t n = 0; n < count; n++)
        present[n] = dio_index_load(found, !narrow, n) != 0;
    match->present = dio_flags_of(present, dio_run_from(0), count);
    match->positions = (dio_places){-1, found, !narrow};
}

void dio_look_up(dio_match *match, const dio_view *X, const dio_view *driver, int64_t begin,
                 int64_t count)
{
    match->positions = dio_run_from(begin);
    if (X->format >= DIO_BITMAP) {
        /* An iso full matrix may have too many places to number, and needs none. */
        if (driver->format < DIO_BITMAP && !(X->format == DIO_FULL && X->iso))
            match->positions = dio_entry_places(driver, begin, count, match->room.wide);
        match->present = dio_flags_of(X->present, match->positions, count);
    } else if (X->indices == driver->indices && X->offsets == driver->offsets &&
               X->row_names == driver->row_names) {
        match->present = dio_first_flags(count);
    } else if (!X->wide && X->entry_count < INT32_MAX) {
        match_rows(match, *X, *driver, begin, count, true);
    } else {
        match_rows(match, *X, *driver, begin, count, false);
    }
}
