/* A checked call that owns its operands, and the one way by which such a call is carried out. */
#ifndef DIO_RECORD_RECORD_H
#define DIO_RECORD_RECORD_H

#include "record/call.h"

/* An input as it was when the call was made. Buffers are copied on write, so later writes to the
 * object do not show here. Values that the call does not read are left out. */
typedef struct {
    dio_matrix matrix;    /* zeroed if the call has no such operand */
    bool transposed;      /* the operand is the transpose of `matrix` */
    dio_matrix transpose; /* of `matrix`; zeroed unless it is at hand */
    dio_object *object;   /* which may keep a transpose for later calls */
} dio_operand;

typedef struct {
    const dio_call *call;
    dio_operand A, B, mask;
    dio_value x, y; /* with no bytes if the call has no such scalar, or an empty one */
} dio_record;

typedef struct dio_operation dio_operation;

/* Records a call whose types and sizes have been checked, plans it, and runs the plan. */
GrB_Info dio_submit(const dio_call *call, const dio_operation *operation);

/* Finishes the call's scalars and the vectors that are its lists. dio_submit does this too. */
GrB_Info dio_finish_arguments(const dio_call *call);

/* Sets up a zeroed operand for a finished object, or for its transpose. */
void dio_operand_open(dio_operand *operand, dio_object *object, bool transposed, bool values);

static inline void dio_operand_release(dio_operand *operand)
{
    if (operand->matrix.type)
        dio_matrix_release(&operand->matrix);
    if (operand->transpose.type)
        dio_matrix_release(&operand->transpose);
}

/* The value of a scalar operand, which lasts until its object is written. `user_type` stands in for
 * a null type, and is the type of an empty scalar. */
GrB_Info dio_scalar_value(dio_value *value, const dio_scalar *scalar, const dio_type *user_type);

#endif
