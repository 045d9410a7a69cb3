/* Merging the patterns of two compressed matrices. */
#include "cpu/entrywise/merge.h"

#include "cpu/kernels.h"
#include "cpu/support/simd.h"

/* If one operand has this many times the entries of the other, the runs between the other's entries
 * are copied whole. */
enum { RATIO_FOR_COPYING = 64 };

/* Gives a hypersparse operand offsets for every row. */
static GrB_Info offsets_for_all_rows(dio_buffer **offsets, const dio_matrix *A)
{
    dio_matrix sparse;
    const GrB_Info info = dio_cpu_converted(&sparse, A, DIO_SPARSE);
    *offsets = dio_buffer_share(sparse.offsets);
    dio_matrix_release(&sparse);
    return info;
}

/* Gives T the union of two hypersparse operands' rows, and both of them offsets for those. */
static GrB_Info unite_rows(dio_buffer **aligned, dio_matrix *T, const dio_view *A,
                           const dio_view *B)
{
    const int64_t bound = A->stored_rows + B->stored_rows;
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_HOST, DIO_HYPERSPARSE, bound));
    DIO_CHECK(dio_buffer_new(&aligned[0], DIO_HOST, bound + 1, sizeof(int64_t)));
    DIO_CHECK(dio_buffer_new(&aligned[1], DIO_HOST, bound + 1, sizeof(int64_t)));
    int64_t *names = dio_buffer_data(T->row_names, DIO_HOST);
    int64_t *a_offsets = dio_buffer_data(aligned[0], DIO_HOST);
    int64_t *b_offsets = dio_buffer_data(aligned[1], DIO_HOST);

    int64_t k = 0;
    a_offsets[0] = b_offsets[0] = 0;
    for (int64_t ka = 0, kb = 0; ka < A->stored_rows || kb < B->stored_rows; k++) {
        const int64_t ia = ka < A->stored_rows ? A->row_names[ka] : INT64_MAX;
        const int64_t ib = kb < B->stored_rows ? B->row_names[kb] : INT64_MAX;
        names[k] = dio_min(ia, ib);
        ka += ia <= ib;
        kb += ib <= ia;
        a_offsets[k + 1] = A->offsets[ka];
        b_offsets[k + 1] = B->offsets[kb];
    }
    T->stored_rows = k;
    dio_buffer_trim(T->row_names, k, sizeof(int64_t));
    dio_buffer_trim(T->offsets, k + 1, sizeof(int64_t));
    return GrB_SUCCESS;
}

GrB_Info dio_merge_open(dio_merge *merge, dio_matrix *T, const dio_matrix *A, const dio_matrix *B)
{
    const dio_view views[2] = {dio_view_of(A, DIO_HOST), dio_view_of(B, DIO_HOST)};
    if (views[0].row_names == views[1].row_names) {
        DIO_CHECK(dio_cpu_allocate_rows_like(T, A));
    } else if (views[0].row_names && views[1].row_names) {
        DIO_CHECK(unite_rows(merge->aligned, T, &views[0], &views[1]));
    } else {
        const bool second = B->format == DIO_HYPERSPARSE;
        DIO_CHECK(offsets_for_all_rows(&merge->aligned[second], second ? B : A));
        DIO_CHECK(dio_cpu_allocate_rows_like(T, second ? A : B));
    }
    merge->row_count = T->stored_rows;
    merge->wide = views[0].wide;
    merge->sparser = A->entry_count < B->entry_count / RATIO_FOR_COPYING   ? 0
                     : B->entry_count < A->entry_count / RATIO_FOR_COPYING ? 1
                                                                           : -1;
    for (int side = 0; side < 2; side++) {
        merge->entry_counts[side] = views[side].entry_count;
        merge->indices[side] = views[side].indices;
        merge->offsets[side] = merge->aligned[side]
                                   ? dio_buffer_data(merge->aligned[side], DIO_HOST)
                                   : views[side].offsets;
    }
    return GrB_SUCCESS;
}

void dio_merge_release(dio_merge *merge)
{
    dio_buffer_release(merge->aligned[0]);
    dio_buffer_release(merge->aligned[1]);
}

static int64_t passed_by(dio_merge_cut cut)
{
    return cut.positions[0] + cut.positions[1];
}

static int64_t passed_before_row(const dio_merge *merge, int64_t k)
{
    return merge->offsets[0][k] + merge->offsets[1][k];
}

