/* Host memory, all of it from the allocator that the client chose. */
#ifndef DIO_CORE_MEMORY_H
#define DIO_CORE_MEMORY_H

#include "core/compiler.h"
#include "core/error.h"

#include <string.h>

typedef struct {
    void *(*allocate)(size_t);
    void *(*allocate_zeroed)(size_t, size_t); /* may be null */
    void *(*reallocate)(void *, size_t);      /* may be null */
    void (*release)(void *);
} dio_allocator;

/* By arena. All but the first are zero until the client sets them up. */
extern dio_allocator dio_allocators[GxB_NARENAS];

GrB_Info dio_require_allocator(dio_allocator allocator);

/* More than any machine has. Sanitizers and some allocators abort on such a request. */
#define DIO_LARGEST_BLOCK ((size_t)1 << 44)

/* These return null, with the error text set, when memory runs out or count * size overflows. A
 * count of zero gives a valid block. */
void *dio_malloc(int64_t count, size_t size);
void *dio_calloc(int64_t count, size_t size);
/* On failure the old block stays valid. */
void *dio_realloc(void *block, int64_t old_count, int64_t count, size_t size);
/* The same for the array whose pointer, of any type, lies at `address`. That changes on success. */
GrB_Info dio_resize_array(void *address, int64_t old_count, int64_t count, size_t size);

/* Those use arena 0, and these any. */
void *dio_malloc_in(int arena, int64_t count, size_t size);
void *dio_realloc_in(int arena, void *block, int64_t old_count, int64_t count, size_t size);

static inline void dio_free_in(int arena, const void *block)
{
    if (block)
        dio_allocators[arena].release((void *)block);
}

static inline void dio_free(const void *block)
{
    dio_free_in(0, block);
}

/* Points `pointer` at `count` elements of its own type and yields a GrB_Info, for DIO_TRY. */
#define DIO_NEW(pointer, count) dio_allocated((pointer) = dio_malloc(count, sizeof *(pointer)))
#define DIO_NEW_ZEROED(pointer, count) \
    dio_allocated((pointer) = dio_calloc(count, sizeof *(pointer)))

static inline GrB_Info dio_allocated(const void *block)
{
    return block ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

/* A client's allocator may align blocks to only 8 bytes, so no struct on the heap may ask for more.
 * Values that follow a `header` in one block start here, and are aligned as well as the block is.
 */
#define DIO_VALUES_AFTER(header) ((sizeof(header) + 15) / 16 * 16)

/* Room for one value: on the stack, unless it is too large for that. */
typedef max_align_t dio_room;

static inline void *dio_room_take(dio_room *room, size_t size)
{
    return size <= sizeof *room ? room : dio_malloc(1, size);
}

static inline void dio_room_release(const dio_room *room, const void *taken)
{
    if (taken != room)
        dio_free(taken);
}

/* memcpy for one value. The tests are predicted, and cost far less than a call of memcpy. */
DIO_INLINE void dio_copy_value(void *target, const void *source, size_t size)
{
    if (size == 4)
        memcpy(target, source, 4);
    else if (size == 8)
        memcpy(target, source, 8);
    else if (size == 1)
        memcpy(target, source, 1);
    else if (size == 2)
        memcpy(target, source, 2);
    else if (size == 16)
        memcpy(target, source, 16);
    else
        memcpy(target, source, size);
}

/* memcpy on as many threads as the size repays. */
void dio_copy(void *target, const void *source, size_t bytes);
/* Whether memcmp would give 0, found in the same way. */
bool dio_bytes_are_equal(const void *left, const void *right, int64_t bytes);

/* An array equals itself moved by one item only if all its items are the same. */
static inline bool dio_items_are_equal(const void *items, int64_t count, size_t size)
{
    return count < 2 ||
           dio_bytes_are_equal(items, (const char *)items + size, (count - 1) * (int64_t)size);
}

/* For an array that is about to be filled, also a client's: faulting in small pages costs more than
 * most kernels spend on filling them. Accepts null. */
void dio_prefer_huge_pages(void *block, size_t bytes);
/* The same, and has each page faulted in by one thread, which spoils the contents. Threads that
 * fill an array piece by piece would otherwise meet in one huge page, and each clear it. */
void dio_fault_in(void *block, size_t bytes);

#endif
