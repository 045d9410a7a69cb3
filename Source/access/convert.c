/* An object's content in the format and the orientation that a client asks for. */
#include "plan/operations.h"
#include "record/operations.h"

static GrB_Info convert(dio_relayout *conversion, dio_object *A, bool by_column)
{
    const dio_call call = {"convert", .A = A, .transpose_A = by_column, .details = conversion};
    const GrB_Info info = dio_submit(&call, &dio_convert_operation);
    if (info != GrB_SUCCESS)
        dio_matrix_release(&conversion->T);
    return info;
}

GrB_Info dio_conform(dio_object *A, bool by_column)
{
    DIO_CHECK(dio_finish(A));
    const dio_matrix *stored = &A->stored;
    const dio_format format = dio_chosen_format(A, stored, stored->filled_rows);
    const bool same_orientation = by_column == A->by_column;
    if (same_orientation && (format == stored->format || A->read_only))
        return GrB_SUCCESS;
    dio_relayout conversion = {.likely_format = format};
    DIO_CHECK(convert(&conversion, A, by_column));
    if (same_orientation && dio_same_structure(&conversion.T, stored))
        dio_matrix_move(&A->stored, &conversion.T); /* only its rows were counted */
    else
        dio_object_replace(A, &conversion.T, by_column);
    return GrB_SUCCESS;
}

GrB_Info dio_stored_as(dio_matrix *T, dio_object *A, int formats, bool by_column, bool expand)
{
    DIO_CHECK(dio_finish(A));
    const dio_matrix *stored = &A->stored;
    const dio_format format = dio_nearest_format(stored, formats);
    if (!format)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "the full format needs all %" PRId64 " entries, and there are %" PRId64,
                        dio_place_count(stored), stored->entry_count);
    dio_relayout conversion = {formats, format, expand, .T = {0}};
    if (by_column == A->by_column && format == stored->format && !(expand && stored->iso))
        conversion.T = dio_matrix_share(stored);
    else
        DIO_CHECK(convert(&conversion, A, by_column));
    *T = conversion.T;
    return GrB_SUCCESS;
}
