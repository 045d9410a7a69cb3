/* The life of a matrix, vector or scalar. The three are one kind of object, so most of a vector's
 * and a scalar's methods are the matrix's under another name. */
#include "api/call.h"

#include "api/gxb/arena.h"

static GrB_Info check_input(const void *output, const dio_object *A)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(output, "the output"));
    return dio_require_whole_or_spread(A, "the input");
}

/* For a question about A's storage. */
static GrB_Info check_whole(const char *name, const void *output, const dio_object *A)
{
    DIO_CHECK(check_input(output, A));
    return dio_report(NULL, name, dio_require(A, DIO_OBJECT, "the input"));
}

static GrB_Info check_output(const dio_object *C)
{
    DIO_CHECK(dio_require_init());
    return dio_require(C, DIO_OBJECT, "the output");
}

GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index row_count, GrB_Index column_count)
{
    DIO_CHECK(dio_begin_new(A, "the output"));
    return dio_create(A, type, row_count, column_count);
}

GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size)
{
    return GrB_Matrix_new(v, type, size, 1);
}

GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type)
{
    return GrB_Matrix_new(s, type, 1, 1);
}

GrB_Info GrB_Matrix_dup(GrB_Matrix *C, GrB_Matrix A)
{
    DIO_CHECK(dio_begin_new(C, "the output"));
    DIO_CHECK(dio_require_whole_or_spread(A, "the input"));
    return A->spread ? dio_collectives->duplicate(C, A) : dio_duplicate(C, A);
}

GrB_Info GrB_Matrix_free(GrB_Matrix *A)
{
    if (A && *A && ((*A)->handle.kind == DIO_OBJECT || dio_is_spread(*A))) {
        dio_object_free(*A);
        *A = NULL;
    }
    return GrB_SUCCESS;
}

static GrB_Info clear(dio_object *C)
{
    DIO_CHECK(check_output(C));
    return dio_clear(C);
}

static GrB_Info resize(dio_object *C, GrB_Index row_count, GrB_Index column_count)
{
    DIO_CHECK(check_output(C));
    DIO_CHECK(dio_require_writable(C));
    return dio_resize(C, (int64_t)row_count, (int64_t)column_count);
}

GrB_Info GrB_Matrix_resize(GrB_Matrix C, GrB_Index row_count, GrB_Index column_count)
{
    return dio_report(C, __func__, resize(C, row_count, column_count));
}

GrB_Info GrB_Vector_resize(GrB_Vector w, GrB_Index size)
{
    return dio_report(w, __func__, resize(w, size, 1));
}

/* Success leaves the error text alone, so that readers may wait on one object at once. */
static GrB_Info wait_for(const char *name, dio_object *A, int mode)
{
    GrB_Info info = GrB_SUCCESS;
    if (dio_is_spread(A))
        A = A->spread->block;
    DIO_TRY(check_output(A));
    DIO_TRY(dio_require_wait_mode(mode));
    DIO_TRY(dio_wait(A));
    if (dio_has_arenas)
        DIO_TRY(dio_move_arrays(A, A->data_arena));
    return info;

cleanup:
    return dio_report(A, name, info);
}

#define CLEAR_AND_WAIT(Object)                             \
    GrB_Info GrB_##Object##_clear(GrB_##Object C)          \
    {                                                      \
        return dio_report(C, __func__, clear(C));          \
    }                                                      \
    GrB_Info GrB_##Object##_wait(GrB_##Object A, int mode) \
    {                                                      \
        return wait_for(__func__, A, mode);                \
    }
CLEAR_AND_WAIT(Matrix)
CLEAR_AND_WAIT(Vector)
CLEAR_AND_WAIT(Scalar)

GrB_Info GrB_Matrix_nrows(GrB_Index *row_count, GrB_Matrix A)
{
    DIO_CHECK(check_input(row_count, A));
    *row_count = (GrB_Index)dio_object_rows(A);
    return GrB_SUCCESS;
}

GrB_Info GrB_Matrix_ncols(GrB_Index *column_count, GrB_Matrix A)
{
    DIO_CHECK(check_input(column_count, A));
    *column_count = (GrB_Index)dio_object_columns(A);
    return GrB_SUCCESS;
}

GrB_Info GrB_Matrix_nvals(GrB_Index *count, GrB_Matrix A)
{
    DIO_CHECK(check_input(count, A));
    if (!A->spread)
        return dio_count_entries((int64_t *)count, A);
    *count = (GrB_Index)A->spread->entry_count;
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A)
{
    DIO_CHECK(check_whole(__func__, iso, A));
    DIO_CHECK(dio_merge_pending(A));
    *iso = A->stored.iso;
    return GrB_SUCCESS;
}

GrB_Info GxB_Matrix_type(GrB_Type *type, GrB_Matrix A)
{
    DIO_CHECK(check_input((const void *)type, A));
    *type = (GrB_Type)A->stored.type;
    return GrB_SUCCESS;
}

static size_t buffer_bytes(const dio_buffer *buffer)
{
    return buffer ? buffer->bytes : 0;
}

/* Counts each array once, wherever it lives and whoever shares it. Caches are left out. */
GrB_Info GxB_Matrix_memoryUsage(size_t *bytes, GrB_Matrix A)
{
    DIO_CHECK(check_whole(__func__, bytes, A));
    DIO_CHECK(dio_settle(A));
    const dio_matrix *stored = &A->stored;
    const size_t record_size = 2 * sizeof(int64_t) + sizeof(bool) + stored->type->size;
    *bytes = sizeof *A + buffer_bytes(stored->offsets) + buffer_bytes(stored->row_names) +
             buffer_bytes(stored->indices) + buffer_bytes(stored->present) +
             buffer_bytes(stored->values) + buffer_bytes(A->client_indices) +
             (size_t)A->pending.capacity * record_size;
    return GrB_SUCCESS;
}

DIO_ALIAS(GrB_Vector_dup, GrB_Matrix_dup)
DIO_ALIAS(GrB_Vector_free, GrB_Matrix_free)
DIO_ALIAS(GrB_Vector_size, GrB_Matrix_nrows)
DIO_ALIAS(GrB_Vector_nvals, GrB_Matrix_nvals)
DIO_ALIAS(GxB_Vector_iso, GxB_Matrix_iso)
DIO_ALIAS(GxB_Vector_type, GxB_Matrix_type)
DIO_ALIAS(GxB_Vector_memoryUsage, GxB_Matrix_memoryUsage)

DIO_ALIAS(GrB_Scalar_dup, GrB_Matrix_dup)
DIO_ALIAS(GrB_Scalar_free, GrB_Matrix_free)
DIO_ALIAS(GrB_Scalar_nvals, GrB_Matrix_nvals)
DIO_ALIAS(GxB_Scalar_type, GxB_Matrix_type)
DIO_ALIAS(GxB_Scalar_memoryUsage, GxB_Matrix_memoryUsage)
