/* Masks: their normal form, and cutting a matrix down to one. */
#include "run/steps/steps.h"

GrB_Info dio_step_prepare_mask(const dio_backend *backend, dio_matrix *M)
{
    if (dio_is_dense(M) && !M->iso)
        return GrB_SUCCESS;
    const dio_function is_true = {.op = dio_built_in(DIO_IDENTITY, &dio_types[DIO_BOOL])};
    DIO_CHECK(dio_step_select(backend, M, is_true, (dio_value){0}));
    dio_step_pattern(M);
    return GrB_SUCCESS;
}

dio_mask dio_mask_of(const dio_matrix *M, bool complemented)
{
    if (!M->type || (M->iso && M->entry_count == dio_place_count(M)))
        return (dio_mask){NULL, complemented};
    return M->entry_count == 0 ? (dio_mask){NULL, !complemented} : (dio_mask){M, complemented};
}

GrB_Info dio_select_by_kernel(const dio_backend *backend, dio_matrix *A, dio_function keep,
                              const void *y, dio_mask mask)
{
    GrB_Info info = GrB_SUCCESS;
    dio_matrix T = dio_shape_like(A, A->row_count, A->column_count), lookup = {0};
    if (mask.matrix && dio_is_dense(A)) { /* rather than a search for every place */
        lookup = dio_matrix_share(mask.matrix);
        DIO_TRY(dio_step_densify(backend, &lookup));
        mask.matrix = &lookup;
    }
    DIO_TRY(backend->select(backend, &T, A, keep, y, mask));
cleanup:
    dio_matrix_release(&lookup);
    return dio_step_end(A, &T, info);
}

GrB_Info dio_step_restrict(const dio_backend *backend, dio_matrix *A, dio_mask mask)
{
    if (A->entry_count == 0 || dio_admits_all(mask))
        return GrB_SUCCESS;
    const dio_matrix *M = mask.matrix;
    if (!M || (M->iso && mask.complemented && dio_same_structure(A, M)))
        return dio_step_clear(A, A->type, A->row_count, A->column_count);
    if (M->iso && !mask.complemented) {
        const dio_operator first = dio_copying_operator(DIO_FIRST, A->type);
        return dio_step_intersect(backend, A, A->type, M, (dio_function){.op = &first});
    }
    return dio_select_by_kernel(backend, A, (dio_function){0}, NULL, mask);
}
