/* GxB_Vector_load and GxB_Vector_unload: a C array becomes a full vector, and the reverse. */
#include "api/gxb/full_vector.h"

#include "access/arrays.h"
#include "api/entry.h"
#include "record/operations.h"

GrB_Info dio_full_row(dio_matrix *T, const dio_type *type, int64_t length, dio_buffer *values)
{
    *T = dio_row_of_values(type, dio_buffer_share(values), length);
    return values ? GrB_SUCCESS : dio_buffer_new(&T->values, DIO_HOST, 0, type->size);
}

GrB_Info dio_require_full(dio_object *v, const char *role)
{
    DIO_CHECK(dio_require(v, DIO_OBJECT, role));
    DIO_CHECK(dio_finish(v));
    if (dio_object_columns(v) == 1 && v->stored.entry_count == dio_object_rows(v))
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_OBJECT,
                    "the vector of the %s has %" PRId64 " entries, but needs all %" PRId64, role,
                    v->stored.entry_count, dio_object_rows(v));
}

/* What the client said of a read-only array, and is told again when it takes that back. */
typedef struct {
    size_t size;
    int handling;
} loan;

static void end_loan(void *lender)
{
    dio_free(lender);
}

static GrB_Info view_array(dio_buffer **buffer, const void *array, size_t bytes, loan terms)
{
    loan *kept;
    DIO_CHECK(DIO_NEW(kept, 1));
    *kept = terms;
    const GrB_Info info = dio_buffer_borrow(buffer, DIO_HOST, array, bytes, end_loan, kept);
    if (info == GrB_SUCCESS)
        (*buffer)->is_view = true;
    else
        dio_free(kept);
    return info;
}

static const loan *loan_of(const dio_object *v)
{
    const dio_matrix *stored = &v->stored;
    const bool whole = stored->format == DIO_FULL && !stored->iso;
    return whole && dio_buffer_is_view(stored->values) ? stored->values->lender : NULL;
}

static GrB_Info load_vector(dio_object *v, void **array, GrB_Type type, uint64_t length,
                            uint64_t size, int handling, GrB_Descriptor desc)
{
    DIO_CHECK(dio_require(v, DIO_OBJECT, "the vector"));
    DIO_CHECK(dio_require_pointer((const void *)array, "the pointer to the array"));
    DIO_CHECK(dio_require(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_allow(desc, DIO_DESCRIPTOR, "the descriptor"));
    if (length > 0)
        DIO_CHECK(dio_require_pointer(*array, "the array"));
    if (length > DIO_MAX_DIMENSION || length > size / type->size)
        return DIO_FAIL(GrB_INVALID_VALUE, "%" PRIu64 " bytes cannot hold %" PRIu64 " items of %s",
                        size, length, dio_type_name(type));
    const bool lent = handling >= GxB_IS_READONLY;
    const int arena = handling - (lent ? GxB_IS_READONLY : GrB_DEFAULT);
    if (dio_require_arena(arena) != GrB_SUCCESS)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the handling %d is neither GrB_DEFAULT nor GxB_IS_READONLY, plus an arena",
                        handling);

    dio_buffer *values = NULL;
    if (*array)
        DIO_CHECK(lent ? view_array(&values, *array, length * type->size, (loan){size, handling})
                       : dio_buffer_adopt(&values, arena, *array, length * type->size, size));
    dio_matrix T;
    DIO_CHECK(dio_full_row(&T, type, (int64_t)length, values));
    dio_buffer_release(values);
    dio_object_replace(v, &T, true);
    v->read_only = dio_buffer_is_view(v->stored.values);
    if (!lent)
        *array = NULL;
    return GrB_SUCCESS;
}

GrB_Info GxB_Vector_load(GrB_Vector v, void **array, GrB_Type type, uint64_t length, uint64_t size,
                         int handling, GrB_Descriptor desc)
{
    return dio_report(v, __func__,
                      load_vector((dio_object *)v, array, type, length, size, handling, desc));
}

static GrB_Info unload_vector(dio_object *v, void **array, GrB_Type *type, uint64_t *length,
                              uint64_t *size, int *handling, GrB_Descriptor desc)
{
    DIO_CHECK(dio_require_full(v, "values"));
    if (!array || !type || !length || !size || !handling)
        return DIO_FAIL(GrB_NULL_POINTER, "the place for the array or for a fact about it is null");
    DIO_CHECK(dio_allow(desc, DIO_DESCRIPTOR, "the descriptor"));

    GrB_Info info = GrB_SUCCESS;
    dio_matrix nothing = {0};
    dio_arrays arrays = {0};
    const loan *lent = loan_of(v);
    size_t capacity = 0;

    DIO_TRY(dio_full_row(&nothing, v->stored.type, 0, NULL));
    if (lent) {
        *array = dio_buffer_data(v->stored.values, DIO_HOST);
        capacity = lent->size;
    } else {
        const dio_arenas *const outer = dio_engaged_arenas, own = {.data = v->data_arena};
        dio_engaged_arenas = &own;
        info = dio_remove_arrays(&arrays, v, (dio_acceptance){DIO_FULL, .by_column = true});
        dio_engaged_arenas = outer;
        DIO_TRY(info);
        *array = dio_buffer_surrender(arrays.buffers[DIO_VALUE_ARRAY], &capacity);
    }
    *type = (GrB_Type)v->stored.type;
    *length = dio_object_rows(v);
    *size = capacity;
    *handling = lent ? lent->handling : GrB_DEFAULT + v->data_arena;
    dio_object_replace(v, &nothing, true);

cleanup:
    dio_matrix_release(&nothing);
    return info;
}

GrB_Info GxB_Vector_unload(GrB_Vector v, void **array, GrB_Type *type, uint64_t *length,
                           uint64_t *size, int *handling, GrB_Descriptor desc)
{
    return dio_report(v, __func__,
                      unload_vector((dio_object *)v, array, type, length, size, handling, desc));
}
