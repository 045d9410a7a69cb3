/* How a matrix is stored. GPU kernels read this file too. */
#ifndef DIO_MATRIX_FORMAT_H
#define DIO_MATRIX_FORMAT_H

/* The first two are *compressed* and list their entries. The last two are *dense*: the entry at
 * (i, j) has the place i * column_count + j. The values are those of GxB_SPARSITY_CONTROL. */
typedef enum { DIO_HYPERSPARSE = 1, DIO_SPARSE = 2, DIO_BITMAP = 4, DIO_FULL = 8 } dio_format;

/* An iso value of up to so many bytes reaches a GPU kernel among its arguments. */
enum { DIO_ARGUMENT_VALUE_SIZE = 16 };

#endif
