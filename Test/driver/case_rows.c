/* Cases of the operations that take a row at a time: reduce and sort. */
#include "driver/driver.h"

void case_reduce_rows(void)
{
    const function monoid = pick_monoid();
    const shape form = draw_shape(false, LARGEST_SIZE);
    const bool transpose = draw(3) == 0;
    const operand *A = draw_operand("A", pick_type(), transposed_if(transpose, form));
    const output out = draw_output(vector_shape(form.rows), transpose, false);
    CALL(GrB_Matrix_reduce_Monoid(VECTOR_OUT(out), monoid_handle(monoid), A->matrix,
                                  out.descriptor));
    expect_written(out, model_reduce_rows(monoid, input(A, transpose)));
}

static GrB_Info reduce_to_value(void *s, type_code type, GrB_BinaryOp accumulator,
                                GrB_Monoid monoid, const operand *A)
{
#define REDUCE(prefix, name)                                                            \
    (A->vector ? prefix##_Vector_reduce_##name(s, accumulator, monoid, A->vector, NULL) \
               : prefix##_Matrix_reduce_##name(s, accumulator, monoid, A->matrix, NULL))
#define REDUCE_CASE(prefix, name, c_type) \
    case T_##name:                        \
        return REDUCE(prefix, name);
    switch (type) {
        BUILT_IN_TYPES(REDUCE_CASE)
    default:
        return REDUCE(GrB, UDT);
    }
}

void case_reduce_all(void)
{
    const function monoid = pick_monoid();
    const output_types types = pick_output_types();
    const write_rule rule = {.accumulator = types.accumulator};
    GrB_BinaryOp accumulator = binary_handle(rule.accumulator);
    const operand *A = draw_operand("A", pick_type(), draw_shape(draw(2), LARGEST_SIZE));
    const dense T =
        model_reduce_rows(monoid, model_transpose(model_reduce_rows(monoid, A->content)));

    const bool as_object = draw(2);
    const value old = as_object && draw(3) == 0 ? (value){0} : draw_value(types.type);
    say("\n  into the %s %s ", type_name(types.type), as_object ? "GrB_Scalar" : "value");
    say_value(old);
    operand *s = scalar_holding(old, types.type);
    if (as_object) {
        if (A->vector)
            CALL(GrB_Vector_reduce_Monoid_Scalar(s->scalar, accumulator, monoid_handle(monoid),
                                                 A->vector, NULL));
        else
            CALL(GrB_Matrix_reduce_Monoid_Scalar(s->scalar, accumulator, monoid_handle(monoid),
                                                 A->matrix, NULL));
        s->content = model_write(s->content, rule, T);
        return;
    }
    void *result = model_allocate(1, type_size(types.type));
    store_value(result, 0, old);
    CALL(reduce_to_value(result, types.type, accumulator, monoid_handle(monoid), A));
    if (T.values->type == ABSENT)
        *T.values = identity_of(monoid);
    check_value("the sum", (place){0}, *model_write(s->content, rule, T).values,
                load_value(types.type, result, 0));
}

void case_sort(void)
{
    static operand unwanted;
    limit_values(SMALL); /* NaN has no place in an order */
    const function less = pick_function(ORDER, "order");
    const shape form = draw_shape(draw(3) == 0, LARGEST_SIZE);
    const bool by_column = form.is_vector || draw(3) == 0;
    const operand *A = draw_operand("A", pick_type(), form);
    const int64_t wanted = draw(4);
    operand *C = wanted == 0 ? &unwanted : draw_operand("C", A->content.type, form);
    forbid_aliases();
    operand *P = wanted == 1 ? &unwanted : draw_operand("P", T_INT64, form);
    GrB_Descriptor descriptor = descriptor_for((write_rule){0}, by_column && A->matrix, false);
    if (A->vector)
        CALL(GxB_Vector_sort(C->vector, P->vector, binary_handle(less), A->vector, descriptor));
    else
        CALL(GxB_Matrix_sort(C->matrix, P->matrix, binary_handle(less), A->matrix, descriptor));
    dense origins;
    const dense sorted = model_sort(&origins, less, input(A, by_column));
    C->content = by_column ? model_transpose(sorted) : sorted;
    P->content = by_column ? model_transpose(origins) : origins;
}
