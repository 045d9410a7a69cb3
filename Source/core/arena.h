/* Arenas: the client's allocators, by number. Arena 0 is that of GrB_init or GxB_init, and serves
 * dio_malloc. Each handle and each buffer remembers the arena that it came from. */
#ifndef DIO_CORE_ARENA_H
#define DIO_CORE_ARENA_H

#include "core/error.h"

/* Where new handles go, and where new arrays do. */
typedef struct {
    uint8_t header, data;
} dio_arenas;

/* Whether there is any arena but 0. */
extern bool dio_has_arenas;
extern dio_arenas dio_global_arenas;
/* Those of the thread's context or of the constructor that it is in, or null for the global ones.
 */
extern _Thread_local const dio_arenas *dio_engaged_arenas;

static inline dio_arenas dio_current_arenas(void)
{
    if (!dio_has_arenas)
        return (dio_arenas){0};
    return dio_engaged_arenas ? *dio_engaged_arenas : dio_global_arenas;
}

/* Forgets every arena but 0. */
void dio_arenas_reset(void);
/* GrB_INVALID_VALUE unless the client has set up an arena of that number. */
GrB_Info dio_require_arena(int arena);

#endif
