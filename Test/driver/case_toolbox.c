/* Cases of the toolbox: sums, the best of each row, batches of places, and layouts. */
#include "driver/driver.h"

#include <inttypes.h>
#include <math.h>

void case_sum(void)
{
    enum { MOST_OPERANDS = 5, MOST_TERMS = 70 };
    const function monoid = pick_monoid();
    const type_code types[] = {pick_type(), pick_type()};
    const shape form = draw_shape(false, draw(4) ? 1 << 20 : LARGEST_SIZE);
    const bool transpose = draw(4) == 0, compressed = draw(3);
    const int64_t operand_count = draw_between(1, MOST_OPERANDS);
    operand **operands = model_allocate(operand_count, sizeof(operand *));
    for (int64_t k = 0; k < operand_count; k++) {
        operands[k] = draw_operand("a term", types[k % 2], transposed_if(transpose, form));
        if (compressed)
            set_sparsity(operands[k], GxB_SPARSE | GxB_HYPERSPARSE);
    }

    /* Long products would leave the exact range, and long lists of choices the model's memory. */
    const bool may_be_long = monoid.code != OP_TIMES && monoid.code != OP_ANY;
    const int64_t count = draw(may_be_long && draw(8) == 0 ? MOST_TERMS : 9);
    GrB_Matrix terms[MOST_TERMS];
    dense T = dense_new(monoid.type, form.rows, form.columns);
    for (int64_t k = 0; k < count; k++) {
        terms[k] = operands[k % operand_count]->matrix;
        T = model_ewise_add(monoid, T, input(operands[k % operand_count], transpose));
    }
    say("\n  %" PRId64 " terms", count);
    const output out = draw_output(form, transpose, false);
    CALL(DxB_Matrix_sum(MATRIX_OUT(out), monoid_handle(monoid), terms, count, out.descriptor));
    expect_written(out, T);
}

static bool is_nan(value x)
{
    return is_floating(x.type) && isnan(x.real);
}

static void use_real_type(void)
{
    if (is_user(theme.type) || is_complex(theme.type))
        theme.type = is_user(theme.type) ? T_FP32 : T_FP64;
    theme.mixed_types = false;
}

void case_best(void)
{
    use_real_type();
    const bool largest = pick(2), zeros = draw(2), transpose = draw(3) == 0;
    const function better = {largest ? OP_GT : OP_LT, theme.type};
    shape form;
    do
        form = draw_shape(false, LARGEST_SIZE);
    while (zeros && !(is_plain(form.rows) && is_plain(form.columns)));
    const operand *A = draw_operand("A", theme.type, transposed_if(transpose, form));
    forbid_aliases();
    operand *values = draw_operand("values", theme.type, vector_shape(form.rows));
    forbid_aliases();
    operand *positions = draw_operand("positions", T_INT64, vector_shape(form.rows));
    say("\n  largest %d, zeros %d", largest, zeros);
    GrB_Descriptor descriptor = descriptor_for((write_rule){0}, transpose, false);
    CALL((largest ? DxB_Matrix_argmax : DxB_Matrix_argmin)(
        values->vector, positions->vector, A->matrix, (DxB_Absent)zeros, descriptor));

    const dense X = input(A, transpose);
    values->content = dense_new(theme.type, form.rows, plain_axis(1));
    positions->content = dense_new(T_INT64, form.rows, plain_axis(1));
    FOR_EACH_PLACE (X, i, j) {
        const value x = zeros && !at(X, i, j)->type ? integer_value(X.type, 0) : *at(X, i, j);
        value *best = at(values->content, i, 0);
        if (x.type &&
            (!best->type || (is_nan(*best) && !is_nan(x)) || is_true(evaluate(better, x, *best)))) {
            *best = x;
            *at(positions->content, i, 0) = integer_value(T_INT64, X.columns.indices[j]);
        }
    }
}

