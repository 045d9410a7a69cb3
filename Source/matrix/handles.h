/* Clients see three handle types for matrices, vectors and scalars. In a file that includes this
 * header first they are one, as the objects are, and entry points need no casts. */
#ifndef DIO_MATRIX_HANDLES_H
#define DIO_MATRIX_HANDLES_H

#define GB_Vector_opaque GB_Matrix_opaque
#define GB_Scalar_opaque GB_Matrix_opaque

#include "GraphBLAS.h"

#endif
