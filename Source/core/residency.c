/* Device copies, in the order of their last use. */
#include "core/residency.h"

#include "core/memory.h"
#include "core/trace.h"

enum { PADDING = 16 };

static void unlink_buffer(dio_buffer *buffer)
{
    *(buffer->older ? &buffer->older->newer : &dio_device->oldest) = buffer->newer;
    *(buffer->newer ? &buffer->newer->older : &dio_device->newest) = buffer->older;
}

void dio_residency_list(dio_buffer *buffer)
{
    buffer->older = dio_device->newest;
    buffer->newer = NULL;
    *(dio_device->newest ? &dio_device->newest->newer : &dio_device->oldest) = buffer;
    dio_device->newest = buffer;
    buffer->last_turn = dio_device->turn;
}

void dio_residency_pin(dio_buffer *buffer)
{
    if (buffer->last_turn != dio_device->turn) {
        unlink_buffer(buffer);
        dio_residency_list(buffer);
    }
}

GrB_Info dio_residency_fetch(void *target, const dio_buffer *buffer, size_t offset, size_t bytes,
                             dio_conversion *conversion)
{
    dio_conversion plain = dio_plain_copy(1), *how = conversion ? conversion : &plain;
    dio_count(DxB_BYTES_DOWNLOADED, (int64_t)bytes);
    const char *source = dio_buffer_data(buffer, DIO_DEVICE);
    const int64_t count = (int64_t)(bytes / how->source_size);
    return count ? dio_device->download(dio_device, target, source + offset, count, how)
                 : GrB_SUCCESS;
}

GrB_Info dio_residency_download(dio_buffer *buffer)
{
    if (dio_buffer_data(buffer, DIO_HOST))
        return GrB_SUCCESS;
    void *block = dio_malloc_in(buffer->arena, (int64_t)buffer->bytes, 1);
    DIO_CHECK(dio_allocated(block));
    const GrB_Info info = dio_residency_fetch(block, buffer, 0, buffer->bytes, NULL);
    if (info != GrB_SUCCESS) {
        dio_free_in(buffer->arena, block);
        return info;
    }
    buffer->host_capacity = buffer->bytes + (buffer->bytes == 0);
    buffer->peeks = 0;
    buffer->regret = 0;
    buffer->last_moved_to = DIO_HOST;
    buffer->copies[DIO_HOST] = block;
    return GrB_SUCCESS;
}

void dio_residency_drop_attachment(dio_buffer *buffer)
{
    dio_attachment *attachment = buffer->attachment;
    buffer->attachment = NULL;
    if (attachment)
        attachment->release(attachment);
}

void dio_residency_drop(dio_buffer *buffer)
{
    dio_residency_drop_attachment(buffer);
    unlink_buffer(buffer);
    if (!dio_buffer_is_borrowed_from(buffer, DIO_DEVICE)) {
        dio_count(DxB_DEVICE_BYTES, -(int64_t)buffer->device_capacity);
        dio_device->release(dio_device, dio_buffer_data(buffer, DIO_DEVICE),
                            buffer->device_capacity);
    }
    /* Last, because a thread that sees no device copy frees the buffer without the lock. */
    buffer->copies[DIO_DEVICE] = NULL;
}

void dio_residency_drop_views(void)
{
    dio_buffer *buffer = dio_device->newest;
    while (buffer && buffer->last_turn == dio_device->turn) {
        if (buffer->is_view) {
            dio_residency_drop(buffer);
            buffer = dio_device->newest; /* its attachment's buffers have left the list too */
        } else {
            buffer = buffer->older;
        }
    }
    dio_device->holds_views = false;
}

static GrB_Info evict(dio_buffer *buffer)
{
    DIO_CHECK(dio_residency_download(buffer));
    dio_residency_drop(buffer);
    return GrB_SUCCESS;
}

