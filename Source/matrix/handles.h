/* Clients see three handle types for matrices, vectors and scalars. In a file that includes this
 * header first they are one, as the objects are, and entry points need no casts. */
#ifndef DIO_MATRIX_HANDLES_H
#define DIO_MATRIX_HANDLES_H

#define dio_vector_handle dio_object
#define dio_scalar_handle dio_object

#include "GraphBLAS.h"

#endif
