/* Emptying and duplicating objects. */
#include "core/text.h"
#include "record/operations.h"
#include "run/steps/steps.h"

GrB_Info dio_clear(dio_object *C)
{
    dio_matrix T = {0};
    DIO_CHECK(dio_step_clear(&T, C->stored.type, C->stored.row_count, C->stored.column_count));
    dio_object_replace(C, &T, C->by_column);
    /* It is empty in any format, so failing to reach the chosen one is no error. */
    const GrB_Info info = dio_conform(C, C->by_column);
    return info == GrB_PANIC ? info : GrB_SUCCESS;
}

GrB_Info dio_duplicate(dio_object **C, dio_object *A)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *copy = NULL;
    char *name = NULL;
    DIO_TRY(dio_finish(A));
    DIO_TRY(dio_object_new_twin(&copy, A));
    DIO_TRY(dio_matrix_copy_views(&copy->stored));
    if (A->handle.name)
        DIO_TRY(dio_string_set(&name, A->handle.name));
    copy->handle.name = name;
    *C = copy;
    copy = NULL;
cleanup:
    dio_object_free(copy);
    return info;
}
