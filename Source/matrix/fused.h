/* Fused steps: small calls that the GPU queues, and later runs together as one kernel.
 *
 * A step needs no count that the host does not have. Its result is allocated by a bound, and its
 * count is reported to a tally. It allocates and fails when it is queued, so only a fault of the
 * device can go wrong afterwards. To all other work on the device it is as if it had run at once.
 */
#ifndef DIO_MATRIX_FUSED_H
#define DIO_MATRIX_FUSED_H

#include "algebra/monoid.h"
#include "matrix/fused_kinds.h"
#include "matrix/matrix.h"
#include "matrix/tally.h"

/* It holds no shares. With neither `stored` nor a constant it has no entries, and with a constant
 * alone it has every entry. Types are built in and real, and indices are narrow. */
typedef struct {
    const dio_matrix *stored; /* not hypersparse */
    dio_tally *tally;         /* if there is one, stored->entry_count is only a bound */
    dio_value constant;       /* if it has bytes, the value of every entry */
} dio_fused_input;

typedef struct {
    dio_fused_kind kind;
    /* C is what the result keeps of the old output. The mask is true where it has a true value. */
    dio_fused_input operands[DIO_FUSED_OPERANDS];
    /* The sparse operands, one or two, at whose entries the step works. Unless it is in place, the
     * result has entries nowhere else. */
    int drivers[2], driver_count;
    int64_t items;  /* a bound on those entries together or, in a push, on the multiplications */
    int64_t stride; /* in a push: the length of B's longest row */

    dio_function f;
    const dio_type *type; /* of T */
    dio_value fills[2];
    const dio_operator *accumulator;
    const dio_monoid *add;
    bool complemented, replace;
    bool in_place;  /* the output is C, which is dense */
    bool keeps_all; /* the result has an entry at each of its one driver's */
} dio_fused_step;

/* A back end's part in this. The device lock is held, but for has_operator. */
typedef struct {
    bool (*has_operator)(const dio_operator *op);
    /* Whether the kernel for steps has been loaded. This asks for it. */
    bool (*is_ready)(const dio_backend *backend);
    /* The length of a sparse B's longest row, or 0 while B has been used too little to look. */
    GrB_Info (*longest_row)(const dio_backend *backend, int64_t *length, const dio_matrix *B);
    /* Queues a step. T is C, or is sparse and has arrays on the device for as many entries as it
     * may get. `tally` is told how many entries T gains, and may be null if the caller knows. After
     * a failure no entry of anything has changed. */
    GrB_Info (*queue)(const dio_backend *backend, dio_matrix *T, dio_tally *tally,
                      const dio_fused_step *step);
    /* Runs a DIO_FUSED_REDUCE after what is queued. *sum is left alone if A has no entries. */
    GrB_Info (*reduce)(const dio_backend *backend, void *sum, const dio_fused_step *step);
    /* Waits until no report to the tally is outstanding. */
    GrB_Info (*await)(const dio_backend *backend, dio_tally *tally);
} dio_fuser;

#endif
