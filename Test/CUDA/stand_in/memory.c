/* Device memory that shows when it is misused. */
#include "parts.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int key = -1;

/* Threads inherit their rights to a key, so it is taken before there are any. */
__attribute__((constructor)) static void take_key(void)
{
    key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

void enter_device(void)
{
    if (key >= 0)
        pkey_set(key, 0);
}

void leave_device(void)
{
    if (key >= 0)
        pkey_set(key, PKEY_DISABLE_ACCESS);
}

/* A mapping is a read-only page that holds its length, the block's pages, and the guard. */
void *guarded_allocate(size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (bytes > (size_t)1 << 34)
        return NULL;
    const size_t padded = bytes ? (bytes + 15) / 16 * 16 : 16;
    const size_t body = (padded + page - 1) / page * page, length = body + 2 * page;
    char *start = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;

    memcpy(start, &length, sizeof length);
    memset(start + page, POISON, body);
    mprotect(start, page, PROT_READ);
    mprotect(start + page + body, page, PROT_NONE);
    if (key >= 0)
        pkey_mprotect(start + page, body, PROT_READ | PROT_WRITE, key);
    return start + page + body - padded;
}

void guarded_release(void *block)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *start = (char *)block - (uintptr_t)block % page - page;
    size_t length = 0;
    memcpy(&length, start, sizeof length);
    munmap(start, length);
}
