/* An allocator that counts its blocks, and can be made to run dry. */
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* Allocators that note a size before each block align it to no more than this. */
enum { HEADER = 8 };

static _Atomic int64_t live_blocks, allowance = INT64_MAX;

static void *after_header(char *whole)
{
    if (!whole)
        return NULL;
    ASAN_POISON_MEMORY_REGION(whole, HEADER);
    return whole + HEADER;
}

void *counted_malloc(size_t size)
{
    void *block = allowance-- > 0 ? after_header(malloc(HEADER + size)) : NULL;
    live_blocks += block != NULL;
    return block;
}

static void *counted_calloc(size_t count, size_t size)
{
    void *block = allowance-- > 0 ? after_header(calloc(HEADER + count * size, 1)) : NULL;
    live_blocks += block != NULL;
    return block;
}

static void *counted_realloc(void *block, size_t size)
{
    if (!block)
        return counted_malloc(size);
    return allowance-- > 0 ? after_header(realloc((char *)block - HEADER, HEADER + size)) : NULL;
}

void counted_free(void *block)
{
    live_blocks -= block != NULL;
    if (block)
        free((char *)block - HEADER);
}

void start_counted_library(void)
{
    OK(GxB_init(GrB_NONBLOCKING, counted_malloc, counted_calloc, counted_realloc, counted_free));
}

void stop_counted_library(void)
{
    stop_library();
    EQUAL(live_blocks, 0);
}

void allow_allocations(int64_t count)
{
    allowance = count;
}

bool allow_all_allocations(void)
{
    return atomic_exchange(&allowance, INT64_MAX) < 0;
}
