/* Asserting what matrix/backend.h promises, before and after each kernel of either back end.
 *
 * Test programs are linked with --wrap for each kernel, so the back ends' tables reach it
 * through the function of its name here. What one kernel hands another is their own affair. */
#include "support/contracts/storage.h"

/* Calls the kernel. A failure promises nothing. */
#define RUN(...)                                        \
    const GrB_Info info = kernel(backend, __VA_ARGS__); \
    if (info != GrB_SUCCESS)                            \
    return info

/* The same for a kernel that fills T. */
#define FILL(...)                       \
    const dio_matrix shape = shaped(T); \
    RUN(T, __VA_ARGS__);                \
    check_result(T, &shape)

#define KERNEL(name, ...)                                                 \
    static GrB_Info check_##name(__typeof__(dio_cpu_backend.name) kernel, \
                                 const dio_backend *backend, __VA_ARGS__)

static dio_matrix shaped(const dio_matrix *T)
{
    PROMISED(T->type && !T->offsets && !T->row_names && !T->indices && !T->present);
    PROMISED(T->iso == (T->values != NULL));
    return *T;
}

static bool has_size(const dio_matrix *A, int64_t row_count, int64_t column_count)
{
    return A->row_count == row_count && A->column_count == column_count;
}

static bool alike(const dio_matrix *A, const dio_matrix *B)
{
    return has_size(A, B->row_count, B->column_count);
}

static bool compressed(const dio_matrix *A)
{
    return !dio_is_dense(A);
}

static void check_result(const dio_matrix *T, const dio_matrix *shape)
{
    PROMISED(T->type == shape->type && alike(T, shape) && T->iso == shape->iso);
    PROMISED(!T->iso || T->values == shape->values);
    check_storage(T);
}

static void check_input(const dio_matrix *A)
{
    PROMISED(A->entry_count > 0);
    check_storage(A);
}

/* A kernel that moves A's entries into T. */
static void check_moving(const dio_matrix *T, const dio_matrix *A)
{
    PROMISED(T->type == A->type && T->iso == A->iso);
    check_input(A);
}

static void check_mask(dio_mask mask, int64_t row_count, int64_t column_count)
{
    PROMISED(mask.matrix || !mask.complemented);
    if (!mask.matrix)
        return;
    PROMISED(has_size(mask.matrix, row_count, column_count));
    PROMISED(mask.matrix->type->code != DIO_USER_TYPE);
    check_input(mask.matrix);
}

/* ---- Moving entries ---- */

KERNEL(convert, dio_matrix *T, const dio_matrix *A, dio_format format)
{
    check_storage(A);
    PROMISED(alike(T, A) && T->type == A->type && T->iso == A->iso);
    PROMISED(format != A->format || format == DIO_HYPERSPARSE);
    PROMISED(format != DIO_FULL);
    FILL(A, format);
    PROMISED(T->format == format && T->entry_count == A->entry_count);
    const int64_t filled = format == DIO_HYPERSPARSE ? filled_rows_of(T) : -1;
    PROMISED(filled < 0 || filled == T->stored_rows);
    return info;
}

KERNEL(count_rows, int64_t *count, const dio_matrix *A)
{
    check_input(A);
    PROMISED(compressed(A));
    RUN(count, A);
    const int64_t filled = filled_rows_of(A);
    PROMISED(*count > 0 && *count <= A->stored_rows && (filled < 0 || *count == filled));
    return info;
}

KERNEL(inspect, dio_list_faults *faults, const dio_list *list, int64_t dimension)
{
    PROMISED(list->items && list->count > 0);
    RUN(faults, list, dimension);
    if (!faults->outside)
        check_list(list, dimension, !faults->unordered);
    return info;
}

KERNEL(transpose, dio_matrix *T, const dio_matrix *A)
{
    check_moving(T, A);
    PROMISED(has_size(T, A->column_count, A->row_count));
    PROMISED(compressed(A) || (A->row_count > 1 && A->column_count > 1));
    FILL(A);
    PROMISED(T->entry_count == A->entry_count && (compressed(A) || dio_is_dense(T)));
    return info;
}

KERNEL(gather, dio_matrix *T, const dio_matrix *A, const dio_list *rows, const dio_list *columns)
{
    check_moving(T, A);
    check_list(rows, A->row_count, false);
    check_list(columns, A->column_count, false);
    PROMISED(has_size(T, rows->count, columns->count));
    FILL(A, rows, columns);
    PROMISED(dio_is_dense(A) ? dio_is_dense(T) : compressed(T) || T->row_count == 1);
    return info;
}

