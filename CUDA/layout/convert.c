/* Changing a matrix's format. */
#include "common/marks.h"

GrB_Info dio_gpu_count_rows(const dio_backend *backend, int64_t *count, const dio_matrix *A)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(dio_buffer_read(A->offsets, DIO_DEVICE));
    const int64_t *offsets = dio_on_device(A->offsets);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(module, "count_filled_rows",
                         dio_resident_blocks(gpu, dio_blocks_for_tiles(A->stored_rows)),
                         DIO_THREADS, 0, &offsets, &A->stored_rows, &mailbox));
    return dio_mailbox_read(gpu, mailbox, count, sizeof *count);
}

static GrB_Info keep_filled_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                 dio_module *module)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t *old_offsets = dio_on_device(A->offsets),
                  *old_names = dio_on_device(A->row_names);
    int64_t kept = A->filled_rows;
    dio_marks marks = {0};
    DIO_TRY(dio_marks_new(&marks, A->stored_rows));
    DIO_TRY(DIO_LAUNCH(module, "mark_filled_rows", dio_marks_blocks(&marks), DIO_THREADS, 0,
                       &old_offsets, &marks.argument));
    DIO_TRY(dio_marks_total(gpu, kept < 0 ? &kept : NULL, &marks));
    DIO_TRY(dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_HYPERSPARSE, kept));
    int64_t *offsets = dio_on_device(T->offsets), *names = dio_on_device(T->row_names);
    DIO_TRY(DIO_LAUNCH(module, "keep_filled_rows", dio_marks_blocks(&marks), DIO_THREADS, 0,
                       &offsets, &names, &kept, &old_offsets, &old_names, &marks.argument));
cleanup:
    dio_marks_release(&marks);
    return info;
}

static GrB_Info store_every_row(dio_matrix *T, const dio_matrix *A, dio_module *module)
{
    DIO_CHECK(dio_matrix_allocate_rows(T, DIO_DEVICE, DIO_SPARSE, A->row_count));
    int64_t *offsets = dio_on_device(T->offsets);
    const int64_t *old_offsets = dio_on_device(A->offsets),
                  *old_names = dio_on_device(A->row_names);
    return DIO_LAUNCH(module, "store_every_row", dio_blocks_for_threads(A->row_count + 1),
                      DIO_THREADS, 0, &offsets, &A->row_count, &old_offsets, &old_names,
                      &A->stored_rows);
}

/* Between the compressed formats only the rows change. */
static GrB_Info change_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, dio_format format)
{
    T->entry_count = A->entry_count;
    T->filled_rows = A->filled_rows;
    T->indices = dio_buffer_share(A->indices);
    if (!T->iso)
        T->values = dio_buffer_share(A->values);
    if (format == DIO_SPARSE && A->row_count == 1)
        return dio_matrix_close_row(T);
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(dio_buffer_read(A->offsets, DIO_DEVICE));
    DIO_CHECK(dio_buffer_read(A->row_names, DIO_DEVICE));
    return format == DIO_SPARSE ? store_every_row(T, A, module)
                                : keep_filled_rows(gpu, T, A, module);
}

static GrB_Info to_bitmap(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A)
{
    const bool full = A->format == DIO_FULL;
    T->format = DIO_BITMAP;
    T->entry_count = A->entry_count;
    DIO_CHECK(dio_buffer_new(&T->present, DIO_DEVICE, dio_place_count(T), 1));
    DIO_CHECK(dio_device_fill(gpu, dio_on_device(T->present), full, T->present->bytes));
    if (full) {
        T->values = T->iso ? T->values : dio_buffer_share(A->values);
        return GrB_SUCCESS;
    }
    DIO_CHECK(dio_matrix_allocate_values(T, DIO_DEVICE));
    if (A->entry_count == 0)
        return GrB_SUCCESS;

    dio_variant variant = dio_variant_of("densify.cu");
    dio_variant_matrix(&variant, "Target", T);
    dio_variant_matrix(&variant, "Source", A);
    dio_module *module;
    dio_gpu_matrix source;
    DIO_CHECK(dio_module_load(gpu, &module, &variant));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &source, A, true));
    const dio_gpu_matrix target = dio_gpu_output(T);
    return DIO_LAUNCH(module, "densify", dio_blocks_for_threads(A->entry_count), DIO_THREADS, 0,
                      &target, &source);
}

GrB_Info dio_gpu_convert(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                         dio_format format)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    if (format == DIO_BITMAP)
        return to_bitmap(gpu, T, A);
    if (!dio_is_dense(A))
        return change_rows(gpu, T, A, format);
    if (format == DIO_SPARSE)
        return dio_gpu_compact(gpu, T, A, NULL, (dio_function){0});

    GrB_Info info = GrB_SUCCESS;
    dio_matrix sparse = dio_matrix_share(T);
    DIO_TRY(dio_gpu_compact(gpu, &sparse, A, NULL, (dio_function){0}));
    DIO_TRY(change_rows(gpu, T, &sparse, format));
cleanup:
    dio_matrix_release(&sparse);
    return info;
}
