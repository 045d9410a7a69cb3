/* Computing entry by entry, on one input or two. */
#include "run/methods/methods.h"

/* Cuts an operand down to a mask that is much sparser, and tells whether it did. The CPU gathers
 * each value of a bitmap that it computes, so there any dense mask is worth applying first. */
static GrB_Info restrict_early(const dio_execution *run, dio_matrix *A, bool *restricted)
{
    const dio_mask mask = run->write.mask;
    const bool bitmaps = run->backend->side == DIO_HOST && A->format == DIO_BITMAP && mask.matrix &&
                         dio_is_dense(mask.matrix);
    *restricted = bitmaps || (dio_mask_drives(mask) &&
                              mask.matrix->entry_count < dio_slot_count(A) / DIO_LOOK_UP_WORK);
    return *restricted ? dio_step_restrict(run->backend, A, mask) : GrB_SUCCESS;
}

GrB_Info dio_run_copy(dio_execution *run)
{
    dio_matrix_move(&run->T, run->A);
    return GrB_SUCCESS;
}

GrB_Info dio_run_apply(dio_execution *run)
{
    const dio_call *call = run->call;
    dio_function f = dio_operator_of(run);
    f.swapped = !call->A;
    /* With no accumulator the result is cast to C's type next, so that is done in the same pass. */
    const dio_type *type = call->accumulator ? f.op->z_type : call->C->stored.type;
    dio_matrix_move(&run->T, f.swapped ? run->B : run->A);
    DIO_CHECK(restrict_early(run, &run->T, &run->write.masked));
    return dio_step_map(run->backend, &run->T, type, f,
                        f.swapped ? run->record->x : run->record->y);
}

GrB_Info dio_run_select(dio_execution *run)
{
    dio_matrix_move(&run->T, run->A);
    bool restricted;
    DIO_CHECK(restrict_early(run, &run->T, &restricted));
    run->write.masked = true;
    return dio_step_select_admitted(run->backend, &run->T, dio_operator_of(run), run->record->y,
                                    restricted ? (dio_mask){0} : run->write.mask);
}

/* Once one operand is cut down to the mask, the intersection does the same to the other. */
GrB_Info dio_run_intersection(dio_execution *run)
{
    const dio_function f = dio_operator_of(run);
    dio_matrix_move(&run->T, run->A);
    DIO_CHECK(restrict_early(run, &run->T, &run->write.masked));
    if (!run->write.masked)
        DIO_CHECK(restrict_early(run, run->B, &run->write.masked));
    return dio_step_intersect(run->backend, &run->T, f.op->z_type, run->B, f);
}

GrB_Info dio_run_union(dio_execution *run)
{
    const dio_function f = dio_operator_of(run);
    const dio_value fills[] = {run->record->x, run->record->y};
    bool A_masked, B_masked;
    dio_matrix_move(&run->T, run->A);
    DIO_CHECK(restrict_early(run, &run->T, &A_masked));
    DIO_CHECK(restrict_early(run, run->B, &B_masked));
    run->write.masked = A_masked && B_masked;
    return dio_step_unite(run->backend, &run->T, f.op->z_type, run->B, f,
                          fills[0].bytes ? fills : NULL);
}
