/* A stack as small as the library promises to work on. */
#include "support/support.h"

#include <sys/mman.h>
#include <ucontext.h>

void run_on_small_stack(void (*work)(void))
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    work(); /* a sanitizer makes frames larger, and must know the stack */
#else
    enum { GUARD = 1 << 20, STACK = 64 << 10 };
    ucontext_t caller, fiber;
    char *memory = mmap(NULL, GUARD + STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert(memory != MAP_FAILED);
    EQUAL(mprotect(memory + GUARD, STACK, PROT_READ | PROT_WRITE), 0);
    EQUAL(getcontext(&fiber), 0);
    fiber.uc_stack = (stack_t){.ss_sp = memory + GUARD, .ss_size = STACK};
    fiber.uc_link = &caller;
    makecontext(&fiber, work, 0);
    EQUAL(swapcontext(&caller, &fiber), 0);
    munmap(memory, GUARD + STACK);
#endif
}
