/* A stable radix sort. */
#ifndef DIO_CPU_SUPPORT_RADIX_H
#define DIO_CPU_SUPPORT_RADIX_H

#include "core/error.h"

typedef struct {
    uint64_t key;
    int64_t item;
} dio_sort_record;

/* Sorts by rising key, with `spare` as scratch of the same length. */
GrB_Info dio_sort_records(dio_sort_record *records, dio_sort_record *spare, int64_t count);
/* The same on the calling thread alone, for a task. */
void dio_sort_records_serially(dio_sort_record *records, dio_sort_record *spare, int64_t count);

#endif
