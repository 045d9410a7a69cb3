/* Spreading a matrix over a larger one. Entries keep their order, so only their names change. */
#include "common/launch.h"

GrB_Info dio_gpu_scatter(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         const dio_list *rows, const dio_list *columns)
{
    const bool same_columns =
        dio_list_is_all(columns, A->column_count) && dio_index_size(T) == dio_index_size(A);
    const bool same_rows = T->row_count == A->row_count;
    T->entry_count = A->entry_count;
    T->filled_rows = A->filled_rows;
    if (!T->iso)
        T->values = dio_buffer_share(A->values);
    if (same_columns)
        T->indices = dio_buffer_share(A->indices);
    else
        DIO_CHECK(dio_buffer_new(&T->indices, DIO_DEVICE, T->entry_count, dio_index_size(T)));
    if (same_rows) {
        dio_matrix_share_rows(T, A);
    } else {
        T->format = DIO_HYPERSPARSE;
        T->stored_rows = A->stored_rows;
        T->offsets = dio_buffer_share(A->offsets);
        DIO_CHECK(dio_buffer_new(&T->row_names, DIO_DEVICE, T->stored_rows, sizeof(int64_t)));
    }

    const dio_matrix from = dio_matrix_pattern(A), to = dio_matrix_pattern(T);
    dio_variant variant = dio_variant_of("scatter.cu");
    dio_variant_matrix(&variant, "Target", &to);
    dio_variant_matrix(&variant, "Source", &from);
    dio_module *module;
    dio_gpu_matrix source;
    dio_gpu_list row_list, column_list;
    DIO_CHECK(dio_module_load(dio_gpu_of(backend), &module, &variant));
    DIO_CHECK(dio_gpu_input(&source, &from));
    DIO_CHECK(dio_gpu_input_list(&row_list, rows));
    DIO_CHECK(dio_gpu_input_list(&column_list, columns));
    const dio_gpu_matrix target = dio_gpu_output(&to);
    if (!same_columns)
        DIO_CHECK(DIO_LAUNCH(module, "rename_columns", dio_blocks_for_tiles(A->entry_count),
                             DIO_THREADS, 0, &target, &source, &column_list));
    if (!same_rows)
        DIO_CHECK(DIO_LAUNCH(module, "rename_rows", dio_blocks_for_threads(A->stored_rows),
                             DIO_THREADS, 0, &target, &source, &row_list));
    return GrB_SUCCESS;
}
