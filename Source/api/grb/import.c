/* The standard's import and export, which copy the client's arrays and trust nothing in them. */
#include "access/arrays.h"
#include "api/create.h"
#include "core/memory.h"
#include "record/operations.h"

#include <inttypes.h>

/* The three arrays of a GrB_Format. For GrB_COO_FORMAT the first holds rows, as in SuiteSparse. */
enum { POINTERS, INDICES, VALUES, PART_COUNT };
static const char *const part_names[] = {"pointers", "indices", "values"};

static GrB_Info check_format(int format)
{
    if (format == GrB_CSR_FORMAT || format == GrB_CSC_FORMAT || format == GrB_COO_FORMAT)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "%d is not a GrB_Format", (int)format);
}

/* `code` is that of the client's values. The _UDT forms take those of any type. */
static GrB_Info check_values(const dio_type *type, dio_type_code code)
{
    if (code == type->code || code == DIO_USER_TYPE)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the values are %s and are not cast, but the matrix is %s",
                    dio_type_name(&dio_types[code]), dio_type_name(type));
}

static GrB_Info check_length(GrB_Info failure, int part, GrB_Index length, GrB_Index needed)
{
    if (length >= needed && needed <= DIO_MAX_DIMENSION)
        return GrB_SUCCESS;
    return DIO_FAIL(failure, "the array of %s has %" PRIu64 " items, but needs %" PRIu64,
                    part_names[part], length, needed);
}

static GrB_Info import_tuples(dio_object *A, const void *const *parts, const GrB_Index *lengths)
{
    const GrB_Index count = lengths[VALUES];
    if (lengths[POINTERS] != count || lengths[INDICES] != count || count > DIO_MAX_DIMENSION)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "there are %" PRIu64 " rows, %" PRIu64 " columns and %" PRIu64 " values",
                        lengths[POINTERS], lengths[INDICES], count);
    const dio_operator keep_last = dio_copying_operator(DIO_SECOND, A->stored.type);
    const dio_call call = {
        .name = "GrB_Matrix_import",
        .C = A,
        .op = &keep_last,
        .x.value = {A->stored.type, parts[VALUES]},
        .rows = {DIO_LISTED_INDICES, (int64_t)count, .array = parts[POINTERS]},
        .columns = {DIO_LISTED_INDICES, (int64_t)count, .array = parts[INDICES]}};
    return dio_build(&call, (int64_t)count);
}

static GrB_Info import_compressed(dio_object *A, const void *const *parts, const GrB_Index *lengths,
                                  bool by_column)
{
    const size_t size = A->stored.type->size;
    dio_arrays arrays = dio_arrays_shape(A->stored.type, dio_object_rows(A), dio_object_columns(A),
                                         DIO_SPARSE, by_column);
    const int64_t rows = arrays.shape.row_count;
    DIO_CHECK(check_length(GrB_INVALID_VALUE, POINTERS, lengths[POINTERS], rows + 1));
    const GrB_Index count = ((const GrB_Index *)parts[POINTERS])[rows];
    DIO_CHECK(check_length(GrB_INVALID_VALUE, INDICES, lengths[INDICES], count));
    DIO_CHECK(check_length(GrB_INVALID_VALUE, VALUES, lengths[VALUES], count));

    GrB_Info info = GrB_SUCCESS;
    const char *values = parts[VALUES];
    dio_buffer **buffers = arrays.buffers;
    arrays.jumbled = true;
    arrays.shape.iso = count > 0 && dio_items_are_equal(values, (int64_t)count, size);
    DIO_TRY(dio_buffer_from(&buffers[DIO_VALUE_ARRAY], values, arrays.shape.iso ? 1 : count, size));
    DIO_TRY(dio_buffer_from(&buffers[DIO_OFFSET_ARRAY], parts[POINTERS], rows + 1, sizeof count));
    /* Indices that will be narrowed are copied by that. */
    DIO_TRY(dio_needs_wide_indices(arrays.shape.column_count)
                ? dio_buffer_from(&buffers[DIO_INDEX_ARRAY], parts[INDICES], count, sizeof count)
                : dio_buffer_borrow(&buffers[DIO_INDEX_ARRAY], DIO_HOST, parts[INDICES],
                                    count * sizeof count, NULL, NULL));
    DIO_TRY(dio_import_arrays(A, &arrays, false));

cleanup:
    dio_arrays_release(&arrays);
    return info == GrB_SUCCESS ? dio_conform(A, by_column) : info;
}

static GrB_Info import_matrix(GrB_Matrix *A, GrB_Type type, GrB_Index row_count,
                              GrB_Index column_count, const void *const *parts,
                              const GrB_Index *lengths, int format, dio_type_code code)
{
    GrB_Info info = GrB_SUCCESS;
    DIO_CHECK(dio_begin_new(A, "the handle"));
    DIO_CHECK(dio_create(A, type, row_count, column_count));
    for (int part = 0; part < PART_COUNT; part++)
        if (!parts[part])
            DIO_TRY(DIO_FAIL(GrB_NULL_POINTER, "the array of %s is null", part_names[part]));
    DIO_TRY(check_format(format));
    DIO_TRY(check_values(type, code));
    DIO_TRY(format == GrB_COO_FORMAT
                ? import_tuples(*A, parts, lengths)
                : import_compressed(*A, parts, lengths, format == GrB_CSC_FORMAT));

cleanup:
    return dio_end_new(A, info);
}

