/* Buffers: sharing, copying on write, and asking for a side. */
#include "core/buffer.h"

#include "core/arena.h"
#include "core/memory.h"
#include "core/residency.h"
#include "core/workspace.h"

#include <string.h>

enum {
    HEADER_BYTES = (sizeof(dio_buffer) + 15) / 16 * 16,
    /* A host copy up to this size lies behind its header, which saves small calls an allocation. */
    INLINE_BYTES = 512,
    /* The bytes that could have been downloaded in the time of one small transfer. */
    PEEK_BYTES = 128 << 10
};

static bool has_own_block(const dio_buffer *buffer)
{
    return buffer->host_capacity > 0;
}

static GrB_Info new_header(dio_buffer **buffer, size_t bytes, size_t inline_bytes)
{
    *buffer = dio_malloc(1, HEADER_BYTES + inline_bytes);
    if (!*buffer)
        return GrB_OUT_OF_MEMORY;
    memset(*buffer, 0, sizeof **buffer);
    (*buffer)->bytes = bytes;
    (*buffer)->arena = dio_current_arenas().data;
    atomic_init(&(*buffer)->references, 1);
    return GrB_SUCCESS;
}

static void drop_host_copy(dio_buffer *buffer)
{
    if (has_own_block(buffer))
        dio_free_in(buffer->arena, dio_buffer_data(buffer, DIO_HOST));
    buffer->host_capacity = 0;
    atomic_store_explicit(&buffer->copies[DIO_HOST], NULL, memory_order_relaxed);
}

void dio_buffer_discard(dio_buffer *buffer)
{
    if (!dio_buffer_data(buffer, DIO_DEVICE))
        return;
    dio_device_lock();
    if (dio_buffer_data(buffer, DIO_DEVICE)) /* unless it was evicted meanwhile */
        dio_residency_drop(buffer);
    dio_device_unlock();
}

static inline GrB_Info new_on_host(dio_buffer **buffer, size_t bytes, bool may_inline)
{
    const int arena = dio_current_arenas().data;
    if (may_inline && bytes <= INLINE_BYTES && arena == 0) {
        DIO_CHECK(new_header(buffer, bytes, bytes));
        atomic_init(&(*buffer)->copies[DIO_HOST], (char *)*buffer + HEADER_BYTES);
        return GrB_SUCCESS;
    }
    void *block = dio_malloc_in(arena, (int64_t)bytes, 1);
    DIO_CHECK(dio_allocated(block));
    const GrB_Info info = dio_buffer_adopt(buffer, arena, block, bytes, bytes);
    if (info != GrB_SUCCESS)
        dio_free_in(arena, block);
    return info;
}

static GrB_Info new_on_device(dio_buffer **buffer, size_t bytes, const void *source,
                              dio_conversion *conversion)
{
    dio_buffer *fresh;
    DIO_CHECK(new_header(&fresh, bytes, 0));
    dio_device_lock();
    const GrB_Info info = dio_residency_admit(fresh, source, conversion);
    dio_device_unlock();
    if (info == GrB_SUCCESS)
        *buffer = fresh;
    else
        dio_free(fresh);
    return info;
}

GrB_Info dio_buffer_new(dio_buffer **buffer, dio_side side, int64_t count, size_t size)
{
    size_t bytes;
    if (count < 0 || __builtin_mul_overflow((size_t)count, size, &bytes) ||
        bytes > DIO_LARGEST_BLOCK)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "no memory for %" PRId64 " items of %zu bytes", count,
                        size);
    if (side == DIO_HOST)
        return new_on_host(buffer, bytes, true);
    return new_on_device(buffer, bytes, NULL, NULL);
}

GrB_Info dio_buffer_from(dio_buffer **buffer, const void *data, int64_t count, size_t size)
{
    DIO_CHECK(dio_buffer_new(buffer, DIO_HOST, count, size));
    dio_copy(dio_buffer_data(*buffer, DIO_HOST), data, (*buffer)->bytes);
    return GrB_SUCCESS;
}

GrB_Info dio_buffer_adopt(dio_buffer **buffer, int arena, void *block, size_t bytes,
                          size_t capacity)
{
    DIO_CHECK(new_header(buffer, bytes, 0));
    atomic_init(&(*buffer)->copies[DIO_HOST], block);
    (*buffer)->host_capacity = capacity + (capacity == 0);
    (*buffer)->arena = (uint8_t)arena;
    return GrB_SUCCESS;
}

GrB_Info dio_buffer_borrow(dio_buffer **buffer, dio_side side, const void *data, size_t bytes,
                           void (*give_back)(void *lender), void *lender)
{
    DIO_CHECK(new_header(buffer, bytes, 0));
    atomic_init(&(*buffer)->copies[side], (void *)data);
    (*buffer)->borrowed = true;
    (*buffer)->lender_side = side;
    (*buffer)->give_back = give_back;
    (*buffer)->lender = lender;
    if (side == DIO_DEVICE) {
        dio_device_lock();
        dio_residency_list(*buffer);
        dio_device_unlock();
    }
    return GrB_SUCCESS;
}

