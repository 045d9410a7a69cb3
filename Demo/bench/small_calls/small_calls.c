/* Times calls on operands of ten entries, with whichever libgraphblas it is run on. Each line has a
 * call, the dimension of its operands, its nanoseconds and a checksum of what it left. */
#include <GraphBLAS.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ENTRIES = 10, CALLS = 100, ROUNDS = 30 };

static GrB_Index n, count, rows[ENTRIES], columns[ENTRIES], listed[ENTRIES];
static double values[ENTRIES], x;
static GrB_Vector u, v, mask, w, new_vector;
static GrB_Matrix A, B, C, part, new_matrix;

/* clang-format off */
#define SMALL_CALLS(X) \
    X(vector_new,     GrB_Vector_new(&new_vector, GrB_FP64, n) || GrB_free(&new_vector)) \
    X(matrix_new,     GrB_Matrix_new(&new_matrix, GrB_FP64, n, n) || GrB_free(&new_matrix)) \
    X(vector_dup,     GrB_Vector_dup(&new_vector, u) || GrB_free(&new_vector)) \
    X(matrix_dup,     GrB_Matrix_dup(&new_matrix, A) || GrB_free(&new_matrix)) \
    X(clear,          GrB_Vector_clear(w)) \
    X(wait,           GrB_wait(u, GrB_MATERIALIZE)) \
    X(nvals,          GrB_Vector_nvals(&count, mask)) \
    X(vector_get,     GrB_Vector_extractElement(&x, u, rows[3])) \
    X(matrix_get,     GrB_Matrix_extractElement(&x, A, rows[3], columns[3])) \
    X(vector_set,     GrB_Vector_setElement(w, 20.0, rows[3])) \
    X(matrix_set,     GrB_Matrix_setElement(C, 20.0, rows[3], columns[3])) \
    X(vector_build,   GrB_Vector_clear(w) || GrB_Vector_build(w, rows, values, ENTRIES, NULL)) \
    X(matrix_build,   GrB_Matrix_clear(C) || GrB_Matrix_build(C, columns, rows, values, ENTRIES, NULL)) \
    X(tuples,         GrB_Vector_extractTuples(listed, values, &count, u)) \
    X(vector_sum,     GrB_reduce(&x, NULL, GrB_PLUS_MONOID_FP64, u, NULL)) \
    X(matrix_sum,     GrB_reduce(&x, NULL, GrB_PLUS_MONOID_FP64, A, NULL)) \
    X(reduce_rows,    GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL)) \
    X(vector_apply,   GrB_apply(w, NULL, NULL, GrB_AINV_FP64, u, NULL)) \
    X(apply_in_place, GrB_apply(w, NULL, NULL, GrB_ABS_FP64, w, NULL)) \
    X(apply_scalar,   GrB_apply(w, NULL, NULL, GrB_TIMES_FP64, u, 2.0, NULL)) \
    X(matrix_apply,   GrB_apply(C, NULL, NULL, GrB_AINV_FP64, A, NULL)) \
    X(select,         GrB_select(w, NULL, NULL, GrB_VALUEGT_FP64, u, 4.0, NULL)) \
    X(select_lower,   GrB_select(C, NULL, NULL, GrB_TRIL, A, 0, NULL)) \
    X(vector_add,     GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_FP64, u, v, NULL)) \
    X(add_in_place,   GrB_eWiseAdd(w, NULL, NULL, GrB_MIN_FP64, w, u, NULL)) \
    X(vector_mult,    GrB_eWiseMult(w, NULL, NULL, GrB_TIMES_FP64, u, v, NULL)) \
    X(matrix_add,     GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, A, B, NULL)) \
    X(matrix_mult,    GrB_eWiseMult(C, NULL, NULL, GrB_TIMES_FP64, A, B, NULL)) \
    X(mxv,            GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, u, NULL)) \
    X(vxm,            GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, u, A, NULL)) \
    X(vxm_masked,     GrB_vxm(w, mask, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, u, A, GrB_DESC_RSC)) \
    X(mxm,            GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, NULL)) \
    X(mxm_masked,     GrB_mxm(C, A, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, GrB_DESC_RST1)) \
    X(transpose,      GrB_transpose(C, NULL, NULL, A, NULL)) \
    X(extract,        GrB_extract(part, NULL, NULL, A, columns, ENTRIES, rows, ENTRIES, NULL)) \
    X(extract_column, GrB_extract(w, NULL, NULL, A, GrB_ALL, n, columns[3], NULL)) \
    X(assign_all,     GrB_assign(w, NULL, NULL, 1.0, GrB_ALL, n, NULL)) \
    X(assign_masked,  GrB_assign(w, mask, NULL, 1.0, GrB_ALL, n, GrB_DESC_S)) \
    X(accumulate,     GrB_assign(w, NULL, GrB_PLUS_FP64, u, GrB_ALL, n, NULL)) \
    X(matrix_assign,  GrB_assign(C, NULL, NULL, B, GrB_ALL, n, GrB_ALL, n, NULL))
