/* A list of row or column numbers. */
#ifndef DIO_MATRIX_LIST_H
#define DIO_MATRIX_LIST_H

#include "matrix/view.h"

/* Item k is items[k] if there is a buffer, and start + k * step otherwise. The step may be
 * negative. A list holds a share of its buffer. */
typedef struct {
    int64_t count;
    int64_t start, step;
    dio_buffer *items;
    bool wide;      /* int64_t items, not int32_t */
    bool rising;    /* known to be strictly rising */
    bool read_once; /* by a build, which may then discard the device's copy of the items */
} dio_list;

static inline dio_list dio_range(int64_t start, int64_t count)
{
    return (dio_list){.count = count, .start = start, .step = 1, .rising = true};
}

/* The stored rows of A. This list holds no share. */
static inline dio_list dio_row_names_of(const dio_matrix *A)
{
    return (dio_list){
        .count = A->stored_rows, .step = 1, .items = A->row_names, .wide = true, .rising = true};
}

/* Whether the list is 0, 1, ..., count - 1 by construction. */
static inline bool dio_list_is_all(const dio_list *list, int64_t count)
{
    return !list->items && list->count == count && list->start == 0 && list->step == 1;
}

/* For a list whose buffer has been read on the host. */
static inline int64_t dio_list_item(const dio_list *list, int64_t k)
{
    if (!list->items)
        return list->start + k * list->step;
    return dio_index_load(dio_buffer_data(list->items, DIO_HOST), list->wide, k);
}

static inline void dio_list_release(dio_list *list)
{
    dio_buffer_release(list->items);
    list->items = NULL;
}

#endif
