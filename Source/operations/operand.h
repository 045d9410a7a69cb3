/* Between a client's objects and the matrices that steps work on. */
#ifndef DIO_OPERATIONS_OPERAND_H
#define DIO_OPERATIONS_OPERAND_H

#include "operations/route.h"
#include "run/steps/steps.h"

/* ---- operand.c: reading ---- */

/* Finishes every object that the call reads, C aside. */
GrB_Info dio_finish_inputs(const dio_call *call);

/* Sets *T, which is zeroed, to a share of A by row or, if `transposed`, of A'. */
GrB_Info dio_operand(dio_matrix *T, const dio_backend *backend, dio_object *A, bool transposed);
/* The same if it is stored or cached that way, and otherwise a zeroed matrix. */
dio_matrix dio_operand_at_hand(dio_object *A, bool transposed);
/* The work that the transpose of A's storage has yet to repay: none once it is cached. */
double dio_transpose_debt(dio_object *A);
/* Notes that having that transpose would have saved some work. */
void dio_transpose_missed(dio_object *A, double work);

/* Sets *M, which is zeroed and stays so if there is no mask, to the call's prepared mask. */
GrB_Info dio_operand_mask(dio_matrix *M, const dio_backend *backend, const dio_call *call,
                          bool transposed);

/* The value of a scalar operand, which lasts until its object is written. An empty GrB_Scalar is
 * GrB_EMPTY_OBJECT. `user_type` stands in for a null type. */
GrB_Info dio_operand_value(dio_value *value, const dio_scalar *scalar, const dio_type *user_type,
                           const char *role);

/* ---- conform.c: writing ---- */

/* Gives a matrix the format that the object's settings choose. */
GrB_Info dio_step_conform(const dio_backend *backend, dio_matrix *A, const dio_object *object);
/* Follows any write to C->stored. Any format is a right one, so only a device fault fails this. */
GrB_Info dio_object_written(const dio_backend *backend, dio_object *C);
/* Makes T, which is by row or, if `transposed`, the transpose, the whole content of C. */
GrB_Info dio_object_take(const dio_backend *backend, dio_object *C, dio_matrix *T, bool transposed);

#endif
