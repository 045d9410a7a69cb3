/* The arguments of fused.cu. */
#ifndef DIO_FUSED_ARGUMENTS_H
#define DIO_FUSED_ARGUMENTS_H

#include "common/arguments.h"
#include "matrix/fused_kinds.h"

/* A push is two phases: DIO_FUSED_PUSH marks places and adds to their sums, and this lists them. */
enum { FUSED_COLLECT = DIO_FUSED_REDUCE + 1 };

/* A loop seldom has more between two reads. */
enum { FUSED_PHASES = 8 };
/* A block takes a tile of items. The end of the items is one more. */
enum { FUSED_TILES = DIO_FUSED_ITEMS / DIO_THREADS + 1 };
/* A list is made of marks, which a thread reads sixteen bytes at a time. */
enum { FUSED_MARK_BYTES = 16 };

/* How an item finds its slot in a sparse operand. A driver's structure needs no search. */
enum { FUSED_UNSOUGHT, FUSED_AS_FIRST_DRIVER, FUSED_AS_SECOND_DRIVER, FUSED_BY_SEARCH };

typedef struct {
    void *structure;  /* indices, presence bytes or a push's bits */
    uint64_t values;  /* their address or, if iso, the one value */
    int64_t *offsets; /* null for one row whose count is known */
    int32_t entry_count;
    uint8_t format; /* 0 if it has no entries */
    uint8_t iso : 1, finder : 2;
    uint8_t code, size;
} fused_matrix;

/* As in dio_function_facts. */
typedef struct {
    int16_t formula; /* -1 for none */
    uint8_t x_code, y_code, z_code;
    bool swapped : 1, transposed : 1, reads_positions : 1, reads_y_position : 1;
    bool is_any : 1, is_plus : 1; /* of a monoid */
    uint8_t z_size;
} fused_function;

typedef struct {
    fused_matrix operands[DIO_FUSED_OPERANDS], target;
    fused_function f, combine; /* which is the accumulator or the monoid's operator */
    uint64_t constants[2];     /* the fills, or the monoid's neutral value */
    int64_t *report;           /* two words of the host's memory, or null */
    int32_t row_count;
    int32_t row_length; /* in places; a push's workspace has longer rows than its result */
    int32_t mask_length;
    int32_t stride; /* a push's numbers for each entry, or a list's loads for each thread */
    uint8_t kind, code /* of T */, drivers[2], driver_count;
    bool complemented, replace, in_place, keeps_all;
    bool searches;   /* in some operand */
    bool is_awaited; /* by a later phase */
    /* Sets of earlier phases: those that make its sparse operands, and all that it must follow. */
    uint8_t sources, predecessors;
} fused_phase;

/* A count of blocks, on a line of the cache of its own. */
typedef struct {
    alignas(128) int64_t count;
} fused_counter;

/* What the blocks of a launch tell each other. It starts zeroed. Launches use the two sets of
 * counters in turn, and clear the other. */
typedef struct {
    fused_counter finished[2][FUSED_PHASES], counted[2][FUSED_PHASES];
    uint64_t links[FUSED_PHASES][FUSED_TILES]; /* a tile's count, tagged with its launch's number */
    uint64_t sums[FUSED_TILES];
} fused_board;

typedef struct {
    fused_board *board;
    int64_t number;             /* of the launch, from 1 */
    int32_t ends[FUSED_PHASES]; /* of each phase's blocks; those of unused phases are the last's */
    fused_phase phases[FUSED_PHASES];
} fused_program;

#endif
