/* Kernel arguments. */
#include "common/launch.h"

#include "common/caches.h"

#include <string.h>

dio_gpu_matrix dio_gpu_output(const dio_matrix *T)
{
    dio_gpu_matrix argument = {.offsets = dio_on_device(T->offsets),
                               .row_names = dio_on_device(T->row_names),
                               .indices = dio_on_device(T->indices),
                               .present = dio_on_device(T->present),
                               .values = dio_on_device(T->values),
                               .row_count = T->row_count,
                               .column_count = T->column_count,
                               .stored_rows = T->row_count == 1 ? 1 : T->stored_rows,
                               .entry_count = T->entry_count};
    if (T->iso && T->values && T->type->size <= sizeof argument.iso_value)
        memcpy(argument.iso_value, dio_iso_value(T).bytes, T->type->size);
    return argument;
}

GrB_Info dio_gpu_input(dio_gpu_matrix *argument, const dio_matrix *A)
{
    DIO_CHECK(dio_view_read(&(dio_view){0}, A, DIO_DEVICE));
    *argument = dio_gpu_output(A);
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_input_with_rows(dio_gpu *gpu, dio_gpu_matrix *argument, const dio_matrix *A,
                                 bool asks_rows)
{
    DIO_CHECK(dio_gpu_input(argument, A));
    if (!asks_rows || dio_is_dense(A) || A->row_count == 1)
        return GrB_SUCCESS;
    return dio_gpu_tile_rows(gpu, &argument->tile_rows, A->offsets, A->stored_rows, A->entry_count);
}

GrB_Info dio_gpu_in_place(dio_gpu_matrix *argument, dio_matrix *C)
{
    DIO_CHECK(dio_view_write(&(dio_view){0}, C, DIO_DEVICE));
    *argument = dio_gpu_output(C);
    return GrB_SUCCESS;
}

GrB_Info dio_gpu_input_list(dio_gpu_list *argument, const dio_list *list)
{
    DIO_CHECK(dio_buffer_read(list->items, DIO_DEVICE));
    *argument = (dio_gpu_list){dio_on_device(list->items), list->count, list->start, list->step,
                               list->wide};
    return GrB_SUCCESS;
}

static GrB_Info find_tile_rows(dio_gpu *gpu, dio_buffer **result, const int64_t *offsets,
                               int64_t segment_count, int64_t item_count)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t count = item_count / DIO_TILE + 2;
    dio_module *module;
    dio_buffer *buffer = NULL;
    DIO_TRY(dio_module_load_untyped(gpu, &module));
    DIO_TRY(dio_buffer_new(&buffer, DIO_DEVICE, count, sizeof(int64_t)));
    int64_t *tile_rows = dio_on_device(buffer);
    DIO_TRY(DIO_LAUNCH(module, "find_tile_rows", dio_blocks_for_threads(count), DIO_THREADS, 0,
                       &tile_rows, &count, &offsets, &segment_count));
    *result = dio_buffer_share(buffer);
cleanup:
    dio_buffer_release(buffer);
    return info;
}

GrB_Info dio_gpu_tile_rows(dio_gpu *gpu, const int64_t **tile_rows, dio_buffer *offsets,
                           int64_t segment_count, int64_t item_count)
{
    enum { FEW_SEGMENTS = 64, FEW_ITEMS = 1 << 13 };
    dio_caches *caches;
    *tile_rows = NULL;
    if (segment_count <= FEW_SEGMENTS || item_count <= FEW_ITEMS)
        return GrB_SUCCESS;
    DIO_CHECK(dio_caches_of(&caches, offsets));
    dio_buffer **cached = &caches->derived[DIO_TILE_ROWS];
    if (!*cached)
        DIO_CHECK(find_tile_rows(gpu, cached, dio_on_device(offsets), segment_count, item_count));
    DIO_CHECK(dio_buffer_read(*cached, DIO_DEVICE));
    *tile_rows = dio_on_device(*cached);
    return GrB_SUCCESS;
}

dio_matrix dio_gpu_everywhere(void)
{
    const dio_matrix full = {
        .format = DIO_FULL, .row_count = 1, .column_count = 1, .stored_rows = 1, .entry_count = 1};
    return dio_matrix_pattern(&full);
}

GrB_Info dio_gpu_constant(dio_matrix *constant, const dio_type *type, const void *value)
{
    const dio_matrix everywhere = dio_gpu_everywhere();
    *constant = dio_matrix_share(&everywhere);
    if (!type)
        return GrB_SUCCESS;
    constant->type = type;
    return dio_matrix_make_iso(constant, (dio_value){type, value});
}

dio_matrix dio_gpu_mask_matrix(dio_mask mask)
{
    if (!mask.matrix)
        return dio_gpu_everywhere();
    return mask.matrix->iso ? dio_matrix_pattern(mask.matrix) : *mask.matrix;
}

void dio_variant_mask(dio_variant *variant, dio_mask mask)
{
    const dio_matrix M = dio_gpu_mask_matrix(mask);
    dio_variant_matrix(variant, "MaskMatrix", &M);
    dio_variant_number(variant, "COMPLEMENTED", mask.complemented);
}

GrB_Info dio_gpu_allocate_rows_like(dio_matrix *T, const dio_matrix *A)
{
    if (T->row_count == 1)
        return dio_matrix_close_row(T);
    T->format = dio_is_dense(A) ? DIO_SPARSE : A->format;
    T->stored_rows = A->stored_rows;
    T->row_names = dio_buffer_share(A->row_names);
    return dio_buffer_new(&T->offsets, DIO_DEVICE, T->stored_rows + 1, sizeof(int64_t));
}
