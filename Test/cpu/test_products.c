/* Each product kernel, called directly, against a triple loop. The factors are skewed, and have
 * rows longer than any batch, tile or block of the kernels. */
#include "core/options.h"
#include "cpu/products/products.h"
#include "record/operations.h"
#include "support/support.h"

#include <math.h>

LIBRARY_SUITE(products);

enum { ROWS = 12, INNER = 600, COLUMNS = 535 };

typedef enum { PUSH, PULL, MASKED_PRODUCT, PRODUCT, DENSE_PRODUCT } kernel;
typedef enum { NO_MASK, LISTED, UNLISTED, DENSE, DENSE_COMPLEMENT } mask_kind;

typedef struct {
    kernel kernel;
    dio_opcode add, multiply;
    dio_type_code type, factor_type;
    int rows, A_format, B_format;
    mask_kind mask;
    bool pattern_only;
    int words; /* if not 0: sums are of a user type, which repeats the number in this many doubles
                */
    GrB_Index stride; /* spreads the inner dimension and the columns */
} trial;

static unsigned scramble(int row, int column)
{
    return (unsigned)((row * 1000003ULL + column + 1) * 0x9e3779b97f4a7c15 >> 40);
}

/* A value from 1 to 7, or 0 for no entry. Rows are full, single, empty or sparse in turn. */
static int entry(int row, int column, int format, int seed)
{
    const unsigned random = scramble(row + seed, column);
    const int kind = row % 50;
    const bool present = format == GxB_FULL || kind == 0 || (kind == 1 && column == row) ||
                         (kind > 2 && random % (3 + 2 * kind) == 0);
    return present ? 1 + (int)(random / 256 % 7) : 0;
}

static int left(const trial *t, int i, int k)
{
    return entry(i, k, t->A_format, 0);
}

static int right(const trial *t, int k, int j)
{
    const bool transposed = t->kernel == PULL || t->kernel == MASKED_PRODUCT;
    return transposed ? entry(j, k, t->B_format, 1) : entry(k, j, t->B_format, 1);
}

static bool admitted(const trial *t, int i, int j)
{
    const bool complemented = t->mask == UNLISTED || t->mask == DENSE_COMPLEMENT;
    return t->mask == NO_MASK || (entry(i, j, GxB_SPARSE, 2) != 0) != complemented;
}

static dio_matrix stored(dio_type_code type, int rows, GrB_Index row_stride, int columns,
                         GrB_Index stride, int format, int seed)
{
    GrB_Matrix A;
    dio_matrix storage = {0};
    OK(GrB_Matrix_new(&A, &dio_types[type], rows * row_stride, columns * stride));
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            const int value = entry(i, j, seed == 2 ? GxB_SPARSE : format, seed);
            if (value && GrB_Matrix_setElement_INT32(A, value, i * row_stride, j * stride))
                cr_assert_fail("setElement failed");
        }
    OK(dio_stored_as(&storage, A, format, false, true));
    OK(GrB_Matrix_free(&A));
    return storage;
}

static double term(const trial *t, double x, double y, double k)
{
    if (t->type == DIO_BOOL || t->multiply == DIO_PAIR)
        return 1;
    return t->multiply == DIO_FIRST    ? x
           : t->multiply == DIO_SECOND ? y
           : t->multiply == DIO_PLUS   ? x + y
           : t->multiply == DIO_TIMES  ? x * y
           : t->multiply == DIO_MIN    ? fmin(x, y)
           : t->multiply == DIO_MAX    ? fmax(x, y)
                                       : k;
}

/* Whether T(i, j) is right; `got` is NaN for no entry. */
static bool is_right(const trial *t, int i, int j, double got)
{
    double sum = NAN;
    bool among_terms = false;
    for (int k = 0; k < INNER && admitted(t, i, j); k++) {
        if (!left(t, i, k) || !right(t, k, j))
            continue;
        const double z = term(t, left(t, i, k), right(t, k, j), (double)(k * t->stride));
        among_terms |= z == got;
        sum = t->add == DIO_PLUS && !isnan(sum) ? sum + z
              : t->add == DIO_MIN               ? fmin(sum, z)
                                                : fmax(sum, z);
    }
    if (isnan(sum) || isnan(got))
        return isnan(sum) && isnan(got);
    return t->pattern_only || (t->add == DIO_ANY ? among_terms : sum == got);
}

static int word_count;

static void multiply_into_words(void *z, const void *x, const void *y)
{
    for (int word = 0; word < word_count; word++)
        ((double *)z)[word] = *(const double *)x * *(const double *)y;
}

