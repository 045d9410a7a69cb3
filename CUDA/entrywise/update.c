/* Writing into a dense matrix where it lies. */
#include "common/launch.h"

#include "entrywise/update_arguments.h"

GrB_Info dio_gpu_update(const dio_backend *backend, dio_matrix *C, dio_mask mask,
                        dio_function accumulate, const dio_matrix *T, const dio_matrix *driver)
{
    dio_gpu *gpu = dio_gpu_of(backend);
    const int driven = !driver ? EVERY_PLACE : driver == T ? DRIVEN_BY_T : DRIVEN_BY_MASK;
    dio_variant variant = dio_variant_of("update.cu");
    dio_variant_matrix(&variant, "Target", C);
    dio_variant_matrix(&variant, "Source", T);
    dio_variant_mask(&variant, mask);
    dio_variant_function(&variant, "Combine", accumulate);
    dio_variant_number(&variant, "DRIVER", driven);
    dio_module *module;
    DIO_CHECK(dio_module_load(gpu, &module, &variant));

    const dio_matrix M = dio_gpu_mask_matrix(mask);
    dio_gpu_matrix target, source, admitted;
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &source, T, driven == DRIVEN_BY_T));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &admitted, &M, driven == DRIVEN_BY_MASK));
    DIO_CHECK(dio_gpu_in_place(&target, C));

    const bool counts = C->format == DIO_BITMAP;
    const int64_t slot_count = driver ? driver->entry_count : dio_place_count(C);
    const int64_t blocks =
        driver ? dio_blocks_for_threads(slot_count) : dio_blocks_for_tiles(slot_count);
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(DIO_LAUNCH(module, "update", counts ? dio_resident_blocks(gpu, blocks) : blocks,
                         DIO_THREADS, 0, &target, &source, &admitted, &slot_count, &mailbox));
    int64_t gained = 0;
    if (counts)
        DIO_CHECK(dio_mailbox_read(gpu, mailbox, &gained, sizeof gained));
    C->entry_count += gained;
    return GrB_SUCCESS;
}