static void return_to_lender(dio_callback *ending)
{
    dio_buffer *buffer = (dio_buffer *)((char *)ending - offsetof(dio_buffer, ending));
    buffer->give_back(buffer->lender);
    dio_free(buffer);
}

void dio_buffer_end(dio_buffer *buffer)
{
    if (buffer->owns_workspaces)
        dio_workspaces_disown(buffer);
    if (dio_buffer_is_borrowed_from(buffer, DIO_DEVICE))
        dio_device_wait(); /* the lender knows nothing of our stream */
    dio_buffer_discard(buffer);
    drop_host_copy(buffer);
    if (buffer->give_back) {
        buffer->ending.run = return_to_lender;
        dio_run_unlocked(&buffer->ending);
    } else {
        dio_free(buffer);
    }
}

GrB_Info dio_buffer_read(dio_buffer *buffer, dio_side side)
{
    if (!buffer || (side == DIO_HOST && dio_buffer_data(buffer, DIO_HOST)))
        return GrB_SUCCESS;
    GrB_Info info = GrB_SUCCESS;
    dio_device_lock();
    if (side == DIO_HOST)
        info = dio_residency_download(buffer);
    else if (dio_buffer_data(buffer, DIO_DEVICE))
        dio_residency_pin(buffer);
    else
        info = dio_residency_admit(buffer, dio_buffer_data(buffer, DIO_HOST), NULL);
    dio_device_unlock();
    return info;
}

/* Replaces *buffer, which has a copy on that side, with a new one of its first `bytes`. */
static GrB_Info replace_with_copy(dio_buffer **buffer, dio_side side, size_t bytes, bool may_inline)
{
    GrB_Info info = GrB_SUCCESS;
    dio_buffer *copy = NULL;
    const void *source = dio_buffer_data(*buffer, side);
    if (side == DIO_HOST) {
        DIO_TRY(new_on_host(&copy, bytes, may_inline));
        dio_copy(dio_buffer_data(copy, side), source, bytes);
    } else {
        DIO_TRY(dio_buffer_new(&copy, side, (int64_t)bytes, 1));
        if (bytes > 0)
            DIO_TRY(dio_device->copy(dio_device, dio_buffer_data(copy, side), source, bytes));
    }
    dio_buffer *old = *buffer;
    *buffer = copy;
    copy = old;

cleanup:
    dio_buffer_release(copy);
    return info;
}

GrB_Info dio_buffer_write(dio_buffer **buffer, dio_side side)
{
    if (!*buffer)
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_read(*buffer, side));
    if (!dio_buffer_is_exclusive(*buffer))
        return replace_with_copy(buffer, side, (*buffer)->bytes, true);
    if (side == DIO_HOST) {
        dio_buffer_discard(*buffer);
    } else {
        dio_residency_drop_attachment(*buffer);
        drop_host_copy(*buffer);
    }
    return GrB_SUCCESS;
}

static GrB_Info read_piece(void *target, dio_buffer *buffer, size_t offset, size_t bytes,
                           bool counts_towards_download)
{
    GrB_Info info = GrB_SUCCESS;
    if (!dio_buffer_data(buffer, DIO_HOST)) {
        dio_device_lock();
        const bool repaid =
            counts_towards_download && (size_t)++buffer->peeks * PEEK_BYTES >= buffer->bytes;
        const bool whole = repaid || dio_buffer_data(buffer, DIO_HOST);
        info = whole ? dio_residency_download(buffer)
                     : dio_residency_fetch(target, buffer, offset, bytes, NULL);
        dio_device_unlock();
        if (!whole || info != GrB_SUCCESS)
            return info;
    }
    memcpy(target, (const char *)dio_buffer_data(buffer, DIO_HOST) + offset, bytes);
    return info;
}

GrB_Info dio_buffer_fetch(void *target, dio_buffer *buffer, size_t offset, size_t bytes)
{
    return read_piece(target, buffer, offset, bytes, false);
}

GrB_Info dio_buffer_peek(void *target, dio_buffer *buffer, size_t offset, size_t bytes)
{
    return read_piece(target, buffer, offset, bytes, true);
}

GrB_Info dio_buffer_copy_out(void *target, dio_buffer *buffer, int64_t count,
                             dio_conversion *conversion)
{
    const size_t bytes = (size_t)count * conversion->source_size;
    if (bytes >= DIO_DIRECT_BYTES && !dio_buffer_data(buffer, DIO_HOST)) {
        dio_device_lock();
        const bool direct = !dio_buffer_data(buffer, DIO_HOST); /* it may have been evicted */
        const GrB_Info info =
            direct ? dio_residency_fetch(target, buffer, 0, bytes, conversion) : GrB_SUCCESS;
        dio_device_unlock();
        if (direct)
            return info;
    }
    DIO_CHECK(dio_buffer_read(buffer, DIO_HOST));
    dio_convert(target, dio_buffer_data(buffer, DIO_HOST), count, conversion);
    return GrB_SUCCESS;
}

