/* Selecting bands, with bounds far outside the matrix too. */
#include "tuples.h"

LIBRARY_SUITE(cpu_select);

static bool passes(GrB_IndexUnaryOp op, int64_t i, int64_t j, int64_t y)
{
    if (op == GrB_TRIL || op == GrB_TRIU)
        return op == GrB_TRIL ? j - i <= y : j - i >= y;
    if (op == GrB_DIAG || op == GrB_OFFDIAG)
        return (j - i == y) == (op == GrB_DIAG);
    return op == GrB_COLGT ? j > y : i <= y;
}

static void check_bands(shape kind)
{
    const GrB_IndexUnaryOp ops[] = {GrB_TRIL,    GrB_TRIU,  GrB_DIAG,
                                    GrB_OFFDIAG, GrB_COLGT, GrB_ROWLE};
    tuples entries = draw_entries(kind, 4000);
    const tuple middle = entries.items[entries.count / 2];
    const int64_t bounds[] = {(int64_t)(middle.j - middle.i), (int64_t)middle.i, INT64_MIN,
                              INT64_MAX};
    GrB_Matrix A = build_matrix(&entries);

    for (int choice = 0; choice < 6 * 4; choice++) {
        const GrB_IndexUnaryOp op = ops[choice / 4];
        const int64_t y = bounds[choice % 4];
        tuples want = no_tuples(entries.name, entries.rows, entries.columns);
        for (const tuple *a = entries.items; a < entries.items + entries.count; a++)
            if (passes(op, (int64_t)a->i, (int64_t)a->j, y))
                add_tuple(&want, a->i, a->j, a->value);
        GrB_Matrix C = empty_matrix(&want);
        OK(GrB_Matrix_select_INT64(C, NULL, NULL, op, A, y, NULL));
        expect_tuples(&C, &want);
    }
    OK(GrB_Matrix_free(&A));
    free_tuples(&entries);
}

Test(cpu_select, bands_never_overflow)
{
    for_each_shape(check_bands);
}
