/* What the operations share that put one matrix's entries at other places of another. */
#ifndef DIO_OPERATIONS_REARRANGE_H
#define DIO_OPERATIONS_REARRANGE_H

#include "operations/build.h"
#include "record/check.h"

typedef struct dio_rearrangement dio_rearrangement;
struct dio_rearrangement {
    const char *name;
    dio_object *C, *A;
    bool A_transposed; /* as the step is handed it */
    bool transposed;   /* the result, as the step hands it back */
    dio_size size;     /* of the result as it is handed back */
    int64_t diagonal;
    GrB_Info (*step)(const dio_backend *backend, dio_matrix *A, const dio_rearrangement *request);
};

/* Makes the step's result, cast to C's type, the content of C. */
GrB_Info dio_rearrange(dio_rearrangement request);

/* Replaces each int64 value x of a row with op(x, y). */
GrB_Info dio_step_arithmetic(const dio_backend *backend, dio_matrix *row, dio_opcode opcode,
                             int64_t y);
/* Moves A's entries, in order, to the distinct places that two rows of int64 values give. Null
 * `rows` are all 0. */
GrB_Info dio_step_relocate(const dio_backend *backend, dio_matrix *A, dio_size size,
                           const dio_matrix *rows, const dio_matrix *columns);

#endif