GrB_Info dio_buffer_copy_in(dio_buffer **buffer, dio_side side, const void *source, int64_t count,
                            dio_conversion *conversion)
{
    if (side == DIO_DEVICE)
        return new_on_device(buffer, (size_t)count * conversion->target_size, source, conversion);
    DIO_CHECK(dio_buffer_new(buffer, DIO_HOST, count, conversion->target_size));
    dio_convert(dio_buffer_data(*buffer, DIO_HOST), source, count, conversion);
    return GrB_SUCCESS;
}

GrB_Info dio_buffer_reserve(dio_buffer **buffer, int64_t count, size_t size)
{
    dio_buffer *old = *buffer, *roomy;
    if (dio_buffer_is_exclusive(old) && old->host_capacity / size >= (size_t)count)
        return GrB_SUCCESS;
    DIO_CHECK(new_on_host(&roomy, (size_t)(count + count / 8) * size, false));
    roomy->bytes = old->bytes;
    dio_copy(dio_buffer_data(roomy, DIO_HOST), dio_buffer_data(old, DIO_HOST), old->bytes);
    dio_buffer_release(old);
    *buffer = roomy;
    return GrB_SUCCESS;
}

/* Moves the first `bytes` of a device copy to a block of their size, if there is one to be had. */
static void shrink_on_device(dio_buffer *buffer)
{
    dio_buffer *small = NULL;
    if (dio_buffer_new(&small, DIO_DEVICE, (int64_t)buffer->bytes, 1) != GrB_SUCCESS)
        return;
    void *from = dio_buffer_data(buffer, DIO_DEVICE), *to = dio_buffer_data(small, DIO_DEVICE);
    if (buffer->bytes == 0 ||
        dio_device->copy(dio_device, to, from, buffer->bytes) == GrB_SUCCESS) {
        const size_t capacity = buffer->device_capacity;
        buffer->copies[DIO_DEVICE] = to;
        buffer->device_capacity = small->device_capacity;
        small->copies[DIO_DEVICE] = from;
        small->device_capacity = capacity;
    }
    dio_buffer_release(small);
}

void dio_buffer_trim(dio_buffer *buffer, int64_t count, size_t size)
{
    enum { HOST_SLACK = 4096, DEVICE_SLACK = 16 << 20 };
    if (!buffer)
        return;
    const size_t bytes = buffer->bytes = (size_t)count * size;
    if (dio_buffer_data(buffer, DIO_DEVICE)) {
        if (buffer->device_capacity > 3 * bytes + DEVICE_SLACK)
            shrink_on_device(buffer);
    } else if (buffer->host_capacity > bytes + bytes / 4 + HOST_SLACK) {
        void *block =
            dio_realloc_in(buffer->arena, dio_buffer_data(buffer, DIO_HOST), count, count, size);
        if (block) {
            buffer->copies[DIO_HOST] = block;
            buffer->host_capacity = bytes + (bytes == 0);
        }
    }
}

GrB_Info dio_buffer_isolate(dio_buffer **buffer)
{
    DIO_CHECK(dio_buffer_read(*buffer, DIO_HOST));
    if (!*buffer || (dio_buffer_is_exclusive(*buffer) && has_own_block(*buffer) &&
                     (*buffer)->arena == dio_current_arenas().data))
        return GrB_SUCCESS;
    return replace_with_copy(buffer, DIO_HOST, (*buffer)->bytes, false);
}

GrB_Info dio_buffer_move(dio_buffer **buffer, int arena)
{
    if (!*buffer || (*buffer)->arena == arena || (*buffer)->borrowed)
        return GrB_SUCCESS;
    DIO_CHECK(dio_buffer_read(*buffer, DIO_HOST));
    const dio_arenas *const outer = dio_engaged_arenas, target = {.data = (uint8_t)arena};
    dio_engaged_arenas = &target;
    const GrB_Info info = replace_with_copy(buffer, DIO_HOST, (*buffer)->bytes, true);
    dio_engaged_arenas = outer;
    return info;
}

void *dio_buffer_surrender(dio_buffer *buffer, size_t *capacity)
{
    void *block = dio_buffer_data(buffer, DIO_HOST);
    if (capacity)
        *capacity = buffer ? buffer->host_capacity : 0;
    if (buffer) {
        dio_buffer_discard(buffer);
        buffer->host_capacity = 0;
    }
    dio_buffer_release(buffer);
    return block;
}
