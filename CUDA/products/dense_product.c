/* A compressed matrix times a dense one. */
#include "products/factors.h"

GrB_Info dio_gpu_dense_product(const dio_backend *backend, dio_matrix *T, const dio_matrix *A,
                               const dio_matrix *B, const dio_product *product)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    enum { SHORTEST_CHUNK = 128, WAVES = 16 };
    GrB_Info info = GrB_SUCCESS;
    dio_variant variant = dio_variant_of("dense_product.cu");
    dio_buffer *parts_buffer = NULL;
    dio_gpu_factors factors;
    dio_module *module;

    /* There are at most as many parts as places in T, or as fill the chip. */
    const int64_t most_blocks = WAVES * dio_resident_blocks(gpu, INT32_MAX);
    const int64_t most_chunks =
        dio_max(A->stored_rows, most_blocks * DIO_THREADS / T->column_count);
    const int64_t chunk = dio_max(SHORTEST_CHUNK, dio_divide_up(A->entry_count, most_chunks));
    const int64_t part_count = dio_saturated_product(A->entry_count / chunk, T->column_count);
    const bool full = B->format == DIO_FULL && A->filled_rows == A->stored_rows;

    DIO_TRY(dio_gpu_factors_load(gpu, &factors, &module, &variant, T, A, B, product, false));
    DIO_TRY(dio_matrix_allocate_dense(T, DIO_DEVICE, full ? DIO_FULL : DIO_BITMAP));
    if (full && T->iso)
        goto cleanup;
    DIO_TRY(dio_buffer_new(&parts_buffer, DIO_DEVICE, part_count, dio_gpu_sum_size(product->add)));

    const void *parts = dio_on_device(parts_buffer);
    const dio_gpu_matrix target = dio_gpu_output(T);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_TRY(DIO_LAUNCH(module, "sum_chunks", dio_blocks_for_threads(part_count), DIO_THREADS, 0,
                       &parts, &part_count, &chunk, &factors));
    DIO_TRY(DIO_LAUNCH(module, "sum_rows",
                       dio_min(dio_blocks_for_threads(dio_place_count(T)), most_blocks),
                       DIO_THREADS, 0, &target, &parts, &chunk, &factors, &mailbox));
    if (!full)
        DIO_TRY(dio_mailbox_read(gpu, mailbox, &T->entry_count, sizeof T->entry_count));

cleanup:
    dio_buffer_release(parts_buffer);
    return info;
}
