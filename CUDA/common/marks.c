/* Marks on the device. */
#include "common/marks.h"

/* One more than the items fill, so that the rank of their end can be asked for. */
static int64_t tile_count(int64_t count)
{
    return count / DIO_TILE + 1;
}

GrB_Info dio_marks_new(dio_marks *marks, int64_t count)
{
    DIO_CHECK(dio_buffer_new(&marks->bits, DIO_DEVICE, tile_count(count), DIO_TILE / 8));
    DIO_CHECK(dio_buffer_new(&marks->ranks, DIO_DEVICE, tile_count(count) + 1, sizeof(int64_t)));
    marks->argument.bits = dio_on_device(marks->bits);
    marks->argument.ranks = dio_on_device(marks->ranks);
    marks->argument.count = count;
    return GrB_SUCCESS;
}

void dio_marks_release(dio_marks *marks)
{
    dio_buffer_release(marks->bits);
    dio_buffer_release(marks->ranks);
    *marks = (dio_marks){0};
}

GrB_Info dio_marks_total(dio_gpu *gpu, int64_t *total, const dio_marks *marks)
{
    return dio_exclusive_sum(gpu, marks->argument.ranks, tile_count(marks->argument.count), total);
}

static GrB_Info rank_offsets(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                             const dio_marks *marks, dio_mailbox mailbox)
{
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(dio_gpu_allocate_rows_like(T, A));
    int64_t *offsets = dio_on_device(T->offsets);
    const int64_t *old_offsets = dio_on_device(A->offsets), count = T->stored_rows + 1;
    return DIO_LAUNCH(module, "rank_offsets", dio_blocks_for_tiles(count), DIO_THREADS, 0, &offsets,
                      &old_offsets, &count, &A->column_count, &marks->argument, &mailbox);
}

GrB_Info dio_marks_rebuild_rows(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A,
                                const dio_marks *marks)
{
    return T->row_count == 1 ? dio_matrix_close_row(T)
                             : rank_offsets(gpu, T, A, marks, dio_mailbox_open(gpu));
}

GrB_Info dio_marks_shape(dio_gpu *gpu, dio_matrix *T, const dio_matrix *A, const dio_marks *marks)
{
    int64_t count;
    if (T->row_count == 1) {
        DIO_CHECK(dio_marks_total(gpu, &count, marks));
        DIO_CHECK(dio_matrix_allocate_entries(T, DIO_DEVICE, count));
        return dio_matrix_close_row(T);
    }
    /* The count arrives while the offsets are ranked, so the device never waits for the host. */
    DIO_CHECK(dio_marks_total(gpu, NULL, marks));
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(rank_offsets(gpu, T, A, marks, mailbox));
    DIO_CHECK(dio_mailbox_read(gpu, mailbox, &count, sizeof count));
    return dio_matrix_allocate_entries(T, DIO_DEVICE, count);
}

GrB_Info dio_marks_from_list(dio_gpu *gpu, dio_marks *marks, int64_t count, dio_gpu_list list,
                             int64_t shift, int64_t *total)
{
    dio_module *module;
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(dio_marks_new(marks, count));
    DIO_CHECK(dio_device_fill(gpu, marks->argument.bits, 0, marks->bits->bytes));
    DIO_CHECK(DIO_LAUNCH(module, "mark_items", dio_blocks_for_threads(list.count), DIO_THREADS, 0,
                         &list, &shift, &marks->argument));
    DIO_CHECK(DIO_LAUNCH(module, "count_marks", dio_blocks_for_threads(tile_count(count)),
                         DIO_THREADS, 0, &marks->argument));
    return dio_marks_total(gpu, total, marks);
}