void case_topk(void)
{
    limit_values(SMALL);
    const function before = pick_function(ORDER, "order");
    const shape form = draw_shape(false, LARGEST_SIZE);
    const bool transpose = draw(3) == 0;
    const int64_t k = draw(6);
    const operand *A = draw_operand("A", pick_type(), transposed_if(transpose, form));
    const shape result = matrix_shape(form.rows, plain_axis(k));
    forbid_aliases();
    operand *values = draw_operand("values", A->content.type, result);
    forbid_aliases();
    operand *positions = draw_operand("positions", T_INT64, result);
    GrB_Descriptor descriptor = descriptor_for((write_rule){0}, transpose, false);
    CALL(DxB_Matrix_topk(values->matrix, positions->matrix, binary_handle(before), A->matrix, k,
                         descriptor));

    dense origins;
    const dense sorted = model_sort(&origins, before, input(A, transpose));
    values->content = dense_new(sorted.type, result.rows, result.columns);
    positions->content = dense_new(T_INT64, result.rows, result.columns);
    FOR_EACH_PLACE (sorted, i, j) {
        if (j < k) {
            *at(values->content, i, j) = *at(sorted, i, j);
            *at(positions->content, i, j) = *at(origins, i, j);
        }
    }
}

/* Places of a matrix, in no order and with repeats, as arrays and as positions in the model. */
typedef struct {
    shape form;
    GrB_Vector rows, columns;
    int64_t *positions;
} places;

static dense new_array(type_code type, int64_t length)
{
    return dense_new(type, plain_axis(length), plain_axis(1));
}

/* Unlike operand_holding, this edits nothing afterwards. */
static operand *exact_operand(const char *name, dense content, shape form)
{
    operand *A = empty_operand(name, content.type, form);
    tuples list = tuples_new(content.type, entry_count(content));
    FOR_EACH_PLACE (content, i, j)
        if (at(content, i, j)->type)
            append_tuple(&list, place_of(content, i, j), *at(content, i, j));
    MUST(build_from(A, list, NULL));
    A->content = content;
    return A;
}

static operand *array_holding(const char *name, dense content)
{
    return exact_operand(name, content, vector_shape(content.rows));
}

static places draw_places(shape form, type_code index_type)
{
    const int64_t all = form.rows.count * form.columns.count;
    const int64_t count = all == 0 ? 0 : draw(draw(4) ? 40 : 3000);
    const bool fit = form.rows.size <= INT32_MAX && form.columns.size <= INT32_MAX;
    const type_code type = fit ? index_type : T_UINT64;
    const dense rows = new_array(type, count), columns = new_array(type, count);
    int64_t *positions = model_allocate(count, sizeof *positions);
    for (int64_t k = 0; k < count; k++) {
        positions[k] = k > 0 && draw(4) == 0 ? positions[draw(k)] : draw(all);
        rows.values[k] = integer_value(type, form.rows.indices[positions[k] / form.columns.count]);
        columns.values[k] =
            integer_value(type, form.columns.indices[positions[k] % form.columns.count]);
    }
    const places result = {vector_shape(rows.rows), array_holding("rows", rows)->vector,
                           array_holding("columns", columns)->vector, positions};
    forbid_aliases();
    return result;
}

static operand *draw_array(type_code type, int64_t length)
{
    const dense content = new_array(type, length);
    const bool same = draw(4) == 0;
    for (int64_t k = 0; k < length; k++)
        content.values[k] = same && k > 0 ? content.values[0] : draw_value(type);
    return array_holding("values", content);
}

static const type_code index_types[] = {T_INT32, T_INT64, T_UINT32, T_UINT64};

void case_batch(void)
{
    const type_code index_type = PICK_FROM(index_types), type = pick_type();
    const shape form = draw_shape(false, LARGEST_SIZE);
    operand *A = draw_operand("A", pick_type(), form);
    const places batch = draw_places(form, index_type);
    const int64_t count = batch.form.rows.count, action = draw(3);
    if (draw(4) == 0)
        keep_duplicate(A);
    operand *x = draw_array(type, count);
    if (action == 0) {
        const value fill = draw(2) ? draw_value(type) : (value){0};
        GrB_Scalar fill_object = fill.type || draw(2) ? scalar_holding(fill, type)->scalar : NULL;
        CALL(DxB_Matrix_extractElements(x->vector, A->matrix, batch.rows, batch.columns,
                                        fill_object));
        for (int64_t k = 0; k < count; k++) {
            const value found = A->content.values[batch.positions[k]];
            x->content.values[k] = found.type ? cast(type, found) : fill;
        }
        return;
    }
    CALL(action == 1 ? DxB_Matrix_setElements(A->matrix, batch.rows, batch.columns, x->vector)
                     : DxB_Matrix_removeElements(A->matrix, batch.rows, batch.columns));
    for (int64_t k = 0; k < count; k++)
        A->content.values[batch.positions[k]] =
            action == 1 ? cast(A->content.type, x->content.values[k]) : (value){0};
}

