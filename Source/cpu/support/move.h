/* Moving values, which are known only by their size. */
#ifndef DIO_CPU_SUPPORT_MOVE_H
#define DIO_CPU_SUPPORT_MOVE_H

#include "core/memory.h"
#include "cpu/support/tasks.h"
#include "matrix/list.h"

#include <string.h>

/* The size of the largest built-in type. */
enum { DIO_BUILT_IN_SIZE = 16 };

/* Positions in an array: the k-th is base + list[k], or base + k if there is no list. */
typedef struct {
    int64_t base;
    const void *list;
    bool wide; /* the list holds int64_t, not int32_t */
} dio_places;

static inline dio_places dio_run_from(int64_t base)
{
    return (dio_places){.base = base};
}

static inline dio_places dio_listed(const int64_t *positions)
{
    return (dio_places){.list = positions, .wide = true};
}

static inline int64_t dio_place(dio_places places, int64_t k)
{
    return places.base + (places.list ? dio_index_load(places.list, places.wide, k) : k);
}

/* The same places without the first `count`. */
static inline dio_places dio_places_after(dio_places places, int64_t count)
{
    if (places.list)
        places.list = (const char *)places.list + count * (places.wide ? 8 : 4);
    else
        places.base += count;
    return places;
}

/* An array of values to read, or one value that stands at every position. */
typedef struct {
    const dio_type *type;
    const char *values;
    bool iso;
} dio_source;

static inline dio_source dio_source_of(const dio_view *A)
{
    return (dio_source){A->type, A->values, A->iso};
}

/* How far dio_copy_row may read and write beyond its bytes. */
enum { DIO_SLACK = 32 };

/* memcpy. If it `may_overrun`, it copies whole blocks of DIO_SLACK bytes. A short row then takes
 * one block, with no branch on its length. */
DIO_INLINE void dio_copy_row(void *target, const void *source, int64_t bytes, bool may_overrun)
{
    if (!may_overrun) {
        memcpy(target, source, (size_t)bytes);
        return;
    }
    typedef char turn __attribute__((vector_size(DIO_SLACK), aligned(1), may_alias));
    int64_t done = 0;
    do {
        *(turn *)((char *)target + done) = *(const turn *)((const char *)source + done);
        __asm__("" : "+r"(done)); /* else GCC turns the loop into a call */
    } while ((done += DIO_SLACK) < bytes);
}

/* Prefetches the cache line after an address, for writing. That line may lie beyond the array. */
DIO_INLINE void dio_prefetch_after(const void *address)
{
    __builtin_prefetch((const char *)address + 64, 1);
}

/* Prefetches some bytes, for reading. They may lie beyond the array. */
static inline void dio_prefetch(const void *first, int64_t bytes)
{
    for (int64_t k = 0; k < bytes; k += 64)
        __builtin_prefetch((const char *)first + k);
}

/* Items from `begin` of a list that has been read on the host. */
void dio_list_items(int64_t *target, const dio_list *list, int64_t begin, int64_t count);

/* Sets the indices of a compressed T from position `first`. */
static inline void dio_store_columns(const dio_view *T, int64_t first, const int64_t *columns,
                                     int64_t count)
{
    void *indices = T->indices;
    const bool wide = T->wide;
    for (int64_t n = 0; n < count; n++)
        dio_index_store(indices, wide, first + n, columns[n]);
}

/* target[to[k]] = source[from[k]] for k below `count`, in order. The arrays do not overlap. */
void dio_move(void *target, dio_places to, const void *source, dio_places from, int64_t count,
              size_t size);
/* target[to[k]] = *value. */
void dio_fill(void *target, dio_places to, const void *value, int64_t count, size_t size);
/* dio_move or dio_fill, with a cast to `type`. */
void dio_transfer(void *target, const dio_type *type, dio_places to, dio_source source,
                  dio_places from, int64_t count);

#endif
