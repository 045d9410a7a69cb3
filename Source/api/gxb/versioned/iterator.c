/* Iterators. Clients inline the steps, and may keep an iterator on their stack and never free it,
 * so one owns nothing: it points into the host arrays of its object. */
#include "access/arrays.h"
#include "api/entry.h"
#include "core/memory.h"
#include "matrix/view.h"
#include "record/operations.h"

GrB_Info GxB_Iterator_new(GxB_Iterator *iterator)
{
    GrB_Info info = GrB_SUCCESS;
    GxB_Iterator fresh;
    DIO_TRY(dio_begin_new(iterator, "the handle"));
#ifdef DxB_INTERFACE_9
    DIO_TRY(DIO_NEW_ZEROED(fresh, 1));
#else
    DIO_TRY(dio_allocated(fresh = dio_handle_allocate(sizeof *fresh)));
    *fresh = (struct GB_Iterator_opaque){.header_arena = dio_current_arenas().header};
#endif
    fresh->header_size = sizeof *fresh;
    *iterator = fresh;

cleanup:
    return dio_report(NULL, __func__, info);
}

GrB_Info GxB_Iterator_free(GxB_Iterator *iterator)
{
    if (iterator && *iterator && (*iterator)->header_size > 0) {
#ifdef DxB_INTERFACE_9
        dio_free(*iterator);
#else
        dio_free_in((*iterator)->header_arena, *iterator);
#endif
        *iterator = NULL;
    }
    return GrB_SUCCESS;
}

/* Finishes A, brings its arrays to the host, and points the iterator at its indices. */
static GrB_Info view_for_iterator(dio_view *view, GxB_Iterator iterator, dio_object *A)
{
#ifdef DxB_INTERFACE_9
    DIO_CHECK(dio_widen_indices(A));
    dio_matrix stored = A->stored;
    stored.indices = NULL;
    DIO_CHECK(dio_view_read(view, &stored, DIO_HOST));
    iterator->Ai64 = dio_buffer_data(A->client_indices, DIO_HOST);
#else
    DIO_CHECK(dio_finish(A));
    DIO_CHECK(dio_view_read(view, &A->stored, DIO_HOST));
    const bool wide = dio_needs_wide_indices(A->stored.column_count);
    iterator->Ap32 = iterator->Ah32 = NULL;
    iterator->Ai32 = wide ? NULL : view->indices;
    iterator->Ai64 = wide ? view->indices : NULL;
#endif
    return GrB_SUCCESS;
}

static GrB_Info attach(GxB_Iterator iterator, dio_object *A, int format, GrB_Descriptor desc)
{
    DIO_CHECK(dio_require_pointer(iterator, "the iterator"));
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix or vector"));
    DIO_CHECK(dio_allow(desc, DIO_DESCRIPTOR, "the descriptor"));
    if (format == (A->by_column ? GxB_BY_ROW : GxB_BY_COL))
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "the matrix is stored by %s, and is walked that way",
                        A->by_column ? "column" : "row");

    dio_view view;
    DIO_CHECK(view_for_iterator(&view, iterator, A));
    A->iterated = true;
    const dio_matrix *stored = &A->stored;
    /* Field by field, since the client's structure may be shorter than ours. */
    iterator->pstart = iterator->pend = iterator->p = iterator->k = 0;
    iterator->pmax = stored->entry_count > 0 ? dio_slot_count(stored) : 0;
    iterator->avlen = stored->column_count;
    iterator->avdim = stored->row_count;
    iterator->anvec = stored->stored_rows;
    iterator->Ap64 = view.offsets;
    iterator->Ah64 = view.row_names;
    iterator->Ab = (const int8_t *)view.present;
    iterator->Ax = view.values;
    iterator->type_size = view.value_size;
    iterator->A_sparsity = (int)stored->format;
    iterator->iso = stored->iso;
    iterator->by_col = A->by_column;
    return GrB_SUCCESS;
}

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, int format, GrB_Descriptor desc)
{
    return dio_report(NULL, "GxB_Iterator_attach", attach(iterator, A, format, desc));
}

GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, attach(iterator, A, GxB_NO_FORMAT, desc));
}

GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor desc)
{
    return dio_report(NULL, __func__, attach(iterator, (dio_object *)v, GxB_NO_FORMAT, desc));
}