/* Frees something: what can be derived again, ended loans, or else the longest unused copy. */
static GrB_Info make_room(size_t wanted)
{
    const int64_t before = dio_counters[DxB_DEVICE_BYTES];
    const uint64_t turn = dio_device->turn;
    for (dio_buffer *idle = dio_device->oldest; idle && idle->last_turn != turn; idle = idle->newer)
        dio_residency_drop_attachment(idle);
    if (dio_counters[DxB_DEVICE_BYTES] < before)
        return GrB_SUCCESS;
    if (dio_device->set_aside)
        return dio_wait_for_other_libraries();
    dio_buffer *victim = dio_device->oldest;
    while (victim && (dio_buffer_is_borrowed_from(victim, DIO_DEVICE) || victim->anchors > 0))
        victim = victim->newer;
    if (!victim || victim->last_turn == turn)
        return DIO_FAIL(GrB_OUT_OF_MEMORY,
                        "no device memory for %zu bytes beside the %" PRId64 " that the call holds",
                        wanted, before);
    dio_count(DxB_EVICTIONS, 1);
    return evict(victim);
}

static GrB_Info allocate(void **block, size_t bytes)
{
    const size_t cap = dio_options.device_memory ? (size_t)dio_options.device_memory : SIZE_MAX;
    if (bytes > cap)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "%zu bytes are above the cap on device memory", bytes);
    for (;;) {
        const bool allowed = (size_t)dio_counters[DxB_DEVICE_BYTES] + bytes <= cap;
        const GrB_Info info =
            allowed ? dio_device->allocate(dio_device, block, bytes) : GrB_OUT_OF_MEMORY;
        if (info != GrB_OUT_OF_MEMORY)
            return info;
        DIO_CHECK(make_room(bytes));
    }
}

GrB_Info dio_residency_admit(dio_buffer *buffer, const void *source, dio_conversion *conversion)
{
    dio_conversion plain = dio_plain_copy(1), *how = conversion ? conversion : &plain;
    const size_t capacity =
        (buffer->bytes + (buffer->bytes == 0) + PADDING - 1) / PADDING * PADDING;
    void *block = NULL;
    DIO_CHECK(allocate(&block, capacity));
    if (source && buffer->bytes > 0) {
        const GrB_Info info = dio_device->upload(dio_device, block, source,
                                                 (int64_t)(buffer->bytes / how->target_size), how);
        if (info != GrB_SUCCESS) {
            dio_device->release(dio_device, block, capacity);
            return info;
        }
        dio_count(DxB_BYTES_UPLOADED, (int64_t)buffer->bytes);
    }
    dio_count(DxB_DEVICE_BYTES, (int64_t)capacity);
    if (dio_counters[DxB_DEVICE_BYTES] > dio_counters[DxB_DEVICE_BYTES_PEAK])
        dio_counters[DxB_DEVICE_BYTES_PEAK] = dio_counters[DxB_DEVICE_BYTES];
    if (dio_counters[DxB_DEVICE_BYTES] > dio_device->recent_peak)
        dio_device->recent_peak = dio_counters[DxB_DEVICE_BYTES];
    dio_device->holds_views |= buffer->is_view;
    buffer->device_capacity = capacity;
    buffer->regret = 0;
    buffer->last_moved_to = DIO_DEVICE;
    dio_residency_list(buffer);
    buffer->copies[DIO_DEVICE] = block;
    return GrB_SUCCESS;
}

static void drop_attachments(void)
{
    for (dio_buffer *buffer = dio_device->oldest; buffer; buffer = buffer->newer)
        dio_residency_drop_attachment(buffer);
}

void dio_buffers_copy_to_host(void)
{
    dio_device_lock();
    (void)dio_device_wait(); /* for the counts of fused steps */
    drop_attachments();
    for (dio_buffer *buffer = dio_device->oldest; buffer; buffer = buffer->newer)
        (void)dio_residency_download(buffer); /* whoever reads it meets the failure again */
    dio_device_unlock();
}

GrB_Info dio_buffers_evacuate(void)
{
    GrB_Info info = GrB_SUCCESS;
    dio_device_lock();
    (void)dio_device_wait(); /* likewise */
    if (dio_device->set_aside)
        DIO_TRY(dio_wait_for_other_libraries());
    drop_attachments();
    for (const dio_buffer *buffer = dio_device->oldest; buffer; buffer = buffer->newer)
        if (dio_buffer_is_borrowed_from(buffer, DIO_DEVICE) || buffer->anchors > 0)
            DIO_TRY(DIO_FAIL(GrB_INVALID_OBJECT, "device memory is still lent or borrowed"));
    while (dio_device->oldest)
        DIO_TRY(evict(dio_device->oldest));
cleanup:
    dio_device_unlock();
    return info;
}