static void add_words(void *z, const void *x, const void *y)
{
    for (int word = 0; word < word_count; word++)
        ((double *)z)[word] = ((const double *)x)[word] + ((const double *)y)[word];
}

static void check(const trial *t, const dio_matrix *T)
{
    dio_view view;
    OK(dio_view_read(&view, T, DIO_HOST));
    int64_t count = 0;
    for (int i = 0; i < t->rows; i++)
        for (int j = 0; j < COLUMNS; j++) {
            const int64_t position = dio_find(&view, i, (int64_t)(j * t->stride));
            double got = NAN;
            if (position >= 0 && t->words)
                got = ((const double *)dio_value_at(&view, position))[j % t->words];
            else if (position >= 0)
                dio_cast(&got, &dio_types[DIO_FP64], dio_value_at(&view, position), T->type, 1);
            count += position >= 0;
            if (!is_right(t, i, j, got))
                cr_assert_fail("T(%d, %d) = %g: kernel %d, operators %d and %d, type %d, formats "
                               "%d and %d, mask %d, %d threads",
                               i, j, got, t->kernel, t->add, t->multiply, t->type, t->A_format,
                               t->B_format, t->mask, dio_options.parallelism.threads);
        }
    EQUAL(T->entry_count, count);
}

static GrB_Info multiply(const trial *t, dio_matrix *T, const dio_matrix *A, const dio_matrix *B,
                         const dio_product *product)
{
    int64_t work;
    switch (t->kernel) {
    case PUSH:
        return dio_cpu_push(&dio_cpu_backend, T, A, B, product, INT64_MAX, &work);
    case PULL:
        return dio_cpu_pull(&dio_cpu_backend, T, A, B, product);
    case MASKED_PRODUCT:
        return dio_cpu_masked_product(&dio_cpu_backend, T, A, B, product);
    case PRODUCT:
        return dio_cpu_product(&dio_cpu_backend, T, A, B, product);
    default:
        return dio_cpu_dense_product(&dio_cpu_backend, T, A, B, product);
    }
}

/* On one thread, and on several with a task for every few entries. */
static void run_with(trial t, const dio_monoid *add, const dio_operator *multiplier)
{
    const bool transposed = t.kernel == PULL || t.kernel == MASKED_PRODUCT;
    const dio_type *type = add->op->z_type;
    dio_matrix A = stored(t.factor_type, t.rows, 1, INNER, t.stride, t.A_format, 0);
    dio_matrix B = stored(t.factor_type, transposed ? COLUMNS : INNER, t.stride,
                          transposed ? INNER : COLUMNS, t.stride, t.B_format, 1);
    dio_matrix M = stored(DIO_INT16, t.rows, 1, COLUMNS, t.stride,
                          t.mask >= DENSE ? GxB_BITMAP : GxB_HYPERSPARSE, 2);
    const dio_matrix pattern = dio_matrix_pattern(&M);
    const dio_product product = {add,
                                 {.op = multiplier},
                                 .mask = {t.mask == NO_MASK ? NULL
                                          : t.mask >= DENSE ? &M
                                                            : &pattern,
                                          t.mask == UNLISTED || t.mask == DENSE_COMPLEMENT}};
    for (int threads = 1; threads <= 6; threads += 5) {
        dio_options.parallelism = (dio_parallelism){threads, 1};
        dio_matrix T = dio_matrix_shape(type, t.rows, (int64_t)(COLUMNS * t.stride));
        if (t.pattern_only)
            OK(dio_matrix_make_iso(&T, dio_iso_value(&pattern)));
        OK(multiply(&t, &T, &A, &B, &product));
        check(&t, &T);
        dio_matrix_release(&T);
    }
    dio_matrix_release(&A);
    dio_matrix_release(&B);
    dio_matrix_release(&M);
}

static void run(trial t)
{
    const dio_type *type = &dio_types[t.type];
    run_with(t, dio_monoid_of(dio_built_in(t.add, type)), dio_built_in(t.multiply, type));
}

static trial trial_of(kernel which, int A_format, int B_format, mask_kind mask)
{
    return (trial){which,        DIO_PLUS, DIO_TIMES, DIO_FP64, DIO_FP64,
                   .rows = ROWS, A_format, B_format,  mask,     .stride = 1};
}

/* Inlined loops, the general ones with a cast, a count, a position, and the pattern alone. */
static void run_each_kind_of_semiring(trial t)
{
    run(t);
    t.factor_type = DIO_INT8;
    run(t);
    t.multiply = DIO_PAIR;
    run(t);
    t.add = DIO_MAX;
    t.multiply = DIO_SECONDI;
    t.type = DIO_INT64;
    run(t);
    t.pattern_only = true;
    run(t);
}

