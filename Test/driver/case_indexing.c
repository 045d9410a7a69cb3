/* Cases of the operations that take index lists: extract, assign and subassign. */
#include "driver/driver.h"

#define LIST(list) (list).array, (list).count

typedef struct {
    shape whole, part;
    index_list rows, columns;
} region;

static region draw_region(shape whole, int rules)
{
    region r = {.whole = whole, .rows = draw_index_list("rows", whole.rows, rules)};
    r.columns = whole.is_vector ? whole_axis(whole.columns)
                                : draw_index_list("columns", whole.columns, rules);
    r.part = (shape){r.rows.selected.picked, r.columns.selected.picked, whole.is_vector};
    return r;
}

/* A matrix that has a column to name. */
static shape draw_shape_with_column(void)
{
    shape form;
    do
        form = draw_shape(false, LARGEST_SIZE);
    while (form.columns.count == 0);
    return form;
}

static void extract_column(void)
{
    const shape form = draw_shape_with_column();
    const bool transpose = draw(2);
    const operand *A = draw_operand("A", pick_type(), transposed_if(transpose, form));
    const index_list rows = draw_index_list("rows", form.rows, MAY_REPEAT);
    const index_list column = single_index("column", form.columns);
    const output out = draw_output(vector_shape(rows.selected.picked), transpose, false);
    CALL(GrB_Col_extract(VECTOR_OUT(out), A->matrix, LIST(rows), column.array[0], out.descriptor));
    expect_written(out, model_extract(input(A, transpose), rows.selected, column.selected));
}

void case_extract(void)
{
    if (draw(6) == 0) {
        extract_column();
        return;
    }
    const region r = draw_region(draw_shape(draw(3) == 0, LARGEST_SIZE), MAY_REPEAT);
    const bool transpose = !r.whole.is_vector && draw(4) == 0;
    const operand *A = draw_operand("A", pick_type(), transposed_if(transpose, r.whole));
    const output out = draw_output(r.part, transpose, false);
    if (A->vector)
        CALL(GrB_Vector_extract(VECTOR_OUT(out), A->vector, LIST(r.rows), out.descriptor));
    else
        CALL(GrB_Matrix_extract(MATRIX_OUT(out), A->matrix, LIST(r.rows), LIST(r.columns),
                                out.descriptor));
    expect_written(out, model_extract(input(A, transpose), r.rows.selected, r.columns.selected));
}

static void expect_assigned(output out, bool is_subassign, dense A, region r)
{
    out.C->content = (is_subassign ? model_subassign : model_assign)(
        out.C->content, out.rule, A, r.rows.selected, r.columns.selected);
}

static void assign_object(bool is_subassign)
{
    const region r = draw_region(draw_shape(draw(5) < 2, LARGEST_SIZE), 0);
    const bool transpose = !r.whole.is_vector && draw(4) == 0;
    const operand *A = draw_operand("A", pick_type(), transposed_if(transpose, r.part));
    const output out = draw_masked_output(pick_output_types(), r.whole,
                                          is_subassign ? r.part : r.whole, transpose, false);
    if (A->vector)
        CALL((is_subassign ? GxB_Vector_subassign : GrB_Vector_assign)(
            VECTOR_OUT(out), A->vector, LIST(r.rows), out.descriptor));
    else
        CALL((is_subassign ? GxB_Matrix_subassign : GrB_Matrix_assign)(
            MATRIX_OUT(out), A->matrix, LIST(r.rows), LIST(r.columns), out.descriptor));
    expect_assigned(out, is_subassign, input(A, transpose), r);
}

void case_assign(void)
{
    assign_object(false);
}

void case_subassign(void)
{
    assign_object(true);
}

static void assign_scalar(bool is_subassign)
{
    const output_types types = pick_output_types();
    const type_code type = pick_type();
    scalar x = scalar_argument("x", draw(12) ? draw_value(type) : (value){0});
    const shape form = draw_shape(draw(2), LARGEST_SIZE);
    /* A subassign's mask would give each copy of a repeated index its own verdict. */
    const int repeats = is_subassign || x.content.type == ABSENT ? 0 : MAY_REPEAT;
    const region r = draw_region(form, repeats | (draw(2) ? ONLY_MODELLED : 0));
    const shape mask_form = is_subassign ? r.part : r.whole;
    output out = draw_masked_output(types, form, mask_form, false, false);

    /* Only a mask can keep the scalar from places that the model does not have. */
    const bool is_modelled = is_plain(r.part.rows) && is_plain(r.part.columns);
    if (!is_modelled && (!out.rule.mask || out.rule.complemented)) {
        say("\n  but instead:");
        out.M = draw_mask(types.mask_type, mask_form);
        out.rule.mask = &out.M->content;
        out.rule.complemented = false;
        out.descriptor = descriptor_for(out.rule, false, false);
    }

    if (form.is_vector && is_subassign)
        CALL(WITH_SCALAR(GxB_Vector_subassign, (VECTOR_OUT(out)), x,
                         (LIST(r.rows), out.descriptor)));
    else if (form.is_vector)
        CALL(WITH_SCALAR(GrB_Vector_assign, (VECTOR_OUT(out)), x, (LIST(r.rows), out.descriptor)));
    else if (is_subassign)
        CALL(WITH_SCALAR(GxB_Matrix_subassign, (MATRIX_OUT(out)), x,
                         (LIST(r.rows), LIST(r.columns), out.descriptor)));
    else
        CALL(WITH_SCALAR(GrB_Matrix_assign, (MATRIX_OUT(out)), x,
                         (LIST(r.rows), LIST(r.columns), out.descriptor)));
    expect_assigned(out, is_subassign, model_filled(x.content, r.part.rows, r.part.columns), r);
}

void case_assign_scalar(void)
{
    assign_scalar(false);
}

void case_subassign_scalar(void)
{
    assign_scalar(true);
}

/* Assigning to a column is assigning to the vector that it holds; a row is the transposed case. */
void case_assign_line(void)
{
    const bool is_row = draw(2), is_subassign = draw(2);
    const shape form = draw_shape_with_column();
    const region r = draw_region(vector_shape(form.rows), 0);
    const index_list line = single_index(is_row ? "of row" : "of column", form.columns);
    const operand *u = draw_operand("u", pick_type(), r.part);
    const output out = draw_masked_output(pick_output_types(), transposed_if(is_row, form),
                                          is_subassign ? r.part : r.whole, false, false);
    say("\n  as %s", is_subassign ? "subassign" : "assign");
    if (is_row)
        CALL((is_subassign ? GxB_Row_subassign : GrB_Row_assign)(
            out.C->matrix, out.M->vector, out.accumulator, u->vector, line.array[0], LIST(r.rows),
            out.descriptor));
    else
        CALL((is_subassign ? GxB_Col_subassign : GrB_Col_assign)(
            out.C->matrix, out.M->vector, out.accumulator, u->vector, LIST(r.rows), line.array[0],
            out.descriptor));

    const selection all = select_all(form.rows);
    const dense C = input(out.C, is_row);
    out.C->content = model_extract(C, all, line.selected);
    expect_assigned(out, is_subassign, u->content, r);
    out.C->content = model_overwrite(C, out.C->content, all, line.selected);
    out.C->content = input(out.C, is_row);
}
