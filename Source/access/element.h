/* Writing a few entries by way of an object's log. */
#ifndef DIO_ACCESS_ELEMENT_H
#define DIO_ACCESS_ELEMENT_H

#include "operations/operand.h"

/* Logs accumulator(C, T), or T if there is none, at the entries of T, which is compressed and has
 * C's orientation. All of them are logged, or none. */
GrB_Info dio_log_entries(dio_object *C, const dio_matrix *T, const dio_operator *accumulator);

/* Merges C's log if it has outgrown the matrix, as one of overwrites would without end. */
GrB_Info dio_bound_log(dio_object *C);

#endif