static void run_each_loop(dio_opcode add, dio_opcode multiplier, dio_type_code type)
{
    const trial trials[] = {trial_of(PULL, GxB_FULL, GxB_SPARSE, NO_MASK),
                            trial_of(PULL, GxB_BITMAP, GxB_SPARSE, NO_MASK),
                            trial_of(PRODUCT, GxB_SPARSE, GxB_SPARSE, NO_MASK),
                            trial_of(DENSE_PRODUCT, GxB_SPARSE, GxB_FULL, NO_MASK)};
    for (int64_t n = 0; n < DIO_LENGTH(trials); n++) {
        trial t = trials[n];
        t.add = add;
        t.multiply = multiplier;
        t.type = t.factor_type = type;
        t.rows = t.kernel == PULL && t.A_format == GxB_FULL ? 1 : 4;
        run(t);
    }
}

Test(products, every_inlined_semiring_agrees_with_its_operators)
{
    const dio_type_code types[] = {DIO_INT32,  DIO_INT64, DIO_UINT32,
                                   DIO_UINT64, DIO_FP32,  DIO_FP64};
    const dio_opcode pairs[][2] = {
        {DIO_PLUS, DIO_TIMES}, {DIO_PLUS, DIO_FIRST}, {DIO_PLUS, DIO_SECOND}, {DIO_PLUS, DIO_PAIR},
        {DIO_MIN, DIO_PLUS},   {DIO_MIN, DIO_FIRST},  {DIO_MIN, DIO_SECOND},  {DIO_MAX, DIO_FIRST},
        {DIO_MAX, DIO_SECOND}, {DIO_ANY, DIO_FIRST},  {DIO_ANY, DIO_SECOND}};
    for (int64_t n = 0; n < DIO_LENGTH(pairs); n++)
        for (int64_t type = 0; type < DIO_LENGTH(types); type++)
            run_each_loop(pairs[n][0], pairs[n][1], types[type]);
    for (int type = 0; type < 2; type++) {
        run_each_loop(DIO_MAX, DIO_PLUS, types[type]);
        run_each_loop(DIO_MAX, DIO_MIN, types[type]);
        run_each_loop(DIO_MAX, DIO_PLUS, types[4 + type]);
        run_each_loop(DIO_MAX, DIO_MIN, types[4 + type]);
        run_each_loop(DIO_MIN, DIO_MAX, types[4 + type]);
        run_each_loop(DIO_MAX, DIO_TIMES, types[4 + type]);
        run_each_loop(DIO_MIN, DIO_SECONDI, types[type]);
        run_each_loop(DIO_ANY, DIO_FIRSTJ, types[type]);
    }
    run_each_loop(DIO_LOR, DIO_LAND, DIO_BOOL);
}

static void run_compressed(kernel which, int rows, mask_kind mask)
{
    trial t = trial_of(which, GxB_SPARSE, GxB_SPARSE, mask);
    t.rows = rows;
    run_each_kind_of_semiring(t);
    t.stride = (GrB_Index)1 << 50;
    t.B_format = GxB_HYPERSPARSE;
    if (mask < DENSE)
        run_each_kind_of_semiring(t);
}

Test(products, push_divides_a_row_among_threads_under_any_mask_and_at_any_width)
{
    for (mask_kind mask = NO_MASK; mask <= DENSE_COMPLEMENT; mask++) {
        run_compressed(PUSH, 1, mask);
        run_compressed(PUSH, 5, mask);
    }
}

/* The first row of the left factor is full, so it has far more terms than there are columns. */
Test(products, a_large_frontier_under_any_gets_one_of_its_terms_in_each_column)
{
    const dio_opcode multipliers[] = {DIO_FIRST, DIO_SECOND, DIO_SECONDI};
    const dio_type_code types[] = {DIO_INT32, DIO_INT64};
    for (mask_kind mask = NO_MASK; mask <= DENSE_COMPLEMENT; mask++)
        for (int n = 0; n < 6; n++) {
            trial t = trial_of(PUSH, GxB_SPARSE, n < 3 ? GxB_SPARSE : GxB_HYPERSPARSE, mask);
            t.rows = 1 + n % 2 * 3;
            t.add = DIO_ANY;
            t.multiply = multipliers[n % 3];
            t.type = t.factor_type = types[(n + mask) % 2];
            run(t);
        }
}

