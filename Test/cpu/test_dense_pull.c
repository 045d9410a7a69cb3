/* A full matrix of several rows times a compressed one, against a loop over the tuples. */
#include "tuples.h"

#include <string.h>

LIBRARY_SUITE(dense_pull);

enum { INNER = 90, COLUMNS = 70, ENTRIES = 2500 };

typedef struct {
    GrB_Semiring semiring;
    int x, y, i, k, j; /* a term is this combination of the two values and the three indices */
} multiplier;

typedef struct {
    GrB_Index rows;
    GrB_Index gap; /* between the columns that have entries */
    bool X_by_column, B_by_column, masked, hypersparse;
} layout;

static int64_t left_at(GrB_Index i, GrB_Index k)
{
    return (int64_t)((i * 31 + k * 17) % 1009);
}

/* C<M> = X * B. A multiplier that reads no values of X is left to other methods. */
static void check(multiplier m, layout form, const char *line)
{
    tuples left = no_tuples("", form.rows, INNER), right = no_tuples("", INNER, COLUMNS * form.gap);
    tuples want = no_tuples("product", form.rows, right.columns), admitted = want;
    for (GrB_Index n = 0; n < form.rows * INNER; n++)
        add_tuple(&left, n / INNER, n % INNER, left_at(n / INNER, n % INNER));
    for (int n = 0; n < ENTRIES; n++)
        add_tuple(&right, draw_below(INNER), form.gap * draw_below(COLUMNS), n);
    settle(&right);
    for (GrB_Index i = 0; i < form.rows; i++)
        for (GrB_Index j = 0; j < right.columns; j += form.gap) {
            if (form.masked && (i + j) % 5 == 0)
                continue;
            int64_t sum = 0;
            for (GrB_Index k = 0; k < INNER; k++) {
                const tuple *b = find_tuple(&right, k, j);
                if (b)
                    sum += m.x * left_at(i, k) + m.y * b->value +
                           (int64_t)(m.i * i + m.k * k + m.j * j);
            }
            add_tuple(&want, i, j, sum);
            add_tuple(&admitted, i, j, 1);
        }

    GrB_Matrix X = build_matrix(&left), B = build_matrix(&right), M = build_matrix(&admitted);
    GrB_Matrix C = empty_matrix(&want);
    OK(GrB_set(X, GxB_FULL, GxB_SPARSITY_CONTROL));
    OK(GrB_set(X, form.X_by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_set(B, form.B_by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_set(B, form.hypersparse ? GxB_HYPERSPARSE : GxB_SPARSE, GxB_SPARSITY_CONTROL));
    bool taken = false;
    for (int call = 0; call < 3; call++) { /* by the last, the transpose of B has been repaid */
        OK(GrB_mxm(C, form.masked ? M : NULL, NULL, m.semiring, X, B, GrB_DESC_RS));
        taken |= strstr(line, "dense pull") != NULL;
    }
    cr_assert(taken || !m.x, "%s", line);
    expect_tuples(&C, &want);
    GrB_free(&X), GrB_free(&B), GrB_free(&M);
    free_tuples(&left), free_tuples(&right), free_tuples(&admitted);
}

Test(dense_pull, the_operator_sees_its_arguments_and_indices_the_right_way_round)
{
    const multiplier multipliers[] = {
        {GxB_PLUS_FIRST_INT64, .x = 1},  {GxB_PLUS_MINUS_INT64, .x = 1, .y = -1},
        {GxB_PLUS_SECOND_INT64, .y = 1}, {GxB_PLUS_FIRSTI_INT64, .i = 1},
        {GxB_PLUS_FIRSTJ_INT64, .k = 1}, {GxB_PLUS_SECONDJ_INT64, .j = 1}};
    const layout layouts[] = {{16, .gap = 1},
                              {37, 2, .masked = true},
                              {21, 1, .B_by_column = true, .masked = true},
                              {16, 3, .B_by_column = true, .hypersparse = true},
                              {19, 1, .X_by_column = true}};
    use_device(DxB_DEVICE_CPU);
    const char *line = capture_trace();
    for (size_t m = 0; m < sizeof multipliers / sizeof *multipliers; m++)
        for (size_t n = 0; n < sizeof layouts / sizeof *layouts; n++)
            check(multipliers[m], layouts[n], line);
}
