/* Listing a matrix's entries, into client arrays or into vectors. */
#include "plan/operations.h"
#include "record/check.h"

#include "core/memory.h"
#include "core/options.h"

typedef struct {
    GrB_Index *rows, *columns; /* of the stored matrix */
    char *values;
    const dio_type *type;
} tuple_arrays;

/* Columns are listed only for a full A, and values only for an iso one. */
static void list_positions(const tuple_arrays *out, const dio_view *A, int64_t begin, int64_t end)
{
    const bool full = A->format == DIO_FULL;
    int64_t k = full ? begin / A->column_count
                     : dio_lower_bound(A->offsets, true, 0, A->stored_rows, begin + 1) - 1;
    for (int64_t p = begin; p < end; k++) {
        const int64_t row_end = dio_min(full ? (k + 1) * A->column_count : A->offsets[k + 1], end);
        for (int64_t q = p; out->rows && q < row_end; q++)
            out->rows[q] = (GrB_Index)dio_row_name(A, k);
        for (int64_t q = p; out->columns && q < row_end; q++)
            out->columns[q] = (GrB_Index)(q - k * A->column_count);
        p = row_end;
    }
}

static void list_part(const tuple_arrays *out, const dio_view *A, int64_t begin, int64_t end)
{
    if (begin >= end)
        return;
    if (out->rows || out->columns)
        list_positions(out, A, begin, end);
    if (!out->values)
        return;
    const size_t size = out->type->size;
    char *values = out->values + (size_t)begin * size;
    const int64_t count = end - begin;
    dio_cast(values, out->type, dio_value_at(A, 0), A->type, 1);
    for (int64_t done = 1; done < count; done *= 2)
        dio_cast(values + (size_t)done * size, out->type, values, out->type,
                 dio_min(done, count - done));
}

static void list_all(const tuple_arrays *out, const dio_view *A)
{
    const int64_t count = A->entry_count;
    const int threads = dio_team_for((double)count);
    if (threads == 1) {
        list_part(out, A, 0, count);
        return;
    }
    const int64_t share = dio_divide_up(count, threads);
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++)
        list_part(out, A, part * share, dio_min((part + 1) * share, count));
}

typedef struct {
    dio_conversion conversion;
    const dio_type *to, *from;
} casting;

static void cast(dio_conversion *conversion, void *target, const void *source, int64_t count)
{
    const casting *types = (const casting *)conversion;
    dio_cast(target, types->to, source, types->from, count);
}

/* Fills the arrays that are copies of T's, straight from the device if that is where those are.
 * Takes each out of *out, and its source out of T, which holds no shares. */
static GrB_Info copy_stored_arrays(tuple_arrays *out, dio_matrix *T)
{
    if (out->columns && T->format != DIO_FULL) {
        dio_conversion widening =
            dio_integer_conversion(false, !dio_needs_wide_indices(T->column_count));
        DIO_CHECK(dio_buffer_copy_out(out->columns, T->indices, T->entry_count, &widening));
        out->columns = NULL;
    }
    if (out->values)
        dio_prefer_huge_pages(out->values, T->entry_count * out->type->size);
    if (out->values && !T->iso) {
        casting values = {{out->type->size, T->type->size, out->type == T->type ? NULL : cast},
                          out->type,
                          T->type};
        DIO_CHECK(dio_buffer_copy_out(out->values, T->values, T->entry_count, &values.conversion));
        out->values = NULL;
        T->values = NULL;
    }
    T->indices = NULL;
    return GrB_SUCCESS;
}

GrB_Info dio_extract_tuples(GrB_Index *rows, GrB_Index *columns, void *values, const dio_type *type,
                            GrB_Index *count, dio_object *A)
{
    if (values)
        DIO_CHECK(dio_check_cast(type, "the array of values", A->stored.type, "the entries"));
    DIO_CHECK(dio_finish(A));
    if (*count < (GrB_Index)A->stored.entry_count)
        return DIO_FAIL(GrB_INSUFFICIENT_SPACE,
                        "the arrays hold %" PRIu64 " tuples, and there are %" PRId64, *count,
                        A->stored.entry_count);

    GrB_Info info = GrB_SUCCESS;
    DIO_INVARIANT(A->stored.type);
    tuple_arrays out = {A->by_column ? columns : rows, A->by_column ? rows : columns, values,
                        type ? type : A->stored.type};
    dio_matrix compressed = {0};
    dio_view view;
    if (A->stored.format == DIO_BITMAP)
        DIO_TRY(dio_stored_as(&compressed, A, DIO_ANY_FORMAT & ~DIO_BITMAP, A->by_column, false));
    const dio_matrix *listed = compressed.type ? &compressed : &A->stored;
    dio_matrix T = values ? *listed : dio_matrix_pattern(listed);
    dio_prefer_huge_pages(rows, T.entry_count * sizeof *rows);
    dio_prefer_huge_pages(columns, T.entry_count * sizeof *columns);
    DIO_TRY(copy_stored_arrays(&out, &T));
    if (out.rows || out.columns || out.values) {
        DIO_TRY(dio_view_read(&view, &T, DIO_HOST));
        list_all(&out, &view);
    }
    *count = (GrB_Index)T.entry_count;
cleanup:
    dio_matrix_release(&compressed);
    return info;
}

GrB_Info dio_extract_tuples_to_vectors(dio_object *rows, dio_object *columns, dio_object *values,
                                       dio_object *A)
{
    dio_object *outputs[] = {rows, columns, values};
    return dio_submit(&(dio_call){"extractTuples", .A = A, .details = (void *)outputs},
                      &dio_list_operation);
}
