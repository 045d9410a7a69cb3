/* Small matrices and vectors written as text. */
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PLACES = 1024 };

typedef struct {
    int rows, columns, entry_count;
    bool present[MOST_PLACES];
    double values[MOST_PLACES];
} picture;

static picture parse(const char *text)
{
    picture P = {.rows = 1};
    int places = 0;
    for (const char *next = text; *next;) {
        char *end = NULL;
        const double value = strtod(next, &end);
        if (end == next && *next != '.') {
            P.rows += *next++ == ';';
            continue;
        }
        if (places == MOST_PLACES)
            cr_assert_fail("too many places in \"%s\"", text);
        P.present[places] = end != next;
        P.entry_count += end != next;
        P.values[places++] = value;
        next = end == next ? next + 1 : end;
    }
    P.columns = places / P.rows;
    if (places % P.rows)
        cr_assert_fail("rows of unequal length in \"%s\"", text);
    return P;
}

GrB_Matrix matrix_of(GrB_Type type, const char *text)
{
    const picture P = parse(text);
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, type, P.rows, P.columns));
    for (int k = 0; k < P.rows * P.columns; k++)
        if (P.present[k])
            OK(GrB_Matrix_setElement_FP64(A, P.values[k], k / P.columns, k % P.columns));
    OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    return A;
}

GrB_Vector vector_of(GrB_Type type, const char *text)
{
    const picture P = parse(text);
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, type, P.columns));
    for (int k = 0; k < P.columns; k++)
        if (P.present[k])
            OK(GrB_Vector_setElement_FP64(v, P.values[k], k));
    OK(GrB_Vector_wait(v, GrB_MATERIALIZE));
    return v;
}

/* `info` and `got` are what extractElement gave for place k. */
static void check_place(const char *file, int line, const picture *P, int k, GrB_Info info,
                        double got)
{
    const int i = k / P->columns, j = k % P->columns;
    const double want = P->values[k];
    if (info != GrB_NO_VALUE)
        check_info(file, line, "extractElement", info, GrB_SUCCESS, NULL);
    if (info == GrB_NO_VALUE && P->present[k])
        cr_assert_fail("%s:%d: (%d, %d) is absent, not %g", file, line, i, j, want);
    if (info == GrB_SUCCESS && !P->present[k])
        cr_assert_fail("%s:%d: (%d, %d) is %g, not absent", file, line, i, j, got);
    if (info == GrB_SUCCESS && got != want && !(isnan(got) && isnan(want)))
        cr_assert_fail("%s:%d: (%d, %d) is %.17g, not %.17g", file, line, i, j, got, want);
}

void check_matrix(const char *file, int line, GrB_Matrix A, const char *text)
{
    const picture P = parse(text);
    GrB_Index rows = 0, columns = 0;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    check_equal(file, line, "the row count", (int64_t)rows, P.rows);
    check_equal(file, line, "the column count", (int64_t)columns, P.columns);
    for (int k = 0; k < P.rows * P.columns; k++) {
        double got = 0;
        const GrB_Info info = GrB_Matrix_extractElement_FP64(&got, A, k / P.columns, k % P.columns);
        check_place(file, line, &P, k, info, got);
    }
    check_equal(file, line, "the entry count", matrix_count(A), P.entry_count);
}

void check_vector(const char *file, int line, GrB_Vector v, const char *text)
{
    const picture P = parse(text);
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, v));
    check_equal(file, line, "the size", (int64_t)size, P.columns);
    for (int k = 0; k < P.columns; k++) {
        double got = 0;
        const GrB_Info info = GrB_Vector_extractElement_FP64(&got, v, k);
        check_place(file, line, &P, k, info, got);
    }
    check_equal(file, line, "the entry count", vector_count(v), P.entry_count);
}
