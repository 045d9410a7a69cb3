/* Calls on whole operands, which every rank makes by itself. The ranks may choose different sides
 * and methods, yet must get the same bits, or their programs would part at the next comparison. */
#include "spread/calls.h"

#include "core/options.h"

#include <float.h>
#include <math.h>

/* The math libraries of the two sides round differently, and a client's operator may use them. */
static bool rounds_by_side(const dio_operator *op)
{
    const dio_opcode code = op ? op->opcode : DIO_FIRST;
    return code == DIO_USER_OPERATOR || code == DIO_ATAN2 || code == DIO_HYPOT ||
           (code >= DIO_CBRT && code <= DIO_ATANH) ||
           (op && op->x_type && op->x_type->code > DIO_FP64);
}

static bool depends_on_order(const dio_monoid *monoid)
{
    const dio_opcode code = monoid->op->opcode;
    return code == DIO_ANY ||
           (monoid->op->z_type->code >= DIO_FP32 && code != DIO_MIN && code != DIO_MAX);
}

static bool may_differ(const dio_call *call)
{
    return dio_job.size > 0 && !dio_is_alone() &&
           (rounds_by_side(call->op) || rounds_by_side(call->accumulator) ||
            (call->monoid && (depends_on_order(call->monoid) || rounds_by_side(call->monoid->op))));
}

/* ---- A sum that is the same in any order, so that a vector can stay on its GPU ----
 *
 * Adding a large number and taking it away rounds each value to a grid on which their sum is exact.
 * The remainders go the same way on a finer grid (Demmel and Nguyen, "Fast reproducible
 * floating-point summation", 2013). */

static GrB_Info fold(double *result, dio_opcode opcode, dio_object *A)
{
    const dio_operator *op = dio_built_in(opcode, &dio_types[DIO_FP64]);
    return dio_reduce_to_value(
        result, NULL,
        &(dio_call){"reproducible sum", .A = A, .op = op, .monoid = dio_monoid_of(op)});
}

static GrB_Info add_constant(dio_object *C, dio_object *A, double y)
{
    const dio_type *type = &dio_types[DIO_FP64];
    return dio_apply(&(dio_call){"reproducible sum", C, .A = A, .op = dio_built_in(DIO_PLUS, type),
                                 .y.value = {type, &y}});
}

/* Leaves *total null where the sum is better made in the usual way, on the CPU. */
static GrB_Info sum_reproducibly(dio_object **total, const dio_call *call)
{
    enum { MOST_BITS = 40 };
    GrB_Info info = GrB_SUCCESS;
    const dio_type *type = call->monoid->op->z_type, *real = &dio_types[DIO_FP64];
    const dio_size size = dio_size_of(call->A, false);
    dio_object *rest = NULL, *rounded = NULL;
    double least = 0, most = 0, sum = 0;
    int64_t count = 0;
    int exponent = 0;
    const dio_type *given = call->A->stored.type;
    const bool suits =
        type == real ? given->code <= DIO_FP64 : given == type && type->code == DIO_FP32;
    if (!dio_job.has_gpus || call->monoid->op->opcode != DIO_PLUS || !suits)
        return GrB_SUCCESS;
    DIO_CHECK(dio_count_entries(&count, call->A));
    DIO_CHECK(fold(&least, DIO_MIN, call->A));
    DIO_CHECK(fold(&most, DIO_MAX, call->A));
    const int bits = dio_bits_below(count);
    const double largest = fmax(most, -least);
    if (bits > MOST_BITS || !(largest >= 0 && largest < ldexp(DBL_MAX, -MOST_BITS - 4)))
        return GrB_SUCCESS;

    frexp(largest, &exponent);
    const int lowest = exponent - bits - (type == real ? DBL_MANT_DIG : FLT_MANT_DIG);
    DIO_TRY(dio_object_new(&rest, real, size.rows, size.columns));
    DIO_TRY(dio_object_new(&rounded, real, size.rows, size.columns));
    for (dio_object *A = call->A; exponent > lowest; A = rest) {
        const double large = ldexp(1.5, exponent + bits + 1);
        double part = 0;
        DIO_TRY(add_constant(rounded, A, large));
        DIO_TRY(add_constant(rounded, rounded, -large));
        DIO_TRY(fold(&part, DIO_PLUS, rounded));
        sum += part;
        exponent += bits + 2 - DBL_MANT_DIG;
        if (exponent > lowest)
            DIO_TRY(dio_ewise_multiply(&(dio_call){"reproducible sum", rest, .A = A, .B = rounded,
                                                   .op = dio_built_in(DIO_MINUS, real)}));
    }
    DIO_TRY(dio_object_new(total, type, 1, 1));
    DIO_TRY(dio_set_element(*total, (dio_value){real, &sum}, 0, 0));

cleanup:
    dio_object_free(rest);
    dio_object_free(rounded);
    return info;
}

/* ---- Anything else that may differ runs on the CPU, in repeatable mode ---- */

/* With no `operation`, the call is a total that goes to `result`. */
static GrB_Info run_on_host(dio_call call, dio_call_handler *operation, void *result,
                            const dio_type *type)
{
    const DxB_Device device = dio_options.device;
    const bool repeatable = dio_options.repeatable;
    dio_object *total = NULL;
    GrB_Info info = GrB_SUCCESS;
    if (!operation || operation == dio_reduce_to_scalar)
        DIO_TRY(sum_reproducibly(&total, &call));
    call.A = total ? total : call.A;
    dio_options.device = DxB_DEVICE_CPU;
    dio_options.repeatable = true;
    DIO_TRY(operation ? operation(&call) : dio_reduce_to_value(result, type, &call));
    if (call.C)
        DIO_TRY(dio_finish(call.C));

cleanup:
    dio_options.device = device;
    dio_options.repeatable = repeatable;
    dio_object_free(total);
    return info;
}

GrB_Info dio_run_alike(const dio_call *call, dio_call_handler *operation)
{
    return may_differ(call) ? run_on_host(*call, operation, NULL, NULL) : operation(call);
}

GrB_Info dio_reduce_alike(void *result, const dio_type *type, const dio_call *call)
{
    return may_differ(call) ? run_on_host(*call, NULL, result, type)
                            : dio_reduce_to_value(result, type, call);
}

GrB_Info dio_write_result(dio_object *C, const dio_call *call, dio_object *T)
{
    return dio_run_alike(&(dio_call){call->name, C, call->mask, call->accumulator, call->replace,
                                     call->complemented, call->structural, .A = T},
                         dio_copy_matrix);
}