/* How long the arrays of an export are. */
static GrB_Info measure(GrB_Index *needed, GrB_Index *const *lengths, int format, dio_object *A)
{
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix"));
    for (int part = 0; part < PART_COUNT; part++)
        if (!lengths[part])
            return DIO_FAIL(GrB_NULL_POINTER, "the length of the %s is null", part_names[part]);
    DIO_CHECK(check_format(format));
    DIO_CHECK(dio_finish(A));
    needed[POINTERS] = needed[INDICES] = needed[VALUES] = A->stored.entry_count;
    if (format != GrB_COO_FORMAT)
        needed[POINTERS] =
            1 + (format == GrB_CSR_FORMAT ? dio_object_rows(A) : dio_object_columns(A));
    return GrB_SUCCESS;
}

static GrB_Info export_compressed(void *const *parts, dio_object *A, bool by_column)
{
    dio_arrays arrays;
    DIO_CHECK(dio_export_arrays(&arrays, A,
                                (dio_acceptance){DIO_SPARSE, by_column, .narrow_indices = true}));
    GrB_Info info = GrB_SUCCESS;
    DIO_TRY(dio_array_copy_out(parts[POINTERS], &arrays, DIO_OFFSET_ARRAY));
    DIO_TRY(dio_array_copy_out(parts[INDICES], &arrays, DIO_INDEX_ARRAY));
    DIO_TRY(dio_array_copy_out(parts[VALUES], &arrays, DIO_VALUE_ARRAY));
cleanup:
    dio_arrays_release(&arrays);
    return info;
}

static GrB_Info export_matrix(void *const *parts, GrB_Index *const *lengths, int format,
                              dio_object *A, dio_type_code code)
{
    GrB_Index needed[PART_COUNT];
    DIO_CHECK(measure(needed, lengths, format, A));
    DIO_CHECK(check_values(A->stored.type, code));
    for (int part = 0; part < PART_COUNT; part++) {
        if (!parts[part])
            return DIO_FAIL(GrB_NULL_POINTER, "the array of %s is null", part_names[part]);
        DIO_CHECK(check_length(GrB_INSUFFICIENT_SPACE, part, *lengths[part], needed[part]));
    }
    DIO_CHECK(format == GrB_COO_FORMAT
                  ? dio_extract_tuples(parts[POINTERS], parts[INDICES], parts[VALUES],
                                       A->stored.type, &needed[VALUES], A)
                  : export_compressed(parts, A, format == GrB_CSC_FORMAT));
    for (int part = 0; part < PART_COUNT; part++)
        *lengths[part] = needed[part];
    return GrB_SUCCESS;
}

#define FORMS(NAME, C_type, prefix, code)                                                   \
    GrB_Info prefix##_Matrix_import_##NAME(                                                 \
        GrB_Matrix *A, GrB_Type type, GrB_Index row_count, GrB_Index column_count,          \
        const GrB_Index *p, const GrB_Index *i, const C_type *x, GrB_Index p_length,        \
        GrB_Index i_length, GrB_Index x_length, int format)                                 \
    {                                                                                       \
        const void *const parts[] = {p, i, x};                                              \
        const GrB_Index lengths[] = {p_length, i_length, x_length};                         \
        return dio_report(                                                                  \
            NULL, __func__,                                                                 \
            import_matrix(A, type, row_count, column_count, parts, lengths, format, code)); \
    }                                                                                       \
    GrB_Info prefix##_Matrix_export_##NAME(GrB_Index *p, GrB_Index *i, C_type *x,           \
                                           GrB_Index *p_length, GrB_Index *i_length,        \
                                           GrB_Index *x_length, int format, GrB_Matrix A)   \
    {                                                                                       \
        void *const parts[] = {p, i, x};                                                    \
        GrB_Index *const lengths[] = {p_length, i_length, x_length};                        \
        return dio_report(NULL, __func__, export_matrix(parts, lengths, format, A, code));  \
    }
#define BUILT_IN_FORMS(NAME, C_type, prefix) FORMS(NAME, C_type, prefix, DIO_##NAME)

DIO_REAL_TYPES(BUILT_IN_FORMS, GrB)
DIO_COMPLEX_TYPES(BUILT_IN_FORMS, GxB)
FORMS(UDT, void, GrB, DIO_USER_TYPE)

GrB_Info GrB_Matrix_exportSize(GrB_Index *p_length, GrB_Index *i_length, GrB_Index *x_length,
                               int format, GrB_Matrix A)
{
    GrB_Index *const lengths[] = {p_length, i_length, x_length};
    GrB_Index needed[PART_COUNT];
    const GrB_Info info = measure(needed, lengths, format, A);
    for (int part = 0; part < PART_COUNT && info == GrB_SUCCESS; part++)
        *lengths[part] = needed[part];
    return dio_report(NULL, __func__, info);
}

static GrB_Info suggest_format(GrB_Format *format, dio_object *A)
{
    DIO_CHECK(dio_require_pointer(format, "the place for the format"));
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix"));
    DIO_CHECK(dio_finish(A));
    *format = A->stored.format == DIO_HYPERSPARSE ? GrB_COO_FORMAT
              : A->by_column                      ? GrB_CSC_FORMAT
                                                  : GrB_CSR_FORMAT;
    return GrB_SUCCESS;
}

GrB_Info GrB_Matrix_exportHint(GrB_Format *format, GrB_Matrix A)
{
    return dio_report(NULL, __func__, suggest_format(format, A));
}
