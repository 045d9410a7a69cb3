/* A reference-counted array with a host copy, a device copy, or both.
 *
 * A copy that exists is current: writing on one side frees the other's. Only asking for a side
 * moves data. Any number of threads may read one buffer at once. A device pointer is valid until
 * the device lock is given up; a host pointer until the buffer is written or released. */
#ifndef DIO_CORE_BUFFER_H
#define DIO_CORE_BUFFER_H

#include "core/device.h"

#include <stdatomic.h>

/* What a back end keeps with a device copy. It is released with that copy, on a write, and when
 * device memory runs short. */
typedef struct dio_attachment {
    void (*release)(struct dio_attachment *attachment);
} dio_attachment;

struct dio_buffer {
    void *_Atomic copies[2]; /* by dio_side; null where there is none */
    size_t bytes;
    size_t host_capacity; /* 0 unless the host copy is a block of its own, and ours to free */
    size_t device_capacity;
    _Atomic uint32_t references;
    uint8_t arena;        /* of the host's block, now or when it is made */
    bool owns_workspaces; /* see core/workspace.h */

    /* The copy on `lender_side` belongs to somebody else, and is never written or freed. */
    bool borrowed;
    uint8_t lender_side;
    void (*give_back)(void *lender);
    void *lender;
    /* A borrowed host array that the client may change or free between calls. Only the read-only
     * object that it was loaded into keeps a share, and a device copy lasts for one turn. */
    bool is_view;
    bool is_set_aside; /* see loans.c; under the device lock */

    _Atomic uint8_t last_moved_to; /* a dio_side */
    /* Seconds lost by leaving the buffer where it is; it moves once they exceed the transfer. */
    _Atomic float regret;

    /* Under the device lock. */
    dio_attachment *attachment;
    int32_t peeks, anchors;
    uint64_t last_turn;
    union {
        struct {
            dio_buffer *older, *newer; /* among the buffers with a device copy */
        };
        dio_callback ending; /* once it has none */
    };
};

/* A buffer of `count` elements, uninitialised, on one side. Device blocks are aligned to 256 bytes
 * and padded to a multiple of 16. */
GrB_Info dio_buffer_new(dio_buffer **buffer, dio_side side, int64_t count, size_t size);
/* A host buffer that holds a copy of `data`. */
GrB_Info dio_buffer_from(dio_buffer **buffer, const void *data, int64_t count, size_t size);
/* Takes over a block from that arena, unless it fails. */
GrB_Info dio_buffer_adopt(dio_buffer **buffer, int arena, void *block, size_t bytes,
                          size_t capacity);
/* Reads another's memory in place. `give_back`, if any, is called when that is no longer needed,
 * with no lock held. */
GrB_Info dio_buffer_borrow(dio_buffer **buffer, dio_side side, const void *data, size_t bytes,
                           void (*give_back)(void *lender), void *lender);

/* Frees a buffer whose last share has been given up. */
void dio_buffer_end(dio_buffer *buffer);

/* Both accept null. */
static inline dio_buffer *dio_buffer_share(dio_buffer *buffer)
{
    if (buffer)
        atomic_fetch_add_explicit(&buffer->references, 1, memory_order_relaxed);
    return buffer;
}

static inline void dio_buffer_release(dio_buffer *buffer)
{
    /* A sole owner races with nobody, and saves the locked instruction. */
    if (buffer && (buffer->references == 1 || atomic_fetch_sub(&buffer->references, 1) == 1))
        dio_buffer_end(buffer);
}

/* Whether the holder of a share may write to it without copying. */
static inline bool dio_buffer_is_exclusive(const dio_buffer *buffer)
{
    return buffer->references == 1 && !buffer->borrowed;
}

static inline bool dio_buffer_is_borrowed_from(const dio_buffer *buffer, dio_side side)
{
    return buffer->borrowed && buffer->lender_side == side;
}

static inline bool dio_buffer_is_view(const dio_buffer *buffer)
{
    return buffer && buffer->is_view;
}

/* The copy on that side, or null if there is none or the buffer is null. */
static inline void *dio_buffer_data(const dio_buffer *buffer, dio_side side)
{
    return buffer ? atomic_load_explicit(&buffer->copies[side], memory_order_acquire) : NULL;
}

/* Makes sure that the side has a copy. Accepts null. */
GrB_Info dio_buffer_read(dio_buffer *buffer, dio_side side);
/* Makes *buffer the caller's alone, copying a shared one, with its only copy on that side. Accepts
 * a null *buffer. */
GrB_Info dio_buffer_write(dio_buffer **buffer, dio_side side);
/* Copies a few bytes out, and never downloads the rest. */
GrB_Info dio_buffer_fetch(void *target, dio_buffer *buffer, size_t offset, size_t bytes);
/* The same, but the rest is downloaded once enough such reads have repaid it. */
GrB_Info dio_buffer_peek(void *target, dio_buffer *buffer, size_t offset, size_t bytes);

/* An array of at least so many bytes repays going straight between a client and the device. */
enum { DIO_DIRECT_BYTES = 256 << 10 };

/* Copies the first `count` items to a host array. If they are many, and on the device alone, they
 * go straight there and the buffer gets no host copy. */
GrB_Info dio_buffer_copy_out(void *target, dio_buffer *buffer, int64_t count,
                             dio_conversion *conversion);
/* A new buffer of the items of a host array, with its only copy on that side. */
GrB_Info dio_buffer_copy_in(dio_buffer **buffer, dio_side side, const void *source, int64_t count,
                            dio_conversion *conversion);

/* Makes *buffer, which has no device copy, the caller's alone, with room on the host for `count`
 * items. The caller may then raise its `bytes`. Asking for one more each time takes amortised
 * constant time. */
GrB_Info dio_buffer_reserve(dio_buffer **buffer, int64_t count, size_t size);

/* Cuts an unshared buffer that a kernel sized by a bound, and frees the excess if that is worth a
 * copy. Its data may move. Cannot fail. Accepts null. */
void dio_buffer_trim(dio_buffer *buffer, int64_t count, size_t size);

/* Makes *buffer the caller's alone and its host copy a block of the current data arena,
 * so that dio_buffer_surrender cannot fail. Accepts a null *buffer. */
GrB_Info dio_buffer_isolate(dio_buffer **buffer);
/* Replaces *buffer with a copy in that arena, unless it is there, or is borrowed or null. */
GrB_Info dio_buffer_move(dio_buffer **buffer, int arena);
/* Ends an isolated buffer and returns its host block. */
void *dio_buffer_surrender(dio_buffer *buffer, size_t *capacity);

/* Makes sure of a device copy, and keeps it at its address, for somebody outside the library, until
 * as many calls of dio_buffer_end_loan. The caller holds a share meanwhile. */
GrB_Info dio_buffer_anchor(dio_buffer *buffer);
/* Takes over that share. The memory stays as it is while the borrower may have work queued. */
void dio_buffer_end_loan(dio_buffer *buffer);
/* Waits for every stream of the open device, and lets go of the loans that have ended. */
GrB_Info dio_wait_for_other_libraries(void);

/* Frees the device copy, if any. If that was the only one, as a workspace's is, the contents are
 * lost and the owner can only release the buffer. Accepts null. */
void dio_buffer_discard(dio_buffer *buffer);

/* Drops every attachment, and gives each remaining buffer on the device a host copy too, as far as
 * the host has room. */
void dio_buffers_copy_to_host(void);
/* Moves every buffer off the device, which can then be closed. Fails if one is anchored, or is
 * borrowed there. */
GrB_Info dio_buffers_evacuate(void);

#endif
