/* Host memory. */
#include "core/memory.h"

#include "core/arithmetic.h"
#include "core/options.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

dio_allocator dio_allocators[GxB_NARENAS] = {{malloc, calloc, realloc, free}};

GrB_Info dio_require_allocator(dio_allocator allocator)
{
    if (allocator.allocate && allocator.release)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_NULL_POINTER, "the function to %s memory is null",
                    allocator.allocate ? "free" : "allocate");
}

static bool block_size(size_t *bytes, int64_t count, size_t size)
{
    if (count < 0 || __builtin_mul_overflow((size_t)count, size, bytes) ||
        *bytes > DIO_LARGEST_BLOCK)
        return false;
    *bytes += *bytes == 0;
    return true;
}

void dio_prefer_huge_pages(void *block, size_t bytes)
{
    /* All its pages, or the mapping would split and realloc could no longer move it whole. */
    const size_t lead = (uintptr_t)block % PAGE;
    if (block && bytes >= 2 * HUGE_PAGE)
        madvise((char *)block - lead, lead + bytes, MADV_HUGEPAGE);
}

void dio_fault_in(void *block, size_t bytes)
{
    if (bytes < 2 * HUGE_PAGE)
        return;
    dio_prefer_huge_pages(block, bytes);
    const int64_t lead = (int64_t)((uintptr_t)block % HUGE_PAGE);
#pragma omp parallel for num_threads(dio_team_for((double)bytes / 16))
    for (int64_t start = -lead; start < (int64_t)bytes; start += HUGE_PAGE)
        for (int64_t k = dio_max(start, 0); k < dio_min(start + HUGE_PAGE, (int64_t)bytes);
             k += PAGE)
            ((volatile char *)block)[k] = 0;
}

static void *deliver(void *block, int64_t count, size_t size)
{
    if (!block) {
        dio_error_set("no host memory for %" PRId64 " items of %zu bytes", count, size);
        return NULL;
    }
    dio_prefer_huge_pages(block, (size_t)count * size);
    return block;
}

/* A block that glibc maps by itself, or that grows its heap, has small pages at both ends, and
 * those thousands of faults were a third of the first search of a graph. So a run of the heap is
 * given huge pages ahead of use, and vectors are then carved from it. It has room for eight of the
 * largest array so far, or the heap would shrink and grow again between the calls of a loop.
 *
 * By mallopt(3), the heap serves blocks up to the size of the largest that has been freed, at most
 * 32 MB, and keeps twice that much. Freeing an untouched block brings forward what freeing the
 * present one would do later. */
static void prepare_heap(size_t bytes)
{
    enum { LONGEST_RUN = 31 << 20 };
    static _Atomic size_t run;
    static _Atomic uintptr_t prepared_end;
    const size_t wanted = 8 * bytes < LONGEST_RUN ? 8 * bytes : LONGEST_RUN;
    if (wanted > run) {
        void *volatile block = malloc(wanted);
        free(block);
        run = wanted;
    } else if (run == 0 || bytes >= run || prepared_end == (uintptr_t)sbrk(0)) {
        return;
    }
    void *volatile block = malloc(run - PAGE);
    dio_prefer_huge_pages(block, run - PAGE);
    free(block);
    prepared_end = (uintptr_t)sbrk(0);
}

void *dio_malloc_in(int arena, int64_t count, size_t size)
{
    size_t bytes;
    const bool possible = block_size(&bytes, count, size);
    if (possible && bytes >= HUGE_PAGE / 4 && dio_allocators[arena].allocate == malloc)
        prepare_heap(bytes);
    return deliver(possible ? dio_allocators[arena].allocate(bytes) : NULL, count, size);
}

void *dio_malloc(int64_t count, size_t size)
{
    return dio_malloc_in(0, count, size);
}

void *dio_calloc(int64_t count, size_t size)
{
    size_t bytes;
    if (dio_allocators[0].allocate_zeroed && block_size(&bytes, count, size))
        return deliver(dio_allocators[0].allocate_zeroed(bytes, 1), count, size);
    void *block = dio_malloc(count, size);
    return block ? memset(block, 0, (size_t)count * size) : NULL;
}

void *dio_realloc_in(int arena, void *block, int64_t old_count, int64_t count, size_t size)
{
    size_t bytes;
    if (block && dio_allocators[arena].reallocate && block_size(&bytes, count, size))
        return deliver(dio_allocators[arena].reallocate(block, bytes), count, size);
    void *moved = dio_malloc_in(arena, count, size);
    if (moved && block) {
        dio_copy(moved, block, (size_t)dio_min(old_count, count) * size);
        dio_free_in(arena, block);
    }
    return moved;
}

void *dio_realloc(void *block, int64_t old_count, int64_t count, size_t size)
{
    return dio_realloc_in(0, block, old_count, count, size);
}

GrB_Info dio_resize_array(void *address, int64_t old_count, int64_t count, size_t size)
{
    void *array;
    memcpy((void *)&array, address, sizeof array);
    DIO_CHECK(dio_allocated(array = dio_realloc(array, old_count, count, size)));
    memcpy(address, (const void *)&array, sizeof array);
    return GrB_SUCCESS;
}

void dio_copy(void *target, const void *source, size_t bytes)
{
    const int threads = bytes < HUGE_PAGE ? 1 : dio_team_for((double)bytes / 16);
    if (threads == 1) {
        if (bytes > 0)
            memcpy(target, source, bytes);
        return;
    }
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++) {
        const size_t begin = bytes / threads * part;
        const size_t end = part == threads - 1 ? bytes : begin + bytes / threads;
        memcpy((char *)target + begin, (const char *)source + begin, end - begin);
    }
}

bool dio_bytes_are_equal(const void *left, const void *right, int64_t bytes)
{
    enum { PART = 256 << 10 };
    const char *x = left, *y = right;
    if (x == y || bytes == 0)
        return true;
    _Atomic bool equal = memcmp(x, y, (size_t)dio_min(bytes, PART)) == 0;
    if (!equal || bytes <= PART)
        return equal;
#pragma omp parallel for num_threads(dio_team_for((double)bytes / 16))
    for (int64_t k = PART; k < bytes; k += PART)
        if (equal && memcmp(x + k, y + k, (size_t)dio_min(bytes - k, PART)) != 0)
            equal = false;
    return equal;
}
