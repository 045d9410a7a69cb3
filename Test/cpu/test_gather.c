/* Extracting from large compressed matrices, by each kind of column list. */
#include "tuples.h"

#include <stdlib.h>

LIBRARY_SUITE(cpu_gather);

/* C = A(all, list), where `list` has a tuple (0, j) for each column j of A that is wanted. The
 * library is given `indices` and `index_count`, which mean the same. */
static void check_columns(const tuples *entries, const tuples *list, const GrB_Index *indices,
                          GrB_Index index_count)
{
    /* Numbering the repeats of a column makes each a place of its own, to look up. */
    tuples inverse = no_tuples("inverse", 0, 0), repeats = inverse;
    for (int64_t k = 0; k < list->count; k++)
        add_tuple(&repeats, list->items[k].j, (GrB_Index)k, 0);
    settle(&repeats);
    for (int64_t k = 0, repeat = 0; k < repeats.count; k++) {
        repeat = k > 0 && repeats.items[k].i == repeats.items[k - 1].i ? repeat + 1 : 0;
        add_tuple(&inverse, repeats.items[k].i, (GrB_Index)repeat, (int64_t)repeats.items[k].j);
    }

    tuples want = no_tuples(entries->name, entries->rows, (GrB_Index)list->count);
    for (const tuple *a = entries->items; a < entries->items + entries->count; a++)
        for (GrB_Index repeat = 0; find_tuple(&inverse, a->j, repeat); repeat++)
            add_tuple(&want, a->i, (GrB_Index)find_tuple(&inverse, a->j, repeat)->value, a->value);

    GrB_Matrix A = build_matrix(entries), C = empty_matrix(&want);
    OK(GrB_Matrix_extract(C, NULL, NULL, A, GrB_ALL, entries->rows, indices, index_count, NULL));
    expect_tuples(&C, &want);
    OK(GrB_Matrix_free(&A));
    free_tuples(&inverse);
    free_tuples(&repeats);
}

static void check_listed(const tuples *entries, tuples *list)
{
    GrB_Index *indices = malloc(((size_t)list->count + 1) * sizeof *indices);
    for (int64_t k = 0; k < list->count; k++)
        indices[k] = list->items[k].j;
    check_columns(entries, list, indices, (GrB_Index)list->count);
    free(indices);
    free_tuples(list);
}

static void check_lists(shape kind)
{
    tuples entries = draw_entries(kind, 20000);
    for (int64_t length = 5; length <= 5000; length *= 30) {
        tuples repeating = no_tuples("", 1, 0), rising = repeating, shuffled = repeating;
        for (int64_t k = 0; k < length; k++) {
            const GrB_Index j = k % 50 == 0 ? entries.items[draw_below(entries.count)].j
                                            : draw_below(entries.columns);
            add_tuple(&repeating, 0, j, 0);
            add_tuple(&rising, 0, j, 0);
        }
        settle(&rising);
        for (int64_t k = 0; k < rising.count; k++)
            add_tuple(&shuffled, 0, rising.items[k * 7919 % rising.count].j, 0);
        check_listed(&entries, &repeating);
        check_listed(&entries, &rising);
        check_listed(&entries, &shuffled);
    }
    free_tuples(&entries);
}

Test(cpu_gather, lists_may_rise_be_shuffled_or_repeat)
{
    for_each_shape(check_lists);
}

static void check_strides(shape kind)
{
    tuples entries = draw_entries(kind, 20000);
    const GrB_Index last = entries.columns - 1, step = entries.columns / 100, count = 70;
    tuples forwards = no_tuples("", 1, 0), backwards = forwards, range = forwards;
    for (GrB_Index k = 0; k < count; k++) {
        add_tuple(&forwards, 0, last - (count - 1 - k) * step, 0);
        add_tuple(&backwards, 0, last - k * step, 0);
    }
    for (GrB_Index j = last - 9000; j <= last; j++)
        add_tuple(&range, 0, j, 0);
    const GrB_Index first = forwards.items[0].j;
    check_columns(&entries, &forwards, (GrB_Index[]){first, last, step}, GxB_STRIDE);
    check_columns(&entries, &backwards, (GrB_Index[]){last, first, step}, GxB_BACKWARDS);
    check_columns(&entries, &range, (GrB_Index[]){last - 9000, last}, GxB_RANGE);
    free_tuples(&forwards);
    free_tuples(&backwards);
    free_tuples(&range);
    free_tuples(&entries);
}

Test(cpu_gather, ranges_run_either_way)
{
    for_each_shape(check_strides);
}

Test(cpu_gather, a_range_of_2_to_the_59_rows_costs_by_the_entries)
{
    const GrB_Index last = ((GrB_Index)1 << 60) - 1;
    tuples entries = draw_entries(ENORMOUS, 5000);
    tuples want = no_tuples("reversed", (last + 1) / 2, last + 1);
    for (const tuple *a = entries.items; a < entries.items + entries.count; a++)
        if (a->i % 2 == 1)
            add_tuple(&want, (last - a->i) / 2, a->j, a->value);
    GrB_Matrix A = build_matrix(&entries), C = empty_matrix(&want);
    OK(GrB_Matrix_extract(C, NULL, NULL, A, (GrB_Index[]){last, 0, 2}, GxB_BACKWARDS, GrB_ALL,
                          last + 1, NULL));
    cr_assert_gt(want.count, 1000);
    expect_tuples(&C, &want);
    OK(GrB_Matrix_free(&A));
    free_tuples(&entries);
}