KERNEL(scatter, dio_matrix *T, const dio_matrix *A, const dio_list *rows, const dio_list *columns)
{
    check_moving(T, A);
    PROMISED(compressed(A) && has_size(A, rows->count, columns->count));
    check_list(rows, T->row_count, true);
    check_list(columns, T->column_count, true);
    FILL(A, rows, columns);
    PROMISED(compressed(T) && T->entry_count == A->entry_count);
    return info;
}

static void check_subset(const dio_matrix *T, const dio_matrix *A)
{
    PROMISED(T->entry_count <= A->entry_count && (compressed(T) || dio_is_dense(A)));
    const dio_matrix pattern = dio_matrix_pattern(A);
    check_admitted(T, (dio_mask){&pattern, false}, NULL);
}

KERNEL(select, dio_matrix *T, const dio_matrix *A, dio_function keep, const void *y, dio_mask mask)
{
    check_moving(T, A);
    check_mask(mask, A->row_count, A->column_count);
    PROMISED(alike(T, A) && (y || !keep.op || !dio_function_y(keep)));
    PROMISED(compressed(A) || !mask.matrix || dio_is_dense(mask.matrix));
    FILL(A, keep, y, mask);
    check_subset(T, A);
    check_admitted(T, mask, NULL);
    return info;
}

KERNEL(build, dio_matrix *T, const dio_list *rows, const dio_list *columns,
       const dio_matrix *values, dio_function combine)
{
    check_input(values);
    PROMISED(values->format == DIO_FULL && values->type == T->type);
    PROMISED(has_size(values, 1, rows->count) && columns->count == rows->count);
    FILL(rows, columns, values, combine);
    PROMISED(compressed(T) && T->entry_count > 0 && T->entry_count <= rows->count);
    PROMISED(combine.op || T->entry_count == rows->count);
    return info;
}

KERNEL(sort, dio_matrix *T, dio_matrix *P, const dio_matrix *A, dio_function less)
{
    check_moving(T, A);
    PROMISED(compressed(A) && !A->iso && alike(T, A) && alike(P, A) && P->type->code == DIO_INT64);
    FILL(P, A, less);
    check_storage(P);
    PROMISED(T->entry_count == A->entry_count && dio_same_structure(T, P));
    return info;
}

/* ---- Computing entry by entry ---- */

KERNEL(apply, dio_matrix *T, const dio_matrix *A, dio_function f, const void *y)
{
    const dio_matrix shape = shaped(T);
    (f.op->opcode == DIO_ROWINDEX ? check_header : check_storage)(A);
    PROMISED(A->entry_count > 0 && alike(T, A) && !T->iso && (y || !dio_function_y(f)));
    RUN(T, A, f, y);
    check_header(T);
    PROMISED(T->type == shape.type && !T->iso && alike(T, A));
    PROMISED(dio_same_structure(T, A) && T->entry_count == A->entry_count);
    return info;
}

KERNEL(intersect, dio_matrix *T, const dio_matrix *A, const dio_matrix *B, dio_function f)
{
    check_input(A);
    check_input(B);
    PROMISED(alike(T, A) && alike(T, B));
    FILL(A, B, f);
    PROMISED(compressed(T) == (compressed(A) || compressed(B)));
    PROMISED(T->format == DIO_FULL || A->format != DIO_FULL || B->format != DIO_FULL);
    check_subset(T, A);
    check_subset(T, B);
    return info;
}

KERNEL(unite, dio_matrix *T, const dio_matrix *A, const dio_matrix *B, dio_function f,
       const void *const *fills)
{
    check_input(A);
    check_input(B);
    PROMISED(alike(T, A) && alike(T, B) && compressed(A) == compressed(B));
    FILL(A, B, f, fills);
    PROMISED(compressed(T) == compressed(A) && T->entry_count - A->entry_count <= B->entry_count);
    PROMISED(T->format == DIO_FULL || (A->format != DIO_FULL && B->format != DIO_FULL));
    check_subset(A, T);
    check_subset(B, T);
    return info;
}

KERNEL(update, dio_matrix *C, dio_mask mask, dio_function accumulate, const dio_matrix *T,
       const dio_matrix *driver)
{
    const dio_matrix before = *C;
    check_storage(C);
    check_storage(T);
    check_mask(mask, C->row_count, C->column_count);
    PROMISED(dio_is_dense(C) && alike(C, T));
    PROMISED(driver ? compressed(driver) && (driver == T || driver == mask.matrix)
                    : dio_is_dense(T) && (!mask.matrix || dio_is_dense(mask.matrix)));
    PROMISED(C->format != DIO_FULL || accumulate.op || T->format == DIO_FULL);
    RUN(C, mask, accumulate, T, driver);
    check_storage(C);
    PROMISED(C->type == before.type && C->iso == before.iso && alike(C, &before));
    PROMISED(!accumulate.op || C->entry_count >= before.entry_count);
    return info;
}

