/* GxB_fprint: any object, described for a reader. */
#include "api/call.h"

#include "access/arrays.h"
#include "api/library.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHORT_ENTRY_COUNT = 30, PIECE_CAPACITY = 4096 };

typedef struct {
    FILE *file; /* null for the client's GxB_PRINTF */
    GxB_Print_Level level;
    bool failed;
} printer;

__attribute__((format(printf, 2, 3))) static void put(printer *out, const char *format, ...)
{
    char piece[PIECE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    if (out->file) {
        out->failed |= vfprintf(out->file, format, arguments) < 0;
    } else {
        vsnprintf(piece, sizeof piece, format, arguments);
        out->failed |= dio_options.print("%s", piece) < 0;
    }
    va_end(arguments);
}

static void put_real(printer *out, double real, bool single)
{
    put(out, "%.*g", out->level < GxB_SHORT_VERBOSE ? 6 : single ? 9 : 17, real);
}

/* A text that outgrows the room is cut short. */
static void put_user_value(printer *out, const dio_type *type, const unsigned char *bytes)
{
    if (type->print) {
        char text[PIECE_CAPACITY] = "";
        out->failed |= type->print(text, sizeof text, bytes, out->level >= GxB_SHORT_VERBOSE) < 0;
        put(out, "%.*s", PIECE_CAPACITY - 1, text);
        return;
    }
    for (size_t k = 0; k < type->size; k++)
        put(out, "%s%02x", k ? "" : "bytes ", bytes[k]);
}

static void put_value(printer *out, const dio_type *type, const void *bytes)
{
    union {
        int64_t whole;
        double parts[2];
    } value = {0};

    switch (type->code) {
    case DIO_USER_TYPE:
        put_user_value(out, type, bytes);
        return;
    case DIO_UINT64:
        put(out, "%" PRIu64, *(const uint64_t *)bytes);
        return;
    case DIO_FP32:
    case DIO_FP64:
        dio_cast(&value, &dio_types[DIO_FP64], bytes, type, 1);
        put_real(out, value.parts[0], type->code == DIO_FP32);
        return;
    case DIO_FC32:
    case DIO_FC64:
        dio_cast(&value, &dio_types[DIO_FC64], bytes, type, 1);
        put_real(out, value.parts[0], type->code == DIO_FC32);
        put(out, "%s", signbit(value.parts[1]) ? "" : "+");
        put_real(out, value.parts[1], type->code == DIO_FC32);
        put(out, "i");
        return;
    default:
        dio_cast(&value, &dio_types[DIO_INT64], bytes, type, 1);
        put(out, "%" PRId64, value.whole);
    }
}

/* ---- Matrices, vectors and scalars ---- */

/* Pack trusts its arrays, and clients print to find out whether they were right. Finishes A. */
static GrB_Info verify(dio_object *A)
{
    dio_arrays arrays;
    DIO_CHECK(dio_export_arrays(&arrays, A,
                                (dio_acceptance){DIO_ANY_FORMAT, A->by_column, true, true, true}));
    GrB_Info info = dio_verify_arrays(&arrays);
    dio_arrays_release(&arrays);
    DIO_CHECK(info);
    DIO_CHECK(dio_finish(A));
    if (!dio_is_dense(&A->stored))
        info = dio_verify_order(&A->stored);
    return info == GrB_INDEX_OUT_OF_BOUNDS ? GrB_INVALID_OBJECT : info;
}

/* In the order of storage, and no more than `limit`. */
static void put_entries(printer *out, const dio_view *A, bool by_column, int64_t limit)
{
    const bool dense = A->format >= DIO_BITMAP;
    const int64_t base = dio_prints_one_based();

    for (int64_t k = 0; k < A->stored_rows && limit > 0 && !out->failed; k++) {
        const int64_t row = dio_row_name(A, k);
        const int64_t end = dense ? A->column_count : A->offsets[k + 1];
        for (int64_t at = dense ? 0 : A->offsets[k]; at < end && limit > 0; at++) {
            const int64_t column = dense ? at : dio_column_at(A, at);
            const int64_t position = dense ? dio_find(A, row, column) : at;
            if (position < 0)
                continue;
            put(out, "    (%" PRId64 ", %" PRId64 ")  ", base + (by_column ? column : row),
                base + (by_column ? row : column));
            put_value(out, A->type, dio_value_at(A, position));
            put(out, "\n");
            limit--;
        }
    }
}

static GrB_Info put_object(printer *out, const void *object)
{
    static const char *const formats[] = {[DIO_HYPERSPARSE] = "hypersparse",
                                          [DIO_SPARSE] = "sparse",
                                          [DIO_BITMAP] = "bitmap",
                                          [DIO_FULL] = "full"};
    const dio_object *A = object;
    const dio_matrix *stored = &A->stored;
    put(out, "%" PRId64 "-by-%" PRId64 " %s, %s%s by %s, %" PRId64 " %s\n", dio_object_rows(A),
        dio_object_columns(A), dio_type_name(stored->type), stored->iso ? "iso " : "",
        formats[stored->format], A->by_column ? "column" : "row", stored->entry_count,
        stored->entry_count == 1 ? "entry" : "entries");
    if (out->level == GxB_SUMMARY)
        return GrB_SUCCESS;

    const bool brief = out->level == GxB_SHORT || out->level == GxB_SHORT_VERBOSE;
    const int64_t shown = dio_min(stored->entry_count, brief ? SHORT_ENTRY_COUNT : INT64_MAX);
    dio_view view;
    DIO_CHECK(dio_view_read(&view, stored, DIO_HOST));
    put_entries(out, &view, A->by_column, shown);
    if (shown < stored->entry_count)
        put(out, "    ...\n");
    return GrB_SUCCESS;
}

/* ---- Algebra ---- */

static GrB_Info put_type(printer *out, const void *object)
{
    const dio_type *type = object;
    put(out, "%s, %zu bytes", dio_type_name(type), type->size);
    put(out, type->c_name ? ", %s in C\n" : "\n", type->c_name);
    if (type->definition)
        put(out, "    %s\n", type->definition);
    return GrB_SUCCESS;
}

static GrB_Info put_operator(printer *out, const void *object)
{
    const dio_operator *op = object;
    const dio_type *const types[] = {op->z_type, op->x_type, op->y_type};
    put(out, "%s", dio_operator_name(op));
    for (int k = 0; k < DIO_LENGTH(types); k++)
        if (types[k])
            put(out, ", %c is %s", "zxy"[k], dio_type_name(types[k]));
    put(out, "\n");
    if (op->user && op->user->definition)
        put(out, "    %s\n", op->user->definition);
    return GrB_SUCCESS;
}

static GrB_Info put_monoid(printer *out, const void *object)
{
    const dio_monoid *monoid = object;
    put(out, "%s with identity ", dio_operator_name(monoid->op));
    put_value(out, monoid->op->z_type, monoid->identity);
    if (monoid->terminal) {
        put(out, " and terminal ");
        put_value(out, monoid->op->z_type, monoid->terminal);
    }
    put(out, "\n");
    return GrB_SUCCESS;
}

static GrB_Info put_semiring(printer *out, const void *object)
{
    const dio_semiring *semiring = object;
    put(out, "adds by ");
    put_monoid(out, semiring->add);
    put(out, "    multiplies by ");
    return put_operator(out, semiring->multiply);
}

static GrB_Info put_select_op(printer *out, const void *object)
{
    put(out, "%s\n", ((const dio_handle *)object)->name);
    return GrB_SUCCESS;
}

/* ---- Settings ---- */

static GrB_Info put_descriptor(printer *out, const void *object)
{
    const dio_descriptor *d = object;
    put(out, "%s, mask by %s%s, first input %s, second input %s\n",
        d->replace ? "replace" : "merge", d->structural ? "structure" : "value",
        d->complemented ? " and complemented" : "", d->transpose_first ? "transposed" : "as is",
        d->transpose_second ? "transposed" : "as is");
    return GrB_SUCCESS;
}

static GrB_Info put_context(printer *out, const void *object)
{
    dio_field threads, chunk;
    DIO_CHECK(dio_context_fields.get(&threads, (void *)object, GxB_NTHREADS));
    DIO_CHECK(dio_context_fields.get(&chunk, (void *)object, GxB_CHUNK));
    put(out, "%" PRId64 " threads, chunk %g\n", threads.integer, chunk.real);
    return GrB_SUCCESS;
}

/* ---- Entry points ---- */

static GrB_Info print(const void *object, dio_kind kind, const char *kind_name,
                      GrB_Info (*put_content)(printer *, const void *), const char *name, int level,
                      FILE *file)
{
    DIO_CHECK(dio_require_init());
    if (kind == DIO_DESCRIPTOR && !object)
        DIO_CHECK(dio_descriptor_read((const dio_descriptor **)&object, NULL));
    DIO_CHECK(dio_require(object, kind, "the object to print"));
    if (kind == DIO_OBJECT)
        DIO_CHECK(verify((dio_object *)object));
    if (level == GxB_SILENT)
        return GrB_SUCCESS;

    printer out = {.file = file || dio_options.print ? file : stdout, .level = level};
    const dio_handle *handle = object;
    put(&out, "%s%s%s", kind_name, name && *name ? " " : "", name ? name : "");
    if (handle->name && !handle->built_in)
        put(&out, " \"%s\"", handle->name);
    put(&out, ": ");
    DIO_CHECK(put_content(&out, object));

    if (out.file)
        out.failed |= fflush(out.file) != 0;
    else if (dio_options.flush)
        dio_options.flush();
    return out.failed ? DIO_FAIL(GrB_INVALID_VALUE, "the file cannot be written") : GrB_SUCCESS;
}

#define PRINT(prefix, Kind, kind, put_content)                                                     \
    GrB_Info GxB_##Kind##_fprint(prefix##_##Kind object, const char *name, int level, FILE *file)  \
    {                                                                                              \
        return dio_report(NULL, __func__,                                                          \
                          print(object, kind, #prefix "_" #Kind, put_content, name, level, file)); \
    }

PRINT(GrB, Matrix, DIO_OBJECT, put_object)
PRINT(GrB, Vector, DIO_OBJECT, put_object)
PRINT(GrB, Scalar, DIO_OBJECT, put_object)
PRINT(GrB, Type, DIO_TYPE, put_type)
PRINT(GrB, UnaryOp, DIO_UNARY_OP, put_operator)
PRINT(GrB, BinaryOp, DIO_BINARY_OP, put_operator)
PRINT(GrB, IndexUnaryOp, DIO_INDEX_UNARY_OP, put_operator)
PRINT(GxB, IndexBinaryOp, DIO_INDEX_BINARY_OP, put_operator)
PRINT(GxB, SelectOp, DIO_SELECT_OP, put_select_op)
PRINT(GrB, Monoid, DIO_MONOID, put_monoid)
PRINT(GrB, Semiring, DIO_SEMIRING, put_semiring)
PRINT(GrB, Descriptor, DIO_DESCRIPTOR, put_descriptor)
PRINT(GxB, Context, DIO_CONTEXT, put_context)