/* The cut after `passed` entries of both, or one fewer, which lies in row k. */
static dio_merge_cut cut_row(const dio_merge *merge, int64_t k, int64_t passed)
{
    const int64_t *a_offsets = merge->offsets[0], *b_offsets = merge->offsets[1];
    const void *A = merge->indices[0], *B = merge->indices[1];
    const bool wide = merge->wide;
    int64_t a = dio_max(a_offsets[k], passed - b_offsets[k + 1]);
    for (int64_t a_end = dio_min(a_offsets[k + 1], passed - b_offsets[k]); a < a_end;) {
        const int64_t middle = a + (a_end - a) / 2;
        if (dio_index_load(A, wide, middle) <= dio_index_load(B, wide, passed - middle - 1))
            a = middle + 1;
        else
            a_end = middle;
    }
    const int64_t b = passed - a;
    const bool parts_pair = a > a_offsets[k] && b < b_offsets[k + 1] &&
                            dio_index_load(A, wide, a - 1) == dio_index_load(B, wide, b);
    return (dio_merge_cut){k, {a - parts_pair, b}};
}

static dio_merge_cut cut_anywhere(const dio_merge *merge, int64_t passed)
{
    int64_t k = 0, end = merge->row_count;
    if (passed == 0)
        return (dio_merge_cut){0};
    if (passed == passed_before_row(merge, end))
        return (dio_merge_cut){end, {merge->offsets[0][end], merge->offsets[1][end]}};
    while (end - k > 1) {
        const int64_t middle = k + (end - k) / 2;
        if (passed_before_row(merge, middle) <= passed)
            k = middle;
        else
            end = middle;
    }
    return cut_row(merge, k, passed);
}

dio_merge_cursor dio_merge_start(const dio_merge *merge, dio_task task, int64_t target)
{
    return (dio_merge_cursor){cut_anywhere(merge, task.begin), cut_anywhere(merge, task.end),
                              target};
}

DIO_INLINE int64_t count_pairs_in_row(const void *A, int64_t a, int64_t a_end, const void *B,
                                      int64_t b, int64_t b_end, bool wide, bool may_overrun)
{
    int64_t pairs = 0;
    if (!wide && may_overrun) {
        dio_int32x4 found = {0};
        for (dio_row_pair rows = {A, B, a, a_end, b, b_end}; rows.a < a_end && rows.b < b_end;
             dio_advance_four(&rows))
            found -= dio_match_four(&rows) > 0;
        return dio_sum_lanes(found);
    }
    while (a < a_end && b < b_end) {
        const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
        pairs += ja == jb;
        a += ja <= jb;
        b += jb <= ja;
    }
    return pairs;
}

DIO_INLINE int64_t count_pairs(const dio_merge *merge, dio_merge_cut at, dio_merge_cut end,
                               bool wide)
{
    const int64_t a_last = end.positions[0], b_last = end.positions[1];
    int64_t pairs = 0;
    for (int64_t k = at.row, a = at.positions[0], b = at.positions[1]; a < a_last && b < b_last;
         k++) {
        const int64_t a_end = dio_min(merge->offsets[0][k + 1], a_last);
        const int64_t b_end = dio_min(merge->offsets[1][k + 1], b_last);
        pairs += count_pairs_in_row(merge->indices[0], a, a_end, merge->indices[1], b, b_end, wide,
                                    a_end + DIO_SIMD_OVERRUN <= merge->entry_counts[0] &&
                                        b_end + DIO_SIMD_OVERRUN <= merge->entry_counts[1]);
        a = a_end;
        b = b_end;
    }
    return pairs;
}

int64_t dio_merge_count(const dio_merge *merge, dio_task task)
{
    const dio_merge_cursor c = dio_merge_start(merge, task, 0);
    return passed_by(c.end) - passed_by(c.at) -
           (merge->wide ? count_pairs(merge, c.at, c.end, true)
                        : count_pairs(merge, c.at, c.end, false));
}

DIO_INLINE void record_entry(dio_merged *list, int64_t k, int64_t target, int side, int64_t source)
{
    list->targets[k] = (int32_t)target;
    list->sources[side][k] = (int32_t)source;
}

/* Once a entries of A and b of B have made n entries of the union, n - b of those are A's alone,
 * n - a are B's alone, and the rest are pairs. Each step writes its entry to all three lists, but
 * only the right list's count grows, so the other two writes are overwritten later. The loop is
 * limited by its loads, so those stores cost less than a branch would. */
