/* The arguments of push.cu. */
#ifndef DIO_PUSH_ARGUMENTS_H
#define DIO_PUSH_ARGUMENTS_H

#include "common/arguments.h"

enum { STRETCH = 4096 }; /* places; four words of bits for each lane */

/* The multiplications, numbered in two levels so that one launch can do it. If all of B's rows are
 * short they are not: each entry of U gets `stride` numbers, some of them idle. */
typedef struct {
    int64_t *group_offsets; /* for each DIO_THREADS entries of U, and their end */
    int64_t *offsets;       /* for each entry, within its group */
    int64_t *starts;        /* of its row in B */
    int64_t group_count, stride;
} push_frontier;

typedef struct {
    void *sums;
    uint32_t *touched; /* a bit for each place */
    uint32_t *counts;  /* of the places touched in each stretch */
    int64_t *ranks;    /* the running sum of those */
    int64_t stretches_per_row;
} push_space;

typedef struct {
    int64_t multiplications, entries;
} push_report;

#endif
