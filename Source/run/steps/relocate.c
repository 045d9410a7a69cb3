/* Rearranging entries by arithmetic on lists of their positions. */
#include "run/steps/indices.h"

GrB_Info dio_step_arithmetic(const dio_backend *backend, dio_matrix *row, dio_opcode opcode,
                             int64_t y)
{
    const dio_type *int64 = &dio_types[DIO_INT64];
    if (y == (opcode == DIO_PLUS ? 0 : 1))
        return GrB_SUCCESS;
    const dio_function f = {.op = dio_built_in(opcode, int64)};
    return dio_step_map(backend, row, int64, f, (dio_value){int64, &y});
}

GrB_Info dio_step_relocate(const dio_backend *backend, dio_matrix *A, dio_size size,
                           const dio_matrix *rows, const dio_matrix *columns)
{
    GrB_Info info = GrB_SUCCESS;
    dio_list row_list = rows ? dio_list_of(rows) : (dio_list){.count = A->entry_count};
    dio_list column_list = dio_list_of(columns);
    dio_matrix T = dio_matrix_share(A);
    if (A->iso) {
        dio_matrix row = dio_row_of_values(A->type, dio_buffer_share(A->values), A->entry_count);
        row.iso = true;
        dio_matrix_move(&T, &row);
    } else {
        DIO_TRY(dio_step_list_values(backend, &T));
    }
    DIO_TRY(dio_step_build(backend, &T, size.rows, size.columns, &row_list, &column_list,
                           (dio_function){0}));
cleanup:
    dio_list_release(&row_list);
    dio_list_release(&column_list);
    return dio_step_end(A, &T, info);
}
