/* Gives CUB its scratch memory, and spares it the scans that one block can do. */
#include "primitives/primitives.h"

#include "core/trace.h"
#include "runtime/driver.h"

/* CUB takes two launches, and a third to post the total. */
enum { SHORT_SCAN_THREADS = 1024, LONGEST_SHORT_SCAN = 16 * SHORT_SCAN_THREADS };

GrB_Info dio_device_tell(dio_gpu *gpu, int64_t *host, const int64_t *device, int count)
{
    dio_module *module = NULL;
    const dio_mailbox mailbox = dio_mailbox_open(gpu);
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(DIO_LAUNCH(module, "tell", 1, 1, 0, &mailbox, &device, &count));
    return dio_mailbox_read(gpu, mailbox, host, count * sizeof *host);
}

static GrB_Info scan_in_one_block(dio_gpu *gpu, int64_t *numbers, int count, int64_t *total)
{
    dio_module *module = NULL;
    const dio_mailbox mailbox = total ? dio_mailbox_open(gpu) : (dio_mailbox){0};
    const int threads = (int)dio_min(SHORT_SCAN_THREADS, 32 * (count / 128 + 1));
    DIO_CHECK(dio_module_load_untyped(gpu, &module));
    DIO_CHECK(DIO_LAUNCH(module, "scan", 1, threads, 0, &numbers, &count, &mailbox));
    return total ? dio_mailbox_read(gpu, mailbox, total, sizeof *total) : GrB_SUCCESS;
}

static GrB_Info scan_piece(dio_gpu *gpu, int64_t *numbers, int64_t count)
{
    GrB_Info info = GrB_SUCCESS;
    dio_buffer *scratch = NULL;
    size_t bytes = 0;
    DIO_TRY(DIO_QUEUE(gpu, scan(gpu, NULL, &bytes, numbers, count)));
    DIO_TRY(dio_buffer_new(&scratch, DIO_DEVICE, (int64_t)bytes, 1));
    dio_count(DxB_KERNEL_LAUNCHES, 1);
    dio_profile_begin(gpu);
    DIO_TRY(
        DIO_QUEUE(gpu, scan(gpu, dio_buffer_data(scratch, DIO_DEVICE), &bytes, numbers, count)));
    dio_profile_end(gpu, "cub", "scan", count);
cleanup:
    dio_buffer_release(scratch);
    return info;
}

static GrB_Info move(dio_gpu *gpu, int64_t *target, const int64_t *source)
{
    return DIO_QUEUE(gpu, copy(gpu, target, source, sizeof *target));
}

/* Each piece starts two places before the last one ended. For its scan the first of those holds the
 * sum so far, and the second has its own number again. */
static GrB_Info scan_in_pieces(dio_gpu *gpu, int64_t *numbers, int64_t count)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t longest = dio_driver->longest_scan;
    dio_buffer *spare = NULL;
    DIO_TRY(dio_buffer_new(&spare, DIO_DEVICE, 2, sizeof(int64_t)));
    int64_t *last_number = dio_buffer_data(spare, DIO_DEVICE), *first_sum = last_number + 1;
    for (int64_t start = 0, end = 0; end < count; start = end - 2) {
        if (start > 0) {
            DIO_TRY(move(gpu, first_sum, numbers + start));
            DIO_TRY(move(gpu, numbers + start, numbers + start + 1));
            DIO_TRY(move(gpu, numbers + start + 1, last_number));
        }
        end = dio_min(start + longest, count);
        DIO_TRY(move(gpu, last_number, numbers + end - 1));
        DIO_TRY(scan_piece(gpu, numbers + start, end - start));
        if (start > 0)
            DIO_TRY(move(gpu, numbers + start, first_sum));
    }
cleanup:
    dio_buffer_release(spare);
    return info;
}

GrB_Info dio_exclusive_sum(dio_gpu *gpu, int64_t *numbers, int64_t count, int64_t *total)
{
    if (count <= LONGEST_SHORT_SCAN)
        return scan_in_one_block(gpu, numbers, (int)count, total);
    DIO_CHECK(count < dio_driver->longest_scan ? scan_piece(gpu, numbers, count + 1)
                                               : scan_in_pieces(gpu, numbers, count + 1));
    return total ? dio_device_tell(gpu, total, numbers + count, 1) : GrB_SUCCESS;
}

static bool must_keep(const dio_buffer *buffer)
{
    return buffer &&
           (buffer->references > 1 || buffer->borrowed || dio_buffer_data(buffer, DIO_HOST));
}

GrB_Info dio_radix_sort(dio_gpu *gpu, dio_sortable *items, int first_bit, int end_bit)
{
    GrB_Info info = GrB_SUCCESS;
    dio_sortable spare = {items->count, NULL, NULL, items->key_size, items->payload_size};
    dio_buffer *scratch = NULL;
    size_t bytes = 0;

    if (items->count <= 1 || first_bit >= end_bit)
        return GrB_SUCCESS;
    DIO_TRY(dio_buffer_new(&spare.keys, DIO_DEVICE, items->count, items->key_size));
    if (items->payloads)
        DIO_TRY(dio_buffer_new(&spare.payloads, DIO_DEVICE, items->count, items->payload_size));

    dio_sort_job job = {.count = items->count,
                        .key_size = items->key_size,
                        .payload_size = items->payloads ? items->payload_size : 0,
                        .first_bit = first_bit,
                        .end_bit = end_bit,
                        .keeps_input = must_keep(items->keys) || must_keep(items->payloads)};
    for (int side = 0; side < 2; side++) {
        job.keys[side] = dio_buffer_data((side ? &spare : items)->keys, DIO_DEVICE);
        job.payloads[side] = dio_buffer_data((side ? &spare : items)->payloads, DIO_DEVICE);
    }
    DIO_TRY(DIO_QUEUE(gpu, sort(gpu, NULL, &bytes, &job)));
    DIO_TRY(dio_buffer_new(&scratch, DIO_DEVICE, (int64_t)bytes, 1));
    dio_count(DxB_KERNEL_LAUNCHES, 1);
    dio_profile_begin(gpu);
    DIO_TRY(DIO_QUEUE(gpu, sort(gpu, dio_buffer_data(scratch, DIO_DEVICE), &bytes, &job)));
    dio_profile_end(gpu, "cub", "sort", items->count);

    if (job.result == 1) {
        const dio_sortable sorted = spare;
        spare = *items;
        *items = sorted;
    }

cleanup:
    dio_buffer_release(scratch);
    dio_sortable_release(&spare);
    return info;
}
