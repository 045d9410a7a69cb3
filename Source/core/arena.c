/* Which arenas there are, and which are in use. */
#include "core/arena.h"

#include "core/memory.h"

bool dio_has_arenas;
dio_arenas dio_global_arenas;
_Thread_local const dio_arenas *dio_engaged_arenas;

void dio_arenas_reset(void)
{
    for (int arena = 1; arena < GxB_NARENAS; arena++)
        dio_allocators[arena] = (dio_allocator){0};
    dio_has_arenas = false;
    dio_global_arenas = (dio_arenas){0};
    dio_engaged_arenas = NULL;
}

GrB_Info dio_require_arena(int arena)
{
    if (arena >= 0 && arena < GxB_NARENAS && dio_allocators[arena].allocate)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "GxB_arena_init has set up no arena %d", arena);
}
