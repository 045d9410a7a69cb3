/* Checks on types and sizes. */
#include "record/check.h"

static const char *name_of(const dio_type *type)
{
    return type ? dio_type_name(type) : "a user's";
}

GrB_Info dio_refuse_cast(const dio_type *from, const char *role, const dio_type *to,
                         const char *target)
{
    return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the type of %s, %s, cannot be cast to %s for %s", role,
                    name_of(from), name_of(to), target);
}

GrB_Info dio_check_operands(const dio_operator *op, const dio_type *x, const char *x_role,
                            const dio_type *y, const char *y_role)
{
    /* An operand whose value is never read may have any type. */
    if (op->reads_x && !dio_fits(x, op->x_type))
        return dio_refuse_cast(x, x_role, op->x_type, dio_operator_name(op));
    if (op->reads_y && !dio_fits(y, op->y_type))
        return dio_refuse_cast(y, y_role, op->y_type, dio_operator_name(op));
    return GrB_SUCCESS;
}

GrB_Info dio_check_scalar(const dio_scalar *scalar, const char *role)
{
    if (!scalar->object)
        return GrB_SUCCESS;
    DIO_CHECK(dio_finish(scalar->object));
    if (scalar->object->stored.entry_count == 0)
        return DIO_FAIL(GrB_EMPTY_OBJECT, "the scalar %s has no value", role);
    return GrB_SUCCESS;
}

GrB_Info dio_check_build_types(const dio_operator *dup, const dio_type *type,
                               const dio_type *C_type)
{
    if (dup) {
        if (dup->reads_positions)
            return DIO_FAIL(GrB_DOMAIN_MISMATCH, "dup, %s, depends on positions",
                            dio_operator_name(dup));
        DIO_CHECK(dio_check_operands(dup, dup->z_type, "its result", dup->z_type, "its result"));
        DIO_CHECK(dio_check_cast(type, "the values", dup->z_type, dio_operator_name(dup)));
        DIO_CHECK(dio_check_cast(dup->z_type, "dup", C_type, "the output"));
    }
    return dio_check_cast(type, "the values", C_type, "the output");
}

GrB_Info dio_check_comparison(const dio_operator *op, const dio_type *type)
{
    if (op->z_type->code != DIO_BOOL || op->x_type != op->y_type || op->reads_positions)
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s does not compare two values of one type to a bool",
                        dio_operator_name(op));
    return dio_check_operands(op, type, "the input", type, "the input");
}

GrB_Info dio_check_size(dio_size size, const char *role, dio_size wanted, const char *other)
{
    if (size.rows == wanted.rows && size.columns == wanted.columns)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_DIMENSION_MISMATCH,
                    "%s is %" PRId64 "-by-%" PRId64 " but %s is %" PRId64 "-by-%" PRId64, role,
                    size.rows, size.columns, other, wanted.rows, wanted.columns);
}

GrB_Info dio_check_dimensions(int64_t row_count, int64_t column_count)
{
    if ((uint64_t)row_count <= DIO_MAX_DIMENSION && (uint64_t)column_count <= DIO_MAX_DIMENSION)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "the size %" PRIu64 "-by-%" PRIu64 " is above 2^60",
                    (uint64_t)row_count, (uint64_t)column_count);
}

GrB_Info dio_check_result_type(const dio_call *call, const dio_type *C_type, const dio_type *type)
{
    const dio_operator *accumulator = call->accumulator;
    if (accumulator) {
        if (accumulator->reads_positions)
            return DIO_FAIL(GrB_DOMAIN_MISMATCH, "the accumulator %s depends on positions",
                            dio_operator_name(accumulator));
        DIO_CHECK(dio_check_cast(C_type, "the output", accumulator->x_type, "the accumulator"));
        DIO_CHECK(dio_check_cast(type, "the result", accumulator->y_type, "the accumulator"));
        DIO_CHECK(dio_check_cast(accumulator->z_type, "the accumulator", C_type, "the output"));
    }
    return dio_check_cast(type, "the result", C_type, "the output");
}

GrB_Info dio_check_mask(const dio_call *call, dio_size size, const char *other)
{
    if (!call->mask)
        return GrB_SUCCESS;
    if (!call->structural)
        DIO_CHECK(dio_check_cast(call->mask->stored.type, "the mask", &dio_types[DIO_BOOL],
                                 "a mask that is not structural"));
    return dio_check_size(dio_size_of(call->mask, call->transpose_mask), "the mask", size, other);
}

GrB_Info dio_check_result(const dio_call *call, const dio_type *type, dio_size size)
{
    DIO_CHECK(dio_check_result_type(call, call->C->stored.type, type));
    const dio_size C_size = dio_size_of(call->C, call->transpose_C);
    DIO_CHECK(dio_check_size(C_size, "the output", size, "the result"));
    return dio_check_mask(call, size, "the output");
}
