/* Cases of the operations that lay entries out anew: diag, concat, split, reshape and resize. */
#include "driver/driver.h"

#include <inttypes.h>

static void matrix_from_diagonal(void)
{
    const type_code type = pick_type(), result = pick_type();
    shape form;
    do /* the model's matrix is square */
        form = draw_shape(true, LARGEST_SIZE / 4);
    while (form.rows.count > 400);
    const operand *v = draw_operand("v", type, form);
    const int64_t k =
        draw(8) ? draw_between(-3, 3) : draw_between(-LARGEST_SIZE / 4, LARGEST_SIZE / 4);
    const dense T = model_diagonal_matrix(v->content, k);
    say("\n  diagonal %" PRId64, k);
    if (draw(2)) {
        operand *C = operand_new("C", T);
        CALL(GrB_Matrix_diag(&C->matrix, v->vector, k));
    } else {
        operand *C = draw_operand("C", result, matrix_shape(T.rows, T.columns));
        CALL(GxB_Matrix_diag(C->matrix, v->vector, k, NULL));
        C->content = model_cast(result, T);
    }
}

static void vector_from_diagonal(void)
{
    const shape form = draw_shape(false, LARGEST_SIZE);
    const operand *A = draw_operand("A", pick_type(), form);
    const int64_t i = draw_index(form.rows);
    const int64_t k = draw(2) ? draw_between(-3, 3) : draw_index(form.columns) - i;
    const dense t = model_diagonal_vector(A->content, k);
    say("\n  diagonal %" PRId64, k);
    operand *v = draw_operand("v", pick_type(), vector_shape(t.rows));
    CALL(GxB_Vector_diag(v->vector, A->matrix, k, NULL));
    v->content = model_cast(v->content.type, t);
}

void case_diag(void)
{
    if (draw(2))
        matrix_from_diagonal();
    else
        vector_from_diagonal();
}

enum { MOST_PIECES = 3 };

typedef struct {
    int64_t count;
    GrB_Index sizes[MOST_PIECES];
    selection pieces[MOST_PIECES];
} partition;

static partition draw_partition(const char *name, axis whole)
{
    partition p = {.count = draw_between(1, MOST_PIECES)};
    say("\n  %s:", name);
    for (int64_t k = 0, start = 0; k < p.count; start += p.sizes[k++]) {
        p.sizes[k] = k == p.count - 1 ? whole.size - start : draw(whole.size - start + 1);
        p.pieces[k] = select_range(whole, start, 1, p.sizes[k]);
        say(" %" PRIu64, p.sizes[k]);
    }
    return p;
}

void case_concat(void)
{
    const type_code tile_types[2] = {theme.type, pick_type()};
    const shape form = draw_shape(false, LARGEST_SIZE);
    const partition rows = draw_partition("heights", form.rows);
    const partition columns = draw_partition("widths", form.columns);
    dense T = dense_new(pick_type(), form.rows, form.columns);
    GrB_Matrix tiles[MOST_PIECES * MOST_PIECES];
    for (int64_t k = 0; k < rows.count * columns.count; k++) {
        const selection down = rows.pieces[k / columns.count],
                        across = columns.pieces[k % columns.count];
        const operand *tile =
            draw_operand("tile", DRAW_FROM(tile_types), matrix_shape(down.picked, across.picked));
        tiles[k] = tile->matrix;
        T = model_overwrite(T, tile->content, down, across);
    }
    forbid_aliases();
    operand *C = draw_operand("C", T.type, form);
    CALL(GxB_Matrix_concat(C->matrix, tiles, rows.count, columns.count, NULL));
    C->content = T;
}

void case_split(void)
{
    const shape form = draw_shape(false, LARGEST_SIZE);
    const operand *A = draw_operand("A", pick_type(), form);
    const partition rows = draw_partition("heights", form.rows);
    const partition columns = draw_partition("widths", form.columns);
    GrB_Matrix tiles[MOST_PIECES * MOST_PIECES] = {0};
    CALL(GxB_Matrix_split(tiles, rows.count, columns.count, rows.sizes, columns.sizes, A->matrix,
                          NULL));
    for (int64_t k = 0; k < rows.count * columns.count; k++) {
        const dense tile = model_extract(A->content, rows.pieces[k / columns.count],
                                         columns.pieces[k % columns.count]);
        if (!tiles[k])
            fail("tile %" PRId64 " is null", k);
        operand_new("a tile", tile)->matrix = tiles[k];
    }
}

/* At most 2^30 also for zero, which everything divides. */
static int64_t draw_divisor(int64_t number)
{
    int64_t divisor = 1;
    for (int tries = 0; tries < 10; tries++) {
        const int64_t factor = draw_between(2, 8);
        if (number / divisor % factor == 0)
            divisor *= factor;
    }
    return draw(2) || number == 0 ? divisor : number / divisor;
}

void case_reshape(void)
{
    shape form = draw_shape(false, (int64_t)1 << 30);
    /* Scattered entries may each get a row and a column of the model's result to themselves. */
    if (form.rows.count * form.columns.count > 400)
        form = matrix_shape(plain_axis(form.rows.count), plain_axis(form.columns.count));
    operand *A = draw_operand("A", pick_type(), form);
    if (!is_plain(form.rows) || !is_plain(form.columns))
        set_sparsity(A, GxB_AUTO_SPARSITY);

    int64_t rows = draw_divisor(form.rows.size);
    rows *= draw_divisor(form.columns.size);
    const int64_t columns = form.rows.size * form.columns.size / rows;
    const bool by_column = draw(2);
    say("\n  to %" PRId64 " by %" PRId64 ", by %s", rows, columns, by_column ? "column" : "row");
    const dense T = by_column ? model_transpose(model_reshape(input(A, true), columns, rows))
                              : model_reshape(A->content, rows, columns);
    if (draw(2)) {
        operand *C = operand_new("C", T);
        CALL(GxB_Matrix_reshapeDup(&C->matrix, A->matrix, by_column, rows, columns, NULL));
    } else {
        keep_duplicate(A);
        CALL(GxB_Matrix_reshape(A->matrix, by_column, rows, columns, NULL));
        A->content = T;
    }
}

static int64_t draw_new_size(axis old)
{
    const int64_t grown = old.size + draw_between(1, 9);
    const int64_t shrunk = draw_index(old);
    const int64_t sizes[] = {old.size, shrunk, shrunk, grown < LARGEST_SIZE ? grown : 1,
                             draw(2) ? LARGEST_SIZE : 1};
    return DRAW_FROM(sizes);
}

void case_resize(void)
{
    operand *A = draw_operand("A", pick_type(), draw_shape(draw(3) == 0, LARGEST_SIZE));
    if (draw(4) == 0)
        keep_duplicate(A);
    for (int64_t rounds = draw_between(1, 3); rounds > 0; rounds--) {
        const int64_t rows = draw_new_size(A->content.rows);
        const int64_t columns = A->vector ? 1 : draw_new_size(A->content.columns);
        say("\n  to %" PRId64 " by %" PRId64, rows, columns);
        if (rows == LARGEST_SIZE || columns == LARGEST_SIZE)
            set_sparsity(A, GxB_HYPERSPARSE | GxB_SPARSE);
        CALL(A->vector ? GrB_Vector_resize(A->vector, rows)
                       : GrB_Matrix_resize(A->matrix, rows, columns));
        A->content = model_resize(A->content, rows, columns);
        if (draw(2))
            edit_entries(A, draw_between(1, 6));
    }
}
