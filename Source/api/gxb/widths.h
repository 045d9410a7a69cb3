/* The widths of integers that clients of version 10 see. Storage has its own, and arrays are cast
 * as they enter or leave a container. */
#ifndef DIO_API_WIDTHS_H
#define DIO_API_WIDTHS_H

#include "access/arrays.h"

/* The place of a GxB_*_INTEGER_HINT field in an object's integer_hints. */
static inline int dio_hint_number(int field)
{
    return field == GxB_OFFSET_INTEGER_HINT ? 2 : field - GxB_ROWINDEX_INTEGER_HINT;
}

/* A GxB_*_INTEGER_BITS field: 32 if the hint allows that and the numbers fit, and otherwise 64. */
int dio_integer_bits(const dio_object *A, int field);

/* Casts arrays that were exported from A to the widths that its fields report. */
GrB_Info dio_give_hinted_widths(dio_arrays *arrays, const dio_object *A);
/* Casts those that are on the GPU alone to the widths of storage, as an import would on the host.
 */
GrB_Info dio_give_stored_widths(dio_arrays *arrays);

#endif