Test(products, the_product_takes_any_mask_at_any_width)
{
    for (mask_kind mask = NO_MASK; mask <= DENSE_COMPLEMENT; mask++)
        run_compressed(PRODUCT, ROWS, mask);
}

Test(products, pull_divides_long_rows_among_threads)
{
    const mask_kind masks[] = {NO_MASK, DENSE, DENSE_COMPLEMENT};
    for (int64_t n = 0; n < DIO_LENGTH(masks); n++) {
        run_each_kind_of_semiring(trial_of(PULL, GxB_FULL, GxB_SPARSE, masks[n]));
        run_each_kind_of_semiring(trial_of(PULL, GxB_BITMAP, GxB_SPARSE, masks[n]));
    }
}

Test(products, pull_takes_several_rows_in_bands)
{
    const mask_kind masks[] = {NO_MASK, DENSE, DENSE_COMPLEMENT};
    const dio_opcode monoids[] = {DIO_PLUS, DIO_MIN, DIO_MAX};
    const dio_type_code types[] = {DIO_FP64, DIO_UINT32, DIO_FP32, DIO_INT64};
    const int row_counts[] = {2, 4, 5, 8, 19};
    for (int n = 0; n < 30; n++) {
        trial t = trial_of(PULL, n % 2 ? GxB_BITMAP : GxB_FULL, GxB_SPARSE, masks[n % 3]);
        t.add = monoids[n / 3 % 3];
        t.type = t.factor_type = types[n / 2 % 4];
        t.multiply = n % 2 || t.add == DIO_MAX ? DIO_FIRST
                     : t.add == DIO_MIN        ? DIO_PLUS
                                               : DIO_TIMES;
        t.rows = row_counts[n % 5];
        run(t);
    }
}

Test(products, the_masked_product_takes_factors_of_any_format)
{
    run_compressed(MASKED_PRODUCT, ROWS, LISTED);
    for (int A_format = GxB_SPARSE; A_format <= GxB_FULL; A_format *= 2)
        for (int B_format = GxB_HYPERSPARSE; B_format <= GxB_FULL; B_format *= 2)
            run_each_kind_of_semiring(trial_of(MASKED_PRODUCT, A_format, B_format, LISTED));
}

Test(products, the_dense_product_divides_many_rows_or_the_columns_of_one)
{
    for (int format = GxB_BITMAP; format <= GxB_FULL; format *= 2) {
        trial t = trial_of(DENSE_PRODUCT, GxB_SPARSE, format, NO_MASK);
        run_each_kind_of_semiring(t);
        t.rows = 1;
        run_each_kind_of_semiring(t);
    }
}

/* The sizes are those of a full batch, of a shorter one, and of a value too large for the stack. */
Test(products, every_kernel_sums_user_types_of_any_size)
{
    static const double zero[520];
    const int sizes[] = {2, 5, 520};
    const trial trials[] = {trial_of(PUSH, GxB_SPARSE, GxB_SPARSE, NO_MASK),
                            trial_of(PULL, GxB_FULL, GxB_SPARSE, NO_MASK),
                            trial_of(PULL, GxB_BITMAP, GxB_SPARSE, DENSE),
                            trial_of(MASKED_PRODUCT, GxB_SPARSE, GxB_SPARSE, LISTED),
                            trial_of(MASKED_PRODUCT, GxB_SPARSE, GxB_FULL, LISTED),
                            trial_of(PRODUCT, GxB_SPARSE, GxB_SPARSE, UNLISTED),
                            trial_of(PRODUCT, GxB_SPARSE, GxB_SPARSE, LISTED),
                            trial_of(DENSE_PRODUCT, GxB_SPARSE, GxB_FULL, NO_MASK)};
    for (int64_t size = 0; size < DIO_LENGTH(sizes); size++) {
        GrB_Type type;
        GrB_BinaryOp plus, times;
        GrB_Monoid add;
        word_count = sizes[size];
        OK(GrB_Type_new(&type, word_count * sizeof(double)));
        OK(GrB_BinaryOp_new(&plus, add_words, type, type, type));
        OK(GrB_BinaryOp_new(&times, multiply_into_words, type, GrB_FP64, GrB_FP64));
        OK(GrB_Monoid_new_UDT(&add, plus, (void *)zero));
        for (int64_t n = 0; n < DIO_LENGTH(trials); n++) {
            trial t = trials[n];
            t.words = word_count;
            t.rows = 4;
            run_with(t, add, times);
        }
        OK(GrB_Monoid_free(&add));
        OK(GrB_BinaryOp_free(&plus));
        OK(GrB_BinaryOp_free(&times));
        OK(GrB_Type_free(&type));
    }
}