KERNEL(kronecker, dio_matrix *T, const dio_matrix *A, const dio_matrix *B, dio_function f)
{
    check_input(A);
    check_input(B);
    PROMISED(compressed(A) && compressed(B));
    PROMISED(has_size(T, A->row_count * B->row_count, A->column_count * B->column_count));
    FILL(A, B, f);
    PROMISED(compressed(T) && T->entry_count == A->entry_count * B->entry_count);
    return info;
}

KERNEL(reduce, void *sum, const dio_matrix *A, const dio_monoid *add)
{
    check_input(A);
    PROMISED(!A->iso);
    RUN(sum, A, add);
    return info;
}

/* ---- Products ---- */

/* Of A and B, or of A and B' if `turned`. */
static void check_factors(const dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                          bool turned, const dio_product *product)
{
    check_input(A);
    check_input(B);
    PROMISED(A->column_count == (turned ? B->column_count : B->row_count));
    PROMISED(T->type == product->add->op->z_type);
    check_mask(product->mask, A->row_count, turned ? B->row_count : B->column_count);
}

KERNEL(push, dio_matrix *T, const dio_matrix *U, const dio_matrix *B, const dio_product *product,
       int64_t budget, int64_t *work)
{
    check_factors(T, U, B, false, product);
    PROMISED(compressed(U) && compressed(B) && has_size(T, U->row_count, B->column_count));
    FILL(U, B, product, budget, work);
    PROMISED(compressed(T) && T->entry_count <= *work && *work <= budget);
    check_admitted(T, product->mask, NULL);
    return info;
}

KERNEL(pull, dio_matrix *T, const dio_matrix *U, const dio_matrix *B, const dio_product *product)
{
    const dio_matrix *M = product->mask.matrix;
    const bool in_place = T->format == DIO_FULL;
    dio_matrix shape = in_place ? *T : shaped(T);
    shape.iso &= !in_place;
    check_factors(T, U, B, true, product);
    PROMISED(dio_is_dense(U) && compressed(B) && (!M || dio_is_dense(M)));
    PROMISED(has_size(T, U->row_count, B->stored_rows));
    PROMISED(!in_place || (!M && B->format == DIO_SPARSE));
    PROMISED(!in_place || !T->iso || backend->side == DIO_DEVICE);
    RUN(T, U, B, product);
    check_result(T, &shape);
    PROMISED(in_place ? T->format == DIO_FULL : dio_is_dense(T));
    check_admitted(T, product->mask, B);
    return info;
}

KERNEL(masked_product, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
       const dio_product *product)
{
    const dio_matrix *M = product->mask.matrix;
    check_factors(T, A, B, true, product);
    PROMISED(M && compressed(M) && M->iso && !product->mask.complemented && alike(T, M));
    PROMISED(!dio_is_constant(A) || !dio_is_constant(B));
    FILL(A, B, product);
    check_subset(T, M);
    return info;
}

KERNEL(product, dio_matrix *T, const dio_matrix *A, const dio_matrix *B, const dio_product *product)
{
    check_factors(T, A, B, false, product);
    PROMISED(compressed(A) && compressed(B) && has_size(T, A->row_count, B->column_count));
    FILL(A, B, product);
    PROMISED(compressed(T));
    check_admitted(T, product->mask, NULL);
    return info;
}

KERNEL(dense_product, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
       const dio_product *product)
{
    check_factors(T, A, B, false, product);
    PROMISED(compressed(A) && dio_is_dense(B) && !product->mask.matrix);
    PROMISED(product->by_column
                 ? backend->side == DIO_DEVICE && has_size(T, B->column_count, A->stored_rows)
                 : has_size(T, A->stored_rows, B->column_count));
    FILL(A, B, product);
    PROMISED(dio_is_dense(T));
    return info;
}

/* ---- For the toolbox ---- */

KERNEL(look_up, dio_matrix *T, const dio_matrix *A, const dio_list *rows, const dio_list *columns)
{
    check_moving(T, A);
    check_list(rows, A->row_count, false);
    check_list(columns, A->column_count, false);
    PROMISED(has_size(T, 1, rows->count) && columns->count == rows->count);
    FILL(A, rows, columns);
    PROMISED(dio_is_dense(T));
    return info;
}