/* Moves to the first entry of a bitmap from the present position up to `end`, if there is one. */
static bool skip_absent(GxB_Iterator iterator, int64_t end)
{
    while (iterator->p < end && !iterator->Ab[iterator->p])
        iterator->p++;
    return iterator->p < end;
}

GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator)
{
    return skip_absent(iterator, iterator->pend) ? GrB_SUCCESS : GrB_NO_VALUE;
}

/* Clients of version 9 pass a second argument, which was never read. */
GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator)
{
    return skip_absent(iterator, iterator->pmax) ? GrB_SUCCESS : GxB_EXHAUSTED;
}

GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_stored)
{
    int64_t k = line < (GrB_Index)iterator->avdim ? (int64_t)line : iterator->avdim;
    if (iterator->A_sparsity == GxB_HYPERSPARSE && !among_stored)
        k = dio_lower_bound(iterator->Ah64, true, 0, iterator->anvec, k);
    iterator->k = k - 1;
    return GB_Iterator_next_line(iterator);
}

/* ---- Entry by entry over a matrix ---- */

/* Makes the present line the one that holds the present position. */
static void find_line(GxB_Iterator iterator)
{
    const int64_t p = iterator->p;
    if (iterator->A_sparsity > GxB_SPARSE) {
        iterator->k = p / iterator->avlen;
        iterator->pstart = iterator->k * iterator->avlen;
        iterator->pend = iterator->pstart + iterator->avlen;
        return;
    }
    const int64_t *offsets = iterator->Ap64;
    const bool in_next_line = p == iterator->pend && p > 0 && p < offsets[iterator->k + 2];
    iterator->k = in_next_line ? iterator->k + 1
                               : dio_lower_bound(offsets, true, 0, iterator->anvec, p + 1) - 1;
    iterator->pstart = offsets[iterator->k];
    iterator->pend = offsets[iterator->k + 1];
}

GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index p)
{
    const GrB_Info info = GB_Vector_Iterator_seek(iterator, p);
    if (info == GrB_SUCCESS && (iterator->p < iterator->pstart || iterator->p >= iterator->pend))
        find_line(iterator);
    return info;
}

GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator)
{
    return GxB_Matrix_Iterator_seek(iterator, (GrB_Index)iterator->p + 1);
}

GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator)
{
    return iterator->pmax;
}

GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator)
{
    return iterator->p;
}

void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index *row, GrB_Index *column)
{
    *(iterator->by_col ? column : row) = GB_Iterator_line(iterator);
    *(iterator->by_col ? row : column) = GB_Iterator_index(iterator);
}

/* ---- The header's macros as functions, for other languages ---- */

#define STEP(Result, name)              \
    Result(name)(GxB_Iterator iterator) \
    {                                   \
        return name(iterator);          \
    }
#define SEEK(name)                                         \
    GrB_Info(name)(GxB_Iterator iterator, GrB_Index where) \
    {                                                      \
        return name(iterator, where);                      \
    }
#define ATTACH(name)                                                         \
    GrB_Info(name)(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc) \
    {                                                                        \
        return name(iterator, A, desc);                                      \
    }
#define LINE_FORMS(prefix, seek)          \
    ATTACH(prefix##_attach)               \
    SEEK(prefix##_##seek)                 \
    SEEK(prefix##_kseek)                  \
    STEP(GrB_Index, prefix##_kount)       \
    STEP(GrB_Info, prefix##_nextRow)      \
    STEP(GrB_Info, prefix##_nextCol)      \
    STEP(GrB_Index, prefix##_getRowIndex) \
    STEP(GrB_Index, prefix##_getColIndex)
#define GET(NAME, C_type, ...) STEP(C_type, GxB_Iterator_get_##NAME)

LINE_FORMS(GxB_rowIterator, seekRow)
LINE_FORMS(GxB_colIterator, seekCol)
SEEK(GxB_Vector_Iterator_seek)
STEP(GrB_Info, GxB_Vector_Iterator_next)
STEP(GrB_Index, GxB_Vector_Iterator_getpmax)
STEP(GrB_Index, GxB_Vector_Iterator_getp)
STEP(GrB_Index, GxB_Vector_Iterator_getIndex)
DIO_TYPES(GET, )

void(GxB_Iterator_get_UDT)(GxB_Iterator iterator, void *value)
{
    GxB_Iterator_get_UDT(iterator, value);
}
