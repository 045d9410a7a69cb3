/* Writing a few entries. */
#ifndef DIO_OPERATIONS_ELEMENT_H
#define DIO_OPERATIONS_ELEMENT_H

#include "core/memory.h"
#include "operations/operand.h"

/* dio_cast for one value, which mostly needs no call. */
static inline void dio_put(void *target, const dio_type *type, dio_value value)
{
    if (type == value.type)
        dio_copy_value(target, value.bytes, type->size);
    else
        dio_cast(target, type, value.bytes, value.type, 1);
}

/* Logs accumulator(C, T), or T if there is none, at the entries of T, which is compressed and has
 * C's orientation. All of them are logged, or none. */
GrB_Info dio_log_entries(dio_object *C, const dio_matrix *T, const dio_operator *accumulator);

/* Merges C's log if it has outgrown the matrix, as one of overwrites would without end. */
GrB_Info dio_bound_log(dio_object *C);

#endif
