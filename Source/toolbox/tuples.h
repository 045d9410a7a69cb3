/* Tuples as three arrays of one length, through which the toolbox's matrices come and go. */
#ifndef DIO_TOOLBOX_TUPLES_H
#define DIO_TOOLBOX_TUPLES_H

#include "record/check.h"
#include "run/execute.h"
#include "run/steps/arrays.h"

/* A method starts with these zeroed and releases them at its end, so its parts need no clean-up. */
typedef struct {
    const dio_backend *backend;
    dio_matrix rows, columns, values;
    dio_matrix x, y; /* for arrays that are needed on the way */
} dio_coo;

/* Releases them all, and returns `info`. */
GrB_Info dio_coo_end(dio_coo *tuples, GrB_Info info);
/* Keeps the tuples for which x is not zero, and uses x up. */
GrB_Info dio_coo_keep(dio_coo *tuples);
/* Sets *T to the matrix of the tuples, or to its transpose. As in dio_build, `dup` combines those
 * at one place, or is null if there must be none such. */
GrB_Info dio_coo_build(dio_matrix *T, const dio_coo *tuples, dio_size size, bool transposed,
                       const dio_operator *dup);

/* Sets *x to the values of a finished vector, which must have every entry. */
GrB_Info dio_load_array(dio_matrix *x, const dio_object *vector, const char *role);
/* The same for a vector of any integer type, as int32 or int64. Unless `limit` is negative, every
 * item must be from 0 up to it. */
GrB_Info dio_load_indices(dio_matrix *x, const dio_backend *backend, const dio_object *vector,
                          int64_t limit, const char *role);
GrB_Info dio_check_below(const dio_backend *backend, const dio_matrix *x, int64_t limit,
                         const char *role);
/* Sets *vector, which is null, to a new one that holds a share of x. */
GrB_Info dio_give_array(dio_object **vector, const dio_matrix *x);

#endif