DIO_INLINE void merge_rows(dio_merge_chunk *restrict chunk, const dio_merge *merge,
                           dio_merge_cut at, dio_merge_cut end, const dio_view *T, bool wide)
{
    const size_t size = wide ? 8 : 4;
    const void *A = (const char *)merge->indices[0] + at.positions[0] * size;
    const void *B = (const char *)merge->indices[1] + at.positions[1] * size;
    void *merged = (char *)T->indices + chunk->first_target * size;
    int64_t a = 0, b = 0, n = 0;

    for (int64_t k = at.row; k <= end.row; k++) {
        const int64_t a_end =
            (k < end.row ? merge->offsets[0][k + 1] : end.positions[0]) - at.positions[0];
        const int64_t b_end =
            (k < end.row ? merge->offsets[1][k + 1] : end.positions[1]) - at.positions[1];
        for (; a < a_end && b < b_end; n++) {
            const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
            dio_index_store(merged, wide, n, dio_min(ja, jb));
            record_entry(&chunk->lone[0], n - b, n, 0, a);
            record_entry(&chunk->lone[1], n - a, n, 1, b);
            record_entry(&chunk->pairs, a + b - n, n, 0, a);
            record_entry(&chunk->pairs, a + b - n, n, 1, b);
            a += ja <= jb;
            b += jb <= ja;
        }
        for (; a < a_end; a++, n++) {
            dio_index_store(merged, wide, n, dio_index_load(A, wide, a));
            record_entry(&chunk->lone[0], n - b, n, 0, a);
        }
        for (; b < b_end; b++, n++) {
            dio_index_store(merged, wide, n, dio_index_load(B, wide, b));
            record_entry(&chunk->lone[1], n - a, n, 1, b);
        }
        if (k < end.row)
            T->offsets[k + 1] = chunk->first_target + n;
    }
    chunk->lone[0].count = n - b;
    chunk->lone[1].count = n - a;
    chunk->pairs.count = a + b - n;
}

static void copy_rows(dio_merge_chunk *chunk, const dio_merge *merge, dio_merge_cut at,
                      dio_merge_cut end, const dio_view *T)
{
    const int side = at.positions[0] == end.positions[0];
    const int64_t first = at.positions[side], shift = chunk->first_target - first;
    chunk->lone[side].count = end.positions[side] - first;
    chunk->lone[!side].count = chunk->pairs.count = 0;
    dio_move(T->indices, dio_run_from(chunk->first_target), merge->indices[side],
             dio_run_from(first), chunk->lone[side].count, merge->wide ? 8 : 4);
    const int64_t *offsets = merge->offsets[side];
    int64_t *shifted = T->offsets;
    for (int64_t k = at.row + 1; k <= end.row; k++)
        shifted[k] = offsets[k] + shift;
}

/* The cut before the sparser operand's next entry. */
static dio_merge_cut cut_before_next(const dio_merge *merge, dio_merge_cut at, dio_merge_cut end)
{
    const int few = merge->sparser, many = !few;
    if (at.positions[few] == end.positions[few])
        return end;
    at.row =
        dio_gallop(merge->offsets[few], true, at.row + 1, merge->row_count, at.positions[few] + 1) -
        1;
    at.positions[many] = dio_lower_bound(
        merge->indices[many], merge->wide,
        dio_max(at.positions[many], merge->offsets[many][at.row]), merge->offsets[many][at.row + 1],
        dio_index_load(merge->indices[few], merge->wide, at.positions[few]));
    return at;
}

static dio_merge_cut end_of_chunk(const dio_merge *merge, dio_merge_cut at, dio_merge_cut end)
{
    int64_t passed = passed_by(at) + DIO_MERGE_CHUNK;
    if (merge->sparser >= 0) {
        const dio_merge_cut run_end = cut_before_next(merge, at, end);
        if (passed_by(run_end) > passed_by(at))
            return run_end;
        passed = passed_by(at) + 2; /* that entry, and the other operand's at the same place */
    }
    if (passed >= passed_by(end))
        return end;
    int64_t k = at.row;
    while (passed_before_row(merge, k + 1) <= passed)
        k++;
    return cut_row(merge, k, passed);
}

bool dio_merge_next(dio_merge_chunk *chunk, dio_merge_cursor *cursor, const dio_merge *merge,
                    const dio_view *T)
{
    const dio_merge_cut at = cursor->at;
    if (at.row == cursor->end.row && passed_by(at) == passed_by(cursor->end))
        return false;
    const dio_merge_cut end = end_of_chunk(merge, at, cursor->end);
    chunk->first_target = cursor->target;
    chunk->first_sources[0] = at.positions[0];
    chunk->first_sources[1] = at.positions[1];
    chunk->one_sided = at.positions[0] == end.positions[0] || at.positions[1] == end.positions[1];
    if (chunk->one_sided)
        copy_rows(chunk, merge, at, end, T);
    else if (merge->wide)
        merge_rows(chunk, merge, at, end, T, true);
    else
        merge_rows(chunk, merge, at, end, T, false);
    cursor->at = end;
    cursor->target += passed_by(end) - passed_by(at) - chunk->pairs.count;
    return true;
}
