/* Reading a call's operands in the orientation wanted, from a cached transpose where that pays. */
#include "operations/operand.h"

#include "core/trace.h"

#include <math.h>

/* In entries streamed, for each entry transposed. */
static const double transpose_work = 8;

GrB_Info dio_finish_inputs(const dio_call *call)
{
    dio_object *const inputs[] = {call->mask,          call->A,        call->B,
                                  call->x.object,      call->y.object, call->rows.vector,
                                  call->columns.vector};
    for (int k = 0; k < DIO_LENGTH(inputs); k++)
        if (inputs[k])
            DIO_CHECK(dio_finish(inputs[k]));
    return GrB_SUCCESS;
}

double dio_transpose_debt(dio_object *A)
{
    if (dio_transposes_freely(&A->stored))
        return 0;
    dio_lock(&A->transpose_lock);
    const double debt = transpose_work * dio_pass_work(&A->stored) - A->transpose_regret;
    const bool cached = A->transpose.type;
    dio_unlock(&A->transpose_lock);
    return cached ? 0 : fmax(debt, 0);
}

void dio_transpose_missed(dio_object *A, double work)
{
    dio_lock(&A->transpose_lock);
    A->transpose_regret += work;
    dio_unlock(&A->transpose_lock);
}

dio_matrix dio_operand_at_hand(dio_object *A, bool transposed)
{
    if (transposed == A->by_column)
        return dio_matrix_share(&A->stored);
    dio_lock(&A->transpose_lock);
    const dio_matrix T = dio_matrix_share(&A->transpose);
    dio_unlock(&A->transpose_lock);
    return T;
}

/* For the transpose of an undirected graph. Equal values are not shared too: T may become another
 * object, and a write to A would then move the values from under A's iterators. */
static void take_structure(dio_matrix *T, const dio_matrix *A)
{
    dio_matrix shared = dio_matrix_shape(T->type, T->row_count, T->column_count);
    dio_matrix_share_structure(&shared, A);
    shared.iso = T->iso;
    shared.values = dio_buffer_share(T->values);
    dio_matrix_move(T, &shared);
}

GrB_Info dio_operand(dio_matrix *T, const dio_backend *backend, dio_object *A, bool transposed)
{
    const bool as_stored = transposed == A->by_column;
    if (as_stored || dio_transposes_freely(&A->stored)) {
        *T = dio_matrix_share(&A->stored);
        return as_stored ? GrB_SUCCESS : dio_step_transpose(backend, T);
    }

    dio_lock(&A->transpose_lock);
    const bool cached = A->transpose.type, wanted_before = A->transpose_regret > 0;
    *T = dio_matrix_share(cached ? &A->transpose : &A->stored);
    dio_unlock(&A->transpose_lock);
    DIO_TRACE(cached ? "cached transpose" : "transpose");
    if (cached)
        return GrB_SUCCESS;

    DIO_CHECK(dio_step_transpose(backend, T));
    if (wanted_before && backend->side == DIO_HOST && dio_cpu_has_pattern_of(T, &A->stored))
        take_structure(T, &A->stored);
    dio_lock(&A->transpose_lock);
    A->transpose_regret += transpose_work * dio_pass_work(T);
    if (wanted_before && !A->transpose.type)
        A->transpose = dio_matrix_share(T);
    dio_unlock(&A->transpose_lock);
    return GrB_SUCCESS;
}

GrB_Info dio_operand_mask(dio_matrix *M, const dio_backend *backend, const dio_call *call,
                          bool transposed)
{
    if (!call->mask)
        return GrB_SUCCESS;
    DIO_CHECK(dio_operand(M, backend, call->mask, transposed != call->transpose_mask));
    return dio_step_prepare_mask(backend, M, call->structural);
}

GrB_Info dio_operand_value(dio_value *value, const dio_scalar *scalar, const dio_type *user_type,
                           const char *role)
{
    if (!scalar->object) {
        *value =
            (dio_value){scalar->value.type ? scalar->value.type : user_type, scalar->value.bytes};
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_finish(scalar->object));
    const dio_matrix *stored = &scalar->object->stored;
    if (stored->entry_count == 0)
        return DIO_FAIL(GrB_EMPTY_OBJECT, "the scalar %s has no value", role);
    DIO_CHECK(dio_buffer_read(stored->values, DIO_HOST));
    *value = (dio_value){stored->type, dio_buffer_data(stored->values, DIO_HOST)};
    return GrB_SUCCESS;
}
