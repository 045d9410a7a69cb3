/* Where a batch of entries lies: by row and column, or in another matrix. */
#include "cpu/locate.h"

#include "cpu/search.h"

/* A search in the longer of two rows beats a merge once it is this many times as long. */
enum { LOPSIDED = 8 };

void dio_entry_rows(int64_t *rows, const dio_view *A, int64_t begin, int64_t count)
{
    /* Each row marks its first entry, and a running maximum spreads the marks: a loop over each
     * row's entries would mispredict its end. */
    int64_t k = dio_row_of(A, begin);
    int64_t row = dio_row_name(A, k);
    memset(rows, 0, (size_t)count * sizeof *rows);
    for (k++; A->offsets[k] < begin + count; k++)
        rows[A->offsets[k] - begin] = dio_row_name(A, k);
    for (int64_t n = 0; n < count; n++)
        rows[n] = row = dio_max(row, rows[n]);
}

void dio_coordinates(int64_t *rows, int64_t *columns, const dio_view *A, dio_places positions,
                     int64_t count)
{
    if (A->format >= DIO_BITMAP) {
        int64_t i = 0;
        for (int64_t n = 0; n < count; n++) {
            const int64_t place = dio_place(positions, n);
            if (place - i * A->column_count >= A->column_count)
                i = place / A->column_count;
            rows[n] = i;
            columns[n] = place - i * A->column_count;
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

/* For each of A[a, a_end), sets `found` and `positions` if it is among B[b, b_end). */
DIO_INLINE void match_row(uint8_t *found, int64_t *positions, const void *A, int64_t a,
                          int64_t a_end, const void *B, int64_t b, int64_t b_end, bool wide)
{
    if (b_end - b > LOPSIDED * (a_end - a)) {
        for (; a < a_end; a++) {
            const int64_t j = dio_index_load(A, wide, a);
            positions[a] = dio_bisect(B, wide, b, b_end - 1, j);
            found[a] = dio_index_load(B, wide, positions[a]) == j;
        }
    } else if (a_end - a > LOPSIDED * (b_end - b)) {
        for (; b < b_end; b++) {
            const int64_t j = dio_index_load(B, wide, b);
            const int64_t at = dio_bisect(A, wide, a, a_end - 1, j);
            if (dio_index_load(A, wide, at) == j) {
                positions[at] = b;
                found[at] = true;
            }
        }
    } else {
        while (a < a_end && b < b_end) {
            const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
            positions[a] = b;
            found[a] = ja == jb;
            a += ja <= jb;
            b += jb <= ja;
        }
    }
}

DIO_INLINE void match_rows(uint8_t *found, int64_t *positions, const dio_view *X,
                           const dio_view *driver, int64_t begin, int64_t count, bool wide)
{
    const void *mine = (const char *)driver->indices + begin * (wide ? 8 : 4);
    int64_t k = dio_row_of(driver, begin), other = 0;
    for (int64_t a = 0, a_end; a < count; a = a_end, k++) {
        const int64_t row_end = driver->offsets[k + 1] - begin, i = dio_row_name(driver, k);
        a_end = dio_min(row_end, count);
        if (a == a_end)
            continue;
        if (X->format == DIO_HYPERSPARSE) {
            other = dio_gallop(X->row_names, true, other, X->stored_rows, i);
            if (other == X->stored_rows || X->row_names[other] != i)
                continue;
        } else {
            other = i;
        }
        int64_t b = X->offsets[other], b_end = X->offsets[other + 1];
        if (driver->offsets[k] < begin)
            b = dio_bisect(X->indices, wide, b, b_end, dio_index_load(mine, wide, 0));
        if (row_end > count)
            b_end = dio_gallop(X->indices, wide, b, b_end, dio_index_load(mine, wide, count));
        match_row(found, positions, mine, a, a_end, X->indices, b, b_end, wide);
    }
}

void dio_look_up(dio_match *match, const dio_view *X, const dio_view *driver, int64_t begin,
                 int64_t count)
{
    match->positions = dio_run_from(begin);
    if (X->format >= DIO_BITMAP) {
        /* An iso full matrix may have too many places to number, and needs none. */
        if (driver->format < DIO_BITMAP && !(X->format == DIO_FULL && X->iso))
            match->positions = dio_entry_places(driver, begin, count, match->room);
        match->present = dio_flags_of(X->present, match->positions, count);
    } else if (X->indices == driver->indices && X->offsets == driver->offsets &&
               X->row_names == driver->row_names) {
        match->present = dio_first_flags(count);
    } else {
        uint8_t found[DIO_BATCH] = {0};
        memset(match->room, 0, (size_t)count * sizeof *match->room);
        if (driver->wide)
            match_rows(found, match->room, X, driver, begin, count, true);
        else
            match_rows(found, match->room, X, driver, begin, count, false);
        match->positions = dio_listed(match->room);
        match->present = dio_flags_of(found, dio_run_from(0), count);
    }
}