/* Replaces B's matrix, which the trial then compares with `content`. */
static void import_into(operand *B, const DxB_Arrays *arrays, GrB_BinaryOp dup, dense content)
{
    GrB_Matrix imported = NULL;
    CALL(DxB_Matrix_import(&imported, NULL, arrays, dup));
    MUST(GrB_Matrix_free(&B->matrix));
    B->matrix = imported;
    B->content = content;
}

/* COO or CSR arrays whose entries are in no order, and repeat. */
void case_import(void)
{
    const type_code index_type = PICK_FROM(index_types);
    const shape form = draw_shape(false, LARGEST_SIZE);
    const places batch = draw_places(form, index_type);
    const int64_t count = batch.form.rows.count;
    const operand *x = draw_array(theme.type, count);
    DxB_Arrays arrays = {.nrows = form.rows.size, .ncols = form.columns.size, .values = x->vector};
    int64_t *order = model_allocate(count, sizeof *order);

    if (is_plain(form.rows) && draw(2)) {
        const dense offsets = new_array(index_type, form.rows.count + 1);
        const dense columns = new_array(T_INT64, count), ids = new_array(index_type, count);
        int64_t p = 0;
        for (int64_t i = 0; i <= form.rows.count; i++) {
            offsets.values[i] = integer_value(index_type, p);
            for (int64_t k = 0; k < count; k++) {
                if (batch.positions[k] / form.columns.count != i)
                    continue;
                const int64_t j = form.columns.indices[batch.positions[k] % form.columns.count];
                columns.values[p] = integer_value(T_INT64, j);
                ids.values[p] = integer_value(index_type, k);
                order[p++] = batch.positions[k];
            }
        }
        arrays.layout = DxB_CSR;
        arrays.offsets = array_holding("offsets", offsets)->vector;
        arrays.columns = array_holding("their columns", columns)->vector;
        arrays.edge_ids = array_holding("edge_ids", ids)->vector;
    } else {
        arrays.rows = batch.rows;
        arrays.columns = batch.columns;
        order = batch.positions;
    }

    const dense T = dense_new(theme.type, form.rows, form.columns);
    bool in_order = true, sorted, unique;
    for (int64_t k = 0; k < count; k++) {
        T.values[batch.positions[k]] = x->content.values[k];
        in_order &= k == 0 || order[k - 1] <= order[k];
    }
    CALL(DxB_Arrays_check(&sorted, &unique, &arrays));
    if (sorted != in_order || unique != (entry_count(T) == count))
        fail("the check says sorted %d and unique %d", sorted, unique);
    import_into(empty_operand("B", theme.type, form), &arrays, GxB_IGNORE_DUP, T);
}

/* Out to any layout and back. */
void case_export(void)
{
    DxB_Arrays arrays = {.layout = (DxB_Layout)pick(is_user(theme.type) ? 3 : 9)};
    const bool narrow = pick(2);
    shape form;
    do
        form = draw_shape(false, arrays.layout == DxB_COO && !narrow ? LARGEST_SIZE : 1 << 20);
    while (arrays.layout > DxB_CSC && !(is_plain(form.rows) && is_plain(form.columns)));
    dense content = draw_content(theme.type, form, true);
    if (arrays.layout == DxB_HYB)
        arrays.ell_width = draw(4);
    if (arrays.layout == DxB_BLOCK_DIAGONAL) {
        arrays.block_nrows = draw_between(1, 9);
        arrays.block_ncols = draw_between(1, 9);
        FOR_EACH_PLACE (content, i, j)
            if (i / arrays.block_nrows != j / arrays.block_ncols)
                *at(content, i, j) = (value){0};
    }
    const operand *A = arrays.layout == DxB_BLOCK_DIAGONAL ? exact_operand("A", content, form)
                                                           : operand_holding("A", content, false);
    operand *B = empty_operand("B", theme.type, form);
    say("\n  layout %d", arrays.layout);
    CALL(DxB_Matrix_export(&arrays, narrow ? GrB_INT32 : GrB_INT64, A->matrix));

    content = model_cast(theme.type, A->content);
    FOR_EACH_PLACE (content, i, j)
        if (arrays.layout >= DxB_DIA && at(content, i, j)->type && !is_true(*at(content, i, j)))
            *at(content, i, j) = (value){0};
    import_into(B, &arrays, NULL, content);
    MUST(DxB_Arrays_free(&arrays));
}
