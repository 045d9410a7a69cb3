/* The sum of all entries. */
#include "common/launch.h"

GrB_Info dio_gpu_reduce(const dio_backend *backend, void *sum, const dio_matrix *A,
                        const dio_monoid *add)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    GrB_Info info = GrB_SUCCESS;
    /* Only the values matter, so the structure stays where it is. */
    const dio_matrix row = {.type = A->type,
                            .format = A->present ? DIO_BITMAP : DIO_FULL,
                            .row_count = 1,
                            .column_count = dio_slot_count(A),
                            .present = A->present,
                            .values = A->values};
    dio_variant variant = dio_variant_of("reduce.cu");
    dio_variant_matrix(&variant, "Source", &row);
    dio_variant_monoid(&variant, "Add", add);
    dio_module *module;
    dio_gpu_matrix source;
    dio_buffer *scratch = NULL;
    DIO_TRY(dio_module_load(gpu, &module, &variant));
    DIO_TRY(dio_gpu_input(&source, &row));

    const int64_t blocks = dio_reading_blocks(gpu, dio_blocks_for_tiles(row.column_count / 2));
    DIO_TRY(dio_buffer_new(&scratch, DIO_DEVICE, blocks, dio_gpu_sum_size(add)));
    void *partials = dio_on_device(scratch);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_TRY(DIO_LAUNCH(module, "reduce", blocks, DIO_THREADS, 0, &source, &partials, &mailbox));
    DIO_TRY(dio_mailbox_read(gpu, mailbox, sum, add->op->z_type->size));
cleanup:
    dio_buffer_release(scratch);
    return info;
}
