/* Matrices too large for the dense model, as plain lists of tuples that qsort keeps in order. */
#include "tuples.h"

#include <inttypes.h>
#include <stdlib.h>

void for_each_shape(void (*check)(shape kind))
{
    use_device(DxB_DEVICE_CPU);
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 1024));
    for (int threads = 1; threads <= 3; threads += 2) {
        OK(GrB_Global_set_INT32(GrB_GLOBAL, threads, (int)GxB_NTHREADS));
        for (shape kind = 0; kind < SHAPE_COUNT; kind++)
            check(kind);
    }
}

uint64_t draw_below(uint64_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state ^ state >> 32) % limit;
}

tuples no_tuples(const char *name, GrB_Index rows, GrB_Index columns)
{
    return (tuples){.name = name, .rows = rows, .columns = columns};
}

void add_tuple(tuples *list, GrB_Index i, GrB_Index j, int64_t value)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        tuple *grown = realloc(list->items, (size_t)list->capacity * sizeof *grown);
        if (!grown)
            abort();
        list->items = grown;
    }
    list->items[list->count++] = (tuple){i, j, value};
}

/* Half of the draws fall in a thousandth of the range. */
static uint64_t draw_skewed(uint64_t limit)
{
    return draw_below(1 + (limit - 1) / ((uint64_t)1 << draw_below(20)));
}

tuples draw_tuples(shape kind, int64_t count)
{
    static const char *const names[] = {"scattered", "banded", "skewed", "giant row", "enormous"};
    const GrB_Index side = kind == ENORMOUS ? (GrB_Index)1 << 60 : 30011;
    tuples list =
        no_tuples(names[kind], kind == GIANT_ROW ? 1 : side, kind == GIANT_ROW ? 5 * side : side);
    while (list.count < count) {
        GrB_Index i = draw_below(list.rows), j = draw_below(list.columns);
        if (kind == BANDED) {
            j = (i + draw_below(7)) % side;
        } else if (kind == SKEWED) {
            i = draw_skewed(side);
            j = draw_skewed(side);
        } else if (kind == ENORMOUS) {
            i = draw_below(3000) * (side / 3000 - 1);
            j = side - 1 - draw_below(100) * (side / 100);
        }
        add_tuple(&list, i, j, (int64_t)draw_below(2000) - 1000);
    }
    return list;
}

tuples draw_entries(shape kind, int64_t count)
{
    tuples list = draw_tuples(kind, count);
    settle(&list);
    return list;
}

static int compare_places(const void *left, const void *right)
{
    const tuple *a = left, *b = right;
    return a->i != b->i ? (a->i > b->i) - (a->i < b->i) : (a->j > b->j) - (a->j < b->j);
}

static int compare_stably(const void *left, const void *right)
{
    const tuple *a = *(const tuple *const *)left, *b = *(const tuple *const *)right;
    const int order = compare_places(a, b);
    return order ? order : (a > b) - (a < b);
}

void settle(tuples *list)
{
    const tuple **order = malloc(((size_t)list->count + 1) * sizeof(const tuple *));
    tuples settled = no_tuples(list->name, list->rows, list->columns);
    for (int64_t k = 0; k < list->count; k++)
        order[k] = &list->items[k];
    qsort(order, (size_t)list->count, sizeof(const tuple *), compare_stably);
    for (int64_t k = 0; k < list->count; k++) {
        if (k > 0 && compare_places(order[k - 1], order[k]) == 0)
            settled.items[settled.count - 1].value -= order[k]->value;
        else
            add_tuple(&settled, order[k]->i, order[k]->j, order[k]->value);
    }
    free(order);
    free_tuples(list);
    list->items = settled.items;
    list->count = settled.count;
    list->capacity = settled.capacity;
}

const tuple *find_tuple(const tuples *list, GrB_Index i, GrB_Index j)
{
    return bsearch(&(tuple){i, j, 0}, list->items, (size_t)list->count, sizeof(tuple),
                   compare_places);
}

void free_tuples(tuples *list)
{
    free(list->items);
    list->items = NULL;
}

GrB_Matrix empty_matrix(const tuples *list)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, list->rows, list->columns));
    OK(GrB_Matrix_set_INT32(A, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_Matrix_set_INT32(A, GxB_HYPERSPARSE | GxB_SPARSE, (int)GxB_SPARSITY_CONTROL));
    return A;
}

GrB_Matrix build_matrix(const tuples *list)
{
    const size_t count = (size_t)list->count;
    GrB_Index *rows = malloc((3 * count + 1) * sizeof *rows), *columns = rows + count;
    int64_t *values = (int64_t *)(columns + count);
    for (size_t k = 0; k < count; k++) {
        rows[k] = list->items[k].i;
        columns[k] = list->items[k].j;
        values[k] = list->items[k].value;
    }
    GrB_Matrix A = empty_matrix(list);
    OK(GrB_Matrix_build_INT64(A, rows, columns, values, count, GrB_MINUS_INT64));
    free(rows);
    return A;
}

void expect_tuples(GrB_Matrix *C, tuples *want)
{
    settle(want);
    cr_assert_eq(matrix_count(*C), want->count, "%s: %" PRId64 " entries, not %" PRId64, want->name,
                 matrix_count(*C), want->count);
    GrB_Index count = (GrB_Index)want->count;
    GrB_Index *rows = malloc((3 * count + 1) * sizeof *rows), *columns = rows + count;
    int64_t *values = (int64_t *)(columns + count);
    OK(GrB_Matrix_extractTuples_INT64(rows, columns, values, &count, *C));

    int64_t k = 0;
    while (k < want->count && rows[k] == want->items[k].i && columns[k] == want->items[k].j &&
           values[k] == want->items[k].value)
        k++;
    free(rows);
    cr_assert_eq(k, want->count, "%s: entry %" PRId64 " differs", want->name, k);
    OK(GrB_Matrix_free(C));
    free_tuples(want);
}