KERNEL(best, dio_matrix *T, dio_matrix *P, const dio_matrix *A, bool largest, bool zeros)
{
    check_input(A);
    PROMISED(compressed(A) && A->type->code > DIO_BOOL && A->type->code <= DIO_FP64);
    PROMISED(has_size(T, 1, A->stored_rows) && alike(P, T) && P->type->code == DIO_INT64);
    FILL(P, A, largest, zeros);
    check_storage(P);
    PROMISED(dio_is_dense(T) && dio_is_dense(P) && T->entry_count == P->entry_count);
    PROMISED(!zeros || (T->format == DIO_FULL && P->format == DIO_FULL));
    return info;
}

KERNEL(sum, dio_matrix *T, const dio_matrix *terms, int count, const dio_monoid *add)
{
    PROMISED(count >= 2 && count <= DIO_SUM_TERMS && T->row_count > 1);
    PROMISED(dio_bits_below(T->row_count) + dio_bits_below(T->column_count) <= DIO_SUM_PLACE_BITS);
    for (const dio_matrix *A = terms; A < terms + count; A++) {
        check_input(A);
        PROMISED(A->format == DIO_SPARSE && !A->iso && A->type == add->op->z_type && alike(A, T));
    }
    FILL(terms, count, add);
    PROMISED(T->format == DIO_SPARSE);
    for (int k = 0; k < count; k++)
        check_subset(&terms[k], T);
    return info;
}

/* ---- The wrappers ---- */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */

/* The real kernels are weak, since a build may have no GPU back end. */
#define WRAP_ON(side, name, arguments, ...)                                                      \
    __attribute__((weak)) GrB_Info __real_dio_##side##_##name(const dio_backend *, __VA_ARGS__); \
    GrB_Info __wrap_dio_##side##_##name(const dio_backend *backend, __VA_ARGS__);                \
    GrB_Info __wrap_dio_##side##_##name(const dio_backend *backend, __VA_ARGS__)                 \
    {                                                                                            \
        if (checked_kernel)                                                                      \
            return __real_dio_##side##_##name(backend, LIST arguments);                          \
        checked_kernel = #side " " #name;                                                        \
        const GrB_Info info = check_##name(__real_dio_##side##_##name, backend, LIST arguments); \
        checked_kernel = NULL;                                                                   \
        return info;                                                                             \
    }
#define LIST(...) __VA_ARGS__
#define WRAP(...) WRAP_ON(cpu, __VA_ARGS__) WRAP_ON(gpu, __VA_ARGS__)

typedef dio_matrix *output;
typedef const dio_matrix *input;
typedef const dio_list *items;
typedef const dio_product *semiring;

/* Test/CMakeLists.txt reads the kernels' names from these lines. */
WRAP(convert, (T, A, format), output T, input A, dio_format format)
WRAP(count_rows, (count, A), int64_t *count, input A)
WRAP(inspect, (faults, list, size), dio_list_faults *faults, items list, int64_t size)
WRAP(transpose, (T, A), output T, input A)
WRAP(gather, (T, A, rows, columns), output T, input A, items rows, items columns)
WRAP(scatter, (T, A, rows, columns), output T, input A, items rows, items columns)
WRAP(select, (T, A, f, y, mask), output T, input A, dio_function f, const void *y, dio_mask mask)
WRAP(build, (T, i, j, values, f), output T, items i, items j, input values, dio_function f)
WRAP(sort, (T, P, A, f), output T, output P, input A, dio_function f)
WRAP(apply, (T, A, f, y), output T, input A, dio_function f, const void *y)
WRAP(intersect, (T, A, B, f), output T, input A, input B, dio_function f)
WRAP(unite, (T, A, B, f, fills), output T, input A, input B, dio_function f,
     const void *const *fills)
WRAP(update, (C, mask, f, T, D), output C, dio_mask mask, dio_function f, input T, input D)
WRAP(kronecker, (T, A, B, f), output T, input A, input B, dio_function f)
WRAP(reduce, (sum, A, add), void *sum, input A, const dio_monoid *add)
WRAP(push, (T, U, B, s, most, work), output T, input U, input B, semiring s, int64_t most,
     int64_t *work)
WRAP(pull, (T, U, B, s), output T, input U, input B, semiring s)
WRAP(masked_product, (T, A, B, s), output T, input A, input B, semiring s)
WRAP(product, (T, A, B, s), output T, input A, input B, semiring s)
WRAP(dense_product, (T, A, B, s), output T, input A, input B, semiring s)
WRAP(look_up, (T, A, rows, columns), output T, input A, items rows, items columns)
WRAP(best, (T, P, A, largest, zeros), output T, output P, input A, bool largest, bool zeros)
WRAP(sum, (T, terms, count, add), output T, input terms, int count, const dio_monoid *add)

/* NOLINTEND(bugprone-reserved-identifier) */
