/* An allocator that counts its blocks, and can be made to run dry. */
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Atomic int64_t live_blocks, allowance = INT64_MAX;

void *counted_malloc(size_t size)
{
    void *block = allowance-- > 0 ? malloc(size) : NULL;
    live_blocks += block != NULL;
    return block;
}

static void *counted_calloc(size_t count, size_t size)
{
    void *block = allowance-- > 0 ? calloc(count, size) : NULL;
    live_blocks += block != NULL;
    return block;
}

static void *counted_realloc(void *block, size_t size)
{
    if (!block)
        return counted_malloc(size);
    return allowance-- > 0 ? realloc(block, size) : NULL;
}

void counted_free(void *block)
{
    live_blocks -= block != NULL;
    free(block);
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