/* clang-format on */

static void must(int failed)
{
    if (failed) {
        fputs("small_calls: a GraphBLAS call failed\n", stderr);
        exit(EXIT_FAILURE);
    }
}

#define DEFINE(name, call)              \
    static void repeat_##name(void)     \
    {                                   \
        for (int k = 0; k < CALLS; k++) \
            must(call);                 \
    }
SMALL_CALLS(DEFINE)

#define ROW(name, call) {#name, repeat_##name},
static const struct {
    const char *name;
    void (*repeat)(void);
} calls[] = {SMALL_CALLS(ROW)};

static void make_vector(GrB_Vector *vector, const GrB_Index *indices, GrB_Index entries)
{
    must(GrB_Vector_new(vector, GrB_FP64, n) ||
         GrB_Vector_build(*vector, indices, values, entries, NULL));
}

static void make_matrix(GrB_Matrix *M, const GrB_Index *i, const GrB_Index *j)
{
    must(GrB_Matrix_new(M, GrB_FP64, n, n) || GrB_Matrix_build(*M, i, j, values, ENTRIES, NULL));
}

static void make_operands(void)
{
    x = 0;
    count = ENTRIES;
    for (int k = 0; k < ENTRIES; k++) {
        rows[k] = k * n / ENTRIES;
        columns[k] = (7 * k + 2) % ENTRIES * n / ENTRIES;
        listed[k] = 0;
        values[k] = k + 1;
    }
    make_vector(&u, rows, ENTRIES);
    make_vector(&v, columns, ENTRIES);
    make_vector(&w, columns, ENTRIES);
    make_vector(&mask, columns, ENTRIES / 2);
    make_matrix(&A, rows, columns);
    make_matrix(&B, columns, rows);
    make_matrix(&C, rows, columns);
    must(GrB_Matrix_new(&part, GrB_FP64, ENTRIES, ENTRIES));
}

/* Of every output, weighted by position. All values are whole, so it is exact. */
static double checksum(void)
{
    double sum = x + (double)count, entry;
    for (int k = 0; k < ENTRIES; k++) {
        sum += (double)(k * listed[k]);
        if (GrB_Vector_extractElement(&entry, w, rows[k]) == GrB_SUCCESS)
            sum += (k + 2) * entry;
        for (int l = 0; l < ENTRIES; l++) {
            if (GrB_Matrix_extractElement(&entry, C, rows[k], rows[l]) == GrB_SUCCESS)
                sum += (k + 2) * (l * l + 3) * entry;
            if (GrB_Matrix_extractElement(&entry, part, k, l) == GrB_SUCCESS)
                sum += (k + 3) * (l * l + 2) * entry;
        }
    }
    return sum;
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

int main(void)
{
    must(GrB_init(GrB_NONBLOCKING));
    for (n = ENTRIES; n <= 1000; n *= 100) { /* full vectors, and then sparse ones */
        for (size_t k = 0; k < sizeof calls / sizeof *calls; k++) {
            double least = INFINITY;
            make_operands();
            for (int round = 0; round < ROUNDS; round++) {
                const double start = nanoseconds();
                calls[k].repeat();
                least = fmin(least, nanoseconds() - start);
            }
            printf("%s %d %.1f %.0f\n", calls[k].name, (int)n, least / CALLS, checksum());
            GrB_free(&u), GrB_free(&v), GrB_free(&w), GrB_free(&mask);
            GrB_free(&A), GrB_free(&B), GrB_free(&C), GrB_free(&part);
        }
    }
    return GrB_finalize();
}
