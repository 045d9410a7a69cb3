/* The transpose that an object keeps for later calls. It is made once the work that it would have
 * saved exceeds its cost, and kept when it has been wanted before. Readers may call these at once.
 */
#ifndef DIO_MATRIX_TRANSPOSE_CACHE_H
#define DIO_MATRIX_TRANSPOSE_CACHE_H

#include "matrix/object.h"

/* In entries streamed, for each entry transposed. */
enum { DIO_TRANSPOSE_WORK = 8 };

/* A share of the transpose of A, which is the object's storage or its pattern. It is zeroed unless
 * the cache can supply it. */
dio_matrix dio_cached_transpose(dio_object *object, const dio_matrix *A);
/* Whether that A may well be its own transpose, going by a sample on the host: it is large, square
 * and iso. dio_cpu_is_symmetric then decides, for a sixteenth of the work of transposing. */
bool dio_looks_symmetric(dio_object *object, const dio_matrix *A);
bool dio_has_transpose(dio_object *object);
/* Keeps a share of T, the transpose of the object's storage or of its pattern. */
void dio_cache_transpose(dio_object *object, const dio_matrix *T);
/* Notes that the transpose would have saved some work, or was made at that cost. */
void dio_transpose_missed(dio_object *object, double work);

#endif
