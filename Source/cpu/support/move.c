/* Moving values, which are known only by their size. */
#include "cpu/support/move.h"

#include <stdalign.h>

/* The forms that places take. Fixed at compile time, each gives a loop without a test in it. */
typedef enum { RUN, NARROW_LIST, WIDE_LIST, REPEATED } form;

DIO_INLINE int64_t place(const void *list, form kind, int64_t k)
{
    return kind == RUN ? k : kind == REPEATED ? 0 : dio_index_load(list, kind == WIDE_LIST, k);
}

DIO_INLINE void move_loop(char *restrict target, const void *to, form to_form,
                          const char *restrict source, const void *from, form from_form,
                          int64_t count, size_t size)
{
#pragma GCC unroll 4
    for (int64_t k = 0; k < count; k++)
        memcpy(target + place(to, to_form, k) * size, source + place(from, from_form, k) * size,
               size);
}

DIO_INLINE void move_by_size(char *target, const void *to, form to_form, const char *source,
                             const void *from, form from_form, int64_t count, size_t size)
{
    switch (size) {
    case 1:
        move_loop(target, to, to_form, source, from, from_form, count, 1);
        break;
    case 2:
        move_loop(target, to, to_form, source, from, from_form, count, 2);
        break;
    case 4:
        move_loop(target, to, to_form, source, from, from_form, count, 4);
        break;
    case 8:
        move_loop(target, to, to_form, source, from, from_form, count, 8);
        break;
    case 16:
        move_loop(target, to, to_form, source, from, from_form, count, 16);
        break;
    default:
        move_loop(target, to, to_form, source, from, from_form, count, size);
    }
}

DIO_INLINE void move_from(void *target, dio_places to, const char *source, const void *from,
                          form from_form, int64_t count, size_t size)
{
    char *first = (char *)target + to.base * (int64_t)size;
    if (!to.list)
        move_by_size(first, NULL, RUN, source, from, from_form, count, size);
    else if (to.wide)
        move_by_size(first, to.list, WIDE_LIST, source, from, from_form, count, size);
    else
        move_by_size(first, to.list, NARROW_LIST, source, from, from_form, count, size);
}

void dio_move(void *target, dio_places to, const void *source, dio_places from, int64_t count,
              size_t size)
{
    const char *first = (const char *)source + from.base * (int64_t)size;
    if (!from.list && !to.list)
        memcpy((char *)target + to.base * (int64_t)size, first, (size_t)count * size);
    else if (!from.list)
        move_from(target, to, first, NULL, RUN, count, size);
    else if (from.wide)
        move_from(target, to, first, from.list, WIDE_LIST, count, size);
    else
        move_from(target, to, first, from.list, NARROW_LIST, count, size);
}

void dio_fill(void *target, dio_places to, const void *value, int64_t count, size_t size)
{
    move_from(target, to, value, NULL, REPEATED, count, size);
}

/* Only built-in types are ever cast, so the stack holds a batch of them. */
static void cast_batch(char *target, const dio_type *type, dio_places to, dio_source source,
                       dio_places from, int64_t count)
{
    alignas(DIO_BUILT_IN_SIZE) char before[DIO_BATCH * DIO_BUILT_IN_SIZE], after[sizeof before];

    if (from.list)
        dio_move(before, dio_run_from(0), source.values, from, count, source.type->size);
    dio_cast(to.list ? after : target + to.base * type->size, type,
             from.list ? before : source.values + from.base * source.type->size, source.type,
             count);
    if (to.list)
        dio_move(target, to, after, dio_run_from(0), count, type->size);
}

void dio_transfer(void *target, const dio_type *type, dio_places to, dio_source source,
                  dio_places from, int64_t count)
{
    if (source.iso) {
        alignas(DIO_BUILT_IN_SIZE) char cast[DIO_BUILT_IN_SIZE];
        if (source.type != type)
            dio_cast(cast, type, source.values, source.type, 1);
        dio_fill(target, to, source.type != type ? cast : source.values, count, type->size);
    } else if (source.type == type) {
        dio_move(target, to, source.values, from, count, type->size);
    } else {
        for (int64_t done = 0; done < count; done += DIO_BATCH)
            cast_batch(target, type, dio_places_after(to, done), source,
                       dio_places_after(from, done), dio_min(DIO_BATCH, count - done));
    }
}

void dio_list_items(int64_t *restrict target, const dio_list *list, int64_t begin, int64_t count)
{
    const void *items = dio_buffer_data(list->items, DIO_HOST);
    for (int64_t n = 0; n < count; n++)
        target[n] = items ? dio_index_load(items, list->wide, begin + n)
                          : list->start + (begin + n) * list->step;
}
