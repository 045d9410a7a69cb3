/* Vectors that have every entry, and so stand for arrays. */
#ifndef DIO_API_FULL_VECTOR_H
#define DIO_API_FULL_VECTOR_H

#include "matrix/object.h"

/* A full vector's storage, on a share of `values`, which may be null if it has no length. */
GrB_Info dio_full_row(dio_matrix *T, const dio_type *type, int64_t length, dio_buffer *values);
/* Finishes a vector that must have every entry. */
GrB_Info dio_require_full(dio_object *v, const char *role);

#endif
