/* A matrix's content in another layout: another format, or lists of its tuples. */
#include "run/methods/methods.h"

#include "run/steps/arrays.h"

GrB_Info dio_run_convert(dio_execution *run)
{
    dio_relayout *conversion = run->call->details;
    if (!conversion->formats)
        DIO_CHECK(dio_step_conform(run->backend, run->A, run->call->A));
    else if (!(run->A->format & conversion->formats))
        DIO_CHECK(dio_step_convert(run->backend, run->A,
                                   dio_nearest_format(run->A, conversion->formats)));
    if (conversion->expand)
        DIO_CHECK(dio_step_expand(run->backend, run->A));
    dio_matrix_move(&conversion->T, run->A);
    return GrB_SUCCESS;
}

GrB_Info dio_run_list(dio_execution *run)
{
    enum { ROWS, COLUMNS, VALUES, LISTS };
    GrB_Info info = GrB_SUCCESS;
    dio_object *const *outputs = run->call->details;
    const bool by_column = run->plan->transposed;
    dio_matrix *A = run->A, lists[LISTS] = {0};
    if (A->format == DIO_BITMAP)
        DIO_TRY(dio_step_compress(run->backend, A));
    for (int k = 0; k < LISTS; k++) {
        if (!outputs[k])
            continue;
        const bool rows = (k == ROWS) != by_column;
        const bool wide = dio_needs_wide_indices(rows ? A->row_count : A->column_count);
        lists[k] = dio_matrix_share(A);
        DIO_TRY(k == VALUES ? dio_step_values(run->backend, &lists[k])
                            : dio_step_positions_as(run->backend, &lists[k], rows,
                                                    &dio_types[wide ? DIO_INT64 : DIO_INT32]));
        DIO_TRY(dio_step_expand(run->backend, &lists[k]));
        if (k != VALUES)
            lists[k].type = &dio_types[wide ? DIO_UINT64 : DIO_UINT32];
        DIO_TRY(dio_matrix_copy_views(&lists[k]));
    }
    for (int k = 0; k < LISTS; k++)
        if (outputs[k])
            dio_object_replace(outputs[k], &lists[k], true);

cleanup:
    for (int k = 0; k < LISTS; k++)
        dio_matrix_release(&lists[k]);
    return info;
}
