/* Merging the patterns of two compressed matrices. */
#include "cpu/merge.h"

#include "cpu/kernels.h"
#include "cpu/search.h"

/* Gives a hypersparse operand offsets for every row. */
static GrB_Info spread_rows(dio_buffer **offsets, const dio_matrix *A)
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
    if (A->row_names == B->row_names) {
        DIO_CHECK(dio_cpu_allocate_rows_like(T, A));
    } else if (A->format == B->format) {
        DIO_CHECK(unite_rows(merge->aligned, T, &views[0], &views[1]));
    } else {
        const bool second = B->format == DIO_HYPERSPARSE;
        DIO_CHECK(spread_rows(&merge->aligned[second], second ? B : A));
        DIO_CHECK(dio_cpu_allocate_rows_like(T, second ? A : B));
    }
    merge->row_count = T->stored_rows;
    merge->wide = views[0].wide;
    for (int side = 0; side < 2; side++) {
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

/* The cut after `passed` entries of both, or one fewer. It lies in row `first` or later. */
static dio_cut cut_after(const dio_merge *merge, int64_t passed, int64_t first)
{
    const int64_t *a_offsets = merge->offsets[0], *b_offsets = merge->offsets[1];
    const int64_t last = merge->row_count;
    if (passed >= a_offsets[last] + b_offsets[last])
        return (dio_cut){last, a_offsets[last], b_offsets[last]};

    /* The last row that starts no later, by a gallop. */
    int64_t k = first, step = 1;
    for (; k + step < last && a_offsets[k + step] + b_offsets[k + step] <= passed; step *= 2)
        k += step;
    while ((step /= 2) > 0)
        k += k + step < last && a_offsets[k + step] + b_offsets[k + step] <= passed ? step : 0;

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
    return (dio_cut){k, a - parts_pair, b};
}

dio_merge_cursor dio_merge_start(const dio_merge *merge, dio_task task, int64_t target)
{
    const dio_cut at = task.begin == 0 ? (dio_cut){0} : cut_after(merge, task.begin, 0);
    return (dio_merge_cursor){at, cut_after(merge, task.end, at.row), target};
}

DIO_INLINE int64_t count_pairs(const dio_merge *merge, dio_cut at, dio_cut end, bool wide)
{
    const void *A = merge->indices[0], *B = merge->indices[1];
    int64_t pairs = 0;
    for (int64_t k = at.row, a = at.a, b = at.b; a < end.a && b < end.b; k++) {
        const int64_t a_end = dio_min(merge->offsets[0][k + 1], end.a);
        const int64_t b_end = dio_min(merge->offsets[1][k + 1], end.b);
        while (a < a_end && b < b_end) {
            const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
            pairs += ja == jb;
            a += ja <= jb;
            b += jb <= ja;
        }
        a = a_end;
        b = b_end;
    }
    return pairs;
}

int64_t dio_merge_count(const dio_merge *merge, dio_task task)
{
    const dio_merge_cursor c = dio_merge_start(merge, task, 0);
    return (c.end.a - c.at.a) + (c.end.b - c.at.b) -
           (merge->wide ? count_pairs(merge, c.at, c.end, true)
                        : count_pairs(merge, c.at, c.end, false));
}

/* The merge is bound by the latency of its loads, so noting where entries go costs nothing more. */
DIO_INLINE void merge_rows(dio_stretch *stretch, const dio_merge *merge, dio_cut at, dio_cut end,
                           const dio_view *T, bool wide)
{
    const size_t size = wide ? 8 : 4;
    const void *A = (const char *)merge->indices[0] + at.a * size;
    const void *B = (const char *)merge->indices[1] + at.b * size;
    void *merged = (char *)T->indices + stretch->first_target * size;
    int64_t a = 0, b = 0, n = 0;

    for (int64_t k = at.row; k <= end.row; k++) {
        const int64_t a_end = (k < end.row ? merge->offsets[0][k + 1] : end.a) - at.a;
        const int64_t b_end = (k < end.row ? merge->offsets[1][k + 1] : end.b) - at.b;
        for (; a < a_end && b < b_end; n++) {
            const int64_t ja = dio_index_load(A, wide, a), jb = dio_index_load(B, wide, b);
            dio_index_store(merged, wide, n, dio_min(ja, jb));
            stretch->targets[0][a] = stretch->targets[1][b] = (int32_t)n;
            stretch->pairs[0][a + b - n] = (int32_t)a;
            stretch->pairs[1][a + b - n] = (int32_t)b;
            a += ja <= jb;
            b += jb <= ja;
        }
        for (; a < a_end; a++, n++) {
            dio_index_store(merged, wide, n, dio_index_load(A, wide, a));
            stretch->targets[0][a] = (int32_t)n;
        }
        for (; b < b_end; b++, n++) {
            dio_index_store(merged, wide, n, dio_index_load(B, wide, b));
            stretch->targets[1][b] = (int32_t)n;
        }
        if (k < end.row)
            T->offsets[k + 1] = stretch->first_target + n;
    }
    stretch->pair_count = a + b - n;
}

/* A stretch in which only one operand has entries. */
static void copy_rows(const dio_stretch *stretch, const dio_merge *merge, int side, dio_cut at,
                      dio_cut end, const dio_view *T)
{
    const int64_t shift = stretch->first_target - stretch->firsts[side];
    dio_move(T->indices, dio_run_from(stretch->first_target), merge->indices[side],
             dio_run_from(stretch->firsts[side]), stretch->counts[side], merge->wide ? 8 : 4);
    for (int64_t k = at.row + 1; k <= end.row; k++)
        T->offsets[k] = merge->offsets[side][k] + shift;
}

bool dio_merge_next(dio_stretch *stretch, dio_merge_cursor *cursor, const dio_merge *merge,
                    const dio_view *T)
{
    const dio_cut at = cursor->at;
    if (at.row == cursor->end.row && at.a == cursor->end.a && at.b == cursor->end.b)
        return false;
    const int64_t limit = at.a + at.b + DIO_STRETCH;
    const dio_cut end =
        limit >= cursor->end.a + cursor->end.b ? cursor->end : cut_after(merge, limit, at.row);

    stretch->firsts[0] = at.a;
    stretch->firsts[1] = at.b;
    stretch->counts[0] = end.a - at.a;
    stretch->counts[1] = end.b - at.b;
    stretch->first_target = cursor->target;
    stretch->pair_count = 0;
    if (at.a == end.a || at.b == end.b)
        copy_rows(stretch, merge, at.a == end.a, at, end, T);
    else if (merge->wide)
        merge_rows(stretch, merge, at, end, T, true);
    else
        merge_rows(stretch, merge, at, end, T, false);
    cursor->at = end;
    cursor->target += stretch->counts[0] + stretch->counts[1] - stretch->pair_count;
    return true;
}
