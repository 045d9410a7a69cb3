/* The rules of products, and of sums along rows, which are products too. */
#include "plan/operations.h"
#include "record/check.h"

GrB_Info dio_multiply(const dio_call *call)
{
    const dio_size a = dio_size_of(call->A, call->transpose_A);
    const dio_size b = dio_size_of(call->B, call->transpose_B);
    DIO_CHECK(dio_check_operands(call->op, call->A->stored.type, "the first input",
                                 call->B->stored.type, "the second input"));
    if (a.columns != b.rows)
        return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                        "the first input is %" PRId64 "-by-%" PRId64 " and the second is %" PRId64
                        "-by-%" PRId64 ", so their inner dimensions differ",
                        a.rows, a.columns, b.rows, b.columns);
    DIO_CHECK(dio_check_result(call, call->monoid->op->z_type, (dio_size){a.rows, b.columns}));
    return dio_submit(call, &dio_product_operation);
}

/* Row sums are the product with a vector of anything, under a multiplier that copies A's entry. */
GrB_Info dio_reduce_rows(const dio_call *call)
{
    const dio_type *type = call->monoid->op->z_type;
    DIO_CHECK(dio_check_cast(call->A->stored.type, "the input", type, "the monoid"));

    const dio_operator first = dio_copying_operator(DIO_FIRST, type);
    const int64_t length = dio_size_of(call->A, call->transpose_A).columns;
    const dio_matrix row = dio_row_of_values(type, NULL, length);
    dio_object ones = {.stored = dio_matrix_pattern(&row), .by_column = true};
    dio_call product = *call;
    product.B = &ones;
    product.transpose_B = false;
    product.op = &first;
    return dio_multiply(&product);
}

GrB_Info dio_kronecker(const dio_call *call)
{
    const dio_size a = dio_size_of(call->A, call->transpose_A);
    const dio_size b = dio_size_of(call->B, call->transpose_B);
    const dio_size size = {dio_saturated_product(a.rows, b.rows),
                           dio_saturated_product(a.columns, b.columns)};
    DIO_CHECK(dio_check_operands(call->op, call->A->stored.type, "the first input",
                                 call->B->stored.type, "the second input"));
    DIO_CHECK(dio_check_result(call, call->op->z_type, size));
    return dio_submit(call, &dio_kronecker_operation);
}
